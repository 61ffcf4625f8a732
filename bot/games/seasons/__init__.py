"""A server's series of games: its schedule, its tables, its standings and its champion."""
