"""Whether the turn that is under way fits the position, so that somebody can always go on."""

from collections import Counter

from rules.core import combat
from rules.core.errors import Faults, IllegalOrderError
from rules.standard import encounters
from rules.standard.actions import factory, owed
from rules.standard.combat.bids import card_limit
from rules.standard.movement import tokens
from rules.standard.state import CombatStage, Force, Movement, MoveStage, PublicView, State
from rules.standard.terms import Column, Resource, Unit


def attack_faults(public: PublicView) -> Faults:
    """Check that each attack has its defender, and that its attackers are those that entered, with their loads."""
    for place in public.contested if public.movement else ():
        assert public.movement is not None
        arrivals = [one for one in public.movement.arrivals if one.territory == place]
        kinds, carried = [one.unit for one in arrivals], Counter[Resource]()
        for one in arrivals:
            carried.update(dict(one.load.resources))
        came = Force(sum(one.load.workers for one in arrivals), kinds.count(Unit.MECH), Unit.CHARACTER in kinds)
        defender = public.enemy_on(place, public.turn)
        if defender is None or place not in public.factions[defender].fighters:
            yield "turn", f"{place} is being attacked, and has no fighter to defend it; cancel the attack first."
        if public.player.force(place) != came or carried - Counter(public.resources.get(place, {})):
            yield (
                "turn",
                f"the attackers on {place} must be those that entered, with their loads; cancel the attack first.",
            )
    if public.encounter and public.encounter.territory != public.player.character:
        yield "turn", f"the character stays on {public.encounter.territory} until its encounter is over."
    if public.column is Column.FACTORY and public.player.factory_card is None:
        yield "turn", "the Factory column is chosen in this turn, and needs its card."


def turn_faults(state: State) -> Faults:
    public = state.public
    if bool(public.under_way) != bool(public.owed or public.movement):
        yield "turn", "an action is under way just while something is owed, or a movement lasts (rule S2.3)."
    if (public.under_way or public.open_rows) and not public.column:
        yield "turn", "no action is taken before a column is chosen (rule S2.1)."
    if public.result and public.column:
        yield "turn", "nothing more of a turn is played once the half is over (rule S10.1)."
    if public.owed and not (public.owed.benefits and all(owed.has_choice(public, one) for one in public.owed.benefits)):
        yield "turn", "a gain with no legal choice is not owed (rule S2.4)."
    if (public.combat or public.encounter) and not public.movement:
        yield "turn", "a combat or an encounter is part of a movement (rule S5.8)."
    if public.movement:
        yield from _movement(public, public.movement)
    yield from _combat(state)


def _movement(public: PublicView, movement: Movement) -> Faults:
    player = public.player
    waiting = {
        MoveStage.STEPS: not public.combat,
        MoveStage.FIGHTS: bool(public.contested),
        MoveStage.ENCOUNTER: bool(public.encounter and (public.owed or encounters.open_options(public))),
        MoveStage.FACTORY: factory.must_take_card(player),
        MoveStage.TOKEN: tokens.may_place(public),
    }
    if not waiting[movement.stage]:
        yield "turn", f"the movement is at its {movement.stage} stage, where there is nothing to decide (rule S5.8)."
    if movement.stage is MoveStage.STEPS:
        if Counter(movement.workers) - Counter(player.workers) or Counter(movement.mechs) - Counter(player.mechs):
            yield "turn", "the units that have moved must be on the board."
        if movement.steps_left and not (movement.last and player.force(movement.last[1]).has(movement.last[0])):
            yield "turn", "the unit that may step onward must be on the board."


def _combat(state: State) -> Faults:
    public, fight, bids = state.public, state.public.combat, state.secrets.bids
    if tuple(bids) != (fight.sealed if fight else ()):
        yield "turn", "each sealed bid belongs to a side of the open combat."
    if fight is None:
        return
    if fight.territory not in public.contested or fight.sides != (public.turn, public.control[fight.territory]):
        yield "turn", "a combat is between the two factions on a contested territory."
    if (fight.asked in fight.sides) == (fight.stage is CombatStage.BIDS) or (fight.asked and bids) or len(bids) > 1:
        yield "turn", "a combat waits either for one side's answer, or for a bid."
    for side, bid in bids.items():
        player = public.factions[side]
        try:
            combat.check_held(state.secrets.hands[side], bid.cards, "S6.2")
            combat.check_power(player, bid.power, "S6.2")
        except IllegalOrderError:
            yield "turn", f"{side.label} cannot pay its sealed bid."
        if len(bid.cards) > card_limit(player, fight.territory):
            yield "turn", f"{side.label}'s sealed bid has too many cards."
