"""The head of a panel: what has happened to the seat since its holder last looked, and how an attacker came."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.chat.client import AllOutBot
from bot.chat.messages.pictures import HARM, SAFE, Drawing, Highlight, Overlay
from bot.chat.presenter import AnyPresenter
from bot.chat.words.news import NewsItem
from bot.games.types import PlayerView, Receipt, Unseen
from rules.core.events import Event
from rules.core.factions import Faction
from rules.core.phrases import count

_MOST_ITEMS = 4


@dataclass(frozen=True)
class News:
    """The lines, and the map that goes with them if any is about a place."""

    lines: list[str] = field(default_factory=list)
    drawing: Drawing | None = None
    is_fresh: bool = False  # it holds what is told only once
    under_attack: bool = False


async def news_for(bot: AllOutBot, player: PlayerView, witnessed: Sequence[Event] = ()) -> News:
    """Gather a seat's news. What ended in the events of its own order, which are `witnessed`, needs no telling."""
    if (faction := _reader(player)) is None:
        return News()
    presenter, public, unseen = bot.presenter(player), player.public, await bot.services.queries.unseen(player)
    worded, items = _since_last_look(presenter, player, faction, unseen, witnessed)
    lines = list(worded.lines)
    lit = {one.place: Highlight(one.label, SAFE if one.good else HARM) for one in items if one.place and one.label}
    happened, fronts = unseen.events if lit else (), _to_defend(bot, player, faction)
    if fronts:
        moves = presenter.attack_moves(unseen.this_turn)
        lines += [f"**{player.status.turn.label}'s moves**", *(f"-# {move}" for move in moves)] * bool(moves)
        lit |= dict.fromkeys(fronts, Highlight("attacked", HARM))
        happened = max(happened, unseen.this_turn, key=len)
    title = "You are attacked" if fronts else "Since you last looked"
    attacks = [f"{player.status.turn.label} attacks {place}." for place in fronts]
    description = " ".join([f"You play {faction.label}.", *attacks, *(one.text for one in items if one.place)])
    overlay = Overlay(title, description, faction, lit, presenter.maps.whereabouts(public, faction))
    drawing = presenter.maps.marked(player.game, public, overlay, happened, unseen.before) if lit else None
    return News(lines, drawing, worded.is_fresh, bool(fronts))


async def news_in_words(bot: AllOutBot, player: PlayerView, receipt: Receipt) -> News:
    """Gather the news for the reply to a typed order: all that its giver has missed, even if it ended their turn."""
    if (faction := _reader(player)) is None:
        return News()
    unseen = await bot.services.queries.unseen(player, receipt.first_step)
    return _since_last_look(bot.presenter(player), player, faction, unseen, receipt.events)[0]


def _reader(player: PlayerView) -> Faction | None:
    """Give the faction whose news the person gets, if they play one now."""
    if player.view is None or player.seat is None or player.seat.minded or player.status.over:
        return None
    faction: Faction = player.view.faction
    return faction


def _since_last_look(
    presenter: AnyPresenter, player: PlayerView, faction: Faction, unseen: Unseen, witnessed: Sequence[Event]
) -> tuple[News, list[NewsItem]]:
    """Word what is told only once, and list its items for the map."""
    found = presenter.news((*unseen.earlier, *unseen.events), faction, unseen.before, player.public)
    fresh = [one for one in found if not any(one.event is event for event in unseen.earlier)]
    items = [one for one in fresh if one.event not in witnessed]
    told = [*_taken_back(presenter, unseen, faction, player), *_latest(items)]
    return News(["**Since you last looked**", *told] if told else [], is_fresh=bool(fresh or told)), items


def _latest(items: Sequence[NewsItem]) -> list[str]:
    """Word the news. If it is long, keep the latest of what is marked on the map."""
    ranked = sorted(items, key=lambda one: one.place is not None)
    kept = ranked if len(items) <= _MOST_ITEMS + 1 else ranked[-_MOST_ITEMS:]
    lines = [f"{one.sign} {one.text}" for one in items if any(one is other for other in kept)]
    return lines + [f"-# And {count(len(items) - len(kept), 'more thing')}: see `/log`."] * (len(kept) < len(items))


def _taken_back(presenter: AnyPresenter, unseen: Unseen, faction: Faction, player: PlayerView) -> list[str]:
    """Withdraw the news that an undo or a rewind has made untrue."""
    told = presenter.news((*unseen.earlier, *unseen.taken_back), faction, player.public, player.public)
    untrue = [one for one in told if any(one.event is event for event in unseen.taken_back)]
    lines = [f"↩️ Taken back: {one.text}" for one in untrue[-_MOST_ITEMS:]]
    return ["↩️ A moderator rewound the game."] * unseen.rewound + lines


def _to_defend(bot: AllOutBot, player: PlayerView, faction: Faction) -> list[str]:
    """List where the seat is attacked, if it has still to bid there or may answer ahead."""
    status = player.status
    if not status.battle or (faction in status.battle and faction not in status.clocks):
        return []
    return [
        front.territory for front in bot.services.battle_plans.tactics(player.engine).against(player.public, faction)
    ]
