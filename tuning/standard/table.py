"""A game of the first half in the planner's own model."""

from random import Random

from bot.computer.standard.model import reading
from bot.computer.standard.model.forces import Around
from bot.computer.standard.model.rivals import Rivals
from bot.computer.standard.model.sketch import Sketch, pay_recruit
from rules import Faction, begin_standard
from rules.core.board import Hex
from rules.core.position.limits import MAX_STARS
from rules.files.standard.model import new_game
from rules.standard.components import FACTORY_CARDS
from rules.standard.terms import Currency

_SIZES = (2, 2, 2, 3, 4, 5)


class Table:
    """The sketches of one game, and what each one's turn does to the others."""

    def __init__(self, random: Random, sizes: tuple[int, ...] = _SIZES) -> None:
        factions = random.sample(list(Faction), random.choice(sizes))
        state = begin_standard(new_game(factions, random.getrandbits(63))).state
        public, self._random = state.public, random
        self.sketches = [reading.sketch(public, one, state.secrets.objectives[one]) for one in public.turn_order]
        self.tile, self._encounters = public.structure_bonus, frozenset(public.encounters)

    def seen_from(self, seat: int) -> tuple[Sketch, Rivals]:
        others = self.sketches[seat + 1 :] + self.sketches[:seat]
        rivals = Rivals(others, self.tile, factory_card=self._random.choice(list(FACTORY_CARDS)))
        own = self.sketches[seat].copy()
        own.forces = own.forces.amid(Around(frozenset(rivals.on), rivals.guarded, self._encounters, frozenset()))
        own.fought, own.chance, own.risk = False, 1.0, 0.0
        return own, rivals

    def settle(self, seat: int, end: Sketch, rivals: Rivals) -> None:
        """Take a turn: send home whom it beat, and pay the neighbours' recruits."""
        before, size = self.sketches[seat], len(self.sketches)
        self.sketches[seat], self._encounters = end, end.forces.around.encounters
        for place in sorted(rivals.on.keys() - end.forces.around.blocked):
            beaten = rivals.on[place]
            if place in rivals.guarded:
                attack = rivals.attack(before, end.forces.fighters_on(place), place)
                beaten.add(Currency.POWER, -(attack.their_power // 2))
                beaten.cards = max(0, beaten.cards - attack.their_cards + 1)
            _send_home(beaten, place)
        for neighbour in {(seat + 1) % size, (seat - 1) % size} if end.paid is not None else ():
            paid = pay_recruit(self.sketches[neighbour].copy(), end.paid)
            if paid.stars() < MAX_STARS:
                self.sketches[neighbour] = paid


def _send_home(own: Sketch, place: Hex) -> None:
    forces = own.forces
    staying = 1 - forces.stacks.get(place, 0) / len(forces.workers)
    own.stock = [round(held * staying) for held in own.stock]
    own.forces = forces.sent_home(frozenset({place}))
