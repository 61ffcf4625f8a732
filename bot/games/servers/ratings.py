"""Work out a server's ratings from its records. None is stored, so a rewound game leaves no trace."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from openskill.models import PlackettLuce, PlackettLuceRating

from bot.store.games import Person
from bot.store.servers import Record

_MODEL = PlackettLuce()
_NEWCOMER, _SCALE = 1000, 20


@dataclass(frozen=True)
class Standing:
    """One person's record in one kind of game on one server. `rating` is None until they have finished a rated one."""

    person: Person
    rating: int | None
    games: int
    wins: int
    complete_victories: int
    trophies: int


def standings(lines: Sequence[Record]) -> list[Standing]:
    """Rank a server's people, the best first and those with no rating last."""
    ratings = _ratings(lines)
    by_person: dict[Person, list[Record]] = defaultdict(list)
    for line in lines:
        if line.person:
            by_person[line.person].append(line)
    found = [
        Standing(
            person,
            ratings.get(own[0].player),
            games=len({line.game_id for line in own}),
            wins=len({line.game_id for line in own if line.placing.won}),
            complete_victories=sum(line.placing.complete for line in own),
            trophies=sum(line.placing.trophies for line in own),
        )
        for person, own in by_person.items()
    ]
    return sorted(found, key=lambda one: (one.rating is None, -(one.rating or 0), -one.wins, -one.trophies))


def _ratings(lines: Iterable[Record]) -> dict[int, int]:
    """Rate each player by openskill's cautious estimate, three deviations below the mean, in whole numbers."""
    skills: dict[int, PlackettLuceRating] = defaultdict(_MODEL.rating)
    for _, war in groupby(lines, key=lambda line: line.game_id):
        ranks = {line.player: float(line.placing.rank) for line in war if line.placing.rank is not None}
        if len(ranks) > 1:
            rated = _MODEL.rate([[skills[player]] for player in ranks], ranks=list(ranks.values()))
            skills.update(zip(ranks, (skill for (skill,) in rated), strict=True))
    return {player: round(_NEWCOMER + _SCALE * skill.ordinal()) for player, skill in skills.items()}
