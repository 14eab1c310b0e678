"""Each thing that the app uses of Streamlit's insides. When one fails, see internals.py."""

import inspect
import re
from pathlib import Path

from streamlit.runtime import Runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import ScriptRunContext

from selviz.hosts.streamlit import internals

HOST = Path(internals.__file__).parent
SOURCES = " ".join(file.read_text() for file in (HOST / "page.css", *(HOST / "static").iterdir()))
# Shown only while a script is slow.
PASSING = {"stStatusWidget", "stStatusWidgetRunningIcon"}


def test_the_runtimes_methods_take_what_they_are_given():
    def parameters(function):
        return list(inspect.signature(function).parameters)[1:]

    assert (
        parameters(Runtime.is_active_session) == parameters(Runtime.close_session) == ["session_id"]
    )
    assert parameters(MemoryUploadedFileManager.remove_file) == ["session_id", "file_id"]
    assert {"session_id", "uploaded_file_mgr"} <= set(parameters(ScriptRunContext.__init__))


def test_only_one_module_imports_streamlits_runtime():
    users = {file.name for file in HOST.glob("*.py") if "streamlit.runtime" in file.read_text()}
    assert users == {"internals.py"}


def test_every_selector_and_address_is_still_in_use(tab):
    requests = []
    tab.page.on("request", lambda request: requests.append(request.url))
    file = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"x,y,label\n1,1,a\n2,2,b\n"}
    tab.open().panel("Your points").sidebar.locator("input[type=file]").set_input_files(file)
    tab.expect_points(2)
    assert any(internals.UPLOAD_PATH.search(address) for address in requests)
    assert any(address.endswith(internals.FIRST_REQUEST) for address in requests)
    assert tab.page.locator("[data-test-connection-state=CONNECTED]").count()
    assert tab.page.locator("[data-stale=false]").count()

    tab.page.locator("[aria-controls=stSidebar][aria-expanded=true]").dispatch_event("click")
    tab.page.get_by_test_id("stExpandSidebarButton").wait_for()
    ids = set(re.findall(r'data-testid="?(\w+)', SOURCES))
    assert [id for id in ids - PASSING if not tab.page.get_by_test_id(id).count()] == []
    scripts = (Path(inspect.getfile(Runtime)).parents[1] / "static").rglob("*.js")
    text = " ".join(file.read_text() for file in scripts)
    assert [id for id in PASSING if id not in text] == []
