import json

from tests.support.formats import Read, names

RIS = """Provider: Someone

TY  - RPRT
TI  - A title that is
  wrapped
AU  - Roe,J.
AU  - World Bank
PY  - 2004
DA  - 2004/05//Spring
T2  - Working Papers
SN  - 04-1
KW  - money
*prices
N1  - secret
AB  - secret no more
UR  - https://example.org/1     U2  - secret
L1  - internal-pdf://12/Roe 2004.pdf
ID  - 17
ER  -
TY  - CHAP
T1  - Second
Y1  - 1999///
SP  - 1
EP  - 20
ER  -
"""


def test_ris():
    read = Read(".ris", "\ufeff" + RIS.replace("\n", "\r\n").replace("secret no more", "Short"))
    paper, chapter = read.documents
    assert (read.titles, read.problems) == (["A title that is wrapped", "Second"], [])
    assert [(located.line, located.key) for located in read.located] == [(3, "17"), (20, "")]
    assert names(paper.authors) == ["Roe, J.", "World Bank"]
    assert (paper.series_name, paper.number) == ("Working Papers", "04-1")
    assert paper.keywords == ("money", "prices")
    assert read.located[0].local_files == ("internal-pdf://12/Roe 2004.pdf",)
    assert (chapter.type, chapter.pages, read.dates()) == ("chapter", "1-20", ["2004-05", "1999"])
    assert "secret" not in repr(read.documents)


def test_a_record_without_its_end_is_kept_and_reported():
    read = Read(".ris", RIS.replace("ER  -\n", ""))
    assert (len(read.titles), read.faults) == (2, [("damaged-file", 3), ("damaged-file", 19)])


def test_web_of_science():
    read = Read(
        ".ris",
        "FN Clarivate\nVR 1.0\nPT J\nAU Roe, J\n   Doe, B\nAF Roe, Jane\n   Doe, Bo\n"
        "TI One\n   two\n"
        "SO NATURE\nDE a; b\n   c\nPD JUN 8\nPY 2004\nUT WOS:1\nDA 2019-03-18\nER\n\nEF",
    )
    [article] = read.documents
    assert (read.titles, read.dates(), read.problems) == (["One two"], ["2004-06-08"], [])
    assert (names(article.authors), article.keywords) == (["Roe, Jane", "Doe, Bo"], ("a", "b c"))
    assert (read.located[0].line, read.located[0].key, article.journal) == (3, "WOS:1", "NATURE")


ITEMS = [
    {
        "id": "berg",
        "type": "article-journal",
        "title": ["In <i>vivo</i>"],
        "author": [
            {"family": "Berg", "non-dropping-particle": "van den", "given": "Jan"},
            {"literal": "Roe and Sons"},
        ],
        "issued": {"date-parts": [["2004", 21]]},
        "container-title": "Nature",
        "volume": 7,
        "note": "secret",
    },
    {"id": 2, "type": "report", "title": "Second", "issued": {"raw": "17 May 2004"}},
]


def test_csl():
    read = Read(".json", "[\n" + ",\n".join(map(json.dumps, ITEMS)) + "]")
    article = read.documents[0]
    assert [(located.line, located.key) for located in read.located] == [(2, "berg"), (3, "2")]
    assert (article.title.html, article.journal, article.volume) == (
        "In <i>vivo</i>",
        "Nature",
        "7",
    )
    assert names(article.authors) == ["van den Berg, Jan", "Roe and Sons"]
    assert (read.dates(), read.problems) == (["2004", "2004-05-17"], [])
    assert "secret" not in repr(read.documents)


def test_csl_in_a_wrapper():
    wrapped = {"status": "ok", "message": {"items": ITEMS, "total": 2}}
    assert (
        Read(".json", json.dumps(wrapped)).documents == Read(".json", json.dumps(ITEMS)).documents
    )


def test_json_that_is_cut_off_too_deep_or_something_else():
    for cut in (-1, -20):
        read = Read(".json", json.dumps(ITEMS)[:cut])
        assert (read.titles[0], read.faults) == ("In vivo", [("damaged-file", 1)])
    assert "nested too deeply" in Read(".json", "[" * 100_000).messages
    assert Read(".json", '{"error": "busy"}').faults == [("wrong-format", 1)]
