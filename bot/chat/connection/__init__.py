"""The connection to Discord: its health, clock, rates, permissions and refusals."""
