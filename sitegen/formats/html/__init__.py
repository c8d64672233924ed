"""Web pages: their text, their tags, and lists of papers."""
