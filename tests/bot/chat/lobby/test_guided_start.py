import pytest

from bot.chat.lobby.posts import lobby_post
from bot.chat.words.text import pages
from bot.games.lobby.entry.sheets import Sheet
from bot.games.lobby.setup import Guide, Setup
from bot.store.games import Game, Member, Person, Place, Status
from rules import Faction, begin, read_war_file
from tests.bot.driver import HOUR, Table

WAR_FILE = """
[factions.rusviet]
score = 63
popularity = 9
stars = 6
resources = 4
recruits = 3
power = 7
cards = [2, 2, 5]
upgrades = ["move", "power"]
abilities = ["riverwalk", "speed"]
character = "E4"
mechs = ["E4", "D6"]
airship = "D6"
workers = ["D7", "D7", "E6", "E7", "C6"]
structures = { mine = "E6", armory = "D7" }

[factions.togawa]
coins = 21
popularity = 13
stars = 4
resources = 5
structure_bonus = 4
recruits = 1
power = 2
cards = [3]
abilities = ["toka"]
character = "G5"
mechs = ["F5"]
airship = "G6"
workers = ["G7", "H7", "H6"]
structures = { mill = "H7" }
traps = { G6 = "power", H6 = "coins" }
sprung = { G4 = "cards" }

[factions.albion]
coins = 9
popularity = 6
stars = 3
resources = 5
power = 11
cards = 2
upgrades = ["cards"]
airship = "B3"
workers = ["B2", "B3", "C2", "home"]
flags = ["C2", "D3"]
"""
PIECES, MATS, TALLY, SCORE = "1. Pieces", "2. Mats", "3. Work out", "Or type the final score"
TYPED = {
    "rusviet": {
        PIECES: {
            "character": "factory",
            "airship": "d6",
            "mechs": "e4 & D6",
            "workers": "d7 x2 e6, E7 and c6",
            "structures": "mine e6, D7 armoury",
        },
        MATS: {
            "abilities": ["riverwalk", "speed"],
            "upgrades": ["move", "power"],
            "recruits": "3",
            "power": "7",
            "cards": "5, 2, 2",
        },
        SCORE: {"score": "63", "popularity": "9", "stars": "6", "resources": "4"},
    },
    "togawa": {
        TALLY: {"coins": "$21", "popularity": "13", "stars": "4", "resources": "5", "structure_bonus": "4"},
        MATS: {"abilities": ["toka"], "upgrades": ["none"], "recruits": "1", "power": "2", "cards": "a 3"},
        PIECES: {
            "leaders": "g5 g6",
            "mechs": "f5",
            "workers": "G7 H7 H6",
            "structures": "mill: h7",
            "traps": "g6 power, h6 coins, sprung g4 cards",
        },
    },
    "albion": {
        MATS: {"abilities": ["none"], "upgrades": ["cards"], "recruits": "0", "power": "11", "cards": "2 cards"},
        PIECES: {
            "leaders": "home b3",
            "mechs": "none",
            "workers": "b2 b3 c2 base",
            "structures": "-",
            "flags": "c2,d3",
        },
        TALLY: {"coins": "9", "popularity": "6", "stars": "3", "resources": "5", "structure_bonus": "0"},
    },
}


@pytest.fixture
def maps(server):
    drawn = []
    server.fakes.pictures["setup"] = lambda setup: drawn.append(setup) or b"a map"
    return drawn


async def guided(server, factions=tuple(TYPED), airships="yes", **options):
    """The first faction's player is the host."""
    table = Table(server, server.channel, {one: server.member(f"{one} player") for one in factions})
    await table.say(factions[0], "game new", start="guided", here=True, **options)
    form = await table.tap(factions[0], table.posts()[0], "Who played?")
    await table.fill(factions[0], form, factions=list(factions), airships=airships)
    for faction in factions:
        await table.say(faction, "game join", faction=faction)
    return table


async def panel(table, who, faction=None):
    own = await table.tap(who, table.posts()[0], "Enter position")
    return (
        own
        if faction in (None, who)
        else await table.tap(who, own, *(one for one in own.labels if faction.title() in one))
    )


async def enter(table, faction, *forms, by=None, **changes):
    seen = await panel(table, who := by or faction, faction)
    for page in forms or TYPED[faction]:
        form = await table.tap(who, seen, page)
        answers = TYPED[faction].get(page, {}) | changes
        seen = await table.fill(who, form, **{key: answers[key] for key in form.fields})
    return seen


async def entered(server, factions=("rusviet", "togawa"), **changes):
    table = await guided(server, factions)
    for faction in factions:
        await enter(table, faction, **changes)
    return table


async def confirm(table, who):
    return await table.tap(who, table.posts()[0], "Check and confirm", "Confirm")


async def test_three_factions_entered_by_forms_mobilize_as_their_war_file_does(server, maps):
    table = await guided(server)
    await enter(table, "albion", MATS)
    await enter(table, "rusviet")
    await server.restart()
    await server.pass_time(500 * HOUR)
    await enter(table, "togawa")
    assert "final position of Albion" in await table.say("rusviet", "game start")
    await enter(table, "albion", PIECES, TALLY)

    lobby, _, call = table.posts()
    assert call.pinged == table.ids(*TYPED)
    assert len(lobby.pictures) == 1
    assert maps[0].entries == {}
    assert (maps[-1].entries["albion"].character, maps[-1].entries["togawa"].traps) == ("A2", ["G6", "H6"])
    for faction in ("togawa", "albion"):
        await table.tap(faction, call, "Check and confirm", "Confirm")
    assert "waits for Rusviet" in await table.say("rusviet", "game start")
    assert "has begun" in (await confirm(table, "rusviet")).text

    expected = begin(read_war_file(WAR_FILE))
    state = (
        await server.bot.services.log(server.bot.services.database.reader, (await table.game()).id).snapshot(0)
    ).state
    assert state.public == expected.state.public
    assert state.secrets.penalties == {"G6": "power", "H6": "coins"}
    assert (state.secrets.hands["rusviet"], state.secrets.hands["togawa"]) == ((2, 2, 5), (3,))
    assert len(state.secrets.hands["albion"]) == 2
    assert (
        "Togawa is 1st with a score of 75, and has 29 divisions to deploy: 15 for its place, 5 for the highest "
        "popularity, 5 for the most resources, 3 for recruits, 1 for lakes."
    ) in table.last.text
    assert "g6" not in (await table.game()).setup
    (export,) = server.read(await server.use(table.players["albion"], table.channel, "game export")).values()
    assert begin(read_war_file(export)).state.public == state.public


async def test_the_score_is_worked_out_line_by_line(server):
    table = await guided(server, ("albion", "togawa"))
    seen = await enter(table, "albion")
    lines = ["`  9` coins in hand", "`  9` stars 3 × 3", "`  8` territories 4 × 2 (3 held, 1 more for flags)"]
    lines += ["`  2` pairs of resources 2 × 1", "`  0` structure bonus", "` 28` **final score**"]
    assert "\n".join(f"> {line}" for line in lines) in seen.text

    seen = await enter(table, "albion", SCORE, score="30", popularity="6", stars="3", resources="5")
    assert "score 30" in seen.text
    assert "final score" not in seen.text


async def test_nothing_is_assumed_to_be_zero(server):
    table = await guided(server, ("rusviet", "togawa"))
    seen = await enter(table, "rusviet")
    forms = [await table.tap("rusviet", seen, page) for page in (PIECES, MATS, TALLY, SCORE)]
    assert all(field["component"].get("required", True) for form in forms for field in form.fields.values())
    assert "score" not in forms[2].fields

    await table.say("rusviet", "game rules", rule="war_chest", value="coins")
    assert "still to enter: coins" in (await panel(table, "rusviet")).text
    assert "still to enter: power" in (await enter(table, "togawa", MATS, power=" ")).text


@pytest.mark.parametrize(("answer", "airship"), [("no", None), ("added", "D8")])
async def test_a_table_without_airships_is_not_asked_for_them(server, answer, airship):
    table = await guided(server, ("rusviet", "togawa"), answer)
    await table.say("rusviet", "game rules", preset="short")
    assert "airship" not in (await table.tap("rusviet", await enter(table, "rusviet"), PIECES)).fields
    await enter(table, "togawa", character="g5")
    for faction in table.players:
        await confirm(table, faction)
    assert (await table.state()).public.armies["rusviet"].airship == airship


async def test_each_mistake_is_named_and_all_that_was_typed_is_kept(server):
    table = await guided(server, ("rusviet", "togawa"))
    wrong = {"workers": "d7 e9", "structures": "mill d5", "mechs": "e4", "power": "17", "cards": "3"}
    seen = await enter(table, "rusviet", PIECES, MATS, **wrong)
    for named in (
        '**Workers:** "E9" is not a hex of the board; did you mean "E7"?',
        "**Structures:** D5 is a lake",
        "**Mech abilities:** each mech unlocks one, and here are 2 for 1 mech",
        "**Power:** this must be from 0 to 16, not 17",
        '**Combat cards:** write "3 cards" to be dealt that many, or "a 3"',
    ):
        assert named in seen.text
    assert "🚫 Structures D5 is a lake" in (await table.tap("rusviet", seen, PIECES)).text
    assert "to be fixed" in table.posts()[0].text
    for page in (PIECES, MATS):
        typed = TYPED["rusviet"][page]
        assert (await table.tap("rusviet", seen, page)).filled == {key: wrong.get(key, typed[key]) for key in typed}
    assert "🚫" not in (await enter(table, "rusviet", PIECES, MATS)).text


async def test_a_clash_names_both_and_calls_on_both(server):
    table = await guided(server)
    await enter(table, "rusviet", PIECES)
    seen = await enter(table, "togawa", PIECES, workers="g7 d6")
    clash = "Rusviet's mech and Togawa's worker are both on D6"
    assert all(clash in one.text for one in (seen, await panel(table, "rusviet"), table.posts()[0], table.last))
    assert table.last.pinged == table.ids("rusviet", "togawa")
    assert clash not in (await panel(table, "albion")).text

    seen = await enter(table, "togawa", PIECES, structures="monument e6")
    assert "Rusviet's mine and Togawa's monument are both on E6" in seen.text
    await enter(table, "togawa", PIECES)
    assert "both on" not in table.posts()[0].text
    assert len(table.posts()) == 3


async def test_a_change_after_a_confirmation_is_confirmed_anew(server):
    table = await entered(server)
    await confirm(table, "togawa")
    looked = await table.tap("rusviet", table.posts()[0], "Check and confirm")
    await enter(table, "rusviet", SCORE)
    assert "confirmed by Rusviet." in table.posts()[0].text

    await enter(table, "rusviet", SCORE, score="99")
    assert "confirmed by Rusviet and Togawa" in table.last.text
    assert len(table.posts()) == 4
    assert "changed since you looked" in (await table.tap("rusviet", looked, "Confirm")).text
    assert (await table.game()).status == "lobby"


async def test_a_secret_is_shown_only_to_whoever_typed_it(server):
    table = await entered(server)
    as_host = await panel(table, "rusviet", "togawa")
    review = await table.tap("togawa", table.posts()[0], "Check and confirm")
    assert "G6 (power)" in (await panel(table, "togawa")).text
    assert not any(secret in one.text for one in (as_host, review, *table.posts()) for secret in ("(power)", "worth"))

    pieces, mats = [await table.tap("rusviet", as_host, page) for page in (PIECES, MATS)]
    assert (pieces.filled["traps"], mats.filled["cards"]) == ("G6, H6, G4 cards sprung", "1 card")
    await table.fill("rusviet", pieces, workers="g7")
    await table.fill("rusviet", mats, power="3")
    own = (await panel(table, "togawa")).text
    assert all(kept in own for kept in ("G6 (power)", "cards worth 3", "power 3"))

    await table.tap("togawa", table.posts()[0], "Leave", "Leave")
    await table.say(guest := server.member("guest"), "game join", faction="togawa")
    taken_over = (await table.tap(guest, table.posts()[0], "Enter position")).text
    assert "traps G6, H6" in taken_over
    assert "worth" not in taken_over


async def test_the_host_enters_for_all_and_the_lobby_says_what_the_host_knows(server):
    table = await guided(server, ("rusviet", "togawa"))
    await table.say("togawa", "game leave")
    await enter(table, "rusviet")
    await enter(table, "togawa", by="rusviet", traps="g6 coins, h6")
    assert "entered the cards of Togawa and the penalties of Togawa's armed traps" in table.posts()[0].text
    assert "needs a player for Togawa" in table.posts()[0].text

    await table.tap("rusviet", table.posts()[0], "Computers", "🟪 Togawa: hard")
    assert "entered the cards of Togawa" in (await table.tap("rusviet", table.posts()[0], "Check and confirm")).text
    await confirm(table, "rusviet")
    secrets = (await table.state()).secrets
    assert secrets.penalties["G6"] == "coins" != secrets.penalties["H6"]
    assert "entered the cards of Togawa" in table.posts()[0].text


async def test_nobody_else_enters_a_faction_or_changes_who_played(server):
    table = await guided(server, ("rusviet", "togawa"))
    form = await table.tap("togawa", await panel(table, "togawa"), MATS)
    await table.say("togawa", "game leave")
    assert "Only its player or the host" in (await table.fill("togawa", form, **TYPED["togawa"][MATS])).text

    settings = await table.tap("rusviet", table.posts()[0], "Settings")
    forged = await server.forge(table.players["togawa"], table.channel, table.posts()[0], settings.find("Who")[1])
    assert "Only the host" in forged.text
    form = await table.tap("rusviet", settings, "Who played?")
    assert "at least two factions" in (await table.fill("rusviet", form, factions=["togawa"])).text
    form = await table.tap("rusviet", table.posts()[0], "Settings", "Who played?")
    await table.fill("rusviet", form, factions=["togawa", "nordic"])
    assert not (await table.game()).seats


async def test_hands_that_do_not_fit_in_the_deck_are_found_only_once_all_have_confirmed(server):
    table = await entered(server, cards="5 5 5 5")
    await confirm(table, "rusviet")
    assert "The cards of Rusviet and Togawa do not all fit" in (await confirm(table, "togawa")).text
    assert (table.last.pinged, "do not all fit" in table.last.text) == (table.ids("rusviet", "togawa"), True)
    await enter(table, "togawa", MATS)
    for faction in table.players:
        await confirm(table, faction)
    assert (await table.state()).secrets.hands["rusviet"] == (5, 5, 5, 5)


async def test_a_call_to_confirm_keeps_to_quiet_hours(server):
    table = await guided(server, ("rusviet", "togawa"))
    await table.say("togawa", "me settings", quiet_from=11, quiet_hours=3)
    for faction in table.players:
        await enter(table, faction)
    assert table.last.pinged == table.ids("rusviet")


async def test_a_plain_lobby_becomes_a_guided_one_by_a_tap_and_shows_the_checklist(server):
    table = await server.table(factions=["rusviet", "togawa"], start=False)
    assert "Only the host" in (await table.tap("togawa", table.posts()[0], "Enter a real game")).text
    checklist = await table.tap("rusviet", table.posts()[0], "Enter a real game")
    assert ("Before you pack up" in checklist.text, len(checklist.pictures)) == (True, 1)
    assert (await table.tap("togawa", table.posts()[0], "Who played?")).filled == {"factions": ["rusviet", "togawa"]}


@pytest.mark.parametrize("rules", [{}, {"surrender": "all"}])
def test_the_fullest_lobby_is_one_message(rules):
    typed = Sheet(answers={"workers": "e4", "power": "99"}, from_host=("cards", "traps"))
    setup = Setup(guide=Guide(factions=tuple(Faction)), sheets=dict.fromkeys(Faction, typed)).with_rules(None, rules)
    members = {n: Member(Person(10**18 + n, "*" * 32), not n, one, one, True) for n, one in enumerate(Faction)}
    game = Game(1, Place(1, 1), "*" * 80, Status.LOBBY, setup.model_dump_json(), False, members)
    (post,) = pages(lobby_post(game))
    assert "There are more" in post
