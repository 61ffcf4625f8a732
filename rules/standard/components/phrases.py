"""Short English for what the cards, tiles and abilities do, as refusals, pictures and messages quote them."""

from collections.abc import Iterator, Mapping

from rules.core.factions import Ability, Faction
from rules.core.phrases import count, either, series
from rules.core.position.limits import LARGE_GAME
from rules.core.steps import RIVERWALK
from rules.standard.components import ENCOUNTER_CARDS, FACTORY_CARDS, Gains
from rules.standard.terms import (
    Benefit,
    BonusTile,
    Currency,
    FactionAbility,
)

BENEFITS: Mapping[Benefit, str] = {
    Benefit.UPGRADE: "an upgrade",
    Benefit.DEPLOY: "a mech",
    Benefit.BUILD: "a structure",
    Benefit.ENLIST: "a recruit",
    Benefit.RESOURCES: "resources",
    Benefit.PRODUCE: "production",
}
BONUS_TILES: Mapping[BonusTile, str] = {
    BonusTile.TOUCHING_TUNNELS: "tunnels next to your structures",
    BonusTile.TOUCHING_LAKES: "lakes next to your structures",
    BonusTile.TOUCHING_ENCOUNTERS: "encounter territories next to your structures",
    BonusTile.ON_TUNNELS: "your structures on tunnels",
    BonusTile.ON_FARMS_OR_TUNDRA: "your structures on farms or tundra",
    BonusTile.STRAIGHT_LINE: "your structures in a straight line",
}
"""What each tile counts."""

FACTION_ABILITIES: Mapping[FactionAbility, str] = {
    FactionAbility.SWIM: "workers cross rivers",
    FactionAbility.RELENTLESS: "may repeat a column of the mat",
    FactionAbility.MAIFUKU: "the character may leave a trap where it halts",
    FactionAbility.COERCION: "one combat card may pay for one resource",
    FactionAbility.DOMINATE: "no limit on stars for objectives and combat",
    FactionAbility.MEANDER: "may take two options of an encounter",
    FactionAbility.EXALT: "the character may leave a flag where it halts",
}


ABILITY_EFFECTS: Mapping[Ability, str] = {
    Ability.ARTILLERY: "before combat, may pay 1 power: the enemy loses 2",
    Ability.BURROW: "cross rivers into or out of a tunnel or your mine",
    Ability.CAMARADERIE: "winning a combat costs no popularity",
    Ability.DISARM: "in combat on a tunnel or your mine, the enemy loses 2 power",
    Ability.PEOPLES_ARMY: "bid 1 more card where you have a worker",
    Ability.RALLY: "step to any of your workers or flags",
    Ability.RONIN: "gain 2 power before a combat that one unit fights alone",
    Ability.SCOUT: "before combat, take 1 of the enemy’s cards",
    Ability.SEAWORTHY: "step onto lakes, and flee to one from combat",
    Ability.SHIELD: "gain 2 power when you are attacked",
    Ability.SHINOBI: "step to any of your traps, and arm it again",
    Ability.SPEED: "take 1 more step",
    Ability.SUBMERGE: "step onto lakes, and from lake to lake",
    Ability.SUITON: "step onto lakes, and bid 1 more card there",
    Ability.SWORD: "when you attack, the enemy loses 2 power",
    Ability.TOKA: "once a turn, one fighter crosses a river",
    Ability.TOWNSHIP: "step between your villages and the Factory",
    Ability.UNDERPASS: "step between your mountains and all tunnels",
    Ability.WAYFARE: "step to your base, or to one that is not in play",
}
"""What each mech ability does in this half, but for the two that depend on the faction or the game."""


def ability_effect(ability: Ability, faction: Faction, factions: int) -> str:
    """Say in a few words what a mech ability does, in a game of so many factions."""
    if ability is Ability.RIVERWALK:
        return f"cross rivers into {either(RIVERWALK[faction])}"
    if ability is Ability.WAYFARE and factions >= LARGE_GAME:
        return "step to any farm that has no unit"
    return ABILITY_EFFECTS[ability]


def amount(currency: Currency, number: int) -> str:
    """Write an amount such as "1 coin", "2 power" or "2 combat cards"."""
    nouns = {Currency.COINS: "coin", Currency.CARDS: "combat card"}
    return count(number, nouns[currency]) if currency in nouns else f"{number} {currency}"


def cost(price: Mapping[Currency, int]) -> str:
    """Write a cost such as "1 power and 1 popularity", or "nothing"."""
    return series(amount(currency, number) for currency, number in price.items()) or "nothing"


def gains(gained: Gains) -> str:
    """Write a gain such as "1 worker and 3 food"."""
    return series(_parts(gained))


def _parts(gained: Gains) -> Iterator[str]:
    if gained.workers:
        yield count(gained.workers, "worker")
    yield from (f"{number} {resource}" for resource, number in gained.resources.items())
    for benefit, most in gained.benefits.items():
        limited = {Benefit.RESOURCES: f"any {most} resources", Benefit.PRODUCE: f"production on {most} territories"}
        yield limited.get(benefit, BENEFITS[benefit])
    yield from (amount(currency, number) for currency, number in gained.currencies.items())


def encounter_option(card: int, option: int) -> str:
    """Write option 1, 2 or 3, such as "pay 2 coins for 4 food"."""
    chosen = ENCOUNTER_CARDS[card][option - 1]
    return f"pay {cost(chosen.cost)} for {gains(chosen.gain)}" if chosen.cost else f"gain {gains(chosen.gain)}"


def factory_card(card: int) -> str:
    """Write a card's top action, such as "pay 1 popularity for a recruit or an upgrade"."""
    action = FACTORY_CARDS[card]
    return f"pay {cost(action.cost)} for {either(map(gains, action.gain_one_of))}"
