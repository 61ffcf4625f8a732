"""/status: the game at a glance on one screen of a phone, and behind a button all of it."""

from bot.chat.messages.controls import MAP, OPEN_PANEL, Control, Route, Screen
from bot.chat.panels.routing import Tap
from bot.chat.presenter import AnyPresenter
from bot.chat.words import clock
from bot.chat.words.audit import dispute_details, dispute_headline
from bot.chat.words.seats import heading
from bot.chat.words.text import PHONE_LINES, phone_lines
from bot.games.types import PlayerView
from rules.core.phrases import count

_ALL = "all"
_ABILITIES = Control("Abilities", Route("rules", "factions"))


async def status(tap: Tap) -> Screen:
    player = await tap.player_view()
    presenter = tap.bot.presenter(player)
    if tap.route.arg == _ALL:
        return Screen(_in_full(presenter, player), [[_ABILITIES]])
    more = Control("More details", Route("status", _ALL))
    return Screen(_at_a_glance(presenter, player), [[more, _ABILITIES], [MAP, OPEN_PANEL]])


def _at_a_glance(presenter: AnyPresenter, player: PlayerView) -> list[str]:
    """Say who must act and how all stand, with as many notes on the clock and on open affairs as there is room for."""
    caption, standings = presenter.caption(player.public), presenter.standings(player.game, player.public)
    notes = [*clock.state(player), *dispute_headline(player.dispute), *presenter.affairs(player.public)]
    for shown in range(len(notes), -1, -1):
        rest = [f"-# {count(len(notes) - shown, 'more note')} under More details."] if notes[shown:] else []
        blocks = [caption, *notes[:shown], *rest, *standings]
        if phone_lines(blocks) <= PHONE_LINES:
            break
    return blocks


def _in_full(presenter: AnyPresenter, player: PlayerView) -> list[str]:
    game, public = player.game, player.public
    blocks = [heading(game), presenter.caption(public), *clock.state(player), *presenter.affairs(public)]
    terms = [clock.pace(player.pace), *clock.bid_once(player.bid_once)]
    return [*blocks, *dispute_details(player.dispute), *presenter.status(game, public), *terms]
