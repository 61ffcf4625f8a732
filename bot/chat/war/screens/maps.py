"""The war's part in the private maps."""

from collections.abc import Mapping, Sequence
from functools import partial

from bot.chat.messages.private_maps import Threat
from bot.chat.war import pictures
from bot.chat.war.words import pieces
from bot.chat.words.seats import faction_names
from bot.computer.war.threats.reach import Assault, assaults_on, ways
from bot.computer.war.threats.strikes import UNIT_WEIGHT
from bot.games.services import Workers
from rules import Faction, PublicView
from rules.core.board import POINTS, Hex
from rules.core.factions import Unit
from rules.core.phrases import count
from rules.core.reach import Way
from rules.war.lookahead.next_turn import has_another_turn, next_allowance
from rules.war.state import Force


class WarMaps:
    """`PrivateMaps` documents each method."""

    marked = staticmethod(pictures.marked)
    hex_text = staticmethod(pictures.hex_text)

    async def reach(self, workers: Workers, public: PublicView, faction: Faction) -> Mapping[Hex, Sequence[Way]]:
        return await workers.run(partial(ways, public, faction))

    async def threats(self, workers: Workers, public: PublicView, faction: Faction) -> list[Threat]:
        found = await workers.run(partial(assaults_on, public, faction))
        return [_threat(public, faction, one) for one in sorted(found, key=partial(_rank, public, faction))]

    def caveats(self, public: PublicView, factions: Sequence[Faction]) -> list[str]:
        done = [one for one in factions if not has_another_turn(public, one)]
        resting = [one for one in factions if one not in done and not next_allowance(public, one)]
        hidden = any(public.armies[one].deployment_pool for one in factions)
        return [
            *[f"The round limit leaves {faction_names(done)} no further turn."] * bool(done),
            *[f"{faction_names(resting)} moved last, and must take another action first."] * bool(resting),
            *["Deployments are still secret, so each is counted wherever it would help most."] * hidden,
        ]

    def whereabouts(self, public: PublicView, faction: Faction) -> set[Hex]:
        army = public.armies[faction]
        others = (army.character, army.airship, *army.mechs, *army.structures.values())
        return {*army.ground, *filter(None, others)}


def _threat(public: PublicView, faction: Faction, assault: Assault) -> Threat:
    place, force = assault.territory, assault.force
    stake = "your gate, with " if place in public.gates(faction) else "you have "
    label = (
        f"up to {force.divisions}" if force.divisions else count(force.mechs, "mech") if force.mechs else "character"
    )
    stake += pieces.force(public.armies[faction].force(place))
    return Threat(place, assault.enemy, pieces.force(force), stake, label if assault.ways else "attacked", assault.ways)


def _rank(public: PublicView, faction: Faction, assault: Assault) -> tuple[bool, bool, bool, int, int]:
    """Put attacks under way first, then those that outnumber the defenders, and among each the gates."""
    place = assault.territory
    lead = _weight(assault.force) - _weight(public.armies[faction].force(place))
    return bool(assault.ways), lead <= 0, place not in public.gates(faction), -POINTS[place], -lead


def _weight(force: Force) -> int:
    return force.divisions + UNIT_WEIGHT[Unit.MECH] * force.mechs + UNIT_WEIGHT[Unit.CHARACTER] * force.character
