"""The hard and expert players of the first half, which search their own next turns."""
