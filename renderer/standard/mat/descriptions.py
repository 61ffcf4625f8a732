"""Describes a faction's mat in words: briefly as alt text, and in full."""

from collections.abc import Iterator, Mapping

from renderer.board.alt_text import first_that_fits, player_label, text_block
from renderer.standard.mat.contents import ColumnFacts, Use, abilities, columns, player_of, progress, use_of
from renderer.standard.scene import StandardScene
from rules.core.factions import Faction, Structure
from rules.core.phrases import count, either, series
from rules.standard import mat
from rules.standard.components import phrases
from rules.standard.state import Player, PublicView
from rules.standard.terms import Column, Currency, Resource, Slot, Star
from rules.standard.winning.scoring import score, scorecard

FACTORY_MOVE = "move 1 unit up to 2 steps"
STRUCTURE_EFFECTS: Mapping[str, str] = {Structure.MILL: "produces", Structure.MINE: "is a tunnel"}

_TOP_VERBS = {Column.MOVE: "move", Column.PRODUCE: "produce on"}


def mat_alt_text(scene: StandardScene, faction: Faction) -> str:
    """Describe a mat in at most 1,024 characters."""
    public, player = scene.public, player_of(scene.public, faction)
    essentials = [
        _title(scene, faction),
        *(
            f"{_heading(facts.top, facts.use)}: {_top(facts)}; then {_bottom(facts)}"
            for facts in columns(public, faction)
        ),
        *(f"{heading}: {top.removeprefix('Top: ')}" for heading, top, *_ in _factory(public, faction)),
        f"Recruits: {series(player.recruits) or 'none'}",
        f"Abilities: {series(one.name for one in abilities(public, faction) if one.unlocked)}",
    ]
    extras = [f"Structures: {series(player.structures) or 'none'}", _stars(player), *_supplies(public, faction)]
    return first_that_fits([*essentials, *extras[:kept]] for kept in range(len(extras), -1, -1))


def mat_text(scene: StandardScene, faction: Faction) -> list[str]:
    """Tell all that the mat's picture shows, as paragraphs of plain text. The first line of each is its heading."""
    public, player = scene.public, player_of(scene.public, faction)
    paragraphs = [
        [_title(scene, faction), *_supplies(public, faction), *_slots(player)],
        *(list(_column_in_full(facts, player)) for facts in columns(public, faction)),
        *(list(_factory(public, faction)) or [["Factory card", "None yet"]]),
        ["Recruits’ one-time bonuses", *_bonuses(player)],
        ["Abilities", *_abilities(public, faction)],
        ["Stars", _stars(player), *(f"{star.capitalize()}: {goal(faction, player, star)}" for star in Star)],
        ["Score if the half ended now", f"{score(public, faction)}: {score_sum(public, faction)}"],
    ]
    return [text_block(heading, lines) for heading, *lines in paragraphs]


def goal(faction: Faction, player: Player, star: Star) -> str:
    """Say how far a faction has come towards a star, such as "2 of 6"."""
    reached, most = progress(faction, player, star)
    return f"{reached} of {most}" if most else str(reached)


def score_sum(public: PublicView, faction: Faction) -> str:
    """Add up the score as it stands, such as "18 coins + 4 stars × 3 + ..."."""
    card = scorecard(public, faction)
    terms = [
        count(card.coins, "coin"),
        f"{count(card.stars, 'star')} × {card.per_star}",
        f"{card.territories} {'territory' if card.territories == 1 else 'territories'} × {card.per_territory}",
        f"{count(card.pairs, 'resource pair')} × {card.per_pair}",
        f"{card.structure_bonus + card.encounters} bonus",
    ]
    return " + ".join(terms) + (f" - {card.auction_price} auction" if card.auction_price else "")


def _title(scene: StandardScene, faction: Faction) -> str:
    return f"The {scene.public.factions[faction].mat.label} mat of {player_label(faction, scene.names.get(faction))}"


def _supplies(public: PublicView, faction: Faction) -> list[str]:
    player, stock = public.factions[faction], public.stock(faction)
    return [
        f"It has {phrases.cost({currency: player.amount(currency) for currency in Currency})}",
        f"It controls {series(f'{stock[resource]} {resource}' for resource in Resource)}",
    ]


def _slots(player: Player) -> list[str]:
    left = (slot for slot in Slot if slot not in player.upgrades)
    return [f"Upgraded: {series(player.upgrades) or 'nothing'}", f"Not upgraded: {series(left) or 'nothing'}"]


def _heading(column: Column, use: Use | None) -> str:
    return f"{column.label} ({use})" if use else column.label


def _top(facts: ColumnFacts) -> str:
    first, *others = facts.gain_one_of
    if verb := _TOP_VERBS.get(facts.top):
        gain = either([f"{verb} {first}", *(f"gain {other}" for other in others)])
    else:
        gain = f"gain {either(facts.gain_one_of)}"
    return f"pay {series(facts.cost)} to {gain}" if facts.cost else gain


def _bottom(facts: ColumnFacts) -> str:
    if facts.used_up:
        return f"pay {facts.price} for {series(facts.coins) or 'nothing'} (no {facts.effect.noun} is left)"
    return f"pay {facts.price} to {facts.bottom}" + "".join(f" and gain {coins}" for coins in facts.coins)


def _column_in_full(facts: ColumnFacts, player: Player) -> Iterator[str]:
    yield from (_heading(facts.top, facts.use), f"Top: {_top(facts)}")
    site, effect = player.structures.get(facts.structure), STRUCTURE_EFFECTS.get(facts.structure)
    where = f"on {site}" if site else "not built"
    yield f"{facts.structure.capitalize()}, {where}: {effect or f'adds {facts.structure_gain}'}"
    yield f"Bottom: {_bottom(facts)}"
    if facts.price.number > facts.least_price:
        yield f"Upgrades can lower its cost to {facts.least_price}"
    yield f"Recruit, {'enlisted' if facts.bottom in player.recruits else 'not enlisted'}: pays {facts.recruit_pay}"


def _factory(public: PublicView, faction: Faction) -> Iterator[list[str]]:
    if card := public.factions[faction].factory_card:
        use = use_of(public, faction, Column.FACTORY)
        heading = f"Factory card {card} ({use})" if use else f"Factory card {card}"
        yield [heading, f"Top: {phrases.factory_card(card)}", f"Bottom: {FACTORY_MOVE}"]


def _bonuses(player: Player) -> Iterator[str]:
    for currency in Currency:
        state = "taken" if currency in player.bonuses else "still to take"
        yield f"{phrases.amount(currency, mat.ONE_TIME_BONUS)}: {state}"


def _abilities(public: PublicView, faction: Faction) -> Iterator[str]:
    for name, effect, unlocked in abilities(public, faction):
        yield f"{name}{'' if unlocked else ' (locked)'}: {effect}"


def _stars(player: Player) -> str:
    return f"{count(len(player.stars), 'star')} placed" + (f", for {series(player.stars)}" if player.stars else "")
