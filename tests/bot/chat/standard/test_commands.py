"""Every order of the first half can be given by a /scythe subcommand, from its suggestions, and as text."""

from collections import Counter
from random import Random

import pytest

from bot.chat.standard.command_names import COMMAND_NAMES
from rules import STANDARD, Faction
from rules.files.model import write_war_file
from rules.standard.decisions import ASIDES
from rules.standard.orders import ORDERS
from tests.bot.driver import NEW_GAME
from tests.bot.games.standard.positions import LAST_STAR
from tests.bot.wars import FRONT
from tests.rules.standard.positions import random_file

pytestmark = pytest.mark.usefixtures("inline_sql")

THREE = """
start = "standard"
seed = 5
turn = "nordic"
encounter_deck = [15]
factory_offer = [2, 4, 7, 9]
[resources]
B5 = { oil = 2, metal = 3 }
B6 = { oil = 2, food = 4, wood = 3 }
G5 = { oil = 2 }
[factions.nordic]
mat = "industrial"
coins = 23
power = 5
cards = [2, 3]
objectives = [12, 1]
character = "D4"
workers = ["B5", "B6"]
mechs = ["E5", "B6"]
abilities = ["artillery", "seaworthy"]
[factions.togawa]
mat = "patriotic"
power = 7
cards = [2, 5]
objectives = [3, 4]
character = "G7"
workers = ["G5", "H7"]
mechs = ["G5"]
abilities = ["shinobi"]
factory_card = 6
[factions.albion]
mat = "mechanical"
character = "B3"
"""

# Who, the subcommand, its options, and the orders that this amounts to.
SCRIPT = [
    ("nordic", "choose", {"column": "bolster"}, "choose bolster"),
    ("nordic", "bolster", {"gain": "cards"}, "bolster cards"),
    ("nordic", "pay", {"payment": "B5=1 B6=2"}, "pay B5=1 B6=2"),
    ("nordic", "upgrade", {"slot": "move", "action": "deploy"}, "upgrade move deploy"),
    ("nordic", "give", {"faction": "albion", "coins": 1}, "give albion 1"),
    ("albion", "forgo", {"gains": "cards power"}, "forgo cards power"),
    ("nordic", "objective", {"card": 12}, "objective 12"),
    ("nordic", "end", {}, "end"),
    ("togawa", "choose", {"column": "factory"}, "choose factory"),
    ("togawa", "move mech", {"from": "G5", "to": "F6", "load": "all"}, "mech G5 F6 with 1 worker 2 oil"),
    ("togawa", "move onward", {"to": "E5", "load": "none"}, "onward E5"),
    ("togawa", "combat fight", {"territory": "E5"}, "fight E5"),
    ("nordic", "combat artillery", {"answer": "hold"}, "artillery hold"),
    ("nordic", "combat bid", {"power": 0}, "bid 0"),
    ("togawa", "combat bid", {"power": 3, "cards": "5"}, "bid 3 cards 5"),
    ("nordic", "combat flee", {"to": "D5"}, "flee D5"),
    ("togawa", "end", {}, "end"),
    ("albion", "move character", {"to": "B4"}, "choose move; character B3 B4"),
    ("albion", "move halt", {}, "halt"),
    ("albion", "encounter", {"option": 2}, "encounter 2"),
    ("albion", "resources", {"first": "oil B4", "second": "food B4"}, "resources oil B4 food B4"),
    ("albion", "move flag", {}, "flag"),
    ("albion", "end", {}, "end"),
    ("nordic", "move character", {"to": "E4"}, "choose move; character D4 E4"),
    ("nordic", "move worker", {"from": "B6", "to": "B5", "load": "1 wood"}, "worker B6 B5 with 1 wood"),
    ("nordic", "move halt", {}, "halt"),
    ("nordic", "factory take", {"card": 4}, "take 4"),
    ("nordic", "build", {"structure": "mill"}, "pay B5=1 B6=2; build mill B5"),
    ("nordic", "end", {}, "end"),
    ("togawa", "move character", {"to": "H7"}, "choose move; character G7 H7"),
    ("togawa", "move trap", {"penalty": "power"}, "halt; trap power"),
    ("togawa", "pay", {}, "pay F6=2"),
    ("togawa", "decline", {}, "decline"),
    ("togawa", "end", {}, "end"),
    ("albion", "trade", {"gain": "oil B2", "second": "food B3"}, "choose trade; trade oil B2 food B3"),
    ("albion", "end", {}, "end"),
    ("nordic", "factory activate", {"card": 2}, "choose factory; activate card 2"),
    ("nordic", "end", {}, "end"),
    ("togawa", "produce", {"territory": "H7", "second": "F6"}, "choose produce; produce H7 F6"),
    ("togawa", "end", {}, "end"),
    ("albion", "gain", {}, "choose move; gain"),
    ("albion", "end", {}, "end"),
    ("nordic", "produce", {"territory": "B5=1"}, "choose produce; produce B5=1"),
    ("nordic", "deploy", {"ability": "speed", "territory": "B5"}, "pay B5=2; deploy speed B5"),
    ("nordic", "end", {}, "end"),
    ("togawa", "trade", {"gain": "popularity"}, "choose trade; trade popularity"),
    ("togawa", "end", {}, "end"),
    ("albion", "bolster", {"gain": "power"}, "choose bolster; bolster power"),
    ("albion", "end", {}, "end"),
    ("nordic", "choose", {"column": "trade"}, "choose trade"),
    ("nordic", "enlist", {"action": "deploy", "bonus": "power"}, "pay B6=4; enlist deploy power"),
]


def by_the_rules(state, faction, texts):
    for text in texts.split("; "):
        state = STANDARD.apply(state, STANDARD.read_order(Faction(faction), text)).state
        while forced := STANDARD.forced(state):
            state = STANDARD.apply(state, forced).state
    return state


async def play_script(table, until):
    for faction, _, _, texts in SCRIPT:
        if texts == until:
            return
        await table.play(f"{faction}: {texts}")


def test_the_script_has_every_order_under_the_name_that_players_are_told():
    assert {f"/scythe {command}" for _, command, _, _ in SCRIPT} == {COMMAND_NAMES[kind.verb] for kind in ORDERS}
    assert all(texts.rpartition("; ")[2].split()[0] == command.split()[-1] for _, command, _, texts in SCRIPT)


async def test_every_order_is_given_by_its_subcommand_with_suggested_values(server):
    table = await server.first_half(THREE)
    state = await table.state()
    for faction, command, options, texts in SCRIPT:
        filled = {}
        for option, value in options.items():
            assert value in await table.suggested(faction, f"scythe {command}", option, **filled), texts
            filled[option] = value
        answer = await table.say(faction, f"scythe {command}", **options)
        assert await table.state() == (state := by_the_rules(state, faction, texts)), answer


@pytest.mark.slow
async def test_every_order_is_given_as_text_by_either_command(server):
    table = await server.first_half(THREE)
    state = await table.state()
    for at, (faction, _, _, texts) in enumerate(SCRIPT):
        for text in texts.split("; "):
            answer = await table.say(faction, ("scythe order", "war order")[at % 2], text=text)
            assert await table.state() == (state := by_the_rules(state, faction, text)), answer


async def test_a_whole_turn_is_one_text_and_is_played_whole_or_not_at_all(server):
    table = await server.first_half(THREE)
    before = await table.state()
    refusal = await table.say("nordic", "scythe order", text="Produce on B5, deploy speed at E5, end turn")
    assert 'Nothing was played, because of "deploy speed at E5": You have no worker on E5' in refusal
    assert await table.state() == before
    await table.say("nordic", "scythe order", text="Produce on B5, deploy speed at B5, end turn")
    assert await table.state() == by_the_rules(
        before, "nordic", "choose produce; produce B5; pay B5=3; deploy speed B5; end"
    )


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 6))])
async def test_whatever_is_suggested_is_accepted(server, depth, seed):
    random = Random(seed)
    table = await server.first_half(write_war_file(random_file(random, 2 + seed, Counter())), kind="standard")
    (synced,) = [request.json for request in server.requests if request.method == "PUT"]
    for _ in range(depth(12, 200)):
        if not (waiting := await table.waiting()):
            break
        before, faction = await table.state(), random.choice(list(waiting))
        kinds = STANDARD.choices(STANDARD.seat_view(before, faction)).options
        command = COMMAND_NAMES[random.choices(kinds, [0.1 if kind in ASIDES else 1 for kind in kinds])[0].verb][1:]
        filled = {}
        for option in options_of(synced, command):
            if offered := await table.suggested(faction, command, option, **filled):
                filled[option] = random.choice(offered)
        answer = await server.use(table.players[faction], table.channel, command, **filled)
        if "My panel" not in answer.labels and answer.labels:
            answer = await table.tap(faction, answer, answer.labels[0])
        assert "🚫" not in answer.text, (command, filled)


def options_of(synced, command):
    for word in command.split():
        synced = next(one for one in synced if one["name"] == word).get("options", ())
    return [option["name"] for option in synced]


async def test_suggestions_follow_what_is_typed_and_the_options_before(server):
    table = await server.first_half(THREE)
    for command, option, typed, filled, expected in [
        ("move mech", "to", "", {"from": "b6 · tundra"}, ["B5", "C5"]),
        ("move mech", "to", "", {}, []),
        ("move mech", "to", "", {"from": "nowhere"}, []),
        ("move character", "to", "fact", {}, ["E4"]),
        ("move mech", "load", "", {"from": "E5", "to": "E4"}, []),
        ("trade", "gain", "oil", {}, ["oil B5", "oil B6"]),
        ("trade", "second", "oil", {"gain": "B5 Food"}, ["oil B5", "oil B6"]),
        ("trade", "second", "", {"gain": "popularity"}, []),
        ("produce", "second", "", {"territory": "b6"}, ["B5"]),
        ("upgrade", "slot", "", {}, []),
        ("factory activate", "card", "", {}, []),
    ]:
        assert await table.suggested("nordic", f"scythe {command}", option, typed, **filled) == expected, command
    assert await table.suggested("togawa", "scythe bolster", "gain") == ["power", "cards"]  # to plan ahead
    assert await table.suggested(server.member("onlooker"), "scythe bolster", "gain") == []


@pytest.mark.parametrize(
    ("until", "seat", "command", "option", "own"),
    [
        ("objective 12", "nordic", "objective", "card", [12]),
        ("bid 0", "togawa", "combat bid", "cards", ["none", "2", "5"]),
        ("take 4", "nordic", "factory take", "card", [2, 4, 7, 9]),
    ],
)
async def test_a_secret_is_suggested_only_to_its_seat(server, until, seat, command, option, own):
    table = await server.first_half(THREE)
    await play_script(table, until)
    filled = {"power": 0} if option == "cards" else {}
    assert await table.suggested(seat, f"scythe {command}", option, **filled) == own
    for other in ("albion", server.member("onlooker"), server.member("moderator", manage_guild=True)):
        assert await table.suggested(other, f"scythe {command}", option, **filled) == []


async def test_what_a_seat_is_told_does_not_depend_on_the_others_secrets(server):
    other_secrets = THREE.replace("[2, 5]", "[4, 4]").replace("[3, 4]", "[8, 21]").replace("[15]", "[3]")
    told = []
    for name, file in (("one", THREE), ("two", other_secrets.replace("[2, 4, 7, 9]", "[1, 3, 5, 8]"))):
        table = await server.first_half(file, channel=server.guild.create_text_channel(name))
        await table.play("nordic: choose move")
        texts = ("objective 3", "take 4", "character D4 E4, halt, take 4", "character D4 E4, halt, take 1", "bid 9")
        told.append([await table.say("nordic", "scythe order", text=text) for text in texts])
    assert told[0] == told[1]
    assert all("🚫" in answer for answer in told[0])


async def test_a_command_of_the_war_says_what_to_use_in_the_first_half(server):
    table = await server.first_half()
    for command, options, advice in [
        ("war bolster", {"gain": "power"}, "Use /scythe bolster."),
        ("war bid", {"power": 1}, "Use /scythe combat bid."),
        ("war corps", {"from": "D7", "to": "E7", "divisions": 1}, "use /scythe move."),
        ("war raze", {"territory": "D7"}, "Use /scythe or /play"),
        ("war truce accept", {"faction": "saxony"}, "no truces"),
        ("war resign", {}, "/game leave"),
        ("war order", {"text": "resign"}, "/game leave"),
        ("war order", {"text": "Undo"}, "/scythe undo"),
        ("war order", {"text": "help"}, "/hand lists"),
    ]:
        assert advice in await table.say("rusviet", command, **options)


async def test_a_command_of_the_first_half_says_what_to_use_in_the_war(server):
    table = await server.table(FRONT)
    assert await table.suggested("rusviet", "scythe bolster", "gain") == []
    assert "Use /war bolster." in await table.say("rusviet", "scythe bolster", gain="power")
    assert "Use /war mech." in await table.say("rusviet", "scythe move mech", **{"from": "E5", "to": "E4"})
    assert "Use /war or /play" in await table.say("rusviet", "scythe choose", column="trade")
    assert "🚫" not in await table.say("rusviet", "scythe order", text="bolster power")


FIVE_STARS = NEW_GAME.replace(
    'mat = "industrial"',
    'mat = "industrial"\npower = 15\nstars = ["combat", "objective", "popularity"]\n'
    'character = "E5"\nworkers = ["D7", "D7", "D7", "D7", "E7", "E7", "E7", "E7"]\nmechs = ["E7", "E7", "E7", "E7"]',
).replace('mat = "agricultural"', 'mat = "agricultural"\ncharacter = "E4"')


@pytest.mark.parametrize(
    ("command", "options"), [("scythe bolster", {"gain": "power"}), ("war order", {"text": "bolster power, end"})]
)
async def test_an_order_that_places_a_sixth_star_shows_the_scores_first(server, command, options):
    table = await server.first_half(FIVE_STARS)
    before = await table.state()
    asked = await server.use(table.players["rusviet"], table.channel, command, **options)
    assert "sixth star" in asked.text
    assert "Saxony" in asked.text
    assert await table.state() == before
    await table.tap("rusviet", asked, asked.labels[0])
    assert (await table.snapshot()).engine.name == "war"


async def test_the_question_before_a_sixth_star_is_for_that_moment_only(server):
    table = await server.first_half(FIVE_STARS)
    asked = await server.use(table.players["rusviet"], table.channel, "scythe bolster", gain="power")
    await table.play("rusviet: choose trade")
    assert "earlier moment" in (await table.tap("rusviet", asked, asked.labels[0])).text
    assert (await table.state()).public.result is None


async def test_a_bid_that_may_win_a_sixth_star_is_confirmed(server):
    table = await server.first_half(FIVE_STARS)
    await table.play("rusviet: character E4, fight")
    asked = await server.use(table.players["rusviet"], table.channel, "scythe combat bid", power=7)
    assert "sixth star" in asked.text
    assert "rusviet" in await table.waiting()
    await table.tap("rusviet", asked, asked.labels[0])
    assert list(await table.waiting()) == ["saxony"]


async def test_a_bid_that_may_lose_a_sixth_star_to_the_other_side_is_confirmed(server):
    table = await server.first_half(FIVE_STARS)
    await table.play("rusviet: character E4, fight")
    assert "If Rusviet wins here" in await table.say("saxony", "scythe combat bid", power=0)
    assert "saxony" in await table.waiting()


async def test_a_combat_for_a_sixth_star_is_confirmed_as_it_opens_if_there_is_nothing_to_bid(server):
    unarmed = LAST_STAR.replace("power = 14", "power = 0").replace("[2, 5]", "[]")
    table = await server.first_half(unarmed.replace('"combat", "combat"', '"combat", "power"'))
    asked = await server.use(table.players["rusviet"], table.channel, "scythe order", text="character F6, fight")
    assert "If you win here" in asked.text
    await table.tap("rusviet", asked, "Fight")
    assert list(await table.waiting()) == ["saxony"]
