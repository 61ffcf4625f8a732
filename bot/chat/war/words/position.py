"""The words for a position: each army, the standing agreements, and who must act."""

from collections.abc import Iterable, Iterator

from bot.chat.lobby.wording import house_rules
from bot.chat.war.words import pieces
from bot.chat.war.words.events import offer_sentence
from bot.chat.words.seats import faction_names, seat_label, standings_row
from bot.chat.words.text import plain
from bot.games.types import Game
from rules.core.board import BASE, BASE_OWNER, TERRAIN, Hex
from rules.core.factions import Faction
from rules.core.phrases import count, series
from rules.war.decisions import Decision, pending
from rules.war.phrases import result_sentence, round_name, target_phrase
from rules.war.state import Army, Force, PublicView
from rules.war.views import SeatView

_VERBS = {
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
    return f"Waiting for {faction_names(owed)} to {_VERBS[next(iter(owed.values()))]}{where}."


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
    """Word an army's row of the standings, short enough for one or two lines of a phone."""
    last = [f"last {army.last_action.capitalize()}"] if army.last_action else []
    return ", ".join([means(army), f"{army.recruitment_pool} in reserve", *last, *filter(None, [_trophies(army)])])


def _trophies(army: Army) -> str:
    return f"{army.trophies} {'trophy' if army.trophies == 1 else 'trophies'}" if army.trophies else ""


def talents(army: Army) -> str:
    abilities = ", ".join(one.label for one in army.abilities) or "none"
    return f"Abilities: {abilities}. Upgrades: {', '.join(army.upgrades) or 'none'}."


def holdings(public: PublicView, faction: Faction) -> Iterator[str]:
    """Say where all of a faction's pieces are."""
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
    """List the contested territories, truces, offers and votes."""
    if public.contested:
        yield f"Contested: {series(public.contested)}."
    for truce in public.truces:
        for last in sorted(set(truce.last_rounds.values())):
            places = series(sorted(place for place, own in truce.last_rounds.items() if own == last))
            yield f"Truce between {faction_names(truce.parties)} over {places}, until the end of round {last}."
    yield from map(offer_sentence, public.offers)
    if public.votes:
        yield f"For a stalemate: {faction_names(public.votes)}."


def about(view: SeatView, place: Hex) -> str:
    """Name a hex's terrain, and who is there."""
    public = view.public
    notes = [f"{BASE_OWNER[place].label}'s base" if place in BASE_OWNER else TERRAIN[place].value]
    notes += [f"{owner.label}'s gate" for owner in public.armies if place in public.gates(owner)]
    for faction, army in public.armies.items():
        if (force := army.force(place)) != Force():
            notes.append(f"{'yours' if faction is view.faction else faction.label}: {pieces.force(force)}")
    return ", ".join(notes)


def armies(game: Game, public: PublicView) -> list[str]:
    blocks = [f"{target_phrase(public)}.", *affairs(public)]
    for faction in public.turn_order:
        holder = game.seats.get(faction)
        heading = f"### {faction.label}, played by {plain(holder.name) if holder else 'the computer'}"
        blocks.append("\n".join([heading, *_army(public, faction)]))
    return [*blocks, f"### Held by nobody\n{_named(place for place in TERRAIN if place not in public.control)}."]


def _army(public: PublicView, faction: Faction) -> list[str]:
    army = public.armies[faction]
    if not army.in_war:
        trophies = f", with {_trophies(army)}" if army.trophies else ""
        return [f"It has left the war{trophies}."]
    return [
        f"{count(public.points(faction), 'point')}, {means(army)}; {reserves(army)}.",
        f"Base: {BASE[faction]}. Controls: {_named(public.territories(faction))}.",
        *holdings(public, faction),
        *(["It has no airship."] if public.house_rules.airships and not army.airship else []),
    ]


def _named(places: Iterable[Hex]) -> str:
    return ", ".join(f"{place} {TERRAIN[place]}" for place in places) or "nothing"


def caption(public: PublicView) -> str:
    return f"**{round_name(public)}.** {waiting(public)}"


def text_board(game: Game, public: PublicView) -> list[str]:
    """Word what goes out in place of a map that cannot be drawn or sent."""
    blocks = ["**The board,** in words", f"{round_name(public)}: {target_phrase(public)}.", *affairs(public)]
    for faction in public.turn_order:
        army, label = public.armies[faction], seat_label(game, faction)
        lines = [
            f"{label}: **{count(public.points(faction), 'point')}**",
            f"{figures(army)}.",
            *holdings(public, faction),
        ]
        blocks.append("\n".join(["", *lines] if army.in_war else ["", f"{label}: out of the war"]))
    return [*blocks, ""]


def standings(game: Game, public: PublicView) -> list[str]:
    """Word each faction's points and means in two short lines, in the order of play."""
    lines = [f"-# Points ({target_phrase(public)}):"]
    for faction in public.turn_order:
        army = public.armies[faction]
        last = f", last {army.last_action.capitalize()}" if army.last_action else ""
        lines.append(standings_row(game, faction, str(public.points(faction)) if army.in_war else "is out"))
        lines += [f"-# {means(army)}{last}"] * army.in_war
    return lines


def status_reply(game: Game, public: PublicView) -> list[str]:
    blocks = []
    for faction in public.turn_order:
        army = public.armies[faction]
        if army.in_war:
            has = f"{count(public.points(faction), 'point')}, {means(army)}"
            blocks.append(f"\n{seat_label(game, faction)}: {has}\n{reserves(army)}.\n{talents(army)}")
        else:
            blocks.append(f"\n{seat_label(game, faction)}: out of the war")
    rules = public.house_rules
    fallen = public.round >= rules.target_falls_after > 0 and public.result is None
    now = [f"\n**In this round {target_phrase(public)}.**"] if fallen else []
    return [*blocks, *now, "\n" + house_rules(rules, public.armies)]
