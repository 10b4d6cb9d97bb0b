"""How many random faults the tests catch. Run `python -m benchmarks.mutants --help`."""

import argparse
import os
import random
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


def nearest_tests(project: Path, path: Path) -> list[str]:
    """The test files for a source file's layer and subject, the likeliest to fail first."""
    layer, subject = path.parts[1:3]
    engine, views = Path("tests/engine", subject), Path("tests/views")
    if not (project / engine).is_dir():
        engine = engine.parent
    folders = {"engine": [engine, views], "views": [views, engine]}
    module = ".".join(path.with_suffix("").parts)

    def distance(test: Path) -> tuple[bool, bool, bool, Path]:
        text = test.read_text("utf-8")
        package = module.rpartition(".")[0]
        return path.stem not in test.stem, module not in text, package not in text, test

    return [
        str(test.relative_to(project))
        for folder in folders.get(layer, [Path("tests", layer)])
        for test in sorted((project / folder).rglob("test_*.py"), key=distance)
    ]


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
    """Change a file for a while. Its time is put back too, as compiled kernels are keyed on it."""
    original, stamp = file.read_bytes(), file.stat()
    file.write_text(text, "utf-8")
    try:
        yield
    finally:
        file.write_bytes(original)
        os.utime(file, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))


def is_caught(project: Path, kernels: Path, mutation: Mutation, options: Any) -> bool:
    """Test one mutant, and print it if it survives."""
    file, near = project / mutation.path, nearest_tests(project, mutation.path)
    source = file.read_text("utf-8")
    mutant = mutation.applied_to(source)
    rounds = [near, [f"--ignore={test}" for test in near]] if options.thorough else [near]
    with replaced(file, mutant), tempfile.TemporaryDirectory() as cache:
        # A mutated kernel would evict the sound ones from a shared cache.
        shutil.copytree(kernels, cache, dirs_exist_ok=True)
        variables = {"CCQ_TUI_CACHE": cache, "PYTHONDONTWRITEBYTECODE": "1"}
        if any(run_tests(project, tests, options.timeout, **variables) for tests in rounds):
            return True
    diff = list(unified_diff(source.splitlines(), mutant.splitlines(), n=0, lineterm=""))
    print(f"{mutation.path}:{mutation.line} survived", *diff[3:], sep="\n  ", flush=True)
    return False


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.mutants", description=__doc__)
    usual = [ROOT / "ccq_tui/engine", ROOT / "ccq_tui/views"]
    parser.add_argument("paths", nargs="*", type=Path, default=usual, metavar="PATH")
    parser.add_argument("--count", type=int, default=100, help="mutants to try")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--timeout", type=float, default=60, help="seconds for any one test")
    parser.add_argument("--thorough", action="store_true", help="try every test on survivors")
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
        project, kernels = Path(folder, "project"), Path(folder, "kernels")
        shutil.copytree(ROOT, project, ignore=LITTER)
        kernels.mkdir()
        with (project / "tests/conftest.py").open("a") as conftest:
            conftest.write(NO_SHRINKING)
        # A test that fails already would seem to catch every mutant.
        needed = sorted({test for x in mutations for test in nearest_tests(project, x.path)})
        tests = [] if options.thorough else needed
        if failure := run_tests(project, tests, options.timeout + 60, CCQ_TUI_CACHE=str(kernels)):
            sys.exit(f"The tests fail with no mutation:\n{failure}")
        start, caught, count = time.monotonic(), 0, len(mutations)
        for number, mutation in enumerate(mutations, 1):
            caught += is_caught(project, kernels, mutation, options)
            print(f"{caught} of {number} so far", end="\r", file=sys.stderr, flush=True)
    each = (time.monotonic() - start) / count
    print(f"Caught {caught} of {count} ({caught / count:.0%}), at {each:.1f} seconds a mutant.")


if __name__ == "__main__":
    main()
