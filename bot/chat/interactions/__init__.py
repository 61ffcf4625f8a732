"""Answer a command or a tap: replies, errors, authority and options."""
