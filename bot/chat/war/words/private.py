"""The replies that only one person sees."""

from bot.chat.lobby.posts import heading, seat
from bot.chat.war.words import pieces, position
from bot.chat.war.words.battles import bid_sum
from bot.chat.war.words.events import sentences, whispered
from bot.chat.war.words.prompts import next_step
from bot.chat.words import clock, disputes
from bot.chat.words.house_rules import house_rules
from bot.games.types import Game, PlayerView, Receipt, only_the_end_is_left
from rules import Decision, PublicView, SeatView, pending
from rules.core.phrases import count, series
from rules.war import events, orders
from rules.war.events import Closure, Event
from rules.war.phrases import round_name


def receipt_lines(receipt: Receipt) -> list[str]:
    """What the battle's post or the panel already shows is left out, and so is each of many rounds."""
    rounds = sum(isinstance(event, events.RoundFought) for event in receipt.events)
    told = sentences(event for event in receipt.events if _worth_telling(event, rounds))
    if rounds > 1:
        told.insert(0, f"{rounds} rounds were fought. The battle's post shows each.")
    if any(isinstance(order, orders.Bid) for order in receipt.forced):
        told.append("You had no power and no card, so your bid was 0.")
    if any(isinstance(event, events.OfferClosed) and event.cause is Closure.BROKEN for event in receipt.events):
        told.append("-# Undoing this move brings the offer back.")
    return [*told, *whispered(receipt.whispers)]


def _worth_telling(event: Event, rounds: int) -> bool:
    if isinstance(event, events.CardsDrawn):
        return event.cause is events.Draw.BOLSTER
    quiet = (events.Sealed, events.TurnBegan, events.BattleOpened, events.RoundBegan, events.WarEnded)
    return rounds == 1 if isinstance(event, events.RoundFought) else not isinstance(event, quiet)


def notices(desk: PlayerView) -> list[str]:
    return [f"📌 {notice}" for notice in desk.seat.notices] if desk.seat else []


def receipt_reply(receipt: Receipt, desk: PlayerView) -> list[str]:
    assert desk.view is not None
    told = receipt_lines(receipt) if receipt.events else ["That is how you already vote."]
    return [*notices(desk), *sealed(desk.view), *told, "", next_step(desk.view), *pending_end(desk)]


def plan_ends_turn(desk: PlayerView) -> bool:
    """Whether the seat's plan has fought its battle and is about to end the turn."""
    return desk.view is not None and desk.seat is not None and desk.seat.ending and only_the_end_is_left(desk.view)


def pending_end(desk: PlayerView) -> list[str]:
    """Say what has become of "then end my turn", once the battle is over."""
    if plan_ends_turn(desk):
        return ["⏳ **Your plan will end your turn** within two minutes, outside your quiet hours and away days."]
    if desk.view and desk.seat and desk.seat.ending and pending(desk.public).get(desk.view.faction) is Decision.MOVE:
        return ["⚠️ Your plan leaves the end of your turn to you, since there is still something that you can do."]
    return []


def sealed(view: SeatView) -> list[str]:
    if view.bid:
        return [f"Your sealed bid: {bid_sum(view.bid)}."]
    return [f"Your sealed deployment: {pieces.placement(view.deployment)}."] if view.deployment else []


def hand_reply(view: SeatView) -> list[str]:
    name = f"{pieces.MARKS[view.faction]} **{view.faction.label}**"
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
    """For a moderator who has looked."""
    traps = series(f"{place} ({penalty})" for place, penalty in view.penalties.items())
    return [
        f"{view.faction.label}'s hand: **{', '.join(map(str, view.hand)) or 'empty'}**.",
        *([f"Its armed traps: {traps}."] if traps else []),
        *(line.replace("Your", "Its") for line in sealed(view)),
    ]


def status_reply(desk: PlayerView) -> list[str]:
    game, public = desk.game, desk.public
    blocks = [heading(game), caption(public), *clock.state(desk), *position.affairs(public)]
    blocks += disputes.in_full(desk.dispute)
    for faction in public.turn_order:
        army = public.armies[faction]
        if army.in_war:
            standing = f"{count(public.points(faction), 'point')}, {position.means(army)}"
            blocks.append(f"\n{seat(game, faction)}: {standing}\n{position.reserves(army)}.\n{position.talents(army)}")
        else:
            blocks.append(f"\n{seat(game, faction)}: out of the war")
    return [*blocks, "\n" + house_rules(public.house_rules), clock.pace(desk.pace)]


def caption(public: PublicView) -> str:
    return f"**{round_name(public)}.** {position.waiting(public)}"


def text_board(game: Game, public: PublicView) -> list[str]:
    """What goes out in place of a map that cannot be drawn or sent."""
    armies = (
        "\n".join(["", seat(game, faction), *position.holdings(public, faction)]) for faction in public.survivors()
    )
    return ["**The board** (the picture could not be sent)", *armies, ""]
