"""Choosing a game of any kind."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ccq_tui.app.equilibria.files import drafts as own_tables
from ccq_tui.app.loading import PLAY_PAGES
from ccq_tui.app.shared.dialogs import MenuItem, menu
from ccq_tui.app.shared.jobs import Job
from ccq_tui.app.shared.page import Page
from ccq_tui.app.trees.files import drafts as own_trees
from ccq_tui.app.trees.files import title_of
from ccq_tui.engine.catalogue.presets import crowds, tables, trees
from ccq_tui.engine.catalogue.presets.boards import GAMES
from ccq_tui.engine.catalogue.resolver import Game, game, tree
from ccq_tui.engine.catalogue.tables.rules import rule_sheet
from ccq_tui.engine.centipede.people import THEIR_GAME

_RECENT = 4  # of the user's own tables, and of the trees


def pick_any_game(page: Page[Any], title: str, chosen: Callable[[Game], None]) -> None:
    """The built-in games, and the user's latest. Each says what kind of game it is."""
    items: list[MenuItem] = []

    def add(name: str, kind: str, about: str, make: Callable[[], Game]) -> None:
        start = partial(Job, page, make, chosen, page.app.complain)
        items.append(MenuItem(name[:30], f"{kind}. {' '.join(about.split())}", start))

    if own := page.app.own.game:
        add(getattr(own, "title", "Centipede"), "Yours", "From the command line.", lambda: own)
    add("Centipede", "In turns", "Take the growing pot, or pass and risk it.", lambda: THEIR_GAME)
    for name, board in GAMES.items():
        add(board.title, "On a board", board.description, partial(game, name))
    for sheet in (x for x in own_tables(page.app, _RECENT) if x.kind in PLAY_PAGES):
        add(f"Yours: {sheet.title or 'untitled'}", f"A {sheet.kind}", sheet.story, sheet.game)
    for text in filter(str.strip, own_trees(page.app, _RECENT)):
        add(f"Yours: {title_of(text)}", "In turns", "", partial(tree, text + "\n"))
    for name in tables.PRESETS:
        sheet = tables.preset_sheet(name)
        add(sheet.title, "A table", sheet.story, sheet.game)
    for sheet in map(rule_sheet, crowds.PRESETS.values()):
        add(sheet.title, "A crowd", sheet.story, sheet.game)
    for name, preset in trees.PRESETS.items():
        add(preset.title, "In turns", preset.story, partial(game, name))
    page.app.push_screen(menu(title, items))
