import os
import shutil
import subprocess
import sys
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
    folder = jit_cache.cache_folder()
    files = [write(folder / f"loop.learn-1.{x}") for x in ("nbi", "1.nbc")]
    assert not jit_cache.is_compiled({"learn": 1})
    jit_cache.seal("learn")
    jit_cache.discard_if_damaged("learn")
    assert jit_cache.is_compiled({"learn": 1})
    assert not jit_cache.is_compiled({"learn": 2}) and not jit_cache.is_compiled()
    files[1].write_bytes(b"cods")
    assert not jit_cache.is_compiled({"learn": 1})
    jit_cache.discard_if_damaged("learn")
    assert not list(folder.glob("*.nb?"))


def test_only_stale_caches_are_removed(root):
    kept = [write(root / ("a" * 16) / "install", b"other"), write(root / ("b" * 16) / "notes.txt")]
    kept += [write(root / "mine" / "x.nbc")]
    stale = [write(root / ("d" * 16) / "k" / "x.nbi")]
    stale += [write(root / ("e" * 16) / "install", b"other")]
    for path, days in ((kept[0], 29.9), (stale[-1], 30.1)):
        os.utime(path, (time.time() - days * 86_400,) * 2)
    assert jit_cache.cache_folder().parent == root
    assert all(path.exists() for path in kept) and not any(path.exists() for path in stale)


def test_the_folder_follows_the_kernels_content_and_not_their_place_or_age(root, monkeypatch):
    usual, copy = jit_cache.cache_folder(), root.parent / "engine"
    skipped = shutil.ignore_patterns("__pycache__")
    shutil.copytree(jit_cache._ENGINE, copy, copy_function=shutil.copy, ignore=skipped)
    monkeypatch.setattr(jit_cache, "_ENGINE", copy)
    write(copy / "learning/markov/learners.py")
    assert jit_cache.cache_folder() == usual
    compiled = [x for x in copy.rglob("*.py") if b"core.jit import" in x.read_bytes()]
    assert len(compiled) >= 10
    folders = {usual}
    for path in [*compiled, copy / "markov/stage_rules.py", copy / "core/chance.py"]:
        write(path, path.read_bytes() + b"#")
        assert jit_cache.cache_folder() not in folders, path
        folders.add(jit_cache.cache_folder())
    assert usual.exists()


def test_a_kernel_is_loaded_from_the_cache_after_its_file_has_moved(root):
    lines = "from ccq_tui.engine.core.jit import entry", "@entry", "def twice(x): return 2 * x"
    source = "\n".join([*lines, "print(twice(21))"]).encode()

    def run(folder):
        command = [sys.executable, write(root.parent / folder / "mine.py", source)]
        return subprocess.check_output(command, env=os.environ | {"NUMBA_DEBUG_CACHE": "1"})

    first, second = run("here"), run("there")
    assert b"data saved" in first and b"data loaded" in second and b"saved" not in second
    assert second.split()[-1] == b"42"
