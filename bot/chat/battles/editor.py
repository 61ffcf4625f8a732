"""The menus that change one plan. Each entry leads back to its screen with the changed plan in the id."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import get_args

from bot.chat.messages.controls import Control, Menu, Route, Row
from bot.chat.words import battle_plans as words
from bot.games.types import Bidding, Plan, Retreat, Tactics
from rules.core.combat import MAX_BID
from rules.core.factions import Faction
from rules.core.position.limits import MAX_POWER


@dataclass(frozen=True)
class Editor:
    """Up to four menus. A battle of many rounds has a second page, for what happens as it opens."""

    tactics: Tactics
    faction: Faction
    attacking: bool
    plan: Plan
    opening: bool  # the second page is shown
    route: Callable[[Plan, bool], Route]

    def menus(self) -> list[Row]:
        plan, rounds = self.plan, self.tactics.has_rounds
        salvos = [self._menu("artillery", {one: text.capitalize() for one, text in words.SALVOS.items()})]
        salvos *= self.faction is Faction.NORDIC
        if self.opening:
            same = self._entry("Bid in round 1 as in every round", plan.but(first=None), chosen=plan.first is None)
            first = plan.first or Bidding(power=plan.power, cards=plan.cards, sure=plan.sure, weighed=plan.weighed)
            bids = self._bidding(first, lambda one: plan.but(first=one), " in round 1", in_use=plan.first is not None)
            return [Menu("Round 1", [same, *bids[0].entries]), bids[1], *salvos]
        each = " after round 1" if plan.first else " each round" * rounds
        reserves = self._menu("reserve", {power: words.reserve(power).capitalize() for power in range(MAX_POWER + 1)})
        retreats = self._menu("retreat", {when: words.retreat(when).capitalize() for when in get_args(Retreat)})
        last = [retreats] * self.attacking if rounds else salvos
        return [*self._bidding(plan, lambda one: plan.but(**dict(one)), each, in_use=True), reserves, *last]

    def turn_page(self) -> list[Control]:
        artillery = " and artillery" * (self.faction is Faction.NORDIC)
        label = "Every round…" if self.opening else f"Round 1{artillery}…"
        return [Control(label, self.route(self.plan, not self.opening))] * self.tactics.has_rounds

    def _bidding(self, now: Bidding, put: Callable[[Bidding], Plan], when: str, *, in_use: bool) -> list[Menu]:
        otherwise = " if no bid is sure" if now.sure else " at most" * now.weighed + when
        powers = [
            self._entry(f"Bid {power} power{otherwise}", put(now.but(power=power)), in_use and power == now.power)
            for power in range(MAX_BID + 1)
        ]
        sure = "Always bid the same, sure or not" if now.sure else "Bid just enough to be sure, if any bid is"
        cards = [
            self._entry(f"Add {text}", put(now.but(cards=cards)), in_use and cards == now.cards)
            for cards, text in words.CARDS.items()
        ]
        weighed = "Always bid the same, whatever the odds" if now.weighed else "Bid what the odds are worth"
        switches = [
            self._entry(sure, put(now.but(sure=not now.sure, weighed=False)), chosen=False),
            self._entry(weighed, put(now.but(sure=False, weighed=not now.weighed)), chosen=False),
        ]
        return [Menu("Power", [*switches, *powers]), Menu(f"Cards{when}", cards)]

    def _menu(self, part: str, labels: dict[object, str]) -> Menu:
        now = getattr(self.plan, part)
        entries = [self._entry(label, self.plan.but(**{part: one}), one == now) for one, label in labels.items()]
        return Menu(part.capitalize(), entries)

    def _entry(self, label: str, plan: Plan, chosen: bool) -> Control:
        return Control(label, self.route(plan, self.opening), chosen=chosen)


def presets(
    tactics: Tactics, now: Plan | None, route: Callable[[Plan], Route], prefix: str, *, attacking: bool
) -> list[Control]:
    """Build a menu's entry for each preset."""
    return [
        Control(
            f"{prefix}: {name}",
            route(plan),
            note=words.in_full(tactics, plan, attacking=attacking).capitalize(),
            chosen=plan == now,
        )
        for name, plan in tactics.presets.items()
    ]
