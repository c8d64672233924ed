import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import msgpack

from sitegen.formats.redif.reader import read
from sitegen.formats.redif.spec import SLOTS
from sitegen.model import contacts
from sitegen.model.contacts import without_contacts
from sitegen.model.privacy import public
from tests.support.project import SERIES, paper, sitegen


@pytest.mark.parametrize(
    ("text", "published"),
    [
        ("Faro, Portugal, E-mail: a.b@ualg.pt", "Faro, Portugal"),
        ("Ann (ann@x.edu) and {bo, cy}@cs.x.edu wrote", "Ann and wrote"),
        ("ann [AT] x.edu, bo @ x.ac.uk, CY@X.INFO zed(at)uni(dot)edu end", "end"),
        ("Leeds, J.Roe@Leeds.Ac.Uk r.roe@mail.example.Fr", "Leeds"),
        ("Sfax. Phone: (216) 74-278-777. Tel 0113 555 0102 Tunisia", "Sfax. Tunisia"),
    ],
)
def test_contacts_go_from_free_text(text, published):
    assert without_contacts(text) == published


@pytest.mark.parametrize(
    "text",
    [
        "Recall@1 of Team@SemEval-2015. CASE @ ACL, Hits@k.We see fig@2x.png",
        "The Diffusion of the Telephone: 1876-1940",
        "The telephone (1880-1920) and mobile: 2000-10, in a hotel. 1990-2000",
    ],
)
def test_nothing_else_does(text):
    assert without_contacts(text) == text


@settings(max_examples=1500)
@given(
    st.sampled_from(["ann", "{a,b}", "Tel", "tEl", "PHONE", "fax", "Mobile", "tel/fax"]),
    st.lists(st.sampled_from([*" .:+(0@＠", "%40", "[at]", "(AT)"]), max_size=3).map("".join),
    st.sampled_from(["uni.edu", "113 555 0102"]),
)
def test_the_quick_look_misses_nothing(label, joint, rest):
    assert without_contacts(label + joint + rest) == contacts._scrubbed(label + joint + rest)


def test_each_private_field_goes_even_when_it_is_the_only_one():
    names = [name for name in SLOTS["book"] if name.endswith(("email", "phone", "fax", "postal"))]
    assert len(names) > 20
    for name in [*names, "x-note"]:
        ((_, record, *_),) = read(
            paper(1, kind="Book", Editor_Name="Bo Doe", **{name: "secret"}).encode(), ""
        ).records
        assert b"secret" in msgpack.encode(record)
        assert b"secret" not in msgpack.encode(public(record)[0]), name


def test_what_is_withheld_from_a_public_field_is_reported(project):
    linked = paper(2, File_URL="https://example.org/?to=ann@uni.edu")
    project.write("a.rdf", SERIES + paper(1, Abstract="Write to ann@uni.edu") + linked)
    assert [problem.code for problem in project.build().problems] == ["link-withheld"]
    assert (
        "a.rdf:8: note: RePEc:abc:wpaper:1 has an e-mail address"
        in sitegen("check", project.content).stdout
    )
