"""Which posts the channel is owed for a step and those that it forced. A player's own moves get none."""

from collections.abc import Iterator, Sequence

from bot.store.log import Source, Step
from bot.store.outbox import Kind, Post
from rules import Faction, PublicView, events, pending
from rules.decisions import DIPLOMACY
from rules.events import Event
from rules.orders import OfferTruce, Vote

_NEW_BOARD = (events.Mobilized, events.GateExchanged, events.TurnBegan, events.WarEnded)


def posts_for(before: PublicView | None, steps: Sequence[Step]) -> list[Post]:
    """`before` is the position before the first step, or None at the start of a war."""
    first, last = steps[0], steps[-1]
    after = last.outcome.state.public
    posts = [Post(Kind.OPENING, first.number)] if first.source is Source.START else []
    posts += _battles(before, steps)
    if any(_tells(step, _NEW_BOARD) for step in steps):
        posts.append(Post(Kind.BOARD, last.number, after.turn_order if after.result else tuple(pending(after))))
    elif isinstance(first.order, DIPLOMACY):
        posts += [Post(Kind.DIPLOMACY, first.number, _addressees(first))] if first.outcome.events else []
    elif before is not None and (called := tuple(one for one in pending(after) if one not in pending(before))):
        posts.append(Post(Kind.PROMPT, last.number, called))
    return posts


def _tells(step: Step, kinds: tuple[type[Event], ...]) -> bool:
    return any(isinstance(event, kinds) for event in step.outcome.events)


def _battles(before: PublicView | None, steps: Sequence[Step]) -> Iterator[Post]:
    """One post for each battle that these steps changed, as it stood after the last of them."""
    fighting, changed = before is not None and before.battle is not None, None
    for step in steps:
        was_fighting, fighting = fighting, step.outcome.state.public.battle is not None
        sealed_only = all(isinstance(event, events.Sealed) for event in step.outcome.events)
        if was_fighting and not fighting:
            yield Post(Kind.BATTLE, step.number)
            changed = None
        elif fighting and (changed is not None or not (sealed_only or isinstance(step.order, DIPLOMACY))):
            changed = step.number
    if changed is not None:
        yield Post(Kind.BATTLE, changed)


def _addressees(step: Step) -> tuple[Faction, ...]:
    """The other party to an offer, or everybody else when the first vote for a stalemate is cast."""
    order, public = step.order, step.outcome.state.public
    if isinstance(order, Vote):
        return tuple(public.enemies(order.faction)) if public.votes == (order.faction,) and order.agree else ()
    if isinstance(order, OfferTruce):
        return (order.other,)
    answered = (
        event.offer for event in step.outcome.events if isinstance(event, events.TruceAccepted | events.OfferClosed)
    )
    return tuple(offer.by for offer in answered if order and offer.by is not order.faction)
