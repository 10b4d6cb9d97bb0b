"""A tree on the play screen: chance's moves as cards, and the tree with where you might be."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import Self

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult

from ccq_tui.app.play.rounds import RoundsScreen
from ccq_tui.app.play.screen import PLAY_HELP, PLAY_KEYS, snapshot
from ccq_tui.app.play.setup import Asked, Reading, Setup
from ccq_tui.app.shared.boxes import Row
from ccq_tui.app.shared.drawing import Drawing, panel
from ccq_tui.app.shared.fields import Field, Values, field_for
from ccq_tui.app.shared.jobs import Job
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.page import COMMON_KEYS
from ccq_tui.app.shared.shell import Shell
from ccq_tui.app.trees.view import TreeView
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.settings import default_texts
from ccq_tui.engine.play.account import Account
from ccq_tui.engine.play.roster import EQUILIBRIUM
from ccq_tui.engine.play.series import PERSON, YOU, AnySeries
from ccq_tui.engine.play.settings import ROUNDS, TRAINING, TREE_LAMBDA
from ccq_tui.engine.table.game import MatrixGame
from ccq_tui.engine.tree.game import CHANCE, OutOfReach, Tree
from ccq_tui.engine.tree.solution import TreeSolution
from ccq_tui.views.canvas import Canvas, clip, wrapped
from ccq_tui.views.look import Look
from ccq_tui.views.play import words
from ccq_tui.views.play.drawings import draw_moves, draw_scores, opponents
from ccq_tui.views.tree.diagram import DiagramMarks
from ccq_tui.views.tree.words import TreeWords

_SUITS = dict(zip("shdc", "♠♥♦♣"))
_TURNS = [Option("stay", "Stay"), Option("rotate", "Change each round")]


class TreeSetup(Setup):
    KIND, USUAL_GAME = "tree", "kuhn-poker"

    @classmethod
    def of(cls, app: Shell, asked: Asked, last: Setup, seed: int) -> Self:
        """The equilibrium is kept, so that it is not sought again for each series."""
        setup = super().of(app, asked, last, seed)
        with suppress(OutOfReach):
            profile = setup.roster.entrant(EQUILIBRIUM).policy().profile
            return replace(setup, options={"equilibrium": profile})
        return setup

    def usual_seats(self) -> Sequence[str]:
        agent = EQUILIBRIUM if EQUILIBRIUM in self.roster.usual_entrants() else "quantal"
        return [PERSON, *[agent] * (len(self.game.players) - 1)]

    def first_values(self) -> Values:
        """In a contest such as poker, one part may be the better, so both are taken in turn."""
        turns = "rotate" if len(self.game.players) == 2 and self.game.constant_sum else "stay"
        return default_texts((ROUNDS, TRAINING, TREE_LAMBDA)) | {"turns": turns}

    def fields(self) -> list[Field]:
        return [
            field_for(TRAINING, self.values, self.seated("trained")),
            field_for(TREE_LAMBDA, self.values, self.seated("quantal")),
            Field("turns", "Parts", self.values["turns"], _TURNS),
            field_for(ROUNDS, self.values),
        ]

    def read(self) -> Reading:
        now = self.values
        rounds, training, lambda_ = (x.parse(now[x.name]) for x in (ROUNDS, TRAINING, TREE_LAMBDA))
        options = {"training": training, "lambda_": lambda_, "rotate": now["turns"] == "rotate"}
        return self.game, options, rounds


class TreePlayScreen(RoundsScreen[None]):
    TITLE, SETUP = "Play", TreeSetup
    BINDINGS = [*PLAY_KEYS, *COMMON_KEYS]
    HELP_TEXT = f"""\
You see only what your [b]information set[/] tells you. A card that is face down, or a ? for a \
move, is turned over when the round ends. In the tree, every node at which you might be is \
underlined. Where the equilibrium mixes, it leaves you indifferent between several moves.

Friends at one keyboard always see whose turn it is. In a few trees, such as Selten's horse, that \
gives a hidden move away.
{PLAY_HELP}"""

    def forget_series(self) -> None:
        super().forget_series()
        self._comment, self._summary = Text(), "The tree"

    def picture(self, result: Drawing) -> ComposeResult:
        self._view = TreeView(lambda: self.app.look)
        self._view.can_focus = False
        scores = self.drawer(lambda series, x, y: draw_scores(series, x, y, self.app.look))
        playing = panel(self.drawer(self._draw_round, main=True), "round")
        yield from (Row(playing, panel(scores, "scores", "Scores"), id="upper"), result, self._view)

    def _seen(self, series: AnySeries) -> words.View:
        """All that may be shown: the mover's view, or else a lone person's, or an onlooker's."""
        seat = series.to_move[0] if self.watching and series.to_move else self.mover
        return series.view(series.person if seat is None else seat)

    def moved(self, series: AnySeries) -> None:
        """The tree shows every node at which the mover might be, and never which one it is."""
        super().moved(series)
        tree, view, seen = self.setup.game, self._view, self._seen(series)
        nodes = tree.members.get(seen["set"]) or [x for x in [seen["node"]] if x is not None]
        small = tree.nodes < 20
        self.update_classes({"-open-handed": not series.rules.secret, "-small-tree": small})
        view.show(tree)
        view.lit = set(nodes)
        if series.round_over:
            on_path = {0, *tree.path(nodes[0])}
            view.mark(DiagramMarks(reach=[x in on_path for x in range(tree.nodes)]))
            past, self._comment = snapshot(series), Text()
            Job(self, past.review, partial(self._comment_on, past), self.app.complain)
        if nodes:
            view.point_at(min(nodes[0] + 1, tree.end[nodes[0]] - 1))
        self.redraw()

    def redraw(self) -> None:
        count = len(self._view.lit)
        unsure = f"You are at one of {count} underlined nodes" if count > 1 else ""
        self._view.label(self._summary, "" if self.watching else unsure)
        super().redraw()

    def _comment_on(self, series: AnySeries, account: Account | None) -> None:
        """Say how a lone person chose in the last round, and in the series so far."""
        now, look = self.series, self.app.look
        if not (account and now and now.endings and now.endings[-1] is series.endings[-1]):
            return
        if not self.assignment:
            par, cost, luck = (round(x, 2) + 0 for x in (account.par, account.cost, account.luck))
            self._summary = f"Best play averages {par:g}. Your choices cost {cost:g}, and luck "
            self._summary += f"{'cost' if luck < 0 else 'added'} {abs(luck):g}."
        number, turns = len(series.endings) - 1, series.turns
        slips = [slip for slip in account.slips if turns[slip.turn].round == number]
        worst = max(slips, key=lambda slip: slip.cost, default=None)
        if worst and worst.cost >= 0.005 * series.rules.roster.stakes:
            beats = f"{worst.better} beats {worst.played} by {worst.cost:.3g}"
            self._comment = Text(f"Against this opponent, {beats} on average.", look.bad)
        elif any(series.person in turn.moves for turn in series.by_round()[-1]):
            said = "Well played: no other choice does much better on average."
            self._comment = Text(said, look.good)
        self.redraw()

    def _draw_round(self, series: AnySeries, width: int, height: int) -> Canvas:
        look, canvas = self.app.look, Canvas(width, height)
        view, names, x = self._seen(series), self.distinct_names, 1
        cards = [step["moves"] for step in view["seen"] if step["player"] == CHANCE]
        for card in cards[-6:]:
            x = _draw_card(canvas, x, card, look) + 2
        moves = [step for step in view["seen"] if step["player"] != CHANCE]
        lines = wrapped(words.moves_seen(moves, view["seats"], names, look), width - 2)[-2:]
        if not (moves or series.endings or self.assignment):
            lines = wrapped(Text(opponents(series), look.muted), width - 2)[:2]
        lines = [*filter(None, lines), Text()]
        if series.round_over:
            lines += [words.outcome(series, names, look) + self._comment, Text(self.unmasking)]
        elif self.mover is not None:
            lines.append(self._prompt(series.rules.roster.game, view, names[self.mover]))
        else:
            lines.append(Text("" if series.remote else f"{names[series.to_move[0]]} is choosing…"))
        y = canvas.paragraphs(1, 4 if cards else 0, width - 2, lines)
        if self.mover is not None:
            canvas.paste(1, y, draw_moves(self.moves, self.chosen, width - 2, height - y, look))
        else:
            canvas.write(1, height - 1, words.onward(self.onward, look))
        return canvas

    def _prompt(self, tree: Tree, view: words.View, name: str) -> Text:
        said, infoset = TreeWords(tree, self.app.look), tree.sets[view["set"]]
        label = f" {said.where(view['set'])}" if infoset.label else ""
        part = tree.names[infoset.player]
        if part == name:
            return Text(f"{'Your' if name == YOU else f'{name}, your'} move{label}:")
        who = "You are " if name == YOU else f"{name}, you are "
        return Text.assemble(who, (part, "bold"), f"{label}. Your move:")

    def action_table(self) -> None:
        def normal_form() -> MatrixGame:
            if not solution.normal_form:
                raise InputError(solution.notes["normal_form"])
            return solution.normal_form

        solution = TreeSolution(self.setup.game)
        self.open_table(normal_form)


def _draw_card(canvas: Canvas, x: int, moves: Sequence[str], look: Look) -> int:
    """A move's first word is the face. Its caption is the words that all of the options end in."""
    options = [move.split() or [move] for move in moves]
    columns = zip(*(option[:0:-1] for option in options))
    caption = " ".join(x[0] for x in takewhile(lambda x: len(set(x)) == 1, columns))
    caption = clip(" ".join(caption.split()[::-1]), 14)
    face = re.sub(r"^([AKQJT2-9]|10)([shdc])$", lambda m: m[1] + _SUITS[m[2]], options[0][0])
    face = "" if len(moves) > 1 else clip(face, 12)
    inner = max(cell_len(face) + 2, 5)
    style = f"bold {look.bad if face[-1:] in ('♥', '♦') else look.ink}"
    lines = f"╭{'─' * inner}╮", f"│{(' ' if face else '▒') * inner}│", f"╰{'─' * inner}╯"
    for y, line in enumerate(lines):
        canvas.put(x, y, line, look.ink if face else look.accent)
    canvas.centre(x + 1, inner, 1, face or " ? ", style)
    room = max(inner + 2, cell_len(caption))
    canvas.centre(x, room, 3, caption, look.muted)
    return x + room
