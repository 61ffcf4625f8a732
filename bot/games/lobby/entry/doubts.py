"""Find what a game of Scythe cannot end with, though the war could start from it. It is most likely a slip.

These only warn, since a table may have played with an expansion or a house rule that allows it.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from bot.games.lobby.entry.survey import Survey, Values
from rules import Faction
from rules.core.board import LAKES
from rules.core.factions import ABILITIES, Ability, Structure
from rules.core.phrases import count, series
from rules.core.position.limits import MAX_MECHS, MAX_POWER
from rules.files.position import scorecards

_LAST_STAR = 6
_FIRST_WORKERS, _ALL_WORKERS, _ALL_RECRUITS, _TOP_POPULARITY = 2, 8, 4, 18
_STRUCTURE_BONUSES = (0, 2, 4, 6, 9)
_ONTO_LAKES = {Ability.SEAWORTHY, Ability.SUBMERGE, Ability.SUITON}
_PIECES = {"character": "character", "mechs": "mech", "flags": "flag", "traps": "trap", "sprung": "trap"}


@dataclass(frozen=True)
class Doubt:
    """A warning about these factions' entries."""

    factions: tuple[Faction, ...]
    cause: str


def doubts(survey: Survey) -> list[Doubt]:
    """List the warnings. They rest on public entries alone."""
    entered = {faction: reading.values for faction, reading in survey.readings.items()}
    found = [
        Doubt((faction,), cause)
        for faction, values in entered.items()
        for cause in (*_on_lakes(faction, values), *_stars(faction, values), *_counts(faction, values))
    ]
    return [*_sixth_stars(entered), *found, *_low_scores(survey)]


def _sixth_stars(entered: Mapping[Faction, Values]) -> Iterator[Doubt]:
    finishers = tuple(faction for faction, values in entered.items() if values.get("stars") == _LAST_STAR)
    if len(finishers) > 1:
        names = series(faction.label for faction in finishers)
        yield Doubt(finishers, f"{names} each have six stars, but the game ends as soon as one faction has six.")


def _on_lakes(faction: Faction, values: Values) -> Iterator[str]:
    swims = _ONTO_LAKES.intersection(ABILITIES[faction])
    if swims.isdisjoint(values.get("abilities", swims)):
        lacking = f"without {swims.pop()} it cannot enter one" if swims else "none of its abilities lets it enter one"
        for key, piece in _PIECES.items():
            places = [values[key]] if isinstance(values.get(key), str) else values.get(key, ())
            for lake in sorted(LAKES.intersection(places)):
                yield f"{faction.label}'s {piece} is on {lake}, a lake, and {lacking}."
    if "mechs" in values:
        for lake in sorted(LAKES.intersection(values.get("workers", ())).difference(values["mechs"])):
            yield f"{faction.label} has a worker on {lake}, a lake, where workers can be only with their mech."


def _stars(faction: Faction, values: Values) -> Iterator[str]:
    goals = {
        "all its mechs": len(values.get("mechs", ())) == MAX_MECHS,
        "all its workers": len(values.get("workers", ())) == _ALL_WORKERS,
        "all its structures": len(values.get("structures", ())) == len(Structure),
        "all its recruits": values.get("recruits") == _ALL_RECRUITS,
        "full power": values.get("power") == MAX_POWER,
        "full popularity": values.get("popularity") == _TOP_POPULARITY,
    }
    earned = [goal for goal, reached in goals.items() if reached]
    if (stars := values.get("stars", _LAST_STAR)) < len(earned):
        yield f"{faction.label} has {count(stars, 'star')}, but has earned {len(earned)} for {series(earned)}."


def _counts(faction: Faction, values: Values) -> Iterator[str]:
    if "workers" in values and len(values["workers"]) < _FIRST_WORKERS:
        workers = count(len(values["workers"]), "worker")
        yield f"{faction.label} has {workers}, but begins with two and never loses one. Those at home count too."
    if (bonus := values.get("structure_bonus", 0)) not in _STRUCTURE_BONUSES:
        yield f"{faction.label}'s structure bonus is {bonus}, but the tiles pay 2, 4, 6 or 9."
    elif bonus and values.get("structures") == {}:
        yield f"{faction.label} has a structure bonus of {bonus}, but no structure."


def _low_scores(survey: Survey) -> Iterator[Doubt]:
    """Warn of scores below their parts. Territories count only once all have entered, as another may be on one."""
    given = {one: reading.values["score"] for one, reading in survey.readings.items() if "score" in reading.values}
    if not given or survey.clashes:
        return
    cards = scorecards(survey.preview())
    for faction, score in given.items():
        card, values = cards[faction], survey.readings[faction].values
        parts = {
            "stars": card.stars * card.per_star,
            "territories": card.territories * card.per_territory if survey.complete else 0,
            "resources": card.pairs * card.per_pair,
            "coins": values.get("coins", 0),
        }
        if score < (least := sum(parts.values())):
            what = series(name for name, worth in parts.items() if worth)
            yield Doubt((faction,), f"{faction.label}'s score is {score}, but its {what} alone are worth {least}.")
