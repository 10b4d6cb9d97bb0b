"""The bandit's kernel, compiled. Importing this loads Numba."""

from ccq_tui.engine.centipede import kernel
from ccq_tui.engine.jit import allow_in_kernels, entry

allow_in_kernels(kernel.draw, kernel.slot_of, kernel.record, kernel.choose, kernel.reward)
play_games = entry(kernel.play_games)
