"""The `allout` command."""
