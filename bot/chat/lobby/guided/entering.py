"""The screens and forms of a guided start on which a faction's position is entered."""

from dataclasses import replace

from bot.chat.interactions.authority import moderates
from bot.chat.interactions.replies import refused
from bot.chat.lobby.guided import reviewing
from bot.chat.lobby.guided import wording as words
from bot.chat.lobby.guided.wording import CHECKLIST, FIELDS, PAGES, options
from bot.chat.lobby.posts import CHECKLIST_BUTTON, confirm_buttons, entry_buttons, next_step
from bot.chat.lobby.screens import ask_first, picture
from bot.chat.messages.controls import (
    DANGER,
    LONGEST_HINT,
    PLAIN,
    PRIMARY,
    ChoiceField,
    Control,
    Form,
    Menu,
    Route,
    Row,
    Screen,
    TextField,
    in_rows,
)
from bot.chat.panels.routing import Handler, Opener, Tap
from bot.chat.words.seats import MARKS, faction_names
from bot.games.types import (
    Game,
    GameError,
    Guide,
    Page,
    StaleError,
    Survey,
    UnconfirmedError,
    check_may_describe,
    clashes,
    doubts,
    free_factions,
    guide_of,
    hand_size,
    hosts,
    setup_of,
    sheet_for,
    taken_factions,
)
from rules.core.factions import Faction
from rules.core.phrases import count, series

# The forms of a guided start, and the one for a hand that an uploaded file gives as a count.

FLOWN, GROUNDED, ADDED = "yes", "no", "added"
_AIRSHIPS = {
    FLOWN: "Yes",
    GROUNDED: "No, and the war has none",
    ADDED: "No, but each gets one for the war, at its base",
}


def faction_and_page(tap: Tap) -> tuple[Faction, Page]:
    faction, _, page = tap.route.arg.partition(".")
    try:
        return Faction(faction), Page(page or Page.PIECES)
    except ValueError:
        raise StaleError from None


async def table_form(tap: Tap) -> Form:
    game = await tap.game()
    check_may_describe(game, tap.user, manager=await moderates(tap.interaction))
    guide, at_war = guide_of(game), setup_of(game).house_rules.airships
    factions = {one.value: f"{MARKS[one]} {one.label}" for one in Faction}
    answer = [GROUNDED if not at_war else FLOWN if guide.airships else ADDED] if guide.factions else []
    fields = [
        ChoiceField(
            "factions", "Which factions played?", factions, ticked=guide.factions or taken_factions(game), several=True
        ),
        ChoiceField("airships", "Did you play with airships?", _AIRSHIPS, "They come with The Wind Gambit.", answer),
    ]
    return Form("Your game of Scythe", Route("table"), fields)


async def sheet_form(tap: Tap) -> Form:
    game, (faction, page) = await tap.game(), faction_and_page(tap)
    sheet = sheet_for(game, tap.user, faction)
    survey = Survey(setup_of(game).survey().questions, {faction: sheet})
    mistakes = survey.readings[faction].mistakes
    fields = [
        _field(key, faction, sheet.answers.get(key, ""), mistakes.get(key))
        for key in survey.questions.on(page, faction)
    ]
    return Form(f"{faction.label}: {PAGES[page].lower()}", Route("filled", tap.route.arg), fields)


def _field(key: str, faction: Faction, typed: str, mistake: str | None) -> TextField | ChoiceField:
    """Build one field. The form covers the panel, so a mistake is repeated beside its field if it fits."""
    label, hint, example = FIELDS[key]
    if mistake:
        label, hint = f"🚫 {label}", mistake if len(mistake) <= LONGEST_HINT else hint
    if offered := options(key, faction):
        return ChoiceField(key, label, offered, hint, typed.split(), several=True)
    return TextField(key, label, hint, typed, example and f"such as {example}")


async def hand_form(tap: Tap) -> Form:
    game = await tap.game()
    faction, size = hand_size(game, tap.user)
    typed = sheet.answers.get("cards", "") if (sheet := setup_of(game).sheets.get(faction)) else ""
    hint = "Leave this empty to have them dealt at random."
    value = typed.removeprefix("a ") if typed.startswith("a ") else ""
    field = TextField(
        "cards", f"The values of your {count(size, 'card')}", hint, value, "such as 2 2 5", required=False
    )
    return Form(f"{faction.label}: combat cards", Route("dealt"), [field])


# The screens of a guided start on which a faction's position is entered.

_BUTTONS = {
    Page.PIECES: "1. Pieces",
    Page.MATS: "2. Mats",
    Page.TALLY: "3. Work out score",
    Page.SCORE: "Or type the final score",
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
