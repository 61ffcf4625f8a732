"""The /war subcommands, and the /gm subcommands that only the war has."""
