"""The words for a position: each army, the standing agreements, and who must act."""

from collections.abc import Iterator

from bot.chat.war.words import pieces
from bot.chat.war.words.events import offer_sentence
from rules.core.board import BASE_OWNER, TERRAIN, Hex
from rules.core.factions import Faction
from rules.core.phrases import count, series
from rules.war.decisions import Decision, pending
from rules.war.phrases import result_sentence
from rules.war.state import Army, Force, PublicView
from rules.war.views import SeatView

_DEEDS = {
    Decision.EXCHANGE: "take back a gate",
    Decision.DEPLOY: "deploy",
    Decision.ACTION: "take an action",
    Decision.MOVE: "finish the Move action",
    Decision.ARTILLERY: "fire or hold the artillery",
    Decision.BID: "bid",
    Decision.PRESS: "press on or retreat",
}


def waiting(public: PublicView) -> str:
    if public.result is not None:
        return result_sentence(public.result)
    owed = pending(public)
    where = f" at {public.battle.territory}" if public.battle else ""
    return f"Waiting for {pieces.factions(owed)} to {_DEEDS[next(iter(owed.values()))]}{where}."


def means(army: Army) -> str:
    return f"{count(army.coins, 'coin')}, {army.power} power, {count(army.hand_size, 'card')}"


def reserves(army: Army) -> str:
    parts = [
        f"{count(army.recruitment_pool, 'division')} to recruit",
        f"{army.deployment_pool} to deploy" if army.deployment_pool else "",
        f"{army.casualties} lost" if army.casualties else "",
        _trophies(army),
        f"last action {army.last_action.capitalize()}" if army.last_action else "",
    ]
    return ", ".join(filter(None, parts))


def figures(army: Army) -> str:
    """The rest of its row in the map's standings, short enough for one or two lines of a phone."""
    last = [f"last {army.last_action.capitalize()}"] if army.last_action else []
    return ", ".join([means(army), f"{army.recruitment_pool} in reserve", *last, *filter(None, [_trophies(army)])])


def _trophies(army: Army) -> str:
    return f"{army.trophies} {'trophy' if army.trophies == 1 else 'trophies'}" if army.trophies else ""


def talents(army: Army) -> str:
    abilities = ", ".join(map(pieces.ability, army.abilities)) or "none"
    return f"Abilities: {abilities}. Upgrades: {', '.join(army.upgrades) or 'none'}."


def holdings(public: PublicView, faction: Faction) -> Iterator[str]:
    """Where all of a faction's pieces are: the map in words."""
    army = public.armies[faction]
    yield f"Gates: {', '.join(public.gates(faction))}."
    if army.divisions:
        yield f"Divisions: {', '.join(f'{place} {n}' for place, n in sorted(army.divisions.items()))}."
    units = [f"character {_at(army.character)}"]
    if army.mechs:
        units.append(f"{'mech' if len(army.mechs) == 1 else 'mechs'} {', '.join(map(_at, army.mechs))}")
    if army.airship:
        units.append(f"airship {_at(army.airship)}" + (f" with {army.aboard} aboard" if army.aboard else ""))
    yield f"Units: {'; '.join(units)}."
    things = [
        *(f"{structure} {place}" for structure, place in army.structures.items()),
        *(f"flag {place}" for place in army.flags),
        *(f"armed trap {place}" for place in army.traps),
        *(f"sprung trap {place} ({penalty})" for place, penalty in army.sprung.items()),
    ]
    if things:
        yield f"Structures and tokens: {', '.join(things)}."


def _at(place: str | None) -> str:
    return f"{place} (base)" if place in BASE_OWNER else str(place)


def affairs(public: PublicView) -> Iterator[str]:
    """Contested territories, truces, offers and votes."""
    if public.contested:
        yield f"Contested: {series(public.contested)}."
    for truce in public.truces:
        for last in sorted(set(truce.last_rounds.values())):
            places = series(sorted(place for place, own in truce.last_rounds.items() if own == last))
            yield f"Truce between {pieces.factions(truce.parties)} over {places}, until the end of round {last}."
    yield from map(offer_sentence, public.offers)
    if public.votes:
        yield f"For a stalemate: {pieces.factions(public.votes)}."


def about(view: SeatView, place: Hex) -> str:
    """A hex's terrain, and who is there."""
    public = view.public
    notes = [f"{BASE_OWNER[place].label}'s base" if place in BASE_OWNER else TERRAIN[place].value]
    notes += [f"{owner.label}'s gate" for owner in public.armies if place in public.gates(owner)]
    for faction, army in public.armies.items():
        if (force := army.force(place)) != Force():
            notes.append(f"{'yours' if faction is view.faction else faction.label}: {pieces.force(force)}")
    return ", ".join(notes)
