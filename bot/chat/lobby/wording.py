"""The words for a lobby's settings, and for where its position comes from."""

from collections.abc import Iterator

from bot.computer.players import Level
from bot.computer.war.length import LONGEST, usual_length
from bot.games.types import GUIDED, Guide, Setup, Upload
from rules import Faction
from rules.core.phrases import count, series
from rules.war.quick_start import Deal

PRESETS = {
    "classic": "a knock-out war, best for two or three",
    "campaign": "everyone stays in longer, recommended for four or more",
    "short": "20 points, 10 rounds at most",
}
STARTS = {
    Deal.EVEN.value: "a deal that gives all a like chance (the default)",
    Deal.HISTORICAL.value: "a deal with the usual head start for the winner",
    GUIDED: "enter the end of your own game of Scythe",
}
LEVELS = (Level.EASY.value, Level.HARD.value)
_DEALS = {
    Deal.EVEN: "The quick start deals the end of a standard game, with **even** chances.",
    Deal.HISTORICAL: "The quick start deals the end of a standard game, with its winner's **historical** lead.",
}
_TRAPS = "the penalties of Togawa's armed traps"


def start(setup: Setup) -> str:
    if setup.upload:
        return "\n".join(_upload(setup.upload, "first host" if setup.passed_on else "host"))
    return "\n".join(_guide(setup, setup.guide)) if setup.guide else _DEALS[setup.deal]


def length(setup: Setup, factions: int) -> list[str]:
    """Nothing for a war that is under way, whose length depends on its position."""
    if setup.upload and not setup.upload.mobilizes:
        return []
    shortest, longest = usual_length(factions, setup.house_rules)
    rounds = f"{shortest} to {longest} rounds" if shortest < longest else count(longest, "round")
    more = " or more" if longest == LONGEST != setup.house_rules.round_limit else ""
    return [f"**Length:** usually {rounds}{more} for {factions} factions, going by the computer's wars."]


def _hand(faction: Faction) -> str:
    return f"the hand of {faction.label}"


def _upload(upload: Upload, host: str) -> Iterator[str]:
    what = "the end of a standard game" if upload.mobilizes else "a war in progress"
    yield f"The {host}'s war file gives {what}. The referee shuffles the deck itself."
    if upload.replayed:
        yield "The file holds a finished war. This game starts from its opening, and none of its orders is played."
    known = [*map(_hand, upload.named_hands), *([_TRAPS] if upload.named_traps else [])]
    yield (
        f"⚠️ **The file supplied secrets,** so the {host} knows {series(known)}." if known else "It supplied no secret."
    )
    if upload.counted_hands:
        yield "A hand that it gives as a count is dealt at random, unless its player enters the cards before the start."
    if upload.secret_traps:
        yield "The armed traps whose penalties it keeps secret get new ones by lot."


def _guide(setup: Setup, guide: Guide) -> Iterator[str]:
    yield "The war follows a real game of Scythe, whose end the players enter here."
    if guide.factions and setup.house_rules.airships and not guide.airships:
        yield "That game had no airships, so each begins at its base."
    yield from known_to_host(setup)


def known_to_host(setup: Setup) -> Iterator[str]:
    typed = {one: setup.sheets[one].from_host for one in setup.factions if one in setup.sheets}
    hands = [one.label for one, keys in typed.items() if "cards" in keys]
    known = [f"the cards of {series(hands)}"] if hands else []
    if known := known + [_TRAPS for keys in typed.values() if "traps" in keys]:
        yield f"⚠️ The host entered {series(known)}, and so knows them."
