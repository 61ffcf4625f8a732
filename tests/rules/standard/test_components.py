"""The mats and cards are validated as they are loaded, and described by what they do."""

from importlib.resources import files

import pytest

from rules.standard.components import phrases, read_components

TEXT = files("rules.standard.components").joinpath("components.toml").read_text("utf-8")


def test_the_components_are_all_there():
    loaded = read_components(TEXT)
    assert (len(loaded.mats), len(loaded.encounters), len(loaded.factory_cards)) == (7, 28, 12)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("cost = 3, min_cost = 2, coins = 3", "cost = 3, min_cost = 1, coins = 3", "fall by 6 in all"),
        ('top = "bolster"', 'top = "trade"', "each top action must be there once"),
        ('bottom = "upgrade"', 'bottom = "build"', "each bottom action must be there once"),
        ("rank = 2", "rank = 1", "each rank must be there once"),
        ('["B5", "B6"]', '["B5", "B7"]', "each starting worker of nordic"),
        ("\n28 = [", "\n29 = [", "each encounter card must be there once"),
        ("{ cost = {}, gain", "{ cost = { coins = 1 }, gain", "encounter card 1 needs a free option"),
        ("food = 4", "fish = 4", "Extra inputs are not permitted"),
        ("{ coins = 1, cards = 1 }", "{ cards = 2 }", "at most one combat card"),
        ("[{ any_resources = 3 }]", "[{ oil = 3 }]", "no territory for named resources"),
        ("[{ enlist = 1 }, { upgrade = 1 }]", "[{ enlist = 1 }, { coins = 1 }]", "each must need a choice"),
    ],
)
def test_a_wrong_value_is_refused(old, new, cause):
    with pytest.raises(ValueError, match=cause):
        read_components(TEXT.replace(old, new, 1))


def test_a_card_is_described_by_what_it_does():
    assert phrases.encounter_option(3, 1) == "gain 2 food and 1 popularity"
    assert phrases.encounter_option(25, 3) == "pay 2 popularity for an upgrade and any 2 resources"
    assert phrases.factory_card(7) == "pay 1 popularity for a mech or a structure"
