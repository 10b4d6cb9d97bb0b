"""The page, in a real Chromium at a phone's size."""

import asyncio
import shutil

import pytest
from playwright.async_api import async_playwright, expect

from tests.network.hosting import CODE, hosting, until

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.mark.skipif(not CHROMIUM, reason="The phone's page is not tested: chromium is not on PATH.")
async def test_a_phone_joins_plays_a_centipede_and_reloads_halfway():
    async with (
        hosting("centipede-1992", rounds=1, seconds=600) as host,
        async_playwright() as driver,
    ):
        browser = await driver.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = await browser.new_page(viewport={"width": 360, "height": 640}, has_touch=True)
        faults, fetched, name = [], set(), "<img src=x>"
        page.on("pageerror", faults.append)
        page.on("request", lambda request: fetched.add(request.url))
        expect.set_options(timeout=30_000)

        await page.goto(f"http://{host.address}/#WRONG")
        await page.keyboard.type(f"{name}\n")
        await expect(page.get_by_role("alert")).to_have_text("That is not the room's code.")
        await page.get_by_label("Code").fill(CODE.lower())
        await page.keyboard.press("Enter")
        await expect(page.get_by_text(name)).to_be_visible()
        partner = await host.phone("Bob")
        await host.start(2)
        me, button = host.room.players[0], page.get_by_role("button", name="Pass")
        passes = asyncio.create_task(partner.play(lambda news: 1))

        await button.tap()
        await until(lambda: me.moves == 1 and me in host.room.awaited)
        await page.reload()
        await expect(page.get_by_text(f"{name} Your role: P{me.seat + 1}")).to_be_visible()
        await expect(button).to_be_enabled()
        assert (await button.bounding_box())["height"] >= 48
        assert await page.evaluate("document.documentElement.scrollWidth") <= 360
        await expect(page.get_by_role("columnheader", name="You")).to_be_visible()
        await button.press("Space")
        await until(lambda: me.moves == 2)
        await page.get_by_role("button", name="Take").tap()

        move, score = ((5, "6.4"), (6, "12.8"))[me.seat]
        await expect(page.locator("[aria-live]").first).to_contain_text(f"You took at move {move}")
        await expect(page.get_by_text("Your score")).to_have_text(f"Your score {score}")
        await passes
        await browser.close()
    assert len(host.room.players) == 2 and not faults and fetched == {f"http://{host.address}/"}
