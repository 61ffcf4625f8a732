"""Which stars the easy player heads for, and how long it expects the game to last."""

from collections.abc import Mapping

from bot.computer.standard.weights import WEIGHTS
from rules.core.position.limits import MAX_STARS
from rules.standard import mat
from rules.standard.state import PublicView
from rules.standard.terms import BottomAction, Resource, Slot, Star
from rules.standard.views import SeatView
from rules.standard.winning import stars

STAR_FOR: Mapping[BottomAction, Star] = {
    BottomAction.UPGRADE: Star.UPGRADES,
    BottomAction.DEPLOY: Star.MECHS,
    BottomAction.BUILD: Star.STRUCTURES,
    BottomAction.ENLIST: Star.RECRUITS,
}
USUAL_TURNS = 20
_TURNS_PER_STAR = 2.2
_COIN_EFFORT = 0.2  # a bottom action that pays coins is that much less of a chore for each


def turns_left(public: PublicView) -> float:
    """Estimate the turns that each faction has left. The first stars are slow to come, and the last quick."""
    missing = MAX_STARS - max(len(player.stars) for player in public.factions.values())
    return missing * _TURNS_PER_STAR + max(0, USUAL_TURNS - MAX_STARS * _TURNS_PER_STAR - public.round)


def focus(view: SeatView, stock: Mapping[Resource, int]) -> dict[Star, float]:
    """Rate the interest in each star from 0 to 1. It is high for the easiest ones that would make six."""
    efforts = _efforts(view, stock)
    easiest = sorted(effort for found in efforts.values() for effort in found)[: MAX_STARS - len(view.player.stars)]
    hardest = max(easiest, default=0)
    return {
        star: 0.5 ** (max(0, found[0] - hardest) / WEIGHTS.focus_spread) if found else 0
        for star, found in efforts.items()
    }


def _efforts(view: SeatView, stock: Mapping[Resource, int]) -> dict[Star, list[float]]:
    """Estimate the turns of work for each star of each kind that the faction may still earn."""
    player = view.player
    lacking = {star: goal - had for (star, goal), had in zip(stars.GOALS.items(), stars.progress(player), strict=True)}
    first = {
        Star.WORKERS: lacking[Star.WORKERS] * WEIGHTS.worker_effort,
        Star.POWER: lacking[Star.POWER] / mat.slot_value(player, Slot.POWER) * WEIGHTS.power_effort,
        Star.POPULARITY: lacking[Star.POPULARITY] / mat.slot_value(player, Slot.POPULARITY),
        Star.COMBAT: WEIGHTS.combat_effort,
        Star.OBJECTIVE: WEIGHTS.objective_effort,
    }
    for action, star in STAR_FOR.items():
        to_gather = max(0, lacking[star] * mat.bottom_cost(player, action) - stock[mat.PAID_IN[action]])
        each = WEIGHTS.action_effort - _COIN_EFFORT * mat.bottom_coins(player, action)
        first[star] = lacking[star] * each + to_gather * WEIGHTS.resource_effort
    left = {star: stars.limit(view.faction, star) - player.stars.count(star) for star in first}
    left[Star.OBJECTIVE] = min(left[Star.OBJECTIVE], len(view.objectives))
    return {star: [effort * (1 + earlier / 2) for earlier in range(left[star])] for star, effort in first.items()}
