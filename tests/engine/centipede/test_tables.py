"""Training's exported table, the normal form, and the limits on what may be asked for."""

import csv
import io

import numpy as np
import pytest

from ccq_tui import Centipede, InputError, Schedule, play, train_bandits
from ccq_tui.engine.centipede.normal_form import normal_form
from ccq_tui.engine.learning.bandits.training import bandit_csv
from ccq_tui.engine.play.kinds.centipede_roster import CentipedeRoster

GAME = Centipede.of(2)


def test_the_export_has_a_row_for_each_batch_of_each_seed():
    runs = train_bandits(GAME, Schedule(batches=3, games=40), runs=2, seed=7)
    rows = list(csv.DictReader(io.StringIO(bandit_csv(GAME, runs))))
    assert [(r["seed"], r["batch"]) for r in rows] == [(s, b) for s in "78" for b in "123"]
    for row, second in zip(rows, np.ravel([run.take_first[1] for run in runs])):
        counts = [int(row[f"ending_{n}"]) for n in range(1, 6)]
        assert (row["payoffs"], row["turns"], len(row), sum(counts)) == ("linear", "2", 11, 40)
        assert (float(row["take_first_1"]), float(row["take_first_2"])) == (counts[0] / 40, second)


@pytest.mark.parametrize("turns", [1, 2, 3, 4])
def test_each_cell_of_the_normal_form_is_where_its_plans_end(turns):
    def takes(label, turn):
        return label[turn] == "T" if turns <= 2 else label == f"Take {turn + 1}"

    game = Centipede.of(turns, "doubling")
    table = normal_form(game)
    assert ("reduced" in table.title) == (turns > 2)
    for cell in table.cells():
        plans = [labels[index] for labels, index in zip(table.labels, cell)]
        ending = next((n for n in range(game.nodes) if takes(plans[n % 2], n // 2)), game.nodes)
        assert table.cell(*cell) == game.endings[ending]


@pytest.mark.parametrize(
    ("make", "least", "most"),
    [
        (Centipede.of, 1, 500),
        (lambda n: Schedule(batches=n), 1, 100),
        (lambda n: Schedule(batches=1, games=n), 1, 2_000_000),
        (lambda n: Schedule(batches=2, games=n), 1, 1_000_000),
        (lambda x: Schedule(epsilon=x), 0, 1),
        (lambda x: Schedule(epsilon_end=x), 0, 1),
        (lambda n: play(GAME, None, rounds=n), 1, 1000),
        (lambda x: CentipedeRoster(GAME, lambda_=x), 0, 1000),
        (lambda n: CentipedeRoster(GAME, batch=n), 0, 9),
        (lambda x: Centipede.custom([(0, 0), (0, x), (0, 0)]), -(10**303), 10**303),
    ],
    ids=lambda value: "" if callable(value) else str(value)[:7],
)
def test_a_range_includes_its_ends_and_no_more(make, least, most):
    for allowed, refused in ((least, least - 1), (most, most + 1)):
        make(allowed)
        with pytest.raises(InputError):
            make(refused)
