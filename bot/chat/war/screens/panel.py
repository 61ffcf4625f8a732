"""Build the war's part of a seat's panel and of its More screen."""

from bot.chat.battles.panel import battle_part, defence_button
from bot.chat.messages.controls import DANGER, HOME, PLAIN, PRIMARY, Control, Route, Screen
from bot.chat.presenter import Extras
from bot.chat.war.screens import wording
from bot.chat.war.screens.odds import panel_odds
from bot.chat.war.words import position, private
from bot.chat.war.words.events import offer_sentence
from bot.chat.war.words.private import moves_left
from bot.chat.words import clock
from bot.chat.words.seats import timestamp
from bot.games.services import Workers
from bot.games.types import WAR_TACTICS, PlayerView, Seat, Ticket, plans_of
from rules import Decision, Order, SeatView, choices, pending
from rules.core.combat import ABILITY_POWER, ARTILLERY_COST
from rules.core.phrases import count
from rules.war import orders
from rules.war.actions import BOLSTER_COST, PRODUCE_COST
from rules.war.decisions import MOVES
from rules.war.razing import raze_choices
from rules.war.referee import bar, decision_choices
from rules.war.state import Phase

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
_DIPLOMACY: dict[type[Order], Control] = {
    orders.OfferTruce: Control("Offer a truce", Route("truce")),
    orders.AcceptTruce: Control("Answer an offer", Route("offer")),
    orders.WithdrawTruce: Control("Withdraw an offer", Route("pick", orders.WithdrawTruce.verb)),
    orders.Veto: Control("Say no to a draw", Route("pick", orders.Veto.verb)),
}
_PER_ROW = 5


async def panel(workers: Workers, player: PlayerView, view: SeatView, seat: Seat) -> Screen:
    """Build the war's part of a seat's panel: its means, what it must decide, the odds and the offers."""
    decision = pending(view.public).get(view.faction)
    blocks, controls = _deciding(player, view, seat, decision) if decision else _waiting(player, view, seat)
    at_leisure = decision in (None, Decision.ACTION) and view.public.phase is Phase.WAR and not view.public.battle
    if at_leisure and not player.sketch and len(controls) < _PER_ROW:
        controls.append(Control("Truce", Route("truce")))
    battles = battle_part(WAR_TACTICS, player, seat)
    plan = None if player.sketch else plans_of(seat, player.engine).plan
    blocks += [*battles.blocks, *private.pending_end(player), *await panel_odds(workers, view, plan)]
    blocks += ["-# 🏳️ Your vote for a draw stands."] * (view.faction in view.public.votes)
    offered, answers = _offers(view)
    return Screen([wording.own_means(view), *blocks, *offered], [*battles.around(controls), answers])


def extras(view: SeatView, seat: Seat) -> Extras:
    """List the war's buttons for the More screen."""
    at_war, open_now = view.public.phase is Phase.WAR, choices(view).options
    talk = [control for kind, control in _DIPLOMACY.items() if kind in open_now]
    voted = view.faction in view.public.votes
    vote = Control("Withdraw my draw vote" if voted else "Vote for a draw", Route("pick", f"stalemate.{not voted}"))
    leave = [Control("Resign", Route("pick", "resign", Ticket(decision=seat.decision)))] * (orders.Resign in open_now)
    return Extras(talk + [vote] * at_war, [defence_button(WAR_TACTICS, seat)], leave)


def _deciding(player: PlayerView, view: SeatView, seat: Seat, decision: Decision) -> tuple[list[str], list[Control]]:
    ticket, by_plan_only = Ticket(decision=seat.decision), WAR_TACTICS.by_plan_only if player.bid_once else ()
    open_now = [kind for kind in decision_choices(view).options if kind not in by_plan_only]
    blocks = [wording.task(view, decision) + (moves_left(view) if decision is Decision.MOVE else "")]
    controls = [Control("Move", Route("pick", "move", ticket), PRIMARY)] if set(MOVES) & set(open_now) else []
    style = PLAIN if decision is Decision.BID else PRIMARY  # the plans above it are the better way
    controls += [
        Control(_LABELS[kind], Route("pick", kind.verb, ticket), style) for kind in open_now if kind in _LABELS
    ]
    if orders.Artillery in open_now:
        fire, hold = (Route("pick", f"artillery.{answer}", ticket) for answer in (True, False))
        controls = [
            Control(f"Fire · {ARTILLERY_COST} power, they lose {ABILITY_POWER}", fire, DANGER),
            Control("Hold", hold),
        ]
    razing = (orders.Raze,) if decision is Decision.MOVE and raze_choices(view) else ()
    blocks += [
        f"-# {_LABELS.get(kind, 'Move').partition(' · ')[0]} is closed: {refusal}"
        for kind in (*_EXPLAINED.get(decision, ()), *razing)
        if (refusal := bar(view.public, view.faction, kind))
    ]
    if deadline := player.deadlines.get(view.faction):
        blocks.append(f"-# Due {timestamp(deadline)}.")
    return blocks, controls


def _waiting(player: PlayerView, view: SeatView, seat: Seat) -> tuple[list[str], list[Control]]:
    blocks = [*private.sealed(view), position.waiting(player.public), *clock.state(player)]
    fighting = player.public.battle is not None and view.faction in player.public.battle.sides
    if fighting and (budget := seat.budgets.get("battle")) and budget.missed:
        blocks.append("⌛ Your time for this battle ran out. The computer bids for you, unless you give a plan.")
    return blocks, [Control("Refresh", HOME, PRIMARY)]


def _offers(view: SeatView) -> tuple[list[str], list[Control]]:
    """List the truces that are offered to the seat, each with a button to its map and its answers."""
    offers = [offer for offer in view.public.offers if offer.to is view.faction]
    answers = [Control(f"See {offer.by.label}'s offer", Route("offer", offer.by)) for offer in offers[:_PER_ROW]]
    warning = ["-# An offer lapses if either side attacks the other on one of its territories."] if offers else []
    return [*(f"🕊️ {offer_sentence(offer)}" for offer in offers), *warning], answers
