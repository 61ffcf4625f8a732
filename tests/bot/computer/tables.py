"""Small positions, and a computer player's turns in them."""

from bot.computer.players import Level, decide
from rules import Faction, apply, begin, pending, read_order, seat_view
from rules.files.model import war_file_from
from rules.war.state import Phase

LONGEST_TURN = 400


def war(house_rules=None, **factions):
    """The first faction named is to play, and no round is one of grace unless the house rules say so."""
    house_rules = {"grace_rounds": 0} | (house_rules or {})
    found = {"start": "war", "turn": next(iter(factions)), "house_rules": house_rules, "factions": factions}
    return begin(war_file_from(found)).state


def mobilization(house_rules=None, **factions):
    return begin(war_file_from({"house_rules": house_rules or {}, "factions": factions})).state


def after(state, *lines):
    for line in lines:
        faction, _, text = line.partition(" ")
        state = apply(state, read_order(Faction(faction), text)).state
    return state


def decision(state, faction=None, seed=0, level=Level.EASY):
    return decide(level, seat_view(state, faction or next(iter(pending(state.public)))), seed)


def play_turn(state, seed=0, level=Level.EASY):
    """One player gives every order, the defenders' too, until the turn is over."""
    turn, given = state.public.turn, []
    while state.public.turn is turn and state.public.phase is Phase.WAR:
        given.append(decision(state, seed=seed + len(given), level=level))
        state = apply(state, given[-1]).state
        assert len(given) < LONGEST_TURN
    return state.public, given
