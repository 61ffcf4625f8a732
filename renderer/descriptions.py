"""Alt text: the map in words, for those who cannot see it."""

from collections.abc import Iterable, Iterator

from renderer.armies.arrows import Way, legs
from renderer.armies.marks import changed_hands
from renderer.scene import Scene
from renderer.words import DEFAULT_TITLE, headline, stage
from rules.factions import Faction
from rules.phrases import count, series, shorten

_LIMIT = 1024
_VERBS = {Way.MARCH: "moved", Way.FLIGHT: "flew", Way.RETREAT: "retreated"}


def alt_text(scene: Scene) -> str:
    """The map in at most 1,024 characters. Detail is dropped, for all factions alike, until it fits."""
    return first_that_fits(_sentences(scene, detail) for detail in (3, 2, 1, 0))


def first_that_fits(versions: Iterable[Iterable[str]]) -> str:
    """Each version is a list of sentences without their full stops. If none fits, the last is cut short."""
    for sentences in versions:
        description = ". ".join(sentences) + "."
        if len(description) <= _LIMIT:
            break
    return shorten(description, _LIMIT)


def titled(title: str) -> str:
    return plain(title, 60) or DEFAULT_TITLE


def who(faction: Faction, name: str | None) -> str:
    shown = plain(name or "", 24)
    return f"{faction.label} ({shown})" if shown else faction.label


def plain(words: str, limit: int) -> str:
    return " ".join(shorten(words, limit).split())


def _sentences(scene: Scene, detail: int) -> Iterator[str]:
    public = scene.public
    yield f"Map of {titled(scene.title)}"
    if scene.highlights:
        labels = {place: plain(label, 24) if detail else "" for place, label in sorted(scene.highlights.items())}
        places = series(f"{place} ({label})" if label else place for place, label in labels.items())
        yield f"The unit{f' on {scene.origin}' if scene.origin else ''} can go to {places}"
    yield from (stage(public), headline(public), f"{public.house_rules.victory_points} points win")
    if public.contested:
        yield f"Contested: {series(public.contested)}"
    if detail:
        yield from _news(scene)
    yield from (_standing(scene, faction, detail) for faction in public.turn_order)


def _news(scene: Scene) -> Iterator[str]:
    moves = [f"{leg.faction.label} {_VERBS[leg.way]} {leg.start} to {leg.end}" for leg in legs(scene.events)[-6:]]
    if moves:
        yield ", ".join(moves)
    if changed := changed_hands(scene):
        yield f"Changed hands: {series(changed)}"


def _standing(scene: Scene, faction: Faction, detail: int) -> str:
    public, army = scene.public, scene.public.armies[faction]
    player = who(faction, scene.names.get(faction))
    if not army.in_war:
        return f"{player}: out"
    facts = [count(public.points(faction), "point"), count(sum(army.divisions.values()) + army.aboard, "division")]
    if detail >= 2:
        facts += [count(army.coins, "coin"), f"{army.power} power", count(army.hand_size, "card")]
    if detail >= 1 and (held := public.territories(faction)):
        counts = army.divisions if detail >= 3 else {}
        facts.append("holds " + " ".join(f"{place} ({counts[place]})" if place in counts else place for place in held))
    return f"{player}: {', '.join(facts)}"
