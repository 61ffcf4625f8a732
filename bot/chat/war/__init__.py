"""The war's presenter: its posts, pictures, commands, screens and sentences."""
