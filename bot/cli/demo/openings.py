"""Begin the tutorial and the games that the first screen offers, by the commands and taps that people use."""

import simcord

from bot.cli.demo.simulation import DemoError, Simulation, Visit
from bot.cli.simulate.halves import Halves

_TITLES = {Halves.BOTH: "Both halves", Halves.WAR: "The war", Halves.STANDARD: "Scythe"}


async def begin_tutorial(simulation: Simulation) -> simcord.ChannelHandle:
    """Give /tutorial as the first player, in the server's channel."""
    async with simulation.turn():
        await simulation.players[0].slash(simulation.home, "tutorial")
    return simulation.home


async def begin_game(simulation: Simulation, halves: Halves, *, two_people: bool) -> simcord.ChannelHandle:
    """Begin a game in a new thread, with the first player as Rusviet against the computer or the second player."""
    host, home = simulation.players[0], simulation.home
    async with simulation.turn():
        threads = len(home.threads)
        if two_people:
            opened = await host.slash(home, "game new", halves=halves.value, title=f"{_TITLES[halves]} for two")
        else:
            opened = await host.slash(home, "game solo", halves=halves.value, faction="rusviet")
        if len(home.threads) == threads:
            raise DemoError(opened.response.content if opened.response else "The bot did not answer.")
        thread = home.threads[-1]
        if two_people:
            await _tap_through(simulation, Visit(host, thread), "Join", "Rusviet")
            await _tap_through(simulation, Visit(simulation.players[1], thread), "Join", "Saxony")
            await _tap_through(simulation, Visit(host, thread), "Start", "Start the")
        return thread


async def _tap_through(simulation: Simulation, visit: Visit, *labels: str) -> None:
    """Tap the newest button that has each label in turn, and then dismiss the private replies."""
    for label in labels:
        buttons = [
            (message.id, button["custom_id"])
            for message in simulation.messages(visit)
            for row in message.components
            for button in row["components"]
            if label in button.get("label", "")
        ]
        if not buttons:
            raise DemoError(f'The lobby has no "{label}" button. Go on by hand in its thread.')
        message_id, custom_id = buttons[-1]
        await visit.player.click(simulation.message(visit, message_id), custom_id=custom_id)
    for message in simulation.messages(visit):
        if message.is_ephemeral:
            simulation.backend.delete_message(message.channel_id, message.id)
