"""A `[[mirror]]` of `site.toml`."""

from msgspec import Struct


class Mirror(Struct, frozen=True, forbid_unknown_fields=True):
    pass
