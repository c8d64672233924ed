"""`[sharing]` of `site.toml`."""

from msgspec import Struct


class Sharing(Struct, frozen=True, forbid_unknown_fields=True):
    pass
