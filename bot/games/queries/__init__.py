"""Read games without changing them: views, the log and exports."""
