"""What lets a lesson name a part of a picture, however the part is worded."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Part:
    # Saved lessons hold it, so it never changes. Parts of one sort may share it.
    id: str = field(default="", kw_only=True)
