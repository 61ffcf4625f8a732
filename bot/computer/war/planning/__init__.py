"""Finding the best turn without looking ahead."""
