"""One build's changes to the output folder, from the first file written to the last removed."""

from collections.abc import Iterable

from sitegen.catalogue.database import note, set_note
from sitegen.model.site_file import SiteFile
from sitegen.publish import manifest
from sitegen.publish.ledger import Done, Ledger
from sitegen.publish.output import Output
from sitegen.publish.writer import Writer, file_digest


class Edition:
    def __init__(self, output: Output, ledger: Ledger, basis: str) -> None:
        """`basis` is what the last edition must have been made from, for this to build on it."""
        self.output, self.ledger = output, ledger
        self.writer = Writer(str(output.root), is_draft=False)
        self.written = self.removed = 0
        self.is_incremental = not output.is_unfinished() and note(
            ledger.database, "basis"
        ) == self._sealed(basis)
        self._earlier: set[str] = set()
        self._parts: set[int] = set()

    def outdated_jobs(self, keys: set[str]) -> set[str]:
        """Those that read any of these keys, or whose files are no longer as we left them."""
        damaged = self.ledger.damaged(self.output, int(note(self.ledger.database, "finished")))
        self._parts = {
            part for part in range(manifest.PARTS) if manifest.part_path(part) in damaged
        }
        return {*self.ledger.readers(keys), *self.ledger.makers(damaged)}

    def begin(self) -> None:
        self.writer = self.output.begin()
        if not self.is_incremental:
            self.ledger.forget_all()
            self._earlier = {*manifest.published_paths(self.output.root), *self.output.own_files()}

    def redo(self, jobs: set[str]) -> set[str]:
        """Whichever of their files these jobs do not make again will be removed."""
        if self.is_incremental:
            self._earlier |= self.ledger.forget(jobs)
        return jobs

    def record(self, batches: Iterable[Done]) -> None:
        for done in batches:
            self.ledger.record(done)
            self.written += len(done.written)
            self._parts.update([row[0] for row in done.files])

    def add(self, job: str, files: Iterable[SiteFile]) -> None:
        """A job that is made from the ledger itself, and so comes after the others."""
        self.redo({job})
        done = Done.nothing()
        done.add(job, files, set(), self.writer)
        self.record([done])

    def finish(self, basis: str) -> None:
        parts = self._parts | {manifest.part_of(path) for path in self._earlier}
        for part in sorted(parts - {manifest.OWN_PART}):
            lines = manifest.listing(self.ledger.part(part))
            self.add(
                f"manifest:{part}", [SiteFile(manifest.part_path(part), lines)] if lines else []
            )
        self._earlier.discard(manifest.INDEX)
        # Removals come last but for the index, so that no page ever links to a file that has gone.
        self.removed = self.output.remove(
            sorted(path for path in self._earlier if not self.ledger.has(path))
        )
        self.written += self.writer.write(
            manifest.INDEX, manifest.listing(self.ledger.part(manifest.OWN_PART))
        )[2]
        self.output.reveal()
        set_note(self.ledger.database, "finished", str(self.output.finish()))
        set_note(self.ledger.database, "basis", self._sealed(basis))
        self.ledger.database.commit()

    def _sealed(self, basis: str) -> str:
        """With the folder and its manifest: the same cache may serve another output."""
        index = self.output.root / manifest.INDEX
        return ascii(
            (basis, str(self.output.root.resolve()), index.is_file() and file_digest(index))
        )
