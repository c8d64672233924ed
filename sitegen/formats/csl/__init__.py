"""CSL-JSON, the input of citation processors."""

from sitegen.formats.csl.writer import write

__all__ = ["write"]
