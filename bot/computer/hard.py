"""The hard computer player."""

from bot.computer import easy
from bot.computer.style import HARD
from rules.orders import Order
from rules.views import SeatView


def decide(view: SeatView, seed: int) -> Order:
    return easy.decide(view, seed, HARD)
