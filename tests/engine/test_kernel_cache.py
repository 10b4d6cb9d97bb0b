import os
import time

import pytest

from ccq_tui.engine.core import jit_cache


@pytest.fixture
def root(tmp_path, monkeypatch):
    """An empty cache, with the process's own put back afterwards."""
    monkeypatch.setenv("CCQ_TUI_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("NUMBA_DISABLE_JIT", raising=False)
    monkeypatch.setattr(jit_cache, "cache_folder", jit_cache.cache_folder.__wrapped__)
    return tmp_path / "cache"


def write(path, content=b"code"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def test_a_kernel_counts_as_compiled_only_while_it_is_as_it_was_sealed(root):
    folder = jit_cache.cache_folder() / "kernel"
    files = [write(folder / f"loop.learn-1.{x}") for x in ("nbi", "1.nbc")]
    assert not jit_cache.is_compiled({"learn": 1})
    jit_cache.seal("learn")
    jit_cache.discard_if_damaged("learn")
    assert jit_cache.is_compiled({"learn": 1})
    assert not jit_cache.is_compiled({"learn": 2}) and not jit_cache.is_compiled()
    files[1].write_bytes(b"cods")
    assert not jit_cache.is_compiled({"learn": 1})
    jit_cache.discard_if_damaged("learn")
    assert not list(folder.iterdir())


def test_only_stale_caches_are_removed(root):
    ours = (jit_cache.cache_folder() / "install").read_bytes()
    kept = [write(root / ("a" * 16) / "install", b"other"), write(root / ("b" * 16) / "notes.txt")]
    kept += [write(root / "mine" / "x.nbc")]
    stale = [write(root / ("c" * 16) / "install", ours), write(root / ("d" * 16) / "k" / "x.nbi")]
    stale += [write(root / ("e" * 16) / "install", b"other")]
    for path, days in ((kept[0], 29.9), (stale[-1], 30.1)):
        os.utime(path, (time.time() - days * 86_400,) * 2)
    assert jit_cache.cache_folder().parent == root
    assert all(path.exists() for path in kept) and not any(path.exists() for path in stale)
