"""The first half's part in the private maps."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from bot.chat.messages.private_maps import Threat
from bot.chat.standard import pictures
from bot.chat.standard.words.events import force
from bot.chat.words.seats import faction_names
from bot.games.services import Workers
from rules.core.board import Hex
from rules.core.factions import Faction
from rules.core.phrases import count, series
from rules.core.reach import Way
from rules.standard import mat
from rules.standard.lookahead.reach import ways
from rules.standard.state import Force, PublicView
from rules.standard.terms import Column, Slot, Unit


class StandardMaps:
    """`PrivateMaps` documents each method."""

    marked = staticmethod(pictures.marked)
    hex_text = staticmethod(pictures.hex_text)

    async def reach(self, workers: Workers, public: PublicView, faction: Faction) -> Mapping[Hex, Sequence[Way]]:
        found = await workers.run(partial(ways, public, faction))
        return {place: some[:1] for place, some in found.items()}

    async def threats(self, workers: Workers, public: PublicView, faction: Faction) -> list[Threat]:
        found: list[Threat] = []
        for enemy in public.clockwise(faction)[1:]:
            found += _threats(public, faction, enemy, await workers.run(partial(ways, public, enemy)))
        return sorted(found, key=partial(_rank, public, faction))

    def caveats(self, public: PublicView, factions: Sequence[Faction]) -> list[str]:
        moving = public.turn if public.column is Column.MOVE else None
        resting = [
            one
            for one in factions
            if one is not moving and Column.MOVE not in mat.open_columns(one, public.factions[one])
        ]
        return [f"{faction_names(resting)} chose Move last, and must choose another column first."] * bool(resting)

    def whereabouts(self, public: PublicView, faction: Faction) -> set[Hex]:
        player = public.factions[faction]
        pieces = (player.character, *player.mechs, *player.workers, *player.structures.values())
        return {*pieces, *public.territories(faction)}


def _threats(
    public: PublicView, faction: Faction, enemy: Faction, reach: Mapping[Hex, Sequence[Way]]
) -> Iterator[Threat]:
    """Yield for each of the faction's territories the most fighters that could come, or else one worker."""
    theirs = public.factions[enemy]
    for place in public.territories(faction):
        if place in theirs.fighters:
            yield Threat(place, enemy, force(theirs.force(place)), _stake(public, faction, place), "attacked", ())
        elif found := reach.get(place):
            fighters = [way for way in found if way.unit != Unit.WORKER]
            by_move = [way for way in fighters if not way.by_factory_card][: mat.slot_value(theirs, Slot.MOVE)]
            coming = by_move or fighters[:1] or found[:1]
            units = [way.unit for way in coming]
            most = Force(units.count(Unit.WORKER), units.count(Unit.MECH), Unit.CHARACTER in units)
            label = count(most.fighters, "fighter") if most.fighters else "worker"
            yield Threat(place, enemy, force(most), _stake(public, faction, place), label, coming)


def _stake(public: PublicView, faction: Faction, place: Hex) -> str:
    units = force(public.factions[faction].force(place)) or "no unit"
    goods = series(f"{number} {kind}" for kind, number in public.resources.get(place, {}).items())
    return f"you have {units}{f', with {goods}' if goods else ''}"


def _rank(public: PublicView, faction: Faction, threat: Threat) -> tuple[bool, int, int]:
    """Put attacks under way first, and then the places with the most resources and units to lose."""
    goods = sum(public.resources.get(threat.place, {}).values())
    return bool(threat.ways), -goods - public.factions[faction].force(threat.place).units, -len(threat.ways)
