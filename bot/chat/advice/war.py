"""Say what the computer's orders in the war would achieve. It is a job for a worker, so it imports no discord.py."""

from collections.abc import Iterator
from dataclasses import replace

from bot.chat.advice.combat import artillery, kept_back
from bot.chat.war.words import pieces
from bot.chat.war.words.battles import bid_sum
from bot.chat.words.text import percent
from bot.computer.war import odds
from bot.computer.war.plan_odds import of_bids
from bot.computer.war.threats.gates import weak_gates
from bot.games.types import Advice
from rules import Order, PublicView, SeatView
from rules.core.board import LAND, OVERLAND, POINTS, Hex, hexes_between
from rules.core.combat import highest_bid, power_limit
from rules.core.factions import Action
from rules.core.phrases import count, series
from rules.core.traps import armed_against
from rules.war import events, orders
from rules.war.actions import repeat_bar
from rules.war.battle.bids import card_limit
from rules.war.lookahead.imagining import before_turn_ends
from rules.war.lookahead.wording import in_words
from rules.war.movement.action import moves_left

_NOTICEABLE = 0.1  # a change in a chance; the odds are sampled, so a smaller one may be noise
_PROMISING = 0.5
_MOST_PLACES = 3


def explain(advice: Advice) -> tuple[list[str], list[str]]:
    """Word the orders, and the reasons for them."""
    before, last = advice.before, advice.orders[-1]
    if before.public.battle:
        reasons = _in_battle(before, last)
    else:
        reasons = _in_turn(advice) if before.public.round else _in_mobilization(before, last)
    return list(map(_step, advice.orders)), list(reasons)


def _step(order: Order) -> str:
    match order:
        case orders.Deploy(_, placement):
            return f"deploy {pieces.placement(placement)}"
        case orders.Exchange(_, gate, give):
            return f"take back {gate}" + (f", and give {give} for it" if give else "")
        case orders.Bid():
            return f"bid {bid_sum(order)}"
        case orders.Press():
            return "press on"
        case orders.End():
            return "end the turn"
    return in_words(order)


def _worth(public: PublicView, place: Hex) -> str:
    """Say what a territory is, such as "Nordic's gate" or "worth 2 points"."""
    owner = next((one for one in public.armies if place in public.gates(one)), None)
    return f"{owner.label}'s gate" if owner else f"worth {count(POINTS[place], 'point')}"


# Mobilization, where the others' deployments are unknown and there are no odds to give


def _in_mobilization(view: SeatView, order: Order) -> Iterator[str]:
    public = view.public
    if isinstance(order, orders.Exchange):
        yield f"{order.gate} is your gate, and you must take it back before you deploy."
        if order.give:
            yield f"{order.give} is worth {count(POINTS[order.give], 'point')}, and {order.gate} {POINTS[order.gate]}."
        return
    assert isinstance(order, orders.Deploy)
    after = replace(view, public=before_turn_ends(public, order))
    yield from (_posted(after, place) for place, _ in sorted(order.placement, key=lambda one: -one[1])[:_MOST_PLACES])
    pools = [
        f"{one.label} {pool}" for one in public.enemies(view.faction) if (pool := public.armies[one].deployment_pool)
    ]
    if pools:
        yield f"Divisions that the others deploy unseen: {series(pools)}."


def _posted(view: SeatView, place: Hex) -> str:
    """Say what the units on a hex guard, face or could take."""
    public, faction = view.public, view.faction
    if place in public.gates(faction) and public.house_rules.surrender != "off":
        return f"{place} is your gate, and would have {pieces.force(view.army.force(place))}."
    if facing := [one for one in sorted(OVERLAND[place]) if public.enemy_on(one, faction)]:
        return f"{place} faces the enemy on {series(facing)}."
    if free := sorted(OVERLAND[place] - public.control.keys()):
        return f"From {place}, one march reaches free land: {series(f'{one} (+{POINTS[one]})' for one in free)}."
    target = min(sorted(LAND - set(public.territories(faction))), key=lambda one: hexes_between(place, one))
    away = hexes_between(place, target)
    distance = "next to it" if away == 1 else f"{away} hexes off"
    return f"The nearest land to {place} that is not yours is {target}, {distance}."


# A turn


def _in_turn(advice: Advice) -> Iterator[str]:
    before, after = advice.before, advice.after
    if (result := after.public.result) and result.winner is before.faction:
        yield f"**That wins the war,** with {count(after.public.points(before.faction), 'point')}."
    gains = [*_land(before, after), *_blows(advice), *_attacks(after, advice.orders[-1]), *_means(advice)]
    yield from gains
    if after.public.result:
        return
    outlook = [*_defence(before, after), *_prospects(before, after)]
    yield from outlook
    if not (gains or outlook) or isinstance(advice.orders[0], orders.Produce):
        yield from (_posted(after, place) for place in _reinforced(before, after)[:_MOST_PLACES])
    if not gains:
        yield _standstill(before, advice.orders[0])
    if before.public.move is None and repeat_bar(before.public, before.faction, Action.MOVE):
        yield "Move is closed in this turn, since it was your last action."
    yield from _risks(advice)


def _standstill(view: SeatView, first: Order) -> str:
    public, faction = view.public, view.faction
    spent = isinstance(first, orders.End) and not moves_left(public, faction)
    kept = f"You keep your {count(public.points(faction), 'point')}, of the {public.target} that win."
    return "No unit may move any more. " * spent + kept


def _land(before: SeatView, after: SeatView) -> Iterator[str]:
    old, new = (set(view.public.territories(view.faction)) for view in (before, after))
    if old != new:
        changes = [
            f"{verb} {series(sorted(some))}" for verb, some in (("take", new - old), ("leave", old - new)) if some
        ]
        points = f"{before.public.points(before.faction)} → **{after.public.points(before.faction)}**"
        yield f"You {', and '.join(changes)}: {points} of the {before.public.target} points that win."


def _blows(advice: Advice) -> Iterator[str]:
    for event in advice.events:
        match event:
            case events.Surrendered(loser, victor, coins, _, _, divisions) if victor is advice.before.faction:
                spoils = f"{count(divisions, 'division')} and {count(coins, 'coin')}"
                yield f"{loser.label} surrenders, and you take its {spoils}."
            case events.Bombarded(_, place, enemy, destroyed):
                yield f"The bombardment destroys {destroyed} of {enemy.label}'s divisions on {place}."
            case events.Razed(_, place, owner, structure):
                yield f"{owner.label} loses its {structure}, which would hold {place} for it again if you left."


def _attacks(view: SeatView, last: Order) -> Iterator[str]:
    for place in view.public.contested:
        if found := odds.attacking(view, place):
            forces = f"{pieces.force(found.attackers)} against {pieces.force(found.defenders)}"
            yield f"**{percent(found.chance)}** to take {place}, which is {_worth(view.public, place)}: {forces}."
    if isinstance(last, orders.Engage):
        theirs = view.public.armies[last.enemy]
        yield (
            f"The loser's divisions aboard are destroyed: {theirs.aboard} of theirs, or {view.army.aboard} of yours. "
            f"You have {view.army.power} power against {theirs.power}."
        )


def _means(advice: Advice) -> Iterator[str]:
    public, old, new = advice.before.public, advice.before.army, advice.after.army
    enemies = {one.label: public.armies[one] for one in public.enemies(advice.before.faction)}
    for event in advice.events:
        match event:
            case events.PowerBolstered():
                name = max(enemies, key=lambda one: enemies[one].power)
                yield f"Your power for battles: {old.power} → **{new.power}**. {name} has {enemies[name].power}."
            case events.CardsDrawn(_, drawn, events.Draw.BOLSTER):
                yield f"Your cards: {old.hand_size} → **{old.hand_size + drawn}**. Each adds 2 to 5 to a bid."
            case events.Produced():
                sizes = [sum(army.divisions.values()) + army.aboard for army in (old, new)]
                yield f"Your divisions: {sizes[0]} → **{sizes[1]}**, with {count(new.coins, 'coin')} left."
            case events.CoinsGained(_, coins):
                yield f"Your coins: {old.coins} → **{old.coins + coins}**."
            case events.Passed():
                yield f"You keep your {count(old.coins, 'coin')}, and no action is barred as a repeat next turn."
    if new.airship and new.airship != old.airship and new.aboard:
        yield f"Your airship has {count(new.aboard, 'division')} aboard over {new.airship}, ready to drop."


def _reinforced(before: SeatView, after: SeatView) -> list[Hex]:
    """List the seat's territories that have gained units, the greatest gain first."""

    def gain(place: Hex) -> int:
        old, new = before.army.force(place), after.army.force(place)
        return new.divisions + new.mechs + new.character - old.divisions - old.mechs - old.character

    held = after.public.territories(after.faction)
    return sorted((place for place in held if gain(place) > 0), key=gain, reverse=True)


def _defence(before: SeatView, after: SeatView) -> Iterator[str]:
    """Tell of the territories that become safer against an enemy's next Move."""
    gates, threatened = before.public.gates(before.faction), [one.territory for one in odds.survey(before).threats]
    for place in dict.fromkeys([*gates, *threatened, *_reinforced(before, after)[:_MOST_PLACES]]):
        old, new = odds.holding(before, place), odds.holding(after, place)
        if old and new and new.chance - old.chance >= _NOTICEABLE:
            name = f"your gate {place}" if place in gates else place
            change = f"{percent(old.chance)} → **{percent(new.chance)}**"
            unspent = ", before what you bid in this turn" * bool(after.public.contested)
            yield f"Your chance to hold {name} against {new.attacker.label}'s next Move: {change}{unspent}."


def _prospects(before: SeatView, after: SeatView) -> Iterator[str]:
    """Tell of the best attack that the turn prepares."""
    if after.public.move is not None:
        return
    for new in odds.survey(after).attacks:
        old = odds.attacking(before, new.territory)
        if new.chance >= _PROMISING and new.chance - (old.chance if old else 0) >= _NOTICEABLE:
            change = f"{percent(old.chance) if old else 'out of reach'} → **{percent(new.chance)}**"
            place = f"{new.territory} ({_worth(after.public, new.territory)})"
            yield f"Your chance to take {place} with your next Move: {change}."
            return


def _risks(advice: Advice) -> Iterator[str]:
    before, after = advice.before, advice.after
    for place in sorted(after.army.ground - before.army.ground):
        if armed_against(before.public, before.faction, place):
            yield f"⚠️ The trap on {place} would spring, at a cost that you cannot see."
    for threat in weak_gates(after.public, after.faction) if after.public.move is None else ():
        yield f"⚠️ It leaves your gate {threat.gate} weak against {threat.enemy.label}."


# A battle


def _in_battle(view: SeatView, order: Order) -> Iterator[str]:
    public, battle = view.public, view.public.battle
    assert battle is not None
    enemy = battle.opponent(view.faction)
    theirs, place = public.armies[enemy], battle.territory
    their_means = f"{enemy.label} has {theirs.power} power and {count(theirs.hand_size, 'card')}"
    if isinstance(order, orders.Bid):
        yield from _bid(view, order)
        most = highest_bid(public, theirs, card_limit(public, enemy), view.hand)
        yield f"{their_means}, and can bid {most} at most."
    elif isinstance(order, orders.Artillery):
        yield artillery(view.army.power, theirs.power)
    elif found := odds.in_battle(view):
        losses = f"you would lose about {found.own_losses:.0f} more, and they {found.enemy_losses:.0f}"
        yield f"Fighting on gives **{percent(found.chance)}** to take {place}: {losses}."
        yield f"{their_means} left, and you {view.army.power} and {len(view.hand)}."
        if isinstance(order, orders.Retreat):
            yield f"A retreat ends the battle with {pieces.force(view.army.force(place))} left."
    if not battle.in_air:
        own = place in public.gates(view.faction)
        yield f"{place} is {'your gate' if own else _worth(public, place)}."


def _bid(view: SeatView, bid: orders.Bid) -> Iterator[str]:
    best = tuple(sorted(view.hand[::-1][: card_limit(view.public, view.faction)]))
    nothing, highest = orders.Bid(view.faction, 0), orders.Bid(view.faction, power_limit(view.army), best)
    chance, least, most = map(percent, of_bids(view, [bid, nothing, highest]))
    yield f"**{chance}** to win the battle."
    if bid.total < highest.total:
        yield f"Your highest bid, {highest.total}, would give {'no more' if most == chance else most}."
    if bid.total and least != chance:
        yield f"Bidding nothing would give {least}."
    yield from kept_back(view.army.power - bid.power, len(view.hand) - len(bid.cards))
