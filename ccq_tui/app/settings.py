"""The dialog for the theme, the chart dots and the way numbers are written."""

from ccq_tui.app.shared.fields import Field, Values
from ccq_tui.app.shared.form import Form
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.shell import Shell

_DOTS = [
    Option("braille", "Braille", "Fine lines: ⠑⠢⠔⠊"),
    Option("blocks", "Blocks", "For fonts without braille: ▚▄▞"),
]
_NUMBERS = [
    Option("fractions", "Fractions", "Such as 4/15"),
    Option("decimals", "Decimals", "Such as ≈0.2667"),
]


def settings_form(app: Shell) -> Form:
    def apply(values: Values) -> None:
        app.theme = values["theme"]
        app.restyle(braille=values["dots"] == "braille", decimals=values["numbers"] == "decimals")

    themes = [Option(name, name) for name in sorted(app.available_themes)]
    fields = [
        Field("theme", "Theme", app.theme, themes),
        Field("dots", "Chart dots", "braille" if app.look.braille else "blocks", _DOTS),
        Field("numbers", "Numbers", "decimals" if app.look.decimals else "fractions", _NUMBERS),
    ]
    return Form("Settings", fields, apply)
