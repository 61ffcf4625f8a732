"""Random overrides, mixed into random wars."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from random import Random

import pytest

from rules import Faction, OrderError, State, apply, begin, pending, read_war_file, seat_view, validate, write_order
from rules.core.orders import Override
from rules.files.model import WarFile
from rules.files.verdict import judge
from rules.files.writing import exported_file, without_secrets, write_toml
from rules.war.engine import export
from rules.war.lookahead.imagining import blind
from rules.war.overrides.applying import overrule
from rules.war.overrides.kinds import KEYS, OVERRIDES
from rules.war.overrides.notation import read_override, write_override
from rules.war.referee import decision_choices
from rules.war.state import Phase
from tests.rules import wars
from tests.rules.meddling import random_override
from tests.rules.positions import random_war_file

SEEDS, LONGEST = range(60), 90


@dataclass(frozen=True)
class Meddled:
    file: WarFile
    states: list[State]
    made: list[tuple[State, Override]]


def play(seed):
    random = Random(seed)
    file = random_war_file(random, size=2 + seed // 4 % 6, start=wars.STARTS[seed % 4])
    states, lines, made = [begin(file).state], [], []
    while len(states) < LONGEST and (state := states[-1]).public.phase is not Phase.OVER:
        if random.random() < (0.75 if state.public.contested or not state.public.round else 0.3):
            try:
                override = read_override(random_override(state.public, random, ending=0.01))
                states.append(overrule(state, override).state)
            except OrderError:
                continue
            made.append((state, override))
            lines.append(f"gm: {write_override(override)}")
        else:
            order = wars.next_order(state, random)
            states.append(apply(state, order).state)
            lines.append(f"{order.faction}: {write_order(order)}")
        validate(states[-1])
        assert all(decision_choices(seat_view(states[-1], one)).options for one in pending(states[-1].public)), lines
    return Meddled(file.model_copy(update={"orders": tuple(lines)}), states, made)


@cache
def meddled():
    return [play(seed) for seed in SEEDS]


def test_every_override_is_made_and_no_war_becomes_invalid_or_stuck():
    made = [pair for war in meddled() for pair in war.made]
    assert {type(override) for _, override in made} == set(OVERRIDES)
    assert {override.key for _, override in made if override.verb == "set"} == set(KEYS)
    assert sum(state.public.battle is not None for state, _ in made) > 100
    assert sum(state.public.phase is Phase.MOBILIZATION for state, _ in made) > 100


def test_a_written_war_replays_exactly():
    for war in meddled():
        verdict = judge(read_war_file(write_toml(war.file, "A war\nwith overrides")))
        assert not verdict.refused
        assert verdict.state == war.states[-1]


def test_a_written_position_is_the_same_public_position():
    starts = [one.public for war in meddled() for one in war.states[::5]]
    starts = [public for public in starts if public.phase is Phase.WAR and public.move is None]
    for public in starts:
        assert begin(read_war_file(write_toml(exported_file(export(public))))).state.public == public
    for key in ("truces", "offers", "votes", "discards", "standard_winner"):
        assert any(getattr(public, key) for public in starts)
    assert any(not army.in_war for public in starts for army in public.armies.values())


def test_a_file_without_secrets_names_none():
    for war in meddled():
        public = without_secrets(war.file)
        assert not {"seed", "deck", "orders"} & public.model_fields_set
        assert all(isinstance(entry.cards, int) for entry in public.factions.values())
        assert {cost for entry in public.factions.values() for cost in entry.traps.values()} <= {"secret"}
        assert begin(public).state.public == war.states[0].public


def test_what_an_override_tells_and_whether_it_is_refused_depend_on_no_secret():
    for state, override in (pair for war in meddled()[::2] for pair in war.made):
        named = (override.faction, override.value) if getattr(override, "key", "") == "hand" else ()
        stand_in = blind(state.public, *named)
        validate(stand_in)
        assert overrule(stand_in, override).events == overrule(state, override).events


def test_a_hand_is_never_filled_from_another():
    war = 'start = "war"\n[factions.nordic]\ncards = [5, 5, 5, 5, 5]\n[factions.saxony]\ncards = [2]'
    state = begin(read_war_file(war)).state
    with pytest.raises(OrderError, match="Other hands hold some"):
        overrule(state, read_override("set saxony hand 5 5"))
    overrule(blind(state.public, Faction.SAXONY, (5, 5)), read_override("set saxony hand 5 5"))
    deck = tuple((Counter(state.secrets.deck) - Counter([5])).elements())
    discarded = State(replace(state.public, discards=(5,)), replace(state.secrets, deck=deck))
    outcome = overrule(discarded, read_override("set saxony hand 5"))
    assert (outcome.state.secrets.hands["saxony"], outcome.state.public.discards) == ((5,), ())
    assert [(whisper.gained, whisper.lost) for whisper in outcome.whispers] == [((5,), ()), ((), (2,))]
