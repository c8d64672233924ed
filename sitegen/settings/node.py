"""`[node]` of `site.toml`."""

from msgspec import Struct


class Node(Struct, frozen=True, forbid_unknown_fields=True):
    pass
