"""A theme is an ordered list of folders: the site's own, the chosen theme, and the default."""

import hashlib
import traceback
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import jinja2

from sitegen.catalogue.content import walk
from sitegen.errors import SitegenError, UsageError
from sitegen.pages.compiler import Environment
from sitegen.settings import setting_place

_PACKAGE = Path(__file__).parent.parent
# A wheel has the themes inside the package, and a checkout beside it.
THEMES = _PACKAGE / "themes" if (_PACKAGE / "themes").is_dir() else _PACKAGE.parent / "themes"
SERVICE_WORKER = "service-worker.js"


class Theme(NamedTuple):
    folders: tuple[Path, ...]
    digest: str
    """Of every file in them."""

    def static_files(self) -> dict[str, Path]:
        """By their paths in the site. A service worker can only serve what lies below it."""
        files = {}
        for folder in _asset_folders(reversed(self.folders)):
            for name, location, _ in walk(folder):
                files[name if name == SERVICE_WORKER else f"static/{name}"] = Path(location)
        return files


def built_in_themes() -> list[str]:
    return sorted(folder.name for folder in THEMES.iterdir() if (folder / "templates").is_dir())


def find_theme(name: str, content: Path) -> Theme:
    if name not in built_in_themes():
        place, known = setting_place(content, "theme"), " and ".join(built_in_themes())
        raise UsageError(f'{place}: There is no theme "{name}". The themes are {known}.')
    if not (THEMES / "default/bundles/search.js").is_file():
        raise SitegenError(
            "This copy of sitegen lacks its browser scripts. Run `make site` in its folder,"
            " or install it with pip."
        )
    folders = tuple(dict.fromkeys([content / "theme", THEMES / name, THEMES / "default"]))
    digest = hashlib.sha256()
    for folder in [
        *_asset_folders(folders),
        *(f / "templates" for f in folders if (f / "templates").is_dir()),
    ]:
        for file, location, _ in walk(folder):
            digest.update(ascii((str(folder), file)).encode() + Path(location).read_bytes())
    return Theme(folders, digest.hexdigest())


def _asset_folders(folders: Iterable[Path]) -> list[Path]:
    return [
        folder / kind
        for folder in folders
        for kind in ("bundles", "static")
        if (folder / kind).is_dir()
    ]


@lru_cache(maxsize=1)
def environment(theme: Theme) -> jinja2.Environment:
    """A shadowed template stays within reach as `theme/base.html` or `default/base.html`."""
    templates = [folder / "templates" for folder in theme.folders]
    originals = {
        name: jinja2.FileSystemLoader([THEMES / name / "templates", templates[-1]])
        for name in built_in_themes()
    }
    originals["theme"] = jinja2.FileSystemLoader(templates[1:])
    return Environment(
        THEMES,
        loader=jinja2.ChoiceLoader(
            [jinja2.FileSystemLoader(templates, "utf-8-sig"), jinja2.PrefixLoader(originals)]
        ),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        cache_size=-1,
    )


def explained(error: Exception, template: str) -> UsageError:
    """Whatever a template has raised, as a message with its file and line."""
    if isinstance(error, jinja2.TemplateSyntaxError):
        return UsageError(f"{error.filename}:{error.lineno}: {error.message}")
    frames = [
        f
        for f in traceback.extract_tb(error.__traceback__)
        if not f.filename.endswith((".py", ">"))
    ]
    place = f"{frames[-1].filename}:{frames[-1].lineno}" if frames else f"The template {template}"
    if isinstance(error, RecursionError):
        return UsageError(
            f'{place}: The template extends itself. Extend "theme/" and its name instead.'
        )
    if isinstance(error, jinja2.TemplateNotFound):
        return UsageError(f"{place}: There is no template {error}.")
    return UsageError(f"{place}: {error}")
