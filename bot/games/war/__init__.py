"""What only the war has: battle plans, diplomacy and odds."""
