"""The pictures of the first half: the map and a faction's mat."""
