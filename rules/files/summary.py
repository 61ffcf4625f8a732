"""Describe the state of either half as `allout judge --json` prints it. It shows the secrets."""

from typing import Any

from rules.core.factions import Faction
from rules.standard import decisions, mat
from rules.standard import state as standard
from rules.standard.terms import BottomAction
from rules.standard.winning import scoring
from rules.war.decisions import pending
from rules.war.state import Phase, State

_SORTED = ("workers", "mechs", "abilities", "upgrades", "recruits", "bonuses", "stars", "flags")
_AS_THEY_ARE = ("mat", "coins", "power", "popularity", "character", "factory_card", "last_column")


def war_summary(state: State) -> dict[str, Any]:
    public, result = state.public, state.public.result
    return {
        "phase": public.phase,
        "round": public.round,
        "turn": public.turn if public.phase is Phase.WAR else None,
        "waiting": sorted(pending(public)),
        "winner": result and result.winner,
        "co_winner": result and result.co_winner,
        "complete_victory": bool(result and result.complete_victory),
        "factions": {faction: _army(state, faction) for faction in public.armies},
    }


def _army(state: State, faction: Faction) -> dict[str, Any]:
    army = state.public.armies[faction]
    return {
        "in_war": army.in_war,
        "coins": army.coins,
        "power": army.power,
        "cards": list(state.secrets.hands[faction]),
        "points": state.public.points(faction),
        "recruitment_pool": army.recruitment_pool,
        "deployment_pool": army.deployment_pool,
        "divisions": dict(sorted(army.divisions.items())),
        "aboard": army.aboard,
        "character": army.character,
        "mechs": list(army.mechs),
        "airship": army.airship,
        "structures": dict(army.structures),
        "traps": {place: state.secrets.penalties[place] for place in army.traps},
        "casualties": army.casualties,
        "trophies": army.trophies,
    }


def standard_summary(state: standard.State) -> dict[str, Any]:
    """Describe a first half. It is over, with no war after it, only if a moderator aborted it."""
    public = state.public
    return {
        "phase": "over" if public.result else "standard",
        "round": public.round,
        "turn": None if public.result else public.turn,
        "waiting": sorted(decisions.pending(public)),
        "structure_bonus": public.structure_bonus,
        "resources": {place: dict(sorted(pile.items())) for place, pile in sorted(public.resources.items())},
        "encounters": list(public.encounters),
        "encounter": public.encounter and public.encounter.card,
        "factory_offer": list(state.secrets.offer),
        "owed": sorted(public.owed.benefits) if public.owed else [],
        "factions": {faction: _player(state, faction) for faction in public.factions},
    }


def _player(state: standard.State, faction: Faction) -> dict[str, Any]:
    player, secrets = state.public.factions[faction], state.secrets
    return {
        **{key: getattr(player, key) for key in _AS_THEY_ARE},
        **{key: list(getattr(player, key)) for key in _SORTED},
        "cards": list(secrets.hands[faction]),
        "objectives": list(secrets.objectives[faction]),
        "structures": dict(player.structures),
        "costs": {action: mat.bottom_cost(player, action) for action in BottomAction},
        "traps": {place: secrets.penalties[place] for place in player.traps},
        "sprung": dict(player.sprung),
        "score": scoring.score(state.public, faction),
    }


def result_summary(result: standard.Result) -> dict[str, Any]:
    """Give the two keys that the war's verdict gains from a first half that was played."""
    return {
        "scores": {one.faction: one.score for one in result.standings},
        "ranking": [one.faction for one in result.standings],
    }
