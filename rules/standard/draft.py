"""The working copy on which one order of the first half is played."""

from typing import Any

from rules.core.board import Hex
from rules.core.events import Outcome
from rules.core.factions import Faction
from rules.core.position.draft import BaseDraft
from rules.core.position.frozen import added, build, evolve
from rules.standard.state import Combat, Movement, Owed, Player, PublicView, Secrets, State
from rules.standard.terms import Benefit, Resource, Row


class Draft(BaseDraft[PublicView, Secrets]):
    """A first half's state while an order is played on it."""

    def __init__(self, state: State) -> None:
        super().__init__(state.public, state.secrets)

    def outcome(self) -> Outcome[State]:
        state = build(State, {"public": self.public, "secrets": self.secrets})
        return build(Outcome, {"state": state, "events": tuple(self._events), "whispers": tuple(self._whispers)})

    def player(self, faction: Faction) -> Player:
        return self.public.factions[faction]

    @property
    def movement(self) -> Movement:
        assert self.public.movement is not None
        return self.public.movement

    @property
    def combat(self) -> Combat:
        assert self.public.combat is not None
        return self.public.combat

    def change(self, **changes: Any) -> None:  # noqa: ANN401
        """Change anything but the factions. Control depends on nothing else, once no territory is contested."""
        self.public = evolve(self.public, changes, keep_derived=True)

    def change_faction(self, faction: Faction, **changes: Any) -> None:  # noqa: ANN401
        self.public = self.public.with_player(faction, changes)

    def change_movement(self, **changes: Any) -> None:  # noqa: ANN401
        self.change(movement=evolve(self.movement, changes))

    def change_combat(self, **changes: Any) -> None:  # noqa: ANN401
        self.change(combat=evolve(self.combat, changes))

    def add_resources(self, place: Hex, resource: Resource, change: int) -> None:
        resources = dict(self.public.resources)
        if pile := added(resources.pop(place, {}), resource, change):
            resources[place] = pile
        self.change(resources=resources)

    def begin(self, row: Row) -> None:
        """Begin an action. Each is taken once, and the top never after the bottom (rule S2.2)."""
        self.change(under_way=row, open_rows=(Row.BOTTOM,) if row is Row.TOP else ())

    def settle(self, benefit: Benefit) -> None:
        """Strike a gain off what is owed. If it was one of two to choose between, the other goes too (rule S8.2)."""
        owed = self.public.owed
        assert owed is not None
        left = {} if owed.either else {one: most for one, most in owed.benefits.items() if one is not benefit}
        self.change(owed=Owed(left) if left else None)

    def close_encounter(self) -> None:
        """Put the open encounter card under the deck (rule S7.1)."""
        assert self.public.encounter is not None
        self.change(encounter=None, used_encounters=(*self.public.used_encounters, self.public.encounter.card))

    def clear_turn(self) -> None:
        """Forget what was done in this turn."""
        self.change(column=None, open_rows=(), last_objective=False, sent_worker_home=False)
