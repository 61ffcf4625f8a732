"""Seats that are the computer's own: its level, its posts, its diplomacy, and a solo war's undo and end."""

import pytest

from bot.computer import players
from rules import Faction
from rules.war import orders
from tests.bot.driver import Table
from tests.bot.moderating import overrule


async def solo(server, opponents, **options):
    """At the person's first turn."""
    table = Table(server, server.channel, {"crimea": server.member("loner", manage_guild=True)})
    await table.say(
        "crimea", "game solo", here=True, faction="crimea", opponents=opponents, preset="campaign", **options
    )
    while (await table.waiting())["crimea"] != "action":
        await overrule(table, "crimea", "default")
    return table


async def test_a_round_of_six_computers_takes_three_posts_and_tells_every_turn(server):
    levels = server.fakes.play_passively()
    table = await solo(server, 6, level="hard")
    await overrule(table, "crimea", "turn", faction="crimea")
    before = len(table.posts())
    await table.play("crimea: pass")
    own, dispatch, last = table.posts()[before:]
    assert [bool(post.pictures) for post in (own, dispatch, last)] == [True, False, True]
    assert [post.text.count(" passed.") for post in (own, dispatch, last)] == [1, 5, 1]
    assert (own.pinged, dispatch.pinged, last.pinged) == (set(), set(), table.ids("crimea"))
    assert "hard" in levels
    assert "no seat in it is open" in await table.say(server.member("passer"), "game join")


async def test_a_player_that_fails_is_logged_with_its_game_which_goes_on(server, logged_errors):
    def fail(level, view, seed):
        raise players.PlayerError(f"the {level} player could not decide")

    server.fakes.decide = fail
    table = await solo(server, 1)
    await table.play("crimea: pass")
    assert await table.waiting() == {"crimea": "action"}
    begins = f"Game {(await table.game()).id}: the easy player could not decide"
    assert {record.getMessage()[: len(begins)] for record in logged_errors} == {begins}
    logged_errors.clear()


async def test_a_solo_undo_needs_no_consent_and_gives_no_foresight(server):
    server.fakes.play_passively()
    table = await solo(server, 1)
    await overrule(table, "crimea", "turn", faction="crimea")
    before = await table.state()
    await table.play("crimea: bolster cards")
    assert "You took back" in (await table.tap("crimea", None, "Undo")).text
    after = await table.state()
    assert after.public == before.public
    assert after.secrets.deck != before.secrets.deck


async def test_the_computer_answers_a_truce_for_its_own_seat_as_it_sees_fit(server):
    server.fakes.play_passively()
    table = await solo(server, 1)
    (other,) = (await table.state()).public.enemies(next(iter((await table.game()).seats)))
    server.fakes.negotiate = lambda level, view, seed, talks: next(
        (orders.AcceptTruce(view.faction, one.by) for one in view.public.offers), None
    )
    await table.play(f"crimea: truce offer {other} E4 rounds 2")
    assert (await table.state()).public.truces
    assert "accepted Crimea's truce" in table.last.text


async def test_the_computer_says_no_to_a_draw_and_the_post_stops_waiting(server):
    server.fakes.play_passively()
    table = await solo(server, 1, level="hard")
    reply = await table.play("crimea: stalemate yes")
    asking, answer = table.posts()[-2:]
    assert "said no to a stalemate, so the vote is closed" in reply
    assert "said no to a stalemate, so the vote is closed" in answer.text
    assert (asking.labels, answer.labels) == ([], [])
    assert not (await table.state()).public.votes


async def test_the_computer_cannot_be_sounded_out_with_one_offer_after_another(server):
    server.fakes.play_passively()
    table = await solo(server, 1)
    public = (await table.state()).public
    (other,) = public.enemies(Faction.CRIMEA)
    gift = f"crimea: truce offer {other} {' '.join(public.territories(other))} rounds 5"
    await table.play(f"crimea: truce offer {other} {' '.join(public.gates(Faction.CRIMEA))} rounds 5", gift)
    assert "declined" in table.last.text
    assert "hears only a faction's first offer in each round" in table.last.text
    await table.play("crimea: pass", gift)
    assert "accepted" in table.last.text


@pytest.mark.parametrize(("taps", "answer"), [((), "accepted"), (("Start again", "My land"), "declined")])
async def test_the_computer_weighs_a_counter_offer_by_its_terms(server, taps, answer):
    server.fakes.play_passively()
    table = await solo(server, 1)
    await table.play("crimea: pass")
    public = (await table.state()).public
    (other,) = public.enemies(Faction.CRIMEA)
    await overrule(
        table, "crimea", "order", faction=other, text=f"truce offer crimea {' '.join(public.territories(other))} 5"
    )
    reply = await table.tap("crimea", None, f"See {other.label}'s offer", "Counter", *taps, "Offer 2 rounds")
    assert f"{other.label} {answer}" in reply.text
    public = (await table.state()).public
    assert (public.offers, bool(public.truces)) == ((), answer == "accepted")


async def test_the_computer_proposes_a_draw_after_its_turn_and_not_again_after_a_no(server, monkeypatch):
    monkeypatch.setattr("bot.computer.war.diplomacy.draws._SPENT_FROM", 2)
    server.fakes.play_passively()
    table = await solo(server, 1)
    await table.play(*["crimea: pass"] * 4)
    (proposal,) = (post for post in table.posts() if "Say no" in post.labels)
    assert proposal.pinged == table.ids("crimea")
    await table.tap("crimea", proposal, "Say no", "Say no")
    await table.play("crimea: pass", "crimea: pass")
    assert sum("voted for a stalemate" in post.text for post in table.posts()) == 1
    assert not (await table.state()).public.votes


async def test_a_failure_in_talks_is_logged_with_its_game_and_declines_the_offer(server, monkeypatch, logged_errors):
    server.fakes.play_passively()
    table = await solo(server, 1)
    (other,) = (await table.state()).public.enemies(next(iter((await table.game()).seats)))
    monkeypatch.setattr("bot.computer.war.diplomacy.answers.answer", None)
    await table.play(f"crimea: truce offer {other} E4 rounds 2")
    assert "declined" in table.last.text
    assert not (await table.state()).public.offers
    assert logged_errors.pop().getMessage().startswith(f"Game {(await table.game()).id}: the easy player could not")


async def test_a_war_ends_when_only_computers_are_left_in_it(server):
    server.fakes.play_passively()
    table = await solo(server, 3)
    await table.play("crimea: resign")
    assert (await table.game()).status == "over"
    assert any("by a ruling" in post.text and "Rematch" in post.labels for post in table.posts())
