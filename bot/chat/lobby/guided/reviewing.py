"""The screen on which all see the whole position of a guided start, and confirm it."""

from collections.abc import Mapping
from dataclasses import replace

from bot.chat.lobby.guided import wording as words
from bot.chat.lobby.guided.wording import PAGES
from bot.chat.lobby.posts import entry_buttons, next_step
from bot.chat.lobby.screens import picture
from bot.chat.lobby.wording import known_to_host, mobilization_sentence
from bot.chat.messages.controls import COMMIT, Control, Route, Screen
from bot.chat.panels.routing import Handler, Tap
from bot.chat.words.seats import seat_label
from bot.games.types import (
    Game,
    GameError,
    Page,
    Sheet,
    Status,
    Survey,
    doubts,
    guide_of,
    hindrance,
    setup_of,
    unconfirmed,
)
from rules import begin
from rules.core.factions import Faction
from rules.files.position import scorecards
from rules.war.events import Mobilized


def public_survey(game: Game, own: Mapping[Faction, Sheet]) -> Survey:
    """Return the survey with no secret but those on the sheets in `own`."""
    survey = setup_of(game).survey()
    veiled = {one: sheet.seen(holder=False, host=False) for one, sheet in survey.sheets.items()}
    return replace(survey, sheets={**veiled, **own})


def scores(survey: Survey) -> dict[Faction, list[str]]:
    """Word the final scores that the referee was asked to work out, and can."""
    due = [one for one, reading in survey.readings.items() if reading.complete and Page.TALLY in reading.pages]
    if not due or survey.clashes:
        return {}
    note = [] if survey.complete else ["-# It can still change, if another faction stands on one of these territories."]
    cards = scorecards(survey.preview())
    return {one: [*words.score_lines(cards[one]), *note] for one in due}


async def _review(tap: Tap) -> Screen:
    game = await tap.game()
    guide_of(game)
    if lacking := hindrance(game):
        raise GameError(lacking)
    survey, setup = public_survey(game, {}), setup_of(game)
    worked_out, blocks = scores(survey), ["## Is this how your game ended?"]
    for faction, reading in survey.readings.items():
        lines = [f"- **{PAGES[page]}:** " + " · ".join(words.facts(survey, faction, page)) for page in reading.pages]
        blocks.append("\n".join([seat_label(game, faction), *lines, *worked_out.get(faction, ()), ""]))
    mobilized = [mobilization_sentence(one) for one in begin(survey.preview()).events if isinstance(one, Mobilized)]
    blocks.append("\n".join(["**Mobilization will be**", *(f"- {line}" for line in mobilized), ""]))
    blocks += [*words.warnings(doubts(survey)), *known_to_host(setup), next_step(game)]
    due = game.seat_of(tap.user) in unconfirmed(game)
    confirm = [Control("Confirm", Route("agreed", str(setup.revision)), COMMIT)] if due else []
    return Screen(blocks, [[*confirm, Control("Correct something", Route("sheet"))]], await picture(tap, game))


async def _agreed(tap: Tap) -> Screen:
    game = await tap.services.guided_start.confirm(tap.place, tap.user, tap.number())
    if game.status is not Status.LOBBY:
        return Screen(["All have confirmed, and the game has begun."])
    if setup_of(game).overdrawn:
        return Screen([next_step(game)], [entry_buttons(game)])
    return Screen(["✅ You have confirmed.", next_step(game)])


SCREENS: dict[str, Handler] = {"review": _review, "agreed": _agreed}
