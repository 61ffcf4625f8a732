"""A thing that has happened to a seat, as its panel tells it and marks it on the map."""

from dataclasses import dataclass

from bot.chat.words.changes import key_name
from rules.core.board import Hex
from rules.core.events import Event, Overridden
from rules.core.factions import Faction
from rules.core.phrases import series


@dataclass(frozen=True)
class NewsItem:
    """One line of news. `event` completed it, and is None for what only the board shows."""

    sign: str
    text: str
    event: Event | None = None
    place: Hex | None = None
    label: str = ""  # a word or two for that place on the map
    good: bool = False


def of_override(event: Overridden, faction: Faction) -> list[NewsItem]:
    """Say that a moderator changed something of the faction's. The channel's post and the log have the details."""
    keys = dict.fromkeys(key_name(one.key) for one in event.changes if one.faction is faction and one.key != "in_war")
    return [NewsItem("⚖️", f"A moderator changed your {series(keys)}.", event)] if keys else []
