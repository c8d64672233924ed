"""A module a kind of source, over one polite fetcher.

A kind is `harvest(visit: Visit) -> None` in the module of its name. It stages the source's new
copy in `visit.copy`, or raises `HarvestError`, and then the last good copy stays.
"""
