"""What the user sets for a repeated table: its noise and length, and strategies of their own."""

from collections.abc import Callable
from dataclasses import replace

from textual.binding import Binding

from ccq_tui.app.shared.fields import Field, Values, field_for
from ccq_tui.app.shared.form import Form
from ccq_tui.app.shared.page import key
from ccq_tui.app.shared.shell import Shell
from ccq_tui.engine.agents.strategies import AFTER, own_strategy
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.settings import typed
from ccq_tui.engine.core.text import visible
from ccq_tui.engine.play.settings import Conditions

_SETTING, MAX_OWN = "arena strategies, version 1", 20
NUDGES = "[ ] noise  < > patience"
_PATIENCE = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99)


def nudge_keys(action: str = "nudge({}, {})") -> list[Binding]:
    """The action is given the change in noise and the change in patience."""
    return [
        key("right_square_bracket", action.format(1, 0), "", "More noise"),
        key("left_square_bracket", action.format(-1, 0), "", "Less noise"),
        key("greater_than_sign", action.format(0, 1), "", "A larger chance of going on"),
        key("less_than_sign", action.format(0, -1), "", "A smaller chance of going on"),
    ]


def nudged(now: Conditions, noise: int, patience: int) -> Conditions:
    """One step more or less of either. Past the highest patience, the rounds are fixed again."""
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


def own_strategies(app: Shell) -> list[str]:
    """The user's strategies, each as it could be typed on the command line."""
    return list(app.settings.get(_SETTING, []))


def forget(app: Shell, text: str) -> None:
    app.remember(_SETTING, [x for x in own_strategies(app) if x != text])


def strategy_form(app: Shell, editing: str, done: Callable[[str], None]) -> Form:
    """It starts from tit for tat. Under a new name, the one that was edited stays as well."""
    own = own_strategies(app)
    name, _, chances = (editing or f"Mine {len(own) + 1}=1,1,0,1,0").rpartition("=")

    def others(values: Values) -> list[str]:
        return [x for x in own if x.rpartition("=")[0] != visible(values["name"])]

    def read(values: Values) -> str:
        text = f"{visible(values['name'])}={','.join(values[x].replace(',', '.') for x in AFTER)}"
        if not (values["name"] and own_strategy(text)):
            raise InputError("Give it a name, and five chances such as 1, 0.9 or 1/3.")
        if set(own) - {editing, *others(values)}:
            raise InputError(f"You already have a strategy named {values['name']}.")
        if len(others(values)) >= MAX_OWN:
            raise InputError(f"You can keep {MAX_OWN} strategies. Delete removes the chosen one.")
        return text

    def apply(values: Values) -> None:
        app.remember(_SETTING, [*others(values), read(values)])
        done(read(values))

    hint = "The chance of cooperating, from 0 to 1, after who cooperated in the last round."
    fields = [Field(after, after, x, hint=hint) for after, x in zip(AFTER, chances.split(","))]
    return Form("Your strategy", [Field("name", "Name", name), *fields], apply, read, AFTER[0])
