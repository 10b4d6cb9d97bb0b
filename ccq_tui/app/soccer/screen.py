"""Watch, play and inspect a match of any Markov game."""

from ccq_tui.app.play.screen import PlayScreen
from ccq_tui.app.soccer.controls import SoccerPicture
from ccq_tui.app.soccer.help import BINDINGS, HELP_TEXT
from ccq_tui.app.soccer.setup import SoccerSetup


class SoccerScreen(PlayScreen):
    TITLE, SETUP, PICTURE = "Soccer", SoccerSetup, SoccerPicture
    BINDINGS, HELP_TEXT = BINDINGS, HELP_TEXT
