"""Open a room, in which a class or two friends play each other."""

import asyncio
from argparse import ArgumentParser, Namespace
from contextlib import closing
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from ccq_tui.app.requests import HostRequest, Own
from ccq_tui.cli import arguments, games, open_app
from ccq_tui.engine.catalogue.portable import packed
from ccq_tui.engine.core.errors import InputError, require_whole
from ccq_tui.engine.core.files import read_file, write_atomically
from ccq_tui.engine.core.text import plural, records_csv, visible
from ccq_tui.engine.room.room import Room, typed_code
from ccq_tui.engine.room.terms import MAX_PLAYERS, RoomTerms
from ccq_tui.network.addresses import USUAL_PORT, new_door, spoken, url_of, urls
from ccq_tui.storage.rooms import Door, Journal, latest_room
lazy from ccq_tui.network.server import Server


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", nargs="?", help=arguments.ANY_GAME_HELP)
    arguments.add_settings(parser, RoomTerms.declared())
    parser.add_argument("--csv", metavar="FILE", type=Path, help="write every player's rounds")
    about = "go on with the last unfinished room, or else open the last one again"
    parser.add_argument("--resume", action="store_true", help=about)
    parser.add_argument("--room", metavar="FILE", type=Path, help="open this stored room again")
    about = "show no screen, and exit after the last round"
    parser.add_argument("--headless", action="store_true", help=about)
    about = "with --headless, start once so many have joined"
    parser.add_argument("--players", metavar="N", type=int, help=about)
    network = parser.add_argument_group("network")
    network.add_argument(
        "--bind", metavar="ADDRESS", help="listen only there. Default: everywhere."
    )
    about = f"Default: {USUAL_PORT}, or any that is free."
    network.add_argument("--port", metavar="N", type=int, help=about)
    network.add_argument("--code", metavar="CODE", help="what players type. Default: a new one.")
    network.add_argument("--url", metavar="URL", help="the address to show, behind a proxy")
    games.add_reading(parser)
    arguments.add_force(parser)


def run(options: Namespace) -> None:
    if not options.headless:
        arguments.refuse(options, ["players"], "a room with a screen. Add --headless")
    room, door, journal = _room(options)
    if given := arguments.given(options, RoomTerms.declared()):
        room.set_terms(replace(room.terms, **given))
    if options.rematch and room.terms.matching != "fixed":
        raise InputError("--rematch needs --matching fixed.")
    if csv := options.csv or (room.csv and Path(room.csv)):
        arguments.require_writable(csv, _may_replace(csv, room, options.force))
        room.note_csv(str(csv.absolute()), room.csv_digest)
    any_port = options.port is None and not (options.resume or options.room)
    server = Server(room, _door(options, door), journal, any_port)
    if options.headless:
        if room.stage == "lobby" and options.players is None:
            raise InputError("With --headless, give the number of --players to wait for.")
        players = 1 if options.players is None else options.players
        asyncio.run(_serve(server, require_whole("--players", players, 1, MAX_PLAYERS)))
    else:
        room.hold(room.stage in ("playing", "between"))  # until the host sees that all are back
        with server.listen():
            open_app.launch(HostRequest(server), Own(), options)
    if csv and room.results:
        content = records_csv(room.records()).encode()
        write_atomically(csv, content, overwrite=_may_replace(csv, room, options.force))
        room.note_csv(room.csv, sha256(content).hexdigest())
        with closing(journal):
            journal.save(room)
        print(f"The results are in {visible(str(csv))}")


def _may_replace(path: Path, room: Room, force: bool) -> bool:
    """Unless forced, a room replaces only what it wrote itself."""
    if force or not path.is_file():
        return force
    if sha256(read_file(path)).hexdigest() != room.csv_digest:
        way_out = "Give another file with --csv, or add --force to replace it."
        raise InputError(f"{path} exists, and is not as this room wrote it. {way_out}")
    return True


def _room(options: Namespace) -> tuple[Room, Door, Journal]:
    game = packed(games.any_game(options)) if options.game else None
    if options.room or options.resume:
        journal = Journal(options.room or latest_room(game))
        room, door = journal.load()
        if game and game != room.packed:
            raise InputError("That room is of another game.")
        return room, door, journal
    if game is None:
        raise InputError("Name a GAME to host, or give --resume.")
    return Room(game), new_door(), Journal()


def _door(options: Namespace, door: Door) -> Door:
    return Door(
        typed_code(door.code if options.code is None else options.code),
        options.bind or door.bind,
        door.port if options.port is None else require_whole("The port", options.port, 0, 65535),
        url_of(options.url) if options.url else door.url,
    )


async def _serve(server: Server, players: int) -> None:
    room, told = server.room, len(server.room.results)

    def watch() -> bool:
        nonlocal told
        if room.stage == "lobby" and len(room.players) >= players:
            room.go_on()
            server.wake()
        for number in range(told, len(room.results)):
            print(f"Round {number + 1} of {room.terms.rounds} is over.", flush=True)
        told = len(room.results)
        return room.stage == "over" and not room.unsaved

    async with server:
        print(
            f"Join at {spoken(urls(server.door)[0])} with the code {server.door.code}", flush=True
        )
        await server.run(watch)
    print(f"{plural(len(room.players), 'player')}. The room is kept in {server.journal.path}")
