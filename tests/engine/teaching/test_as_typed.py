"""What an instructor or a student types is read as it was meant."""

from decimal import Decimal
from pathlib import Path

import pytest

import ccq_tui as ccq
from ccq_tui.engine.teaching.practice import MixedProblem

COMMANDS = "times frac beta neq rho delta underline to not ne %"
SET = (
    '[[challenge]]  # Ann\'s "\\beta"\ntitle = "A"\nquestion = "Q?"\nchoices = ["a", "b"]\n'
    'answer = "a"\ngame = "A \\\\ B,l,r\\ntop,(1,1),(0,0)\\nnot,(0,0),(1,1)"\nlesson = {}\n'
)


def lesson(written):
    Path("set.toml").write_text(SET.format(written))
    return ccq.challenges("set.toml").challenges[0].lesson


@pytest.mark.parametrize("name", COMMANDS.split())
def test_a_lone_backslash_is_refused_and_both_fixes_work(name):
    for written, line in ((f'"4 \\{name} 3"', 7), (f'"""\n4\n\\{name} 3"""', 9)):
        with pytest.raises(ccq.InputError, match=rf"Line {line}: .*'\\{name}'.*backslash twice"):
            lesson(written)
    assert lesson(f'"4 \\\\{name} 3"') == lesson(f"'4 \\{name} 3'") == f"4 \\{name} 3"


def test_escapes_that_were_meant_still_work():
    assert lesson('"""a\\nthen \\"b\\"\\t\\u00e9 \\\n  c\\r\\nd"""') == 'a then "b" é c d'


def test_only_a_correct_rounding_is_right_and_no_example_is():
    found = {x.answer: x for x in ccq.practice("x", 200).problems if isinstance(x, MixedProblem)}
    assert len(found) == 10
    for problem in found.values():
        exact = Decimal(problem.chance.numerator) / problem.chance.denominator
        for unit in map(Decimal, ("0.01", "0.001")):
            for step in (-1, 0, 1):
                typed = exact.quantize(unit) + step * unit
                for text in (str(typed), f"{typed.scaleb(2):f}%"):
                    assert problem.mark(text).right == (step == 0)
        assert not any(problem.mark(x).right for x in ("3/7", "0.45"))
    assert [found["1/3"].mark(x).right for x in ("⅓", "0,33", "0.3", "0.330")] == [1, 1, 0, 0]
