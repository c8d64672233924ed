"""RIS, and the tagged text of the Web of Science."""

from sitegen.formats.ris.writer import entry, write

__all__ = ["entry", "write"]
