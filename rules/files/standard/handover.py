"""Mobilize for the war from the position in which the first half ended (rule S10.4)."""

from rules.core import chance
from rules.core.board import BASE
from rules.core.errors import PositionError
from rules.core.factions import Faction, Upgrade
from rules.standard import state as standard
from rules.standard.terms import Slot
from rules.standard.winning import scoring
from rules.war.draft import Draft, Outcome
from rules.war.mobilization import mobilize
from rules.war.state import Army, PublicView, Secrets, State

_KEPT = ("coins", "power", "hand_size", "character", "mechs", "abilities", "structures", "flags", "traps", "sprung")


def hand_over(state: standard.State) -> Outcome:
    """Begin mobilization. Raises `PositionError` unless the first half has ended and was scored."""
    public, secrets = state.public, state.secrets
    if not (public.result and public.result.standings):
        raise PositionError("", "Mobilization follows only a first half that has ended and was scored.")
    armies = {faction: _army(public, faction) for faction in public.factions}
    rolls = secrets.rolls + 1
    deck = chance.shuffled(secrets.seed, rolls, secrets.deck + public.discards)
    draft = Draft(
        State(
            PublicView(public.house_rules, armies, public.turn_order, public.turn),
            Secrets(secrets.seed, rolls, deck, secrets.hands, secrets.penalties),
        )
    )
    mobilize(draft, {faction: scoring.peacetime(public, faction) for faction in armies})
    return draft.outcome()


def _army(public: standard.PublicView, faction: Faction) -> Army:
    player = public.factions[faction]
    return Army(
        airship=BASE[faction] if public.house_rules.airships else None,
        upgrades=tuple(sorted(upgrade for upgrade in Upgrade if Slot(upgrade) in player.upgrades)),
        **{key: getattr(player, key) for key in _KEPT},
    )
