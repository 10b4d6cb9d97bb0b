import gc
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("CCQ_TUI_CACHE", str(Path(__file__).parents[1] / ".pytest_cache" / "kernels"))
os.environ["CCQ_TUI_BIND"] = "127.0.0.1"  # No test listens on the network.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("NUMBA_OPT", "1")
# Or each process that a test starts would compile the package's source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
gc.set_threshold(100_000)  # Python's default of 700 has it collect many times for each key.

settings.register_profile(
    "quick",
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("long", settings.get_profile("quick"), max_examples=5000)
settings.load_profile("quick")


def pytest_collection_finish():
    """What has been imported stays, so no collection needs to visit it again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own data, or writes in the checkout."""
    monkeypatch.setenv("CCQ_TUI_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"
