"""Join a room: on the game's own screen, or with an agent that plays for you."""

import asyncio
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from ccq_tui.app.requests import JoinRequest, Own
from ccq_tui.cli import arguments, open_app, output
from ccq_tui.engine.core import user_code
from ccq_tui.engine.core.errors import require_whole
from ccq_tui.engine.core.tabular import plain
from ccq_tui.engine.room.terms import MAX_PLAYERS
from ccq_tui.network.addresses import allow_sockets
from ccq_tui.views.play.words import amount
lazy from ccq_tui.network.client import Client


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("address", metavar="HOST:PORT", help="as the host shows it, or a URL")
    parser.add_argument("--code", metavar="CODE", required=True, help="as the host shows it")
    parser.add_argument("--name", metavar="NAME", required=True, help="what the host will see")
    about = f"play with no screen, as my.py:name, {arguments.AGENT_HELP}"
    parser.add_argument("--agent", metavar="AGENT", help=about)
    about = "enter the agent so many times, under numbered names"
    parser.add_argument("--copies", metavar="N", type=int, help=about)
    parser.epilog = arguments.AGENTS_BY_GAME
    arguments.add_json(parser)


def run(options: Namespace) -> None:
    if not options.agent:
        arguments.refuse(options, ("copies", "json"), "a person. Add --agent")
        client = Client(options.address, options.code, options.name)
        open_app.require_terminal()
        with output.progress("Looking for the room", None):
            asyncio.run(client.run(lambda: client.connected))  # A refusal needs no screen.
        open_app.launch(JoinRequest(client), Own(), options)
        return
    if user_code.is_reference(options.agent):
        user_code.load(options.agent)  # A fault in the file should not take up a seat.
    names = [options.name]
    if options.copies is not None:
        allow_sockets(count := require_whole("--copies", options.copies, 1, MAX_PLAYERS))
        names = [f"{options.name} {n + 1}" for n in range(count)]
    clients = [Client(options.address, options.code, name, options.agent) for name in names]
    asyncio.run(_play(clients))
    for client in clients:
        score, rounds = client.standing.score, client.standing.rounds
        if options.json:
            output.print_json(
                options, {"name": client.name, "score": plain(score), "rounds": rounds}
            )
        else:
            print(f"{client.name}: score {amount(score)}")


async def _play(clients: Sequence[Client]) -> None:
    await asyncio.gather(*(client.run() for client in clients))
