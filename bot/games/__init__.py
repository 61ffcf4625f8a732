"""Running games: lobbies, seats, orders, and what the channel is owed. Nothing here knows Discord."""
