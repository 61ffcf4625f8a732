"""A faction's mat, as a picture and as text."""
