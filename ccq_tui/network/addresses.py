"""Where a room listens, and the address that players type."""

import os
import sys
from contextlib import suppress
from dataclasses import replace
from ipaddress import ip_address
from urllib.parse import urlsplit
lazy import resource

lazy import ifaddr
lazy import segno

from ccq_tui.engine.core.errors import InputError
from ccq_tui.engine.core.text import quoted
from ccq_tui.engine.room.room import new_code
from ccq_tui.storage.rooms import Door

USUAL_PORT = 8040
_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # with the loopback address of each
_VIRTUAL = "docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg"


def new_door() -> Door:
    return Door(new_code(), os.environ.get("CCQ_TUI_BIND") or "0.0.0.0", USUAL_PORT)


def urls(door: Door) -> list[str]:
    """The likeliest comes first. They are read from the interfaces, with nothing sent anywhere."""
    if door.url:
        return [url_of(door.url)]
    hosts = [door.bind]
    if door.bind in _EVERYWHERE:
        found = [
            (ip_address(x.ip), adapter.nice_name.lower().startswith(_VIRTUAL))
            for adapter in ifaddr.get_adapters()
            for x in adapter.ips
            if isinstance(x.ip, str)
        ]
        found.sort(key=lambda x: (x[0].is_loopback, x[0].is_link_local, x[1]))
        hosts = [str(address) for address, _ in found] or ["127.0.0.1"]
    return [f"http://{f'[{x}]' if ':' in x else x}:{door.port}/" for x in hosts]


def own_url(door: Door) -> str:
    """The address at which the host's own machine reaches the room."""
    return urls(replace(door, url="", bind=_EVERYWHERE.get(door.bind, door.bind)))[0]


def qr_code(url: str) -> list[list[int]]:
    """A QR code's squares, with a margin. A dark one is 1."""
    return [list(row) for row in segno.make_qr(url, error="l").matrix_iter(border=2)]


def url_of(address: str) -> str:
    """From HOST:PORT or a URL. It ends in a slash."""
    with suppress(ValueError):
        parts = urlsplit(address if "://" in address else f"http://{address}")
        plain = address.isprintable() and " " not in address and len(address) < 200
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and plain:
            port = "" if parts.port or "://" in address else f":{USUAL_PORT}"
            return f"{parts.scheme}://{parts.netloc}{port}{parts.path.rstrip('/')}/"
    raise InputError(f"{quoted(address)} is no address, such as 192.168.1.20:{USUAL_PORT}.")


def spoken(url: str) -> str:
    """As a person would type it. With no port, only its scheme says which is meant."""
    return (url.removeprefix("http://") if urlsplit(url).port else url).rstrip("/")


def allow_sockets(count: int) -> None:
    """A process on a Mac may have only 256 files open, unless it asks for more."""
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            if 0 < soft < count + 100:
                resource.setrlimit(resource.RLIMIT_NOFILE, (count + 100, hard))
