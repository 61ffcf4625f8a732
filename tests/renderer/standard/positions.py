"""Positions of the first half to draw."""

from dataclasses import replace

from rules.core.board import ENCOUNTERS, LAND
from rules.core.factions import ABILITIES, Ability, Faction, Penalty, Structure
from rules.core.house_rules import HouseRules
from rules.standard.orders import Load
from rules.standard.state import Arrival, Encounter, Movement, Player, PublicView
from rules.standard.terms import BonusTile, BottomAction, Column, Currency, MatName, Resource, Slot, Star, Unit

RUSVIET, TOGAWA, CRIMEA, ALBION = Faction.RUSVIET, Faction.TOGAWA, Faction.CRIMEA, Faction.ALBION
FOOD, WOOD, METAL, OIL = Resource

MIDGAME = PublicView(
    HouseRules(),
    {
        RUSVIET: Player(
            mat=MatName.PATRIOTIC,
            character="E4",
            workers=("D7", "D7", "E6", "E7", "E7"),
            mechs=("E6",),
            abilities=(Ability.SPEED,),
            structures={Structure.MILL: "E7"},
            coins=14,
            power=7,
            popularity=8,
            hand_size=2,
            upgrades=(Slot.PRODUCE, Slot.POWER),
            discounts={BottomAction.DEPLOY: 2},
            recruits=(BottomAction.ENLIST,),
            bonuses=(Currency.COINS,),
            stars=(Star.COMBAT,),
            factory_card=2,
            last_column=Column.TRADE,
        ),
        TOGAWA: Player(
            mat=MatName.MILITANT, character="G6", workers=("G7", "H7"), traps=("G6",), coins=4, popularity=3
        ),
        CRIMEA: Player(mat=MatName.INNOVATIVE, character="I3", workers=("H4", "I4"), power=5, last_column=Column.MOVE),
        ALBION: Player(mat=MatName.AGRICULTURAL, character="B4", workers=("B2", "B3"), flags=("B4",), coins=7),
    },
    turn_order=(RUSVIET, TOGAWA, CRIMEA, ALBION),
    turn=TOGAWA,
    structure_bonus=BonusTile.TOUCHING_LAKES,
    round=9,
    resources={"E6": {OIL: 2}, "E7": {METAL: 3, FOOD: 1}, "H4": {FOOD: 2}, "D4": {WOOD: 1}},
    encounters=tuple(sorted(ENCOUNTERS - {"E6", "G6", "B4"})),
)


def changed(faction, start=MIDGAME, **changes):
    return start.with_player(faction, changes)


def worst_hex(place="F6"):
    """Eight workers, four mechs, the character, a structure, a trap and all four resources, under a full attack."""
    army = {"workers": (place,) * 8, "mechs": (place,) * 4, "character": place}
    public = changed(TOGAWA, changed(RUSVIET, structures={Structure.MILL: place}, **army), **army)
    return replace(
        changed(TOGAWA, public, sprung={place: Penalty.COINS}),
        resources={**public.resources, place: {FOOD: 12, WOOD: 3, METAL: 10, OIL: 8}},
        movement=Movement(arrivals=(Arrival(Unit.MECH, "G6", place, Load()),)),
    )


def full_board():
    """Seven factions with every piece out and far apart, resources everywhere, and an open encounter."""
    land, players = sorted(LAND), {}
    for index, (faction, mat) in enumerate(zip(Faction, MatName, strict=True)):
        own = land[index::7]
        players[faction] = Player(
            mat=mat,
            character=own[0],
            workers=tuple(own * 2)[:8],
            mechs=tuple(own[:4]),
            abilities=ABILITIES[faction],
            structures=dict(zip(Structure, own, strict=False)),
            coins=100 + index,
            power=16,
            popularity=18,
            hand_size=6,
            upgrades=tuple(Slot),
            recruits=tuple(BottomAction),
            bonuses=tuple(Currency),
            stars=tuple(Star)[:5],
            factory_card=index + 1,
            last_column=Column.PRODUCE,
        )
    resources = {place: dict.fromkeys(tuple(Resource)[index % 4 :], 10 + index) for index, place in enumerate(land)}
    return replace(
        MIDGAME, factions=players, turn_order=tuple(Faction), resources=resources, encounter=Encounter(28, "G6")
    )
