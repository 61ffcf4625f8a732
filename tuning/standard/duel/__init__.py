"""Train the network by which `expert` plays a first half for two."""
