"""The map as text, for screen readers: who holds what, and the lie of the land."""

from collections.abc import Iterable

from bot.chat.war.words import position
from bot.chat.words.text import plain
from bot.games.types import Game
from rules import Faction, PublicView
from rules.core.board import ACROSS_RIVER, BASE, NEIGHBOURS, POINTS, TERRAIN, TUNNELS, Hex
from rules.core.phrases import count, series


def armies(game: Game, public: PublicView) -> list[str]:
    blocks = [f"{public.house_rules.victory_points} points win.", *position.affairs(public)]
    for faction in public.turn_order:
        holder = game.seats.get(faction)
        heading = f"### {faction.label}, played by {plain(holder.name) if holder else 'the computer'}"
        blocks.append("\n".join([heading, *_army(public, faction)]))
    return [*blocks, f"### Held by nobody\n{_named(place for place in TERRAIN if place not in public.control)}."]


def _army(public: PublicView, faction: Faction) -> list[str]:
    army = public.armies[faction]
    if not army.in_war:
        trophies = f", with {army.trophies} {'trophy' if army.trophies == 1 else 'trophies'}" if army.trophies else ""
        return [f"It has left the war{trophies}."]
    return [
        f"{count(public.points(faction), 'point')}, {position.means(army)}; {position.reserves(army)}.",
        f"Base: {BASE[faction]}. Controls: {_named(public.territories(faction))}.",
        *position.holdings(public, faction),
        *(["It has no airship."] if public.house_rules.airships and not army.airship else []),
    ]


def _named(places: Iterable[Hex]) -> str:
    return ", ".join(f"{place} {TERRAIN[place]}" for place in places) or "nothing"


def land() -> list[str]:
    rows = sorted({place[0] for place in TERRAIN})
    about = (
        f"Rows run from B at the top to I, and numbers from the left. The tunnels {series(sorted(TUNNELS))} all adjoin."
    )
    return [about, *("\n".join([f"### Row {row}", *(_hex(one) for one in TERRAIN if one[0] == row)]) for row in rows)]


def _hex(place: Hex) -> str:
    rivers = sorted(ACROSS_RIVER[place])
    beside = [one if one in TERRAIN else f"base {one}" for one in sorted(NEIGHBOURS[place]) if one not in rivers]
    ways = [f"{how} {series(some)}" for how, some in (("next to", beside), ("across a river", rivers)) if some]
    terrain = f"{TERRAIN[place]} with a tunnel" if place in TUNNELS else TERRAIN[place]
    return f"{place}, {terrain}, {count(POINTS[place], 'point')}: {'; '.join(ways)}."
