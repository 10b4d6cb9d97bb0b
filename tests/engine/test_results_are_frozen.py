import pkgutil
from dataclasses import is_dataclass
from importlib import import_module

from ccq_tui import engine, views

CHANGING = {"Seat", "Player", "Poll"}  # A room changes its own two on one thread.


def test_what_is_shared_between_threads_and_caches_cannot_be_changed():
    modules = [
        import_module(found.name)
        for package in (engine, views)
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    ]
    classes = {
        x for m in modules for x in vars(m).values() if isinstance(x, type) and is_dataclass(x)
    }
    classes = {x for x in classes if x.__module__.startswith("ccq_tui")}
    assert len(classes) > 40
    assert {x.__name__ for x in classes if not x.__dataclass_params__.frozen} == CHANGING
