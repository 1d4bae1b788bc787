"""Drives the system's Firefox by WebDriver BiDi. Playwright needs a newer or a patched build."""

import asyncio
import json
import os
import signal
from contextlib import asynccontextmanager, suppress
from itertools import count

import aiohttp

from tests.web.console.browsers import installed

QUIET = {
    "app.normandy.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,  # no DNS over HTTPS either
    "toolkit.telemetry.enabled": False,
    "toolkit.telemetry.unified": False,
}
ENTER = "\ue007"
# The first that shows and has these words; in an open dialog, that one's.
FIND = """(selector, words) => {
    const within = document.querySelector("dialog[open]") ?? document;
    const found = document.readyState === "complete" && [...within.querySelectorAll(selector)].find(
        (it) => it.checkVisibility() && !it.closest("[data-request]")
            && new RegExp(words).test(it.textContent.trim()));
    if (found) found.scrollIntoView({ block: "nearest" });
    return found || null;
}"""


class CommandError(Exception):
    pass


class Tab:
    def __init__(self, socket, url, errors):
        self._socket, self._url, self._errors = socket, url, errors
        self._numbers = count()
        self._here = {}

    async def open(self):
        await self._send("session.new", capabilities={})
        await self._send("session.subscribe", events=["log.entryAdded"])
        self._here = {
            "context": (await self._send("browsingContext.create", type="tab"))["context"]
        }
        size = {"width": 1440, "height": 860}
        await self._send("browsingContext.setViewport", viewport=size, **self._here)

    async def goto(self, path):
        url = self._url + path
        await self._send("browsingContext.navigate", url=url, wait="complete", **self._here)

    async def find(self, selector, words=""):
        """Waits for it. `words` is a regular expression."""
        call = {
            "functionDeclaration": FIND,
            "arguments": [{"type": "string", "value": it} for it in (selector, words)],
            "awaitPromise": False,
            "target": self._here,
        }
        async with asyncio.timeout(30):
            while True:
                with suppress(CommandError):  # the page was left meanwhile
                    found = (await self._send("script.callFunction", **call))["result"]
                    if found["type"] == "node":
                        return {"sharedId": found["sharedId"]}
                await asyncio.sleep(0.05)

    async def click(self, selector, words=""):
        origin = {"type": "element", "element": await self.find(selector, words)}
        move = {"type": "pointerMove", "x": 0, "y": 0, "origin": origin}
        clicks = [{"type": it, "button": 0} for it in ("pointerDown", "pointerUp")]
        await self._act("pointer", [move, *clicks])

    async def press(self, name):
        await self.click("button, a", f"^{name}$")

    async def type(self, selector, text):
        await self.click(selector)
        keys = [{"type": it, "value": key} for key in text for it in ("keyDown", "keyUp")]
        await self._act("key", keys)

    async def _act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        await self._send("input.performActions", actions=[source], **self._here)

    async def _send(self, method, **params):
        number = next(self._numbers)
        await self._socket.send_json({"id": number, "method": method, "params": params})
        while (message := await self._socket.receive_json()).get("id") != number:
            if message["params"]["level"] == "error":
                self._errors.append(message["params"]["text"])
        if message["type"] == "error":
            raise CommandError(f"{method}: {message['message']}")
        return message["result"]


@asynccontextmanager
async def firefox(url, profile, errors):
    """Gives a tab. The errors of its scripts go to `errors`."""
    preferences = (f'user_pref("{name}", {json.dumps(it)});\n' for name, it in QUIET.items())
    (profile / "user.js").write_text("".join(preferences))
    process = await asyncio.create_subprocess_exec(
        installed("firefox-esr", "firefox"),
        *("--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"),
        env=os.environ | {"HOME": str(profile), "MOZ_CRASHREPORTER_DISABLE": "1"},
        start_new_session=True,
    )
    try:
        server = profile / "WebDriverBiDiServer.json"
        while not (server.exists() and server.read_text()):
            assert process.returncode is None
            await asyncio.sleep(0.05)
        address = "ws://{ws_host}:{ws_port}/session".format_map(json.loads(server.read_text()))
        async with aiohttp.ClientSession() as http, http.ws_connect(address) as socket:
            tab = Tab(socket, url, errors)
            await tab.open()
            yield tab
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        await process.wait()
