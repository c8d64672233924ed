import os

from sitegen.formats.reading import MAX_FILE_BYTES
from tests.support.project import SERIES, Project, paper, tree


def test_metadata_is_read_from_any_layout_but_not_from_litter_or_reserved_folders(project):
    for number, name in enumerate(["a/b/c.RDF", "d.redif", "e.rdf.txt", "harvested/x/f.rdf"]):
        project.write(name, SERIES * (number == 0) + paper(number))
    for name in [".g.rdf", ".git/h.rdf", "~$i.rdf", "files/j.rdf", "inbox/k.rdf"]:
        project.write(name, paper(name))
    (project.content / "a/loop").symlink_to(project.content)
    outcome = project.build()
    assert outcome.documents == 4
    assert [(problem.code, problem.file) for problem in outcome.problems] == [
        ("reserved-folder", "inbox/k.rdf")
    ]


def test_a_file_in_the_wrong_place_or_with_the_wrong_ending_is_named(project):
    misplaced = ["b.rfd", "c.txt", "pages/d.docx", "theme/custom.css"]
    for name in [*misplaced, "a.rdf", "a.rdf.bak"]:
        project.write(name, SERIES + paper(1))
    assert [(p.file, p.code) for p in project.build().problems] == [
        (name, "misplaced-file") for name in misplaced
    ]


def test_files_are_copied_as_they_are(project):
    for name in ["Report 1.PDF", "déjà/b.txt", ".secret", "Thumbs.db", "~$c.docx"]:
        project.write(f"files/{name}", b"\0\xff")
    project.write("a.rdf", paper(1)).build()
    assert tree(project.output / "files") == {"Report 1.PDF": b"\0\xff", "déjà/b.txt": b"\0\xff"}


def test_a_file_name_that_is_not_text_does_no_harm(project):
    project.write(os.fsdecode(b"caf\xe9\t.rdf"), SERIES + paper(1)).write(
        os.fsdecode(b"files/\xe9"), "x"
    )
    assert [problem.code for problem in project.build().problems] == ["file-name"]
    assert project.register()["papers/abc/wpaper/1.html"]["file"] == "caf%E9%09.rdf"


def test_a_file_past_the_limit_is_refused_unread_and_holds_up_nothing(project):
    with (project.content / "huge.rdf").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    outcome = project.write("a.rdf", SERIES + paper(1)).build()
    assert (outcome.documents, [problem.code for problem in outcome.problems]) == (
        1,
        ["file-too-large"],
    )


def test_an_output_inside_the_content_folder_is_not_read_back(tmp_path):
    project = Project(tmp_path).write("a.rdf", paper(1)).write("files/b.rdf", paper(2))
    project.output = project.content / "site"
    project.build()
    again = project.build()
    assert (again.documents, again.written) == (1, 0)


def test_the_settings_can_name_a_character_set(project):
    project.write("rus/a.rdf", paper(1, "Налоги").encode("cp1251")).build()
    project.write("site.toml", '[charsets]\n"rus/*" = "Windows-1251"').build()
    assert project.page("papers/abc/wpaper/1.html").h1.text == "Налоги"
