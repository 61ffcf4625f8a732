"""What differs between two public positions, in the terms of the notation."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from rules.core.notation.belongings import NONE
from rules.core.overrides.changes import Facts, differences
from rules.war.events import Change
from rules.war.overrides.kinds import Value
from rules.war.state import Army, PublicView

_OVER = " over "
_PLAIN = (
    *("coins", "power", "mechs", "character", "airship", "aboard", "flags", "traps", "upgrades", "abilities"),
    *("recruitment_pool", "deployment_pool", "casualties", "trophies", "last_action"),
)


def changes(before: PublicView, after: PublicView) -> tuple[Change, ...]:
    return tuple(_merged(differences(_facts(before), _facts(after), _absent)))


def _merged(found: Iterable[Change]) -> Iterator[Change]:
    """Join the changes of all the territories of a truce that change alike."""
    for _, alike in groupby(found, lambda one: (one.faction, one.key.partition(_OVER)[0], one.before, one.after)):
        first, *rest = alike
        yield replace(first, key=" ".join([first.key, *(one.key.partition(_OVER)[2] for one in rest)]))


def _absent(key: str) -> str:
    return "0" if key.startswith("divisions") else NONE


def _facts(public: PublicView) -> Facts:
    return {None: dict(_table(public))} | {faction: dict(_army(army)) for faction, army in public.armies.items()}


def _table(public: PublicView) -> Iterator[tuple[str, Value]]:
    yield from (("phase", public.phase), ("round", public.round), ("turn", public.turn))
    yield "units moved", len(public.move.moved) if public.move else 0
    if battle := public.battle:
        yield "battle", f"{battle.territory}, round {battle.round}, {battle.stage}"
    yield "sealed orders", tuple(sorted(public.sealed))
    if result := public.result:
        yield "winner", result.winner
    yield from ((name, str(value).lower()) for name, value in public.house_rules)
    for truce in public.truces:
        for place, last in sorted(truce.last_rounds.items()):
            yield f"truce of {' and '.join(one.label for one in truce.parties)}{_OVER}{place}", f"until round {last}"
    for offer in public.offers:
        yield f"offer of {offer.by.label} to {offer.to.label}", offer.territories
    yield "votes", public.votes


def _army(army: Army) -> Iterator[tuple[str, Value]]:
    yield "in_war", str(army.in_war).lower()
    yield from ((f"divisions on {place}", divisions) for place, divisions in sorted(army.divisions.items()))
    yield from ((key, getattr(army, key)) for key in _PLAIN)
    yield "cards", army.hand_size
    yield from army.structures.items()
    yield "sprung", tuple(sorted(army.sprung.items()))
