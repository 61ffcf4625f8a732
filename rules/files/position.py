"""Build the opening state of a war from its file."""

from dataclasses import replace

from rules.core.board import TERRAIN, Hex
from rules.core.errors import PositionError
from rules.core.factions import ABILITIES, CLOCKWISE, Faction, clockwise_from
from rules.core.names import LOST
from rules.core.phrases import count, either
from rules.core.position import limits
from rules.core.position.validation import foreign_base, rivals
from rules.core.scoring import Peacetime, Scorecard, scorecard
from rules.files.layout import deal_hands, has_all_abilities, own_hex, penalties, pieces
from rules.files.model import KEYS_OF, FactionEntry, Start, TruceEntry, WarFile
from rules.war.decisions import pending
from rules.war.draft import Draft, Outcome
from rules.war.events import TurnBegan
from rules.war.mobilization import holdings, mobilize
from rules.war.state import Army, Offer, Phase, PublicView, Secrets, State, Truce
from rules.war.validation import ground_keys, validate

# The keys of a war in progress that belong to no one faction: the round, the discards, truces, offers and votes.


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


def begin(war: WarFile) -> Outcome:
    """Set up the position before the file's orders, and mobilize a finished standard game. Raises `PositionError`."""
    _check_keys(war)
    state = _lay_out(war)
    if war.start == "deployment" and not pending(state.public):
        raise PositionError("start", 'no faction has a gate to take back or a deployment_pool; use "war".')
    validate(state)
    draft = Draft(state)
    if war.start == "war":
        draft.tell(TurnBegan(state.public.turn, war.round))
    elif war.start == "mobilization":
        peace = {faction: _peacetime(faction, entry) for faction, entry in war.factions.items()}
        _check_workers(state.public, peace)
        mobilize(draft, peace)
        if war.dealt:
            draft.change(standard_winner=None)
    return draft.outcome()


def scorecards(war: WarFile) -> dict[Faction, Scorecard]:
    """Score each faction of a finished standard game that can begin."""
    public = _lay_out(war).public
    peace = {faction: _peacetime(faction, entry) for faction, entry in war.factions.items()}
    held = holdings(public, peace)
    return {faction: scorecard(public, faction, had, held[faction]) for faction, had in peace.items()}


def _check_keys(war: WarFile) -> None:
    _check_start(war.start, "", war.model_fields_set)
    for faction, entry in war.factions.items():
        _check_start(war.start, f"factions.{faction}.", entry.model_fields_set)
        if war.start == "mobilization":
            _check_finished_game(faction, entry)


def _check_start(start: Start, table: str, given: set[str]) -> None:
    for other, keys in KEYS_OF.items():
        for key in (key for key in keys if key in given and key not in KEYS_OF[start]):
            raise PositionError(
                table + key, f'this key belongs to start = "{other}", and this file has start = "{start}".'
            )


def _check_finished_game(faction: Faction, entry: FactionEntry) -> None:
    if entry.airship == LOST:
        raise PositionError(f"factions.{faction}.airship", "an airship is lost only in a war; say where it is.")
    if not {"score", "stars"} & entry.model_fields_set:
        raise PositionError(f"factions.{faction}", "give its score, or its stars so that the referee can score it.")
    if len(entry.abilities) != len(entry.mechs) and not has_all_abilities(entry):
        raise PositionError(
            f"factions.{faction}.abilities",
            f"each mech unlocks one ability, and here are {len(entry.abilities)} for {count(len(entry.mechs), 'mech')}"
            f"; use {either(ABILITIES[faction])}.",
        )


def _lay_out(war: WarFile) -> State:
    factions = [faction for faction in CLOCKWISE if faction in war.factions]
    at_war = (faction for faction in clockwise_from(war.first or CLOCKWISE[0]) if faction in factions)
    turn = war.turn or next((faction for faction in at_war if war.factions[faction].in_war), CLOCKWISE[0])
    hands, deck = deal_hands(war, {faction: war.factions[faction].cards for faction in factions})
    armies = {faction: _army(war, faction, len(hands[faction])) for faction in factions}
    turn_order = tuple(faction for faction in clockwise_from(war.first or turn) if faction in armies)
    traps = {place: cost for one in factions for place, cost in penalties(war.seed, one, war.factions[one]).items()}
    public = with_affairs(PublicView(war.house_rules, armies, turn_order, turn), war)
    return State(public, Secrets(war.seed, deck=deck, hands=hands, penalties=traps))


def _army(war: WarFile, faction: Faction, hand_size: int) -> Army:
    entry = war.factions[faction]
    fielded = sum(entry.divisions.values()) + entry.aboard + entry.deployment_pool
    reserve = max(0, limits.DIVISIONS + entry.inherited - entry.casualties - fielded)
    kept = {key: getattr(entry, key) for key in ("in_war", "inherited", "casualties", "trophies")}
    kept["recruitment_pool"] = reserve if entry.recruitment_pool is None else entry.recruitment_pool
    if not entry.in_war:
        for key in sorted(entry.model_fields_set - kept.keys()):
            raise PositionError(f"factions.{faction}.{key}", "a faction that has left the war has none (rule 8.2).")
        return Army(**kept)
    all_four = war.start == "mobilization" and has_all_abilities(entry)
    return Army(
        coins=entry.coins,
        power=entry.power,
        hand_size=hand_size,
        divisions={own_hex(faction, place): divisions for place, divisions in entry.divisions.items() if divisions},
        aboard=entry.aboard,
        deployment_pool=entry.deployment_pool,
        airship=own_hex(faction, entry.airship) if war.house_rules.airships and entry.airship != LOST else None,
        upgrades=tuple(sorted(entry.upgrades)),
        abilities=tuple(sorted(ABILITIES[faction] if all_four else entry.abilities)),
        last_action=entry.last_action,
        **pieces(faction, entry),
        **kept,
    )


def _peacetime(faction: Faction, entry: FactionEntry) -> Peacetime:
    workers = tuple(own_hex(faction, place) for place in entry.workers)
    return Peacetime(
        entry.score, entry.stars, entry.structure_bonus, entry.popularity, entry.resources, entry.recruits, workers
    )


def _check_workers(public: PublicView, peace: dict[Faction, Peacetime]) -> None:
    units = [(f"factions.{one}.{key}", one, place) for one in peace for key, place in ground_keys(public.armies[one])]
    workers = [(f"factions.{one}.workers", one, place) for one, had in peace.items() for place in had.workers]
    for key, faction, place in workers:
        if cause := foreign_base(public, faction, place):
            raise PositionError(key, cause)
    for key, cause in rivals(units + workers):
        raise PositionError(key, cause)
