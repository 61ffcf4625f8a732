"""Tell the players whose faction has left a war that goes on, or has come back into it."""

from collections.abc import Collection

from bot.games.sitting import GameSession
from bot.store.outbox import Kind, Mention, OutboxEntry
from rules import Faction


def announce_knockouts(session: GameSession, in_play_before: Collection[Faction]) -> None:
    """The news goes above the turn's post, whose buttons stay at the bottom. A war's last post pings all anyway."""
    if session.public.result is not None:
        return
    in_play = session.public.survivors()
    news = [
        OutboxEntry(
            Kind.REINSTATED if faction in in_play else Kind.KNOCKED_OUT, session.step, (Mention(faction),), faction
        )
        for faction in session.game.seats
        if (faction in in_play) != (faction in in_play_before) and not (faction is session.actor and session.in_person)
    ]
    boards = [index for index, post in enumerate(session.posts) if post.kind is Kind.BOARD]
    place = boards[-1] if boards else len(session.posts)
    session.posts[place:place] = news
