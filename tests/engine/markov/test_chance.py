import numpy as np

from ccq_tui.engine.core import chance


def test_the_generator_is_splitmix64():
    published = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]  # from seed 0
    drawn = chance.split_mix(np.uint64(0), np.arange(1, 4, dtype=np.uint64))
    assert drawn.tolist() == [x >> 11 for x in published]


def test_each_purpose_has_its_own_draw_whatever_the_order_of_asking():
    purposes = [chance.OUTCOME, chance.RESTART, chance.SIGNAL, chance.SECOND_SIGNAL]
    purposes += [first + player for first in (chance.EXPLORE, chance.ACTION) for player in (0, 1)]
    assert sorted(purposes) == list(range(chance.PURPOSES))
    forwards, backwards = chance.Draws(1), chance.Draws(1)
    draws = [forwards.at(step) for step in range(5000)]
    assert all(backwards.at(step) == draws[step] for step in (4999, 2048, 2047, 0))
    assert len(np.unique(draws)) == np.size(draws)
    assert abs(np.mean(draws) - 0.5) < 0.01 and 0 <= np.min(draws) < np.max(draws) < 1


def test_a_draw_falls_on_the_chance_that_covers_it():
    picks = [chance.choose([0.25, 0, 0.5, 0.25], x) for x in (0, 0.24, 0.25, 0.74, 0.75, 1)]
    assert picks == [0, 0, 2, 2, 3, 3]
