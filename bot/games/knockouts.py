"""Tell the players whose faction has left a war that goes on, or has come back into it."""

from collections.abc import Collection

from bot.games.sitting import Sitting
from bot.store.outbox import Call, Kind, Post
from rules import Faction


def announce_knockouts(sitting: Sitting, in_play_before: Collection[Faction]) -> None:
    """The news goes above the turn's post, whose buttons stay at the bottom. A war's last post pings all anyway."""
    if sitting.public.result is not None:
        return
    in_play = sitting.public.survivors()
    news = [
        Post(Kind.REINSTATED if faction in in_play else Kind.KNOCKED_OUT, sitting.step, (Call(faction),), faction)
        for faction in sitting.game.seats
        if (faction in in_play) != (faction in in_play_before) and not (faction is sitting.actor and sitting.in_person)
    ]
    boards = [index for index, post in enumerate(sitting.posts) if post.kind is Kind.BOARD]
    place = boards[-1] if boards else len(sitting.posts)
    sitting.posts[place:place] = news
