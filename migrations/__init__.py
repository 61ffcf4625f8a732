"""The numbered SQL migrations, applied in order at start."""
