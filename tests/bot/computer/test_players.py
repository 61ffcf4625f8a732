import pickle
from dataclasses import replace

import pytest

from bot.computer.players import Level, PlayerError, decide, harmless
from bot.computer.war import odds
from rules import Faction, apply, seat_view
from rules.war import orders
from rules.war.state import State
from tests.bot.computer.tables import after, war

NORDIC, TOGAWA = Faction.NORDIC, Faction.TOGAWA


def position(hand=(2, 2), *, high_deck=False, seed=0):
    nordic = {"divisions": {"H6": 5, "B5": 3, "B6": 3}, "power": 7, "cards": list(hand)}
    start = war(nordic=nordic, togawa={"divisions": {"G7": 4, "H7": 4}, "power": 7, "cards": [3, 4]})
    deck = tuple(sorted(start.secrets.deck, reverse=high_deck))
    return State(start.public, replace(start.secrets, deck=deck, seed=seed))


@pytest.mark.parametrize("level", Level)
def test_an_opponents_hand_its_sealed_bid_and_the_deck_change_neither_a_decision_nor_the_odds(level):
    def answers(start, bid):
        sealed = after(start, "nordic corps 4 H6 H7", "nordic fight H7", f"nordic bid {bid}")
        views = [seat_view(state, TOGAWA) for state in (after(start, "nordic pass"), sealed)]
        return [(decide(level, view, 1), odds.survey(view)) for view in views]

    assert answers(position(), "0") == answers(position((5, 5), high_deck=True, seed=9), "7 cards 5")


@pytest.mark.parametrize("level", [Level.EASY, Level.HARD])
@pytest.mark.parametrize(
    ("failure", "kind"),
    [
        (lambda level, view, seed: {}[view.hand], "KeyError"),
        (lambda level, view, seed: orders.End(view.faction), "IllegalOrderError"),
    ],
)
def test_a_crash_or_an_illegal_order_reaches_the_bot_with_its_place_but_no_secret(level, failure, kind):
    with pytest.raises(PlayerError, match=f"the {level} player could not decide for nordic") as raised:
        decide(level, seat_view(position(), NORDIC), 0, failure)
    said = str(pickle.loads(pickle.dumps(raised.value)))
    assert "players.py" in said
    assert said.endswith(kind)
    assert "(2, 2)" not in said


def test_the_harmless_order_is_legal():
    bidding = after(position(), "nordic corps 4 H6 H7", "nordic fight H7")
    assert harmless(seat_view(position(), NORDIC), 0) == orders.Pass(NORDIC)
    assert apply(bidding, harmless(seat_view(bidding, NORDIC), 0)).state.public.sealed == (NORDIC,)


def test_a_seat_with_nothing_to_decide_is_refused():
    with pytest.raises(ValueError, match="no decision"):
        decide(Level.HARD, seat_view(position(), TOGAWA), 0)


def test_what_crosses_to_a_worker_and_back_can_be_pickled():
    view = seat_view(position(), NORDIC)
    found = odds.survey(view)
    assert found.attacks
    assert pickle.loads(pickle.dumps((view, found, Level.HARD))) == (view, found, Level.HARD)
