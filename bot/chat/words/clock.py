"""The words for the pace, the deadlines and who is at the table."""

from collections.abc import Iterator, Sequence

from bot.chat.words.seats import MARKS, faction_names, timestamp
from bot.chat.words.text import plain
from bot.games.types import PACES, Absence, Listing, PlayerView, Status, awaited, duration, pace_name, setup_of
from rules.core.phrases import count

_STANDING = "the clock stands until its player has been told and can act."


def pace(seconds: int | None) -> str:
    if seconds is None:
        return "**Pace:** no clock."
    name = next((f"{name}, " for name, known in PACES.items() if known == seconds), "")
    return f"**Pace:** {name}{duration(seconds)} for a turn, and as much for each side in a whole battle."


def bid_once(is_on: bool) -> list[str]:
    return ["**Bid once:** every battle is fought by plans, at one visit a side."] * is_on


def state(player: PlayerView) -> Iterator[str]:
    """Say what the clock is doing."""
    if player.status.over:
        return
    if player.asleep:
        yield "💤 The game sleeps until somebody takes a seat."
    elif player.paused:
        yield f"⏸️ The game is paused{' by a dispute' * player.paused_by_dispute}."
    if player.pace_vote:
        yield f"⏱️ A vote on a new pace is open: {pace_name(player.pace_vote.new)}. `/game pace` shows it."
    own_first = sorted(player.deadlines, key=lambda faction: faction is not player.playing)
    for deadline in dict.fromkeys(map(player.deadlines.get, own_first)):
        who = faction_names(faction for faction in own_first if player.deadlines[faction] == deadline)
        yield f"⏳ {who}: " + (f"due {timestamp(deadline)}." if deadline else _STANDING)
    for faction, until in player.away.items():
        yield f"🧳 {faction.label} is away until <t:{until}:f>."
    if minded := [faction for faction in player.status.in_play if faction in player.minded]:
        yield f"🤖 The computer plays {faction_names(minded)}."


def listings(games: Sequence[Listing]) -> list[str]:
    return [_listing(one) for one in games] or ["You are in no game. Open one with `/game new`."]


def _listing(one: Listing) -> str:
    if one.waiting:
        standing = "**waiting for you**" + (f", due {timestamp(one.deadline)}" if one.deadline else "")
    elif one.out:
        standing = "you are out of the war"
    elif one.game.status is Status.LOBBY:
        standing = "**waiting for you** in the lobby" if one.faction in awaited(one.game) else "in the lobby"
    else:
        standing = "the computer minds your seat" if one.minded else "paused" if one.paused else "waiting for others"
    faction = None if one.game.status is Status.LOBBY and setup_of(one.game).factions_later else one.faction
    seat = f"{MARKS[faction]} {faction.label} in " if faction else ""
    return f"- {seat}**{plain(one.game.title)}** <#{one.game.place.channel_id}>: {standing}"


def absences(games: Sequence[Absence], days: int) -> list[str]:
    lines = [f"- **{plain(one.game.title)}** <#{one.game.place.channel_id}>: {_absence(one, days)}" for one in games]
    return lines or ["You are playing in no running game, so there is no clock to stop."]


def _absence(one: Absence, wanted: int) -> str:
    if one.refusal:
        return f"🚫 {plain(one.refusal)}"
    taken = f"⚠️ away for only {count(one.days, 'day')}" if one.days < wanted else f"away for {count(one.days, 'day')}"
    return f"{taken if wanted else 'back'}, with {count(one.left, 'away day')} left."
