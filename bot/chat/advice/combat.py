"""The reasons that both halves give in a fight."""

from rules.core.combat import ABILITY_POWER, ARTILLERY_COST
from rules.core.phrases import count, series


def artillery(own_power: int, their_power: int) -> str:
    lost = min(ABILITY_POWER, their_power)
    return f"Firing costs {ARTILLERY_COST} of your {own_power} power, and takes {lost} of their {their_power}."


def kept_back(power: int, cards: int) -> list[str]:
    """Say what a bid leaves, if anything."""
    kept = [f"{power} power"] * bool(power) + [count(cards, "card")] * bool(cards)
    return [f"It keeps {series(kept)} for later."] if kept else []
