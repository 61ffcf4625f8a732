"""The screens that only show something."""

from collections import defaultdict

from bot.chat.messages.controls import Control, Route, Screen
from bot.chat.panels.maps import IN_WORDS, WHOLE, other_maps
from bot.chat.panels.routing import Handler, Tap
from bot.chat.panels.status import status
from bot.chat.presenter import Presenters
from bot.chat.words.changes import orders_named
from bot.chat.words.seats import notices
from bot.games.types import Recap, TakenBack
from rules.core.board import ACROSS_RIVER, NEIGHBOURS, POINTS, TERRAIN, TUNNELS, Hex
from rules.core.events import Event, PrivateEvent
from rules.core.phrases import count, series

_MOST_CHARACTERS = 3000


async def _home(tap: Tap) -> Screen:
    return await tap.home()


async def _atlas(tap: Tap) -> Screen:
    player = await tap.player_view()
    if tap.route.arg:
        return Screen(land(), [[Control("The factions", Route("atlas"))]])
    presenter = tap.bot.presenter(player)
    blocks = [presenter.caption(player.public), *presenter.map_in_words(player.game, player.public)]
    return Screen(
        blocks, [[Control("Terrain and rivers", Route("atlas", "land")), *other_maps(player, WHOLE, IN_WORDS)]]
    )


async def _odds(tap: Tap) -> Screen:
    player, view, _ = await tap.seated()
    return Screen(await tap.bot.presenter(player).odds(tap.services.workers, view, tap.route.arg))


async def _log(tap: Tap) -> Screen:
    player = tap.shown = await tap.player_view()
    heading = "## Since your last turn" if player.playing else "## The last round"
    return Screen(
        [heading, *_log_reply(tap.bot.frontend.presenters, await tap.services.queries.recap(player)), *notices(player)]
    )


def land() -> list[str]:
    rows = sorted({place[0] for place in TERRAIN})
    about = (
        f"Rows run from B at the top to I, and numbers from the left. The tunnels {series(sorted(TUNNELS))} all adjoin."
    )
    return [about, *("\n".join([f"### Row {row}", *(_hex(one) for one in TERRAIN if one[0] == row)]) for row in rows)]


def _hex(place: Hex) -> str:
    rivers = sorted(ACROSS_RIVER[place])
    beside = [one if one in TERRAIN else f"base {one}" for one in sorted(NEIGHBOURS[place]) if one not in rivers]
    ways = [f"{how} {series(some)}" for how, some in (("next to", beside), ("across a river", rivers)) if some]
    terrain = f"{TERRAIN[place]} with a tunnel" if place in TUNNELS else TERRAIN[place]
    return f"{place}, {terrain}, {count(POINTS[place], 'point')}: {'; '.join(ways)}."


def _log_reply(presenters: Presenters, recap: Recap) -> list[str]:
    """Word the log in two messages at most, dropping the oldest turns if there is too much. It may span both halves."""
    engine = next((item.engine.name for item in recap.items if not isinstance(item, TakenBack)), next(iter(presenters)))
    happened: dict[str, list[Event | str]] = defaultdict(list)
    whispers: dict[str, list[PrivateEvent]] = defaultdict(list)
    for item in recap.items:
        if isinstance(item, TakenBack):
            happened[engine].append(_undo_line(presenters, item))
        else:
            engine = item.engine.name
            happened[engine] += item.events
            whispers[engine] += item.whispers
    turns = [turn for name, told in happened.items() for turn in presenters[name].turn_by_turn(told)]
    secrets = [line for name, told in whispers.items() for line in presenters[name].whispered(told)]
    lines, cut = "\n".join(turns).splitlines(), recap.cut
    if not lines:
        return ["Nothing has happened since."]
    while sum(len(line) + 1 for line in lines) > _MOST_CHARACTERS:
        next_turn = lines.index("") + 1 if "" in lines[:-1] else 1
        lines, cut = lines[next_turn:], True
    return [*["-# Earlier turns are in the channel's posts."] * cut, *lines, "", *secrets]


def _undo_line(presenters: Presenters, undo: TakenBack) -> str:
    if undo.by_moderator or not undo.orders:
        gone = f", and took back {count(len(undo.orders), 'order')}" if undo.orders else ""
        return f"↩️ A moderator rewound the game{gone}." if undo.by_moderator else "↩️ An order was taken back."
    first, *later = undo.orders
    assert first.faction is not None
    told = [f"~~{' '.join(line.split())}~~" for line in presenters[first.engine.name].undone_story(first.events)]
    return " ".join([f"↩️ {first.faction.label} took back {orders_named(len(later), 'its')}.", *told[:1]])


SCREENS: dict[str, Handler] = {
    "home": _home,
    "atlas": _atlas,
    "odds": _odds,
    "status": status,
    "log": _log,
}
