"""Combat (section S6)."""

from functools import partial

from rules.core import combat
from rules.core.board import BASE, LAKES, NEIGHBOURS, Hex
from rules.core.errors import IllegalOrderError
from rules.core.events import Sealed
from rules.core.factions import Ability, Faction
from rules.core.phrases import count, either, series
from rules.core.position.limits import MAX_POWER
from rules.core.tree import Node, Pick
from rules.standard import events, gains
from rules.standard.draft import Draft
from rules.standard.movement import units
from rules.standard.orders import Artillery, Bid, Fight, Flee
from rules.standard.state import Combat, CombatStage, Force, Player, PublicView
from rules.standard.terms import Currency, Star, Topic
from rules.standard.views import SeatView
from rules.standard.winning import stars

# The loser leaves, and the winner earns a star (rules S6.5 to S6.7).


def refuges(public: PublicView, loser: Faction) -> list[Hex]:
    """List the lakes to which seaworthy lets the loser of the open combat flee."""
    assert public.combat is not None
    if Ability.SEAWORTHY not in public.factions[loser].abilities:
        return []
    return sorted(lake for lake in NEIGHBOURS[public.combat.territory] & LAKES if not public.enemy_on(lake, loser))


def withdraw(draft: Draft, loser: Faction) -> None:
    """Send the loser home, or ask it where to flee."""
    if refuges(draft.public, loser):
        draft.change_combat(stage=CombatStage.FLEE, asked=loser)
    else:
        _leave(draft, loser, BASE[loser])


def flee_choices(view: SeatView) -> Node:
    places = [*refuges(view.public, view.faction), BASE[view.faction]]
    return Pick(Topic.DESTINATION, places, partial(Flee, view.faction))


def flee(draft: Draft, order: Flee) -> None:
    lakes = refuges(draft.public, order.faction)
    if order.to not in (*lakes, BASE[order.faction]):
        reason = (
            f"Your fighters flee to a neighbouring lake with no enemy unit, or home; use {either([*lakes, 'home'])}"
        )
        raise IllegalOrderError(reason, "S6.5")
    _leave(draft, order.faction, order.to)


def loses_popularity(attacker: Player) -> bool:
    """Decide whether a winning attacker loses popularity for the workers that it sends home (rule S6.6)."""
    return Ability.CAMARADERIE not in attacker.abilities


def _leave(draft: Draft, loser: Faction, to: Hex) -> None:
    place, winner = draft.combat.territory, draft.combat.opponent(loser)
    beaten = draft.player(loser).force(place)
    fighters = Force(mechs=beaten.mechs, character=beaten.character)
    units.shift(draft, loser, place, to, fighters)
    draft.tell(events.FightersWithdrew(loser, place, to, fighters))
    costly = winner is draft.combat.attacker and loses_popularity(draft.player(winner))
    units.send_workers_home(draft, loser, place, winner, costly=costly)
    draft.change(combat=None)
    draft.change_movement(arrivals=tuple(one for one in draft.movement.arrivals if one.territory != place))
    draft.tell(events.CombatEnded(place, winner))
    stars.place_stars(draft, winner, Star.COMBAT)


# Sealed bids, and who wins by them (rules S6.2 to S6.4).


def card_limit(player: Player, place: Hex) -> int:
    """Count the cards that a side may add to its bid for a territory."""
    return player.force(place).fighters + _peoples_army(player, place) + combat.has_suiton(player, place)


def _peoples_army(player: Player, place: Hex) -> bool:
    return Ability.PEOPLES_ARMY in player.abilities and place in player.workers


def bid_choices(view: SeatView) -> Node:
    assert view.public.combat is not None
    plays = combat.card_plays(view.hand, card_limit(view.player, view.public.combat.territory))
    powers = range(combat.power_limit(view.player) + 1)
    return Pick(Topic.POWER, powers, lambda power: Pick(Topic.CARDS, plays, partial(Bid, view.faction, power)))


def bid(draft: Draft, order: Bid) -> None:
    _check(draft, order)
    bids = {**draft.secrets.bids, order.faction: Bid(order.faction, order.power, tuple(sorted(order.cards)))}
    draft.tell(Sealed(order.faction))
    if len(bids) == 1:
        draft.change_secrets(bids=bids)
        draft.change_combat(sealed=(order.faction,))
    else:
        _reveal(draft, bids)


def _check(draft: Draft, order: Bid) -> None:
    player, place = draft.player(order.faction), draft.combat.territory
    combat.check_power(player, order.power, "S6.2")
    if len(order.cards) > (limit := card_limit(player, place)):
        reasons = ["one for each of your fighters there"]
        reasons += ["one for people's army"] * _peoples_army(player, place)
        reasons += ["one for suiton"] * combat.has_suiton(player, place)
        raise IllegalOrderError(f"You may play at most {count(limit, 'card')}: {series(reasons)}", "S6.3")
    combat.check_held(draft.secrets.hands[order.faction], order.cards, "S6.2")


def attacker_wins(attack: int, defence: int) -> bool:
    """Compare the totals of two bids. The attacker wins a tie (rule S6.4)."""
    return attack >= defence


def _reveal(draft: Draft, bids: dict[Faction, Bid]) -> None:
    draft.change_secrets(bids={})
    draft.change_combat(sealed=())
    attack, defence = (bids[side] for side in draft.combat.sides)
    for one in (attack, defence):
        combat.pay_bid(draft, one.faction, one.power, one.cards)
    winner, loser = (attack, defence) if attacker_wins(attack.total, defence.total) else (defence, attack)
    draft.tell(events.BidsRevealed(draft.combat.territory, attack, defence, winner.faction))
    if loser.total:
        gains.gain(draft, loser.faction, Currency.CARDS, 1, events.Cause.DEFEAT)
    withdraw(draft, loser.faction)


# A combat opens, and each side applies its abilities (rule S6.1).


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
