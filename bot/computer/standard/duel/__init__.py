"""How `expert` plays a first half for two: with both sides in its search, and for the chance of winning."""
