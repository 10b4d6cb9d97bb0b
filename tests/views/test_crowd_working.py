import re
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import ccq_tui as ccq
from ccq_tui.views.crowd import answers
from ccq_tui.views.look import DARK


def test_the_equation_of_a_mix_is_the_gain_from_one_choice_over_the_other():
    checked, p = 0, Fraction(2, 7)
    for rng in map(Random, range(40)):
        a, b, c = (rng.randint(-3, 3) for _ in range(3))
        rule = f"players: 4; x in {{0, 1}}; s = sum(others); x*({a} + {b}*s + {c}*(s = 3))"
        for answer in answers(ccq.solve(rule), DARK, 20):
            text = " ".join(line.plain for line in answer.why()) if answer.why else ""
            if said := re.search(r"choosing (\d) and not \d is (.*?)\. That", text):
                own, gain = int(said[1]), 0
                for others in product((0, 1), repeat=3):
                    chance, s = prod(p if x == own else 1 - p for x in others), sum(others)
                    gain += chance * (a + b * s + c * (s == 3)) * (1 if own else -1)
                assert eval(said[2].replace("·", "*").replace("^", "**"), {"p": p}) == gain
                checked += 1
    assert checked > 10
