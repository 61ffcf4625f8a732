"""Earning and placing stars (rules S9.1 and S9.2)."""

from collections.abc import Mapping

from rules.core.factions import Faction, Structure
from rules.core.limits import MAX_MECHS, MAX_POPULARITY, MAX_POWER, MAX_STARS, MAX_WORKERS
from rules.standard import ending, events
from rules.standard.components import FACTION_ABILITY
from rules.standard.draft import Draft
from rules.standard.state import Ending, Player
from rules.standard.terms import BottomAction, FactionAbility, Slot, Star

GOALS: Mapping[Star, int] = {
    Star.UPGRADES: len(Slot),
    Star.MECHS: MAX_MECHS,
    Star.STRUCTURES: len(Structure),
    Star.RECRUITS: len(BottomAction),
    Star.WORKERS: MAX_WORKERS,
    Star.POPULARITY: MAX_POPULARITY,
    Star.POWER: MAX_POWER,
}
_COMBAT_STARS = 2


def progress(player: Player) -> tuple[int, ...]:
    """Count what a faction has toward each of `GOALS`, in their order."""
    pieces = len(player.upgrades), len(player.mechs), len(player.structures), len(player.recruits), len(player.workers)
    return (*pieces, player.popularity, player.power)


def due(player: Player) -> list[Star]:
    """List the stars whose goals a faction meets, and that it has not placed."""
    goals = zip(GOALS.items(), progress(player), strict=True)
    return [star for (star, goal), reached in goals if reached >= goal and star not in player.stars]


def limit(faction: Faction, star: Star) -> int:
    """Find how many stars of one kind a faction may have."""
    if star not in GOALS and FACTION_ABILITY[faction] is FactionAbility.DOMINATE:
        return MAX_STARS
    return _COMBAT_STARS if star is Star.COMBAT else 1


def tally(faction: Faction, player: Player, star: Star) -> tuple[int, int | None]:
    """Give what a faction has toward a star, and the goal. For objectives and combat: its stars, and their limit."""
    if star in GOALS:
        return dict(zip(GOALS, progress(player), strict=True))[star], GOALS[star]
    most = limit(faction, star)
    return player.stars.count(star), None if most == MAX_STARS else most


def may_earn(faction: Faction, player: Player, star: Star) -> bool:
    return player.stars.count(star) < limit(faction, star)


def place_stars(draft: Draft, earner: Faction | None = None, earned: Star | None = None) -> None:
    """Place the stars that are due, with one just `earned` for an objective or a combat. A sixth ends the half."""
    public = draft.public
    for faction in public.clockwise(public.turn):
        player = public.factions[faction]
        placing = due(player)
        if faction is earner and earned and may_earn(faction, player, earned):
            placing.append(earned)
        for star in placing:
            stars = tuple(sorted((*draft.player(faction).stars, star)))
            draft.change_faction(faction, stars=stars)
            draft.tell(events.StarPlaced(faction, star, len(stars)))
            if len(stars) == MAX_STARS:
                ending.end_half(draft, Ending.SIXTH_STAR, faction)
                return
