"""The small parts that training runs and their exports rest on."""

import csv
import stat
import unicodedata
from dataclasses import dataclass
from fractions import Fraction as F
from pathlib import Path

import pytest

from ccq_tui import InputError
from ccq_tui.engine.core import numbers, text
from ccq_tui.engine.core.files import is_file, require_path, write_atomically
from ccq_tui.engine.core.settings import SEED, Declared, Setting, declare, default_texts


@dataclass(frozen=True)
class Sample(Declared):
    note: str = ""
    first_rate: float = declare(Setting(1.0, "Rate"))
    steps: int = declare(Setting(10, "Steps", between=(1, 10**7), whole=True))
    limit: float | None = declare(Setting(None, "Limit", between=(-5, 5)))
    seat: str = declare(Setting("A", "Seat", choices={"A": "First", "B": "Second"}))


def test_settings_are_kept_in_their_own_types():
    made = Sample.of(first_rate=0, steps=1e3, seat="b")
    assert repr(made) == "Sample(note='', first_rate=0.0, steps=1000, limit=None, seat='B')"
    typed = Sample.parse({"first_rate": "1/4", "steps": "1,000,000", "limit": " ", "seat": " b "})
    assert typed == Sample("", 0.25, 10**6, None, "B")
    assert Sample.parse({"limit": "-2.5"}) == Sample(limit=-2.5)
    texts = default_texts(Sample.declared())
    assert texts == {"first_rate": "1", "steps": "10", "limit": "", "seat": "A"}
    assert Sample.parse(texts) == Sample()
    assert (SEED.default, SEED.parse("0"), SEED.parse(str(2**63 - 1))) == (0, 0, 2**63 - 1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Sample.of(note="x"), "no setting 'note'. Choose from first_rate, steps, limit, s"),
        (lambda: Sample(first_rate=None), "First rate must be from 0 to 1, not None"),
        (lambda: Sample(steps=2.5), "Steps must be a whole number"),
        (lambda: Sample(seat=1), "Seat must be A or B, not 1"),
        (lambda: Sample(seat="0"), "Seat must be A or B, not '0'"),
        (lambda: Sample(seat="C"), "Seat must be A or B, not 'C'"),
        (lambda: Sample.parse({"first_rate": ""}), "First rate: a number is missing"),
        (lambda: Sample.parse({"limit": "11/2"}), "from -5 to 5, not 5.5"),
        (lambda: Sample.parse({"limit": "-1e299"}), r"not -1e\+299"),
        (lambda: Sample.parse({"limit": "1e299"}), r"not 1e\+299"),
        (lambda: Sample.parse({"limit": "1e390"}), "from -5 to 5"),
        (lambda: Sample.parse({"limit": "-1e390"}), "from -5 to 5"),
        (lambda: SEED.check(2**63), "Seed must be"),
        (lambda: SEED.check(-1), "Seed must be"),
    ],
)
def test_a_bad_setting_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_only_characters_that_a_terminal_would_obey_are_replaced():
    turns = {"LRE", "RLE", "PDF", "LRO", "RLO", "LRI", "RLI", "FSI", "PDI"}
    for character in map(chr, range(0x10000)):
        expected = character
        if character in "\t\n\r\u2028\u2029\ufeff":
            expected = " "
        elif character < " ":
            expected = chr(ord("␀") + ord(character))
        elif (
            unicodedata.category(character) in ("Cc", "Cs")
            or unicodedata.bidirectional(character) in turns
        ):
            expected = "\ufffd"
        assert text.visible(f" a{character}b\n") == f"a{expected}b"


def test_quotes_plurals_and_markdown():
    assert text.quoted("x" * 40) == f"'{'x' * 40}'" and text.quoted("x" * 41) == f"'{'x' * 37}...'"
    assert [text.plural(n, "move") for n in (0, 1, 2000)] == ["0 moves", "1 move", "2,000 moves"]
    assert [text.plural(n, "try", "tries") for n in (1, 2)] == ["1 try", "2 tries"]
    assert text.markdown_text("a|b*c.") == r"a\|b\*c."


def test_records_keep_numbers_as_numbers_and_text_as_text():
    names = ["=1+1", "1/2", "March 3", "TRUE", "007", "-1.5", "marching", "a,\nb"]
    written = text.records_csv({"name": name, "value": -1e-7} for name in names)
    shown = ["'=1+1", "'1/2", "'March 3", "'TRUE", "'007", "-1.5", "marching", "a, b"]
    assert list(csv.reader(written.splitlines())) == [
        ["name", "value"],
        *([name, "-1e-07"] for name in shown),
    ]
    assert text.csv_text([["é", 1]]) == "\ufeffé,1\n"
    assert text.csv_text([["e", 1]], quote_all=True) == '"e","1"\n'


@pytest.mark.parametrize(
    ("value", "decimal", "typed"),
    [
        (F(0), "0", "0"), (F(999_999), "999999", "999999"), (F(10**6), "1e6", "1000000"),
        (F(-1_234_567), "-1.235e6", "-1234567"), (F(246_913, 2), "123500", "123456.5"),
        (F(-1, 20), "-0.05", "-0.05"), (F(1, 10**4), "0.0001", "0.0001"),
        (F(1, 10**5), "1e-5", "0.00001"), (F(1, 10**12), "1e-12", "0.000000000001"),
        (F(1, 10**13), "1e-13", "0.0000000000001"), (F(2, 3), "0.6667", "2/3"),
    ],
)  # fmt: skip
def test_numbers_as_text(value, decimal, typed):
    assert (numbers.decimal_text(value), numbers.typed_text(value)) == (decimal, typed)


def test_a_fitted_number_keeps_as_many_digits_as_fit_and_marks_rounding():
    fitted = [numbers.fitted_text(F(12_345, 99_991), width) for width in (11, 10, 6, 5, 4, 1)]
    assert fitted == ["12345/99991", "≈0.1235", "≈0.123", "≈0.12", "≈0.1", "≈0.1"]
    assert numbers.fitted_text(F(10**9), 5) == "1e9"
    decimals = [numbers.fitted_text(x, 9, decimals=True) for x in (F(1, 3), F(1, 64))]
    assert decimals == ["≈0.3333", "0.015625"]


def test_a_file_is_replaced_only_on_request_and_keeps_its_links_and_mode(tmp_path):
    folder = tmp_path / "out"
    folder.mkdir()
    path, link = folder / "run.csv", folder / "link.csv"
    write_atomically(path, "é")
    with pytest.raises(FileExistsError):
        write_atomically(path, "other")
    assert path.read_bytes() == "é".encode()
    path.chmod(0o640)
    link.symlink_to(path)
    write_atomically(link, b"new", overwrite=True)
    assert link.is_symlink() and path.read_bytes() == b"new"
    assert stat.S_IMODE(path.stat().st_mode) == 0o640
    write_atomically(folder / "fresh", b"", overwrite=True)
    assert sorted(x.name for x in folder.iterdir()) == ["fresh", "link.csv", "run.csv"]
    assert [is_file(x) for x in (path, folder, folder / "none", "a\0b")] == [True, *[False] * 3]


def test_a_place_that_cannot_be_written_is_explained(tmp_path):
    with pytest.raises(InputError, match="not a plain file"):
        write_atomically(tmp_path, "", overwrite=True)
    with pytest.raises(InputError, match=r"Cannot write .*run\.csv"):
        write_atomically(tmp_path / "missing" / "run.csv", "")
    assert require_path("a") == require_path(Path("a")) == Path("a")
    with pytest.raises(InputError, match="type int"):
        require_path(3)
