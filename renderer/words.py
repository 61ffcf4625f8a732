"""A scene in words: the map's headings, and its description for those who cannot see it."""

from renderer.scene import Scene
from rules import pending
from rules.factions import Faction
from rules.phrases import count, series, shorten
from rules.state import Ending, Phase, PublicView, Result, Truce

DEFAULT_TITLE = "All Out War"
_ALT_TEXT_LIMIT = 1024

_WINS = {
    Ending.POINTS: "on points",
    Ending.LAST_FACTION: "as the last faction left",
    Ending.ROUND_LIMIT: "at the round limit",
}


def stage(public: PublicView) -> str:
    """Such as "Round 3 of 15"."""
    limit = public.house_rules.round_limit
    if public.phase is Phase.MOBILIZATION:
        return f"Mobilization, then {count(limit, 'round')}" if limit else "Mobilization"
    rounds = f"{public.round} of {limit}" if limit else str(public.round)
    return f"Ended in round {rounds}" if public.phase is Phase.OVER else f"Round {rounds}"


def headline(public: PublicView) -> str:
    """Whose turn it is, or who won."""
    if public.result:
        return _ending(public.result)
    if public.phase is Phase.MOBILIZATION:
        return f"Waiting for {series(faction.label for faction in to_act(public)) or 'the war to begin'}"
    turn = f"{public.turn.label}’s turn"
    if battle := public.battle:
        kind = "ship combat" if battle.in_air else "battle"
        return f"{turn}: {kind} with {battle.defender.label} at {battle.territory}"
    return turn


def to_act(public: PublicView) -> list[Faction]:
    if public.phase is Phase.MOBILIZATION:
        return list(pending(public))
    return [public.turn] if public.phase is Phase.WAR else []


def truce_terms(truce: Truce) -> str:
    """Such as "Nordic and Rusviet, to round 5"."""
    first, last = min(truce.last_rounds.values(), default=0), max(truce.last_rounds.values(), default=0)
    until = f"round {last}" if first == last else f"rounds {first}-{last}"
    return f"{' and '.join(party.label for party in truce.parties)}, to {until}"


def alt_text(scene: Scene) -> str:
    """The map in at most 1,024 characters. Detail is dropped, for all factions alike, until it fits."""
    public = scene.public
    opening = [f"Map of {_plain(scene.title, 60) or DEFAULT_TITLE}", stage(public), headline(public)]
    opening.append(f"{public.house_rules.victory_points} points win")
    if public.contested:
        opening.append(f"Contested: {series(public.contested)}")
    for detail in (3, 2, 1, 0):
        description = ". ".join(opening + [_standing(scene, faction, detail) for faction in public.turn_order]) + "."
        if len(description) <= _ALT_TEXT_LIMIT:
            break
    return shorten(description, _ALT_TEXT_LIMIT)


def _ending(result: Result) -> str:
    if result.winner is None:
        return "A draw by stalemate" if result.ending is Ending.STALEMATE else "A draw at the round limit"
    won = f"{result.winner.label} wins {_WINS.get(result.ending, 'by a moderator’s ruling')}"
    if result.co_winner:
        return f"{won}, with {result.co_winner.label} as co-winner"
    return f"{won}: a complete victory" if result.complete_victory else won


def _standing(scene: Scene, faction: Faction, detail: int) -> str:
    public, name = scene.public, _plain(scene.names.get(faction, ""), 24)
    army = public.armies[faction]
    who = f"{faction.label} ({name})" if name else faction.label
    if not army.in_war:
        return f"{who}: out"
    facts = [count(public.points(faction), "point"), count(sum(army.divisions.values()) + army.aboard, "division")]
    if detail >= 2:
        facts += [count(army.coins, "coin"), f"{army.power} power", count(army.hand_size, "card")]
    if detail >= 1 and (held := public.territories(faction)):
        counts = army.divisions if detail >= 3 else {}
        facts.append("holds " + " ".join(f"{place} ({counts[place]})" if place in counts else place for place in held))
    return f"{who}: {', '.join(facts)}"


def _plain(words: str, limit: int) -> str:
    return " ".join(shorten(words, limit).split())
