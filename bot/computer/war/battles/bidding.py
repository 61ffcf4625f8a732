"""Choose a bid, as the easy player and as the hard one."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, partial
from operator import add
from random import Random
from statistics import fmean
from typing import NamedTuple, TypeAlias

from bot.computer.war import worth
from bot.computer.war.battles.estimate import MEAN_CARD, Side, after_round, estimate, side_of
from bot.computer.war.worth import EASY, HARD, Style
from rules.core.combat import MAX_BID, power_limit
from rules.core.factions import Faction
from rules.core.position.limits import DECK
from rules.core.tree import Node, Pick
from rules.war.battle.bids import card_limit
from rules.war.battle.rounds import attacker_wins
from rules.war.battle.ships import ships_result
from rules.war.lookahead.imagining import unseen_cards
from rules.war.orders import Bid
from rules.war.state import PublicView
from rules.war.views import SeatView

# What one round of bids would be worth to a seat, for each pair of bids.

_AIRSHIP = 1.5
_SENT_HOME = 0.25  # of an airship's worth
_LATER = 0.8  # how far the odds of the later rounds are trusted: a round won now is surer


class BidSize(NamedTuple):
    """A bid's power, number of cards and total: all that bears on the battle."""

    power: int
    cards: int
    total: int


def sample_bids(powers: Node) -> dict[BidSize, Bid]:
    """Sample the legal bids: each amount of power with no card, the lowest, and the highest of each number."""
    assert isinstance(powers, Pick)
    bids = {}
    for power in powers.options:
        plays = powers.then(power)
        assert isinstance(plays, Pick)
        for play in _sample_plays(plays.options):
            bid = plays.then(play)
            assert isinstance(bid, Bid)
            bids[BidSize(power, len(play), bid.total)] = bid
    return bids


def _sample_plays(plays: Sequence[tuple[int, ...]]) -> list[tuple[int, ...]]:
    highest = {len(play): play for play in sorted(plays, key=sum)}
    return sorted({*plays[:2], *highest.values()})


class GroundPayoffs:
    """The payoffs of one round on the ground, for one side. They depend on no card in a hand."""

    def __init__(self, sides: tuple[Side, Side], attacking: bool, stake: float, stacked: bool, style: Style) -> None:
        self._sides, self._attacking, self._stake, self._stacked, self._style = sides, attacking, stake, stacked, style

    def worth(self, own: BidSize, theirs: BidSize) -> float:
        """Value the result of two bids, before what either bid costs."""
        thrust, parry = (own, theirs) if self._attacking else (theirs, own)
        lead = thrust.total - parry.total
        won = attacker_wins(lead, self._sides[0].mechs)
        paid = _paid(self._sides[0], thrust, not won), _paid(self._sides[1], parry, won)
        attack, defence = after_round(*paid, lead, self._stacked)
        attackers, defenders = attack.units, defence.units
        chance, balance = float(attackers > 0), float(attackers - defenders)
        mechs = float(attack.mechs - defence.mechs)
        if attackers and defenders:
            later = estimate(attack, defence, self._stacked)
            chance = _LATER * later.chance + (1 - _LATER) * attackers / (attackers + defenders)
            balance += _LATER * (later.defender_losses - later.attacker_losses)
            mechs += _LATER * later.mech_balance
        value = self._stake * chance + self._style.division * balance + self._style.mech * mechs
        consolation = self._style.card * (won != self._attacking and own.total > 0)
        return (value if self._attacking else -value) + consolation


@lru_cache(maxsize=1 << 12)
def _paid(side: Side, bid_size: BidSize, lost: bool) -> Side:
    """Give the side after its bid, with the card that a loser draws (rule 6.7)."""
    cards = side.cards - bid_size.cards + (lost and bid_size.total > 0)
    return Side(side.divisions, side.mechs, side.character, side.power - bid_size.power, cards)


def cost_of(bid_size: BidSize, style: Style) -> float:
    return style.power * bid_size.power + style.card * (bid_size.total - bid_size.power) / MEAN_CARD


class RoundPayoffs:
    """The payoffs of the open battle's round, as one of its sides sees them."""

    def __init__(self, public: PublicView, faction: Faction, style: Style) -> None:
        battle = public.battle
        assert battle is not None
        self.opponent = battle.opponent(faction)
        self._attacking, self._style = faction is battle.attacker, style
        self._armies = public.armies[faction], public.armies[self.opponent]
        self.worth: Callable[[BidSize, BidSize], float] = self._in_the_air
        if not battle.in_air:
            place, stacked = battle.territory, public.house_rules.stacked_attrition
            attack, defence = (side_of(public.armies[one], public.armies[one].force(place)) for one in battle.sides)
            stake = worth.stake(public, faction, place)
            self.worth = GroundPayoffs((attack, defence), self._attacking, stake, stacked, style).worth

    def cost(self, bid_size: BidSize) -> float:
        return cost_of(bid_size, self._style)

    def _in_the_air(self, own: BidSize, theirs: BidSize) -> float:
        attacker_won, fatal = ships_result(own.total - theirs.total if self._attacking else theirs.total - own.total)
        won = attacker_won == self._attacking
        loss = self._style.division * self._armies[won].aboard + _AIRSHIP * (1 if fatal else _SENT_HOME)
        return loss if won else self._style.card * (own.total > 0) - loss


# The easy player's bid: the one that does best against a few habits that the opponent might have.

_WHIM = 0.08  # the most that chance adds to the worth of a bid that may win
_HABITS = ((1.0, max(DECK), 0.15), (1.0, MEAN_CARD, 0.5), (0.5, MEAN_CARD, 0.2), (0.0, 0, 0.15))
"""The share of its power and cards that an opponent bids, the value of each card, and how often."""


def best_bid(view: SeatView, powers: Node, random: Random, most: Bid | None = None) -> Bid:
    """Choose the bid that is best worth its cost, with no more power and no more in cards than `most`."""
    bids = sample_bids(powers)
    if most:
        bids = {
            size: bid for size, bid in bids.items() if bid.power <= most.power and sum(bid.cards) <= sum(most.cards)
        }
    return bids[_most_appealing(bids, _appeal_to(view.public, view.faction), random)]


Plays: TypeAlias = tuple[tuple[int, ...], ...]


class Appeal(NamedTuple):
    """What a bid is worth after its cost, and how often it beats the opponent's habits."""

    worth: float
    wins: float


def _appeal_to(public: PublicView, faction: Faction) -> Callable[[BidSize], Appeal]:
    """Give the way in which one side of the open battle would weigh its bids."""
    payoffs = RoundPayoffs(public, faction, EASY)
    foe = public.armies[payoffs.opponent]
    guesses = _habits(power_limit(foe), min(foe.hand_size, card_limit(public, payoffs.opponent)))
    return partial(_appeal, payoffs.worth, guesses)


def _most_appealing(bids: Iterable[BidSize], appeal: Callable[[BidSize], Appeal], random: Random) -> BidSize:
    """Choose the bid of most worth, with a little chance among those that may win."""

    def with_whim(bid_size: BidSize) -> float:
        value, wins = appeal(bid_size)
        return value + _WHIM * random.random() * wins

    return max(bids, key=with_whim)


class SimulatedBidder:
    """Bids as the easy player would in one round on the ground. It remembers its work, for the next trial's hand."""

    def __init__(
        self, sides: tuple[Side, Side], attacking: bool, stake: float, stacked: bool, their_cards: int
    ) -> None:
        guesses = _habits(min(sides[attacking].power, MAX_BID), their_cards)
        self._appeal = cache(partial(_appeal, GroundPayoffs(sides, attacking, stake, stacked, EASY).worth, guesses))
        self._shortlists: dict[tuple[int, Plays], dict[BidSize, tuple[int, ...]]] = {}

    def bid(self, most_power: int, plays: Plays, random: Random) -> tuple[int, list[int]]:
        """Choose up to so much power, and one of these plays of cards."""
        if (bids := self._shortlists.get((most_power, plays))) is None:
            bids = self._shortlists[most_power, plays] = self._shortlist(most_power, plays)
        chosen = _most_appealing(bids, self._appeal, random)
        return chosen.power, list(bids[chosen])

    def _shortlist(self, most_power: int, plays: Plays) -> dict[BidSize, tuple[int, ...]]:
        """Keep the bids that chance could make the best."""
        bids = {BidSize(power, len(play), power + sum(play)): play for play in plays for power in range(most_power + 1)}
        appeals = dict(zip(bids, map(self._appeal, bids), strict=True))
        best = max(appeals.values()).worth
        return {size: bids[size] for size, (value, wins) in appeals.items() if value + _WHIM * wins >= best}


def _appeal(worth_of: Callable[[BidSize, BidSize], float], guesses: dict[BidSize, float], own: BidSize) -> Appeal:
    value = sum([share * worth_of(own, theirs) for theirs, share in guesses.items()]) - cost_of(own, EASY)
    return Appeal(value, sum([share for theirs, share in guesses.items() if own.total > theirs.total]))


def _habits(most_power: int, most_cards: int) -> dict[BidSize, float]:
    """Guess the opponent's likely bids, each with its share."""
    guesses: dict[BidSize, float] = {}
    for effort, card, share in _HABITS:
        power, cards = round(effort * most_power), round(effort * most_cards)
        guess = BidSize(power, cards, power + round(cards * card))
        guesses[guess] = guesses.get(guess, 0) + share
    return guesses


# The hard player's bid, drawn from a mixture that beats plain bids and gives little to an opponent who knows it.

_PLAIN = 0.7  # how far its bolder mixture trusts the opponent to bid what looks best at first sight
_PLAIN_DRAWS = 4  # such bids for each hand
_HANDS = (0.12, 0.5, 0.88)  # a poor, a middling and a good hand for the opponent, as quantiles of the imagined ones
_IMAGINED = 24
_ITERATIONS = 120
_WARMING = 20  # iterations that do not count towards the mixture


def mixed_bid(view: SeatView, powers: Node, random: Random) -> Bid:
    bids = sample_bids(powers)
    mixture = bid_mixture(view, list(bids), random)
    return bids[random.choices(list(mixture), list(mixture.values()))[0]]


def bid_mixture(view: SeatView, own: list[BidSize], random: Random) -> Counter[BidSize]:
    """Add two mixtures: the equilibrium and, on the ground, one that counts on the opponent to bid plainly."""
    payoffs = RoundPayoffs(view.public, view.faction, HARD)
    hands = likely_hands(view, payoffs.opponent, random)

    @cache
    def payoff(mine: BidSize, other: BidSize) -> float:
        return payoffs.worth(mine, other) - payoffs.cost(mine) + payoffs.cost(other)

    safe = equilibrium(own, hands, payoff)
    if view.public.battle and view.public.battle.in_air:
        return safe
    appeal = cache(_appeal_to(view.public, payoffs.opponent))
    plain = [_most_appealing(hand, appeal, random) for hand in hands for _ in range(_PLAIN_DRAWS)]
    hoped = {mine: fmean(payoff(mine, other) for other in plain) for mine in own}
    return safe + equilibrium(own, hands, lambda mine, other: _PLAIN * hoped[mine] + (1 - _PLAIN) * payoff(mine, other))


def equilibrium(
    own: list[BidSize], hands: list[list[BidSize]], payoff: Callable[[BidSize, BidSize], float]
) -> Counter[BidSize]:
    """Approach the equilibrium by fictitious play: each side in turn best answers all of the other's bids so far."""
    theirs = sorted({bid_size for hand in hands for bid_size in hand})
    rows = [[payoff(mine, other) for other in theirs] for mine in own]
    columns = list(zip(*rows, strict=True))
    options = [[theirs.index(bid_size) for bid_size in hand] for hand in hands]
    gains, losses = [sum(row) / len(row) for row in rows], [0.0] * len(theirs)
    mixture: Counter[BidSize] = Counter()
    for iteration in range(_ITERATIONS):
        best = max(range(len(own)), key=gains.__getitem__)
        mixture[own[best]] += iteration >= _WARMING
        losses = list(map(add, losses, rows[best]))
        for option in options:
            gains = list(map(add, gains, columns[min(option, key=losses.__getitem__)]))
    return +mixture


def likely_hands(view: SeatView, opponent: Faction, random: Random) -> list[list[BidSize]]:
    """List the bids that the opponent could make with a poor, a middling and a good hand."""
    unseen, army, limit = unseen_cards(view), view.public.armies[opponent], card_limit(view.public, opponent)
    dealt = (sorted(random.sample(unseen, army.hand_size), reverse=True)[:limit] for _ in range(_IMAGINED))
    hands, powers = sorted(dealt, key=sum), range(power_limit(army) + 1)
    return [
        [BidSize(power, cards, power + sum(hand[:cards])) for power in powers for cards in range(len(hand) + 1)]
        for hand in (hands[int(quantile * _IMAGINED)] for quantile in _HANDS)
    ]
