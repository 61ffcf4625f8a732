"""Route a command or a tap to its screen."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from bot.chat.client import AllOutBot, Interaction
from bot.chat.interactions.replies import REFUSALS, place_of, privately, refused, reply, show
from bot.chat.messages.controls import BACK, HOME, Answers, Form, Route, Screen, answers_in, decode, modal_of
from bot.chat.panels.home import home
from bot.chat.panels.news import News, news_for
from bot.chat.panels.private_copy import as_plan, panel_on_copy
from bot.chat.words import plans as plan_words
from bot.games.services import Services
from bot.games.types import Game, GameError, NoGameError, Place, PlayerView, Seat, StaleError, Status, seat_held
from rules.core.engine import Opaque
from rules.core.errors import OrderError
from rules.core.events import Event
from rules.core.orders import Order


@dataclass
class Tap:
    """A tap or a command on its way to a screen. `shown` is the view whose notices the answer holds.

    A tap with a plan's ticket sees the seat's private copy in place of the game. `copy` is then what it was shown.
    """

    interaction: Interaction
    route: Route
    shown: PlayerView | None = None
    copy: PlayerView | None = None
    told_news: bool = False

    @property
    def bot(self) -> AllOutBot:
        return self.interaction.client

    @property
    def services(self) -> Services:
        return self.bot.services

    @property
    def user(self) -> int:
        return self.interaction.user.id

    @property
    def place(self) -> Place:
        return place_of(self.interaction)

    @property
    def answers(self) -> Answers:
        """What was filled in, if a form has led here."""
        return answers_in(self.interaction.data or {})

    def number(self, text: str | None = None) -> int:
        """Read the argument, or a part of it, as a number."""
        text = self.route.arg if text is None else text
        if not (text.isascii() and text.isdigit() and len(text) < 10):
            raise StaleError
        return int(text)

    async def game(self) -> Game:
        return await self.services.queries.game(self.place, self.user)

    async def player_view(self) -> PlayerView:
        """Read the game as the person sees it. Raise `StaleError` if the button is for another seat or moment."""
        player = await self.services.queries.player_view(self.place, self.user)
        if self.route.ticket.plan is not None:
            plans = self.services.queries.sketch(player)
            if plans is None or plans.ticket != self.route.ticket.plan or plans.focus is None:
                raise StaleError
            self.copy = self.services.queries.on_copy(player, plans)
            return self.copy
        if not self.route.ticket.holds(player.seat.decision if player.seat else 0, player.step_id):
            raise StaleError
        return player

    async def seated(self, engine: str | None = None) -> tuple[PlayerView, Any, Seat]:
        """Read the game, and the view and the seat of the person. A screen of one half names its `engine`."""
        player = await self.player_view()
        if engine not in (None, player.engine):
            raise StaleError
        seat_held(player.game, self.user)
        assert player.view is not None
        assert player.seat is not None
        return player, player.view, player.seat

    async def give(self, compose: Callable[[Opaque], Sequence[Order]]) -> Screen:
        """Play the orders that `compose` makes from the seat's view, and build the panel that follows."""
        receipt = await self.services.orders.submit(
            self.place, self.user, self.interaction.id, compose, self.route.ticket
        )
        player = await self.services.queries.player_view(self.place, self.user)
        return await self.home(
            *self.bot.presenter(player, receipt).receipt(receipt), now=player, witnessed=receipt.events
        )

    async def home(self, *told: str, now: PlayerView | None = None, witnessed: Sequence[Event] = ()) -> Screen:
        """Build the person's panel as it is now, below what has just happened. The lines tell what is `witnessed`."""
        if self.route.ticket.plan is not None:
            return await self.plan_panel(*told)
        player = now or await self.services.queries.player_view(self.place, self.user)
        return await home(self.bot, player, await self.news(player, witnessed), told)

    async def news(self, player: PlayerView, witnessed: Sequence[Event] = ()) -> News:
        """Gather the person's news. Once the answer has arrived, it counts as read, and so do their notices."""
        news = await news_for(self.bot, player, witnessed)
        self.shown, self.told_news = player, news.is_fresh
        return news

    async def plan_panel(self, *told: str) -> Screen:
        """Build the panel on the person's private copy as it is now, or their real one if they can plan nothing."""
        player = await self.services.queries.player_view(self.place, self.user)
        if (plans := self.services.queries.sketch(player)) is None or plans.focus is None:
            self.copy = None
            return await home(self.bot, player, await self.news(player), told)
        self.copy = self.services.queries.on_copy(player, plans)
        screen = await panel_on_copy(self.bot, self.copy)
        return replace(screen, blocks=[*told, *screen.blocks])


Handler: TypeAlias = Callable[[Tap], Awaitable[Screen | None]]
"""It returns None if it has answered by itself."""


@dataclass(frozen=True)
class Opener:
    """The handler of a screen that is a form. Discord allows no delay before one, so `make` must be quick.

    A button or a command may lead here, but another form may not.
    """

    make: Callable[[Tap], Awaitable[Form]]

    async def __call__(self, tap: Tap) -> None:
        form = await self.make(tap)
        await tap.interaction.response.send_modal(modal_of((await tap.game()).id, form))


# Route a command or a tap to its screen, which is built afresh from the game as it is now.

_IN_A_NEW_MESSAGE = ("map", "log", "status", "help", "rules", "advice", "lessonmap")


_WITHOUT_A_GAME = (
    "help",
    "rules",
    "rule",
    "overrule",
    "withdraw",
    "settings",
    "zones",
    "forget",
    "instead",
    "solo",
    "tutorial",
    "lesson",
    "lessonmap",
    "season",
    "standings",
)


_OUT_OF_DATE = "-# That button was for another seat or an earlier moment. This is how things stand now."


async def open_panel(interaction: Interaction, screen: str, arg: str = "") -> None:
    """Answer a command with a screen."""
    tap = Tap(interaction, Route(screen, arg))
    await _answer(tap, lambda: _present(tap))


async def show_panel(interaction: Interaction, screen: str, arg: str = "", *notes: str) -> None:
    """Answer a command that has already been acknowledged with a screen, below some notes."""
    await _present(Tap(interaction, Route(screen, arg)), *notes)


async def show_route(interaction: Interaction, route: Route) -> None:
    """Answer a command that has already been acknowledged as if a button with this route had been tapped."""
    await _present(Tap(interaction, route))


async def on_tap(interaction: Interaction) -> None:
    """Answer a button, a menu or a form. A private panel changes in place, and a post's button opens a new one."""
    game_id, route = decode(interaction) or (0, HOME)
    tap = Tap(interaction, route)
    private = interaction.message is not None and interaction.message.flags.ephemeral
    in_place = private and route.screen not in _IN_A_NEW_MESSAGE
    await _answer(tap, lambda: _follow(tap, game_id), in_place=in_place, or_home=True)


async def _follow(tap: Tap, game_id: int) -> None:
    screen = tap.route.screen
    if screen not in tap.bot.frontend.screens or not (screen in _WITHOUT_A_GAME or (await tap.game()).id == game_id):
        raise StaleError
    await _present(tap)


async def _answer(
    tap: Tap, present: Callable[[], Awaitable[None]], *, in_place: bool = False, or_home: bool = False
) -> None:
    """Acknowledge and present, unless a form must be the first response. `or_home` puts a refusal on the panel."""
    no_form = None
    if isinstance(tap.bot.frontend.screens.get(tap.route.screen), Opener):
        try:
            return await present()
        except REFUSALS as refusal:
            no_form = refusal
    async with privately(tap.interaction, in_place=in_place):
        try:
            if no_form:
                raise no_form
            await present()
        except (GameError, OrderError) as refusal:
            if not or_home or isinstance(refusal, NoGameError):
                raise
            stale, planning = isinstance(refusal, StaleError), tap.route.ticket.plan is not None
            note = (plan_words.OUT_OF_DATE if planning else _OUT_OF_DATE) if stale else refused(refusal)
            if not stale and (game := await tap.game()).status in (Status.LOBBY, Status.CANCELLED):
                await reply(tap.interaction, [note], [[BACK]] * in_place, game.id)  # the lobby's post is in sight
                return None
            still_planning = planning and not stale
            await _present(
                Tap(tap.interaction, replace(HOME, ticket=tap.route.ticket) if still_planning else HOME), note
            )


async def _present(tap: Tap, *notes: str) -> None:
    if (screen := await tap.bot.frontend.screens[tap.route.screen](tap)) is None:
        return
    if tap.route.screen in _WITHOUT_A_GAME:
        await show(tap.interaction, screen)
        return
    if tap.copy and tap.copy.sketch:
        screen = as_plan(screen, tap.copy.sketch)
    await reply(tap.interaction, [*notes, *screen.blocks], screen.rows, (await tap.game()).id, screen.file)
    if tap.shown is not None:
        await tap.services.queries.mark_read(tap.shown, news=tap.told_news)
