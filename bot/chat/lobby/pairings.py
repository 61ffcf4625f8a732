"""The words for factions and mats as they are given out: what each offers, the ways of giving, and the result."""

from collections.abc import Iterable, Iterator

from bot.chat.words.seats import MARKS
from bot.chat.words.text import plain
from bot.games.types import Answer, Game, Seating, Share, setup_of
from rules.core.factions import Faction
from rules.core.phrases import count
from rules.standard.components import MATS, STARTS
from rules.standard.components.phrases import FACTION_ABILITIES
from rules.standard.setup.pairings import Pairing
from rules.standard.terms import MatName

SEATINGS = {
    Seating.PICKED.value: "each takes a free faction and mat (the default)",
    Seating.DEALT.value: "factions and mats go by lot",
    Seating.DRAFTED.value: "all rank their wishes at once, in secret",
    Seating.AUCTIONED.value: "all bid at once, in secret, and pay out of their final score",
}
HOW_SEATED = {
    Seating.PICKED: "Factions and mats are **picked**: first come, first served. A mat that you do not pick is dealt.",
    Seating.DEALT: "Factions and mats are **dealt** by lot as the game starts.",
    Seating.DRAFTED: "Factions and mats are **drafted**: all rank their wishes at once, in secret.",
    Seating.AUCTIONED: "Factions and mats are **auctioned**: all bid in secret, and pay out of their final score.",
}
COLUMNS_KEY = "A mat's four columns read: top action/bottom action and its cost."
_RESULTS = {
    Seating.DEALT: ["### 🎲 The deal", "Factions and mats were dealt by lot."],
    Seating.DRAFTED: [
        "### 📝 The draft",
        "This order was drawn by lot. From the top down, each got their best wish that was still free; mats went from "
        "the bottom up. Whoever had no wish left got one of the rest at random.",
    ],
    Seating.AUCTIONED: [
        "### 🔨 The auction",
        "Factions and mats were shared out so that the winning bids add up highest. Each price is just enough to "
        "outbid the others, and comes off the final score of Scythe.",
    ],
}


def faction_label(faction: Faction) -> str:
    return f"{MARKS[faction]} {faction.label}"


def pairing_label(pairing: Pairing) -> str:
    return f"{MARKS[pairing.faction]} **{pairing.label}**"


def about_faction(faction: Faction) -> str:
    start = STARTS[faction]
    return f"{start.power} power, {count(start.cards, 'card')}; {FACTION_ABILITIES[start.ability]}"


def about_mat(name: MatName) -> str:
    """Give a mat's start, and in small print each column's top action, its bottom action and that one's cost."""
    mat = MATS[name]
    columns = " · ".join(f"{column.top.label}/{column.bottom} {column.cost}" for column in mat.columns)
    return f"{mat.coins} coins, {mat.popularity} popularity\n-# {columns}"


def mat_list(mats: Iterable[MatName] = MatName) -> list[str]:
    lines = [f"**{mat.label}**: {about_mat(mat)}" for mat in mats]
    return [*lines, f"-# {COLUMNS_KEY} Of the mats in play, the first in this list moves first."]


def player_name(game: Game, seat: Faction) -> str:
    holder, level = game.seats.get(seat), setup_of(game).computers.get(seat)
    return plain(holder.name) if holder else f"🤖 {level} computer" if level else "🤖 computer"


def player_names(game: Game, seats: Iterable[Faction]) -> list[str]:
    """Name those players in the order of the alphabet."""
    return sorted((player_name(game, seat) for seat in seats), key=str.casefold)


def answer_in_short(answer: Answer) -> str:
    if answer.bids:
        return " · ".join(f"{MARKS[faction]} {bid}" for faction, bid in answer.bids.items())
    factions = ", ".join(faction.label for faction in answer.factions) or "any faction"
    return f"{factions}; {', '.join(mat.label for mat in answer.mats) or 'any mat'}"


def result(game: Game) -> list[str]:
    """Announce who got what and why, with every answer, so that anybody can check it."""
    setup = setup_of(game)
    return [*_RESULTS[setup.seating], *("\n".join(_share(game, share)) for share in setup.shares)]


def _share(game: Game, share: Share) -> Iterator[str]:
    setup, faction = setup_of(game), share.pairing.faction
    price = f", for **{count(share.price, 'point')}**" if share.price else ", for nothing"
    yield f"{pairing_label(share.pairing)}: {player_name(game, faction)}{price * (setup.seating is Seating.AUCTIONED)}"
    if share.answer:
        yield f"-# {'bid' if share.answer.bids else 'wished for'} {answer_in_short(share.answer)}"
    elif setup.seating is not Seating.DEALT and faction not in setup.computers:
        yield "-# did not answer"
