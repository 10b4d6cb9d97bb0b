"""Open the app at one screen."""

import os
import sys
from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path
from typing import Any

from ccq_tui.app import requests
from ccq_tui.app.loading import PAGES
from ccq_tui.app.requests import Own, Request
from ccq_tui.cli import arguments, games
from ccq_tui.engine.core.errors import InputError


def add_display_options(parser: ArgumentParser, default: str | None) -> None:
    about = "draw charts in braille dots, or in blocks for fonts that have none; this is remembered"
    parser.add_argument("--braille", action=BooleanOptionalAction, default=default, help=about)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "screen", metavar="SCREEN", type=str.lower, choices=PAGES, help=", ".join(PAGES)
    )
    about = (
        "as for solve or train; for centipede, linear or doubling; a set's file; a practice code"
    )
    parser.add_argument("game", metavar="GAME", nargs="?", help=about)
    about = f"for soccer, lab or tournament: {arguments.AGENT_HELP}"
    parser.add_argument("agents", metavar="AGENT", nargs="*", help=about)
    about = f"for the Lab, and may be repeated: {arguments.LEARNER_HELP}"
    parser.add_argument("--learner", metavar="NAME", action="append", default=[], help=about)
    games.add_reading(parser)
    add_display_options(parser, default=SUPPRESS)


def run(options: Namespace) -> None:
    request, own = wanted(options) if options.screen else (None, Own())
    screen = sys.stdout if sys.platform == "win32" else sys.stderr  # where Textual draws
    if not (sys.stdin and sys.stdin.isatty() and screen.isatty()):
        raise InputError("The app needs a terminal. For commands that do not, see ccq-tui --help.")
    # Textual draws on a timer that runs only after a change, so a faster one just cuts the wait.
    os.environ.setdefault("TEXTUAL_FPS", "250")
    from ccq_tui.app.app import CcqApp
    from ccq_tui.app.collector import exempt_imports

    exempt_imports()
    # Background calculations then hand the interpreter back to the screen sooner.
    sys.setswitchinterval(0.001)
    app = CcqApp(request or options.screen, own, braille=options.braille)
    app.run()
    if app.return_code:
        raise SystemExit(app.return_code)


def _outline(source: str) -> bytes:
    """A file is opened as it was typed, so that its bad lines can be mended in the app."""
    from ccq_tui.engine.catalogue.resolver import read_content
    from ccq_tui.engine.catalogue.trees.parse import is_efg
    from ccq_tui.engine.core.files import is_file

    content = read_content(Path(source)) if is_file(source) else b""
    return b"" if is_efg(content) else content


def wanted(options: Namespace) -> tuple[Request | None, Own]:
    """What to show, checked before the app takes over the terminal."""
    from ccq_tui.engine.catalogue.resolver import centipede, resolve, tree
    from ccq_tui.engine.learning.markov.learners import get_learner

    own = Own(learners=tuple(map(get_learner, options.learner)))
    if options.game is None:
        return None, own
    if options.game == "-":
        raise InputError(
            "The app needs the keyboard, so it cannot read a game from standard input."
        )
    if options.agents and options.screen in (
        "equilibria",
        "centipede",
        "trees",
        "challenges",
        "practice",
    ):
        raise InputError(f"The {options.screen} screen takes no agents.")
    if options.screen == "challenges":
        from ccq_tui.engine.teaching.course import challenges

        return requests.ChallengesRequest(challenges(options.game)), own
    if options.screen == "practice":
        from ccq_tui.engine.teaching.codes import plain_code

        return requests.PracticeRequest(plain_code(options.game)), own
    if options.screen == "equilibria":
        found = games.find_game(options.game, games.reading(options), "table", ask=True)
        return requests.TableRequest(found), own
    if options.screen == "arena":
        from ccq_tui.engine.api.repeated import play

        table = games.find_game(options.game, games.reading(options), "table")
        play(table, *options.agents[:1])  # A wrong name is refused here.
        return requests.ArenaRequest(table, dict(zip(["opponent"], options.agents))), own
    if options.screen == "trees":
        return requests.TreeRequest(_outline(options.game) or tree(options.game)), own
    if options.screen == "centipede":
        return requests.CentipedeRequest(game=centipede(options.game)), own
    from ccq_tui.engine.learning.markov.run import Run
    from ccq_tui.engine.markov.game import MarkovGame
    from ccq_tui.engine.play.roster import get_entrant

    bandits = options.screen == "lab" and not options.agents
    game: Any = (
        resolve(options.game, "Markov game", "centipede", "tree")
        if bandits
        else resolve(options.game, "Markov game")
    )
    if isinstance(game, MarkovGame):
        own = Own(game, tuple(get_entrant(game, x) for x in options.agents), own.learners)
    if options.screen == "soccer":
        return requests.MatchRequest(game, *own.agents[:2]), own
    if options.screen == "tournament":
        return requests.TournamentRequest(game), own
    ready = [entrant.agent() for entrant in own.agents if entrant.ready]
    return requests.LabRequest(game, tuple(x for x in ready if isinstance(x, Run))), own
