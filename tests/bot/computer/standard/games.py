"""Small positions of the first half, and a computer player's turns in them."""

from random import Random

from bot.computer.players import Level, before_war, decide
from rules import STANDARD, Faction, begin_standard
from rules.files.standard.model import StandardFile, new_game
from rules.files.tables import read_table

LONGEST_TURN = 60
FIVE_STARS = {
    "mechs": ["D7"] * 4,
    "workers": ["D7"] * 4 + ["E7"] * 4,
    "stars": ["mechs", "workers", "combat", "combat", "objective"],
    "objectives": [],
}
ONE_PAY_SHORT = {  # Saxony, whose recruit gets its sixth star from a neighbour's upgrade, and who may not bolster next
    "workers": ["G1"] * 8,
    "stars": ["workers", "combat", "combat", "objective", "objective"],
    "objectives": [],
    "power": 15,
    "recruits": ["upgrade"],
    "bonuses": ["power"],
    "last_column": "bolster",
    "coins": 15,
}


def position(own, enemy=None, faction="rusviet", bystander=False, **keys):
    """One faction to play against Saxony. Its mat has Move over Upgrade, Bolster over Deploy, Produce over Enlist."""
    factions = {
        faction: {"mat": "patriotic", "objectives": [18, 23]} | own,
        "saxony": {"mat": "agricultural", "objectives": [20, 22]} | (enemy or {}),
    }
    if bystander:
        factions["albion"] = {"mat": "industrial", "objectives": [19, 21], "coins": 0}
    return begin_standard(
        read_table(StandardFile, {"start": "standard", "turn": faction, "factions": factions} | keys)
    ).state


def after(state, *orders):
    """Play orders. One that is written out is given by the faction whose turn it is."""
    for order in orders:
        state = STANDARD.apply(
            state, STANDARD.read_order(state.public.turn, order) if isinstance(order, str) else order
        ).state
    return state


def decision(state, faction=None, seed=0, level=Level.EASY, war_follows=False):
    view = STANDARD.seat_view(state, faction or next(iter(STANDARD.pending(state.public))))
    return decide(level, before_war(view) if war_follows else view, seed)


def play_turn(state, seed=0, level=Level.EASY, war_follows=False):
    """One player gives every order, the defenders' too, until the turn or the half is over."""
    turn, given = state.public.turn, []
    while state.public.turn is turn and not state.public.result:
        given.append(decision(state, seed=seed + len(given), level=level, war_follows=war_follows))
        state = after(state, given[-1])
        assert len(given) < LONGEST_TURN
    return state.public, given


def moments(size, seed, random_share=0.0):
    """Yield each state of a game until its end, with the faction that decides next."""
    random = Random(f"{size} {seed}")
    state = begin_standard(new_game(random.sample(list(Faction), size), seed)).state
    while waiting := STANDARD.pending(state.public):
        faction = random.choice(list(waiting))
        yield state, faction
        level = Level.RANDOM if random.random() < random_share else Level.EASY
        state = after(state, decision(state, faction, random.getrandbits(32), level))
        assert state.public.round < 100
