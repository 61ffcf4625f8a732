import aiohttp

from bot.cli.demo import demo_page
from bot.cli.simulate.halves import Halves


def players(scene):
    return sorted(scene.names[faction] for faction in scene.public.turn_order)


async def test_the_demo_serves_a_page_with_a_solo_war_and_touches_no_real_database(
    fakes, scenes, monkeypatch, tmp_path
):
    monkeypatch.setattr("bot.cli.demo.wire", lambda settings, clock: fakes.bot(settings))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ALLOUT_DATABASE", str(tmp_path / "real.db"))
    async with demo_page(0) as url, aiohttp.ClientSession() as session, session.get(url) as page:
        assert url.startswith("http://127.0.0.1:")
        assert (page.status, page.content_type) == (200, "text/html")
    assert players(scenes[-1]) == ["Easy computer", "You"]
    assert not list(tmp_path.iterdir())


async def test_the_demo_begins_both_halves_against_the_computer(fakes, scenes, monkeypatch):
    monkeypatch.setattr("bot.cli.demo.wire", lambda settings, clock: fakes.bot(settings))
    fakes.play_passively()
    async with demo_page(0, Halves.BOTH):
        assert players(scenes[-1]) == ["Easy computer", "You"]
        assert scenes[-1].public.factions["rusviet"].objectives_held == 2
