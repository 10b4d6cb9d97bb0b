"""Open the app at one screen."""

import os
import sys
from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path

from ccq_tui.app import requests
from ccq_tui.app.loading import PAGES
from ccq_tui.app.requests import Own, Request
from ccq_tui.cli import arguments, games
from ccq_tui.engine.core.errors import InputError
lazy from ccq_tui.app.app import CcqApp
lazy from ccq_tui.app.collector import exempt_imports
lazy from ccq_tui.engine.catalogue.resolver import BUILT_IN, TYPED, Kind, read_content
lazy from ccq_tui.engine.catalogue.trees.parse import is_efg
lazy from ccq_tui.engine.core.files import is_file
lazy from ccq_tui.engine.learning.markov.learners import get_learner
lazy from ccq_tui.engine.learning.markov.run import Run
lazy from ccq_tui.engine.play.kinds.choosing import rules_for
lazy from ccq_tui.engine.teaching.codes import plain_code
lazy from ccq_tui.engine.teaching.course import challenges

_ANY: tuple[Kind, ...] = "Markov game", "centipede", "table", "tree", "crowd", "many-player table"
# The kinds of game for each screen that takes agents.
_KINDS: dict[str, tuple[Kind, ...]] = {
    "centipede": ("centipede",),
    "soccer": ("Markov game",),
    "arena": ("table",),
    "lab": ("Markov game", "centipede", "tree"),
    "play": _ANY,
    "tournament": _ANY,
}


def add_display_options(parser: ArgumentParser, default: str | None) -> None:
    about = "draw charts in braille dots, or in blocks for fonts that have none; this is remembered"
    parser.add_argument("--braille", action=BooleanOptionalAction, default=default, help=about)


def add_arguments(parser: ArgumentParser) -> None:
    about = ", ".join(PAGES)
    parser.add_argument("screen", metavar="SCREEN", type=str.lower, choices=PAGES, help=about)
    about = (
        "as for solve or train; for centipede, linear or doubling; a set's file; a practice code"
    )
    parser.add_argument("game", metavar="GAME", nargs="?", help=about)
    about = f"who plays: person, {arguments.AGENT_HELP}"
    parser.add_argument("agents", metavar="AGENT", nargs="*", help=about)
    about = f"for the Lab, and may be repeated: {arguments.LEARNER_HELP}"
    parser.add_argument("--learner", metavar="NAME", action="append", default=[], help=about)
    games.add_reading(parser)
    add_display_options(parser, default=SUPPRESS)


def run(options: Namespace) -> None:
    request, own = wanted(options) if options.screen else (None, Own())
    launch(request or options.screen, own, options)


def require_terminal() -> None:
    screen = sys.stdout if sys.platform == "win32" else sys.stderr  # where Textual draws
    if not (sys.stdin and sys.stdin.isatty() and screen.isatty()):
        raise InputError("The app needs a terminal. For commands that do not, see ccq-tui --help.")


def launch(first: Request | str | None, own: Own, options: Namespace) -> None:
    require_terminal()
    # Textual draws on a timer that runs only after a change, so a faster one just cuts the wait.
    os.environ.setdefault("TEXTUAL_FPS", "250")
    exempt_imports()
    # Background calculations then hand the interpreter back to the screen sooner.
    sys.setswitchinterval(0.001)
    app = CcqApp(first, own, braille=options.braille)
    app.run()
    if app.return_code:
        raise SystemExit(app.return_code)


def _outline(source: str) -> bytes:
    """A file is opened as it was typed, so that its bad lines can be mended in the app."""
    content = read_content(Path(source)) if is_file(source) else b""
    return b"" if is_efg(content) else content


def wanted(options: Namespace) -> tuple[Request | None, Own]:
    """What to show, checked before the app takes over the terminal."""
    own = Own(learners=tuple(map(get_learner, options.learner)))
    if options.game is None:
        return None, own
    if options.game == "-":
        raise InputError(
            "The app needs the keyboard, so it cannot read a game from standard input."
        )
    if options.agents and options.screen not in _KINDS:
        raise InputError(f"The {options.screen} screen takes no agents.")
    if options.screen == "challenges":
        return requests.ChallengesRequest(challenges(options.game)), own
    if options.screen == "practice":
        return requests.PracticeRequest(plain_code(options.game)), own
    brought = not any(options.game.lower() in names for names in BUILT_IN.values())
    if options.screen == "equilibria":
        solved = (kind for kind in TYPED if kind != "tree")
        found = games.find_game(options.game, games.reading(options), *solved, ask=True)
        return requests.TableRequest(found, brought), own
    if options.screen == "trees":
        typed = b"" if options.set else _outline(options.game)
        found = typed or games.find_game(options.game, games.reading(options), "tree", ask=True)
        return requests.TreeRequest(found, brought), own
    kinds = _KINDS[options.screen][: 1 if options.screen == "lab" and options.agents else None]
    game = games.find_game(options.game, games.reading(options), *kinds)
    roster = rules_for(game).roster
    agents = [x if x == "person" else roster.entrant(x) for x in options.agents]
    entrants = tuple(x for x in agents if not isinstance(x, str))
    own = Own(game, entrants, own.learners)
    if options.screen == "tournament":
        return requests.TournamentRequest(game), own
    if options.screen == "lab":
        ready = [entrant.policy() for entrant in entrants if entrant.ready and entrant.make]
        return requests.LabRequest(game, tuple(x for x in ready if isinstance(x, Run))), own
    if options.screen == "arena" and not agents:
        return requests.ArenaRequest(game), own
    if len(agents) == 1 and options.screen != "soccer":  # It is your opponent.
        agents = ["person", *agents * (len(roster.players) - 1)]
    agents += agents[-1:] * roster.alike  # for the rest of a crowd
    seats = [getattr(x, "key", x) if x in roster.built_in.values() else x for x in agents]
    return requests.PlayRequest(game, seats), own
