"""The war's presenter, commands and screens, as the registry takes them."""

from bot.chat.commands.ordering import commands_of_both_halves
from bot.chat.connection.registration import group
from bot.chat.messages.controls import Control
from bot.chat.presenter import Half, Presenter, Trail
from bot.chat.war import pictures, posts
from bot.chat.war.commands import actions, battles, diplomacy, moves, overrides
from bot.chat.war.glossary import GLOSSARY
from bot.chat.war.screens import confirming, maps, odds, panel, questions, queueing, truces, wording
from bot.chat.war.words import events, news, position, private
from bot.chat.words.seats import cards_whispered
from rules import PublicView, SeatView
from rules.core.orders import Order
from rules.war.engine import WAR
from rules.war.notation import read_typed
from rules.war.orders import Resign
from rules.war.overrides.notation import read_setting
from rules.war.phrases import round_name

COMMAND = group(
    "war",
    "Give an order. Only you see the reply",
    [
        *commands_of_both_halves("corps 5 D6 E5, mech D7+3 C6, or bid 3 cards 2 5"),
        *actions.COMMANDS,
        *battles.COMMANDS,
        *diplomacy.COMMANDS,
        *moves.COMMANDS,
    ],
)


class WarPresenter:
    """Mobilization and the war. `Presenter` documents each method."""

    engine = WAR
    view_type = SeatView
    plan_condition = (
        "it is no longer legal, an enemy has entered or come within reach of what it touches, "
        "a gate is newly in danger, yours or theirs, or an enemy closes on victory"
    )
    glossary = GLOSSARY

    post = staticmethod(posts.post)
    running_post = staticmethod(posts.running_post)
    tasks = staticmethod(private.tasks)
    prompt_buttons = staticmethod(posts.prompt_buttons)
    diplomacy_buttons = staticmethod(posts.diplomacy_buttons)

    post_picture = staticmethod(pictures.for_post)
    map = staticmethod(pictures.board)
    plan_map = staticmethod(pictures.plan_map)
    maps = maps.WarMaps()
    draw_trial = staticmethod(pictures.draw_trial)

    moment = staticmethod(round_name)
    caption = staticmethod(position.caption)
    affairs = staticmethod(position.affairs)
    standings = staticmethod(position.standings)
    status = staticmethod(position.status_reply)
    text_board = staticmethod(position.text_board)
    map_in_words = staticmethod(position.armies)
    turn_by_turn = staticmethod(events.turn_by_turn)
    undone_story = staticmethod(events.undone_story)

    attack_moves = staticmethod(news.attack_moves)
    news = staticmethod(news.news)
    hand = staticmethod(private.hand_reply)
    secrets = staticmethod(private.secrets_of)
    whispered = staticmethod(cards_whispered)
    receipt = staticmethod(private.receipt_lines)
    typed_receipt = staticmethod(private.receipt_reply)
    extras = staticmethod(panel.extras)
    panel = staticmethod(panel.panel)
    battle_stakes = staticmethod(odds.battle_stakes)
    plan_odds = staticmethod(odds.plan_odds)
    question_odds = staticmethod(odds.question_odds)
    odds = staticmethod(odds.odds_reply)

    own_means = staticmethod(wording.own_means)
    battle_order = staticmethod(private.battle_order)
    before_ending = staticmethod(confirming.before_ending)

    ask = staticmethod(questions.ask)
    confirmation = staticmethod(confirming.confirmation)
    terms = staticmethod(confirming.terms)
    read_typed = staticmethod(read_typed)
    order_for = staticmethod(overrides.order_for)
    order_examples = staticmethod(overrides.order_examples)
    settings = staticmethod(overrides.settings)
    read_setting = staticmethod(read_setting)
    read_override = staticmethod(overrides.read_override)

    def panel_picture(self, game: object, view: SeatView) -> None:
        return None

    def beside_news(self, view: SeatView) -> list[Control]:
        return []

    def asks_first(self, view: SeatView, order: Order) -> Trail | None:
        return (Resign.verb,) if order == Resign(view.faction) and Resign in WAR.choices(view).options else None

    def instead_of(self, subcommand: str) -> str:
        verb = subcommand.split()[-1]
        advice = f"Use /war {verb}." if COMMAND.get_command(verb) else "Use /war or /play for your turn."
        return f"/scythe is for the first half, and this game has come to its war. {advice}"


PRESENTER: Presenter[PublicView, SeatView] = WarPresenter()
HALF = Half(PRESENTER, COMMAND, overrides.COMMANDS, queueing.SCREENS | truces.SCREENS)
