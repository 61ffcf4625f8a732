"""The parts of a message: controls, forms, mentions and pictures."""
