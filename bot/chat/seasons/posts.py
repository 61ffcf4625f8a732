"""Word a season's news and overrides, and choose their buttons and whom they ping."""

from collections.abc import Iterable, Set
from dataclasses import dataclass, field

from bot.chat.messages.controls import COMMIT, PLAIN, PRIMARY, Control, Route, Row
from bot.chat.presenter import Wording
from bot.chat.seasons import wording
from bot.chat.seasons.pictures import standings_picture
from bot.chat.seasons.wording import named, names
from bot.chat.words.seats import MARKS
from bot.chat.words.text import plain
from bot.games.types import (
    ABSENCE_ALLOWED,
    GameKind,
    News,
    Obstacle,
    Season,
    SeasonPost,
    Stage,
    Table,
    Topic,
    duration,
    qualifiers,
    table_label,
)
from rules.core.phrases import count, series

_LEADERS_IN_WORDS = 10
_REMEDIES = {
    Obstacle.NO_ROOM: "It opens when there is room. A moderator can raise the cap with `/gm settings`.",
    Obstacle.NO_THREAD: "I keep trying. A moderator can check that I may Create Public Threads here, "
    "or use `/season gm move` in another channel.",
}
_BUTTONS = {
    "join": ("Join", PRIMARY),
    "reserve": ("Be a substitute", PLAIN),
    "leave": ("Leave", PLAIN),
    "start": ("Start", COMMIT),
    "status": ("Tables", PLAIN),
    "standings": ("Standings", PLAIN),
    "schedule": ("My schedule", PLAIN),
    "scoring": ("Scoring", PLAIN),
    "log": ("Audit log", PLAIN),
}


def route(season: Season, action: str, detail: object = "") -> Route:
    """Make the route of a season's button. The standings have a screen of their own, since they cost a picture."""
    return Route("standings" if action == "standings" else "season", f"{action}.{season.id}.{detail}")


def buttons(season: Season, *actions: str) -> list[Control]:
    return [Control(_BUTTONS[action][0], route(season, action), _BUTTONS[action][1]) for action in actions]


@dataclass
class _Voice:
    """Names a post's people, and collects those whom it calls, by a ping or by a direct message."""

    season: Season
    awake: Set[int] = frozenset()
    by_dm: Set[int] = frozenset()
    pings: list[int] = field(default_factory=list)

    def call(self, player: int | None) -> str:
        """Call a player, except in their quiet hours. Whoever is not pinged here is named."""
        if player is None or player not in self.awake:
            return named(self.season, player)
        self.pings.append(self.season.people[player].id)
        return named(self.season, player) if self.pings[-1] in self.by_dm else f"<@{self.pings[-1]}>"

    def call_all(self, players: Iterable[int]) -> str:
        """Call many, and list only those who are pinged here, since all their names might not fit."""
        called = [self.season.people[one].id for one in players if one in self.awake]
        self.pings += called
        return series(f"<@{user}>" for user in called if user not in self.by_dm)

    def table(self, key: str) -> Table | None:
        return next((table for table in self.season.state.tables if table.key == key), None)


def word(post: SeasonPost) -> Wording:
    season, news, voice = post.season, post.news, _Voice(post.season, post.awake, post.by_dm)
    blocks, rows = _blocks(voice, news), _rows(season, news)
    if news.topic in (Topic.FINAL, Topic.CHAMPION) or (news.topic is Topic.ROUND and news.amount > 1):
        instead = wording.standings(season, _LEADERS_IN_WORDS)
        return Wording("", blocks, rows, tuple(voice.pings), drawing=standings_picture(season), instead=instead)
    return Wording("", blocks, rows, tuple(voice.pings))


def in_short(season: Season, news: News) -> list[str]:
    """Word news with no ping: as a preview of it, or as an entry of the audit log."""
    return _blocks(_Voice(season), news)


def _blocks(voice: _Voice, news: News) -> list[str]:
    if (signed := news.signature) is None:
        return _news(voice, news)
    by = named(voice.season, signed.moderator) + ", who plays in this season" * signed.plays
    return [f"### ⚖️ Season override {signed.number}", *_override(voice, news), f"-# By {by}: {plain(signed.reason)}"]


def _news(voice: _Voice, news: News) -> list[str]:
    season, state, title = voice.season, voice.season.state, plain(voice.season.title)
    table, who = table_label(news.table) if news.table else "", named(season, news.player)
    match news.topic:
        case Topic.SIGN_UP if state.stage is Stage.SIGN_UP:
            return [wording.heading(season), *wording.sign_up(season)]
        case Topic.SIGN_UP:
            now = "The season has begun" if state.is_under_way else wording.stage(state)
            return [wording.heading(season), *wording.terms(state.terms), f"{now}."]
        case Topic.ROUND:
            return [f"## 🏆 {title}: round {news.amount} of {state.terms.rounds} begins"]
        case Topic.FINAL:
            playing = f"{names(season, news.players)} play for the title."
            return [f"## 🏆 {title}: the final", playing, *wording.near_miss(season, news.players)]
        case Topic.TABLE:
            return _table(voice, news.table)
        case Topic.HELD_UP if news.obstacle:
            waits = f"⏳ **{table}** cannot open yet: {wording.WAITS_FOR[news.obstacle]}."
            return [waits, f"-# {_REMEDIES[news.obstacle]}"]
        case Topic.RESULT:
            return [f"🏁 **{table}** is over.", *_result(season, news), *_bearing_on_the_final(season, news)]
        case Topic.CORRECTED:
            return [f"✏️ **{table}** has a new result.", *_result(season, news), *_bearing_on_the_final(season, news)]
        case Topic.REOPENED:
            return [f"↩️ **{table}** is being played again, so it has no result for now.", *_goes_on(season, news)]
        case Topic.ABORTED:
            ways = "`replay` or `result`" if news.table == "final" else "`replay`, `result` or `advance`"
            return [
                f"🛑 **{table}** was aborted, so it has no result.",
                f"-# A moderator decides what follows, with `/season gm` {ways}.",
                *_bearing_on_the_final(season, news),
            ]
        case Topic.DESERTED:
            return [f"💤 **{table}** has no player of the season left in it, so the season does not wait for it."]
        case Topic.ABSENT:
            at = found.channel_id if (found := voice.table(news.table)) else None
            return [
                f"🤖 {voice.call(news.player)}: the computer minds your seat in {f'<#{at}>' if at else table}. "
                f"Take it back within {duration(ABSENCE_ALLOWED)} with `/game join` there, or you leave the season."
            ]
        case Topic.LEFT:
            return [f"👋 {who} has left the season.{_computer_steps_in(season)}"]
        case Topic.DROPPED:
            away = f"has been away for {duration(ABSENCE_ALLOWED)}, and so leaves the season"
            return [f"👋 {voice.call(news.player)} {away}.{_computer_steps_in(season)}"]
        case Topic.SUBSTITUTE:
            return [f"🪑 {voice.call(news.player)} takes the empty place{_now_playing(season, news)}."]
        case Topic.CHAMPION if news.player is None:
            return [f"## 🏆 {title} ends with no champion", "Nobody is left in it."]
        case Topic.CHAMPION:
            cause = [f"After a correction the title passes from {named(season, news.other)}."] if news.other else []
            others = voice.call_all(one for one in state.players if one != news.player)
            crowned = f"## 👑 {voice.call(news.player)} is the champion of {title}"
            return [crowned, *cause, f"-# Thanks for playing{', ' * bool(others)}{others}."]
        case Topic.UNCROWNED:
            return [f"↩️ The final of {title} is open again, so {who} is no longer its champion."]
        case Topic.CALLED_OFF:
            return [f"🚫 {title} was called off. {voice.call_all(news.players)}"]
    raise ValueError(f"There are no words for a season's news of {news.topic}.")


def _table(voice: _Voice, key: str) -> list[str]:
    table = voice.table(key)
    assert table is not None
    seats = [f"{MARKS[seat.faction]} **{seat.faction.label}** · {voice.call(seat.player)}" for seat in table.seats]
    order = "In Scythe you move" if voice.season.state.terms.kind is GameKind.BOTH else "You move"
    return [f"### {table.label}", *seats, f"-# {order} in this order. Your game opens in this post's thread."]


def _result(season: Season, news: News) -> list[str]:
    return wording.result(season, news.finishes, scored=news.table != "final")


def _computer_steps_in(season: Season) -> str:
    empty = season.state.stage is Stage.ROUNDS and None in season.state.places
    return " The computer has the place until a substitute comes." * empty


def _now_playing(season: Season, news: News) -> str:
    if news.table:
        return " in the final"
    running = [
        f"<#{table.channel_id}>"
        for table in season.state.tables
        if table.channel_id and table.is_awaited and news.player in table.players
    ]
    return f", and plays now in {series(running)}" if running else ""


def _goes_on(season: Season, news: News) -> list[str]:
    """Say what a reopened game means for what has begun since."""
    state = season.state
    if news.table == "final" or any(table.key == news.table for table in state.current):
        return []
    if state.stage is Stage.ROUNDS:
        return [f"-# Round {state.round} goes on as it is. The final waits for this game."]
    return ["-# The final's players stay as they are. This game counts in the standings when it ends."]


def _bearing_on_the_final(season: Season, news: News) -> list[str]:
    """Say so if the standings would now send others to a final that has already been drawn."""
    state = season.state
    if state.final is None or news.table == "final":
        return []
    if not (missing := [one for one in qualifiers(state) if one not in state.final.players]):
        return []
    return [
        f"⚠️ By the standings {names(season, missing)} would now be in the final. Its players stay as they are, "
        "unless a moderator draws it again with `/season gm replay`."
    ]


def _override(voice: _Voice, news: News) -> list[str]:
    season, table = voice.season, table_label(news.table) if news.table else ""
    earlier = [f"-# Before: {', '.join(named(season, one.player) for one in news.earlier)}."] if news.earlier else []
    match news.topic:
        case Topic.RULED if news.finishes:
            return [f"**{table}** counts as:", *_result(season, news), *earlier, *_bearing_on_the_final(season, news)]
        case Topic.RULED:
            return [f"**{table}** counts as it is played, and has no result for now.", *earlier]
        case Topic.ADJUSTED:
            change = f"{'gains' if news.amount > 0 else 'loses'} **{count(abs(news.amount), 'point')}**"
            return [f"{voice.call(news.player)} {change}.", *_bearing_on_the_final(season, news)]
        case Topic.SEATED:
            whose = f"the place of {voice.call(news.other)}" if news.other else "an empty place"
            return [f"{voice.call(news.player)} takes {whose}{' in the final' * bool(news.table)}."]
        case Topic.REMOVED:
            return [f"{voice.call(news.player)} is removed from the season."]
        case Topic.REPLAYED:
            how = "drawn again from the standings" if news.table == "final" else "played again from the start"
            return [f"**{table}** is {how}. Its last game no longer counts.", *earlier]
        case Topic.ADVANCED:
            passed = f" without waiting for {'table' if len(news.tables) == 1 else 'tables'} {series(news.tables)}"
            return [f"The season goes on{passed * bool(news.tables)}. A game that still runs counts when it ends."]
        case Topic.MOVED:
            return [f"The season's news and new threads now go to <#{news.amount}>."]
        case Topic.CANCELLED:
            told = "The season is cancelled, with no champion. Its running games go on as ordinary ones."
            return [f"{told} {voice.call_all(news.players)}"]
    raise ValueError(f"There are no words for a season's override of {news.topic}.")


def _rows(season: Season, news: News) -> list[Row]:
    state = season.state
    if news.signature:
        return [buttons(season, *["standings"] * bool(state.tables), "log")]
    match news.topic:
        case Topic.SIGN_UP if state.stage is Stage.SIGN_UP:
            return [buttons(season, "join", "reserve", "leave"), buttons(season, "scoring", "start")]
        case Topic.SIGN_UP if state.tables:
            return [buttons(season, "standings", "status", *["reserve"] * state.is_open)]
        case Topic.ROUND | Topic.FINAL:
            return [buttons(season, "standings", "schedule", "scoring")]
        case Topic.RESULT | Topic.CORRECTED | Topic.REOPENED | Topic.ABORTED | Topic.CHAMPION:
            return [buttons(season, "standings", "status")]
        case Topic.LEFT | Topic.DROPPED if state.stage is Stage.ROUNDS:
            return [buttons(season, "reserve")]
    return []
