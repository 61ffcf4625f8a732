"""The words for events and positions. They are plain functions from views to text, shared with the command line."""
