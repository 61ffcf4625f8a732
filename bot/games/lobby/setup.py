"""A lobby's choices (halves, house rules, pace, computers, position), and what it still lacks to begin."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from random import Random
from typing import Self

from pydantic import BaseModel, ConfigDict

from bot.computer.players import Level
from bot.games.clock.pace import DEFAULT_PACE, read_pace
from bot.games.errors import GameError
from bot.games.lobby.entry.sheets import Sheet
from bot.games.lobby.entry.survey import Clash, Questions, Survey
from bot.games.lobby.seating import Ballot, Seating, Share
from bot.games.lobby.uploads import Upload, opening_of, read_upload, with_hands
from bot.store.faults import read_record
from bot.store.games import Game, GameKind
from rules import Faction, HouseRules
from rules.core.house_rules import PRESETS
from rules.core.phrases import either, series
from rules.files.model import war_file_from, write_war_file
from rules.files.quick_start import Deal, quick_start
from rules.files.standard.model import PlayerEntry, StandardFile
from rules.files.verdict import AnyFile, read_any_file
from rules.standard.setup.dealing import BARRED, draw_tile
from rules.standard.setup.pairings import can_deal, open_mats
from rules.standard.terms import MatName

GUIDED = "guided"


class Guide(BaseModel):
    """The table of a guided start. It has no factions until somebody has said who played."""

    model_config = ConfigDict(frozen=True)

    factions: tuple[Faction, ...] = ()
    airships: bool = False  # they stood on the board


class Setup(BaseModel):
    """The choices of a lobby. The field names are a stored format, and none holds a person's id or name."""

    model_config = ConfigDict(frozen=True)

    kind: GameKind = GameKind.WAR
    house_rules: HouseRules = HouseRules()
    pace: int | None = DEFAULT_PACE
    bid_once: bool = False  # every battle is fought by plans
    deal: Deal = Deal.EVEN
    computers: dict[Faction, Level] = {}
    solo: bool = False
    upload: Upload | None = None
    position: str | None = None  # the uploaded file without its seed, deck and house rules
    guide: Guide | None = None
    sheets: dict[Faction, Sheet] = {}
    revision: int = 0  # counts the changes, so that a confirmation is for what was shown
    confirmed: tuple[Faction, ...] = ()
    overdrawn: tuple[Faction, ...] = ()  # all have confirmed, and these hands do not fit in one deck
    host_left: bool = False  # they gave up their seat and have not been back, so any player stands in for them
    passed_on: bool = False  # its host is not the one who opened it
    is_rematch: bool = False
    rematch: int | None = None  # the game that followed this one
    seating: Seating = Seating.PICKED
    mats: dict[Faction, MatName] = {}  # those that were picked
    ballot: Ballot | None = None
    shares: tuple[Share, ...] = ()  # once a fresh game has begun
    first: Faction | None = None  # who begins a dealt war, if that is not left to the deal

    @classmethod
    def from_file(cls, data: bytes) -> Self:
        war, upload = read_upload(data)
        position = write_war_file(war.model_copy(update={"house_rules": HouseRules()}))
        kind = GameKind.BOTH if upload.standard else GameKind.WAR
        return cls(kind=kind, house_rules=war.house_rules, upload=upload, position=position)

    @property
    def fixed_factions(self) -> tuple[Faction, ...]:
        """The factions of a given position, each of which needs a player. A deal has none: it fits whoever joins."""
        given = self.upload or self.guide
        return given.factions if given else ()

    @property
    def factions(self) -> tuple[Faction, ...]:
        """The factions that may be played."""
        return self.fixed_factions or tuple(Faction)

    @property
    def start(self) -> str:
        return GUIDED if self.guide else self.deal

    @property
    def kinds(self) -> tuple[GameKind, ...]:
        """The kinds of game that can be chosen."""
        if self.upload:
            return (GameKind.BOTH, GameKind.STANDARD) if self.upload.standard else (GameKind.WAR,)
        return tuple(GameKind)

    @property
    def has_war(self) -> bool:
        return self.kind is not GameKind.STANDARD

    @property
    def is_fresh(self) -> bool:
        """Whether the game begins with a new game of Scythe, and so gives out factions and mats."""
        return self.kind is not GameKind.WAR and self.upload is None

    @property
    def picks_mats(self) -> bool:
        return self.is_fresh and self.seating is Seating.PICKED

    @property
    def factions_later(self) -> bool:
        """Whether factions are still to be given out, so that a seat's faction is not to be shown."""
        return self.is_fresh and self.seating is not Seating.PICKED and not self.shares

    @property
    def ballot_name(self) -> str | None:
        """The word for what asks everybody before the game can begin, if anything does."""
        return {Seating.DRAFTED: "draft", Seating.AUCTIONED: "auction"}.get(self.seating) if self.is_fresh else None

    @property
    def noun(self) -> str:
        return "war" if self.kind is GameKind.WAR else "game"

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def with_rules(self, preset: str | None, changes: Mapping[str, object]) -> Self:
        """Change the house rules, or raise `PositionError`. A preset replaces all but a table's word on airships."""
        if (preset or changes) and not self.has_war:
            raise GameError("House rules are for the war, and this game is Scythe alone.")
        base = (PRESETS[preset] if preset else self.house_rules).model_dump()
        if self.guide and self.guide.factions:
            base["airships"] = self.house_rules.airships
        changed = self.but(house_rules=war_file_from({"house_rules": base | dict(changes)}).house_rules)
        if self.upload:
            opening_of(changed.but(sheets={}).war_file(self.factions, seed=0))
        return changed

    def with_pace(self, pace: str | None) -> Self:
        return self if pace is None else self.but(pace=read_pace(pace))

    def with_bid_once(self, wanted: bool | None) -> Self:
        return self if wanted is None else self.but(bid_once=wanted)

    def with_start(self, start: str | None) -> Self:
        """Choose a deal, or `GUIDED`. What was entered for a guided start is kept, in case the host returns to it."""
        if start is None:
            return self
        if self.upload:
            raise GameError("The war file gives this game's position, so there is no other start to choose.")
        war = self.but(kind=GameKind.WAR)
        return war.but(guide=self.guide or Guide()) if start == GUIDED else war.but(guide=None, deal=Deal(start))

    def with_kind(self, kind: str | None) -> Self:
        if kind is None:
            return self
        if kind not in self.kinds:
            raise GameError(
                "This file begins in Scythe, so it gives both halves or Scythe alone."
                if kind == GameKind.WAR
                else 'This file begins after Scythe, so it gives the war alone. One with start = "standard" has Scythe.'
            )
        return self.but(kind=GameKind(kind), guide=self.guide if kind == GameKind.WAR else None)

    def with_seating(self, seating: str | None) -> Self:
        """Choose how factions and mats are given out. That takes a first half, so the war alone becomes both."""
        if seating is None:
            return self
        if self.upload:
            raise GameError("The war file names this game's factions, so there are none to give out.")
        return self.with_kind(self.kind if self.is_fresh else GameKind.BOTH).but(seating=Seating(seating))

    def with_options(self, kind: str | None, start: str | None, seating: str | None) -> Self:
        """Apply a command's options, unless they contradict each other."""
        if start and (seating or kind not in (None, GameKind.WAR)):
            raise GameError(
                "The option start gives the end of Scythe, so it is for the war alone. Leave it out to play Scythe."
            )
        if seating and kind == GameKind.WAR:
            raise GameError("Mats are given out for Scythe, not for the war alone. Choose both halves or Scythe alone.")
        return self.with_kind(kind).with_start(start).with_seating(seating)

    def with_mat(self, faction: Faction, name: str | None, factions: Collection[Faction]) -> Self:
        """Pick a faction's mat, or with None leave it to the deal."""
        if not self.picks_mats:
            raise GameError("Mats are not picked in this game.")
        mat = MatName(name) if name else None
        others = {one: picked for one, picked in self.mats.items() if one is not faction}
        if mat and mat not in (allowed := open_mats(faction, factions, others)):
            why = "is taken" if mat in others.values() else "would leave another faction no mat (rule S1.1)"
            why = f"is never paired with {faction.label} (rule S1.1)" if mat is BARRED.get(faction) else why
            raise GameError(f"{mat.label} {why}. You can have {either(one.label for one in allowed)}.")
        return self.but(mats=others | ({faction: mat} if mat else {}))

    def survey(self) -> Survey:
        guide = self.guide or Guide()
        return Survey(
            Questions(guide.factions, guide.airships and self.house_rules.airships, self.house_rules), self.sheets
        )

    def war_file(self, seated: Collection[Faction], seed: int) -> AnyFile:
        """Build the file that the game begins from."""
        if self.guide:
            return self.survey().war_file(seed)
        if self.position:
            war = with_hands(read_any_file(self.position), self.sheets)
        elif self.is_fresh:
            entries = {share.pairing.faction: _entry(share) for share in self.shares}
            war = StandardFile(start="standard", structure_bonus=draw_tile(seed), factions=entries)
        else:
            war = quick_start(seated, self.house_rules, seed, self.deal, self.first)
        return war.model_copy(update={"house_rules": self.house_rules, "seed": seed})

    def closed(self) -> Self:
        """Drop the position and its secrets, but keep the record of which secrets the host knows."""
        known = {one: Sheet(from_host=sheet.from_host) for one, sheet in self.sheets.items() if self.guide}
        return self.but(position=None, sheets=known, ballot=None)


def _entry(share: Share) -> PlayerEntry:
    entry = PlayerEntry(mat=share.pairing.mat)
    return entry.model_copy(update={"auction_price": share.price}) if share.price else entry


def setup_of(game: Game) -> Setup:
    return read_record(Setup.model_validate_json, game.setup, f"Game {game.id}: its settings")


def labels(factions: list[Faction] | tuple[Faction, ...]) -> str:
    return series(faction.label for faction in factions)


def taken_factions(game: Game) -> list[Faction]:
    computers = setup_of(game).computers
    return [faction for faction in Faction if faction in game.seats or faction in computers]


def free_factions(game: Game) -> list[Faction]:
    taken = taken_factions(game)
    return [faction for faction in setup_of(game).factions if faction not in taken]


@lru_cache(maxsize=8)
def _survey(stored: str) -> Survey:
    """Cache a survey: one tap asks for it many times, and finding a clash takes a trial for each two factions."""
    return Setup.model_validate_json(stored).survey()


def clashes(game: Game) -> list[Clash]:
    setup = setup_of(game)
    if setup.overdrawn:
        return [Clash(setup.overdrawn, overdrawn(setup.overdrawn))]
    return _survey(game.setup).clashes if setup.guide else []


def overdrawn(factions: tuple[Faction, ...]) -> str:
    """Word the complaint that these hands do not fit in one deck."""
    return f"The cards of {labels(factions)} do not all fit in one deck (rule 1.6). Please check those hands."


def hindrance(game: Game) -> str | None:
    """Say what the game still lacks, other than the host's word or the players' confirmations."""
    setup = setup_of(game)
    if setup.guide:
        if not setup.guide.factions:
            return "First say which factions played, and whether with airships."
        if found := clashes(game):
            return f"The entries of {labels(found[0].factions)} clash."
        if unfinished := [one for one, reading in _survey(game.setup).readings.items() if not reading.complete]:
            return f"The war waits for the final position of {labels(unfinished)}."
    if setup.fixed_factions and (free := free_factions(game)):
        return f"The {setup.noun} still needs a player for {labels(free)}."
    if len(taken_factions(game)) < 2:
        return f"A {setup.noun} needs at least two players. The host can add a computer."
    if setup.picks_mats and not can_deal(taken_factions(game), setup.mats):
        return "The only mat left is one that its faction is never dealt (rule S1.1). Somebody must pick another."
    return None if game.seats else f"A {setup.noun} needs at least one person in it."


def awaited(game: Game) -> list[Faction]:
    """List the places of the people whose answer a draft or an auction still needs."""
    ballot = setup_of(game).ballot
    return [one for one in Faction if ballot and one in game.seats and one not in ballot.answers]


def unconfirmed(game: Game) -> list[Faction]:
    setup = setup_of(game)
    return [one for one in Faction if setup.guide and one in game.seats and one not in setup.confirmed]


def draw_factions(wanted: Faction | None, opponents: int, seed: int, mat: str | None = None) -> list[Faction]:
    """Draw the factions of a solo game: the person's, which may have that mat, and then the computers'."""
    lots = Random(seed).sample(tuple(Faction), len(Faction))
    wanted = wanted or next(faction for faction in lots if (faction, mat) not in BARRED.items())
    return sorted(lots, key=lambda faction: faction is not wanted)[: 1 + opponents]
