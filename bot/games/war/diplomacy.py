"""Name the war's offers and votes, so that a post's buttons can be removed once there is nothing to answer."""

from collections.abc import Sequence

from rules import PublicView
from rules.war.events import Event, TruceOffered, Voted
from rules.war.state import Offer

_VOTE = "draw vote"


def asked_by(happened: Sequence[Event]) -> tuple[str, ...]:
    """The subject that a step's post asks about, if any."""
    match happened:
        case [TruceOffered(offer)]:
            return (_named(offer),)
        case [Voted()]:
            return (_VOTE,)
    return ()


def still_open(public: PublicView) -> set[str]:
    return {*map(_named, public.offers), *([_VOTE] if public.votes else [])}


def _named(offer: Offer) -> str:
    return f"truce {offer.by} {offer.to}"
