"""What the computer would do, and why."""

import logging
import pickle
import re
from dataclasses import replace

import pytest

from bot.app import build_halves, build_services
from bot.chat.advice import standard, war
from bot.chat.tutorial.contents import COURSES
from bot.computer import players
from bot.computer.players import Level
from bot.games.types import LEARNER, Person, Practice, Progress
from bot.store.database import Database
from rules import Faction, HouseRules, begin
from rules.files.quick_start import quick_start
from rules.files.standard.model import new_game
from rules.files.standard.position import begin_standard
from rules.standard.engine import STANDARD
from rules.war.engine import WAR
from tests.bot.chat.commands.test_privacy import rows
from tests.bot.driver import Table
from tests.bot.wars import FRONT

ASK = "Ask the computer"
EXPLAINERS = {WAR.name: war.explain, STANDARD.name: standard.explain}


@pytest.fixture
def asked(fakes):
    """The levels and views that the computer is asked with. It answers as `easy`, which is quick."""
    found = []
    fakes.decide = lambda level, view, seed: found.append((level, view)) or players.decide(Level.EASY, view, seed)
    return found


async def solo(server, halves):
    table = Table(server, server.channel, {"own": server.member("Alone")})
    await table.say("own", "game solo", here=True, halves=halves, faction="saxony")
    await server.pass_time(5)
    return table


@pytest.fixture
def services(tmp_path, fakes):
    """Advice reads no database, so this one is never opened."""
    return build_services(Database(tmp_path / "none.db"), halves=build_halves(fakes._decide))


async def advise(services, engine, view):
    """Advise a solo game's player who has this view."""
    practice = Practice.of(Progress(ticket=1), COURSES[engine.name].lessons[0].exercise)
    player = services.tutorials.player_view(Person(1, "Alone"), "", practice)
    player = replace(player, view=view, public=view.public, status=engine.status(view.public))
    return await services.adviser.advise(player)


@pytest.mark.parametrize("halves", ["war", "both"])
async def test_a_solo_player_is_advised_from_their_own_view_and_nothing_is_played(server, asked, halves):
    table = await solo(server, halves)
    panel, before, steps = await table.panel("own"), await table.snapshot(), rows(server, "SELECT * FROM steps")
    asked.clear()
    advice = await table.tap("own", panel, ASK)
    assert re.search(r"the computer would\n.+\*\*Why\*\*\n- .+Nothing was played", advice.text, re.DOTALL)
    assert advice.id != panel.id
    assert not advice.controls
    assert {(level, view.faction) for level, view in asked} == {(Level.EXPERT, Faction.SAXONY)}
    assert vars(asked[0][1])["hand"] == before.engine.seat_view(before.state, Faction.SAXONY).hand
    assert rows(server, "SELECT * FROM steps") == steps
    assert (await table.tap("own", panel, ASK)).text == advice.text


async def test_a_game_with_other_people_does_not_offer_it_and_refuses_it(server, asked):
    table = await server.table(FRONT)
    (faction,) = await table.waiting()
    panel = await table.panel(faction)
    assert ASK not in panel.labels
    forged = await server.forge(table.players[faction], table.channel, panel, f"aow:{(await table.game()).id}::advice:")
    assert "🚫 The computer advises only in a solo game" in forged.text
    assert not asked


async def test_a_computer_that_fails_is_logged_and_said_to_have_failed(server, fakes, asked, logged_errors):
    table = await solo(server, "war")
    fakes.decide = lambda level, view, seed: players.decide(level, view, seed, think=lambda *_: 1 / 0)
    assert "could not work this position out" in (await table.tap("own", None, ASK)).text
    assert logged_errors.pop().levelno == logging.ERROR


@pytest.mark.parametrize(
    ("half", "lesson", "orders", "expected"),
    [
        (
            "war",
            "gates",
            "deploy G1=6 F4=4",
            ["G1 is your gate, and would have 7 divisions", "F4 faces the enemy on G4"],
        ),
        ("war", "tunnels", "corps 2 F3 G3; corps 2 F3 F6; end", ["You take F6 and G3: 5 → **9** of the 25 points"]),
        ("war", "supply", "bolster power", ["1 → **5**. Crimea has 4", "Move is closed"]),
        ("war", "supply", "produce F3=5", ["Your divisions: 15 → **20**, with 14 coins left"]),
        ("war", "battle", "corps 7 F4 E4; fight E4", ["to take E4, which is worth 3 points: 7 divisions against 4"]),
        (
            "war",
            "defence",
            "bid 7 cards 4",
            ["**over 95%** to win", "keeps 1 card for later", "9 at most", "your gate"],
        ),
        ("war", "victory", "corps 2 B3 B4; corps 2 G6 H6; end", ["**That wins the war,** with 25 points"]),
        ("standard", "produce", "choose produce; produce G1 H2; end", ["metal: 0 → **1**, which is 2 short to deploy"]),
        ("standard", "mech", "choose produce; produce G1; pay G1=3; deploy speed G1; end", ["mechs 0 → **1** of 4"]),
        ("standard", "workers", "choose move; worker H2 G2; halt; end", ["produce workers on G2"]),
        ("standard", "encounter", "choose move; character H2 G2; halt", ["reaches the encounter on G2"]),
        ("standard", "combat", "choose move; mech F4 E4; halt; fight E4", ["**Sure** to take E4", "earns a star"]),
        ("standard", "score", "choose trade; trade popularity; end", ["43 → **56** (−1 for coins, +3 for stars, +11"]),
        ("standard", "stars", "choose bolster; objective 12", ["objective: **6** of 6", "ends Scythe, and you win"]),
    ],
)
async def test_the_reasons_are_what_the_orders_do(services, fakes, half, lesson, orders, expected):
    start = COURSES[half].find(lesson).exercise.start
    script = [start.engine.read_order(LEARNER, text) for text in orders.split("; ")]
    left = iter(script)
    fakes.decide = lambda *_: next(left)
    advice = await advise(services, start.engine, start.view)
    assert list(advice.orders) == script
    reasons = "\n".join(EXPLAINERS[half](pickle.loads(pickle.dumps(advice)))[1])  # as a worker gets it
    assert [part for part in expected if part not in reasons] == [], reasons


@pytest.mark.parametrize("engine", [WAR, STANDARD], ids=lambda engine: engine.name)
async def test_every_decision_of_a_game_gets_legal_advice_with_a_reason(services, asked, depth, engine):
    for seed in range(depth(1, 4)):
        factions = [tuple(Faction)[(seed * 2 + step) % 7] for step in range(2 + seed % 3)]
        if engine is WAR:
            state = begin(quick_start(tuple(factions), HouseRules(), seed).model_copy(update={"seed": seed})).state
        else:
            state = begin_standard(new_game(factions, seed)).state
        for _ in range(depth(4, 150)):
            if (faction := next(iter(engine.pending(state.public)), None)) is None:
                break
            advice = await advise(services, engine, engine.seat_view(state, faction))
            steps, reasons = EXPLAINERS[engine.name](advice)
            assert all(steps)
            assert steps
            assert reasons, advice.orders
            assert sum(map(len, [*steps, *reasons])) < 1500
            state = engine.apply(state, advice.orders[0]).state
