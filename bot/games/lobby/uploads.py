"""An uploaded war file: what the table may know of it, and the hands that its players enter."""

from collections.abc import Mapping
from typing import Self

from pydantic import BaseModel, ConfigDict

from bot.games.lobby.entry.sheets import Sheet, read_answer
from bot.games.session.half import Opening
from rules import Faction, PositionError, begin
from rules.core.names import SECRET
from rules.core.phrases import count
from rules.files.model import write_war_file
from rules.files.standard.model import StandardFile
from rules.files.standard.position import begin_standard
from rules.files.verdict import AnyFile, judge, read_any_file
from rules.files.writing import without_secrets
from rules.standard.engine import STANDARD
from rules.standard.events import HalfEnded
from rules.war.engine import WAR


class Upload(BaseModel):
    """What the table may know of an uploaded file.

    `factions` are those still in the war, and `counted_hands` the sizes of the hands given as a count.
    `replayed` is set if the file was a finished war, of which only the opening is used.
    """

    model_config = ConfigDict(frozen=True)

    factions: tuple[Faction, ...]
    mobilizes: bool
    named_hands: tuple[Faction, ...]
    named_traps: bool
    secret_traps: bool
    counted_hands: dict[Faction, int]
    replayed: bool = False
    standard: bool = False  # it begins in the first half
    named_objectives: tuple[Faction, ...] = ()

    @classmethod
    def of(cls, war: AnyFile, *, replayed: bool) -> Self:
        hands = {one: entry.cards for one, entry in war.factions.items() if entry.cards}
        penalties = {penalty for entry in war.factions.values() for penalty in entry.traps.values()}
        out = () if isinstance(war, StandardFile) else [one for one, entry in war.factions.items() if not entry.in_war]
        return cls(
            factions=tuple(faction for faction in Faction if faction in war.factions and faction not in out),
            mobilizes=war.start == "mobilization",
            named_hands=tuple(one for one, hand in hands.items() if isinstance(hand, tuple)),
            named_traps=bool(penalties - {SECRET}),
            secret_traps=SECRET in penalties,
            replayed=replayed,
            standard=isinstance(war, StandardFile),
            named_objectives=_with_named_objectives(war),
            counted_hands={one: hand for one, hand in hands.items() if isinstance(hand, int)},
        )


def _with_named_objectives(file: AnyFile) -> tuple[Faction, ...]:
    entries = file.factions if isinstance(file, StandardFile) else {}
    return tuple(one for one, entry in entries.items() if set(entry.objectives or ()) - {SECRET})


def opening_of(file: AnyFile) -> Opening:
    """Set up a file's position, in the half that it begins in. Raises `PositionError`."""
    if isinstance(file, StandardFile):
        return Opening(STANDARD.name, begin_standard(file), write_war_file(file))
    return Opening(WAR.name, begin(file), write_war_file(file))


def read_upload(data: bytes) -> tuple[AnyFile, Upload]:
    """Read a file's position without its luck, which the uploader may not choose. Raises `PositionError`.

    A finished war's export gives its opening, without the secrets that it has revealed. Other orders are refused.
    """
    war = read_any_file(data, ignore=("seed", "deck", "encounter_deck"))
    opening_of(war)
    if isinstance(war, StandardFile) and war.factory_offer:
        war = war.model_copy(update={"factory_offer": (SECRET,) * len(war.factory_offer)})
    if war.orders and not _is_finished_export(data):
        raise PositionError(
            "orders",
            f"this file has {count(len(war.orders), 'order')}, and only a seat's holder gives its orders. Remove them "
            "to begin at the position before them. To go on with a running game, use the file from its /game export.",
        )
    position = without_secrets(war) if war.orders else war
    return position, Upload.of(position, replayed=bool(war.orders))


def _is_finished_export(data: bytes) -> bool:
    war = read_any_file(data)
    if "seed" not in war.model_fields_set:
        return False
    verdict = judge(war)
    scored = any(isinstance(event, HalfEnded) for ruling in verdict.rulings[-1:] for event in ruling.events)
    return scored or verdict.state.public.result is not None


def read_hand(text: str, size: int) -> tuple[int, ...]:
    """Read a hand's values, or raise `ValueError`. The size is known, so a lone 3 is one card worth 3."""
    cards = read_answer("cards", f"a {text}" if text.isdigit() else text)["cards"]
    if not isinstance(cards, list) or len(cards) != size:
        raise ValueError(f"the hand has {count(size, 'card')}; give the value of each.")
    return tuple(cards)


def with_hands(war: AnyFile, sheets: Mapping[Faction, Sheet]) -> AnyFile:
    """Put the entered values in place of the hands' sizes. A hand that was passed on is a size again."""
    entries = dict(war.factions)
    for faction, sheet in sheets.items():
        if isinstance(cards := read_answer("cards", sheet.answers.get("cards", ""))["cards"], list):
            entries[faction] = entries[faction].model_copy(update={"cards": tuple(cards)})
    return war.model_copy(update={"factions": entries})
