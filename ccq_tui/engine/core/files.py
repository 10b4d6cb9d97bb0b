"""Writing a file whole or not at all, and reading one up to a limit."""

import os
from importlib.util import find_spec
from pathlib import Path

from ccq_tui.engine.core.errors import InputError


def write_atomically(path: Path, content: bytes | str, *, overwrite: bool = False) -> None:
    """Raises FileExistsError if the file is there and `overwrite` is not set."""
    if overwrite and os.path.lexists(path):
        path = Path(os.path.realpath(path))  # Write through a link, and never over a device.
        if not path.is_file():
            raise InputError(f"Cannot write {path}: it is not a plain file.")
    draft = path.parent / f".{os.urandom(8).hex()}.part"
    try:
        try:
            with draft.open("xb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            if overwrite and path.exists():
                draft.chmod(path.stat().st_mode)
            if not overwrite:
                # Claiming the name first settles a race between two running copies.
                path.touch(exist_ok=False)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except FileExistsError as error:
        error.add_note("To replace it, pass overwrite=True.")
        raise
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {folder}: {error.strerror}.") from error


def is_file(path: str | Path) -> bool:
    """Whether a file is there. Text that could not be a path gives False, and no error."""
    return os.path.exists(path) and not os.path.isdir(path)


def require_matplotlib() -> None:
    if not find_spec("matplotlib"):
        raise InputError("The figure needs matplotlib: pip install matplotlib.")


def require_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"A file's name is text or a Path, not of type {type(path).__name__}.")
    return Path(path)


def read_file(path: Path, limit: int | None = None) -> bytes:
    """Reads at most one byte past the limit, which is enough to show that a file is too long."""
    try:
        with path.open("rb") as stream:
            return stream.read(-1 if limit is None else limit + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
