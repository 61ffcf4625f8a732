"""The screens for all that is not an order: undo, the pause, away days, and the list of such things."""

from bot.chat.messages.controls import BACK, COMMIT, Control, Route, Screen, in_rows
from bot.chat.panels.home import plan_route, undo_button
from bot.chat.panels.tap import Handler, Tap
from bot.chat.war.words import position
from bot.chat.words import clock
from bot.chat.words.undoing import orders_named, would_go
from bot.games.types import PRESETS, GameError, PlayerView, Ticket
from rules import Order, SeatView, choices
from rules.core.phrases import count
from rules.war import orders
from rules.war.state import Phase

_TALK: dict[type[Order], str] = {
    orders.OfferTruce: "Offer a truce",
    orders.AcceptTruce: "Accept a truce",
    orders.DeclineTruce: "Decline a truce",
    orders.WithdrawTruce: "Withdraw an offer",
}


async def _more(tap: Tap) -> Screen:
    desk, view, seat = await tap.seated()
    if not view.army.in_war or view.public.result:
        return await tap.home()
    at_war, open_now = view.public.phase is Phase.WAR, choices(view).options
    talk = [Control(label, Route("pick", kind.verb)) for kind, label in _TALK.items() if kind in open_now]
    voted = view.faction in view.public.votes
    talk += [
        Control("Withdraw my draw vote" if voted else "Vote for a draw", Route("pick", f"stalemate.{not voted}"))
    ] * at_war
    ahead = [Control("Standing defence plan", plan_route(seat.defence or PRESETS["Steady"], standing=True))]
    ahead += [Control("Queue my next turn", Route("queue"))] * (at_war and view.public.turn is not view.faction)
    ahead += [undo_button(desk)] * (desk.undo is not None)
    leave = [Control("Resign", Route("pick", "resign", Ticket(decision=seat.decision)))] * (orders.Resign in open_now)
    looks = [Control(name, Route(name.lower())) for name in ("Status", "Log", "Help")]
    blocks = ["**What else?**", *position.affairs(view.public), *clock.state(desk)]
    return Screen(blocks, [talk, ahead, [*_time(desk, view), *leave], [*looks, BACK]])


def _time(desk: PlayerView, view: SeatView) -> list[Control]:
    voted = view.faction in desk.pause_votes
    label = "Withdraw my pause vote" if voted else "Vote to resume" if desk.paused else "Vote to pause"
    pause = Control(label, Route("pause", "withdraw" if voted else "no" if desk.paused else "yes"))
    away = [Control("Away days", Route("away"))] if desk.pace else []
    return [
        pause,
        *away,
        Control("Quiet hours", Route("settings")),
        Control("Hand over to the computer", Route("handover")),
    ]


async def _undo(tap: Tap) -> Screen:
    """The argument is "ask", or the id of the order that the button was made for."""
    desk, _, _ = await tap.seated()
    ask = tap.route.arg == "ask"
    order_id = tap.number() if tap.route.arg and not ask else None
    last, undone = await tap.bot.undoing.take_back(
        tap.place, tap.user, tap.route.ticket.step, ask=ask, order_id=order_id
    )
    if undone:
        return await tap.home(f"↩️ You took back {orders_named(last)}.")
    if ask:
        return await tap.home("↩️ The others have been asked.")
    text = f"**Taking back {orders_named(last)} needs the consent of the others,** because {last.obstacle}."
    asking = Control("Ask them", Route("undo", "ask", Ticket(step=desk.step_id)), COMMIT)
    return Screen([text, "This would go:", *would_go(last.happened)], [[asking, BACK]])


async def _consent(tap: Tap) -> Screen:
    request, _, answer = tap.route.arg.partition(".")
    await tap.bot.undoing.answer(tap.place, tap.user, tap.number(request), agree=answer == "yes")
    return await tap.home("You agreed to the undo." if answer == "yes" else "You refused the undo.")


async def _pause(tap: Tap) -> Screen:
    wish = {"yes": True, "no": False}.get(tap.route.arg)
    if await tap.bot.presence.vote_pause(tap.place, tap.user, pause=wish):
        return await tap.home("Your complaint is withdrawn.")
    return await tap.home("Your vote is withdrawn." if wish is None else "Your vote is counted.")


async def _away(tap: Tap) -> Screen:
    if tap.route.arg:
        wanted, *unspent = map(tap.number, tap.route.arg.split(".", 1))
        left = await tap.bot.presence.go_away(tap.place, tap.user, wanted, *unspent)
        return await tap.home(f"You have {count(left, 'away day')} left in this game.")
    desk, view, seat = await tap.seated()
    if desk.pace is None:
        raise GameError("This game has no clock, so it waits for you in any case.")
    most = seat.away_days_left(desk.now)
    days = [Control(count(number, "day"), Route("away", f"{number}.{seat.away_days}")) for number in range(1, most + 1)]
    back = [Control("I am back", Route("away", "0"), COMMIT)] if view.faction in desk.away else []
    text = f"**For how long from now?** Your clock stands while you are away. You have {count(most, 'day')} left."
    return Screen([text], [*in_rows(days), [*back, BACK]])


SCREENS: dict[str, Handler] = {"more": _more, "undo": _undo, "consent": _consent, "pause": _pause, "away": _away}
