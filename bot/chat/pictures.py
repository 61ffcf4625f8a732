"""Which picture goes with a post or a screen. A `Drawing` is a job for the painter."""

from functools import partial

import renderer
from bot.chat import lobby_buttons
from bot.chat.enclosures import Drawing, Enclosure
from bot.games.letters import Letter
from bot.store.games import Game
from bot.store.outbox import WITH_MAP
from rules import PublicView


def for_post(letter: Letter) -> Drawing | None:
    if letter.public is None:
        return None if letter.post.calls else lobby_buttons.drawing(letter.game)
    return board(letter.game, letter.public) if letter.post.kind in WITH_MAP else None


def board(game: Game, public: PublicView) -> Drawing:
    return partial(_map, renderer.Scene(public, game.title, {one: holder.name for one, holder in game.seats.items()}))


def _map(scene: renderer.Scene) -> Enclosure:
    return Enclosure("map.png", renderer.draw_map(scene), renderer.alt_text(scene))
