"""The keys at the foot of a screen. It is one widget, so a change of keys needs no layout."""

from textual.binding import Binding

from ccq_tui.app.shared.drawing import Drawing
from ccq_tui.views.canvas import Canvas

_AT_THE_RIGHT = ("help", "back")


class KeyBar(Drawing):
    def __init__(self) -> None:
        super().__init__(self._draw_keys)

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.redraw(), immediate=True)

    def _draw_keys(self, width: int, height: int) -> Canvas:
        """Help and Back keep their place, and the other keys get what room is left."""
        canvas, accent, x, end = Canvas(width, height), self.app.current_theme.primary, 1, width
        style = f"bold {accent}" if accent.startswith("#") else "bold"
        shown: dict[str, Binding] = {}
        for _, binding, enabled, _ in self.screen.active_bindings.values():
            if binding.show and enabled:
                shown.setdefault(binding.action, binding)
        pinned = [shown.pop(action) for action in _AT_THE_RIGHT[::-1] if action in shown]
        for binding in (*pinned, *shown.values()):
            key = self.app.get_key_display(binding)
            size = len(f"{key} {binding.description}")
            if binding in pinned:
                start = end - size - 1
                end = start - 1
            elif x + size <= end:
                start, x = x, x + size + 2
            else:
                break
            after = canvas.put(start, 0, key, style)
            canvas.put(after + 1, 0, binding.description)
            canvas.target(start, 0, size, 1, binding.key)
        return canvas

    def on_drawing_picked(self, event: Drawing.Picked) -> None:
        event.stop()
        if not event.dragged:
            self.app.simulate_key(str(event.target))
