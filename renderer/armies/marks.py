"""What just happened on each hex, read from events of any kind and from the board before."""

from collections import Counter as Tally
from collections import defaultdict
from collections.abc import Sequence

from renderer.armies.counters import Blast, Counter, Tag
from renderer.armies.pieces import BATTLE
from renderer.ink.palette import CREAM, INK, Livery
from renderer.ink.shapes import Sign
from renderer.scene import Scene
from rules.core.board import TERRAIN, Hex
from rules.core.factions import Faction
from rules.war import events

FRESH = Livery(CREAM, INK)


def marks(happened: Sequence[events.Event]) -> dict[Hex, tuple[Counter, ...]]:
    found = defaultdict[Hex, list[Counter]](list)
    raised, bombed = Tally[Hex](), Tally[Hex]()
    for event in happened:
        match event:
            case events.BattleOpened() | events.ShipsEngaged() | events.BattleEnded():
                found[event.territory].append(BATTLE)
            case events.Razed() | events.TrapSprung():
                found[event.territory].append(Blast(Sign.RUIN if isinstance(event, events.Razed) else Sign.ARMED_TRAP))
            case events.Bombarded():
                bombed[event.territory] += event.destroyed
            case events.Produced() | events.Deployed():
                raised.update(place for place, number in event.placement for _ in range(number))
            case events.GatesFilled():
                raised.update(event.gates)
    for place, number in bombed.items():
        found[place].append(Blast(Sign.BOMB, f"−{number}"))
    for place, number in raised.items():
        found[place].append(Tag(FRESH, (f"+{number}",)))
    return {place: tuple(dict.fromkeys(counters)) for place, counters in found.items()}


def changed_hands(scene: Scene) -> dict[Hex, Faction]:
    """Each territory whose control changed, with its new owner, or its old one if it has none now."""
    if scene.before is None:
        return {}
    old, new = scene.before.control, scene.public.control
    return {place: new.get(place) or old[place] for place in TERRAIN if old.get(place) is not new.get(place)}
