"""Open the app at one screen."""

import os
import sys
from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction, Namespace

from ccq_tui.engine.errors import InputError

SCREENS = ("centipede", "soccer", "equilibria", "lab", "tournament")


def add_display_options(parser: ArgumentParser, default: str | None) -> None:
    about = "draw charts in braille dots, or in blocks for fonts that have none; this is remembered"
    parser.add_argument("--braille", action=BooleanOptionalAction, default=default, help=about)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "screen", metavar="SCREEN", type=str.lower, choices=SCREENS, help=", ".join(SCREENS)
    )
    about = "as for solve or train; for centipede, linear or doubling"
    parser.add_argument("game", metavar="GAME", nargs="?", help=about)
    parser.add_argument("--zero-sum", action="store_true", help="as for solve")
    add_display_options(parser, default=SUPPRESS)


def run(options: Namespace) -> None:
    request = _request(options) if options.game else None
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
    app = CcqApp(options.screen, request, braille=options.braille)
    app.run()
    if app.return_code:
        raise SystemExit(app.return_code)


def _request(options: Namespace) -> object:
    """What to show, checked before the app takes over the terminal."""
    name = options.game.lower()
    if options.screen == "equilibria":
        from ccq_tui.cli.solve import find_game
        from ccq_tui.engine.matrix.presets import PRESETS

        if name == "-":
            raise InputError(
                "The app needs the keyboard, so it cannot read a game from standard input."
            )
        return name if name in PRESETS else find_game(options.game, options.zero_sum)
    if options.screen == "centipede":
        from ccq_tui.engine.centipede.game import Centipede

        return {"payoffs": Centipede.of(1, name).family}
    if (options.screen, name) == ("lab", "centipede"):
        return name
    from ccq_tui.engine.markov.games import get_game

    return (get_game(name).name,) if options.screen == "soccer" else get_game(name).name
