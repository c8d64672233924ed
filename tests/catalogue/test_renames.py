import pytest

from sitegen.errors import UsageError
from tests.support.project import SERIES, paper
from tests.support.traces import traces

SUPPRESS = '[[rename]]\nfrom = "Zed Guillemot"\nto = "Zoe Tern"\nsuppress = true\n'
TERN = "authors/zo/zoe-tern.html"


def test_a_suppressed_name_is_found_across_markup_and_in_a_second_language(project):
    text = paper(
        1,
        authors=["Zed Guillemot"],
        Abstract="As <i>Zed</i> Guillemot and <b>Dr Zed</b> Guillemot say",
        X_Title_RU="Ответ Zed Guillemot",
    )
    project.write("a.rdf", SERIES + text).write("corrections.toml", SUPPRESS).build()
    assert traces(project, "guillem") == []
    assert project.page("papers/abc/wpaper/1.html").main.b.text == "Dr Zoe Tern"


@pytest.mark.parametrize("other", ["Z. Guillemot", "Zed A. Guillemot"])
def test_another_spelling_of_the_same_person_must_be_suppressed_too(project, other):
    names = ["Zed Guillemot", other, other]
    text = "".join(paper(n, authors=[name], Author_Person="pgu1") for n, name in enumerate(names))
    project.write("a.rdf", SERIES + text).build()
    for _ in range(2):
        (problem,) = project.write("corrections.toml", SUPPRESS).build().problems
        assert problem.message == f'This person is also written "{other}".'
        assert "Guillemot" not in project.text(TERN)
    both = SUPPRESS.replace('"Zed Guillemot"', f'["Zed Guillemot", "{other}"]')
    assert project.write("corrections.toml", both).build().problems == []
    assert traces(project, "guillem") == []


def test_a_second_rename_carries_on_from_the_first(project):
    first = '[[rename]]\nfrom = "Al Auk"\nto = "Zed Guillemot"\n'
    project.write("a.rdf", SERIES + paper(1, authors=["Al Auk"])).build()
    project.write("corrections.toml", first).build()
    assert project.write("corrections.toml", first + SUPPRESS).build().problems == []
    assert traces(project, "guillem") == []
    assert "Zoe Tern" in project.text("authors/al/al-auk.html")


def test_an_earlier_merge_and_split_follow_a_suppressed_name(project):
    names = ["Zed Guillemot", "Al Auk", "Zed Guillemot"]
    earlier = """
        merge = [{names = ["Zed Guillemot", "Al Auk"]}]
        split = [{name = "Zed Guillemot", handles = ["RePEc:abc:wpaper:2"], as = "Oxford"}]
    """
    project.write("a.rdf", SERIES + "".join(paper(n, authors=[a]) for n, a in enumerate(names)))
    project.write("corrections.toml", earlier).build()
    assert project.write("corrections.toml", earlier + SUPPRESS).build().problems == []
    assert traces(project, "guillem") == []
    assert "2 documents" in project.text(TERN)
    assert "1 document" in project.text("authors/zo/zoe-tern--as-oxford.html")


def test_a_merge_may_not_join_a_form_of_the_suppressed_name_to_the_new(project):
    merge = '[[merge]]\nnames = ["Zed Guillemot", "Z. Guillemot"]\n'
    with pytest.raises(UsageError, match=r'toml:3: A merge joins "Z\. Guillemot"'):
        project.write("a.rdf", paper(1)).write("corrections.toml", merge + SUPPRESS).build()
