"""War files that begin in the first half, and the handover from that half to the war."""
