"""The screen on which a tree is played."""

from collections.abc import Callable
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from ccq_tui.app.shared.boxes import Row
from ccq_tui.app.shared.drawing import Drawing, notice, panel
from ccq_tui.app.shared.page import COMMON_KEYS, Page, key
from ccq_tui.app.trees.view import TreeView
from ccq_tui.engine.play.tree_series import Series
from ccq_tui.views.canvas import Canvas
from ccq_tui.views.tree.diagram import DiagramMarks
from ccq_tui.views.tree.table import draw_round, draw_scores, summary
from ccq_tui.views.tree.words import TreeWords, player_colour


class PlayScreen(Page[None]):
    TITLE = "Play"
    BINDINGS = [
        *(Binding(str(n), f"move({n - 1})", show=False) for n in range(1, 10)),
        Binding("left,up", "choose(-1)", show=False),
        Binding("right,down", "choose(1)", show=False),
        key(
            "enter,space", "move", "Play it", "Make the chosen move, or type its number", show=True
        ),
        key("space,enter", "go_on", "Go on", "Go on", show=True),
        key("n", "new", "New series", "Start a new series", show=True),
        *COMMON_KEYS,
    ]
    IN_A_CHALLENGE = "move choose go_on"
    HELP_TEXT = """\
You see only what your [b]information set[/] tells you. A card that is face down, or a ? for a \
move, is turned over when the round ends. In the tree, every node at which you might be is \
underlined.

After each round, your choices are judged by what they earn on average against this opponent, \
given what you could know, and never by how the cards fell. Where the equilibrium mixes, it leaves \
you indifferent between several moves. Other opponents have habits to exploit.
"""

    def __init__(self, make: Callable[[int], Series], names: list[str]) -> None:
        super().__init__()
        self._make, self.names = make, names
        self.series: Series | None = None
        self.view = TreeView(lambda: self.app.look)
        self.view.can_focus = False
        self._chosen, self._looking = 0, -1  # the move, and the entrant who has the keyboard

    def body(self) -> ComposeResult:
        yield Row(
            panel(self._draw_round, "round"),
            panel(self._draw_scores, "scores", "Scores"),
            id="upper",
        )
        yield self.view

    def begin(self, request: None) -> None:
        self.action_new()

    def action_new(self) -> None:
        def start(series: Series) -> None:
            self.series = series
            self.set_class(series.tree.perfect_information, "-open-handed")
            self.view.show(series.tree)
            self._moved()

        self.series = None
        self.run_job(partial(self._make, self.app.new_seed()), start)
        self.redraw()

    def job_failed(self, message: str) -> None:
        super().job_failed(message)
        self.action_back()

    @property
    def _people(self) -> list[int]:
        return [n for n, x in enumerate(self.series.entrants if self.series else ()) if x is None]

    @property
    def _handing_over(self) -> bool:
        """Where people share the keyboard and have secrets, the screen is blank between turns."""
        series = self.series
        secret = series and self._people[1:] and not series.tree.perfect_information
        return bool(series and secret and not series.round_over and series.to_move != self._looking)

    def work(self) -> object:
        return self.series if self.series and self.series.finished else None

    def offers(self, action: str, parameters: tuple[object, ...]) -> bool:
        series = self.series
        if action in ("move", "choose"):
            return bool(series and not series.round_over and not self._handing_over)
        if action == "go_on":
            return bool(
                series and not series.finished and (series.round_over or self._handing_over)
            )
        return True

    def _moved(self) -> None:
        """The tree shows every node at which the mover might be, and never which one it is."""
        assert self.series
        tree, node, self._chosen = self.series.tree, self.series.node, 0
        nodes = [node] if self.series.round_over else tree.members[tree.set_of[node]]
        self.view.show(tree)
        self.view.lit = set() if self._handing_over else set(nodes)
        unsure = len(self.view.lit) > 1
        self.view.border_subtitle = (
            f"You are at one of {len(nodes)} underlined nodes" if unsure else ""
        )
        if self.series.round_over:
            on_path = {0, *tree.path(node)}
            self.view.mark(DiagramMarks(reach=[x in on_path for x in range(tree.nodes)]))
        if not self._handing_over:
            self.view.point_at(min(nodes[0] + 1, tree.end[nodes[0]] - 1))
        self.redraw()

    def redraw(self) -> None:
        if series := self.series:
            words, people = TreeWords(series.tree, self.app.look), self._people
            played = len(series.rounds) + (not series.round_over)
            title = self.assignment.challenge.title if self.assignment else series.tree.title
            stage = "Series over" if series.finished else f"Round {played}/{series.length}"
            self.show("#context", f"{title or 'Your tree'}  {stage}")
            scores = (
                Text(
                    f"{name} {words.number(series.score(n))}",
                    f"bold {player_colour(n, words.look)}",
                )
                for n, name in enumerate(self.names[:4])
            )
            self.show("#status", Text(" : ").join(scores))
            self.view.border_title = Text(
                summary(series, None if people[1:] or self.assignment else people[0], words)
                or "The tree"
            )
        self.refresh_bindings()
        super().redraw()

    def _draw_round(self, width: int, height: int) -> Canvas:
        look = self.app.look
        if not (series := self.series):
            return notice("Your opponent is getting ready…", width, height, look.muted)
        if self._handing_over:
            return notice(
                f"Only {self.names[series.to_move]} should look now.\nPress space.",
                width,
                height,
                "bold",
            )
        return draw_round(
            series, self.names, self._chosen, TreeWords(series.tree, look), (width, height)
        )

    def _draw_scores(self, width: int, height: int) -> Canvas | None:
        series = self.series
        return (
            draw_scores(series, TreeWords(series.tree, self.app.look), (width, height))
            if series
            else None
        )

    def on_drawing_picked(self, event: Drawing.Picked) -> None:
        if isinstance(event.target, int) and not event.dragged and self.check_action("move", ()):
            self.action_move(event.target)

    def action_choose(self, by: int) -> None:
        if series := self.series:
            self._chosen = (self._chosen + by) % len(series.tree.children[series.node])
            self.redraw()

    def action_move(self, move: int | None = None) -> None:
        move = self._chosen if move is None else move
        if (series := self.series) and move < len(series.tree.children[series.node]):
            series.move(move)
            self._moved()

    def action_go_on(self) -> None:
        if series := self.series:
            if series.round_over:
                series.next_round()
                self._looking = -1
            else:
                self._looking = series.to_move
            self._moved()
