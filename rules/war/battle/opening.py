"""Rules 6.1 and 6.2: a battle opens, and each side applies its abilities."""

from collections.abc import Callable, Mapping
from functools import partial

from rules.core.errors import IllegalOrderError
from rules.core.factions import Ability, Faction
from rules.core.phrases import either
from rules.core.tree import Node, Pick, Topic, pick
from rules.war import cards
from rules.war.battle.rounds import begin_round
from rules.war.draft import Draft
from rules.war.events import AbilityUsed, BattleOpened, CardScouted, FireHeld
from rules.war.movement.abilities import tunnels
from rules.war.orders import Artillery, Fight
from rules.war.state import Battle, Stage
from rules.war.views import SeatView

ARTILLERY_COST = 1
ABILITY_POWER = 2


def fight_choices(view: SeatView) -> Node | None:
    return pick(Topic.TERRITORY, view.public.contested, partial(Fight, view.faction))


def fight(draft: Draft, order: Fight) -> None:
    place, attacker, contested = order.territory, order.faction, draft.public.contested
    if place not in contested:
        others = f"you can fight {either(contested)}" if contested else "there is no battle to fight"
        raise IllegalOrderError(f"{place} is not contested; {others}", "6.1")
    defender = draft.public.control[place]
    draft.change_move(halted=True)
    draft.change(battle=Battle(place, attacker, defender, Stage.ARTILLERY))
    forces = (draft.army(side).force(place) for side in (attacker, defender))
    draft.tell(BattleOpened(place, attacker, defender, *forces))
    _apply_abilities(draft, (attacker, defender))


def _apply_abilities(draft: Draft, sides: tuple[Faction, ...]) -> None:
    """Go through these sides in order, and on to the first round unless one of them must be asked."""
    for side in sides:
        army = draft.army(side)
        if draft.battle.territory not in (army.character, *army.mechs):
            continue
        if Ability.ARTILLERY in army.abilities and army.power >= ARTILLERY_COST:
            return
        for ability in army.abilities:
            if effect := _EFFECTS.get(ability):
                effect(draft, side)
    begin_round(draft)


def artillery_choices(view: SeatView) -> Node:
    return Pick(Topic.YES_OR_NO, (True, False), partial(Artillery, view.faction))


def artillery(draft: Draft, order: Artillery) -> None:
    if order.fire:
        _shift_power(draft, order.faction, Ability.ARTILLERY, own=-ARTILLERY_COST, theirs=-ABILITY_POWER)
    else:
        draft.tell(FireHeld(order.faction))
    _apply_abilities(draft, (draft.battle.defender,) if order.faction is draft.battle.attacker else ())


def _shift_power(draft: Draft, side: Faction, ability: Ability, *, own: int = 0, theirs: int = 0) -> None:
    opponent = draft.battle.opponent(side)
    draft.tell(AbilityUsed(side, ability, opponent, draft.add_power(side, own), draft.add_power(opponent, theirs)))


def _scout(draft: Draft, side: Faction) -> None:
    opponent = draft.battle.opponent(side)
    if taken := cards.take_at_random(draft, opponent, 1):
        cards.give(draft, side, taken)
        draft.tell(CardScouted(side, opponent))


def _disarm(draft: Draft, side: Faction) -> None:
    if draft.battle.territory in tunnels(draft.army(side)):
        _shift_power(draft, side, Ability.DISARM, theirs=-ABILITY_POWER)


def _sword(draft: Draft, side: Faction) -> None:
    if side is draft.battle.attacker:
        _shift_power(draft, side, Ability.SWORD, theirs=-ABILITY_POWER)


def _shield(draft: Draft, side: Faction) -> None:
    if side is draft.battle.defender:
        _shift_power(draft, side, Ability.SHIELD, own=ABILITY_POWER)


def _ronin(draft: Draft, side: Faction) -> None:
    force = draft.army(side).force(draft.battle.territory)
    if force.divisions + force.mechs + force.character == 1:
        _shift_power(draft, side, Ability.RONIN, own=ABILITY_POWER)


_EFFECTS: Mapping[Ability, Callable[[Draft, Faction], None]] = {
    Ability.SCOUT: _scout,
    Ability.DISARM: _disarm,
    Ability.SWORD: _sword,
    Ability.SHIELD: _shield,
    Ability.RONIN: _ronin,
}
