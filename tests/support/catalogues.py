"""The messages that the code marks. Run as a module, it brings the catalogues up to date."""

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.pofile import read_po, write_po

from tests.support.project import ROOT

LOCALES = ROOT / "themes/default/locales"
TEMPLATE = LOCALES / "messages.pot"

_SOURCES = {
    "themes/*/templates/*": "jinja2.ext:babel_extract",
    "themes/*/scripts/**/*.ts": "javascript",
    "sitegen/**/*.py": "python",
}
_OPTIONS = {"silent": "false", "jsx": False, "parse_template_string": True}


def marked():
    found = Catalog(project="sitegen", fuzzy=False, header_comment="")
    for pattern, method in _SOURCES.items():
        for file in sorted(ROOT.glob(pattern)):
            for _, text, _, context in extract_from_file(
                method, file, DEFAULT_KEYWORDS, options=_OPTIONS
            ):
                found.add(text, locations=[(file.name, 0)], context=context)
    return found


def read(file):
    with file.open("rb") as lines:
        return read_po(lines, abort_invalid=True)


def _write(catalogue, file):
    with file.open("wb") as out:
        write_po(out, catalogue, width=100, omit_header=True, include_lineno=False)


def _update(file, messages):
    """The header stays as its translator wrote it."""
    header = file.read_bytes().partition(b"\n\n")[0] + b"\n\n"
    catalogue = read(file)
    catalogue.update(messages, no_fuzzy_matching=True)
    catalogue.obsolete.clear()
    _write(catalogue, file)
    file.write_bytes(header + file.read_bytes().rstrip() + b"\n")


if __name__ == "__main__":
    for each in (TEMPLATE, *LOCALES.glob("*.po")):
        _update(each, marked())
