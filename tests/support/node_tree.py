"""Three levels of nodes, and where their identifiers lead."""

from contextlib import contextmanager
from types import SimpleNamespace
from urllib.parse import urlencode

from tests.support.nodes import Nodes
from tests.support.project import SERIES, paper

CODE = "astro.preprint.stsci/"
CORRECTIONS = """
[[redirect]]
from = "RePEc:dep:wpaper:old"
to = "RePEc:dep:wpaper:1"
[[redirect]]
from = "RePEc:dep:wpaper:left"
to = "RePEc:top:wpaper:1"
[[redirect]]
from = "RePEc:dep:wpaper:astray"
to = "RePEc:top:wpaper:404"
[[redirect]]
from = "RePEc:dep:wpaper:masked"
to = "RePEc:dep:wpaper:secret"
[[hide]]
handle = "RePEc:dep:wpaper:secret"
"""
ASKED = ("top", "journal", "institute", "department")
DUST = ("department", "papers/dep/wpaper/1.html")
JETS = ("journal", "papers/jnl/review/7.html")
OF_EACH_NODE = {
    "RePEc:top:wpaper:1": ("top", "papers/top/wpaper/1.html"),
    f"{CODE}1998-12": ("institute", "papers/ins/wpaper/1998-12.html"),
    f"{CODE}dep-1": DUST,
    "RePEc:lit:wpaper:1": ("institute", "papers/lit/wpaper/1.html"),
    "10.1234/jets": JETS,
}
LEADING = {
    " repec:DEP:wpaper:1 ": DUST,
    "https://doi.org/10.1234%2FA.B": DUST,
    "doi:10.1234/a-b": ("department", "papers/dep/wpaper/1-1.html"),
    f"{CODE}lit-1".upper(): ("institute", "papers/lit/wpaper/1.html"),
    "RePEc:dep:wpaper": ("department", "series/dep/wpaper.html"),
    f"{CODE}dep-2": JETS,
    "10.1234/winds": ("journal", "papers/jnl/review/8.html"),
    f"{CODE}dep-3": ("institute", "files/flares.txt"),
    f"{CODE}dep-4": ("department", "papers/dep/wpaper/4.html"),
    f"{CODE}dep-soon": ("department", "papers/dep/wpaper/soon.html"),
    f"{CODE}dep-gone": ("department", "papers/dep/wpaper/gone.html"),
    f"{CODE}dep-old": DUST,
    "RePEc:dep:wpaper:left": ("top", "papers/top/wpaper/1.html"),
    "RePEc:dep:wpaper:astray": ("department", "papers/dep/wpaper/astray.html"),
    "RePEc:dep:wpaper:masked": ("department", "papers/dep/wpaper/masked.html"),
}
PREPRINTS = {
    f"{CODE}dep-2": ("department", "papers/dep/wpaper/2.html"),
    "10.1234/winds": ("journal", "papers/jnl/wpaper/8.html"),
}
REFUSED = {
    "nonsense": ("top", "This is no handle"),
    "__proto__": ("top", "This is no handle"),
    "Dust lanes": ("top", "This is no handle"),
    "astro.preprint.noao/1": ("top", "No catalogue of this network"),
    "RePEc:department:wpaper:1": ("top", "No catalogue of this network"),
    "10.1234/a/b": ("top", "No document here has this DOI"),
    f"{CODE}dep-1.1": ("department", "No document here has this identifier"),
    "RePEc:dep:wpaper:secret": ("department", "No document here has this identifier"),
    "RePEc:lit:wpaper:404": ("institute", "No document here has this identifier"),
    f"{CODE}dep-self": ("department", "This identifier leads in a circle"),
    f"{CODE}dep-sly": ("department", "This identifier leads in a circle"),
}


def address(tree, place):
    return getattr(tree, place[0]).url + place[1]


def ask(reader, root, **query):
    """Where the browser comes to rest."""
    reader.page.goto(f"{root}resolve.html?{urlencode(query)}", wait_until="commit")
    reader.page.wait_for_selector("#answer > *, body:not(:has(#answer)) :is(footer, pre)")
    return reader.page.url


@contextmanager
def grown(folder):
    """The top has an institute and a journal, and the institute a department and a lite node."""
    with Nodes(folder) as made:
        top, journal = made.add("top"), made.add("journal", "RePEc:jnl")
        institute = made.add("institute", "RePEc:ins", "RePEc:dep", "RePEc:lit", CODE)
        department = made.add("department", "RePEc:dep", f"{CODE}dep-")
        lite = made.add("lite", "RePEc:lit")
        top.adopt(institute).adopt(journal)
        institute.adopt(department).adopt(lite)
        _fill_department(department, institute)
        _fill_institute(institute, lite)
        _fill_journal(journal)
        top.write("a.rdf", _series("top") + _paper("top", 1, "Comets in review"))
        for node in (journal, institute, top):
            node.publish()
        yield SimpleNamespace(
            top=top, journal=journal, institute=institute, department=department, lite=lite
        )


def _series(code):
    return SERIES.replace("abc", code)


def _paper(code, item, title, **fields):
    return paper(item, title, series=f"{code}:wpaper", **fields)


def _fill_department(department, institute):
    def published(item, title, target):
        return _paper("dep", item, title, Publication_Status=f"Published as {target}")

    department.prepcodes = {"RePEc:dep:wpaper": f"{CODE}dep-"}
    papers = [
        _paper("dep", 1, "Dust lanes", DOI="10.1234/a.b", File_URL="files/dust.pdf"),
        _paper("dep", "1-1", "Spiral arms", DOI="10.1234/a-b"),
        _paper("dep", "twice", "Red giants"),
        _paper("dep", "twice", "White dwarfs"),
        _paper("dep", "secret", "Dark matter"),
        _paper("dep", "soon", "Pulsar timing", Publication_Status="Forthcoming in 10.1234/soon"),
        published(2, "Quasar jets", "RePEc:jnl:review:7"),
        published(3, "Solar flares", f"{institute.url}files/flares.txt"),
        published(4, "Lunar craters", "RePEc:dep:review:404"),
        published("ping", "Binary stars", "RePEc:ins:wpaper:pong"),
        published("self", "Black holes", f"{department.url}resolve.html?id=RePEc:dep:wpaper:self"),
        published("sly", "Wormholes", f"{department.url}resolv%65.html?id=RePEc:dep:wpaper:sly"),
    ]
    department.write("files/dust.pdf", "%PDF-").write("corrections.toml", CORRECTIONS)
    department.write("a.rdf", _series("dep") + "".join(papers))
    department.write("b.rdf", _paper("dep", "gone", "Cold fusion")).publish()
    (department.content / "b.rdf").unlink()
    department.publish()


def _fill_institute(institute, lite):
    institute.prepcodes = {"RePEc:ins:wpaper": CODE, "RePEc:lit:wpaper": f"{CODE}lit-"}
    papers = [
        _paper("ins", "1998-12", "Deep fields"),
        _paper("ins", "pong", "Twin suns", Publication_Status="Published as RePEc:dep:wpaper:ping"),
    ]
    institute.write("a.rdf", _series("ins") + "".join(papers)).write("files/flares.txt", "Flares")
    tides = _paper("lit", 1, "Tidal tails", File_URL="./tails.pdf")
    lite.serve({"1999/a.rdf": _series("lit") + tides, "1999/tails.pdf": "%PDF-"})


def _fill_journal(journal):
    records = [
        _series("jnl"),
        _series("jnl").replace("wpaper", "review"),
        paper(7, "Relativistic outflows", series="jnl:review", kind="Article", DOI="10.1234/jets"),
        paper(8, "Stellar winds", series="jnl:review", kind="Article", DOI="10.1234/winds"),
        _paper("jnl", 8, "On winds", DOI="10.1234/winds"),
    ]
    journal.write("a.rdf", "".join(records))
