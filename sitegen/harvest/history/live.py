"""The published site, asked for its history."""

import hashlib
import secrets
import socket
from urllib.parse import quote, urlsplit

import msgspec

from sitegen.catalogue.history import layout
from sitegen.catalogue.history.editions import DamagedError, entries_in
from sitegen.catalogue.history.layout import Index, Part
from sitegen.catalogue.register import Entries
from sitegen.formats.reading import MAX_FILE_BYTES
from sitegen.harvest.errors import FetchError, HarvestError
from sitegen.harvest.fetcher import Fetcher
from sitegen.harvest.limits import Limits
from sitegen.harvest.network import Network
from sitegen.harvest.over_http import proxy_for
from sitegen.publish import manifest

_INDEX_BYTES = 2**23


class NoIndexError(HarvestError):
    """Nothing shows that a history was ever published there, which does not prove that none was."""


class VacantError(NoIndexError):
    """There is no such host, or it says that it has no such site."""


class Published(msgspec.Struct, frozen=True):
    index: Index
    digest: str
    """Of the index, and so of all the history."""


class _Versioned(msgspec.Struct):
    version: int


class LiveSite:
    """Each method gives a whole answer, or raises `HarvestError`."""

    def __init__(self, base_url: str, network: Network, limits: Limits) -> None:
        self.url, self._network = base_url, network
        self._fetcher = Fetcher(base_url, network, limits, base_url)

    def close(self) -> None:
        self._fetcher.close()

    def published(self) -> Published:
        url = self.url + layout.INDEX
        try:
            data = self.fresh(layout.INDEX, _INDEX_BYTES)
            version = msgspec.json.decode(data, type=_Versioned).version
        except FetchError as error:
            kind = VacantError if self._is_vacant(error) else NoIndexError
            raise kind(error.reason, url) from None
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise NoIndexError("The reply is not the register's index.", url) from None
        if version > layout.VERSION:
            raise HarvestError("A newer sitegen published it.", url, remedy="Upgrade sitegen.")
        try:
            index = msgspec.json.decode(data, type=Index)
        except (msgspec.DecodeError, UnicodeError):
            raise HarvestError("The register's index is damaged.", url) from None
        return Published(index, hashlib.sha256(data).hexdigest())

    def entries(self, parts: list[Part]) -> Entries:
        try:
            return entries_in([self.verified(p.path, p.sha256) for p in parts], self.url)
        except DamagedError:
            reason = "The register is damaged, or from a newer sitegen."
            raise HarvestError(reason, self.url + layout.FOLDER) from None

    def fresh(self, path: str, limit: int = MAX_FILE_BYTES) -> bytes:
        """With a query that no cache on the way has seen."""
        return self._get(path, secrets.token_hex(4), limit)

    def verified(self, path: str, digest: str) -> bytes:
        data = self._get(path, digest[:8], MAX_FILE_BYTES)
        if hashlib.sha256(data).hexdigest() != digest:
            raise HarvestError("The file is not the one that its index lists.", self.url + path)
        return data

    def _get(self, path: str, query: str, limit: int) -> bytes:
        try:
            return self._fetcher.get(f"{self.url}{quote(path)}?{query}", limit=limit).data
        except FetchError as error:
            error.url = self.url + path
            raise

    def _is_vacant(self, error: FetchError) -> bool:
        if not error.is_gone:
            return not error.status and self._has_no_name()
        try:
            self.fresh(manifest.INDEX)
        except FetchError as other:
            return other.is_gone
        return False

    def _has_no_name(self) -> bool:
        try:
            self._network.locate(urlsplit(self.url).hostname or "")
        except (socket.gaierror, ValueError):
            return not proxy_for(self.url)
        return False
