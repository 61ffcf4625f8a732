"""Orders of the first half that are typed: by a player, or by a moderator for a seat."""

from collections.abc import Iterator

from bot.chat.presenter import TYPED, Trail, each_order, in_one
from bot.chat.standard.command_names import COMMAND_NAMES
from bot.chat.standard.screens.confirming import bids_with_sixth_star_at_stake
from bot.games.types import GameError
from rules.core.factions import Faction
from rules.core.names import fold
from rules.core.orders import Order
from rules.core.tree import orders_in
from rules.standard import orders
from rules.standard.decisions import answers
from rules.standard.engine import STANDARD
from rules.standard.notation import example_of, write_order
from rules.standard.preview import ending_after
from rules.standard.state import PublicView
from rules.standard.typed import reading
from rules.standard.views import SeatView

_NAME_A_SECRET = (orders.Bid, orders.TakeCard, orders.PlaceTrap, orders.RevealObjective)
_LONGEST_TRAIL = 70  # what a button's id has room for
_IN_PLACE_OF = {
    "resign": "Nobody resigns from the first half. To stop playing, use /game leave.",
    "corps": "To move, use /scythe move.",
    "pass": "To do nothing, use /scythe choose and then /scythe end.",
    "truce": "There are no truces until then.",
}
_NO_ORDERS = {
    "undo": "To take back your last order, use /scythe undo.",
    "help": 'Type a turn such as "trade 2 oil on D7, end". /hand lists what you can do now.',
}


def read_typed(view: SeatView, text: str) -> Order:
    if advice := _NO_ORDERS.get(fold(text)):
        raise GameError(advice)
    return in_one(reading.read_typed(view, text))


def asks_first(view: SeatView, order: Order) -> Trail | None:
    """Lead to the panel's confirmation of what would place a sixth star, or of a bid for one."""
    given = each_order(order)
    if ending_after(view, given) is None and not bids_with_sixth_star_at_stake(view, given):
        return None
    trail = (TYPED, *map(write_order, given))
    if len(".".join(trail)) > _LONGEST_TRAIL:
        raise GameError(f'Nothing was played: "{trail[-1]}" may place a sixth star, so give it by itself.')
    return trail


def instead_of(subcommand: str) -> str:
    """Answer a subcommand of /war."""
    verb = subcommand.split()[0]
    advice = f"Use {COMMAND_NAMES[verb]}." if verb in COMMAND_NAMES else "Use /scythe or /play for your turn."
    return f"This game is still in its first half, and /war is for the war. {_IN_PLACE_OF.get(verb, advice)}"


def order_examples(public: PublicView, faction: Faction) -> dict[str, str]:
    """Give an example of each kind of order that is open to a seat. The public view alone decides which."""
    return dict(_examples(public, faction))


def _examples(public: PublicView, faction: Faction) -> Iterator[tuple[str, str]]:
    menu = STANDARD.choices(STANDARD.seat_view(STANDARD.blind(public), faction))
    for kind in menu.options:
        if kind is not orders.RevealObjective:
            legal = next(orders_in(menu.then(kind)))
            made_up = kind in _NAME_A_SECRET or STANDARD.cards_in(legal)
            yield kind.verb, example_of(kind.verb) if made_up else write_order(legal)
    if orders.RevealObjective in answers(public, faction) and public.factions[faction].objectives_held:
        yield orders.RevealObjective.verb, example_of(orders.RevealObjective.verb)
