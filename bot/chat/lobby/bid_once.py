"""Offer the table setting "bid once" in a lobby."""

from bot.chat.messages.controls import Control, Route
from bot.games.types import Game, setup_of

SETTING = "once"
MEANING = "Fight every battle by plans, at one visit a side. Recommended for three or more people"
_OFFERED_FROM = 3


def _is_offered(game: Game) -> bool:
    setup = setup_of(game)
    return len(game.seats) >= _OFFERED_FROM and not (setup.bid_once or setup.ballot)


def advice(game: Game) -> list[str]:
    return ["💡 **Bid once** saves waiting: plans fight every battle."] * _is_offered(game)


def offer(game: Game) -> list[Control]:
    """Build the button that turns it on, once enough people have joined."""
    return [Control("Bid once", Route("options", f"{SETTING}.on"))] * _is_offered(game)


def switch(game: Game) -> list[Control]:
    return (
        [Control("Bid round by round", Route("options", f"{SETTING}.off"))] if setup_of(game).bid_once else offer(game)
    )
