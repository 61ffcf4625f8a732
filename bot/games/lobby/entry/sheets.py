"""Keep a faction's answers as they were typed, mistakes and all, and read each into the keys of a war file."""

from collections.abc import Callable, Mapping
from typing import Any, Self

from pydantic import BaseModel, ConfigDict

from rules import Faction
from rules.core.board import Hex
from rules.core.notation import belongings
from rules.core.notation.belongings import NONE
from rules.core.notation.hexes import read_hexes
from rules.core.phrases import count


def read_answer(key: str, text: str) -> dict[str, Any]:
    """Read one field into the keys of a war file, or raise `ValueError` with the mistake."""
    if key in _SEVERAL_KEYS:
        return _SEVERAL_KEYS[key](text)
    return {key: _ONE_KEY[key](text) if key in _ONE_KEY else belongings.read_number(text, key)}


def _leaders(text: str) -> dict[str, Any]:
    if len(places := read_hexes(text)) != 2:
        raise ValueError("name two hexes, as in \"E4 D6\": first the character's, then the airship's.")
    return {"character": places[0], "airship": places[1]}


def _ticked(text: str) -> list[str]:
    if NONE in (names := text.split()) and len(names) > 1:
        raise ValueError('"None" is ticked beside others.')
    return [name for name in names if name != NONE]


def _structures(text: str) -> dict[str, Hex]:
    return {name: place for name, place in belongings.read_structures(text).items() if place}


def _traps(text: str) -> dict[str, Any]:
    return {
        key: {place: penalty for place, penalty in traps.items() if penalty != NONE}
        for key, traps in belongings.read_traps(text).items()
    }


_ONE_KEY: Mapping[str, Callable[[str], object]] = {
    "character": belongings.read_one_hex,
    "airship": belongings.read_one_hex,
    "mechs": read_hexes,
    "workers": read_hexes,
    "flags": read_hexes,
    "structures": _structures,
    "abilities": _ticked,
    "upgrades": _ticked,
    "cards": belongings.read_cards,
}
_SEVERAL_KEYS: Mapping[str, Callable[[str], dict[str, Any]]] = {"leaders": _leaders, "traps": _traps}


SECRETS = ("cards", "traps")
_EITHER = {"score": "structure_bonus", "structure_bonus": "score"}


class Sheet(BaseModel):
    """One faction's answers. The field names are a stored format.

    A secret is shown only to whoever typed it, so that nobody learns one by taking a seat for a moment.
    """

    model_config = ConfigDict(frozen=True)

    answers: dict[str, str] = {}
    from_host: tuple[str, ...] = ()  # the secrets that the host typed for a seat which was not theirs

    def seen(self, *, holder: bool, host: bool) -> Self:
        """Hide the secrets that this reader did not type."""
        hidden = [key for key in SECRETS if key in self.answers and not (host if key in self.from_host else holder)]
        answers = self.answers | {key: _veiled(key, self.answers[key]) for key in hidden}
        return self.model_copy(update={"answers": {key: text for key, text in answers.items() if text}})

    def filled(self, given: Mapping[str, str], *, holder: bool, host: bool) -> Self:
        """Add a form's answers. A field that comes back as it was shown keeps what it had, and with that its secret."""
        shown = self.seen(holder=holder, host=host).answers
        changed = {key: text for key, text in given.items() if text != shown.get(key, "")}
        kept = {key: text for key, text in self.answers.items() if _EITHER.get(key) not in changed}
        from_host = [key for key in self.from_host if key not in changed]
        from_host += [key for key in SECRETS if key in changed and not holder and _is_secret(key, changed[key])]
        answers = {key: text for key, text in (kept | changed).items() if text}
        return self.model_copy(update={"answers": answers, "from_host": tuple(from_host)})

    def secrets(self) -> set[str]:
        """List the fields whose answers hold something secret."""
        return {key for key in SECRETS if key in self.answers and _is_secret(key, self.answers[key])}

    def passed_on(self) -> Self:
        """Hide the last holder's secrets from the next."""
        return self.seen(holder=False, host=True)


def named_hands(sheets: Mapping[Faction, Sheet]) -> tuple[Faction, ...]:
    """List the factions whose cards were entered by their values."""
    return tuple(one for one, sheet in sheets.items() if _is_secret("cards", sheet.answers.get("cards", NONE)))


def _is_secret(key: str, text: str) -> bool:
    try:
        found = read_answer(key, text)[key]
    except ValueError:
        return True
    return any(found.values()) if key == "traps" else isinstance(found, list)


def _veiled(key: str, text: str) -> str:
    """Return an answer's public part, as one would type it. Of an unreadable answer nothing is public."""
    try:
        found = read_answer(key, text)
    except ValueError:
        return ""
    if key == "cards":
        return count(len(found[key]), "card") if isinstance(found[key], list) else text
    sprung = [" ".join(filter(None, (place, penalty, "sprung"))) for place, penalty in found["sprung"].items()]
    return ", ".join([*found["traps"], *sprung]) or NONE
