"""The evaluation by which `hard` and `expert` judge a position of the light war."""
