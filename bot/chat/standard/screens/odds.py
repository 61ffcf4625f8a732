"""Work out the odds of a bid or of an attack from a seat's own view, and word them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from bot.chat.words.battle_plans import ASSUMED
from bot.chat.words.text import percent
from bot.computer.standard.combat import Side, after_abilities
from bot.computer.standard.plan_odds import stated_chance
from bot.games.services import Workers
from bot.games.types import GameError
from rules.core import cards
from rules.core.board import Hex
from rules.core.combat import power_limit
from rules.core.factions import Ability, Faction
from rules.core.names import read_hex
from rules.core.phrases import count
from rules.core.position.frozen import evolve
from rules.standard import mat
from rules.standard.combat import attacker_wins, card_limit
from rules.standard.lookahead import reach
from rules.standard.movement.units import shifted
from rules.standard.state import CombatStage, Player, PublicView
from rules.standard.terms import Column, Slot, Unit
from rules.standard.views import SeatView

_MOST_LISTED = 6


@dataclass(frozen=True)
class Matchup:
    """A combat as one side sees it: what each side may bid at most."""

    view: SeatView
    enemy: Faction
    own: Side
    theirs: Side
    attacking: bool
    settled: bool = True  # no ability can change the hands any more

    @property
    def full_bid(self) -> int:
        return self.own.power + sum(self.view.hand[::-1][: self.own.cards])

    @property
    def their_most(self) -> int:
        """The highest bid that the opponent could make with the cards that the seat has not seen."""
        played = min(self.theirs.cards, self.view.public.factions[self.enemy].hand_size)
        return self.theirs.power + sum(cards.unseen(self.view.public, self.view.hand)[::-1][:played])

    def is_sure(self, total: int) -> bool:
        most = self.their_most
        return self.settled and (attacker_wins(total, most) if self.attacking else not attacker_wins(most, total))

    def chance(self, total: int) -> str:
        """Word the chance that a bid wins. It is "sure" or "no chance" only where the facts prove it."""
        if self.is_sure(total):
            return "sure"
        if self.settled and not self.attacking and attacker_wins(0, total):
            return "no chance"
        enemy = self.view.public.factions[self.enemy]
        return percent(stated_chance(self.view, total, self.own, enemy, self.theirs, attacking=self.attacking))


def in_combat(view: SeatView) -> Matchup:
    """Size up the open combat, which the seat is in, with the power that both sides have now."""
    combat = view.public.combat
    assert combat is not None
    enemy = combat.opponent(view.faction)
    own, theirs = (
        Side(power_limit(player), card_limit(player, combat.territory))
        for player in (view.player, view.public.factions[enemy])
    )
    return Matchup(view, enemy, own, theirs, view.faction is combat.attacker, combat.stage is CombatStage.BIDS)


def _before_combat(view: SeatView, attacker: Faction, arrived: Player, defender: Faction, place: Hex) -> Matchup:
    held = view.public.factions[defender]
    attack, defence = after_abilities(arrived, held, place)
    settled = not {Ability.SCOUT, Ability.ARTILLERY} & {*arrived.abilities, *held.abilities}
    if attacker is view.faction:
        return Matchup(view, defender, attack, defence, True, settled)
    return Matchup(view, attacker, defence, attack, False, settled)


def _brief(matchup: Matchup, place: Hex) -> str:
    aim = f"take {place} from" if matchup.attacking else f"hold {place} against"
    chance = matchup.chance(matchup.full_bid).capitalize()
    return f"🎲 **{chance}** to {aim} {matchup.enemy.label}, with your highest bid of {matchup.full_bid}."


def of_attack(view: SeatView, place: Hex, arrived: Player | None = None) -> str:
    """Word the odds of the seat's attack on a territory, with its units as they stand, or as in `arrived`."""
    defender = view.public.enemy_on(place, view.faction)
    assert defender is not None
    return _brief(_before_combat(view, view.faction, arrived or view.player, defender, place), place)


def if_joined(view: SeatView, unit: Unit, origin: Hex, place: Hex) -> str:
    """Word the odds of an attack once this fighter has stepped in."""
    return of_attack(view, place, _moved(view.player, [(unit, origin)], place))


def _moved(player: Player, fighters: list[tuple[Unit, Hex]], to: Hex) -> Player:
    for unit, origin in fighters:
        change = {"character": to} if unit is Unit.CHARACTER else {"mechs": shifted(player.mechs, origin, to, 1)}
        player = evolve(player, change)
    return player


def table(matchup: Matchup) -> str:
    """Word the chance of each total that the seat can reach, naming only those where it changes."""
    least: dict[str, int] = {}
    for total in range(matchup.full_bid + 1):
        least.setdefault(matchup.chance(total), total)
    return "🎲 With a total of " + " · ".join(f"**{total}**: {chance}" for chance, total in least.items())


def opponent(matchup: Matchup) -> str:
    """Say what the opponent has, and the most that it could bid."""
    enemy = matchup.view.public.factions[matchup.enemy]
    means = f"{enemy.power} power and {count(enemy.hand_size, 'card') if enemy.hand_size else 'no cards'}"
    reckoned = ", once abilities are used" * (matchup.theirs.power != power_limit(enemy))
    return f"{matchup.enemy.label} has {means}, and can bid {matchup.their_most} at most{reckoned}."


async def odds_reply(workers: Workers, view: SeatView, territory: str) -> list[str]:
    """Answer /odds for the seat's open combat, for one territory, or for its attacks and the threats to it."""
    public, place = view.public, read_hex(territory) if territory else None
    if public.result:
        raise GameError("There are odds only while the game is being played.")
    if public.combat and view.faction in public.combat.sides and place in (None, public.combat.territory):
        matchup = in_combat(view)
        return [f"### The combat at {public.combat.territory}", opponent(matchup), table(matchup), ASSUMED]
    found = [(matchup, at) for matchup, at in _possible_combats(view) if place in (None, at)]
    parts = {"Your attacks, with the most you could bring": True, "Threats, with the most they could bring": False}
    blocks = []
    for title, attacking in parts.items():
        some = [f"{_brief(one, at)}\n-# {opponent(one)}" for one, at in found if one.attacking is attacking]
        blocks += [f"### {title}", *some[:_MOST_LISTED]] * bool(some)
        blocks += [f"-# And {len(some) - _MOST_LISTED} more: name a territory."] * (len(some) > _MOST_LISTED)
    if blocks:
        return [*blocks, "", ASSUMED]
    if place:
        return [f"There is no combat to reckon at {place}: none of yours could be fought there after one move."]
    return ["No enemy fighter is within one move of yours, nor yours of one."]


def _possible_combats(view: SeatView) -> Iterator[tuple[Matchup, Hex]]:
    """Yield each combat of the seat's that one Move action could start, with all the fighters that could come."""
    public = view.public
    for attacker, player in public.factions.items():
        comers = _comers(public, attacker)
        for defender, held in public.factions.items():
            if attacker is not defender and view.faction in (attacker, defender):
                for place in sorted(held.fighters & (comers.keys() | player.fighters)):
                    fighters = comers.get(place, [])[: mat.slot_value(player, Slot.MOVE)]
                    if public.control[place] is defender:
                        yield _before_combat(view, attacker, _moved(player, fighters, place), defender, place), place


def _comers(public: PublicView, faction: Faction) -> dict[Hex, list[tuple[Unit, Hex]]]:
    """List for each hex the faction's fighters that could end a Move action there."""
    found = defaultdict[Hex, list[tuple[Unit, Hex]]](list)
    for unit, origin in reach.fighters(public, faction):
        for place in reach.paths(public, faction, unit, origin, reach.step_limit(public, faction, unit, Column.MOVE)):
            found[place].append((unit, origin))
    return found
