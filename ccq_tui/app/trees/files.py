"""Getting trees in and out: presets, drafts and files."""

import re
from collections.abc import Callable
from pathlib import Path

from ccq_tui.app.shared.dialogs import MenuItem, menu
from ccq_tui.app.shared.drafts import stored
from ccq_tui.app.shared.files import OpenDialog, ask_to_save, file_stem, last_folder
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.shell import Shell
from ccq_tui.engine.catalogue.presets.trees import PRESETS
from ccq_tui.engine.catalogue.resolver import read_content, tree
from ccq_tui.engine.catalogue.trees.export import WRITERS, write_outline
from ccq_tui.engine.catalogue.trees.parse import is_efg, parse_tree, tree_text
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.tree.game import Tree

MAX_TYPED = 2000  # nodes; a larger tree is shown, but not in the editor
VERSION = 1  # of a draft
NEW = "Ann\n  Left: 1, 1\n  Right: Bob\n    Up: 3, 2\n    Down: 0, 3\n"
_FORMATS = [
    Option(".tree", "Outline", "As it is typed here."),
    Option(".efg", "Gambit (.efg)", "Reads back here, and in Gambit."),
    Option(".tex", "LaTeX", "A picture for handouts, with the forest package."),
    Option(".svg", "SVG", "A picture for slides and the web."),
]


type Source = str | Tree  # an outline to edit, or else a tree that is too large for that
type Open = Callable[[Callable[[], Source]], None]  # given work that can take seconds


def source_of(game: Tree) -> Source:
    return write_outline(game) if game.nodes <= MAX_TYPED else game


def source_in(content: str | bytes) -> Source:
    """An outline is kept as it was typed, bad lines and all."""
    text = tree_text(content)
    if is_efg(text) or text.count("\n") > 2 * MAX_TYPED:
        return source_of(parse_tree(text))
    lines = (x[: len(x) - len(x.lstrip(" \t"))] + visible(x) for x in text.split("\n"))
    return "\n".join(lines)


def requested(game: str | Tree | bytes) -> Source:
    """A preset comes as it was written."""
    if isinstance(game, bytes):
        return source_in(game)
    found = tree(game)
    for preset in PRESETS.values():
        if preset.title == found.title and preset.game is found and found.nodes <= MAX_TYPED:
            return preset.text
    return source_of(found)


def drafts(app: Shell, limit: int = -1) -> list[str]:
    return [str(data.get("text")) for data in stored(app, "trees", VERSION, limit)]


def pick_tree(app: Shell, load: Open, browse: Callable[[], None]) -> None:
    def typed(title: str, about: str, text: str) -> MenuItem:
        return MenuItem(title, about, lambda: load(lambda: text))

    def named(title: str, about: str, name: str) -> MenuItem:
        return MenuItem(title, about, lambda: load(lambda: requested(name)))

    own = [typed(f"Yours: {title_of(x)}"[:30], _gist(x), x) for x in drafts(app) if x.strip()]
    items = [
        typed("New tree", "Start from a small one.", NEW),
        MenuItem("Open a file…", "An outline, or Gambit's .efg. Also on Ctrl+O.", browse),
        *own[:6],
        *(named(preset.title, preset.story, name) for name, preset in PRESETS.items()),
        named("Centipede", "Six turns of take or pass.", "linear"),
        *own[6:],
    ]
    app.push_screen(menu("Trees", items))


def open_file(app: Shell, load: Open) -> None:
    def opened(path: Path, content: bytes) -> None:
        app.remember("folder", str(path.parent))
        load(lambda: source_in(content))

    endings = ".tree", ".efg", ".txt", ".md"
    app.push_screen(OpenDialog("Open a tree", last_folder(app), endings, read_content, opened))


def save_tree(app: Shell, text: str, game: Tree | None) -> None:
    """With bad lines there is no game, and only the outline can be saved."""

    def content(values: dict[str, str]) -> str:
        ending = values["format"]
        return WRITERS[ending](game) if game and (ending != ".tree" or not text) else text

    name = file_stem(game.title if game else "") or "tree"
    ask_to_save(app, "Save the tree", name, content, _FORMATS if game else _FORMATS[:1])


def title_of(text: str) -> str:
    found = re.search(r"^title\s*:(.*)", text, re.M | re.I)
    return visible(found[1]) if found else "untitled"


def _gist(text: str) -> str:
    lines = (line.strip() for line in text.split("\n")[:20])
    return visible("; ".join(x for x in lines if x and not re.match(r"#|title", x, re.I)))[:140]
