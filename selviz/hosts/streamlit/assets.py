"""The stage's JavaScript and styles, and the installed plotly.js."""

import hashlib
from importlib.resources import files
from pathlib import Path

import plotly

import selviz
from selviz.scene.pages import PAGES

PACKAGE = Path(selviz.__file__).parent
# By their paths in the package, so that their imports of each other work in the browser.
STAGE = {
    file.relative_to(PACKAGE).as_posix(): file
    for folder in ("stage", "hosts/streamlit/static")
    for file in sorted((PACKAGE / folder).iterdir())
}
ASSETS = STAGE | {"plotly.min.js": files("plotly") / "package_data" / "plotly.min.js"}

# The folder's name changes with its contents, so that browsers may keep it for ever.
_contents = b"".join(file.read_bytes() for file in STAGE.values()) + plotly.__version__.encode()
FOLDER = f"selviz-{hashlib.sha256(_contents).hexdigest()[:12]}"

# A component's own code is sent again with every rerun, so it only loads the rest.
LOADER = f"""
const root = location.pathname.replace(/(\\/({"|".join(PAGES)}))?\\/?$/, "/{FOLDER}/");
const style = Object.assign(document.createElement("link"), {{ rel: "stylesheet" }});
const styled = new Promise((resolve) => (style.onload = resolve));
document.head.append(Object.assign(style, {{ href: root + "stage/stage.css" }}));
const mount = import(location.origin + root + "hosts/streamlit/static/mount.js");
const [stage] = await Promise.all([mount, styled]);
export default stage.render;
"""
