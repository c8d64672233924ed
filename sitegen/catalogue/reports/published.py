"""The reports as their pages see them."""

from msgspec import Struct

from sitegen.catalogue.reports.definition import Definition


class Issue(Struct, array_like=True):
    name: str
    numbers: list[int]
    note: str = ""

    @property
    def day(self) -> str:
        return self.name[:10]


class Published(Struct):
    """Under `report:CODE`. The key `reports` has them all, each with only its last issue."""

    code: str
    definition: Definition
    issues: list[Issue]
    """Oldest first."""


class IssuePage(Struct):
    """Under `report-issue:CODE/NAME`."""

    definition: Definition
    issue: Issue
    earlier: str
    later: str


class Announcement(Struct, array_like=True):
    """A document's are under `announced:NUMBER`."""

    code: str
    report: str
    issue: str
