"""Rule 4.8: traps, and shinobi's arming of them (rule 4.7)."""

from rules.core.board import Hex
from rules.core.factions import TRAPPER, Ability, Faction, Penalty
from rules.war import cards
from rules.war.draft import Draft
from rules.war.events import TrapsArmed, TrapSprung
from rules.war.state import PublicView

COST = {Penalty.POWER: 3, Penalty.COINS: 4, Penalty.CARDS: 2}


def armed_against(public: PublicView, faction: Faction, place: Hex) -> bool:
    return faction is not TRAPPER and TRAPPER in public.armies and place in public.armies[TRAPPER].traps


def spring(draft: Draft, faction: Faction, place: Hex) -> None:
    if not armed_against(draft.public, faction, place):
        return
    penalties = dict(draft.secrets.penalties)
    penalty = penalties.pop(place)
    draft.change_secrets(penalties=penalties)
    draft.change_army(TRAPPER, traps=tuple(sorted(penalties)), sprung={**draft.army(TRAPPER).sprung, place: penalty})
    draft.tell(TrapSprung(faction, place, penalty, _pay(draft, faction, penalty)))


def _pay(draft: Draft, faction: Faction, penalty: Penalty) -> int:
    """Take the penalty as far as the faction can pay it, and return how much that was."""
    match penalty:
        case Penalty.POWER:
            return -draft.add_power(faction, -COST[penalty])
        case Penalty.COINS:
            coins = draft.army(faction).coins
            paid = min(coins, COST[penalty])
            draft.change_army(faction, coins=coins - paid)
            return paid
        case Penalty.CARDS:
            lost = cards.take_at_random(draft, faction, COST[penalty])
            cards.discard(draft, lost)
            return len(lost)
        case Penalty.POPULARITY:
            return 0


def rearm(draft: Draft, faction: Faction) -> None:
    """With shinobi, a Move action's end arms every sprung trap under a mech or the character."""
    army = draft.army(faction)
    under = {place: penalty for place, penalty in army.sprung.items() if place in (army.character, *army.mechs)}
    if under and Ability.SHINOBI in army.abilities:
        penalties = {**draft.secrets.penalties, **under}
        sprung = {place: penalty for place, penalty in army.sprung.items() if place not in under}
        draft.change_secrets(penalties=penalties)
        draft.change_army(faction, traps=tuple(sorted(penalties)), sprung=sprung)
        draft.tell(TrapsArmed(faction, tuple(sorted(under))))
