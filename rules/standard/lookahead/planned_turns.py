"""The first half's private copies for planning ahead, and what could spoil a planned turn."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random

from rules.core import steps
from rules.core.board import BASE, Hex
from rules.core.combat import power_limit
from rules.core.events import Outcome
from rules.core.factions import TRAPPER, Faction
from rules.core.foresight import Attempt, Danger, Hazard, Suggestion, stand_in_penalties, without_guesses
from rules.core.orders import Order
from rules.core.position.limits import MAX_POWER
from rules.core.traps import armed_against
from rules.standard import events, mat, orders, referee, turn
from rules.standard.actions.produce import producers
from rules.standard.combat import card_limit, flee
from rules.standard.decisions import ASIDES
from rules.standard.draft import Draft
from rules.standard.lookahead.imagining import imagine
from rules.standard.lookahead.wording import in_words
from rules.standard.movement.steps import reach
from rules.standard.state import Combat, CombatStage, Player, PublicView, State
from rules.standard.terms import Column, Slot, Star, Unit
from rules.standard.views import SeatView
from rules.standard.winning import stars

_ANSWERS_TO_NEWS = (orders.Artillery, orders.Bid, orders.Flee, orders.ChooseOption, orders.TakeCard)
_REVEALS: dict[type, str] = {events.EncounterDrawn: "an encounter card", events.OfferShown: "the Factory's cards"}
_USUAL_CARD = 3
_TEMPTING_PILE = 4  # resources


class StandardForesight:
    """`Foresight` documents each member."""

    plannable = tuple(kind for kind in orders.ORDERS if kind not in (*ASIDES, *_ANSWERS_TO_NEWS))
    implied = (orders.Halt, orders.Fight, orders.Decline)
    optional = (orders.RevealObjective, orders.PlaceFlag, orders.PlaceTrap)
    attacks = (orders.Fight,)
    in_words = staticmethod(in_words)

    def copy(self, view: SeatView) -> State:
        draft, combat = Draft(imagine(view, Random(0))), view.public.combat
        draft.change_secrets(bids={})
        if view.faction is not TRAPPER:
            draft.change_secrets(penalties=stand_in_penalties(view.public))
        if combat and combat.attacker is view.faction and combat.stage is not CombatStage.FLEE:
            _win(draft, combat.territory)
        return _without_guesses(draft.outcome(), view.faction).state

    def next_turn(self, copy: State, faction: Faction, number: int) -> State | None:
        if copy.public.result:
            return None
        draft = Draft(copy)
        stars.abandon_turn(draft)
        draft.change(turn=faction, round=number)
        return draft.outcome().state

    def attempt(self, copy: State, order: Order) -> Attempt[State]:
        outcome = referee.apply(copy, order)
        if isinstance(order, orders.Fight):  # from the position before it, since an opening can take a card
            draft = Draft(copy)
            draft.tell(outcome.events[0])
            _win(draft, order.territory)
            outcome = draft.outcome()
        return _without_guesses(outcome, order.faction)

    def battle_is_left(self, public: PublicView) -> bool:
        return bool(public.contested)

    def hazards(self, before: PublicView, after: PublicView, faction: Faction, given: Sequence[Order]) -> list[Hazard]:
        touched, enemies = (
            sorted({place for order in given for place in _touched(order)}),
            before.clockwise(faction)[1:],
        )
        found = [
            Hazard(Danger.ENTERED, place, enemy, size)
            for enemy in enemies
            for place in touched
            if (size := before.factions[enemy].force(place).units + (place in before.factions[enemy].traps))
        ]
        held = {
            place for place in touched if after.controls(faction, place) and _exposes(before, after, faction, place)
        }
        calm = replace(after, movement=None)
        for enemy in enemies if held else ():
            found += [Hazard(Danger.REACH, place, enemy) for place in _could_take(calm, enemy, faction, held)]
        ranks = [one.rank for one in after.result.standings if one.faction is faction] if after.result else []
        return [
            *(Hazard(Danger.ENDING, BASE[faction], faction, rank) for rank in ranks),
            *found,
            *_news(before, faction),
        ]

    def suggestions(self, view: SeatView) -> Iterator[Suggestion]:
        faction, player = view.faction, view.player
        places = tuple((place, None) for place in producers(view.public, faction))
        if 0 < len(places) <= mat.slot_value(player, Slot.PRODUCE):
            yield Suggestion("Produce", (orders.Choose(faction, Column.PRODUCE), orders.Produce(faction, places)))
        bolster = orders.Bolster(faction, "power" if player.power < MAX_POWER else "cards")
        yield Suggestion("Bolster", (orders.Choose(faction, Column.BOLSTER), bolster))
        yield Suggestion("Gain coins", (orders.Choose(faction, Column.MOVE), orders.Gain(faction)))


def _win(draft: Draft, place: Hex) -> None:
    """Send the defenders of a territory home, at no cost in power or cards, and go on with the movement."""
    defender = draft.public.control[place]
    draft.change_movement(fought=True)
    draft.change(combat=Combat(place, draft.public.turn, defender, CombatStage.BIDS))
    flee(draft, orders.Flee(defender, BASE[defender]))
    turn.carry_on(draft)


def _without_guesses(outcome: Outcome[State], faction: Faction) -> Attempt[State]:
    """Take out what came of the made-up secrets. Where a card is turned up, the turn is given up there."""
    draft, traps = Draft(outcome.state), [one for one in outcome.events if isinstance(one, events.TrapSprung)]
    without_guesses(draft, outcome, faction, {trap.territory: trap.paid for trap in traps})
    shown = [one for one in outcome.events if type(one) in _REVEALS]
    if shown:
        draft.change(encounter=None)
        stars.abandon_turn(draft)
    told = tuple(one for one in outcome.events if one not in (*traps, *shown))
    return Attempt(draft.outcome().state, told, _REVEALS[type(shown[0])] if shown else None)


def _touched(order: Order) -> Iterable[Hex]:
    """List the hexes that an order moves units over, or puts something on."""
    match order:
        case orders.FirstStep(origin=origin, to=to):
            return origin, to
        case orders.Onward(to=place) | orders.Deploy(territory=place) | orders.Build(territory=place):
            return (place,)
        case orders.Produce(territories=named):
            return [place for place, _ in named]
        case orders.Trade(resources=delivery) | orders.TakeResources(resources=delivery):
            return [place for _, place in delivery]
    return ()


def _exposes(before: PublicView, after: PublicView, faction: Faction, place: Hex) -> bool:
    """Say whether a turn moves onto a territory, takes fighters off it, or heaps up resources there."""
    old, new = (public.factions[faction].force(place) for public in (before, after))
    old_goods, new_goods = (sum(public.resources.get(place, {}).values()) for public in (before, after))
    arrives = new.units > 0 and old.units == 0
    return arrives or new.fighters < old.fighters or (new_goods > old_goods and new_goods >= _TEMPTING_PILE)


def _news(public: PublicView, faction: Faction) -> Iterator[Hazard]:
    """List what, if it is new as a turn begins, calls for a fresh look rather than for a fallback."""
    player, base = public.factions[faction], BASE[faction]
    if at_home := player.force(base).units:
        yield Hazard(Danger.SETBACK, base, faction, at_home)
    if player.last_column:
        yield Hazard(Danger.ASTRAY, base, faction, list(Column).index(player.last_column))
    if stars.may_earn(faction, player, Star.COMBAT) and {Column.MOVE, Column.FACTORY} & {
        *mat.open_columns(faction, player)
    }:
        for enemy in public.clockwise(faction)[1:]:
            for place in _could_take(public, faction, enemy, set(public.factions[enemy].fighters)):
                yield Hazard(Danger.PREY, place, enemy)


def _could_take(public: PublicView, attacker: Faction, defender: Faction, places: set[Hex]) -> list[Hex]:
    """List those of the places that one fighter could reach and would probably win, going by public facts."""
    own, enemy = public.factions[attacker], public.factions[defender]
    return [
        place
        for place in sorted(places & _within_reach(public, attacker))
        if place not in enemy.fighters or _usual_bid(own, 1) >= _usual_bid(enemy, card_limit(enemy, place))
    ]


def _usual_bid(player: Player, most_cards: int) -> int:
    return power_limit(player) + _USUAL_CARD * min(most_cards, player.hand_size)


def _within_reach(public: PublicView, faction: Faction) -> set[Hex]:
    """Find where one Move action could take a fighter of the faction (rules S5.1 and S5.5)."""
    player, found = public.factions[faction], set[Hex]()
    for origin in {player.character, *player.mechs}:
        for first in reach(public, faction, Unit.MECH, origin):
            found.add(first)
            if steps.pace(player) > 1 and not (
                public.enemy_on(first, faction) or armed_against(public, faction, first)
            ):
                found |= reach(public, faction, Unit.MECH, first)
    return found
