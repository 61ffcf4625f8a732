"""Nothing that a seat or the table is shown depends on a secret of rule S1.6 that is not its own."""

import dataclasses
import typing
from random import Random

import pytest

from rules import STANDARD, Faction, IllegalOrderError
from rules.core.factions import Penalty
from rules.core.tree import draw_order
from rules.standard import events, orders
from rules.standard.decisions import Decision
from rules.standard.lookahead.imagining import blind, imagine
from rules.standard.state import PublicView, Secrets
from rules.standard.terms import Currency
from rules.standard.validation import validate


@pytest.fixture(scope="module")
def sample(games, depth):
    """Some steps of all kinds, and more of those with a sealed bid or the offer open."""
    steps = [step for game in games if len(game.steps) < 500 for step in game.steps]
    rare = [step for step in steps if step.state.secrets.bids or isinstance(step.order, orders.TakeCard)]
    return steps[:: depth(25, 5)] + rare[:: depth(3, 1)]


def with_other_secrets(state, seat, random):
    """Change every secret but the seat's own."""
    other = imagine(STANDARD.seat_view(state, seat), random).secrets
    others = [faction for faction in state.public.factions if faction is not seat]
    bids = {side: bid if side is seat else orders.Bid(side, 0) for side, bid in state.secrets.bids.items()}
    forgone = other.forgone | {faction: (random.choice(tuple(Currency)),) for faction in others}
    return dataclasses.replace(state, secrets=dataclasses.replace(other, bids=bids, forgone=forgone))


def test_changing_a_secret_changes_no_other_seats_view_or_choices(sample):
    random, changed = Random(1), set()
    for step in sample:
        seat = random.choice(step.state.public.turn_order)
        other = with_other_secrets(step.state, seat, random)
        validate(other)
        views = [STANDARD.seat_view(state, seat) for state in (step.state, other)]
        assert views[0] == views[1]
        assert len({draw_order(STANDARD.choices(view), Random(0)) for view in views}) == 1
        changed |= {name for name, value in vars(other.secrets).items() if value != getattr(step.state.secrets, name)}
    assert changed == {field.name for field in dataclasses.fields(Secrets)}


def attempt(state, order):
    try:
        return STANDARD.apply(state, order)
    except IllegalOrderError as refusal:
        return str(refusal)


def test_an_order_that_reveals_nothing_has_the_same_public_outcome_whatever_the_others_hide(sample):
    random, compared = Random(2), 0
    for step in sample:
        outcomes = [step.outcome, attempt(with_other_secrets(step.state, step.order.faction, random), step.order)]
        if not any(event.reveals for outcome in outcomes for event in outcome.events):
            assert (outcomes[0].events, outcomes[0].state.public) == (outcomes[1].events, outcomes[1].state.public)
            compared += 1
    assert compared > len(sample) / 2


def test_whether_an_order_is_forced_depends_on_no_secret(sample):
    random = Random(3)
    for step in sample:
        other = with_other_secrets(step.state, random.choice(step.state.public.turn_order), random)
        assert type(STANDARD.forced(other)) is type(STANDARD.forced(step.state))


def test_the_offer_is_seen_only_by_the_faction_that_is_choosing_from_it(sample):
    shown = 0
    for step in sample:
        for seat in step.state.public.factions:
            choosing = STANDARD.pending(step.state.public).get(seat) is Decision.FACTORY_CARD
            assert STANDARD.seat_view(step.state, seat).offer == (step.state.secrets.offer if choosing else ())
            shown += choosing
    assert shown


def test_only_togawa_sees_the_penalties_of_armed_traps(sample):
    state = next(step.state for step in sample if step.state.secrets.penalties)
    assert [seat for seat in state.public.factions if STANDARD.seat_view(state, seat).penalties] == [Faction.TOGAWA]


def test_the_table_is_told_nothing_of_a_list_a_sealed_bid_or_a_new_traps_penalty(steps):
    forgoing, sealing, trapping = (
        next(step for step in steps if isinstance(step.order, kind) and not step.state.secrets.bids)
        for kind in (orders.Forgo, orders.Bid, orders.PlaceTrap)
    )
    assert (forgoing.outcome.events, forgoing.outcome.state.public) == ((), forgoing.state.public)
    for step in (sealing, trapping):
        tree = STANDARD.choices(STANDARD.seat_view(step.state, step.order.faction)).then(type(step.order))
        for other in (STANDARD.apply(step.state, draw_order(tree, Random(seed))) for seed in range(5)):
            assert (other.events, other.state.public) == (step.outcome.events, step.outcome.state.public)
    for step in (forgoing, sealing, trapping):
        assert STANDARD.redact(STANDARD.write_order(step.order)) == step.order.verb


def types_within(kind):
    yield kind
    inner = typing.get_type_hints(kind).values() if dataclasses.is_dataclass(kind) else typing.get_args(kind)
    for one in inner:
        yield from types_within(one)


def test_a_bid_or_a_penalty_is_public_by_type_only_where_the_rules_reveal_it():
    def holding(secret):
        return {kind for kind in (PublicView, *events.EVENTS) if secret in types_within(kind)}

    assert holding(Secrets) == set()
    assert holding(orders.Bid) == {events.BidsRevealed}
    assert holding(Penalty) == {PublicView, events.TrapSprung}  # the view has those that have sprung


def test_an_imagined_state_is_valid_fits_the_view_and_takes_nothing_from_the_real_one(sample):
    for number, step in enumerate(sample):
        seat = step.state.public.turn_order[number % len(step.state.public.turn_order)]
        view = STANDARD.seat_view(step.state, seat)
        imagined = imagine(view, Random(number))
        validate(imagined)
        assert imagined.secrets.seed != step.state.secrets.seed
        assert dataclasses.replace(STANDARD.seat_view(imagined, seat), public=view.public) == view
        assert dataclasses.replace(imagined.public, combat=view.public.combat) == view.public


def test_the_stand_in_for_a_moderator_is_valid(sample):
    for step in sample:
        validate(blind(step.state.public))
