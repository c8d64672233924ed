"""BibTeX and biblatex."""

from sitegen.formats.bibtex.writer import entry, write

__all__ = ["entry", "write"]
