"""The second half: mobilization and the war."""
