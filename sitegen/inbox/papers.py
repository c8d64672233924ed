"""An accepted paper, as ReDIF in the site's own archive."""

import html

from sitegen.formats.names import parse_names
from sitegen.inbox.submissions import Submission, UnfitError
from sitegen.model.date import Date, parse_date
from sitegen.model.discussion import UPLOAD_TYPES
from sitegen.model.jel import CODES, parse_jel
from sitegen.model.keywords import parse_keywords
from sitegen.model.privacy import public
from sitegen.model.records import Document, File, Parallel
from sitegen.model.text import RichText, plain_source
from sitegen.model.url import BESIDE, document_ending


def document_of(paper: Submission, handle: str) -> Document:
    """English comes first where it has a title, because RePEc reads only the first language."""
    parts = [_part(paper, "en", "en"), _part(paper, "other", paper.get("work-other-language"))]
    first, second = parts if parts[0].title else reversed(parts)
    number, ending = handle.rpartition(":")[2], document_ending(paper.upload)
    files = [File(f"{BESIDE}{number}{ending}", UPLOAD_TYPES[ending])] if ending else []
    files += [File(link)] if (link := paper.get("work-link")) else []
    lines = paper.get("work-authors").splitlines()
    # The closing semicolon makes one person of "Roe Doe, Ann Bo".
    authors = [person for line in lines for person in parse_names(f"{plain_source(line)};")]
    if not authors:
        raise UnfitError("None of its authors has a name.")
    document = Document(
        handle,
        title=first.title,
        abstract=first.abstract,
        keywords=first.keywords,
        parallels=(second,) if second.title or second.abstract or second.keywords else (),
        language=paper.get("work-text-language") or first.language,
        authors=tuple(authors),
        jel=tuple(code for code in parse_jel(paper.get("work-jel"))[0] if code in CODES),
        date=Date(int(year)) if (year := paper.get("work-year")) else parse_date(paper.sent[:10]),
        number=number,
        files=tuple(files),
    )
    return public(document)[0]


def _part(paper: Submission, suffix: str, language: str) -> Parallel:
    return Parallel(
        language,
        _as_typed(paper.get(f"work-title-{suffix}")),
        _as_typed(paper.get(f"work-abstract-{suffix}")),
        tuple(dict.fromkeys(parse_keywords(paper.get(f"work-keywords-{suffix}")))),
    )


def _as_typed(text: str) -> RichText:
    """Nothing in it is markup."""
    return RichText(html.escape(text, quote=False))
