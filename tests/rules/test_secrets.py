"""Rule 1.7: two states that differ only in a secret look and answer alike to whoever may not know it."""

from dataclasses import replace
from random import Random

import pytest

from rules import Faction, IllegalOrderError, apply, choices, public_view, seat_view, validate
from rules.core.factions import Penalty
from rules.core.tree import draw_order
from rules.war import orders
from rules.war.events import Sealed
from tests.rules import wars
from tests.rules.near_misses import made_up, near_miss


def other_hand(state, random):
    secrets = state.secrets
    owner = random.choice(state.public.turn_order)
    if owner in secrets.bids:
        return owner, {}
    size = len(secrets.hands[owner])
    cards = random.sample(secrets.hands[owner] + secrets.deck, size + len(secrets.deck))
    return owner, {"hands": {**secrets.hands, owner: tuple(sorted(cards[:size]))}, "deck": tuple(cards[size:])}


def other_deck(state, random):
    return None, {"deck": state.secrets.deck[::-1]}


def other_seed(state, random):
    return None, {"seed": random.getrandbits(128)}


def other_penalties(state, random):
    return Faction.TOGAWA, {"penalties": {place: random.choice(tuple(Penalty)) for place in state.secrets.penalties}}


def other_bid(state, random):
    owner = next(iter(state.secrets.bids), None)
    return owner, {"bids": {owner: orders.Bid(owner, 0)}} if owner else {}


def other_deployment(state, random):
    deployments = state.secrets.deployments
    if not deployments:
        return None, {}
    owner = random.choice(list(deployments))
    heap = ((state.public.gates(owner)[0], state.public.armies[owner].deployment_pool),)
    return owner, {"deployments": {**deployments, owner: heap}}


def twins(change, random):
    """Steps, each with a twin of its state and a faction that may not know how the two differ."""
    found = []
    for step in random.sample(wars.steps(), len(wars.steps())):
        knower, changes = change(step.state, random)
        twin = replace(step.state, secrets=replace(step.state.secrets, **changes))
        if twin != step.state:
            others = [faction for faction in twin.public.turn_order if faction is not knower]
            found.append((step, twin, step.order.faction if step.order.faction in others else random.choice(others)))
        if len(found) == 60:
            break
    return found


def listed(state, faction):
    menu, random = choices(seat_view(state, faction)), Random(0)
    return [draw_order(menu.then(kind), random) for kind in menu.options]


def answer(state, order):
    """All that the order's faction learns from giving it, unless an event owns to revealing something."""
    try:
        outcome = apply(state, order)
    except IllegalOrderError as refusal:
        return str(refusal)
    if any(event.reveals for event in outcome.events):
        return "revealed"
    return outcome.events, outcome.whispers_to(order.faction), seat_view(outcome.state, order.faction)


@pytest.mark.parametrize("change", [other_hand, other_deck, other_seed, other_penalties, other_bid, other_deployment])
def test_a_secret_shows_in_no_view_choice_or_answer(change):
    random = Random(5)
    found = twins(change, random)
    assert len(found) == 60
    for step, twin, faction in found:
        validate(twin)
        assert (public_view(twin), repr(twin)) == (public_view(step.state), repr(step.state))
        assert seat_view(twin, faction) == seat_view(step.state, faction)
        legal = listed(twin, faction)
        assert legal == listed(step.state, faction)
        for order in [*legal, *(near_miss(one, random) for one in legal), *made_up(twin.public, faction, random)]:
            assert order.faction is not faction or answer(twin, order) == answer(step.state, order), order


def test_sealing_tells_the_table_nothing_but_who_sealed():
    random, differed = Random(6), set()
    for step in wars.steps():
        if step.outcome.state.public.sealed and isinstance(step.order, orders.Bid | orders.Deploy):
            order = draw_order(choices(seat_view(step.state, step.order.faction)).then(type(step.order)), random)
            outcome = apply(step.state, order)
            assert outcome.events == step.outcome.events == (Sealed(order.faction),)
            assert outcome.state.public == step.outcome.state.public
            differed |= {type(order)} if order != step.order else set()
    assert differed == {orders.Bid, orders.Deploy}


def test_whispers_tell_a_seat_only_of_its_own_hand_and_of_every_card_it_gains():
    for step in wars.steps():
        for faction, hand in step.outcome.state.secrets.hands.items():
            whispers = step.outcome.whispers_to(faction)
            known = [*step.state.secrets.hands[faction], *(card for one in whispers for card in one.gained)]
            assert all(hand.count(card) <= known.count(card) for card in hand)
            assert all(whisper.faction is faction for whisper in whispers)
            assert not whispers or any(event.reveals for event in step.outcome.events)
