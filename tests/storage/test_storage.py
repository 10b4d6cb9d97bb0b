import errno
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import ccq_tui as ccq
from ccq_tui import InputError
from ccq_tui.engine.catalogue.sheet import Sheet
from ccq_tui.engine.core.files import write_atomically
from ccq_tui.storage import history, library, recent, store


def python(code):
    return subprocess.Popen([sys.executable, "-c", code])


def test_a_full_disk_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_atomically(tmp_path / "a", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        write_atomically(tmp_path / "a", "new", overwrite=True)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a", "old")]


def test_a_replaced_file_keeps_its_permissions(tmp_path):
    (path := tmp_path / "a").touch(0o600)
    before = path.stat().st_mode
    write_atomically(path, "new", overwrite=True)
    assert (path.read_text(), path.stat().st_mode) == ("new", before)


@pytest.mark.parametrize("name", ["missing/a", "x" * 300])
def test_an_unwritable_place_is_explained(name):
    with pytest.raises(InputError, match="Cannot write"):
        write_atomically(Path(name), "text")


def test_a_kill_during_a_save_loses_nothing(tmp_path):
    write_atomically(tmp_path / "a", "old")
    store.save_setting("theme", "old")
    killed = [
        python(
            "import os, pathlib; from ccq_tui.engine.core.files import write_atomically\n"
            "os.fsync = lambda _: os._exit(9)\n"
            "write_atomically(pathlib.Path('a'), 'new', overwrite=True)"
        ),
        python(
            "import os; from ccq_tui.storage import store\n"
            "class Fatal:\n    __conform__ = lambda *_: os._exit(9)\n"
            "store.write(('settings', ('theme', '1')), ('settings', ('x', Fatal())))"
        ),
    ]
    assert [process.wait() for process in killed] == [9, 9]
    assert (tmp_path / "a").read_text() == "old" and store.load_settings() == {"theme": "old"}


def test_two_copies_keep_each_others_work():
    code = (
        "from ccq_tui.storage.store import *\nfor n in range(25): save_draft(f'{0}{{n}}', "
        "{{'by': '{0}', 'n': n}})"
    )
    copies = [python(code.format(name)) for name in "ab"]
    assert [copy.wait() for copy in copies] == [0, 0] and len(store.load_drafts()) == 50


def test_a_newer_store_is_left_alone(home):
    store.save_setting("a", 1)
    with closing(sqlite3.connect(home / "store.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    content = (home / "store.sqlite").read_bytes()
    with pytest.raises(InputError, match="newer"):
        store.save_setting("a", 2)
    assert (home / "store.sqlite").read_bytes() == content


@pytest.mark.parametrize(
    "damage", [lambda _: b"junk" * 100, lambda old: old[:4096] + b"x" * 40_000]
)
def test_a_damaged_store_is_set_aside_intact_and_a_new_one_begun(home, damage, monkeypatch):
    monkeypatch.setattr(store, "report_repair", (said := []).append)
    store.save_setting("a", 1)
    (home / "store.sqlite").write_bytes(content := damage((home / "store.sqlite").read_bytes()))
    store.save_setting("b", 2)
    assert len(said) == 1 and "was damaged. Lost: any of your settings" in said[0]
    assert [path.read_bytes() for path in home.glob("store-damaged-*")] == [content]
    assert store.load_settings() == {"b": 2}


@pytest.mark.parametrize("lock", ["IMMEDIATE", "EXCLUSIVE"])
def test_writes_to_a_locked_store_arrive_later_in_order(home, lock):
    store.save_setting("a", 0)
    with closing(sqlite3.connect(home / "store.sqlite")) as other:
        other.execute(f"BEGIN {lock}")
        store.save_setting("a", 1)
        store.save_setting("a", 2)
        assert lock == "EXCLUSIVE" or store.load_settings() == {"a": 0}
    assert store.load_settings() == {"a": 2} and not list(home.glob("waiting*"))


def test_recent_trials_stay_within_their_limits(home, monkeypatch):
    monkeypatch.setattr(recent, "MAX_TRIALS", 3)
    for name in "12345":
        recent.keep("gg1" if name == "1" else "soccer", name, {"n": name}, {7: b"x" * 1000})
    (home / "recent" / "soccer" / "0.zip").write_text("junk")
    assert list(recent.trials("soccer")) == [(n, {"n": n}, {7: b"x" * 1000}) for n in "345"]
    monkeypatch.setattr(recent, "MAX_BYTES", 2600)
    recent.keep("gg1", "6", {}, {7: b"x" * 1000})
    assert [path.stem for path in sorted(home.rglob("*.zip"))] == ["6", "5"]


def test_history_has_no_fraction_that_a_spreadsheet_would_take_for_a_date():
    game = ccq.Centipede.custom([("1/3", 2), (0, 1), (1, 1)])
    history.record_round("s1", 1, game, 0, ("person", "person"))
    assert ",1,0.333333333333333,2," in history.history_csv("Zoë")
    assert history.history_csv("Zoë").startswith("\ufeffname,")


def test_store_version_1_still_opens(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "store.sqlite")) as database:
        database.executescript(Path(__file__).with_name("version-1.sql").read_text())
    assert store.load_settings() == {"theme": "ccq-light"}
    assert Sheet.from_json(store.load_drafts()[0]).cells == ((("1/", "2"),),)
    assert (
        history.history_csv("=me").splitlines()[1]
        == "'=me,ab12,1,2027-01-02T09:00:00+00:00,linear,2,person,perfect,2,0,1,"
    )


def test_the_library_never_replaces_a_run():
    run = ccq.train("gg1", "q", steps=10)
    paths = [library.add_run(run, name) for name in ("../[/] x", "../[/] x", "con")]
    assert [path.name for path in paths] == ["x.npz", "x-2.npz", "con-run.npz"]
    assert (
        library.saved_runs(run.game) == sorted(paths) and ccq.load_run(paths[1]).name == "../[/] x"
    )
