"""Word the lobby's post and its calls to players, and build their buttons."""

from collections.abc import Sequence

from bot.chat.lobby import bid_once
from bot.chat.lobby.kinds import kind_buttons
from bot.chat.lobby.length import length
from bot.chat.lobby.pairings import pairing_label, player_name, player_names, result
from bot.chat.lobby.pictures import entered_map
from bot.chat.lobby.wording import house_rules, preset_name, start
from bot.chat.messages.controls import COMMIT, PLAIN, PRIMARY, Control, Route, Row
from bot.chat.presenter import Wording
from bot.chat.words import clock
from bot.chat.words.seats import faction_names, heading, seat_label, timestamp
from bot.chat.words.text import pages
from bot.computer.war.length import NO_KNOCKOUTS
from bot.games.types import (
    GUIDED,
    Game,
    GameKind,
    Kind,
    PostContext,
    Reading,
    Status,
    awaited,
    clashes,
    hindrance,
    setup_of,
    taken_factions,
    unconfirmed,
)
from rules.core.factions import Faction
from rules.core.house_rules import LEAGUE_FROM, HouseRules
from rules.core.phrases import series

_MOST_CLASHES = 2  # so that the lobby stays one message
CHECKLIST_BUTTON = Control("Before you pack up", Route("checklist"))
_JOIN = Control("Join", Route("seats"), PRIMARY)
_LEAVE = Control("Leave", Route("stand", "lobby"))
_SETTINGS = Control("Settings", Route("options"))
_FOR_THE_HOST = (Control("Computers", Route("lineup")), _SETTINGS)


def word_lobby_post(context: PostContext) -> Wording:
    """Word the lobby's own post, a short one that calls its players, or the result of giving out factions."""
    post, game = context.post, context.game
    if post.kind is Kind.SHARES:
        return Wording(post.nonce, result(game))
    if post.calls:
        called = {
            game.seats[mention.faction].id: mention.silent for mention in post.calls if mention.faction in game.seats
        }
        loud = tuple(user for user, silent in called.items() if not silent)
        return Wording(post.nonce, summons(game, list(called)), _summons_buttons(game), loud)
    pings = (game.host.id,) if game.host else ()
    return Wording("lobby", lobby_post(game), lobby_buttons(game), pings, drawing=entered_map(game))


def lobby_post(game: Game) -> list[str]:
    setup = setup_of(game)
    host = f"Hosted by <@{game.host.id}>. " if game.host else ""
    if game.status is Status.CANCELLED:
        return [heading(game), f"{host}This game was cancelled."]
    if game.status is not Status.LOBBY:
        return [heading(game), host + start(setup), f"The {setup.noun} has begun."]
    whole = _open_lobby(game, host, rules_so_far(game))
    if not (setup.guide or setup.ballot or pages(whole)[1:]):
        return whole
    short, advice = _open_lobby(game, host, _house_rules_in_short(game)), league_advice(game)
    return [block for block in short if block not in advice] if pages(short)[1:] else short


def rules_so_far(game: Game) -> str:
    """List the house rules for the factions that are known to play."""
    setup = setup_of(game)
    return house_rules(
        setup.house_rules, setup.fixed_factions or (), () if setup.factions_later else taken_factions(game)
    )


def _open_lobby(game: Game, host: str, rules: str) -> list[str]:
    setup = setup_of(game)
    lots = [pairing_label(lot) for lot in setup.ballot.lots] if setup.ballot else []
    return [
        heading(game),
        host + start(setup),
        "\n".join(["", *seat_lines(game), ""]),
        *(["\n".join(["For sale:", *lots, ""])] if lots else []),
        *([rules] if setup.has_war else []),
        clock.pace(setup.pace),
        *clock.bid_once(setup.bid_once),
        *length(setup, _size(game)),
        *(_endless(setup.house_rules) if setup.has_war else []),
        *league_advice(game),
        *bid_once.advice(game),
        f"\n{next_step(game)}",
    ]


def seat_lines(game: Game) -> list[str]:
    """List the seats, or only who has joined while factions are still to be given out."""
    setup = setup_of(game)
    if setup.factions_later:
        joined = [
            f"{'🪑 ' * (one in game.seats)}{player_name(game, one)}{_answered(game, one)}"
            for one in taken_factions(game)
        ]
        return sorted(joined, key=str.casefold) or ["Nobody has joined yet."]
    readings = setup.survey().readings
    mats = {one: f" · {mat.label}" for one, mat in setup.mats.items() if setup.picks_mats}
    return [
        seat_label(game, one) + mats.get(one, "") + _progress(readings.get(one), one in setup.confirmed)
        for one in setup.factions
    ]


def _answered(game: Game, place: Faction) -> str:
    ballot = setup_of(game).ballot
    return " · 🔒 answered" if ballot and place in ballot.answers else ""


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
    if rules.round_limit or rules.target_falls_after or rules.surrender not in NO_KNOCKOUTS:
        return []
    return [
        f"⚠️ With `surrender` {rules.surrender} and no round limit, a war can drag on without end. "
        "`/game rules` sets a `round_limit`."
    ]


def league_advice(game: Game) -> list[str]:
    setup, factions = setup_of(game), _size(game)
    if setup.ballot or not setup.has_war:
        return []
    if factions < LEAGUE_FROM or setup.house_rules.handicap:
        return []
    return [
        f"\n💡 With {factions} factions the league preset is recommended: it evens out the chances, keeps everyone in "
        "at first, and brings the war to an end. The host chooses it under Settings."
    ]


def next_step(game: Game) -> str:
    if found := clashes(game):
        more = ["There are more, which show once these are settled."] if found[_MOST_CLASHES:] else []
        return "\n".join([*(f"⚠️ {clash.cause}" for clash in found[:_MOST_CLASHES]), *more])
    if lacking := hindrance(game):
        return lacking
    if waiting := unconfirmed(game):
        return f"Every position is in. The war begins when it is confirmed by {faction_names(waiting)}."
    setup = setup_of(game)
    if setup.ballot:
        return f"The {setup.ballot_name} waits for {awaited_names(game)}.{_due(setup.ballot.due)}"
    if setup.host_left:
        return "The host has left, so any player can start."
    return f"The host can start the {setup.ballot_name or setup.noun}."


def awaited_names(game: Game) -> str:
    return series(player_names(game, awaited(game)))


def _due(moment: int | None) -> str:
    return f" Due {timestamp(moment)}; without an answer you get what the others leave." if moment else ""


def ballot_call(game: Game) -> str:
    """Ask for wishes or bids, as things stand when the post is sent."""
    if (ballot := setup_of(game).ballot) is None:
        return "no answer is needed any more."
    task = "bid for" if ballot.lots else "rank your wishes for"
    return f"{task} a faction and a mat, in secret.{_due(ballot.due)}"


def ballot_button(game: Game) -> Control:
    ballot = setup_of(game).ballot
    return Control("My bids" if ballot and ballot.lots else "My wishes", Route("ballot"), PRIMARY)


def summons(game: Game, users: Sequence[int]) -> list[str]:
    """Call these players, with how things stand as the post is sent."""
    if game.status is not Status.LOBBY:
        return ["The lobby has closed."]
    setup, called = setup_of(game), " ".join(f"<@{user}>" for user in users)
    seat = "a seat" if setup.factions_later else "your old seat"
    invited = f"A rematch! You have {seat}; leave it if you are not playing. " * (setup.is_rematch and not setup.guide)
    return [called, invited + next_step(game)]


def lobby_buttons(game: Game) -> list[Row]:
    if game.status is not Status.LOBBY:
        return []
    setup = setup_of(game)
    for_the_host = [*_FOR_THE_HOST, *bid_once.offer(game)]
    if setup.guide:
        return [[_JOIN, *entry_buttons(game), *confirm_buttons(game)], [CHECKLIST_BUTTON, _LEAVE], for_the_host]
    if setup.ballot:
        return [[ballot_button(game), _LEAVE], [Control("Stop waiting", Route("waiting")), _SETTINGS]]
    may_enter = setup.kind is GameKind.WAR and not setup.upload
    guided = [Control("Enter a real game", Route("options", f"start.{GUIDED}"))] if may_enter else []
    return [
        [_JOIN, _LEAVE, Control("Start", Route("ready"))],
        kind_buttons(setup),
        for_the_host,
        [*entry_buttons(game), *guided],
    ]


def _summons_buttons(game: Game) -> list[Row]:
    if game.status is not Status.LOBBY:
        return []
    own = confirm_buttons(game) or entry_buttons(game)
    return [own if setup_of(game).guide else [*own, _LEAVE]]


def entry_buttons(game: Game) -> list[Control]:
    """Build the button to a player's own forms, if this start has any."""
    setup = setup_of(game)
    if setup.picks_mats:
        return [Control("Pick my mat", Route("mats"))]
    if setup.guide and not setup.guide.factions:
        return [Control("Who played?", Route("played"), PRIMARY)]
    if setup.guide:
        return [Control("Enter position", Route("sheet"), PRIMARY if hindrance(game) else PLAIN)]
    return [Control("Enter my cards", Route("cards"))] if setup.upload and setup.upload.counted_hands else []


def confirm_buttons(game: Game) -> list[Control]:
    return (
        [Control("Check and confirm", Route("review"), COMMIT)] if setup_of(game).guide and not hindrance(game) else []
    )
