"""People as their pages see them."""

import sqlite3
from collections import Counter
from itertools import chain
from typing import NamedTuple

from msgspec import Struct, json

from sitegen.catalogue import keys
from sitegen.catalogue.database import AMONG, listed
from sitegen.catalogue.entry import Entry, newest_first
from sitegen.catalogue.lookups import Catalogue
from sitegen.catalogue.signatures import Details
from sitegen.model.kinship import family_word, given_words, kin, may_be_same
from sitegen.model.name import Name
from sitegen.model.records import Person

REGISTERED = "registered-people"

_MOST_KIN = 20
_LONGEST_FILINGS = 4000
"""A paper with a hundred authors makes no co-authors of them."""


class Profile(Struct, omit_defaults=True):
    """What is known of a page's person from elsewhere than their documents."""

    is_identified: bool = False
    records: list[Person] = []
    short_id: str = ""
    orcid: str = ""
    former_names: list[Name] = []
    edited: list[str] = []
    """The handles of series."""
    forwards: list[str] = []
    """The other pages that list documents under this name."""


class Works(NamedTuple):
    entries: list[Entry]
    names: list[str]
    """As labels."""
    details: list[Details]
    """The latest first."""
    by_name_alone: int
    coauthors: list[tuple[str, str, int]]
    """The slug, the label and the number of shared documents; the closest first."""


class Kin(NamedTuple):
    slug: str
    name: Name
    is_identified: bool


_PROFILE = json.Decoder(Profile)
_NO_PROFILE = Profile()
_WORKS = json.Decoder(tuple[list[Entry], list[str], list[Details], list[dict[str, str]]])
_SELECT_WORKS = f"""
    SELECT printf('[[%s],%s,[%s],[%s]]', group_concat(entry), json_group_array(DISTINCT label),
        group_concat((
            SELECT details FROM documents JOIN signatures ON id = record
            WHERE number = members.number AND label = members.label AND NOT EXISTS (
                SELECT 1 FROM credits
                WHERE number = members.number AND place = signatures.place AND page != ?2
            )
        )),
        group_concat(iif(length(filings) < {_LONGEST_FILINGS}, filings, NULL))
    )
    FROM members JOIN lines USING (number) JOIN filed USING (number) WHERE key = ?1
"""
_BY_NAME_ALONE = """
    SELECT count(*) FROM members WHERE key = ?1 AND NOT EXISTS (
        SELECT 1 FROM credits WHERE number = members.number AND page = ?2 AND is_identified
    )
"""


def profile_of(catalogue: Catalogue, slug: str) -> Profile:
    key = f"author:{slug}"
    rows = catalogue.select([key], "SELECT profile FROM people WHERE key = ?", key)
    return _PROFILE.decode(rows[0][0]) if rows else _NO_PROFILE


def registered_people(catalogue: Catalogue) -> list[tuple[str, Person]]:
    """Every Person record, after the slug of its page."""
    query = """SELECT key, profile FROM people WHERE instr(profile, '"records"') ORDER BY key"""
    rows = catalogue.select([REGISTERED], query)
    return [(keys.name_of(key), p) for key, data in rows for p in _PROFILE.decode(data).records]


def works_of(catalogue: Catalogue, slug: str, profile: Profile) -> Works:
    key = f"author:{slug}"
    ((data,),) = catalogue.select([key], _SELECT_WORKS, key, slug)
    entries, names, details, filings = _WORKS.decode(data)
    unsure = len(entries)
    if profile.is_identified:
        ((unsure,),) = catalogue.select([key], _BY_NAME_ALONE, key, slug)
    labels = filings[0] if len(filings) == 1 else dict(chain(*(each.items() for each in filings)))
    shared = Counter(chain(*filings)).most_common() if filings[1:] else [(k, 1) for k in labels]
    coauthors = [
        (other[7:], labels[other], count)
        for other, count in shared
        if other.startswith("author:") and other != key
    ]
    return Works(newest_first(entries), names, details[::-1], unsure, coauthors)


def kin_of(catalogue: Catalogue, slug: str, name: Name) -> list[Kin]:
    """The other pages whose names this person might bear."""
    own, given = kin(name), given_words(name.given)
    if given and len(given[0]) == 1:
        query = f"SELECT {_KIN} WHERE kin >= ?1 AND kin < ?1 || char(1114111) ORDER BY kin, key"
        rows = catalogue.select([f"kin:{own}*"], query, own)
    else:
        family = family_word(name.family)
        near = [f"{family} {given[0][0]}", f"{given[0]} {family}"] if given else [own, own]
        query = f"SELECT {_KIN} WHERE kin IN (?, ?, ?) ORDER BY kin, key"
        rows = catalogue.select([f"kin:{each}" for each in (own, *near)], query, own, *near)
    others = (
        Kin(key[7:], keys.labelled_name(label), bool(is_identified))
        for key, label, is_identified in rows
        if key[7:] != slug
    )
    return [other for other in others if may_be_same(name, other.name)][:_MOST_KIN]


_KIN = "key, label, is_identified FROM kin"


def relate(store: sqlite3.Connection, changed: set[str]) -> set[str]:
    """Keeps the table of kin true to the lists. Returns the keys that `kin_of` has to read anew."""
    among = (listed(sorted(key for key in changed if key.startswith("author:"))),)
    query = f"""
        SELECT key, lists.label, coalesce(json_extract(profile, '$.is_identified'), 0)
        FROM lists LEFT JOIN people USING (key) WHERE key {AMONG}
    """
    new = {(*row, kin(keys.labelled_name(row[1]))) for row in store.execute(query, among)}
    old = set(store.execute(f"SELECT * FROM kin WHERE key {AMONG}", among))
    store.executemany("DELETE FROM kin WHERE key = ?", [row[:1] for row in old - new])
    store.executemany("INSERT INTO kin VALUES (?, ?, ?, ?)", sorted(new - old))
    stems = {row[3] for row in old ^ new}
    initials = {stem[: stem.index(" ") + 2] + "*" for stem in stems if " " in stem}
    return {f"kin:{stem}" for stem in stems | initials}
