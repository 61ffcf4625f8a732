"""The host's screens in a lobby: the computers' seats, and the settings. Anybody may look at them."""

from collections.abc import Callable, Mapping

from bot.chat.interactions.authority import moderates
from bot.chat.lobby import bid_once
from bot.chat.lobby import wording as words
from bot.chat.lobby.ballots import begun
from bot.chat.lobby.guided.wording import CHECKLIST
from bot.chat.lobby.pairings import SEATINGS, faction_label, player_name
from bot.chat.lobby.posts import entry_buttons, next_step, rules_so_far, seat_lines
from bot.chat.lobby.screens import ask_first, picture
from bot.chat.lobby.wording import KIND_MEANINGS, KINDS, preset_name
from bot.chat.messages.controls import Control, Menu, Route, Row, Screen
from bot.chat.panels.routing import Handler, Tap
from bot.chat.words import clock
from bot.computer.players import Level
from bot.games.types import (
    GUIDED,
    PACES,
    Game,
    GameKind,
    Setup,
    StaleError,
    Status,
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
    "halves": ({kind.value: KIND_MEANINGS[kind] for kind in KINDS}, Setup.with_kind),
    "seating": (SEATINGS, Setup.with_seating),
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
        if (game := await tap.game()).status is Status.RUNNING:  # a draft or an auction waited only for that seat
            return begun(game, tap.user)
    elif action in words.LEVELS:
        await lobbies.add_computer(
            tap.place, tap.user, read_faction(name) if name else None, Level(action), manager=manager
        )
    check_lobby(game := await tap.game())
    check_host(game, tap.user, manager, "add or remove a computer")
    free, taken = free_factions(game), taken_factions(game)
    rows: list[Row] = [_seats(game, f"Add a computer: {level}", level, free) for level in words.LEVELS if free]
    if free and setup_of(game).factions_later:
        rows = [[Control(f"Add a computer: {level}", Route("lineup", level)) for level in words.LEVELS]]
    rows += [_seats(game, "Free a seat", _FREE, taken)] if taken else []
    blocks = ["**Who plays?** The computer can take any free seat.", *seat_lines(game), f"\n{next_step(game)}"]
    return Screen(blocks, rows)


def _seats(game: Game, placeholder: str, action: str, factions: list[Faction]) -> Menu:
    def name(seat: Faction) -> str:
        if not setup_of(game).factions_later:
            return faction_label(seat)
        return game.seats[seat].name if seat in game.seats else player_name(game, seat)

    return Menu(
        placeholder, [Control(f"{name(one)}: {action}", Route("lineup", f"{action}.{one}")) for one in factions]
    )


async def _options(tap: Tap) -> Screen:
    manager, (setting, _, value) = await moderates(tap.interaction), tap.route.arg.partition(".")
    if setting == bid_once.SETTING:
        await tap.services.lobbies.set_up(
            tap.place, tap.user, lambda old: old.with_bid_once(value == "on"), manager=manager
        )
    elif setting:
        if setting not in _SETTINGS or value not in _SETTINGS[setting][0]:
            raise StaleError
        await tap.services.lobbies.set_up(
            tap.place, tap.user, lambda old: _SETTINGS[setting][1](old, value), manager=manager
        )
    check_lobby(game := await tap.game())
    if value == GUIDED:
        return Screen([CHECKLIST], [entry_buttons(game)], await picture(tap, game))
    setup = setup_of(game)
    blocks = [words.start(setup) + "\n", *terms(game)]
    if setup.ballot or not may_host(game, tap.user, manager):
        return Screen(blocks)
    hint = f"-# `/game rules` {'changes a single house rule, or ' * setup.has_war}sets any pace."
    return Screen([*blocks, *bid_once.advice(game), hint], _menus(game))


def terms(game: Game) -> list[str]:
    """List the house rules, if there is a war, the pace, and whether the table bids once."""
    setup = setup_of(game)
    return [
        *([rules_so_far(game)] if setup.has_war else []),
        clock.pace(setup.pace),
        *clock.bid_once(setup.bid_once),
    ]


def _menus(game: Game) -> list[Row]:
    """Build a menu for each setting that matters to this kind of game."""
    setup = setup_of(game)
    now = {
        "halves": setup.kind if setup.kinds[1:] else None,
        "seating": setup.seating if setup.is_fresh else None,
        "start": setup.start if setup.kind is GameKind.WAR and not setup.upload else None,
        "preset": preset_name(setup.house_rules) if setup.has_war else None,
        "pace": next((name for name, seconds in PACES.items() if seconds == setup.pace), "custom"),
    }
    rows: list[Row] = [
        Menu(
            setting.capitalize(),
            [
                Control(
                    KINDS[GameKind(name)] if setting == "halves" else f"{setting.capitalize()}: {name}",
                    Route("options", f"{setting}.{name}"),
                    note=note,
                    chosen=name == now[setting],
                )
                for name, note in meanings.items()
                if setting != "halves" or name in setup.kinds
            ],
        )
        for setting, (meanings, _) in _SETTINGS.items()
        if now[setting]
    ]
    return [*rows, [*[Control("Who played?", Route("played"))] * bool(setup.guide), *bid_once.switch(game)]]


SCREENS: dict[str, Handler] = {"lineup": _lineup, "options": _options}
