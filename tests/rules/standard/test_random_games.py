"""What the random games reach, and what holds in every state of them."""

from collections import Counter
from itertools import chain

import pytest

from rules import STANDARD, begin_standard, read_standard_file, validate, write_order
from rules.core import board
from rules.core.events import Overridden
from rules.core.factions import Ability, Penalty
from rules.files.model import write_war_file
from rules.files.verdict import judge
from rules.files.writing import exported_file, write_toml
from rules.standard import events, mat, validation
from rules.standard.engine import export
from rules.standard.orders import ORDERS
from rules.standard.terms import FactionAbility, Star
from rules.standard.winning import scoring
from rules.war.events import Mobilized
from tests.rules.standard.games import reached

EVERYTHING = {
    "order": [(kind,) for kind in ORDERS],
    "event": [(kind,) for kind in {*events.EVENTS, *events.PRIVATE_EVENTS} - {Overridden, events.ObjectivesChanged}],
    "option": [(card, option) for card in range(1, 29) for option in (1, 2, 3)],
    "factory_card": [(card,) for card in range(1, 13)],
    "objective": [(card,) for card in range(1, 24)],
    "ability": [(ability,) for ability in (*Ability, *FactionAbility)],
    "star": [(star,) for star in Star],
    "penalty": [(penalty,) for penalty in Penalty],
}


@pytest.fixture(scope="module")
def seen(steps):
    return {thing for step in steps for thing in reached(step)}


@pytest.fixture(scope="module")
def crowded(games):
    """The steps of the short games, and every twentieth of those from a fresh set-up, which repeat themselves."""
    return [step for game in games for step in game.steps[:: 20 if len(game.steps) > 500 else 1]]


@pytest.mark.parametrize("kind", EVERYTHING)
def test_the_games_reach_everything(seen, kind):
    assert {thing[1:] for thing in seen if thing[0] == kind} == set(EVERYTHING[kind])


def test_games_of_every_size_go_on_into_the_war(games):
    fought = [game for game in games if game.war and game.war[-1].outcome.state.public.round]
    assert {len(game.file.factions) for game in fought} == {2, 3, 4, 5, 6, 7}
    assert any(len(game.steps) > 500 for game in fought)


def test_every_state_reached_is_valid(games, crowded, depth):
    for step in crowded[:: depth(3, 1)]:
        validation.validate(step.outcome.state)
    for game in games:
        for step in game.war[::6]:
            validate(step.outcome.state)


def test_the_cards_are_conserved(crowded):
    for step in crowded:
        public, secrets = step.outcome.state.public, step.outcome.state.secrets
        assert Counter(chain(secrets.deck, public.discards, *secrets.hands.values())) == {2: 16, 3: 12, 4: 8, 5: 6}
        shown = [public.encounter.card] if public.encounter else []
        assert sorted([*secrets.encounter_deck, *public.used_encounters, *shown]) == list(range(1, 29))
        assert factory_cards(step.outcome.state) == factory_cards(step.state)


def factory_cards(state):
    return {*state.secrets.offer, *(player.factory_card for player in state.public.factions.values())} - {None}


def pieces(public):
    found = Counter({"tokens": len(public.encounters)})
    for pile in public.resources.values():
        found.update(pile)
    for faction, own in public.factions.items():
        for kind in ("workers", "mechs", "structures", "flags", "recruits", "upgrades", "stars"):
            found[faction, kind] = len(getattr(own, kind))
        found[faction, "traps"] = len(own.traps) + len(own.sprung)
    return found


_ONE_MORE = {
    events.MechDeployed: "mechs",
    events.Built: "structures",
    events.FlagPlaced: "flags",
    events.TrapPlaced: "traps",
    events.Enlisted: "recruits",
    events.Upgraded: "upgrades",
    events.StarPlaced: "stars",
}


def test_pieces_and_resources_come_and_go_only_as_the_events_say(crowded):
    for step in crowded:
        expected = pieces(step.state.public)
        for event in step.outcome.events:
            match event:
                case events.ResourcesGained(resource=resource, amount=amount):
                    expected[resource] += amount
                case events.BottomActionPaid(action=action, sources=sources):
                    expected[mat.PAID_IN[action]] -= sum(number for _, number in sources)
                case events.WorkersGained(faction, _, workers):
                    expected[faction, "workers"] += workers
                case events.EncounterDrawn():
                    expected["tokens"] -= 1
                case _ if type(event) in _ONE_MORE:
                    expected[event.faction, _ONE_MORE[type(event)]] += 1
        assert pieces(step.outcome.state.public) == expected


def test_what_a_state_has_worked_out_is_what_a_fresh_copy_works_out(crowded, depth):
    for step in crowded[:: depth(5, 1)]:
        state = step.outcome.state
        copy = STANDARD.stored.load_state(STANDARD.stored.dump_state(state))
        assert copy == state
        assert (copy.public.control, copy.public.occupied) == (state.public.control, state.public.occupied)


def test_events_survive_storing(crowded, depth):
    for step in crowded[:: depth(5, 1)]:
        told, whispers = step.outcome.events, step.outcome.whispers
        stored = STANDARD.stored.dump_events((*told, *whispers))
        assert (STANDARD.stored.load_events(stored), STANDARD.stored.load_whispers(stored)) == (told, whispers)


def test_the_war_begins_with_what_the_standings_promised(games):
    for game in (game for game in games if game.war):
        before, after = game.war[0].state, game.war[0].outcome.state
        told = {one.faction: one for one in game.war[0].outcome.events if isinstance(one, Mobilized)}
        assert before.public.result.standings == scoring.standings(before.public)
        for one in before.public.result.standings:
            army = after.public.armies[one.faction]
            assert (told[one.faction].rank, told[one.faction].score) == (one.rank, one.score)
            assert (army.deployment_pool, set(one.land) - army.divisions.keys()) == (one.pool, set())
            assert army.airship == (board.BASE[one.faction] if game.file.house_rules.airships else None)
        assert (after.secrets.hands, after.public.discards) == (before.secrets.hands, ())
        assert after.public.standard_winner is before.public.result.winner


def test_a_game_written_as_a_file_replays_to_the_same_state(games, depth):
    for number, game in enumerate(games[:: depth(7, 2)]):
        lines = [f"{step.order.faction}: {STANDARD.write_order(step.order)}" for step in game.steps]
        lines += [f"{step.order.faction}: {write_order(step.order)}" for step in game.war[1:]]
        write = write_toml if number % 2 else write_war_file
        verdict = judge(read_standard_file(write(game.file.model_copy(update={"orders": tuple(lines)}))))
        assert (verdict.refused, verdict.state) == ([], [*game.steps, *game.war][-1].outcome.state)


def test_a_position_exported_as_a_turn_begins_loads_to_the_same_public_view(crowded, depth):
    starts = [step.state.public for step in crowded if step.state.public.column is None]
    assert any(not public.encounters or public.used_encounters for public in starts)
    for public in starts[:: depth(12, 3)]:
        assert begin_standard(read_standard_file(write_toml(exported_file(export(public))))).state.public == public
