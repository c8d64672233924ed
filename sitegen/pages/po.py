"""Reading a gettext catalogue."""

import gettext
import io
from pathlib import Path

from babel.messages import Message
from babel.messages.pofile import PoFileError, read_po

from sitegen.errors import UsageError
from sitegen.formats.reading import as_text
from sitegen.pages.translation import PLACEHOLDER, Translation, message_key


def read_into(translation: Translation, file: Path) -> None:
    """A message that is fuzzy, or lacks a form, stays as it was."""
    try:
        catalogue = read_po(io.StringIO(as_text(file.read_bytes())), abort_invalid=True)
        if any(message.pluralizable for message in catalogue):
            translation.plural_form = gettext.c2py(catalogue.plural_expr)
    except PoFileError as error:
        raise UsageError(f"{file}:{error.lineno + 1}: This line is not gettext's.") from None
    except ValueError as error:
        raise UsageError(f"{file}:1: The header cannot be read: {error}.") from None
    for message in catalogue:
        originals, forms = _forms(message.id), _forms(message.string)
        if message.id and all(forms) and not message.fuzzy:
            _check_placeholders(message, file)
            key = message_key(originals[0], message.context)
            translation.messages[key] = forms
            places = [place for place, _ in message.locations]
            if not places or any(place.endswith(".ts") for place in places):
                translation.script_messages.add(key)


def _forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def _check_placeholders(message: Message, file: Path) -> None:
    known = set(PLACEHOLDER.findall(" ".join(_forms(message.id))))
    known |= {"count"} if message.pluralizable else set()
    for name in PLACEHOLDER.findall(" ".join(_forms(message.string))):
        if name not in known:
            raise UsageError(
                f"{file}:{message.lineno}: The translation has {{{name}}}, which the original"
                " lacks. Leave the names in braces as they are."
            )
