"""The keys of a war in progress that belong to no one faction: the round, the discards, truces, offers and votes."""

from dataclasses import replace

from rules.core.board import TERRAIN, Hex
from rules.core.errors import PositionError
from rules.core.factions import Faction
from rules.core.phrases import either
from rules.files.model import TruceEntry, WarFile
from rules.war.state import Offer, Phase, PublicView, Truce


def with_affairs(public: PublicView, war: WarFile) -> PublicView:
    for key in ("first", "standard_winner"):
        if (faction := getattr(war, key)) and faction not in public.armies:
            raise PositionError(key, f"{faction.label} is not in this game; use {either(public.armies)}.")
    if war.turn in public.armies and war.turn and not public.armies[war.turn].in_war:
        raise PositionError("turn", f"{war.turn.label} has left the war.")
    _check_in_war(public, "votes", war.votes)
    if war.votes and set(war.votes) == set(public.survivors()):
        raise PositionError("votes", "with every faction's vote the war would be over (rule 8.4).")
    return replace(
        public,
        phase=Phase.MOBILIZATION if war.start == "deployment" else Phase.WAR,
        round=war.first_round,
        standard_winner=war.standard_winner,
        discards=tuple(sorted(war.discards)),
        votes=tuple(sorted(war.votes)),
        truces=_truces(public, war),
        offers=_offers(public, war),
    )


def _truces(public: PublicView, war: WarFile) -> tuple[Truce, ...]:
    covered: dict[tuple[Faction, Faction], dict[Hex, int]] = {}
    for entry in war.truces:
        until = _checked(public, "truces", entry, war.first_round)
        own = covered.setdefault((min(entry.between), max(entry.between)), {})
        own |= {place: max(until, own.get(place, 0)) for place in entry.territories}
    return tuple(Truce(parties, last_rounds) for parties, last_rounds in covered.items())


def _offers(public: PublicView, war: WarFile) -> tuple[Offer, ...]:
    offers = []
    for entry in war.offers:
        until = _checked(public, "offers", entry, war.round)
        offers.append(Offer(entry.between[0], entry.between[1], tuple(sorted(entry.territories)), entry.rounds, until))
    if len({(offer.by, offer.to) for offer in offers}) < len(offers):
        raise PositionError("offers", "one faction has at most one offer standing to another (rule 9.1).")
    return tuple(offers)


def _checked(public: PublicView, key: str, entry: TruceEntry, now: int) -> int:
    """Check a truce or an offer, and return its last round."""
    if len(entry.between) != 2:
        raise PositionError(f"{key}.between", "name the two factions.")
    _check_in_war(public, f"{key}.between", entry.between)
    if not entry.territories or not set(entry.territories) <= TERRAIN.keys():
        raise PositionError(f"{key}.territories", "name at least one territory, and no base (rule 9.1).")
    if entry.until is None or entry.until < now:
        raise PositionError(f"{key}.until", f"give its last round, which is {now} or later.")
    return entry.until


def _check_in_war(public: PublicView, key: str, factions: tuple[Faction, ...]) -> None:
    for faction in factions:
        if faction not in public.survivors():
            raise PositionError(key, f"{faction.label} is not in the war.")
