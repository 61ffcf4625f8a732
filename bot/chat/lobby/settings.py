"""The host's screens in a lobby: the computers' seats, and the settings. Anybody may look at them."""

from collections.abc import Callable, Mapping

from bot.chat.interactions.authority import moderates
from bot.chat.lobby import wording as words
from bot.chat.lobby.guided.wording import CHECKLIST
from bot.chat.lobby.posts import entry_buttons, next_step
from bot.chat.lobby.screens import ask_first, picture
from bot.chat.lobby.wording import house_rules, preset_name
from bot.chat.messages.controls import Control, Menu, Route, Row, Screen
from bot.chat.panels.routing import Handler, Tap
from bot.chat.words.clock import pace
from bot.chat.words.seats import MARKS, seat_label
from bot.computer.players import Level
from bot.games.types import (
    GUIDED,
    PACES,
    Setup,
    StaleError,
    UnconfirmedError,
    check_host,
    check_lobby,
    duration,
    free_factions,
    may_host,
    setup_of,
    taken_factions,
)
from rules.core.factions import Faction
from rules.core.names import read_faction

_FREE = "free"
_PACES = {name: duration(seconds) + " for a turn" if seconds else "no clock" for name, seconds in PACES.items()}
_SETTINGS: Mapping[str, tuple[Mapping[str, str], Callable[[Setup, str], Setup]]] = {
    "start": (words.STARTS, Setup.with_start),
    "preset": (words.PRESET_MEANINGS, lambda setup, name: setup.with_rules(name, {})),
    "pace": (_PACES, Setup.with_pace),
}


async def _lineup(tap: Tap) -> Screen:
    lobbies, manager, (action, _, name) = (
        tap.services.lobbies,
        await moderates(tap.interaction),
        tap.route.arg.partition("."),
    )
    if action == _FREE:
        try:
            await lobbies.free_seat(
                tap.place, tap.user, read_faction(name), manager=manager, agreed=tap.route.ticket.step
            )
        except UnconfirmedError as unconfirmed:
            return ask_first("Free that seat?", "Free the seat", tap.route, unconfirmed)
    elif action in words.LEVELS:
        await lobbies.add_computer(tap.place, tap.user, read_faction(name), Level(action), manager=manager)
    check_lobby(game := await tap.game())
    check_host(game, tap.user, manager, "add or remove a computer")
    free, taken = free_factions(game), taken_factions(game)
    rows: list[Row] = [_seats(f"Add a computer: {level}", level, free) for level in words.LEVELS if free]
    rows += [_seats("Free a seat", _FREE, taken)] if taken else []
    seats = [seat_label(game, faction) for faction in setup_of(game).factions]
    return Screen(["**Who plays?** The computer can take any free seat.", *seats, f"\n{next_step(game)}"], rows)


def _seats(placeholder: str, action: str, factions: list[Faction]) -> Menu:
    entries = [Control(f"{MARKS[one]} {one.label}: {action}", Route("lineup", f"{action}.{one}")) for one in factions]
    return Menu(placeholder, entries)


async def _options(tap: Tap) -> Screen:
    manager, (setting, _, value) = await moderates(tap.interaction), tap.route.arg.partition(".")
    if setting:
        if setting not in _SETTINGS or value not in _SETTINGS[setting][0]:
            raise StaleError
        await tap.services.lobbies.set_up(
            tap.place, tap.user, lambda old: _SETTINGS[setting][1](old, value), manager=manager
        )
    check_lobby(game := await tap.game())
    if value == GUIDED:
        return Screen([CHECKLIST], [entry_buttons(game)], await picture(tap, game))
    setup = setup_of(game)
    blocks = [words.start(setup) + "\n", house_rules(setup.house_rules), pace(setup.pace)]
    if not may_host(game, tap.user, manager):
        return Screen(blocks)
    return Screen([*blocks, "-# `/game rules` changes a single house rule, or sets any pace."], _menus(setup))


def _menus(setup: Setup) -> list[Row]:
    named_pace = next((name for name, seconds in PACES.items() if seconds == setup.pace), None)
    now = {"start": setup.start, "preset": preset_name(setup.house_rules), "pace": named_pace}
    rows: list[Row] = [
        Menu(
            setting.capitalize(),
            [
                Control(
                    f"{setting.capitalize()}: {name}",
                    Route("options", f"{setting}.{name}"),
                    note=note,
                    chosen=name == now[setting],
                )
                for name, note in meanings.items()
            ],
        )
        for setting, (meanings, _) in _SETTINGS.items()
        if not (setup.upload and setting == "start")
    ]
    return [*rows, [Control("Who played?", Route("played"))] if setup.guide else []]


SCREENS: dict[str, Handler] = {"lineup": _lineup, "options": _options}
