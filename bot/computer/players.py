"""The computer players. Each is a pure function of one seat's view and a seed, so it can take over at any moment."""

import traceback
from enum import StrEnum
from random import Random

from bot.computer.war import diplomacy, easy
from bot.computer.war.hard import player as hard
from rules.core.tree import draw_order
from rules.war import orders
from rules.war.decisions import pending
from rules.war.imagining import imagine
from rules.war.orders import Order
from rules.war.referee import apply, decision_choices
from rules.war.views import SeatView


class Level(StrEnum):
    """How well a computer player plays. `random` is for tests."""

    RANDOM = "random"
    EASY = "easy"
    HARD = "hard"


class PlayerError(Exception):
    """A player crashed or chose an illegal order. Its text says where, and quotes nothing that could be a secret."""


def decide(level: Level, view: SeatView, seed: int) -> Order:
    """Give a legal answer to the seat's pending decision. Raises `ValueError` if it has none.

    On a `PlayerError` the caller, which knows the game and has the log, reports it and gives a `harmless` order.
    """
    if view.faction not in pending(view.public):
        raise ValueError(f"{view.faction.label} has no decision to make")
    try:
        order = _think(Level(level), view, seed)
        apply(imagine(view, Random(seed)), order)
    except Exception as error:
        raise _failure(f"the {level} player could not decide for {view.faction}", error) from error
    return order


def negotiate(level: Level, view: SeatView, seed: int) -> Order | None:
    """Give one answer to a truce offer or a stalemate vote. Ask again after playing it, until there is none.

    On a `PlayerError` the caller reports it and gives `diplomacy.refusal`.
    """
    try:
        if level == Level.RANDOM:
            return diplomacy.answer_at_random(view, Random(seed))
        return diplomacy.answer(view)
    except Exception as error:
        raise _failure(f"the {level} player could not negotiate for {view.faction}", error) from error


def harmless(view: SeatView, seed: int) -> Order:
    """Give a legal order that brings the turn nearer its end."""
    menu = decision_choices(view)
    kind = next((one for one in (orders.Pass, orders.End, orders.Fight, orders.Retreat) if one in menu.options), None)
    return draw_order(menu.then(kind or menu.options[0]), Random(seed))


def _failure(what: str, error: Exception) -> PlayerError:
    return PlayerError(f"{what}\n{''.join(traceback.format_tb(error.__traceback__))}{type(error).__name__}")


def _think(level: Level, view: SeatView, seed: int) -> Order:
    match level:
        case Level.RANDOM:
            menu, random = decision_choices(view), Random(seed)
            kind = random.choice([kind for kind in menu.options if kind is not orders.Resign])
            return draw_order(menu.then(kind), random)
        case Level.EASY:
            return easy.decide(view, seed)
        case Level.HARD:
            return hard.decide(view, seed)
