"""The Equilibria screen's keys and help."""

from textual.binding import BindingType

from ccq_tui.app.shared.page import COMMON_KEYS, key
from ccq_tui.app.shared.parameters import PARAMETER_KEYS
from ccq_tui.engine.catalogue.sheet import Sheet
from ccq_tui.views.table.heat_map import MAPPED_FROM

BINDINGS: list[BindingType] = [
    key("g", "games", "Game", "Choose a classic game, or one of your own", show=True),
    key("a,pagedown", "answer", "Answers", "Next answer", show=True),
    key("A,pageup", "answer(-1)", "", "Previous answer"),
    key("w", "why", "Why", "Show all the working for this answer", show=True),
    key("v", "picture", "View", "Switch between the working and the pictures", show=True),
    key("y", "play", "Play", "Play this game", show=True),
    key("t", "arena", "", "Repeat and evolve this table in the Arena"),
    key("i", "sweep", "What if", "Chart the equilibria against a parameter", show=True),
    key("s,ctrl+s,x", "save", "Save", "Save as .nfg, CSV, Markdown or LaTeX", show=True),
    key("k", "check", "Check", "Check a referee's advice, or a mix, of your own", show=True),
    key("h", "hide", "", "Hide or show the answers"),
    key("f", "save(True)", "", "Save a picture as SVG, PNG or PDF"),
    key("n", "rule", "", "Make a new game from a rule, or edit its rule"),
    *PARAMETER_KEYS,
    key("z", "zoom", "", "Zoom between the heat map and the cells"),
    key("m", "do('mirror')", "", "Keep the game symmetric, so that one matrix is enough"),
    key("ctrl+o", "open_file", "", "Open a file"),
    key("right_square_bracket", "do('nudge', 1)", "", "Nudge this payoff up"),
    key("left_square_bracket", "do('nudge', -1)", "", "Nudge this payoff down"),
    key("r", "do('add', 0)", "", "Add a row"),
    key("c", "do('add', 1)", "", "Add a column"),
    key("R", "do('remove_strategy', 0)", "", "Remove this row"),
    key("C", "do('remove_strategy', 1)", "", "Remove this column"),
    key("number_sign", "do('resize')", "", "Set the table's size, or add a third player"),
    key(
        "right_curly_bracket",
        "do('next_slice', 1)",
        "",
        "Next slice: the later players choose otherwise",
    ),
    key("left_curly_bracket", "do('next_slice', -1)", "", "Previous slice"),
    key("l", "do('rename')", "", "Rename strategies, players and the game"),
    key("u,ctrl+z", "do('undo')", "", "Undo"),
    key("U,ctrl+y", "do('undo', True)", "", "Redo"),
    key("d", "decimals", "", "Switch between fractions and decimals"),
    key("space", "pause", "", "Stop or resume a long calculation"),
    *COMMON_KEYS,
]

HOW_TO_EDIT = (
    "Type over any payoff, or paste a table. = starts a formula, as in =(V-C)/2.\n"
    "] and [ nudge a payoff, l renames things, and Ctrl+O opens a file."
)
_TOOLS = (
    "row [@click=screen.do('add', 0)]r+[/] [@click=screen.do('remove_strategy', 0)]R-[/]  "
    "column [@click=screen.do('add', 1)]c+[/] [@click=screen.do('remove_strategy', 1)]C-[/]  "
    "[@click=screen.do('undo')]u undo[/]"
)


def suits(action: str, sheet: Sheet) -> bool:
    """Whether an action has any use for this game."""
    if action in ("sweep", "parameters"):
        return bool(sheet.names)
    return {
        **dict.fromkeys(("check", "arena", "zoom", "mirror"), sheet.kind == "table"),
        "next_slice": sheet.kind == "many-player table",
        "save_figure": sheet.kind != "many-player table",
        "play": sheet.kind != "continuous game",
    }.get(action, True)


def frame_of(sheet: Sheet, mapped: bool, player: int) -> tuple[str, str]:
    """The title and the tools of the table's panel, as markup."""
    rule = "  [@click=screen.rule]n rule[/]" if sheet.rule else ""
    if not sheet.is_table:
        return "Best replies", "[@click=screen.rule]n edits the rule[/]"
    if sheet.kind != "table":
        more = (
            rule or "  [@click=screen.do('resize')]# size[/]  [@click=screen.do('undo')]u undo[/]"
        )
        return "Payoffs  * best reply", f"[@click=screen.do('next_slice', 1)]}} next slice[/]{more}"
    if mapped:
        whose = ("[$secondary]Row[/]", "[$warning]Column[/]")[player]
        tools = f"[@click=screen.zoom]z zoom in[/]  Tab other{rule}"
        return f"{whose}'s payoff, and best replies", tools
    large = sheet.shape[0] * sheet.shape[1] >= MAPPED_FROM or not sheet.cells
    tools = f"[@click=screen.zoom]z zoom out[/]{rule}" if large else _TOOLS
    return "Payoffs  * best reply  ↑ chance", tools


HELP_TEXT = """\
One player picks a row and the other a column. Each cell shows what the [$secondary]row player[/] \
gets, and then the [$warning]column player[/]. A star marks a [b]best response[/].

In a [b]Nash equilibrium[/] (●) both play best responses, perhaps at random. In a [b]correlated \
equilibrium[/] (CE) a referee draws a cell and tells each player only its own part, and nobody \
gains by disobeying. Listed are the CE with the best total (U, utilitarian) and the fairest (E, \
egalitarian). Under More is the best for one player (R, republican). In L, libertarian, each \
follows its own favourite CE, which may go wrong.

A strategy is [b]dominated[/] if another always pays more. A [b]security level[/] is what a \
player can make sure of alone. A cell is [b]Pareto-optimal[/] if no other is better for one and \
no worse for the other. A mix is [b]evolutionarily stable[/] if a few mutants cannot invade. In a \
[b]coarse[/] equilibrium, players commit before they hear the advice. All the CE together form a \
[b]polytope[/], with corners or [b]vertices[/], and [b]tied[/] means that several are equally \
good. [b]a[/] goes to any answer, and shows its working.

The [b]payoff plane[/] outlines all that is possible, and dots what a CE can give. In the \
[b]best-response diagram[/], equilibria lie where the two lines meet.

Type 3, -0.5 or 1/3 over a payoff. Tab or a comma moves on, Enter edits in place, and Esc \
abandons the typing. Pasting a table replaces this one, which stays under Games.

Type = and then a [b]formula[/], such as (V-C)/2, and its names become [b]parameters[/]. A large \
table is a [b]heat map[/]: the more tinted, the more it pays, and each player's best replies are \
a curve in that player's colour. Pure equilibria lie where the curves meet.

[b]g[/] also starts a table of three players, a crowd, or a game whose choices are real numbers.
"""
_NASH = (
    "In a [b]Nash equilibrium[/] (●) nobody gains by changing their choice alone. [b]a[/] goes to "
    "any answer, and shows its working. A number marked ≈ is rounded.\n"
)
OTHER_HELP = {
    "many-player table": f"""\
The first player picks a row, and the second a column. The table shows one [b]slice[/] at a time: \
what happens if the later players make certain choices. A cell has each player's payoff in turn, \
and a star marks a [b]best response[/]. Type over a payoff to change it.

In a [b]correlated equilibrium[/] a referee advises each player in private, and nobody gains by \
disobeying. A strategy is [b]dominated[/] if another always pays more.

{_NASH}""",
    "crowd": f"""\
A [b]crowd[/] is any number of like players. Each is paid by one rule, which can use the sum, the \
mean, the least or the greatest of the others' choices. [b]n[/] shows that rule. With two choices, \
the picture has what each one pays. With more, it has your best reply to what all the others do.

{_NASH}""",
    "continuous game": f"""\
Each player picks any [b]real number[/] in a range. A [b]best reply[/] is where the slope of one's \
payoff is 0, or else at an end of the range. Equilibria lie where the best replies meet. If the \
players move in turn, the last one's reply is worked out first.

{_NASH}""",
}
