"""The words for a season as it stands: its terms, its scoring, its tables and its standings."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from bot.chat.lobby.wording import KINDS, ORDINALS
from bot.chat.words.seats import MARKS
from bot.chat.words.text import plain
from bot.games.types import (
    ABSENCE_ALLOWED,
    FOR_FIRST,
    Finish,
    GameKind,
    Obstacle,
    Phase,
    Season,
    SeasonStanding,
    SeasonState,
    Stage,
    Table,
    Terms,
    TieBreak,
    duration,
    finishes,
    pace_name,
    points_for,
    qualifiers,
    season_standings,
    table_sizes,
)
from rules.core.phrases import count, series, shorten

_LONGEST_IN_A_LIST = 20  # so that a full sign-up is one message
_MOST_WAITING_NAMED = 5
_BEHIND_ON = {
    TieBreak.WINS: "behind on wins",
    TieBreak.MEETINGS: "behind in their meetings",
    TieBreak.OPPONENTS: "behind on opponents' points",
    TieBreak.LOT: "behind by lot",
}
WAITS_FOR = {
    Obstacle.NO_ROOM: "this server has as many open games as it allows",
    Obstacle.NO_THREAD: "Discord would not make its thread",
}


def name_of(season: Season, player: int | None) -> str:
    """Name a player, as it is and not escaped."""
    if player is None:
        return "the computer"
    return person.name if (person := season.people.get(player)) else "A former member"


def named(season: Season, player: int | None) -> str:
    return plain(name_of(season, player))


def names(season: Season, players: Iterable[int | None]) -> str:
    return series(plain(shorten(name_of(season, one), _LONGEST_IN_A_LIST)) for one in players)


def heading(season: Season) -> str:
    return f"## 🏆 {plain(season.title)}"


def stage(state: SeasonState) -> str:
    return {
        Stage.SIGN_UP: "The sign-up is open",
        Stage.ROUNDS: f"Round {state.round} of {state.terms.rounds}",
        Stage.FINAL: "The final is being played",
        Stage.OVER: "The season is over",
        Stage.CANCELLED: "The season was cancelled",
    }[state.stage]


def terms(chosen: Terms) -> list[str]:
    rules = [] if chosen.kind is GameKind.STANDARD else [f"{chosen.preset_in_use} rules"]
    games = [KINDS[chosen.kind], *rules, pace_name(chosen.pace), *["bid once"] * chosen.bid_once]
    return [f"**{count(chosen.rounds, 'round')} and a final, at tables of {chosen.table_size}.**", " · ".join(games)]


def advice(chosen: Terms) -> list[str]:
    if chosen.kind is GameKind.STANDARD or chosen.recommended_preset != "league" or chosen.preset_in_use == "league":
        return []
    return ["-# For tables of three or more the `league` preset is recommended: fair chances and a timely end."]


def sign_up(season: Season) -> list[str]:
    """Word who has signed up, and the tables that they would make."""
    state, players = season.state, season.state.players
    return [
        *terms(state.terms),
        *advice(state.terms),
        f"\n**Players ({len(players)} of {state.terms.most_players} at most):** {names(season, players) or 'none yet'}",
        *waiting_list(season),
        *([f"-# That makes {_tables(len(players), state.terms.table_size)}."] if players[1:] else []),
        f"\n{named(season, state.organiser)} or a moderator starts it."
        if state.organiser in season.people
        else "\nA moderator starts it.",
    ]


def _tables(players: int, size: int) -> str:
    sizes = Counter(table_sizes(players, size))
    return series(f"{count(tables, 'table')} of {seats}" for seats, tables in sizes.items())


def waiting_list(season: Season) -> list[str]:
    if not (waiting := season.state.substitutes):
        return []
    more = " first" if waiting[_MOST_WAITING_NAMED:] else ""
    return [f"**Substitutes ({len(waiting)}):** {names(season, waiting[:_MOST_WAITING_NAMED])}{more}"]


def scoring(chosen: Terms, players: int) -> list[str]:
    """State the scoring, with the points at each size of table that the season has."""
    sizes = sorted(set(table_sizes(players, chosen.table_size))) if players > 1 else [chosen.table_size]
    steps = [f"- At a table of {size}: {', '.join(str(points_for(n, 1, size)) for n in range(size))}" for size in sizes]
    return [
        "### How a season is scored",
        f"First at a table gets {FOR_FIRST} points, last gets 0, and the others even steps between.",
        *steps,
        "Players who finish level share their steps.",
        "\n**Ties** go to:",
        "1. more wins (first places that are not shared)",
        "2. the better record against each other",
        "3. the opponents with more points on average",
        "4. drawing lots",
        f"\n**The final:** after round {chosen.rounds} the best {chosen.table_size} meet in one game, and its winner "
        "is champion. If it ends level, the standings decide.",
        "\n**Substitutes** take the place of whoever leaves, in mid-game too, and score for themselves. "
        f"With none, the computer plays. If it minds your seat for {duration(ABSENCE_ALLOWED)}, you drop out.",
    ]


def result(season: Season, ended: Sequence[Finish], *, scored: bool) -> list[str]:
    """Word a table's result, a line for each seat. A final is not `scored`."""
    level = Counter(one.rank for one in ended)
    return [
        f"`{ORDINALS[one.rank]}{'=' * (level[one.rank] > 1)}` {MARKS[one.faction]} {named(season, one.player)}"
        + (f" · **+{one.points}**" if scored and one.player else "")
        for one in ended
    ]


def table_line(season: Season, table: Table) -> str:
    """Word one table: where and how its game stands, and below that who sits at it."""
    where = f" · <#{table.channel_id}>" if table.channel_id else ""
    if ended := finishes(table):
        seats = [f"{ORDINALS[one.rank]} {MARKS[one.faction]} {named(season, one.player)}" for one in ended]
    else:
        seats = [f"{MARKS[seat.faction]} {named(season, seat.player)}" for seat in table.seats]
    return f"**{table.label}** · {_standing_of(season.state, table)}{where}\n-# {' · '.join(seats)}"


def _standing_of(state: SeasonState, table: Table) -> str:
    if table.ranks:
        return "a moderator's result" if table.ruled else "finished"
    if table.phase is not Phase.UNOPENED:
        aborted = "aborted, and scores nothing" if table.waived else "aborted, and waits for a moderator"
        return {Phase.RUNNING: "being played", Phase.DESERTED: "given up", Phase.ABORTED: aborted}[table.phase]
    if table in state.unopened:
        return f"waits, as {WAITS_FOR[table.obstacle]}" if table.obstacle else "is being opened"
    return "to come" if state.stage is Stage.ROUNDS and table.round > state.round else "not played"


def own_schedule(season: Season, player: int) -> list[str]:
    """Word a player's game in each round: their faction, their turn and their opponents."""
    return [
        f"**{table.label}** · {MARKS[seat.faction]} {seat.faction.label}, {ORDINALS[turn]} to move\n"
        f"-# against {names(season, [one.player for one in table.seats if one is not seat])}"
        + (f" · <#{table.channel_id}>" if table.channel_id else "")
        for table in season.state.tables
        for turn, seat in enumerate(table.seats)
        if seat.player == player
    ]


def finalists(state: SeasonState) -> tuple[Collection[int], str]:
    """List those whom the standings mark, and say what the mark means. Nobody is marked before any result."""
    if state.final:
        return state.final.players, "in the final"
    scored = state.stage is Stage.ROUNDS and any(table.ranks for table in state.tables)
    return qualifiers(state) if scored else (), "in the final if it began now"


def near_miss(season: Season, finalists: Collection[int]) -> list[str]:
    """Say so if only a tie-break keeps the next player out of the final."""
    staying = [line for line in season_standings(season.state) if not line.left]
    if (missed := next((line for line in staying if line.player not in finalists), None)) is None:
        return []
    last = staying[staying.index(missed) - 1]
    if missed is staying[0] or last.points != missed.points or missed.behind_on is None:
        return []
    return [f"-# {named(season, missed.player)} has as many points, but is {_BEHIND_ON[missed.behind_on]}."]


def standings(season: Season, most: int | None = None) -> list[str]:
    """Word the standings, as the picture shows them. With `most`, only so many leaders, and each in short."""
    state, lines = season.state, season_standings(season.state)
    marked, meaning = finalists(state)
    blocks = [f"👑 Champion: **{named(season, state.champion)}**"] if state.champion else []
    for place, line in enumerate(lines[:most], 1):
        mark = " ⭐" if line.player in marked else " (left)" if line.left else ""
        blocks.append(
            f"`{place}` **{named(season, line.player)}**{mark} · {count(line.points, 'point')}"
            + ("" if most else f"\n-# {' · '.join(_details(line, scored=any(one.ranks for one in state.tables)))}")
        )
    return [*blocks, *([f"-# ⭐ {meaning}"] if marked else [])]


def _details(line: SeasonStanding, *, scored: bool) -> list[str]:
    games = [
        f"R{number} {score.faction.label} {'no result yet' if score.points is None else score.points}"
        for number, score in line.scores.items()
    ]
    adjusted = [f"{line.adjustment:+} from a moderator"] if line.adjustment else []
    behind = [_BEHIND_ON[line.behind_on]] if line.behind_on and scored else []
    return [count(line.wins, "win"), *games, *adjusted, *behind]
