"""What the lobby's screens share: the question before a lasting change, the entered map, and the lobby as a panel."""

from collections.abc import Mapping
from dataclasses import replace

from bot.chat.lobby.pictures import entered_map
from bot.chat.lobby.posts import lobby_buttons, lobby_post
from bot.chat.messages.controls import DANGER, HOME, Control, Route, Screen
from bot.chat.messages.pictures import Attachment
from bot.chat.panels.routing import Handler, Tap
from bot.games.types import Game, Status, Ticket, UnconfirmedError


def ask_first(question: str, label: str, route: Route, unconfirmed: UnconfirmedError) -> Screen:
    """Offer to repeat the request. The ticket's `step` is the lobby's revision, so only what was shown is confirmed."""
    confirm = Control(label, replace(route, ticket=Ticket(step=unconfirmed.revision)), DANGER)
    blocks = [f"**{question}**", *(f"- {line}" for line in unconfirmed.consequences)]
    return Screen(blocks, [[confirm, Control("Change nothing", HOME)]])


async def picture(tap: Tap, game: Game) -> Attachment | None:
    drawing = entered_map(game)
    return await tap.bot.render_queue.draw(game, drawing) if drawing else None


async def _lobby(tap: Tap) -> Screen | None:
    game = await tap.game()
    return Screen(lobby_post(game), lobby_buttons(game)) if game.status in (Status.LOBBY, Status.CANCELLED) else None


async def _map(tap: Tap) -> Screen | None:
    if (game := await tap.game()).status is Status.LOBBY and (entered := await picture(tap, game)):
        return Screen(["The position, as far as it has been entered."], file=entered)
    return None


def with_lobby(screens: Mapping[str, Handler]) -> dict[str, Handler]:
    """Make the panel, the status and the map show the lobby until the game has started."""

    def first_of(before: Handler, after: Handler) -> Handler:
        async def handle(tap: Tap) -> Screen | None:
            return await before(tap) or await after(tap)

        return handle

    stand_ins = {"home": _lobby, "status": _lobby, "map": _map}
    return {**screens, **{name: first_of(handler, screens[name]) for name, handler in stand_ins.items()}}
