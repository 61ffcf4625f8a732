"""A running game, open for change within one transaction: play a step, log it, and note what follows from it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from bot.games.clock.schedule import Schedule
from bot.games.session.half import Half, Halves, Opening
from bot.games.session.planned_turns import PlannedTurn, worded
from bot.games.session.results import record_result, reopen_game
from bot.games.session.state import SessionState
from bot.store import games, profiles
from bot.store.database import Connection
from bot.store.games import Game, GameKind
from bot.store.log import Checkpoint, GameLog, Snapshot, Source, Step
from bot.store.outbox import Kind, Mention, OutboxEntry
from bot.store.profiles import Profile
from bot.store.timers import Alarm, Timers
from rules.core.engine import AnyEngine, Effects, Opaque, Status
from rules.core.events import Outcome
from rules.core.factions import Faction
from rules.core.orders import Order, Override

_CHECKPOINTS = {Kind.BOARD: Checkpoint.SHOWN, Kind.DISPATCH: Checkpoint.UNSHOWN}


@dataclass
class GameSession:
    """Steps are stored as they are played. `GameTransactions` stores the data, the timers and the posts at the end."""

    db: Connection
    log: GameLog
    halves: Halves["GameSession"]
    now: int
    game: Game
    data: SessionState
    timers: Timers
    profiles: dict[int, Profile]
    snapshot: Snapshot
    new_seed: Callable[[], int]
    actor: Faction | None = None  # the seat whose order this session is for
    in_person: bool = True  # false if its plan is acting for it
    steps: list[Step] = field(default_factory=list)
    posts: list[OutboxEntry] = field(default_factory=list)
    to_prompt: set[Faction] = field(default_factory=set)  # to be asked again for a decision that is not new
    _unfinished_battle: OutboxEntry | None = None

    @property
    def step(self) -> int:
        return self.snapshot.step

    @property
    def engine(self) -> AnyEngine:
        return self.snapshot.engine

    @property
    def half(self) -> Half["GameSession"]:
        return self.halves[self.engine.name]

    @property
    def state(self) -> Opaque:
        return self.snapshot.state

    @property
    def public(self) -> Opaque:
        return self.snapshot.public

    @property
    def status(self) -> Status:
        return self.snapshot.status

    def view(self, faction: Faction) -> Opaque:
        """Return what one seat may know."""
        return self.engine.seat_view(self.state, faction)

    def due(self, alarm: Alarm) -> list[Faction]:
        """List the seats whose timer of this kind has fallen due."""
        return [seat for (seat, kind), timer in self.timers.items() if kind is alarm and timer.is_due(self.now)]

    def is_minded(self, faction: Faction) -> bool:
        return self.data.is_minded(faction, self.game)

    def people(self) -> list[Faction]:
        """List the seats in play that people are playing. Only these have a say."""
        return [faction for faction in self.status.in_play if not self.is_minded(faction)]

    def computer_decides(self, faction: Faction) -> bool:
        """Say whether the computer minds the seat, or the seat has run out of time in this turn or battle."""
        budgets, battle = self.data.seats[faction].budgets, self.status.battle
        own = [budgets.get("battle")] if battle else []
        own += [] if battle and faction is battle[1] else [budgets.get("turn")]
        return self.is_minded(faction) or any(budget and budget.missed for budget in own)

    def has_plan(self, faction: Faction) -> bool:
        """Say whether a plan will answer the seat's pending decision."""
        return not self.is_minded(faction) and self.half.has_plan(self, faction)

    def schedule_of(self, faction: Faction) -> Schedule:
        """Combine the holder's quiet hours, as they are set now, with the seat's away days."""
        holder = self.game.seats.get(faction)
        profile = self.profiles[holder.id] if holder else Profile()
        away_until = self.data.seats[faction].away_until
        return Schedule(
            zone=profile.zone, quiet_from=profile.quiet_from, quiet_hours=profile.quiet_hours, away_until=away_until
        )

    def wakes(self, faction: Faction) -> int:
        """Return when the seat may be pinged: outside its quiet hours, and at any time at which its clock runs."""
        seat, schedules = self.data.seats[faction], [self.schedule_of(faction)]
        if seat.budget:  # it keeps the hours that it began with
            schedules.append(seat.budget.schedule.model_copy(update={"away_until": seat.away_until}))
        return min(schedule.wakes(self.now) for schedule in schedules)

    def announce(self, kind: Kind, faction: Faction | None = None, number: int = 0, *mentioned: Faction) -> None:
        self.posts.append(OutboxEntry(kind, self.step, tuple(map(Mention, mentioned)), faction, number))

    def show_battle(self) -> None:
        """Post the battle under way anew."""
        if self.status.battle:
            self.announce(Kind.BATTLE)

    def close_decision(self, faction: Faction) -> None:
        """Invalidate the buttons of the seat's decision. If it still owes one, that gets a new id and is asked anew."""
        self.data.seats[faction].decision = 0
        self.half.close_decision(self.data.seats[faction])

    def drop_battle_plans(self, faction: Faction) -> None:
        """Drop the seat's plans for this turn's battles, with one notice. Its standing defence stays."""
        seat = self.data.seats[faction]
        fighting = faction in (self.status.battle or ()) and self.half.plan_is_fighting(self.public, seat)
        told = list(seat.notices)
        self.half.drop_plan(seat)
        if fighting and seat.notices == told:
            seat.notify("Your plan for this battle was dropped.")

    def drop_rest(self, faction: Faction, reason: str) -> None:
        """Drop what the seat has planned for the rest of the turn under way, and tell its holder why."""
        turns = self.data.seats[faction].turns
        if turns and turns[0].begun:
            self._tell_dropped(faction, turns.pop(0), reason)

    def drop_turns(self, faction: Faction, reason: str, keep: int = 0) -> None:
        """Drop the seat's planned turns but for the first few, and tell its holder why."""
        seat = self.data.seats[faction]
        for turn in seat.turns[keep:]:
            self._tell_dropped(faction, turn, reason)
        seat.turns = seat.turns[:keep]

    def _tell_dropped(self, faction: Faction, turn: PlannedTurn, reason: str) -> None:
        if words := worded(self.halves.engines[turn.engine], faction, turn.main.orders):
            subject = f"{'the rest of ' * turn.begun}round {turn.round}"
            self.data.seats[faction].notify(f"Your plan for {subject} ({words}) was dropped: {reason}.")

    async def reload_members(self) -> None:
        self.game = await games.by_id(self.db, self.game.id) or self.game
        self.profiles = await profiles.of_users(self.db, self.game.members)

    async def play(self, order: Order, source: Source, interaction_id: int | None = None) -> None:
        """Play an order, or raise `OrderError` before anything is changed. One that does nothing is not logged."""
        outcome = self.engine.apply(self.state, order)
        if outcome.events or outcome.whispers:
            source = source if outcome.events or source is Source.MODERATOR else Source.PRIVATE
            effects = self.engine.effects(self.public, order, outcome)
            await self._record(Step(self.step + 1, self.engine, source, order, outcome, effects, interaction_id))

    async def overrule(self, override: Override, source: Source) -> Step:
        """Make an override, or raise `OrderError` before anything is changed."""
        outcome, notation = self.engine.overrule(self.state, override), self.engine.write_override(override)
        effects = self.engine.effects(self.public, None, outcome)
        await self._record(step := Step(self.step + 1, self.engine, source, None, outcome, effects, notation=notation))
        return step

    async def begin(self, opening: Opening) -> None:
        """Begin a half: the game's first, or the one that the last hands over to. Every seat starts afresh."""
        for seat in self.data.seats.values():
            seat.decision, seat.budgets, seat.stops = 0, {}, []
        engine = self.halves.engines[opening.engine]
        effects = engine.effects(None, None, opening.outcome)
        await self._record(
            Step(self.step + 1, engine, Source.START, None, opening.outcome, effects, notation=opening.notation)
        )

    async def restore(self, earlier: Snapshot, source: Source, notation: str | None) -> None:
        """Append an earlier position as a new step, and end or reopen the game to match it."""
        was_over, outcome = self.status.over, Outcome(earlier.state, ())
        step = Step(self.step + 1, earlier.engine, source, None, outcome, Effects(), None, notation, earlier.step)
        await self._append(step, Checkpoint.SHOWN if earlier.status.over else Checkpoint.NO)
        self.data.undo_ids = dict.fromkeys(self.data.seats, self.data.id_of_step(self.step))
        for faction in self.data.seats:
            self.drop_rest(faction, "the game has gone back")  # or it would play again what has just been taken back
        if self.status.over:
            await self._finish()
        elif was_over:
            await reopen_game(self.db, self.game)

    async def _record(self, first: Step) -> None:
        """Store a step with those that it forces, and queue the posts that they call for."""
        steps, deciding = _with_forced(first), self.status.clocks.keys()
        news = self._news(steps)
        checkpoint = _CHECKPOINTS.get(news.kind, Checkpoint.NO) if news else Checkpoint.NO
        if first.source is Source.START:
            self.posts.append(OutboxEntry(Kind.OPENING, first.number))
        for step in steps:
            before = self.status
            await self._append(step, checkpoint if step is steps[-1] else Checkpoint.NO)
            self._update_seats(before, step)
            if step.effects.battle_changed:
                self._report_battle(before)
        if news:
            self._add_news(news, first)
        if news or self.status.clocks.keys() != deciding or any(step.effects.battle_changed for step in steps):
            self.data.known_step = self.step
        if self.status.over and await self._finish() and self._is_worth_a_timelapse():
            self.announce(Kind.TIMELAPSE)

    def _add_news(self, news: OutboxEntry, step: Step) -> None:
        """Queue a step's post. What one tap says to the same seats, as a counter-offer does, is one post and ping."""
        last = self.posts[-1] if self.posts and step.source is Source.PLAYER else None
        if (
            last
            and last.kind is news.kind is Kind.DIPLOMACY
            and (last.step, last.calls) == (step.number - 1, news.calls)
        ):
            self.posts[-1] = replace(news, number=last.number + 1)
        else:
            self.posts.append(news)

    def _is_worth_a_timelapse(self) -> bool:
        """Say whether the finished game had more than one round, which a war that followed a first half has."""
        return self.status.round > 1 or (self.data.kind is GameKind.BOTH and bool(self.status.placings))

    async def _append(self, step: Step, checkpoint: Checkpoint) -> None:
        await self.log.append(step, checkpoint)
        self.steps.append(step)
        self.snapshot = Snapshot(step.number, step.engine, step.outcome.state)
        if step.source is not Source.PRIVATE:
            self.data.undo, self.data.step_id = None, self.data.new_id()

    async def _finish(self) -> bool:
        """Hand over to the next half, or else end the game and return True."""
        if opening := self.half.next_opening(self):  # the next half's first post calls on whoever must act
            self.posts = [replace(post, calls=()) if post.kind is Kind.BOARD else post for post in self.posts]
            await self.begin(opening)
            return False
        await record_result(self.db, self.game, self.status, self.data)
        return True

    def _update_seats(self, before: Status, step: Step) -> None:
        """End the decisions, budgets and plans that end with the step."""
        data, effects = self.data, step.effects
        if step.order and step.source in (Source.PLAYER, Source.QUEUE):
            data.undo_ids[step.order.faction] = data.id_of_step(step.number)
        if faction := effects.answered:
            self.close_decision(faction)
            clock = before.clocks.get(faction)
            if data.pace and clock and (effects.fresh_clocks or self.status.clocks.get(faction) != clock):
                data.seats[faction].note_stop(step.number, clock, data.pace, data.clock_time)
        for faction, seat in data.seats.items():
            if effects.battle_opened:  # not as a battle ends, since a retreat can be undone
                seat.budgets.pop("battle", None)
            if effects.battle_ended and data.pace and (turn := seat.budgets.get("turn")):
                turn.left = max(turn.left, data.pace // 4)  # the attacker may have to be called back for its turn
            if faction in effects.fresh_clocks:
                seat.budgets.pop("turn", None)
            if (began := step.outcome.turn_began) and began.faction is faction:
                seat.stops = []
        self._update_planned_turns(step)
        self.half.update_plans(self, step)

    def _update_planned_turns(self, step: Step) -> None:
        for defender in (step.effects.battle_opened or ())[1:]:
            if (seat := self.data.seats[defender]).turns and seat.turns[0].until_attacked:
                self.drop_turns(defender, "you have been attacked since it was queued")
        if step.source is Source.PLAYER and step.effects.answered:
            self.data.seats[step.effects.answered].planned_at = 0

    def _news(self, steps: list[Step]) -> OutboxEntry | None:
        """Choose the post for a step and those that it forced. A player's own moves get none."""
        first, last = steps[0], steps[-1]
        if first.source is Source.START or any(step.effects.changed_board for step in steps):
            status = Snapshot(last.number, last.engine, last.outcome.state).status
            kind = Kind.DISPATCH if self._is_between_computers(steps, status) else Kind.BOARD
            return OutboxEntry(kind, last.number, tuple(map(Mention, status.seats if status.over else ())))
        if first.effects.addressed is not None and self.half.is_announced(first):
            return OutboxEntry(Kind.DIPLOMACY, first.number, tuple(map(Mention, first.effects.addressed)))
        return None

    def _is_between_computers(self, steps: list[Step], after: Status) -> bool:
        """Say whether one computer's turn follows another's while somebody waits for theirs. That gets no map."""
        ended = [step.effects.turn_ended for step in steps if step.effects.turn_ended]
        if not ended or after.over or steps[0].source is Source.MODERATOR:
            return False
        return self.is_minded(ended[-1]) and self.is_minded(after.turn) and not all(map(self.is_minded, after.in_play))

    def _report_battle(self, before: Status) -> None:
        """Queue a report on the battle in place of the last. Of one that the computer decides only the end is sent.

        A battle between two seats that were always the computer's is told with its turn.
        """
        if self._unfinished_battle in self.posts:
            self.posts.remove(self._unfinished_battle)
        post, battle = OutboxEntry(Kind.BATTLE, self.step), self.status.battle
        self._unfinished_battle = post if battle else None
        if battle and all(map(self.computer_decides, battle)):
            return
        if (sides := battle or before.battle) and all(self.data.seats[side].computer for side in sides):
            return
        self.posts.append(post)


def _with_forced(step: Step) -> list[Step]:
    """List the step, and all that are forced after it: the bot never asks a question with one answer."""
    steps, engine, state = [step], step.engine, step.outcome.state
    while order := engine.forced(state):
        outcome = engine.apply(state, order)
        effects = engine.effects(engine.public_view(state), order, outcome)
        steps.append(Step(steps[-1].number + 1, engine, Source.FORCED, order, outcome, effects))
        state = outcome.state
    return steps
