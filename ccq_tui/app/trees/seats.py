"""Asking who sits where, to play a tree."""

from functools import partial
from typing import Any

from ccq_tui.app.shared.fields import Field, Values, field_for
from ccq_tui.app.shared.form import Form
from ccq_tui.app.shared.lists import Option
from ccq_tui.app.shared.page import Page
from ccq_tui.app.trees.playing import PlayScreen
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.settings import default_texts
from ccq_tui.engine.learning.cfr.settings import LAMBDA, ROUNDS, TRAINING
from ccq_tui.engine.play.tree_agents import AGENTS, make_agent
from ccq_tui.engine.play.tree_series import Series
from ccq_tui.engine.tree.equilibrium import Equilibrium
from ccq_tui.engine.tree.sequences import Profile
from ccq_tui.engine.tree.solution import TreeSolution
from ccq_tui.storage.history import PERSON
from ccq_tui.views.canvas import clip

_SEATS = [
    Option(PERSON, "You", "Choose this twice to play a friend at this keyboard."),
    *(Option(name, *about) for name, about in AGENTS.items()),
]
_TURNS = [Option("stay", "Stay"), Option("rotate", "Change each round")]


def set_up(
    page: Page[Any], solution: TreeSolution, chosen: Equilibrium | None, last: Values
) -> None:
    """The equilibrium agent plays the chosen one. `last` keeps the choices for next time."""
    tree, app = solution.game, page.app
    seats = [f"seat {n}" for n in range(len(tree.players))]
    usual = "equilibrium" if chosen or solution.optimal or solution.subgame_perfect else "quantal"
    values = default_texts((ROUNDS, TRAINING, LAMBDA)) | dict.fromkeys(seats, usual)
    values |= {seats[0]: PERSON, "turns": "rotate" if solution.optimal else "stay"} | last

    def read(values: Values) -> tuple[int, int, float]:
        if PERSON not in (values[seat] for seat in seats):
            raise InputError("Take a seat yourself.")
        rounds, training, lambda_ = (x.parse(values[x.name]) for x in (ROUNDS, TRAINING, LAMBDA))
        return rounds, training, lambda_

    def start(values: Values) -> None:
        last.update(values)
        (rounds, training, lambda_), who = read(values), [values[seat] for seat in seats]

        def agent(name: str) -> Profile:
            if name == "equilibrium" and chosen:
                return chosen.profile
            return make_agent(name, solution, training, lambda_)

        def series(seed: int) -> Series:
            agents = {name: agent(name) for name in set(who) - {PERSON}}
            return Series(
                tree, list(map(agents.get, who)), rounds, seed, values["turns"] == "rotate"
            )

        app.push_screen(PlayScreen(series, _names(who)))

    def seated(name: str, now: Values) -> bool:
        return name in (now[seat] for seat in seats)

    fields = [
        *(
            Field(seat, clip(name, 17), values[seat], _SEATS)
            for seat, name in zip(seats, tree.names)
        ),
        field_for(TRAINING, values, partial(seated, "trained")),
        field_for(LAMBDA, values, partial(seated, "quantal")),
        Field("turns", "Seats", values["turns"], _TURNS),
        field_for(ROUNDS, values),
    ]
    app.push_screen(Form("Who plays", fields, start, read))


def _names(who: list[str]) -> list[str]:
    titles = [
        ("Person" if who.count(x) > 1 else "You") if x == PERSON else AGENTS[x][0].split()[0]
        for x in who
    ]
    return [
        x if titles.count(x) == 1 else f"{x} {titles[: n + 1].count(x)}"
        for n, x in enumerate(titles)
    ]
