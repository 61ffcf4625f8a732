"""The lessons of the war."""

from collections.abc import Mapping

import tomli_w

from bot.chat.battles.one_plan import plan_route
from bot.chat.battles.whole_turn import ATTACK
from bot.chat.messages.controls import Route
from bot.chat.tutorial.lessons import Course, Lesson, picks
from bot.games.types import LEARNER, OPPONENT, WAR_TACTICS, Attack, Attempt, Exercise, Game, GameKind, attack_code
from rules.core.board import FACTORY, Hex
from rules.core.phrases import count, series
from rules.war import events
from rules.war.engine import WAR
from rules.war.phrases import result_sentence
from rules.war.state import Phase

_OWN_HOME, _THEIR_HOME = {"G1": 6, "H2": 6, "G2": 1}, {"H4": 5, "I4": 4, "H5": 1}
_ALL_IN = WAR_TACTICS.presets["All in"]
_STORM = attack_code(Attack(plan=WAR_TACTICS.usual_attack, end=True))
_END = picks("end")


def _position(
    own: Mapping[Hex, int],
    theirs: Mapping[Hex, int] | None = None,
    *,
    you: Mapping[str, object] | None = None,
    they: Mapping[str, object] | None = None,
    **table: object,
) -> str:
    """Write a war file with both sides' homes, and these divisions and other keys on top of that."""
    means = {"coins": 24, "power": 4, "cards": [2, 3]}
    factions = {
        LEARNER: {**means, "divisions": {**_OWN_HOME, **own}, **(you or {})},
        OPPONENT: {**means, "divisions": {**_THEIR_HOME, **(theirs or {})}, **(they or {})},
    }
    return tomli_w.dumps({"start": "war", "turn": LEARNER, "deck": [2] * 8, **table, "factions": factions})


def _divisions(attempt: Attempt, place: Hex) -> int:
    return int(attempt.view.army.divisions.get(place, 0))


def _lacking(attempt: Attempt, *places: Hex) -> list[Hex]:
    """List those of the places that the learner does not hold."""
    return [place for place in places if attempt.public.control.get(place) is not LEARNER]


def _fought(attempt: Attempt) -> bool:
    return any(isinstance(event, events.BattleEnded) for event in attempt.events)


def _has_won(attempt: Attempt) -> bool:
    return attempt.public.result is not None and attempt.public.result.winner is LEARNER


def _result(_: Game, attempt: Attempt) -> list[str]:
    return [f"🏆 {result_sentence(attempt.public.result)}"]


def _weakest_gate(attempt: Attempt) -> Hex:
    return min(("G1", "H2"), key=lambda gate: _divisions(attempt, gate))


_GATES = Lesson(
    "gates",
    "Your gates",
    teaches=(
        "You are ⬛ **Saxony**, and the numbers are your **divisions**. The hexes beside your base are your **gates**:"
        " from round 2, an enemy that ends its turn on one knocks you out. First, everybody deploys in secret."
    ),
    goal="Deploy so that each gate, G1 and H2, has at least 4 divisions.",
    hint="One button spreads your divisions evenly over your gates.",
    reason=(
        "Both deployments were shown at once, so nobody could answer the other's. "
        "An airship can reach a gate from two hexes away: keep yours guarded all war."
    ),
    exercise=Exercise(
        _position(
            {"G1": 1, "H2": 1, "F3": 1, "F4": 1},
            {"H4": 1, "I4": 1, "G4": 1},
            you={"deployment_pool": 10},
            they={"deployment_pool": 10},
            start="deployment",
        ),
        lambda it: it.public.phase is Phase.WAR and _divisions(it, _weakest_gate(it)) >= 4,
        replies=("deploy H4=4 I4=3 G4=3",),
    ),
    solution=(picks("deploy.~00505"),),
    missed=lambda it: f"Your gate {_weakest_gate(it)} has only {count(_divisions(it, _weakest_gate(it)), 'division')}.",
    spotlight={"G1": "gate", "H2": "gate"},
)

_POINTS = Lesson(
    "points",
    "March for points",
    teaches=(
        "**25 points** win the war. The Factory is worth 3, a village 2, and other land 1. Each turn you take one "
        "action. With **Move**, divisions march one hex together, as a **corps**."
    ),
    goal="March onto the Factory, E4, and end your turn.",
    hint="Move your divisions from F4 to E4. Any number will do.",
    reason=(
        "The Factory gave you 3 points, and you kept F4: one division always stays behind as its **garrison**. "
        "So a big corps leaves a trail of land, and grows thinner as it goes."
    ),
    exercise=Exercise(
        _position({"F3": 1, "F4": 6}, {"G4": 2}),
        lambda it: bool(it.own(events.TurnEnded)) and not _lacking(it, FACTORY),
    ),
    solution=(picks("move.coF4.E4.5"), _END),
    missed=lambda _: "The Factory, E4, is not yours yet. Your divisions on F4 are next to it.",
    spotlight={"F4": "you", FACTORY: "+3"},
)

_TUNNELS = Lesson(
    "tunnels",
    "Two units",
    teaches=(
        "One Move action moves **two units**, but no division marches twice. The six **tunnels**, each with a stone "
        "arch, all count as neighbours. Your 5 divisions on F3 stand on one."
    ),
    goal="Take both villages, G3 and F6, in one turn.",
    hint="Split the corps: send 2 to G3, and then 2 through the tunnel to F6. One has to stay.",
    reason=(
        "Two villages are 4 points for one action. Tunnels work for your enemies too, "
        "so a thin garrison on one is never far from the front."
    ),
    exercise=Exercise(_position({"F3": 5}), lambda it: not _lacking(it, "G3", "F6")),
    solution=(picks("move.coF3.G3.2"), picks("move.coF3.F6.2")),
    missed=lambda it: f"You did not reach {series(_lacking(it, 'G3', 'F6'))}. Keep some of F3 for the second march.",
    spotlight={"F3": "you", "G3": "+2", "F6": "+2"},
)

_MECHS = Lesson(
    "mechs",
    "Rivers and mechs",
    teaches=(
        "Divisions cannot march across a **river**, and rivers ring your home.\n"
        "A **mech** carries up to 5 of them. With **riverwalk**, Saxony's mechs cross into a forest or a mountain."
    ),
    goal="Bring at least 3 divisions across the river to the forest F2.",
    hint="Move the mech from G2 to F2, and load divisions on it.",
    reason=(
        "The divisions can march on from there, even in this same turn. "
        "Each faction's mechs have other abilities, which `/rules` explains."
    ),
    exercise=Exercise(
        _position({"G2": 7}, you={"mechs": ["G2"], "abilities": ["riverwalk"]}), lambda it: _divisions(it, "F2") >= 3
    ),
    solution=(picks("move.meG2.F2.5"),),
    missed=lambda it: f"F2 has {count(_divisions(it, 'F2'), 'division')}. The mech on G2 can carry up to 5 there.",
    spotlight={"G2": "mech", "F2": "goal"},
)

_AIRSHIP = Lesson(
    "airship",
    "The airship",
    teaches=(
        "Your **airship** flies two hexes, over rivers, lakes and enemies, with up to 10 divisions.\n"
        "It holds no land by itself: it has to **drop** them."
    ),
    goal="Take the village E2, two rivers away.",
    hint="Fly the airship from G2 to E2. Load some divisions, and drop them there.",
    reason=(
        "No river stops an airship, so watch where your enemy's is. "
        "It can also drop into a battle, or pay 5 power to **bombard** up to 3 divisions."
    ),
    exercise=Exercise(_position({"G2": 5}, you={"airship": "G2"}), lambda it: not _lacking(it, "E2")),
    solution=(picks("move.aiG2.E2.4.4"),),
    missed=lambda _: "None of your divisions stands on E2. The airship must load on G2, and drop on E2.",
    spotlight={"G2": "airship", "E2": "+2"},
)

_SUPPLY = Lesson(
    "supply",
    "Bolster and Produce",
    teaches=(
        "You have just moved, and may **not repeat an action**. There are two others. **Bolster** buys power or cards"
        " for battles, for 1 coin. **Produce** buys 5 divisions, for 10 coins."
    ),
    goal="In two turns, Bolster for power and Produce.",
    hint="Bolster for power first. Crimea will pass, and then you can Produce.",
    reason=(
        "Nobody can move twice running, so an enemy that has just moved gives you a turn's peace. "
        "Spend coins with care: the war brings in none, unless an enemy surrenders to you."
    ),
    exercise=Exercise(
        _position({"F3": 2}, you={"power": 1, "last_action": "move"}, round=2),
        lambda it: bool(it.own(events.PowerBolstered) and it.own(events.Produced)),
        replies=("pass",),
        more_turns=1,
    ),
    spotlight={"G1": "gate", "H2": "gate"},
    solution=(picks("bolster.power"), picks("produce.~0302")),
    missed=lambda it: f"You did not {'Produce' if it.own(events.PowerBolstered) else 'Bolster for power'}.",
)

_BATTLE = Lesson(
    "battle",
    "A battle",
    teaches=(
        "Move onto an enemy, and you fight. Both **bid in secret**: up to 7 power, and a card. The lower total loses "
        "1 division, plus the **margin** between the bids. The attacker also loses 1 each round."
    ),
    goal="Take the Factory from Crimea's 4 divisions.",
    hint="March 7 to E4, fight, and bid by hand. Crimea has 3 power and a card, so it cannot bid more than 8.",
    reason=(
        "Bids win battles, and are spent, win or lose. Numbers let you last, and 5 or more draw a card each round. "
        "After a round, an attacker may press on or retreat."
    ),
    exercise=Exercise(
        _position(
            {"F3": 1, "F4": 8},
            {"E4": 4, "E5": 1},
            you={"power": 8, "cards": [3, 5]},
            they={"power": 3, "cards": [3]},
            round=3,
        ),
        lambda it: _fought(it) and not _lacking(it, FACTORY),
        replies=("bid 2 cards 3", "bid 1 cards 2", "bid 1", *["bid 0 cards 2"] * 4),
    ),
    solution=(picks("move.coF4.E4.7"), picks("fight"), picks("bid.4.5")),
    missed=lambda it: (
        "You did not win the Factory. Bring more divisions, and bid more than Crimea can."
        if _fought(it)
        else "There was no battle. Move your divisions from F4 onto E4, and then fight."
    ),
    spotlight={"F4": "you", FACTORY: "attack"},
)

_DEFENCE = Lesson(
    "defence",
    "Defend a gate",
    teaches=(
        "🟨 Crimea has dropped 6 divisions on your gate! A defender cannot retreat. You can bid by hand, or give a "
        "**plan**, which bids for you in every round."
    ),
    goal="Hold H2.",
    hint='Losing a gate loses the war, so save nothing: use the plan "All in".',
    reason=(
        "Your 4 divisions held against 6, because you had the power to outbid them. Keep some in reserve. "
        "In a real game, a **standing defence** answers attacks while you are away."
    ),
    exercise=Exercise(
        _position(
            {"H2": 4},
            {"H4": 9},
            you={"power": 7, "cards": [2, 4]},
            they={"power": 4, "cards": [3], "airship": "H4"},
            round=4,
            turn=OPPONENT,
            orders=f"{OPPONENT}: airship H4+6 H3 H2 drop 6\n{OPPONENT}: fight H2",
        ),
        lambda it: _fought(it) and not _lacking(it, "H2"),
        replies=("bid 4 cards 3", *["press", "bid 0 cards 2"] * 5),
    ),
    solution=((plan_route(_ALL_IN), plan_route(_ALL_IN, screen="planned")),),
    missed=lambda _: "Your defenders fell. At a gate, bid all that you can in the first round.",
    spotlight={"H2": "gate"},
)

_SURRENDER = Lesson(
    "surrender",
    "Seize a gate",
    teaches=(
        "Crimea has left its gate H4 thin. End your turn on it, and Crimea **surrenders**. Once you have moved, "
        "**Plan my attack** fights the battle and ends your turn in one go."
    ),
    goal="Make Crimea surrender.",
    hint="March 8 from H5 to H4. Then plan your attack, and let it end your turn.",
    reason=(
        "The victor takes the loser's divisions, coins, power and cards, and the last faction left wins. "
        "A game's house rules may ask for all gates, or give more rounds of grace: `/rules gate` says."
    ),
    exercise=Exercise(
        _position(
            {"G4": 1, "H5": 9},
            you={"power": 9, "cards": [3, 4]},
            they={"power": 1, "cards": [], "divisions": {"H4": 2, "I4": 5}},
            round=6,
        ),
        _has_won,
        replies=("bid 1", *["bid 0 cards 2"] * 4),
    ),
    solution=(picks("move.coH5.H4.8"), (Route(ATTACK), Route("attacked", _STORM))),
    missed=lambda _: "Crimea still holds its gates. Win the battle at H4, and end your turn there.",
    spotlight={"H5": "you", "H4": "gate"},
    outcome=_result,
)

_VICTORY = Lesson(
    "victory",
    "Win on points",
    teaches="You have 21 points, and 25 win as **your own turn ends**. No battle is needed, if you choose well.",
    goal="Win the war in this turn.",
    hint="You need 4 points from two marches, so take two villages: B4 from B3, and H6 from G6.",
    reason=(
        "Two marches can bring 4 points or more, so a faction with 20 is already a danger. "
        "Count your enemies' points every turn, and take land from whoever leads."
    ),
    exercise=Exercise(
        _position(
            {"B3": 3, "G6": 3} | dict.fromkeys(("C2", "D3", "D4", "E4", "E5", "F2", "F3", "F4", "F6", "G3", "G5"), 1),
            {"G4": 3, "I4": 6},
            round=12,
        ),
        _has_won,
    ),
    outcome=_result,
    solution=(picks("move.coB3.B4.2"), picks("move.coG6.H6.2"), _END),
    missed=lambda it: f"That makes {it.public.points(LEARNER)} points of 25. Look for the red seals: they are worth 2.",
)

COURSE = Course(
    WAR.name,
    "The war",
    about="armies, battles and gates",
    summary="Guard your gates, keep power for battles, and march for 25 points.",
    kind=GameKind.WAR,
    lessons=(_GATES, _POINTS, _TUNNELS, _MECHS, _AIRSHIP, _SUPPLY, _BATTLE, _DEFENCE, _SURRENDER, _VICTORY),
)
