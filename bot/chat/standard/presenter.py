"""The first half's presenter, commands and screens, as the registry takes them."""

from bot.chat.messages.controls import Control
from bot.chat.presenter import Half, Presenter
from bot.chat.standard import pictures, posts
from bot.chat.standard.commands import overrides, scythe, typed
from bot.chat.standard.glossary import GLOSSARY
from bot.chat.standard.screens import battle_plans, confirming, maps, odds, panel, questions, wording
from bot.chat.standard.words import news, position, private, story
from rules.standard.engine import STANDARD
from rules.standard.overrides.notation import read_setting
from rules.standard.state import PublicView
from rules.standard.typed.spelling import read_one
from rules.standard.views import SeatView


class StandardPresenter:
    """The standard game. `Presenter` documents each method."""

    engine = STANDARD
    view_type = SeatView
    plan_condition = (
        "it is no longer legal, an enemy has entered or come within reach of what it touches, "
        "or it would end this half by surprise"
    )
    glossary = GLOSSARY

    post = staticmethod(posts.post)
    running_post = staticmethod(posts.running_post)
    tasks = staticmethod(private.tasks)
    prompt_buttons = staticmethod(posts.prompt_buttons)

    post_picture = staticmethod(pictures.for_post)
    map = staticmethod(pictures.board)
    plan_map = staticmethod(pictures.plan_map)
    maps = maps.StandardMaps()
    draw_trial = staticmethod(pictures.draw_trial)

    moment = staticmethod(position.moment)
    caption = staticmethod(position.caption)
    affairs = staticmethod(position.affairs)
    standings = staticmethod(position.scores)
    status = staticmethod(position.status_reply)
    text_board = staticmethod(position.text_board)
    map_in_words = staticmethod(position.map_in_words)
    turn_by_turn = staticmethod(story.turn_by_turn)
    undone_story = staticmethod(story.undone_story)

    attack_moves = staticmethod(news.attack_moves)
    news = staticmethod(news.news)
    hand = staticmethod(private.hand_reply)
    secrets = staticmethod(private.secrets_of)
    whispered = staticmethod(private.whispered)
    receipt = staticmethod(private.receipt_lines)
    typed_receipt = staticmethod(private.receipt_reply)
    panel_picture = staticmethod(panel.panel_picture)
    beside_news = staticmethod(panel.beside_news)
    extras = staticmethod(panel.extras)
    question_odds = staticmethod(panel.question_odds)
    panel = staticmethod(panel.panel)
    odds = staticmethod(odds.odds_reply)

    def diplomacy_buttons(self, happened: object) -> list[Control]:
        return []

    own_means = staticmethod(wording.own_means)
    battle_order = staticmethod(battle_plans.battle_order)
    battle_stakes = staticmethod(battle_plans.battle_stakes)
    plan_odds = staticmethod(battle_plans.plan_odds)
    before_ending = staticmethod(battle_plans.before_ending)

    ask = staticmethod(questions.ask)
    confirmation = staticmethod(confirming.confirmation)
    terms = staticmethod(confirming.terms)
    read_typed = staticmethod(typed.read_typed)
    asks_first = staticmethod(typed.asks_first)
    instead_of = staticmethod(typed.instead_of)
    order_for = staticmethod(read_one)
    order_examples = staticmethod(typed.order_examples)
    settings = staticmethod(overrides.settings)
    read_setting = staticmethod(read_setting)
    read_override = staticmethod(overrides.read_override)


PRESENTER: Presenter[PublicView, SeatView] = StandardPresenter()
HALF = Half(PRESENTER, scythe.COMMAND, overrides.COMMANDS, {})
