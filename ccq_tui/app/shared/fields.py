"""What a form asks for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ccq_tui.app.shared.lists import Option
from ccq_tui.engine.core.settings import Setting

Values = dict[str, str]


@dataclass(frozen=True)
class Field:
    """Typed text, or one of the `options`. It shows only `when` the other values call for it."""

    key: str
    label: str
    value: str
    options: Sequence[Option] = ()
    hint: str = ""
    when: Callable[[Values], bool] = lambda _: True
    placeholder: str = ""


def field_for(
    setting: Setting, values: Values, when: Callable[[Values], bool] | None = None
) -> Field:
    def applies(now: Values) -> bool:
        return setting.when is None or now[setting.when[0]] == setting.when[1]

    options = [Option(key, title) for key, title in setting.choices.items()]
    value = values[setting.name]
    return Field(
        setting.name, setting.label, value, options, setting.help, when or applies, setting.unset
    )
