"""How many random faults the tests catch. Run `python -m benchmarks.mutants --help`."""

import argparse
import ast
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import unified_diff
from pathlib import Path
from typing import Any

from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names
from coverage import CoverageData

ROOT = Path(__file__).parents[1]
LITTER = shutil.ignore_patterns(".git", ".venv", ".hypothesis", ".*_cache", "__pycache__", "dist")
# Only the verdict matters, so Hypothesis need not look for a smaller failing example.
NO_SHRINKING = """
settings.register_profile("mutants", settings.default, phases=["explicit", "generate"])
settings.load_profile("mutants")
"""


@dataclass(frozen=True)
class Mutation:
    path: Path
    line: int
    operator: str
    occurrence: int

    def applied_to(self, source: str) -> str:
        return str(mutate_code(source, get_operator(self.operator)(), self.occurrence))


def in_annotation(node: Any) -> bool:
    while node.parent:
        before = node.get_previous_sibling()
        if before == "->" or (before == ":" and node.parent.type in ("annassign", "tfpdef")):
            return True
        node = node.parent
    return False


def places(path: Path) -> list[list[Mutation]]:
    """The file's mutations, grouped by the piece of code that they replace."""
    nodes = list(ast_nodes(get_ast((ROOT / path).read_text("utf-8"))))
    found = defaultdict(list)
    for name in sorted(operator_names()):
        if get_operator(name).arguments():
            continue
        operator = get_operator(name)()
        spans = [(node, span) for node in nodes for span in operator.mutation_positions(node)]
        for occurrence, (node, (start, end)) in enumerate(spans):
            if not in_annotation(node):
                found[start, end].append(Mutation(path, start[0], name, occurrence))
    return [found[span] for span in sorted(found)]


def sample(paths: list[Path], count: int, seed: int) -> list[Mutation]:
    """Draw places and then a mutation at each, as a dozen variants of a `+` are easily caught."""
    files = {file.resolve() for path in paths for file in [path, *path.rglob("*")]}
    sources = sorted(file.relative_to(ROOT) for file in files if file.suffix == ".py")
    everywhere = [place for source in sources for place in places(source)]
    rng = random.Random(seed)
    return [rng.choice(place) for place in rng.sample(everywhere, min(count, len(everywhere)))]


def in_a_body(source: str) -> set[int]:
    """The lines that run when a function is called, and not when its module is imported."""
    functions = (x for x in ast.walk(ast.parse(source)) if isinstance(x, ast.FunctionDef))
    return {n for x in functions for n in range(x.body[0].lineno, x.end_lineno + 1)}


def covering_tests(coverage: CoverageData, file: Path, line: int | None = None) -> list[str]:
    """The tests that run a line. Those of the engine come first.

    Coverage cannot tell which tests use a constant or a compiled kernel. Those take the tests
    that run anything in their file or, failing that, in the nearest folder.
    """

    def running(path: Path, only: int | None = None) -> set[str]:
        called, ran = in_a_body(path.read_text("utf-8")), coverage.contexts_by_lineno(str(path))
        return {x for n in called if only in (None, n) for x in ran.get(n, ())} - {""}

    contexts, measured = running(file, line), list(map(Path, coverage.measured_files()))
    for place in (file, *file.parents):
        contexts = contexts or {y for x in measured if x.is_relative_to(place) for y in running(x)}
    tests = {re.split(r"[\[|]", context)[0] for context in contexts}

    def distance(test: str) -> tuple[bool, bool, bool, str]:
        return "/app/" in test, "/engine/" not in test, file.stem not in test, test

    return sorted(tests, key=distance)


def run_tests(project: Path, arguments: list[str], timeout: float, **variables: str) -> str:
    """Run pytest until the first failure. Returns its report, or nothing if all pass."""
    command = [sys.executable, "-m", "pytest", "-x", "-n0", "--tb=line", *arguments]
    command += ["-o", f"faulthandler_timeout={timeout}", "-o", "faulthandler_exit_on_timeout=true"]
    environment = {**os.environ, "PYTHONPATH": str(project), **variables}
    try:
        done = subprocess.run(
            command, cwd=project, env=environment, capture_output=True, timeout=20 * timeout
        )
    except subprocess.TimeoutExpired:
        return "Timed out."
    output = (done.stdout + done.stderr).decode(errors="replace")
    return f"{output}Exit status {done.returncode}." if done.returncode else ""


@contextmanager
def replaced(file: Path, text: str) -> Iterator[None]:
    original = file.read_bytes()
    file.write_text(text, "utf-8")
    try:
        yield
    finally:
        file.write_bytes(original)


def is_caught(project: Path, coverage: CoverageData, mutation: Mutation, options: Any) -> bool:
    """Test one mutant, and print it if it survives."""
    file = project / mutation.path
    source = file.read_text("utf-8")
    mutant = mutation.applied_to(source)
    rounds = [covering_tests(coverage, file, mutation.line)]
    if options.thorough:
        rounds.append([test for test in covering_tests(coverage, file) if test not in rounds[0]])
    with replaced(file, mutant):
        for tests in filter(None, rounds):
            # Bytecode is checked by the second, so it could outlive the change.
            if run_tests(project, tests, options.timeout, PYTHONDONTWRITEBYTECODE="1"):
                return True
    diff = list(unified_diff(source.splitlines(), mutant.splitlines(), n=0, lineterm=""))
    print(f"{mutation.path}:{mutation.line} survived", *diff[3:], sep="\n  ", flush=True)
    return False


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.mutants", description=__doc__)
    usual = [ROOT / "ccq_tui/engine"]
    parser.add_argument("paths", nargs="*", type=Path, default=usual, metavar="PATH")
    parser.add_argument("--count", type=int, default=100, help="mutants to try")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--timeout", type=float, default=60, help="seconds for any one test")
    parser.add_argument("--thorough", action="store_true", help="also try their files' tests")
    options = parser.parse_args()
    for path in options.paths:
        if not path.exists() or not path.resolve().is_relative_to(ROOT / "ccq_tui"):
            parser.error(f"{path} is not part of ccq_tui")
    return options


def main() -> None:
    options = parse_options()
    mutations = sample(options.paths, max(options.count, 0), options.seed)
    if not mutations:
        sys.exit("There is nothing to mutate.")
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder, "project").resolve()
        shutil.copytree(ROOT, project, ignore=LITTER)
        with (project / "tests/conftest.py").open("a") as conftest:
            conftest.write(NO_SHRINKING)
        # A test that fails already would seem to catch every mutant.
        record = ["-n2", "--cov=ccq_tui", "--cov-context=test", "--cov-report="]
        if failure := run_tests(project, record, options.timeout + 60, COVERAGE_CORE="ctrace"):
            sys.exit(f"The tests fail with no mutation:\n{failure}")
        coverage = CoverageData(project / ".coverage")
        coverage.read()
        start, caught, count = time.monotonic(), 0, len(mutations)
        for number, mutation in enumerate(mutations, 1):
            caught += is_caught(project, coverage, mutation, options)
            print(f"{caught} of {number} so far", end="\r", file=sys.stderr, flush=True)
    each = (time.monotonic() - start) / count
    print(f"Caught {caught} of {count} ({caught / count:.0%}), at {each:.1f} seconds a mutant.")


if __name__ == "__main__":
    main()
