"""Route a command or a tap to its screen, which is built afresh from the game as it is now."""

from collections.abc import Awaitable, Callable

from bot.chat.client import Interaction
from bot.chat.interactions.replies import REFUSALS, privately, refused, reply, show
from bot.chat.messages.controls import HOME, Route, decode
from bot.chat.panels.tap import Opener, Tap
from bot.games.types import GameError, NoGameError, StaleError
from rules.core.errors import OrderError

_IN_A_NEW_MESSAGE = ("map", "log", "status", "help")


_WITHOUT_A_GAME = ("help", "overrule", "withdraw", "settings", "zones", "forget")


_OUT_OF_DATE = "-# That button was for another seat or an earlier moment. This is how things stand now."


async def open_panel(interaction: Interaction, screen: str, arg: str = "") -> None:
    """Answer a command with a screen."""
    tap = Tap(interaction, Route(screen, arg))
    await _answer(tap, lambda: _present(tap))


async def show_panel(interaction: Interaction, screen: str, arg: str = "") -> None:
    """Answer a command that has already been acknowledged with a screen."""
    await _present(Tap(interaction, Route(screen, arg)))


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
            note = _OUT_OF_DATE if isinstance(refusal, StaleError) else refused(refusal)
            await _present(Tap(tap.interaction, HOME), note)


async def _present(tap: Tap, *notes: str) -> None:
    if (screen := await tap.bot.frontend.screens[tap.route.screen](tap)) is None:
        return
    if tap.route.screen in _WITHOUT_A_GAME:
        await show(tap.interaction, screen)
        return
    await reply(tap.interaction, [*notes, *screen.blocks], screen.rows, (await tap.game()).id, screen.file)
    if tap.shown is not None:
        await tap.services.queries.mark_read(tap.shown)
