"""What moderators and hosts can do to a running game, and the dispute that calls them."""
