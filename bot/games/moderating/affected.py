"""Decide which players an override's announcement pings."""

from bot.games.session.session import GameSession
from bot.store.audit import Act, Entry
from rules import Faction, PublicView, pending


def bystanders(session: GameSession, before: PublicView, entry: Entry) -> list[Faction]:
    """List the players whom it touches besides the seat that it names, unless another post will ping them."""
    after = session.public
    match entry.act:
        case Act.REWIND | Act.MOVE:
            touched = set(before.survivors())
        case Act.ALTER | Act.ORDER | Act.DEFAULT:
            touched = {change.faction for change in entry.changes if change.faction}
            touched |= pending(before).keys() - pending(after).keys()
            touched |= {before.turn} - {after.turn}
        case _:
            return []
    asked = {faction for faction in pending(after) if not session.computer_decides(faction)}
    return [faction for faction in session.people() if faction in touched - asked and after.result is None]
