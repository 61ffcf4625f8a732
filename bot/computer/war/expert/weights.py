"""The evaluation's weights, in log-odds of winning. `python -m tuning.war` writes this file."""

WEIGHTS = {
    "spare": 0.07, "first_spare": 0.04, "central": 0.02, "carried": 0.02, "aboard": 0.01, "at_hand": 0.02, "stack": 0.01,
    "mechs": 0.25, "first_mechs": 0.1, "character": 0.12, "airship": 0.3, "bare": -0.05, "lone": 0.0, "watch": 0.05, "guard": 0.02,
    "power": 0.06, "first_power": 0.02, "cards": 0.12, "first_cards": 0.06, "coins": 0.02, "first_coins": 0.05, "allowance": 0.5, "speed": 0.2,
    "turn": 0.1, "ready": 0.3, "moving": 0.05, "points": 0.16, "closing": 0.06, "last_rounds": 0.6, "gain": 0.06, "prey": 0.04,
    "frontier": 0.005, "race": 1.0, "winning_now": 0.9, "winning_next": 1.0, "winning_later": 0.4,
    "strike_none": -1.1, "close_none": -0.6, "strike_rest": -2.0, "close_rest": -0.6, "strike_move": -0.7, "close_move": -0.6,
    "strike_both": -0.4, "close_both": -0.5, "pressure": -0.02, "siege": -1.0, "second_siege": -0.5,
}
