"""The part of the map that never changes. It is drawn once in each process."""
