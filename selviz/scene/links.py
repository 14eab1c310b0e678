"""A scene file packed into a link. See docs/reference/formats.md."""

import base64
import zlib

from selviz.sample import InputError
from selviz.scene.pages import path
from selviz.scene.scene import Scene
from selviz.scene.stored import MAX_SCENE_BYTES, read_scene_file, scene_file, stored_rows

MAX_LINK_LENGTH = 8_000
MAX_LINK_EXPANSION = 1_000_000


def pack(page: str, scene: Scene, level: int = 9) -> str:
    """The scene file as URL-safe text. zlib's checksum is what catches a damaged link."""
    return _url_safe(zlib.compress(scene_file(page, scene), level))


def unpack(token: str, limit: int = MAX_SCENE_BYTES) -> tuple[str, Scene]:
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
    return read_scene_file(content)


def link(root: str, page: str, scene: Scene) -> str:
    """The address that reopens the scene on the server at `root`."""
    # Packing a scene that cannot possibly fit would take seconds.
    hopeless = stored_rows(scene.data) > 10 * MAX_LINK_LENGTH
    address = "" if hopeless else f"{root.rstrip('/')}/{path(page)}?scene={pack(page, scene)}"
    if hopeless or len(address) > MAX_LINK_LENGTH:
        raise InputError(
            f"This scene is too big for a link, which is limited to {MAX_LINK_LENGTH:,} "
            "characters. Save it as a scene file instead."
        )
    return address


def read_link(token: str) -> tuple[str, Scene]:
    """The page and scene of a link's `scene` parameter."""
    if len(token) > MAX_LINK_LENGTH:
        raise InputError(f"This link is longer than the limit of {MAX_LINK_LENGTH:,} characters.")
    return unpack(token, MAX_LINK_EXPANSION)


def _url_safe(packed: bytes) -> str:
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")
