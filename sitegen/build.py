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
from sitegen.catalogue.intake import Intake
from sitegen.catalogue.lookups import Catalogue
from sitegen.catalogue.store import open_store
from sitegen.catalogue.update import Changes, problems, save_register, update
from sitegen.errors import UsageError
from sitegen.jobs import Workshop, batches, open_makers, run_batch
from sitegen.model.problem import Problem
from sitegen.pages.site import Site
from sitegen.pages.sitemaps import sitemaps
from sitegen.pages.theme import Theme, find_theme
from sitegen.progress import Progress
from sitegen.publish import manifest
from sitegen.publish.edition import Edition
from sitegen.publish.ledger import Ledger
from sitegen.publish.output import LOCK, Output
from sitegen.search.index import update_index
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
    _refuse_overlap(plan)
    Output(plan.output).claim()
    plan.cache.mkdir(parents=True, exist_ok=True)
    with (
        cache.locked(plan.cache / "lock", plan.content),
        cache.locked(plan.output / LOCK, plan.output),
        closing(Workers(plan.jobs, progress)) as workers,
    ):
        try:
            return _build(plan, settings, theme, workers)
        except cache.DamagedCacheError:
            return _build(plan, settings, theme, workers)


def _build(plan: Plan, settings: Settings, theme: Theme, workers: Workers) -> Outcome:
    with (
        cache.trusted(plan.cache),
        closing(open_store(plan.cache)) as store,
        closing(Ledger(plan.cache)) as ledger,
    ):
        content = scan(plan.content)
        changes = update(
            store, content, plan.content / register.FILE_NAME, Intake(settings), workers
        )
        catalogue = Catalogue(store)
        site = Site.of(settings, theme, plan.content, catalogue)
        edition = Edition(Output(plan.output), ledger, site.basis(changes.since))
        _guard(store, changes, edition, plan)
        if changes.register_changed and plan.keep_register:
            save_register(store, plan.content / register.FILE_NAME)
        store.commit()
        changes.keys |= update_index(plan.cache, plan.content, catalogue, changes, workers)
        _publish(edition, Workshop(site, plan.cache, plan.output), changes, workers)
        found = [
            *_emptiness(content, plan),
            *(p for p in problems(store, content) if p.severity != "note"),
        ]
        return Outcome(
            settings,
            catalogue.count(),
            len(changes.withdrawn),
            edition.written,
            edition.removed,
            found,
        )


def _guard(store: sqlite3.Connection, changes: Changes, edition: Edition, plan: Plan) -> None:
    guards.refuse_unreadable(store, changes.withdrawn)
    if not plan.allow_withdrawals:
        guards.refuse_mass_withdrawal(changes.withdrawn, changes.listed_before)
    if not plan.allow_withdrawals and not edition.is_incremental:
        published = manifest.published_paths(plan.output)
        guards.refuse_lost_register(
            store, {path for path in published if path.startswith("papers/")}
        )


def _publish(edition: Edition, workshop: Workshop, changes: Changes, workers: Workers) -> None:
    with open_makers(workshop) as makers:
        outdated = edition.outdated_jobs(changes.keys) if edition.is_incremental else []
        jobs = (
            makers.jobs_among(changes.keys.union(outdated))
            if edition.is_incremental
            else makers.every_job()
        )
    if not (jobs or outdated or changes.keys):
        return
    edition.begin(list(jobs))
    for done in workers.map("Writing", partial(run_batch, workshop), batches(jobs)):
        edition.record(done)
    # These list the files of the other jobs, so they come after them.
    if base_url := workshop.site.settings.base_url:
        edition.add("sitemaps", sitemaps(base_url, edition.ledger.sitemap_paths()))
    edition.add("offline", offline_list(edition.ledger.files_in(OFFLINE_FOLDERS)))
    edition.finish(workshop.site.basis(changes.revision), outdated)


def _refuse_overlap(plan: Plan) -> None:
    content, output = plan.content.resolve(), plan.output.resolve()
    if content.is_relative_to(output):
        raise UsageError(
            f"The output folder {plan.output} holds the content folder. Give --output a folder of its own."
        )


def _emptiness(content: Content, plan: Plan) -> Iterator[Problem]:
    if not content.metadata:
        yield faults.NO_RECORDS.at("", 0, f"{plan.content} has no metadata files.")
