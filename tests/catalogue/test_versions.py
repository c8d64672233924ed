"""The rules: what a status says, and which documents match."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitegen.catalogue.versions.matching import Match, Work, match
from sitegen.catalogue.versions.status import parse_status
from sitegen.model.date import Date
from sitegen.model.name import parse_name
from sitegen.model.records import Authorship, Document
from sitegen.model.text import RichText

TITLE = "Labour Markets and the Price of Cod"


def work(title=TITLE, authors="Jane Roe; Al Poe", kind="article", year=2005, abstract="", **more):
    people = tuple(Authorship(parse_name(name)) for name in authors.split("; "))
    handle = f"RePEc:abc:{more.pop('series', kind)}:1"
    text = {"title": RichText(title), "abstract": RichText(abstract)}
    return Work.of(Document(handle, type=kind, authors=people, date=Date(year), **text, **more))


def verdict(preprint, other):
    found = match(preprint, other, [preprint, other])
    assert found == match(other, preprint, [preprint, other])
    return found and (found.doubt or "same")


@pytest.mark.parametrize(
    ("text", "stage", "target"),
    [
        ("Published in Nature, 2004", "published", ""),
        ("published as: Unpublished Letters, accepted at last", "published", ""),
        ("Revised version published in Nature", "published", ""),
        ("Опубликовано в журнале", "published", ""),
        ("Forthcoming in Nature", "forthcoming", ""),
        ("Published in Nature (forthcoming)", "forthcoming", ""),
        ("To be published in Nature", "forthcoming", ""),
        ("Accepted, doi:10.1234/a", "forthcoming", "https://doi.org/10.1234/a"),
        ("Unpublished", "", ""),
        ("Not yet published", "", ""),
        ("Submitted to Nature, doi:10.1234/a", "", ""),
        ("Draft, see https://example.org/a", "", ""),
        ("Published in J (https://doi.org/10.1234/S0(99)1).", "published", "https://doi.org/10.1234/S0(99)1"),
        ("Nature 3, DOI: 10.1234/a.", "published", "https://doi.org/10.1234/a"),
        ("Published as https://example.org/forthcoming/10.1234/a", "published", "https://example.org/forthcoming/10.1234/a"),
        ("Published as RePEc:abc:journl:v:1:p:2-3.", "published", "RePEc:abc:journl:v:1:p:2-3"),
        ("Published as astro.preprint.stsci/12", "published", "astro.preprint.stsci/12"),
    ],
)  # fmt: skip
def test_what_a_status_says(text, stage, target):
    status = parse_status(text)
    assert (status.stage, status.url or status.handle) == (stage, target)


PIECES = [*"().,<> \"'x", "Published as ", "doi:", "10.1234/", "www.", "http://", "javascript:"]


@given(st.lists(st.sampled_from([*PIECES, "RePEc:a:b:"])))
def test_a_status_gives_no_address_but_a_web_address(parts):
    url = parse_status("".join(parts)).url
    assert not url or url.startswith(("http://", "https://"))


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (work("LABOR-MARKETS & THE PRICE OF COD (Revised 2004)"), "same"),
        (work(authors="Poe, A.; Roe, J."), "same"),
        (work(authors="Jane Roe; Al Poe; New Comer"), "same"),
        (work(kind="paper", series="other"), "same"),
        (work(kind="paper"), "they are in one series"),
        (work(authors="Jane Roe; A One; B Two; C Three"), "their authors differ"),
        (work(year=2020), "they are many years apart"),
        (work(abstract="Wholly other matters."), "same"),
        (work(authors="Jane Roe", abstract="Wholly other matters."), "their abstracts differ"),
        (work(f"{TITLE}: Evidence from Skarvay Island"), "their titles differ"),
        (work(authors="John Roe"), None),
        (work(kind="software"), None),
        (work(f"{TITLE}: Comment"), None),
        (work(f"{TITLE}, 2004"), None),
    ],
)
def test_a_preprint_against_others(other, expected):
    assert verdict(work(kind="paper", abstract="Wages follow catches."), other) == expected


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Introduction", "Introduction"),
        (
            "Editor's Introduction to the Special Issue",
            "Editor's Introduction to the Special Issue",
        ),
        ("", ""),
        (f"{TITLE}, Part I", f"{TITLE}, Part II"),
        (f"{TITLE}: Comment", f"{TITLE}: Reply"),
        (f"{TITLE}: A Comment", f"Reply to {TITLE}: A Comment"),
    ],
)
def test_these_are_not_even_doubtful(one, other):
    assert verdict(work(one, kind="paper"), work(other)) is None


def test_anonymous_is_no_author_in_common():
    assert verdict(work(authors="Anonymous", kind="paper"), work(authors="Anonymous")) is None


def test_a_column_is_not_the_publication_of_a_paper():
    paper, columns = work(kind="paper"), [work(year=2005), work(year=2006)]
    assert match(paper, columns[0], [paper, *columns]) == Match("the title recurs in a series")
    columns.append(work(year=2007))
    assert match(columns[0], columns[1], columns) is None
