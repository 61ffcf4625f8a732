"""The private panels. A tap names a screen, and the screen is built afresh from the game as it is now."""

from collections.abc import Awaitable, Callable

from bot.chat.client import Interaction
from bot.chat.interactions.replies import REFUSALS, privately, refused, reply, show
from bot.chat.lobby import seating
from bot.chat.lobby import settings as arranging
from bot.chat.lobby.guided import entering
from bot.chat.messages.controls import HOME, Route, decode
from bot.chat.panels import looking, moderating, ordering, rematch, settings, table
from bot.chat.panels.tap import Handler, Opener, Tap
from bot.chat.war.screens import plans as planning
from bot.games.types import GameError, NoGameError, StaleError
from rules import OrderError

_PARTS = (looking, ordering, planning, seating, arranging, entering, rematch, settings, table, moderating)
_SCREENS: dict[str, Handler] = {name: handler for part in _PARTS for name, handler in part.SCREENS.items()}
assert len(_SCREENS) == sum(len(part.SCREENS) for part in _PARTS), "Two screens have one name."
_IN_A_NEW_MESSAGE = ("map", "log", "status", "help")
_WITHOUT_A_GAME = ("help", "overrule", "withdraw", *settings.SCREENS)
_OUT_OF_DATE = "-# That button was for another seat or an earlier moment. This is how things stand now."


async def open_panel(interaction: Interaction, screen: str, arg: str = "") -> None:
    """Answer a command with a screen."""
    tap = Tap(interaction, Route(screen, arg))
    await _answer(tap, lambda: _present(tap))


async def show_panel(interaction: Interaction, screen: str, arg: str = "") -> None:
    """Answer a command that has already been acknowledged with a screen."""
    await _present(Tap(interaction, Route(screen, arg)))


async def on_tap(interaction: Interaction) -> None:
    """A private panel changes in place. A button in the channel, whosever it is, answers in private."""
    data: dict[str, object] = dict(interaction.data or {})
    values = data.get("values")
    game_id, route = decode(str(values[0] if isinstance(values, list) and values else data.get("custom_id"))) or (
        0,
        HOME,
    )
    tap = Tap(interaction, route)
    private = interaction.message is not None and interaction.message.flags.ephemeral
    in_place = private and route.screen not in _IN_A_NEW_MESSAGE
    await _answer(tap, lambda: _follow(tap, game_id), in_place=in_place, or_home=True)


async def _follow(tap: Tap, game_id: int) -> None:
    screen = tap.route.screen
    if screen not in _SCREENS or not (screen in _WITHOUT_A_GAME or (await tap.game()).id == game_id):
        raise StaleError
    await _present(tap)


async def _answer(
    tap: Tap, present: Callable[[], Awaitable[None]], *, in_place: bool = False, or_home: bool = False
) -> None:
    """A form must be the first response, and all else is acknowledged first. `or_home` puts a refusal on the panel."""
    no_form = None
    if isinstance(_SCREENS.get(tap.route.screen), Opener):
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
            note = _OUT_OF_DATE if isinstance(refusal, StaleError) else refused(refusal)
            await _present(Tap(tap.interaction, HOME), note)


async def _present(tap: Tap, *notes: str) -> None:
    if (screen := await _SCREENS[tap.route.screen](tap)) is None:
        return
    if tap.route.screen in _WITHOUT_A_GAME:
        await show(tap.interaction, screen)
        return
    await reply(tap.interaction, [*notes, *screen.blocks], screen.rows, (await tap.game()).id, screen.file)
    if tap.shown is not None:
        await tap.bot.desks.mark_read(tap.shown)
