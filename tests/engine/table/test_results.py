"""A solution hands out its cached results, so no caller may change them."""

from dataclasses import FrozenInstanceError, fields

import pytest

from ccq_tui import solve


def test_results_cannot_be_changed():
    solution = solve("prisoners-dilemma")
    dominance = solution.dominance
    results = [solution.game, dominance, *dominance.steps, *dominance.weak, *solution.nash]
    results += [*solution.correlated.values(), *solution.security, *solution.deviations("1 0 0 0")]
    for result in results:
        with pytest.raises(FrozenInstanceError):
            setattr(result, fields(result)[0].name, None)
