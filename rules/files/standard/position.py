"""Build the opening state of the first half from a file (section S1)."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.core.board import ENCOUNTERS
from rules.core.errors import PositionError
from rules.core.events import Outcome, TurnBegan
from rules.core.factions import ABILITIES, CLOCKWISE, Faction, clockwise_from
from rules.core.names import SECRET
from rules.core.phrases import either
from rules.files.layout import deal_hands, has_all_abilities, own_hex, penalties, pieces
from rules.files.standard.model import PlayerEntry, StandardFile
from rules.standard.components import MATS, STARTS
from rules.standard.setup import dealing
from rules.standard.state import Player, PublicView, Secrets, State
from rules.standard.terms import MatName, Star
from rules.standard.validation import named_twice, validate
from rules.standard.winning import stars
from rules.standard.winning.objectives import HAND_SIZE


def begin_standard(file: StandardFile) -> Outcome[State]:
    """Set up the position before the file's orders, and deal what it leaves out. Raises `PositionError`."""
    entries = {faction: file.factions[faction] for faction in CLOCKWISE if faction in file.factions}
    _check_factions(file, entries)
    secrets, mats = _secrets(file, entries), _mats(file.seed, entries)
    players = {faction: _player(faction, entry, mats[faction], secrets) for faction, entry in entries.items()}
    first = file.first or file.turn or min(mats, key=lambda faction: MATS[mats[faction]].rank)
    characters = {player.character for player in players.values()}
    tokens = ENCOUNTERS if file.encounters is None else file.encounters
    piles = {place: {kind: number for kind, number in pile.items() if number} for place, pile in file.resources.items()}
    public = PublicView(
        house_rules=file.house_rules,
        factions=players,
        turn_order=tuple(faction for faction in clockwise_from(first) if faction in players),
        turn=file.turn or first,
        structure_bonus=file.structure_bonus or dealing.draw_tile(file.seed),
        round=file.round,
        resources={place: pile for place, pile in piles.items() if pile},
        encounters=tuple(sorted(place for place in tokens if place not in characters or place not in ENCOUNTERS)),
        used_encounters=file.used_encounters,
        offer_size=len(secrets.offer),
        discards=tuple(sorted(file.discards)),
    )
    state = State(public, secrets)
    validate(state)
    return Outcome(state, (TurnBegan(public.turn, public.round),))


def _check_factions(file: StandardFile, entries: dict[Faction, PlayerEntry]) -> None:
    if len(entries) < 2:
        raise PositionError("factions", f"a game needs at least 2 factions, and this has {len(entries)}.")
    for key, faction in (("turn", file.turn), ("first", file.first)):
        if faction and faction not in entries:
            raise PositionError(key, f"{faction.label} is not in this game; use {either(entries)}.")
    named = ((f"factions.{faction}.mat", entry.mat) for faction, entry in entries.items() if entry.mat)
    for key, cause in named_twice(named, "the {} mat"):
        raise PositionError(key, cause)


def _mats(seed: int, entries: dict[Faction, PlayerEntry]) -> dict[Faction, MatName]:
    named = {faction: entry.mat for faction, entry in entries.items() if entry.mat}
    return named | dealing.deal_mats(seed, [faction for faction in entries if faction not in named], named.values())


def _secrets(file: StandardFile, entries: dict[Faction, PlayerEntry]) -> Secrets:
    given = {
        one: entry.cards if "cards" in entry.model_fields_set else STARTS[one].cards for one, entry in entries.items()
    }
    hands, deck = deal_hands(file, given)
    seen = file.encounter_deck + file.used_encounters
    return Secrets(
        seed=file.seed,
        deck=deck,
        hands=hands,
        penalties={at: cost for one, entry in entries.items() for at, cost in penalties(file.seed, one, entry).items()},
        objectives=_objectives(file.seed, entries),
        encounter_deck=file.encounter_deck + dealing.encounter_deck(file.seed, seen),
        offer=_offer(file, entries),
    )


def _named(cards: Iterable[int | str]) -> list[int]:
    return [card for card in cards if isinstance(card, int)]


def _dealt(key: str, cards: Iterable[int | str], deck: Iterator[int]) -> tuple[int, ...]:
    """Draw a card for each one that is left secret."""
    found = [card if isinstance(card, int) else next(deck, 0) for card in cards]
    if 0 in found:
        raise PositionError(key, "too few cards are left to deal for those that are secret.")
    return tuple(sorted(found))


def _objectives(seed: int, entries: dict[Faction, PlayerEntry]) -> dict[Faction, tuple[int, ...]]:
    named = [card for entry in entries.values() for card in _named((*(entry.objectives or ()), *entry.revealed))]
    deck, hands = iter(dealing.objective_deck(seed, named)), {}
    for faction, entry in entries.items():
        earned = entry.stars.count(Star.OBJECTIVE)
        left = HAND_SIZE - earned if earned < stars.limit(faction, Star.OBJECTIVE) else 0
        wanted = (SECRET,) * left if entry.objectives is None else entry.objectives
        hands[faction] = _dealt(f"factions.{faction}.objectives", wanted, deck)
    return hands


def _offer(file: StandardFile, entries: dict[Faction, PlayerEntry]) -> tuple[int, ...]:
    held = [entry.factory_card for entry in entries.values()]
    wanted = (SECRET,) * (held.count(None) + 1) if file.factory_offer is None else file.factory_offer
    return _dealt("factory_offer", wanted, iter(dealing.factory_deck(file.seed, (*held, *_named(wanted)))))


def _player(faction: Faction, entry: PlayerEntry, mat: MatName, secrets: Secrets) -> Player:
    start = STARTS[faction]
    player = Player(
        mat=mat,
        coins=MATS[mat].coins if entry.coins is None else entry.coins,
        power=start.power if entry.power is None else entry.power,
        popularity=MATS[mat].popularity if entry.popularity is None else entry.popularity,
        hand_size=len(secrets.hands[faction]),
        objectives_held=len(secrets.objectives[faction]),
        workers=tuple(
            sorted(own_hex(faction, at) for at in (start.workers if entry.workers is None else entry.workers))
        ),
        abilities=tuple(sorted(ABILITIES[faction] if has_all_abilities(entry) else entry.abilities)),
        discounts={action: discount for action, discount in entry.discounts.items() if discount},
        factory_card=entry.factory_card,
        last_column=entry.last_column,
        auction_price=entry.auction_price,
        upgrades=tuple(sorted(entry.upgrades)),
        recruits=tuple(sorted(entry.recruits)),
        bonuses=tuple(sorted(entry.bonuses)),
        stars=tuple(sorted(entry.stars)),
        revealed=tuple(sorted(entry.revealed)),
        **pieces(faction, entry),
    )
    return replace(player, stars=tuple(sorted((*player.stars, *stars.due(player)))))
