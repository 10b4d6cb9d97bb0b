"""Run every command and open every screen of an installed ccq-tui, from an empty folder."""

import asyncio
import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

os.environ |= {
    "CCQ_TUI_HOME": str(Path("home").resolve()),
    "CCQ_TUI_CACHE": str(Path("cache").resolve()),
}

COMMANDS = (
    "--version",
    "solve shapley --json",
    "train soccer --learner uce-q --steps 1000 --out run",
    "handout hawk-dove cournot trust --key",
    "tournament chicken --evolve",
    "solve beer-quiche --why",
    "solve three-firms",
    "solve el-farol",
    "solve cournot-real",
    "train kuhn-poker --learner cfr",
    "sweep gg1 --learner model-based --steps 100 200",
    "train centipede --runs 3",
    "match soccer run exact --exact",
    "tournament gg3 random exact",
    "match kuhn-poker equilibrium random",
    "play centipede-1992 students-1992",
    "challenges",
    "practice --key",
    "reproduce traffic-light --out report",
)


async def open_every_screen() -> None:
    from ccq_tui.app.app import CcqApp
    from ccq_tui.app.loading import PAGES

    app, complaints = CcqApp(), list[object]()
    app.complain = complaints.append
    async with app.run_test() as pilot:
        for page in PAGES:
            app.open(page)
            await pilot.pause()
            while app.screen.busy:
                await pilot.pause(0.1)
            assert page.title() == app.screen.TITLE
    assert not complaints, complaints


def play_in_a_room(program: str) -> None:
    """On loopback. The host starts only if its page was installed too."""
    hosting = "host chicken --headless --players 2 --pause 0 --bind 127.0.0.1 --port 0 --code A"
    with subprocess.Popen([program, *hosting.split()], stdout=subprocess.PIPE, text=True) as host:
        address = host.stdout.readline().split()[2]
        joining = f"join {address} --code A --name Agent --agent random --copies 2"
        subprocess.run([program, *joining.split()], check=True, stdout=subprocess.DEVNULL)
        host.communicate()
    assert host.returncode == 0


if __name__ == "__main__":
    program = shutil.which("ccq-tui", path=sysconfig.get_path("scripts"))
    for command in COMMANDS:
        subprocess.run(
            [program, *command.split()], check=True, input=b"", stdout=subprocess.DEVNULL
        )
    play_in_a_room(program)
    asyncio.run(open_every_screen())
    print("The installed package works.")
