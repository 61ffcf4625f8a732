"""War files: a position and the orders played from it, as TOML or JSON."""
