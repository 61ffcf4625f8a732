"""A person's panel: where things stand, and a button for each thing that they can do now."""

from collections.abc import Sequence

from bot.chat.buttons import withdrawal
from bot.chat.messages.controls import DANGER, HOME, MAP, PLAIN, PRIMARY, Control, Route, Row, Screen
from bot.chat.war.screens import wording
from bot.chat.war.words import position, private
from bot.chat.war.words.events import offer_sentence
from bot.chat.war.words.prompts import moves_left, timestamp
from bot.chat.words import clock, disputes, plans
from bot.chat.words.undoing import would_go
from bot.games.types import IN_BATTLE, PRESETS, Plan, PlayerView, Seat, Ticket
from rules import Decision, Order, SeatView, pending
from rules.core.phrases import count
from rules.war import orders
from rules.war.actions import BOLSTER_COST, PRODUCE_COST
from rules.war.decisions import MOVES
from rules.war.razing import raze_choices
from rules.war.referee import bar, decision_choices

_LABELS: dict[type[Order], str] = {
    orders.Exchange: "Take back a gate",
    orders.Deploy: "Deploy",
    orders.Bolster: f"Bolster · {count(BOLSTER_COST, 'coin')}",
    orders.Produce: f"Produce · {count(PRODUCE_COST, 'coin')}",
    orders.Gain: "Gain coins",
    orders.Pass: "Pass",
    orders.Fight: "Fight",
    orders.Engage: "Attack an airship",
    orders.Raze: "Raze",
    orders.End: "End turn",
    orders.Bid: "Bid by hand",
    orders.Press: "Press on",
    orders.Retreat: "Retreat",
}
_EXPLAINED: dict[Decision, tuple[type[Order], ...]] = {
    Decision.ACTION: (orders.March, orders.Bolster, orders.Produce),
    Decision.MOVE: (orders.March,),
}
"""The orders that are shown, with the reason, even when they are closed."""


def home(desk: PlayerView, told: Sequence[str] = (), odds: Sequence[str] = ()) -> Screen:
    above = [*told, *private.notices(desk), *disputes.headline(desk.dispute)]
    above += [""] if above else []
    view, seat = desk.view, desk.seat
    take = [Control("Take a seat", Route("seats"), PRIMARY)] if desk.open_seats else []
    if view is None or seat is None or not view.army.in_war or desk.public.result or seat.minded:
        looks = [MAP, Control("Status", Route("status")), Control("Log", Route("log"))]
        return Screen([*above, private.caption(desk.public), *clock.state(desk)], [[*take, *_withdrawal(desk)], looks])
    decision = pending(desk.public).get(view.faction)
    blocks, rows = _deciding(desk, view, seat, decision) if decision else _waiting(desk, view, seat)
    (offered, answers), (asked, consent) = _offers(view), _consent(desk, view)
    blocks = [*above, wording.own_means(view), *blocks, *odds, *offered, *asked]
    return Screen(blocks, [*rows, answers, [*consent, *_withdrawal(desk)], _always(desk)])


def undo_button(desk: PlayerView) -> Control:
    return Control("Undo", Route("undo", str(desk.undo_id)))


def plan_route(plan: Plan, *, standing: bool = False, screen: str = "plan", ticket: Ticket | None = None) -> Route:
    parts = (
        "standing" if standing else "battle",
        plan.power,
        plan.cards,
        plan.reserve,
        plan.retreat,
        int(plan.then_end),
    )
    arg = ".".join(map(str, parts))
    return Route(screen, arg, ticket or Ticket())


def plan_ticket(desk: PlayerView, seat: Seat) -> Ticket:
    """A plan can also be changed while the seat owes no decision."""
    return Ticket(decision=seat.decision) if seat.decision else Ticket(step=desk.step_id)


def _deciding(desk: PlayerView, view: SeatView, seat: Seat, decision: Decision) -> tuple[list[str], list[Row]]:
    ticket, open_now = Ticket(decision=seat.decision), decision_choices(view).options
    blocks = [wording.task(view, decision) + (moves_left(view) if decision is Decision.MOVE else "")]
    controls = [Control("Move", Route("pick", "move", ticket), PRIMARY)] if set(MOVES) & set(open_now) else []
    style = PLAIN if decision is Decision.BID else PRIMARY  # the plans above it are the better way
    controls += [
        Control(_LABELS[kind], Route("pick", kind.verb, ticket), style) for kind in open_now if kind in _LABELS
    ]
    if decision is Decision.ARTILLERY:
        fire, hold = (Route("pick", f"artillery.{answer}", ticket) for answer in (True, False))
        controls = [Control("Fire · 1 power, they lose 2", fire, DANGER), Control("Hold", hold)]
    razing = (orders.Raze,) if decision is Decision.MOVE and raze_choices(view) else ()
    blocks += [
        f"-# {_LABELS.get(kind, 'Move').partition(' · ')[0]} is closed: {refusal}"
        for kind in (*_EXPLAINED.get(decision, ()), *razing)
        if (refusal := bar(view.public, view.faction, kind))
    ]
    if deadline := desk.deadlines.get(view.faction):
        blocks.append(f"-# Due {timestamp(deadline)}.")
    planned, plan_row = _plans(desk, view, seat) if decision in IN_BATTLE else ([], [])
    if private.plan_ends_turn(desk):
        plan_row = [Control("Keep my turn open", Route("planned", "battle", ticket))]
    return [*blocks, *planned, *private.pending_end(desk)], [plan_row, controls]


def _waiting(desk: PlayerView, view: SeatView, seat: Seat) -> tuple[list[str], list[Row]]:
    blocks = [*private.sealed(view), position.waiting(desk.public), *clock.state(desk)]
    blocks += [f'Queued for your next turn: "{seat.queued}".'] if seat.queued else []
    fighting = desk.public.battle is not None and view.faction in desk.public.battle.sides
    planned, plan_row = _plans(desk, view, seat) if fighting else ([], [])
    if fighting and (budget := seat.budgets.get("battle")) and budget.missed:
        blocks.append("⌛ Your time for this battle ran out. The computer bids for you, unless you give a plan.")
    return [*blocks, *planned], [plan_row, [Control("Refresh", HOME, PRIMARY)]]


def _offers(view: SeatView) -> tuple[list[str], list[Control]]:
    """The truces that are offered to the seat. Past two, their answers are under More."""
    offers = [offer for offer in view.public.offers if offer.to is view.faction]
    answers = [
        Control(f"{deed.capitalize()} {offer.by.label}'s truce", Route("pick", f"truce {deed}.{offer.by}"))
        for offer in offers[:2]
        for deed in ("accept", "decline")
    ]
    warning = ["-# An offer lapses if either side attacks the other on one of its territories."] if offers else []
    return [*(f"🕊️ {offer_sentence(offer)}" for offer in offers), *warning], answers


def _plans(desk: PlayerView, view: SeatView, seat: Seat) -> tuple[list[str], list[Control]]:
    if seat.plan is None:
        hint = "-# A plan fights the rest of this battle for you, in secret."
        return [hint], [Control(f"Plan: {name}", plan_route(plan), PRIMARY) for name, plan in PRESETS.items()]
    attacking = desk.public.turn is view.faction
    controls = [
        Control("Change plan", plan_route(seat.plan), PRIMARY),
        Control("Drop plan", Route("planned", "battle", plan_ticket(desk, seat))),
    ]
    return [f"Your plan: {plans.plan(seat.plan, attacking=attacking)}"], controls


def _consent(desk: PlayerView, view: SeatView) -> tuple[list[str], list[Control]]:
    request = desk.request
    if request is None or desk.requested is None or view.faction in (request.faction, *request.agreed):
        return [], []
    blocks = [f"\n↩️ **{request.faction.label} asks to take back:**", *would_go(desk.requested.happened)]
    agree, refuse = (Route("consent", f"{request.id}.{answer}") for answer in ("yes", "no"))
    return blocks, [Control(f"Let {request.faction.label} undo", agree), Control("Refuse", refuse)]


def _withdrawal(desk: PlayerView) -> list[Control]:
    return [withdrawal(desk.game.id, desk.dispute.number)] if desk.dispute and desk.complained else []


def _always(desk: PlayerView) -> list[Control]:
    free = desk.undo is not None and (desk.undo.obstacle is None or desk.solo)
    undo = [undo_button(desk)] if free else []
    return [*undo, MAP, Control("More…", Route("more"))]
