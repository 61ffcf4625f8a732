"""The first half in words: every event, and every turn of seeded random games."""

import re
from pathlib import Path

import pytest

from bot.chat.standard.words import position, private, score_sheet, story
from bot.chat.standard.words.events import sentence
from bot.games.types import Receipt
from rules import STANDARD, Faction
from rules.core.factions import Penalty
from rules.standard import events
from rules.standard.events import Cause
from rules.standard.terms import BottomAction, Currency
from rules.standard.winning.scoring import scorecard
from tests.rules.standard.games import played

STORED = (Path(__file__).parents[3] / "rules" / "standard" / "stored-events-1.json").read_text()
EVENTFUL = (
    *(events.CombatOpened, events.EncounterDrawn, events.FactoryCardTaken, events.ObjectiveRevealed),
    *(events.StarPlaced, events.CoinsGiven),
)


@pytest.fixture(scope="module")
def games(depth):
    return played(depth(30, 400))


def is_prose(line):
    return line.endswith(".") and not re.search(r"None|_|  |\.\.| \.|\(\)|<", line)


def test_every_event_has_a_sentence():
    happened = STANDARD.stored.load_events(STORED)
    assert set(map(type, happened)) == set(events.EVENTS)
    for event in happened:
        assert is_prose(sentence(event)), event


def test_every_private_event_has_a_sentence():
    whispers = STANDARD.stored.load_whispers(STORED)
    assert set(map(type, whispers)) == set(events.PRIVATE_EVENTS)
    for whisper in whispers:
        assert [is_prose(line) for line in private.whispered([whisper])] in ([True], [True, True]), whisper


SAXONY = Faction.SAXONY
PAID = events.Paid(SAXONY, ((Currency.COINS, 1),), Cause.TRADE)
ENLISTED = events.Enlisted(SAXONY, BottomAction.ENLIST, Currency.COINS)


@pytest.mark.parametrize(
    ("gain", "told"),
    [
        (events.Gained(SAXONY, Currency.POWER, 0, Cause.ARMORY), ""),
        (events.Gained(SAXONY, Currency.POPULARITY, 0, Cause.MONUMENT), ""),
        (events.CardsDrawn(SAXONY, 0, Cause.DEFEAT), ""),
        (events.CardsDrawn(Faction.NORDIC, 0, Cause.RECRUIT), ""),
        (events.Gained(SAXONY, Currency.POPULARITY, 0, Cause.TRADE), " and stayed at the limit of 18 popularity"),
        (events.Gained(SAXONY, Currency.POWER, 0, Cause.BONUS), " and stayed at the limit of 16 power"),
        (events.CardsDrawn(SAXONY, 0, Cause.BONUS), " and found no combat card left to draw"),
    ],
)
def test_a_gain_of_nothing_is_explained_if_it_was_asked_for_and_otherwise_left_out(gain, told):
    assert story.story([PAID, gain]) == [f"Saxony paid 1 coin{told}."]


def test_a_trap_that_costs_nothing_says_so():
    assert sentence(events.TrapSprung(SAXONY, "E4", Penalty.COINS, 0)).endswith("E4 (no coins to lose).")


@pytest.mark.parametrize(
    ("paid", "told"),
    [
        (["saxony"], " and drew 1 combat card from its recruit."),
        (["nordic"], ". Nordic drew 1 combat card from its recruit."),
        (
            ["saxony", "nordic", "crimea"],
            " and drew 1 combat card from its recruit. Nordic and Crimea each drew 1 combat card from their recruits.",
        ),
    ],
)
def test_a_factions_own_recruit_is_told_with_its_action_and_the_neighbours_after_it(paid, told):
    pay = [events.CardsDrawn(Faction(one), 1, Cause.RECRUIT) for one in paid]
    assert story.story([ENLISTED, *pay], SAXONY) == [f"Enlisted the Enlist recruit{told}"]


def test_a_turn_names_every_place_and_card_and_a_plain_one_is_short(games):
    for game in games:
        for turn in story.turns([*game.opening.events, *(one for step in game.steps for one in step.outcome.events)]):
            title, *lines = story.turn_lines(turn) or ["**Round "]
            assert title.startswith("**Round ")
            assert all(map(is_prose, lines)), lines
            for event in turn:
                assert getattr(event, "territory", "") in "".join(lines), (event, lines)
                assert str(getattr(event, "card", None) or "") in "".join(lines), (event, lines)
            if not any(isinstance(event, EVENTFUL) for event in turn):
                assert len(lines) <= 4, lines  # with the ping and the title, 6


def test_every_step_has_words_for_its_undo_its_receipt_and_what_is_next(games):
    for step in (step for game in games for step in game.steps):
        told, state, faction = step.outcome.events, step.outcome.state, step.order.faction
        assert bool(story.undone_story(told)) == bool(told)
        receipt = private.receipt_lines(Receipt(told, step.outcome.whispers_to(faction), ()))
        assert all(map(is_prose, [*story.undone_story(told), *receipt]))
        assert not any(":" in task for task in private.tasks(state.public).values())
        assert private.hand_reply(STANDARD.seat_view(state, faction))[-1].endswith(".")
        assert position.caption(state.public).endswith(".")


def test_the_categories_of_a_score_add_up_to_it(games):
    for public in (game.steps[-1].outcome.state.public for game in games):
        for standing in position.standings(public):
            terms = re.findall(r"(^|[+−] )(\d+)", score_sheet.score_sum(scorecard(public, standing.faction)))
            assert sum(int(number) * (-1 if "−" in sign else 1) for sign, number in terms) == standing.score
            total, *parts = map(int, re.findall(r"\d+", position.brought(standing)))
            assert total == sum(parts) == standing.divisions
