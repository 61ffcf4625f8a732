"""Whole wars, and every order, by buttons and menus alone."""

from random import Random

import pytest

from bot.games.session.deadlines import PLAN_DELAY
from rules import Faction, apply, validate
from rules.war.notation import read_line
from rules.war.orders import ORDERS
from tests.bot.driver import Table
from tests.bot.wars import FINISHED_GAME, SKIRMISH

ASIDES = ("Map", "More…", "Back", "Start again", "Undo", "Refresh", "Truce")
"""These never bring a war nearer its end, so they are tapped less often."""

NOT_WHILE_WANDERING = ("Resign", "Hand over to the computer", "Quiet hours", "Away days")


async def gather(server, factions, rounds, random):
    """From /game new, the one command that is typed, to the start of the war."""
    host = server.member("host")
    await server.use(host, server.channel, "game new", round_limit=rounds)
    table = Table(server, server.channel.threads[0])
    for member in [host, *(server.member(f"guest {n}") for n in range(1, factions))]:
        seats = await table.tap(member, table.posts()[0], "Join")
        answer = await table.tap(member, seats, random.choice(seats.labels))
        table.players[next(faction for faction in Faction if faction.label in answer.text)] = member
    await table.tap(host, table.posts()[0], "Start", "Start the war")
    return table


async def visit(table, faction, random):
    """Open the newest prompt for the seat, and tap at random until it owes nothing. Returns the number of taps."""
    calls = (post for post in reversed(table.posts()) if table.players[faction].mention in post.text and post.labels)
    prompt = next(calls)
    screen, taps = await table.tap(faction, prompt, prompt.labels[-1]), 1
    while faction in await table.waiting():
        labels = [label for label in screen.labels if label not in NOT_WHILE_WANDERING]
        label = random.choices(labels, [0.05 if label in ASIDES else 1 for label in labels])[0]
        answer, taps = await table.tap(faction, screen, label), taps + 1
        assert "🚫" not in answer.text, (screen.text, label, answer.text)
        assert "earlier moment" not in answer.text, (screen.text, label)
        if label not in ("Map", "Status", "Log", "Help", "Abilities"):  # these open beside the panel
            assert answer.labels, answer.text
            screen = answer
        assert taps < 500
    return taps


@pytest.mark.parametrize(("factions", "seed"), [(2, 1), pytest.param(7, 2, marks=pytest.mark.slow)])
async def test_a_whole_war_by_random_taps_meets_no_refusal_and_no_dead_end(server, factions, seed, depth):
    random = Random(seed)
    table = await gather(server, factions, 8 if factions > 2 else depth(4, 30), random)
    while waiting := await table.waiting():
        await visit(table, random.choice(list(waiting)), random)
        validate(await table.state())
        await server.pass_time(PLAN_DELAY[1])

    assert (await table.state()).public.result
    played = await server.bot.services.database.reader.execute_fetchall(
        "SELECT source, notation FROM steps WHERE notation NOTNULL"
    )
    fought = {"fight", "bid"} if factions > 2 else set()  # two who tap at random may never meet
    assert {"deploy", "end", *fought} <= {notation.split()[0] for _, notation in played}
    assert "computer" not in {source for source, _ in played}


OPENED = ("nordic: mech E5+4 E4", "nordic: fight E4")
FOUGHT = (*OPENED, "nordic: artillery hold", "nordic: bid 1", "saxony: bid 1")
OFFERED = ("saxony: truce offer nordic E4 rounds 1",)

# Earlier orders; the taps from the seat's panel; and the order that these must come to.
BY_TAPS = [
    ((), ("Bolster", "+1 card", "Bolster"), "bolster cards"),
    ((), ("Produce", "E5", "3", "D6", "All 2", "Produce"), "produce D6=2 E5=3"),
    ((), ("Pass", "Pass"), "pass"),
    ((), ("Gain coins", "Take coins"), "gain"),
    ((), ("More…", "Resign", "Resign"), "resign"),
    ((), ("Move", "Divisions E5", "F6", "2"), "corps 2 E5 F6"),
    ((), ("Move", "Mech E5", "G4", "Via D6", "3", "2"), "mech E5+3 D6+2 G4"),
    ((), ("Move", "Character", "B5"), "character home B5"),
    ((), ("Move", "Airship", "E4", "4", "Bombard", "3"), "airship E5+4 E4 bombard drop 3"),
    (("nordic: corps 2 E5 F6",), ("Raze", "F6"), "raze F6"),
    (("nordic: corps 2 E5 F6",), ("End turn", "End turn"), "end"),
    (OPENED[:1], ("Fight", "Fight"), "fight E4"),
    (("nordic: airship E5 E4",), ("Attack an airship", "Attack"), "engage saxony"),
    (OPENED, ("Fire",), "artillery fire"),
    (FOUGHT[:3], ("Bid by hand", "3", "2 + 5", "Seal the bid"), "bid 3 cards 2 5"),
    (FOUGHT, ("Press on",), "press"),
    (FOUGHT, ("Retreat",), "retreat"),
    ((), ("More…", "Vote for a draw", "Vote"), "stalemate yes"),
    (("saxony: stalemate yes",), ("More…", "Say no to a draw", "Say no"), "veto"),
    (
        (),
        ("More…", "Offer a truce", "Single territories…", "I4", "B2", "E4", "B2 ✓", "Offer 2 rounds"),
        "truce offer saxony E4 I4 rounds 2",
    ),
    (OFFERED, ("More…", "Answer an offer", "Accept"), "truce accept saxony"),
    (OFFERED, ("More…", "Answer an offer", "Decline"), "truce decline saxony"),
    (
        ("nordic: truce offer saxony E4 rounds 1",),
        ("More…", "Withdraw an offer", "Saxony", "Withdraw"),
        "truce withdraw saxony",
    ),
]
IN_MOBILIZATION = [
    ((), ("Take back a gate", "G1", "F3"), "exchange G1 F3"),
    (("saxony: exchange G1 F3",), ("Deploy", "G2", "10", "Spread 11", "Seal it"), "deploy G1=6 G2=10 H2=5"),
]
CASES = [(SKIRMISH, "nordic", *case) for case in BY_TAPS] + [
    (FINISHED_GAME, "saxony", *case) for case in IN_MOBILIZATION
]


def test_the_cases_cover_every_order_of_the_notation():
    assert {type(read_line(f"nordic: {case[-1]}")) for case in CASES} == set(ORDERS)


@pytest.mark.parametrize(("war", "faction", "earlier", "taps", "order"), CASES, ids=[case[-1] for case in CASES])
@pytest.mark.sampled
async def test_an_order_is_given_by_its_last_tap_and_no_sooner(server, war, faction, earlier, taps, order):
    table = await server.table(war)
    for line in earlier:
        await table.play(line)
    before = await table.state()

    screen = await table.tap(faction, None, *taps[:-1])
    assert await table.state() == before
    await table.tap(faction, screen, taps[-1])
    assert await table.state() == apply(before, read_line(f"{faction}: {order}")).state
