"""A department's list of papers, read by CSS selectors."""

FIELDS = (
    *("record", "title", "authors", "editors", "date", "number", "abstract", "keywords", "jel"),
    *("doi", "url", "language", "publisher", "series", "journal", "volume", "issue", "pages"),
)
"""`record` selects each paper, and the others select within it."""
