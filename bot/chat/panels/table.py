"""The screens for all that is not an order: undo, the pause, the pace, away days, and the list of such things."""

from bot.chat.messages.controls import BACK, COMMIT, Control, Route, Row, Screen, in_rows
from bot.chat.panels import pace
from bot.chat.panels.home import undo_button
from bot.chat.panels.private_copy import OVERVIEW
from bot.chat.panels.routing import Handler, Tap
from bot.chat.words import clock
from bot.chat.words.changes import orders_named, taken_back, would_go
from bot.games.types import GameError, PlayerView, Ticket
from rules.core.phrases import count


async def _more(tap: Tap) -> Screen:
    player, view, seat = await tap.seated()
    if not player.playing or player.status.over:
        return await tap.home()
    presenter = tap.bot.presenter(player)
    extras, undo = presenter.extras(view, seat), [undo_button(player)] * (player.undo is not None)
    ahead = Control("Plan ahead", OVERVIEW)
    looks = [Control(name, Route(name.lower())) for name in ("Status", "Log", "Help")]
    blocks = ["**What else?**", *presenter.affairs(player.public), *clock.state(player)]
    rows: list[Row] = [
        extras.diplomacy,
        [ahead, *extras.planning, *undo],
        _time(player),
        [Control("Hand over to the computer", Route("handover")), *extras.leaving],
        [*looks, Control("Abilities", Route("rules", "factions")), BACK],
    ]
    return Screen(blocks, rows)


def _time(player: PlayerView) -> list[Control]:
    voted = player.playing in player.pause_votes
    label = "Withdraw my pause vote" if voted else "Vote to resume" if player.paused else "Vote to pause"
    pause = Control(label, Route("pause", "withdraw" if voted else "no" if player.paused else "yes"))
    away = [Control("Away days", Route("away"))] if player.pace else []
    return [
        pause,
        *([] if player.solo else [Control("Pace", Route("pace"))]),
        *away,
        Control("Quiet hours", Route("settings")),
    ]


async def _undo(tap: Tap) -> Screen:
    """Take back an order or ask to. The argument is "ask", or the id of the order that the button was made for."""
    player, _, _ = await tap.seated()
    ask = tap.route.arg == "ask"
    order_id = tap.number() if tap.route.arg and not ask else None
    last, undone = await tap.services.undoing.take_back(
        tap.place, tap.user, tap.route.ticket.step, ask=ask, order_id=order_id
    )
    named, story = orders_named(last.later), tap.bot.presenter(player).undone_story(last.happened)
    if undone:
        return await tap.home(f"↩️ You took back {named}.", *(f"-# ~~{line[2:]}~~" for line in taken_back(story)))
    if ask:
        return await tap.home("↩️ The others have been asked.")
    text = f"**Taking back {named} needs the consent of the others,** because {last.obstacle}."
    asking = Control("Ask them", Route("undo", "ask", Ticket(step=player.step_id)), COMMIT)
    return Screen([text, "This would go:", *would_go(story)], [[asking, BACK]])


async def _consent(tap: Tap) -> Screen:
    request, _, answer = tap.route.arg.partition(".")
    await tap.services.undoing.answer(tap.place, tap.user, tap.number(request), agree=answer == "yes")
    return await tap.home("You agreed to the undo." if answer == "yes" else "You refused the undo.")


async def _pause(tap: Tap) -> Screen:
    wish = {"yes": True, "no": False}.get(tap.route.arg)
    await tap.services.presence.vote_pause(tap.place, tap.user, pause=wish)
    return await tap.home("Your vote is withdrawn." if wish is None else "Your vote is counted.")


async def _away(tap: Tap) -> Screen:
    if tap.route.arg:
        wanted, *unspent = map(tap.number, tap.route.arg.split(".", 1))
        left = await tap.services.presence.go_away(tap.place, tap.user, wanted, *unspent)
        return await tap.home(f"You have {count(left, 'away day')} left in this game.")
    player, view, seat = await tap.seated()
    if player.pace is None:
        raise GameError("This game has no clock, so it waits for you in any case.")
    most = seat.away_days_left(player.now)
    days = [Control(count(number, "day"), Route("away", f"{number}.{seat.away_days}")) for number in range(1, most + 1)]
    back = [Control("I am back", Route("away", "0"), COMMIT)] if view.faction in player.away else []
    text = f"**For how long from now?** Your clock stands while you are away. You have {count(most, 'day')} left."
    return Screen([text], [*in_rows(days), [*back, BACK]])


SCREENS: dict[str, Handler] = {
    "more": _more,
    "undo": _undo,
    "consent": _consent,
    "pause": _pause,
    "away": _away,
    **pace.SCREENS,
}
