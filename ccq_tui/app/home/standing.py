"""How far a person has come, and what is next, for the home screen's cards."""

from ccq_tui.engine.core.text import plural
from ccq_tui.engine.play.ladder import RUNGS
from ccq_tui.engine.teaching.codes import LENGTH, streak, today
from ccq_tui.engine.teaching.course import STARS
from ccq_tui.storage.progress import Ladder, Progress, course_called


def standing(title: object) -> dict[str, tuple[str, str]]:
    """Two lines for each card. `title` is that of the set of challenges in use."""
    course, progress, climbed = course_called(title), Progress.load(), Ladder.load().climbed
    won, most = progress.total(course), STARS * len(course.challenges)
    upcoming = f"Next: {x.title}" if (x := progress.next_in(course)) else "All won, flawlessly!"
    rung = f"Next: {RUNGS[climbed].title}" if climbed < len(RUNGS) else "At the top!"
    answers, days = progress.answers.get(today(), []), streak(progress.finished_codes)
    marks = "".join("✓" if right else "✗" for _, right in answers).ljust(LENGTH, "·")
    habit = f"{plural(days, 'day')} in a row" if days else "Five a day"
    return {
        "Challenges": (f"★ {won} of {most}", upcoming),
        "Ladder": (f"Soccer {'●' * climbed}{'○' * (len(RUNGS) - climbed)}", rung),
        "Practice": (f"Today {' '.join(marks)}", habit),
    }
