"""The Move action (rule 3.4), on the ground (section 4) and in the air (section 5)."""
