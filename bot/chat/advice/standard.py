"""Say what the computer's orders in the first half would achieve. A job for a worker, so it imports no discord.py."""

from collections.abc import Iterator

from bot.chat.advice.combat import artillery, kept_back
from bot.chat.standard.screens import odds
from bot.chat.standard.screens.wording import STRUCTURE_USES
from bot.chat.standard.words.events import bid_sum
from bot.games.types import Advice
from rules.core.board import FACTORY, TERRAIN, Terrain, hexes_between
from rules.core.orders import Order
from rules.core.phrases import count, series
from rules.core.position.limits import MAX_STARS, MAX_WORKERS
from rules.core.traps import armed_against
from rules.standard import events, mat, orders
from rules.standard.actions.produce import YIELDS
from rules.standard.components import phrases
from rules.standard.lookahead.wording import in_words
from rules.standard.referee import bar
from rules.standard.terms import Currency, Star
from rules.standard.views import SeatView
from rules.standard.winning import objectives, stars
from rules.standard.winning.scoring import score, scorecard, standings

_PLAIN: dict[type[Order], str] = {
    orders.Halt: "stop moving",
    orders.Decline: "take nothing more",
    orders.End: "end the turn",
}


def explain(advice: Advice) -> tuple[list[str], list[str]]:
    """Word the orders, and the reasons for them."""
    before = advice.before
    steps = [step for order in advice.orders if (step := _step(before, order))]
    reasons = _in_combat(before, advice.orders[0]) if before.public.combat else _in_turn(advice)
    return steps + [f"see {advice.reveals}"] * bool(advice.reveals), list(reasons)


def _step(view: SeatView, order: Order) -> str:
    match order:
        case orders.Choose(_, column):
            return f"choose the {column.label} column"
        case orders.Pay(_, sources, card):
            paid = [f"{number} from {place}" for place, number in sources] + [f"card {card}"] * bool(card)
            return f"pay for the bottom action: {series(paid)}"
        case orders.Bid():
            return f"bid {bid_sum(order)}"
        case orders.ChooseOption(_, option) if view.public.encounter:
            return f"take option {option}: {phrases.encounter_option(view.public.encounter.card, option)}"
        case orders.TakeCard(_, card):
            return f"take Factory card {card}"
    return _PLAIN.get(type(order)) or in_words(order)


def _in_turn(advice: Advice) -> Iterator[str]:
    before, after = advice.before, advice.after
    yield from _stars(advice)
    if (result := after.public.result) and result.standings:
        scores = series(f"{one.faction.label} {one.score}" for one in result.standings)
        yield f"That ends Scythe{', and you win' * (result.winner is before.faction)}: {scores}."
        return
    yield from _combats(after)
    yield from _lasting_gains(advice)
    yield from _progress(advice)
    yield from _resources(before, after)
    yield from _places(advice)
    if isinstance(advice.orders[0], orders.End) and before.public.open_rows:
        refusal = bar(before.public, before.faction, orders.Pay)
        yield from [f"{refusal.reason}."] if refusal else []
    elif isinstance(advice.orders[0], orders.End):
        yield "No action is left in this turn."
    yield _score(before, after)
    if advice.war_follows and (was := _divisions(before)) != (now := _divisions(after)):
        yield f"Your divisions for the war, if this half ended then: {was} → **{now}**."
    yield from _risks(advice)


def _stars(advice: Advice) -> Iterator[str]:
    before, after = advice.before, advice.after
    for event in advice.events:
        if isinstance(event, events.StarPlaced) and event.faction is before.faction:
            yield f"⭐ It earns your star for {event.star}: **{event.total}** of {MAX_STARS}."
    for card in sorted(set(objectives.holding(after)) - set(objectives.holding(before))):
        yield f"Your objective {card} would then hold: {objectives.OBJECTIVES[card].text}."


def _combats(view: SeatView) -> Iterator[str]:
    for place in view.public.contested:
        star = " A win earns a star." * stars.may_earn(view.faction, view.player, Star.COMBAT)
        pile = sum(view.public.resources.get(place, {}).values())
        yield odds.of_attack(view, place) + star + f" The winner has its {count(pile, 'resource')}." * bool(pile)


def _lasting_gains(advice: Advice) -> Iterator[str]:
    view, player = advice.before, advice.after.player
    for event in advice.events:
        match event:
            case events.MechDeployed(faction, ability):
                effect = phrases.ability_effect(ability, faction, len(view.public.factions))
                yield f"{ability.label.capitalize()}, for your mechs and character: {effect}."
            case events.Built(_, structure):
                yield f"The {structure}: {STRUCTURE_USES[structure]}."
            case events.Upgraded(_, slot, action):
                cost = f"{mat.bottom_cost(player, action)} {mat.PAID_IN[action]}"
                better = f"{slot} {mat.SLOT_BASE[slot]} → **{mat.slot_value(player, slot)}**"
                yield f"The upgrade lasts all game: {better}, and {action} costs only {cost}."
            case events.Enlisted(_, action):
                pay = phrases.amount(mat.RECRUIT_PAY[action], 1)
                yield f"The recruit pays {pay} whenever you or a neighbour takes {action}."
            case events.FactoryCardTaken(_, card):
                yield f"The card is a fifth column: {phrases.factory_card(card)}, and then move a unit."
            case events.FlagPlaced(_, place):
                yield f"Your flag stays on {place} for good, and with rally your fighters can step to it."
            case events.TrapPlaced(_, place):
                yield f"The trap holds {place} for you when your units have left, until an enemy enters."


def _progress(advice: Advice) -> Iterator[str]:
    """Tell of the stars that come nearer, and of the cards that are drawn."""
    old, new = advice.before.player, advice.after.player
    rows = zip(stars.GOALS.items(), stars.progress(old), stars.progress(new), strict=True)
    nearer = [
        f"{star} {was} → **{now}** of {goal}" for (star, goal), was, now in rows if now > was and star not in new.stars
    ]
    if nearer:
        yield f"Towards stars: {series(nearer)}."
    if new.power > old.power and Star.POWER in old.stars:
        yield f"Your power for combats: {old.power} → **{new.power}**."
    own = (one for one in advice.events if isinstance(one, events.CardsDrawn) and one.faction is advice.before.faction)
    if drawn := sum(one.cards for one in own):
        yield f"You draw {phrases.amount(Currency.CARDS, drawn)}, to bid with in combats."


def _resources(before: SeatView, after: SeatView) -> Iterator[str]:
    old, new = (view.public.stock(view.faction) for view in (before, after))
    for action, resource in mat.PAID_IN.items():
        if new[resource] > old[resource]:
            cost = mat.bottom_cost(after.player, action)
            enough = "enough" if new[resource] >= cost else f"{cost - new[resource]} short"
            yield f"Your {resource}: {old[resource]} → **{new[resource]}**, which is {enough} to {action}."


def _places(advice: Advice) -> Iterator[str]:
    """Tell what the units that move could do where they arrive."""
    public, old, new = advice.before.public, advice.before.player, advice.after.player
    if not any(isinstance(event, events.Stepped) for event in advice.events) and not advice.reveals:
        return
    yields = {**YIELDS, **({Terrain.VILLAGE: "workers"} if len(new.workers) < MAX_WORKERS else {})}
    arrived = [place for place in new.workplaces if place not in old.workplaces and TERRAIN[place] in yields]
    if arrived:
        yield f"You could then produce {series(f'{yields[TERRAIN[place]]} on {place}' for place in arrived)}."
    prizes = {place: f"the encounter on {place}" for place in public.encounters}
    prizes |= {} if old.factory_card else {FACTORY: "the Factory, where it gets a fifth column"}
    if (
        prizes
        and new.character not in advice.after.public.contested
        and (new.character != old.character or advice.reveals)
    ):
        nearest = min(prizes, key=lambda place: hexes_between(new.character, place))
        was, now = (hexes_between(player.character, nearest) for player in (old, new))
        if now == 0:
            yield f"Your character reaches {prizes[nearest]}."
        elif now < was:
            yield f"Your character comes nearer to {prizes[nearest]}."


def _score(before: SeatView, after: SeatView) -> str:
    old, new = (scorecard(view.public, view.faction) for view in (before, after))
    rival = max(after.public.clockwise(after.faction)[1:], key=lambda one: score(after.public, one))
    changes = {
        "coins": new.coins - old.coins,
        "stars": new.stars * new.per_star - old.stars * old.per_star,
        "land": new.territories * new.per_territory - old.territories * old.per_territory,
        "resources": new.pairs * new.per_pair - old.pairs * old.per_pair,
        "the structure bonus": new.structure_bonus - old.structure_bonus,
        "encounter territories": new.encounters - old.encounters,
    }
    parts = ", ".join(f"{change:+} for {name}".replace("-", "−") for name, change in changes.items() if change)
    own = f"Your score: {old.total} → **{new.total}**" if new.total != old.total else f"Your score stays {new.total}"
    tier = " Your popularity reaches a better rate." * (new.per_star > old.per_star)
    return f"{own}{f' ({parts})' * bool(parts)}.{tier} {rival.label} has {score(after.public, rival)}."


def _divisions(view: SeatView) -> int:
    return next(one.divisions for one in standings(view.public) if one.faction is view.faction)


def _risks(advice: Advice) -> Iterator[str]:
    for event in advice.events:
        if isinstance(event, events.WorkersSentHome):
            sent = f"{count(event.workers, 'worker')} of {event.faction.label}"
            yield f"It sends {sent} home from {event.territory}, for {event.popularity} of your popularity."
        elif isinstance(event, events.Stepped) and armed_against(advice.before.public, event.faction, event.to):
            yield f"⚠️ The trap on {event.to} would spring, at a cost that is not counted here."


def _in_combat(view: SeatView, order: Order) -> Iterator[str]:
    combat = view.public.combat
    assert combat is not None
    if isinstance(order, orders.Flee):
        away = hexes_between(order.to, combat.territory)
        yield f"You have lost, and {order.to} is {'next to' if away == 1 else f'{away} hexes from'} {combat.territory}."
        return
    matchup = odds.in_combat(view)
    if isinstance(order, orders.Bid):
        chance, most = matchup.chance(order.total), matchup.chance(matchup.full_bid)
        yield f"Its chance to win: **{chance}**."
        if order.total < matchup.full_bid:
            yield f"Your highest bid, {matchup.full_bid}, would give {'no more' if most == chance else most}."
        yield from kept_back(view.player.power - order.power, len(view.hand) - len(order.cards))
        if order.total and not matchup.is_sure(order.total):
            yield "Even if it loses, a bid of 1 or more draws a card."
    else:
        yield artillery(view.player.power, view.public.factions[matchup.enemy].power)
    yield odds.opponent(matchup)
    if stars.may_earn(view.faction, view.player, Star.COMBAT):
        last = len(view.player.stars) == MAX_STARS - 1
        yield "A win places your sixth star, and ends Scythe." if last else "A win earns a star."
