"""Our own format for programs: a JSON object a line, a line a document."""

from sitegen.formats.jsonl.writer import line_of, write

__all__ = ["line_of", "write"]
