import doctest
import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_python_examples_run():
    result = doctest.testfile(
        str(ROOT / "docs" / "python.md"), module_relative=False, encoding="utf-8"
    )
    assert result.attempted > 20 and result.failed == 0


def test_links_lead_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for target in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_ci_runs_the_readmes_test_command():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    (commands,) = re.findall(r"```sh\n([^`]*pytest)\n", readme)
    assert commands in (ROOT / ".ci" / "run").read_text()
    assert "&&" not in readme  # PowerShell 5.1 has none.
