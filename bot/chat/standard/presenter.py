"""The first half's presenter, commands and screens, as the registry takes them."""

from typing import Any

from bot.chat.commands.ordering import commands_of_both_halves
from bot.chat.connection.registration import group
from bot.chat.presenter import Half
from bot.chat.standard.commands import overrides, typed
from rules.standard.engine import STANDARD
from rules.standard.overrides.notation import read_setting
from rules.standard.typed.spelling import read_one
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

    read_typed = staticmethod(typed.read_typed)
    asks_first = staticmethod(typed.asks_first)
    instead_of = staticmethod(typed.instead_of)
    order_for = staticmethod(read_one)
    order_examples = staticmethod(typed.order_examples)
    settings = staticmethod(overrides.settings)
    read_setting = staticmethod(read_setting)
    read_override = staticmethod(overrides.read_override)

    def draw_trial(self, draw: object) -> None:
        return


PRESENTER: Any = StandardPresenter()
HALF = Half(PRESENTER, COMMAND, overrides.COMMANDS, {})
