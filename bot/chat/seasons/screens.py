"""A season's private screens. A button names its season, so it works in any channel and after a restart."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeAlias

from bot.chat.client import Interaction
from bot.chat.interactions.authority import moderates
from bot.chat.interactions.replies import person_of, refused
from bot.chat.messages.controls import COMMIT, DANGER, Control, Route, Row, Screen, in_rows
from bot.chat.panels.routing import Handler, Tap
from bot.chat.seasons import wording
from bot.chat.seasons.pictures import standings_picture
from bot.chat.seasons.posts import buttons, in_short, route
from bot.chat.words.text import plain
from bot.games.types import (
    GameError,
    Joined,
    Season,
    SeasonProposal,
    Stage,
    StaleError,
    check_may_start,
    check_organiser,
    season_standings,
)
from rules.core.phrases import count

_Action: TypeAlias = Callable[[Tap, Season, str], Awaitable[Screen]]
_PAGE = 4
_MOVED_ON = "⚠️ **The season has gone on since that preview, so nothing was done.** This is what it would do now."


async def check_moderator(interaction: Interaction) -> None:
    if not await moderates(interaction):
        raise GameError("Only a moderator can override a season.")


def _check_begun(season: Season) -> None:
    if not season.state.tables:
        raise GameError("This season has not begun, so it has no tables or standings.")


async def _status(tap: Tap, season: Season, detail: str) -> Screen:
    """Show the sign-up, or the tables that are being played, the person's own first."""
    state, player = season.state, season.number_of(tap.user)
    is_in = player is not None and player in (*state.places, *state.waiting)
    closed = f"⚠️ I cannot post in <#{season.place.channel_id}>. A moderator can mend that, or use `/season gm move`."
    top = [wording.heading(season), *[closed] * state.shut_out]
    if state.stage is Stage.SIGN_UP:
        actions = ["leave"] if is_in else ["join", "reserve"]
        return Screen([*top, *wording.sign_up(season)], [buttons(season, *actions, "scoring", "start")])
    tables = [table for table in state.begun if table in state.current or table.is_awaited]
    tables.sort(key=lambda table: player not in table.players)
    champion = f" 👑 Champion: **{wording.named(season, state.champion)}**" if state.champion else ""
    blocks = [
        *top,
        f"{wording.stage(state)}.{champion}{_own_standing(season, player)}\n",
        *(wording.table_line(season, table) for table in tables),
        *(wording.waiting_list(season) if state.stage is Stage.ROUNDS else []),
    ]
    last = ["leave"] * (is_in and state.is_open) or ["reserve"] * (state.stage is Stage.ROUNDS)
    return Screen(blocks, [buttons(season, "standings", "schedule", "scoring", *last)] if state.tables else [])


def _own_standing(season: Season, player: int | None) -> str:
    lines = season_standings(season.state) if any(table.ranks for table in season.state.tables) else []
    own = (
        f" You are in place {place} of {len(lines)}, with {count(line.points, 'point')}."
        for place, line in enumerate(lines, 1)
        if line.player == player
    )
    return next(own, "")


async def _standings(tap: Tap, season: Season, detail: str) -> Screen:
    _check_begun(season)
    top, others = [wording.heading(season)], buttons(season, "status", "scoring")
    words = wording.standings(season)
    if not detail and (picture := await tap.bot.render_queue.draw(season, standings_picture(season))):
        as_text = Control("As text", route(season, "standings", "text"))
        return Screen(top, [[as_text, *others]], replace(picture, instead=words))
    as_picture = Control("As a picture", route(season, "standings"))
    return Screen([*top, f"{wording.stage(season.state)}.", *words], [[as_picture, *others]])


async def _schedule(tap: Tap, season: Season, detail: str) -> Screen:
    """Show the person's own games, or with a number every table of that round."""
    _check_begun(season)
    state, player = season.state, season.number_of(tap.user)
    if not detail and player and (own := wording.own_schedule(season, player)):
        blocks = ["### Your games", *own]
    else:
        number = tap.number(detail) if detail else state.round
        tables = [wording.table_line(season, table) for table in state.tables if table.round == number]
        blocks = [f"### Round {number} of {state.terms.rounds}", *tables]
    rounds = [Control(f"Round {n}", route(season, "schedule", n)) for n in range(1, state.terms.rounds + 1)]
    return Screen(blocks, [*in_rows(rounds, 4), buttons(season, "standings", "status")])


async def _scoring(tap: Tap, season: Season, detail: str) -> Screen:
    state = season.state
    players = len(state.places if state.tables else state.players)
    return Screen(wording.scoring(state.terms, players), [[Control("Back", route(season, "status"))]])


async def _join(tap: Tap, season: Season, detail: str, *, as_substitute: bool = False) -> Screen:
    season, got = await tap.services.seasons.join(season.id, person_of(tap.interaction), as_substitute=as_substitute)
    state, title = season.state, f"**{plain(season.title)}**"
    if got is Joined.WAITING_LIST:
        turn = state.substitutes.index(season.number_of(tap.user) or 0) + 1
        told = f"✅ You are number {turn} on the waiting list of {title}. You are pinged when a place is yours."
    elif state.stage is Stage.SIGN_UP:
        told = f"✅ You play in {title}. You are pinged when your first game opens."
    else:
        return Screen([f"✅ You play in {title}."], [buttons(season, "schedule", "status")])
    return Screen([told], [[Control("My quiet hours", Route("settings")), *buttons(season, "leave")]])


async def _reserve(tap: Tap, season: Season, detail: str) -> Screen:
    return await _join(tap, season, detail, as_substitute=True)


async def _leave(tap: Tap, season: Season, detail: str) -> Screen:
    if season.state.is_under_way and season.number_of(tap.user) in season.state.players and detail != "yes":
        asked = [
            f"**Leave {plain(season.title)}?**",
            "A substitute or the computer takes your place at once, in a running game too. "
            "Your points stay in the standings, but you cannot reach the final. "
            "A game that you began still counts for your rating, unless your seat wins it.",
        ]
        stay = Control("Stay", route(season, "status"))
        return Screen(asked, [[Control("Leave the season", route(season, "leave", "yes"), DANGER), stay]])
    await tap.services.seasons.leave(season.id, tap.user)
    return Screen([f"You have left **{plain(season.title)}**."])


async def _start(tap: Tap, season: Season, detail: str) -> Screen:
    moderator = await moderates(tap.interaction)
    check_may_start(season, tap.user, moderator=moderator)
    if detail != "yes":
        asked = f"**Start {plain(season.title)} with {count(len(season.state.players), 'player')}?**"
        told = "The first games begin at once. After that the settings are fixed, and newcomers are substitutes."
        wait = Control("Not yet", route(season, "status"))
        return Screen([asked, told], [[Control("Start the season", route(season, "start", "yes"), COMMIT), wait]])
    season = await tap.services.seasons.start(season.id, tap.user, moderator=moderator)
    told = f"✅ The season has begun. Its tables open in <#{season.place.channel_id}>."
    return Screen([told], [buttons(season, "schedule", "status")])


async def _call_off(tap: Tap, season: Season, detail: str) -> Screen:
    moderator = await moderates(tap.interaction)
    check_organiser(season, tap.user, moderator, "call the season off")
    if detail != "yes":
        keep = Control("Keep it", route(season, "status"))
        asked = f"**Call off {plain(season.title)}?** Its sign-up is lost."
        return Screen([asked], [[Control("Call it off", route(season, "cancel", "yes"), DANGER), keep]])
    await tap.services.seasons.call_off(season.id, tap.user, moderator=moderator)
    return Screen(["The season is called off."])


def previewed(proposal: SeasonProposal, *notes: str) -> Screen:
    """Show what an override would announce, and all that would follow from it."""
    season = proposal.season
    blocks = [
        *notes,
        "**Nothing is done yet.** This would be announced:",
        *(block for news in proposal.news for block in in_short(season, news)),
    ]
    confirm, drop = (route(season, action, proposal.token) for action in ("confirm", "drop"))
    return Screen(blocks, [[Control("Confirm", confirm, DANGER), Control("Drop it", drop)]])


async def _confirm(tap: Tap, season: Season, token: str) -> Screen:
    await check_moderator(tap.interaction)
    proposal, made = await tap.services.season_moderation.confirm(token, tap.place.guild_id, tap.user)
    if not made:
        return previewed(proposal, _MOVED_ON)
    return Screen([f"⚖️ **The override is made,** and announced in <#{proposal.season.place.channel_id}>."])


async def _drop(tap: Tap, season: Season, token: str) -> Screen:
    tap.services.season_moderation.drop(token, tap.place.guild_id, tap.user)
    return Screen(["Nothing was changed."])


async def _log(tap: Tap, season: Season, detail: str) -> Screen:
    """List the audit log. The detail is the newest entry to show."""
    found = await tap.services.season_moderation.audit(season.id, _PAGE, tap.number(detail) if detail else None)
    signed = [(news, news.signature) for news in found if news.signature]
    if not signed:
        return Screen(["No moderator has stepped into this season."])
    blocks = [block for news, by in signed for block in (*in_short(season, news), f"-# <t:{by.at}:f>")]
    oldest = signed[-1][1].number
    rows: list[Row] = [
        [Control("Newest", route(season, "log"))] * bool(detail)
        + [Control("Older", route(season, "log", oldest - 1))] * (oldest > 1)
    ]
    return Screen(blocks, rows)


ACTIONS: dict[str, _Action] = {
    "status": _status,
    "standings": _standings,
    "schedule": _schedule,
    "scoring": _scoring,
    "join": _join,
    "reserve": _reserve,
    "leave": _leave,
    "start": _start,
    "cancel": _call_off,
    "confirm": _confirm,
    "drop": _drop,
    "log": _log,
}


async def _tapped(tap: Tap) -> Screen:
    """Answer a button, whose argument is an action, a season's id and a detail."""
    action, _, rest = tap.route.arg.partition(".")
    season_id, _, detail = rest.partition(".")
    try:
        if action not in ACTIONS:
            raise StaleError
        season = await tap.services.seasons.by_id(tap.place.guild_id, tap.number(season_id))
        return await ACTIONS[action](tap, season, detail)
    except GameError as refusal:  # this channel may have no panel to put it on
        return Screen([refused(refusal)])


SCREENS: dict[str, Handler] = {"season": _tapped, "standings": _tapped}
