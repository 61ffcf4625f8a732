"""The words for a lobby's settings: its halves, its position and its house rules."""

from collections.abc import Collection, Iterable, Iterator

from bot.chat.lobby.pairings import HOW_SEATED
from bot.computer.players import Level
from bot.games.types import GUIDED, GameKind, Guide, Setup, Upload
from rules.core.factions import Faction
from rules.core.house_rules import LEAST_TARGET, PRESETS, SMALL_TABLE, HouseRules, bounds
from rules.core.phrases import count, series
from rules.files.quick_start import Deal
from rules.war.events import Bonus, Mobilized

KINDS = {GameKind.BOTH: "Both halves", GameKind.WAR: "The war alone", GameKind.STANDARD: "Scythe alone"}
KIND_MEANINGS = {
    GameKind.BOTH: "a game of Scythe, and then the war from its final board",
    GameKind.WAR: "from the end of a game of Scythe that is dealt or entered",
    GameKind.STANDARD: "a game of Scythe, and no war",
}
PRESET_MEANINGS = {
    "classic": "a knock-out war, best for two",
    "league": "fair chances and a timely end, recommended for three or more",
    "campaign": "everyone stays in longer, usually to round 15",
    "short": f"{PRESETS['short'].victory_points} points, {PRESETS['short'].round_limit} rounds at most",
}
STARTS = {
    Deal.EVEN.value: "a deal that gives all a like chance (the default)",
    Deal.HISTORICAL.value: "a deal with the usual head start for the winner",
    GUIDED: "enter the end of your own game of Scythe",
}
LEVELS = tuple(level.value for level in Level if level is not Level.RANDOM)
_DEALS = {
    Deal.EVEN: "The quick start deals the end of a standard game, with **even** chances.",
    Deal.HISTORICAL: "The quick start deals the end of a standard game, with its winner's **historical** lead.",
}
_TRAPS = "the penalties of Togawa's armed traps"
_RANGES = {name: bounds(name) for name, field in HouseRules.model_fields.items() if field.annotation is int}
LEAST = HouseRules.model_validate({name: least for name, (least, _) in _RANGES.items()})
MOST = HouseRules.model_validate({name: most for name, (_, most) in _RANGES.items()})
_SPANS = {
    name: f"{low} to {high}, and {getattr(HouseRules(), name)} by default" for name, (low, high) in _RANGES.items()
}
MEANINGS = {
    "victory_points": f"The points that win the war: {_SPANS['victory_points']}",
    "surrender": "What makes a faction surrender: any gate lost (default), all gates, a siege, or nothing",
    "grace_rounds": f"The first rounds, in which nobody is made to surrender: {_SPANS['grace_rounds']}",
    "round_limit": f"The round after which most points wins: up to {MOST.round_limit}, and 0 (none) by default",
    "river_gate": "Whether C7, across a river, is a gate of Rusviet (by default it is)",
    "war_chest": "The coins taken to war: the final score (default), or only the coins in hand",
    "stacked_attrition": "Whether an attacker that loses a round suffers attrition too (by default it does)",
    "relentless": "Whether Rusviet may repeat an action (by default it may not)",
    "gain_coins": "Whether the Move action may take coins in place of moving (by default it may not)",
    "airships": "Whether the game has airships (by default it does)",
    "airship_range": f"The steps that an airship flies: {_SPANS['airship_range']}",
    "co_winner": "Whether the standard game's winner is named co-winner (by default it is not)",
    "target_per_faction": f"Points off the target for each faction beyond three: {_SPANS['target_per_faction']}",
    "target_falls_after": "The round after which the target falls by 1 each round: 0 (never) by default",
    "handicap": "Whether a handicap makes up for weak factions and places in turn order (by default none does)",
}
_SURRENDER = {
    "any": "A faction surrenders to an enemy that ends a turn on any of its gates",
    "all": "A faction surrenders to an enemy that ends a turn on all of its gates",
    "siege": "A faction surrenders if it ends its own turn with an enemy on one of its gates",
}
ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th")
_BONUSES = {
    Bonus.PLACE: "its place",
    Bonus.POPULARITY: "the highest popularity",
    Bonus.RESOURCES: "the most resources",
    Bonus.FACTORY: "the Factory",
    Bonus.RECRUITS: "recruits",
    Bonus.LAKES: "lakes",
    Bonus.HANDICAP: "its handicap",
}


def start(setup: Setup) -> str:
    """Say which halves are played, and where the position comes from."""
    if setup.guide:
        return "\n".join(_guide(setup, setup.guide))
    meaning = "" if setup.kind is GameKind.WAR else f": {KIND_MEANINGS[setup.kind]}"
    return "\n".join([f"**{KINDS[setup.kind]}**{meaning}.", *_origin(setup)])


def _origin(setup: Setup) -> Iterator[str]:
    if setup.upload:
        yield from _upload(setup.upload, "first host" if setup.passed_on else "host")
    else:
        yield HOW_SEATED[setup.seating] if setup.is_fresh else _DEALS[setup.deal]


def _hand(faction: Faction) -> str:
    return f"the hand of {faction.label}"


def _upload(upload: Upload, host: str) -> Iterator[str]:
    what = "the end of a standard game" if upload.mobilizes else "a war in progress"
    if upload.standard:
        yield f"The {host}'s war file gives the position. The referee shuffles the decks and draws the Factory's offer."
    else:
        yield f"The {host}'s war file gives {what}. The referee shuffles the deck itself."
    if upload.replayed:
        yield "The file holds a finished game. This one starts from its opening, and none of its orders is played."
    known = [*map(_hand, upload.named_hands), *([_TRAPS] if upload.named_traps else [])]
    if upload.named_objectives:
        known.append(f"the objectives of {series(one.label for one in upload.named_objectives)}")
    yield (
        f"⚠️ **The file supplied secrets,** so the {host} knows {series(known)}." if known else "It supplied no secret."
    )
    if upload.counted_hands:
        yield "A hand that it gives as a count is dealt at random, unless its player enters the cards before the start."
    if upload.secret_traps:
        yield "The armed traps whose penalties it keeps secret get new ones by lot."


def _guide(setup: Setup, guide: Guide) -> Iterator[str]:
    yield "The war follows a real game of Scythe, whose end the players enter here."
    if guide.factions and setup.house_rules.airships and not guide.airships:
        yield "That game had no airships, so each begins at its base."
    yield from known_to_host(setup)


def known_to_host(setup: Setup) -> Iterator[str]:
    typed = {one: setup.sheets[one].from_host for one in setup.factions if one in setup.sheets}
    hands = [one.label for one, keys in typed.items() if "cards" in keys]
    known = [f"the cards of {series(hands)}"] if hands else []
    if known := known + [_TRAPS] * any("traps" in keys for keys in typed.values()):
        yield f"⚠️ The host entered {series(known)}, and so knows them."


def preset_name(rules: HouseRules) -> str:
    return next((name for name, preset in PRESETS.items() if preset == rules), "custom")


def house_rules(rules: HouseRules, factions: Collection[Faction] = (), seated: Collection[Faction] = ()) -> str:
    """List the house rules under a heading, for the `factions` that play, or until then for those `seated` so far."""
    lines = (f"- {line}" for line in _lines(rules, factions, seated))
    return "\n".join([f"**House rules: {preset_name(rules)}**", *lines, ""])  # the empty line ends the list


def _target(rules: HouseRules, factions: int) -> str:
    opening = rules.target(factions or SMALL_TABLE)
    crowding = ""
    if factions and opening < rules.victory_points:
        crowding = f", as there are {factions} factions"
    elif not factions and rules.target(len(Faction)) < opening:
        most = f"{rules.target(len(Faction))} with seven"
        crowding = f", less {rules.target_per_faction} for each faction beyond three ({most})"
    wins = f"{opening} points at the end of your turn win{crowding}."
    if not rules.target_falls_after or opening == LEAST_TARGET:
        return wins
    return f"{wins} After round {rules.target_falls_after} that falls by 1 each round, to no less than {LEAST_TARGET}."


def winning_sentences(rules: HouseRules, factions: int) -> str:
    """Say how many points win, and what the round limit is. Before the factions are settled, their number is 0."""
    limit = f"After round {rules.round_limit}, most points wins." if rules.round_limit else "There is no round limit."
    return f"{_target(rules, factions)} {limit}"


def surrender_sentence(rules: HouseRules) -> str:
    if rules.surrender == "off":
        return "Nobody surrenders."
    return f"{_SURRENDER[rules.surrender]}, from round {rules.grace_rounds + 1} on."


def _lines(rules: HouseRules, factions: Collection[Faction], seated: Collection[Faction]) -> Iterator[str]:
    yield winning_sentences(rules, len(factions))
    if rules.handicap:
        yield "A handicap gives weaker factions and earlier turns more divisions to deploy: see `/rules handicap`."
    yield surrender_sentence(rules)
    plays = Faction.RUSVIET in (factions or seated)
    may_play = plays or not factions  # so that a host who changes one of its rules sees the change
    if plays or (may_play and not rules.river_gate):
        yield f"C7 is {'' if rules.river_gate else 'not '}a gate of Rusviet."
    chest = "the final score" if rules.war_chest == "score" else "the coins in hand before scoring"
    yield f"The war chest is {chest}: each faction begins with that many coins."
    rounds = "every round" if rules.stacked_attrition else "every round that it wins"
    yield f"An attacker loses 1 division to attrition in {rounds}."
    yield f"Airships fly {count(rules.airship_range, 'step')}." if rules.airships else "There are no airships."
    if rules.relentless and may_play:
        yield "Rusviet may repeat an action."
    if rules.gain_coins:
        yield "The Move action may take coins in place of moving."
    if rules.co_winner:
        yield "The standard game's winner is named co-winner."


def division_reasons(bonuses: Iterable[tuple[Bonus, int]]) -> list[str]:
    return [f"{divisions} for {_BONUSES[bonus]}" for bonus, divisions in bonuses]


def mobilization_sentence(event: Mobilized) -> str:
    """Say what a faction brings to the war, for the review of a guided start and for the war's first post."""
    faction, rank, score, bonuses = event.faction, event.rank, event.score, event.bonuses
    pool = count(sum(divisions for _, divisions in bonuses), "division")
    reasons = ", ".join(division_reasons(bonuses))
    gain = f"has {pool} to deploy: {reasons}" if bonuses else "has no divisions to deploy"
    return f"{faction.label} is {ORDINALS[rank - 1]} with a score of {score}, and {gain}."
