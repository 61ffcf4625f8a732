"""A light model of the first half, in which one faction's turns can be tried by the thousand."""
