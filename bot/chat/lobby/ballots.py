"""The screens of a draft and an auction. The answers so far travel in the buttons, and are stored once sealed."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.chat.interactions.authority import moderates
from bot.chat.lobby.pairings import (
    COLUMNS_KEY,
    about_faction,
    about_mat,
    answer_in_short,
    faction_label,
    mat_list,
    pairing_label,
)
from bot.chat.lobby.posts import awaited_names, ballot_button
from bot.chat.messages.controls import COMMIT, DANGER, HOME, PRIMARY, Control, Menu, Route, Row, Screen, in_rows
from bot.chat.panels.routing import Handler, Tap
from bot.chat.words.seats import MARKS
from bot.games.types import (
    HIGHEST_BID,
    Answer,
    Ballot,
    Game,
    StaleError,
    Status,
    Ticket,
    awaited,
    ballot_of,
    check_host,
    place_in_ballot,
    setup_of,
    taken_factions,
)
from rules.core.factions import Faction
from rules.core.phrases import count
from rules.standard.setup.pairings import Pairing
from rules.standard.terms import MatName

_FACTIONS, _MATS = tuple(Faction), tuple(MatName)
_WISHES = re.compile(r"([0-6]{0,6})(?:\.([0-6]{0,6})\.?)?")
"""The places of the factions in their list, and then of the mats. A dot ends each ranking."""
_BIDS = re.compile(r"(?:[0-9]{1,2}\.)*")
_ON_BUTTONS = 15  # the higher bids are in a menu
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
_HOW_TO_BID = (
    "-# You bid for each of these, and get one. Bid 0 for the one that you like least, and more for the better ones. "
    "You pay only what it takes to outbid the others, out of your final score."
)
_HOW_TO_WISH = (
    "-# Tap factions, best first, and then mats. If two of you want the same, a random order decides. "
    "Whoever is last for factions is first for mats."
)


def _route(screen: str, ballot: Ballot, arg: str = "") -> Route:
    return Route(screen, arg, Ticket(step=ballot.id))


async def ballot_screen(tap: Tap) -> Screen:
    """Show the person's sealed answer, or else ask the first question."""
    ballot = ballot_of(game := await tap.game())
    if sealed := ballot.answers.get(place_in_ballot(game, tap.user)):
        return _sealed(game, ballot, sealed)
    return _question(game, ballot, "")


async def _answering(tap: Tap) -> Screen:
    ballot = ballot_of(game := await tap.game(), tap.route.ticket.step)
    place_in_ballot(game, tap.user)
    return _question(game, ballot, tap.route.arg)


async def _seal(tap: Tap) -> Screen:
    ballot = ballot_of(await tap.game(), tap.route.ticket.step)
    answer = _read(ballot, tap.route.arg)
    game = await tap.services.ballots.answer(tap.place, tap.user, ballot.id, answer)
    return _sealed(game, ballot, answer) if game.status is Status.LOBBY else begun(game, tap.user)


def begun(game: Game, user_id: int) -> Screen:
    """Say that the game has begun, and in a first half what the person plays."""
    own = [share.pairing for share in setup_of(game).shares if share.pairing.faction is game.seat_of(user_id)]
    text = f"The game has begun. You play {pairing_label(own[0])}." if own else "The game has begun."
    return Screen([text], [[Control("My panel", HOME, PRIMARY)]] if game.seat_of(user_id) else [])


def _read(ballot: Ballot, arg: str) -> Answer:
    if ballot.lots and _BIDS.fullmatch(arg):
        bids = zip(ballot.lots, arg.split(".")[:-1], strict=False)
        return Answer(bids={lot.faction: int(bid) for lot, bid in bids})
    if ballot.lots or not (found := _WISHES.fullmatch(arg)):
        raise StaleError
    return Answer(
        factions=tuple(_FACTIONS[int(one)] for one in found[1]), mats=tuple(_MATS[int(one)] for one in found[2] or "")
    )


def _question(game: Game, ballot: Ballot, arg: str) -> Screen:
    answer = _read(ballot, arg)
    if ballot.lots:
        before = re.sub(r"[0-9]+\.$", "", arg)
        asked = _bid(game, ballot, arg, answer) if len(answer.bids) < len(ballot.lots) else None
    else:
        before = re.sub(r"[0-9]\.?$|\.$", "", arg)
        asked = _wish(ballot, arg, answer, len(taken_factions(game))) if arg.count(".") < 2 else None
    screen = asked or _review(game, ballot, arg, answer)
    back = [Control("Back", _route("answer", ballot, before))] if arg else []
    return replace(screen, rows=[*screen.rows, back])


def _wish(ballot: Ballot, arg: str, answer: Answer, players: int) -> Screen:
    """Ask for the next wish. A ranking ends by itself once a further wish could not matter."""
    if "." in arg:
        what, ranked, enough = "mat", len(answer.mats), players + 1  # one may be barred to the faction
        options = {index: mat.label for index, mat in enumerate(_MATS) if mat not in answer.mats}
        about = mat_list()
    else:
        what, ranked, enough = "faction", len(answer.factions), players
        options = {index: faction_label(one) for index, one in enumerate(_FACTIONS) if one not in answer.factions}
        about = [f"{MARKS[one]} **{one.label}**: {about_faction(one)}" for one in _FACTIONS]
        about.append("-# What each starts with, and its own ability.")
    end = "." * (ranked + 1 >= min(enough, len(_FACTIONS) - 1))
    wishes = [Control(label, _route("answer", ballot, f"{arg}{index}{end}")) for index, label in options.items()]
    stop = Control("Any of the rest" if ranked else f"Any {what}", _route("answer", ballot, f"{arg}."), PRIMARY)
    so_far = [f"So far: {answer_in_short(answer).removesuffix('; any mat')}" if arg else _HOW_TO_WISH]
    question = f"**Which {what} is your {_PLACES[ranked]} choice?**"
    return Screen(["\n".join([*about, ""]), *so_far, question], [*in_rows([*wishes, stop], 3)])


def _bid(game: Game, ballot: Ballot, arg: str, answer: Answer) -> Screen:
    lot = ballot.lots[len(answer.bids)]
    bids = [Control(str(bid), _route("answer", ballot, f"{arg}{bid}.")) for bid in range(HIGHEST_BID + 1)]
    higher = Menu(f"Bid more: {_ON_BUTTONS} to {HIGHEST_BID} points", bids[_ON_BUTTONS:])
    rows: list[Row] = [*in_rows(bids[:_ON_BUTTONS]), higher]
    about = [
        f"-# {lot.faction.label} starts with {about_faction(lot.faction)}",
        f"-# The {lot.mat.label} mat starts with {about_mat(lot.mat)}",
        f"-# {COLUMNS_KEY}",
    ]
    question = f"**How many points of your final score would you give for {lot.label}, at most?**"
    how = [] if arg else [_HOW_TO_BID + " The computer bids 0." * bool(setup_of(game).computers)]
    return Screen(
        ["**For sale: a faction with its mat**", *_bids(ballot.lots, answer), *how, "", question, *about], rows
    )


def _bids(lots: Sequence[Pairing], answer: Answer) -> list[str]:
    told = {faction: f": up to {count(bid, 'point')}" if bid else ": 0 points" for faction, bid in answer.bids.items()}
    return [f"{MARKS[lot.faction]} {lot.label}{told.get(lot.faction, '')}" for lot in lots]


def _lines(ballot: Ballot, answer: Answer) -> list[str]:
    if ballot.lots:
        return _bids(ballot.lots, answer)
    factions, _, mats = answer_in_short(answer).partition("; ")
    return [f"Factions: {factions}", f"Mats: {mats}"]


def _review(game: Game, ballot: Ballot, arg: str, answer: Answer) -> Screen:
    what = "bids" if ballot.lots else "wishes"
    note = (
        f"-# Nobody sees them until the {setup_of(game).ballot_name} is over. The game starts when all have answered."
    )
    seal = Control(f"Seal my {what}", _route("seal", ballot, arg), COMMIT)
    return Screen([f"**Your {what}**", *_lines(ballot, answer), note], [[seal]])


def _sealed(game: Game, ballot: Ballot, answer: Answer) -> Screen:
    heading = f"🔒 **Your {'bids' if ballot.lots else 'wishes'} are sealed.**"
    then = f"The game starts when all have answered. Still to answer: {awaited_names(game)}."
    return Screen([heading, *_lines(ballot, answer), then], [[Control("Change them", _route("answer", ballot))]])


async def host_screen(tap: Tap) -> Screen:
    """Offer the host both ways out of a wait."""
    ballot = ballot_of(game := await tap.game())
    check_host(game, tap.user, await moderates(tap.interaction), "stop waiting")
    blocks = [
        f"**The {setup_of(game).ballot_name} waits for {awaited_names(game)}.**",
        "- Start now, and whoever has not answered gets what the others leave.",
        "- Or reopen the lobby, to change seats or settings. All answers are dropped unseen.",
    ]
    own = [ballot_button(game)] if game.seat_of(tap.user) in awaited(game) else []
    ways = [
        Control("Start without them", _route("close", ballot), DANGER),
        Control("Reopen the lobby", _route("reopen", ballot)),
    ]
    return Screen(blocks, [own, ways])


async def _close(tap: Tap) -> Screen:
    manager = await moderates(tap.interaction)
    await tap.services.ballots.close(tap.place, tap.user, tap.route.ticket.step, manager=manager)
    return begun(await tap.game(), tap.user)


async def _reopen(tap: Tap) -> Screen:
    manager = await moderates(tap.interaction)
    await tap.services.ballots.call_off(tap.place, tap.user, tap.route.ticket.step, manager=manager)
    return Screen(["The lobby is open again."])


SCREENS: dict[str, Handler] = {
    "ballot": ballot_screen,
    "answer": _answering,
    "seal": _seal,
    "waiting": host_screen,
    "close": _close,
    "reopen": _reopen,
}
