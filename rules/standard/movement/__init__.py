"""Moving units, and what follows when they halt (section S5)."""
