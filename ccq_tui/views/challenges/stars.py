"""The stars that an attempt won, and why."""

from collections.abc import Iterator

from rich.text import Text

from ccq_tui.engine.teaching.course import STARS, Challenge
from ccq_tui.engine.teaching.goal import Judgement
from ccq_tui.views.look import Look


def stars(count: int) -> str:
    return "★" * count + "☆" * (STARS - count)


def gold(look: Look) -> str:
    return f"bold {look.gold}"


def reasons(
    challenge: Challenge, verdict: Judgement, prediction: int | None, look: Look
) -> Iterator[Text]:
    """A line for each star, and what happened. With no `prediction`, its answer is kept back."""
    right, choices = prediction == challenge.answer, challenge.choices
    if prediction is None:
        called = "Predict rightly. You may change your mind until you are told."
    elif right:
        called = f"You called it: {choices[prediction]}."
    else:
        called = f"You said: {choices[prediction]}. In fact: {choices[challenge.answer]}."
    aim = challenge.goal.aim + ("" if verdict.won else " The other stars need this one.")
    lines = (True, aim), (verdict.flawless, challenge.goal.stretch), (right, called)
    for met, text in lines:
        won = verdict.won and met
        yield Text.assemble(("★ ", gold(look)), text) if won else Text(f"☆ {text}", look.muted)
    yield from (Text(), Text(" ".join(verdict.notes)))
