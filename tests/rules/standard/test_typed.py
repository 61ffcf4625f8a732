"""What people really type reads as the clean form, or gets a message that names the cause."""

from random import Random

import pytest

from rules import STANDARD, Faction, OrderError, begin_standard, read_standard_file
from rules.standard.typed.reading import read_typed
from rules.standard.typed.spelling import KINDS, read_one

POSITION = """
start = "standard"
seed = 3
turn = "crimea"
encounter_deck = [1]
[resources]
G4 = { oil = 3, food = 1 }
H5 = { metal = 3 }
I4 = { metal = 1, wood = 4, food = 3 }
[factions.crimea]
mat = "industrial"
coins = 20
power = 5
cards = [2, 5]
objectives = [12, 1]
character = "G4"
workers = ["H5", "H5", "I4"]
mechs = ["H5"]
abilities = ["speed"]
[factions.saxony]
mat = "agricultural"
character = "G5"
"""
CRIMEA = Faction.CRIMEA


def after(lines=""):
    state = begin_standard(read_standard_file(POSITION)).state
    for text in filter(None, lines.split("; ")):
        state = STANDARD.apply(state, STANDARD.read_order(CRIMEA, text)).state
    return state


def typed(text, state):
    return "; ".join(map(STANDARD.write_order, read_typed(STANDARD.seat_view(state, CRIMEA), text)))


@pytest.mark.parametrize(
    ("before", "text", "clean"),
    [
        ("", "Choose Trade.", "choose trade"),
        ("", "trade", "choose trade"),
        ("", "Move", "choose move"),
        ("", "choose: trade", "choose trade"),
        ("", "the Crimean Khanate: choose trade", "choose trade"),
        ("", "`/scythe order text: crimea choose trade` # at last", "choose trade"),
        ("", "bolster card", "choose bolster; bolster cards"),
        ("", "take coins", "choose move; gain"),
        ("", "take a coin", "choose move; gain"),
        ("", "take 1 coin", "choose move; gain"),
        ("", "move: gain +1 coin", "choose move; gain"),
        ("", "bolster +2 power", "choose bolster; bolster power"),
        ("", "bolster for 1 combat card", "choose bolster; bolster cards"),
        ("", "bolster combat cards", "choose bolster; bolster cards"),
        ("", "move, worker I4 H5", "choose move; worker I4 H5"),
        ("", "move workers I4 H5, H5 I4", "choose move; worker I4 H5; worker H5 I4"),
        ("choose trade", "enlist deploy for 2 power", "pay G4=1 I4=3; enlist deploy power"),
        ("choose bolster", "upgrade Bolster 3 power, deploy, end", "pay G4=3; upgrade power deploy; end"),
        ("choose bolster", "upgrade move to 3 units and reduce build", "pay G4=3; upgrade move build"),
        ("choose bolster", "upgrade move to 2 coins, enlist", "pay G4=3; upgrade coins enlist"),
        ("choose bolster", "upgrade trade, cheaper enlist", "pay G4=3; upgrade popularity enlist"),
        ("", "choose bolster, bolster for power, and end my turn", "choose bolster; bolster power; end"),
        ("", "crimea: choose bolster; crimea: bolster cards; crimea: end", "choose bolster; bolster cards; end"),
        (
            "",
            "bolster power. Upgrade move, deploy. End",
            "choose bolster; bolster power; pay G4=3; upgrade move deploy; end",
        ),
        ("", "produce, end", "choose produce; produce H5 I4; end"),
        ("choose produce", "produce all", "produce H5 I4"),
        ("choose produce", "produce on h5 x1, i4", "produce H5=1 I4"),
        ("choose trade", "trade 1 pop", "trade popularity"),
        ("choose trade", "trade two oil on h5", "trade oil H5 oil H5"),
        ("choose trade", "trade oil and food on H5", "trade oil H5 food H5"),
        ("choose trade", "trade H5 oil, I4 wood", "trade oil H5 wood I4"),
        ("choose trade", "enlist power deploy", "pay G4=1 I4=3; enlist deploy power"),
        ("choose bolster", "pay", "pay G4=3"),
        ("choose bolster", "pay 3 oil", "pay G4=3"),
        ("choose bolster", "pay 2 oil from G4 and card 5", "pay G4=2 card 5"),
        ("choose produce", "pay h5", "pay H5=3"),
        ("choose produce; pay H5=3", "deploy a mech on I4 with riverwalk", "deploy riverwalk I4"),
        ("choose move", "build a mill on I4", "pay I4=3; build mill I4"),
        ("choose move", "build I4 armoury", "pay I4=3; build armory I4"),
        ("", "move I4 H5", "choose move; worker I4 H5"),
        ("choose move", "/scythe move worker I4 → H5", "worker I4 H5"),
        ("choose move", "move my hero to F4", "character G4 F4"),
        ("choose move", "move 2 workers from H5 to I4, halt, end", "worker H5 I4; worker H5 I4; end"),
        ("choose move", "worker I4 H5 then end", "worker I4 H5; halt; end"),
        ("choose move", "worker I4 H5 with all", "worker I4 H5 with 3 food 4 wood 1 metal"),
        ("choose move", "worker I4 H5 with metal and all the wood", "worker I4 H5 with 4 wood 1 metal"),
        ("choose move", "mechs H5 I4 2 workers, 1 metal", "mech H5 I4 with 2 workers 1 metal"),
        ("choose move", "mech H5 I4 and a worker", "mech H5 I4 with 1 worker"),
        ("choose move", "mech H5 to I4 then H4 with a worker", "mech H5 I4 with 1 worker; onward H4 with 1 worker"),
        ("choose move; mech H5 I4", "onward H4 with everything", "onward H4 with 1 worker 3 food 4 wood 1 metal"),
        ("choose move; character G4 G5", "fight", "halt; fight G5"),
        ("choose move", "reveal my objective, end", "objective 12; end"),
        ("", "give 2 coins to Saxony, trade pop", "give saxony 2; choose trade; trade popularity"),
        ("", "forgo coin, pop", "forgo coins popularity"),
    ],
)
def test_it_reads_as_the_clean_form(before, text, clean):
    assert typed(text, after(before)) == clean


@pytest.mark.parametrize(
    ("before", "text", "cause"),
    [
        ("", "", "an order is missing"),
        ("", "chose trade", 'did you mean "choose"'),
        ("", "crimia: end", 'did you mean "crimea"'),
        ("", "saxony: choose trade", "You play Crimea, and cannot give orders for Saxony"),
        ("", "resign", "/game leave"),
        ("", "bolster 3 power", "That gives you 2 power, not 3"),
        ("", "trade 2 popularity", "That gives you 1 popularity, not 2"),
        ("", "use my factory card", "Factory card"),
        ("", "corps 5 D6 E5", "an order of the war"),
        ("", "end", "A turn begins with its column"),
        ("", "bolster, end", 'because of "bolster": Say which you mean: "bolster power" or "bolster cards"'),
        ("", "bolster power, bolster cards", 'Nothing was played, because of "bolster cards": You have taken'),
        ("choose trade", "trade 2 oil", "Say where the resources go: H5 or I4"),
        ("choose trade", "trade oil Z9", "is not a hex of the board"),
        ("choose trade", "trade gold H5", '"gold" is not a resource'),
        ("choose trade", "deploy scout H5", "The bottom action of this column is enlist, not deploy"),
        ("choose produce", "deploy scout H5", 'Say first how you pay: "pay H5=3" or "pay H5=2 I4=1"'),
        ("choose produce", "pay 3 oil", "To deploy costs 3 metal, not oil"),
        ("choose produce; pay H5=3", "deploy scout", '"deploy scout H5" or "deploy scout I4"'),
        ("choose move", "worker H4", 'as in "worker H5 H4"'),
        ("choose move", "build E4 mill", "You have no worker on E4"),
        ("choose move", "move H5 I4", 'which unit moves from H5: "mech H5 I4" or "worker H5 I4"'),
        ("choose move", "move E4 E5", "no unit on E4"),
        ("choose move", "worker I4", "Name the hex where the unit stands"),
        ("choose move", "move I4 B2", "not next to"),
        ("choose move", "worker I4 H5 with wood", 'I4 has 4 wood; say how many go, or "all wood"'),
        ("choose move", "worker I4 H5 H4", "has taken its 1 step"),
        ("choose move", "character G4 G5, end", 'must now open a combat with "fight"'),
        ("choose move", "character G4 G5, fight, bid 3", 'Stop after "fight G5"'),
        ("choose bolster", "bolster cards, pay G4=2 card 3", "depends on what the orders before it bring"),
    ],
)
def test_what_is_unclear_or_illegal_is_explained(before, text, cause):
    with pytest.raises(OrderError) as refusal:
        typed(text, after(before))
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    "text",
    [
        "bolster cards, pay G4=2 card 3",
        "character G4 G3, halt, encounter 2, end",
        "character G4 G3, worker I4 H4, halt, end",
        "give saxony 19, choose move, objective 8",
    ],
)
def test_no_order_follows_one_that_shows_a_secret(text):
    """Were the real game to refuse it, that would tell the secret and leave the turn to be played anew."""
    with pytest.raises(OrderError, match=r"Stop after|give it after them"):
        typed(text, after())


def test_a_moderator_writes_one_whole_order():
    assert read_one(CRIMEA, "Crimea: move workers I4-H5") == STANDARD.read_order(CRIMEA, "worker I4 H5")
    assert read_one(CRIMEA, "saxony end").faction is Faction.SAXONY
    with pytest.raises(OrderError, match="one at a time"):
        read_one(CRIMEA, "choose trade, end")


def test_the_notation_reads_as_itself_in_random_games(steps, depth):
    for step in Random(1).sample(steps, depth(300, 5000)):
        view = STANDARD.seat_view(step.state, step.order.faction)
        assert read_typed(view, STANDARD.write_order(step.order)) == (step.order,)


def test_garbled_orders_are_refused_or_are_legal(steps, depth):
    """Words of real orders are dropped, swapped and mixed with others. What is read, the real game must accept."""
    random = Random(2)
    extra = [*KINDS, *",;:=.a20", "move", "all", "with", "and", "then", "home", "oil", "card", "to", "factory", "none"]
    for _ in range(depth(1000, 25_000)):
        at = random.randrange(len(steps) - 3)
        state, faction = steps[at].state, steps[at].order.faction
        texts = [STANDARD.write_order(step.order) for step in steps[at : at + random.randint(1, 3)]]
        words = " , ".join(texts[random.random() < 0.3 :]).split()
        for _ in range(random.randint(0, 2)):
            where = random.randint(0, len(words))
            words[where : where + random.randint(0, 2)] = random.sample([*extra, *words], random.randint(0, 2))
        try:
            orders = read_typed(STANDARD.seat_view(state, faction), " ".join(words))
        except OrderError:
            continue
        assert orders, words
        for order in orders:
            state = STANDARD.apply(state, order).state
            while forced := STANDARD.forced(state):
                state = STANDARD.apply(state, forced).state
