from random import Random

from bot.bench.load import games as load_games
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
