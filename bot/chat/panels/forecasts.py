"""The odds on a panel, worked out off the event loop from the seat's own view."""

import logging
from functools import partial

from bot.chat.client import AllOutBot
from bot.chat.war.screens.odds import ASSUMED, brief
from bot.games.types import reckon
from rules import SeatView
from rules.core.board import Hex

log = logging.getLogger(__name__)


async def forecast(bot: AllOutBot, view: SeatView | None, place: Hex | None = None, more: int = 0) -> list[str]:
    """For an attack on `place` with `more` divisions, or else for the seat's battles. None if it fails."""
    if view is None or view.public.result or not (place or view.public.battle or view.public.contested):
        return []
    try:
        found = await bot.transactions.workers.run_short(partial(reckon, view, place, more))
    except Exception:
        log.exception("The odds could not be worked out")
        return []
    lines = [brief(one, view.faction) + (f" That is with all {more}." if more > 1 else "") for one in found]
    return [*lines, ASSUMED] if lines else []
