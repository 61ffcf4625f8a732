"""A refusal in the first half names its cause and what would work, and a moderator's preview tells no secret."""

import pytest

from rules import STANDARD, Faction, IllegalOrderError, PositionError
from rules.files.verdict import judge, read_any_file
from rules.standard.validation import validate


def file(*orders, top='start = "standard"', togawa=""):
    lines = "\n".join(f"togawa: {order}" for order in orders)
    tables = f'[factions.togawa]\nmat = "industrial"\n{togawa}\n[factions.saxony]\nmat = "militant"'
    return f'{top}\norders = """\n{lines}\n"""\n{tables}'


def play(*orders, **keys):
    return judge(read_any_file(file(*orders, **keys)))


@pytest.mark.parametrize(
    ("orders", "togawa", "advice"),
    [
        (("choose bolster", "bolster power"), "coins = 0", 'You may go on with "end" (rule S3.1).'),
        (("choose bolster", "pay G7=3"), "", 'You may go on with "bolster" or "end" (rule S4.1).'),
        (("choose bolster", "bolster power", "bolster power"), "", 'You may go on with "end" (rule S2.2).'),
        (("choose trade", "decline"), "coins = 20\nobjectives = [12]", 'with "trade" or "end" (rule S2.4).'),
        (("choose move", "worker G7 G6", "onward G5"), "", 'with "character", "worker" or "halt" (rule S5.1).'),
        (("halt",), "", '"choose" move, bolster, trade or produce (rule S2.1).'),
    ],
)
def test_a_refusal_suggests_only_orders_that_would_be_played(orders, togawa, advice):
    [refused] = play(*orders, togawa=togawa).refused
    assert refused.refusal.endswith(advice)


def test_an_order_that_the_sixth_star_cut_off_is_told_so():
    five = 'power = 15\nstars = ["combat", "combat", "objective", "popularity", "workers"]\nworkers = ' + str(
        ["G7"] * 8
    )
    [refused] = play("choose bolster", "bolster power", "pay G7=3", togawa=five).refused
    assert refused.refusal.startswith("That is an order of the first half, which is over.")


@pytest.mark.parametrize(
    ("keys", "key", "cause"),
    [
        ({"togawa": "objectives = 2"}, "factions.togawa.objectives", "could be a count or a card's number"),
        ({"top": 'start = "standard"\nfactory_offer = 3'}, "factory_offer", "could be a count or a card's number"),
        ({"top": 'start = "standrad"\nencounters = []'}, "start", 'did you mean "standard"'),
        ({"top": 'start = ""\nencounters = []'}, "start", "a kind of start"),
    ],
)
def test_a_slip_in_a_file_is_blamed_on_its_own_key(keys, key, cause):
    with pytest.raises(PositionError, match=cause) as caught:
        play(**keys)
    assert caught.value.key == key


@pytest.mark.parametrize("penalty", ["power", "coins", "popularity"])
def test_any_trap_that_has_not_sprung_can_be_previewed(penalty):
    traps = 'traps = { G6 = "power", H6 = "coins" }\nsprung = { G5 = "cards" }'
    public = play("choose move", "character home G7", "halt", togawa=traps).state.public
    order = STANDARD.read_order(Faction.TOGAWA, f"trap {penalty}")
    validate(STANDARD.apply(STANDARD.blind_for(public, order), order).state)


@pytest.mark.parametrize("text", ["trap cards", "objective 24", "objective 4", "take 3", "take 13"])
def test_a_preview_that_the_public_facts_rule_out_lists_no_made_up_secret(text):
    togawa = 'sprung = { G5 = "cards" }\nfactory_card = 3\nstars = ["objective"]'
    with pytest.raises(IllegalOrderError) as caught:
        STANDARD.blind_for(play(togawa=togawa).state.public, STANDARD.read_order(Faction.TOGAWA, text))
    assert ";" not in caught.value.reason
