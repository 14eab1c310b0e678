"""The board in a notebook."""

from selviz.hosts.notebook.making import board
from selviz.hosts.notebook.widget import BoardWidget

__all__ = ["BoardWidget", "board"]
