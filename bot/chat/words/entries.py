"""What has been entered for a faction, read back, and its score line by line."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from bot.chat.lobby.guided.wording import FIELDS, PAGES
from bot.chat.war.words import pieces
from bot.chat.words.text import plain
from bot.games.types import Doubt, Page, Reading, Survey
from rules import Faction
from rules.core.factions import Ability
from rules.core.phrases import count, series
from rules.war.mobilization.scoring import Scorecard

_SHOWN_AS = {"leaders": ("character", "airship"), "traps": ("traps", "sprung")}


def name(key: str) -> str:
    return FIELDS[key][0].removesuffix(" (secret)")


def page_lines(survey: Survey, faction: Faction) -> Iterator[str]:
    """One for each form, with a mark for how far it is."""
    reading = survey.readings[faction]
    for number, page in enumerate(reading.pages, start=1):
        keys = survey.questions.on(page, faction)
        missing = [name(key).lower() for key in keys if key in reading.missing]
        mark = "🚫" if reading.mistakes.keys() & set(keys) else "✏️" if missing else "✅"
        lacking = ["not entered yet" if len(missing) == len(keys) else f"**still to enter: {series(missing)}**"]
        yield f"{mark} **{number}. {PAGES[page]}:** " + " · ".join(
            [*facts(survey, faction, page), *(lacking if missing else [])]
        )


def facts(survey: Survey, faction: Faction, page: Page) -> list[str]:
    values = survey.readings[faction].values
    keys = [one for key in survey.questions.on(page, faction) for one in _SHOWN_AS.get(key, (key,))]
    return [_fact(key, values[key]) for key in keys if key in values and (values[key] or key != "sprung")]


def _fact(key: str, value: Any) -> str:  # noqa: ANN401 (as in a war file)
    label = key.replace("_", " ")
    match key, value:
        case "cards", int():
            return count(value, "card")
        case _, int() | str():
            return f"{label} {value}"
        case _ if not value:
            return f"no {label}"
        case "structures", _:
            return ", ".join(f"{structure} {place}" for structure, place in value.items())
        case "traps" | "sprung", _:
            return f"{label} " + ", ".join(f"{place} ({cost})" if cost else place for place, cost in value.items())
        case "abilities", _:
            return ", ".join(pieces.ability(Ability(one)) for one in value)
        case "cards", _:
            return "cards worth " + ", ".join(map(str, value))
    return f"{label} {_tallied(value)}"


def _tallied(names: Iterable[str]) -> str:
    return ", ".join(f"{one} ×{times}" if times > 1 else one for one, times in Counter(names).items())


def mistakes(reading: Reading) -> list[str]:
    return [f"🚫 **{name(key)}:** {plain(cause)}" for key, cause in reading.mistakes.items()]


def warnings(found: Sequence[Doubt]) -> list[str]:
    advice = ["-# Check that against your table. If it is right, go on: it does not stop the war."] if found else []
    return [*(f"❓ {doubt.cause}" for doubt in found), *advice]


def left_to_chance(reading: Reading, from_host: Iterable[str]) -> Iterator[str]:
    """Said to those who enter it. A secret that the host typed reads like one that nobody gave."""
    values, hidden = reading.values, set(from_host)
    if hidden:
        yield f"-# The host entered the {series(sorted(hidden))}. Until the war, only the host is shown the secrets."
    if "cards" not in hidden and isinstance(values.get("cards"), int) and values["cards"]:
        yield "-# Unless its player has entered their values, the cards are dealt at random."
    if "traps" not in hidden and None in (values.get("traps", {}) | values.get("sprung", {})).values():
        yield "-# A trap's penalty that its player has not entered is drawn by lot."


def score_lines(card: Scorecard) -> list[str]:
    extras = [f"{n} more for {what}" for n, what in ((card.factory, "the Factory"), (card.flags, "flags")) if n]
    territories = f"territories {card.territories} × {card.per_territory}"
    lines = [
        (card.coins, "coins in hand"),
        (card.stars * card.per_star, f"stars {card.stars} × {card.per_star}"),
        (
            card.territories * card.per_territory,
            territories + (f" ({card.held} held, {series(extras)})" * bool(extras)),
        ),
        (card.pairs * card.per_pair, f"pairs of resources {card.pairs} × {card.per_pair}"),
        (card.structure_bonus, "structure bonus"),
        *([(card.encounters, "encounter territories")] if card.encounters else []),
    ]
    return [*(f"> `{coins:>3}` {what}" for coins, what in lines), f"> `{card.total:>3}` **final score**"]
