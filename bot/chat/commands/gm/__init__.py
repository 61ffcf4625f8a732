"""The moderators' /gm subcommands."""
