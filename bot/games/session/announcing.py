"""Which posts the channel is owed for a step and those that it forced. A player's own moves get none."""

from collections.abc import Iterator, Sequence

from bot.store.log import Source, Step
from bot.store.outbox import Kind, Mention, OutboxEntry
from rules import Faction, PublicView
from rules.war import events
from rules.war.decisions import DIPLOMACY
from rules.war.orders import OfferTruce, Vote

_NEW_BOARD = (events.Mobilized, events.GateExchanged, events.TurnBegan, events.WarEnded)


def posts_for(before: PublicView | None, steps: Sequence[Step]) -> list[OutboxEntry]:
    """`before` is the position before the first step, or None at the start of a war. Prompts are added later."""
    first, last = steps[0], steps[-1]
    after = last.outcome.state.public
    posts = [OutboxEntry(Kind.OPENING, first.number)] if first.source is Source.START else []
    posts += _battles(before, steps)
    if before is None or any(isinstance(event, _NEW_BOARD) for step in steps for event in step.outcome.events):
        posts.append(
            OutboxEntry(Kind.BOARD, last.number, tuple(map(Mention, after.turn_order if after.result else ())))
        )
    elif isinstance(first.order, DIPLOMACY) and not (isinstance(first.order, Vote) and first.source is Source.COMPUTER):
        posts.append(OutboxEntry(Kind.DIPLOMACY, first.number, tuple(map(Mention, _addressees(first)))))
    return posts


def _battles(before: PublicView | None, steps: Sequence[Step]) -> Iterator[OutboxEntry]:
    """A post for each step that changed a battle in a way that shows."""
    fighting = before is not None and before.battle is not None
    for step in steps:
        was_fighting, fighting = fighting, step.outcome.state.public.battle is not None
        unseen = isinstance(step.order, DIPLOMACY) or all(isinstance(one, events.Sealed) for one in step.outcome.events)
        if was_fighting != fighting or (fighting and not unseen):
            yield OutboxEntry(Kind.BATTLE, step.number)


def _addressees(step: Step) -> tuple[Faction, ...]:
    """The other party to an offer, or everybody else when the first vote for a stalemate is cast."""
    order, public = step.order, step.outcome.state.public
    if isinstance(order, Vote):
        return tuple(public.enemies(order.faction)) if public.votes == (order.faction,) and order.agree else ()
    if isinstance(order, OfferTruce):
        return (order.other,)
    answered = (one.offer for one in step.outcome.events if isinstance(one, events.TruceAccepted | events.OfferClosed))
    return tuple(offer.by for offer in answered if order and offer.by is not order.faction)
