"""The user's own repeated-game strategies, which are kept with the settings."""

from collections.abc import Callable

from ccq_tui.app.shared.fields import Field, Values
from ccq_tui.app.shared.form import Form
from ccq_tui.app.shared.shell import Shell
from ccq_tui.engine.agents.strategies import AFTER, own_strategy
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import visible

_SETTING, MAX_OWN = "arena strategies, version 1", 20


def own_strategies(app: Shell) -> list[str]:
    """Each as it could be typed on the command line."""
    return list(app.settings.get(_SETTING, []))


def forget(app: Shell, text: str) -> None:
    app.remember(_SETTING, [x for x in own_strategies(app) if x != text])


def strategy_form(app: Shell, editing: str, done: Callable[[str], None]) -> Form:
    """It starts from tit for tat. Under a new name, the one that was edited stays as well."""
    own = own_strategies(app)
    name, _, chances = (editing or f"Mine {len(own) + 1}=1,1,0,1,0").rpartition("=")

    def read(values: Values) -> str:
        text = f"{visible(values['name'])}={','.join(values[x].replace(',', '.') for x in AFTER)}"
        if not (values["name"] and own_strategy(text)):
            raise InputError("Give it a name, and five chances such as 1, 0.9 or 1/3.")
        if (taken := [x for x in own if x.rpartition("=")[0] == visible(values["name"])]) not in (
            [],
            [editing],
        ):
            raise InputError(f"You already have a strategy named {values['name']}.")
        if not taken and len(own) >= MAX_OWN:
            raise InputError(f"You can keep {MAX_OWN} strategies. Delete removes the chosen one.")
        return text

    def apply(values: Values) -> None:
        text = read(values)
        kept = [x for x in own if x.rpartition("=")[0] != text.rpartition("=")[0]]
        app.remember(_SETTING, [*kept, text])
        done(text)

    hint = "The chance of cooperating, from 0 to 1, after who cooperated in the last round."
    fields = [Field(after, after, x, hint=hint) for after, x in zip(AFTER, chances.split(","))]
    return Form(
        "Your strategy", [Field("name", "Name", name), *fields], apply, read, first=AFTER[0]
    )
