"""Running wars: looking at one, and the one way that an order goes in."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.games.announcing import posts_for
from bot.games.errors import GameError, NoGameError
from bot.games.forced import with_forced
from bot.store import games, log, outbox
from bot.store.database import Connection, Database
from bot.store.games import Game, Place, Status
from bot.store.log import Source, Step
from bot.store.outbox import Kind
from rules import Faction, Order, PublicView, SeatView, apply, public_view, seat_view
from rules.events import Event, Whisper

_MOST_SUGGESTED = 5


@dataclass(frozen=True)
class Receipt:
    """What a player is told of their order, and of those that it forced."""

    order: Order
    events: tuple[Event, ...]
    whispers: tuple[Whisper, ...]
    forced: tuple[Order, ...]  # their own only
    view: SeatView


class Wars:
    """No state leaves this class: callers get the public view, or the view of the seat that they hold."""

    def __init__(self, database: Database, on_posts: Callable[[int], None]) -> None:
        self._database = database
        self._on_posts = on_posts

    async def look(self, place: Place, user_id: int) -> tuple[Game, PublicView | None]:
        """The channel's game, and its war if that has begun."""
        game = await find(self._database.reader, place, user_id)
        if game.status in (Status.LOBBY, Status.CANCELLED):
            return game, None
        _, state = await log.latest(self._database.reader, game.id)
        return game, public_view(state)

    async def seat(self, place: Place, user_id: int) -> SeatView:
        game = await find(self._database.reader, place, user_id)
        faction = _seat_at_war(game, user_id)
        _, state = await log.latest(self._database.reader, game.id)
        return seat_view(state, faction)

    async def submit(
        self, place: Place, user_id: int, interaction_id: int, compose: Callable[[SeatView], Order]
    ) -> Receipt:
        """Play the order that `compose` makes for the user's seat. Raises `GameError` or `OrderError`."""
        async with self._database.transaction() as db:
            game = await find(db, place, user_id)
            faction = _seat_at_war(game, user_id)
            if await log.has_interaction(db, interaction_id):
                raise GameError("That order has already been played.")
            number, state = await log.latest(db, game.id)
            order = compose(seat_view(state, faction))
            if order.faction is not faction:
                raise GameError(f"You play {faction.label}, and cannot give orders for {order.faction.label}.")
            step = Step(number + 1, Source.PLAYER, order, apply(state, order), interaction_id)
            steps = await record(db, game.id, state.public, step)
        self._on_posts(game.id)
        return Receipt(
            order,
            events=tuple(event for step in steps for event in step.outcome.events),
            whispers=tuple(whisper for step in steps for whisper in step.outcome.whispers_to(faction)),
            forced=tuple(step.order for step in steps[1:] if step.order and step.order.faction is faction),
            view=seat_view(steps[-1].outcome.state, faction),
        )


async def find(db: Connection, place: Place, user_id: int) -> Game:
    game = await games.at(db, place)
    if game is None:
        raise NoGameError(await games.channels_for(db, place.guild_id, user_id, _MOST_SUGGESTED))
    return game


def not_begun(game: Game) -> GameError:
    if game.status is Status.CANCELLED:
        return GameError("This game was cancelled. Open another with /game new.")
    return GameError("The war has not begun. Take a seat with /game join; the host begins it with /game start.")


def _seat_at_war(game: Game, user_id: int) -> Faction:
    if game.status in (Status.LOBBY, Status.CANCELLED):
        raise not_begun(game)
    if (faction := game.seat_of(user_id)) is None:
        raise GameError("You hold no seat in this game. You can watch it with /map and /status.")
    return faction


async def record(db: Connection, game_id: int, before: PublicView | None, step: Step) -> list[Step]:
    """Store a step with those that it forces, their snapshots, and the posts that they call for."""
    steps = list(with_forced(step))
    posts = posts_for(before, steps)
    landmarks = {post.step for post in posts if post.kind is Kind.BOARD}
    for one in steps:
        await log.append(db, game_id, one, landmark=one.number in landmarks)
    await outbox.add(db, game_id, posts)
    if steps[-1].outcome.state.public.result is not None:
        await games.set_status(db, game_id, Status.OVER)
    return steps
