"""Lunr's English stemmer and stop words, as lunr.js has them."""

from functools import lru_cache

from lunr.stemmer import PorterStemmer
from lunr.stop_word_filter import WORDS

STOP_WORDS: frozenset[str] = frozenset(WORDS)


class _Stemmer(PorterStemmer):  # type: ignore[misc]  # lunr.py has no type annotations
    def step1c(self) -> None:
        """lunr.js turns a final y into i only after a consonant: `money`, but `polici`."""
        word: str = self.b[: self.k + 1]
        if len(word) > 2 and word[-1] == "y" and word[-2] not in "aeiou":
            self.b: str = word[:-1] + "i"


@lru_cache(maxsize=2**17)
def stem(word: str) -> str:
    """Only English is stemmed, so a word in another script or with a digit stays whole."""
    return str(_Stemmer().stem(word)) if word.isascii() and word.isalpha() else word
