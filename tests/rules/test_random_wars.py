"""What holds in every state of every war."""

from collections import Counter
from itertools import chain

from rules import HouseRules, read_war_file, validate, write_order
from rules.core import board
from rules.core.factions import Ability, Penalty
from rules.files.model import write_war_file
from rules.files.verdict import judge
from rules.war import events
from rules.war.engine import dump_state
from rules.war.events import EVENTS
from rules.war.orders import ORDERS
from rules.war.state import Ending
from tests.rules import wars


def told(kind):
    return [event for event in wars.events() if isinstance(event, kind)]


def test_the_wars_reach_every_order_and_every_event():
    assert {type(step.order) for step in wars.steps()} == set(ORDERS)
    assert set(map(type, wars.events())) == set(EVENTS) - {events.Overridden}


def test_the_wars_reach_every_ending_penalty_closure_and_battle_ability():
    assert {event.result.ending for event in told(events.WarEnded)} == set(Ending) - {Ending.DECLARED, Ending.ABORTED}
    assert {event.penalty for event in told(events.TrapSprung)} == set(Penalty)
    assert {event.cause for event in told(events.OfferClosed)} == set(events.Closure)
    used = {event.ability for event in told(events.AbilityUsed)}
    assert used == {Ability.ARTILLERY, Ability.DISARM, Ability.SWORD, Ability.SHIELD, Ability.RONIN}
    assert any(event.territory in board.LAKES for event in told(events.BattleOpened))
    assert any(event.given is None for event in told(events.GateExchanged))


def test_the_wars_vary_every_house_rule_and_the_size_of_the_table():
    files = [war.file for war in wars.wars()]
    assert {len(file.factions) for file in files} == {2, 3, 4, 5, 6, 7}
    for name in HouseRules.model_fields:
        assert len({getattr(file.house_rules, name) for file in files}) > 1


def divisions(state):
    return sum(
        army.recruitment_pool + army.deployment_pool + sum(army.divisions.values()) + army.aboard + army.casualties
        for army in state.public.armies.values()
    )


def test_divisions_are_conserved():
    for war in wars.wars():
        if war.file.start == "mobilization":
            assert divisions(war.opening.state) == 100 * len(war.file.factions)
        assert {divisions(step.outcome.state) for step in war.steps} == {divisions(war.opening.state)}


def test_the_42_cards_are_conserved():
    for step in wars.steps():
        state = step.outcome.state
        cards = chain(state.secrets.deck, state.public.discards, *state.secrets.hands.values())
        assert Counter(cards) == {2: 16, 3: 12, 4: 8, 5: 6}


def test_a_mech_or_airship_is_lost_only_as_a_trophy():
    for step in wars.steps():
        before, after = step.state.public, step.outcome.state.public
        if before.survivors() == after.survivors():
            machines = [
                sum(len(army.mechs) + bool(army.airship) + army.trophies for army in public.armies.values())
                for public in (before, after)
            ]
            assert machines[0] == machines[1]


def test_a_move_never_leaves_land_without_a_garrison():
    for step in wars.steps():
        if isinstance(next(iter(step.outcome.events), None), events.Moved):
            before, after = (state.public.armies[step.order.faction] for state in (step.state, step.outcome.state))
            assert before.divisions.keys() - after.divisions.keys() <= {*board.LAKES, *after.structures.values()}


def test_every_state_reached_is_valid():
    assert [validate(step.outcome.state) for step in wars.steps()] == [None] * len(wars.steps())


def test_no_order_changes_an_earlier_state():
    assert all(dump_state(step.state) == step.saved for step in wars.steps())


def test_a_war_written_as_a_file_replays_to_the_same_state():
    for war in wars.wars()[::5]:
        lines = tuple(f"{step.order.faction}: {write_order(step.order)}" for step in war.steps)
        verdict = judge(read_war_file(write_war_file(war.file.model_copy(update={"orders": lines}))))
        assert (verdict.refused, verdict.state) == ([], war.steps[-1].outcome.state)
