"""Say what the panel offers at each decision of the first half, and follow a trail of taps to its orders."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from bot.chat.panels.walking import walk
from bot.chat.presenter import Question, Trail
from bot.chat.standard.screens import combat, gains, moving, turn, wording
from bot.chat.standard.screens.forks import Choices, preceded, question_for, view_after, way, ways_of, worded
from bot.games.types import StaleError
from rules.core.orders import Order
from rules.core.phrases import count
from rules.core.tree import Pick
from rules.standard import orders
from rules.standard.actions import encounters, owed
from rules.standard.components import ENCOUNTER_CARDS, phrases
from rules.standard.decisions import ASIDES, Decision, pending
from rules.standard.movement.moving import unit_limit
from rules.standard.referee import bar
from rules.standard.terms import Column
from rules.standard.turn import halt_reveals
from rules.standard.views import SeatView
from rules.standard.winning import objectives

DECIDE = "do"
"""The first token of every trail that answers the seat's decision."""

_ASIDES = {kind.verb: kind for kind in ASIDES}


def choices_of(view: SeatView) -> Choices | None:
    """Build what the seat is asked now, if it owes a decision."""
    decision = pending(view.public).get(view.faction)
    return _ASKERS[decision](view) if decision else None


def ask(view: SeatView, menu: Pick[type[Order]], trail: Trail) -> Question | Order:
    """Return the next question, or the finished order. What is not on offer is refused by the rules, or stale."""
    if kind := _ASIDES.get(trail[0]):
        if kind not in menu.options:
            raise bar(view.public, view.faction, kind) or StaleError()
        found = walk(None, worded(view, menu.then(kind)), trail)
    elif trail[0] == DECIDE and (choices := choices_of(view)):
        found = walk(None, choices.fork(), trail)
    else:
        raise StaleError
    if isinstance(found, Order):
        return found
    return replace(found, text=f"{wording.own_means(view)}\n{found.text}", after_panel=trail[:-1] == (DECIDE,))


def _move(view: SeatView) -> Choices:
    """Offer a further step and the halt, and with the halt the turn's end if nothing else would be left."""
    public, halt = view.public, orders.Halt(view.faction)
    assert public.movement is not None
    units, left = moving.units(view), unit_limit(public) - public.movement.units
    more = f"{count(left, 'more unit')} may move" if left else "It may take another step"
    lines = [f"**{more}.**" if units else "**Your units have moved.**"]
    lines += [] if public.column is Column.FACTORY else [turn.what_follows(view)]
    if halt_reveals(public):
        shown = "the encounter card" if view.player.character in public.encounters else "the Factory's cards"
        lines.append(f"-# Once you see {shown}, your moves are final.")
        return Choices(lines, units, {"halt": way(f"Stop, and see {shown}", halt)})
    side, after = {"halt": way("Stop moving", halt)}, view_after(view, halt)
    if pending(after.public).get(view.faction) is Decision.ACTION and not (
        turn.has_bottom(after) or objectives.holding(after)
    ):
        side["end"] = way("Stop and end turn", preceded(halt, orders.End(view.faction)))
    return Choices(lines, units, side)


def _encounter(view: SeatView) -> Choices:
    """Offer the options that can be paid for, in the order of their numbers, and say why any other is closed."""
    public, encounter = view.public, view.public.encounter
    assert encounter is not None
    open_now = encounters.open_options(public)
    title = "**Meander: take one more option?**" if encounter.chosen else "**Choose one option.**"
    lines, ways = [f"🧭 Encounter {encounter.card}, on {encounter.territory}. {title}"], {}
    for number, option in enumerate(ENCOUNTER_CARDS[encounter.card], start=1):
        text = phrases.encounter_option(encounter.card, number).capitalize()
        if number in open_now:
            lines.append(f"**{number}.** {text}")
            ways[str(number)] = way(f"Option {number}", orders.ChooseOption(view.faction, number))
            lost = [benefit for benefit in option.gain.benefits if not owed.has_choice(public, benefit)]
            lines += [f"⚠️ You cannot take {phrases.BENEFITS[one]} here, and would pay all the same." for one in lost]
        else:
            lines.append(f"-# {number}. {text} ({'taken' if number in encounter.chosen else 'you cannot pay'})")
    side = {"decline": way("No more", orders.Decline(view.faction))} if encounter.chosen else {}
    return Choices(lines, ways, side)


def _factory_card(view: SeatView) -> Choices:
    ways = {str(card): way(f"Card {card}", orders.TakeCard(view.faction, card)) for card in sorted(view.offer)}
    lines = ["🏭 **Take one Factory card.** It becomes your fifth column, with a move of one unit below it."]
    lines += [f"**{card}.** {phrases.factory_card(card).capitalize()}" for card in sorted(view.offer)]
    return Choices(lines, ways)


def _flag(view: SeatView) -> Choices:
    lines = [f"**Plant a flag on {view.player.character}?** It stays there for good."]
    ways = {"flag": way("Plant a flag", orders.PlaceFlag(view.faction))}
    return Choices(lines, ways, {"decline": way("No flag", orders.Decline(view.faction))})


def _trap(view: SeatView) -> Choices:
    lines = [f"**Set a trap on {view.player.character}?** Choose in secret what it costs whoever enters."]
    ways = ways_of(view, question_for(view, orders.PlaceTrap))
    return Choices(lines, ways, {"decline": way("No trap", orders.Decline(view.faction))})


_ASKERS: Mapping[Decision, Callable[[SeatView], Choices]] = {
    Decision.COLUMN: turn.columns,
    Decision.ACTION: turn.action,
    Decision.OWED: gains.owed,
    Decision.MOVE: _move,
    Decision.FIGHT: combat.fight,
    Decision.ARTILLERY: combat.artillery,
    Decision.BID: combat.bid,
    Decision.FLEE: combat.flee,
    Decision.ENCOUNTER: _encounter,
    Decision.MEANDER: _encounter,
    Decision.FACTORY_CARD: _factory_card,
    Decision.FLAG: _flag,
    Decision.TRAP: _trap,
}
