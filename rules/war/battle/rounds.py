"""A round of a battle: its draw (rule 6.3), its winner (6.5), and what follows from it (6.7 to 6.9)."""

from rules.core.board import BASE
from rules.core.factions import Faction
from rules.war import cards
from rules.war.battle import losses
from rules.war.draft import Draft
from rules.war.events import BattleEnded, CharacterRouted, Draw, RoundBegan, RoundFought, Showing
from rules.war.orders import Bid, Press
from rules.war.state import Force, Stage

DRAW_FROM = 5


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


def resolve(draft: Draft, attack: Bid, defence: Bid) -> None:
    battle = draft.battle
    before = {side: _force(draft, side) for side in battle.sides}
    attacker_wins = attack.total > defence.total or (attack.total == defence.total and before[attack.faction].mechs)
    winner, loser = (attack, defence) if attacker_wins else (defence, attack)
    showings = []
    for bid in (attack, defence):
        lost = losses.reckon(
            before[bid.faction],
            before[battle.opponent(bid.faction)],
            attacking=bid is attack,
            won=bid is winner,
            margin=winner.total - loser.total,
            house_rules=draft.public.house_rules,
        )
        losses.suffer(draft, bid.faction, lost)
        showings.append(Showing(bid, lost, _force(draft, bid.faction)))
    draft.tell(RoundFought(showings[0], showings[1], winner.faction))
    console(draft, loser)
    fallen = [side for side in battle.sides if _destroyed(before[side], _force(draft, side), side is winner.faction)]
    _follow_up(draft, fallen)


def console(draft: Draft, loser: Bid) -> None:
    """Rule 6.7."""
    if loser.total >= 1:
        cards.draw(draft, loser.faction, 1, Draw.DEFEAT)


def _destroyed(before: Force, after: Force, won: bool) -> bool:
    """Rule 6.8. Only a character that began the battle alone can begin a round alone."""
    alone = not (before.divisions or before.mechs)
    return not won if alone else not (after.divisions or after.mechs)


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
