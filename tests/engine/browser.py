"""A stand-in for the stage and its storage, so that the engine can be tested without a browser."""

import json
from base64 import b64encode

from selviz.engine import Engine, HostOptions
from selviz.engine.engine import read_message
from selviz.engine.rendering import Renderer
from selviz.engine.state import State
from selviz.scene.links import pack
from tests.engine.storage import Storage

REACH = (0.2, 0.2)


def flattened(controls):
    return [each for one in controls for each in (one, *flattened(one["children"]))]


class Tab:
    """`shared` is the browser's lasting storage, which tabs may have in common."""

    def __init__(
        self, page="agreement", scene=None, query="", shared=None, renderer=None, **options
    ):
        self.shared, self.own, self.options = {} if shared is None else shared, {}, options
        self.number, self.effects, self.renderer = 0, [], renderer
        # How many of other tabs' records the engine has been told of.
        self.told = 0
        self.load(page, scene, query)

    def load(self, page=None, scene=None, query=""):
        """A reload, a restart of the server, or following a link in the same tab."""
        page = page or self.page
        options = HostOptions(sends_controls=True, **self.options)
        self.engine, self.parts = Engine(State(page), self.renderer or Renderer(), options), {}
        work = {name: text for name, text in self.shared.items() if name.startswith("work-")}
        loaded = self.own | work if self.own else dict(self.shared)
        self.storage = Storage(self.shared, loaded)
        query = f"?scene={pack(page, scene)}" if scene else query
        return self.exchange({"opening": {"records": loaded, "query": query}}).finish()

    def exchange(self, message):
        text = json.dumps({"client": "test"} | message)
        self.answer = answer = json.loads(self.engine.answer(read_message(text)))
        self.status = answer["status"]
        self.parts = {name: (self.parts | answer["parts"])[name] for name in answer["names"]}
        self.effects += answer["effects"]
        if {"type": "EraseBackup"} in answer["effects"]:
            self.shared.clear()
        records = {name[7:]: part for name, part in self.parts.items() if name[:7] == "backup:"}
        self.own = {name: one["text"] for name, one in records.items() if one["scope"] != "browser"}
        return self.tell(self.storage.save(records))

    def tell(self, kept):
        self.told += len(kept)
        for fields in kept:
            self.send("kept", **fields)
        return self

    def focus(self):
        return self.tell(self.storage.catch_up()).finish()

    def send(self, type, **fields):
        self.number += 1
        event = {"type": type, "page": self.page, "number": self.number} | fields
        return self.exchange({"events": [event]})

    def finish(self):
        while self.status["more"]:
            self.exchange({})
        return self

    def do(self, type, **fields):
        return self.send(type, **fields).finish()

    def stroke(self, type, **fields):
        return self.send(type, **fields).do("end")

    def add(self, x, y, label=1):
        return self.stroke("add", at=(x, y), label=label, zoom=1)

    def set(self, id, value=None):
        return self.do("set", id=id, value=value)

    def give(self, id, content, name="file.csv"):
        """A file, to a control or, without an id, dropped on the stage."""
        content = content.encode() if isinstance(content, str) else content
        return self.do("open", id=id, name=name, content=b64encode(content).decode())

    def preset(self, name):
        return self.set("points:start", name)

    def press(self, id):
        return self.do("press", id=id)

    def slide(self, value):
        return self.do("slide", setting=self.parts["slider"]["setting"], value=value)

    def go(self, page):
        return self.do("visit", to=page)

    @property
    def page(self):
        return self.status["page"]

    @property
    def scene(self):
        return self.engine.state.scene

    @property
    def points(self):
        return self.parts["layers"]["count"]

    @property
    def readouts(self):
        moving = self.parts["slider"]["now"]["readouts"] if "slider" in self.parts else []
        return {one["label"]: one["value"] for one in (*moving, *self.parts["readouts"])}

    @property
    def controls(self):
        """By id: the view's, and those inside the open panel."""
        shown = flattened(self.parts["controls"]["controls"])
        return {one["id"]: one for one in shown if one["kind"] not in ("panel", "section")}

    @property
    def said(self):
        """The words of the open panel's notes and problems."""
        shown = flattened(self.parts["controls"]["controls"])
        return " ".join(
            one["label"] for one in shown if one["kind"] in ("note", "problem", "question")
        )

    @property
    def actions(self):
        words = self.parts["words"]
        buttons = [action for notice in words["notices"] for action in notice["actions"]]
        return [action["id"] for action in (*buttons, *words["steps"])]

    @property
    def notices(self):
        return " ".join(notice["text"] for notice in self.parts["words"]["notices"])
