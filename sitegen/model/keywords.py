"""A field of keywords."""

import re

_COMMA = re.compile(r",(?![^()]{0,200}\))")


def parse_keywords(text: str) -> list[str]:
    """ReDIF asks for semicolons, and most archives use commas. Some use both."""
    groups = (
        [_COMMA.split(group) for group in text.strip(" ;.").split(";")] if text.strip(" ;.") else []
    )
    # Between semicolons, one comma may be part of a keyword: "Smith, Adam".
    parts = [p for g in groups for p in ([",".join(g)] if len(groups) > 1 and len(g) == 2 else g)]
    trimmed = [part.strip(" ,").rstrip(" ,.") for part in parts]
    # The full stop that ends the list goes; the one in `U.S.` stays.
    return [k + "." if re.search(r"\b\w\.\w$", k) else k for k in trimmed if k]
