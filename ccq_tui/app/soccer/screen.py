"""Watch, play and inspect a match of any Markov game."""

from ccq_tui.app.play.screen import PlayScreen
from ccq_tui.app.soccer.help import BINDINGS, HELP_TEXT
from ccq_tui.app.soccer.picture import SoccerPicture


class SoccerScreen(PlayScreen):
    TITLE, PICTURE = "Soccer", SoccerPicture
    BINDINGS, HELP_TEXT = BINDINGS, HELP_TEXT
