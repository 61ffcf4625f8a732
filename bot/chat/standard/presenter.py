"""The first half's presenter, commands and screens, as the registry takes them."""

from typing import Any

from bot.chat.commands.ordering import commands_of_both_halves
from bot.chat.connection.registration import group
from bot.chat.presenter import Half
from rules.standard.engine import STANDARD
from rules.standard.views import SeatView

COMMAND = group(
    "scythe",
    "Give an order in the first half. Only you see the reply",
    [*commands_of_both_halves("choose bolster, bolster power, or end")],
)


class StandardPresenter:
    """The standard game. `Presenter` documents each method."""

    engine = STANDARD
    view_type = SeatView

    def draw_trial(self, draw: object) -> None:
        return


PRESENTER: Any = StandardPresenter()
HALF = Half(PRESENTER, COMMAND, [], {})
