"""A field of keywords."""

import re
from functools import lru_cache

from sitegen.model.handle import author_slug
from sitegen.model.words import fold, unpaired

_COMMA = re.compile(r",(?![^()]{0,200}\))")
_SIGN = re.compile(r"(?<=[\w+])[+#](?!\w)")
_SIGN_NAMES = {"+": " plus", "#": " sharp"}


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


@lru_cache(maxsize=2**15)
def keyword_slug(keyword: str) -> str:
    """Case, accents and punctuation do not split a keyword, but C, C++ and C# are three."""
    folded = unpaired(fold(_SIGN.sub(lambda sign: _SIGN_NAMES[sign[0]], keyword)))
    return folded and author_slug(folded)
