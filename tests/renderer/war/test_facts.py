"""Every public fact changes the picture, in the place where a player would look for it, and no secret does."""

from dataclasses import replace

import pytest
from PIL import Image, ImageColor

import rules
from renderer import Scene, alt_text, draw_map
from renderer.board.heading import HEADLINE_BOX, draw_heading
from renderer.board.land.hexes import around, border, centre
from renderer.drawing.geometry import between, shifted
from renderer.drawing.palette import COLOURS, MUTED, RIVER
from renderer.war.map import compose, layout_of, standings
from rules import Faction, HouseRules
from rules.core import board
from rules.core.factions import Action, Penalty, Structure
from rules.war.state import Battle, Ending, Offer, Phase, Result, Stage, Truce
from tests.renderer.looking import assert_all_differ, hex_of
from tests.renderer.war.positions import SKIRMISH, begin, mobilized

RUSVIET, TOGAWA, CRIMEA, ALBION = Faction.RUSVIET, Faction.TOGAWA, Faction.CRIMEA, Faction.ALBION
STATE = begin(SKIRMISH)
WAR = STATE.public


def each(faction, key, *values, start=WAR):
    return [start.with_army(faction, **{key: value}) for value in values]


def truces(place, *pairs):
    return replace(WAR, truces=tuple(Truce(pair, {place: 3}) for pair in pairs))


def ruled(**house_rules):
    return replace(WAR, house_rules=HouseRules(**house_rules))


def ended(*result):
    return replace(WAR, phase=Phase.OVER, result=Result(*result))


ATTACK = WAR.with_army(RUSVIET, divisions={"G6": 3})
OVERHEAD = WAR.with_army(TOGAWA, airship="E7")
ON_THE_BOARD = {
    "divisions": ("E4", each(RUSVIET, "divisions", {}, {"E4": 13}, {"E4": 112})),
    "owner": ("F4", [WAR.with_army(faction, divisions={"F4": 1}) for faction in WAR.armies]),
    "mechs": ("E4", each(RUSVIET, "mechs", (), ("E4",) * 2, ("E4",) * 3, ("E4",) * 4)),
    "character": ("E4", each(RUSVIET, "character", "E4")),
    "at home": ("D8", [*each(RUSVIET, "character", "E4"), *each(RUSVIET, "mechs", ("D8",))]),
    "airship at home": ("D8", each(RUSVIET, "airship", "D8")),
    "wayfare": ("A5", each(CRIMEA, "character", "A5") + each(CRIMEA, "mechs", ("A5",))),
    "load": ("E7", each(RUSVIET, "aboard", 1, 10)),
    "two airships": ("E7", each(TOGAWA, "aboard", 0, 4, start=OVERHEAD)),
    "structure": ("E4", each(RUSVIET, "structures", *({kind: "E4"} for kind in Structure))),
    "structure's owner": ("E4", [WAR.with_army(one, structures={Structure.MINE: "E4"}) for one in WAR.armies]),
    "tokens": (
        "F4",
        each(ALBION, "flags", ("F4",)) + each(TOGAWA, "traps", ("F4",)) + each(TOGAWA, "sprung", {"F4": Penalty.COINS}),
    ),
    "truce": ("E4", [truces("E4", (RUSVIET, other)) for other in (TOGAWA, CRIMEA)]),
    "two truces": ("E4", [truces("E4", (RUSVIET, TOGAWA)), truces("E4", (RUSVIET, TOGAWA), (CRIMEA, RUSVIET))]),
    "attacker": ("G6", each(RUSVIET, "mechs", (), ("G6",), start=ATTACK) + each(RUSVIET, "divisions", {"G6": 5})),
    "defender": ("G6", [ATTACK, ATTACK.with_army(TOGAWA, character="G6"), replace(ATTACK, turn=TOGAWA)]),
    "river gate": ("C7", [ruled(river_gate=False)]),
    "gate of a faction that is out": ("B2", each(ALBION, "in_war", False)),
}
IN_THE_STANDINGS = {
    **{key: each(RUSVIET, key, 7, 8) for key in ("coins", "power", "hand_size", "recruitment_pool", "trophies")},
    "last action": each(RUSVIET, "last_action", *Action),
    "points": each(RUSVIET, "divisions", {"E4": 1}),
    "target": [
        ruled(victory_points=30),
        ruled(target_per_faction=2),
        replace(ruled(target_falls_after=1), round=2),
    ],
    "out": each(ALBION, "in_war", False),
    "turn": [replace(WAR, turn=CRIMEA)],
    "truce": [replace(WAR, truces=(Truce((RUSVIET, TOGAWA), {"E4": last}),)) for last in (3, 4)],
    "offer": [replace(WAR, offers=(Offer(RUSVIET, to, ("E4",), 2, 2),)) for to in (TOGAWA, CRIMEA)],
    "votes": [replace(WAR, votes=(one,)) for one in (RUSVIET, TOGAWA)],
    "deployment pool": each(RUSVIET, "deployment_pool", 5, 6, start=replace(WAR, phase=Phase.MOBILIZATION)),
}


@pytest.mark.parametrize("fact", ON_THE_BOARD)
def test_the_hex_shows(fact):
    place, variants = ON_THE_BOARD[fact]
    assert_all_differ([hex_of(Scene(public), place) for public in (WAR, *variants)])


@pytest.mark.parametrize("fact", IN_THE_STANDINGS)
def test_the_standings_show(fact):
    assert_all_differ([standings(Scene(public)) for public in (WAR, *IN_THE_STANDINGS[fact])])


def heading(public):
    picture = Image.new("RGB", HEADLINE_BOX[2:])
    draw_heading(picture, layout_of(Scene(public)).heading)
    return picture.crop(HEADLINE_BOX)


def test_the_heading_shows_the_phase_the_round_the_turn_and_the_result():
    variants = [
        *(replace(WAR, **change) for change in ({}, {"round": 2}, {"turn": CRIMEA}, {"phase": Phase.MOBILIZATION})),
        *(ruled(round_limit=limit) for limit in (10, 15)),
        replace(ATTACK, battle=Battle("G6", RUSVIET, TOGAWA, Stage.BIDS)),
        *(
            ended(ending, RUSVIET)
            for ending in (Ending.POINTS, Ending.LAST_FACTION, Ending.ROUND_LIMIT, Ending.DECLARED)
        ),
        *(ended(ending, None) for ending in (Ending.STALEMATE, Ending.ROUND_LIMIT, Ending.DECLARED, Ending.ABORTED)),
        ended(Ending.POINTS, TOGAWA),
        ended(Ending.POINTS, TOGAWA, CRIMEA),
        ended(Ending.POINTS, TOGAWA, None, True),
    ]
    assert_all_differ([heading(public) for public in variants])


def test_the_title_and_the_names_are_shown():
    scenes = Scene(WAR), Scene(WAR, "Friday"), Scene(WAR, names={RUSVIET: "Ann"}), Scene(WAR, names={TOGAWA: "Ann"})
    assert_all_differ([compose(scene) for scene in scenes])


def test_a_band_runs_along_each_frontier_and_not_between_a_factions_own_territories():
    public = mobilized(list(Faction)).public
    picture = compose(Scene(public))
    for place, owner in public.control.items():
        for other in (around(place)[1], around(place)[4]):  # east and west, where no label lies
            if other in board.TERRAIN and {place, other} not in board.RIVERS:
                spot = between(centre(place), centre(other), 0.448)
                banded = picture.getpixel(spot) == ImageColor.getrgb(COLOURS[owner].fill)
                assert banded == (public.control.get(other) is not owner), (place, other)


def test_a_river_does_not_hide_the_band():
    public = mobilized(list(Faction)).public
    picture = compose(Scene(public))
    banks = [
        (place, other)
        for place in public.control
        for other in around(place)[1::3]
        if other in board.ACROSS_RIVER[place]
    ]
    assert len(banks) > 5
    for place, other in banks:
        owner = public.control[place]
        spot = shifted(between(centre(place), centre(other), 0.412), 0, -42)
        banded = picture.getpixel(spot) == ImageColor.getrgb(COLOURS[owner].fill)
        assert banded == (public.control.get(other) is not owner), (place, other)


def test_rivers_run_where_the_rules_have_them():
    picture = compose(Scene(mobilized(list(Faction)).public))
    for place, neighbours in board.NEIGHBOURS.items():
        for other in neighbours:
            wet = picture.getpixel(between(*border(place, other), 0.5)) == ImageColor.getrgb(RIVER)
            assert wet == ({place, other} in board.RIVERS), (place, other)


def test_bases_of_factions_not_in_the_war_are_muted():
    picture = compose(Scene(WAR.with_army(ALBION, in_war=False)))
    for faction, base in board.BASE.items():
        colours = COLOURS[faction] if faction in (RUSVIET, TOGAWA, CRIMEA) else MUTED
        assert picture.getpixel(shifted(centre(base), -6, -46)) == ImageColor.getrgb(colours.fill), faction


def test_no_secret_is_shown():
    other = begin(SKIRMISH.replace("seed = 1", "seed = 2").replace("[2, 5]", "[3, 4]").replace('"power"', '"coins"'))
    assert all(getattr(other.secrets, key) != getattr(STATE.secrets, key) for key in ("deck", "hands", "penalties"))
    assert draw_map(Scene(other.public)) == draw_map(Scene(WAR))
    assert alt_text(Scene(other.public)) == alt_text(Scene(WAR))


def test_a_sealed_deployment_is_not_shown():
    state = mobilized([RUSVIET, TOGAWA])
    pool = state.public.armies[RUSVIET].deployment_pool
    orders = [rules.read_order(RUSVIET, f"deploy {gate}={pool}") for gate in ("D7", "E7")]
    first, second = (compose(Scene(rules.apply(state, order).state.public)) for order in orders)
    assert first == second
