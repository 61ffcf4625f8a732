"""What a seat can plan for its battles, and where that is kept. The field names are a stored format."""

from enum import StrEnum
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from bot.games.session.state import Seat
from rules.core.board import Hex
from rules.core.combat import MAX_BID
from rules.core.factions import Faction
from rules.core.position.limits import MAX_POWER

Cards = Literal["none", "lowest", "highest", "all"]
Retreat = Literal["never", "once", "outnumbered", "spent", "1", "2", "3", "5", "10", "odds"]
"""A number means: with that many divisions left, or fewer."""
Salvo = Literal["auto", "fire", "hold"]
Refuge = Literal["lake", "home"]


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


class Bidding(_Frozen):
    """One round's bid. If it is `sure`, the cheapest bid that cannot lose takes its place whenever there is one.

    If it is `weighed` instead, it is only a ceiling, and the bid is the one whose odds are best worth its cost.
    """

    power: int = Field(ge=0, le=MAX_BID)
    cards: Cards
    sure: bool = False
    weighed: bool = False


class Plan(Bidding):
    """How to fight one battle."""

    reserve: int = Field(default=0, ge=0, le=MAX_POWER)
    retreat: Retreat = "never"
    then_end: bool = False  # an attacker also ends its turn after the battle, if that is all that is left to do
    first: Bidding | None = None  # for round 1
    artillery: Salvo = "auto"

    def for_round(self, number: int) -> Bidding:
        return self.first if self.first and number <= 1 else self


class Battles(_Frozen):
    """One side's plans for the battles of one turn. A battle that has none is fought by hand."""

    plan: Plan | None = None  # for every battle that is not in `at`, and for a ship combat
    at: dict[Hex, Plan] = {}

    def plan_at(self, place: Hex) -> Plan | None:
        return self.at.get(place, self.plan)


class Attack(Battles):
    """All that follows a turn's moves: its battles, then razing and a ship combat, and then its end."""

    order: tuple[Hex, ...] = ()  # the battles to fight first; the others follow, the greatest stake first
    raze: Literal["all"] | tuple[Hex, ...] = ()
    engage: Faction | None = None
    end: bool = False

    def razes(self, place: Hex) -> bool:
        return self.raze == "all" or place in self.raze


class Stake(StrEnum):
    """What a defender stands to lose. Each half has some of these, and a battle has the first that fits."""

    GATE = "gate"
    STAR = "star"  # the attacker's sixth
    FACTORY = "factory"
    LONE = "lone"  # a single division
    GOODS = "goods"  # workers or resources
    REST = "rest"


class Defence(_Frozen):
    """A standing defence. Where a stake's plan is None its owner is called, and a stake that is left out is as `rest`.

    `always` says whether the seat's plans act while its holder is away or asleep. If that was never chosen they
    wait, unless both sides have one.
    """

    rest: Plan | None = None
    stakes: dict[Stake, Plan | None] = {}
    always: bool | None = None
    flee: Refuge | None = None  # where beaten fighters go, if seaworthy gives them a choice

    @property
    def has_plans(self) -> bool:
        return any((self.rest, *self.stakes.values()))

    def plan_for(self, stake: Stake) -> Plan | None:
        return self.stakes.get(stake, self.rest)

    def with_plan(self, stake: Stake, plan: Plan | None) -> Self:
        return self.but(rest=plan) if stake is Stake.REST else self.but(stakes={**self.stakes, stake: plan})

    def without(self, stake: Stake) -> Self:
        return self.but(stakes={one: plan for one, plan in self.stakes.items() if one is not stake})


class Situation(_Frozen):
    """The turn that plans are for, and the battles that are left in it."""

    round: int
    turn: Faction
    fronts: tuple[Hex, ...]  # sorted


class SeatPlans(_Frozen):
    """All that a seat has planned for the battles of one half."""

    plan: Plan | None = None  # for the latest battle only
    from_defence: bool = False  # that plan is the standing defence's
    ending: bool = False  # that plan has fought the battle, and is still to end the turn
    attack: Attack | None = None
    answers: Battles | None = None  # to an enemy's attack
    situation: Situation | None = None  # that of `attack` or `answers`
    warned: bool = False  # it was told in this turn that a battle of its own is to come
    defence: Plan | None = None  # this and the next three make `standing`
    stakes: dict[Stake, Plan | None] = {}
    always: bool | None = None
    flee: Refuge | None = None

    @property
    def standing(self) -> Defence:
        return Defence(rest=self.defence, stakes=self.stakes, always=self.always, flee=self.flee)


_NO_PLANS = SeatPlans()


def plans_of(seat: Seat, engine: str) -> SeatPlans:
    return SeatPlans.model_validate(stored) if (stored := seat.plans.get(engine)) else _NO_PLANS


def change_plans(seat: Seat, engine: str, **changes: object) -> None:
    seat.plans[engine] = plans_of(seat, engine).but(**changes).model_dump(mode="json", exclude_defaults=True)


STEADY = Plan(power=3, cards="lowest", retreat="outnumbered")
ALL_IN = Plan(power=MAX_BID, cards="all")
THRIFTY = Plan(power=1, cards="none", reserve=4, retreat="2")
JUST_ENOUGH = Plan(power=MAX_BID, cards="all", sure=True, retreat="odds")
BY_THE_ODDS = Plan(power=MAX_BID, cards="all", weighed=True, retreat="odds")
