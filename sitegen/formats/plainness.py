"""A quick look for text that needs no escaping, which is most of any catalogue."""

import re
import unicodedata

_ORDINARY = bytes(byte for byte in range(0x20, 0x7F) if chr(byte) not in "$&<\\`")
# Markup, and what `repaired` may take for mojibake, Mac punctuation or a ligature.
_DOUBTFUL = re.compile("[\x00-\x7fÃÐÑÓÕ\ufb00-\ufb06]|[\xc2-\xf4][^\xc0-\xff]")


def is_plain(text: str) -> bool:
    """Whether the readers, spacing aside, find nothing to decode or mend in it or any part of it.

    It may say no where they find nothing. A test holds its yes to `RichText.from_source`.
    """
    if not (rest := text.encode().translate(None, _ORDINARY).decode()):
        return True
    return (
        rest.isprintable()
        and not _DOUBTFUL.search(rest)
        and unicodedata.is_normalized("NFC", rest)
        and not any(map(unicodedata.combining, rest))
    )
