"""What `allout judge` says of the first half: a sentence for each event, and the position with its secrets."""

from collections.abc import Iterator

from rules.core.board import BASE_OWNER, Hex
from rules.core.events import Event
from rules.core.phrases import count, series
from rules.standard import components, events, mat
from rules.standard.decisions import pending
from rules.standard.events import Cause
from rules.standard.objectives import OBJECTIVES
from rules.standard.orders import Bid, Load
from rules.standard.state import Ending, Force, Result, State
from rules.standard.terms import Currency

_SOURCES = {
    Cause.MONUMENT: " by its monument",
    Cause.ARMORY: " by its armory",
    Cause.RECRUIT: " by its recruit",
    Cause.BONUS: " as a one-time bonus",
    Cause.DEFEAT: " for its defeat",
}


def standard_sentence(event: Event) -> str | None:
    """Tell an event that only the first half has. Any other, and one that its order already tells, gives None."""
    return _economy(event) or _improvement(event) or _movement(event) or _combat(event) or _card(event)


def _economy(event: Event) -> str | None:
    match event:
        case events.Paid(faction, cost):
            return f"{faction.label} paid {components.cost(dict(cost))}."
        case events.Gained(faction, currency, amount, cause):
            return f"{faction.label} gained {components.amount(currency, amount)}{_SOURCES.get(cause, '')}."
        case events.CardsDrawn(faction, cards, cause):
            return f"{faction.label} drew {components.amount(Currency.CARDS, cards)}{_SOURCES.get(cause, '')}."
        case events.GainForgone(faction, currency):
            return f"{faction.label} forwent a gain of {currency}."
        case events.CoinsGiven(faction, to, coins):
            return f"{faction.label} gave {to.label} {count(coins, 'coin')}."
        case events.ResourcesGained(faction, place, resource, amount):
            return f"{faction.label} gained {amount} {resource} on {place}."
        case events.WorkersGained(faction, place, workers):
            return f"{faction.label} gained {count(workers, 'worker')} on {place}."
        case events.BottomActionPaid(faction, action, sources, card):
            paid = [f"{number} {mat.PAID_IN[action]} from {place}" for place, number in sources]
            return f"{faction.label} paid {series([*paid, f'a card of value {card}'] if card else paid)} to {action}."
    return None


def _improvement(event: Event) -> str | None:
    match event:
        case events.GainsDropped(faction, benefits):
            return f"{faction.label} could not take {series(map(components.BENEFITS.__getitem__, benefits))}."
        case events.GainsDeclined(faction, benefits):
            return f"{faction.label} gave up {series(map(components.BENEFITS.__getitem__, benefits))}."
        case events.Upgraded(faction, slot, action):
            return f"{faction.label} upgraded its {slot} slot, and pays 1 less to {action}."
        case events.MechDeployed(faction, ability, place):
            return f"{faction.label} deployed a mech on {place}, and unlocked {ability}."
        case events.Built(faction, structure, place):
            return f"{faction.label} built its {structure} on {place}."
        case events.Enlisted(faction, action):
            return f"{faction.label} put a recruit on {action}."
        case events.StarPlaced(faction, star, total):
            return f"{faction.label} placed star {total}, for {star}."
        case events.HalfEnded(result):
            return _ending(result)
    return None


def _movement(event: Event) -> str | None:
    match event:
        case events.Stepped(faction, unit, origin, to, load):
            return f"{faction.label}'s {unit} stepped from {origin} to {to}{_with(load)}."
        case events.TrapSprung(faction, place, penalty, paid):
            return f"{faction.label} sprang the trap on {place}, and lost {components.amount(Currency(penalty), paid)}."
        case events.WorkersSentHome(faction, place, workers, by, popularity):
            cost = f", which cost {by.label} {popularity} popularity" if popularity else ""
            return f"{faction.label}'s {count(workers, 'worker')} on {place} went home{cost}."
        case events.TrapsArmed(faction, places):
            return f"{faction.label} armed its trap again on {series(places)}."
        case events.FlagPlaced(faction, place):
            return f"{faction.label} placed a flag on {place}."
        case events.TrapPlaced(faction, place):
            return f"{faction.label} placed an armed trap on {place}."
        case events.AttackerReturned(faction, unit, place, to, load):
            return f"{faction.label}'s {unit} went back from {place} to {to}{_with(load)}."
    return None


def _combat(event: Event) -> str | None:
    match event:
        case events.CombatOpened(place, attacker, defender, attacking, defending):
            return f"{attacker.label} ({_force(attacking)}) attacked {defender.label} ({_force(defending)}) at {place}."
        case events.AbilityUsed(faction, ability, opponent, own, theirs):
            shifts = [f"{one.label} {change:+} power" for one, change in ((faction, own), (opponent, theirs)) if change]
            return f"{faction.label} used {ability}: {series(shifts) or 'no effect'}."
        case events.CardScouted(faction, opponent):
            return f"{faction.label} took a card from {opponent.label} by scout."
        case events.BidsRevealed(_, attack, defence, winner):
            return f"{_bid(attack)}; {_bid(defence)}. {winner.label} won."
        case events.FightersWithdrew(faction, _, to, force):
            return f"{faction.label}'s {_force(force)} {_went(to)}."
        case events.CombatEnded(place, None):
            return f"The combat at {place} was called off."
    return None


def _card(event: Event) -> str | None:
    match event:
        case events.EncounterDrawn(faction, place, card):
            options = (f"\n{number}. {components.encounter_option(card, number).capitalize()}." for number in (1, 2, 3))
            return f"{faction.label} drew encounter card {card} on {place}:{''.join(options)}"
        case events.OfferShown(faction, cards):
            return f"{faction.label} is shown the offer of {count(cards, 'Factory card')}."
        case events.FactoryCardTaken(faction, card):
            return f"{faction.label} took Factory card {card}: {components.factory_card(card)}."
        case events.ObjectiveRevealed(faction, card):
            return f"{faction.label} revealed objective {card}: {OBJECTIVES[card].text}."
    return None


def _ending(result: Result) -> str:
    if result.ending is Ending.ABORTED:
        return "The game was stopped, with no result."
    return f"The first half is over: {series(f'{one.faction.label} {one.score}' for one in result.standings)}."


def _with(load: Load) -> str:
    workers = [count(load.workers, "worker")] if load.workers else []
    carried = [*workers, *(f"{number} {resource}" for resource, number in load.resources)]
    return f" with {series(carried)}" if carried else ""


def _force(force: Force) -> str:
    counted = [count(number, kind) for kind, number in (("mech", force.mechs), ("worker", force.workers)) if number]
    return series(["character"] * force.character + counted)


def _bid(bid: Bid) -> str:
    return f"{bid.faction.label} bid {' + '.join(map(str, (f'{bid.power} power', *bid.cards)))}"


def _went(to: Hex) -> str:
    return "went home" if to in BASE_OWNER else f"fled to {to}"


def standard_position(state: State) -> Iterator[str]:
    """Describe the board, each faction's secrets, and who must decide what."""
    from renderer import StandardScene, standard_map_text

    public, secrets = state.public, state.secrets
    for paragraph in standard_map_text(StandardScene(public)):
        heading, *lines = paragraph.split("\n")
        yield from (heading, *(f"  {line}" for line in lines))
    for faction in public.turn_order:
        hand, objectives = series(secrets.hands[faction]) or "empty", series(secrets.objectives[faction]) or "none"
        yield f"{faction.label}: {public.factions[faction].mat.label} mat. Hand: {hand}. Objectives: {objectives}."
    if owing := [f"{one.label} ({decision.replace('_', ' ')})" for one, decision in pending(public).items()]:
        yield f"Waiting for {series(owing)}."
