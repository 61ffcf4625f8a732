"""What differs between two public positions of the first half, in the terms of the notation."""

from collections.abc import Iterator

from rules.core.events import Change
from rules.core.notation.belongings import NONE
from rules.core.overrides.changes import Facts, differences
from rules.core.overrides.kinds import Value
from rules.standard.state import Player, PublicView
from rules.standard.terms import Resource

_OF_THE_TABLE = ("round", "turn", "column", "structure_bonus", "encounters", "discards", "used_encounters")
_OF_A_PLAYER = (
    *("mat", "coins", "power", "popularity", "character", "workers", "mechs", "abilities", "upgrades", "recruits"),
    *("bonuses", "stars", "revealed", "factory_card", "last_column", "flags", "traps"),
)


def changes(before: PublicView, after: PublicView) -> tuple[Change, ...]:
    return tuple(differences(_facts(before), _facts(after), lambda key: NONE))


def _facts(public: PublicView) -> Facts:
    return {None: dict(_table(public))} | {faction: dict(_player(own)) for faction, own in public.factions.items()}


def _table(public: PublicView) -> Iterator[tuple[str, Value]]:
    yield from ((key, getattr(public, key)) for key in _OF_THE_TABLE)
    yield from (("first", public.turn_order[0]), ("factory_offer", public.offer_size))
    for place, pile in sorted(public.resources.items()):
        yield f"resources on {place}", " ".join(f"{pile[kind]} {kind}" for kind in Resource if kind in pile)
    yield "open actions", public.open_rows
    yield "owed", tuple(public.owed.benefits) if public.owed else None
    yield "movement", public.movement.stage if public.movement else None
    yield "encounter", public.encounter.card if public.encounter else None
    if combat := public.combat:
        yield from (("combat", f"{combat.territory}, {combat.stage}"), ("sealed orders", combat.sealed))
    if result := public.result:
        yield from (("ending", result.ending), ("winner", result.winner))
    yield from ((name, str(value).lower()) for name, value in public.house_rules)


def _player(player: Player) -> Iterator[tuple[str, Value]]:
    yield from ((key, getattr(player, key)) for key in _OF_A_PLAYER)
    yield from (("cards", player.hand_size), ("objectives", player.objectives_held))
    yield from player.structures.items()
    yield "discounts", tuple(sorted(player.discounts.items()))
    yield "sprung", tuple(sorted(player.sprung.items()))
