"""What one side's turn does to the other in the model, and how the other then sees the table."""

from bot.computer.standard.model.economy import ACTIONS, RESOURCES
from bot.computer.standard.model.forces import PRODUCT, SIZE, Around
from bot.computer.standard.model.rivals import Rivals
from bot.computer.standard.model.sketch import Sketch, pay_recruit
from rules.core.board import LAKES, Hex
from rules.standard.terms import BonusTile, Currency

_FORLORN = 0.9  # an attack's chance, from which the defender saves its power


def facing(own: Sketch, rival: Sketch, tile: BonusTile, factory_card: int) -> tuple[Sketch, Rivals]:
    """Set the table for a side's turn, when its rival's has just ended."""
    rivals, new = Rivals([rival], tile, _piles(rival), factory_card=factory_card), own.copy()
    around = Around(frozenset(rivals.on), rivals.guarded, rival.forces.around.encounters, frozenset(rivals.piles))
    new.forces = own.forces.amid(around)
    new.fought, new.chance, new.risk = False, 1.0, 0.0
    return new, rivals


def _piles(own: Sketch) -> dict[Hex, list[int]]:
    """Guess where a side's resources lie: each kind with the most workers that make it, or else with the most units."""
    forces, piles = own.forces, dict[Hex, list[int]]()
    places = [place for place in forces.stacks if SIZE[place]]
    for kind, held in enumerate(own.stock):
        if held and places:
            makers = [place for place in places if PRODUCT[place] == kind]
            site = max(makers or places, key=lambda place: forces.stacks[place] + 2 * forces.fighters_on(place))
            piles.setdefault(site, [0] * len(RESOURCES))[kind] = held
    return piles


class Aftermath:
    """Finds what the ends of one turn leave of the rival. Ends that touch it alike share one sketch of it."""

    def __init__(self, own: Sketch, rivals: Rivals) -> None:
        self._own, self._rivals, self._rival = own, rivals, rivals.sketches[0]
        self._land = self._rival.forces.estate.claims.union(rivals.on, LAKES)
        self._recruits = [ACTIONS.index(action) for action in self._rival.economy.made.recruits]
        self._found: dict[tuple[frozenset[Hex], int | None, bool], Sketch] = {}

    def of(self, end: Sketch) -> Sketch:
        key = self._land & end.forces.held, end.paid if end.paid in self._recruits else None, end.chance < _FORLORN
        found = self._found.get(key)
        if found is None:
            found = self._found[key] = self._struck(*key)
        return found

    def _struck(self, entered: frozenset[Hex], paid: int | None, fought_back: bool) -> Sketch:
        """Send its units home from the territories entered, without the resources there, and pay a recruit."""
        rival, forces, nowhere = self._rival.copy(), self._rival.forces, frozenset[Hex]()
        for place in entered:
            if pile := self._rivals.piles.get(place):
                rival.stock = [max(0, held - lost) for held, lost in zip(rival.stock, pile, strict=True)]
        if fought_back and (beaten := entered & self._rivals.guarded):
            attack = self._rivals.attack(self._own, 1, min(beaten))
            rival.add(Currency.POWER, -attack.their_power)
            rival.cards = max(0, rival.cards - attack.their_cards + 1)  # the loser draws one
        if not entered.isdisjoint(self._rivals.on):
            forces = forces.sent_home(entered)
        rival.forces = forces.amid(Around(entered, nowhere, self._own.forces.around.encounters, nowhere))
        return rival if paid is None else pay_recruit(rival, paid)
