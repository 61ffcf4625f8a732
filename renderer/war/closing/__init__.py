"""The closing picture of a war."""
