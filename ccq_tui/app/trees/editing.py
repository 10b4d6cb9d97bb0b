"""The half of the Trees screen that opens, edits and keeps an outline or a rule."""

from collections.abc import Callable
from functools import partial

from textual import events
from textual.timer import Timer

from ccq_tui.app.requests import TreeRequest
from ccq_tui.app.shared.drafts import Drafts
from ccq_tui.app.shared.jobs import Job
from ccq_tui.app.shared.page import Page
from ccq_tui.app.shared.parameters import ParameterStrip
from ccq_tui.app.trees import files
from ccq_tui.app.trees.editor import OutlineEditor
from ccq_tui.app.trees.files import Source
from ccq_tui.engine.catalogue.trees.outline import Draft
from ccq_tui.engine.catalogue.trees.parameters import with_settings
from ccq_tui.engine.table.formulas.parametric import Parametric
from ccq_tui.engine.tree.game import Tree


class TreeEditingPage(Page[TreeRequest]):
    """A subclass shows each new `draft` in `drafted`, and finds its answers in `solve`."""

    def __init__(self) -> None:
        super().__init__()
        self.editor, self.draft = OutlineEditor(self._replaced), Draft(None, [], {})
        self.strip = ParameterStrip(lambda: self.draft.sheet, self._set_values)
        self.drafts, self._unedited = Drafts(self, "trees"), ""
        self._text = ""  # which a tree that is too large to edit lacks
        self._pause: Timer | None = None

    def drafted(self) -> None:
        raise NotImplementedError

    def solve(self) -> None:
        raise NotImplementedError

    def loaded(self) -> None:
        """Another tree has been opened."""

    @property
    def game(self) -> Tree | None:
        return None if self.draft.problems else self.draft.tree

    def begin(self, request: TreeRequest | None) -> None:
        if request:
            self.open(partial(files.requested, request.game), request.own)
        else:
            last = files.drafts(self.app, 1)
            self._load(last[0] if last else files.requested("entry-tree"), own=False)

    def open(self, work: Callable[[], Source], own: bool = True) -> None:
        """Reading a large tree is left to a job."""

        def opened(source: Source) -> None:
            self._load(source, own)
            self.ask_for_values()

        self.show("#status", "Reading…")
        Job(self, work, opened, self.job_failed)

    def _load(self, source: Source, own: bool) -> None:
        """A tree that is not the user's `own`, such as a preset, is stored only once edited."""
        self.drafts.begin_another()
        text = self._text = source if isinstance(source, str) else ""
        self._unedited = "" if own else text
        if own and text.strip():
            self._keep(text)
        large = self.editor.read_only = isinstance(source, Tree)
        self.editor.load_text("# It is too large to edit or keep here." if large else text)
        self._read(source)
        self.loaded()
        self.work_on()

    def save_work(self) -> None:
        self.drafts.save()

    def _keep(self, text: str) -> None:
        self.drafts.keep({"version": files.VERSION, "text": text})

    def _replaced(self, earlier: str) -> None:
        if earlier != self._unedited:
            self._keep(earlier)
            self.drafts.begin_another()

    def on_text_area_changed(self) -> None:
        if self._take_text():
            self._pause = self.set_timer(0.25, self.work_on)  # Answers wait for a pause in typing.

    def _take_text(self) -> bool:
        """Whether the editor's text is new."""
        if self.editor.read_only or (text := self.editor.text) == self._text:
            return False
        self._text = text
        self._keep(text)
        self._read(text)
        return True

    def _set_values(self, sheet: Parametric) -> None:
        self.editor.rewrite(with_settings(self._text, sheet.parameters))
        if self._take_text():
            self.work_on()

    def ask_for_values(self) -> None:
        if self.draft.sheet.unknown and self.is_active:
            self.strip.ask()

    def on_paste(self, event: events.Paste) -> None:
        self.open(lambda: files.source_in(event.text))

    def _read(self, source: Source) -> None:
        self.cancel_job()
        if self._pause:
            self._pause.stop()
        self.draft = files.draft_of(source)
        self.editor.soft_wrap = bool(self.draft.sheet.rule)
        self.drafted()

    def work_on(self) -> None:
        """A short rule can make a large tree, so that is left to a job too."""

        def built(draft: Draft) -> None:
            self.draft = draft
            self.drafted()
            self.solve()

        self.save_work()
        if self.draft.tree or self.draft.problems:
            self.solve()
        else:
            self.run_job(partial(files.with_tree, self.draft), built)

    def action_parameters(self, name: str, *arguments: int) -> None:
        self.strip.do(name, *arguments)

    def action_games(self) -> None:
        self.save_work()
        files.pick_tree(self.app, partial(self.open, own=False), self.action_open)

    def action_open(self) -> None:
        files.open_file(self.app, self.open)

    def action_save(self) -> None:
        files.save_tree(self.app, self._text, self.game)
