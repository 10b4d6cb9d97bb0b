"""Which centipede is played, as its form, its editor and the stored settings say."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static, TextArea

from ccq_tui.app.play.setup import Reading, Setup
from ccq_tui.app.requests import PlayRequest
from ccq_tui.app.shared.dialogs import Dialog
from ccq_tui.app.shared.fields import Field, Values, field_for
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.roster import Offer, agent_offers
from ccq_tui.app.shared.shell import Shell
from ccq_tui.engine.catalogue.layouts.payoffs import split_pair
from ccq_tui.engine.centipede.game import Centipede
from ccq_tui.engine.centipede.people import POPULATIONS, THEIR_GAME
from ccq_tui.engine.centipede.settings import BATCH, LAMBDA, MOVES, PAYOFFS, TURNS
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.numbers import typed_text
from ccq_tui.engine.core.settings import default_texts
from ccq_tui.engine.core.text import quoted
from ccq_tui.engine.play.kinds.centipede_roster import CentipedeRoster
from ccq_tui.engine.play.series import PERSON
from ccq_tui.engine.play.settings import ROUNDS

VALUES = {"payoffs": "doubling", "endings": ""} | default_texts((MOVES, ROUNDS, BATCH, LAMBDA))
FAMILIES = [
    Option("linear", "Linear", "Taking in turn k pays the taker k and the other nothing."),
    Option("doubling", "Doubling", "Both piles double at every pass."),
]
_OWN = Option("custom", "Your own", "Press i on the screen to edit them.")
EVERYONE = CentipedeRoster(THEIR_GAME)


class CentipedeSetup(Setup):
    KIND = "centipede"

    @classmethod
    def usual_request(cls, app: Shell) -> PlayRequest:
        """The store counts turns, of two moves each."""
        stored = app.settings.get("centipede", {})
        values = VALUES | {name: text for name, text in stored.items() if name in VALUES}
        values["moves"] = f"{2 * TURNS.parse(stored.get('turns', '3')):g}"
        seats = stored.get("one", PERSON), stored.get("two", "students-1992")
        return PlayRequest(_game_of(seats, values), seats, values)

    def remember(self) -> None:
        values = {name: text for name, text in self.values.items() if name in VALUES}
        values["turns"] = f"{MOVES.parse(values.pop('moves')) / 2:g}"
        self.app.remember("centipede", values | {"one": self.seats[0], "two": self.seats[1]})

    def usual_seats(self) -> Sequence[str]:
        return PERSON, "students-1992" if self.game == THEIR_GAME else "bandit"

    def first_values(self) -> Values:
        """The user's own payoffs stay to hand."""
        game, own = self.game, self.app.settings.get("centipede", {}).get("endings", "")
        endings = endings_text(game) if game.family == "custom" else own
        return VALUES | {"payoffs": game.family, "moves": str(game.nodes), "endings": endings}

    def agents(self) -> Mapping[str, Offer]:
        return agent_offers(self.app.own, EVERYONE)

    def fields(self) -> list[Field]:
        def free(now: Values) -> bool:
            return not POPULATIONS.keys() & {now["seat 0"], now["seat 1"]}

        values = self.values
        families = [*FAMILIES, _OWN] if values["endings"] else FAMILIES
        return [
            field_for(BATCH, values, self.seated("bandit", "learning")),
            field_for(LAMBDA, values, self.seated("quantal")),
            replace(field_for(PAYOFFS, values, free), options=families),
            field_for(MOVES, values, lambda now: free(now) and now["payoffs"] != "custom"),
            field_for(ROUNDS, values),
        ]

    def read(self) -> Reading:
        rounds, batch, lambda_ = (x.parse(self.values[x.name]) for x in (ROUNDS, BATCH, LAMBDA))
        return _game_of(self.seats, self.values), {"batch": batch, "lambda_": lambda_}, rounds


def _game_of(seats: Sequence[str], values: Values) -> Centipede:
    """Those people played only their own game, so choosing them chooses it."""
    if POPULATIONS.keys() & set(seats):
        return THEIR_GAME
    if values["payoffs"] == "custom":
        return read_endings(values["endings"])
    return Centipede.of(MOVES.parse(values["moves"]) / 2, values["payoffs"])


def endings_text(game: Centipede) -> str:
    return "\n".join(f"{typed_text(a)}, {typed_text(b)}" for a, b in game.endings)


def read_endings(text: str) -> Centipede:
    pairs = []
    for line_number, line in enumerate(text.splitlines(), 1):
        if pair := split_pair(line.strip()):
            pairs.append(pair)
        elif line.strip():
            raise InputError(f"Line {line_number}: {quoted(line)} is not a pair such as 3, 1.")
    return Centipede.custom(pairs)


class PayoffEditor(Dialog):
    BINDINGS = [Binding("ctrl+s", "accept")]

    def __init__(self, game: Centipede, apply: Callable[[str], None]) -> None:
        super().__init__("Edit the payoffs", accept="^s Play")
        self._game, self._apply = game, apply

    def contents(self) -> ComposeResult:
        text = endings_text(self._game)
        area = self._area = TextArea(text, show_line_numbers=True, compact=True, soft_wrap=False)
        area.cursor_blink, area.styles.height = False, 14
        yield area
        yield Static(
            "One line for each ending: P1's payoff, then P2's. Line 1 is for a take at move 1, and "
            "the last line for when everyone passes. Each further line adds a move.",
            id="note",
        )

    def action_accept(self) -> None:
        text = self._area.text
        self.submit(lambda: read_endings(text), lambda: self._apply(text))
