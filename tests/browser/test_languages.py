"""Russian words, the Russian interface and right-to-left text, searched from a disk."""

import json

import pytest
from lunr.index import Index

from sitegen.model.words import fold
from sitegen.search.stems import stem
from tests.support.project import SERIES, Project, paper

PARADIGMS = (
    "рынок рынка рынку рынком рынки рынков рынками",
    "кредит кредита кредитом кредитов кредитах",
    "система системы систему систем системой системами",
    "капитал капитала капиталом капиталов",
    "оценка оценки оценок оценкой",
    "уровень уровня уровнем уровней",
    "новый новая новой нового новыми новейший",
    "учёт учет учёта учетом",
    "развивающийся развивающихся развивающейся",
    "музей музея музеи музеев музеями",
    "образование образования образований",
    "образ образом образы",
    "использовать использует используются использовали",
)
BILINGUAL = paper(
    "oil",
    "The price of oil",
    Abstract="Prices rose.",
    X_Title_RU="Цена нефти: NOT (только) -экспорт",
    X_Abstract_RU="Добыча в Сибири росла.",
    X_Keywords_RU="скважины",
    Creation_Date="2004-05-17",
)


@pytest.fixture(scope="module")
def russian(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("russian"))
    records = [paper(n, forms.split()[0].title()) for n, forms in enumerate(PARADIGMS)]
    records += [paper("text", "Отчёт", File_URL="files/a.txt"), BILINGUAL]
    records += [paper("he", "כלכלת ישראל (2004)!", ["דוד לוי"], Abstract="מחקר על אינפלציה.")]
    records += [paper("maths", r"On $\alpha^2 < x'$ &amp; <i>$\beta$-stable</i> laws")]
    records += [paper(f"n{n}", f"Заметка {n}") for n in range(21)]
    project.write("files/a.txt", "Сведения о железных дорогах.")
    project.write("site.toml", 'language = "ru"').write("a.rdf", SERIES + "".join(records)).build()
    return project


@pytest.fixture
def root(russian):
    return russian.output.as_uri() + "/"


def test_a_russian_word_is_found_in_forms_that_no_record_has(reader, root):
    reader.open(root)
    for number, forms in enumerate(PARADIGMS):
        assert [form for form in forms.split() if reader.items(form) != [str(number)]] == []
    found = {
        "рыно*": "0",
        "рынк*": "0",
        "ЦЕНЫ на нефть": "oil",
        "abstract:сибирь": "oil",
        "keyword:скважина": "oil",
        "prices добычи": "oil",
        "Цена нефти: NOT (только) -экспорт": "oil",
        "text:(железная дорога)": "text",
    }
    assert {query: reader.items(query) for query in found} == {q: [i] for q, i in found.items()}
    assert reader.console == []


def test_the_browser_stems_as_python_does(reader, root, russian):
    words = set(fold(" ".join(PARADIGMS)).split())
    words |= {"перечень", "денег", "писем", "запись", "беларусь", "основание", "состояние"}
    endings = "а и ов ец ок ель еи ии иися аите ившись ость еишии ивают".split()
    words |= {word + ending for word in words for ending in endings}
    reader.page.evaluate("window.sitegenPart = (_, stem) => { window.stem = stem }")
    reader.page.add_script_tag(path=russian.output / "static/russian.js")
    theirs = reader.page.evaluate("(words) => words.map((word) => stem(word))", sorted(words))
    assert theirs == [stem(word) for word in sorted(words)]


def test_only_a_russian_query_loads_the_stemmer(reader, root):
    loaded = []
    reader.page.on("request", lambda request: loaded.append(request.url.rpartition("/")[2]))
    reader.open(root, q="oil")
    assert "russian.js" not in loaded
    reader.open(root, q="нефть")
    assert loaded.count("russian.js") == 1


def test_a_result_has_both_titles_and_the_snippet_that_matches(reader, root):
    page = reader.open(root, q="нефтью сибирь").page
    assert reader.titles() == ["The price of oil"]
    assert page.locator("#results [lang=ru] mark").all_inner_texts() == ["нефти", "Сибири"]
    assert "17 мая 2004 г." in " ".join(page.inner_text("#results").split())
    assert reader.accessibility_faults() == []


def test_a_title_with_maths_is_shown_as_on_its_page_and_found_as_typed(reader, root):
    page = reader.open(root, q="β laws").page
    assert page.locator("#results math msup").first.bounding_box()["width"] > 0
    assert page.text_content("#results i mark math") == "β"
    (result,) = reader.search(r"On $\alpha^2 < x'$ & $\beta$-stable laws")["results"]
    page.goto(root + result["path"])
    assert result["title"] == page.get_attribute("[name=citation_title]", "content")


def test_the_scripts_speak_russian(reader, root):
    assert reader.open(root, q="заметки").status() == "21 результат, страница 1 из 3."
    assert reader.open(root, q="рынок OR кредит", type="paper").status() == (
        "2 результата с отбором по типу. Показать все"
    )
    reader.page.goto(root + "papers/abc/wpaper/oil.html")
    assert reader.page.inner_text(".citation button") == "Копировать"


def test_hebrew_runs_from_the_right_wherever_it_is_shown(reader, root):
    directions = """(main) => [...main.querySelectorAll("*")]
        .filter((e) => [...e.childNodes].some((n) => /^[א-ת]/.test(n.nodeValue ?? "")))
        .filter((e) => !e.matches("pre"))
        .map((e) => getComputedStyle(e).direction)"""
    for address in ("search.html?q=ישראל", "papers/abc/wpaper/he.html", "series/abc/wpaper.html"):
        reader.page.goto(root + address)
        reader.page.wait_for_selector("main >> text=כלכלת")
        assert set(reader.page.locator("main").evaluate(directions)) == {"rtl"}


def test_stock_lunr_finds_a_russian_word_as_it_is_written(russian):
    index = Index.load(json.loads((russian.output / "search/lunr.json").read_bytes()))
    assert [result["ref"] for result in index.search("нефти")] == ["RePEc:abc:wpaper:oil"]
