"""The words for a position: each faction, what is open, and who must act."""

from collections.abc import Iterator

import renderer
from bot.chat.lobby.wording import division_reasons, house_rules, preset_name
from bot.chat.standard.pictures import scene_of
from bot.chat.standard.words.events import force, result_sentence
from bot.chat.words.seats import faction_names, seat_label, standings_row
from bot.chat.words.text import plain
from bot.games.types import Game, GameKind, setup_of
from rules.core.factions import Faction
from rules.core.phrases import count, series
from rules.core.scoring import Standing
from rules.standard.components import ENCOUNTER_CARDS, FACTION_ABILITY, phrases
from rules.standard.decisions import Decision, pending
from rules.standard.state import Player, PublicView
from rules.standard.terms import Currency, Resource
from rules.standard.winning import scoring

_VERBS = {
    Decision.COLUMN: "choose a column",
    Decision.ACTION: "finish the turn",
    Decision.OWED: "choose a gain",
    Decision.MOVE: "finish moving",
    Decision.FIGHT: "open a combat",
    Decision.ARTILLERY: "fire or hold the artillery",
    Decision.BID: "bid",
    Decision.FLEE: "choose where to retreat",
    Decision.ENCOUNTER: "choose an option of the encounter",
    Decision.MEANDER: "take or decline a second option",
    Decision.FACTORY_CARD: "take a Factory card",
    Decision.FLAG: "place a flag or decline",
    Decision.TRAP: "place a trap or decline",
}


def war_follows(game: Game) -> bool:
    return setup_of(game).kind is GameKind.BOTH


def moment(public: PublicView) -> str:
    return f"Scythe, {'ended in ' if public.result else ''}round {public.round}"


def waiting(public: PublicView) -> str:
    if public.result:
        return result_sentence(public.result)
    owed = pending(public)
    where = f" at {public.combat.territory}" if public.combat else ""
    return f"Waiting for {faction_names(owed)} to {_VERBS[next(iter(owed.values()))]}{where}."


def caption(public: PublicView) -> str:
    return f"**{moment(public)}.** {waiting(public)}"


def means(player: Player) -> str:
    return ", ".join(phrases.amount(currency, player.amount(currency)) for currency in Currency)


def stock(public: PublicView, faction: Faction) -> str:
    held = public.stock(faction)
    return ", ".join(f"{held[resource]} {resource}" for resource in Resource if held[resource]) or "no resources"


def encounter_card(public: PublicView) -> list[str]:
    """Show the open encounter card, if there is one."""
    if (encounter := public.encounter) is None:
        return []
    options = [
        f"{number}. {phrases.encounter_option(encounter.card, number).capitalize()}"
        + (" (taken)" if number in encounter.chosen else "")
        for number in range(1, len(ENCOUNTER_CARDS[encounter.card]) + 1)
    ]
    return [
        "\n".join(
            [f"🧭 **Encounter {encounter.card},** for {public.turn.label} on {encounter.territory}", *options, ""]
        )
    ]


def affairs(public: PublicView) -> Iterator[str]:
    """List the open combat, the other contested territories and the open encounter."""
    if combat := public.combat:
        attacker, defender = (
            f"{one.label} ({force(public.factions[one].force(combat.territory))})" for one in combat.sides
        )
        yield f"⚔️ {attacker} attacks {defender} at {combat.territory}."
    if others := [place for place in public.contested if not (combat and place == combat.territory)]:
        yield f"Still to be fought: {series(others)}."
    yield from encounter_card(public)


def standings(public: PublicView) -> tuple[Standing, ...]:
    return public.result.standings if public.result and public.result.standings else scoring.standings(public)


def scores(game: Game, public: PublicView) -> list[str]:
    """Word each faction's score, stars and means in two short lines, the leader first."""
    lines = ["-# Scores:" if public.result else "-# Scores, if it ended now:"]
    for one in standings(public):
        player = public.factions[one.faction]
        lines.append(standings_row(game, one.faction, f"{one.score}{f' ⭐{len(player.stars)}' * bool(player.stars)}"))
        lines.append(f"-# {means(player).replace('combat ', '')}")
    return lines


def war_forecast(game: Game, public: PublicView) -> list[str]:
    """Say in one line what each faction would bring to the war, unless the game is Scythe alone."""
    if not war_follows(game):
        return []
    rows = (f"{one.faction.label} {one.divisions}" for one in standings(public))
    return [f"Divisions for the war, if this half ended now: {', '.join(rows)}."]


def status_reply(game: Game, public: PublicView) -> list[str]:
    """Word each faction's score, means and progress, the leader first, and what it would bring to the war."""
    at_war = war_follows(game) and not public.result
    blocks = [] if public.result else ["\n**If it ended now**"]
    for one in standings(public):
        player = public.factions[one.faction]
        lines = [
            f"{seat_label(game, one.faction)}: score **{one.score}**, {count(len(player.stars), 'star')}",
            *([f"Would bring {brought(one)}."] if at_war else []),
            f"-# {means(player)}; {stock(public, one.faction)}.",
            f"-# {' '.join(_progress(one.faction, player))}",
        ]
        blocks.append("\n".join(["", *lines] if blocks[1:] or public.result else lines))
    blocks.append(f"\n{structure_bonus(public)}")
    return [*blocks, _rules_of_the_war(public)] if at_war else blocks


def _rules_of_the_war(public: PublicView) -> str:
    """Name the house rules of the war that follows, and list them only if they are not the usual ones."""
    if (name := preset_name(public.house_rules)) == "classic":
        return f"**House rules** of the war: {name}."
    return f"\n-# For the war that follows:\n{house_rules(public.house_rules, public.factions)}"


def brought(standing: Standing) -> str:
    """Word the divisions that a faction brings to the war, and what earns them (rules 2.3 to 2.5)."""
    parts = [f"{len(standing.land)} for its land"] * bool(standing.land) + division_reasons(standing.bonuses)
    return f"**{count(standing.divisions, 'division')}** to the war" + (f": {', '.join(parts)}" if parts else "")


def structure_bonus(public: PublicView) -> str:
    return f"**Structure bonus:** coins for {phrases.BONUS_TILES[public.structure_bonus]}."


def _progress(faction: Faction, player: Player) -> Iterator[str]:
    yield f"{player.mat.label} mat{f', last {player.last_column.label}' if player.last_column else ''}."
    facts = {
        "Stars": player.stars,
        "Abilities": [FACTION_ABILITY[faction], *(one.label for one in player.abilities)],
        "Upgrades": player.upgrades,
        "Structures": list(player.structures),
        "Recruits": player.recruits,
    }
    yield from (f"{name}: {', '.join(some)}." for name, some in facts.items() if some)
    if card := player.factory_card:
        yield f"Factory card {card}: {phrases.factory_card(card)}."


def map_in_words(game: Game, public: PublicView) -> list[str]:
    """Tell all that the map shows. The renderer's text holds titles and names as typed, so each line is escaped."""
    paragraphs = (paragraph.split("\n") for paragraph in renderer.standard_map_text(scene_of(game, public)))
    return ["\n".join([f"### {plain(heading)}", *map(plain, lines)]) for heading, *lines in paragraphs]


def text_board(game: Game, public: PublicView) -> list[str]:
    """Word what goes out in place of a map that cannot be drawn or sent."""
    return ["**The board,** in words", *map_in_words(game, public)]
