"""The first half's presenter: its posts, pictures, commands, screens and sentences."""
