"""The demo's page in Chromium, at the width of a phone, against the real `allout demo`."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="the demo's page needs `chromium` on PATH")]


class Phone:
    def __init__(self, page):
        self.page = page
        self.newest = page.locator(".message").last

    async def idle(self):
        await self.page.wait_for_selector("body[data-busy=false]")

    async def click(self, selector):
        await self.page.locator(selector).last.click()
        await self.idle()

    async def tap(self, label):
        await self.click(f'.message button:has-text("{label}")')

    async def command(self, name):
        await self.page.fill("#text", f"/{name}")
        await self.click(f'#picker [data-command="{name}"]')

    async def in_view(self, locator):
        box, feed = await locator.bounding_box(), await self.page.locator("#feed").bounding_box()
        return feed["y"] - 1 <= box["y"] and box["y"] + box["height"] <= feed["y"] + feed["height"] + 1


@pytest.fixture
def address():
    command = [Path(sys.executable).with_name("allout"), "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as demo:
        try:
            yield re.search(r"http://\S+", demo.stdout.readline())[0]
        finally:
            demo.terminate()
        assert (demo.stdout.read(), demo.wait()) == ("Press Ctrl+C to stop. Nothing is kept.\n", 0)


@pytest.fixture
async def phone(address):
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright, await playwright.chromium.launch(executable_path=CHROMIUM) as browser:
        page, faults = await browser.new_page(viewport={"width": 390, "height": 780}), []
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
        await page.goto(address)
        await (phone := Phone(page)).idle()
        yield phone
        assert not faults
        assert await page.evaluate("document.documentElement.scrollWidth") == 390


async def test_two_people_see_their_panels_a_true_deadline_and_a_map_that_enlarges(phone):
    page = phone.page
    await page.get_by_label("A second player").check()
    await phone.click("[data-halves=war]")
    assert await phone.newest.locator("time").first.inner_text() == "in 24 hours"
    assert await phone.in_view(page.locator(".picture").last)

    await phone.tap("Deploy")
    assert "Rusviet" in await page.locator(".message.private").inner_text()
    assert await phone.in_view(page.locator(".message.private"))

    await phone.click(".picture")
    await page.locator("#zoom img").evaluate("image => image.decode()")
    assert (await page.locator("#zoom img").bounding_box())["width"] > 2 * 390
    await phone.click("#zoom-close")

    await page.select_option("#viewer", label="Second player")
    await phone.idle()
    assert await page.locator(".message.private").count() == 0
    await phone.tap("Deploy")
    assert "Saxony" in await page.locator(".message.private").inner_text()

    await page.request.post(page.url + "say", data={"text": "Sent from elsewhere"})
    await page.get_by_text("Sent from elsewhere").wait_for()
    assert await phone.in_view(phone.newest)


async def test_commands_take_suggestions_and_files_and_an_export_downloads(phone):
    page = phone.page
    await phone.command("rules")
    await page.fill("#fields [name=topic]", "comb")
    await phone.click('#fields .suggestions button:text-matches("^Combat · ")')
    await phone.click("#submit")
    assert "is fought when you attack" in await page.locator("#messages").inner_text()

    await phone.click("#new-game")
    await phone.click("[data-halves=war]")
    await phone.command("game export")
    async with page.expect_download() as download:
        await phone.click(".file")
    await phone.click("#new-game")
    await phone.command("game new")
    export = await download.value
    file = {"name": export.suggested_filename, "mimeType": "text/plain", "buffer": (await export.path()).read_bytes()}
    await page.set_input_files("#fields [name=file]", file)
    await page.fill("#fields [name=title]", "From my export")
    await phone.click("#submit")
    await phone.click(".message [data-place]")
    assert await page.locator("#places [aria-current=true]").inner_text() == "↳ From my export"

    await page.locator("#text").press_sequentially("/dance")
    await page.press("#text", "Enter")
    assert await page.get_by_role("alert").inner_text() == "There is no command /dance."


async def test_selects_and_forms_reach_the_bot(phone):
    page = phone.page
    await phone.command("game new")
    await page.select_option("#fields [name=here]", label="Yes")
    await phone.click("#submit")
    await phone.tap("Settings")
    start = page.locator('.message select[aria-label="Start"]')
    await start.select_option(await start.locator("option", has_text="guided").get_attribute("value"))
    await phone.idle()
    await phone.tap("Who played?")
    await page.locator("#form").get_by_label("Rusviet").check()
    await page.locator("#form").get_by_label("Saxony").check()
    await page.locator("#fields [type=radio]").first.check()
    await phone.click("#submit")
    assert not await page.locator("#form").is_visible()
    await phone.tap("Saxony")
    await phone.tap("Enter position")
    await phone.tap("Pieces")
    await page.locator("#fields :is(textarea, input:not([type]))").first.wait_for()
    assert (await page.inner_text("#form-title")).startswith("Saxony")


async def test_the_first_offer_is_the_tutorial_whose_first_step_is_played_in_view(phone):
    page = phone.page
    assert (await page.locator("#welcome button").first.inner_text()).startswith("Learn by playing")
    await phone.click("#tutorial")
    await phone.tap("The war")
    assert "1 of 10" in await phone.newest.inner_text()
    await phone.newest.locator(".picture").evaluate("image => image.decode()")
    assert await phone.in_view(phone.newest.get_by_text("1 of 10"))
    assert await phone.in_view(phone.newest.locator(".row").last)

    await phone.tap("Try it")
    await phone.tap("Hint")
    for _ in ("Deploy", "Spread over my gates", "Seal it"):
        await phone.tap("👉")
    assert "Well done" in await phone.newest.inner_text()
    await phone.tap("Next")
    assert "2 of 10" in await phone.newest.inner_text()
    assert await page.locator(".message").count() == await page.locator(".message.private").count() == 1


async def test_a_panel_with_a_tall_picture_shows_both_its_words_and_its_buttons(phone):
    await phone.click("[data-halves=standard]")
    await phone.tap("Take my turn")
    await phone.tap("Move")
    panel = phone.page.locator(".message.private")
    assert await phone.in_view(panel)
    assert 270 <= (await panel.locator(".picture").bounding_box())["width"] < 360
