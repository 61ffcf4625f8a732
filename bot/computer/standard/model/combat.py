"""The model's combats, which have one expected outcome and a chance."""

from typing import NamedTuple

from bot.computer.standard.model.sketch import Sketch
from rules.core import combat
from rules.core.board import Hex
from rules.core.factions import Ability

USUAL_CARD = 3.1

_HOLDS_BACK = 0.2  # how often a defender that is sure to win bids too little
_PICKED_CARD = 1.5  # more, for the best of a large hand
_EVEN_CHANCE, _PER_POINT = 0.62, 0.15  # of an attack with the defender's expected bid, and for each point above


class Attack(NamedTuple):
    """An attack's chance, and what each side is expected to spend."""

    chance: float
    power: int
    cards: int
    their_power: int
    their_cards: int


def attack(own: Sketch, fighters: int, enemy: Sketch, place: Hex, hand: tuple[int, ...] = ()) -> Attack:
    """Foresee an attack with so many fighters. `hand` has the attacker's cards where they are known, the best first."""
    defenders, workers = enemy.forces.fighters_on(place), enemy.forces.stacks.get(place, 0)
    gained, taken, extra = _abilities(own, place, fighters, 0, attacking=True)
    their_gain, lost, their_extra = _abilities(enemy, place, defenders, workers, attacking=False)
    power = max(0, min(combat.MAX_BID, own.power + gained + lost))
    their_power = max(0, min(combat.MAX_BID, enemy.power + their_gain + taken))
    scouted = _scouts(own, enemy) - _scouts(enemy, own)
    cards = min(fighters + extra, own.cards + scouted)
    their_cards = min(defenders + their_extra, enemy.cards - scouted)
    known = hand[:cards]
    played = sum(known) + _best_cards(cards - len(known), own.cards + scouted - len(known))
    lead = power + played - their_power - _best_cards(their_cards, enemy.cards - scouted)
    chance = _chance(lead, their_cards)
    spare = max(0, int(lead) - bool(their_cards))
    return Attack(chance, max(0, power - spare - gained - lost), cards - scouted, their_power, their_cards + scouted)


def _chance(lead: float, their_cards: int) -> float:
    if not their_cards:
        return 1.0 if lead >= 0 else _HOLDS_BACK
    return min(1.0, max(0.05, _EVEN_CHANCE + _PER_POINT * lead))


def _scouts(own: Sketch, enemy: Sketch) -> bool:
    return enemy.cards > 0 and Ability.SCOUT in own.forces.routes.abilities


def _best_cards(played: int, held: int) -> float:
    return played * (USUAL_CARD + _PICKED_CARD * (1 - played / held)) if played > 0 else 0


def _abilities(side: Sketch, place: Hex, fighters: int, workers: int, *, attacking: bool) -> tuple[int, int, int]:
    """Find what a side's abilities do to its own power and to its opponent's, and the further cards that they allow."""
    state, own, theirs = side.forces.routes.own, 0, 0
    for ability in state.abilities:
        if shift := combat.power_shift(ability, state, place, attacking=attacking, alone=fighters + workers == 1):
            own, theirs = own + shift[0], theirs + shift[1]
    if Ability.ARTILLERY in state.abilities and side.power >= combat.ARTILLERY_COST:
        own, theirs = own - combat.ARTILLERY_COST, theirs - combat.ABILITY_POWER
    return own, theirs, combat.has_suiton(state, place) + (workers > 0 and Ability.PEOPLES_ARMY in state.abilities)
