"""Each kind of game's portrait."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import chain
from math import prod
from typing import Any

import numpy as np

from ccq_tui.engine.catalogue.presets import crowds, tables, trees
from ccq_tui.engine.core.text import numbered_players
from ccq_tui.engine.markov.game import PLAYERS
from ccq_tui.engine.play.kinds.tree_rules import deal, own_draws
from ccq_tui.engine.play.rules import AnyRules, Facing, Score
from ccq_tui.engine.play.series import YOU, AnySeries
from ccq_tui.engine.room.group import Played
from ccq_tui.engine.tree.game import CHANCE
from ccq_tui.engine.tree.sequences import mix_at
from ccq_tui.views.centipede import narration
from ccq_tui.views.centipede.histogram import Group, comparison
from ccq_tui.views.look import Look
from ccq_tui.views.play.words import View, amount, position, the_others
from ccq_tui.views.room.portrait import PARTNER, Box, BoxGrid, Portrait, Vote
from ccq_tui.views.room.wording import story_told
lazy from ccq_tui.engine.learning.bandits.training import train_bandits
lazy from ccq_tui.views.markov import commentary

_MOST_MOVES, _MOST_ENDINGS = 12, 40  # that a phone is shown the payoffs of
_LONG = 150  # characters in a list of endings, past which it is folded


def _by_seat(texts: Sequence[str], seat: int | None, mark: str) -> list[Box]:
    return [Box(x, f"{mark} {'mine' if n == seat else 'theirs'}") for n, x in enumerate(texts)]


def _payoffs(
    ours: Sequence[str], theirs: Sequence[str], paid: Callable[[int, int], Sequence[Score]]
) -> BoxGrid | None:
    """`paid(i, j)` gives what one's own move i and the other's j pay each."""
    if max(len(ours), len(theirs)) > _MOST_MOVES:
        return None
    rows = [[Box(""), *(Box(x, "head theirs") for x in theirs)]]
    for i, name in enumerate(ours):
        cells = (", ".join(map(amount, paid(i, j))) for j in range(len(theirs)))
        rows.append([Box(name, "head mine"), *map(Box, cells)])
    return BoxGrid("You pick a row. Each cell has your payoff, then your partner's.", rows)


class TablePortrait(Portrait):
    def __init__(self, rules: AnyRules, story: str) -> None:
        super().__init__(rules, story)
        self.table = rules.roster.game
        a, b = self.table.payoffs
        self._grids = (
            _payoffs(self.table.names(0), self.table.names(1), lambda i, j: (a[i][j], b[i][j])),
            _payoffs(self.table.names(1), self.table.names(0), lambda j, i: (b[i][j], a[i][j])),
        )

    def grid(self, series: AnySeries, view: View) -> BoxGrid | None:
        return self._grids[int(view["seat"])]

    def overview(self) -> BoxGrid | None:
        caption = f"{self.parts[0]} picks a row, and has the first payoff in each cell."
        return grid._replace(caption=caption) if (grid := self._grids[0]) else None

    def choice(self, state: Any, seat: int, move: int) -> Vote:
        who = "Everyone" if self.table.symmetric and not state.advice else self.table.player(seat)
        told = f", told {self.table.names(seat)[state.advice[seat]]}" if state.advice else ""
        return Vote(who + told, move, state, seat)

    def theory(self, choice: Vote, look: Look) -> list[Group]:
        """Under a referee, theory is a best reply to a partner who obeys. Obeying wins a tie."""
        if not (advice := choice.state.advice):
            return super().theory(choice, look)
        worths = self.rules.worths(choice.state, Facing(choice.seat, []), None) or []
        best = max(range(len(worths)), key=lambda n: (worths[n], n == advice[choice.seat]))
        return [Group("Theory", [n == best for n in range(len(worths))], look.ink)]

    def mix(self, policy: Any, choice: Vote) -> Sequence[Any]:
        return list(policy.mixes[choice.seat][0])


class TreePortrait(Portrait):
    other = "The other player"

    def __init__(self, rules: AnyRules, story: str) -> None:
        super().__init__(rules, story)
        self.tree = getattr(rules.roster.game, "tree", rules.roster.game)
        if self.tree.names == ("Ann", "Bob") and "Ann" not in story:  # A student may be either.
            self.parts = numbered_players(2)
        self._own_draws = cache(partial(own_draws, self.tree))

    def view(self, series: AnySeries, seat: int) -> View:
        """One who has yet to move sees their part of the deal."""
        view = super().view(series, seat)
        if view["seen"] or not self.rules.secret:
            return view
        known = (x for x in deal(self.tree, series.state.node) if x in self._own_draws(seat))
        return {**view, "seen": [{"player": CHANCE, "moves": [name]} for _, name in known]}

    def situation(self, series: AnySeries, view: View) -> list[str]:
        """An information set's label is told only if it adds to the moves."""
        said = self._history(view, self.names(view["seat"]))
        label = "" if view["set"] is None else self.tree.sets[view["set"]].label
        adds = set(re.findall(r"\w+", label.lower())) - set(re.findall(r"\w+", said.lower()))
        return [said, f"You know: {label}."] if adds else [said]

    def _history(self, view: View, names: Sequence[str]) -> str:
        said = []
        for step in view["seen"][-12:]:
            player, (move, *others) = step["player"], step["moves"]
            if player != CHANCE:
                said.append(f"{names[player]} {'moved in secret' if others else f'chose {move}'}.")
            elif not others:
                said.append(f"The draw: {self._dealt(move, view['seat'])}.")
        return " ".join(said)

    def _dealt(self, move: str, seat: int | None) -> str:
        """To Bob, "J to Bob" is "J to you"."""
        card, to, role = move.rpartition(" to ")
        name = dict(zip(self.tree.names, self.names(seat))).get(role, role)
        return card + to + (name.lower() if name in (YOU, self.other) else name) if to else move

    def grid(self, series: AnySeries, view: View) -> BoxGrid | None:
        """The endings that may yet come, as far as the seat knows."""
        known = 0 if series.round_over else view["node"] or 0
        tops = self.tree.members.get(view["set"], [known])
        return self._endings(tops, known, view["seat"], view["node"])

    def overview(self) -> BoxGrid | None:
        return self._endings([0], 0, None, None)

    def _endings(
        self, tops: Sequence[int], known: int, seat: int | None, at: int | None
    ) -> BoxGrid | None:
        tree = self.tree
        if sum(tree.end[top] - top for top in tops) > 2 * _MOST_ENDINGS:
            return None
        rows = [[Box("Moves", "head"), *_by_seat(self.names(seat), seat, "head")]]
        for node in (x for top in tops for x in range(top, tree.end[top]) if not tree.children[x]):
            lit = "lit" if node == at else ""
            paid = _by_seat(list(map(amount, tree.payoffs[node])), seat, lit)
            rows.append([Box(self._ending(node, known, seat), f"head {lit}"), *paid])
        return BoxGrid("How the round can end", rows, sum(len(x[0].text) for x in rows) > _LONG)

    def _ending(self, node: int, top: int, seat: int | None) -> str:
        moves = (self.tree.move_to(x) for x in self.tree.path(node) if x > top)
        return " ▸ ".join(self._dealt(x, seat) for x in moves)

    def outcome(self, played: Played, seat: int) -> list[str]:
        names, view = self.names_after(played, seat), self.rules.view(played.end, seat)
        paid = (f"{name} earned {amount(x)}." for name, x in zip(names, played.end.payoffs))
        return [self._history(view | {"seat": seat}, names), " ".join(paid)]

    def choice(self, state: Any, seat: int, move: int) -> Vote:
        place = self.tree.set_place(self.tree.set_of[state.node])
        return Vote(f"{self.parts[seat]} {place}", move, state, seat)

    def mix(self, policy: Any, choice: Vote) -> Sequence[Any]:
        return mix_at(self.tree, policy.profile, self.tree.set_of[choice.state.node])


class CentipedePortrait(TreePortrait):
    """Its one question is where the game ended."""

    other = PARTNER

    def __init__(self, rules: AnyRules, story: str) -> None:
        super().__init__(
            rules, "You take turns. Take, and the round ends. Pass, and the pot grows."
        )
        self.game = rules.roster.game
        self.legend = f"At {self.game.nodes + 1}, everyone passed."

    def situation(self, series: AnySeries, view: View) -> list[str]:
        first, second = self.names(view["seat"])
        return [narration.prompt(series, (first, second))] if series.moves(view["seat"]) else []

    def _ending(self, node: int, top: int, seat: int | None) -> str:
        if (move := node // 2) == self.game.nodes:
            return "Everyone passes"
        taker = self.names(seat)[move % 2]
        return f"{move + 1}. {taker} {'take' if move % 2 == seat else 'takes'}"

    def outcome(self, played: Played, seat: int) -> list[str]:
        first, second = self.names_after(played, seat)
        return [narration.outcome(played.series, (first, second), played.number)]

    def choices(self, played: Played) -> Iterator[Vote]:
        if not played.stand_ins:
            yield Vote("Where games ended", played.end.node // 2, None, 0)

    def answers(self, choice: Vote) -> Sequence[str]:
        return [str(n + 1) for n in range(self.game.nodes + 1)]

    def theory(self, choice: Vote, look: Look) -> list[Group]:
        learned = train_bandits(self.game)[0].endings[-1].tolist()
        return comparison(self.game, "", [], learned, look)[1:4]


class MarkovPortrait(Portrait):
    def __init__(self, rules: AnyRules, story: str) -> None:
        self.game = rules.roster.game
        about = "You both choose at once, again and again, until the round ends."
        super().__init__(rules, f"{about} {self.game.board.summary}" if self.game.board else about)

    def situation(self, series: AnySeries, view: View) -> list[str]:
        told = [commentary.story(self.game, last)] if (last := series.state.last) else []
        return [*told, *super().situation(series, view)]

    def grid(self, series: AnySeries, view: View) -> BoxGrid | None:
        game, seat = self.game, view["seat"]
        if not (board := game.board):
            if series.round_over:
                return None
            paid = game.rewards[series.state.at]
            paid = paid.transpose(1, 0, 2)[..., ::-1] if seat else paid
            names = game.action_names(seat), game.action_names(1 - seat)
            return _payoffs(*names, lambda i, j: paid[i, j].tolist())
        columns = [column for _, column in (*chain(*board.goals), (0, 0), (0, board.columns - 1))]
        across = range(min(columns), max(columns) + 1)
        rows = [[self._square((y, x), view) for x in across] for y in range(board.rows)]
        return BoxGrid(f"You are {PLAYERS[seat]}.", rows)

    def _square(self, cell: tuple[int, int], view: View) -> Box:
        board, seat = self.game.board, view["seat"]
        for player, mark in ((seat, "mine"), (1 - seat, "theirs")):
            if view["cells"] and tuple(view["cells"][player]) == cell:
                ball = " ●" if view["ball"] == player else ""
                return Box(PLAYERS[player] + ball, f"field lit {mark}")
        if cell in board.goals[seat]:
            return Box("Score here", "field mine")
        if cell in board.goals[1 - seat]:
            return Box("They score", "field theirs")
        text = "barrier above" if cell in board.barriers else ""
        return Box(text, "field" if board.holds(cell) else "")

    def labels(self, state: Any, seat: int) -> Sequence[str]:
        moves = super().labels(state, seat)
        return [commentary.MOVE_NAMES[x] for x in moves] if self.game.board else moves

    def outcome(self, played: Played, seat: int) -> list[str]:
        return [commentary.story(self.game, played.end.last), *super().outcome(played, seat)]

    def choice(self, state: Any, seat: int, move: int) -> Vote:
        """Moves that do the same, as N at a wall does for staying, count as one."""
        where = position(self.rules.view(state, None))
        same = self.game.same_moves(state.at, seat)[move]
        return Vote(f"{PLAYERS[seat]}'s move. {where}", same, state, seat)

    def mix(self, policy: Any, choice: Vote) -> Sequence[Any]:
        return list(policy.merged_mix(choice.state.at, choice.seat))


class ManyPortrait(Portrait):
    def grid(self, series: AnySeries, view: View) -> BoxGrid | None:
        return self.overview(view["seat"])

    def overview(self, seat: int | None = None) -> BoxGrid | None:
        game = self.rules.roster.game
        if game.KIND == "crowd" or prod(game.shape) > _MOST_ENDINGS:
            return None
        rows = [[Box("Moves", "head"), *_by_seat(self.names(seat), seat, "head")]]
        for cell in np.ndindex(game.shape):
            moves = Box(", ".join(own[n] for own, n in zip(game.labels, cell)), "head")
            rows.append([moves, *_by_seat(list(map(amount, game.payoffs[:, *cell])), seat, "")])
        return BoxGrid("Everyone chooses at once.", rows)

    def mix(self, policy: Any, choice: Vote) -> Sequence[Any]:
        return list(policy(choice.seat))


class CrowdPortrait(ManyPortrait):
    def view(self, series: AnySeries, seat: int) -> View:
        """A crowd's view is slow to build, and a phone needs nothing from it."""
        return {"seat": seat}

    def situation(self, series: AnySeries, view: View) -> list[str]:
        return [f"All {len(series.entrants)} in your group choose a number at once."]

    def outcome(self, played: Played, seat: int) -> list[str]:
        move = self.labels(played.end, seat)[played.end.played[seat]]
        you = self.names_after(played, seat)[seat]
        own = f"{you} chose {move}, and earned {amount(played.end.payoffs[seat])}."
        return [own, the_others(played.series, played.end, seat)]

    def choice(self, state: Any, seat: int, move: int) -> Vote:
        return Vote("Everyone", move, state, seat)


_PORTRAITS = {
    "table": TablePortrait,
    "many-player table": ManyPortrait,
    "crowd": CrowdPortrait,
    "tree": TreePortrait,
    "centipede": CentipedePortrait,
    "Markov game": MarkovPortrait,
}


def portrait_of(rules: AnyRules, story: str) -> Portrait:
    """A preset's story goes on to say what theory predicts, so only its first line is told."""
    game, lines = rules.roster.game, story.splitlines()
    presets = [*(x.story for x in trees.PRESETS.values()), *crowds.PRESETS.values()]
    presets += [tables.preset_sheet(name).story for name in tables.PRESETS]
    if len(lines) == 2 and any(all(line in x for line in lines) for x in presets):
        del lines[1]
    if (sheet := getattr(game, "sheet", None)) and sheet.rule:
        lines = [story_told(sheet, "\n".join(lines))]
    return _PORTRAITS.get(game.KIND, Portrait)(rules, "\n".join(lines).strip())
