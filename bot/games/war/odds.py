"""Which odds a panel shows. It is a job for a worker."""

from bot.computer.war import odds
from rules import SeatView
from rules.core.board import Hex


def reckon(view: SeatView, place: Hex | None, more: int) -> list[odds.Odds]:
    public = view.public
    if place:
        found = [odds.attacking(view, place, more)]
    elif public.battle:
        found = [odds.in_battle(view)]
    else:
        found = [odds.attacking(view, one) for one in public.contested if public.turn is view.faction]
    return [one for one in found if one]
