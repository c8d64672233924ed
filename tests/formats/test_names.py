import pytest

from sitegen.formats.names import parse_names, parse_person
from tests.support.formats import names


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Roe, J.; Doe, B.; ", "Roe, J.|Doe, B."),
        ("Jane Roe, Bo Doe and Cy Poe", "Roe, Jane|Doe, Bo|Poe, Cy"),
        ("Jane Roe, Bo Doe, and Cy Poe", "Roe, Jane|Doe, Bo|Poe, Cy"),
        ("Jane Roe, Bo Doe", "Roe, Jane|Doe, Bo"),
        ("Roe J., Dos Santos H.B.", "Roe, J.|Dos Santos, H.B."),
        ("Roe JA, Doe B", "Roe, JA|Doe, B"),
        ("Roe, J. K., Doe, B., & Poe, C.", "Roe, J. K.|Doe, B.|Poe, C."),
        ("Roe, Jane, Doe, Bo", "Roe, Jane|Doe, Bo"),
        ("Roe, Jane and Bo Doe", "Roe, Jane|Doe, Bo"),
        ("Roe, Ed; Doe, Bo, ed.", "Roe, Ed|Doe, Bo"),
        ("Jane Roe, Bo Doe; Cy Poe", "Roe, Jane|Doe, Bo|Poe, Cy"),
        ("Di Wang, Le Zhang and Cy Poe", "Wang, Di|Zhang, Le|Poe, Cy"),
        ("Jane Roe, Suharto, Cy Poe, Bo Doe", "Roe, Jane|Suharto|Poe, Cy|Doe, Bo"),
        ("Roe, Doe and Poe", "Roe|Doe|Poe"),
        ("Jane Roe\r\nDoe, Bo", "Roe, Jane|Doe, Bo"),
        ("Jane Roe, Bo Doe,\nCy Poe", "Roe, Jane|Doe, Bo|Poe, Cy"),
        ("Roe, Jane (57190000001); Doe, Bo (7004212771)", "Roe, Jane|Doe, Bo"),
        ("van der Berg, Jan Willem", "van der Berg, Jan Willem"),
        ("García Márquez, Gabriel José; Roe, Jane", "García Márquez, Gabriel José|Roe, Jane"),
        ("Robert Lucas, Jr., Jane Roe", "Lucas, Robert, Jr.|Roe, Jane"),
        ("Lucas, Robert, Jr.", "Lucas, Robert, Jr."),
        ("Food and Agriculture Organization", "Food and Agriculture Organization"),
        ("J. Roe and World Bank", "Roe, J.|World Bank"),
        ("Jane Roe (University of Exeter, UK), Bo Doe (LSE)", "Roe, Jane|Doe, Bo"),
        ("Иванов И.И., Петров П. П.", "Иванов, И.И.|Петров, П. П."),
        ("Иванов Иван Иванович и Анна Петрова", "Иванов, Иван Иванович|Петрова, Анна"),
        (r"M&uuml;ller, J.; G\"odel, K.", "Müller, J.|Gödel, K."),
        ("李明、王芳", "李明|王芳"),
        (" ; - ;", ""),
    ],
)
def test_lists_of_names(text, expected):
    assert "|".join(names(parse_names(text))) == expected


def test_a_tag_for_one_name_has_one_where_it_can():
    assert names(parse_person("García Márquez, Gabriel José")) == ["García Márquez, Gabriel José"]


def test_an_address_is_no_part_of_a_name():
    [person] = parse_names("Jane Roe <jane@example.org>")
    assert (str(person.name), person.email) == ("Jane Roe", "jane@example.org")
