import csv
import re

from sitegen.model import jel


def words(name):
    return re.findall(r"\w+", name)


def test_every_code_has_the_associations_name(data):
    with open(data / "jel.tsv", encoding="utf-8") as file:
        theirs = {row["code"]: words(row["label"]) for row in csv.DictReader(file, delimiter="\t")}
    # Only these two are "General" after their class's name. Ours are like the other classes'.
    for code in ("A0", "O0"):
        assert theirs[code][-1] == "General"
        theirs[code] = ["General"]
    assert {code: words(name) for code, name in jel.NAMES.items()} == theirs
