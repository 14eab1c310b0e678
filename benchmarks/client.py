"""A browser without the browser: it holds both WebSockets, Streamlit's and the stage's."""

import asyncio
import json
import time

import msgspec
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from selviz.scene.links import pack
from selviz.scene.pages import path

PATIENCE = 120


class Answer(msgspec.Struct, rename="camel"):
    status: dict
    parts: dict[str, msgspec.Raw]
    replies_to: str | None


class Envelope(msgspec.Struct):
    answer: Answer | None = None
    rerun: bool = False
    text: str = ""


class Client:
    def __init__(self, url):
        self.url, self.number, self.parts, self.lines = url.replace("http", "ws", 1), 0, {}, []
        self.told = []

    async def open(self, page, scene=None):
        self.page = page
        self.streamlit = await self._connect("_stcore/stream", subprotocols=["streamlit"])
        session = await self._run_script()
        self.stage = await self._connect("selviz-stage")
        await self.stage.send(session)
        opening = {"query": f"scene={pack(page, scene)}" if scene else ""}
        await self.stage.send(json.dumps({"client": "test", "opening": opening}))
        await self._answer()
        return self

    async def send(self, *events):
        """One message and its answer. Returns the seconds between them."""
        numbered = [
            event | {"page": self.page, "number": self.number + offset}
            for offset, event in enumerate(events, start=1)
        ]
        self.number += len(events)
        start = time.perf_counter()
        await self.stage.send(json.dumps({"client": "test", "events": numbered}))
        while not await self._answer():
            pass
        return time.perf_counter() - start

    async def finish_work(self):
        while self.status["more"]:
            await self.send()

    def part(self, name):
        return msgspec.json.decode(self.parts[name])

    async def close(self):
        for line in self.lines:
            await line.close()

    async def _connect(self, route, **options):
        self.lines.append(
            await connect(f"{self.url}/{route}", max_size=None, proxy=None, **options)
        )
        return self.lines[-1]

    async def _run_script(self):
        """Returns the session's id."""
        request, session = BackMsg(), None
        request.rerun_script.page_name = path(self.page)
        await self.streamlit.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(await asyncio.wait_for(self.streamlit.recv(), PATIENCE))
            if data := message.delta.new_element.bidi_component.json:
                session = json.loads(data)["session"]
            if message.HasField("script_finished"):
                return session

    async def _answer(self):
        envelope = msgspec.json.decode(
            await asyncio.wait_for(self.stage.recv(), PATIENCE), type=Envelope
        )
        answer = envelope.answer
        if answer is None:
            self.told.append(envelope.text)
            return None
        self.status = answer.status
        self.parts |= answer.parts
        if envelope.rerun:
            await self._run_script()
        return answer.replies_to
