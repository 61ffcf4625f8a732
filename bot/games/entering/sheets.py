"""What has been typed for a faction. It is kept as typed, mistakes and all. The field names are a stored format."""

from collections.abc import Mapping
from typing import Self

from pydantic import BaseModel, ConfigDict

from bot.games.entering.answers import read_answer
from rules import Faction
from rules.core.notation.belongings import NONE
from rules.core.phrases import count

SECRETS = ("cards", "traps")
_EITHER = {"score": "structure_bonus", "structure_bonus": "score"}


class Sheet(BaseModel):
    """A secret is shown only to whoever typed it, so that nobody learns one by taking a seat for a moment."""

    model_config = ConfigDict(frozen=True)

    answers: dict[str, str] = {}
    from_host: tuple[str, ...] = ()  # the secrets that the host typed for a seat which was not theirs

    def seen(self, *, holder: bool, host: bool) -> Self:
        """As somebody may read it who holds the seat, hosts the game, both or neither."""
        hidden = [key for key in SECRETS if key in self.answers and not (host if key in self.from_host else holder)]
        answers = self.answers | {key: _veiled(key, self.answers[key]) for key in hidden}
        return self.model_copy(update={"answers": {key: text for key, text in answers.items() if text}})

    def filled(self, given: Mapping[str, str], *, holder: bool, host: bool) -> Self:
        """A field that comes back as it was shown keeps what it had, and with that its secret."""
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
        """For the seat's next holder, without what the last one knows."""
        return self.seen(holder=False, host=True)


def named_hands(sheets: Mapping[Faction, Sheet]) -> tuple[Faction, ...]:
    """Those whose cards were entered by their values."""
    return tuple(one for one, sheet in sheets.items() if _is_secret("cards", sheet.answers.get("cards", NONE)))


def _is_secret(key: str, text: str) -> bool:
    try:
        found = read_answer(key, text)[key]
    except ValueError:
        return True
    return any(found.values()) if key == "traps" else isinstance(found, list)


def _veiled(key: str, text: str) -> str:
    """Its public part, as one would type it. Of an unreadable answer nothing is public."""
    try:
        found = read_answer(key, text)
    except ValueError:
        return ""
    if key == "cards":
        return count(len(found[key]), "card") if isinstance(found[key], list) else text
    sprung = [" ".join(filter(None, (place, penalty, "sprung"))) for place, penalty in found["sprung"].items()]
    return ", ".join([*found["traps"], *sprung]) or NONE
