"""States and events survive storage, and what earlier releases stored still loads."""

import json
from pathlib import Path

import pytest

from rules import Faction, apply, read_order, validate
from rules.war.engine import FORMAT, dump_events, dump_state, load_events, load_state, load_whispers
from rules.war.events import EVENTS, RoundFought, Whisper
from tests.rules import wars

STORED = json.loads(Path(__file__).with_name("stored-format-1.json").read_text("utf-8"))
"""Never write this file anew: it stands for the databases of running games."""


def holds(found, stored):
    """Whether all that was stored is still there. New fields may have joined it."""
    if isinstance(stored, dict):
        return all(key in found and holds(found[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(found) == len(stored) and all(map(holds, found, stored))
    return found == stored


def test_a_loaded_state_is_equal_and_plays_on_alike(depth):
    for step in wars.steps(every=depth(7, 4)):
        loaded = load_state(step.saved)
        assert loaded == step.state
        outcome = apply(loaded, step.order)
        assert outcome == step.outcome
        assert dump_state(outcome.state) == dump_state(step.outcome.state)


def test_events_and_whispers_survive_and_stay_apart():
    events = tuple(wars.events())
    whispers = tuple(whisper for step in wars.steps() for whisper in step.outcome.whispers)
    text = dump_events((*whispers, *events))
    assert whispers
    assert (load_events(text), load_whispers(text)) == (events, whispers)


def test_a_state_stored_in_mid_battle_loads_and_plays_on():
    state = load_state(json.dumps(STORED["state"]).encode(), version=1)
    validate(state)
    assert holds(json.loads(dump_state(state)), STORED["state"])
    outcome = apply(state, read_order(Faction.TOGAWA, "bid 1"))
    (fought,) = (event for event in outcome.events if isinstance(event, RoundFought))
    assert (fought.winner, fought.attacker.bid.total, fought.defender.losses.divisions) == (Faction.RUSVIET, 6, 6)


def test_a_stored_event_of_each_type_loads():
    text = json.dumps(STORED["events"])
    loaded = (*load_events(text), *load_whispers(text))
    assert set(map(type, loaded)) == {*EVENTS, Whisper}, "add a new type of event to the stored file"
    assert holds(json.loads(dump_events(loaded)), STORED["events"])


def test_a_newer_format_is_refused():
    with pytest.raises(ValueError, match=f"format {FORMAT + 1}"):
        load_state(b"{}", version=FORMAT + 1)
