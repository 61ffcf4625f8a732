"""The overrides of the terms on which a war is fought: house rules and truces."""

from rules.core.board import BASE, TERRAIN
from rules.core.house_rules import with_house_rule
from rules.war import truces
from rules.war.draft import Draft
from rules.war.overrides.armies import balance
from rules.war.overrides.course import check_at_war
from rules.war.overrides.kinds import OverrideError, SetRule, SetTruce
from rules.war.state import Truce


def set_rule(draft: Draft, order: SetRule) -> None:
    old = draft.public.house_rules
    new = with_house_rule(old, order.name, order.value)
    draft.change(house_rules=new)
    for faction in draft.public.survivors() if new.airships != old.airships else ():
        before = draft.army(faction)
        draft.change_army(faction, airship=BASE[faction] if new.airships else None, aboard=0)
        balance(draft, faction, before)


def set_truce(draft: Draft, order: SetTruce) -> None:
    check_at_war(draft, "truce to set")
    public, parties = draft.public, (min(order.parties), max(order.parties))
    if parties[0] is parties[1]:
        raise OverrideError("A truce is between two factions.")
    if order.rounds > truces.ROUNDS[-1]:
        raise OverrideError(f"A truce runs for at most {truces.ROUNDS[-1]} more rounds, not {order.rounds}.")
    for base in (place for place in order.territories if place not in TERRAIN):
        raise OverrideError(f"{base} is no territory, so a truce cannot name it.")
    covered = dict(next((truce.last_rounds for truce in public.truces if truce.parties == parties), {}))
    covered |= dict.fromkeys(order.territories, public.round + order.rounds)
    others = tuple(truce for truce in public.truces if truce.parties != parties)
    draft.change(truces=(*others, Truce(parties, covered)) if order.territories else others)
