"""When a draw serves the computer."""

from bot.computer.war import worth
from rules.core.factions import Faction
from rules.war.state import PublicView

_LOSING = 0.75  # of the strongest enemy's strength
_AHEAD = 1.18
_WEARY_FROM = 20  # the round from which it takes a draw unless it is ahead
_SPENT_FROM = 41  # from which it takes any: broke factions with only garrisons left can neither win nor lose
_DIVISION = 0.3  # points of strength
_COIN = 0.1


def wants_draw(public: PublicView, faction: Faction) -> bool:
    if public.round >= _SPENT_FROM:
        return True
    if worth.is_close(public, faction):
        return False
    return _share(public, faction) < (_AHEAD if public.round >= _WEARY_FROM else _LOSING)


def is_worth_proposing(public: PublicView, faction: Faction) -> bool:
    """Say whether the faction wants a draw, in a war that has dragged on so that the others may want one too."""
    dragging = public.round >= _WEARY_FROM and not any(worth.is_close(public, one) for one in public.survivors())
    return (dragging or public.round >= _SPENT_FROM) and wants_draw(public, faction)


def _share(public: PublicView, faction: Faction) -> float:
    return _strength(public, faction) / max(1.0, *(_strength(public, enemy) for enemy in public.enemies(faction)))


def _strength(public: PublicView, faction: Faction) -> float:
    army = public.armies[faction]
    return public.points(faction) + _DIVISION * (sum(army.divisions.values()) + army.aboard) + _COIN * army.coins
