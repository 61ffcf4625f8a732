"""Overrides as text: the lines of a war file that begin with "gm:"."""

from collections.abc import Callable, Mapping

from rules.core.factions import Faction
from rules.core.notation.belongings import NONE
from rules.core.notation.words import read_command
from rules.core.overrides import notation
from rules.war.notation.words import Words
from rules.war.overrides import kinds
from rules.war.overrides.armies import KEYS
from rules.war.overrides.kinds import Override


def read_override(text: str) -> Override:
    """Read an override without its "gm:", such as "set saxony coins 20", or raise `OrderError`."""
    return read_command(Words(Faction.NORDIC, text), "an override", _READERS)


def read_setting(faction: Faction, key: str, text: str) -> kinds.Set:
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
