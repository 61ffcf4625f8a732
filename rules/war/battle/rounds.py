"""Rules 6.3, 6.5 and 6.7 to 6.10: the rounds of a battle, and how it ends."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from rules.core.board import BASE, Hex
from rules.core.factions import Faction, Unit
from rules.war.battle import losses
from rules.war.draft import Draft, draw_cards
from rules.war.events import BattleEnded, CharacterRouted, Draw, Losses, Retreated, RoundBegan, RoundFought, Showing
from rules.war.movement.mechs import shifted
from rules.war.orders import Bid, Press, Retreat
from rules.war.state import Army, Arrival, Force, PublicView, Stage

# A round of a battle: its draw (rule 6.3), its winner (6.5), and what follows from it (6.7 to 6.9).

DRAW_FROM = 5

Units: TypeAlias = tuple[int, int, bool]
"""A force's divisions, mechs and character."""


class SideResult(NamedTuple):
    """What a round does to one side."""

    won: bool
    losses: Losses
    left: Force
    destroyed: bool


def _force(draft: Draft, side: Faction) -> Force:
    return draft.army(side).force(draft.battle.territory)


def begin_round(draft: Draft) -> None:
    draft.change_battle(stage=Stage.BIDS, round=draft.battle.round + 1)
    draft.tell(RoundBegan(draft.battle.round))
    for side in draft.battle.sides:
        if _force(draft, side).divisions >= DRAW_FROM:
            draw_cards(draft, side, 1, Draw.NUMBERS)


def press(draft: Draft, order: Press) -> None:
    begin_round(draft)


def attacker_wins(lead: int, attacking_mechs: int) -> bool:
    """Rule 6.5, when the attacker's total is `lead` above the defender's: a mech wins the attacker a tie."""
    return lead > 0 or (lead == 0 and attacking_mechs > 0)


@lru_cache(maxsize=1 << 12)
def round_result(attack: Force, defence: Force, lead: int, *, stacked: bool) -> tuple[SideResult, SideResult]:
    """Rules 6.5, 6.6 and 6.8: work out a round for the attacker and the defender, and change nothing."""
    won = attacker_wins(lead, attack.mechs)
    attackers = losses.round_losses(attack, defence, attacking=True, won=won, margin=abs(lead), stacked=stacked)
    defenders = losses.round_losses(defence, attack, attacking=False, won=not won, margin=abs(lead), stacked=stacked)
    return _side_result(attack, attackers, won=won), _side_result(defence, defenders, won=not won)


def _side_result(before: Force, lost: Losses, *, won: bool) -> SideResult:
    """Rule 6.8. Only a character that began the battle alone can begin a round alone."""
    left = Force(before.divisions - lost.divisions, before.mechs - lost.mechs, before.character)
    alone = not (before.divisions or before.mechs)
    return SideResult(won, lost, left, destroyed=not won if alone else not (left.divisions or left.mechs))


@lru_cache(maxsize=1 << 14)
def survivors(attack: Units, defence: Units, lead: int, stacked: bool) -> tuple[bool, Units, Units]:
    """Give `round_result` on bare numbers, for looking ahead: whether the attacker won, and what each side has left."""
    won, margin = attacker_wins(lead, attack[1]), abs(lead)
    return (
        won,
        _left(attack, defence[0] > 0, True, won, 0 if won else margin, stacked),
        _left(defence, attack[0] > 0, False, not won, margin if won else 0, stacked),
    )


@lru_cache(maxsize=1 << 14)
def _left(own: Units, faces_divisions: bool, attacking: bool, won: bool, beaten_by: int, stacked: bool) -> Units:
    """Give what one side has left. It takes only what bears on that, so that most answers are in the cache."""
    before, other = Force(*own), Force(int(faces_divisions))
    lost = losses.round_losses(before, other, attacking=attacking, won=won, margin=beaten_by, stacked=stacked)
    result = _side_result(before, lost, won=won)
    return result.left.divisions, result.left.mechs, result.left.character and not result.destroyed


def resolve(draft: Draft, attack: Bid, defence: Bid) -> None:
    """Fight a round with the revealed bids."""
    forces = _force(draft, attack.faction), _force(draft, defence.faction)
    results = round_result(*forces, attack.total - defence.total, stacked=draft.public.house_rules.stacked_attrition)
    showings, fallen = [], []
    for bid, result in zip((attack, defence), results, strict=True):
        losses.suffer(draft, bid.faction, result.losses)
        showings.append(Showing(bid, result.losses, result.left))
        fallen += [bid.faction] if result.destroyed else []
    winner, loser = (attack, defence) if results[0].won else (defence, attack)
    draft.tell(RoundFought(showings[0], showings[1], winner.faction))
    console(draft, loser)
    _follow_up(draft, fallen)


def console(draft: Draft, loser: Bid) -> None:
    """Rule 6.7: a loser who bid anything draws a card."""
    if loser.total >= 1:
        draw_cards(draft, loser.faction, 1, Draw.DEFEAT)


def _follow_up(draft: Draft, fallen: list[Faction]) -> None:
    for side in fallen:
        if _force(draft, side).character:
            draft.change_army(side, character=BASE[side])
            draft.tell(CharacterRouted(side))
    if fallen:
        close(draft, draft.battle.opponent(fallen[0]) if len(fallen) == 1 else None)
    else:
        draft.change_battle(stage=Stage.PRESS)


def close(draft: Draft, victor: Faction | None) -> None:
    place = draft.battle.territory
    if not draft.battle.in_air:
        draft.change_move(arrivals=tuple(arrival for arrival in draft.move.arrivals if arrival.territory != place))
    draft.change(battle=None)
    draft.tell(BattleEnded(place, victor))


# Rule 6.10: the attackers go back where they came from.


def retreat(draft: Draft, order: Retreat) -> None:
    withdraw(draft, order.faction, draft.battle.territory)
    close(draft, draft.battle.defender)


def withdraw(draft: Draft, faction: Faction, place: Hex) -> None:
    """Send the attackers on a territory back."""
    lost, army = stranded(draft.public, place), draft.army(faction)
    returned = tuple(one for one in draft.move.arrivals if one.territory == place and _has_way_back(army, one))
    for arrival in returned:
        _go_back(draft, faction, arrival)
    draft.destroy_divisions(faction, place, lost)
    draft.tell(Retreated(faction, returned, lost))


def stranded(public: PublicView, place: Hex) -> int:
    """Count the dropped divisions that a retreat would lose, because their airship is gone."""
    army, arrivals = public.armies[public.turn], public.move.arrivals if public.move else ()
    return sum(one.divisions for one in arrivals if one.territory == place and not _has_way_back(army, one))


def _has_way_back(army: Army, arrival: Arrival) -> bool:
    return arrival.unit is not Unit.AIRSHIP or army.airship == arrival.territory


def _go_back(draft: Draft, faction: Faction, arrival: Arrival) -> None:
    draft.add_divisions(faction, arrival.territory, -arrival.divisions)
    if arrival.unit is Unit.AIRSHIP:
        draft.change_army(faction, aboard=draft.army(faction).aboard + arrival.divisions)
        return
    draft.add_divisions(faction, arrival.origin, arrival.divisions)
    if arrival.unit is not Unit.CORPS:
        draft.public = shifted(draft.public, faction, arrival.unit, arrival.territory, arrival.origin)
