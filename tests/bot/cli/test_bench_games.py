import asyncio
from random import Random

import pytest

from bot.bench.load import games as load_games
from bot.bench.load.experts import ExpertsOpponent, create_solo_wars
from bot.bench.loopback.process import BotProcess
from bot.bench.loopback.stand_in import stand_in
from bot.bench.offline import offline_games
from rules.war import orders


async def test_a_war_that_ends_too_soon_for_the_load_benchmark_is_replaced(tmp_path, monkeypatch):
    lasting_order, endings = load_games.lasting_order, [orders.Resign]

    def order(state, random):
        return endings.pop()(state.public.turn) if endings else lasting_order(state, random)

    monkeypatch.setattr(load_games, "lasting_order", order)
    async with offline_games(tmp_path / "allout.db") as offline:
        games = await load_games.create_games(offline, 3, Random(0))
        assert (len(games), endings) == (3, [])
        for game in games:
            for move in game.moves:
                await offline.play(game.place, move.order)
            assert (await offline.state(game.place)).public.result is None


@pytest.mark.slow
async def test_the_experts_of_the_load_benchmark_play_their_round_in_the_real_bot(tmp_path):
    async with offline_games(tmp_path / "allout.db") as offline:
        wars = await create_solo_wars(offline, 1, Random(0))
    async with stand_in() as discord, BotProcess(discord, tmp_path / "allout.db") as bot:
        await bot.start()
        opponent = ExpertsOpponent(discord, wars)
        async with opponent.playing(), asyncio.timeout(150):
            while not opponent.rounds:  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        texts = [post.text for post in discord.world.channels[wars.places[0].channel_id].messages.values()]
        assert len(texts) > 1
        assert not bot.errors
