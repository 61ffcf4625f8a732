"""The words for a war's rounds, target and endings, which posts and pictures share."""

from typing import NamedTuple

from rules.war.state import Ending, PublicView, Result


class _Wording(NamedTuple):
    caption: str  # for a picture, where there is little room
    sentence: str


_WINS = {
    Ending.POINTS: _Wording("on points", "on points"),
    Ending.LAST_FACTION: _Wording("as the last faction left", "as the last faction left"),
    Ending.ROUND_LIMIT: _Wording("at the round limit", "with the most points at the round limit"),
    Ending.DECLARED: _Wording("by a moderator’s ruling", "by a ruling"),
}
_DRAWS = {
    Ending.STALEMATE: _Wording("A draw by stalemate", "The war is a draw: all agreed to a stalemate."),
    Ending.ROUND_LIMIT: _Wording(
        "A draw at the round limit", "The war is a draw: the lead is tied at the round limit."
    ),
    Ending.DECLARED: _Wording("A draw by a moderator’s ruling", "The war is a draw, by a ruling."),
    Ending.ABORTED: _Wording("The war was called off", "A moderator aborted the war. It has no result."),
}


def round_name(public: PublicView) -> str:
    """Name the round, such as "Round 3 of 15", or "Mobilization" before the first."""
    if not public.round:
        return "Mobilization"
    limit = public.house_rules.round_limit
    return f"Round {public.round} of {limit}" if limit else f"Round {public.round}"


def target_fall(public: PublicView) -> str:
    """Give the end of a phrase about the target, such as ", 20 next round", if the next round lowers it."""
    rules = public.house_rules
    then = rules.target(len(public.armies), public.round + 1)
    falls = then < public.target and public.result is None and not 0 < rules.round_limit <= public.round
    return f", {then} next round" if falls else ""


def target_phrase(public: PublicView) -> str:
    """Say how many points win now, such as "21 points win, 20 next round"."""
    return f"{public.target} points win{target_fall(public)}"


def result_caption(result: Result) -> str:
    """Say in a few words how a war ended."""
    if result.winner is None:
        return _DRAWS[result.ending].caption
    won = f"{result.winner.label} wins {_WINS[result.ending].caption}"
    if result.co_winner:
        return f"{won}, with {result.co_winner.label} as co-winner"
    return f"{won}: a complete victory" if result.complete_victory else won


def result_sentence(result: Result) -> str:
    """Say in full sentences how a war ended."""
    if result.winner is None:
        return _DRAWS[result.ending].sentence
    won = f"{result.winner.label} wins the war {_WINS[result.ending].sentence}."
    if result.complete_victory:
        return f"{won} It won the standard game too: a complete victory."
    return f"{won} {result.co_winner.label}, which won the standard game, is co-winner." if result.co_winner else won
