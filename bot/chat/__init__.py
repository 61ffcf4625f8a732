"""All that speaks Discord: commands, the words for events, and delivery."""
