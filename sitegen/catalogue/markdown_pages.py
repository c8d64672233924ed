"""The maintainer's own pages, from `content/pages/`."""

import posixpath
import re
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

import markdown
from bs4 import BeautifulSoup, Tag

from sitegen.catalogue import faults
from sitegen.catalogue.content import PAGE_ENDINGS, ContentFile
from sitegen.errors import SitegenError
from sitegen.formats.reading import as_text
from sitegen.model.handle import slug
from sitegen.model.page import HOME, MAX_PAGES, Page
from sitegen.model.problem import Problem, quoted

_EXTENSIONS = ["extra", "sane_lists", "smarty", "toc"]


def read_pages(attachments: list[ContentFile]) -> tuple[list[Page], list[Problem]]:
    sources = [file for file in attachments if file.name.startswith("pages/")]
    if len(sources) > MAX_PAGES:
        raise SitegenError(
            f"pages/ has {len(sources):,} Markdown files, and the limit is {MAX_PAGES:,}."
        )
    targets = {
        file.name.lower(): file.name for file in attachments if file.name.startswith("files/")
    }
    paths = _paths(sources)
    targets |= {name.lower(): path for name, path in paths.items()}
    problems: list[Problem] = []
    return [_page(file, paths[file.name], targets, problems) for file in sources], problems


def _paths(sources: list[ContentFile]) -> dict[str, str]:
    paths: dict[str, str] = {}
    for file in sources:
        name = (
            slug(posixpath.splitext(file.name)[0].removeprefix("pages/"))[:90].strip("-") or "page"
        )
        path = HOME if name == "index" else f"pages/{name}.html"
        copy = 1
        while path in paths.values() or re.fullmatch(
            r"pages/(con|aux|prn|nul|com\d|lpt\d)\.html", path
        ):
            copy += 1
            path = f"pages/{name}-{copy}.html"
        paths[file.name] = path
    return paths


def _page(file: ContentFile, path: str, targets: dict[str, str], problems: list[Problem]) -> Page:
    source = as_text(Path(file.location).read_bytes())
    # Without its fence, the extension would take a first line like "Note: ..." for front matter.
    converter = markdown.Markdown(
        extensions=[*_EXTENSIONS, *(["meta"] if source.startswith("---") else [])]
    )
    soup = BeautifulSoup(converter.convert(source), "html.parser")
    front = {
        name: values[0].strip("\"' ") for name, values in getattr(converter, "Meta", {}).items()
    }
    heading = soup.find("h1")
    title = front.get("title") or (heading.get_text().strip() if heading else "")
    if heading:
        heading.decompose()
    for address in _rewrite_links(soup, file.name, path, targets):
        line = source.count("\n", 0, max(source.find(address), 0)) + 1
        problems.append(faults.BROKEN_LINK.at(file.name, line, f"{quoted(address)} leads nowhere."))
    order = front.get("order", "")
    return Page(
        path=path,
        title=title or Path(file.name).stem.replace("-", " ").replace("_", " ").capitalize(),
        html=str(soup).strip(),
        text=" ".join(soup.get_text().split()),
        order=int(order) if re.fullmatch(r"-?\d{1,9}", order) else 0,
        in_navigation=file.name.count("/") == 1
        and path != HOME
        and front.get("navigation") != "false",
    )


def _rewrite_links(soup: BeautifulSoup, name: str, path: str, targets: dict[str, str]) -> list[str]:
    """Makes links relative to the built page. Returns the addresses that lead nowhere."""
    broken = []
    tags = soup.find_all(True)
    for tag, attribute in [(t, a) for a in ("href", "src") for t in tags if t.has_attr(a)]:
        address = str(tag[attribute])
        if re.match(r"#|//|[A-Za-z][\w+.-]*:|$", address):
            continue
        parts = urlsplit(address)
        if target := _target(unquote(parts.path), name, targets):
            tag[attribute] = parts._replace(path="../" * path.count("/") + quote(target)).geturl()
        else:
            broken.append(address)
            _unlink(tag)
    return broken


def _target(link: str, name: str, targets: dict[str, str]) -> str:
    """A link may start from the page's own folder or from the top of the site."""
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(name), link)).lstrip("/")
    from_top = re.sub(r"^(?:\.{0,2}/)+", "", link)
    for candidate in (beside.lower(), from_top.lower()):
        if found := targets.get(candidate) or targets.get(candidate.removesuffix(".html") + ".md"):
            return found
    is_ours = from_top.lower().startswith("files/") or from_top.lower().endswith(PAGE_ENDINGS)
    generated = from_top.endswith((".html", ".xml", ".json")) or from_top.startswith("static/")
    return HOME if not from_top else from_top if generated and not is_ours else ""


def _unlink(tag: Tag) -> None:
    if tag.name == "img":
        tag.replace_with(str(tag.get("alt", "")))
    else:
        tag.unwrap()
