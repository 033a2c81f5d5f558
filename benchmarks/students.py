"""Simulated students that speak the real protocols: HTTP, Streamlit's websocket, and frames."""

import asyncio
import json
import re
from dataclasses import dataclass, field
from time import perf_counter
from urllib.parse import urlencode

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from selection_lab.kit import Slider
from tests.browser.harness import ROOT

# The browser's own figures, so that the two cannot drift apart.
FRAMES_JS = (ROOT / "selection_lab/player/scripts/frames.js").read_text()
AHEAD, LOW_WATER, AROUND = (
    int(re.search(rf"const {name} = (\d+)", FRAMES_JS)[1])
    for name in ("AHEAD", "LOW_WATER", "AROUND")
)
DRAG_STOPS = 25
STOPS_A_TICK = 3  # the hand moves a stop a frame; waking less often spares the generator's CPU
PATIENCE = 20


@dataclass
class Tally:
    settled: list = field(default_factory=list)  # seconds from a release until its result is there
    answered: list = field(default_factory=list)  # seconds for each request
    errors: list = field(default_factory=list)
    samples: list = field(default_factory=list)  # (lesson, settings, slim frame), checked later


class Connection:
    """One kept-alive HTTP connection. A library's overhead would crowd out the server."""

    def __init__(self, port):
        self.port, self.streams, self.lock = port, None, asyncio.Lock()

    async def get(self, path):
        async with self.lock:
            self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
            reader, writer = self.streams
            writer.write(
                f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n\r\n".encode()
            )
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            if length := re.search(rb"content-length: (\d+)", head):
                body = await reader.readexactly(int(length[1]))
            else:
                body = b""
                while size := int(await reader.readline(), 16):
                    body += (await reader.readexactly(size + 2))[:-2]
                await reader.readline()
            if not head.startswith(b"http/1.1 200"):
                raise OSError(f"{path[:40]}: {head[:15]}")
            return body

    def close(self):
        if self.streams:
            self.streams[1].close()


class Student:
    def __init__(self, port, rng, tally):
        self.port, self.rng, self.tally = port, rng, tally
        self.http = Connection(port)
        self.socket = None
        self.cached = set()

    async def open(self, assets, page="", query=""):
        for path in assets:
            await self.http.get(path)
        self.socket = await connect(
            f"ws://127.0.0.1:{self.port}/_stcore/stream",
            subprotocols=["streamlit"],
            max_size=None,
            proxy=None,
            open_timeout=None,
            ping_interval=None,
            compression=None,
        )
        return await self.rerun(page_name=page, query_string=query)

    async def rerun(self, **state):
        """Run the script, and return what it drew."""
        message = BackMsg(rerun_script={**state, "cached_message_hashes": self.cached})
        await self.socket.send(message.SerializeToString())
        elements = []
        while True:
            answer = ForwardMsg.FromString(await self.socket.recv())
            if answer.metadata.cacheable:
                self.cached.add(answer.hash)
            if answer.delta.new_element.HasField("exception"):
                raise OSError("the page showed an exception")
            if answer.delta.HasField("new_element"):
                elements.append(answer.delta.new_element)
            if answer.WhichOneof("type") == "script_finished":
                return elements

    async def close(self):
        self.http.close()
        if self.socket:
            self.socket.transport.abort()


class LabStudent(Student):
    async def join(self, assets, lesson, view):
        self.lesson = lesson
        self.sliders = [each for each in view.controls if isinstance(each, Slider)]
        self.at = {each.name: self.rng.choice(list(each.stops)) for each in self.sliders}
        self.at["view"] = view.name
        drawn = await self.open(assets, lesson.slug, urlencode(self.at))
        if not any(element.HasField("slider") for element in drawn):
            raise OSError("the page did not draw")

    async def drag(self):
        """Follow frames.js: ask around the hand when it lands, and ahead of it as it moves."""
        slider = self.rng.choice(self.sliders)
        stops = list(slider.stops)
        here = stops.index(self.at[slider.name])
        way = 1 if here < len(stops) / 2 else -1
        end = min(max(here + way * DRAG_STOPS, 0), len(stops) - 1)
        arrived, asked, requests = {here: None}, set(), []

        def missing(places):
            return [
                i for i in places if 0 <= i < len(stops) and i not in arrived and i not in asked
            ]

        async def fetch(places):
            query = {"lesson": self.lesson.slug, "at": urlencode(self.at), "along": slider.name}
            query["stops"] = ",".join(stops[i] for i in places)
            start = perf_counter()
            body = await self.http.get(f"/frames?{urlencode(query)}")
            self.tally.answered.append(perf_counter() - start)
            arrived.update(zip(places, json.loads(body)["frames"], strict=False))
            asked.difference_update(places)

        def want(places):
            if places and sum(not request.done() for request in requests) < 2:
                asked.update(places)
                requests.append(asyncio.create_task(fetch(places)))

        want(missing(sorted(range(here - AROUND, here + AROUND + 1), key=lambda i: abs(i - here))))
        await asyncio.sleep(0.1)
        while here != end:
            here += way * min(STOPS_A_TICK, abs(end - here))
            if missing(here + way * i for i in range(LOW_WATER + 1)):
                want(missing(here + way * i for i in range(AHEAD + 1)))
            await asyncio.sleep(STOPS_A_TICK / 60)
        released = perf_counter()
        if end not in arrived:
            await asyncio.gather(*requests)
        if end not in arrived:
            await fetch([end])
        self.tally.settled.append(perf_counter() - released)
        await asyncio.gather(*requests)
        self.at[slider.name] = stops[end]
        if self.rng.random() < 0.2 and len(self.tally.samples) < 2000:
            self.tally.samples.append((self.lesson, dict(self.at), arrived[end]))


class PlainStudent(Student):
    async def join(self, assets, *_):
        self.sliders = [
            each.slider.id for each in await self.open(assets) if each.HasField("slider")
        ]

    async def drag(self):
        """Plain Streamlit hears only of the release."""
        values = {name: self.rng.randrange(1, 100) / 100 for name in self.sliders}
        widgets = [{"id": name, "double_array_value": {"data": [v]}} for name, v in values.items()]
        released = perf_counter()
        try:
            await self.rerun(widget_states={"widgets": widgets})
        finally:  # one who gives up has waited at least this long
            self.tally.settled.append(perf_counter() - released)
