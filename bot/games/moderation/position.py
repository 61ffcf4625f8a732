"""The overrides that change the position, and the look at a seat's secrets."""

from collections import Counter
from dataclasses import dataclass, replace

from bot.games.errors import GameError
from bot.games.moderation.action import Moderator, ModeratorAction, check_in_play, invalidate_buttons
from bot.games.play.undo import go_back, resume
from bot.games.queries.moments import moments
from bot.games.session.session import GameSession
from bot.store.audit import Act, Entry, Record
from bot.store.log import Snapshot, Source
from rules.core.engine import Opaque
from rules.core.events import Change, Overridden
from rules.core.factions import Faction
from rules.core.orders import Order, Override
from rules.core.overrides.kinds import Set
from rules.core.phrases import series


@dataclass(frozen=True)
class Alter(ModeratorAction):
    """Make one of the overrides that the rules define."""

    override: Override

    async def carry_out(self, session: GameSession, by: Moderator) -> Record:
        engine, first = session.engine, self.override.each()[0]
        told = (await session.overrule(self.override, Source.MODERATOR)).outcome.events[0]
        assert isinstance(told, Overridden)
        visible = [change for change in told.changes if change.key != "sealed orders"]
        written, faction = engine.write_override(self.override), getattr(first, "faction", None)
        what = engine.redact(written)
        secret = bool(told.secret_of) or (first.sets_a_fact and faction is None and what != written)
        if first.sets_a_fact and not (visible or secret):
            raise GameError("That is how things already stand.")
        invalidate_buttons(session)
        return Record(Entry(Act.ALTER, faction=faction, what=what, changes=told.changes, secret=secret))

    def stand_in(self, session: GameSession) -> Opaque:
        if state := session.engine.blind_for(session.public, self.override):
            return state
        hand = self._hand()
        named = hand.value if hand and isinstance(hand.value, tuple) else ()
        cards = tuple(one for one in named if isinstance(one, int))
        return session.engine.blind(session.public, hand.faction if hand else None, cards)

    def probe(self, session: GameSession) -> Entry | None:
        if hand := self._hand():
            return Entry(Act.PROBE, faction=hand.faction, secret=True)
        return Entry(Act.PROBE, secret=True) if session.engine.blind_for(session.public, self.override) else None

    def _hand(self) -> Set | None:
        return next((one for one in self.override.each() if isinstance(one, Set) and one.key == "hand"), None)


@dataclass(frozen=True)
class GiveOrder(ModeratorAction):
    """Give an order in a seat's name. The rules judge it like any other."""

    order: Order

    async def carry_out(self, session: GameSession, by: Moderator) -> Record:
        engine, before = session.engine, session.public
        await session.play(self.order, Source.MODERATOR)
        if not session.steps:
            raise GameError("That is how things already stand.")
        outcome, written = session.steps[0].outcome, engine.write_order(self.order)
        what = engine.redact(written)
        entry = Entry(Act.ORDER, faction=self.order.faction, what=what, secret=what != written)
        if entry.secret and any(event.reveals for event in outcome.events):  # the next post tells what came of it
            return Record(entry)
        changes = engine.changes(before, engine.public_view(outcome.state))
        return Record(replace(entry, changes=changes, trapped=engine.effects(before, self.order, outcome).sprang_trap))

    def stand_in(self, session: GameSession) -> Opaque:
        if state := session.engine.blind_for(session.public, self.order):
            return state
        faction, cards = self.order.faction, session.engine.cards_in(self.order)
        state = session.engine.blind(session.public, faction, cards)
        if faction in session.status.seats and Counter(cards) - Counter(state.secrets.hands[faction]):
            raise GameError(f"{faction.label} cannot hold {series(cards)}, by the size of its hand and the discards.")
        return state

    def probe(self, session: GameSession) -> Entry | None:
        if session.engine.cards_in(self.order) or session.engine.blind_for(session.public, self.order):
            return Entry(Act.PROBE, faction=self.order.faction, what=self.order.verb, secret=True)
        return None


@dataclass(frozen=True)
class Rewind(ModeratorAction):
    """Restore the position after a step. Only taking back an override may name a step that no longer stands."""

    after_the_end = True
    step: int
    anywhere: bool = False

    async def carry_out(self, session: GameSession, by: Moderator) -> Record:
        before, left = session.snapshot, session.half
        standing = await session.log.line_to(session.step)
        named = {moment.step: moment.name for moment in moments(standing)}
        if not self.anywhere and self.step not in named:
            raise GameError("That is no earlier moment of this game. Choose one from the list.")
        kept = {link.number for link in await session.log.line_to(self.step) if link.source is not Source.PRIVATE}
        orders = [link for link in standing if link.faction and link.source is not Source.PRIVATE]
        dropped = sum(link.number not in kept for link in orders)
        await go_back(session, self.step, Source.MODERATOR, reshuffle=True)
        changes = _changes(before, session.snapshot)
        entry = Entry(Act.REWIND, what=named.get(max(kept), ""), changes=changes, amount=dropped)
        invalidate_buttons(session)
        for faction, seat in session.data.seats.items():
            seat.budgets = {}
            session.drop_battle_plans(faction)
            left.drop_plan(seat)
        await resume(session)
        return Record(entry)


def _changes(before: Snapshot, after: Snapshot) -> tuple[Change, ...]:
    """List what a rewind changes. Across the handover the positions have no facts in common."""
    if before.engine is after.engine:
        return before.engine.changes(before.public, after.public)
    old, new = ("over" if one.status.over else one.engine.name for one in (before, after))
    ended = [Change(None, "phase", old, new)] if "over" in (old, new) else []
    return Change(None, "half", before.engine.name, after.engine.name), *ended


@dataclass(frozen=True)
class Look(ModeratorAction):
    """Show the moderator a seat's secrets."""

    of_a_moment = False
    faction: Faction

    async def carry_out(self, session: GameSession, by: Moderator) -> Record:
        check_in_play(session, self.faction)
        return Record(Entry(Act.LOOK, faction=self.faction, secret=True))
