"""The posts before the first move: the lobby, and the opening post."""

from collections.abc import Iterator

from bot.chat.words import pieces
from bot.chat.words.clock import pace
from bot.chat.words.house_rules import house_rules, preset_name, surprises
from bot.chat.words.text import plain
from bot.games.lobbies import free_factions, setup_of
from bot.games.setup import Upload
from bot.store.games import Game, Status
from rules import Faction, PublicView
from rules.house_rules import CAMPAIGN_FROM
from rules.phrases import count, series


def heading(game: Game) -> str:
    return f"## {plain(game.title)}"


def seat(game: Game, faction: Faction) -> str:
    holder = game.seats.get(faction)
    return f"{pieces.MARKS[faction]} **{faction.label}** ({plain(holder.name) if holder else 'free'})"


def lobby_post(game: Game) -> list[str]:
    setup = setup_of(game)
    host = f"Hosted by <@{game.host.id}>. " if game.host else ""
    if game.status is Status.CANCELLED:
        return [heading(game), f"{host}This game was cancelled."]
    start = "\n".join(_upload(setup.upload)) if setup.upload else "The quick start deals the end of a standard game."
    if game.status is not Status.LOBBY:
        return [heading(game), host + start, "The war has begun."]
    return [
        heading(game),
        host + start,
        "\n".join(["", *(seat(game, faction) for faction in setup.factions), ""]),
        house_rules(setup.house_rules),
        pace(setup.pace),
        *campaign_advice(game),
        f"\n{_next_step(game)}",
    ]


def _upload(upload: Upload) -> Iterator[str]:
    what = "the end of a standard game" if upload.mobilizes else "a war in progress"
    yield f"The host's war file gives {what}. The referee shuffles the deck itself."
    known = [f"the hand of {faction.label}" for faction in upload.named_hands]
    if upload.named_traps:
        known.append("the penalties of Togawa's armed traps")
    yield f"⚠️ **The file supplied secrets,** so the host knows {series(known)}." if known else "It supplied no secret."
    if upload.skipped_orders:
        yield f"The war begins at the file's position, without its {count(upload.skipped_orders, 'order')}."


def campaign_advice(game: Game) -> list[str]:
    setup = setup_of(game)
    factions = len(setup.factions if setup.upload else game.seats)
    if factions < CAMPAIGN_FROM or preset_name(setup.house_rules) == "campaign":
        return []
    return [
        f"\n💡 With {factions} factions the campaign preset is recommended, because it keeps everyone in the war for "
        "longer. The host chooses it with `/game rules preset:campaign`."
    ]


def _next_step(game: Game) -> str:
    free = free_factions(game)
    ready = not free if setup_of(game).upload else len(game.seats) >= 2
    return "The host can start the war." if ready else "The war needs more players."


def opening_post(game: Game, public: PublicView) -> list[str]:
    return [
        heading(game),
        "\n".join(["**Order of play**", *(seat(game, faction) for faction in public.turn_order), ""]),
        house_rules(public.house_rules),
        pace(setup_of(game).pace) + "\n",
        surprises(public) + "\n",
        "Play with the buttons, or type orders with `/war`. `/play` brings your buttons back, and `/help` explains.",
    ]
