"""What the questions of the first half's choice tree ask for."""

from collections.abc import Mapping
from enum import StrEnum

from rules.standard.terms import Resource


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
