"""Loading `my.py:name`, and reporting a fault in a user's code by its line."""

import re
import sys
import sysconfig
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from pathlib import Path
from types import ModuleType

from ccq_tui.engine.cancel import Cancelled
from ccq_tui.engine.errors import InputError
from ccq_tui.engine.files import is_file
from ccq_tui.engine.text import quoted

_REFERENCE = re.compile(r"(.+\.py)(?::([\w.]*))?", re.I)


class UserCodeError(InputError):
    """The message starts with the file and the line."""


def is_reference(text: str) -> bool:
    return bool(_REFERENCE.fullmatch(text))


def load(reference: str) -> object:
    """Run the file, once unless it changes, and give the object that the reference names."""
    file, name = _REFERENCE.findall(reference)[0]
    path = Path(file).expanduser()
    if not is_file(path):
        raise InputError(f"There is no file {file}.")
    if not name:
        raise InputError(f"Say which object in {file} to use, as in {file}:name.")
    found: object = _module(path.resolve(), path.stat().st_mtime_ns)
    for part in name.split("."):
        if not hasattr(found, part):
            ours = (x for x, value in vars(found).items() if not isinstance(value, ModuleType))
            names = ", ".join(x for x in ours if not x.startswith("_"))[:200]
            raise InputError(f"{file} has no {quoted(name)}. It has {names or 'nothing'}.")
        found = getattr(found, part)
    return found


@contextmanager
def user_code() -> Iterator[None]:
    """Turn an error into one message, with the last line of the user's own that led to it."""
    try:
        yield
    except (Cancelled, UserCodeError):
        raise
    except (Exception, SystemExit) as error:
        places = [(x.filename, x.lineno) for x in traceback.extract_tb(error.__traceback__)[1:]]
        places = [place for place in places if not _is_library(place[0])]
        cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        if isinstance(error, SyntaxError) and error.filename:
            places, cause = [(error.filename, error.lineno)], f"{type(error).__name__}: {error.msg}"
        if places:
            raise UserCodeError(
                f"{Path(places[-1][0]).name}, line {places[-1][1]}: {cause}"
            ) from error
        if isinstance(error, TypeError):  # Their function could not be called as it should be.
            raise UserCodeError(cause) from error
        raise


def _is_library(file: str) -> bool:
    homes = [
        str(Path(__file__).parents[1]),
        *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")),
    ]
    return file.startswith("<frozen") or any(Path(file).is_relative_to(home) for home in homes)


@cache
def _module(path: Path, modified: int) -> ModuleType:
    module = sys.modules[f"ccq_user_{path.stem}"] = ModuleType(f"ccq_user_{path.stem}")
    module.__file__ = str(path)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # It may import the files beside it.
    try:
        source = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    # What it prints as it loads would spoil the results on standard output.
    with user_code(), redirect_stdout(sys.stderr):
        exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
    return module
