"""The bandit's kernel, compiled. Importing this loads Numba."""

from ccq_tui.engine.core.jit import allow_in_kernels, entry
from ccq_tui.engine.learning.bandits import kernel

allow_in_kernels(kernel.draw, kernel.slot_of, kernel.record, kernel.choose, kernel.reward)
play_games = entry(kernel.play_games)
