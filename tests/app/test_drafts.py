"""What is typed or pasted on the Trees screen is kept, and so is what it replaces."""

import pytest

from ccq_tui.app.trees.files import drafts
from ccq_tui.engine.catalogue.presets.trees import PRESETS
from ccq_tui.storage import store
from tests.app.driver import launch

FIRST, SECOND = "A\n a: 1\n b: 2", "A\n a: 1\n b: 3"


async def test_a_pasted_tree_is_kept_and_a_preset_is_not():
    async with launch("trees") as user:
        await user.see("Incumbent: Yield")
        await user.paste(FIRST)
        await user.see("1 player")
    assert store.load_drafts(table="trees") == [{"version": 1, "text": FIRST}]


@pytest.mark.parametrize(
    "keys", [["ctrl+a"], ["ctrl+a", "delete"], ["down"] * 2 + ["backspace"] * 13]
)
async def test_a_tree_that_is_written_over_is_kept(keys):
    store.save_draft("old", {"version": 1, "text": FIRST[:-1]}, "trees")
    store.save_draft("newer", {"version": 2, "text": "?"}, "trees")
    store.save_draft("last", {"version": 1, "text": FIRST[:-1]}, "trees")
    async with launch("trees") as user:
        await user.see("To mend")
        await user.press("enter", "2", *keys)
        await user.paste(SECOND)
        await user.until(lambda: user.page.editor.text == SECOND)
        await user.press("0", "escape", "g")
        assert drafts(user.app) == [f"{SECOND}0", FIRST, FIRST[:-1]]


async def test_a_preset_that_is_written_over_is_not_kept():
    async with launch("trees") as user:
        await user.see("Incumbent: Yield")
        assert user.page.editor.text == PRESETS["entry-tree"].text
        await user.press("i", "ctrl+a", "x", "y", "escape", "g")
        assert drafts(user.app) == ["xy"]


async def test_a_tree_that_is_too_large_to_edit_is_saved_but_not_kept(monkeypatch, tmp_path):
    monkeypatch.setattr("ccq_tui.app.trees.files.MAX_TYPED", 1)
    async with launch("trees") as user:
        await user.see("Incumbent: Yield")
        await user.press("i")
        await user.see("nodes can be edited here")
        assert not user.page.editor.display
        await user.press("s")
        await user.fill(file="large")
        await user.until((tmp_path / "large.tree").exists)
        await user.paste("A\n a: 1")
        await user.until(lambda: user.page.editor.text == "A\n a: 1")
        assert not user.page.editor.read_only
    assert "Yield" in (tmp_path / "large.tree").read_text()
    assert store.load_drafts(table="trees") == [{"version": 1, "text": "A\n a: 1"}]
