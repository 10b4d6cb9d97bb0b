"""The public functions that play games. Each takes any GAME and any AGENT."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import overload

from ccq_tui.engine.agents import repeat as repeating
from ccq_tui.engine.agents.agent import Agent
from ccq_tui.engine.agents.sampling import Odds
from ccq_tui.engine.agents.tree_agent import TreeAgent
from ccq_tui.engine.catalogue.presets.names import TreeName
from ccq_tui.engine.catalogue.resolver import game as any_game
from ccq_tui.engine.catalogue.resolver import markov_game, resolve, table
from ccq_tui.engine.core.errors import InputError, require_whole
from ccq_tui.engine.core.settings import SEED
from ccq_tui.engine.markov.game import MarkovGame
from ccq_tui.engine.play.kinds.choosing import rules_for
from ccq_tui.engine.play.roster import MYSTERY, Evaluation
from ccq_tui.engine.play.settings import ROUNDS
from ccq_tui.engine.tree.game import Tree
lazy from ccq_tui.engine.catalogue.cross_table import read_cross_table
lazy from ccq_tui.engine.play.kinds.markov_roster import MarkovRoster
lazy from ccq_tui.engine.play.match import Match, play_match
lazy from ccq_tui.engine.play.population import Population
lazy from ccq_tui.engine.play.ranking import Ranking, ResultKind
lazy from ccq_tui.engine.play.series import PERSON, AnySeries, Series
lazy from ccq_tui.engine.play.tournament import Tournament

Agents = Iterable[object] | Mapping[str, object]


def play(
    game: object,
    opponent: object = "mystery",
    *,
    seats: Sequence[object] | None = None,
    referee: object = None,
    noise: float | None = None,
    rounds: int = ROUNDS.default,
    seat: int = 0,
    seed: int = SEED.default,
) -> AnySeries:
    """A series that you play with `move`, from your `seat`, with the opponent in every other.

    The opponent is a mystery unless you name one. With None, you move for everyone in turn.
    `seats` can fill them one by one instead, with None for a person. A table may have a `referee`
    or `noise`. In a Markov game, a round is a game.
    """
    rules = rules_for(any_game(game), referee=referee, noise=noise)
    count = len(rules.roster.players)
    seat = require_whole("The seat", seat, 0, count - 1)
    if seats is None:
        seats = [None if n == seat else opponent for n in range(count)]
    elif seat or not (isinstance(opponent, str) and opponent == MYSTERY):
        raise InputError("Give seats, or an opponent and a seat, but not both.")
    elif isinstance(seats, str) or not isinstance(seats, Iterable):
        raise InputError("Give the seats as a list.")
    entrants = [None if _is_person(x) else rules.roster.entrant(x) for x in seats]
    series = Series(rules, entrants, ROUNDS.check(rounds), SEED.check(seed))
    series.advance()
    return series


def _is_person(source: object) -> bool:
    return source is None or (isinstance(source, str) and source.lower() == PERSON)


def match(
    game: object,
    a: object,
    b: object,
    *others: object,
    games: int | None = None,
    rounds: int | None = None,
    going_on: float | None = None,
    noise: float | None = None,
    max_moves: int | None = None,
    start: object = None,
    seed: int = SEED.default,
    moves: bool = False,
    exact: bool = False,
) -> Match:
    """What agents earn against each other, with one for each player.

    A table is repeated for 200 `rounds`, or with a chance of `going_on`, and perhaps with `noise`.
    Most other games are played for one, and the last agent fills the rest of a crowd. Those scores
    are exact, unless you ask for so many `games` to be played out. A Markov game always is, 1,000
    times by default: `moves` keeps every move, `exact` adds the odds, and `start` is a state.
    """
    found, markov = any_game(game), {"max_moves": max_moves, "start": start}
    rules = rules_for(found, rounds=rounds, going_on=going_on, noise=noise, **markov)
    return play_match(rules, (a, b, *others), games, seed, moves, exact)


def tournament(
    game: object,
    agents: Agents = (),
    *,
    rounds: int | None = None,
    going_on: float | None = None,
    noise: float | None = None,
    max_moves: int | None = None,
) -> Tournament:
    """A round robin in every seat, by default among the built-in agents. A mapping names them."""
    found = any_game(game)
    rules = rules_for(found, rounds=rounds, going_on=going_on, noise=noise, max_moves=max_moves)
    roster = rules.roster
    return Tournament(rules, roster.entrants(agents) or roster.entrants(roster.usual_entrants()))


def rank(results: object, *, kind: ResultKind | None = None, alpha: float = 100) -> Ranking:
    """Rank agents by Nash averaging, α-Rank and Elo, from what each scores against each.

    The results are a DataFrame or a file, whose rows are matched to its columns by label, or a
    square array. Their `kind` is needed only if the numbers do not show it. `alpha` is α-Rank's.
    """
    return Ranking(read_cross_table(results), kind, alpha)


def evaluate(game: object, agent: object) -> Evaluation:
    """An agent's exploitability, and what it earns against itself beside the exact values."""
    roster = rules_for(any_game(game)).roster
    return roster.evaluate(roster.entrant(agent).policy())


def evolve(
    game: object,
    agents: Agents = (),
    *,
    rounds: int | None = None,
    going_on: float | None = None,
    noise: float | None = None,
) -> Population:
    """Let the entrants of a tournament on a repeated table spread by how well they score."""
    league = tournament(table(game), agents, rounds=rounds, going_on=going_on, noise=noise)
    return Population(league)


def repeat(
    game: object, *, noise: float = 0, discount: float = 0.9, one_shot: bool = False
) -> MarkovGame:
    """A table as a Markov game, whose state is the last round. With `one_shot` it ends at once."""
    return repeating.repeat(table(game), noise, discount, one_shot)


@overload
def agent(game: Tree | TreeName, name: object) -> TreeAgent: ...  # type: ignore[overload-overlap]
@overload
def agent(game: object, name: object) -> Agent: ...
def agent(game: object, name: object) -> Agent | TreeAgent:
    """In a Markov game or a tree: a built-in agent, a learner's default run, or your own."""
    entrant = rules_for(resolve(game, "Markov game", "tree")).roster.entrant(name)
    found: Agent | TreeAgent = entrant.policy()
    return replace(found, name=entrant.title) if isinstance(found, TreeAgent) else found


def odds(
    game: object, a: object, b: object, *, max_moves: int | None = None, start: object = None
) -> Odds:
    """In a Markov game, the exact chances of winning, drawing and losing."""
    roster = MarkovRoster(markov_game(game), max_moves, start)
    (totals,) = roster.expected([roster.policies(roster.entrants([a, b]))])
    assert totals.odds
    return totals.odds
