"""A message in, an answer out. It is plain Python, with no thread, socket or framework."""

from selviz.engine.engine import Engine
from selviz.engine.options import HostOptions

__all__ = ["Engine", "HostOptions"]
