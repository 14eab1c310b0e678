"""The stage's JavaScript and styles, and the installed plotly.js."""

import hashlib
from pathlib import Path

import plotly

import selviz
from selviz.hosts.plotly_js import quick_plotly_script

PACKAGE = Path(selviz.__file__).parent
# By their paths in the package, so that their imports of each other work in the browser.
STAGE = {
    file.relative_to(PACKAGE).as_posix(): file
    for folder in ("stage", "hosts/streamlit/static")
    for file in sorted((PACKAGE / folder).iterdir())
}
ASSETS = {name: file.read_bytes for name, file in STAGE.items()} | {
    "plotly.min.js": quick_plotly_script
}

# The folder's name changes with its contents, so that browsers may keep it for ever.
_contents = b"".join(file.read_bytes() for file in STAGE.values()) + plotly.__version__.encode()
FOLDER = f"selviz-{hashlib.sha256(_contents).hexdigest()[:12]}"

# A component's own code is sent again with every rerun, so it only loads the rest. That is in the
# folder that the page came from, whatever a proxy calls it. Safari fails if a module that awaits at
# its top level is imported twice at once, so only the function awaits.
_LOADER = f"""
const page = performance.getEntriesByType("navigation")[0]?.name ?? location.href;
const root = new URL("{FOLDER}/", page);
const loading = import(root + "hosts/streamlit/static/mount.js");
"""
STAGE_LOADER = (
    _LOADER
    + """
const style = Object.assign(document.createElement("link"), { rel: "stylesheet" });
const styled = new Promise((resolve) => (style.onload = style.onerror = resolve));
document.head.append(Object.assign(style, { href: root + "stage/stage.css" }));
export default async (component) => (await styled.then(() => loading)).render(component);
"""
)
TYPING = _LOADER + "export default async (component) => (await loading).renderTyping(component);"
