"""A combat opens, and each side applies its abilities (rule S6.1)."""

from functools import partial

from rules.core import combat
from rules.core.errors import IllegalOrderError
from rules.core.factions import Ability, Faction
from rules.core.limits import MAX_POWER
from rules.core.phrases import either
from rules.core.tree import Node, Pick
from rules.standard import events, gains, stars
from rules.standard.draft import Draft
from rules.standard.orders import Artillery, Fight
from rules.standard.state import Combat, CombatStage
from rules.standard.terms import Currency
from rules.standard.topics import Topic
from rules.standard.views import SeatView


def fight_choices(view: SeatView) -> Node:
    return Pick(Topic.TERRITORY, view.public.contested, partial(Fight, view.faction))


def fight(draft: Draft, order: Fight) -> None:
    place, attacker, contested = order.territory, order.faction, draft.public.contested
    if place not in contested:
        raise IllegalOrderError(f"{place} is not contested; you can fight {either(contested)}", "S5.8")
    sides = attacker, draft.public.control[place]
    draft.change_movement(fought=True)
    draft.change(combat=Combat(place, *sides, CombatStage.ARTILLERY))
    draft.tell(events.CombatOpened(place, *sides, *(draft.player(side).force(place) for side in sides)))
    _apply_abilities(draft, sides)


def _apply_abilities(draft: Draft, sides: tuple[Faction, ...]) -> None:
    """Go through these sides in order, and on to the bids unless one of them must be asked."""
    for side in sides:
        if combat.can_fire(draft.player(side)):
            draft.change_combat(asked=side)
            return
        for ability in draft.player(side).abilities:
            _apply_ability(draft, side, ability)
    draft.change_combat(stage=CombatStage.BIDS, asked=None)
    stars.place_stars(draft)


def _apply_ability(draft: Draft, side: Faction, ability: Ability) -> None:
    place, opponent, player = draft.combat.territory, draft.combat.opponent(side), draft.player(side)
    if ability is Ability.SCOUT and draft.player(opponent).hand_size and not gains.forgoes(draft, side, Currency.CARDS):
        combat.scout(draft, side, opponent)
        draft.tell(events.CardScouted(side, opponent))
    attacking, alone = side is draft.combat.attacker, player.force(place).units == 1
    if shift := combat.power_shift(ability, player, place, attacking=attacking, alone=alone):
        would_gain = shift[0] > 0 and player.power < MAX_POWER
        if not (would_gain and gains.forgoes(draft, side, Currency.POWER)):
            _shift_power(draft, side, ability, *shift)


def _shift_power(draft: Draft, side: Faction, ability: Ability, own: int, theirs: int) -> None:
    opponent = draft.combat.opponent(side)
    changes = draft.add_power(side, own), draft.add_power(opponent, theirs)
    draft.tell(events.AbilityUsed(side, ability, opponent, *changes))


def artillery_choices(view: SeatView) -> Node:
    return Pick(Topic.YES_OR_NO, (True, False), partial(Artillery, view.faction))


def artillery(draft: Draft, order: Artillery) -> None:
    if order.fire:
        _shift_power(draft, order.faction, Ability.ARTILLERY, -combat.ARTILLERY_COST, -combat.ABILITY_POWER)
    else:
        draft.tell(events.FireHeld(order.faction))
    _apply_abilities(draft, (draft.combat.defender,) if order.faction is draft.combat.attacker else ())
