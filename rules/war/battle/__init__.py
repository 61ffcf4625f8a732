"""Battles (section 6) and ship combat (rule 5.5)."""
