"""What holds of every kind of game."""

import json
from functools import cache
from itertools import product

import numpy as np
import pytest

import ccq_tui as ccq
from ccq_tui.engine.play.kinds.choosing import rules_for
from tests.engine.markov.samples import earnings
from tests.engine.play.kinds import KINDS, LOPSIDED, each_of, seats_of
from tests.engine.play.samples import at_random, series_of
from tests.engine.tree import oracles
from tests.engine.tree.samples import hidden_trees, random_profile

AGENTS = "random", "equilibrium", "best-response"
every_kind = each_of(KINDS)
unrefereed = each_of({name: x for name, x in KINDS.items() if name != "referee"})


def around(game, seat, one, others):
    return [one if n == seat else others for n in range(seats_of(game))]


def exact_scores(game, agents, **options):
    found = ccq.match(game, *agents, exact=True, **options)
    return np.array((found.exact or found).scores)


def assert_mean(samples, expected, rare=0):
    """`rare` is the size of an event that may be too rare to show in the samples."""
    error = np.std(samples, axis=0) / len(samples) ** 0.5
    assert np.all(
        abs(np.mean(samples, axis=0) - expected) <= 4 * error + 3 * rare / len(samples) + 1e-6
    )


def many(game, seats, rounds, count, options):
    """Series with seeds that follow each other. They share what their rules have worked out."""
    first = series_of(game, seats, rounds, **options)
    return (type(first)(first.rules, first.entrants, rounds, seed) for seed in range(count))


@every_kind
@pytest.mark.parametrize("agent", [*AGENTS, "mystery"])
def test_a_person_plays_any_agent_and_the_account_adds_up(game, options, agent):
    for seat in range(seats_of(game)):
        series = at_random(series_of(game, around(game, seat, None, agent), 2, seat, **options))
        found, rounds = series.review(), list(series.records())
        assert [x["round"] for x in rounds] == [1, 2] and series.legal == ()
        assert series.score(seat) == pytest.approx(sum(x.payoffs[seat] for x in series.endings))
        assert found.score == pytest.approx(float(series.score(seat)))
        assert found.par - found.cost + found.luck == pytest.approx(found.score)
        assert all(x.cost > 0 and x.played != x.better for x in found.slips)


@every_kind
def test_people_are_not_judged_against_each_other(game, options):
    series = series_of(game, [None] * seats_of(game), 1, **options)
    assert series.worths(series.to_move[0]) is series.par(0) is None
    assert at_random(series).review() is series.review(0) is series.slips(0) is None


@unrefereed
@pytest.mark.parametrize("agents", [("equilibrium", "random"), ("best-response", "random")])
def test_exact_scores_agree_with_sampled_series(game, options, agents):
    seats = around(game, 1, *agents)
    rounds = {} if "max_moves" in options else {"rounds": 2}
    played = map(at_random, many(game, seats, rounds.get("rounds", 1), 150, options))
    scores = [[float(x.score(n)) for n in range(len(seats))] for x in played]
    assert_mean(scores, exact_scores(game, seats, **rounds, **options))


@unrefereed
def test_a_tournament_is_made_of_matches_in_every_seat(game, options):
    league, seats = ccq.tournament(game, AGENTS, **options), range(seats_of(game))
    for (i, one), (j, other) in product(zip(league.places, AGENTS), repeat=2):
        if around(game, 0, one, other).count("best-response") > 1:
            assert np.isnan(league.against[i, j])
        else:
            own = [exact_scores(game, around(game, n, one, other), **options)[n] for n in seats]
            assert league.against[i, j] == pytest.approx(np.mean(own))
    assert league.scores == pytest.approx(np.nanmean(league.against, axis=1))
    assert league.names[0] in league.verdict or "tie" in league.verdict


@unrefereed
@pytest.mark.parametrize("agent", AGENTS[:2])
def test_exploitability_is_what_best_responses_gain(game, options, agent):
    def earned(seats):
        if "max_moves" in options:
            a, b = series_of(game, seats).policies
            return earnings(a.game, a.mix(0), b.mix(1), a.game.discount)[a.game.home]
        if game is LOPSIDED:
            return exact_scores(game, seats, going_on=0.9, **options) / 10
        return exact_scores(game, seats)

    seats, roster = range(seats_of(game)), rules_for(ccq.game(game), **options).roster
    found, usual = roster.evaluate(roster.entrant(agent).policy()), earned([agent] * len(seats))
    best = [earned(around(game, seat, "best-response", agent))[seat] for seat in seats]
    assert found.values == pytest.approx(usual, abs=1e-3)
    assert found.exploitability == pytest.approx(sum(best - usual), abs=1e-3)
    assert "noise" in options or ccq.evaluate(game, agent) == found


@every_kind
def test_the_best_moves_average_par_and_luck_averages_nothing(game, options):
    seat = seats_of(game) - 1
    seats, best, careless = around(game, seat, None, "random"), [], []
    for series in many(game, seats, 1, 120, options):
        if series.dice.seed % 2:
            careless.append(at_random(series, series.dice.seed).review().luck)
            continue
        series.advance()
        while not series.finished:
            series.move(np.argmax(series.worths(seat)))
        best.append(series.review())
    assert not any(x.slips for x in best)
    assert_mean([x.score - x.par for x in best], 0, series.rules.roster.stakes)
    assert_mean(careless, 0)
    if "max_moves" not in options and "referee" not in options:
        reply = exact_scores(
            game, around(game, seat, "best-response", "random"), rounds=1, **options
        )
        assert best[0].par == pytest.approx(reply[seat]) == series.par()


@every_kind
def test_a_bad_move_loses_nothing(game, options):
    series, untouched = (series_of(game, [None] * seats_of(game), 2, **options) for _ in "ab")
    while not series.finished:
        for move in ("nonsense", "", -1, len(series.legal), 0.5, None):
            with pytest.raises(ccq.InputError, match="not one of the moves"):
                series.move(move)
        for seat in set(range(-1, seats_of(game) + 1)) - set(series.waiting):
            with pytest.raises(ccq.InputError, match="not your move"):
                series.act(seat, 0)
        for early in (series.step, series.next_round):
            with pytest.raises(ccq.InputError):
                early()
        untouched.move(len(series.legal) - 1)
        series.move(f" {series.legal[-1].upper()} ")
        assert (series.log, series.state) == (untouched.log, untouched.state)
    with pytest.raises(ccq.InputError, match="over"):
        series.move(0)


@unrefereed
def test_results_give_json_and_tables(game, options):
    seats = around(game, 0, "best-response", "random")
    matches = [ccq.match(game, *seats, games=games, **options) for games in (None, 2)]
    league = ccq.tournament(game, AGENTS, **options)
    for result in (*matches, league):
        found = json.loads(json.dumps(result.to_json(), allow_nan=False))
        assert list(result.records()) and "Best response" in repr(result)
        assert result is league or found["scores"] == list(result.scores)
    assert {x["agent"] for x in found["agents"]} == set(AGENTS)
    assert matches[1].games == sum(matches[1].wins) + matches[1].draws == 2


def small_table(seed):
    """Payoffs run from 0 to 2, so ties are many."""
    paid = np.random.default_rng(seed).integers(0, 3, (2, 2, 3))
    cells = ([f"{a},{b}" for a, b in zip(*row)] for row in zip(*paid))
    return "; ".join(map(" ".join, cells)), paid


@pytest.mark.parametrize(("seed", "seat"), list(product(range(4), (0, 1))))
def test_worths_in_a_noisy_table_agree_with_trying_every_history(seed, seat):
    table, paid = small_table(seed)
    series = series_of(table, around(table, seat, None, "joss"), 3, seed, noise=0.2)
    other, shape = series.policies[1 - seat], paid.shape[1:]
    slips = [np.where(np.eye(count), 0.8, 0.2 / (count - 1)) for count in shape]

    @cache
    def worths(cells):
        if len(cells) == 3:
            return [0]
        theirs = other.mixes[1 - seat][other.state(1 - seat, cells)] @ slips[1 - seat]
        ahead = np.reshape([max(worths((*cells, x))) for x in range(6)], shape)
        return slips[seat] @ np.moveaxis(paid[seat] + ahead, seat, 0) @ theirs

    while not series.finished:
        assert series.worths(seat) == pytest.approx(worths(series.state.earlier))
        series.move(seed % 2)
    assert series.par() == pytest.approx(max(worths(()))) == series.review().par


@pytest.mark.parametrize(("seed", "seat"), list(product(range(4), (0, 1))))
def test_a_referees_par_is_that_of_the_best_way_to_use_the_advice(seed, seat):
    table, paid = small_table(seed)
    weights = np.random.default_rng(seed).integers(0, 4, (2, 3))
    referee = "; ".join(" ".join(f"{x}/{weights.sum()}" for x in row) for row in weights)
    joint, own = (np.moveaxis(x, seat, 0) for x in (weights / weights.sum(), paid[seat]))
    plans = product(range(len(own)), repeat=len(own))
    best = max((joint * own[list(plan)]).sum() for plan in plans)
    series = ccq.play(table, referee=referee, seat=seat, rounds=5, seed=seed)
    while not series.finished:
        belief = joint[series.legal.index(series.advice)]
        assert series.worths(seat) == pytest.approx(own @ belief / belief.sum())
        series.move(0)
    assert series.par() == pytest.approx(5 * best) == series.review().par


def test_worths_in_a_tree_agree_with_trying_every_plan():
    for seed, tree in enumerate(hidden_trees(12, players=3, inner=8)):
        agent = random_profile(tree, seed)
        faced = {key: agent[key] for keys in tree.own_sets[1:] for key in keys}
        series = series_of(tree, [None, agent, agent], 3, seed)
        series.advance()
        while not series.finished:
            paid = oracles.move_worths(tree, faced, series.view(0)["set"], replan=True)
            assert series.worths(0) == pytest.approx(list(map(float, paid)))
            series.move(seed % len(paid))


@pytest.mark.parametrize(("seed", "seat"), list(product(range(3), (0, 1))))
def test_worths_in_a_markov_game_agree_with_trying_every_history(seed, seat):
    rng = np.random.default_rng(seed)
    paid, onward = rng.integers(0, 2, (3, 2, 2, 2, 2)), rng.integers(0, 4, (3, 2, 2, 2))

    def rules(state, a, b):
        ways = zip((0.25, 0.75), onward[state, a, b].tolist(), paid[state, a, b].tolist())
        return [ccq.Outcome(chance, x, tuple(pair), x == 3) for chance, x, pair in ways]

    def worth(state, move, left):
        return sum(
            weight * chance * (pair[seat] + (0 if ends else best(after, left - 1)))
            for reply, weight in enumerate((0.3, 0.7))
            for chance, after, pair, ends, *_ in rules(state, *(move, reply)[:: 1 - 2 * seat])
        )

    def best(state, left):
        return max(worth(state, move, left) for move in (0, 1)) if left else 0

    game = ccq.MarkovGame.from_rules("ties", rules, states=range(3), actions=[(0, 1)] * 2, start=0)
    agent = ccq.Agent.from_policy(game, lambda state, player: [0.3, 0.7])
    series = series_of(game, around(game, seat, None, agent), 3, seed, max_moves=3)
    while not series.finished:
        state, left = series.state.at, 3 - series.state.number
        assert series.worths(seat) == pytest.approx([worth(state, x, left) for x in (0, 1)])
        series.move(int(rng.integers(2)))
    assert series.review().par == pytest.approx(3 * best(0, 3))


def test_an_option_of_another_kind_of_game_is_refused():
    for game, option in (("soccer", "noise"), ("kuhn-poker", "max_moves"), ("doubling", "noise")):
        with pytest.raises(ccq.InputError, match=f"{option} does not apply"):
            ccq.match(game, "random", "random", **{option: 1})


@unrefereed
def test_a_mysterys_match_is_that_of_the_agent_that_the_seed_draws(game, options):
    for seed in range(3):
        drawn = series_of(game, around(game, 0, "mystery", "random"), 1, seed, **options).entrants
        hidden, named = (
            ccq.match(game, *around(game, 0, x, "random"), games=2, seed=seed, **options)
            for x in ("mystery", drawn[0].key)
        )
        assert hidden.to_json() == named.to_json()


def test_exact_is_refused_where_a_match_is_only_played_out():
    with pytest.raises(ccq.InputError, match="leave out the number of games"):
        ccq.match("kuhn-poker", "random", "random", games=3, exact=True)
    with pytest.raises(ccq.InputError, match="do not learn"):
        ccq.match("chicken", "adaptive", "random", exact=True)


def test_seats_are_filled_in_one_way_or_the_other():
    assert ccq.play("chicken", "Person").people == (0, 1)
    assert ccq.play("chicken", seats=["random", "person"]).people == (1,)
    for more in ({"opponent": "grim"}, {"seat": 1}):
        with pytest.raises(ccq.InputError, match="not both"):
            ccq.play("chicken", seats=[None, "random"], **more)
    with pytest.raises(ccq.InputError, match="as a list"):
        ccq.play("chicken", seats="ab")


@unrefereed
def test_a_tournaments_figures_follow_its_entrants(game, options):
    agents = ["random", "equilibrium"]
    league = ccq.tournament(game, agents, **options)
    for place, agent in zip(league.places, agents):
        assert league.entrants[place].key == agent
        gain = league.roster.exploitability(league.roster.entrant(agent).policy())
        assert league.exploitability[place] == pytest.approx(gain)
        assert not league.mix[place] or league.nash_averages[place] == 0
        assert league.totals[place][place].scores == pytest.approx(
            exact_scores(game, [agent] * seats_of(game), **options)
        )


@every_kind
def test_a_seat_that_is_not_there_is_refused(game, options):
    series = series_of(game, [None] * seats_of(game), 1, **options)
    asks = series.view, series.score, series.review, series.par, series.account
    for ask, seat in product(asks, (-1, seats_of(game))):
        with pytest.raises(ccq.InputError, match="The seat must be from 0"):
            ask(seat)


def test_a_tournament_of_best_responses_alone_is_refused():
    with pytest.raises(ccq.InputError, match="cannot meet each other"):
        ccq.tournament("chicken", ["best-response"] * 2)
