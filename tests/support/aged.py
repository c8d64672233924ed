"""The sample after some use, with the kinds of page that only changes bring about."""

import json

from tests.support.project import paper

SERVICES = (
    'feeds = true\nportal = true\n[forms]\nseries = "RePEc:xsk:wpaper"\nsecond_language = "ru"'
)
SOURCE = '[[source]]\nname = "library"\nkind = "oai"\nurl = "https://example.org/oai"\n'
HEALTH = {"state": "failed", "last_change": "2026-01-05", "since": "2026-02-01", "reason": "Gone."}
CORRECTIONS = """
[[redirect]]
from = "RePEc:xsk:wpaper:old"
to = "RePEc:xsk:wpaper:2003-01"
"""

PAGES = {
    "authors/jo/josiah-carberry.html": "ORCID",
    "authors/mo/moira-j-kellavay.html": "Moira Kellavay",
    "authors/ja/jane-roe.html": "no longer in the catalogue",
    "papers/abc/wpaper/1.html": "withdrawn",
    "papers/xsk/wpaper/old.html": "has moved",
    "papers/xsk/wpaper/2022-02.html": "Published as",
    "papers/xsk/wpaper/2024-03.html": "تحويلات",
    "papers/xsk/wpaper/2025-03.html": "Spare Ferries",
    "browse/language-ar.html": "تحويلات",
    "browse/language-ru.html": "Квоты",
    "discussion/submit.html": "Abstract",
    "status.html": "Gone.",
}
"""Those that their address and size do not tell apart, each with words that it shows."""


def aged(project, settings):
    corrections = (project.content / "corrections.toml").read_text("utf-8")
    project.write("site.toml", f"{settings}\n{SERVICES}\n{SOURCE}").write(
        "gone.rdf", paper(1)
    ).build()
    (project.content / "gone.rdf").unlink()
    status = {"version": 1, "sources": {"library": HEALTH}}
    project.write("harvested/status.json", json.dumps(status))
    project.write("corrections.toml", corrections + CORRECTIONS).build()
    for path, words in PAGES.items():
        assert words in project.text(path), path
    return project
