"""/season: its commands, its screens and its posts."""
