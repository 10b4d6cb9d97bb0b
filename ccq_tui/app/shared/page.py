"""What every screen has: a title bar, a footer, help, and one background job."""

from collections.abc import Callable, Iterator
from typing import Any, ClassVar

from rich.text import Text
from textual import events, on
from textual.actions import parse
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.screen import Screen
from textual.timer import Timer
from textual.widgets import Static

from ccq_tui.app.requests import HostRequest
from ccq_tui.app.shared.assignment import Assignment
from ccq_tui.app.shared.boxes import Blank, Column, Row
from ccq_tui.app.shared.drawing import Drawing
from ccq_tui.app.shared.jobs import Job
from ccq_tui.app.shared.reader import Reader
from ccq_tui.app.shared.shell import Shell
from ccq_tui.views.canvas import Canvas

_AT_THE_RIGHT = ("help", "back")


class KeyBar(Drawing):
    """The keys at the foot of a screen. It is one widget, so a change of keys needs no layout."""

    def __init__(self) -> None:
        super().__init__(self._draw_keys)

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.redraw(), immediate=True)

    def _draw_keys(self, width: int, height: int) -> Canvas:
        """Help and Back keep their place, and the other keys get what room is left."""
        canvas, accent, x, end = Canvas(width, height), self.app.current_theme.primary, 1, width
        style = f"bold {accent}" if accent.startswith("#") else "bold"
        shown: dict[str, Binding] = {}
        for _, binding, enabled, _ in self.screen.active_bindings.values():
            if binding.show and enabled:
                shown.setdefault(binding.action, binding)
        pinned = [shown.pop(action) for action in _AT_THE_RIGHT[::-1] if action in shown]
        for binding in (*pinned, *shown.values()):
            key = self.app.get_key_display(binding)
            size = len(f"{key} {binding.description}")
            if binding in pinned:
                start = end - size - 1
                end = start - 1
            elif x + size <= end:
                start, x = x, x + size + 2
            else:
                break
            after = canvas.put(start, 0, key, style)
            canvas.put(after + 1, 0, binding.description)
            canvas.target(start, 0, size, 1, binding.key)
        return canvas

    def on_drawing_picked(self, event: Drawing.Picked) -> None:
        event.stop()
        if not event.dragged:
            self.app.simulate_key(str(event.target))


def key(
    keys: str, action: str, label: str, help: str, *, show: bool = False, priority: bool = False
) -> Binding:
    """The label goes in the footer, and the help in the palette and under F1."""
    return Binding(keys, action, label, show=show, tooltip=help, priority=priority)


def arrow_keys(action: str = "move({}, {})") -> list[Binding]:
    """The action is given how far down and how far across."""
    ways = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
    return [Binding(arrow, action.format(*way), show=False) for arrow, way in ways.items()]


COMMON_KEYS = [
    key("f1", "help", "Help", "Help for this screen", show=True),
    key("escape", "back", "Back", "Go back", show=True),
    key("ctrl+r", "host", "Host", "Open a room, for a class or a friend to play this", show=True),
    Binding("enter", "hand_in", "Hand in", priority=True),
]


class Page[R](Screen[None], Blank):
    """Subclasses give `body`, `begin` and `redraw`, and end their bindings with COMMON_KEYS."""

    HELP_TEXT: ClassVar[str] = ""
    IN_A_CHALLENGE: ClassVar[str] = ""  # the actions that a challenge allows
    AUTO_FOCUS = ""
    app: Shell

    def __init__(self) -> None:
        super().__init__()
        self.request: R | None = None
        self.job: Job | None = None
        self.assignment: Assignment | None = None
        self._ready: bool | None = None
        self._begun = False
        self._theme = self.app.theme  # that it was last shown in
        self._clock: Timer | None = None

    def compose(self) -> ComposeResult:
        self._set_size_classes()
        with Column(id="bar"):
            with Row(id="top"):
                yield Static(self.shown_title, id="name")
                yield Static(id="context")
                yield Static(id="status")
            if self.assignment:
                yield Static(id="task")
        with Column(id="body"):
            yield from self.body()
        yield KeyBar()

    @property
    def shown_title(self) -> str:
        return "Challenge" if self.assignment else self.TITLE or ""

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def begin(self, request: R | None) -> None:
        """Called when the screen first shows, and again for each request."""

    def redraw(self) -> None:
        """Bring everything on the screen up to date."""
        self.show_task()
        for drawing in self.query(Drawing):
            drawing.redraw()

    def show_task(self) -> None:
        if self.assignment and self._ready != (ready := self.work() is not None):
            self._ready = ready
            self.query_one("#task", Static).update(self.assignment.banner(ready))
            self.refresh_bindings()

    def save_work(self) -> None:
        """Called as the app closes."""

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        """Textual would style every widget again, which only a new theme calls for."""
        event.refresh_styles, self._theme = self._theme != self.app.theme, self.app.theme
        self._set_size_classes()
        self.take_request()

    def _set_size_classes(self) -> None:
        """Textual's own breakpoints apply only after a frame has been laid out without them."""
        wide, tall = self.app.size.width >= 110, self.app.size.height >= 32
        self.update_classes({"-wide": wide, "-narrow": not wide, "-tall": tall, "-short": not tall})

    def take_request(self) -> None:
        request, self.request = self.request, None
        if request is not None or not self._begun:
            self._begun = True
            self.begin(request)
        self.redraw()
        self.refresh(layout=True)  # Or a frame in the old layout would be drawn first.

    def keep_time(self, running: bool, rate: float, tick: Callable[[], None]) -> None:
        """Tick so many times a second, but never while the screen is covered."""
        if not (running and self.is_active):
            self.stop_clock()
        elif self._clock is None:
            self._clock = self.set_interval(1 / rate, tick)

    @on(events.ScreenSuspend)
    def stop_clock(self) -> None:
        if self._clock:
            self._clock.stop()
            self._clock = None

    def on_resize(self) -> None:
        self._set_size_classes()
        self.call_after_refresh(self.redraw)

    def show(self, selector: str, text: str | Text) -> None:
        """Set a label. The text is never read as markup."""
        label = self.query_one(selector, Static)
        content = Text(text) if isinstance(text, str) else text
        if label.content != content:
            label.update(content, layout=label.styles.is_auto_width)

    def run_job[T](self, work: Callable[[], T], done: Callable[[T], None]) -> None:
        """Replace any running job, whose result will then never arrive."""
        self.cancel_job()
        self.job = Job(self, work, done, self.job_failed)

    def show_dialog[T](self, work: Callable[[], T], dialog: Callable[[T], Screen[Any]]) -> None:
        """Once some work is done, unless the screen has been left by then."""

        def show(found: T) -> None:
            if self.is_active:
                self.app.push_screen(dialog(found))

        Job(self, work, show, self.app.complain)

    @property
    def busy(self) -> bool:
        return self.job is not None and self.job.running

    @property
    def share_done(self) -> float:
        return self.job.share_done if self.job else 0

    def cancel_job(self) -> None:
        if self.job:
            self.job.cancel()

    def job_failed(self, message: str) -> None:
        self.app.complain(message)
        self.redraw()

    def offers(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Whether an action makes sense just now."""
        return True

    def allows(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Whether a challenge allows an action. It must not change the game or show the answer."""
        return action in self.IN_A_CHALLENGE.split()

    def work(self) -> object:
        """What could be handed in for a challenge, or None."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """A key that a challenge forbids stays bound, so that it is not taken for typing."""
        if action == "hand_in":
            return bool(self.assignment) and self.is_active and self.work() is not None
        if action == "host":
            return not self.assignment and self.hostable() is not None
        always = action in ("help", "back")
        if self.assignment and not (always or self.allows(action, parameters)):
            return None
        return self.offers(action, parameters)

    def hostable(self) -> Any:
        """The game on show, if any."""
        return getattr(self, "game", None)

    def action_host(self) -> None:
        if game := self.hostable():
            self.app.open(HostRequest(game))

    def action_hand_in(self) -> None:
        if self.assignment and self.check_action("hand_in", ()):
            self.assignment.hand_in(self.work())

    def on_unmount(self) -> None:
        self.cancel_job()
        self._leave()

    def _leave(self) -> None:
        if self.assignment:
            self.assignment.leave(self.work())

    def commands(self, *, available: bool = True) -> Iterator[tuple[str, str, str]]:
        """Each action's key, description and name."""
        for binding in self.BINDINGS:
            if isinstance(binding, Binding) and binding.tooltip:
                _, name, parameters = parse(binding.action)
                if not available or self.check_action(name, parameters):
                    first = binding.with_key(binding.key.split(",")[0])
                    yield self.app.get_key_display(first), binding.tooltip, binding.action

    def help_text(self) -> str:
        return self.HELP_TEXT

    def action_help(self) -> None:
        keys = [(key, title) for key, title, _ in self.commands(available=bool(self.assignment))]
        keys += [("^p", "Command palette: every action by name"), ("^q", "Quit")]
        table = [Content.assemble((f"{key:>8}  ", "bold $primary"), title) for key, title in keys]
        brief = [self.assignment.help] if self.assignment else []
        text = [*brief, Content.from_markup(self.help_text()), *table]
        self.app.push_screen(Reader(f"Help: {self.shown_title}", text))

    def action_back(self) -> None:
        if self.is_active:
            self._leave()
            self.app.pop_screen()
