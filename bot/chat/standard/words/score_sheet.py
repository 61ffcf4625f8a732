"""The score sheet that ends the first half."""

from collections.abc import Iterator

from bot.chat.standard.words.events import result_sentence
from bot.chat.standard.words.position import brought
from bot.chat.words.seats import seat_label
from bot.games.types import Game
from rules.core.phrases import count
from rules.core.scoring import Scorecard, Standing
from rules.standard.state import PublicView
from rules.standard.winning.scoring import scorecard


def score_sheet(game: Game, public: PublicView, *, war: bool) -> list[str]:
    """Name the winner, and add up each faction's score. If the `war` follows, say what each brings to it."""
    result = public.result
    assert result is not None
    if result.winner is None:
        return [f"### {result_sentence(result)}"]
    first, second, *_ = result.standings
    cause = f"{result.ended_by.label} placed its sixth star" if result.ended_by else "It was scored as it stood"
    tie = " The tie is broken by rule 2.2." if first.score == second.score else ""
    return [
        f"### 🏆 {result.winner.label} wins{' the first half' if war else ''}",
        f"{cause} in round {public.round}.{tie}",
        *("\n".join(["", *_entry(game, public, standing, war=war)]) for standing in result.standings),
    ]


def _entry(game: Game, public: PublicView, standing: Standing, *, war: bool) -> Iterator[str]:
    faction = standing.faction
    yield f"**{standing.rank}.** {seat_label(game, faction)}: **{standing.score}**"
    yield f"-# {score_sum(scorecard(public, faction))}, at {public.factions[faction].popularity} popularity"
    if war:
        yield f"Brings {brought(standing)}."


def score_sum(card: Scorecard) -> str:
    """Add up a score by category, such as "18 coins + 24 for stars (6 × 4) + ...". Empty ones are left out."""
    rated = {
        "stars": (card.stars, card.per_star),
        "territories": (card.territories, card.per_territory),
        "resource pairs": (card.pairs, card.per_pair),
    }
    terms = [
        count(card.coins, "coin"),
        *(f"{number * rate} for {name} ({number} × {rate})" for name, (number, rate) in rated.items() if number),
        *[f"{card.structure_bonus} structure bonus"] * bool(card.structure_bonus),
        *[f"{card.encounters} for encounter territories"] * bool(card.encounters),
    ]
    return " + ".join(terms) + (f" − {card.auction_price} bid at the auction" if card.auction_price else "")
