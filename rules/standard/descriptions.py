"""Short English for what the cards, tiles and abilities do, as refusals, pictures and messages quote them."""

from collections.abc import Iterator, Mapping

from rules.core.phrases import count, either, series
from rules.standard.components import ENCOUNTER_CARDS, FACTORY_CARDS, Gains
from rules.standard.terms import Benefit, BonusTile, Currency, FactionAbility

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
