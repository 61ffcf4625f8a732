"""Turn a stored war into a war file: all of a finished one, or the public position of a running one."""

from dataclasses import dataclass

from bot.games.moderating.moments import in_public
from bot.games.play.rewinding import state_after, written
from bot.store.database import Connection
from bot.store.log import Link
from rules import OrderError, PublicView, read_war_file
from rules.files.model import WarFile
from rules.files.writing import position_file, without_secrets
from rules.war.overrides import Override, overrule, read_override
from rules.war.overrides.blind import blind
from rules.war.overrides.kinds import Cancel, Set, Shuffle
from rules.war.state import Phase


@dataclass(frozen=True)
class Export:
    """A war file, with the overrides of the current turn that it holds and those that it could not hold."""

    war: WarFile
    applied: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()


def whole_war(line: list[Link]) -> Export:
    """Export the opening with its secrets, and every order and override that stands."""
    return Export(_opening(line).model_copy(update={"orders": tuple(filter(None, map(written, line)))}))


async def running_war(db: Connection, game_id: int, line: list[Link]) -> Export:
    """Export the position before this turn's orders or the sealed deployments, with every override made since."""
    start = len(line)
    while (public := (await state_after(db, game_id, line[:start])).public).move is not None:
        start -= 1
    if public.phase is Phase.MOBILIZATION and not _overrides(line):
        return Export(without_secrets(_opening(line)))
    applied, left_out = list[str](), list[str]()
    for notation in _overrides(line[start:]):
        after = _overruled(public, read_override(notation))
        (applied if after else left_out).append(in_public(notation))
        public = after or public
    return Export(position_file(public), tuple(applied), tuple(left_out))


def _opening(line: list[Link]) -> WarFile:
    return read_war_file(line[0].notation or "")


def _overrides(links: list[Link]) -> list[str]:
    """List the overrides, but for those that only take back an attack or a sealed order, which no export holds."""
    notations = (link.notation for link in links if link.number and link.notation and link.faction is None)
    return [one for one in notations if not isinstance(read_override(one), Cancel | Shuffle)]


def _overruled(public: PublicView, override: Override) -> PublicView | None:
    """Make an override at the start of a turn, or return None if it is impossible without the turn's orders.

    The real secrets take no part, so the result cannot give one away.
    """
    if isinstance(override, Set) and override.key == "hand":
        override = Set(override.faction, "cards", len(override.value) if isinstance(override.value, tuple) else 0)
    try:
        after = overrule(blind(public), override).state.public
    except OrderError:
        return None
    return after if after.result is None and after.move is None else None
