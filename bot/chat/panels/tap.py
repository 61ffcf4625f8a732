"""One tap or command, as a screen's handler gets it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from bot.chat.client import AllOutBot, Interaction
from bot.chat.interactions.replies import place_of
from bot.chat.messages.controls import Route, Screen
from bot.chat.messages.forms import Answers, Form, answers_in, modal_of
from bot.chat.panels.home import home
from bot.games.services import Services
from bot.games.types import Game, Place, PlayerView, Seat, StaleError, seat_held


@dataclass
class Tap:
    """A tap or a command on its way to a screen. `shown` is the view whose notices the answer holds."""

    interaction: Interaction
    route: Route
    shown: PlayerView | None = None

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

    async def home(self, *told: str, now: PlayerView | None = None) -> Screen:
        """Build the person's panel as it is now, below what has just happened."""
        self.shown = now or await self.services.queries.player_view(self.place, self.user)
        return await home(self.bot, self.shown, told)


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
