"""Reading, writing and printing tables of three or more players."""

import json
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

import ccq_tui as ccq
from ccq_tui.cli.main import main
from ccq_tui.engine.catalogue.sheet import Sheet, Spot
from ccq_tui.views import many
from ccq_tui.views.look import DARK

PAYOFFS = np.arange(36).reshape(3, 2, 3, 2) - 9
LABELS = ("Up", "Down"), ("Left", "Mid", "Right"), ("In", "Out")
NUMBERS = ("0", "1"), ("0", "1", "2"), ("5", "10")


def outcomes(line, header="", labels=LABELS):
    cells = zip(product(*labels), PAYOFFS.reshape(3, -1).T)
    return "\n".join([header, *(line.format(*moves, *paid) for moves, paid in cells)]).strip("\n")


@pytest.mark.parametrize(
    ("line", "header", "players"),
    [
        ("{},{},{},{},{},{}", "", ""),
        ("{} {} {} {} {} {}", "", ""),
        ("{},{},{},{},{},{}", "Ann,Bob,Cy,Ann payoff,Bob payoff,Cy payoff", "Ann"),
        ("{0};{1};{2};{5};{3};{4}", "Ann;Bob;Cy;Cy's profit;Ann's profit;Bob's profit", "Ann"),
        ("{0}\t{1}\t{2}\t{4}\t{3}\t{5}", "Ann\tBob\tCy\tu2\tu1\tu3", "Ann"),
        ("{0},{1},{2},{5},{4},{3}", "Ann,Bob,Cy,C,B,A", "Ann"),
        ("{0},{3},{1},{4},{2},{5}", "Ann,payoff,Bob,payoff,Cy,payoff", "Ann"),
        ("| {} | {} | {} | {}, {}, {} |", "| Ann | Bob | Cy | Payoffs |\n|-|-|-|-|", "Ann"),
        ('{},{},{},"({}, {}, {})"', "", ""),
        ("{},{},{},({},{},{})", "Ann,Bob,Cy,payoffs", "Ann"),
        ("({}, {}, {}): ({}, {}, {})", "", ""),
        ("| {0}, {1}, {2} | {5} | {4} | {3} |", "| Outcome | u3 | u2 | u1 |\n|-|-|-|-|", ""),
    ],
)
def test_a_list_of_outcomes_is_read(line, header, players):
    game = ccq.game(outcomes(line, header))
    assert game.labels == LABELS and (game.payoffs == PAYOFFS).all()
    assert game.players[0] == (players or "Player 1") and not game.skipped


def test_numbers_are_moves_only_where_something_says_so():
    assert ccq.game(outcomes("{},{},{},{},{},{}", "x,y,z,u1,u2,u3", NUMBERS)).labels == NUMBERS
    dictionary = "{" + outcomes("({}, {}, {}): ({}, {}, {}),", labels=NUMBERS) + "}"
    assert (ccq.game(dictionary).payoffs == PAYOFFS).all()
    bare = outcomes("{} {} {} {} {} {}", labels=NUMBERS)
    assert ccq.game(bare, zero_sum=True).shape == (12, 6)
    with pytest.raises(ccq.InputError, match="could be a line for each outcome"):
        ccq.game(bare)


WHOLE = outcomes("{},{},{},{},{},{}", "Ann,Bob,Cy,u1,u2,u3")


def test_long_labels_of_two_players_are_not_taken_for_more_players():
    moves = product(["High price", "Low price"], repeat=2)
    assert ccq.game("\n".join(f"{a}, {b}, {n}, 1" for n, (a, b) in enumerate(moves))).shape == (
        2,
        2,
    )


def test_a_title_is_kept_and_a_note_is_reported():
    game = ccq.game(f"Three of us\n\n{WHOLE}\n\nFrom the lecture")
    assert game.title == "Three of us" and "From the lecture" in game.skipped[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (WHOLE.rpartition("\n")[0], "no line for the outcome 'Down, Right, Out'"),
        (WHOLE + "\nUp,Mid,In,1,2,3", "Line 14 repeats the outcome 'Up, Mid, In'"),
        (WHOLE.replace(",16", ",x"), "Line 3, cell 6: 'x' is not a number"),
        (WHOLE.replace(",16", ",(16)"), "could mean 16 or -16"),
        (WHOLE.replace(",", ";").replace(";4;16", ";4,5;1.600"), "could mean thousands"),
        ("Note," + WHOLE.replace("\n", "\nok,"), "and no others"),
        (WHOLE.replace(",16", ",16,4"), "Line 3 has more cells"),
        (WHOLE.replace("u1,u2,u3", "pay to Bob,other pay,rest pay"), "out of place"),
        ("L R\nU (1,2,3) (0,0,0)\nD (1,1,1) (2,2,2)", "Give a line for each outcome"),
        ("(1,2,3) (0,0,0)\n(1,1,1) (2,2,2)", "Give a line for each outcome"),
        ('NFG 1 R "" { "a" "b" "c" } { 1 0 1 }', "at least one strategy"),
    ],
)
def test_a_slip_is_named(text, cause):
    with pytest.raises(ccq.InputError, match=cause):
        ccq.game(text)


def test_both_forms_of_nfg_have_the_first_player_fastest():
    head = 'NFG 1 R "t" { "A" "B" "C" } '
    listed = ccq.game(head + "{ 2 1 2 } 1 2 3  4 5 6  0 0 0  1 2 3")
    numbered = (
        head + '{ { "a" "b" } { "c" } { "d" "e" } } { { "" 1, 2, 3 } { "" 4, 5, 6 } } 1 2 0 1'
    )
    assert listed.cell(1, 0, 0) == (4, 5, 6) and listed.cell(0, 0, 1) == (0, 0, 0)
    assert (ccq.game(numbered).payoffs == listed.payoffs).all()


def test_arrays_are_read_unless_they_could_mean_two_things():
    by_cell = np.moveaxis(PAYOFFS, 0, -1)
    for given in (PAYOFFS, list(PAYOFFS), PAYOFFS.tolist(), by_cell, by_cell.tolist()):
        assert (ccq.game(given).payoffs == PAYOFFS).all()
    cube = np.arange(81).reshape(3, 3, 3, 3)
    triples = [[list(map(tuple, line)) for line in layer] for layer in np.moveaxis(cube, 0, -1)]
    assert ccq.game(list(cube)) == ccq.game(triples) == ccq.ManyTable.of(cube)
    assert ccq.game(np.float32(PAYOFFS / 10)) == ccq.game(PAYOFFS / 10)
    for given, cause in [
        (cube, "first axis or the last"),
        (cube.tolist(), "first axis or the last"),
        (np.zeros((2, 2, 2, 2)), "an array for each of three or more"),
        ([PAYOFFS[0], PAYOFFS[1], PAYOFFS[2, :, :2]], "all of one shape"),
        (np.full((3, 2, 2, 2), np.nan), "'nan' is not a number"),
        (np.zeros((3, 50, 50, 50)), "300,000 payoffs"),
    ]:
        with pytest.raises(ccq.InputError, match=cause):
            ccq.game(given)
    with pytest.raises(ccq.InputError, match="Only a table of two"):
        ccq.game(PAYOFFS, zero_sum=True)


@pytest.mark.parametrize("labels", [LABELS, NUMBERS])
def test_a_data_frame_reads_back(labels):
    pytest.importorskip("pandas")
    game = ccq.ManyTable.of(PAYOFFS / 4, labels=labels, players=["Ann", "Bob", "Cy"])
    assert ccq.game(game.to_frame()) == game


AWKWARD = ("a, b, c", "=1+1"), ("[x]", "1/2", "50% & $"), ("é|*", "3,1")


@pytest.mark.parametrize("ending", [".nfg", ".csv", ".md", ".tex"])
def test_every_format_reads_back(ending, tmp_path):
    thirds = np.vectorize(lambda x: f"{x}/3")(PAYOFFS)
    plain = ccq.ManyTable.of(PAYOFFS, labels=LABELS)
    typed = replace(Sheet.of(plain), parameters=(("c", "2"),)).typed(Spot(0, 0, 2), "2*c").game()
    for game in (
        ccq.ManyTable.of(thirds, labels=AWKWARD, players=["1", "2", "3"], title="A & B"),
        ccq.ManyTable.of(PAYOFFS, labels=NUMBERS, players=["Payer", "Firm", "Firm 2"]),
        ccq.ManyTable.of(np.arange(8).reshape(4, 1, 2, 1, 1)),
        ccq.game("three-pennies"),
        typed,
    ):
        ccq.write_game(game, path := tmp_path / f"game{ending}", overwrite=True)
        assert (read := ccq.read_game(path)) == game and not read.skipped
        assert bool(read.sheet) == bool(game.sheet)
    assert ccq.game(path, parameters={"c": 5}).cell(0, 0, 0)[2] == 10


def test_the_command_line(capsys, tmp_path):
    def run(*arguments, status=0):
        assert main(["solve", *map(str, arguments)]) == status
        return "".join(capsys.readouterr())

    text = run("odd-one-out")
    assert "Infinitely many Nash equilibria" in text and "If Player 3 picks 1" in text
    assert "Player 1: any mix of 0 and 1; Player 2: 1; Player 3: 0" in text
    assert " 0 pays 1/2  ✓" in run("three-pennies", "--why", "nash")
    assert "0 (0.5) or 1 (0.5)" in run("three-pennies", "--decimals", "--only", "nash")
    assert "possibly more" in run("three-pennies", "--effort", 0)
    assert "nash" not in json.loads(run("three-pennies", "--only", "correlated", "--json"))
    assert "--grim is for tables" in run("three-pennies", "--grim", "0,0", status=2)
    run("three-firms", "--set", "a=9", "--out", path := tmp_path / "firms.rule")
    assert ccq.read_game(path) == ccq.game("three-firms", parameters={"a": 9})


def test_the_working_uses_the_table_s_own_numbers():
    solution = ccq.solve(ccq.ManyTable.of(PAYOFFS, labels=LABELS, players=["Ann", "Bob", "Cy"]))
    answers = [answer for answer in many.answers(solution, DARK, 20) if answer.why]
    working = [line.plain for answer in answers for line in answer.why()]
    assert " against (Left, Out): -2 > -8" in working
    assert "Bob, told Right, expects 14, and at most 12 otherwise" in working
    assert answers[0].chance(1, 2, 1) == 1 and answers[0].chance(0, 2, 1) == 0
