"""The lessons of the first half."""

from collections.abc import Mapping

import tomli_w

from bot.chat.standard.words.score_sheet import score_sheet, score_sum
from bot.chat.tutorial.lessons import Course, Lesson, picks
from bot.games.types import LEARNER, OPPONENT, Attempt, Exercise, Game, GameKind
from rules.core.board import FACTORY
from rules.core.factions import Ability
from rules.core.phrases import count
from rules.standard import events
from rules.standard.engine import STANDARD
from rules.standard.terms import Resource
from rules.standard.winning.scoring import score, scorecard

_FOUR_MECHS = {"mechs": ["E4", "F3", "F4", "G2"]}


def _position(
    you: Mapping[str, object] | None = None, they: Mapping[str, object] | None = None, **table: object
) -> str:
    """Write the file of a new game with these changes. The learner has no objectives until a lesson is about them."""
    factions = {
        LEARNER: {"mat": "industrial", "cards": [2, 2, 3, 4], "objectives": [], **(you or {})},
        OPPONENT: {"mat": "agricultural", **(they or {})},
    }
    fixed = {"start": "standard", "turn": LEARNER, "structure_bonus": "on_tunnels"}
    return tomli_w.dumps({**fixed, **table, "factions": factions})


def _produced_both(attempt: Attempt) -> bool:
    made = {event.resource for event in attempt.own(events.ResourcesGained) if event.cause is events.Cause.PRODUCE}
    return made == {Resource.METAL, Resource.OIL}


def _gained(attempt: Attempt) -> int:
    """Count the points by which the learner's score has risen."""
    return score(attempt.public, LEARNER) - score(attempt.exercise.start.public, LEARNER)


def _scores_compared(_: Game, attempt: Attempt) -> list[str]:
    cards = {"Before": scorecard(attempt.exercise.start.public, LEARNER), "Now": scorecard(attempt.public, LEARNER)}
    return [f"{when}: **{card.total}** = {score_sum(card)}." for when, card in cards.items()]


_PRODUCE = Lesson(
    "produce",
    "Produce",
    teaches=(
        "You are ⬛ **Saxony**. Each turn you choose one of four **columns** of actions. With **Produce**, each worker"
        " makes what its land gives: metal on a mountain, oil on tundra, wood in a forest, food on a farm."
    ),
    goal="Produce metal and oil, and end your turn.",
    hint="Choose the Produce column, and use both of your workers.",
    reason=(
        "Resources stay on the map, and are yours while you hold their hex. "
        "They pay for the **bottom actions**, which come next."
    ),
    exercise=Exercise(_position(), lambda it: _produced_both(it) and bool(it.own(events.TurnEnded))),
    solution=(picks("do.produce.G1H2"), picks("do.end")),
    missed=lambda _: "You did not produce on both G1 and H2.",
    spotlight={"G1": "metal", "H2": "oil"},
)

_BOTTOM = Lesson(
    "bottom",
    "Top and bottom",
    teaches=(
        "Each column of your **mat** has a **top** action, and a **bottom** one that costs resources. You may take "
        "both, but not the same column twice running. **Upgrade** lies below Bolster, and you have its 3 oil."
    ),
    goal="Bolster, and then Upgrade.",
    hint="Choose Bolster and take power. Then pick any upgrade.",
    reason=(
        "Two actions in one turn is how Scythe is won. An upgrade makes a top action better and a bottom action "
        "cheaper, for good. The other bottom actions are Deploy, Build and Enlist."
    ),
    exercise=Exercise(
        _position({"last_column": "produce"}, resources={"H2": {"oil": 3}}, round=4),
        lambda it: bool(it.own(events.Upgraded) and it.own(events.Paid)),
    ),
    solution=(picks("do.bolster.power"), picks("do.umove.deploy")),
    missed=lambda it: (
        "You skipped the top action, and it cannot come after the bottom one."
        if it.own(events.Upgraded)
        else "You did not upgrade. That is the bottom action of the Bolster column."
    ),
    spotlight={"H2": "3 oil"},
    on_mat=True,
)

_TRADE = Lesson(
    "trade",
    "Trade",
    teaches=(
        "**Trade** buys any two resources for 1 coin, and your home has no farm. Below it lies **Enlist**, for 4 "
        "food. You have 2."
    ),
    goal="Enlist a recruit in this turn.",
    hint="Trade for 2 food: a ✅ marks what makes the bottom action affordable. Then pick any recruit.",
    reason=(
        "The top action paid for the bottom one: look for such pairs. "
        "A recruit pays you whenever you or a neighbour takes its action, and brings 3 divisions to the war."
    ),
    exercise=Exercise(
        _position({"workers": ["G1", "G1"], "last_column": "bolster"}, resources={"G1": {"food": 2}}, round=5),
        lambda it: bool(it.own(events.Enlisted)),
    ),
    spotlight={"G1": "2 food"},
    solution=(picks("do.trade.ff"), picks("do.edeploy.coins")),
    missed=lambda it: (
        f"You have no recruit, and {it.public.stock(LEARNER)[Resource.FOOD]} of the 4 food that it costs."
    ),
)

_WORKERS = Lesson(
    "workers",
    "Move, and grow",
    teaches=(
        "**Move** takes up to two units one hex each. Yours cannot cross a river or enter a lake.\n"
        "A worker in a **village** produces another worker."
    ),
    goal="Get a third worker, in two turns.",
    hint="Move a worker to the village G2, and end your turn. Then Produce there.",
    reason=(
        "More workers make more and hold more land, and all 8 earn a star. "
        "But from the fourth on, Produce begins to cost something."
    ),
    exercise=Exercise(
        _position({"last_column": "trade"}, round=2),
        lambda it: len(it.view.player.workers) > 2,
        replies=("choose move", "gain", "end"),
        more_turns=1,
    ),
    solution=(picks("do.move.wH2.G2"), picks("do.end"), picks("do.produce.G1G2")),
    missed=lambda it: (
        "Your worker is in the village, but has not produced there."
        if "G2" in it.view.player.workers
        else "No worker of yours is in the village, G2."
    ),
    spotlight={"G1": "worker", "H2": "worker", "G2": "village"},
)

_MECH = Lesson(
    "mech",
    "Deploy a mech",
    teaches=(
        "Rivers shut you in. **Deploy**, below Produce, builds a mech for 3 metal, and you have 1.\n"
        "Each mech unlocks one **ability**, for all your mechs and your character."
    ),
    goal="Deploy the mech that has riverwalk.",
    hint="Your two workers on the mountain produce the 2 metal that you lack. Then choose Riverwalk.",
    reason=(
        "With riverwalk, Saxony's mechs and character cross into forests and mountains. "
        "Mechs also fight, and they keep their abilities in the war."
    ),
    exercise=Exercise(
        _position({"workers": ["G1", "G1"], "last_column": "move"}, resources={"G1": {"metal": 1}}, round=4),
        lambda it: Ability.RIVERWALK in it.view.player.abilities,
    ),
    spotlight={"G1": "1 metal"},
    solution=(picks("do.produce.G1"), picks("do.driverwalk")),
    missed=lambda it: (
        "That mech is useful, but the one that crosses rivers is Riverwalk."
        if it.view.player.mechs
        else "You have no mech yet. Produce the metal, and Deploy in the same turn."
    ),
)

_RIVER = Lesson(
    "river",
    "Across the river",
    teaches="Your workers have no riverwalk, but a mech **carries** any number of them, and resources too.",
    goal="Bring at least one worker to the forest F2.",
    hint="Move the mech from G1 to F2, and take the workers along.",
    reason=(
        "Now you can produce wood, with which **Build** puts up structures. Beyond lie the **tunnels**, "
        "which all count as neighbours. Guard your workers: an enemy fighter sends them home."
    ),
    exercise=Exercise(
        _position(
            {"workers": ["G1", "G1", "H2"], "mechs": ["G1"], "abilities": ["riverwalk"], "last_column": "produce"},
            round=5,
        ),
        lambda it: "F2" in it.view.player.workers,
    ),
    solution=(picks("do.move.mG1.F2.all"),),
    missed=lambda _: "No worker has reached F2. They have to ride with the mech.",
    spotlight={"G1": "mech", "F2": "goal"},
)

_ENCOUNTER = Lesson(
    "encounter",
    "An encounter",
    teaches="A **?** on the map is an **encounter**. When your **character** stops there, you choose from a card.",
    goal="Have the encounter on G2, and take any option.",
    hint="Move your character from H2 to G2, and stop. The first option is always free.",
    reason=(
        "Each encounter is there once, for whoever comes first. Keep your character walking: "
        "at the **Factory**, in the middle, it gains a card that is a fifth column."
    ),
    exercise=Exercise(
        _position({"character": "H2", "last_column": "produce"}, encounter_deck=[13], round=3),
        lambda it: bool(it.own(events.OptionChosen)),
    ),
    solution=(picks("do.move.cH2.G2"), picks("do.halt"), picks("do.1")),
    missed=lambda _: "Only your character has encounters, and it did not stop on G2.",
    spotlight={"H2": "you", "G2": "goal"},
)

_COMBAT = Lesson(
    "combat",
    "Combat",
    teaches=(
        "Move a mech or your character onto an enemy's, and you fight. Both **bid in secret**: up to 7 power, and a "
        "card for each fighter. The higher total wins, and the attacker wins a tie."
    ),
    goal="Drive Crimea's character from the Factory.",
    hint="Move your mech to E4, stop, and fight. Crimea has 3 power and one card, so a bid of 8 is sure.",
    reason=(
        "The loser goes home, and nothing is destroyed. A win earns a **star**, twice at most for all but Saxony. "
        "Both bids are spent, so bid no more than you need."
    ),
    exercise=Exercise(
        _position(
            {"mechs": ["F4"], "abilities": ["riverwalk"], "power": 6, "cards": [2, 5], "last_column": "bolster"},
            {"character": FACTORY, "power": 3, "cards": [3], "factory_card": 6},
            round=9,
        ),
        lambda it: bool(it.own(events.StarPlaced)),
        replies=("bid 3 cards 3",),
    ),
    solution=(picks("do.move.mF4.E4"), picks("do.halt"), picks("do.E4"), picks("do.3-5")),
    missed=lambda it: (
        'Crimea outbid you. Take the bid that is marked "sure".'
        if any(isinstance(event, events.BidsRevealed) for event in it.events)
        else "There was no combat. Your mech on F4 is next to the Factory."
    ),
    spotlight={"F4": "mech", FACTORY: "combat"},
)

_SCORE = Lesson(
    "score",
    "The score",
    teaches=(
        "The highest **score** wins: your coins, and more for your stars, land and resources. Those three pay more "
        "from **7 popularity**, and more again from 13. You have 6."
    ),
    goal="Raise your score by 10 or more with one action.",
    hint="Trade can buy popularity in place of resources.",
    reason=(
        "One popularity made every star and every hex worth 1 more. "
        "You lose 1 for each enemy worker that you send home, so choose your fights."
    ),
    exercise=Exercise(
        _position(
            {
                **_FOUR_MECHS,
                "workers": ["F1", "F2", "G1", "G3", "H2"],
                "popularity": 6,
                "coins": 12,
                "stars": ["mechs", "combat", "combat"],
                "last_column": "move",
            },
            round=15,
        ),
        lambda it: _gained(it) >= 10,
    ),
    solution=(picks("do.trade.popularity"),),
    missed=lambda it: f"Your score changed by {count(_gained(it), 'point')}, and your popularity is still under 7.",
    outcome=_scores_compared,
)

_STARS = Lesson(
    "stars",
    "The sixth star",
    teaches=(
        "**Stars** come for having all your upgrades, mechs, structures, recruits or workers, for 16 power, 18 "
        "popularity, a combat, or a secret **objective**. Anybody's **sixth** ends Scythe. You have five, and lead."
    ),
    goal="Place your sixth star.",
    hint="Your objective holds. Take a top action, such as Bolster, and then reveal it.",
    reason=(
        "Now the **war** begins on this same board, as the map shows. Your score became your coins, and each hex "
        "got a division. Your mechs, power and cards stay. So land and a lead count twice."
    ),
    exercise=Exercise(
        _position(
            {
                **_FOUR_MECHS,
                "workers": ["F1", "F2", "F2", "G1", "G1", "G3", "H2", "H2"],
                "popularity": 8,
                "coins": 22,
                "power": 6,
                "stars": ["mechs", "workers", "combat", "combat", "power"],
                "objectives": [12],
                "last_column": "move",
            },
            {
                "character": "G5",
                "workers": ["G4", "H4", "H5", "I4", "I4"],
                "popularity": 7,
                "coins": 25,
                "stars": ["combat", "combat", "power"],
            },
            round=19,
        ),
        lambda it: it.public.result is not None,
    ),
    solution=(picks("do.bolster.power"), picks("do.objective12")),
    missed=lambda _: "You still have five stars. Reveal your objective before you end your turn.",
    outcome=lambda game, it: score_sheet(game, it.public, war=True),
)

COURSE = Course(
    STANDARD.name,
    "Scythe",
    about="workers, mechs and stars",
    summary="Take both actions of a column when you can, spread out, and end the half while you lead.",
    kind=GameKind.STANDARD,
    lessons=(_PRODUCE, _BOTTOM, _TRADE, _WORKERS, _MECH, _RIVER, _ENCOUNTER, _COMBAT, _SCORE, _STARS),
)
