import posixpath

from tests.support import links
from tests.support.project import paper, stamps

DEPARTMENT = """\
Template-Type: ReDIF-Institution 1.0
Primary-Name: Universität Nordheim
Primary-Name-English: University of Northam
Primary-Location: Ringweg 7, Nordheim, Germany
Secondary-Name: Faculty of Social Sciences
Tertiary-Name: Department of Economics
Tertiary-Homepage: https://example.org/economics/
Tertiary-Postal: Hintergasse 12
Tertiary-Email: office@example.org
Tertiary-Phone: +49 555 0123
Handle: RePEc:edi:denorde

"""


def from_(item, workplace, author="Jane Roe", handle="", **fields):
    fields |= {"Author_Workplace_Institution": handle} if handle else {}
    return paper(item, f"Paper {item}", [author], Author_Workplace_Name=workplace, **fields)


def series(code, provider, handle=""):
    institution = f"Provider-Institution: {handle}\n" if handle else ""
    return (
        f"Template-Type: ReDIF-Series 1.0\nName: Series {code}\nProvider-Name: {provider}\n"
        f"{institution}Handle: RePEc:abc:{code}\n\n"
    )


def follow(project, path, selector):
    address = project.page(path).select_one(selector)["href"]
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), address))


def page_of(project, item):
    return follow(project, f"papers/abc/wpaper/{item}.html", ".affiliations a")


def titles(project, path):
    return sorted(link.text for link in project.page(path).select(".entries > li > a"))


def outline(project, path="institutions/index.html"):
    """The directory, with a dash for each level."""
    return [
        "-" * (len(link.find_parents("li")) - 1) + link.text
        for link in project.page(path).select(".directory:not(.authors) a")
    ]


def test_a_catalogue_without_institutions_says_so(project):
    project.write("a.rdf", from_(1, "Independent Researcher")).build()
    assert "No record here names an institution." in project.text("institutions/index.html")


def test_two_departments_of_economics_are_two_and_a_lone_one_is_none(project):
    workplaces = [
        "Department of Economics, Aston University",
        "ASTON UNIVERSITY, DEPT OF ECONOMICS, Birmingham, UK",
        "Department of Economics, Brunel University",
        "Department of Economics",
        "Aston University",
    ]
    project.write("a.rdf", "".join(from_(*each) for each in enumerate(workplaces))).build()
    assert outline(project) == [
        "Aston University",
        "-Department of Economics",
        "Brunel University",
        "-Department of Economics",
    ]
    assert titles(project, page_of(project, 0)) == ["Paper 0", "Paper 1"]
    assert titles(project, page_of(project, 4)) == ["Paper 0", "Paper 1", "Paper 4"]
    assert project.page("papers/abc/wpaper/3.html").select(".affiliations a") == []
    assert outline(project, "institutions/country/gb.html") == outline(project)[:2]


def test_a_record_gathers_its_mentions_by_handle_and_by_name_and_shows_nothing_private(project):
    mentions = from_(1, "Econ", handle="RePEc:EDI:denorde") + series(
        "wpaper", "X", "RePEc:edi:denorde"
    )
    mentions += from_(2, "Dept. of Economics, University of Northam", "Bo Doe")
    project.write("a.rdf", DEPARTMENT + mentions).build()
    assert outline(project, "institutions/country/de.html") == [
        "Universität Nordheim",
        "-Faculty of Social Sciences",
        "--Department of Economics",
    ]
    assert page_of(project, 1) == page_of(project, 2)
    text = project.text(page_of(project, 1))
    for shown in ("Series wpaper", "Doe, Bo 1 Roe, Jane 1", "example.org/economics", "Germany"):
        assert shown in text
    for private in ("Hintergasse", "office@", "555 0123", "Ringweg"):
        assert project.holding(private) == []


def test_different_handles_never_merge_and_a_copied_handle_claims_no_name(project):
    records = [
        from_(1, "Turin University", handle="RePEc:edi:aaaaait"),
        from_(2, "Turin University", handle="RePEc:edi:bbbbbit"),
        from_(3, "Bigpress"),
        series("one", "Turin University", "RePEc:edi:aaaaait"),
        series("two", "Bigpress", "RePEc:edi:aaaaait"),
    ]
    project.write("a.rdf", "".join(records)).build()
    assert [titles(project, page_of(project, n)) for n in (1, 2, 3)] == [
        ["Paper 1"],
        ["Paper 2"],
        ["Paper 3"],
    ]
    assert "Turin University RePEc:edi:bbbbbit" in project.text("institutions/country/it.html")


def test_a_name_with_and_is_two_institutions_only_if_both_are_known(project):
    workplaces = ["Bank of Trinidad and Tobago", "Bank of Ghana and Zeta", "Bank of Ghana", "Zeta"]
    project.write("a.rdf", "".join(from_(*each) for each in enumerate(workplaces))).build()
    assert outline(project) == ["Bank of Ghana", "Bank of Trinidad and Tobago", "Zeta"]
    assert titles(project, page_of(project, 3)) == ["Paper 1", "Paper 3"]


def test_a_registered_person_is_listed_without_a_paper(project):
    person = (
        "Template-Type: ReDIF-Person 1.0\nName-Full: Ann Quill\nWorkplace-Name: Keele University\n"
    )
    project.write("a.rdf", from_(1, "Keele University") + person + "Handle: pqu1\n").build()
    page = page_of(project, 1)
    assert follow(project, page, ".directory.authors a") == "authors/an/ann-quill.html"


def test_a_large_institution_is_cut_and_every_page_is_within_five_links(project):
    records = (
        from_(
            n,
            "School of Law, Keele University",
            f"Al {chr(97 + n % 26)}{chr(97 + n % 7)}son",
            Creation_Date=2000 + n % 2,
        )
        for n in range(251)
    )
    project.write("a.rdf", "".join(records)).build()
    page = page_of(project, 0)
    assert len(titles(project, page)) == 25
    assert len(titles(project, page.replace(".html", "--2000.html"))) == 126
    assert len(project.page(page.replace(".html", "--people.html")).select(".directory a")) == 182
    graph = links.links(project.output)
    clicks = links.clicks_from_home(graph)
    assert links.broken(project.output, graph) == []
    assert max(clicks[path] for path in graph if path.startswith("institutions/")) <= 5


def test_a_paper_from_a_known_institution_leaves_the_directory_and_other_papers_alone(project):
    project.write("a.rdf", from_(1, "Keele University") + from_(2, "Aston University")).build()
    before = stamps(project.output)
    project.write("b.rdf", from_(3, "Keele University")).build()
    touched = {file for file, stamp in stamps(project.output).items() if before.get(file) != stamp}
    assert {f for f in touched if "institutions" in f.parts} == {
        project.output / page_of(project, 1)
    }
