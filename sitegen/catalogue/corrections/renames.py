"""What a name has become, after one rename or several."""

from collections.abc import Iterable

from sitegen.catalogue.corrections.entries import Corrections, Rename
from sitegen.catalogue.keys import author_slug
from sitegen.model.kinship import may_be_same
from sitegen.model.name import Name, parse_name


class Renames:
    def __init__(self, corrections: Corrections) -> None:
        self._by_former = {
            slug: rename
            for rename in corrections.rename
            for former in rename.spellings
            if (slug := author_slug(parse_name(former)))
        }

    def steps(self, name: Name) -> dict[str, Rename]:
        """In order, each by the slug of the name that it changes."""
        steps: dict[str, Rename] = {}
        while (slug := author_slug(name)) in self._by_former and slug not in steps:
            steps[slug] = self._by_former[slug]
            name = parse_name(steps[slug].to)
        return steps

    def present(self, name: str) -> str:
        return [name, *(step.to for step in self.steps(parse_name(name)).values())][-1]

    def giving_away(self, rename: Rename, names: Iterable[Name]) -> list[Name]:
        """Of one person's names, those such as "J. Roe" beside a suppressed "Jane Roe"."""
        names, present = list(names), parse_name(self.present(rename.to))
        if not rename.suppress or author_slug(present) not in map(author_slug, names):
            return []
        formers = [parse_name(former) for former in rename.spellings]
        return [
            name
            for name in names
            if any(may_be_same(name, each) for each in formers) and not may_be_same(name, present)
        ]
