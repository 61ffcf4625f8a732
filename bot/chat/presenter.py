"""The protocol through which the shared chat shows either half of the game, and the types that it passes."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeAlias, TypeVar

from bot.chat.connection.registration import Command
from bot.chat.messages.controls import Control, Row, Screen
from bot.chat.messages.pictures import Drawing, Reach, Renderer
from bot.chat.messages.private_maps import PrivateMaps
from bot.chat.words.glossary import Glossary
from bot.chat.words.news import NewsItem
from bot.chat.words.text import MESSAGE_LIMIT, pages
from bot.games.services import Workers
from bot.games.types import Game, Mention, Planned, PlayerView, PostContext, Receipt, Seat
from rules.core.board import Hex
from rules.core.engine import Engine
from rules.core.events import Event
from rules.core.factions import Faction
from rules.core.orders import Order, Override
from rules.core.tree import Pick

Trail: TypeAlias = tuple[str, ...]
TYPED = "typed"
"""Begins a trail whose other tokens are whole orders in the notation."""
Public = TypeVar("Public")
View = TypeVar("View")


@dataclass(frozen=True)
class Answer:
    """An answer that can be tapped. `trail` is all the answers once this one is given."""

    label: str
    trail: Trail
    note: str = ""


@dataclass(frozen=True)
class Question:
    """One question on the way to an order. The `shortcuts` stay in sight however many answers there are."""

    text: str
    answers: list[Answer]
    shortcuts: list[Answer] = field(default_factory=list)
    reach: Reach | None = None
    attack: tuple[Hex, int] | None = None  # a territory that is fought for, with the divisions or the power for it
    bids: Mapping[str, Order] = field(default_factory=dict)  # by answer: the highest bid that it leaves open
    after_panel: bool = False  # the question before it was asked on the panel, so Back leads there


@dataclass(frozen=True)
class Batch(Order):
    """Several orders that one tap gives. Each is a step of its own, and is taken back by itself."""

    verb = "batch"
    orders: tuple[Order, ...]


def in_one(orders: Sequence[Order]) -> Order:
    return Batch(orders[0].faction, tuple(orders)) if orders[1:] else orders[0]


def each_order(order: Order) -> tuple[Order, ...]:
    return order.orders if isinstance(order, Batch) else (order,)


@dataclass(frozen=True)
class Wording:
    """A post that is ready to send. Two with the same `key` in one game are one post, edited."""

    key: str
    blocks: list[str]
    rows: list[Row] = field(default_factory=list)
    pings: tuple[int, ...] = ()
    roles: tuple[int, ...] = ()
    drawing: Drawing | None = None
    instead: list[str] = field(default_factory=list)  # said as well if the picture cannot be drawn or sent
    lead: int = 0  # so many of the blocks, from the first, say who must act
    room: int = 0  # the characters kept free for those, so that an edit of them moves no break between pages

    def pages(self) -> list[str]:
        """Split the text into messages. Who must act is said at the top of the last, which has the buttons."""
        calls = "".join(f"{block}\n" for block in self.blocks[: self.lead])
        *earlier, last = pages(self.blocks[self.lead :], MESSAGE_LIMIT - max(self.room, len(calls))) or [""]
        return [*earlier, (calls + last).strip()]


@dataclass(frozen=True)
class Confirmation:
    """The question, and the label of the button that commits."""

    text: str
    label: str
    dangerous: bool = False
    after_panel: bool = False  # the order's first question is asked on the panel, so Back does not ask it again


@dataclass(frozen=True)
class Extras:
    """A half's own buttons on the More screen, by row."""

    diplomacy: list[Control]
    planning: list[Control]
    leaving: list[Control]


@dataclass(frozen=True)
class Setting:
    """Something of a faction's that a moderator can set: what it means, and values to suggest, each with a note."""

    meaning: str
    values: Mapping[str, str]


class Presenter(Protocol[Public, View]):
    """All that the shared chat asks of one half. `Public` and `View` are its engine's public and seat views."""

    @property
    def engine(self) -> Engine[Any, Public, View]: ...

    @property
    def view_type(self) -> type[View]: ...

    @property
    def glossary(self) -> Glossary:
        """What /rules and /help say of the half."""

    @property
    def plan_condition(self) -> str:
        """What keeps a planned turn from being played, by default. It follows "unless"."""

    # The channel's posts

    def post(self, context: PostContext, public: Public, /) -> list[str]:
        """Word the opening post, a turn's post, or one about diplomacy. The calls on who must act go above it."""

    def running_post(self, context: PostContext, public: Public, /) -> Wording:
        """Word a post that is edited as play goes on: a battle, or the computer's turns."""

    def tasks(self, public: Public, /) -> Mapping[Faction, str]:
        """Say what each seat that owes a decision must do, with no colon in it."""

    def prompt_buttons(self, public: Public, asked: Mention, /) -> list[Control]:
        """Build the buttons for the decision that a post asks for."""

    def diplomacy_buttons(self, happened: Sequence[Event], /) -> list[Control]:
        """Build the buttons that answer a step of diplomacy."""

    # Pictures. They are drawn in worker processes, so their module must not import discord.py.

    def post_picture(self, context: PostContext, public: Public, /) -> Drawing | None: ...

    def map(self, game: Game, public: Public, reach: Reach | None = None, /) -> Drawing: ...

    def plan_map(self, game: Game, public: Public, before: Public, happened: Sequence[Event], /) -> Drawing:
        """Describe the map of a private copy, with what is planned on the way from `before`."""

    @property
    def maps(self) -> PrivateMaps[Public]: ...

    def draw_trial(self, draw: Renderer, /) -> None:
        """Draw any map, to fill a worker's caches."""

    # The position and the log, in words

    def moment(self, public: Public, /) -> str:
        """Name the round or the phase."""

    def caption(self, public: Public, /) -> str:
        """Say in one line where the game stands, and who must act."""

    def affairs(self, public: Public, /) -> Iterable[str]:
        """List what is open between the seats, such as battles and truces."""

    def standings(self, game: Game, public: Public, /) -> list[str]:
        """Word how each faction stands, in two lines of a phone, for /status."""

    def status(self, game: Game, public: Public, /) -> list[str]:
        """Word all of each faction's means and the rules in force, for the details of /status."""

    def text_board(self, game: Game, public: Public, /) -> list[str]:
        """Word what goes out in place of a map that cannot be sent."""

    def map_in_words(self, game: Game, public: Public, /) -> list[str]:
        """Describe the map for a screen reader."""

    def turn_by_turn(self, happened: Sequence[Event | str], /) -> list[str]:
        """Word the log, with a block for each turn. A line that is already worded is passed on."""

    def undone_story(self, happened: Sequence[Event], /) -> Iterable[str]:
        """Word each thing that an undo takes back."""

    # What only one seat sees

    def news(self, happened: Sequence[Event], faction: Faction, before: Public, now: Public, /) -> list[NewsItem]:
        """List what these events, which led from `before` to `now`, did to a faction."""

    def attack_moves(self, turn: Sequence[Event], /) -> list[str]:
        """Tell a defender the moves of its attacker's turn."""

    def hand(self, view: View, /) -> list[str]: ...

    def secrets(self, view: View, /) -> list[str]:
        """Word a seat's secrets for a moderator who has looked."""

    def whispered(self, whispers: Sequence[Any], /) -> list[str]:
        """Word a seat's private events."""

    def receipt(self, receipt: Receipt, /) -> list[str]:
        """Say what an order did, above the panel."""

    def typed_receipt(self, receipt: Receipt, player: PlayerView, /) -> list[str]:
        """Say what a command did, and which commands are open next."""

    async def panel(self, workers: Workers, player: PlayerView, view: View, seat: Seat, /) -> Screen:
        """Build the half's part of the panel of a seat that is in play, with three rows at most."""

    def panel_picture(self, game: Game, view: View, /) -> Drawing | None:
        """Choose the picture on the panel of a seat that is in play, if it has one."""

    def beside_news(self, view: View, /) -> list[Control]:
        """Build a button for the panel's own picture, if that is no map and the map of the news has taken its place."""

    def extras(self, view: View, seat: Seat, /) -> Extras: ...

    async def odds(self, workers: Workers, view: View, territory: str, /) -> list[str]:
        """Answer /odds, for the territory as it was typed or for none."""

    # Orders

    def ask(self, view: View, menu: Pick[type[Order]], trail: Trail, /) -> Question | Order:
        """Follow a trail of taps to the next question, or to the finished order."""

    async def question_odds(self, workers: Workers, view: View, question: Question, /) -> list[str]: ...

    async def confirmation(self, workers: Workers, game: Game, view: View, order: Order, /) -> Confirmation | None:
        """Word the question before an order is given by a tap. None gives it at once."""

    def terms(self, view: View, order: Order, /) -> int | None:
        """For an order that answers no decision, give a checksum of what its button was shown beside."""

    def read_typed(self, view: View, text: str, /) -> Order:
        """Read what a player has typed. It may be a `Batch`."""

    def asks_first(self, view: View, order: Order, /) -> Trail | None:
        """For an order that must be confirmed even when it is typed, give the trail that leads to it."""

    def instead_of(self, subcommand: str, /) -> str:
        """Say what to use in this half in place of a subcommand of the other half's, such as "truce offer"."""

    # Battle plans

    def own_means(self, view: View, /) -> str:
        """Say in one line what a seat has to pay and to bid with."""

    def battle_order(self, order: Order, /) -> str:
        """Word an order that a plan would give in a battle."""

    def battle_stakes(self, game: Game, view: View, /) -> list[str]:
        """Word the forces and the stakes of the seat's battles in this turn."""

    async def plan_odds(self, workers: Workers, view: View, planned: Planned, /, *, compare: bool) -> list[str]:
        """Word the chance of each battle with its plan and, to `compare` it, with each preset."""

    def before_ending(self, view: View, /) -> list[str]:
        """Word what to know before a plan is told to end the turn. This may take some work."""

    # A moderator's commands

    def order_for(self, faction: Faction, text: str, /) -> Order:
        """Read the order that a moderator gives for a seat. It is another faction's if it begins with that."""

    def order_examples(self, public: Public, faction: Faction, /) -> Mapping[str, str]:
        """Give an example of each kind of order that is open to a seat, by verb."""

    def settings(self, public: Public, faction: Faction | None, /) -> Mapping[str, Setting]:
        """List what can be set of a faction, by key. Only what is public is given as it is now."""

    def read_setting(self, faction: Faction, key: str, value: str, /) -> Override: ...

    def read_override(self, text: str, /) -> Override:
        """Read an override that a /gm subcommand has written. One of the other half is refused with what to use."""


AnyPresenter: TypeAlias = Presenter[Any, Any]
Presenters: TypeAlias = Mapping[str, AnyPresenter]
"""Each half's presenter, by its engine's name."""


def presenter_of(presenters: Presenters, view: object) -> AnyPresenter:
    """Find the presenter of the half that a seat's view is from."""
    return next(presenter for presenter in presenters.values() if isinstance(view, presenter.view_type))


@dataclass(frozen=True)
class Half:
    """All that one half of the game adds to the chat."""

    presenter: AnyPresenter
    command: Command
    gm_commands: Sequence[Command]
    screens: Mapping[str, Callable[..., Awaitable[Screen | None]]]
