"""Dates, JEL codes and addresses."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitegen.model.date import Date, DoubtfulDateError, parse_date, parse_month
from sitegen.model.jel import parse_jel
from sitegen.model.url import file_address, parse_doi, web_address


@pytest.mark.parametrize(
    ("written", "iso"),
    [
        ("2004", "2004"),
        ("200405", "2004-05"),
        ("20040517", "2004-05-17"),
        ("2004-5-7", "2004-05-07"),
        ("2004/05/17", "2004-05-17"),
        ("2004-05-17T10:00:00Z", "2004-05-17"),
        ("2004-05-00", "2004-05"),
        ("17/05/2004", "2004-05-17"),
        ("05/17/2004", "2004-05-17"),
        ("03.04.2005", "2005-04-03"),
        ("05/2004", "2004-05"),
        ("May 17th, 2004", "2004-05-17"),
        ("17 Sept. 2004", "2004-09-17"),
        ("Spring 2004", "2004"),
    ],
)
def test_a_date_keeps_its_precision(written, iso):
    assert parse_date(written).as_iso() == iso


@pytest.mark.parametrize(
    ("written", "certain"),
    [
        ("03/04/2005", Date(2005)),
        ("2003-13-45", Date(2003)),
        ("2003-02-30", Date(2003, 2)),
        ("022", None),
        ("1999-2001", None),
    ],
)
def test_a_doubtful_date_is_never_guessed(written, certain):
    with pytest.raises(DoubtfulDateError) as doubt:
        parse_date(written)
    assert doubt.value.certain == certain


@given(st.text("0123456789-/. May", max_size=12))
def test_whatever_is_read_as_a_date_reads_back(text):
    with suppress(DoubtfulDateError):
        date = parse_date(text)
        assert parse_date(date.as_iso()) == parse_date(str(date)) == date


def test_months():
    written = ["June", "Seprember", "September-December", "July (18 July 2018)", "03", "13", "Fall"]
    assert [parse_month(each) for each in written] == [6, 9, 9, 7, 3, 0, 0]


@pytest.mark.parametrize(
    ("written", "codes"),
    [
        ("E30, E62; e63.", ["E30", "E62", "E63"]),
        ("F230 J 50 and C1, D", ["F23", "J50", "C1", "D"]),
        ("013,\xa0EO, E30, E30", ["O13", "E0", "E30"]),
        ("A study of crisis management", []),
    ],
)
def test_jel_codes(written, codes):
    assert parse_jel(written)[0] == codes


@pytest.mark.parametrize(
    ("written", "url"),
    [
        ("hhttp://example.org/a", "http://example.org/a"),
        ("https: https://example.org/a", "https://example.org/a"),
        ("example.org/a.pdf", "http://example.org/a.pdf"),
        ("HTTP://example.org/a b.pdf?x=1&amp;y=50%", "http://example.org/a%20b.pdf?x=1&y=50%25"),
        ("ftp://anonymous:me@example.org/a", "ftp://example.org/a"),
        ("http://пример.рф/", "http://пример.рф/"),
        ('http://example.org/"><script>', "http://example.org/%22%3E%3Cscript%3E"),
        ("Files\\2004\\a b.pdf", "files/2004/a%20b.pdf"),
        ("files/../site.toml", ""),
        ("files/%2e%2e/site.toml", ""),
        ("javascript:alert(1)//http://example.org", ""),
        ("data:text/html,x", ""),
        ("file:///C:/paper.pdf", ""),
        ("paper.pdf", ""),
        ("paper.ps", ""),
        ("On request from the author", ""),
    ],
)
def test_only_web_addresses_and_our_own_files_become_links(written, url):
    assert file_address(written) == url


@given(
    st.lists(
        st.sampled_from(
            ["http:", "//", "a.org", "/", " ", "%", "#", "&amp;", "@", "é", "javascript:"]
        )
    ).map("".join)
)
def test_mending_an_address_twice_changes_nothing(text):
    url = web_address(text)
    assert web_address(url) == url
    assert url == "" or url.startswith("http://")


def test_dois():
    written = ["10.1234/a(b)", "doi: 10.1234/a", "https://doi.org/10.1234/%61.", "10.1162/"]
    assert [parse_doi(each) for each in written] == ["10.1234/a(b)", "10.1234/a", "10.1234/a", ""]
