from tests.support.project import paper, tree


def sections(project):
    """The titles on each page of a section."""
    return {
        path.removeprefix("browse/language-").removesuffix(".html"): sorted(
            link.text for link in project.page(path).select(".entries > li > a")
        )
        for path in tree(project.output)
        if path.startswith("browse/language-")
    }


def test_a_catalogue_in_one_language_has_no_sections(project):
    project.write("site.toml", 'language = "en-GB"')
    project.write("a.rdf", paper(1, Language="en") + paper(2)).build()
    assert sections(project) == {}
    project.write("a.rdf", paper(1, Language="de") + paper(2, Language="de")).build()
    assert sections(project) == {}


def test_a_document_that_states_no_language_is_in_the_sites(project):
    records = paper(1, "Stated", Language="en", Creation_Date=2001) + paper(2, "Unstated")
    project.write("a.rdf", records + paper(3, "Deutsch", Language="de", Creation_Date=2002)).build()
    assert sections(project) == {
        "en": ["Stated", "Unstated"],
        "en-2001": ["Stated"],
        "en-undated": ["Unstated"],
        "de": ["Deutsch"],
        "de-2002": ["Deutsch"],
    }
    project.write("site.toml", 'language = "de"').build()
    assert sections(project)["de"] == ["Deutsch", "Unstated"]


def test_a_document_in_two_languages_is_in_both_sections_each_in_its_own_interface(project):
    records = paper(1, "Taxes", X_Title_RU="Налоги") + paper(2, "Trade")
    records += paper(3, "The price of the oil", Language="ru", X_Title_RU="Цена нефти")
    project.write("a.rdf", records + paper(4, "Рынки", Language="ru")).build()
    assert sections(project)["en"] == ["Taxes", "The price of the oil", "Trade"]
    assert sections(project)["ru"] == ["Taxes", "The price of the oil", "Рынки"]
    assert "English 3 Русский 3" in project.text("index.html")
    for path in ("browse/language-ru.html", "browse/language-ru-undated.html"):
        assert project.page(path).html["lang"] == "ru"
        assert project.page(path).h1.text.startswith("Русский")
