"""Section 2: from the end of a standard game to the first turn of the war."""
