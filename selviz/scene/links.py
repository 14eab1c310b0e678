"""A scene file or a lesson file packed into a link. See docs/reference/formats.md."""

import base64
import zlib

from selviz.sample import InputError
from selviz.scene.pages import path
from selviz.scene.scene import Scene
from selviz.scene.stored import MAX_SCENE_BYTES, read_scene_file, scene_file, stored_rows

MAX_LINK_LENGTH = 8_000
MAX_LINK_EXPANSION = 1_000_000


def pack(page: str, scene: Scene | bytes, level: int = 9) -> str:
    """The scene's file, or a lesson file, as URL-safe text. zlib's checksum catches damage."""
    content = scene if isinstance(scene, bytes) else scene_file(page, scene)
    return _url_safe(zlib.compress(content, level))


def unpack(token: str) -> tuple[str, Scene]:
    return read_scene_file(_content(token, MAX_SCENE_BYTES))


def link(root: str, page: str, scene: Scene | bytes) -> str:
    """The address that reopens the scene, or a lesson file, on the server at `root`."""
    # Packing a scene that cannot possibly fit would take seconds.
    hopeless = isinstance(scene, Scene) and stored_rows(scene.data) > 10 * MAX_LINK_LENGTH
    # A static site's root ends in a slash. Some hosts drop the query when they add one to a page.
    folder = path(page) + "/" * (root.endswith("/") and bool(path(page)))
    address = "" if hopeless else f"{root.rstrip('/')}/{folder}?scene={pack(page, scene)}"
    if hopeless or len(address) > MAX_LINK_LENGTH:
        noun = "scene" if isinstance(scene, Scene) else "lesson"
        raise InputError(
            f"This {noun} is too big for a link, which is limited to {MAX_LINK_LENGTH:,} "
            f"characters. Save it as a {noun} file instead."
        )
    return address


def read_link(token: str) -> tuple[str, Scene]:
    return read_scene_file(link_content(token))


def link_content(token: str) -> bytes:
    """The file in a link's `scene` parameter."""
    if len(token) > MAX_LINK_LENGTH:
        raise InputError(f"This link is longer than the limit of {MAX_LINK_LENGTH:,} characters.")
    return _content(token, MAX_LINK_EXPANSION)


def _content(token: str, limit: int) -> bytes:
    inflater = zlib.decompressobj()
    try:
        packed = base64.urlsafe_b64decode(token + "==")
        content = inflater.decompress(packed, limit + 1)
    except (ValueError, zlib.error):
        packed = content = b""
    if len(content) > limit:
        raise InputError(f"This link expands to more than the limit of {limit:,} bytes.")
    if not inflater.eof or inflater.unused_data or _url_safe(packed) != token:
        raise InputError("This link was cut off or altered on its way. Ask for the whole of it.")
    return content


def _url_safe(packed: bytes) -> str:
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")
