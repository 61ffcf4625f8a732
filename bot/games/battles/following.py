"""Follow the seats' battle plans in a session: start and end them with their battles, and give their orders."""

from bot.games.battles.codes import attack_from
from bot.games.battles.plans import Attack, Battles, Plan, SeatPlans, Situation, change_plans, plans_of
from bot.games.battles.tactics import Front, Tactics
from bot.games.errors import GameError
from bot.games.session.half import Half
from bot.games.session.session import GameSession
from bot.games.session.state import Seat
from bot.store.log import Source, Step
from bot.store.outbox import Kind
from rules.core.engine import Opaque
from rules.core.factions import Faction
from rules.core.orders import Order
from rules.core.phrases import series

BY_PLANS_ONLY = (
    "This table bids once, so every battle is fought by plans. Give yours in your panel, or with `/battle attack` "
    "or `/battle defend`."
)


class FightingHalf(Half[GameSession]):
    """A half whose battles can be fought by plans. `Half` documents the methods that it overrides."""

    tactics: Tactics

    def plans(self, seat: Seat) -> SeatPlans:
        return plans_of(seat, self.engine.name)

    def change(self, seat: Seat, **changes: object) -> None:
        change_plans(seat, self.engine.name, **changes)

    # Giving and dropping

    def begin_attack(self, session: GameSession, faction: Faction, attack: str) -> None:
        self.set_attack(session, faction, attack_from(attack))

    def attack_orders(self, view: Opaque, attack: str) -> Order | None:
        return self.tactics.carry_on(view, attack_from(attack))

    def set_attack(self, session: GameSession, faction: Faction, attack: Attack) -> None:
        """Keep an attack for this turn. One without plans leaves the battles as they were planned."""
        seat = session.data.seats[faction]
        if faction is not session.status.turn:
            raise GameError("It is not your turn, so you have no attack to plan and no turn to end.")
        if not (attack.plan or attack.at) and (earlier := self.plans(seat).attack):
            attack = earlier.but(raze=attack.raze, end=attack.end)
        else:
            self._apply_to_open_battle(session, faction, attack)
        self.change(seat, attack=attack, ending=False, situation=self._situation(session))

    def set_answers(self, session: GameSession, faction: Faction, answers: Battles) -> None:
        """Keep a defender's plans for this turn's battles."""
        self._apply_to_open_battle(session, faction, answers)
        self.change(session.data.seats[faction], answers=answers, situation=self._situation(session))

    def _apply_to_open_battle(self, session: GameSession, faction: Faction, battles: Battles) -> None:
        battle = self.tactics.battle(session.public)
        if battle and faction in (battle.attacker, battle.defender) and (plan := _plan_for(battles, battle)):
            self.change(session.data.seats[faction], plan=plan, from_defence=False)

    def drop_plan(self, seat: Seat) -> None:
        if (plans := self.plans(seat)).attack or plans.answers:
            seat.notify("Your plans for this turn's battles were dropped.")
        self.change(seat, plan=None, attack=None, answers=None, situation=None, warned=False)

    def close_decision(self, seat: Seat) -> None:
        self.change(seat, ending=False)

    def check_by_hand(self, session: GameSession, order: Order) -> None:
        if session.data.bid_once and isinstance(order, self.tactics.by_plan_only):
            session.engine.apply(session.state, order)  # the rules' own refusal says more
            raise GameError(BY_PLANS_ONLY)

    # Starting and ending with the battles

    def update_plans(self, session: GameSession, step: Step) -> None:
        effects = step.effects
        for faction, seat in session.data.seats.items():
            if not seat.plans.get(self.engine.name):
                continue
            self._check_situation(session, seat, step)
            if effects.battle_opened:  # not as a battle ends, since a retreat can be undone
                self._open_battle(session, faction)
            if effects.battle_ended:
                plan = self.plans(seat).plan
                self.change(seat, ending=plan is not None and plan.then_end)
            if effects.fresh_clocks:
                self.change(seat, warned=False)

    def _situation(self, session: GameSession) -> Situation:
        fronts = sorted(front.territory for front in self.tactics.fronts(session.public))
        return Situation(round=session.status.round, turn=session.status.turn, fronts=tuple(fronts))

    def _check_situation(self, session: GameSession, seat: Seat, step: Step) -> None:
        """End a turn's plans with their turn, or once an override has changed which battles are to be fought."""
        if (then := self.plans(seat).situation) is None:
            return
        now, overridden = self._situation(session), step.source is Source.MODERATOR and step.order is None
        if overridden and (now != then or session.status.battle is None):
            kept = " The plan for the open battle stays." * self.plan_is_fighting(session.public, seat)
            seat.notify(f"Your plans for this turn's battles were dropped, since an override changed those.{kept}")
        elif not step.effects.turn_ended and (now.round, now.turn) == (then.round, then.turn):
            self.change(seat, situation=now)
            return
        self.change(seat, attack=None, answers=None, situation=None)

    def _open_battle(self, session: GameSession, faction: Faction) -> None:
        """Begin a battle with the plan that was given for it in this turn, or else with the standing defence."""
        seat, battle = session.data.seats[faction], self.tactics.battle(session.public)
        plans, plan, standing = self.plans(seat), None, False
        if battle and faction is battle.attacker:
            plan = _plan_for(plans.attack, battle)
        elif battle and faction is battle.defender and (plan := _plan_for(plans.answers, battle)) is None:
            plan, standing = plans.standing.plan_for(self.tactics.stake(session.public, battle)), True
        self.change(seat, plan=plan, from_defence=standing and plan is not None)

    # Giving orders

    def plan_is_fighting(self, public: Opaque, seat: Seat) -> bool:
        return self.tactics.battle(public) is not None and self.plans(seat).plan is not None

    def plan_keeps_hours(self, seat: Seat) -> bool:
        return not self.plans(seat).always

    def has_plan(self, session: GameSession, faction: Faction) -> bool:
        clock = session.status.clocks.get(faction)
        if clock == "battle":
            return self.plans(session.data.seats[faction]).plan is not None
        return clock is not None and self._between_battles(session, faction) is not None

    def _between_battles(self, session: GameSession, faction: Faction) -> Order | None:
        plans = self.plans(session.data.seats[faction])
        order = self.tactics.carry_on(session.view(faction), plans.attack) if plans.attack else None
        return order or (self.tactics.last_order(session.view(faction)) if plans.ending else None)

    async def follow_plan(self, session: GameSession, faction: Faction) -> None:
        if not session.has_plan(faction):
            return
        plan = self.plans(session.data.seats[faction]).plan
        if plan and session.status.battle:
            await self._play(session, self.tactics.answer(session.view(faction), plan))
        elif order := self._between_battles(session, faction):
            await self._play(session, order)

    async def play_automatic(self, session: GameSession) -> bool:
        if session.status.over:
            return False
        if await self._answer_unasked(session) or await self._go_on(session) or await self._fight_at_once(session):
            return True
        self._warn_defenders(session)
        return False

    async def _answer_unasked(self, session: GameSession) -> bool:
        """Give a battle's answers that hide nothing: one that could change nothing, and a standing retreat."""
        battle, once = self.tactics.battle(session.public), session.data.bid_once
        for faction in session.status.clocks if battle else ():
            seat = session.data.seats[faction]
            if battle and once and (order := self.tactics.settled(session.public, faction)):
                if not session.is_minded(faction):
                    seat.notify(f"Nothing that you could spend would matter {_where(battle)}: {self._in_words(order)}.")
                await session.play(order, Source.PLAN)
                return True
            plans = self.plans(seat)
            refuge = None if session.is_minded(faction) else plans.flee or ("lake" if plans.plan or once else None)
            if refuge and (order := self.tactics.flight(session.view(faction), refuge)):
                await self._play(session, order)
                return True
        return False

    async def _go_on(self, session: GameSession) -> bool:
        """Give an attack's next order between battles. It needs no delay, since it is public as it is given."""
        faction = session.status.turn
        seat = session.data.seats[faction]
        if session.status.battle or (attack := self.plans(seat).attack) is None:
            return False
        if order := self.tactics.carry_on(session.view(faction), attack):
            await self._play(session, order)
            return True
        if attack.end:
            seat.notify("Your plan leaves the end of your turn to you, since there is still something to decide.")
        self.change(seat, attack=None, situation=None)
        return False

    async def _fight_at_once(self, session: GameSession) -> bool:
        """Follow a plan without its usual delay if nobody bids by hand, and so nobody could act on its speed."""
        seats, sides = session.data.seats, session.status.battle or ()
        unattended = all(self.plans(seats[side]).plan or session.computer_decides(side) for side in sides)
        if not (session.data.bid_once or (sides and unattended)):
            return False
        for faction in session.status.clocks:
            plans = self.plans(seats[faction])
            absent = session.schedule_of(faction).wakes(session.now) > session.now
            if session.has_plan(faction) and not (absent and plans.from_defence and plans.always is False):
                await self.follow_plan(session, faction)
                return True
        return False

    def _warn_defenders(self, session: GameSession) -> None:
        """Call whoever is attacked elsewhere while a battle waits, whether or not they have a plan."""
        sides = session.status.battle
        if not sides or not session.steps or all(map(session.computer_decides, session.status.clocks)):
            return
        attacked = {front.defender for front in self.tactics.fronts(session.public)} - set(sides)
        seats = session.data.seats
        if called := [one for one in session.people() if one in attacked and not self.plans(seats[one]).warned]:
            session.announce(Kind.ATTACKED, sides[0], 0, *called)
        for faction in called:
            self.change(seats[faction], warned=True)

    async def _play(self, session: GameSession, order: Order) -> None:
        """Give a plan's order, and tell its owner."""
        seat, battle = session.data.seats[order.faction], self.tactics.battle(session.public)
        if order.verb == "end":
            seat.notify("Your plan ended your turn.")
        elif order.verb not in ("press", "halt", "fight"):  # the next bid says as much
            seat.notify(f"Your plan{f' {_where(battle)}' if battle else ''}: {self._in_words(order)}.")
        await session.play(order, Source.PLAN)

    def _in_words(self, order: Order) -> str:
        if (power := getattr(order, "power", None)) is None:
            return self.engine.foresight.in_words(order)
        return f"bid {series([f'{power} power', *(f'a {card}' for card in self.engine.cards_in(order))])}"


def _plan_for(battles: Battles | None, battle: Front) -> Plan | None:
    if battles is None:
        return None
    return battles.plan if battle.in_air else battles.plan_at(battle.territory)


def _where(battle: Front) -> str:
    return f"at {battle.territory}{f', round {battle.round}' if battle.round else ''}"
