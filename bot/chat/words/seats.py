"""Name factions and their players, and word the prompts that tell them what they owe and by when."""

import re
from collections.abc import Iterable, Mapping, Sequence

from bot.chat.words.text import plain
from bot.games.types import Game, Mention, PlayerView, Status, setup_of
from rules.core.events import PrivateEvent, Whisper
from rules.core.factions import Faction
from rules.core.phrases import series, shorten

MARKS = {
    Faction.NORDIC: "🟦",
    Faction.RUSVIET: "🟥",
    Faction.TOGAWA: "🟪",
    Faction.CRIMEA: "🟨",
    Faction.SAXONY: "⬛",
    Faction.POLANIA: "⬜",
    Faction.ALBION: "🟩",
}
_SHORT_NAME = 18
_DUE = re.compile(r"(?P<call>(?P<faction>\w+)\)?: [^:\n]*) Due <t:\d+:R> \(<t:\d+:t>\)\.$", re.MULTILINE)
_CALL = re.compile(r".* \((?P<faction>\w+)\): .*\n")


def faction_names(some: Iterable[Faction]) -> str:
    return series(faction.label for faction in some)


def heading(game: Game) -> str:
    return f"## {plain(game.title)}"


def seat_label(game: Game, faction: Faction) -> str:
    return f"{MARKS[faction]} **{faction.label}** ({_played_by(game, faction)})"


def standings_row(game: Game, faction: Faction, figure: str) -> str:
    """Word a row of the standings that fits one line of a phone."""
    return f"{MARKS[faction]} **{faction.label} {figure}** · {_played_by(game, faction, _SHORT_NAME)}"


def _played_by(game: Game, faction: Faction, longest: int = 100) -> str:
    if holder := game.seats.get(faction):
        return plain(shorten(holder.name, longest))
    if level := setup_of(game).computers.get(faction):
        return f"🤖 {level} computer"
    return "free" if game.status is Status.LOBBY else "🤖 computer"


def notices(player: PlayerView) -> list[str]:
    return [f"📌 {notice}" for notice in player.seat.notices] if player.seat else []


def cards_whispered(private: Sequence[PrivateEvent]) -> list[str]:
    """Word all cards that a seat gained in one sentence, and all that it lost in another."""
    whispers = [event for event in private if isinstance(event, Whisper)]
    changes = {
        "gained": [card for whisper in whispers for card in whisper.gained],
        "lost": [card for whisper in whispers for card in whisper.lost],
    }
    return [
        f"You {verb} {'cards' if cards[1:] else 'a card'} worth {series(cards)}."
        for verb, cards in changes.items()
        if cards
    ]


def seat_mention(game: Game, faction: Faction) -> str:
    holder = game.seats.get(faction)
    return f"<@{holder.id}> ({faction.label})" if holder else faction.label


def timestamp(moment: int) -> str:
    """Write a moment that Discord shows in each reader's own time."""
    return f"<t:{moment}:R> (<t:{moment}:t>)"


def seat_mentions(game: Game, some: Iterable[Mention]) -> str:
    return ", ".join(seat_mention(game, mention.faction) for mention in some)


def calling(game: Game, some: Sequence[Mention], task: str) -> list[str]:
    """Word one line that asks the same of all these seats, if there are any."""
    return [f"{seat_mentions(game, some)}: {task}"] if some else []


def prompts(game: Game, tasks: Mapping[Faction, str], some: Sequence[Mention]) -> list[str]:
    """Word a ping for each of these seats that has a task, with its deadline."""
    return [
        f"{seat_mention(game, mention.faction)}: {tasks[mention.faction]}"
        + (f" Due {timestamp(mention.deadline)}." if mention.deadline else "")
        for mention in some
        if mention.faction in tasks
    ]


def with_deadlines(text: str, deadlines: Mapping[Faction, int]) -> str:
    """Rewrite the lines of `prompts` in a posted text. A faction that has no deadline here loses the one shown."""
    by_label = {faction.label: f" Due {timestamp(moment)}." for faction, moment in deadlines.items()}
    return _DUE.sub(lambda line: line["call"] + by_label.get(line["faction"], ""), text)


def calling_only(text: str, some: Iterable[Faction]) -> str:
    """Drop the lines of `prompts` for all other factions from the top of a posted text."""
    labels, kept = {faction.label for faction in some}, ""
    while call := _CALL.match(text):
        kept, text = kept + call[0] * (call["faction"] in labels), text[call.end() :]
    return kept + text
