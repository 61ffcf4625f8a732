"""Take a player's plans: for the open battle, for a whole attack, against one, and for every later defence."""

from collections.abc import Callable, Collection
from typing import cast

from bot.games.battles.following import FightingHalf
from bot.games.battles.plans import Attack, Battles, Defence, Plan, Stake
from bot.games.battles.tactics import Tactics
from bot.games.errors import GameError
from bot.games.play.orders import Receipt, Ticket, check_in
from bot.games.session.session import GameSession
from bot.games.session.transactions import GameTransactions
from bot.store.games import Place
from bot.store.log import Source
from bot.store.timers import Alarm
from rules.core.board import Hex
from rules.core.engine import Opaque
from rules.core.factions import Faction
from rules.core.phrases import either, series

_NO_DROPPING = "This table bids once, so a plan can be changed, but not dropped."


class BattlePlans:
    """Takes a player's plans, in either half. A method that raises `GameError` has changed nothing."""

    def __init__(self, transactions: GameTransactions) -> None:
        self._transactions = transactions

    def tactics(self, engine: str) -> Tactics:
        """Return what plans know of one half's battles: its presets, its stakes, and pure questions about a view."""
        return cast("FightingHalf", self._transactions.halves[engine]).tactics

    async def plan(self, place: Place, user_id: int, plan: Plan | None, ticket: Ticket | None = None) -> Receipt:
        """Give, change or drop the plan for the battle under way. A new plan answers what is pending at once.

        A plan that has fought its battle can still be dropped before it ends the turn.
        """
        async with self._transactions.for_player(place, user_id) as session:
            faction, half = check_in(session, ticket), _half(session)
            seat = session.data.seats[faction]
            if plan is None and half.plans(seat).ending:
                half.change(seat, ending=False)
            elif faction not in (session.status.battle or ()):
                raise GameError("You are in no battle now.")
            elif plan is None and session.data.bid_once:
                raise GameError(_NO_DROPPING)
            half.change(seat, plan=plan, from_defence=False)
            await _answer_now(session, faction)
        return Receipt.of(session.steps, faction)

    async def attack(self, place: Place, user_id: int, attack: Attack, ticket: Ticket | None = None) -> Receipt:
        """End the seat's movement, and play the rest of its turn by the attack, as far as the defenders have answered.

        While a battle is open this replaces the attack, or if it has no plans, only what follows the battles.
        """
        async with self._transactions.for_player(place, user_id) as session:
            faction, half = check_in(session, ticket), _half(session)
            half.set_attack(session, faction, attack)
            check_attack(half.tactics, session.view(faction), attack, bid_once=session.data.bid_once)
            while not (session.status.battle or session.status.over) and half.plans(session.data.seats[faction]).attack:
                if (order := half.tactics.carry_on(session.view(faction), attack)) is None:
                    break
                await session.play(order, Source.PLAYER)
            await _answer_now(session, faction)
        return Receipt.of(session.steps, faction)

    async def keep_turn_open(self, place: Place, user_id: int, ticket: Ticket | None = None) -> None:
        """Call off all that was to follow the turn's battles. Their plans stay."""
        async with self._transactions.for_player(place, user_id) as session:
            seat, half = session.data.seats[check_in(session, ticket)], _half(session)
            plans = half.plans(seat)
            attack = plans.attack and plans.attack.but(raze=(), engage=None, end=False)
            half.change(seat, attack=attack, plan=plans.plan and plans.plan.but(then_end=False), ending=False)

    async def defend(self, place: Place, user_id: int, answers: Battles, ticket: Ticket | None = None) -> Receipt:
        """Answer all of this turn's battles against the seat, open or not."""
        async with self._transactions.for_player(place, user_id) as session:
            faction, half = check_in(session, ticket), _half(session)
            check_answers(half.tactics, session.view(faction), answers)
            half.set_answers(session, faction, answers)
            await _answer_now(session, faction)
        return Receipt.of(session.steps, faction)

    async def change_defence(self, place: Place, user_id: int, change: Callable[[Defence], Defence]) -> Defence:
        """Change the standing defence, with which each later battle against the seat begins in this half."""
        async with self._transactions.for_player(place, user_id) as session:
            faction, half = check_in(session), _half(session)
            seat = session.data.seats[faction]
            old = half.plans(seat).standing
            new = change(old)
            if foreign := [stake for stake in new.stakes if stake not in half.tactics.stakes]:
                own = either(f'"{stake}"' for stake in half.tactics.stakes)
                raise GameError(f'"{foreign[0]}" is no stake in this half of the game. Use {own}.')
            half.change(seat, defence=new.rest, stakes=new.stakes, always=new.always, flee=new.flee)
            if new.always != old.always:
                session.timers.pop((faction, Alarm.PLAN), None)
        return new

    async def set_defence(self, place: Place, user_id: int, plan: Plan | None) -> None:
        """Set the standing plan for every stake that has none of its own. None turns all of them off."""
        await self.change_defence(
            place, user_id, lambda old: old.with_plan(Stake.REST, plan) if plan else old.but(rest=None, stakes={})
        )


def _half(session: GameSession) -> FightingHalf:
    return cast("FightingHalf", session.half)


async def _answer_now(session: GameSession, faction: Faction) -> None:
    """Answer what is pending without delay, since the plan's owner is here. The bid follows artillery directly."""
    if not session.status.battle:
        return
    for _ in range(2 if session.engine.pending(session.public).get(faction) == "artillery" else 1):
        if session.data.bid_once and _half(session).tactics.settled(session.public, faction):
            return
        await session.half.follow_plan(session, faction)


def check_attack(tactics: Tactics, view: Opaque, attack: Attack, *, bid_once: bool) -> None:
    """Raise `GameError` unless the attack names only what the seat could do in this turn."""
    fronts, battle = [front.territory for front in tactics.fronts(view.public)], tactics.battle(view.public)
    razeable, airships = tactics.razeable(view), tactics.airships(view)
    if not (fronts or battle or razeable or airships):
        raise GameError("Your moves have caused no battle, so there is no attack to plan.")
    _check_named([*attack.at, *attack.order], fronts, "You have no battle at")
    _check_named([] if attack.raze == "all" else attack.raze, razeable, "There is nothing that you could raze at")
    if attack.engage and attack.engage not in airships:
        raise GameError(f"You cannot engage {attack.engage.label}'s airship in this turn (rule 5.5).")
    unplanned = attack.plan is None and (attack.engage or not set(fronts) <= attack.at.keys())
    if bid_once and unplanned and not (battle and not attack.at):
        raise GameError("This table bids once, so each of your battles needs a plan.")


def check_answers(tactics: Tactics, view: Opaque, answers: Battles) -> None:
    """Raise `GameError` unless the seat is attacked, for good, wherever the answers name."""
    if not (fronts := tactics.against(view.public, view.faction)):
        raise GameError("Nobody is attacking you now. `/battle standing` sets your defence for later.")
    if tactics.battle(view.public) is None:
        raise GameError(f"{fronts[0].attacker.label} can still change its moves. You are called once a battle opens.")
    _check_named(answers.at, [front.territory for front in fronts], "You are not attacked at")


def _check_named(named: Collection[Hex], possible: list[Hex], fault: str) -> None:
    if wrong := sorted(set(named) - set(possible)):
        raise GameError(f"{fault} {either(wrong)}{f', only at {series(possible)}' if possible else ''}.")
