"""The list of files that a browser keeps in order to search without a network."""

import hashlib
from collections.abc import Iterator

from sitegen.model.site_file import SiteFile
from sitegen.search.layout import PORTAL_PAGE, part

OFFLINE_FOLDERS = ("search", "static/", "index.html", "resolve.html", PORTAL_PAGE)
"""What their paths start with: `search` takes in the search page and its help too."""

_NOT_NEEDED = ("search/lunr.json", "search/offline.js", "search/offline-size.js")


def offline_list(files: list[tuple[str, str, int]]) -> Iterator[SiteFile]:
    needed = [(path, digest[:16], size) for path, digest, size in files if path not in _NOT_NEEDED]
    digests = {path: digest for path, digest, _ in needed}
    version = hashlib.sha256("".join(digests.values()).encode()).hexdigest()[:16]
    yield part("offline", {"version": version, "files": digests})
    # Apart from the list, so that stating the size costs a reader next to nothing.
    yield part("offline-size", {"bytes": sum(size for _, _, size in needed), "version": version})
