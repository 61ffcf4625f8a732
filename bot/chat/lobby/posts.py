"""The posts before the first move: the lobby, its calls, and the opening post."""

from collections.abc import Sequence

from bot.chat.lobby.wording import length, start
from bot.chat.war.words import pieces
from bot.chat.words.clock import pace
from bot.chat.words.house_rules import house_rules, preset_name, surprises
from bot.chat.words.text import plain
from bot.computer.war.length import NO_KNOCKOUTS
from bot.games.types import Game, Reading, Status, clashes, hindrance, setup_of, taken_factions, unconfirmed
from rules import Faction, HouseRules, PublicView
from rules.war.house_rules import CAMPAIGN_FROM

_MOST_CLASHES = 2  # so that the lobby stays one message


def heading(game: Game) -> str:
    return f"## {plain(game.title)}"


def seat(game: Game, faction: Faction) -> str:
    if holder := game.seats.get(faction):
        who = plain(holder.name)
    elif level := setup_of(game).computers.get(faction):
        who = f"🤖 {level} computer"
    else:
        who = "free" if game.status is Status.LOBBY else "🤖 computer"
    return f"{pieces.MARKS[faction]} **{faction.label}** ({who})"


def lobby_post(game: Game) -> list[str]:
    setup = setup_of(game)
    host = f"Hosted by <@{game.host.id}>. " if game.host else ""
    if game.status is Status.CANCELLED:
        return [heading(game), f"{host}This game was cancelled."]
    if game.status is not Status.LOBBY:
        return [heading(game), host + start(setup), "The war has begun."]
    readings = setup.survey().readings
    seats = [seat(game, one) + _progress(readings.get(one), one in setup.confirmed) for one in setup.factions]
    return [
        heading(game),
        host + start(setup),
        "\n".join(["", *seats, ""]),
        _house_rules_in_short(game) if setup.guide else house_rules(setup.house_rules),
        pace(setup.pace),
        *length(setup, _size(game)),
        *_endless(setup.house_rules),
        *campaign_advice(game),
        f"\n{next_step(game)}",
    ]


def _progress(reading: Reading | None, confirmed: bool) -> str:
    if reading is None:
        return ""
    if reading.complete:
        return " · ✅ confirmed" if confirmed else " · entered"
    return " · 🚫 to be fixed" if reading.mistakes else " · begun" if reading.values else " · not begun"


def _house_rules_in_short(game: Game) -> str:
    return f"**House rules:** {preset_name(setup_of(game).house_rules)}. Settings lists them."


def _size(game: Game) -> int:
    return max(2, len(setup_of(game).fixed_factions or taken_factions(game)))


def _endless(rules: HouseRules) -> list[str]:
    if rules.round_limit or rules.surrender not in NO_KNOCKOUTS:
        return []
    return [
        f"⚠️ With `surrender` {rules.surrender} and no round limit, a war can drag on without end. "
        "`/game rules` sets a `round_limit`."
    ]


def campaign_advice(game: Game) -> list[str]:
    setup, factions = setup_of(game), _size(game)
    if factions < CAMPAIGN_FROM or preset_name(setup.house_rules.model_copy(update={"airships": True})) == "campaign":
        return []
    return [
        f"\n💡 With {factions} factions the campaign preset is recommended, because it keeps everyone in the war for "
        "longer. The host chooses it under Settings."
    ]


def next_step(game: Game) -> str:
    if found := clashes(game):
        more = ["There are more, which show once these are settled."] if found[_MOST_CLASHES:] else []
        return "\n".join([*(f"⚠️ {clash.cause}" for clash in found[:_MOST_CLASHES]), *more])
    if lacking := hindrance(game):
        return lacking
    if waiting := unconfirmed(game):
        return f"Every position is in. The war begins when it is confirmed by {pieces.factions(waiting)}."
    return "The host has left, so any player can start." if setup_of(game).host_left else "The host can start the war."


def summons(game: Game, users: Sequence[int]) -> list[str]:
    """It says how things stand as it is sent."""
    if game.status is not Status.LOBBY:
        return ["The lobby has closed."]
    setup, called = setup_of(game), " ".join(f"<@{user}>" for user in users)
    invited = "A rematch! You have your old seat; leave it if you are not playing. " * (
        setup.is_rematch and not setup.guide
    )
    return [called, invited + next_step(game)]


def opening_post(game: Game, public: PublicView) -> list[str]:
    setup = setup_of(game)
    return [
        heading(game),
        "\n".join(
            [
                "**Order of play**",
                *(seat(game, faction) for faction in public.turn_order if public.armies[faction].in_war),
                "",
            ]
        ),
        house_rules(public.house_rules),
        ("**Solo:** no clock, any order can be undone, and no rating is kept." if setup.solo else pace(setup.pace))
        + "\n",
        surprises(public) + "\n",
        "Play with the buttons, or type orders with `/war`. `/play` brings your buttons back, and `/help` explains.",
    ]
