"""What reports/ gives the pages."""

from collections.abc import Mapping

from sitegen.catalogue.content import ContentFile
from sitegen.catalogue.corrections.former_names import FormerNames
from sitegen.model.problem import Problem


def read(
    files: list[ContentFile], former_names: FormerNames
) -> tuple[Mapping[str, object], list[Problem]]:
    return {}, []
