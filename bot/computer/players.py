"""The computer players. Each is a pure function of one seat's view and a seed, so it can take over at any moment."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import TypeAlias

from bot.computer.standard import easy as standard_easy
from bot.computer.standard import planner
from bot.computer.war import easy
from bot.computer.war.diplomacy import answers
from bot.computer.war.diplomacy.talks import Talks
from bot.computer.war.expert import player as expert
from bot.computer.war.hard import player as hard
from rules.core.orders import Order
from rules.core.tree import Pick, draw_order
from rules.standard import orders as standard_orders
from rules.standard import referee as standard_referee
from rules.standard.lookahead import imagining as standard_imagining
from rules.standard.views import SeatView as StandardSeatView
from rules.war import orders, referee
from rules.war.lookahead import imagining
from rules.war.views import SeatView

AnySeatView: TypeAlias = SeatView | StandardSeatView

_HARMLESS = (orders.Pass, orders.End, orders.Fight, orders.Retreat, standard_orders.End, standard_orders.Halt)
"""The orders that bring a turn nearer its end, the most harmless first."""


class Level(StrEnum):
    """How well a computer player plays. `random` is for tests."""

    RANDOM = "random"
    EASY = "easy"
    HARD = "hard"
    EXPERT = "expert"


Player: TypeAlias = Callable[[Level, AnySeatView, int], Order]
"""A computer player, given its level, a seat's view and a seed."""


class PlayerError(Exception):
    """A player crashed or chose an illegal order. Its text says where, and quotes nothing that could be a secret."""


_IN_THE_WAR: dict[Level, Callable[[SeatView, int], Order]] = {
    Level.EASY: easy.decide,
    Level.HARD: hard.decide,
    Level.EXPERT: expert.decide,
}


_PLANNERS = {Level.HARD: planner.HARD, Level.EXPERT: planner.EXPERT}


@dataclass(frozen=True)
class _BeforeWar(StandardSeatView):
    """A seat's view of a first half that a war follows, which the position itself does not say."""


def before_war(view: StandardSeatView) -> StandardSeatView:
    """Mark a view, so that the player who is given it knows that a war follows."""
    return _BeforeWar(**vars(view))


def _think(level: Level, view: AnySeatView, seed: int) -> Order:
    if isinstance(view, StandardSeatView):
        if level is Level.EASY:
            return standard_easy.decide(view, seed)
        return planner.decide(_PLANNERS[level], view, seed, war_follows=isinstance(view, _BeforeWar))
    return _IN_THE_WAR[level](view, seed)


def decide(level: Level, view: AnySeatView, seed: int, think: Player = _think) -> Order:
    """Give a legal answer to the seat's pending decision, in either half. Raises `ValueError` if it has none.

    On a `PlayerError` the caller, which knows the game and has the log, reports it and gives a `harmless` order.
    """
    menu = _answers(view)
    if not menu.options:
        raise ValueError(f"{view.faction.label} has no decision to make")
    try:
        order = _at_random(menu, Random(seed)) if level == Level.RANDOM else think(Level(level), view, seed)
        _check_legal(view, order, Random(seed))
    except Exception as error:
        raise _failure(f"the {level} player could not decide for {view.faction}", error) from error
    return order


def negotiate(level: Level, view: AnySeatView, seed: int, talks: Talks | None = None) -> Order | None:
    """Answer one truce offer or stalemate vote, or propose one. Ask again with `talks.after` it, until there is none.

    The first half has neither. On a `PlayerError` the caller reports it and gives `answers.refusal`.
    """
    if isinstance(view, StandardSeatView):
        return None
    try:
        if level == Level.RANDOM:
            return answers.answer_at_random(view, Random(seed))
        return answers.answer(view, talks or Talks())
    except Exception as error:
        raise _failure(f"the {level} player could not negotiate for {view.faction}", error) from error


def fallback(view: AnySeatView, first: Order, seed: int) -> Order | None:
    """Begin the quiet turn that `easy` would play if the turn that begins with `first` were spoiled, if any."""
    if isinstance(view, StandardSeatView):
        return standard_easy.fallback(view, first, seed)
    return easy.fallback(view, first)


def harmless(view: AnySeatView, seed: int) -> Order:
    """Give a legal order that brings the turn nearer its end."""
    menu = _answers(view)
    kind = next((one for one in _HARMLESS if one in menu.options), menu.options[0])
    return draw_order(menu.then(kind), Random(seed))


def _failure(what: str, error: Exception) -> PlayerError:
    return PlayerError(f"{what}\n{''.join(traceback.format_tb(error.__traceback__))}{type(error).__name__}")


def _answers(view: AnySeatView) -> Pick[type[Order]]:
    if isinstance(view, StandardSeatView):
        return standard_referee.decision_choices(view)
    return referee.decision_choices(view)


def _at_random(menu: Pick[type[Order]], random: Random) -> Order:
    kind = random.choice([kind for kind in menu.options if kind is not orders.Resign])
    return draw_order(menu.then(kind), random)


def _check_legal(view: AnySeatView, order: Order, random: Random) -> None:
    """Play the order on an imagined state, so that the rules raise their refusal if it is illegal."""
    if isinstance(view, StandardSeatView):
        standard_referee.apply(standard_imagining.imagine(view, random), order)
    else:
        referee.apply(imagining.imagine(view, random), order)
