"""Suggest the values of a /scythe subcommand's options, by walking the seat's own tree of legal choices."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeAlias, TypeVar

from discord import app_commands
from discord.app_commands import Namespace

from bot.chat.interactions.options import Autocomplete, Suggestion, bare, card_play, salvo, suggests_to_seat
from bot.chat.standard.screens import wording
from bot.chat.standard.words.events import force, load
from rules.core.board import BASE, Hex
from rules.core.names import HOME
from rules.core.orders import Order
from rules.core.traps import armed_against
from rules.core.tree import Node, Pick, follow, orders_in
from rules.standard import mat, orders
from rules.standard.actions import bottom
from rules.standard.components import phrases
from rules.standard.notation import write_order
from rules.standard.referee import choices
from rules.standard.terms import BottomAction, Column, Currency, Slot, Topic
from rules.standard.typed.reading import ready_for
from rules.standard.views import SeatView

Answer: TypeAlias = tuple[str | int, str, Node]
"""An option's value, a few words about it, and the question that follows it."""
Answers: TypeAlias = Callable[[SeatView, Pick[Any]], Iterable[Answer]]
T = TypeVar("T")
_COUNTED = {Slot.MOVE: "units", Slot.PRODUCE: "territories"}
_MOST_LOADS = 2000  # the piles on one territory can be split in many more ways than anybody would scroll through


def suggesting(kind: type[Order], /, **options: Answers | None) -> Callable[[T], T]:
    """Give a subcommand's options their autocomplete, in the order of the rules' questions.

    None stands for a question that has one answer, and so no option.
    """

    def callback(option: str) -> Autocomplete:
        def source(view: SeatView, filled: Namespace, typed: str) -> Iterable[Suggestion]:
            view = ready_for(view, kind)
            node = follow(choices(view), kind)
            for name, answers in options.items():
                found = (answers or PLAIN)(view, node) if isinstance(node, Pick) else ()
                if name == option:
                    return [(value, note) for value, note, _ in found]
                node = _after(view, found, getattr(filled, "from" if name == "origin" else name))
            return []

        return suggests_to_seat(SeatView, source)

    return app_commands.autocomplete(**{option: callback(option) for option in options if options[option]})


def _after(view: SeatView, answers: Iterable[Answer], typed: object) -> Node | None:
    """Follow the value of an earlier option. One that is left empty is taken for its only answer."""

    def words(value: object) -> list[str]:
        return sorted(bare(value).lower().replace(HOME, BASE[view.faction].lower()).split())

    fitting = [node for value, _, node in answers if typed is None or words(value) == words(typed)]
    return fitting[0] if len(fitting) == 1 else None


def noted(note: Callable[[SeatView, Any], str]) -> Answers:
    """Offer each answer to one question, with a few words about it."""

    def answers(view: SeatView, question: Pick[Any]) -> Iterator[Answer]:
        for option in question.options:
            yield option if isinstance(option, int) else str(option), note(view, option), question.then(option)

    return answers


def _about(view: SeatView, place: Hex) -> str:
    """Name a hex's terrain, and what is there."""
    public = view.public
    notes = [wording.terrain(place), wording.pile(public.resources.get(place, {}))]
    notes += ["encounter"] * (place in public.encounters)
    notes += ["armed trap"] * armed_against(public, view.faction, place)
    for faction, player in public.factions.items():
        if (units := player.force(place)).units:
            notes.append(f"{'yours' if faction is view.faction else faction.label}: {force(units)}")
    return ", ".join(filter(None, notes))


PLAIN, HEXES = noted(lambda view, option: ""), noted(_about)


def column_note(view: SeatView, column: Column) -> str:
    player = view.player
    then = (
        "move 1 unit" if column is Column.FACTORY else wording.bottom_action(player, mat.bottom_action(player, column))
    )
    return f"{wording.top_action(player, column)}; then {then}"


def gain_note(view: SeatView, gain: str) -> str:
    return wording.slot_gain(view.player, Slot(gain))


def slot_note(view: SeatView, slot: Slot) -> str:
    value = mat.slot_value(view.player, slot)
    return f"{value} → {value + 1} {_COUNTED.get(slot, slot)}"


def discount_note(view: SeatView, action: BottomAction) -> str:
    cost = mat.bottom_cost(view.player, action)
    return f"{cost} → {cost - 1} {mat.PAID_IN[action]}"


def recruit_note(view: SeatView, action: BottomAction) -> str:
    return f"{phrases.amount(mat.RECRUIT_PAY[action], 1)} whenever you or a neighbour take that action"


def option_note(view: SeatView, option: int) -> str:
    assert view.public.encounter is not None
    return phrases.encounter_option(view.public.encounter.card, option)


def resources(view: SeatView, question: Pick[Any]) -> Iterator[Answer]:
    """Offer one more resource with its territory, or Trade's popularity."""
    if question.topic is Topic.GAIN:
        yield "popularity", gain_note(view, "popularity"), question.then("popularity")
        if isinstance(kinds := follow(question, "resources"), Pick):
            yield from resources(view, kinds)
        return
    stock = view.public.stock(view.faction)
    for resource in filter(None, question.options):
        where = question.then(resource)
        for place in where.options if isinstance(where, Pick) else ():
            yield f"{resource} {place}", f"you control {stock[resource]} {resource}", follow(where, place) or where


def production(view: SeatView, question: Pick[Any]) -> Iterator[Answer]:
    """Offer one more territory: each with all its producers first, and then with fewer."""
    found = [
        (place, used, how_many.then(used))
        for place in filter(None, question.options)
        if isinstance(how_many := question.then(place), Pick)
        for used in how_many.options
    ]
    for place, used, then in sorted(found, key=lambda one: one[1] is not None):
        yield f"{place}={used}" if used else place, wording.harvest(view, [(place, used)]), then


def _details(order: Order) -> str:
    return write_order(order).partition(" ")[2]


def payments(view: SeatView, question: Pick[Any]) -> Iterator[Answer]:
    action = bottom.chosen_action(view.public)
    for order in orders_in(question):
        yield _details(order), wording.bottom_action(view.player, action), order


def loads(view: SeatView, question: Pick[Any]) -> Iterator[Answer]:
    """Offer all that the unit can carry, and then each load from the lightest up."""
    node: Node = question
    while isinstance(node, Pick):
        node = node.then(node.options[-1])
    assert isinstance(node, orders.FirstStep | orders.Onward)
    yield "all", load(node.load), node
    for order in islice(orders_in(question), _MOST_LOADS):
        yield _details(order).partition(" with ")[2] or "none", "", order


def fire_or_hold(view: SeatView, question: Pick[bool]) -> Iterator[Answer]:
    for fire in question.options:
        yield *salvo(fire), question.then(fire)


def card_plays(view: SeatView, question: Pick[tuple[int, ...]]) -> Iterator[Answer]:
    for cards in question.options:
        yield *card_play(cards), question.then(cards)


def forgone(view: SeatView, question: Pick[tuple[Currency, ...]]) -> Iterator[Answer]:
    for gains in question.options:
        yield " ".join(gains) or "nothing", "as it is now" * (gains == view.forgone), question.then(gains)
