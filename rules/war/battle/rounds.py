"""A round of a battle: its draw (rule 6.3), its winner (6.5), and what follows from it (6.7 to 6.9)."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from rules.core.board import BASE
from rules.core.factions import Faction
from rules.war import cards
from rules.war.battle import losses
from rules.war.draft import Draft
from rules.war.events import BattleEnded, CharacterRouted, Draw, Losses, RoundBegan, RoundFought, Showing
from rules.war.orders import Bid, Press
from rules.war.state import Force, Stage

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
            cards.draw(draft, side, 1, Draw.NUMBERS)


def press(draft: Draft, order: Press) -> None:
    begin_round(draft)


def attacker_wins(lead: int, attacking_mechs: int) -> bool:
    """Rule 6.5, when the attacker's total is `lead` above the defender's: a mech wins the attacker a tie."""
    return lead > 0 or (lead == 0 and attacking_mechs > 0)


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
    results = round_result(Force(*attack), Force(*defence), lead, stacked=stacked)
    attackers, defenders = (
        (one.left.divisions, one.left.mechs, one.left.character and not one.destroyed) for one in results
    )
    return results[0].won, attackers, defenders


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
        cards.draw(draft, loser.faction, 1, Draw.DEFEAT)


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
