"""Take off what people type around an order, in either half."""

import re
import unicodedata
from collections.abc import Collection

from rules.core.factions import Faction
from rules.core.names import find_faction, fold
from rules.core.notation.hexes import spell_numbers
from rules.core.notation.words import split_line

_COMMAND = re.compile(r"^/(?:(?:war|scythe) +)?(?:order +)?(?:text: *)?", re.IGNORECASE)
_LONGEST_NAME = 4  # words, as in "the Republic of Polania"

_DONE = "(ok )?(im |i am |all )?(done|finish|finished)"
_CLOSING_WORDS = {
    "done": re.compile(rf"{_DONE}( (with )?(my |the )?turn)?|thats (it|all)"),
    "done moving": re.compile(rf"{_DONE} (moving|(with )?(my |the )?moves?)"),
    "skip": re.compile(r"skip( it| this| that| (my |the |this )?turn)?|do nothing"),
}


def bare_line(text: str) -> str:
    """Take off a comment, quotation marks and a pasted "/war" or "/scythe", and write numbers in digits."""
    line = unicodedata.normalize("NFKC", " ".join(text.partition("#")[0].split())).strip(" `\"'“”‘’")
    return spell_numbers(_COMMAND.sub("", line))


def split_faction(text: str, verbs: Collection[str]) -> tuple[Faction | None, str]:
    """Split a leading faction, with or without its colon, from the bare line. `verbs` are what begins an order."""
    words = bare_line(text).replace(":", ": ").split()
    for length in range(_LONGEST_NAME, 0, -1):
        if faction := find_faction(" ".join(words[:length]).rstrip(" :")):
            return faction, " ".join(words[length:]).lstrip(" :")
    order = " ".join(words)
    verb, _, rest = order.partition(" ")
    if fold(verb.rstrip(":")) in verbs:
        return None, f"{verb.rstrip(':')} {rest}".strip()
    if ":" in order:
        split_line(order, verbs, "end")  # raises the error that names the nearest faction
    return None, order


def closing_word(text: str) -> str | None:
    """Read "I'm done", "skip turn" and the like as "done", "done moving" or "skip". The position says the rest."""
    said = " ".join(re.findall(r"\w+", re.sub("['’]", "", text.lower())))
    return next((word for word, pattern in _CLOSING_WORDS.items() if pattern.fullmatch(said)), None)
