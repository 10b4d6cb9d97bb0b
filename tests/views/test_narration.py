"""What is said of a centipede game is true of its payoffs."""

import re
from fractions import Fraction as F
from itertools import product

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from ccq_tui import Centipede, backward_induction, fit_lambda
from ccq_tui.views.centipede import narration
from ccq_tui.views.look import DARK
from ccq_tui.views.play.drawings import Result
from tests.engine.play.samples import series_of, taking, turn
from tests.views.samples import centipedes, seeds
from tests.views.sentences import parts

seats = st.integers(0, 1)


def figures(*values):
    """To the three digits that are shown."""
    return pytest.approx(values, rel=0.0051, abs=1e-9)


def against_an_agent(game, seat, rounds, seed):
    rng = np.random.default_rng(seed)
    agent = taking(chances := rng.choice([0, 0.25, 0.25, 0.5, 1], game.nodes))
    return series_of(game, (agent, None) if seat else (None, agent), rounds, seed), chances, rng


def finish_round(series, rng):
    if series.round_over:
        series.next_round()
    while not series.round_over:
        turn(series, "Take" if rng.random() < 0.3 else "Pass")
    return narration.node(series)


def worth(game, seat, chances, start):
    """From a node on, by trying each node at which the person might first take."""

    def average(first_take):
        takes = [n == first_take if n % 2 == seat else chances[n] for n in range(start, game.nodes)]
        reached = np.cumprod([1, *(1 - np.array(takes, dtype=float))])
        return reached * [*takes, 1] @ game.floats[start:, seat]

    return max(map(average, range(start, game.nodes + 1)))


def regrets(game, seat, chances, ending):
    return {
        node: worth(game, seat, chances, node)
        - (game.floats[node, seat] if node == ending else worth(game, seat, chances, node + 1))
        for node in range(seat, min(ending + 1, game.nodes), 2)
    }


@given(centipedes(), st.sampled_from([("You", "Bob"), ("Ann", "You")]))
def test_a_prompt_offers_the_movers_own_payoffs(game, names):
    series = series_of(game, (None, None), 1, 0)
    for node in range(game.nodes):
        mover, other = names[node % 2], names[1 - node % 2]
        opening = f"{other} passed. " if node else ""
        opening += "Take" if mover == "You" else f"{mover}: take"
        own = [pair[node % 2] for pair in game.endings[node : node + 3]]
        said = narration.prompt(series, names)
        if len(own) == 3:
            pattern = rf"{opening} (\S+) now, or pass and hope for (\S+), at the risk of (\S+)\."
            assert list(map(F, parts(pattern, said))) == [own[0], own[2], own[1]]
        else:
            pattern = rf"{opening} (\S+), or pass and end the game with (\S+)\."
            assert list(map(F, parts(pattern, said))) == own
        turn(series, "Pass")


def test_an_agent_is_not_prompted():
    series, _, _ = against_an_agent(Centipede.of(2), 0, 1, 0)
    turn(series, "Pass")
    assert narration.prompt(series, ("You", "It")) == "You passed. It is choosing…"


@given(centipedes(), seeds)
def test_outcomes_and_scores_add_up_the_endings(game, seed):
    series, rng, totals = series_of(game, (None, None), 3, 0), np.random.default_rng(seed), [0, 0]
    for number in (1, 2, 3):
        if series.round_over:
            series.next_round()
        assert narration.score(series, DARK).plain.startswith(f"Round {number}/3 ")
        ending = finish_round(series, rng)
        event, *paid = parts(r"(.*): A (\S+), B (\S+)\.", narration.outcome(series, ("A", "B")))
        took = f"{'AB'[ending % 2]} took at move {ending + 1}"
        assert event == ("Everyone passed" if ending == game.nodes else took)
        assert tuple(map(F, paid)) == game.endings[ending]
        totals = [total + F(x) for total, x in zip(totals, paid)]
        shown = parts(rf"Round {number}/3  (\S+) : (\S+) ", narration.score(series, DARK))
        assert list(map(F, shown)) == totals


@settings(max_examples=100)
@given(centipedes(), seats, seeds)
def test_the_result_takes_each_regret_from_the_best_reply(game, seat, seed):
    series, chances, rng = against_an_agent(game, seat, 3, seed)
    costs = [regrets(game, seat, chances, finish_round(series, rng)) for _ in range(3)]
    par, lost = 3 * worth(game, seat, chances, 0), sum(sum(x.values()) for x in costs)
    drawn = Result(series.review(), seat, narration.lesson(series)).draw(78, 9, DARK).plain
    shown = [float(x) for x in re.findall(r"^(?:Your score|Luck aside|Par) +(\S+)", drawn, re.M)]
    assert tuple(shown) == figures(float(series.score(seat)), par - lost, par)
    said = " ".join(drawn.split())
    if lost < 1e-9:
        assert "You made no mistake." in said
        return
    pattern = r".* At move (\d+) of round (\d) you chose (\w+), where \w+ was worth (\S+) more.*"
    move, number, chosen, gain = parts(pattern, said)
    worst = costs[int(number) - 1][int(move) - 1]
    assert (float(gain), worst) == figures(worst, max(max(x.values(), default=0) for x in costs))
    assert (chosen == "Take") == (series.endings[int(number) - 1].node // 2 == int(move) - 1)


@settings(max_examples=150)
@given(centipedes(), seats, seeds)
def test_the_lesson_sets_theorys_plan_beside_the_best_one(game, seat, seed):
    def earned(plan):
        first = None if plan == "always pass" else int(plan.split()[-1]) - 1
        takes = np.array([n == first if n % 2 == seat else x for n, x in enumerate(chances)])
        return np.cumprod([1, *(1 - takes)]) * [*takes, 1] @ game.floats[:, seat]

    series, chances, rng = against_an_agent(game, seat, 1, seed)
    finish_round(series, rng)
    said, best = narration.lesson(series), worth(game, seat, chances, 0)
    if "never get to move" in said:
        assert seat and chances[0] == 1
        return
    takes = backward_induction(game).takes
    advice = [f"take at move {n + 1}" for n in range(seat, game.nodes, 2) if takes[n]]
    (plan,) = parts(r"Theory says to ([\w ]+), .*", said)
    assert plan == [*advice, "always pass"][0]
    if "nothing does better" in said:
        assert earned(plan) == pytest.approx(best)
    else:
        theory, reply, par = parts(
            r".* for (\S+) a round, .*: ([\w ]+), and you average (\S+)\.", said
        )
        assert (float(theory), float(par), earned(reply)) == figures(earned(plan), best, best)
        assert earned(plan) < best


@pytest.mark.parametrize(
    ("best", "said"), [(None, "first score"), (F(1, 2), "new best! It was 0.5"), (1, "so far is 1")]
)
def test_the_record_is_beaten_only_by_more(best, said):
    assert said in narration.record(F(1), best)


@pytest.mark.parametrize("people", [(0,), (1,), (0, 1), ()])
def test_lambda_is_fitted_to_the_peoples_seats(people):
    game = Centipede.of(2, "doubling")
    series = series_of(game, (None, None), 9, 0)
    for ending in (0, 1, 1, 2, 2, 2, 3, 3, 4):
        for node in range(min(ending + 1, 4)):
            turn(series, "Take" if node == ending else "Pass")
    series.people = people
    fit = fit_lambda(game, [1, 2, 3, 2, 1], people or (0, 1))
    assert (float(narration.likeness(series).split()[4].rstrip(",")),) == figures(fit.lambda_)


def test_always_taking_is_as_like_backward_induction_as_can_be():
    series = series_of(Centipede.of(2), (None, taking(np.ones(4))), 1, 0)
    turn(series, "Take")
    assert narration.likeness(series).startswith("Your moves fit lambda ∞")


@given(centipedes(3))
@example(Centipede.of(2))
def test_each_step_of_the_induction_agrees_with_trying_every_profile(game):
    def end(profile, node):
        return next((n for n in range(node, game.nodes) if profile[n]), game.nodes)

    def paid(ending, node):
        return game.endings[ending][node % 2]

    perfect = [
        profile
        for profile in product((True, False), repeat=game.nodes)
        if all(
            paid(end(profile, n), n) == max(paid(n, n), paid(end(profile, n + 1), n))
            for n in range(game.nodes)
        )
    ]
    for node in range(game.nodes):
        mover = f"P{node % 2 + 1}"
        pattern = rf"Move {node + 1}: taking pays {mover} (\S+); (.*)\.\nSo {mover} ([\w ]+)\.(.*)"
        take, onward, choice, summary = parts(pattern, narration.induction_step(game, node))
        assert F(take) == paid(node, node)
        meaning = {"takes": {True}, "passes": {False}, "may do either": {True, False}}
        assert meaning[choice] == {profile[node] for profile in perfect}
        sequels = {end(profile, node + 1) for profile in perfect}
        amounts, sequel = [paid(ending, node) for ending in sequels], min(sequels)
        if len(sequels) > 1:
            said = parts("passing pays (.*), as later ties fall", onward)[0].split(" to ")
        elif sequel == game.nodes:
            said = parts("passing leads to the end and pays (.*)", onward)
        else:
            taker = f"P{sequel % 2 + 1} takes at move {sequel + 1}"
            said = parts(f"after a pass {taker}, leaving {mover} (.*)", onward)
        assert list(map(F, said)) == sorted({min(amounts), max(amounts)})
        if node:
            assert not summary
        elif len(perfect) > 1:
            assert re.match(f" Ties give {len(perfect)} subgame perfect", summary)
        else:
            payoffs = parts(r" The one subgame perfect equilibrium pays (.*) and (.*)\.", summary)
            assert tuple(map(F, payoffs)) == game.endings[end(perfect[0], 0)]
