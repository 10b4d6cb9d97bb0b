import io
import json
import tracemalloc
import zipfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ccq_tui as ccq
from ccq_tui import InputError
from ccq_tui.engine.catalogue.resolver import markov_game
from tests.engine.markov.samples import Mimic, random_game, random_mixes

VERSION_1 = Path(__file__).with_name("version-1.npz")


@cache
def members():
    with zipfile.ZipFile(VERSION_1) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewritten(changes):
    with zipfile.ZipFile("changed.npz", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in (members() | changes).items():
            archive.writestr(name, data)
    return "changed.npz"


def header(**changes):
    return {"run.json": json.dumps(json.loads(members()["run.json"]) | changes)}


def npy(array):
    np.save(buffer := io.BytesIO(), array)
    return buffer.getvalue()


def test_a_run_comes_back_whole():
    run = ccq.train("gg3", "ece-q", steps=2000, seed=4, alpha_end=0.1, opponent="random")
    ccq.save_run(run, "run")
    again = ccq.load_run("run")
    for name, value in vars(run).items():
        assert np.array_equal(getattr(again, name), value), name
    with pytest.raises(FileExistsError):
        ccq.save_run(run, "run")


def test_format_version_1_still_opens():
    run = ccq.load_run(VERSION_1)
    assert (run.game.name, run.settings.learner, run.steps) == ("gg3", "rce-q", 50_000)
    assert sorted(ccq.odds("gg3", run, run).scores) == pytest.approx([100, 125])


def test_format_version_2_still_opens():
    run = ccq.load_run(VERSION_1.with_name("version-2.npz"))
    assert (run.name, run.settings.learner_b, run.settings.restart_after) == (
        "Mimic and Foe-Q",
        "foe-q",
        9,
    )


def test_a_users_agent_and_run_come_back_whole_for_their_game_alone():
    game = random_game(0)
    agent = ccq.Agent.from_policy(game, random_mixes(game, 0), name="Mine")
    for saved in (agent, ccq.train(game, Mimic, steps=50, measure=True)):
        ccq.save_run(saved, "run", overwrite=True)
        again = ccq.load_run("run", game)
        assert type(again) is type(saved)
        for name, value in vars(saved).items():
            assert np.array_equal(getattr(again, name), value), name
        with pytest.raises(InputError, match="other rules"):
            ccq.load_run("run", random_game(1))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (lambda: header(version=6), "newer ccq-tui"),
        (lambda: header(rules="0"), "other rules"),
        (lambda: header(game="mine"), "not a built-in game"),
        (lambda: header(settings={"steps": -1}), "Steps must be"),
        (lambda: {"run.json": "[" * 100_000}, "damaged"),
        (lambda: {"q.npy": npy(np.array([{}]))}, "q table does not fit"),
        (lambda: {"values.npy": npy(np.full((56, 2), np.nan))}, "finite|fit"),
        (lambda: {"joint.npy": npy(np.ones((56, 4, 4)))}, "probabilities|fit"),
    ],
)
def test_mismatches_are_explained(changes, cause):
    with pytest.raises(InputError, match=cause):
        ccq.load_run(rewritten(changes()))


def test_the_wrong_game_is_refused():
    with pytest.raises(InputError, match="made for 'gg3', not for gg2"):
        ccq.load_run(VERSION_1, markov_game("gg2"))


def test_a_claim_of_huge_arrays_costs_no_memory():
    claim = io.BytesIO()
    np.lib.format.write_array_header_1_0(
        claim, {"descr": "<f8", "fortran_order": False, "shape": (10**9, 3)}
    )
    path = rewritten({"trace.npy": claim.getvalue() + bytes(50_000_000)})
    markov_game("gg3")
    tracemalloc.start()
    with pytest.raises(InputError, match="trace table"):
        ccq.load_run(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5_000_000


@given(
    st.sampled_from(["", "run.json", "q.npy", "trace.npy"]),
    st.lists(st.tuples(st.integers(-600, 300), st.binary(max_size=3)), min_size=1, max_size=4),
)
def test_damage_gives_a_usable_run_or_a_refusal(member, edits):
    data = members()[member] if member else VERSION_1.read_bytes()
    for place, piece in edits:
        data = data[:place] + piece + data[place + 1 or len(data) :]
    path = Path(rewritten({member: data} if member else {}))
    if not member:
        path.write_bytes(data)
    with suppress(InputError):
        assert ccq.load_run(path).joint.sum() == pytest.approx(56)


@pytest.mark.parametrize("version", [3, 4])
def test_a_run_from_an_earlier_release_opens_as_the_run_that_is_trained_today(version):
    old = ccq.load_run(VERSION_1.with_name(f"version-{version}.npz"))
    new = ccq.train("soccer", "q", steps=300, seed=3)
    assert old.settings == new.settings and old.q.any()
    assert all(np.array_equal(getattr(old, x), getattr(new, x)) for x in ("q", "joint", "visits"))
