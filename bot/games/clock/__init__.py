"""Count the players' time: paces, quiet hours, budgets, and the time that is given back after a fault."""
