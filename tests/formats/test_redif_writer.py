from hypothesis import given, settings
from hypothesis import strategies as st

from sitegen.formats.redif.reader import read
from sitegen.formats.redif.spec import SLOTS
from sitegen.formats.redif.writer import write
from tests.support.project import ROOT

VALUES = [
    *(
        "Roe, Jane",
        "JOHN DOE Jr.",
        "李明",
        "Bank of England",
        "A Roe and B Doe (Ed.)",
        "a, b; c.",
        "E52",
    ),
    *(
        "2004",
        "2004-05-17",
        "May",
        "http://example.org/a?b=1&copy=2",
        "files/a.pdf",
        "10.1234/x",
        "en",
    ),
    *(
        "<i>x</i> &amp;lt; y",
        r"\\'e &#92;&",
        "text/html",
        "RePEc:abc:wpaper:1",
        "None",
        "&#78;one",
        "",
    ),
    *("a Author-Name&#58; b", "xTemplate-Type&#58; ReDIF-Paper 1.0", "ReDIF-Book", "U.S."),
]


def records(text):
    return [found.record for found in read(text.encode(), "a.rdf").records]


@st.composite
def templates(draw):
    kind = draw(st.sampled_from(sorted(SLOTS)))
    names = st.sampled_from([*sorted(SLOTS[kind]), "x-local", "unknown-field"])
    fields = draw(st.lists(st.tuples(names, st.sampled_from(VALUES)), max_size=25))
    lines = [f"{name}: {value}" for name, value in fields if name != "handle"]
    return "\n".join([f"Template-Type: ReDIF-{kind} 1.0", *lines, "Handle: RePEc:abc:wpaper:1"])


@settings(max_examples=600)
@given(templates())
def test_exported_redif_reads_back_as_the_same_records(template):
    first = records(template)
    assert records("".join(write(first))) == first


def test_the_sample_has_all_nine_types_and_its_export_is_clean():
    sample = [
        r
        for file in sorted((ROOT / "content").rglob("*.redif"))
        for r in records(file.read_text("utf-8"))
    ]
    text = "".join(write(sample))
    assert {line for line in text.splitlines() if line.startswith("Template-Type")} == {
        f"Template-Type: ReDIF-{kind.title()} 1.0" for kind in SLOTS
    }
    assert records(text) == sample
    assert {problem.code for problem in read(text.encode(), "a.rdf").problems} == {"local-address"}
