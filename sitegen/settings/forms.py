"""`[forms]` of `site.toml`."""

from msgspec import Struct


class Forms(Struct, frozen=True, forbid_unknown_fields=True):
    pass
