"""Loading `my.py:name`, and reporting a fault in a user's code by its line."""

import re
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from inspect import signature
from pathlib import Path
from types import ModuleType
from typing import Any

from ccq_tui.engine.core.cancel import Cancelled
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.files import is_file, read_file
from ccq_tui.engine.core.text import quoted

_REFERENCE = re.compile(r"(.+\.py)(?::([\w.]*))?", re.I)
_folders: list[str] = []  # of the files that have been loaded, the latest first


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


def made(reference: str) -> object:
    """The object or, if it is a function that needs no arguments, what that returns."""
    found = load(reference)
    is_class = isinstance(getattr(found, "func", found), type)
    if not callable(found) or is_class or not takes(found, 0):
        return found
    with user_code():
        return found()


def takes(function: Callable[..., object], count: int) -> bool:
    """Whether it can be called with this many arguments."""
    try:
        signature(function).bind(*range(count))
    except TypeError, ValueError:
        return False
    return True


def ask(function: Callable[..., Any], *arguments: object) -> Any:
    """Call a user's function, so that an error in it says what it had been asked."""
    try:
        return function(*arguments)
    except Exception as error:
        error.add_note(f"when given {', '.join(map(repr, arguments)):.200}")
        raise


@contextmanager
def user_code() -> Iterator[None]:
    """Turn an error into one message, with the last line of the user's own that led to it."""
    try:
        yield
    except Cancelled, UserCodeError:
        raise
    except (Exception, SystemExit) as error:
        places = [(x.filename, x.lineno) for x in traceback.extract_tb(error.__traceback__)[1:]]
        places = [place for place in places if not _is_library(place[0])]
        cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        if isinstance(error, SyntaxError) and error.filename:
            places, cause = [(error.filename, error.lineno)], f"{type(error).__name__}: {error.msg}"
        cause += "".join(f" ({note})" for note in getattr(error, "__notes__", ()))
        if places:
            file, line = places[-1]
            raise UserCodeError(f"{Path(file).name}, line {line}: {cause}") from error
        if isinstance(error, TypeError):  # Their function could not be called as it should be.
            raise UserCodeError(cause) from error
        raise


def _is_library(file: str) -> bool:
    homes = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
    homes.append(str(Path(__file__).parents[2]))
    return file.startswith("<frozen") or any(Path(file).is_relative_to(home) for home in homes)


def _import_from(folder: Path) -> None:
    """Let a file import those beside it, and not their namesakes beside an earlier one."""
    others = [x for x in _folders if x != str(folder)]
    for name, module in list(sys.modules.items()):
        top = name.partition(".")[0]
        if (folder / f"{top}.py").is_file() or (folder / top).is_dir():
            file = Path(getattr(module, "__file__", None) or "")
            if any(file.is_relative_to(Path(x, y)) for x in others for y in (top, f"{top}.py")):
                del sys.modules[name]
    rest = [x for x in sys.path if x not in _folders]
    _folders[:] = [str(folder), *others]
    sys.path[:] = [*rest, *_folders]


@cache
def _module(path: Path, modified: int) -> ModuleType:
    module = sys.modules[f"ccq_user_{path.stem}"] = ModuleType(f"ccq_user_{path.stem}")
    module.__file__ = str(path)
    _import_from(path.parent)
    source = read_file(path)
    # What it prints as it loads would spoil the results on standard output.
    with user_code(), redirect_stdout(sys.stderr):
        exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
    return module
