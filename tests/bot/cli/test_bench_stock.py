from random import Random

from bot.bench import stock
from bot.bench.rehearsal import rehearsal
from rules.war import orders


async def test_a_war_that_ends_too_soon_for_the_load_benchmark_is_replaced(tmp_path, monkeypatch):
    lasting_order, endings = stock.lasting_order, [orders.Resign]

    def order(state, random):
        return endings.pop()(state.public.turn) if endings else lasting_order(state, random)

    monkeypatch.setattr(stock, "lasting_order", order)
    async with rehearsal(tmp_path / "allout.db") as stage:
        games = await stock.stock(stage, 3, Random(0))
        assert (len(games), endings) == (3, [])
        for game in games:
            for move in game.moves:
                await stage.play(game.place, move.order)
            assert (await stage.state(game.place)).public.result is None
