"""A site with one source whose records are kept as jsonl, harvested night after night."""

import json

from sitegen.harvest.run import Plan, harvest

from sitegen.catalogue.harvested import text_name
from sitegen.harvest.limits import Limits
from sitegen.harvest.network import Network

PATIENCE = Limits(pause=0, failures_in_a_row=50)


class Nightly:
    def __init__(self, project, kind, url, **settings):
        self.project, self.folder = project, project.content / "harvested/far"
        self.limits, self.network = PATIENCE, Network
        settings = {"name": "far", "kind": kind, "url": url, **settings}
        lines = "".join(f"{name} = {json.dumps(value)}\n" for name, value in settings.items())
        project.write("site.toml", f"[[source]]\n{lines}")

    def run(self, state="ok"):
        plan = Plan(self.project.content, limits=self.limits)
        (self.report,) = harvest(plan, self.network()).sources
        assert self.report.state == state, self.report
        return self

    def counts(self):
        return self.report.added, self.report.changed, self.report.removed

    def said(self):
        return " ".join(problem.message for problem in self.report.problems)

    def records(self):
        files = sorted(self.folder.glob("*.jsonl"))
        return [json.loads(line) for file in files for line in file.read_bytes().splitlines()]

    def titles(self):
        return sorted(record["title"] for record in self.records())

    def text(self, url):
        file = self.folder / text_name(url)
        return file.read_text("utf-8") if file.exists() else None
