"""The working copy on which one order of the war is played."""

from typing import Any

from rules.core import cards, events
from rules.core.board import Hex
from rules.core.factions import Faction
from rules.core.position.draft import BaseDraft
from rules.core.position.frozen import added, build, evolve
from rules.war.events import CardsDrawn, Draw, Whisper
from rules.war.state import Army, Battle, MoveAction, PublicView, Secrets, State

_NOTHING_MOVED = MoveAction()


class Outcome(events.Outcome[State]):
    """The outcome of an order or an override in a war."""

    whispers: tuple[Whisper, ...]

    def whispers_to(self, faction: Faction) -> tuple[Whisper, ...]:
        return tuple(whisper for whisper in self.whispers if whisper.faction is faction)


class Draft(BaseDraft[PublicView, Secrets]):
    """A war's state while an order is played on it."""

    def __init__(self, state: State) -> None:
        super().__init__(state.public, state.secrets)

    def outcome(self) -> Outcome:
        state = build(State, {"public": self.public, "secrets": self.secrets})
        return build(Outcome, {"state": state, "events": tuple(self._events), "whispers": tuple(self._whispers)})

    def army(self, faction: Faction) -> Army:
        return self.public.armies[faction]

    @property
    def move(self) -> MoveAction:
        return self.public.move or _NOTHING_MOVED

    @property
    def battle(self) -> Battle:
        assert self.public.battle is not None
        return self.public.battle

    def change_army(self, faction: Faction, **changes: Any) -> None:  # noqa: ANN401
        self.public = self.public.changed_army(faction, changes)

    change_faction = change_army

    def change_move(self, **changes: Any) -> None:  # noqa: ANN401
        self.public = evolve(self.public, {"move": evolve(self.move, changes)}, keep_derived=True)

    def change_battle(self, **changes: Any) -> None:  # noqa: ANN401
        self.public = evolve(self.public, {"battle": evolve(self.battle, changes)}, keep_derived=True)

    def add_divisions(self, faction: Faction, place: Hex, change: int) -> None:
        if change:
            self.change_army(faction, divisions=added(self.army(faction).divisions, place, change))

    def destroy_divisions(self, faction: Faction, place: Hex, lost: int) -> None:
        """Take divisions off the board for good, as casualties (rule 6.11)."""
        if lost:
            army = self.army(faction)
            self.change_army(faction, divisions=added(army.divisions, place, -lost), casualties=army.casualties + lost)

    def award_trophy(self, faction: Faction) -> None:
        self.change_army(faction, trophies=self.army(faction).trophies + 1)


def draw_cards(draft: Draft, faction: Faction, wanted: int, cause: Draw) -> None:
    draft.tell(CardsDrawn(faction, cards.deal(draft, faction, wanted), cause))
