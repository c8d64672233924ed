"""`site.toml`."""

import codecs
import re
import tomllib
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, get_args

import msgspec
from msgspec import Meta, Struct

from sitegen.errors import UsageError
from sitegen.formats.reading import Hints
from sitegen.model.url import web_address
from sitegen.sources import Kind, Source, mistakes, mistakes_in_columns, suggestion

FILE_NAME = "site.toml"
OWN_ARCHIVE = "own"

_LIST = 'Expected a list, like ["one", "two"]'


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    title: Annotated[str, Meta(min_length=1)] = "Research catalogue"
    description: str = ""
    base_url: str = ""
    language: Annotated[str, Meta(pattern=r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8})*$")] = "en"
    theme: str = "default"
    contact: str = ""
    """An e-mail or web address for corrections. It is published."""
    lunr_json_limit: Annotated[int, Meta(ge=0)] = 10_000
    charsets: dict[str, str] = msgspec.field(default_factory=dict)
    """The character sets of files that are not UTF-8 or Windows-1252 and do not say so."""
    archive: Annotated[str, Meta(pattern=r"^[A-Za-z]{3}$")] = OWN_ARCHIVE
    """The RePEc archive code in the handles of records that come without one."""
    columns: dict[str, str] = msgspec.field(default_factory=dict)
    """For the site's own sheets, as a source has them for its own."""
    sources: tuple[Source, ...] = msgspec.field(default=(), name="source")

    def source_of(self, file: str) -> Source | None:
        """The source that a file of the content folder was harvested from."""
        return next((each for each in self.sources if file.startswith(each.folder)), None)

    def hints_for(self, file: str) -> Hints:
        charset = self._charset_of(file)
        if source := self.source_of(file):
            return source.hints()._replace(charset=charset or source.charset)
        return Hints(charset, columns=self.columns)

    def _charset_of(self, file: str) -> str:
        named = (
            charset
            for glob, charset in self.charsets.items()
            if fnmatchcase(file.lower(), glob.lower())
        )
        return next(named, "")


def load_settings(content: Path) -> Settings:
    file = content / FILE_NAME
    if not file.is_file():
        return Settings()
    try:
        text = file.read_text("utf-8-sig")
        values = tomllib.loads(text)
    except UnicodeDecodeError:
        raise UsageError(f"{file}: The file is not UTF-8. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        number = line[1] if line else len(text.splitlines())
        raise UsageError(
            f'{file}:{number}: {error}. A setting looks like: title = "Working papers"'
        ) from None
    try:
        return _checked(msgspec.convert(values, Settings))
    except msgspec.ValidationError as error:
        raise UsageError(_explained(str(error), file, text)) from None


def setting_place(content: Path, name: str) -> str:
    """The file and line of a setting, for a message."""
    file = content / FILE_NAME
    return _place(file, file.read_text("utf-8-sig"), name)


def _checked(settings: Settings) -> Settings:
    base_url = (
        web_address(settings.base_url) if re.fullmatch("https?://[^?#]+", settings.base_url) else ""
    )
    if settings.base_url and not base_url:
        raise msgspec.ValidationError(
            'Expected an address like "https://example.org/papers/" - at `$.base_url`'
        )
    if (
        settings.contact
        and not re.fullmatch(r"[^\s@:/]+@[^\s@]+", settings.contact)
        and not web_address(settings.contact)
    ):
        raise msgspec.ValidationError("Expected an e-mail or web address - at `$.contact`")
    for charset in settings.charsets.values():
        try:
            codecs.lookup(charset)
        except LookupError:
            raise msgspec.ValidationError(
                f'Unknown character set "{charset}" - at `$.charsets`'
            ) from None
    for name, mistake in _mistakes(settings):
        raise msgspec.ValidationError(f"{mistake.removesuffix('.')} - at `$.{name}`")
    return msgspec.structs.replace(settings, base_url=base_url and base_url.rstrip("/") + "/")


def _mistakes(settings: Settings) -> Iterator[tuple[str, str]]:
    yield from mistakes_in_columns(settings.columns)
    for index, source in enumerate(settings.sources):
        for name, mistake in mistakes(source, settings.sources[:index]):
            yield f"source[{index}].{name}", mistake


def _explained(error: str, file: Path, text: str) -> str:
    reason, _, where = error.partition(" - at `$.")
    source = re.match(r"source\[(\d+)\]\.?", where)
    start = _start_of_source(text, int(source[1])) if source else 1
    name, _, inner = where[source.end() if source else 0 :].removesuffix("`").partition(".")
    name = name.partition("[")[0]
    if unknown := re.search(r"unknown field `(.+?)`", reason):
        place = _place(file, text, unknown[1], start)
        return f'{place}: Unknown setting "{unknown[1]}". {_instead(unknown[1], bool(source))}'
    if missing := re.search(r"missing required field `(.+?)`", reason):
        return f"{file}:{start}: This source has no {missing[1]}. It needs a name, kind and url."
    if inner:
        start = _line_of(text, name, start)
    if source and (wrong := re.fullmatch("Invalid enum value '(.*)'", reason)):
        choices = suggestion(wrong[1], get_args(Kind), "kinds")
        reason = f'Unknown kind "{wrong[1]}". {choices}' if name == "kind" else _LIST
    elif where == "source`":
        reason = "Start each source with [[source]], in double brackets"
    elif source and reason == "Expected `array`, got `str`":
        reason = _LIST
    place = _place(file, text, inner or name, start)
    return f"{place}: {name or 'source'}: {reason}{'' if reason.endswith(('?', '.')) else '.'}"


def _instead(unknown: str, in_source: bool) -> str:
    of_site = [field.encode_name for field in msgspec.structs.fields(Settings)]
    if in_source and unknown in of_site:
        return "It is a setting of the site, so move it above the first [[source]]."
    return suggestion(unknown, Source.__struct_fields__ if in_source else of_site, "settings")


def _start_of_source(text: str, index: int) -> int:
    heading = re.compile(r"""\s*\[\[[\s"']*source[\s"']*\]\]""")
    starts = [number for number, line in enumerate(text.split("\n"), 1) if heading.match(line)]
    return starts[index] if index < len(starts) else _line_of(text, "source", 1)


def _place(file: Path, text: str, name: str, start: int = 1) -> str:
    return f"{file}:{_line_of(text, name, start)}"


def _line_of(text: str, name: str, start: int) -> int:
    setting = re.compile(rf"""[\s\["']*(?:\w+\.)?{re.escape(name)}["']?\s*[=.\]]""")
    lines = enumerate(text.split("\n")[start - 1 :], start)
    return next((number for number, line in lines if setting.match(line)), start)
