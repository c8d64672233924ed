"""Saved OAI-PMH replies, and what their Dublin Core means."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitegen.formats import oai
from sitegen.formats.reading import NO_HINTS
from tests.support.project import exported
from tests.support.repository import deleted, listed, record, reply

DEPOSIT = "2013-05-31T06:51:07Z"
THREE = listed(record(1), record(2), record(3))


def read(text):
    return oai.read(text if isinstance(text, bytes) else text.encode(), "saved.xml", NO_HINTS)


def document(**elements):
    (located,), problems = read(listed(record(7, **elements)))
    assert not problems
    return located.record


def test_a_saved_reply_in_the_content_folder_gives_its_papers(project):
    creators = ["García Márquez, Gabriel José", "Jane\n  Roe"]
    project.write("saved.xml", listed(record(1, creator=creators), deleted(2)))
    (paper,) = exported(project.content)
    assert [author["family"] for author in paper["authors"]] == ["García Márquez", "Roe"]


def test_the_key_is_the_identifier_and_only_a_repec_handle_is_a_handle():
    records = read(listed(record(1), record(2, identifier="RePEc:abc:wpaper:2"))).records
    assert [(r.line, r.key, r.record.handle) for r in records] == [
        (3, "oai:example.org:1", ""),
        (4, "oai:example.org:2", "RePEc:abc:wpaper:2"),
    ]


@pytest.mark.parametrize(
    ("dates", "published"),
    [
        ([DEPOSIT, DEPOSIT, "2012", "2013-05-31"], "2012"),
        ([DEPOSIT, "2013-05-31", "2012"], "2012"),
        ([DEPOSIT, "NO_RESTRICTION", "MONTHS_WITHHELD:1200", "2010-09"], "2010-09"),
        (["info:eu-repo/date/embargoEnd/2030-01-01", "2019"], "2019"),
        (["2008-03-31", "2014-12-23"], "2008-03-31"),
        ([DEPOSIT], None),
        ([DEPOSIT, "2015-01-01T05:00:00Z"], None),
        (["1928-05-18T08:00:00Z"], "1928-05-18"),
        (["2014-01-01T08:00:00Z"], "2014"),
    ],
)
def test_a_deposit_is_not_the_publication(dates, published):
    date = document(date=dates).date
    assert (date and date.as_iso()) == published


@pytest.mark.parametrize(
    ("elements", "urls", "doi"),
    [
        ({"identifier": "http://example.org/handle/1/7"}, ["http://example.org/handle/1/7"], ""),
        ({"identifier": "https://doi.org/10.1234/a"}, [], "10.1234/a"),
        (
            {"relation": ["http://example.org/7/", "10.1234/a"]},
            ["http://example.org/7/"],
            "10.1234/a",
        ),
        ({"relation": ["http://example.org/set", "http://example.net/7"]}, [], ""),
        ({"relation": ["10.1234/a", "10.1234/b"]}, [], ""),
        ({"identifier": ["http://example.org/", "http://example.org/7.png", "J.Phys.it"]}, [], ""),
    ],
)
def test_a_landing_page_or_a_doi_means_online(elements, urls, doi):
    found = document(**elements)
    assert ([file.url for file in found.files], found.doi) == (urls, doi)
    assert found.online == bool(urls or doi)


def test_the_abstract_is_no_remark_and_no_log_of_the_deposit():
    log = f"Submitted by Ann Clerk (ann@example.org) on {DEPOSIT} No. of bitstreams: 1" * 3
    abstract = "&lt;p&gt;We find that prices rise, and say why they do.&lt;/p&gt;"
    found = document(description=[log, "Economics", abstract, "Comment: 12 pages"])
    assert found.abstract.html == "We find that prices rise, and say why they do."


@pytest.mark.parametrize(
    ("subjects", "keywords", "jel"),
    [
        (["E52 - Monetary Policy", "Smith, Adam", "tax"], ("Smith, Adam", "tax"), ("E52",)),
        (["ddc:330", "E52", "money"], ("money",), ("E52",)),
        (["B12", "vitamins"], ("B12", "vitamins"), ()),
        (["tax, money"], ("tax", "money"), ()),
    ],
)
def test_subjects_are_keywords_or_jel_codes(subjects, keywords, jel):
    found = document(subject=subjects)
    assert (found.keywords, found.jel) == (keywords, jel)


def test_an_article_has_its_journal_and_its_restriction():
    found = document(
        type="info:eu-repo/semantics/article",
        source="Money; Vol. 3 No. 2 (2014); 1-10",
        rights="info:eu-repo/semantics/embargoedAccess",
    )
    assert (found.type, found.journal, found.volume) == ("article", "Money", "3")
    assert (found.issue, found.pages, found.restriction) == ("2", "1-10", "Embargoed access")


@pytest.mark.parametrize(
    "data",
    [
        f"<b>Notice</b>: x{THREE}<br />\n<b>Notice</b>: y",
        THREE.replace("Paper", "Pa\x0b&#27;&#x1B;per"),
        THREE.replace("UTF-8", "UTF-16").encode("utf-16"),
        THREE.replace("UTF-8", "UTF-16"),
        THREE.replace("UTF-8", "UTF-16") + " ",
        THREE.encode("utf-8-sig"),
    ],
)
def test_what_servers_and_editors_add_changes_nothing(data):
    assert read(data) == read(THREE)


@pytest.mark.parametrize(
    ("text", "count", "cause"),
    [
        (THREE[:-60], 2, "is cut off"),
        (THREE.replace("Paper 2", "R&D"), 1, "no well-formed XML"),
        (reply('<error code="badArgument">No such set</error>'), 0, '"badArgument": "No such set"'),
        (reply('<error code="noRecordsMatch"/>'), 0, "noRecordsMatch"),
        (reply("<Identify/>"), 0, "a reply to Identify"),
        (listed(deleted(1)), 0, "deleted"),
        (listed(record(1).replace("purl.org", "example.org")), 0, "no Dublin Core"),
        (
            listed(record(1, title="")).replace("</oai_dc", "<dc:type>a</dc:type></oai_dc"),
            0,
            "title",
        ),
        ("<!DOCTYPE html><p>Down for repairs", 0, "a web page"),
        ("", 0, "not an OAI-PMH reply"),
        (THREE.replace("?>", '?><!DOCTYPE a [<!ENTITY e "x">]>'), 0, "entities"),
    ],
)
def test_a_reply_that_falls_short_says_why(text, count, cause):
    records, (problem,) = read(text)
    assert len(records) == count
    assert cause in problem.message


@given(st.integers(0, len(THREE) - 1))
def test_a_reply_cut_anywhere_keeps_its_whole_records_and_says_so(length):
    records, problems = read(THREE[:length])
    assert len(records) == THREE[:length].count("</record>")
    assert problems


@given(st.dictionaries(st.sampled_from("date identifier relation subject".split()), st.text()))
def test_no_value_costs_the_record(elements):
    assert len(read(listed(record(1, **elements))).records) == 1
