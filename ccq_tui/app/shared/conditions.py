"""The keys and the form that set a repeated table's noise and length."""

from collections.abc import Callable
from dataclasses import replace

from ccq_tui.app.shared.fields import field_for
from ccq_tui.app.shared.form import Form
from ccq_tui.engine.core.settings import typed
from ccq_tui.engine.play.settings import Conditions

NUDGES = "[ ] noise  < > patience"
_PATIENCE = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99)


def nudged(now: Conditions, noise: int, patience: int) -> Conditions:
    """Past the most patient come fixed rounds again."""
    if noise:
        return replace(now, noise=min(max(round(now.noise + noise / 100, 9), 0), 0.5))
    current = 1 if now.going_on is None else now.going_on
    ahead = [x for x in _PATIENCE[::patience] if (x - current) * patience > 0]
    if ahead or (patience > 0 and now.going_on is not None):
        return replace(now, rounds=None, going_on=ahead[0] if ahead else None)
    return now


def conditions_form(now: Conditions, change: Callable[[Conditions], None]) -> Form:
    values = {name: typed(value) for name, value in vars(now).items()}
    fields = [field_for(setting, values) for setting in Conditions.declared()]
    return Form("Matches", fields, lambda typed: change(Conditions.parse(typed)), Conditions.parse)
