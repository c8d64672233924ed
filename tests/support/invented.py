"""Seeded random catalogues, with a vocabulary small enough for words to meet often."""

from tests.support.project import paper

PROSE = """
    tax taxes taxation trade trading growth grow monetary money policy policies labour market
    markets regulation regulated regulatory survey surveys inflation bank banking credit debt wage
    wages Turkey turkey US firm firms price prices Öztürk élan налог налоги 2008 covid19 model
    the of and in a who may on
""".split()
GIVEN = ["Ana", "Jan", "Li", "María José", "Will", "Иван"]
FAMILY = ["Williams", "Roe", "He", "May", "Marasović", "Banks", "van der Berg", "Петров", "Price"]
JEL = ["E52", "E58", "E31", "F13", "J3", "H"]
SERIES = ["abc:wpaper", "abc:journl", "xyz:papers"]


def sentence(random, low, high):
    return " ".join(random.choices(PROSE, k=random.randint(low, high)))


def invent(random, item):
    """The arguments of `paper` for one document."""
    fields = {
        "Abstract": sentence(random, 5, 40),
        "Creation_Date": random.choice(
            [
                f"{random.randint(1994, 2001)}",
                f"{random.randint(1994, 2001)}-0{random.randint(1, 9)}",
            ]
        ),
        "Keywords": "; ".join(sentence(random, 1, 2) for _ in range(2)),
        "Classification_JEL": ", ".join(random.sample(JEL, 2)),
        "Language": random.choice(["en", "ru"]),
        "File_URL": f"https://example.org/{item}.pdf",
    }
    return {
        "item": item,
        "title": sentence(random, 2, 7),
        "authors": [
            f"{random.choice(FAMILY)}, {random.choice(GIVEN)}" for _ in range(random.randint(1, 3))
        ],
        "series": random.choice(SERIES),
        **{name: value for name, value in fields.items() if random.random() < 0.8},
    }


def as_redif(documents):
    return "".join(paper(**document) for document in documents)
