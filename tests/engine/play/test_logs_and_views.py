"""Random series of every kind replay from their logs, and no view tells a secret."""

import json
from collections import defaultdict
from random import Random

import pytest

import ccq_tui as ccq
from ccq_tui.engine.play.kinds.many_rules import ManyRules
from ccq_tui.engine.play.kinds.table_rules import TableRules
from ccq_tui.engine.play.kinds.tree_rules import TreeRules
from ccq_tui.engine.play.series import Series
from tests.engine.play.kinds import KINDS, TANGLED, each_of, seats_of
from tests.engine.play.samples import played, series_of
from tests.engine.tree import oracles
from tests.engine.tree.samples import FORGETFUL

OWN_AGENTS = {"table": ["adaptive", "joss"], "centipede": ["learning"]}


def stages(series, rng):
    """Play at random, one act at a time, with people who move at once in any order."""
    yield series
    while not series.finished:
        if series.round_over:
            series.next_round()
        elif series.waiting:
            seat = rng.choice(series.waiting)
            series.act(seat, rng.randrange(len(series.moves(seat))))
        else:
            series.step()
        yield series


def views(series):
    return [series.view(seat) for seat in (None, *range(len(series.entrants)))]


def assert_replays(series):
    again = series.replay(json.loads(json.dumps(series.log)))
    assert (again.turns, again.state, views(again)) == (series.turns, series.state, views(series))
    return again


def is_plain(value):
    if type(value) is dict:
        return all(type(key) is str and is_plain(x) for key, x in value.items())
    if type(value) is list:
        return all(map(is_plain, value))
    return value is None or type(value) in (str, int, float, bool)


@each_of(KINDS | TANGLED)
def test_a_series_replays_from_its_log_at_any_point(game, options):
    kind, rng = ccq.game(game).KIND, Random(0)
    agents = ["random", "best-response", "mystery", *OWN_AGENTS.get(kind, [])]
    agents += ["equilibrium"] * ((game, options) not in TANGLED.values())
    for seed in range(8):
        seats = [rng.choice([None, rng.choice(agents)]) for _ in range(seats_of(game))]
        more = {"rotate": seed % 2 == 1} if kind == "tree" else {}
        series = series_of(game, seats, 3, seed, **options, **more)
        for _ in stages(series, rng):
            assert is_plain(views(series)) and is_plain(series.log)
            if rng.random() < 0.15:
                again = assert_replays(series)
                assert again.dice.stream.getstate() == series.dice.stream.getstate()
        assert list(assert_replays(series).records()) == list(series.records())


@pytest.mark.parametrize("seats", [(None, "random"), (None, None), ("equilibrium", "random")])
def test_soccer_replays_after_taking_back_and_placing(seats):
    rng, series = Random(1), series_of("soccer", seats, seed=2, goals=10, max_moves=4)
    for step, _ in zip(range(60), stages(series, rng)):
        if step % 7 == 6:
            series.take_back(max(len(series.turns) - rng.randrange(4), 0))
            assert_replays(series)
        if step % 5 == 4 and not series.round_over:
            series.place(rng.randrange(56))
            assert_replays(series)
    assert assert_replays(series).log["placings"] and series.endings


def test_an_edit_that_would_spoil_the_log_is_refused():
    over = played(series_of("soccer", ("random", "random"), 2, max_moves=1), 1)
    table = played(series_of("chicken", ("random", "random"), 3), 1)
    table.next_round()
    for series, edit in ((over, over.place), (table, table.place), (table, table.take_back)):
        with pytest.raises(ccq.InputError):
            edit(0)
        assert len(assert_replays(series).endings) == 1


@pytest.mark.parametrize(
    "change", [{"version": 2}, {"game": "Go"}, {"seats": [None, None]}, {"seed": 1}, {"rounds": 3}]
)
def test_another_series_log_is_refused(change):
    series = played(series_of("chicken", (None, "random"), 20), 20)
    with pytest.raises(ccq.InputError):
        series.replay(series.log | change)


def test_a_log_is_refused_if_it_is_cut_short_or_was_played_by_other_rules():
    series = played(series_of("chicken", (None, None), 20), 20)
    with pytest.raises(ccq.InputError, match="another game"):
        series.replay({key: x for key, x in series.log.items() if key != "moves"})
    with pytest.raises(ccq.InputError, match="does not replay"):
        series_of("chicken", (None, None), 20, noise=0.5).replay(series.log)


def known(series, seat, chosen):
    """All that a seat, or an onlooker, can tell of a round that is going on, by the rules."""
    rules, state = series.rules, series.state
    if isinstance(rules, TableRules):
        return None if seat is None else (state.advice and state.advice[seat], chosen.get(seat))
    if isinstance(rules, ManyRules):
        return chosen.get(seat)
    if not isinstance(rules, TreeRules):
        return tuple(x.after for x in series.turns), state.at, chosen.get(seat)
    tree = rules.tree
    if tree.perfect_information:
        return state.node
    asked = tree.set_of[state.node] if seat in series.to_move else None
    return None if seat is None else (oracles.own_past(tree, state.node, seat), asked)


@each_of(KINDS | TANGLED)
def test_histories_that_a_seat_cannot_tell_apart_look_the_same(game, options):
    count, rng, confused = seats_of(game), Random(0), 0
    for seats in ([None] * count, [rng.choice([None, "random"]) for _ in range(count)]):
        first, shown = series_of(game, seats, 1, **options), defaultdict(dict)
        for seed in range(40):
            series = Series(first.rules, first.entrants, 1, seed)
            for _ in (x for x in stages(series, rng) if not x.round_over):
                chosen = dict(series.log["moves"][-1])
                for seat in (None, *range(count)):
                    truth = series.state, *chosen.items()
                    shown[seat, known(series, seat, chosen)][truth] = series.view(seat)
        for one, *others in (x.values() for x in shown.values()):
            assert all(other == one for other in others)
            confused += len(others)
    assert confused or first.rules.tree.perfect_information


@each_of(KINDS)
def test_a_mystery_is_in_no_view_until_the_end(game, options):
    series = series_of(game, [None, *["mystery"] * (seats_of(game) - 1)], 2, **options)
    for _ in stages(series, Random(0)):
        named = series.entrants[1].title in json.dumps(views(series))
        assert named == (series.finished or "referee" in options)


def test_a_mystery_is_never_an_equilibrium_that_cannot_be_found():
    drawn = {ccq.play(FORGETFUL, seed=seed).entrants[1].key for seed in range(12)}
    assert drawn == {"quantal", "random"}
