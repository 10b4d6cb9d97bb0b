"""What a saved run's archive holds for a tree."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import numpy as np

from ccq_tui.engine.agents.tree_agent import TreeAgent
from ccq_tui.engine.catalogue.presets.trees import PRESETS
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import quoted, visible
from ccq_tui.engine.learning.cfr.training import MEASUREMENTS, Iterations, TreeRun
from ccq_tui.engine.tree.float_form import FloatForm
from ccq_tui.engine.tree.game import Tree

FORMAT, VERSION = "ccq-tui tree run", 1


def contents(run: TreeAgent | TreeRun) -> tuple[dict[str, Any], dict[str, Floats]]:
    """The header and the arrays."""
    agent = run.agent if isinstance(run, TreeRun) else run
    header = {"format": FORMAT, "version": VERSION, "game": run.game.title, "name": agent.name}
    header["rules"], arrays = FloatForm.of(run.game).fingerprint, {"mixes": agent.mixes}
    if isinstance(run, TreeRun):
        header |= {"settings": asdict(run.settings), "seconds": run.seconds}
        arrays["curve"] = run.curve
    return header, arrays


def restored(
    header: dict[str, Any], array: Callable[..., Floats], game: object
) -> TreeAgent | TreeRun:
    """With no game given, a built-in tree is found by its title."""
    title = str(header["game"])
    tree = game or next((x.game for x in PRESETS.values() if x.title == title), None)
    if not isinstance(tree, Tree) or (form := FloatForm.of(tree)).fingerprint != header["rules"]:
        why = "whose moves or payoffs differ from this game's" if game else "which is not built in"
        raise InputError(f"it was made for a tree titled {quoted(title)}, {why}.")
    mixes = array("mixes", (form.starts[-1],))
    totals = [*(mixes[span].sum() for span in form.spans.values()), *mixes[form.starts[:-1]]]
    if mixes.min() < 0 or not np.allclose(totals, 1):
        raise InputError("its policy is not made of probabilities.")
    if "settings" not in header:
        return TreeAgent(tree, form.profile(mixes), name=visible(str(header["name"])))
    if not len(curve := array("curve", (MEASUREMENTS, 1 + 2 * len(tree.players)), or_shorter=True)):
        raise ValueError
    settings, seconds = Iterations(**header["settings"]), float(header["seconds"])
    return TreeRun(tree, settings, seconds, form.plans(mixes), curve)
