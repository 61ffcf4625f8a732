"""The requests that the page makes, each on behalf of one player in one channel."""

from urllib.parse import quote

import simcord
from aiohttp import web
from pydantic import BaseModel, Field

from bot.cli.demo import commands
from bot.cli.demo.feed import feed
from bot.cli.demo.openings import begin_game, begin_tutorial
from bot.cli.demo.simulation import DemoError, Simulation, Visit
from bot.cli.simulate.halves import Halves

_PICTURES = ("image/jpeg", "image/png", "image/gif", "image/webp")


class _Where(BaseModel):
    viewer: int = 0
    place: int | None = None
    count: int = Field(default=30, gt=0)
    known: str = ""


class _Opening(BaseModel):
    halves: Halves
    two_people: bool = False


class _Tap(BaseModel):
    message: int
    custom_id: str
    values: list[str] | None = None  # of a select


class _Answers(BaseModel):
    values: dict[str, str | list[str]]


class _Command(BaseModel):
    name: str
    options: dict[str, str | commands.Upload] = {}
    focused: str = ""


class _Chat(BaseModel):
    text: str = Field(min_length=1, max_length=2000)


class Api:
    """The player and the channel are in each request's query, and the rest in its JSON body."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation

    def routes(self, prefix: str) -> list[web.RouteDef]:
        actions = (self.begin, self.tutorial, self.tap, self.submit, self.command, self.suggest, self.say)
        return [
            web.get(prefix + "feed", self.feed),
            web.get(prefix + "commands", self.commands),
            web.get(prefix + r"files/{message:\d{1,20}}/{file}/{name}", self.file),
            *(web.post(prefix + action.__name__, action) for action in actions),
        ]

    async def feed(self, request: web.Request) -> web.Response:
        where = _Where.model_validate(dict(request.query))
        return web.json_response(feed(self._simulation, self._visit(request), where.count, where.known))

    async def commands(self, request: web.Request) -> web.Response:
        return web.json_response(commands.catalog(self._simulation, self._visit(request)))

    async def file(self, request: web.Request) -> web.Response:
        """Serve an attachment's bytes as the bot sent them."""
        message = self._simulation.message(self._visit(request), int(request.match_info["message"]))
        file = next((one for one in message.attachments if str(one.id) == request.match_info["file"]), None)
        if file is None:
            raise DemoError("That file is not here any more.")
        picture = file.content_type in _PICTURES
        shown = "inline" if picture else "attachment"
        return web.Response(
            body=self._simulation.backend.cdn.get(file.url),
            content_type=file.content_type if picture else "application/octet-stream",
            headers={
                "Content-Disposition": f"{shown}; filename*=UTF-8''{quote(file.filename)}",
                "Cache-Control": "private, max-age=86400, immutable",
            },
        )

    async def begin(self, request: web.Request) -> web.Response:
        opening = _Opening.model_validate_json(await request.read())
        thread = await begin_game(self._simulation, opening.halves, two_people=opening.two_people)
        return web.json_response({"place": str(thread.id)})

    async def tutorial(self, request: web.Request) -> web.Response:
        channel = await begin_tutorial(self._simulation)
        return web.json_response({"place": str(channel.id)})

    async def tap(self, request: web.Request) -> web.Response:
        visit, tap = self._visit(request), _Tap.model_validate_json(await request.read())
        async with self._simulation.turn():
            message = self._simulation.message(visit, tap.message)
            if all(one.get("custom_id") != tap.custom_id for row in message.components for one in row["components"]):
                raise DemoError("That message has changed. Look again, and tap once more.")
            if tap.values is None:
                return self._answer(visit, await visit.actor.click(message, custom_id=tap.custom_id))
            return self._answer(visit, await visit.actor.select(message, tap.values, custom_id=tap.custom_id))

    async def submit(self, request: web.Request) -> web.Response:
        visit, answers = self._visit(request), _Answers.model_validate_json(await request.read())
        async with self._simulation.turn():
            if (form := self._simulation.forms.get(visit.player.id)) is None:
                raise DemoError("No form is open.")
            return self._answer(visit, await visit.actor.submit_modal(form, answers.values))

    async def command(self, request: web.Request) -> web.Response:
        visit, command = self._visit(request), _Command.model_validate_json(await request.read())
        async with self._simulation.turn():
            return self._answer(
                visit, await commands.send_command(self._simulation, visit, command.name, command.options)
            )

    async def suggest(self, request: web.Request) -> web.Response:
        visit, command = self._visit(request), _Command.model_validate_json(await request.read())
        async with self._simulation.turn(quietly=True):
            choices = await commands.suggest(self._simulation, visit, command.name, command.focused, command.options)
        return web.json_response(choices)

    async def say(self, request: web.Request) -> web.Response:
        visit, chat = self._visit(request), _Chat.model_validate_json(await request.read())
        async with self._simulation.turn():
            await (
                visit.player.send(visit.channel, chat.text) if visit.channel.guild else visit.player.send_dm(chat.text)
            )
        return web.json_response({})

    def _visit(self, request: web.Request) -> Visit:
        where = _Where.model_validate(dict(request.query))
        return self._simulation.visit(where.viewer, where.place)

    def _answer(self, visit: Visit, result: simcord.InteractionResult) -> web.Response:
        """Hand the page the form that the bot has opened, if any. It reads all other answers from the feed."""
        if not result.acknowledged:
            raise DemoError("The bot did not answer. The terminal may say why.")
        if result.modal:
            self._simulation.forms[visit.player.id] = result
        return web.json_response({"form": result.modal})
