"""Stars outlast damage, a folder that cannot be written, and sets that share a title."""

import sqlite3
from random import Random

import pytest

from ccq_tui import InputError
from ccq_tui.engine.teaching.course import Course
from ccq_tui.engine.teaching.results import Attempt
from ccq_tui.storage import progress, store
from tests.app.driver import launch

PAGE = 4096


def win(challenge, title="W"):
    progress.record_attempt(Attempt("", title, challenge, "a", True, True, 3))


def test_damage_anywhere_costs_only_the_rows_that_it_touches(home, monkeypatch):
    monkeypatch.setattr(store, "report_repair", (said := []).append)
    monkeypatch.setattr("os.fsync", lambda _: None)
    for n in range(40):
        win(f"C{n}")
    store.write(*(("drafts", (f"d{n}", n, f'"{n} {"sheet " * 200}"')) for n in range(9)))
    whole, rng = (path := home / "store.sqlite").read_bytes(), Random(0)
    pages = range(0, len(whole), PAGE)
    offsets = [*range(0, 112, 16), *range(2900, PAGE, 99), *pages, *(x + 8 for x in pages)]
    offsets.append(whole.index(b"attempt{") - 1)
    for at in offsets + rng.sample(range(len(whole) - 8), 25):
        path.write_bytes(whole[:at] + rng.choice([b"\xff" * 8, rng.randbytes(8)]) + whole[at + 8 :])
        said.clear()
        store.check()
        drafts, stars = store.load_drafts(), progress.Progress.load().stars
        hit = whole[at // PAGE * PAGE :][:PAGE].count(b'"stars"')
        assert len(stars) >= 40 - hit, at
        if len(drafts) < 9:
            assert "of your drafts" in said[0], at
        if len(stars) < 40:
            assert "of your results" in said[0], at
        win("after")
        assert ("W", "after") in progress.Progress.load().stars


def make_read_only(monkeypatch):
    connect = sqlite3.connect

    def read_only(path, **options):
        if options and str(path).endswith("store.sqlite"):
            return connect(f"file:{path}?mode=ro", uri=True)
        return connect(path, **options)

    monkeypatch.setattr(sqlite3, "connect", read_only)


def test_results_that_cannot_be_written_are_exported_and_go_in_when_they_can(monkeypatch):
    win("old")
    with monkeypatch.context() as patch:
        make_read_only(patch)
        with pytest.raises(InputError, match="not being kept"):
            win("new")
        assert [x.challenge for x in progress.attempts("Ann")] == ["old", "new"]
    assert [x.challenge for x in progress.attempts("Ann")] == ["old", "new"]


async def test_a_read_only_store_is_announced_at_the_start(monkeypatch):
    win("old")
    make_read_only(monkeypatch)
    async with launch() as user:
        await user.see("not being kept")


def course(*challenges):
    one = '[[challenge]]\ntitle="{}"\nquestion="{}"\ngame="{}"\nchoices=["a","b"]\nanswer="a"\n'
    return Course.parse('title="W"\n' + "".join(one.format(*x) for x in challenges))


def test_a_correction_keeps_its_stars_and_another_set_is_kept_beside_it():
    first = course("Aqg", "Brh")
    store.save_draft("W", {"version": 1, "title": "W", "text": first.text}, "sets")
    win("A")
    corrected, other, rival = course("AQg", "Bxy", "Csi"), course("Dtj"), course("Auk")
    for _ in range(2):
        kept = [progress.keep_course(x) for x in (corrected, other, rival)]
        assert [x.title for x in kept] == ["W", "W", "W (2)"]
        assert [progress.Progress.load().total(x) for x in kept] == [3, 0, 0]
        listed = [(x.title, x.text) for x in progress.courses()[:0:-1]]
        assert listed == [(x.title, x.text) for x in kept]
