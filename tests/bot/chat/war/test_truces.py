"""Drawing up a truce by taps, seeing it on a map, and countering it."""

import pytest

from bot.chat.war.words.truces import groups
from rules import Faction, begin, read_war_file
from tests.bot.wars import FINISHED_GAME, FRONT, THREE

SEVEN = THREE + "".join(
    f"[factions.{name}]\ndivisions = {{ {place} = 1 }}\n"
    for name, place in (("nordic", "B5"), ("togawa", "H7"), ("crimea", "H4"), ("albion", "B2"))
)
OFFER = "saxony: truce offer rusviet E4 G1 rounds 5"


async def offers(table):
    return [(one.by, one.to, " ".join(one.territories), one.rounds) for one in (await table.state()).public.offers]


def shown(seen):
    """The words of a message's map that name what the truce covers."""
    (picture,) = seen.pictures
    return picture.description.split(".")[0]


def test_a_border_is_where_two_factions_touch_or_share_a_tunnel():
    war = FRONT.replace("D7 = 1", "D7 = 1, C4 = 1")
    found = groups(begin(read_war_file(war)).state.public, Faction.RUSVIET, Faction.SAXONY)
    assert found["Our border"] == {"E5", "E4", "F6", "C4"}
    assert found["Both sides' gates"] == {"C7", "D7", "E7", "G1", "H2"}
    assert found["Saxony's land"] == {"E4", "F6", "G1"}
    assert "Our border" not in groups(begin(read_war_file(THREE)).state.public, Faction.RUSVIET, Faction.POLANIA)


@pytest.mark.parametrize(
    ("war", "taps", "places", "rounds"),
    [
        (FRONT, ("Truce", "Our border", "Offer 2 rounds"), "E4 E5 F6", 2),
        (FRONT, ("Truce", "The Factory", "Longer…", "Offer 10 rounds"), "E4", 10),
        (SEVEN, ("Truce", "Saxony · saxony player", "Both sides' gates", "Offer 1 round"), "C7 D7 E7 G1 H2", 1),
        (THREE, ("Truce", "Saxony", "My land", "The Factory", "Offer 3 rounds"), "D7 E4 E5", 3),
        (THREE, ("More…", "Offer a truce", "Saxony", "Saxony's land", "Offer 2 rounds"), "E4 F6 G1", 2),
    ],
    ids=["border", "long", "gates", "two groups", "from More"],
)
async def test_a_truce_is_offered_in_five_taps_at_most_and_both_see_it_on_a_map(server, war, taps, places, rounds):
    table = await server.table(war)
    assert len(taps) <= 5
    draft = await table.tap("rusviet", None, *taps[:-1])
    assert await offers(table) == []
    await table.tap("rusviet", draft, taps[-1])
    assert await offers(table) == [("rusviet", "saxony", places, rounds)]

    post, received = table.last, await table.tap("saxony", None, "See Rusviet's offer")
    assert post.labels == received.labels[:3] == ["Accept", "Counter", "Decline"]
    for seen in (draft, post, received):
        assert [word.strip(",") for word in shown(seen).split() if word[1:2].isdigit()] == places.split()


async def test_single_territories_are_listed_by_owner_and_a_second_tap_takes_one_out(server):
    table = await server.table(FRONT)
    singly = await table.tap("rusviet", None, "Truce", "Our border", "Single territories…", "F6 ✓", "B2")
    menus = [row["components"][0].get("placeholder") for row in singly.rows[:-1]]
    assert menus[:3] == ["Your land", "Saxony's land", "Other land, from B2"]
    assert "- Your land: E5\n- Saxony's land: E4\n- Other land: B2" in singly.text

    await server.restart()
    everything = await table.tap("rusviet", singly, "Back", "The whole board")
    assert "- The whole board" in everything.text
    assert not any("Offer" in label for label in (await table.tap("rusviet", everything, "The whole board ✓")).labels)


async def test_a_counter_offer_begins_from_the_offer_and_declines_it(server):
    table = await server.table(THREE)
    await table.play(OFFER)
    post = table.last
    assert "No such offer" in (await table.tap("polania", post, "Counter")).text

    draft = await table.tap("rusviet", post, "Counter", "My land")
    assert "declines Saxony's offer, of 5 rounds" in draft.text
    send = draft.find("Offer 5 rounds")
    await table.tap("rusviet", draft, send)
    assert await offers(table) == [("rusviet", "saxony", "D7 E4 E5 G1", 5)]
    (counter,) = [one for one in table.posts() if one.id > post.id]
    assert (counter.pinged, counter.labels) == (table.ids("saxony"), ["Accept", "Counter", "Decline"])
    call, declined, offered = counter.text.splitlines()
    assert call.endswith("answer this offer.")
    assert ("declined Saxony's offer" in declined, "Rusviet offers Saxony" in offered) == (True, True)
    assert [one.labels for one in table.posts() if one.id == post.id] == [[]]
    assert "earlier moment" in (await server.forge(table.players["rusviet"], table.channel, draft, send[1])).text

    await table.tap("saxony", None, "See Rusviet's offer", "Accept")
    assert set((await table.state()).public.truces[0].last_rounds) == {"D7", "E4", "E5", "G1"}


async def test_a_draft_never_declines_an_offer_that_it_did_not_show(server):
    table = await server.table(FRONT)
    draft = await table.tap("rusviet", None, "Truce", "Our border")
    await table.play(OFFER)
    assert "earlier moment" in (await table.tap("rusviet", draft, "Offer 1 round")).text
    assert await offers(table) == [("saxony", "rusviet", "E4 G1", 5)]


async def test_more_has_room_for_every_kind_of_talk_at_once(server):
    table = await server.table(THREE)
    talk = ("polania: truce offer rusviet D2 1", "rusviet: truce offer saxony E5 1", "saxony: stalemate yes")
    await table.play(OFFER, *talk)
    await table.tap("rusviet", None, "More…", "Answer an offer", "Polania", "Decline")
    assert [one[0] for one in await offers(table)] == ["saxony", "rusviet"]


async def test_the_command_opens_a_draft_if_it_is_not_given_all_the_terms(server):
    table = await server.table(THREE)
    assert (await table.suggested("rusviet", "war truce offer", "territories", faction="saxony"))[0] == "E4 E5 F6"
    draft = await server.use(
        table.players["rusviet"], table.channel, "war truce offer", faction="saxony", territories="e4"
    )
    assert "- Saxony's land: E4" in draft.text
    assert "another faction" in await table.say("rusviet", "war truce offer", faction="rusviet")
    assert "no territory" in await table.say("rusviet", "war truce offer", faction="saxony", territories="H1")


async def test_a_forged_or_untimely_draft_changes_nothing(server):
    table = await server.table(FRONT)
    draft = await table.tap("rusviet", None, "Truce", "Our border")
    head, _, tail = draft.find("Offer 2 rounds")[1].partition("saxony.")
    checksum = tail[tail.index("@") :]
    for forged in (f"rusviet.{tail}", f"saxony.0.2{checksum}", f"saxony.1.11{checksum}", "saxony.1.2", "saxony.zz"):
        answer = await server.forge(table.players["rusviet"], table.channel, draft, head + forged)
        assert "🚫" in answer.text or "earlier moment" in answer.text
    assert await offers(table) == []

    mobilizing = await server.table(FINISHED_GAME, channel=server.guild.create_text_channel("early"))
    assert "Truce" not in (await mobilizing.panel("rusviet")).labels
    assert "🚫" in await mobilizing.say("rusviet", "war truce offer", faction="saxony")
