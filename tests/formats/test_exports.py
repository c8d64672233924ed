import csv
import io
import json

import pytest

from tests.support.project import SERIES, exported, paper, sitegen, tree


@pytest.fixture
def export(project):
    text = SERIES + paper(
        "WP_1",
        "=Science & <i>Nko</i>: 100% of $5 {to",
        ["Lucas, Robert, Jr.", "Food and Agriculture Organization"],
        Author_Email="fao@example.org",
        Abstract="+1 for a_b",
        Creation_Date="2004-05",
        Number="7",
        Keywords="a; b",
        File_URL="https://example.org/a_b.pdf",
    )
    project.write(
        "a.rdf", text + paper("v:1", "Art", kind="Article", Journal="J", Pages="1-20", Year=2005)
    )
    return lambda name: sitegen("export", project.content, "--format", name).stdout


def test_jsonl_has_the_promised_fields_and_keeps_private_ones(project, export):
    before = tree(project.content)
    first, second = exported(project.content)
    assert first["authors"][0] == {
        "name": "Robert Lucas Jr.",
        "given": "Robert",
        "family": "Lucas",
        "suffix": "Jr.",
    }
    assert first["authors"][1]["email"] == "fao@example.org"
    assert (first["date"], first["path"]) == ("2004-05", "papers/abc/wpaper/wp_1.html")
    assert first["files"] == [{"url": "https://example.org/a_b.pdf"}]
    assert [second[name] for name in ("type", "abstract", "keywords", "jel", "files")] == [
        "article",
        "",
        [],
        [],
        [],
    ]
    assert "Author-Email: fao@example.org" in export("redif")
    assert tree(project.content) == before


def test_bibtex_escapes_specials_and_protects_capitals_and_organisations(export):
    text = export("bibtex")
    assert "@techreport{abc:wpaper:wp_1," in text
    assert r"title = {{=Science \& \emph{Nko}: 100\% of \$5 \textbraceleft{}to}}" in text
    assert "author = {Lucas, Jr., Robert and {Food and Agriculture Organization}}" in text
    assert "url = {https://example.org/a_b.pdf}" in text
    assert "pages = {1--20}" in text


def test_ris(export):
    first, second, _ = export("ris").split("ER  - \n")
    assert first.startswith(
        "TY  - RPRT\nTI  - =Science & Nko: 100% of $5 {to\nAU  - Lucas, Robert, Jr.\n"
    )
    assert "T2  - J\n" in second
    assert "SP  - 1\nEP  - 20\n" in second


def test_csl(export):
    first, second = json.loads(export("csl"))
    assert first["author"][1] == {"literal": "Food and Agriculture Organization"}
    assert (first["type"], first["issued"]) == ("report", {"date-parts": [[2004, 5]]})
    assert (second["type"], second["container-title"]) == ("article-journal", "J")


def test_no_spreadsheet_cell_is_a_formula(export):
    first, _ = csv.DictReader(io.StringIO(export("csv")))
    assert (first["title"], first["abstract"]) == ("'=Science & Nko: 100% of $5 {to", "'+1 for a_b")
    assert first["series"] == "Working Papers"
