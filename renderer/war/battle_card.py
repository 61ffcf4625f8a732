"""Summarizes a battle or a ship combat, and draws its card."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from PIL import Image

from renderer.board.alt_text import first_that_fits, player_label
from renderer.board.land.panorama import SIZE, panorama, stand
from renderer.board.markers import BATTLE, Airship, Block, Figure, draw_marker
from renderer.drawing.encoding import POST_FORMAT, check_format, encode
from renderer.drawing.geometry import star
from renderer.drawing.lettering import Typeface, capitals, fitted, numerals, printable, text
from renderer.drawing.ornaments import bar, divider, sheet, tile
from renderer.drawing.palette import COLOURS, CREAM, FADED, GOLD, INK, RED, SEPIA, mixed
from renderer.drawing.sprites import Sketch, Sprite, beside, cached, shrunk, stamp
from renderer.drawing.symbols import Icon, badge
from renderer.war.descriptions import alt_text
from renderer.war.map import compose
from renderer.war.scene import Scene
from rules.core.board import TERRAIN, Hex
from rules.core.factions import Faction
from rules.core.phrases import count, series
from rules.war import events
from rules.war.orders import Bid
from rules.war.state import Force

# Summarizes a battle or a ship combat from a scene's events, and describes it as alt text.


class RoundResult(NamedTuple):
    """One side's bid and losses in a round."""

    bid: Bid
    won: bool
    lost: Force
    ship_lost: bool = False


@dataclass(frozen=True)
class BattleSummary:
    """A battle so far. Each pair has the attacker first. In the air, a force is the divisions aboard."""

    territory: Hex
    sides: tuple[Faction, Faction]
    forces: tuple[Force, Force]
    in_air: bool
    rounds: tuple[tuple[RoundResult, RoundResult], ...] = ()
    retreated: bool = False
    end: events.BattleEnded | None = None

    @property
    def title(self) -> str:
        return f"Ship combat over {self.territory}" if self.in_air else f"The battle of {self.territory}"

    @property
    def outcome(self) -> str:
        if self.end is None:
            return "The fighting goes on" if self.rounds else "The fighting begins"
        if self.end.cancelled:
            return "Called off by a moderator"
        if self.end.victor is None:
            return "Both sides are destroyed"
        if self.in_air:
            return f"{self.end.victor.label} wins the air"
        verdict = f"{self.end.victor.label} {'takes' if self.end.victor is self.sides[0] else 'holds'} {self.territory}"
        return f"{self.sides[0].label} retreats; {verdict}" if self.retreated else verdict


def latest_battle(scene: Scene) -> BattleSummary | None:
    """Summarize the last battle that opened in the events, or else the one under way in the position."""
    summary = None
    for event in scene.events:
        match event:
            case events.BattleOpened():
                sides = event.attacker, event.defender
                summary = BattleSummary(event.territory, sides, (event.attacking, event.defending), in_air=False)
            case events.ShipsEngaged():
                summary = _from_position(scene, event.territory, (event.attacker, event.defender), in_air=True)
            case _ if summary and summary.end is None:
                summary = _with_event(summary, event)
    if summary is None and (battle := scene.public.battle):
        return _from_position(scene, battle.territory, battle.sides, in_air=battle.in_air)
    return summary


def _from_position(scene: Scene, place: Hex, sides: tuple[Faction, Faction], *, in_air: bool) -> BattleSummary:
    armies = (scene.public.armies[side] for side in sides)
    first, second = (Force(army.aboard) if in_air else army.force(place) for army in armies)
    return BattleSummary(place, sides, (first, second), in_air)


def _with_event(summary: BattleSummary, event: events.Event) -> BattleSummary:
    match event:
        case events.RoundFought():
            first, second = (
                RoundResult(side.bid, side.bid.faction is event.winner, Force(side.losses.divisions, side.losses.mechs))
                for side in (event.attacker, event.defender)
            )
            return replace(summary, rounds=(*summary.rounds, (first, second)))
        case events.ShipsFought():
            first, second = (
                RoundResult(bid, True, Force())
                if bid.faction is event.winner
                else RoundResult(bid, False, Force(event.divisions), event.destroyed)
                for bid in (event.attacker, event.defender)
            )
            forces = (summary.forces[0], second.lost) if first.won else (first.lost, summary.forces[1])
            return replace(summary, rounds=((first, second),), forces=forces)
        case events.Retreated():
            return replace(summary, retreated=True)
        case events.BattleEnded():
            return replace(summary, end=event)
    return summary


def battle_alt_text(scene: Scene) -> str:
    summary = latest_battle(scene)
    if summary is None:
        return alt_text(scene)
    return first_that_fits(_sentences(scene, summary, shown) for shown in (len(summary.rounds), 6, 3, 1))


def force_words(force: Force, *, ship: bool = False) -> str:
    parts = [
        "the airship" if ship else "",
        count(force.divisions, "division") if force.divisions else "",
        count(force.mechs, "mech") if force.mechs else "",
        "the character" if force.character else "",
    ]
    return series(filter(None, parts)) or "nothing"


def _sentences(scene: Scene, summary: BattleSummary, shown: int) -> Iterator[str]:
    yield summary.title
    for side, force, verb in zip(summary.sides, summary.forces, ("attacks", "defends"), strict=True):
        yield f"{player_label(side, scene.names.get(side))} {verb} with {force_words(force, ship=summary.in_air)}"
    for number, results in list(enumerate(summary.rounds, 1))[-shown:]:
        yield f"Round {number}: " + "; ".join(
            f"{one.bid.faction.label} {'won' if one.won else 'lost'} with {one.bid.total}, "
            f"losing {force_words(one.lost, ship=one.ship_lost)}"
            for one in results
        )
    yield summary.outcome


# Draws the picture on a battle card: the two forces as they met, facing each other across the terrain.

_FIELD_MIDDLE = SIZE[0] / 2
_MOST_SOLDIERS = 14


def battlefield(summary: BattleSummary) -> Image.Image:
    view = panorama(TERRAIN[summary.territory]).copy()
    for sign, side, force in zip((-1, 1), summary.sides, summary.forces, strict=True):
        if summary.in_air:
            stamp(
                view,
                draw_marker(Airship(side, force.divisions, westward=sign > 0), 180),
                (_FIELD_MIDDLE + sign * 300, 120),
            )
        else:
            _draw_army(view, side, force, sign)
    return view


def _draw_army(view: Image.Image, side: Faction, force: Force, sign: int) -> None:
    """Draw the mechs behind a soldier for each division, and the markers in the corner above."""
    for index in reversed(range(force.mechs)):
        stand(view, Icon.MECH, 160, side, (_FIELD_MIDDLE + sign * (190 + index * 96), 280), sign)
    soldiers = min(force.divisions, _MOST_SOLDIERS)
    for index in (*range(1, soldiers, 2), *range(0, soldiers, 2)):
        stand(view, Icon.SOLDIER, 92, side, (_FIELD_MIDDLE + sign * (110 + index * 31), 320 - index % 2 * 14), sign)
    markers = [draw_marker(Block(side, force.divisions), 104)] if force.divisions else []
    markers += [badge(Icon.CHARACTER, 98, COLOURS[side])] if force.character else []
    if markers:
        stamp(view, beside(markers[::-sign], 6), (_FIELD_MIDDLE + sign * (_FIELD_MIDDLE - 14), 66), (sign + 1) / 2)


# Draws the battle card: both forces, each round's bids and losses, and the outcome.

_WIDTH, _MIDDLE = 1200, 600
_VIEW_Y, _NAMES_Y, _TABLE_Y = 124, 520, 620
_ROW, _MOST_ROWS = 84, 7
_TOTAL_X, _BID_X, _LOSS_X = 92, 150, 478


def draw_battle(scene: Scene, image_format: str = POST_FORMAT) -> bytes:
    """Draw the last battle that opens in the scene's events, or else the one under way, or else the map."""
    check_format(image_format)
    summary = latest_battle(scene)
    return encode(compose_battle(scene, summary) if summary else compose(scene), image_format, fine=summary is not None)


def compose_battle(scene: Scene, summary: BattleSummary) -> Image.Image:
    rows = _rows(len(summary.rounds))
    foot = _TABLE_Y + _ROW * len(rows) if rows else _NAMES_Y + 62
    card = sheet(_WIDTH, foot + 146)
    stamp(card, capitals(summary.title, 58), (_MIDDLE, 74))
    card.paste(battlefield(summary), (40, _VIEW_Y))
    for sign, side in zip((-1, 1), summary.sides, strict=True):
        _draw_name(card, side, printable(scene.names.get(side, "")), sign)
    stamp(card, draw_marker(BATTLE, 92), (_MIDDLE, _NAMES_Y))
    if rows:
        _draw_table(card, summary, rows)
    bar(card, (40, foot, _WIDTH - 40, foot + 2))
    stamp(card, shrunk(text(summary.outcome, 58, RED if summary.end else SEPIA), _WIDTH - 100), (_MIDDLE, foot + 50))
    stamp(card, divider(420), (_MIDDLE, foot + 98))
    return card


def _rows(rounds: int) -> list[int | None]:
    """Choose the rounds to show, counted from 0. `None` stands for the middle of a long battle."""
    return [*range(rounds)] if rounds <= _MOST_ROWS else [0, 1, None, *range(rounds - _MOST_ROWS + 3, rounds)]


def _draw_name(card: Image.Image, side: Faction, name: str, sign: int) -> None:
    anchor, x = (sign + 1) / 2, _MIDDLE + sign * 456
    role = "attacks" if sign < 0 else "defends"
    stamp(card, badge(side, 88, COLOURS[side]), (_MIDDLE + sign * 514, _NAMES_Y))
    words = beside([text(side.label, 52), text(role, 32, SEPIA, Typeface.ITALIC)], 14)
    stamp(card, words, (x, _NAMES_Y - (18 if name else 0)), anchor)
    stamp(card, fitted(name, 34, 390, INK, Typeface.ITALIC), (x, _NAMES_Y + 28), anchor)


def _draw_table(card: Image.Image, summary: BattleSummary, rows: list[int | None]) -> None:
    headings = ("Round", 0), ("Total", _TOTAL_X), ("Power and cards", _BID_X + 116), ("Losses", _LOSS_X)
    for heading, x in {(heading, _MIDDLE + sign * x) for heading, x in headings for sign in (-1, 1)}:
        stamp(card, text(heading, 27, SEPIA, Typeface.ITALIC), (x, _TABLE_Y - 22))
    for row, index in enumerate(rows):
        top = _TABLE_Y + row * _ROW
        y = top + _ROW / 2
        bar(card, (40, top, _WIDTH - 40, top + (1 if row else 2)), FADED if row else INK)
        if index is None:
            stamp(
                card,
                text(f"{len(summary.rounds) - len(rows) + 1} more rounds", 36, SEPIA, Typeface.ITALIC),
                (_MIDDLE, y),
            )
            continue
        stamp(card, text(str(index + 1), 36, SEPIA), (_MIDDLE, y))
        for sign, result in zip((-1, 1), summary.rounds[index], strict=True):
            bid = [_power(result.bid.power), *map(_card, result.bid.cards)]
            stamp(card, _total(result), (_MIDDLE + sign * _TOTAL_X, y))
            stamp(card, shrunk(beside(bid[::sign], 5), 236), (_MIDDLE + sign * _BID_X, y), (1 - sign) / 2)
            stamp(card, shrunk(_losses(result), 160), (_MIDDLE + sign * _LOSS_X, y))


def _total(result: RoundResult) -> Sprite:
    """Draw a bid's total, the winner's on its faction's colour."""
    if not result.won:
        return numerals(str(result.bid.total), 44, SEPIA)
    colours = COLOURS[result.bid.faction]
    return _tile((84, 70), 8, colours.fill, numerals(str(result.bid.total), 46, colours.ink))


@cached
def _power(power: int) -> Sprite:
    sketch = Sketch((62, 62))
    sketch.polygon(star((31, 31), 30, 26, 14), mixed(GOLD, CREAM, 0.3), INK, 1.4)
    sprite = sketch.finish()
    stamp(sprite, numerals(str(power), 32, INK), (31, 31))
    return sprite


@cached
def _card(value: int) -> Sprite:
    return _tile((46, 64), 6, CREAM, numerals(str(value), 32, RED))


def _tile(size: tuple[int, int], radius: int, fill: str, face: Sprite) -> Sprite:
    sprite = tile(size, radius, fill)
    stamp(sprite, face, (size[0] / 2, size[1] / 2))
    return sprite


def _losses(result: RoundResult) -> Sprite:
    side, lost = result.bid.faction, result.lost
    parts = [numerals(f"−{lost.divisions}", 42, RED)] if lost.divisions else []
    if lost.mechs or result.ship_lost:
        piece = Airship(side) if result.ship_lost else Figure(side, Icon.MECH, lost.mechs)
        parts.append(beside([numerals("−", 42, RED), draw_marker(piece, 58)], 2))
    return beside(parts, 18) if parts else text("none", 30, FADED, Typeface.ITALIC)
