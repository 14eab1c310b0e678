"""The scripts that hosts send: the stage as one module, and plotly.js."""

import json
import re
from importlib.resources import files
from pathlib import Path

STYLE = Path(__file__).parents[1] / "stage" / "stage.css"

# The kinds of trace that our charts use, besides "scatter", which plotly.js always has.
TRACES = "bar", "heatmap"

# Our modules use only these two forms.
IMPORT = re.compile(r'^import (\{[^}]*\}) from "(\.[^"]+)";$', re.MULTILINE)
EXPORT = re.compile(r"^export ((?:class|const|(?:async )?function) (\w+))", re.MULTILINE)


def bundle(entry: Path) -> str:
    """One ES module with the entry's exports. Each module that it needs keeps its own scope."""
    names: dict[Path, str] = {}
    scopes: list[str] = []

    def linked(file: Path) -> str:
        source = file.read_text("utf-8")
        return IMPORT.sub(
            lambda found: f"const {found[1]} = {scope((file.parent / found[2]).resolve())};", source
        )

    def scope(file: Path) -> str:
        if file not in names:
            source = linked(file)
            exported = ", ".join(name for _, name in EXPORT.findall(source))
            names[file], body = f"module{len(names)}", EXPORT.sub(r"\1", source)
            scopes.append(
                f"const {names[file]} = (() => {{\n{body}return {{ {exported} }};\n}})();"
            )
        return names[file]

    last = linked(entry)
    return "\n".join([*scopes, last])


def plotly_script() -> bytes:
    """The plotly.js that is installed with plotly."""
    return (files("plotly") / "package_data" / "plotly.min.js").read_bytes()


def quick_plotly_script() -> bytes:
    """plotly.js sets up some fifty kinds of trace, and the page is frozen meanwhile.

    This one stops once it has ours, so it is for pages that hold no other charts.
    """
    until_ours = (
        b"(found,make)=>%s.every(name=>found.some(one=>one.name==name))?found:[...found,make()]"
        % json.dumps(TRACES).encode()
    )
    return re.sub(
        rb"\.register\((\[(?:[\w$]+\(\),?){20,}\])\)",
        lambda call: b".register(%s.reduce(%s,[]))" % (call[1].replace(b"()", b""), until_ours),
        plotly_script(),
    )
