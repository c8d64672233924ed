"""A `[[target]]` of `site.toml`."""

from msgspec import Struct


class Target(Struct, frozen=True, forbid_unknown_fields=True):
    pass
