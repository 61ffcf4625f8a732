"""Ask for the decisions of a combat: which to open, artillery, the sealed bid, and where to flee."""

from functools import partial
from random import Random

from bot.chat.panels.walking import Fork, Way, token_of
from bot.chat.standard.screens import odds, wording
from bot.chat.standard.screens.forks import Choices, question_for, way
from bot.chat.standard.words.events import force
from bot.chat.words.battle_plans import ASSUMED
from bot.computer.standard import combat as computer
from bot.computer.standard.prices import Prices
from rules.core.combat import ABILITY_POWER, ARTILLERY_COST
from rules.core.phrases import count
from rules.core.tree import Pick
from rules.standard import orders
from rules.standard.views import SeatView


def fight(view: SeatView) -> Choices:
    places = view.public.contested
    lines = [f"**{'Which combat first?' if places[1:] else 'Open the combat.'}** Your moves are then final."]
    lines += [*(odds.of_attack(view, place) for place in places), ASSUMED]
    return Choices(lines, {place: way(f"Fight at {place}", orders.Fight(view.faction, place)) for place in places})


def heading(view: SeatView) -> list[str]:
    """Say who fights the seat, where, and with what."""
    combat, matchup = view.public.combat, odds.in_combat(view)
    assert combat is not None
    place, enemy = combat.territory, matchup.enemy
    title = f"You attack {enemy.label} at {place}" if matchup.attacking else f"{enemy.label} attacks you at {place}"
    own, theirs = (force(view.public.factions[side].force(place)) for side in (view.faction, enemy))
    return [f"⚔️ **{title}.** Yours: {own}. Theirs: {theirs}.", odds.opponent(matchup)]


def artillery(view: SeatView) -> Choices:
    ways = {
        "fire": way(f"Fire · {ARTILLERY_COST} power, they lose {ABILITY_POWER}", orders.Artillery(view.faction, True)),
        "hold": way("Hold", orders.Artillery(view.faction, False)),
    }
    return Choices([*heading(view), "**Fire your artillery before the bids?**"], ways)


def bid(view: SeatView) -> Choices:
    """Offer a few whole bids with their odds, and to put any other together."""
    matchup, powers = odds.in_combat(view), question_for(view, orders.Bid)
    plays = _plays(powers, 0).options
    bids = [orders.Bid(view.faction, power, play) for power in powers.options for play in plays]
    sure = min((one for one in bids if matchup.is_sure(one.total)), key=_expense, default=None)
    ready = [computer.bid(Prices(view), Random(0)), sure or max(bids, key=lambda one: one.total), bids[0]]
    ways = {
        f"{one.power}-{token_of(one.cards)}": way(f"{bid_label(one).capitalize()} · {matchup.chance(one.total)}", one)
        for one in ready
        if isinstance(one, orders.Bid)
    }
    tie = "You win" if matchup.attacking else "You lose"
    cards = count(min(matchup.own.cards, len(view.hand)), "card")
    terms = f"**Bid in secret:** up to {matchup.own.power} power and {cards}, spent win or lose. {tie} a tie."
    by_power = {str(power): Way(f"{power} power", partial(_cards, matchup, powers, power)) for power in powers.options}
    other = Fork(f"**How much power do you bid?**\n{odds.table(matchup)}", by_power, skippable=True)
    side = {"other": way("Another bid…", other)} if len(bids) > len(ways) else {}
    return Choices([*heading(view), terms, ASSUMED], ways, side)


def _expense(one: orders.Bid) -> tuple[int, int]:
    return one.total, len(one.cards)


def _plays(powers: Pick[int], power: int) -> Pick[tuple[int, ...]]:
    plays = powers.then(power)
    assert isinstance(plays, Pick)
    return plays


def _cards(matchup: odds.Matchup, powers: Pick[int], power: int) -> Fork:
    plays = _plays(powers, power)

    def label(play: tuple[int, ...]) -> str:
        total = power + sum(play)
        return f"{' + '.join(map(str, play)) or 'No card'} · total {total}, {matchup.chance(total)}"

    ways = {token_of(play): Way(label(play), partial(plays.then, play)) for play in plays.options}
    return Fork(f"**Which cards do you add to {power} power?**", ways, skippable=True)


def bid_label(one: orders.Bid) -> str:
    """Write a bid, such as "3 power + cards 2, 5"."""
    cards = f"{'cards' if one.cards[1:] else 'card'} {', '.join(map(str, one.cards))}"
    return " + ".join([f"{one.power} power"] * bool(one.power) + [cards] * bool(one.cards)) or "Nothing"


def flee(view: SeatView) -> Choices:
    places = question_for(view, orders.Flee).options
    ways = {place: way(f"{place} · {wording.terrain(place)}", orders.Flee(view.faction, place)) for place in places}
    return Choices(["**You have lost the combat. Where do your fighters flee?** Workers go home."], ways)
