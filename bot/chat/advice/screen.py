"""The screen that answers "Ask the computer". It has no button that gives an order."""

from dataclasses import replace
from functools import partial

from bot.chat.advice import standard, war
from bot.chat.messages.controls import Screen
from bot.chat.panels.home import ASK_THE_COMPUTER
from bot.chat.panels.routing import Handler, Tap
from rules.standard.engine import STANDARD
from rules.standard.events import Stepped
from rules.war.engine import WAR
from rules.war.events import Moved

_EXPLAINERS = {WAR.name: war.explain, STANDARD.name: standard.explain}
_MOVES = (Moved, Stepped)
_FOOTNOTE = "-# Nothing was played. It saw only what you see, and the odds are estimates."


async def _advice(tap: Tap) -> Screen:
    player, _, _ = await tap.seated()
    advice = await tap.services.adviser.advise(player)
    steps, reasons = await tap.services.workers.run(partial(_EXPLAINERS[player.engine], advice))
    steps = [f"{step[0].upper()}{step[1:]}." for step in steps]
    listed = [f"{number}. {step}" for number, step in enumerate(steps, start=1)] if steps[1:] else steps
    blocks = [
        "### 🤖 In your place, the computer would",
        *listed,
        "**Why**",
        *(f"- {one}" for one in reasons),
        _FOOTNOTE,
    ]
    if not any(isinstance(event, _MOVES) for event in advice.events):
        return Screen(blocks)
    game = replace(player.game, title=f"Advice · {player.game.title}")
    after = replace(advice.after.public, turn=player.status.turn, round=player.status.round)
    drawing = tap.bot.presenter(player).plan_map(game, after, player.public, advice.events)
    return Screen(blocks, file=await tap.bot.render_queue.draw(game, drawing))


SCREENS: dict[str, Handler] = {ASK_THE_COMPUTER.route.screen: _advice}
