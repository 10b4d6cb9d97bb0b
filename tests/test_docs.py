import doctest
import json
import re
import shlex
from fractions import Fraction
from pathlib import Path

import pytest

import ccq_tui as ccq
from ccq_tui.cli.main import build_parser, main
from ccq_tui.cli.open_app import wanted
from ccq_tui.engine.agents.strategies import STRATEGIES
from ccq_tui.storage import store
from tests.app.driver import launch

ROOT = Path(__file__).parents[1]


def manual(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def run_examples(name, more_than):
    result = doctest.testfile(str(ROOT / "docs" / name), module_relative=False, encoding="utf-8")
    assert result.attempted > more_than and result.failed == 0


def exit_statuses(text):
    return [main(shlex.split(x)[1:]) for x in text.splitlines() if x.startswith("ccq-tui ")]


def test_the_python_examples_run():
    run_examples("python.md", more_than=15)


def test_the_tree_examples_run():
    run_examples("trees.md", more_than=5)
    text = manual("trees.md")
    outline = re.search(r"```text\n(.*?)```", text, re.S)[1]
    assert ccq.game(outline) == ccq.game("beer-quiche")


def test_the_table_examples_run():
    run_examples("tables.md", more_than=5)
    text = manual("tables.md")
    assert exit_statuses(text) == [0] * 7
    assert {x.suffix for x in Path().iterdir()} >= {".csv", ".svg", ".png", ".tex", ".md"}
    assert (35, 20) in ccq.solve(re.search(r"```text\n(.*?)```", text, re.S)[1]).pure


def test_the_real_number_examples_run():
    run_examples("real-numbers.md", more_than=5)
    text = manual("real-numbers.md")
    assert exit_statuses(text) == [0] * 6
    rules = re.findall(r"^\| [^|]+ \| `(.+ in \[.+)` \|$", text, re.M)
    assert len(rules) == 11 and all(ccq.solve(rule).equilibria for rule in rules)


def test_the_crowd_examples_run():
    run_examples("crowds.md", more_than=5)
    assert exit_statuses(manual("crowds.md")) == [0] * 5


def test_the_examples_of_many_players_run():
    run_examples("many-players.md", more_than=5)
    text = manual("many-players.md")
    assert ccq.solve(re.search(r"```text\n(.*?)```", text, re.S)[1]).pure == ((0, 0, 0), (1, 1, 1))
    assert exit_statuses(text) == [0] * 3


def test_the_playing_examples_run():
    run_examples("playing.md", more_than=10)
    assert exit_statuses(manual("playing.md")) == [0] * 4


def test_the_arena_examples_run():
    run_examples("arena.md", more_than=5)
    text = manual("arena.md")
    assert exit_statuses(text) == [0] * 7
    assert len([x for x in Path().iterdir() if x.suffix in (".csv", ".svg", ".png")]) == 7
    rows, table = (
        re.findall(r"\| `([a-z-]+)`\*? ((?:\| [\d/]+ ){5})", text),
        ccq.game("prisoners-dilemma"),
    )
    assert [name for name, _ in rows] == [
        name for name, x in STRATEGIES.items() if x.memory == "last round"
    ]
    for name, chances in rows:
        listed = [float(Fraction(x)) for x in chances.split("|")[1:]]
        assert STRATEGIES[name].chances(table, 1) == pytest.approx(listed)


@pytest.fixture
def page(monkeypatch):
    """The page on one's own game, with its file written out. Gives its commands."""
    text = manual("your-own.md")
    Path("my.py").write_text(re.search(r"```python\n(.*?)```", text, re.S)[1])
    monkeypatch.syspath_prepend(Path.cwd())
    return [line.split()[1:] for line in text.splitlines() if line.startswith("ccq-tui ")]


def test_your_own_from_python(page):
    run_examples("your-own.md", more_than=15)


def test_your_own_from_the_command_line(page, capsys):
    assert [main(command) for command in page if command[0] != "open"] == [0] * 4
    out = capsys.readouterr().out
    assert "Hopeful and Q-learning on fishery" in out and "A: careful won" in out
    assert all(x in Path("curves.csv").read_text() for x in ("tracked_q", "exploitability"))
    assert Path("moves.csv").read_text().splitlines()[1].startswith("1,1,4,fish,fish,1.0,1.0,")


def opened(page, screen):
    (command,) = [command for command in page if command[:2] == ["open", screen]]
    request, own = wanted(build_parser().parse_args(command))
    return launch(request, own=own)


async def test_your_own_watched_and_played(page):
    async with opened(page, "soccer") as user:
        await user.see("A fish B fish  (+1, +1)  4 → ")
        assert "careful" in user.text and user.fits()
        await user.press("b", "y")
        await user.see("You are A")
        await user.press("down", "enter")
        await user.see("A wait B fish")
        await user.click("fish", last=True, above=12)
        await user.until(lambda: len(user.page.series.turns) == 2)
        assert [turn.moves[0] for turn in user.page.series.turns] == [1, 0]
        await user.press("i", "w")
        await user.see("was better")
        await user.press("escape", "e")
        await user.see("stage game")


async def test_your_own_in_the_lab(page):
    async with opened(page, "lab") as user:
        await user.press("o")
        await user.fill(steps="2000", opponent="learning q")
        await user.press("t")
        await user.settled()
        assert user.page.bench.trial.runs[0].name == "Hopeful and Q-learning"
        await user.press("s")
        await user.fill(run="kept")
        await user.see("Saved")
        await user.press("m")
        await user.see("State ")
    async with opened(page, "tournament") as user:
        await user.until(lambda: user.page.tournament)
        assert {"careful", "kept", "Equilibrium"} <= set(user.page.tournament.names)
        await user.press("enter")
        await user.see("State ")


async def test_the_store_never_runs_a_python_file():
    Path("my.py").write_text("open('ran', 'w')")
    store.save_setting("soccer", ["my.py:game", "my.py:agent", "my.py:agent"])
    store.save_setting("lab", "my.py:game")
    async with launch("soccer") as user:
        await user.see("uCE-Q")
        user.app.open("lab")
        await user.see("Lab  Soccer 2x4")
    assert not Path("ran").exists()


def test_the_set_of_challenges_is_sound(capsys):
    text = manual("challenges.md")
    Path("week3.toml").write_text(re.search(r"```toml\n(.*?)```", text, re.S)[1])
    assert main(["challenges", "week3.toml"]) == 0
    assert re.findall(r"Par (\S+)\.", capsys.readouterr().out) == ["19.2", "2.5"]


def test_links_lead_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for target in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_ci_runs_the_readmes_test_command():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    (commands,) = re.findall(r"```sh\n([^`]*pytest)\n", readme)
    assert commands in (ROOT / ".ci" / "run").read_text()
    assert "&&" not in readme  # PowerShell 5.1 has none.


def test_what_your_code_prints_stays_out_of_the_json(page, capsys):
    loud = "from my import careful\ndef agent(state, player):\n    print(state)\n"
    Path("loud.py").write_text(f"{loud}    return careful(state, player)")
    assert main(["match", "my.py:game", "loud.py:agent", "random", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["games"] == 1000


def test_the_ranking_examples_run():
    text = manual("ranking.md")
    Path("results.csv").write_text(re.search(r"```text\n(.*?)```", text, re.S)[1])
    run_examples("ranking.md", more_than=4)
    assert main(shlex.split(re.search(r"^ccq-tui (.*)", text, re.M)[1])) == 0
