"""Word the war's posts (the opening, each turn, each battle, diplomacy), and build their buttons."""

from collections.abc import Sequence

from bot.chat.lobby.wording import house_rules
from bot.chat.messages.controls import HOME, OPEN_PANEL, PRIMARY, Control, Route
from bot.chat.presenter import Wording
from bot.chat.war.words.events import (
    BATTLE_OPENINGS,
    FRAME,
    is_diplomacy,
    sentence,
    sentences,
    story,
    turn_by_turn,
    turn_lines,
    without_diplomacy,
)
from bot.chat.words.battle_posts import latest_battle
from bot.chat.words.clock import pace
from bot.chat.words.seats import calling, faction_names, heading, seat_label, seat_mentions
from bot.games.types import Game, GameKind, Kind, Mention, PostContext, Ticket, setup_of
from rules import Decision, Faction, PublicView, pending
from rules.core.phrases import count, series
from rules.war import events, orders
from rules.war.events import Event
from rules.war.phrases import result_sentence, target_phrase
from rules.war.referee import bar

_MUSTER = (events.Mobilized, events.Deployed)
_OPENERS = {
    Decision.EXCHANGE: "Take back a gate",
    Decision.DEPLOY: "Deploy",
    Decision.MOVE: "Go on",
    Decision.ARTILLERY: "Fire or hold",
    Decision.BID: "Plan or bid",
    Decision.PRESS: "Press on or retreat",
}
_ACTIONS = (
    ("Move", "move", orders.March),
    ("Bolster", "bolster", orders.Bolster),
    ("Produce", "produce", orders.Produce),
)


def post(context: PostContext, public: PublicView) -> list[str]:
    """Word the opening post, a turn's post, or one about diplomacy."""
    entry, game = context.post, context.game
    if entry.kind is Kind.OPENING:
        return _opening_post(game, public, context.pace)
    if entry.kind is Kind.DIPLOMACY:
        return _diplomacy_post(context, public)
    return turn_post(context, public)


def running_post(context: PostContext, public: PublicView) -> Wording:
    """Word a battle's post, or that of the computer's turns. Each is edited as play goes on."""
    if context.post.kind is Kind.DISPATCH:
        return Wording(f"dispatch {min(context.steps)}", dispatch_post(_since(context, 0)))
    key, lead_up, battle = latest_battle(context, BATTLE_OPENINGS, events.BattleEnded)
    return Wording(key, battle_post(public, battle, lead_up))


def turn_post(context: PostContext, public: PublicView) -> list[str]:
    """Word what happened since the last map. Earlier computer turns had their own post, and the map has the points."""
    happened = without_diplomacy(_since(context, 0))
    ends = [index for index, event in enumerate(happened) if isinstance(event, events.TurnEnded)]
    happened = happened[ends[-2] + 1 :] if ends[1:] else happened
    lapsed = [event for event in happened if _has_run_out(event)]
    notes = [*sentences(lapsed), *_new_target(context.before, public)]
    lines = [*turn_lines([event for event in happened if event not in lapsed]), " ".join(notes)]
    told = [_title(public, happened), *(f"- {line}" for line in lines if line)]
    if public.result is None:
        return told
    result = f"### {'🏆' if public.result.winner else '🤝'} {result_sentence(public.result)}"
    return [result, seat_mentions(context.game, context.post.calls), *(told if told[1:] else [])]


def _has_run_out(event: Event) -> bool:
    expired = isinstance(event, events.OfferClosed) and event.cause is events.Closure.EXPIRED
    return expired or isinstance(event, events.TruceExpired)


def _new_target(before: PublicView | None, public: PublicView) -> list[str]:
    fell = before is not None and public.result is None and before.target != public.target
    return [f"**Now {target_phrase(public)}.**"] if fell else []


def dispatch_post(happened: Sequence[Event]) -> list[str]:
    return ["### 🤖 The computer's turns", *turn_by_turn(without_diplomacy(happened))]


def _title(public: PublicView, happened: Sequence[Event]) -> str:
    for event in happened:
        if isinstance(event, events.TurnEnded):
            return f"Last turn (round {event.round}):"
    if not public.round:
        return "**Mobilization**"
    if public.result or (happened[1:] and not any(isinstance(one, _MUSTER) for one in happened)):
        return f"In round {public.round}:"
    return "**The war begins**"


def battle_post(public: PublicView, battle: Sequence[Event], lead_up: Sequence[Event] = ()) -> list[str]:
    """Word a battle from its opening event on. Each round is a block, so that none is split between messages."""
    opening = battle[0]
    assert isinstance(opening, BATTLE_OPENINGS)
    kind = "Battle at" if isinstance(opening, events.BattleOpened) else "Ship combat over"
    blocks = [f"### ⚔️ {kind} {opening.territory}"]
    blocks += [f"-# {line}" for line in story(without_diplomacy(lead_up))]
    for event in battle:
        if isinstance(event, events.RoundBegan):
            blocks.append(f"\n**Round {event.number}**")
        elif isinstance(event, events.BattleEnded):
            blocks[-1] += f"\n\n**{sentence(event)}**"
        elif not (is_diplomacy(event) or isinstance(event, FRAME)):
            blocks[-1] += f"\n{sentence(event)}"
    if not isinstance(battle[-1], events.BattleEnded):
        blocks[-1] += f"\n\n{_stakes(public)}"
    return blocks


def _stakes(public: PublicView) -> str:
    """Word the last lines of a battle that is not finished."""
    if public.battle is None:
        return "The war ended before this battle did."
    armies = ((side, public.armies[side]) for side in public.battle.sides)
    means = [f"{side.label} has {army.power} power and {count(army.hand_size, 'card')}." for side, army in armies]
    others = [place for place in public.contested if place != public.battle.territory or public.battle.in_air]
    return "-# " + " ".join([*means, f"Still to be fought: {series(others)}."] if others else means)


def _diplomacy_post(context: PostContext, public: PublicView) -> list[str]:
    """Word an offer or a vote below a call on those who must answer it, or an answer above those whom it concerns."""
    game, pings, step = context.game, context.post.calls, context.post.step or 0
    happened = _since(context, step)
    blocks = [f"🕊️ {line}" for line in sentences(_since(context, step - context.post.number))]
    if isinstance(happened[0], events.Voted):
        undecided = faction_names(faction for faction in public.survivors() if faction not in public.votes)
        return [*calling(game, pings, "do you agree?"), *blocks, f"A draw still needs the vote of {undecided}."]
    if isinstance(happened[0], events.TruceOffered):
        return [*calling(game, pings, "answer this offer."), *blocks]
    if isinstance(closed := happened[0], events.OfferClosed) and _by_computer(game, closed):
        blocks.append("-# The computer hears only a faction's first offer in each round.")
    return [*blocks, seat_mentions(game, pings)]


def _by_computer(game: Game, closed: events.OfferClosed) -> bool:
    """Say whether an offer was declined by a seat of the computer's own."""
    return closed.cause is events.Closure.DECLINED and closed.offer.to in setup_of(game).computers


def _opening_post(game: Game, public: PublicView, seconds: int | None) -> list[str]:
    setup = setup_of(game)
    return [
        "## ⚔️ The second half: the war" if setup.kind is GameKind.BOTH else heading(game),
        "\n".join(
            [
                "**Order of play**",
                *(seat_label(game, faction) for faction in public.turn_order if public.armies[faction].in_war),
                "",
            ]
        ),
        house_rules(public.house_rules, public.armies),
        (
            "**Solo:** no clock, any order can be undone until the war ends, and no rating is kept."
            if setup.solo
            else pace(seconds)
        )
        + "\n",
        _surprises(public) + "\n",
        "Play with the buttons, or type orders with `/war`. `/play` brings your buttons back, and `/help` explains.",
    ]


def _surprises(public: PublicView) -> str:
    rulings = [
        "You Bolster, Move or Produce, but never the same twice running, or you pass. Bolster gives double power.",
        "Faction abilities, recruits, the armory, mill and monument do nothing. Mech abilities, the mine, and upgrades "
        "to Move and Bolster carry over.",
        "Your gates are the land next to your base.",
        "Divisions leave a territory only if a division or your structure stays. A mech is no garrison.",
        "A battle runs for many rounds, and only the attacker can retreat. The attacker wins a tie only with a mech.",
        "A beaten mech is destroyed for good." + (" Seaworthy does not save it." * (Faction.NORDIC in public.armies)),
    ]
    return "\n".join(["**If you know Scythe**", *(f"- {ruling}" for ruling in rulings)])


def _since(context: PostContext, first: int) -> list[Event]:
    return [event for number, events in context.steps.items() if number >= first for event in events]


def prompt_buttons(public: PublicView, asked: Mention) -> list[Control]:
    """Build the buttons for the decision that a post asks for. Each only opens a private panel."""
    if (decision := pending(public)[asked.faction]) is not Decision.ACTION:
        route = Route("pick", "deploy") if decision is Decision.DEPLOY else HOME  # each who taps gets their own panel
        return [Control(_OPENERS[decision], route, PRIMARY)]
    ticket = Ticket(decision=asked.decision)
    open_now = [(label, verb) for label, verb, kind in _ACTIONS if bar(public, public.turn, kind) is None]
    return [*(Control(label, Route("pick", verb, ticket), PRIMARY) for label, verb in open_now), OPEN_PANEL]


def diplomacy_buttons(happened: Sequence[Event]) -> list[Control]:
    """Build the buttons that answer an offer of a truce or a vote for a draw."""
    match happened:
        case [events.TruceOffered(offer)]:
            accept, decline = (Route("pick", f"truce {answer}.{offer.by}") for answer in ("accept", "decline"))
            counter = Control("Counter", Route("counter", offer.by))
            return [Control("Accept", accept, PRIMARY), counter, Control("Decline", decline)]
        case [events.Voted()]:
            yes, no = (Route("pick", f"stalemate.{vote}") for vote in (True, False))
            return [
                Control("Vote for a draw", yes, PRIMARY),
                Control("Say no", Route("pick", "veto")),
                Control("Withdraw my vote", no),
            ]
    return []
