"""Which panels the Equilibria screen shows, for a game, a terminal and the chosen view."""

from textual.geometry import Size

_PICTURE, _WHY = 10, 7  # the fewest rows in which each is worth showing
_BELOW = "below", "plane", "replies", "why-below"
PANELS = *_BELOW, "right", "answers", "why", "plane-beside", "replies-beside"


def views(shape: tuple[int, int], size: Size) -> tuple[str, ...]:
    """In a short terminal the working comes first, as a picture would squeeze it."""
    last = "table" if shape != (2, 2) else "replies"
    if size.height < 32:
        return "why", "plane", last
    return ("plane", "why") if shape == (2, 2) and size.width >= 110 else ("plane", "why", last)


def arrange(
    shape: tuple[int, int], mapped: bool, view: str, size: Size, taken: int
) -> tuple[int, set[str]]:
    """The table's height and the panels shown, if `taken` rows of the left column are in use."""
    room, rows = size.height - taken, shape[0]
    height = room if mapped else (4 if 4 * rows + 5 <= 0.4 * size.height else 2) * rows + 5
    spare, usual = room - height, {"right", "answers", "why"}
    if view == "table":
        return room, set()
    if view == "why":
        if spare >= _WHY:
            return height, {"below", "why-below", "right", "answers"}
        return room, usual
    pictures = {"plane", "replies"} if shape == (2, 2) and size.width >= 110 else {view}
    if spare >= _PICTURE:
        return height, {"below", *pictures, *usual}
    beside = {"right", f"{view}-beside", *(["answers"] if size.height >= 32 else [])}
    if spare >= _WHY:
        return height, {"below", "why-below", *beside}
    return room, beside
