"""Rule 6.6: what a round costs each side."""

from rules.core.factions import Faction, Unit
from rules.core.position.frozen import evolve, without_one
from rules.war.draft import Draft
from rules.war.events import Losses
from rules.war.state import Force


def round_losses(own: Force, other: Force, *, attacking: bool, won: bool, margin: int, stacked: bool) -> Losses:
    """Work out one side's losses from the forces with which the round began. `stacked` is `stacked_attrition`."""
    if not own.divisions:
        return Losses(defeat=0, margin=0, attrition=0, divisions=0, mechs=int(not won and own.mechs > 0))
    defeat = int(not won)
    by_margin = margin if not won and other.divisions else 0
    attrition = int(attacking and (won or stacked))
    return Losses(defeat, by_margin, attrition, min(own.divisions, defeat + by_margin + attrition), mechs=0)


def suffer(draft: Draft, side: Faction, losses: Losses) -> None:
    """Take a side's losses off the board."""
    battle = draft.battle
    draft.destroy_divisions(side, battle.territory, losses.divisions)
    if losses.mechs:
        draft.change_army(side, mechs=without_one(draft.army(side).mechs, battle.territory))
        draft.award_trophy(battle.opponent(side))
    if side is battle.attacker and (losses.divisions or losses.mechs):
        _thin_arrivals(draft, losses.divisions, losses.mechs)


def _thin_arrivals(draft: Draft, divisions: int, mechs: int) -> None:
    """Rule 6.10: losses are taken from the units that arrived last."""
    left = []
    for arrival in reversed(draft.move.arrivals):
        if arrival.territory != draft.battle.territory:
            left.append(arrival)
        elif mechs and arrival.unit is Unit.MECH:
            mechs -= 1
        else:
            lost = min(divisions, arrival.divisions)
            divisions -= lost
            if lost < arrival.divisions or arrival.unit in (Unit.MECH, Unit.CHARACTER):
                left.append(evolve(arrival, {"divisions": arrival.divisions - lost}))
    draft.change_move(arrivals=tuple(reversed(left)))
