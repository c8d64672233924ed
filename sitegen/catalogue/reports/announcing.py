"""Which issue of which report announces which documents, under keys for the pages."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from msgspec import Struct, msgpack

from sitegen.catalogue.database import AMONG, listed
from sitegen.catalogue.reports import FOLDER, Report, faults
from sitegen.catalogue.reports.definition import Definition
from sitegen.catalogue.reports.picks import Picks
from sitegen.catalogue.reports.published import Announcement, Issue, IssuePage, Published
from sitegen.catalogue.reports.scope import Matcher
from sitegen.catalogue.thesaurus import Thesaurus
from sitegen.model.handle import spelt
from sitegen.model.problem import Problem, quoted
from sitegen.model.records import Document

_NEW_DOCUMENTS = """
    SELECT number, first_seen, data
    FROM register JOIN documents USING (number) JOIN bodies ON id = record WHERE arrival = 'new'
"""
_SERIES = """
    SELECT 1 FROM records WHERE key = ?1
    UNION ALL SELECT 1 FROM register WHERE key > ?2 || ':' AND key < ?2 || ';' LIMIT 1
"""


class _InScope(Struct):
    """Kept between builds, so that only changed documents are looked at again."""

    basis: str
    days: dict[int, str]
    """When each was first seen, by its number."""


class Announcer:
    def __init__(
        self, store: sqlite3.Connection, thesaurus: Thesaurus, changed: list[int] | None
    ) -> None:
        self.problems: list[Problem] = []
        self._store, self._thesaurus, self._changed = store, thesaurus, changed
        rows = store.execute("SELECT data FROM kept WHERE folder = ? ORDER BY key", (FOLDER,))
        self._reports = [msgpack.decode(data, type=Report) for (data,) in rows]

    def values(self) -> dict[str, object]:
        in_scope = self._in_scope()
        picks = Picks(self._store, (issue for each in self._reports for issue in each.issues))
        published = []
        for report in self._reports:
            days = in_scope[report.code].days if report.code in in_scope else {}
            published.append(
                Published(report.code, report.definition, _issues(report, picks, days))
            )
            self.problems += [problem for each in report.issues for problem in picks.problems(each)]
            self.problems += self._unknown_series(report)
        memory = {f"report-scope:{code}": each for code, each in in_scope.items()}
        return {**memory, **dict(_for_pages(published))}

    def _in_scope(self) -> dict[str, _InScope]:
        """For each report that publishes by its scope, or once did."""
        definitions = {r.code: r.definition for r in self._reports}
        automatic = {c: d for c, d in definitions.items() if not d.editor or d.edited_since}
        known, afresh = {}, {}
        for code, definition in automatic.items():
            basis, last = repr((definition, self._thesaurus)), self._remembered(code)
            if last and last.basis == basis and self._changed is not None:
                for number in self._changed:
                    last.days.pop(number, None)
                known[code] = last
            else:
                afresh[code] = _InScope(basis, {})
        self._match(known, automatic, f"AND number {AMONG}", listed(self._changed or ()))
        self._match(afresh, automatic, "")
        return known | afresh

    def _remembered(self, code: str) -> _InScope | None:
        query = "SELECT data FROM kept WHERE key = ?"
        row = self._store.execute(query, (f"report-scope:{code}",)).fetchone()
        return msgpack.decode(row[0], type=_InScope) if row else None

    def _match(
        self, found: dict[str, _InScope], definitions: dict[str, Definition], only: str, *among: str
    ) -> None:
        matchers = {code: Matcher(definitions[code].scope, self._thesaurus) for code in found}
        decoder = msgpack.Decoder(Document)
        rows = self._store.execute(f"{_NEW_DOCUMENTS} {only}", among) if found else ()
        for number, day, data in rows:
            document = decoder.decode(data)
            for code, matcher in matchers.items():
                if definitions[code].is_automatic_on(day) and matcher.matches(document):
                    found[code].days[number] = day

    def _unknown_series(self, report: Report) -> Iterator[Problem]:
        for series in report.definition.scope.series:
            row = self._store.execute(_SERIES, (f"series:{series}", f"handle:{series}")).fetchone()
            if not row or series.count(":") != 2:
                message = f"The catalogue has no series {quoted(spelt(series))}."
                yield faults.UNKNOWN_SERIES.at(report.file, 1, message)


def _issues(report: Report, picks: Picks, in_scope: dict[int, str]) -> list[Issue]:
    """Oldest first. What an editor has decided on is never announced by scope as well."""
    ready = [issue for issue in report.issues if issue.is_ready]
    issues = {each.name: Issue(each.name, picks.numbers(each), each.note) for each in ready}
    picked = {number for issue in issues.values() for number in issue.numbers}
    offers = [issue.offered.numbers for issue in ready]
    undecided = sorted(
        (day, number)
        for number, day in in_scope.items()
        if number not in picked and not any(number in offer for offer in offers)
    )
    for day, group in groupby(undecided, itemgetter(0)):
        issues.setdefault(day, Issue(day, [])).numbers.extend(number for _, number in group)
    filled = (issue for issue in issues.values() if issue.numbers)
    return sorted(filled, key=lambda issue: (issue.day, len(issue.name), issue.name))


def _for_pages(reports: list[Published]) -> Iterator[tuple[str, object]]:
    announced = defaultdict(list)
    for report in reports:
        code, definition = report.code, report.definition
        yield f"report:{code}", report
        names = ["", *(issue.name for issue in report.issues), ""]
        for earlier, issue, later in zip(names, report.issues, names[2:], strict=False):
            yield f"report-issue:{code}/{issue.name}", IssuePage(definition, issue, earlier, later)
            for number in issue.numbers:
                announced[number].append(Announcement(code, definition.name, issue.name))
    yield from ((f"announced:{number}", each) for number, each in announced.items())
    yield "reports", [Published(each.code, each.definition, each.issues[-1:]) for each in reports]
