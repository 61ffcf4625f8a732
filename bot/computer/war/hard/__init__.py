"""The hard player, which tries its candidate turns in imagined wars."""
