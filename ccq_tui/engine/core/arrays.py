"""The array types that the engine passes around, and the one summary over seeds."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


def spread(samples: ArrayLike) -> Floats:
    """The 5th percentile, median and 95th percentile over the first axis."""
    return np.asarray(np.percentile(np.asarray(samples), [5, 50, 95], axis=0))
