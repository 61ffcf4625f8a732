"""The forms of a guided start, and the one for a hand that an uploaded file gives as a count."""

from bot.chat.interactions.authority import moderates
from bot.chat.lobby.guided.wording import FIELDS, PAGES, options
from bot.chat.messages.controls import Route
from bot.chat.messages.forms import LONGEST_HINT, ChoiceField, Form, TextField
from bot.chat.panels.tap import Tap
from bot.chat.words.seats import MARKS
from bot.games.types import (
    Page,
    StaleError,
    Survey,
    check_may_describe,
    guide_of,
    hand_size,
    setup_of,
    sheet_for,
    taken_factions,
)
from rules.core.factions import Faction
from rules.core.phrases import count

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
