from threading import Event

from ccq_tui.app.trees import screen
from ccq_tui.engine.core.cancel import checkpoint, stop_flag
from tests.app.driver import launch


async def test_solving_stops_while_the_screen_is_away_and_starts_again(monkeypatch):
    started, answers = Event(), screen.answers

    def endless(*_):
        started.set()
        stop_flag.get().wait(60)
        checkpoint()

    monkeypatch.setattr(screen, "answers", endless)
    async with launch() as user:
        user.app.open("trees")
        await user.until(started.is_set)
        trees = user.page
        await user.press("escape")
        await user.until(lambda: not trees.job.thread.is_alive(), 20)
        monkeypatch.setattr(screen, "answers", answers)
        user.app.open("trees")
        await user.see("subgame perfect")
