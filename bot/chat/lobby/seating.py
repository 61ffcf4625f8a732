"""The screens for taking and leaving a seat, in a lobby or a running game, for picking a mat, and for starting."""

from bot.chat.interactions.authority import moderates
from bot.chat.interactions.replies import person_of
from bot.chat.lobby.ballots import ballot_screen, begun, host_screen
from bot.chat.lobby.pairings import mat_list, player_names
from bot.chat.lobby.posts import entry_buttons, league_advice
from bot.chat.lobby.screens import ask_first
from bot.chat.messages.controls import BACK, COMMIT, DANGER, PRIMARY, Control, Route, Screen, in_rows
from bot.chat.panels.routing import Handler, Tap
from bot.chat.panels.settings import quiet_hours
from bot.chat.words.seats import MARKS, faction_names
from bot.chat.words.text import plain
from bot.games.types import (
    Game,
    GameError,
    StaleError,
    Status,
    UnconfirmedError,
    check_lobby,
    free_factions,
    hosts,
    setup_of,
    taken_factions,
)
from rules.core.factions import Faction
from rules.core.names import read_faction
from rules.core.phrases import series
from rules.standard.setup.pairings import open_mats
from rules.standard.terms import MatName

_DEALT = "dealt"


async def _seats(tap: Tap) -> Screen:
    game = await tap.game()
    in_lobby = game.status is Status.LOBBY
    if in_lobby and setup_of(game).factions_later:
        return await _sit(tap)
    free = free_factions(game) if in_lobby else (await tap.player_view()).open_seats
    if not free:
        raise GameError("No seat in this game is open to you.")
    seats = [Control(f"{MARKS[faction]} {faction.label}", Route("sit", faction)) for faction in free]
    by_lot = in_lobby and game.seat_of(tap.user) is None and not setup_of(game).guide
    lot = [Control("Draw one by lot", Route("sit"), PRIMARY)] if by_lot else []
    return Screen(["**Which faction do you play?**"], [*in_rows(seats), lot])


async def _sit(tap: Tap) -> Screen:
    wanted, person = read_faction(tap.route.arg) if tap.route.arg else None, person_of(tap.interaction)
    hours = Control("Set my time zone and quiet hours", Route("settings"))
    offer = f"-# {quiet_hours(await tap.services.people.profile(tap.user))}"
    if (await tap.game()).status is Status.RUNNING:
        faction = await tap.services.presence.take_seat(
            tap.place, person, wanted, moderator=await moderates(tap.interaction)
        )
        return Screen([f"You play **{faction.label}**.", offer], [[Control("My panel", Route("home"), PRIMARY), hours]])
    try:
        faction = await tap.services.lobbies.join(tap.place, person, wanted, tap.route.ticket.step)
    except UnconfirmedError as unconfirmed:
        return ask_first("Change your seat?", "Change seats", tap.route, unconfirmed)
    setup = setup_of(game := await tap.game())
    if setup.factions_later:
        joined = f"You have joined. Factions and mats are {setup.seating} in this game, once the host starts it."
        return Screen([joined, offer], [[hours]])
    if setup.picks_mats:
        mats = _mat_screen(game, faction)
        return Screen([*mats.blocks, offer], [*mats.rows, [hours]])
    return Screen([f"You play **{faction.label}**.", offer], [[*entry_buttons(game), hours]])


def _mat_screen(game: Game, faction: Faction) -> Screen:
    allowed = open_mats(faction, taken_factions(game), setup_of(game).mats)
    mats = [Control(mat.label, Route("mats", mat)) for mat in allowed]
    blocks = [f"You play **{faction.label}**. Pick a mat, or else one is dealt to you.", *mat_list(allowed)]
    return Screen(blocks, [*in_rows([*mats, Control("Deal me one", Route("mats", _DEALT), PRIMARY)], 3)])


async def _mats(tap: Tap) -> Screen:
    check_lobby(game := await tap.game())
    if (faction := game.seat_of(tap.user)) is None:
        return await _seats(tap)
    if not setup_of(game).picks_mats or tap.route.arg not in ("", _DEALT, *MatName):
        raise StaleError
    if not tap.route.arg:
        return _mat_screen(game, faction)
    mat = None if tap.route.arg == _DEALT else MatName(tap.route.arg)
    await tap.services.lobbies.pick_mat(tap.place, tap.user, mat)
    text = f"You play **{faction.label} {mat.label}**." if mat else f"You play **{faction.label}**, on a mat by lot."
    return Screen([text], [[Control("Change my mat", Route("mats"))]])


async def _stand(tap: Tap) -> Screen:
    if (await tap.game()).status is Status.RUNNING:
        if tap.route.arg == "lobby":
            raise StaleError
        await tap.services.presence.hand_over(tap.place, tap.user)
        return await tap.home("The computer minds your seat until you take it back.")
    try:
        heir = await tap.services.lobbies.leave(tap.place, tap.user, tap.route.ticket.step)
    except UnconfirmedError as unconfirmed:
        return ask_first("Leave this game?", "Leave", Route("stand", "lobby"), unconfirmed)
    if heir:
        return Screen([f"You have left, and {plain(heir.name)} now hosts the game."])
    if hosts(game := await tap.game(), tap.user) and setup_of(game).host_left and game.status is Status.LOBBY:
        text = "You have given up your seat. You are still the host, and the players stand in until you are back."
        return Screen([text], [[Control("Pass the lobby to a player", Route("stand", "lobby"))]])
    return Screen(["You have given up your seat."])


async def _cancel(tap: Tap) -> Screen:
    manager = await moderates(tap.interaction)
    try:
        await tap.services.lobbies.cancel(tap.place, tap.user, manager=manager, agreed=tap.route.ticket.step)
    except UnconfirmedError as unconfirmed:
        return ask_first("Cancel this game?", "Cancel the game", tap.route, unconfirmed)
    return Screen(["The game is cancelled."])


async def _keep_open(tap: Tap) -> Screen:
    await tap.services.lobbies.keep_open(tap.place, tap.user, manager=await moderates(tap.interaction))
    return Screen(["The lobby stays open."])


async def _hand_over(tap: Tap) -> Screen:
    await tap.seated()
    text = "**Hand your seat to the computer?** It plays for you at once, and anybody may take over until you are back."
    return Screen([text], [[Control("Hand over", Route("stand"), DANGER), BACK]])


def _lineup(game: Game) -> str:
    return "".join(sorted(faction[0] for faction in taken_factions(game)))


async def _ready(tap: Tap) -> Screen:
    setup, taken = setup_of(game := await tap.game()), taken_factions(game)
    if setup.ballot:
        return await host_screen(tap)
    tap.services.lobbies.check_ready(game, tap.user, manager=await moderates(tap.interaction))
    label = f"Start the {setup.ballot_name or setup.noun}"
    who = series(player_names(game, taken)) if setup.factions_later else faction_names(taken)
    text = f"**{label} with {who}?** Nobody can join after that."
    return Screen([text, *league_advice(game)], [[Control(label, Route("start", _lineup(game)), COMMIT)]])


async def _start(tap: Tap) -> Screen:
    if setup_of(game := await tap.game()).ballot or tap.route.arg not in ("", _lineup(game)):
        return await _ready(tap)
    await tap.services.lobbies.start(tap.place, tap.user, manager=await moderates(tap.interaction))
    if (game := await tap.game()).status is not Status.LOBBY:
        return begun(game, tap.user)
    if game.seat_of(tap.user):
        return await ballot_screen(tap)
    return Screen([f"The {setup_of(game).ballot_name} has begun, and everybody has been asked."])


SCREENS: dict[str, Handler] = {
    "seats": _seats,
    "sit": _sit,
    "mats": _mats,
    "stand": _stand,
    "cancel": _cancel,
    "keep": _keep_open,
    "handover": _hand_over,
    "ready": _ready,
    "start": _start,
}
