"""Judge whether a position of the first half is possible."""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import chain

from rules.core import combat
from rules.core.board import BASE, BASE_OWNER, COORDINATES, ENCOUNTERS, LAKES, Hex
from rules.core.errors import Faults, IllegalOrderError, PositionError
from rules.core.factions import ABILITIES, TRAPPER, Faction, clockwise_from
from rules.core.phrases import count, either, series
from rules.core.position import limits
from rules.core.position.validation import belonging_faults, foreign_base, rivals, secret_faults, stacking_faults
from rules.standard import mat
from rules.standard.actions import encounters, factory, owed
from rules.standard.combat import card_limit
from rules.standard.components import ENCOUNTER_CARDS, FACTORY_CARDS
from rules.standard.movement import tokens
from rules.standard.state import CombatStage, Force, Movement, MoveStage, Player, PublicView, State
from rules.standard.terms import Column, Resource, Star, Unit
from rules.standard.winning import stars
from rules.standard.winning.objectives import HAND_SIZE, OBJECTIVES

# Whether the turn that is under way fits the position, so that somebody can always go on.


def attack_faults(public: PublicView) -> Faults:
    """Check that each attack has its defender, and that its attackers are those that entered, with their loads."""
    for place in public.contested if public.movement else ():
        assert public.movement is not None
        arrivals = [one for one in public.movement.arrivals if one.territory == place]
        kinds, carried = [one.unit for one in arrivals], Counter[Resource]()
        for one in arrivals:
            carried.update(dict(one.load.resources))
        came = Force(sum(one.load.workers for one in arrivals), kinds.count(Unit.MECH), Unit.CHARACTER in kinds)
        defender = public.enemy_on(place, public.turn)
        if defender is None or place not in public.factions[defender].fighters:
            yield "turn", f"{place} is being attacked, and has no fighter to defend it; cancel the attack first."
        if public.player.force(place) != came or carried - Counter(public.resources.get(place, {})):
            yield (
                "turn",
                f"the attackers on {place} must be those that entered, with their loads; cancel the attack first.",
            )
    if public.encounter and public.encounter.territory != public.player.character:
        yield "turn", f"the character stays on {public.encounter.territory} until its encounter is over."
    if public.column is Column.FACTORY and public.player.factory_card is None:
        yield "turn", "the Factory column is chosen in this turn, and needs its card."


def turn_faults(state: State) -> Faults:
    public = state.public
    if bool(public.under_way) != bool(public.owed or public.movement):
        yield "turn", "an action is under way just while something is owed, or a movement lasts (rule S2.3)."
    if (public.under_way or public.open_rows) and not public.column:
        yield "turn", "no action is taken before a column is chosen (rule S2.1)."
    if public.result and public.column:
        yield "turn", "nothing more of a turn is played once the half is over (rule S10.1)."
    if public.owed and not (public.owed.benefits and all(owed.has_choice(public, one) for one in public.owed.benefits)):
        yield "turn", "a gain with no legal choice is not owed (rule S2.4)."
    if (public.combat or public.encounter) and not public.movement:
        yield "turn", "a combat or an encounter is part of a movement (rule S5.8)."
    if public.movement:
        yield from _movement(public, public.movement)
    yield from _combat(state)


def _movement(public: PublicView, movement: Movement) -> Faults:
    player = public.player
    waiting = {
        MoveStage.STEPS: not public.combat,
        MoveStage.FIGHTS: bool(public.contested),
        MoveStage.ENCOUNTER: bool(public.encounter and (public.owed or encounters.open_options(public))),
        MoveStage.FACTORY: factory.must_take_card(player),
        MoveStage.TOKEN: tokens.may_place(public),
    }
    if not waiting[movement.stage]:
        yield "turn", f"the movement is at its {movement.stage} stage, where there is nothing to decide (rule S5.8)."
    if movement.stage is MoveStage.STEPS:
        if Counter(movement.workers) - Counter(player.workers) or Counter(movement.mechs) - Counter(player.mechs):
            yield "turn", "the units that have moved must be on the board."
        if movement.steps_left and not (movement.last and player.force(movement.last[1]).has(movement.last[0])):
            yield "turn", "the unit that may step onward must be on the board."


def _combat(state: State) -> Faults:
    public, fight, bids = state.public, state.public.combat, state.secrets.bids
    if tuple(bids) != (fight.sealed if fight else ()):
        yield "turn", "each sealed bid belongs to a side of the open combat."
    if fight is None:
        return
    if fight.territory not in public.contested or fight.sides != (public.turn, public.control[fight.territory]):
        yield "turn", "a combat is between the two factions on a contested territory."
    if (fight.asked in fight.sides) == (fight.stage is CombatStage.BIDS) or (fight.asked and bids) or len(bids) > 1:
        yield "turn", "a combat waits either for one side's answer, or for a bid."
    for side, bid in bids.items():
        player = public.factions[side]
        try:
            combat.check_held(state.secrets.hands[side], bid.cards, "S6.2")
            combat.check_power(player, bid.power, "S6.2")
        except IllegalOrderError:
            yield "turn", f"{side.label} cannot pay its sealed bid."
        if len(bid.cards) > card_limit(player, fight.territory):
            yield "turn", f"{side.label}'s sealed bid has too many cards."


# The one judge of whether a position of the first half is possible. Its errors name the key that a file would use.

MIN_WORKERS = 2


def validate(state: State) -> None:
    """Raise `PositionError` for the first thing that cannot be."""
    validate_pieces(state)
    for key, cause in turn_faults(state):
        raise PositionError(key, cause)


def validate_pieces(state: State) -> None:
    """Check the pieces and the cards, but not whether the turn is waiting for the right decision."""
    public = state.public
    board = chain(_players(public), _sharing(public), stacking_faults(public), _territories(public))
    cards = chain(secret_faults(public, state.secrets), _traps(state), _objectives(state), _decks(state))
    for key, cause in chain(_table(public), board, cards, attack_faults(public)):
        raise PositionError(key, cause)


def _table(public: PublicView) -> Faults:
    if len(public.factions) < 2:
        yield "factions", f"a game needs at least 2 factions, and this has {len(public.factions)}."
    if public.turn not in public.factions:
        yield "turn", f"{public.turn.label} is not in this game; use {either(public.factions)}."
    clockwise = [faction for first in public.turn_order[:1] for faction in clockwise_from(first)]
    if not clockwise or list(public.turn_order) != [faction for faction in clockwise if faction in public.factions]:
        yield "turn", "the turn order must name each faction once, clockwise."
    if public.round < 1:
        yield "round", "rounds count from 1."
    yield from named_twice(
        ((f"factions.{one}.mat", player.mat) for one, player in public.factions.items()), "the {} mat"
    )


def named_twice(named: Iterable[tuple[str, object]], what: str) -> Faults:
    """Find what is named under two keys, or twice under one. `what` has a place for its name."""
    first: dict[object, str] = {}
    for key, name in named:
        if name in first:
            yield key, f"{what.format(name)} is {'named twice' if first[name] == key else f'also in {first[name]}'}."
        first[name] = key


def _players(public: PublicView) -> Faults:
    for faction, player in public.factions.items():
        checks = _numbers(player), _units(public, faction), belonging_faults(faction, player), _mat(faction, player)
        for key, cause in chain(*checks, _stars(public, faction)):
            yield f"factions.{faction}.{key}", cause


def _numbers(player: Player) -> Faults:
    for key in ("coins", "auction_price"):
        if getattr(player, key) < 0:
            yield key, "it cannot be below 0."
    for key, most in (("power", limits.MAX_POWER), ("popularity", limits.MAX_POPULARITY)):
        if not 0 <= getattr(player, key) <= most:
            yield key, f"it is from 0 to {most}, not {getattr(player, key)} (rule S1.4)."
    if not MIN_WORKERS <= len(player.workers) <= limits.MAX_WORKERS:
        yield (
            "workers",
            f"a faction has from {MIN_WORKERS} to {limits.MAX_WORKERS} workers, not {len(player.workers)}.",
        )
    if len(player.mechs) > limits.MAX_MECHS:
        yield "mechs", f"a faction has at most {limits.MAX_MECHS} mechs, not {len(player.mechs)}."


def _unit_keys(player: Player) -> list[tuple[str, Hex]]:
    places = {"character": (player.character,), "mechs": player.mechs, "workers": player.workers}
    return [(key, place) for key in places for place in places[key]]


def _units(public: PublicView, faction: Faction) -> Faults:
    player = public.factions[faction]
    for key, place in _unit_keys(player):
        if place not in COORDINATES:
            yield key, f"{place} is not a hex of the board."
        if cause := foreign_base(public, faction, place):
            yield key, cause
        if place in BASE_OWNER and place != BASE[faction] and len(public.factions) >= limits.LARGE_GAME:
            yield key, f"{place} is another faction's base, and with six or seven factions wayfare leads to none."
        if key == "workers" and place in LAKES and place not in player.mechs:
            yield key, f"{place} is a lake, where workers stay only with a mech of theirs (rule S5.4)."


def _mat(faction: Faction, player: Player) -> Faults:
    for key in ("abilities", "upgrades", "recruits", "bonuses"):
        yield from named_twice(((key, name) for name in getattr(player, key)), "{}")
    if len(player.abilities) != len(player.mechs):
        counts = f"{len(player.abilities)} for {count(len(player.mechs), 'mech')}"
        yield "abilities", f"each mech unlocks one ability, and here are {counts}; use {either(ABILITIES[faction])}."
    for action, discount in player.discounts.items():
        if discount < 1 or mat.bottom_cost(player, action) < mat.least_cost(player, action):
            most = discount + mat.bottom_cost(player, action) - mat.least_cost(player, action)
            yield f"discounts.{action}", f"the {player.mat} mat lowers this cost by at most {most}, not {discount}."
    if (lowered := sum(player.discounts.values())) != len(player.upgrades):
        counts = f"{lowered} for {count(len(player.upgrades), 'upgrade')}"
        yield "discounts", f"each upgrade lowers one cost by 1, and these add up to {counts}."
    if len(player.bonuses) != len(player.recruits):
        counts = f"{len(player.bonuses)} for {count(len(player.recruits), 'recruit')}"
        yield "bonuses", f"each recruit takes one bonus, and here are {counts}."
    if player.last_column is Column.FACTORY and player.factory_card is None:
        yield "last_column", "only a faction with a Factory card has that column."


def _stars(public: PublicView, faction: Faction) -> Faults:
    player = public.factions[faction]
    for star, placed in Counter(player.stars).items():
        if placed > (most := stars.limit(faction, star)):
            yield "stars", f"{faction.label} earns at most {count(most, 'star')} for {star}, not {placed} (rule S9.1)."
    for (star, goal), reached in zip(stars.GOALS.items(), stars.progress(player), strict=True):
        if star in player.stars and reached < goal and star not in (Star.POPULARITY, Star.POWER):
            yield "stars", f"the star for {star} needs {goal} of them, and here are {reached} (rule S9.1)."
    ended_it = public.result is not None and public.result.ended_by is faction
    if len(player.stars) >= limits.MAX_STARS + ended_it:
        yield "stars", f"a sixth star ends this half, and here are {len(player.stars)}: {series(player.stars)}."


def _sharing(public: PublicView) -> Faults:
    yield from rivals(
        (f"factions.{faction}.{key}", faction, place)
        for faction, player in public.factions.items()
        for key, place in _unit_keys(player)
        if faction is not public.turn or place not in public.contested
    )


def _territories(public: PublicView) -> Faults:
    for place, pile in public.resources.items():
        if place not in COORDINATES or place in BASE_OWNER:
            yield f"resources.{place}", "resources lie on territories, and never in a base (rule S5.3)."
        if min(pile.values(), default=0) < 1:
            yield f"resources.{place}", "a count of resources is at least 1."
        if place in LAKES and not any(place in player.fighters for player in public.factions.values()):
            yield f"resources.{place}", "this is a lake, where resources stay only with a fighter (rule S5.4)."
    yield from named_twice((("encounters", place) for place in public.encounters), "{}")
    for place in sorted(set(public.encounters) - ENCOUNTERS):
        yield "encounters", f"{place} is no encounter territory; use {either(sorted(ENCOUNTERS))}."


def _traps(state: State) -> Faults:
    if trapper := state.public.factions.get(TRAPPER):
        armed = ((f"factions.{TRAPPER}.traps", penalty) for penalty in state.secrets.penalties.values())
        sprung = ((f"factions.{TRAPPER}.sprung", penalty) for penalty in trapper.sprung.values())
        yield from named_twice(chain(armed, sprung), "there is one trap of each penalty, and that of {}")


def _numbered(named: list[tuple[str, int]], cards: Collection[int], what: str) -> Faults:
    for key, number in named:
        if number not in cards:
            yield key, f"there is no {what} {number}; they run from 1 to {len(cards)}."
    yield from named_twice(named, what + " {}")


def _objectives(state: State) -> Faults:
    named: list[tuple[str, int]] = []
    for faction, player in state.public.factions.items():
        key, held = f"factions.{faction}.objectives", state.secrets.objectives.get(faction)
        if held is None or len(held) != player.objectives_held:
            yield key, f"it must hold {count(player.objectives_held, 'objective')}."
        if player.objectives_held > HAND_SIZE:
            yield key, f"a faction has at most {HAND_SIZE} objectives, not {player.objectives_held}."
        if held and stars.limit(faction, Star.OBJECTIVE) == 1 and Star.OBJECTIVE in player.stars:
            yield key, f"with its objective star {faction.label} gave up its other objective (rule S9.3)."
        if len(player.revealed) > player.stars.count(Star.OBJECTIVE):
            yield f"factions.{faction}.revealed", "each revealed objective has earned a star (rule S9.3)."
        named += [(key, card) for card in held or ()]
        named += [(f"factions.{faction}.revealed", card) for card in player.revealed]
    yield from _numbered(named, OBJECTIVES, "objective")


def _decks(state: State) -> Faults:
    public, secrets, players = state.public, state.secrets, state.public.factions.items()
    encounters = [("used_encounters", card) for card in public.used_encounters]
    encounters += [("encounter", public.encounter.card)] if public.encounter else []
    encounters += [("encounter_deck", card) for card in secrets.encounter_deck]
    yield from _numbered(encounters, ENCOUNTER_CARDS, "encounter card")
    if len(encounters) != len(ENCOUNTER_CARDS):
        yield "encounter_deck", f"the deck must hold all {len(ENCOUNTER_CARDS)} encounter cards."
    held = [(f"factions.{one}.factory_card", own.factory_card) for one, own in players if own.factory_card is not None]
    yield from _numbered([*held, *(("factory_offer", card) for card in secrets.offer)], FACTORY_CARDS, "Factory card")
    if len(secrets.offer) != public.offer_size:
        yield "factory_offer", f"it must hold {count(public.offer_size, 'card')}."
    if public.offer_size < (lacking := len(players) - len(held)):
        counts = f"{public.offer_size} for {count(lacking, 'faction')}"
        yield "factory_offer", f"it needs a card for each faction without one, and here are {counts}."
