"""The words for one seat: what its order did, its secrets, and what it must do next."""

from bot.chat.war.words import outcome, pieces, position
from bot.chat.war.words.battles import bid_sum
from bot.chat.war.words.events import sentences
from bot.chat.words.battle_plans import typed_hint
from bot.chat.words.seats import MARKS, cards_whispered, notices
from bot.games.types import WAR_TACTICS, PlayerView, Receipt, plans_of
from rules import Decision, Faction, Order, PublicView, SeatView, pending
from rules.core.combat import power_limit
from rules.core.phrases import count, series
from rules.war import events, orders
from rules.war.battle.bids import card_limit
from rules.war.events import Closure, Event
from rules.war.lookahead.wording import in_words
from rules.war.mobilization import lost_gates
from rules.war.movement.action import move_bar, unit_allowance
from rules.war.orders import Resign
from rules.war.referee import decision_choices


def receipt_lines(receipt: Receipt) -> list[str]:
    """Say what an order did, leaving out what the battle's post or the panel already shows."""
    rounds = sum(isinstance(event, events.RoundFought) for event in receipt.events)
    told = sentences(event for event in receipt.events if _worth_telling(event, rounds))
    if rounds > 1:
        battles = sum(isinstance(event, events.BattleEnded) for event in receipt.events)
        where = "The battles' posts show" if battles > 1 else "The battle's post shows"
        told.insert(0, f"{rounds} rounds were fought. {where} each.")
    if any(isinstance(order, orders.Bid) for order in receipt.forced):
        told.append("You had no power and no card, so your bid was 0.")
    if any(isinstance(event, events.OfferClosed) and event.cause is Closure.BROKEN for event in receipt.events):
        told.append("-# Undoing this move brings the offer back.")
    return [*_verdict(receipt), *told, *cards_whispered(receipt.whispers)]


def _verdict(receipt: Receipt) -> list[str]:
    results = (event.result for event in receipt.events if isinstance(event, events.WarEnded))
    return [
        f"### 🏆 That wins the war for {one.winner.label}!" if one.winner else "### That ends the war"
        for one in results
    ]


def _worth_telling(event: Event, rounds: int) -> bool:
    if isinstance(event, events.CardsDrawn):
        return event.cause is events.Draw.BOLSTER
    quiet = (events.Sealed, events.TurnBegan, events.BattleOpened, events.RoundBegan, events.WarEnded)
    return rounds == 1 if isinstance(event, events.RoundFought) else not isinstance(event, quiet)


def receipt_reply(receipt: Receipt, player: PlayerView) -> list[str]:
    assert player.view is not None
    told = receipt_lines(receipt) if receipt.events else ["That is how you already vote."]
    then = [next_step(player.view), *typed_hint(WAR_TACTICS, player), *pending_end(player)]
    return [*notices(player), *sealed(player.view), *told, "", *then]


def _plan_ends_turn(player: PlayerView) -> bool:
    """Say whether the seat's plan has fought its battle and is about to end the turn."""
    return (
        player.view is not None
        and player.seat is not None
        and plans_of(player.seat, player.engine).ending
        and WAR_TACTICS.last_order(player.view) is not None
    )


def pending_end(player: PlayerView) -> list[str]:
    """Say what has become of "then end my turn", once the battle is over."""
    if _plan_ends_turn(player):
        return ["⏳ **Your plan will end your turn** within two minutes, outside your quiet hours and away days."]
    if (
        player.view
        and player.seat
        and plans_of(player.seat, player.engine).ending
        and pending(player.public).get(player.view.faction) is Decision.MOVE
    ):
        return ["⚠️ Your plan leaves the end of your turn to you, since there is still something that you can do."]
    return []


def battle_order(order: Order) -> str:
    return f"bid {bid_sum(order)}" if isinstance(order, orders.Bid) else in_words(order)


def sealed(view: SeatView) -> list[str]:
    if view.bid:
        return [f"Your sealed bid: {bid_sum(view.bid)}."]
    return [f"Your sealed deployment: {pieces.placement(view.deployment)}."] if view.deployment else []


def hand_reply(view: SeatView) -> list[str]:
    name = f"{MARKS[view.faction]} **{view.faction.label}**"
    if not view.army.in_war:
        return [f"{name} has left the war, and holds no cards."]
    traps = series(f"{place} ({penalty})" for place, penalty in view.penalties.items())
    return [
        f"{name}: {position.means(view.army)}",
        f"Your hand: **{', '.join(map(str, view.hand))}**." if view.hand else "Your hand is empty.",
        *([f"Your armed traps: {traps}."] if traps else []),
        *sealed(view),
        "",
        next_step(view),
    ]


def secrets_of(view: SeatView) -> list[str]:
    """Word a seat's secrets for a moderator who has looked."""
    traps = series(f"{place} ({penalty})" for place, penalty in view.penalties.items())
    return [
        f"{view.faction.label}'s hand: **{', '.join(map(str, view.hand)) or 'empty'}**.",
        *([f"Its armed traps: {traps}."] if traps else []),
        *(line.replace("Your", "Its") for line in sealed(view)),
    ]


def tasks(public: PublicView) -> dict[Faction, str]:
    """Say what each seat that owes a decision must do."""
    return {faction: _task(public, faction) for faction in pending(public)}


def _task(public: PublicView, faction: Faction) -> str:
    battle = public.battle
    where = battle.territory if battle else ""
    match pending(public)[faction]:
        case Decision.EXCHANGE:
            gates = lost_gates(public, faction)
            return f"take back your {'gates' if gates[1:] else 'gate'} {series(gates)}."
        case Decision.DEPLOY:
            return f"deploy your {count(public.armies[faction].deployment_pool, 'division')}."
        case Decision.ACTION:
            return "it is your turn."
        case Decision.MOVE:
            return "your turn goes on."
        case Decision.ARTILLERY:
            return f"fire your artillery at {where}, or hold it."
        case Decision.BID:
            what = f"round {battle.round} at" if battle and not battle.in_air else "the ship combat over"
            return f"bid for {what} {where}."
        case Decision.PRESS:
            return f"press on at {where}, or retreat."


def next_step(view: SeatView) -> str:
    """Say what a seat can do now, or who it is waiting for."""
    public, faction = view.public, view.faction
    decision = pending(public).get(faction)
    if decision is None:
        return position.waiting(public)
    commands = ", ".join(f"`/war {kind.verb}`" for kind in decision_choices(view).options if kind is not Resign)
    if decision is Decision.ACTION:
        return f"**Your turn:** {commands}.{outcome.within_reach(public, faction)}"
    if decision is Decision.MOVE:
        return f"**Next:** {commands}.{moves_left(view)}"
    if decision is Decision.BID:
        cards = min(card_limit(public, faction), len(view.hand))
        held = f" and up to {cards} of your cards ({', '.join(map(str, view.hand))})" if cards else ""
        return f"**Next:** `/war bid` 0 to {power_limit(view.army)} power{held}."
    return f"**Next:** {commands}: {_task(public, faction)}"


def moves_left(view: SeatView) -> str:
    public = view.public
    ending = outcome.within_reach(public, view.faction)
    battles = f" Fight at {series(public.contested)} before you end your turn." if public.contested else ending
    if public.move is None or move_bar(public, view.faction):
        return battles
    return f" You may move {count(unit_allowance(view.army) - len(public.move.moved), 'more unit')}.{battles}"
