"""The words for one seat: what its order did, its secrets, and what it must do next."""

from collections.abc import Iterator, Sequence
from itertools import islice

from bot.chat.standard.command_names import COMMAND_NAMES
from bot.chat.standard.words import position
from bot.chat.standard.words.events import bid_sum, force, sentence
from bot.chat.standard.words.story import story
from bot.chat.words.battle_plans import typed_hint
from bot.chat.words.seats import MARKS, cards_whispered, notices
from bot.games.types import STANDARD_TACTICS, PlayerView, Receipt
from rules.core.combat import power_limit
from rules.core.events import Event, PrivateEvent, Sealed, TurnBegan
from rules.core.factions import Faction
from rules.core.phrases import series
from rules.standard import events, orders
from rules.standard.combat import card_limit
from rules.standard.components import phrases
from rules.standard.decisions import Decision, pending
from rules.standard.referee import decision_choices
from rules.standard.state import PublicView
from rules.standard.views import SeatView
from rules.standard.winning.objectives import OBJECTIVES, holds

_ON_THE_PANEL = (TurnBegan, Sealed, events.ColumnChosen, events.Halted, events.OptionChosen, events.OfferShown)
_FORCED: dict[type[object], str] = {
    orders.Bid: "You had no power and no card, so your bid was 0.",
    orders.ChooseOption: "You could pay for only that option.",
    orders.TakeCard: "It was the only card left.",
}


def whispered(private: Sequence[PrivateEvent]) -> list[str]:
    """Word the cards that came and went, and the latest change to each of the seat's other secrets."""
    latest = {type(event): event for event in private}
    return [*cards_whispered(private), *filter(None, map(_secret_changed, latest.values()))]


def _secret_changed(event: PrivateEvent) -> str | None:
    match event:
        case events.ForgoneListed(_, gains):
            return f"From now on you decline all gains of {series(gains)}." if gains else "You take every gain again."
        case events.ObjectivesChanged(_, cards):
            return f"A moderator set your objectives: {series(cards) or 'none'}. `/hand` shows them."
    return None


def receipt_lines(receipt: Receipt) -> list[str]:
    """Say what an order did, leaving out what the panel already shows, such as an encounter that is still open."""
    happened: Sequence[Event] = receipt.events
    if not any(isinstance(event, events.OptionChosen) for event in happened):
        happened = [event for event in happened if not isinstance(event, events.EncounterDrawn)]
    forced = [note for kind, note in _FORCED.items() if any(isinstance(order, kind) for order in receipt.forced)]
    return [*story(happened, untold=_ON_THE_PANEL), *forced, *whispered(receipt.whispers)]


def receipt_reply(receipt: Receipt, player: PlayerView) -> list[str]:
    """Say what a command did, and what is open next. By then the war may have begun."""
    view, shown = player.view, (event for event in receipt.events if not isinstance(event, Sealed))
    told = [*notices(player), *(receipt_lines(receipt) or map(sentence, islice(shown, 1)))]
    if not isinstance(view, SeatView):
        return [*told, "", "Mobilization has begun. Your panel shows what you can do."]
    then = [next_step(view), *typed_hint(STANDARD_TACTICS, player)]
    return [*told, *sealed(view), "", *position.encounter_card(view.public), *offer_lines(view), *then]


def sealed(view: SeatView) -> list[str]:
    return [f"Your sealed bid: {bid_sum(view.bid)}."] if view.bid else []


def objective_lines(view: SeatView) -> list[str]:
    """List the seat's objectives, and mark those that hold."""
    return [
        f"🎯 Objective {card}: {OBJECTIVES[card].text}." + (" **It holds.**" * holds(view.public, view.faction, card))
        for card in view.objectives
    ]


def offer_lines(view: SeatView) -> list[str]:
    return [f"🏭 Factory card {card}: {phrases.factory_card(card)}." for card in view.offer]


def _other_secrets(view: SeatView, whose: str) -> Iterator[str]:
    yield from objective_lines(view)
    if view.penalties:
        yield f"{whose} armed traps: {series(f'{place} ({penalty})' for place, penalty in view.penalties.items())}."
    if view.forgone:
        yield f"{whose} declined gains: {series(view.forgone)}."
    yield from (line.replace("Your", whose) for line in sealed(view))
    yield from offer_lines(view)


def hand_reply(view: SeatView) -> list[str]:
    means = f"{position.means(view.player)}; {position.stock(view.public, view.faction)}"
    return [
        f"{MARKS[view.faction]} **{view.faction.label}**: {means}",
        f"Your hand: **{', '.join(map(str, view.hand))}**." if view.hand else "Your hand is empty.",
        *_other_secrets(view, "Your"),
        "",
        next_step(view),
    ]


def secrets_of(view: SeatView) -> list[str]:
    """Word a seat's secrets for a moderator who has looked."""
    return [
        f"{view.faction.label}'s hand: **{', '.join(map(str, view.hand)) or 'empty'}**.",
        *_other_secrets(view, "Its"),
    ]


def tasks(public: PublicView) -> dict[Faction, str]:
    """Say what each seat that owes a decision must do."""
    return {faction: _task(public, faction, decision) for faction, decision in pending(public).items()}


def _task(public: PublicView, faction: Faction, decision: Decision) -> str:
    if (combat := public.combat) is None:
        return "it is your turn." if decision is Decision.COLUMN else "your turn goes on."
    place, attacker = combat.territory, combat.attacker
    if decision is Decision.FLEE:
        return f"you lost at {place}. Retreat to a lake, or home."
    order = "Bid." if decision is Decision.BID else "Fire your artillery, or hold it."
    if faction is attacker:
        return f"you attack {combat.defender.label} at {place}. {order}"
    return f"{attacker.label} attacks you at {place} with {force(public.factions[attacker].force(place))}. {order}"


def next_step(view: SeatView) -> str:
    """Say what a seat can do now, or who it is waiting for."""
    public = view.public
    decision = pending(public).get(view.faction)
    if decision is None:
        return position.waiting(public)
    if decision is Decision.BID and public.combat:
        cards = min(card_limit(view.player, public.combat.territory), len(view.hand))
        held = f" and up to {cards} of your cards ({', '.join(map(str, view.hand))})" if cards else ""
        return f"**Next:** `{COMMAND_NAMES[orders.Bid.verb]}` 0 to {power_limit(view.player)} power{held}."
    commands = ", ".join(f"`{COMMAND_NAMES[kind.verb]}`" for kind in decision_choices(view).options)
    return f"**{'Your turn' if decision is Decision.COLUMN else 'Next'}:** {commands}."
