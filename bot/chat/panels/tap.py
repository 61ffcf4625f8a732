"""One tap or command, as a screen's handler gets it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeAlias

from bot.chat.client import AllOutBot, Interaction
from bot.chat.interactions.replies import place_of
from bot.chat.messages.controls import Route, Screen
from bot.chat.messages.forms import Answers, Form, answers_in, modal_of
from bot.chat.panels.forecasts import forecast
from bot.chat.panels.home import home
from bot.games.types import Game, Place, PlayerView, Seat, StaleError, seat_held
from rules import SeatView


@dataclass
class Tap:
    """`shown` is the desk whose notices the answer holds."""

    interaction: Interaction
    route: Route
    shown: PlayerView | None = None

    @property
    def bot(self) -> AllOutBot:
        return self.interaction.client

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
        """The argument, or a part of it, as a number."""
        text = self.route.arg if text is None else text
        if not (text.isascii() and text.isdigit() and len(text) < 10):
            raise StaleError
        return int(text)

    async def game(self) -> Game:
        return await self.bot.desks.game(self.place, self.user)

    async def desk(self) -> PlayerView:
        """Raises `StaleError` if the button was made for another seat or moment."""
        desk = await self.bot.desks.desk(self.place, self.user)
        if not self.route.ticket.holds(desk.seat.decision if desk.seat else 0, desk.step_id):
            raise StaleError
        return desk

    async def seated(self) -> tuple[PlayerView, SeatView, Seat]:
        desk = await self.desk()
        seat_held(desk.game, self.user)
        assert desk.view is not None
        assert desk.seat is not None
        return desk, desk.view, desk.seat

    async def home(self, *told: str) -> Screen:
        """The seat's panel as it is now, below what has just happened."""
        self.shown = await self.bot.desks.desk(self.place, self.user)
        return home(self.shown, told, await forecast(self.bot, self.shown.view))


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
