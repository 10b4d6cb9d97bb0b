"""Play the centipede, and see how theory, learners and people differ."""

from ccq_tui.app.centipede.help import BINDINGS, HELP_TEXT
from ccq_tui.app.centipede.picture import CentipedePicture
from ccq_tui.app.play.screen import PlayScreen


class CentipedeScreen(PlayScreen):
    TITLE, PICTURE = "Centipede", CentipedePicture
    BINDINGS, HELP_TEXT = BINDINGS, HELP_TEXT
