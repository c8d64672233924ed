"""The pages of JEL codes and keywords."""

from sitegen.model import jel
from sitegen.model.records import Document
from sitegen.pages.site import Renderer


def of_document(renderer: Renderer, document: Document) -> list[tuple[str, str]]:
    return [(code, jel.CLASSES[code[0]]) for code in document.jel]
