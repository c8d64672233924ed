"""One vote for each address and question or paper. A vote's id is a keyed hash of the two."""

import hashlib
import hmac
import os
import re
import secrets
import unicodedata
from collections import defaultdict

from msgspec import structs

from sitegen.atomic import write
from sitegen.catalogue.decisions import Ballot
from sitegen.errors import SitegenError
from sitegen.inbox.folder import Inbox
from sitegen.inbox.submissions import Submission, UnfitError

KEY_VARIABLE = "SITEGEN_INBOX_KEY"

_ADDRESS = re.compile(r"([^\s@+]+)(?:\+[^\s@]*)?@([^\s@]+?)\.?")


class NoKeyError(SitegenError):
    """A vote cannot be told from those that have been counted."""


class Voters:
    def __init__(self, inbox: Inbox, *, may_change_key: bool) -> None:
        self._inbox, self._file = inbox, inbox.private / "key"
        self._may_change_key = may_change_key or not inbox.decisions.key
        kept = self._file.read_bytes() if self._file.exists() else b""
        self._key = (os.fsencode(os.environ.get(KEY_VARIABLE, "")) or kept).strip()
        self._recognised: set[bytes] = set()
        self._by_stamp: dict[str, list[str]] = defaultdict(list)
        for id, decision in inbox.decisions.decided.items():
            if decision.ballot and decision.ballot.stamp:
                self._by_stamp[decision.ballot.stamp].append(id)

    def take(self, vote: Submission, ballot: Ballot, address: str) -> bool:
        """Whether it is new. An address's first vote stands."""
        inbox, voter = self._inbox, f"{ballot.about}\n{_mailbox(address)}".encode()
        if not self._has_key():
            if ballot.stamp in self._by_stamp or voter in self._recognised:
                self._recognised.add(voter)
                return False
            raise NoKeyError(
                f"The key for votes is missing, or is not this site's. Copy it to {self._file} or"
                f" set {KEY_VARIABLE}, and import again. If it is lost, import with --new-key, and"
                " name the earlier exports too: a voter who is in none of them could vote again."
            )
        id = "v" + hmac.new(self._key, voter, "sha256").hexdigest()[:15]
        ballot = structs.replace(ballot, key=inbox.decisions.key)
        if id in inbox.received or id in inbox.decisions.decided or self._rekeyed(ballot, id):
            return False
        inbox.received[id] = structs.replace(vote, ballot=ballot)
        return True

    def _has_key(self) -> bool:
        decisions = self._inbox.decisions
        if self._may_change_key:
            if not self._key:
                self._key = secrets.token_hex().encode()
                write(self._file, self._key + b"\n")
            if len(self._key) < 32:
                raise SitegenError("The key for votes must have at least 32 random characters.")
            decisions.key, self._may_change_key = _fingerprint(self._key), False
        return _fingerprint(self._key) == decisions.key

    def _rekeyed(self, ballot: Ballot, id: str) -> bool:
        """A vote that was decided under a lost key gets its id under this one."""
        decided, candidates = self._inbox.decisions.decided, self._by_stamp.get(ballot.stamp, [])
        while candidates:
            old = decided[former := candidates.pop()]
            if old.ballot and old.ballot.key != ballot.key:
                rekeyed = structs.replace(old.ballot, key=ballot.key)
                decided[id] = structs.replace(decided.pop(former), ballot=rekeyed)
                self._inbox.received.pop(former, None)
                return True
        return False


def _fingerprint(key: bytes) -> str:
    return hashlib.sha256(key).hexdigest()[:8]


def _mailbox(address: str) -> str:
    """Case, a `+tag` and Gmail's dots make no other address."""
    found = _ADDRESS.fullmatch(unicodedata.normalize("NFKC", address).strip().casefold())
    if not found:
        raise UnfitError("The vote has no e-mail address.")
    name, domain = found.groups()
    is_gmail = domain in ("gmail.com", "googlemail.com")
    return f"{name.replace('.', '')}@gmail.com" if is_gmail else f"{name}@{domain}"
