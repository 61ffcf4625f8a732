"""Rules 6.1 and 6.2: a battle opens, and each side applies its abilities."""

from functools import partial

from rules.core import combat
from rules.core.combat import ABILITY_POWER, ARTILLERY_COST
from rules.core.errors import IllegalOrderError
from rules.core.factions import Ability, Faction
from rules.core.phrases import either
from rules.core.tree import Node, Pick, Topic, pick
from rules.war.battle.rounds import begin_round
from rules.war.draft import Draft
from rules.war.events import AbilityUsed, BattleOpened, CardScouted, FireHeld
from rules.war.orders import Artillery, Fight
from rules.war.state import Battle, Stage
from rules.war.views import SeatView


def fight_choices(view: SeatView) -> Node | None:
    return pick(Topic.TERRITORY, view.public.contested, partial(Fight, view.faction))


def fight(draft: Draft, order: Fight) -> None:
    place, attacker, contested = order.territory, order.faction, draft.public.contested
    if place not in contested or (defender := draft.public.enemy_on(place, attacker)) is None:
        others = f"you can fight {either(contested)}" if contested else "there is no battle to fight"
        raise IllegalOrderError(f"{place} is not contested; {others}", "6.1")
    draft.change_move(halted=True)
    draft.change(battle=Battle(place, attacker, defender, Stage.ARTILLERY))
    forces = draft.army(attacker).force(place), draft.army(defender).force(place)
    draft.tell(BattleOpened(place, attacker, defender, *forces))
    _apply_abilities(draft, (attacker, defender))


def _apply_abilities(draft: Draft, sides: tuple[Faction, ...]) -> None:
    """Go through these sides in order, and on to the first round unless one of them must be asked."""
    for side in sides:
        army = draft.army(side)
        if draft.battle.territory not in (army.character, *army.mechs):
            continue
        if combat.can_fire(army):
            return
        for ability in army.abilities:
            _apply_ability(draft, side, ability)
    begin_round(draft)


def artillery_choices(view: SeatView) -> Node:
    return Pick(Topic.YES_OR_NO, (True, False), partial(Artillery, view.faction))


def artillery(draft: Draft, order: Artillery) -> None:
    if order.fire:
        _shift_power(draft, order.faction, Ability.ARTILLERY, own=-ARTILLERY_COST, theirs=-ABILITY_POWER)
    else:
        draft.tell(FireHeld(order.faction))
    _apply_abilities(draft, (draft.battle.defender,) if order.faction is draft.battle.attacker else ())


def _apply_ability(draft: Draft, side: Faction, ability: Ability) -> None:
    battle, army = draft.battle, draft.army(side)
    if ability is Ability.SCOUT and combat.scout(draft, side, battle.opponent(side)):
        draft.tell(CardScouted(side, battle.opponent(side)))
    force = army.force(battle.territory)
    alone = force.divisions + force.mechs + force.character == 1
    if shift := combat.power_shift(ability, army, battle.territory, attacking=side is battle.attacker, alone=alone):
        _shift_power(draft, side, ability, *shift)


def _shift_power(draft: Draft, side: Faction, ability: Ability, own: int, theirs: int) -> None:
    opponent = draft.battle.opponent(side)
    draft.tell(AbilityUsed(side, ability, opponent, draft.add_power(side, own), draft.add_power(opponent, theirs)))
