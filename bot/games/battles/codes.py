"""Write plans as short codes that fit in a button's id, and read them back. Posted and stored codes must keep working.

A plan is its power, its cards' initial (a capital if it is sure, and w to z if it is weighed), its reserve, its retreat
and its artillery, each in one character, and then round 1's power and cards if it has them: "7A09a3l".
"""

import re
from typing import get_args

from bot.games.battles.plans import Attack, Bidding, Cards, Plan, Retreat, Salvo
from bot.games.errors import StaleError
from rules.core.factions import CLOCKWISE

_DIGITS = "0123456789abcdefg"
_CARDS = {cards[0]: cards for cards in get_args(Cards)}
_WEIGHED = dict(zip("wxyz", "nlha", strict=True))
_SALVOS = {salvo[0]: salvo for salvo in get_args(Salvo)}
_RETREATS = get_args(Retreat)
_PLAN = re.compile(r"([0-7][nlhaNLHAw-z])([0-9a-g])([0-9])([afh])([0-7][nlhaNLHAw-z])?")
_HEXES = r"(?:[A-I][0-9])*"
_ATTACK = re.compile(rf"([^_]*)_([^_]*)_({_HEXES})_(\*|{_HEXES})_([0-6]?)_([01])")


def plan_code(plan: Plan) -> str:
    habits = f"{_DIGITS[plan.reserve]}{_RETREATS.index(plan.retreat)}{plan.artillery[0]}"
    return _bidding_code(plan) + habits + (_bidding_code(plan.first) if plan.first else "")


def _bidding_code(bidding: Bidding) -> str:
    initial = bidding.cards[0]
    if bidding.weighed:
        initial = next(letter for letter, plain in _WEIGHED.items() if plain == initial)
    return f"{bidding.power}{initial.upper() if bidding.sure else initial}"


def plan_from(code: str) -> Plan:
    """Read a plan's code, or raise `StaleError`."""
    if (found := _PLAN.fullmatch(code)) is None:
        raise StaleError
    each, reserve, retreat, salvo, first = found.groups()
    return Plan(
        **_bidding_from(each).model_dump(),
        reserve=_DIGITS.index(reserve),
        retreat=_RETREATS[int(retreat)],
        artillery=_SALVOS[salvo],
        first=_bidding_from(first) if first else None,
    )


def _bidding_from(code: str) -> Bidding:
    power, letter = int(code[0]), code[1]
    cards = _CARDS[_WEIGHED.get(letter, letter.lower())]
    return Bidding(power=power, cards=cards, sure=letter.isupper(), weighed=letter in _WEIGHED)


def attack_code(attack: Attack) -> str:
    parts = (
        plan_code(attack.plan) if attack.plan else "",
        "-".join(place + plan_code(plan) for place, plan in attack.at.items()),
        "".join(attack.order),
        "*" if attack.raze == "all" else "".join(attack.raze),
        str(CLOCKWISE.index(attack.engage)) if attack.engage else "",
        str(int(attack.end)),
    )
    return "_".join(parts)


def attack_from(code: str) -> Attack:
    """Read an attack's code, or raise `StaleError`."""
    if (found := _ATTACK.fullmatch(code)) is None:
        raise StaleError
    plan, at, order, raze, engage, end = found.groups()
    return Attack(
        plan=plan_from(plan) if plan else None,
        at={one[:2]: plan_from(one[2:]) for one in at.split("-") if one},
        order=tuple(re.findall("..", order)),
        raze="all" if raze == "*" else tuple(re.findall("..", raze)),
        engage=CLOCKWISE[int(engage)] if engage else None,
        end=end == "1",
    )
