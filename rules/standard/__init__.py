"""The first half: a standard game of Scythe. Its rules are numbered S1.1 and so on."""
