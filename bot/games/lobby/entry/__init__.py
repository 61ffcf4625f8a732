"""Read and check the final position of a tabletop game, as its players type it."""
