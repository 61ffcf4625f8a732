"""How the first half is won: stars, objectives and the final score (sections S9 and S10)."""
