"""The pipeline: content, catalogue, index, pages, output."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sitegen import cache
from sitegen.catalogue import faults, guards, register
from sitegen.catalogue.content import Content, scan
from sitegen.catalogue.diagnosis import problems
from sitegen.catalogue.intake import Intake
from sitegen.catalogue.lookups import Catalogue
from sitegen.catalogue.store import open_store
from sitegen.catalogue.update import Changes, save_register, update_documents, update_lists
from sitegen.errors import UsageError
from sitegen.jobs import Workshop, batches, due_jobs, run_batch
from sitegen.model.problem import Problem
from sitegen.pages.site import Site
from sitegen.pages.sitemaps import sitemaps
from sitegen.pages.theme import Theme, find_theme
from sitegen.progress import Progress
from sitegen.publish import manifest
from sitegen.publish.edition import Edition
from sitegen.publish.ledger import Ledger
from sitegen.publish.output import LOCK, Output
from sitegen.search.index import Indexing
from sitegen.search.offline import OFFLINE_FOLDERS, offline_list
from sitegen.settings import Settings, load_settings
from sitegen.workers import Workers


class Plan(NamedTuple):
    content: Path
    output: Path
    cache: Path
    jobs: int
    allow_withdrawals: bool = False
    keep_register: bool = True
    """A preview reads the register and never writes it."""


class Outcome(NamedTuple):
    settings: Settings
    documents: int
    withdrawn: int
    written: int
    removed: int
    problems: list[Problem]


def build(plan: Plan, progress: Progress) -> Outcome:
    settings = load_settings(plan.content)
    theme = find_theme(settings.theme, plan.content)
    _prepare_folders(plan)
    with (
        cache.locked(plan.cache / "lock", plan.content),
        cache.locked(plan.output / LOCK, plan.output),
    ):
        try:
            return _build(plan, settings, theme, progress)
        except cache.DamagedCacheError:
            return _build(plan, settings, theme, progress)


def _build(plan: Plan, settings: Settings, theme: Theme, progress: Progress) -> Outcome:
    register_file = plan.content / register.FILE_NAME
    with (
        cache.trusted(plan.cache),
        closing(open_store(plan.cache)) as store,
        closing(Ledger(plan.cache)) as ledger,
        closing(Workers(plan.jobs, progress)) as workers,
    ):
        content, catalogue = scan(plan.content), Catalogue(store)
        content.attachments += theme.static_files().values()
        changes = update_documents(store, content, register_file, Intake(settings), workers)
        site = Site.of(settings, theme, plan.content, catalogue)
        edition = Edition(Output(plan.output), ledger, site.basis(changes.since))
        _guard(store, changes, edition, plan)
        store.commit()
        # The workers analyse the documents while this process files them.
        indexing = Indexing(plan.cache, plan.content, catalogue, changes, workers)
        update_lists(store, changes)
        if changes.register_changed and plan.keep_register:
            save_register(store, register_file)
        store.commit()
        _publish(edition, Workshop(site, plan.cache), changes, indexing, workers)
        found = list(_problems(store, content, plan))
        return Outcome(
            settings,
            catalogue.count(),
            len(changes.withdrawn),
            edition.written,
            edition.removed,
            found,
        )


def _publish(
    edition: Edition, workshop: Workshop, changes: Changes, indexing: Indexing, workers: Workers
) -> None:
    due = changes.keys | edition.outdated_jobs(changes.keys) if edition.is_incremental else None
    if due == set():
        return
    edition.begin()
    work = partial(run_batch, workshop, edition.writer)
    # The workers write the pages while this process puts the index together.
    jobs = edition.redo(due_jobs(workshop, due, of_index=False))
    pages = workers.map("Writing pages", work, batches(jobs))
    shards = indexing.finish()
    edition.record(pages)
    jobs = edition.redo(due_jobs(workshop, due and due | shards, of_index=True))
    edition.record(workers.map("Writing the index", work, batches(jobs)))
    # These list the files of the other jobs, so they come after them.
    if base_url := workshop.site.settings.base_url:
        edition.add("sitemaps", sitemaps(base_url, edition.ledger.sitemap_paths()))
    edition.add("offline", offline_list(edition.ledger.files_in(OFFLINE_FOLDERS)))
    edition.finish(workshop.site.basis(changes.revision))


def _prepare_folders(plan: Plan) -> None:
    if plan.content.resolve().is_relative_to(plan.output.resolve()):
        raise UsageError(
            f"The output folder {plan.output} holds the content folder. Give --output a"
            " folder of its own."
        )
    Output(plan.output).claim()
    try:
        plan.cache.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(
            f"Cannot write in {plan.content} ({error.strerror}), where a build keeps its"
            " register and"
            " its cache. Make the folder writable, or link to it from a content folder that is."
        ) from None


def _guard(store: sqlite3.Connection, changes: Changes, edition: Edition, plan: Plan) -> None:
    guards.refuse_unreadable(store, changes.withdrawn)
    if not plan.allow_withdrawals:
        guards.refuse_mass_withdrawal(changes.withdrawn, changes.listed_before)
    if not plan.allow_withdrawals and not edition.is_incremental:
        published = manifest.published_paths(plan.output)
        guards.refuse_lost_register(store, {p for p in published if p.startswith("papers/")})


def _problems(store: sqlite3.Connection, content: Content, plan: Plan) -> Iterator[Problem]:
    if not content.metadata:
        yield faults.NO_RECORDS.at("", 0, f"{plan.content} has no metadata files.")
    yield from (problem for problem in problems(store, content) if problem.severity != "note")
