"""An imagined state fits the seat's view, and owes nothing to the real secrets."""

from dataclasses import replace
from random import Random

from rules import seat_view, validate
from rules.war.lookahead.imagining import imagine
from tests.rules.wars import steps


def views():
    for step in steps(every=29):
        yield step.state, seat_view(step.state, step.order.faction)


def test_it_is_a_possible_state_that_looks_the_same_from_the_seat():
    for _, view in views():
        imagined = imagine(view, Random(0))
        validate(imagined)
        own_seal = tuple(faction for faction in view.public.sealed if faction is view.faction)
        assert seat_view(imagined, view.faction) == replace(view, public=replace(view.public, sealed=own_seal))


def test_its_secrets_come_from_the_given_chance_alone():
    for state, view in views():
        first, again, other = (imagine(view, Random(seed)).secrets for seed in (1, 1, 2))
        assert first == again
        assert len({first.seed, other.seed, state.secrets.seed}) == 3
