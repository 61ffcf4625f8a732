"""The war's overrides, and what they change, as text."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import groupby

from rules.core.factions import Faction
from rules.core.notation.belongings import NONE
from rules.core.notation.words import read_command
from rules.core.orders import Override
from rules.core.overrides import notation
from rules.core.overrides.kinds import Set, Value
from rules.core.overrides.values import Facts, differences
from rules.war.events import Change
from rules.war.notation import Words
from rules.war.overrides import kinds
from rules.war.overrides.kinds import KEYS
from rules.war.state import Army, PublicView

# Overrides as text: the lines of a war file that begin with "gm:".


def read_override(text: str) -> Override:
    """Read an override without its "gm:", such as "set saxony coins 20", or raise `OrderError`."""
    return read_command(Words(Faction.NORDIC, text), "an override", _READERS)


def read_setting(faction: Faction, key: str, text: str) -> Set:
    """Read the value for one of `KEYS`, or raise `OrderError`."""
    return notation.read_setting(KEYS, faction, key, text)


def _truce(words: Words) -> Override:
    parties = words.other(), words.other()
    if words.skip(NONE):
        return kinds.SetTruce(parties)
    return kinds.SetTruce(parties, *words.term())


_READERS: Mapping[str, tuple[Callable[[Words], Override], str]] = {
    **notation.shared_readers(KEYS, "set saxony divisions E5=3"),
    "truce": (_truce, "truce nordic saxony B7 C6 rounds 3"),
    "remove": (lambda words: kinds.Remove(words.other()), "remove saxony"),
    "declare": (lambda words: kinds.Declare(None if words.skip("draw") else words.other()), "declare draw"),
}


def write_override(override: Override) -> str:
    """Write an override as `read_override` takes it. It may hold a secret."""
    match override:
        case kinds.SetTruce(parties, territories, rounds):
            term = (*territories, "rounds", rounds) if territories else (NONE,)
            return " ".join(map(str, (override.verb, *parties, *term)))
        case kinds.Declare(winner):
            return f"{override.verb} {winner or 'draw'}"
    return notation.write_override(override)


# What differs between two public positions, in the terms of the notation.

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
