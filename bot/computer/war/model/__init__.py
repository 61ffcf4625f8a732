"""A light copy of the war, in which thousands of turns can be tried in a second. It knows only public facts."""
