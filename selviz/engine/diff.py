"""Sends the browser only the parts of a picture that it does not already have."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from msgspec import Raw

from selviz.picture.wire import encode


@dataclass(frozen=True)
class LazyPart:
    """A costly part, made again only when one of its inputs is another object."""

    inputs: tuple[object, ...]
    make: Callable[[], Any]


@dataclass
class DiffSender:
    """One for each connection. Its answers arrive in order, so it knows what the browser has."""

    parts: dict[str, Any] = field(default_factory=dict)
    contents: dict[str, bytes] = field(default_factory=dict)

    def has(self, name: str, part: object) -> bool:
        sent = self.parts.get(name)
        if isinstance(part, LazyPart) and isinstance(sent, LazyPart):
            return list(map(id, part.inputs)) == list(map(id, sent.inputs))
        return part is sent

    def changes(self, parts: dict[str, Any]) -> dict[str, Raw]:
        contents = {
            name: self.contents[name]
            if self.has(name, part)
            else encode(part.make() if isinstance(part, LazyPart) else part)
            for name, part in parts.items()
        }
        sent, self.parts, self.contents = self.contents, parts, contents
        return {name: Raw(new) for name, new in contents.items() if new != sent.get(name)}
