"""Togawa's traps: springing them, and arming them again (rules 4.8 and S5.6)."""

from collections.abc import Collection, Mapping
from random import Random

from rules.core import cards
from rules.core.board import Hex
from rules.core.factions import TRAPPER, Ability, Faction, Penalty
from rules.core.position.draft import AnyDraft
from rules.core.position.state import Position

COST: Mapping[Penalty, int] = {Penalty.POWER: 3, Penalty.COINS: 4, Penalty.CARDS: 2, Penalty.POPULARITY: 2}


def armed_against(public: Position, faction: Faction, place: Hex) -> bool:
    trapper = public.factions.get(TRAPPER)
    return trapper is not None and faction is not TRAPPER and place in trapper.traps


def spring(draft: AnyDraft, place: Hex) -> Penalty:
    """Turn an armed trap face up."""
    penalties = dict(draft.secrets.penalties)
    penalty = penalties.pop(place)
    draft.change_secrets(penalties=penalties)
    sprung = {**draft.public.factions[TRAPPER].sprung, place: penalty}
    draft.change_faction(TRAPPER, traps=tuple(sorted(penalties)), sprung=sprung)
    return penalty


def pay(draft: AnyDraft, faction: Faction, penalty: Penalty) -> int:
    """Take power, coins or cards as far as the faction can pay, and return how much. Only one half has popularity."""
    match penalty:
        case Penalty.POWER:
            return -draft.add_power(faction, -COST[penalty])
        case Penalty.COINS:
            coins = draft.public.factions[faction].coins
            paid = min(coins, COST[penalty])
            draft.change_faction(faction, coins=coins - paid)
            return paid
        case Penalty.CARDS:
            lost = cards.take_at_random(draft, faction, COST[penalty])
            cards.discard(draft, lost)
            return len(lost)
        case Penalty.POPULARITY:
            return 0


def arm(draft: AnyDraft, traps: Mapping[Hex, Penalty]) -> None:
    """Put these traps face down, in place of any that have sprung there."""
    penalties = {**draft.secrets.penalties, **traps}
    sprung = {place: cost for place, cost in draft.public.factions[TRAPPER].sprung.items() if place not in traps}
    draft.change_secrets(penalties=penalties)
    draft.change_faction(TRAPPER, traps=tuple(sorted(penalties)), sprung=sprung)


def rearm(draft: AnyDraft, faction: Faction, fighters: Collection[Hex | None]) -> tuple[Hex, ...]:
    """With shinobi, arm the sprung traps under these fighters. Returns their territories."""
    own = draft.public.factions[faction]
    if Ability.SHINOBI not in own.abilities:
        return ()
    if under := {place: penalty for place, penalty in own.sprung.items() if place in fighters}:
        arm(draft, under)
    return tuple(sorted(under))


def imagine_penalties(public: Position, random: Random) -> dict[Hex, Penalty]:
    """Guess the armed traps' penalties. There is one trap of each kind, so those that have sprung come last."""
    trapper = public.factions.get(TRAPPER)
    if trapper is None:
        return {}
    kinds = sorted(random.sample(tuple(Penalty), len(Penalty)), key=lambda kind: kind in trapper.sprung.values())
    return dict(zip(trapper.traps, kinds, strict=False))
