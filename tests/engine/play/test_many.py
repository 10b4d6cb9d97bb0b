"""What is particular to playing a crowd, or a table of three or more players."""

import pytest

import ccq_tui as ccq

THREE = "x in 0..1; y in 0..2; z in 0..1; x + y, y*z, z - x"


def test_a_view_tells_the_last_round_in_plain_data():
    series = ccq.play("public-goods", seats=[None, "always:2", "always:2", "always:5"], rounds=2)
    assert series.view(0)["last_round"] is None
    series.move("10")
    assert series.view(0)["last_round"] == {
        "choice": "10", "payoff": "38/5", "choices": None, "counts": {"2": 2, "5": 1},
        "summary": {"sum": "9", "mean": "3"},
    }  # fmt: skip
    assert series.view()["last_round"]["counts"] == {"2": 2, "5": 1, "10": 1}
    table = ccq.play(THREE, seats=["always:1", "always:2", "always:0"], rounds=1)
    assert table.view(1)["last_round"]["choices"] == ["1", "2", "0"]


@pytest.mark.parametrize(
    "mix", ["mix:1/4,3/4", "mix: 1=0.75, 0=1/4", [0.25, 0.75], {0: 0.25, "1": 0.75}]
)
def test_a_mix_is_given_in_several_ways_and_the_last_agent_fills_a_crowd(mix):
    found = ccq.match("volunteers-dilemma", "always:0", mix)
    assert found.scores[0] == pytest.approx(2 * (1 - 0.25**4)) and len(found.scores) == 5
    assert "Players 2 to 5: Mix" in str(found)


@pytest.mark.parametrize(
    ("agent", "complaint"),
    [
        ("always:7", "'7' is not one of the actions"),
        ("mix:1/2,1/3", "add up to 1"),
        ("mix:1,0,0", "3 probabilities for 2"),
        ("mix:0=1/2,0=1/2", "name each move once"),
        ("tit-for-tat", "Choose from equilibrium"),
        (lambda state, player: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_bad_agent_is_refused(agent, complaint):
    with pytest.raises(ccq.InputError, match=complaint):
        ccq.evaluate("el-farol", agent)


def test_a_function_is_told_the_last_round_and_a_class_learns():
    def follower(state, player):
        return 10 if state == "start" else sum(state) // len(state)

    class Doubler:
        def __init__(self, seat):
            self.next = seat.actions[1]

        def act(self, state):
            return self.next

        def observe(self, step):
            assert len(step.other_action) == 3 and step.reward > 10
            self.next = 2 * step.action

    series = ccq.play("public-goods", seats=[follower, follower, Doubler, "always:0"], rounds=3)
    assert [x.played for x in series.endings] == [(10, 10, 1, 0), (5, 5, 2, 0), (3, 3, 4, 0)]
    assert ccq.evaluate("public-goods", follower).exploitability == 4 * 6
    played = ccq.match("public-goods", "always:0", follower, rounds=2, games=1)
    assert played.scores[0] == pytest.approx(20 + 0.4 * (30 + 21))


def test_best_responses_unravel_a_large_beauty_contest():
    series = ccq.play(ccq.game("beauty-contest", parameters={"n": 200}), "best-response", rounds=3)
    for _ in range(3):
        series.move("50")
    assert [set(x.played[1:]) for x in series.endings] == [{33}, {22}, {18}]


def test_what_cannot_be_played_is_refused():
    with pytest.raises(ccq.InputError, match="'2' is not one of the actions"):
        ccq.play(THREE, "always:2")
    with pytest.raises(ccq.InputError, match="needs both act and observe"):
        ccq.play(THREE, str)
    with pytest.raises(ccq.InputError, match="on a grid"):
        ccq.play("x in [0, 9]; y in [0, 9]; x*(9 - x - y)")
    with pytest.raises(ccq.InputError, match="up to 1,000"):
        ccq.play(ccq.game("el-farol", parameters={"n": 1001}))
    with pytest.raises(ccq.InputError, match="each of the game's 3 players"):
        ccq.match(THREE, "random", "random")
