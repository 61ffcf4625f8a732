"""The computer player, and what it sees coming. It knows only the rules, and only one seat's view."""
