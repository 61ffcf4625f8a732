"""The words for what an override changed, and for what an undo takes back."""

from collections.abc import Iterable, Sequence

from rules.core.events import Change, Overridden
from rules.core.factions import Faction
from rules.core.phrases import count

_VERBS = {
    "turn": "set whose turn it is",
    "truce": "set a truce",
    "skip": "skipped the turn",
    "cancel": "called off an attack",
    "remove": "removed a faction from the war",
    "abort": "stopped the game",
    "finish": "ended the first half",
    "shuffle": "had the deck shuffled anew",
}
_NAMES = {faction.value: faction.label for faction in Faction} | {"true": "yes", "false": "no"}
_KEYS = {"traps": "armed traps", "sprung": "sprung traps", "aboard": "divisions aboard", "votes": "votes for a draw"}
_STANDINGS = {"true": "in the war", "false": "out of the war"}
_IMPLIED_BY = {
    "column": ("turn", "last_column", "ending"),
    "open actions": ("turn", "column", "ending"),
    "movement": ("turn", "ending"),
}
"""The first half's facts of a turn that go without saying when one of these has changed too."""
_IN_A_SENTENCE = 3
SETTING_MEANINGS = {
    "traps": "armed traps (you then know their penalty)",
    "sprung": "sprung traps",
    "cards": "number of cards (drawn or returned unseen)",
    "hand": "the very cards in the hand (you then know them)",
}
"""What the keys of /gm set that both halves have mean, where their names do not say it."""


def key_name(key: str) -> str:
    return _KEYS.get(key, key.replace("_", " "))


def change(one: Change) -> str:
    """Word one change, such as "Saxony's coins: 20 → 25"."""
    if one.key == "in_war" and one.faction:
        return f"{one.faction.label}: {_STANDINGS[one.before]} → {_STANDINGS[one.after]}"
    if one.key == "phase" and "over" in (one.before, one.after):
        return "the war is over" if one.after == "over" else "the war is no longer over"
    if one.key == "ending" and "none" in (one.before, one.after):
        ended = "the game" if "aborted" in (one.before, one.after) else "the first half"
        return f"{ended} is no longer over" if one.after == "none" else f"{ended} is over"
    if one.key == "half":
        return "the game is at war again" if one.after == "war" else "the game is back in its first half"
    key = key_name(one.key)
    subject = f"{one.faction.label}'s {key}" if one.faction else key
    return f"{subject}: {_value(one.before)} → {_value(one.after)}"


def change_list(some: Sequence[Change], most: int) -> list[str]:
    some = _worth_telling(some)
    shown = some if len(some) <= most + 1 else some[:most]
    lines = [f"- {text[0].upper()}{text[1:]}" for text in map(change, shown)]
    more = f"- And {count(len(some) - most, 'more change')}, listed in the audit log."
    return lines + ([more] if len(shown) < len(some) else [])


def _worth_telling(some: Sequence[Change]) -> Sequence[Change]:
    keys = {one.key for one in some}
    return [one for one in some if keys.isdisjoint(_IMPLIED_BY.get(one.key, ()))]


def override_sentence(event: Overridden) -> str:
    if event.secret_of:
        return f"A moderator set a secret of {event.secret_of.label}."
    if event.verb == "declare":  # the referee does so too, when no person is left in a war
        return "The result was declared."
    if event.verb in _VERBS or not event.changes:
        return f"A moderator {_VERBS.get(event.verb, 'left the position as it was')}."
    made = [one for one in event.changes if one.faction and event.verb == "set"] or event.changes
    more = "; and more" if made[_IN_A_SENTENCE:] else ""
    return f"A moderator set {'; '.join(map(change, made[:_IN_A_SENTENCE]))}{more}."


def _value(text: str) -> str:
    return " ".join(_NAMES.get(word, word) for word in text.split()).replace("_", " ")


_MOST_LISTED = 15


_SIDE_EFFECTS = (
    "-# If all agree, sealed orders are given again, the deck is shuffled, battle plans are dropped, "
    "and planned turns are checked again."
)


def taken_back(story: Iterable[str]) -> list[str]:
    """List what an undo takes back. Of very many things, the first and the last are shown."""
    lines = [f"- {' '.join(line.splitlines())}" for line in story]
    if len(lines) > _MOST_LISTED:
        lines[_MOST_LISTED - 4 : -3] = [f"- … {len(lines) - _MOST_LISTED + 1} more …"]
    return lines


def would_go(story: Iterable[str]) -> list[str]:
    """List what a request for consent would take back, and what else would come of it."""
    return [*taken_back(story), _SIDE_EFFECTS]


def orders_named(later: int, whose: str = "your") -> str:
    """Name a seat's last order, and how many followed it."""
    since = " and the one since" if later == 1 else f" and the {later} since" if later else ""
    return f"{whose} last order{since}"
