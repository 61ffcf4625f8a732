"""Describe the picture of a season's standings. Workers import this, so it must not import discord.py."""

from functools import partial

import renderer
from bot.chat.messages.pictures import Attachment, Drawing, Renderer
from bot.chat.seasons.wording import finalists, name_of, stage
from bot.games.types import Season, Stage, season_standings


def standings_picture(season: Season) -> Drawing:
    state = season.state
    marked, meaning = finalists(state)
    lines = [
        renderer.StandingsLine(
            name_of(season, line.player),
            line.points,
            line.wins,
            {number: (score.faction, score.points) for number, score in line.scores.items()},
            finalist=line.player in marked,
            left=line.left,
            adjusted=bool(line.adjustment),
        )
        for line in season_standings(state)
    ]
    champion = name_of(season, state.champion) if state.stage is Stage.OVER and state.champion else None
    return partial(_draw, renderer.Standings(season.title, stage(state), state.terms.rounds, lines, meaning, champion))


def _draw(standings: renderer.Standings, draw: Renderer) -> Attachment:
    name = f"standings.{renderer.POST_SUFFIX}"
    return Attachment(name, draw.standings(standings), renderer.standings_alt_text(standings))
