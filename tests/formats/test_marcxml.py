import io

import pymarc
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sitegen.formats import marcxml
from sitegen.model.name import Name
from sitegen.model.records import Authorship, Document, File, Organisation
from sitegen.model.reference import Reference
from sitegen.model.text import RichText
from tests.support.project import SERIES, paper, sitegen


def parsed(xml):
    """The records, once they have come through ISO 2709 unchanged."""
    records = pymarc.parse_xml_to_array(io.BytesIO(xml.encode()), strict=True)
    for record in records:
        data = record.as_marc()
        assert int(str(record.leader)[:5]) == len(data) <= 99_999
        assert max(len(field.as_marc("utf-8")) for field in record) <= 9_999
        assert pymarc.Record(data).as_dict() == record.as_dict()
        assert len(record["008"].data) == 40
    return records


def record_of(**fields):
    reference = Reference.of(Document("RePEc:a:b:c", **fields), None, "papers/a/b/c.html", "")
    (record,) = parsed("".join(marcxml.write([reference])))
    return record


def test_a_paper_and_an_article_have_their_fields_and_nothing_private(project):
    working_paper = paper(
        1,
        "The Cod: <i>A</i> & B",
        ["Lucas, Robert, Jr.", "Anonymous", "Food and Agriculture Organization", "Ivanov I.I."],
        Author_Email="ivanov@example.org",
        Author_Workplace_Name="Moscow, desk@example.org",
        Abstract="On cod. Write to me@example.org",
        Creation_Date="2004-05",
        Number="7",
        Language="en",
        Classification_JEL="Q22",
        X_Secret="hush",
        File_URL="files/a.pdf",
    )
    article = paper("v:1", kind="Article", Journal="J", Volume=3, Pages="1-20", DOI="10.1234/x")
    project.write("a.rdf", SERIES + working_paper + article).write("files/a.pdf", "%PDF")
    project.write("site.toml", 'base_url = "https://papers.example/"')
    xml = sitegen("export", project.content, "--format", "marcxml").stdout
    first, second = parsed(xml)
    assert "@" not in xml
    assert "hush" not in xml
    assert (str(first.leader)[5:12], str(first.leader)[17:]) == ("nam a22", "3c 4500")
    assert first["008"].data[6:] == "s2004    xx |||||ot   |||| ||eng d"
    assert str(first).splitlines()[3:] == [
        r"=024  8\$aRePEc:abc:wpaper:1",
        r"=084  \\$aQ22$2jelc",
        r"=088  \\$a7",
        r"=100  1\$aLucas, Robert$cJr.$eauthor$4aut",
        r"=245  14$aThe Cod$bA & B",
        r"=264  \1$bDepartment of Economics$c2004",
        r"=490  0\$aWorking Papers$v7",
        r"=520  3\$aOn cod. Write to",
        r"=700  1\$aIvanov, I.I.$eauthor$uMoscow$4aut",
        r"=710  2\$aFood and Agriculture Organization$eauthor$4aut",
        r"=856  42$3Catalogue page$uhttps://papers.example/papers/abc/wpaper/1.html",
        r"=856  40$uhttps://papers.example/files/a.pdf",
    ]
    assert str(second.leader)[6:8] == "aa"
    assert second["008"].data[6:15] == "nuuuuuuuu"
    assert str(second["773"]) == r"=773  0\$tJ$gVol. 3, p. 1-20"
    assert second.get_fields("856")[-1]["u"] == "https://doi.org/10.1234/x"


@pytest.mark.parametrize(
    ("title", "language", "skipped"),
    [
        ("An Essay", "", 3),
        ("“The Peg”", "en", 5),
        ("Theory", "", 0),
        ("A Priori Bounds", "", 0),
        ("Die Hard", "en", 0),
        ("Die Inflation", "de", 4),
        ("L’économie", "fr", 2),
        ("A szegénység", "pl", 0),
    ],
)
def test_an_opening_article_does_not_file(title, language, skipped):
    assert record_of(title=RichText(title), language=language)["245"].indicator2 == str(skipped)


def test_an_edited_book_is_entered_under_its_title():
    record = record_of(type="book", editors=(Authorship(Name("Roe", "Jane")),))
    assert (record["245"].indicator1, record.get("100"), record["700"]["4"]) == ("0", None, "edt")


def test_a_local_file_has_no_address_on_a_site_without_one():
    assert record_of(type="software", files=(File("files/a.zip"),)).get("856") is None


def test_a_huge_record_is_made_to_fit_and_says_so():
    abstract = "Слово за словом. " * 1000
    record = record_of(
        title=RichText("𝒳" * 9000),
        abstract=RichText(abstract),
        authors=tuple(Authorship(Name(f"Roe{n}", "Jane")) for n in range(4000)),
        files=(File("https://example.org/" + "a" * 20_000),),
    )
    assert " ".join(field["a"] for field in record.get_fields("520")) == abstract.strip()
    assert len(record.get_fields("700")) > 1000
    assert "left out" in record["500"]["a"]


@settings(max_examples=60)
@given(st.text(max_size=12), st.sampled_from([1, 3000]))
def test_any_text_gives_a_sound_record(text, times):
    text *= times
    record = record_of(
        type="chapter",
        title=RichText(text),
        abstract=RichText(text),
        authors=(Authorship(Name(text, text, text), (Organisation(text),)),),
        files=(File("https://example.org/", text, text, text, text),),
        **dict.fromkeys(["book_title", "isbn", "pages", "note"], text),
    )
    assert record["245"]["a"]
