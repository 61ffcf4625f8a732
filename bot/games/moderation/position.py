"""The overrides that change the position, and the look at a seat's secrets."""

from collections import Counter
from dataclasses import dataclass, replace

from bot.games.errors import GameError
from bot.games.moderation.action import Moderator, ModeratorAction, check_in_war, invalidate_buttons
from bot.games.play.rewinding import go_back, resume
from bot.games.queries.moments import moments
from bot.games.session.session import GameSession
from bot.store.audit import Act, Entry, Record
from bot.store.log import Source
from rules import Faction, Order, PublicView, State, write_order
from rules.core.phrases import series
from rules.war import orders
from rules.war.events import Overridden, TrapSprung
from rules.war.overrides import Override, write_override
from rules.war.overrides.blind import blind
from rules.war.overrides.changes import changes
from rules.war.overrides.kinds import Set, SetRule, SetTruce


@dataclass(frozen=True)
class Alter(ModeratorAction):
    """Make one of the overrides that the rules define."""

    override: Override

    async def carry_out(self, session: GameSession, by: Moderator) -> Record:
        told = (await session.overrule(self.override, Source.MODERATOR)).outcome.events[0]
        assert isinstance(told, Overridden)
        visible = [change for change in told.changes if change.key != "sealed orders"]
        if isinstance(self.override, Set | SetRule | SetTruce) and not (visible or told.secret_of):
            raise GameError("That is how things already stand.")
        invalidate_buttons(session)
        what, faction = session.engine.redact(write_override(self.override)), getattr(self.override, "faction", None)
        return Record(Entry(Act.ALTER, faction=faction, what=what, changes=told.changes, secret=bool(told.secret_of)))

    def stand_in(self, public: PublicView) -> State:
        named = self.override.value if isinstance(self.override, Set) and self.probes() else ()
        return blind(public, self.probes(), tuple(one for one in _each(named) if isinstance(one, int)))

    def probes(self) -> Faction | None:
        return self.override.faction if isinstance(self.override, Set) and self.override.key == "hand" else None


def _each(value: object) -> tuple[object, ...]:
    return value if isinstance(value, tuple) else ()


@dataclass(frozen=True)
class GiveOrder(ModeratorAction):
    """Give an order in a seat's name. The rules judge it like any other."""

    order: Order

    async def carry_out(self, session: GameSession, by: Moderator) -> Record:
        before, faction = session.public, self.order.faction
        await session.play(self.order, Source.MODERATOR)
        if not session.steps:
            raise GameError("That is how things already stand.")
        outcome, sealed = session.steps[0].outcome, isinstance(self.order, orders.Bid | orders.Deploy)
        entry = Entry(Act.ORDER, faction=faction, what=session.engine.redact(write_order(self.order)), secret=sealed)
        if sealed and any(event.reveals for event in outcome.events):  # the post that follows tells what came of it
            return Record(entry)
        trapped = any(isinstance(event, TrapSprung) for event in outcome.events)
        return Record(replace(entry, changes=changes(before, outcome.state.public), trapped=trapped))

    def stand_in(self, public: PublicView) -> State:
        faction, cards = self.order.faction, self.order.cards if isinstance(self.order, orders.Bid) else ()
        state = blind(public, faction, cards)
        if faction in public.armies and Counter(cards) - Counter(state.secrets.hands[faction]):
            raise GameError(f"{faction.label} cannot hold {series(cards)}, by the size of its hand and the discards.")
        return state

    def probes(self) -> Faction | None:
        return self.order.faction if isinstance(self.order, orders.Bid) and self.order.cards else None


@dataclass(frozen=True)
class Rewind(ModeratorAction):
    """Restore the position after a step. Only taking back an override may name a step that no longer stands."""

    after_the_end = True
    step: int
    anywhere: bool = False

    async def carry_out(self, session: GameSession, by: Moderator) -> Record:
        before = session.public
        standing = await session.log.line_to(session.step)
        named = {moment.step: moment.name for moment in moments(standing)}
        if not self.anywhere and self.step not in named:
            raise GameError("That is no earlier moment of this war. Choose one from the list.")
        kept = {link.number for link in await session.log.line_to(self.step)}
        dropped = sum(link.faction is not None and link.number not in kept for link in standing)
        await go_back(session, self.step, Source.MODERATOR, reshuffle=True)
        entry = Entry(
            Act.REWIND, what=named.get(self.step, ""), changes=changes(before, session.public), amount=dropped
        )
        invalidate_buttons(session)
        for seat in session.data.seats.values():
            seat.budgets = {}
            session.half.drop_plan(seat)
            seat.drop_queued("the war was rewound")
        await resume(session)
        return Record(entry)


@dataclass(frozen=True)
class Look(ModeratorAction):
    """Show the moderator a seat's secrets."""

    of_a_moment = False
    faction: Faction

    async def carry_out(self, session: GameSession, by: Moderator) -> Record:
        check_in_war(session, self.faction)
        return Record(Entry(Act.LOOK, faction=self.faction, secret=True))
