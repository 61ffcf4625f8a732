"""The words for a vote on the pace, and for what comes of it."""

from bot.chat.words.seats import faction_names
from bot.games.types import Kind, OutboxEntry, PaceVote, Threshold, duration, pace_name, threshold, voting_time
from rules.core.factions import Faction


def terms(old: int | None, new: int | None) -> str:
    """Say what carries a vote from the one pace to the other."""
    time = duration(voting_time(old, new))
    match threshold(old, new):
        case Threshold.UNOPPOSED:
            return (
                f"It is carried once more than half of the people agree, or after {time} if more have said yes "
                "than no. So nobody who has gone to bed holds it up."
            )
        case Threshold.MAJORITY:
            return f"It is carried if more than half of the people agree within {time}."
        case Threshold.EVERYBODY:
            return f"That is less time, so all the people must agree within {time}."


def proposal(opener: Faction, old: int | None, new: int | None) -> str:
    return f"⏱️ {opener.label} proposes a new pace: **{pace_name(new)}** in place of {pace_name(old)}."


def tally(vote: PaceVote, people: list[Faction]) -> list[str]:
    sides = {"Yes": True, "No": False, "No answer yet": None}
    return [f"- {side}: {faction_names(who)}" for side, said in sides.items() if (who := vote.saying(said, people))]


def news(post: OutboxEntry) -> list[str]:
    """Word the post that opens or ends a vote."""
    assert post.faction is not None
    old, new = post.paces
    match post.kind:
        case Kind.PACE_VOTE:
            return [proposal(post.faction, old, new), terms(old, new)]
        case Kind.PACE_CHANGED:
            running = " That goes for the turn or battle under way too." if new else ""
            return [f"⏱️ By vote, the pace is now **{pace_name(new)}**.{running}"]
    end = {Kind.PACE_REFUSED: "was voted down", Kind.PACE_WITHDRAWN: "is withdrawn"}.get(post.kind, "has lapsed")
    return [f"⏱️ {post.faction.label}'s proposal {end}. The pace is as before: {pace_name(old)}."]
