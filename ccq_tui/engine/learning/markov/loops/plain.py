"""Training in plain Python, for any class that acts and observes."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

import numpy as np

from ccq_tui.engine.agents.agent import independent, mixes_of, not_an_action
from ccq_tui.engine.agents.value_iteration import policy_values
from ccq_tui.engine.core.arrays import Floats
from ccq_tui.engine.core.chance import ACTION, OUTCOME, RESTART, Draws, choose
from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.user_code import ask, user_code
from ccq_tui.engine.learning.markov.lesson import Lesson
from ccq_tui.engine.learning.markov.loops.training import Training
from ccq_tui.engine.learning.markov.protocol import Seat, Step
from ccq_tui.engine.learning.markov.run import Learned
from ccq_tui.engine.markov.game import PLAYERS
from ccq_tui.engine.markov.rules import by_place
lazy from ccq_tui.engine.learning.markov.loops.compiled import BuiltInSeat


class PlainTraining(Training):
    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson)
        game, second = lesson.game, lesson.learner_b
        settings = replace(lesson.settings, learner_b=second.name if second else None)
        self.seats: dict[int, Seat] = {}
        self.learners: dict[int, Any] = {}
        self._epsilon_decay: dict[int, float] = {}
        for player in {0, 1} - {self.fixed_seat}:
            learner = lesson.learners[player]
            epsilon, epsilon_end = learner.epsilons(settings)
            self._epsilon_decay[player] = settings.decay(epsilon, epsilon_end)
            self.seats[player] = seat = Seat(
                game=game,
                player=player,
                actions=game.actions[player],
                other_actions=game.actions[1 - player],
                discount=lesson.discount,
                settings=settings,
                rng=Random(2 * settings.seed + player),
                alpha=settings.alpha,
                epsilon=epsilon,
                initial=settings.initial if lesson.table is None else lesson.table_for(player),
            )
            with user_code():
                make = learner.make or partial(BuiltInSeat, lesson)
                self.learners[player] = make(seat)
            for method in ("act", "observe", "policy"):
                if not self._has(player, method):
                    needs = f"{learner.title} needs act, observe and policy"
                    raise InputError(f"{needs}, but has no {method}.")
        self._visits: Counter[Hashable] = Counter()
        self._model = [part.tolist() for part in game.model[1:]]
        self._draws, self._state, self._moves = Draws(settings.seed), -1, 0

    def learn(self, stop: int) -> None:
        game, settings = self.lesson.game, self.lesson.settings
        live, (targets, chances, rewards) = game.shape[0], self._model
        alpha_decay = settings.decay(settings.alpha, settings.alpha_end)
        tracked, follows = self.lesson.tracked, self._has(0, "q_value")
        # A planner may change the tracked entry at a step in any state.
        plans = self.lesson.learner.plans
        happened, updates = [], []
        with user_code():
            for step in range(self.step, stop):
                draws, state = self._draws.at(step), self._state
                if state < 0:
                    state = min(bisect_right(self.starts, draws[RESTART]), live - 1)
                a, b = self._act(0, state, draws), self._act(1, state, draws)
                span = game.span(state, a, b)
                happened.append(outcome := span.start + choose(chances[span], draws[OUTCOME]))
                target, paid, self._moves = targets[outcome], rewards[outcome], self._moves + 1
                ended = target >= live
                cut_off = not ended and self._moves == self.restart_after
                watched = follows and (plans or (state, a) == tracked[:2])
                before = self._tracked_q() if watched else 0.0
                here, there = game.states[state], game.states[target]
                played = game.actions[0][a], game.actions[1][b]
                for player, seat in self.seats.items():
                    other = 1 - player
                    if settings.schedule == "visits":
                        self._visits[visit := (player, state, played[player])] += 1
                        seat.alpha = 1 / self._visits[visit]
                    seen = played[player], played[other], paid[player], paid[other]
                    self.learners[player].observe(Step(here, *seen, there, ended, cut_off))
                    seat.step = step + 1
                    seat.alpha *= alpha_decay
                    seat.epsilon *= self._epsilon_decay[player]
                # A learner that ignores B's action changes the entry whatever B did.
                now = self._tracked_q() if watched else 0.0
                if watched and (now != before or (b == tracked.b and not plans)):
                    updates.append((step + 1, abs(now - before), now))
                self._state, self._moves = (-1, 0) if ended or cut_off else (target, self._moves)
        np.add.at(self.seen, happened, 1)
        self.record(np.array(updates, dtype=float).reshape(-1, 3))
        self.step = stop

    def _has(self, player: int, method: str) -> bool:
        return callable(getattr(self.learners.get(player), method, None))

    def _act(self, player: int, state: int, draws: list[float]) -> int:
        if player == self.fixed_seat:
            return choose(self.fixed[state].tolist(), draws[ACTION + player])
        game = self.lesson.game
        action = self.learners[player].act(game.states[state])
        numbers = game.action_numbers[player]
        if not (isinstance(action, Hashable) and action in numbers):
            action = by_place(action, game.actions[player])
        if isinstance(action, Hashable) and action in numbers:
            return numbers[action]
        asked = f"{self.lesson.learners[player].title}.act, for {PLAYERS[player]}"
        cause = not_an_action(action, game.actions[player])
        raise InputError(f"{asked} in state {game.states[state]!r}: {cause}.")

    def _tracked_q(self) -> float:
        game, seated, (state, a, b) = self.lesson.game, self.learners[0], self.lesson.tracked
        if not self.lesson.learner.make:
            return float(seated.tracked_q())
        return float(seated.q_value(game.states[state], game.actions[0][a], game.actions[1][b]))

    def learned(self) -> Learned:
        game, mixes = self.lesson.game, [self.fixed, self.fixed]
        for player, seated in self.learners.items():
            # A policy that breaks ties at random must not change what the run draws next.
            rng, name = self.seats[player].rng, self.lesson.learners[player].title
            position = rng.getstate()
            mixes[player] = mixes_of(game, player, seated.policy, f"{name}.policy")
            rng.setstate(position)
        joint = independent(*mixes)
        values = policy_values(game, joint, self.lesson.discount)
        with user_code():
            for player in (p for p in (0, 1) if self._has(p, "value")):
                values[:, player] = [ask(self.learners[player].value, x) for x in game.index]
            q = self._q_tables() if self._has(0, "q_value") and self._has(1, "q_value") else None
        if not all(np.isfinite(table).all() for table in (values, q) if table is not None):
            cause = "a learner's value or q_value is not a finite number"
            raise InputError(f"After {self.step:,} steps, {cause}.")
        return Learned(joint, q, values)

    def _q_tables(self) -> Floats:
        game, (first, second) = self.lesson.game, (self.learners[p].q_value for p in (0, 1))
        pairs = [(a, b) for a in game.actions[0] for b in game.actions[1]]
        q = [
            [[first(s, a, b) for a, b in pairs], [second(s, b, a) for a, b in pairs]]
            for s in game.index
        ]
        return np.array(q, dtype=float).reshape(game.shape[0], 2, *game.shape[1:])
