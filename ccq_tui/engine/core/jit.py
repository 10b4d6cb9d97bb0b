"""Compiling with Numba, once for each version of the kernels."""

import os
from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import Any, cast

import numba
import numpy as np
from numba.extending import register_jitable

from ccq_tui.engine.core.jit_cache import CacheLocator, cache_folder, discard_if_damaged, seal

# No kernel allocates, so reference counting (_nrt) would only slow the calls between them.
_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_LOCATOR = f"{CacheLocator.__module__}.{CacheLocator.__name__}"
_configuring = Lock()


def inner[F: Callable[..., Any]](function: F) -> F:
    """Compile a function that only other kernels call."""
    return cast(F, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inline[F: Callable[..., Any]](function: F) -> F:
    """Like `inner`, for a small function that LLVM should always inline."""
    return cast(F, numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function))


def spliced[F: Callable[..., Any]](function: F) -> F:
    """Like `inner`, but Numba pastes the function into its caller before compiling either.

    Each level of calls optimises everything beneath it afresh, so fewer levels compile sooner.
    """
    return cast(F, numba.njit(inline="always", **_OPTIONS)(function))


def entry[F: Callable[..., Any]](function: F) -> F:
    """Compile a function that Python calls. It is cached, and it runs without the GIL."""
    if numba.config.DISABLE_JIT:
        return np.errstate(over="ignore")(function)  # The hash wraps round on purpose.
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    with _configuring:
        discard_if_damaged(function.__name__)
        # The setting is global, and a user's own kernels must keep their usual cache.
        usual, numba.config.CACHE_LOCATOR_CLASSES = numba.config.CACHE_LOCATOR_CLASSES, _LOCATOR
        try:
            if os.access(cache_folder(), os.W_OK):
                compiled.enable_caching()
        finally:
            numba.config.CACHE_LOCATOR_CLASSES = usual
    sealed = 0

    @wraps(function)
    def call(*arguments: object) -> object:
        nonlocal sealed
        result = compiled(*arguments)
        if sealed < len(compiled.overloads):
            sealed = len(compiled.overloads)
            seal(function.__name__)
        return result

    return cast(F, call)


def allow_in_kernels(*functions: Callable[..., Any]) -> None:
    """Let kernels call plain functions, which stay callable from Python at no cost."""
    for function in functions:
        register_jitable(**_OPTIONS)(function)
