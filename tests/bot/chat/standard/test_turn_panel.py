"""A turn of the first half is one visit and one panel."""

import re

import pytest

from tests.bot.chat.standard.tapping import ATTACK, BIDDING, ON_A_TOKEN, ON_THE_FACTORY, crowded
from tests.bot.driver import NEW_GAME

FIVE_STARS = 'stars = ["combat", "combat", "power", "popularity", "objective"]'
FIVE_COMBATS = 'stars = ["combat", "combat", "combat", "combat", "combat"]'


def on_five_stars(position):
    return position.replace("objectives = [4, 12]", FIVE_STARS)


async def turn_from_the_post(table, faction, *labels):
    """Play a whole turn, and count its taps with the one that opens the panel."""
    screen = await table.tap(faction, table.last, "Take my turn", *labels)
    assert "🚫" not in screen.text
    assert (await table.state()).public.turn != faction
    return 1 + len(labels)


async def test_the_panel_opens_on_the_mat_with_each_column_and_why_one_is_closed(server):
    drawn = []
    server.fakes.pictures["mat"] = lambda scene, faction: drawn.append(faction) or b"a mat"
    table = await server.first_half(crowded(nordic='last_column = "trade"\ncoins = 0'))
    screen = await table.panel("nordic")

    assert drawn == ["nordic"]
    assert "Patriotic mat" in screen.pictures[0].description
    assert screen.labels[:4] == ["Move", "Bolster", "Produce", "Factory"]
    assert "Trade is closed: you chose it last turn" in screen.text
    assert "**Bolster** +2 power or +1 card, for 1 coin (you cannot pay)" in screen.text
    assert "then deploy for 4 metal, +3 coins ✅" in screen.text
    assert "Bolster costs 1 coin, and you have 0 coins" in (await table.tap("nordic", screen, "Bolster")).text


@pytest.mark.parametrize(
    "labels",
    [
        ("Move", "+1 coin", "Move 3 units", "Build", "End turn"),
        ("Bolster", "+1 card", "Riverwalk", "B6", "End turn"),
        ("Trade", "1 food, 1 oil", "Mill", "B6", "End turn"),
        ("Produce", "1 wood, 1 oil", "Deploy", "+2 power", "End turn"),
        ("Factory", "Use it, with card 2", "3 oil", "End turn without moving"),
    ],
    ids=lambda labels: labels[0],
)
async def test_a_turn_with_no_movement_takes_at_most_six_taps_with_its_bottom_action(server, labels):
    table = await server.first_half(crowded())
    before = (await table.state()).public.player
    assert await turn_from_the_post(table, "nordic", *labels) <= 6
    after = (await table.state()).public.factions["nordic"]
    improved = [getattr(before, one) != getattr(after, one) for one in ("upgrades", "mechs", "structures", "recruits")]
    assert sum(improved) == (labels[0] != "Factory")


@pytest.mark.parametrize(
    ("more", "last"),
    [("", "End turn"), ('upgrades = ["move"]\ndiscounts = { build = 1 }', "Stop and end turn")],
    ids=["both moves used", "a move left"],
)
async def test_moving_two_loaded_units_takes_at_most_nine_taps(server, more, last):
    table = await server.first_half(crowded(nordic=more).replace("oil = 2, metal", "oil = 1, metal"))
    labels = ("Move", "Mech E5", "F6", "All", "Worker B6", "B7", "All", last)
    assert await turn_from_the_post(table, "nordic", *labels) <= 9
    assert (await table.state()).public.factions["nordic"].workers == ("B5", "B7", "F6", "F6")


async def test_a_payment_is_proposed_when_it_matters_and_simply_made_when_it_does_not(server):
    table = await server.first_half(crowded())
    two_piles = await table.tap("nordic", None, "Bolster", "Skip to deploy")
    assert "2 from B5 and 2 from E5" in two_piles.text
    assert "Pay otherwise…" in two_piles.labels
    one_pile = await table.tap("nordic", None, "Trade", "Skip to build")
    assert "Pay otherwise…" not in one_pile.labels
    assert "would pay" not in one_pile.text


async def test_paying_for_the_coins_alone_first_says_why_one_would(server):
    table = await server.first_half(crowded())
    asked = await table.tap("nordic", None, "Produce", "Skip to enlist", "Only the coins…")
    assert "Pay 3 food for +2 coins alone, and not enlist?" in asked.text
    assert "put off a sixth star" in asked.text
    before = (await table.state()).public.player
    await table.tap("nordic", asked, "Pay, but do not enlist")
    after = (await table.state()).public.player
    assert (after.coins, after.recruits) == (before.coins + 2, before.recruits)


async def test_the_likeliest_answer_comes_first(server):
    table = await server.first_half(crowded().replace("wood = 4", "wood = 2"))
    assert (await table.tap("nordic", None, "Trade")).labels[0] == "2 wood ✅"  # just enough to build
    assert (await table.tap("nordic", None, "Move", "Character")).labels[0] == "E4 · Factory"


async def test_the_panel_marks_what_would_make_the_bottom_action_affordable(server):
    position = crowded().replace("wood = 4", "wood = 3").replace("food = 3", "food = 1")
    table = await server.first_half(position.replace('workers = ["B5", "B6", "E5"', 'workers = ["B5", "C6", "C6"'))
    panel = await table.panel("nordic")
    assert "then build for 4 wood ✅ if you trade for it" in panel.text
    assert "then enlist for 3 food, +2 coins\n" in panel.text  # the food on B6 is left behind
    traded = await table.tap("nordic", panel, "Trade")
    marked = {label.removesuffix(" ✅") for label in traded.labels if "✅" in label}
    assert marked == {"2 wood", "1 food, 1 wood", "1 wood, 1 metal", "1 wood, 1 oil"}
    assert "✅ **Build" in (await table.tap("nordic", traded, "1 food, 1 wood")).text


async def test_a_production_that_pays_for_the_bottom_action_is_marked(server):
    position = crowded().replace("food = 3", "food = 2")
    table = await server.first_half(position.replace('"B6", "E5", "E5"]', '"B6", "C6", "E5"]'))
    assert "✅ if you produce for it" in (await table.panel("nordic")).text
    for label in (await table.tap("nordic", None, "Produce")).labels:
        assert ("✅" in label) == ("C6" in label)


async def test_no_village_is_proposed_once_all_workers_are_out(server):
    workers = '"B6", "B4", "B4", "B4", "B4", "B7", "E5"]\nstars = ["workers"]'
    table = await server.first_half(crowded().replace('"B6", "E5", "E5"]', workers))
    offered = [label for label in (await table.tap("nordic", None, "Produce")).labels if " · " in label]
    assert sorted(label.partition(" · ")[2] for label in offered) == ["B5 B6", "B5 E5", "B6 E5"]


async def test_a_gain_that_would_bring_nothing_is_warned_of(server):
    table = await server.first_half(crowded().replace("power = 6", 'power = 16\nstars = ["power"]'))
    await table.play("nordic: forgo cards")
    asked = await table.tap("nordic", None, "Bolster")
    assert "⚠️ Your power is at its limit." in asked.text
    assert "⚠️ You forgo all gains of cards." in asked.text
    assert "⚠️" not in (await table.tap("nordic", None, "Trade")).text


@pytest.mark.parametrize(
    ("taps", "summed"),
    [
        (("Trade", "One by one", "Oil", "B5"), "oil on B5"),
        (("Produce", "One by one", "E5", "1"), "1 metal on E5"),
        (("Produce", "One by one", "B6"), "1 oil on B6"),
        (("Move", "Mech E5", "F6", "Choose", "1 worker", "0 metal"), "1 worker"),
        (("Trade", "Skip to", "Mill"), "mill"),
        (("More…", "Give coins", "Saxony"), "to Saxony"),
    ],
)
async def test_a_question_repeats_the_answers_so_far(server, taps, summed):
    table = await server.first_half(crowded())
    assert (await table.tap("nordic", None, *taps)).text.endswith(f"So far: {summed}.")


async def test_a_large_hand_is_written_by_value(server):
    table = await server.first_half(crowded().replace("[2, 3, 5]", "[2, 2, 2, 2, 2, 3, 3, 3, 5]"))
    assert "cards 2 (×5), 3 (×3), 5 ·" in (await table.panel("nordic")).text


async def test_an_encounter_is_shown_to_all(server):
    table = await server.first_half(crowded("polania"))
    await table.play(*ON_A_TOKEN)
    for faction in ("polania", "nordic"):
        assert "Pay 2 coins for 4 food" in (await table.panel(faction)).text


async def test_the_factorys_offer_is_shown_only_to_its_seat(server):
    table = await server.first_half(crowded("albion"))
    await table.play(*ON_THE_FACTORY)
    for faction in ("albion", "nordic"):
        assert ("Pay 1 combat card for 3 coins" in (await table.panel(faction)).text) == (faction == "albion")


async def test_a_neighbours_recruit_is_paid_without_a_question(server):
    recruit = 'power = 3\nrecruits = ["upgrade"]\nbonuses = ["coins"]\n'
    table = await server.first_half(NEW_GAME + recruit + "[resources]\nD7 = { oil = 3 }")
    await table.tap("rusviet", None, "Bolster", "+2 power", "Move 3 units", "Build")
    assert (await table.state()).public.factions["saxony"].power == 4
    assert list(await table.waiting()) == ["rusviet"]


async def test_a_mechs_load_is_offered_as_all_none_or_chosen_after_a_map_of_its_reach(server, scenes):
    table = await server.first_half(crowded())
    where = await table.tap("nordic", None, "Move", "Mech E5")
    assert (scenes[-1].origin, scenes[-1].highlights["D6"]) == ("E5", "combat")
    assert "to take D6 from Saxony" in where.text
    load = await table.tap("nordic", where, "F6")
    assert load.labels[:3] == ["All: 2 workers, 3 metal, 2 oil", "Nothing", "Choose…"]


async def test_steps_are_taken_back_one_at_a_time(server):
    table = await server.first_half(crowded())
    start = await table.state()
    screen = await table.tap("nordic", None, "Bolster", "+2 power", "Riverwalk", "B6")
    for offered in ("Take nothing", "Pay otherwise…", "+2 power", "Trade"):
        screen = await table.tap("nordic", screen, "Undo")
        assert offered in screen.labels
    assert await table.state() == start
    assert "Undo" not in screen.labels


async def test_nothing_is_taken_back_freely_once_something_is_revealed(server):
    table = await server.first_half(crowded("polania"))
    screen = await table.tap("polania", None, "Move", "Character", "E2")
    assert "Undo" in screen.labels
    assert "your moves are final" in screen.text
    screen = await table.tap("polania", screen, "Stop, and see the encounter card")
    assert "Undo" not in screen.labels


async def test_the_panel_says_when_an_objective_holds_and_warns_before_it_goes_unused(server):
    table = await server.first_half(crowded(nordic="coins = 19").replace("oil = 2, metal", "metal"))
    assert "holds" not in (await table.panel("nordic")).text
    screen = await table.tap("nordic", None, "Move", "+1 coin")
    assert "**Objective 12 holds:** 20 or more coins" in screen.text
    assert "⚠️ Objective 12 holds" in (await table.tap("nordic", screen, "End turn")).text


async def test_an_objective_that_ends_the_actions_warns_of_it(server):
    table = await server.first_half(crowded(nordic="coins = 20"))
    assert "No action may follow" in (await table.tap("nordic", None, "Move", "⭐")).text


async def test_the_panel_warns_before_a_turn_ends_with_an_affordable_bottom_action_unused(server):
    table = await server.first_half(crowded())
    warned = await table.tap("nordic", None, "Bolster", "+2 power", "End turn")
    assert "⚠️ You can still deploy for 4 metal, +3 coins" in warned.text
    assert (await table.state()).public.turn == "nordic"
    await table.tap("nordic", warned, "End turn anyway")
    assert (await table.state()).public.turn == "togawa"


async def test_the_scores_that_a_sixth_star_would_give_are_shown_first(server):
    table = await server.first_half(on_five_stars(crowded()), kind="standard")
    asked = await table.tap("nordic", None, "Bolster", "+2 power", "Riverwalk", "B6")
    assert "This places your sixth star" in asked.text
    assert "division" not in asked.text
    assert (await table.state()).public.result is None

    await table.tap("nordic", asked, "Place the sixth star")
    for standing in (await table.state()).public.result.standings:
        assert f"{standing.faction.label} **{standing.score}**" in asked.text


async def test_the_divisions_that_a_sixth_star_would_give_are_those_of_the_war(server):
    table = await server.first_half(on_five_stars(crowded()))
    asked = await table.tap("nordic", None, "Bolster", "+2 power", "Riverwalk", "B6")
    await table.tap("nordic", asked, "Place the sixth star")
    promised = re.findall(r"(\w+) \*\*\d+\*\* · (\d+) divisions for the war", asked.text)
    assert len(promised) == len(table.players)
    for name, divisions in promised[:3]:  # the others have none left to deploy
        placed = sum((await table.state()).public.armies[name.lower()].divisions.values())
        assert f"Deploy {int(divisions) - placed} division" in (await table.panel(name.lower())).text


async def test_a_sixth_star_that_a_recruit_would_give_a_neighbour_is_shown_first(server):
    rival = 'power = 15\nrecruits = ["upgrade"]\nbonuses = ["coins"]\n'
    rival += FIVE_COMBATS + "\n"
    table = await server.first_half(NEW_GAME + rival + "[resources]\nD7 = { oil = 3 }")
    asked = await table.tap("rusviet", None, "Bolster", "+2 power", "Move 3 units", "Build")
    assert "This places Saxony's sixth star" in asked.text


async def test_the_scores_that_a_won_combat_would_give_are_shown_before_it_opens_and_before_a_bid(server):
    table = await server.first_half(crowded(saxony=FIVE_COMBATS), kind="standard")
    await table.play(*ATTACK[:3])
    asked = await table.tap("nordic", None, "Fight")
    assert "If Saxony wins here, a sixth star ends Scythe" in asked.text
    await table.tap("nordic", asked, "Fight", "Hold", "Nothing", "Seal")
    asked = await table.tap("saxony", None, "Another bid", "1 power", "No card")
    assert "If you win here" in asked.text
    await table.tap("saxony", asked, "Seal")
    await table.tap("nordic", None, "A5", "Place the sixth star")
    for standing in (await table.state()).public.result.standings:
        assert f"{standing.faction.label} **{standing.score}**" in asked.text


async def test_bids_show_their_odds_and_are_sealed(server):
    table = await server.first_half(crowded())
    await table.play(*BIDDING)
    attack, defence = await table.panel("nordic"), await table.panel("saxony")
    assert "Saxony has 5 power and 2 cards, and can bid 10 at most" in attack.text
    assert "5 power + card 5 · sure" in attack.labels  # the attacker wins a tie
    assert "Nothing · no chance" in defence.labels
    assert not any("sure" in label for label in defence.labels)
    assert "**10**: sure" in await table.say("nordic", "odds")

    sealed = await table.tap("nordic", attack, "5 power + card 5", "Seal the bid")
    assert "Your sealed bid" in sealed.text
    assert "Undo" not in sealed.labels
    again = await table.panel("saxony")
    assert (again.text, again.labels) == (defence.text, defence.labels)


async def test_the_odds_cover_attacks_and_threats_before_any_combat(server):
    table = await server.first_half(crowded())
    odds = await table.say("nordic", "odds")
    assert "to take D6 from Saxony" in odds
    assert "to hold E5 against Saxony" in odds
    assert "Albion has 3 power and no cards, and can bid 1 at most, once abilities are used" in odds  # artillery
    assert "E5" not in await table.say("nordic", "odds", territory="d6")
    assert "no combat to reckon at H7" in await table.say("nordic", "odds", territory="H7")
    assert "No enemy fighter" in await table.say("crimea", "odds")


async def test_a_step_onto_an_armed_trap_is_confirmed_without_its_penalty(server):
    position = crowded().replace('character = "G7"', 'character = "G7"\ntraps = { F6 = "coins" }')
    table = await server.first_half(position)
    asked = await table.tap("nordic", None, "Move", "Character", "F6", "Nothing")
    assert "F6 has an armed trap" in asked.text
    assert (await table.state()).public.column is None


async def test_a_gift_is_made_once_by_a_double_tap(server):
    table = await server.first_half(crowded())
    asked = await table.tap("nordic", None, "More…", "Give coins", "Saxony", "2")
    _, custom_id, _ = asked.find("Give")
    await table.tap("nordic", asked, "Give")
    assert "earlier moment" in (await server.forge(table.players["nordic"], table.channel, asked, custom_id)).text
    assert (await table.state()).public.player.coins == 4


@pytest.mark.parametrize("kind", ["both", "standard"])
async def test_the_panel_shows_what_each_would_bring_to_the_war_if_there_is_one(server, kind):
    table = await server.first_half(kind=kind)
    for faction in table.players:
        shown = "for the war, if this half ended now: Saxony" in (await table.panel(faction)).text
        assert shown == (kind == "both")


async def test_the_second_bid_of_a_combat_for_a_sixth_star_promises_no_outcome(server):
    table = await server.first_half(crowded(saxony=FIVE_COMBATS).replace('"seaworthy"', '"riverwalk"'))
    await table.play(*BIDDING)
    first = await table.tap("saxony", None, "5 power + card 4")
    await table.play("nordic: bid 3")
    second = await table.tap("saxony", None, "5 power + card 4")
    assert "If you win here" in second.text
    assert (second.text, second.labels) == (first.text, first.labels)


async def test_between_steps_the_panel_says_whether_the_bottom_action_is_still_affordable(server):
    table = await server.first_half(crowded().replace("oil = 2, metal", "metal").replace("food = 3", "oil = 2"))
    for load, said in (("All", "You have 2 oil. ✅ That is enough."), ("Nothing", "You have 0 oil.")):
        screen = await table.tap("nordic", None, "Move", "Worker B6", "B7", load)
        assert f"Then upgrade for 2 oil, +1 coin. {said}\n" in screen.text
        await table.tap("nordic", screen, "Undo", "Undo")


@pytest.mark.parametrize(("faction", "arrival"), [("polania", ON_A_TOKEN), ("albion", ON_THE_FACTORY)])
async def test_numbered_answers_keep_their_order(server, faction, arrival):
    table = await server.first_half(crowded(faction))
    await table.play(*arrival)
    labels = (await table.panel(faction)).labels
    numbers = [int(label.split()[1]) for label in labels if label.startswith(("Option ", "Card "))]
    assert len(numbers) > 1
    assert numbers == sorted(numbers)
