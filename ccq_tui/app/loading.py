"""Loading the screens behind the home screen, so that no key waits for an import."""

from importlib import import_module
from threading import Lock
from typing import Any

from ccq_tui.engine.core.cancel import checkpoint
lazy from ccq_tui.app.shared.compiler import will_compile

_PLAYING = "centipede", "soccer", "play"
PAGES = *_PLAYING, "equilibria", "lab", "tournament", "trees", "arena", "challenges", "practice"
# The play screen, by the kind of game that it pictures.
PLAY_PAGES = {
    "centipede": "centipede",
    "Markov game": "soccer",
    "table": "play",
    "tree": "play tree",
    "crowd": "play many",
    "many-player table": "play many",
}
_ELSEWHERE = {
    "play": "play.table.TablePlayScreen",
    "play tree": "play.tree.TreePlayScreen",
    "play many": "play.many.ManyPlayScreen",
    "host": "room.host.HostScreen",
    "join": "room.join.JoinScreen",
}
# What the screens import lazily, but a first key would need.
_PUT_OFF = (
    "ccq_tui.app.settings",
    "ccq_tui.engine.teaching.kinds",
    "ccq_tui.engine.tree.zero_sum",
    "numpy.random",
)
_importing = Lock()  # A second thread could otherwise be handed a half-imported NumPy.


def page_class(name: str) -> Any:
    """A subclass of `Page`."""
    module, _, screen = _ELSEWHERE.get(name, f"{name}.screen.{name.title()}Screen").rpartition(".")
    with _importing:
        return getattr(import_module(f"ccq_tui.app.{module}"), screen)


def preload() -> None:
    """For a job's thread."""
    for name in (*PAGES, *_ELSEWHERE):
        checkpoint()
        page_class(name)
    for name in _PUT_OFF:
        checkpoint()
        with _importing:
            import_module(name)
    will_compile()
