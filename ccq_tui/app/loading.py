"""Loading the screens behind the home screen, so that no key waits for an import."""

from importlib import import_module
from threading import Lock
from typing import TYPE_CHECKING, Any

from ccq_tui.engine.core.cancel import checkpoint

if TYPE_CHECKING:
    from ccq_tui.app.shared.page import Page

PAGES = (
    "centipede",
    "soccer",
    "equilibria",
    "lab",
    "tournament",
    "trees",
    "arena",
    "challenges",
    "practice",
)
_importing = Lock()  # A second thread could otherwise be handed a half-imported NumPy.


def page_class(name: str) -> "type[Page[Any]]":
    with _importing:
        module = import_module(f"ccq_tui.app.{name}.screen")
    page: type[Page[Any]] = getattr(module, f"{name.title()}Screen")
    return page


def preload() -> None:
    """For a job's thread."""
    for name in PAGES:
        checkpoint()
        page_class(name)
    import_module("ccq_tui.app.settings")
