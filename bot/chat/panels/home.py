"""A person's panel: where things stand, and a button for each thing that they can do now."""

from collections.abc import Sequence

from bot.chat.client import AllOutBot
from bot.chat.messages.controls import MAP, PRIMARY, REMATCH, Control, Route, Screen, in_rows
from bot.chat.panels.news import News
from bot.chat.panels.private_copy import MY_PLANS, on_own_panel, weighed
from bot.chat.presenter import AnyPresenter
from bot.chat.words import clock
from bot.chat.words.audit import dispute_headline
from bot.chat.words.changes import would_go
from bot.chat.words.seats import notices
from bot.games.types import PlayerView, may_ask_advice

ASK_THE_COMPUTER = Control("Ask the computer", Route("advice"))


async def home(bot: AllOutBot, player: PlayerView, news: News, told: Sequence[str] = ()) -> Screen:
    """Build a person's panel, below the lines in `told` and their news."""
    above = [*told, *news.lines, *notices(player), *dispute_headline(player.dispute)]
    above += [""] if above else []
    presenter, view, seat = bot.presenter(player), player.view, player.seat
    if view is None or seat is None or not player.playing or player.status.over or seat.minded:
        take = [Control("Take a seat", Route("seats"), PRIMARY)] if player.open_seats else []
        looks = [MAP, Control("Status", Route("status")), Control("Log", Route("log"))]
        blocks = [*above, presenter.caption(player.public), *clock.state(player)]
        return Screen(blocks, [[*[REMATCH] * player.status.over, *take, *_withdrawal(player)], looks])
    own = await presenter.panel(bot.services.workers, player, view, seat)
    asked, consent = _consent(presenter, player)
    drawing = news.drawing or presenter.panel_picture(player.game, view)
    picture = await bot.render_queue.draw(player.game, drawing) if drawing else None
    planned, planning = on_own_panel(presenter, player, await weighed(bot, player), after_order=bool(told))
    asides = [*[ASK_THE_COMPUTER] * may_ask_advice(player), *planning, *consent, *_withdrawal(player)]
    asides += presenter.beside_news(view) if news.drawing and not news.under_attack else []
    rows = [*own.rows, *in_rows(asides)[:1], _always(player)]
    return Screen([*above, *own.blocks, *planned, *asked], rows, picture)


def undo_button(player: PlayerView) -> Control:
    return Control("Undo", Route("undo", str(player.undo_id)))


def _consent(presenter: AnyPresenter, player: PlayerView) -> tuple[list[str], list[Control]]:
    request = player.request
    if request is None or player.requested is None or player.playing in (request.faction, *request.agreed):
        return [], []
    blocks = [
        f"\n↩️ **{request.faction.label} asks to take back:**",
        *would_go(presenter.undone_story(player.requested.happened)),
    ]
    agree, refuse = (Route("consent", f"{request.id}.{answer}") for answer in ("yes", "no"))
    return blocks, [Control(f"Let {request.faction.label} undo", agree), Control("Refuse", refuse)]


def _withdrawal(player: PlayerView) -> list[Control]:
    return [withdrawal(player.game.id, player.dispute.number)] if player.dispute and player.complained else []


def _always(player: PlayerView) -> list[Control]:
    free = player.undo is not None and (player.undo.obstacle is None or player.solo)
    undo = [undo_button(player)] if free else []
    return [*undo, *[MY_PLANS] * bool(player.seat and player.seat.turns), MAP, Control("More…", Route("more"))]


def withdrawal(game_id: int, dispute: int) -> Control:
    return Control("Withdraw my complaint", Route("withdraw", f"{game_id}.{dispute}"))
