"""The working copy on which one order is played. A refusal throws it away, so nothing changes."""

from typing import Any

from rules.core import events
from rules.core.board import Hex
from rules.core.factions import Faction
from rules.core.frozen import build, evolve
from rules.core.limits import MAX_POWER
from rules.war.events import Event, Whisper
from rules.war.state import Army, Battle, MoveAction, State, added

_NOTHING_MOVED = MoveAction()


class Outcome(events.Outcome[State]):
    """The outcome of an order or an override in a war."""

    whispers: tuple[Whisper, ...]

    def whispers_to(self, faction: Faction) -> tuple[Whisper, ...]:
        return tuple(whisper for whisper in self.whispers if whisper.faction is faction)


class Draft:
    """The two halves of a state, replaced piece by piece, and the events so far."""

    def __init__(self, state: State) -> None:
        self.public = state.public
        self.secrets = state.secrets
        self._events: list[Event] = []
        self._whispers: list[Whisper] = []

    def outcome(self) -> Outcome:
        state = build(State, {"public": self.public, "secrets": self.secrets})
        return build(Outcome, {"state": state, "events": tuple(self._events), "whispers": tuple(self._whispers)})

    def tell(self, event: Event) -> None:
        self._events.append(event)

    def whisper(self, whisper: Whisper) -> None:
        self._whispers.append(whisper)

    def army(self, faction: Faction) -> Army:
        return self.public.armies[faction]

    @property
    def move(self) -> MoveAction:
        return self.public.move or _NOTHING_MOVED

    @property
    def battle(self) -> Battle:
        assert self.public.battle is not None
        return self.public.battle

    def change(self, **changes: Any) -> None:  # noqa: ANN401
        self.public = evolve(self.public, changes)

    def change_army(self, faction: Faction, **changes: Any) -> None:  # noqa: ANN401
        self.public = self.public.with_army(faction, **changes)

    def change_move(self, **changes: Any) -> None:  # noqa: ANN401
        self.public = evolve(self.public, {"move": evolve(self.move, changes)}, keep_derived=True)

    def change_battle(self, **changes: Any) -> None:  # noqa: ANN401
        self.public = evolve(self.public, {"battle": evolve(self.battle, changes)}, keep_derived=True)

    def change_secrets(self, **changes: Any) -> None:  # noqa: ANN401
        self.secrets = evolve(self.secrets, changes)

    def roll(self) -> tuple[int, int]:
        """The seed, and a count that is never used again."""
        self.change_secrets(rolls=self.secrets.rolls + 1)
        return self.secrets.seed, self.secrets.rolls

    def add_power(self, faction: Faction, change: int) -> int:
        """Rule 1.1: gains past 16 and losses past 0 are dropped. Returns the real change."""
        before = self.army(faction).power
        after = max(0, min(MAX_POWER, before + change))
        if after != before:
            self.change_army(faction, power=after)
        return after - before

    def add_divisions(self, faction: Faction, place: Hex, change: int) -> None:
        if change:
            self.change_army(faction, divisions=added(self.army(faction).divisions, place, change))

    def destroy_divisions(self, faction: Faction, place: Hex, lost: int) -> None:
        """Rule 6.11: they are casualties, and never return."""
        if lost:
            army = self.army(faction)
            self.change_army(faction, divisions=added(army.divisions, place, -lost), casualties=army.casualties + lost)

    def award_trophy(self, faction: Faction) -> None:
        self.change_army(faction, trophies=self.army(faction).trophies + 1)
