"""The words for each event, as a clause that can stand alone or be joined to others."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.chat.words.changes import override_sentence
from rules.core.board import BASE_OWNER, Hex
from rules.core.events import Event, Overridden, Sealed, TurnBegan
from rules.core.factions import Faction
from rules.core.phrases import count, series
from rules.core.position.limits import MAX_POPULARITY, MAX_POWER, MAX_STARS, MAX_WORKERS
from rules.standard import events, mat
from rules.standard.components.phrases import BENEFITS, amount, cost, encounter_option, factory_card
from rules.standard.events import Cause
from rules.standard.orders import Bid, Load
from rules.standard.state import Ending, Force, Result
from rules.standard.terms import Currency, Slot, Star, Unit
from rules.standard.winning.objectives import OBJECTIVES
from rules.standard.winning.stars import GOALS

_SOURCES = {
    Cause.MONUMENT: "(monument)",
    Cause.ARMORY: "(armory)",
    Cause.RECRUIT: "from its recruit",
    Cause.BONUS: "(one-time bonus)",
    Cause.DEFEAT: "for its defeat",
}
_UNASKED = (Cause.MONUMENT, Cause.ARMORY, Cause.RECRUIT, Cause.DEFEAT)
_UPGRADES = {
    Slot.MOVE: "Move to {} units",
    Slot.COINS: "Move to {} coins",
    Slot.POWER: "Bolster to {} power",
    Slot.CARDS: "Bolster to {} cards",
    Slot.POPULARITY: "Trade to {} popularity",
    Slot.PRODUCE: "Produce to {} territories",
}
_UNITS = {Unit.WORKER: "a worker", Unit.MECH: "a mech", Unit.CHARACTER: "the character"}
_STAR_REASONS = {Star.OBJECTIVE: "an objective", Star.COMBAT: "winning a combat"}


@dataclass(frozen=True)
class Clause:
    """Who did what, and where or whence. One with no faction is a whole sentence in `verb`."""

    faction: Faction | None
    verb: str
    what: str = ""
    where: str = ""

    @property
    def predicate(self) -> str:
        return " ".join(filter(None, (self.verb, self.what, self.where)))


def clause(event: Event) -> Clause:
    for teller in (_course, _economy, _improvement, _movement, _combat, _card):
        if told := teller(event):
            return told
    raise ValueError(f"There are no words for {type(event).__name__}.")


def sentence(event: Event) -> str:
    told = clause(event)
    return f"{told.faction.label} {told.predicate}." if told.faction else told.verb


def _course(event: Event) -> Clause | None:
    match event:
        case TurnBegan(faction, number):
            return Clause(None, f"Round {number}: it is {faction.label}'s turn.")
        case events.ColumnChosen(faction, column):
            return Clause(faction, "chose", f"the {column.label} column")
        case events.TurnEnded(faction):
            return Clause(faction, "ended", "the turn")
        case events.StarPlaced(faction, star, total):
            earned_by = _STAR_REASONS.get(star) or f"{GOALS[star]} {star}"
            return Clause(faction, "placed", f"star {total} of {MAX_STARS}, for {earned_by}")
        case events.HalfEnded(result):
            return Clause(None, result_sentence(result))
        case Overridden():
            return Clause(None, override_sentence(event))
    return None


def _economy(event: Event) -> Clause | None:
    match event:
        case events.Paid(faction, price):
            return Clause(faction, "paid", cost(dict(price)))
        case events.Gained(faction, currency, 0, _):
            limit = MAX_POWER if currency is Currency.POWER else MAX_POPULARITY
            return Clause(faction, "stayed", f"at the limit of {limit} {currency}")
        case events.Gained(faction, currency, number, cause):
            return Clause(faction, "gained", amount(currency, number), _SOURCES.get(cause, ""))
        case events.CardsDrawn(faction, 0, _):
            return Clause(faction, "found", "no combat card left to draw")
        case events.CardsDrawn(faction, cards, cause):
            return Clause(faction, "drew", amount(Currency.CARDS, cards), _SOURCES.get(cause, ""))
        case events.GainForgone(faction, currency):
            return Clause(faction, "declined", f"a gain of {currency}")
        case events.CoinsGiven(faction, to, coins):
            return Clause(faction, "gave", f"{to.label} {count(coins, 'coin')}")
        case events.ResourcesGained(faction, place, resource, number, cause):
            return Clause(faction, _yielded(cause), f"{number} {resource}", f"on {place}")
        case events.WorkersGained(faction, place, workers, cause):
            gain = count(workers, "worker") if workers else f"no worker (all {MAX_WORKERS} are out)"
            return Clause(faction, _yielded(cause), gain, f"on {place}")
        case events.BottomActionPaid(faction, action, sources, card):
            paid = [f"{number} {mat.PAID_IN[action]} from {place}" for place, number in sources]
            return Clause(faction, "paid", series([*paid, f"a combat card ({card})"] if card else paid))
    return None


def is_empty_extra(event: Event) -> bool:
    """Say whether this is a gain that comes unasked, such as the armory's, and that a limit has cut to nothing."""
    match event:
        case events.Gained(_, _, 0, cause) | events.CardsDrawn(_, 0, cause):
            return cause in _UNASKED
    return False


def neighbours_pay(paid: Sequence[Event]) -> Clause:
    """Tell in one sentence what the neighbours' recruits on an action paid."""
    told = list(map(clause, paid))
    if not told[1:]:
        return told[0]
    names = series(one.faction.label for one in told if one.faction)
    return Clause(None, f"{names} each {told[0].verb} {told[0].what} from their recruits.")


def _yielded(cause: Cause) -> str:
    return "produced" if cause is Cause.PRODUCE else "gained"


def _improvement(event: Event) -> Clause | None:
    match event:
        case events.GainsDropped(faction, benefits):
            return Clause(faction, "could not take", series(BENEFITS[one] for one in benefits))
        case events.GainsDeclined(faction, benefits):
            return Clause(faction, "declined", series(BENEFITS[one] for one in benefits))
        case events.Upgraded(faction, slot, action):
            raised = _UPGRADES[slot].format(mat.SLOT_BASE[slot] + 1)
            return Clause(faction, "upgraded", f"{raised} ({action.capitalize()} costs 1 less)")
        case events.MechDeployed(faction, ability, place):
            return Clause(faction, "deployed", f"a mech with {ability.label}", f"on {place}")
        case events.Built(faction, structure, place):
            return Clause(faction, "built", f"the {structure}", f"on {place}")
        case events.Enlisted(faction, action):
            return Clause(faction, "enlisted", f"the {action.capitalize()} recruit")
    return None


def _movement(event: Event) -> Clause | None:
    match event:
        case events.Stepped():
            return march([event])
        case events.Halted(faction):
            return Clause(faction, "halted")
        case events.TrapSprung(faction, place, penalty, paid):
            loss = f"−{amount(Currency(penalty), paid)}" if paid else f"no {penalty} to lose"
            return Clause(faction, "sprang", f"the trap on {place} ({loss})")
        case events.WorkersSentHome(faction, place, workers, by, popularity):
            price = f" (−{popularity} popularity)" if popularity else ""
            return Clause(by, "sent", f"{count(workers, f'{faction.label} worker')} home from {place}{price}")
        case events.TrapsArmed(faction, places):
            return Clause(faction, "armed", f"the {'traps' if places[1:] else 'trap'} on {series(places)} again")
        case events.FlagPlaced(faction, place):
            return Clause(faction, "placed", "a flag", f"on {place}")
        case events.TrapPlaced(faction, place):
            return Clause(faction, "placed", "an armed trap", f"on {place}")
        case events.TokenDeclined(faction):
            return Clause(faction, "placed", "no token")
        case events.AttackerReturned(faction, unit, place, to, carried):
            return Clause(faction, "pulled back", f"{_UNITS[unit]} {place} → {_stop(faction, to)}{_with(carried)}")
    return None


def march(steps: Sequence[events.Stepped]) -> Clause:
    """Tell one unit's steps. A load that it kept all the way is named once."""
    first, kept = steps[0], len({step.load for step in steps}) == 1
    stops = [_stop(first.faction, step.to) + ("" if kept else _with(step.load)) for step in steps]
    route = " → ".join([_stop(first.faction, first.origin), *stops]) + (_with(first.load) if kept else "")
    return Clause(
        first.faction,
        "moved",
        f"the {first.unit} further, {route}" if first.onward else f"{_UNITS[first.unit]} {route}",
    )


def _stop(faction: Faction, place: Hex) -> str:
    if place not in BASE_OWNER:
        return place
    return "base" if BASE_OWNER[place] is faction else f"base {place}"


def _with(carried: Load) -> str:
    return f" (with {things})" if (things := load(carried)) else ""


def _combat(event: Event) -> Clause | None:
    match event:
        case events.CombatOpened(place, attacker, defender, attacking, defending):
            return Clause(
                attacker, f"({force(attacking)}) attacked", f"{defender.label} ({force(defending)}) at {place}"
            )
        case events.AbilityUsed(faction, ability, opponent, own, theirs):
            sides = (("", own), (f"{opponent.label} ", theirs))
            shifts = [f"{whose}{change:+} power" for whose, change in sides if change]
            effect = ", ".join(shifts).replace("-", "−") or "no effect"
            return Clause(faction, "used", f"{ability.label} ({effect})")
        case events.FireHeld(faction):
            return Clause(faction, "held", "its fire")
        case events.CardScouted(faction, opponent):
            return Clause(faction, "used", f"scout (a card from {opponent.label})")
        case Sealed(faction):
            return Clause(faction, "sealed", "a bid")
        case events.BidsRevealed(_, attack, defence, winner):
            won, lost = (attack, defence) if winner is attack.faction else (defence, attack)
            if won.total > lost.total:
                return Clause(winner, "won", f"by {bid_sum(won)} to {bid_sum(lost)}")
            bids = f"{bid_sum(won)} to {bid_sum(lost)}" if won.total else "as neither bid anything"
            return Clause(winner, "won", f"the tie, {bids}")
        case events.FightersWithdrew(faction, _, to, fighters):
            return Clause(
                faction, "retreated", "home" if to in BASE_OWNER else f"to the lake {to}", f"with {force(fighters)}"
            )
        case events.CombatEnded(place, winner):
            return Clause(winner, "holds", place) if winner else Clause(None, f"The combat at {place} was called off.")
    return None


def _card(event: Event) -> Clause | None:
    match event:
        case events.EncounterDrawn(faction, place, card):
            return Clause(faction, "drew", f"encounter {card}", f"on {place}")
        case events.OptionChosen(faction, card, option):
            return Clause(faction, "took", f"option {option} ({encounter_option(card, option)})")
        case events.MeanderDeclined(faction):
            return Clause(faction, "took", "no second option")
        case events.OfferShown(faction, cards):
            return Clause(faction, "saw", f"the offer of {count(cards, 'Factory card')}")
        case events.FactoryCardTaken(faction, card):
            return Clause(faction, "took", f"Factory card {card} ({factory_card(card)})")
        case events.ObjectiveRevealed(faction, card):
            return Clause(faction, "revealed", f"objective {card} ({OBJECTIVES[card].text})")
    return None


def result_sentence(result: Result) -> str:
    if result.ending is Ending.ABORTED:
        return "The game was stopped, with no result."
    first, *others = result.standings
    rest = series(f"{one.faction.label} {one.score}" for one in others)
    return f"{first.faction.label} won the game of Scythe with {first.score}, against {rest}."


def load(carried: Load) -> str:
    """Write a load such as "2 workers and 3 oil". An empty one has no words."""
    workers = [count(carried.workers, "worker")] if carried.workers else []
    return series([*workers, *(f"{number} {resource}" for resource, number in carried.resources)])


def force(units: Force) -> str:
    counted = [count(number, kind) for kind, number in (("mech", units.mechs), ("worker", units.workers)) if number]
    return series(["the character"] * units.character + counted)


def bid_sum(bid: Bid) -> str:
    """Write a bid such as "9 (5 power + card 4)". Power alone is just its number."""
    if not bid.cards:
        return f"{bid.power} power"
    cards = f"{'cards' if bid.cards[1:] else 'card'} {' + '.join(map(str, bid.cards))}"
    return f"{bid.total} ({f'{bid.power} power + ' if bid.power else ''}{cards})"
