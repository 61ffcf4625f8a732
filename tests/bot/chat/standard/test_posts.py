"""What the channel and each seat are told in the first half, seen from outside."""

import io
import pickle
import re
from itertools import dropwhile, takewhile

import pytest
from PIL import Image

import renderer
from bot.chat.messages.pictures import Renderer
from bot.chat.standard import pictures
from bot.computer.players import Level, decide
from rules import STANDARD, Faction
from tests.bot.chat.standard.tapping import BIDDING, crowded
from tests.bot.driver import DAY, START
from tests.bot.moderating import overrule

FILE = """
start = "standard"
seed = 7
turn = "rusviet"
structure_bonus = "on_tunnels"
encounter_deck = [3]
factory_offer = [1, 5, 9]
resources = { D7 = { metal = 4 } }
[factions.rusviet]
mat = "patriotic"
coins = 6
power = 5
popularity = 7
cards = [2, 5]
objectives = [4, 12]
character = "E5"
workers = ["D7", "E7"]
[factions.saxony]
mat = "agricultural"
coins = 3
power = 2
cards = [3]
objectives = [20, 22]
character = "F6"
recruits = ["deploy"]
bonuses = ["coins"]
"""
ENDING = FILE.replace(
    "power = 5", 'power = 15\nstars = ["combat", "combat", "objective", "popularity", "workers"]'
).replace(
    'objectives = [4, 12]\ncharacter = "E5"\nworkers = ["D7", "E7"]',
    f'character = "E4"\nfactory_card = 3\nworkers = {["D7"] * 8}',
)
SIXTH_STAR = ("rusviet: choose bolster", "rusviet: bolster power")
PLAIN_TURN = (*SIXTH_STAR, "rusviet: pay D7=4", "rusviet: deploy speed D7", "rusviet: end")
ATTACK = ("rusviet: choose move", "rusviet: character E5 F6", "rusviet: fight F6")
DUE = f"Due <t:{START + DAY}:R> (<t:{START + DAY}:t>)."


async def posts_after(table, *orders):
    before = len(table.posts())
    await table.play(*orders)
    return table.posts()[before:]


def call(table, faction):
    return f"<@{table.players[faction].id}> ({faction.capitalize()})"


async def test_the_opening_names_the_mats_and_the_first_map_calls_the_first_player(server):
    table = await server.first_half(FILE)
    opening, board = table.posts()[-2:]
    assert "**Rusviet** (rusviet player), Patriotic mat" in opening.text
    assert "your structures on tunnels" in opening.text
    assert board.text == f"{call(table, 'rusviet')}: it is your turn. {DUE}\n**Scythe, round 1**"
    assert (board.pinged, len(board.pictures)) == (table.ids("rusviet"), 1)
    assert board.labels == ["Take my turn", "Plan ahead"]
    assert (await table.tap("saxony", board, "Plan ahead")).text == await table.say("saxony", "ahead")


async def test_a_turn_is_one_short_post_that_leads_with_who_is_next(server, scenes):
    table = await server.first_half(FILE)
    (post,) = await posts_after(table, *PLAIN_TURN)
    assert post.text.splitlines() == [
        f"{call(table, 'saxony')}: it is your turn. {DUE}",
        "Last turn (round 1), Rusviet chose Bolster:",
        "- Paid 1 coin and gained 2 power.",
        "- Paid 4 metal from D7, gained 3 coins and deployed a mech with speed on D7. "
        "Saxony gained 1 coin from its recruit.",
    ]
    assert (post.pinged, len(post.pictures)) == (table.ids("saxony"), 1)
    assert (scenes[-1].before.player.mechs, scenes[-1].public.factions["rusviet"].mechs) == ((), ("D7",))


PLAIN_TURNS = {
    "Move": ["choose move, character E5 D6, worker E7 E6, halt", "choose move, gain"],
    "Bolster": ["bolster power", "bolster cards"],
    "Trade": ["trade popularity", "trade D7 oil oil"],
    "Produce": ["produce D7 E7"],
}
BOTTOMS = {"Move": "upgrade power build", "Bolster": "deploy speed D7", "Trade": "build mill D7"}
BOTTOMS["Produce"] = "enlist build power"


@pytest.mark.parametrize(("column", "top"), [(name, one) for name, some in PLAIN_TURNS.items() for one in some])
async def test_every_plain_turn_takes_six_lines_at_most(server, column, top):
    table = await server.first_half(FILE.replace("metal = 4", "metal = 4, oil = 4, wood = 4, food = 4"))
    (post,) = await posts_after(table, *(f"rusviet: {one}" for one in (top, BOTTOMS[column], "give saxony 1", "end")))
    lead, title, *told = post.text.splitlines()
    assert lead == f"{call(table, 'saxony')}: it is your turn. {DUE}"
    assert (title, len(told)) == (f"Last turn (round 1), Rusviet chose {column}:", 3)


async def test_a_combat_is_one_post_that_calls_on_both_sides_and_is_told_again_with_its_turn(server):
    table = await server.first_half(FILE)
    (combat,) = await posts_after(table, *ATTACK)
    assert combat.text.splitlines() == [
        f"{call(table, 'saxony')}: Rusviet attacks you at F6 with the character. Bid. {DUE}",
        f"rusviet player (Rusviet): you attack Saxony at F6. Bid. {DUE}",
        "### ⚔️ Combat at F6",
        "-# Rusviet moved the character E5 → F6.",
        "Rusviet (the character) attacked Saxony (the character) at F6.",
        "-# Rusviet has 5 power and 2 cards. Saxony has 2 power and 1 card.",
    ]
    assert (combat.pinged, combat.labels, combat.pictures) == (table.ids("saxony"), ["Bid"], ())
    assert not await posts_after(table, "rusviet: bid 3 cards 5")
    assert table.last.text.splitlines() == [line for line in combat.text.splitlines() if "you attack" not in line]

    (ping,) = await posts_after(table, "saxony: bid 2")
    assert ping.text == f"{call(table, 'rusviet')}: your turn goes on. {DUE}"
    ended = table.posts()[-2]
    assert (ended.id, ended.labels, ended.text.splitlines()[0]) == (combat.id, [], "### ⚔️ Combat at F6")
    assert "and won by 8 (3 power + card 5) to 2 power." in ended.text
    (post,) = await posts_after(table, "rusviet: end")
    assert post.text.splitlines()[2:] == [
        "- Moved the character E5 → F6.",
        "- ⚔️ Rusviet (the character) attacked Saxony (the character) at F6 and won by 8 (3 power + card 5) to 2 power. "
        "Saxony drew 1 combat card for its defeat and retreated home with the character.",
        "- ⭐ Rusviet placed star 1 of 6, for winning a combat.",
    ]


async def test_each_combat_of_a_turn_has_its_post_and_the_pings_between_are_one_line(server):
    second = 'mechs = ["D6"]\ncharacter = "F6"'
    table = await server.first_half(crowded().replace('mechs = ["D6"]', second))
    await table.play(*BIDDING[:2], "nordic: mech E5 F6", *BIDDING[3:], "nordic: bid 1")
    await table.play("saxony: bid 2")
    assert [one.labels for one in table.posts() if "Combat at D6" in one.text] == [["Retreat"]]
    await table.play("nordic: flee D5", "nordic: hold")
    posts = list(dropwhile(lambda post: "Combat at" not in post.text, table.posts()))
    first, other = (post.text for post in posts if "Combat at" in post.text)
    assert "Nordic drew 1 combat card for its defeat and retreated to the lake D5 with the character." in first
    assert ("Combat at F6" in other, "D5" in other) == (True, False)
    assert {len(post.text.splitlines()) for post in posts if "Combat at" not in post.text} == {1}


async def test_a_tie_an_ability_and_a_step_from_the_base_are_told_plainly(server):
    table = await server.first_half(
        FILE.replace('character = "F6"', 'character = "D6"\nmechs = ["home"]\nabilities = ["disarm"]')
        .replace('character = "E5"', 'character = "F3"')
        .replace('turn = "rusviet"', 'turn = "saxony"')
    )
    await table.play("saxony: mech home H2, character F3, fight", "saxony: bid 0", "rusviet: bid 0", "saxony: end")
    assert "- Moved a mech base → H2 and the character D6 → F3." in table.last.text
    assert "used disarm (Rusviet −2 power) and won the tie, as neither bid anything." in table.last.text


async def test_an_encounter_card_is_shown_to_all_while_it_is_open_and_in_the_turns_post(server):
    table = await server.first_half(FILE.replace('character = "E5"', 'character = "E7"'))
    assert not await posts_after(table, "rusviet: choose move", "rusviet: character E7 E6", "rusviet: halt")
    assert "2. Pay 2 coins for 1 worker and 3 food" in await table.say(server.member("onlooker"), "status")
    (post,) = await posts_after(table, "rusviet: encounter 2", "rusviet: give saxony 1", "rusviet: end")
    assert (
        "- 🧭 Drew encounter 3 on E6, paid 2 coins, and gained 1 worker and 3 food on E6. Not taken: gain " in post.text
    )
    assert post.text.endswith("- Gave Saxony 1 coin.")


async def test_objectives_the_hand_and_the_offer_are_shown_only_to_their_seat(server):
    table = await server.first_half(FILE)
    await table.play("rusviet: choose move", "rusviet: character E5 E4", "rusviet: halt")
    own = await table.say("rusviet", "hand")
    secrets = ["**2, 5**", "Objective 4", "20 or more coins", "Factory card 1:", "Factory card 9:"]
    assert all(secret in own for secret in secrets)
    others = [await table.say("saxony", command) for command in ("hand", "status", "log")]
    others += [await table.say("saxony", "map", text=True), await table.details("saxony")]
    await table.play("rusviet: take 5", "rusviet: end")
    assert "Took Factory card 5" in table.last.text
    assert not any(secret in text for secret in secrets for text in [*others, *(post.text for post in table.posts())])


@pytest.mark.parametrize("kind", ["both", "standard"])
async def test_status_says_what_each_would_bring_only_if_a_war_follows(server, kind):
    table = await server.first_half(FILE, kind=kind)
    status = await table.details("saxony")
    assert "**Rusviet** (rusviet player): score **19**, 0 stars" in status
    assert "6 coins, 5 power, 7 popularity, 2 combat cards; 4 metal." in status
    brings = (
        "**28 divisions** to the war: 3 for its land, 15 for its place, 5 for the highest popularity, 5 for the most"
    )
    assert (brings in status, "division" in status, "House rules" in status) == (kind == "both",) * 3


async def test_status_lists_the_wars_house_rules_only_if_they_are_not_the_classic_ones(server):
    for preset, listed in (("classic", False), ("short", True)):
        channel = server.guild.create_text_channel(preset)
        table = await server.table(factions=["rusviet", "saxony"], halves="both", preset=preset, channel=channel)
        status = await table.details("saxony")
        assert (preset in status, "points at the end of your turn win" in status) == (True, listed)


async def test_the_score_sheet_is_followed_by_mobilization_in_the_same_channel(server):
    table = await server.first_half(ENDING)
    await table.play(SIXTH_STAR[0])
    before = len(table.posts())
    answer = await end_the_half(table)
    assert "Rusviet placed star 6 of 6, for 16 power." in answer
    sheet, opening, mobilization = table.posts()[before:]
    assert "### 🏆 Rusviet wins the first half\nRusviet placed its sixth star in round 1." in sheet.text
    assert "**45**\n-# 5 coins + 24 for stars (6 × 4) + 12 for territories (4 × 3) + 4 for resource pairs" in sheet.text
    assert not re.search(r"\+ 0 ", sheet.text)
    assert "Brings **32 divisions** to the war: 2 for its land, 15 for its place" in sheet.text
    assert (sheet.labels, sheet.pinged, [one.filename for one in sheet.pictures]) == ([], set(), ["map.jpg"])
    assert opening.text.startswith("## ⚔️ The second half")
    assert "deploy your 30 divisions" in mobilization.text
    assert mobilization.pinged == table.ids("rusviet", "saxony")

    log = await table.say("saxony", "log")
    assert log.index("Rusviet chose Bolster") < log.index("won the game of Scythe") < log.index("Rusviet is 1st")


async def end_the_half(table):
    seen = await table.server.use(table.players["rusviet"], table.channel, "war order", text="bolster power")
    return (seen if "star 6 of 6" in seen.text else await table.tap("rusviet", seen, seen.labels[0])).text


async def test_scythe_alone_ends_with_a_sheet_without_divisions_and_a_rematch(server):
    table = await server.first_half(ENDING, kind="standard")
    await table.play(SIXTH_STAR[0])
    await end_the_half(table)
    sheet = table.last
    assert "### 🏆 Rusviet wins\n" in sheet.text
    assert "division" not in sheet.text
    assert (sheet.labels[0], sheet.pinged) == ("Rematch", table.ids("rusviet", "saxony"))
    assert "Rusviet won the game of Scythe with 45" in await table.say("saxony", "status")
    assert "war" not in await table.say("saxony", "war order", text="end")


async def test_a_half_that_a_moderator_stops_has_no_winner(server):
    table = await server.first_half(FILE)
    await overrule(table, server.member("moderator", manage_guild=True), "abort")
    assert any("The game was stopped, with no result." in post.text for post in table.posts()[-2:])
    assert not any("🏆" in post.text for post in table.posts())


async def test_the_timelapse_runs_through_both_halves_and_the_closing_picture_is_the_wars(drawing_server, fakes):
    fakes.pictures |= dict.fromkeys(("map", "standard_map", "mat"), lambda *_: b"a picture")
    drawn = []
    fakes.pictures["timelapse"] = lambda scenes: drawn.append(scenes) or renderer.draw_timelapse(scenes[1:3])
    table = await drawing_server.first_half(ENDING)
    await table.play(SIXTH_STAR[0])
    await end_the_half(table)
    await overrule(table, drawing_server.member("moderator", manage_guild=True), "declare", winner="saxony")
    closing, timelapse = [post for post in table.posts() if post.pictures][-2:]
    assert [one.filename for one in closing.pictures] == ["closing.jpg"]
    assert [type(scene).__name__ for scene in drawn[0]] == ["StandardScene"] * 2 + ["Scene"] * 2
    assert [scene.before is None for scene in drawn[0]] == [True, False, True, False]
    assert Image.open(io.BytesIO(drawing_server.read(timelapse)["timelapse.gif"])).n_frames == 2


async def test_the_map_and_the_timelapse_can_be_asked_for_and_a_map_that_fails_goes_in_words(
    server, fakes, logged_errors
):
    table = await server.first_half(FILE)
    for command in ("map", "game timelapse"):
        assert len((await server.use(table.players["saxony"], table.channel, command)).pictures) == 1
    assert "D7, village: 1 worker, 4 metal." in await table.say("saxony", "map", text=True)
    fakes.pictures["standard_map"] = lambda scene: 1 / 0
    post, board = await posts_after(table, *PLAIN_TURN)
    assert post.pinged == table.ids("saxony")
    assert "D7, village: 1 worker, 1 mech." in board.text
    logged_errors.clear()


async def test_an_undone_turn_is_told_below_the_call_and_in_the_log(server):
    table = await server.first_half(FILE)
    await table.play(*PLAIN_TURN)
    assert "Rusviet chose Bolster**\n- Paid 1 coin" in await table.say("saxony", "log")
    await table.say("rusviet", "war undo")
    voided, undone = table.posts()[-2:]
    assert voided.text.startswith("↩️ **Taken back:**")
    assert undone.text.startswith(f"{call(table, 'rusviet')}: your turn goes on.")
    assert "This no longer stands:\n- Rusviet ended the turn." in undone.text
    assert "Rusviet took back its last order. ~~Rusviet ended the turn.~~" in await table.say("saxony", "log")


async def test_the_computers_turns_in_a_row_share_a_post(server, fakes):
    fakes.play_passively()
    table = await server.table(factions=["rusviet", "saxony", "polania", "nordic"], halves="both")
    first, *others = (await table.state()).public.turn_order
    for faction in others:
        await table.say(faction, "game leave")
    before = len(table.posts())
    await table.play(f"{first}: choose trade", f"{first}: end")
    await server.pass_time(5)
    own, shared, last = (post.text for post in table.posts()[before:])
    assert (
        own == f"🤖 The computer decides for {others[0].label}.\n"
        f"Last turn (round 1), {first.label} chose Trade:\n- Took no action."
    )
    assert [f"{one.label} chose" in shared for one in others] == [True, True, False]
    assert last.startswith(f"{call(table, first)}: it is your turn.")
    assert [f"{one.label} chose" in last for one in others] == [False, False, True]


async def test_a_skipped_turn_keeps_its_round_and_a_rewind_voids_the_wars_opening(server):
    table, moderator = await server.first_half(FILE), server.member("moderator", manage_guild=True)
    await table.play(*SIXTH_STAR)
    await overrule(table, moderator, "skip")
    assert "Last turn (round 1), Rusviet chose Bolster:" in table.last.text
    await overrule(table, moderator, "finish")
    await overrule(table, moderator, "rewind", to="2")
    first, second = (post.text for post in table.posts() if "**Order of play**" in post.text)
    assert ("Taken back" in first, "Taken back" in second) == (False, True)
    assert table.last.text.startswith(f"{call(table, 'rusviet')}: your turn goes on.")


async def test_the_pictures_can_be_sent_to_a_worker_and_drawn(server):
    table = await server.first_half(FILE)
    game, public = await table.game(), (await table.state()).public
    for drawing in (pictures.board(game, public), pictures.mat(game, public, Faction.SAXONY)):
        picture = pickle.loads(pickle.dumps(drawing))(Renderer())
        assert Image.open(io.BytesIO(picture.data)).width > 800
        assert "saxony player" in picture.description


async def test_a_game_has_one_map_for_each_turn_and_otherwise_only_combats_and_short_pings(server, depth):
    table = await server.table(factions=list(Faction)[: depth(2, 7)], halves="both")
    before, turns = len(table.posts()), 0
    for seed in range(depth(40, 2000)):
        if (snapshot := await table.snapshot()).engine is not STANDARD:
            break
        faction = next(iter(await table.waiting()))
        text = STANDARD.write_order(decide(Level.EASY, STANDARD.seat_view(snapshot.state, faction), seed))
        seen = await server.use(table.players[faction], table.channel, "scythe order", text=text)
        if "My panel" not in seen.labels:  # it asks before a sixth star
            await table.tap(faction, seen, seen.labels[0])
        turns += text == "end"
    posts = list(takewhile(lambda post: "🏆" not in post.text, table.posts()[before:]))
    assert sum(bool(post.pictures) for post in posts) == turns > 5
    for post in posts:
        assert post.text.removeprefix("⚔️ ").startswith("<@") or "### ⚔️ Combat" in post.text
        plain = not re.search("[⚔🧭🏭🎯⭐]", post.text)
        assert len(post.text.splitlines()) <= (12 if not plain else 6 if post.pictures else 2), post.text
    assert (snapshot.engine is not STANDARD) == depth(False, True)
