"""Getting trees in and out: presets, drafts and files."""

import re
from collections.abc import Callable
from pathlib import Path

from ccq_tui.app.shared.dialogs import MenuItem, menu
from ccq_tui.app.shared.drafts import stored
from ccq_tui.app.shared.files import FIGURES, OpenDialog, ask_to_save, file_stem, last_folder
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.shell import Shell
from ccq_tui.engine.catalogue.presets.trees import PRESETS
from ccq_tui.engine.catalogue.resolver import read_content, tree
from ccq_tui.engine.catalogue.sheet import Sheet
from ccq_tui.engine.catalogue.tables.parse import is_rule
from ccq_tui.engine.catalogue.tables.rules import rule_sheet, rule_text
from ccq_tui.engine.catalogue.trees.export import WRITERS, write_outline
from ccq_tui.engine.catalogue.trees.outline import Draft, Outline, read_outline
from ccq_tui.engine.catalogue.trees.parameters import with_settings
from ccq_tui.engine.catalogue.trees.parse import is_efg, is_tree, parse_tree, tree_text
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.table.formulas.parametric import Parametric
from ccq_tui.engine.tree.equilibrium import Equilibrium
from ccq_tui.engine.tree.game import Tree
from ccq_tui.views.tree.strategies import strategy_figure

MAX_TYPED = 2000  # nodes; a larger tree is shown, but not in the editor
VERSION = 1  # of a draft
NEW = "Ann\n  Left: 1, 1\n  Right: Bob\n    Up: 3, 2\n    Down: 0, 3\n"
_NEW_RULE = "x in 0..12\ny in 0..12 knowing x\nx*(a - x - y), y*(a - x - y)\na = 12\n"
_RULE = Option(".rule", "Rule", "As it is typed here.")
_FORMATS = [
    Option(".tree", "Outline", "It reads back here."),
    Option(".efg", "Gambit (.efg)", "Reads back here, and in Gambit."),
    Option(".tex", "LaTeX", "A picture for handouts, with the forest package."),
    *FIGURES,
]


type Source = str | Tree  # an outline or a rule to edit, or else a tree that is too large for that
type Open = Callable[[Callable[[], Source]], None]  # given work that can take seconds


def source_of(game: Tree | Parametric) -> Source:
    sheet = game.sheet if isinstance(game, Tree) else game
    if isinstance(sheet, Sheet):
        return "".join(f"# {line}\n" for line in sheet.story.splitlines()) + rule_text(sheet)
    if isinstance(game, Tree) and game.nodes > MAX_TYPED:
        return game
    if isinstance(sheet, Outline):
        return with_settings(sheet.text, sheet.parameters)
    return write_outline(tree(game))


def _is_rule(text: str) -> bool:
    return is_rule(text) and not is_tree(text)


def draft_of(source: Source) -> Draft:
    """A rule's draft has no tree until `with_tree` builds it."""
    if isinstance(source, Tree):
        return Draft(source, [], {})
    try:
        if not _is_rule(source):
            return read_outline(source)
        if (sheet := rule_sheet(source)).kind != "tree":
            raise InputError(f"This rule is a {sheet.kind}. Open it in Equilibria")
    except InputError as error:
        return Draft(None, [], {1: str(error).rstrip(".")})
    return Draft(None, [], {}, sheet)


def with_tree(draft: Draft) -> Draft:
    try:
        return draft._replace(tree=draft.sheet.game())
    except InputError as error:
        return draft._replace(problems={1: str(error).rstrip(".")})


def source_in(content: str | bytes) -> Source:
    """An outline is kept as it was typed, bad lines and all."""
    text = tree_text(content)
    if is_efg(text) or text.count("\n") > 2 * MAX_TYPED:
        return source_of(parse_tree(text))
    lines = (x[: len(x) - len(x.lstrip(" \t"))] + visible(x) for x in text.split("\n"))
    return "\n".join(lines)


def requested(game: str | Tree | Parametric | bytes) -> Source:
    """A preset comes as it was written."""
    if isinstance(game, bytes):
        return source_in(game)
    if isinstance(game, Parametric):
        return source_of(game)
    found = tree(game)
    for preset in PRESETS.values():
        if preset.title == found.title and preset.game is found:
            return preset.text if found.sheet or found.nodes <= MAX_TYPED else found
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
        typed("New tree from a rule", "One line says who knows what.", _NEW_RULE),
        MenuItem("Open a file…", "An outline, a rule, or Gambit's .efg. Also on Ctrl+O.", browse),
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

    endings = ".tree", ".rule", ".efg", ".txt", ".md"
    app.push_screen(OpenDialog("Open a tree", last_folder(app), endings, read_content, opened))


def save_tree(app: Shell, text: str, game: Tree | None) -> None:
    """With bad lines there is no game, and only the text can be saved."""
    formats = [_RULE, *_FORMATS] if _is_rule(text) else _FORMATS

    def content(values: dict[str, str]) -> str | bytes:
        as_typed = text and values["format"] == formats[0].key
        return WRITERS[values["format"]](game) if game and not as_typed else text

    name = file_stem(game.title if game else "") or "tree"
    ask_to_save(app, "Save the tree", name, content, formats if game else formats[:1])


def save_choices(app: Shell, play: Equilibrium, group: int) -> None:
    def content(values: dict[str, str]) -> bytes:
        return strategy_figure(play, values["format"], group)

    name = f"{file_stem(play.tree.title) or 'tree'}-choices"
    ask_to_save(app, "Save the chart of choices", name, content, FIGURES)


def title_of(text: str) -> str:
    found = re.search(r"^title\s*:(.*)", text, re.M | re.I)
    return visible(found[1]) if found else "untitled"


def _gist(text: str) -> str:
    lines = (line.strip() for line in text.split("\n")[:20])
    return visible("; ".join(x for x in lines if x and not re.match(r"#|title", x, re.I)))[:140]
