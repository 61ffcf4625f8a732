"""What outlasts a game: the settings of servers and people, ratings, and upkeep."""
