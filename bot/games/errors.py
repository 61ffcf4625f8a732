"""The ways in which a request about a game is turned down."""

from collections.abc import Sequence


class GameError(Exception):
    """A request was turned down. The message is plain text, for the person who asked."""


class NoGameError(GameError):
    """The channel has no game. `elsewhere` are the channels that the person may have meant."""

    def __init__(self, elsewhere: Sequence[int]) -> None:
        super().__init__("There is no game in this channel. Open one with /game new.")
        self.elsewhere = elsewhere


class StaleError(GameError):
    """A button was made for a moment that has passed."""

    def __init__(self) -> None:
        super().__init__("That button is from an earlier moment.")


class TurnCameError(GameError):
    """An order was typed for a plan, it seems, and the seat's turn has come in the meantime."""
