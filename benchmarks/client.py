"""A browser without the browser: it holds both WebSockets, Streamlit's and the stage's."""

import asyncio
import json
import time
from urllib.error import HTTPError
from urllib.request import Request

import msgspec
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

from selviz.scene.links import pack
from selviz.scene.pages import path
from tests.browser.driver import LOCAL

PATIENCE = 120


class Answer(msgspec.Struct, rename="camel"):
    status: dict
    parts: dict[str, msgspec.Raw]
    replies_to: str | None
    effects: list[dict]


class Envelope(msgspec.Struct):
    answer: Answer | None = None
    rerun: bool = False
    text: str = ""


class Client:
    def __init__(self, url):
        self.url, self.number, self.parts, self.lines = url.replace("http", "ws", 1), 0, {}, []
        self.address, self.told, self.effects, self.uploaders, self.errors = url, [], [], {}, []

    async def open(self, page, scene=None):
        self.page = page
        self.streamlit = await self._connect("_stcore/stream", subprotocols=["streamlit"])
        await self._run_script()
        assert not self.errors, self.errors
        self.stage = await self._connect("selviz-stage")
        await self.stage.send(self.session)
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

    async def upload(self, label, name, content):
        """Through the sidebar's uploader, until its script has run. Returns the errors shown."""
        request = BackMsg()
        request.file_urls_request.session_id = self.owner
        request.file_urls_request.file_names.append(name)
        await self.streamlit.send(request.SerializeToString())
        urls = (await self._from_streamlit("file_urls_response")).file_urls_response.file_urls[0]
        try:
            await asyncio.to_thread(self._put, urls.upload_url, name, content)
        except HTTPError as refusal:
            return [refusal.read().decode()]
        widget = WidgetState(id=self.uploaders[label])
        widget.file_uploader_state_value.uploaded_file_info.add(
            name=name, size=len(content), file_id=urls.file_id, file_urls=urls
        )
        await self._run_script(widget)
        await self.send()
        return self.errors

    async def download(self, id, seconds=PATIENCE):
        """Returns how many bytes came within that time, unpacked or not."""

        def fetch(address):
            request = Request(f"{self.address}/{address}", headers={"Accept-Encoding": "gzip"})
            size, stop = 0, time.monotonic() + seconds
            with LOCAL.open(request, timeout=PATIENCE) as response:
                while time.monotonic() < stop and (piece := response.read(2**20)):
                    size += len(piece)
            return size

        await self.send({"type": "set", "id": f"share:{id}"})
        return await asyncio.to_thread(fetch, self.effects.pop()["address"])

    def _put(self, route, name, content):
        with LOCAL.open(f"{self.address}/_stcore/health") as health:
            cookie = health.headers["Set-Cookie"].partition(";")[0]
        head = f'--~~\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
        body = [head.encode(), content, b"\r\n--~~--\r\n"]
        headers = {
            "Cookie": cookie,
            "X-Xsrftoken": cookie.partition("=")[2],
            "Content-Type": "multipart/form-data; boundary=~~",
            "Content-Length": str(sum(map(len, body))),
        }
        LOCAL.open(Request(self.address + route, body, headers, method="PUT"), timeout=PATIENCE)

    def part(self, name):
        return msgspec.json.decode(self.parts[name])

    async def close(self):
        for line in self.lines:
            await line.close()

    async def _connect(self, route, **options):
        self.lines.append(
            await connect(
                f"{self.url}/{route}", max_size=None, max_queue=None, proxy=None, **options
            )
        )
        return self.lines[-1]

    async def _run_script(self, *widgets):
        request = BackMsg()
        request.rerun_script.page_name = path(self.page)
        request.rerun_script.widget_states.widgets.extend(widgets)
        await self.streamlit.send(request.SerializeToString())
        self.errors = []
        await self._from_streamlit("script_finished")

    async def _from_streamlit(self, awaited):
        while True:
            message = ForwardMsg.FromString(await asyncio.wait_for(self.streamlit.recv(), PATIENCE))
            element = message.delta.new_element
            if owner := message.new_session.initialize.session_id:
                self.owner = owner
            if data := element.bidi_component.json:
                self.session = json.loads(data)["session"]
            if element.HasField("file_uploader"):
                self.uploaders[element.file_uploader.label] = element.file_uploader.id
            if element.alert.format == element.alert.ERROR or element.HasField("exception"):
                self.errors.append(element.alert.body or "An exception")
            if message.HasField(awaited):
                return message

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
        self.effects += answer.effects
        if envelope.rerun:
            await self._run_script()
        return answer.replies_to
