"""How a war will begin: its house rules, its pace, and an uploaded position or a quick start."""

from collections.abc import Collection, Mapping
from typing import Self

from pydantic import BaseModel, ConfigDict

from bot.games.clock.pace import DEFAULT_PACE, read_pace
from rules import Faction, HouseRules, begin, read_war_file
from rules.house_rules import PRESETS
from rules.quick_start import quick_start
from rules.warfile.model import WarFile, war_file_from, write_war_file


class Upload(BaseModel):
    """What the table may know of an uploaded war file."""

    model_config = ConfigDict(frozen=True)

    factions: tuple[Faction, ...]
    mobilizes: bool
    named_hands: tuple[Faction, ...]
    named_traps: bool
    skipped_orders: int


class Setup(BaseModel):
    """The choices of a lobby. Those that can fail raise `PositionError`, so a stored setup can always begin."""

    model_config = ConfigDict(frozen=True)

    house_rules: HouseRules = HouseRules()
    pace: int | None = DEFAULT_PACE
    upload: Upload | None = None
    position: str | None = None  # the uploaded file without its seed, deck, orders and house rules

    @classmethod
    def from_file(cls, data: bytes) -> Self:
        """The uploader does not get to choose the luck, or to give orders for other people."""
        war = read_war_file(data, ignore=("seed", "deck"))
        begin(war)
        entries = war.factions
        upload = Upload(
            factions=tuple(faction for faction in Faction if faction in entries),
            mobilizes=war.start == "mobilization",
            named_hands=tuple(one for one, entry in entries.items() if entry.cards and isinstance(entry.cards, tuple)),
            named_traps=any(entry.traps for entry in entries.values()),
            skipped_orders=len(war.orders),
        )
        position = write_war_file(war.model_copy(update={"orders": (), "house_rules": HouseRules()}))
        return cls(house_rules=war.house_rules, upload=upload, position=position)

    @property
    def factions(self) -> tuple[Faction, ...]:
        """Those that may be played."""
        return self.upload.factions if self.upload else tuple(Faction)

    def with_rules(self, preset: str | None, changes: Mapping[str, object]) -> Self:
        """A preset replaces all house rules; single changes go on top, read as a war file's would be."""
        base = PRESETS[preset] if preset else self.house_rules
        house_rules = war_file_from({"house_rules": base.model_dump() | dict(changes)}).house_rules
        changed = self.model_copy(update={"house_rules": house_rules})
        if self.upload:
            begin(changed.war_file(self.factions, seed=0))
        return changed

    def with_pace(self, pace: str | None) -> Self:
        return self if pace is None else self.model_copy(update={"pace": read_pace(pace)})

    def war_file(self, seated: Collection[Faction], seed: int) -> WarFile:
        war = read_war_file(self.position) if self.position else quick_start(seated, self.house_rules, seed)
        return war.model_copy(update={"house_rules": self.house_rules, "seed": seed})
