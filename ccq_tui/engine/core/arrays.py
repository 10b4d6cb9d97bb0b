"""The array types that the engine passes around, and the one summary over seeds."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Integers = NDArray[Any]  # of Python integers, which never overflow


def spread(samples: ArrayLike) -> Floats:
    """The 5th percentile, median and 95th percentile over the first axis."""
    return np.asarray(np.percentile(np.asarray(samples), [5, 50, 95], axis=0))


def float_rows(table: Integers) -> Floats:
    """Each row over its largest entry, so that integers of any size convert."""
    largest = np.maximum(abs(table).max(axis=1), 1)
    return np.array(table / largest[:, None], dtype=float)
