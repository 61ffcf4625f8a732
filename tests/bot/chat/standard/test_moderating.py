"""/gm in the first half, and across the handover."""

import re

import pytest

from rules.standard.overrides.keys import KEYS, TABLE_KEYS
from tests.bot.chat.standard.test_commands import FIVE_STARS, THREE, play_script
from tests.bot.driver import NEW_GAME
from tests.bot.moderating import announcements, overrule, preview
from tests.bot.wars import FRONT

pytestmark = pytest.mark.usefixtures("inline_sql")

# The faction or None for the table, the key, the value as typed, and what the preview and the announcement say.
FACTS = [
    ("albion", "mat", "Militant", "Albion's mat: mechanical → militant"),
    ("albion", "coins", "9 coins", "Albion's coins: 6 → 9"),
    ("albion", "auction_price", "5", "Albion's auction price: 0 → 5"),
    ("albion", "power", "4", "Albion's power: 3 → 4"),
    ("albion", "popularity", "seven", "Albion's popularity: 3 → 7"),
    ("albion", "cards", "2", "Albion's cards: 0 → 2"),
    ("albion", "hand", "4 4 3", "knows a secret of Albion"),
    ("albion", "character", "b2", "Albion's character: B3 → B2"),
    ("albion", "workers", "b2 x2, home", "Albion's workers: B2 B3 → A2 B2 B2"),
    ("albion", "mechs", "B2 with abilities sword", "Albion's abilities: none → sword"),
    ("albion", "abilities", "shield", "Albion's abilities: sword → shield"),
    ("albion", "structures", "mill on B2", "Albion's mill: none → B2"),
    ("albion", "flags", "C2", "Albion's flags: none → C2"),
    ("albion", "upgrades", "move with discounts enlist=1", "Albion's upgrades: none → move"),
    ("albion", "discounts", "enlist=0 build=1", "Albion's discounts: enlist=1 → build=1"),
    ("albion", "recruits", "deploy with bonuses coins", "Albion's recruits: none → deploy"),
    ("albion", "bonuses", "pop", "Albion's bonuses: coins → popularity"),
    ("albion", "stars", "combat", "Albion's stars: none → combat"),
    ("albion", "objectives", "19 secret", "knows a secret of Albion"),
    ("albion", "factory_card", "11", "Albion's factory card: none → 11"),
    ("albion", "last_column", "Trade", "Albion's last column: none → trade"),
    ("albion", "forgo", "coins", "knows a secret of Albion"),
    ("togawa", "traps", "H6 power", "Togawa's armed traps: none → H6"),
    ("togawa", "sprung", "G6 cards", "Togawa's sprung traps: none → G6=cards"),
    (None, "resources", "b5 1 food", "Resources on B5: 3 metal 2 oil → 1 food"),
    (None, "encounters", "C7 E6", "→ C7 E6"),
    (None, "structure_bonus", "straight line", "→ straight line"),
    (None, "first", "togawa", "Nordic → Togawa"),
    (None, "factory_offer", "1 3 secret", "knows a secret of the table"),
    (None, "encounter_deck", "3 17", "knows a secret of the table"),
    (None, "deck", "2", "knows a secret of the table"),
    (None, "discards", "2", "Discards: none → 2"),
]


async def moderated(server, file=NEW_GAME, **options):
    return await server.first_half(file, **options), server.member("moderator", manage_guild=True)


async def test_any_fact_is_previewed_set_and_announced(server, depth):
    assert {key for _, key, _, _ in FACTS} == {*KEYS, *TABLE_KEYS}
    table, moderator = await moderated(server, THREE)
    for faction, key, value, told in depth([*FACTS[:10], *FACTS[-2:]], FACTS):
        before, whose = await table.state(), {"faction": faction} if faction else {}
        shown = await preview(table, moderator, "set" if faction else "table", what=key, value=value, **whose)
        assert told in shown.text
        assert await table.state() == before
        await table.tap(moderator, shown, "Confirm")
        assert told in announcements(table)[-1].text
        assert await table.state() != before


async def test_the_keys_of_the_half_in_play_are_suggested_with_their_public_values(server):
    table, moderator = await moderated(server, THREE)
    assert await table.suggested(moderator, "gm set", "what") == sorted(KEYS)
    for key in KEYS:
        now, *_ = await table.suggested(moderator, "gm set", "value", faction="togawa", what=key)
        if KEYS[key].secret:
            assert now == KEYS[key].example
        else:
            assert (
                "already stand" in (await preview(table, moderator, "set", faction="togawa", what=key, value=now)).text
            )
    for key, one in TABLE_KEYS.items():
        offered = await table.suggested(moderator, "gm table", "value", what=key)
        assert offered == [one.example] if one.secret else offered[1:]
    war = await server.table(FRONT, channel=server.guild.create_text_channel("war"))
    assert "divisions" in await war.suggested(moderator, "gm set", "what")
    assert await war.suggested(moderator, "gm table", "value", what="first") == []


async def test_what_cannot_be_done_in_this_half_says_what_can(server):
    table, moderator = await moderated(server)
    war = await server.table(FRONT, channel=server.guild.create_text_channel("war"))
    for where, command, options, cause in [
        (table, "declare", {"winner": "saxony"}, "/gm finish"),
        (table, "truce", {"faction": "saxony", "other": "rusviet", "territories": "E4"}, "no truces"),
        (table, "unseat", {"faction": "saxony", "how": "faction"}, "Hand its seat to the computer"),
        (table, "set", {"faction": "saxony", "what": "divisions", "value": "E4=1"}, "not a thing to set in this half"),
        (table, "set", {"faction": "saxony", "what": "mechs", "value": "H2"}, 'follow the value by "with abilities'),
        (table, "set", {"faction": "saxony", "what": "Factory card", "value": "3 4"}, '"4" is left over'),
        (table, "set", {"faction": "nordic", "what": "coins", "value": "3"}, "Nordic is not in this game"),
        (table, "order", {"faction": "rusviet", "text": "choose trade, end"}, "one at a time"),
        (table, "order", {"faction": "rusviet", "text": "saxony: end"}, "another faction"),
        (war, "finish", {}, "/gm declare"),
        (war, "table", {"what": "first", "value": "saxony"}, "/gm set"),
        (war, "set", {"faction": "saxony", "what": "workers", "value": "E4"}, "not a thing to set in this half"),
    ]:
        shown = await preview(where, moderator, command, **options)
        assert cause in shown.text
        assert not shown.labels
    assert "Only a moderator" in (await preview(table, "rusviet", "finish")).text


async def test_a_turn_is_played_for_a_seat_skipped_and_set(server):
    table, moderator = await moderated(server)
    await overrule(table, moderator, "order", faction="rusviet", text="Rusviet: Choose Trade")
    told = announcements(table)[-1].text
    assert re.findall("^- .*", told, re.MULTILINE) == ["- Rusviet's last column: none → trade"]
    assert await table.suggested(moderator, "gm order", "text", faction="rusviet") == [
        "trade",
        "end",
        "give",
        "forgo",
        "objective",
    ]
    await overrule(table, moderator, "order", faction="rusviet", text="trade 2 oil on D7")
    await overrule(table, moderator, "skip")
    public = (await table.state()).public
    assert (public.turn, public.resources) == ("saxony", {"D7": {"oil": 2}})
    assert table.ids("saxony") <= set().union(*(post.pinged for post in table.posts()[-2:]))
    await overrule(table, moderator, "turn", faction="rusviet", round=4)
    assert (await table.state()).public.round == 4
    await overrule(table, moderator, "undo")
    assert (await table.state()).public == public


async def test_a_combat_is_cancelled(server):
    table, moderator = await moderated(server, THREE)
    await play_script(table, "bid 3 cards 5")
    await overrule(table, moderator, "cancel")
    public = (await table.state()).public
    assert (public.combat, public.factions["togawa"].mechs) == (None, ("F6",))


async def test_a_look_shows_the_secrets_to_the_moderator_alone(server):
    table, moderator = await moderated(server, THREE)
    assert "farms" not in (await preview(table, moderator, "look", faction="togawa")).text
    seen = (await overrule(table, moderator, "look", faction="togawa")).text
    assert "2, 5" in seen
    assert "3 or more farms" in seen
    assert "sees Togawa's hand" in announcements(table)[-1].text
    assert not any("farms" in post.text for post in announcements(table))


async def test_suggestions_and_previews_are_the_same_whatever_the_secrets(server):
    other_secrets = THREE.replace("[2, 3]", "[4, 5]").replace("[12, 1]", "[8, 21]")
    moderator, told = server.member("moderator", manage_guild=True), []
    for name, file in (("one", THREE), ("two", other_secrets)):
        table = await server.first_half(file, channel=server.guild.create_text_channel(name))
        await table.play("nordic: choose bolster")
        seen = [await moderator.autocomplete(table.channel, "gm order", "text", "", faction="nordic")]
        texts = ("objective 12", "objective 8", "bolster cards", "take 4")
        seen += [(await preview(table, moderator, "order", faction="nordic", text=text)).text for text in texts]
        told.append(seen)
    assert told[0] == told[1]


@pytest.mark.parametrize(("kind", "engine", "over"), [("both", "war", False), ("standard", "standard", True)])
async def test_the_half_is_scored_as_it_stands_and_that_is_taken_back(server, kind, engine, over):
    table, moderator = await moderated(server, kind=kind)
    before = (await table.state()).public
    await overrule(table, moderator, "finish")
    latest = await table.snapshot()
    assert (latest.engine.name, latest.status.over) == (engine, over)
    await overrule(table, moderator, "undo")
    assert (await table.state()).public == before
    assert ("export may have shown" in announcements(table)[-1].text) is over
    await table.play("rusviet: bolster power, end")


async def test_scoring_or_skipping_in_mid_turn_does_not_list_the_turns_facts(server):
    table, moderator = await moderated(server)
    await table.play("rusviet: worker D7 E7")
    preview = await table.say(moderator, "gm finish", reason="It is late")
    assert [line.split(":")[0] for line in preview.splitlines() if line.startswith("- ")] == [
        "- The first half is over",
        "- Winner",
    ]
    assert "Movement" not in await table.say(moderator, "gm skip", reason="It is late")


async def test_an_aborted_first_half_has_no_war(server):
    table, moderator = await moderated(server)
    await overrule(table, moderator, "abort")
    assert not (await table.game()).is_open
    assert (await table.snapshot()).engine.name == "standard"


async def to_war(table, moderator):
    """Place Rusviet's sixth star, and have the computer mobilize."""
    asked = await table.server.use(table.players["rusviet"], table.channel, "scythe bolster", gain="power")
    await table.tap("rusviet", asked, asked.labels[0])
    while (await table.state()).public.phase != "war":
        await overrule(table, moderator, "default")
        await table.server.pass_time(1)


async def test_a_rewind_crosses_the_handover_and_the_game_hands_over_again(server):
    table, moderator = await moderated(server, FIVE_STARS)
    await table.play("rusviet: gain, end", "saxony: gain, end")
    await to_war(table, moderator)
    await table.play(f"{(await table.state()).public.turn}: pass")
    for typed, meant in [
        ("round 1", "War, round 1: the start of"),
        ("round 2", "First half, round 2: the start of Rusviet's turn"),
        ("first half round 1 saxony", "First half, round 1: the start of Saxony's turn"),
        ("Scythe, r1", "First half, round 1: the start of Rusviet's turn"),
        ("start of the game", "First half, round 1: the start of Rusviet's turn"),
        ("end of the first half", 'First half, round 2: before Rusviet\'s "bolster power"'),
        ("start", "War, mobilization: before"),
        ("the handover", "War, mobilization: before"),
    ]:
        assert meant in (await moderator.autocomplete(table.channel, "gm rewind", "to", typed))[0]["name"], typed
        assert meant[1:] in (await preview(table, moderator, "rewind", to=typed)).text

    war = (await table.state()).public
    await overrule(table, moderator, "rewind", to="round 2")
    assert "back in its first half" in announcements(table)[-1].text
    await overrule(table, moderator, "undo")
    assert (await table.state()).public == war

    await overrule(table, moderator, "rewind", to="first half round 1 saxony")
    await server.restart()
    await table.play("saxony: trade popularity, end")
    await to_war(table, moderator)
    await table.play(f"{(await table.state()).public.turn}: pass")
    assert (await table.state()).public.armies["saxony"].coins != war.armies["saxony"].coins
