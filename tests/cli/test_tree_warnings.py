from ccq_tui.app.requests import TreeRequest
from tests.app.driver import launch

SLIPPED = "Bob\n  Out: 4, 0\n  In: Ann\n    Fight: -1, -1\n  Yield: 1, 2"
WARNING = "Line 3: Ann has only one move here"


def test_a_node_with_one_move_is_pointed_out_by_solve(ccq):
    assert WARNING in ccq("solve", SLIPPED)
    assert ccq("solve", SLIPPED, "--json")["warnings"][0].startswith(WARNING)


async def test_a_node_with_one_move_is_pointed_out_in_the_app():
    async with launch(TreeRequest(SLIPPED.encode())) as user:
        await user.see(WARNING)
