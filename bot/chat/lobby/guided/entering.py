"""The screens of a guided start on which a faction's position is entered."""

from dataclasses import replace

from bot.chat.interactions.authority import moderates
from bot.chat.interactions.replies import refused
from bot.chat.lobby.guided import reviewing
from bot.chat.lobby.guided import wording as words
from bot.chat.lobby.guided.forms import FLOWN, GROUNDED, faction_and_page, hand_form, sheet_form, table_form
from bot.chat.lobby.guided.wording import CHECKLIST
from bot.chat.lobby.posts import CHECKLIST_BUTTON, confirm_buttons, entry_buttons, next_step
from bot.chat.lobby.screens import ask_first, picture
from bot.chat.messages.controls import DANGER, PLAIN, PRIMARY, Control, Menu, Route, Row, Screen, in_rows
from bot.chat.panels.tap import Handler, Opener, Tap
from bot.chat.words.seats import MARKS, faction_names
from bot.games.types import (
    Game,
    GameError,
    Guide,
    Page,
    Survey,
    UnconfirmedError,
    clashes,
    doubts,
    free_factions,
    guide_of,
    hosts,
    setup_of,
    sheet_for,
)
from rules.core.factions import Faction
from rules.core.phrases import series

_BUTTONS = {
    Page.PIECES: "1. Pieces",
    Page.MATS: "2. Mats",
    Page.TALLY: "3. Work out score",
    Page.SCORE: "or give it",
}


async def _checklist(tap: Tap) -> Screen:
    game = await tap.game()
    guide_of(game)
    return Screen([CHECKLIST], [entry_buttons(game)], await picture(tap, game))


async def _table(tap: Tap) -> Screen:
    """Store who played. The answers come from the form, or as initials from the button that confirms them."""
    played, airships = tap.answers.get("factions", "").split(), tap.answers.get("airships", "")
    if tap.route.arg:
        initials, _, airships = tap.route.arg.partition(".")
        played = [one for one in Faction if one[0] in initials]
    guide = Guide(factions=tuple(one for one in Faction if one in played), airships=airships == FLOWN)
    manager = await moderates(tap.interaction)
    try:
        await tap.services.guided_start.describe_table(
            tap.place,
            tap.user,
            guide,
            airships_at_war=airships != GROUNDED,
            manager=manager,
            agreed=tap.route.ticket.step,
        )
    except UnconfirmedError as unconfirmed:
        again = Route("table", f"{''.join(one[0] for one in guide.factions)}.{airships}")
        return ask_first(f"Did {faction_names(guide.factions)} play?", "Yes, go ahead", again, unconfirmed)
    return await _entry(replace(tap, route=Route("sheet")))


async def _entry(tap: Tap) -> Screen:
    game = await tap.game()
    if not guide_of(game).factions:
        return await _checklist(tap)
    faction = faction_and_page(tap)[0] if tap.route.arg else game.seat_of(tap.user)
    return await _sheet(tap, game, faction) if faction else _whose(game, tap.user)


def _whose(game: Game, user_id: int) -> Screen:
    seats = [Control(f"{MARKS[one]} {one.label}", Route("sit", one)) for one in free_factions(game)]
    if not (seats or hosts(game, user_id)):
        raise GameError("Every seat in this game is taken.")
    question = "**Which faction did you play?**" if seats else "**Whose position do you enter?**"
    return Screen([question], [*in_rows(seats), *_for_others(game, user_id, None)])


def _for_others(game: Game, user_id: int, shown: Faction | None) -> list[Row]:
    others = [
        Control(f"{MARKS[one]} {one.label}", Route("sheet", one), note="Entered" if reading.complete else "To do")
        for one, reading in setup_of(game).survey().readings.items()
        if one is not shown
    ]
    return [Menu("Enter for another faction", others)] if hosts(game, user_id) else []


async def _filled(tap: Tap) -> Screen:
    faction, page = faction_and_page(tap)
    game = await tap.services.guided_start.fill(tap.place, tap.user, faction, page, tap.answers)
    return await _sheet(tap, game, faction)


async def _sheet(tap: Tap, game: Game, faction: Faction) -> Screen:
    """Show what is entered for a faction, with what is wrong last, nearest to the buttons."""
    sheet = sheet_for(game, tap.user, faction)
    survey = reviewing.public_survey(game, {faction: sheet})
    reading = survey.readings[faction]
    blocks = [f"### {MARKS[faction]} {faction.label} at the end of the game", *words.page_lines(survey, faction)]
    blocks += [*reviewing.scores(survey).get(faction, ()), *words.left_to_chance(reading, sheet.from_host)]
    trouble = words.mistakes(reading) + [f"⚠️ {one.cause}" for one in clashes(game) if faction in one.factions]
    if reading.mistakes:
        trouble.append("-# All that you typed is kept. Open the form again to correct it.")
    warnings = words.warnings([one for one in doubts(survey) if faction in one.factions])
    blocks += ["", *warnings, *(trouble or ([next_step(game)] if reading.complete else []))]
    pieces_, mats, tally, score = _forms(survey, faction)
    rows: list[Row] = [[pieces_, mats], [tally, score], confirm_buttons(game) or [CHECKLIST_BUTTON]]
    return Screen(blocks, [*rows, *_for_others(game, tap.user, faction)], await picture(tap, game))


def _forms(survey: Survey, faction: Faction) -> list[Control]:
    """Build the buttons of the forms. One with a mistake is red, and the next to fill in is blue."""
    reading = survey.readings[faction]
    keys = {page: set(survey.questions.on(page, faction)) for page in reading.pages}
    styles = {page: DANGER for page in keys if keys[page] & reading.mistakes.keys()}
    styles = styles or dict.fromkeys([page for page in keys if keys[page] & set(reading.missing)][:1], PRIMARY)
    return [
        Control(label, Route("form", f"{faction}.{page}"), styles.get(page, PLAIN)) for page, label in _BUTTONS.items()
    ]


async def _dealt(tap: Tap) -> Screen:
    again = [Control("Enter my cards again", Route("cards"))]
    try:
        cards = await tap.services.guided_start.enter_hand(tap.place, tap.user, tap.answers.get("cards", ""))
    except GameError as refusal:
        return Screen([refused(refusal)], [again])
    return Screen([f"Your hand will be {series(cards)}." if cards else "Your cards will be dealt at random."], [again])


SCREENS: dict[str, Handler] = {
    "checklist": _checklist,
    "played": Opener(table_form),
    "table": _table,
    "sheet": _entry,
    "form": Opener(sheet_form),
    "filled": _filled,
    "cards": Opener(hand_form),
    "dealt": _dealt,
    **reviewing.SCREENS,
}
