"""The pictures of mobilization and the war."""
