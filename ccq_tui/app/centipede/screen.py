"""Play the centipede, and see how theory, learners and people differ."""

from ccq_tui.app.centipede.help import BINDINGS, HELP_TEXT
from ccq_tui.app.centipede.picture import CentipedePicture
from ccq_tui.app.centipede.setup import CentipedeSetup
from ccq_tui.app.play.screen import PlayScreen
from ccq_tui.app.shared.drawing import Drawing


class CentipedeScreen(PlayScreen):
    TITLE, SETUP, PICTURE = "Centipede", CentipedeSetup, CentipedePicture
    BINDINGS, HELP_TEXT = BINDINGS, HELP_TEXT

    def on_drawing_wheeled(self, event: Drawing.Wheeled) -> None:
        self.action_do("look", event.steps)
