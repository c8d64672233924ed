"""A record's second language, in and out."""

import re

import pytest

from sitegen.formats.redif import reader, writer
from sitegen.model.records import Parallel
from sitegen.model.text import RichText
from tests.support.project import exported, paper, sitegen

RUSSIAN = Parallel("ru", RichText("Цены <i>нефти</i>"), RichText("Они выросли."), ("нефть", "цены"))
ENGLISH = "Title: Oil prices\nAbstract: They rose.\nKeywords: oil\n"
NAMED = (
    "X-Title-{0}: Цены <i>нефти</i>\nX-Abstract-{0}: Они\n выросли.\nX-Keywords-{0}: нефть; цены"
)


def template(fields):
    rest = "Author-Name: Ann Roe\nHandle: RePEc:abc:wpaper:1"
    return f"Template-Type: ReDIF-Paper 1.0\n{fields}\n{rest}\n"


def read(text):
    reading = reader.read(text.encode(), "a.rdf")
    return reading.records[0].record, reading.problems


@pytest.mark.parametrize(
    "fields",
    [
        *(ENGLISH + NAMED.format(name) for name in ("RU", "rus", "Russian")),
        ENGLISH + "Title: Цены <i>нефти</i>\nAbstract: Они выросли.\nKeywords: нефть; цены",
        "Keywords: нефть; цены\nAbstract: Они выросли.\n" + ENGLISH + "Title: Цены <i>нефти</i>",
    ],
)
def test_redif_gives_a_second_language_by_name_or_by_repeating_a_field(fields):
    document, problems = read(template(fields))
    assert (document.title.html, document.abstract.html) == ("Oil prices", "They rose.")
    assert (document.keywords, document.parallels, problems) == (("oil",), (RUSSIAN,), [])
    assert read("".join(writer.write([document]))) == (document, [])


def test_without_its_x_the_field_is_read_and_repecs_refusal_reported():
    document, problems = read(template(ENGLISH + NAMED.format("RU").replace("X-", "")))
    assert document.parallels == (RUSSIAN,)
    assert problems[0].remedy == "Did you mean X-Title-RU?"


def test_a_language_that_the_text_does_not_show_is_not_guessed():
    document, _ = read(template("Title: Oil prices\nTitle: Ціни на нафту"))
    assert document.parallels == (Parallel("", RichText("Ціни на нафту")),)
    assert read("".join(writer.write([document])))[0] == document


def test_other_repeats_and_local_fields_are_no_second_language():
    fields = "Title: Цены\nAbstract: Раз.\nAbstract: Два.\nKeywords: цены\nKeywords: GDP\n"
    document, _ = read(template(fields + "X-Title-Old: Secret\nX-Abstract-OK: yes"))
    assert (document.abstract.html, document.keywords) == ("Раз. Два.", ("цены", "GDP"))
    assert document.parallels == ()


def test_the_exports_carry_it(project):
    project.write("a.rdf", template(ENGLISH + NAMED.format("RU")) + "\n" + paper(2))
    line = exported(project.content)[0]
    assert line["parallels"] == [
        {
            "language": "ru",
            "title": "Цены нефти",
            "title_html": "Цены <i>нефти</i>",
            "abstract": "Они выросли.",
            "keywords": ["нефть", "цены"],
        }
    ]
    written = {
        name: sitegen("export", project.content, "--format", name).stdout
        for name in ("csv", "ris", "marcxml")
    }
    assert re.search('tag="246".*>Цены нефти<.*>Они выросли.<.*>цены<', written["marcxml"], re.S)
    assert "TT  - Цены нефти\n" in written["ris"]
    assert '"ru","Цены нефти","Они выросли.","нефть; цены"' in written["csv"]


def read_as(project, name, text):
    (line,) = exported(project.write(name, text).content / name)
    return line["title"], line["abstract"], line["keywords"], line.get("parallels")


PLAIN = {"language": "ru", "title": "Цены", "abstract": "Они выросли.", "keywords": ["нефть"]}
BOTH = ("Prices", "They rose.", ["oil"], [PLAIN])


@pytest.mark.parametrize("name", ["jsonl", "csv"])
def test_an_export_reads_back_with_both_languages(project, name):
    fields = {"X_Title_RU": "Цены", "X_Abstract_RU": "Они выросли.", "X_Keywords_RU": "нефть"}
    project.write("a.rdf", paper(1, "Prices", Abstract="They rose.", Keywords="oil", **fields))
    written = sitegen("export", project.content, "--format", name).stdout
    assert read_as(project, f"b.{name}", written) == BOTH


@pytest.mark.parametrize(
    "headings",
    [
        "Title,Title (ru),Abstract (Russian),Abstract,keywords_ru,Keywords,Abstract ID",
        "Название (англ.),Название (рус.),Аннотация на русском языке,Аннотация на английском,"
        "Ключевые слова [RU],Keywords (en),Abstract (internal)",
    ],
)
def test_a_sheet_names_the_language_in_its_headings(project, headings):
    row = "Prices,Цены,Они выросли.,They rose.,нефть,oil,secret"
    assert read_as(project, "a.csv", f"{headings}\n{row}\n") == BOTH


def test_a_sheets_only_title_or_abstract_is_the_records_own(project):
    sheet = "Title (en),Title (ru),Abstract (de),Year\n,Цены,,2004\n"
    assert read_as(project, "a.csv", sheet) == ("Цены", "", [], None)
    sheet = "Title,Abstract (en)\nPrices,They rose.\n"
    assert read_as(project, "b.csv", sheet) == ("Prices", "They rose.", [], None)


def test_oai_goes_by_xml_lang(project):
    values = [
        *[("title", "en-US", "Prices"), ("title", "ru-RU", "Цены"), ("subject", "ru", "нефть")],
        *[("description", "ru-RU", "Они выросли."), ("description", "en-US", "They rose.")],
        ("subject", "de", "oil"),
    ]
    elements = "".join(f'<dc:{n} xml:lang="{tag}">{text}</dc:{n}>' for n, tag, text in values)
    reply = f"""<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><ListRecords><record>
    <header><identifier>oai:a:1</identifier></header>
    <metadata><dc xmlns:dc="http://purl.org/dc/elements/1.1/">{elements}</dc></metadata>
    </record></ListRecords></OAI-PMH>"""
    assert read_as(project, "a.xml", reply) == BOTH
