"""All that one player of a room is told, as plain data. The phone's page only lays it out."""

from typing import Any

from ccq_tui.engine.core.tabular import plain
from ccq_tui.engine.room.group import Player
from ccq_tui.engine.room.room import Room
from ccq_tui.views.play.words import amount
from ccq_tui.views.room.portrait import Portrait

PROTOCOL = 1


def briefing(room: Room, portrait: Portrait, player: Player) -> dict[str, Any]:
    """`number` is that of the player's next move, so a higher one acknowledges the last."""
    news: dict[str, Any] = {
        "protocol": PROTOCOL,
        "title": portrait.title,
        "story": portrait.story,
        "name": player.name,
        "stage": room.stage,
        "round": room.round,
        "rounds": room.terms.rounds,
        "score": plain(player.score),
        "points": amount(player.score),
        "number": player.moves,
        "status": _status(room, portrait, player),
        "choosing": bool(player.group and not player.group.series.round_over),
        "seconds": None,
        "last": [],
    }
    if group := player.group:
        news |= portrait.scene(group.series, player.seat)
        if news["moves"] and not room.held:
            news["seconds"] = round(max(group.deadline - room.clock(), 0), 1)
    if played := player.last:
        seat = played.players.index(player)
        news["last"] = [*portrait.told(played, seat)]
        news["when"] = "Last round" if news["choosing"] else "This round"
        if seat in played.stood_in:
            news["last"].insert(0, "An agent stood in for you.")
    return news


def _status(room: Room, portrait: Portrait, player: Player) -> str:
    if room.stage == "over":
        return f"That was the last round. You scored {amount(player.score)}."
    if not player.group:
        when = "from the next round" if room.round else "when the host starts"
        return f"You are in. You will play {when}."
    series, seat = player.group.series, player.seat
    paused = "The host has paused the game." if room.held else ""
    if player.idle:
        cause = "The host closed the round" if player.closed else "Time ran out"
        return f"{cause}, so an agent stood in for you. {paused or 'You play again next round.'}"
    if series.round_over:
        return f"The round is over. {paused or 'The next begins soon.'}"
    if series.moves(seat):
        return "Your move."
    chosen, who = series.chosen(seat), "An agent" if player.group.agent_chose(seat) else "You"
    said = "" if chosen is None else f"{who} chose {portrait.labels(series.state, seat)[chosen]}. "
    return f"{said}Waiting for {'the others' if len(series.people) > 2 else 'your partner'}…"
