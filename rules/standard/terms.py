"""The names of things in the first half, and of what its questions ask for."""

from collections.abc import Mapping
from enum import StrEnum

# The names of things in the first half. Their values are written in files, orders and stored states.


class Resource(StrEnum):
    """What lies on territories and pays for bottom actions (rule S1.5)."""

    FOOD = "food"
    WOOD = "wood"
    METAL = "metal"
    OIL = "oil"


class Currency(StrEnum):
    """What a faction holds itself. These are also the one-time bonuses, and the gains that it may forgo."""

    COINS = "coins"
    POWER = "power"
    POPULARITY = "popularity"
    CARDS = "cards"


class Unit(StrEnum):
    """What moves (rule S1.4). Mechs and the character are fighters."""

    WORKER = "worker"
    MECH = "mech"
    CHARACTER = "character"


class MatName(StrEnum):
    """A player mat. They are listed by rank."""

    INDUSTRIAL = "industrial"
    ENGINEERING = "engineering"
    MILITANT = "militant"
    PATRIOTIC = "patriotic"
    INNOVATIVE = "innovative"
    MECHANICAL = "mechanical"
    AGRICULTURAL = "agricultural"

    @property
    def label(self) -> str:
        return self.capitalize()


class Column(StrEnum):
    """What a faction chooses as its turn begins (rule S2.1)."""

    MOVE = "move"
    BOLSTER = "bolster"
    TRADE = "trade"
    PRODUCE = "produce"
    FACTORY = "factory"

    @property
    def label(self) -> str:
        return self.capitalize()


class Row(StrEnum):
    """One of the two actions of a column (rule S2.2)."""

    TOP = "top"
    BOTTOM = "bottom"


class Slot(StrEnum):
    """A value of a top action that an upgrade raises (section S3)."""

    MOVE = "move"
    COINS = "coins"
    POWER = "power"
    CARDS = "cards"
    POPULARITY = "popularity"
    PRODUCE = "produce"


class BottomAction(StrEnum):
    """An action that is paid for in resources (section S4)."""

    UPGRADE = "upgrade"
    DEPLOY = "deploy"
    BUILD = "build"
    ENLIST = "enlist"


class Benefit(StrEnum):
    """A gain that needs a choice, and so is owed (rule S2.4)."""

    UPGRADE = "upgrade"
    DEPLOY = "deploy"
    BUILD = "build"
    ENLIST = "enlist"
    RESOURCES = "resources"
    PRODUCE = "produce"


class Star(StrEnum):
    """What a star is earned for, in the order in which they are placed (rule S9.1)."""

    UPGRADES = "upgrades"
    MECHS = "mechs"
    STRUCTURES = "structures"
    RECRUITS = "recruits"
    WORKERS = "workers"
    POPULARITY = "popularity"
    POWER = "power"
    OBJECTIVE = "objective"
    COMBAT = "combat"


class BonusTile(StrEnum):
    """A structure bonus tile (rule S10.3)."""

    TOUCHING_TUNNELS = "touching_tunnels"
    TOUCHING_LAKES = "touching_lakes"
    TOUCHING_ENCOUNTERS = "touching_encounters"
    ON_TUNNELS = "on_tunnels"
    ON_FARMS_OR_TUNDRA = "on_farms_or_tundra"
    STRAIGHT_LINE = "straight_line"


class FactionAbility(StrEnum):
    """The ability that a faction has from the start."""

    SWIM = "swim"  # rule S5.1
    RELENTLESS = "relentless"  # rule S2.1
    MAIFUKU = "maifuku"  # rule S5.8
    COERCION = "coercion"  # rule S4.1
    DOMINATE = "dominate"  # rule S9.1
    MEANDER = "meander"  # rule S7.3
    EXALT = "exalt"  # rule S5.8


# What the questions of the first half's choice tree ask for.


class Topic(StrEnum):
    """What a question asks for, and so what its options are. The first question is `rules.core.tree.Topic.ORDER`."""

    COLUMN = "column"
    GAIN = "gain"  # "power" or "cards" to bolster, "resources" or "popularity" to trade
    RESOURCE = "resource"  # one more to take, or None to stop
    TERRITORY = "territory"
    PRODUCE_ON = "produce_on"  # one more territory, or None to stop
    PRODUCERS = "producers"  # how many work on the question's place; None is all
    ORIGIN = "origin"  # the hex of the unit to move
    DESTINATION = "destination"
    CARRY_WORKERS = "carry_workers"  # how many, from the question's place
    CARRY_FOOD = "carry_food"
    CARRY_WOOD = "carry_wood"
    CARRY_METAL = "carry_metal"
    CARRY_OIL = "carry_oil"
    YES_OR_NO = "yes_or_no"
    POWER = "power"
    CARDS = "cards"  # a sorted tuple of card values
    CARD = "card"  # the value of the combat card to pay; for coercion, None is no card
    PAYMENT = "payment"  # how many resources come from the question's place
    OPTION = "option"  # of the encounter card
    FACTORY_CARD = "factory_card"
    PENALTY = "penalty"
    SLOT = "slot"
    BOTTOM_ACTION = "bottom_action"
    ABILITY = "ability"
    STRUCTURE = "structure"
    BONUS = "bonus"
    OBJECTIVE = "objective"
    FACTION = "faction"
    COINS = "coins"
    FORGONE = "forgone"  # a sorted tuple of currencies


CARRY: Mapping[Resource, Topic] = {resource: Topic(f"carry_{resource}") for resource in Resource}
