from tests.bot.wars import FINISHED_GAME, SKIRMISH

# The subcommand, its option, what is typed in that, the other options, and what must be offered.
OFFERS = [
    ("corps", "from", "", {}, ["D6", "E5"]),
    ("corps", "to", "", {"from": "e5"}, ["D6", "E4", "F6"]),
    ("corps", "to", "fact", {"from": "E5"}, ["E4"]),
    ("corps", "to", "", {}, []),
    ("corps", "to", "", {"from": "nowhere"}, []),
    ("corps", "divisions", "", {"from": "D6", "to": "G4"}, [2, 1]),
    ("corps", "divisions", "", {"from": "D6", "to": "D7"}, []),
    ("mech", "to", "g4", {"from": "E5"}, ["G4 via D6", "G4 via F6"]),
    ("mech", "to", "D4", {"from": "E5"}, []),
    ("mech", "load", "", {"from": "E5", "to": "F6"}, ["E5=5", "E5=4", "E5=3", "E5=2", "E5=1", "0"]),
    ("mech", "load", "e5=4", {"from": "E5", "to": "G4 via D6"}, ["E5=4 D6=1", "E5=4"]),
    ("airship", "bombard", "", {"to": "E4"}, ["yes", "no"]),
    ("airship", "bombard", "", {"to": "F6"}, ["no"]),
    ("airship", "drop", "", {"to": "E4", "load": "2"}, [2, 1, 0]),
    ("airship", "drop", "", {"to": "D5", "load": "2"}, [0]),
    ("produce", "placement", "", {}, ["D6=5", "E5=5"]),
    ("produce", "placement", "e", {}, ["E5=5"]),
    ("produce", "placement", "E5=2", {}, ["E5=2 D6=3"]),
    ("produce", "placement", "e5=2, d6=", {}, ["E5=2 D6=3"]),
    ("produce", "placement", "E5=2 D6=3", {}, ["E5=2 D6=3"]),
    ("produce", "placement", "E5=6", {}, []),
    ("produce", "placement", "E4=2", {}, []),
    ("bolster", "gain", "", {}, ["power", "cards"]),
    ("fight", "territory", "", {}, []),
    ("bid", "power", "", {}, []),
    ("truce offer", "faction", "", {}, ["saxony"]),
    ("truce offer", "territories", "e4 i", {"faction": "saxony"}, ["E4 I4"]),
    ("truce offer", "territories", "H1 ", {"faction": "saxony"}, []),
    ("truce accept", "faction", "", {}, []),
]


async def test_only_legal_values_are_offered(server):
    table = await server.table(SKIRMISH)
    for command, option, typed, filled, expected in OFFERS:
        offered = await table.suggested("nordic", f"war {command}", option, typed, **filled)
        assert offered == expected, (command, option, typed, filled)


async def test_out_of_turn_only_what_can_be_planned_is_offered(server):
    table = await server.table(SKIRMISH)
    assert await table.suggested("saxony", "war corps", "from") == ["E4"]
    assert await table.suggested("saxony", "war bid", "power") == []


async def test_every_destination_is_offered_before_a_second_way_to_one(server):
    table = await server.table(SKIRMISH)
    offered = await table.suggested("nordic", "war airship", "to")
    assert len(offered) == 25
    assert len({route[:2] for route in offered[:19]}) == 19


async def test_a_bid_is_offered_the_seats_own_power_and_cards(server):
    table = await server.table(SKIRMISH)
    await table.play("nordic: mech E5+4 E4", "nordic: fight E4", "nordic: artillery fire")
    assert await table.suggested("nordic", "war bid", "cards") == ["none", "2", "5", "2 2", "2 5"]
    assert await table.suggested("saxony", "war bid", "cards") == ["none"]
    assert await table.suggested("saxony", "war bid", "power") == [0, 1, 2, 3, 4]


async def test_mobilization_is_offered_whole_orders(server):
    table = await server.table(FINISHED_GAME)
    assert await table.suggested("saxony", "war exchange", "gate") == ["G1"]
    assert await table.suggested("saxony", "war exchange", "give", gate="G1") == ["F3", "G2"]
    await table.play("saxony: exchange G1 F3")
    assert await table.suggested("saxony", "war deploy", "placement") == ["G1=11 H2=10", "G1=21", "G2=21", "H2=21"]
