"""A picture and its slider as one HTML file that works offline. It is the stage itself."""

import base64
import json
import re
from dataclasses import replace

from selviz.engine import Engine
from selviz.hosts.streamlit.assets import ASSETS, STAGE
from selviz.views import wire
from selviz.views.picture import Notice

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>selviz</title>
<link rel="icon" href="data:,">
<style>body {{ margin: 14px 18px 0; background: #fff; }} {style}
.sv-root {{ --sv-height: calc(100dvh - 24px); }}</style>
<script src="{plotly}"></script>
<script type="importmap">{imports}</script>
<script type="application/json" id="answer">{parts}</script>
<script type="module">import "offline.js";</script>
</html>
"""


def animation(engine: Engine) -> str:
    picture, scene, state = engine.picture(), engine.state.scene, engine.state
    assert picture.slider is not None
    board = picture.board and replace(
        picture.board, editable=False, handles=(), tap=None, reports_hover=False
    )
    notices = [Notice(notice.text, alert=notice.alert) for notice in picture.notices]
    parts = wire.light_parts(replace(picture, board=board), scene.settings) | {
        "words": wire.words(picture.sentence, notices),
        "points": board and wire.points(board),
        "frames": wire.frames(picture.slider, board, state.hidden),
    }
    answer = {"status": {}, "names": list(parts), "parts": parts, "applied": {}, "effects": []}
    # A module at a data: address has no folder, so its imports go by name.
    modules = {
        file.name: _address(re.sub(rb'from "\.[^"]*/', b'from "', file.read_bytes()))
        for name, file in STAGE.items()
        if name.endswith(".js")
    }
    return PAGE.format(
        style=STAGE["stage/stage.css"].read_text(),
        plotly=_address(ASSETS["plotly.min.js"].read_bytes()),
        imports=json.dumps({"imports": modules}),
        parts=wire.encode(answer).decode().replace("<", "\\u003c"),
    )


def _address(script: bytes) -> str:
    return "data:text/javascript;charset=utf-8;base64," + base64.b64encode(script).decode()
