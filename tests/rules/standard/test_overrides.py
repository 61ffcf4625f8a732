"""A moderator may set any fact of a first half at any moment, and the game can always go on."""

from collections import Counter
from random import Random

import pytest

from bot.bench.random_play.standard import random_order
from rules import STANDARD, Faction, OrderError
from rules.core import board
from rules.core.events import Overridden
from rules.core.factions import ABILITIES, Penalty, Structure
from rules.files.standard.model import PlayerEntry, StandardFile
from rules.files.verdict import judge, read_any_file
from rules.standard.components import MATS
from rules.standard.events import ObjectivesChanged
from rules.standard.lookahead.imagining import blind
from rules.standard.overrides.keys import KEYS, TABLE_KEYS
from rules.standard.overrides.kinds import OVERRIDES
from rules.standard.terms import BonusTile, BottomAction, Column, Currency, MatName, Resource, Slot
from rules.standard.validation import validate

TWO = """
start = "standard"
turn = "rusviet"
factory_offer = [1, 5, 9]
factions.rusviet = { mat = "patriotic", objectives = [4, 12] }
factions.togawa = { mat = "militant", objectives = [1, 2], traps = { G6 = "power" } }
"""


def start():
    return judge(read_any_file(TWO)).state


def overruled(text, state=None):
    return STANDARD.overrule(state or start(), STANDARD.read_override(text))


def random_override(public, random):
    def some(items, number=None):
        return (
            " ".join(map(str, random.sample(tuple(items), random.randint(0, 3) if number is None else number)))
            or "none"
        )

    def places(number):
        return " ".join(random.choice((*near, *near, random.choice(sorted(board.COORDINATES)))) for _ in range(number))

    faction = random.choice((public.turn, random.choice(public.turn_order)))
    player, number = public.factions[faction], random.randint(1, 4)
    near = (*player.workers, player.character, *public.contested)
    lowered = [one.bottom for one in MATS[player.mat].columns for _ in range(one.cost - one.min_cost)][:number]
    discounts = " ".join(f"{action}={lowered.count(action)}" for action in BottomAction)
    settings = [
        *(f"{key} {random.randint(0, 19)}" for key in ("coins", "power", "popularity", "cards", "factory_card")),
        *(f"{key} {some(kind, 1)}" for key, kind in (("mat", MatName), ("last_column", Column), ("forgo", Currency))),
        *(f"{key} {places(1)}={some(Penalty, 1)}" for key in ("traps", "sprung")),
        *(f"{key} {places(1)}" for key in ("character", "flags")),
        f"auction_price {random.randint(0, 19)}",
        *("factory_card none", "power 0", "hand 2 2 5", f"objectives {some((*range(1, 24), 'secret'))}"),
        f"workers {places(random.randint(1, 8))}",
        f"structures {some(Structure, 1)}={places(1)}",
        f"stars {some(('combat', 'combat', 'power', 'mechs'))}",
        f"abilities {some(ABILITIES[faction], len(player.mechs))}",
        f"mechs {places(number)} with abilities {some(ABILITIES[faction], number)}",
        f"upgrades {some(Slot, number)} with discounts {discounts}",
        f"recruits {some(BottomAction, number)} with bonuses {some(Currency, number)}",
    ]
    others = [
        f"table resources {places(1)} {random.choice(('none', f'{number} {some(Resource, 1)}'))}",
        *(f"table encounters {some(sorted(board.ENCOUNTERS))}", f"table structure_bonus {some(BonusTile, 1)}"),
        *(f"table first {faction}", f"table factory_offer {some((*range(1, 13), 'secret'), 5)}"),
        *(f"table encounter_deck {some(range(1, 29))}", f"table deck {some((2, 3, 4, 5))}"),
        *(f"table discards {some((2, 3, 4, 5))}", f"turn {faction} round {number}", "rule airships false"),
        *("skip", "cancel", "cancel", f"shuffle {number}", "finish", "abort"),
    ]
    return random.choice([*(f"set {faction} {setting}" for setting in settings), *others])


@pytest.mark.slow
def test_a_random_override_is_refused_or_leaves_a_valid_game_that_plays_on(games):
    random, made = Random(1), Counter()
    states = [step.state for game in games if len(game.steps) < 500 for step in game.steps]
    busy = [state for state in states if state.public.contested or state.public.encounter or state.public.owed]
    for state in random.choices(states, k=15_000) + random.choices(busy, k=25_000):
        try:
            override = STANDARD.read_override(random_override(state.public, random))
            outcome = STANDARD.overrule(state, override)
        except OrderError:
            continue
        assert STANDARD.read_override(STANDARD.write_override(override)) == override
        assert outcome.events[0].changes == STANDARD.changes(state.public, outcome.state.public)
        made.update([type(override), *(getattr(part, "key", "") for part in override.each())])
        after = outcome.state
        for _ in range(6):
            if not after.public.result:
                after = STANDARD.apply(after, random_order(after, random)).state
        validate(after)
        assert STANDARD.stored.load_state(STANDARD.stored.dump_state(after)) == after
    assert made.keys() >= {*OVERRIDES, *KEYS, *TABLE_KEYS}


def test_every_key_of_a_position_can_be_set():
    assert PlayerEntry.model_fields.keys() - KEYS.keys() == {"revealed"}  # it follows the objective stars
    by_other_overrides = {"turn", "round", "house_rules", "seed", "used_encounters"}
    assert StandardFile.model_fields.keys() - TABLE_KEYS.keys() == {"start", "orders", "factions", *by_other_overrides}


def test_every_example_is_read():
    for key, one in KEYS.items():
        assert STANDARD.read_override(f"set rusviet {key} {one.example}").key == key
    for key, one in TABLE_KEYS.items():
        assert STANDARD.read_override(f"table {key} {one.example}").key == key


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("set rusviet mechs D7", 'Set both at once: follow the value by "with abilities …"'),
        ("set rusviet workers D7", "(Rusviet's workers): a faction has from 2 to 8 workers, not 1"),
        ("set rusviet workers D7 G7", "two factions cannot share a territory"),
        ("set rusviet popularity 19", "it is from 0 to 18, not 19"),
        ("set rusviet factory_card 13", "there is no Factory card 13"),
        ("set rusviet stars objective", "Set both at once"),
        ("set saxony coins 3", "Saxony is not in this game"),
        ("table first saxony", "Saxony is not in this game"),
        ("table resources D5 1 oil", "resources stay only with a fighter"),
        ("table factory_offer 3", "it needs a card for each faction without one"),
        ("table deck 5 5 5 5 5 5 5", "Not all of those cards are in the deck"),
        ("table encounter_deck 29", "there is no encounter card 29"),
        ("skip with coins 3", 'Only "set" takes "with"'),
        ("cancel", "There is no attack to cancel"),
        ("rule victory_points 3", "from 10 to 51"),
        ("declare rusviet", "is not an override"),
    ],
)
def test_a_bad_override_names_its_cause(text, cause):
    with pytest.raises(OrderError) as caught:
        overruled(text)
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    ("text", "shown", "secret_of"),
    [
        ("set rusviet objectives 7 8", "set rusviet objectives", Faction.RUSVIET),
        ("set rusviet coins 3 with hand 2 5", "set rusviet coins 3 with hand", Faction.RUSVIET),
        ("set togawa traps G6=coins", "set togawa traps", Faction.TOGAWA),
        ("set togawa forgo coins", "set togawa forgo", Faction.TOGAWA),
        ("set togawa objectives secret", "set togawa objectives", None),
        ("table factory_offer 2 3 4", "table factory_offer", None),
        ("table encounter_deck 7", "table encounter_deck", None),
        ("shuffle 7", "shuffle", None),
        ("table encounters C7", "table encounters C7", None),
    ],
)
def test_the_log_keeps_a_secret_that_was_set(text, shown, secret_of):
    assert STANDARD.redact(STANDARD.write_override(STANDARD.read_override(text))) == shown
    assert overruled(text).events[0].secret_of is secret_of


@pytest.mark.parametrize(
    "text",
    [
        *("rusviet factory_card 5", "rusviet factory_card 6", "rusviet objectives 1 3", "rusviet objectives 7 8"),
        *(f"togawa {key} G5={penalty}" for key in ("traps", "sprung") for penalty in Penalty),
    ],
)
def test_what_the_table_sees_of_an_override_does_not_tell_where_a_card_or_a_penalty_was(text):
    real, preview = (overruled(f"set {text}", state) for state in (start(), blind(start().public)))
    assert real.events == preview.events
    assert isinstance(real.events[0], Overridden)


def test_an_objective_taken_from_another_faction_is_replaced_and_its_seat_is_told():
    outcome = overruled("set rusviet objectives 1 3")
    hands = outcome.state.secrets.objectives
    assert (hands[Faction.RUSVIET], len({*hands[Faction.TOGAWA]} - {1, 3}), 2 in hands[Faction.TOGAWA]) == (
        (1, 3),
        2,
        True,
    )
    assert outcome.whispers_to(Faction.TOGAWA) == (ObjectivesChanged(Faction.TOGAWA, hands[Faction.TOGAWA]),)


def test_a_reshuffle_renews_the_luck_and_changes_nothing_public():
    before = start()
    after = STANDARD.overrule(before, STANDARD.reshuffle(99)).state
    assert after.public == before.public
    assert all(
        getattr(after.secrets, name) != getattr(before.secrets, name) for name in ("deck", "encounter_deck", "offer")
    )
    assert (after.secrets.hands, after.secrets.objectives) == (before.secrets.hands, before.secrets.objectives)
