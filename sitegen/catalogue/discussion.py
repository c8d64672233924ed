"""What inbox/ gives the pages: accepted questions and comments, a file each, and the tallies."""

import datetime
import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TypeVar

import msgspec

from sitegen.catalogue import decisions
from sitegen.catalogue.content import ContentFile
from sitegen.catalogue.corrections.former_names import FormerNames
from sitegen.formats.reading import as_text
from sitegen.model.contacts import without_contacts
from sitegen.model.discussion import QUESTION, Comment, Debate, Question
from sitegen.model.problem import Fault, Problem

FOLDER = "inbox"
QUESTIONS, COMMENTS = "questions", "comments"
VERSION = 1
ID = re.compile(r"[a-z0-9][a-z0-9-]{0,59}")

DEBATES = "debates"
"""The key of every question, newest first. Each also has `question:` and its id."""
DISCUSSED = "discussed"
"""The key of the handles that have comments, each with their number. The latest comes first."""

BAD_POST = Fault("bad-post", "warning", "It is not shown.", "Mend the file, or delete it.")

_Post = TypeVar("_Post", Question, Comment)


def comments_key(about: str) -> str:
    return f"comments:{about.lower()}"


def votes_key(path: str) -> str:
    """Of a paper's votes for and against."""
    return f"votes:{path}"


def read(
    files: list[ContentFile], former_names: FormerNames
) -> tuple[Mapping[str, object], list[Problem]]:
    problems: list[Problem] = []
    questions = dict(_posts(files, QUESTIONS, Question, former_names, problems))
    comments = [comment for _, comment in _posts(files, COMMENTS, Comment, former_names, problems)]
    threads: dict[str, list[Comment]] = defaultdict(list)
    for comment in sorted(comments, key=lambda comment: comment.date):
        threads[comment.about.lower()].append(comment)
    tallies = _tallies(files)
    debates = _debates(questions, threads, tallies)
    latest = sorted(threads.items(), key=lambda thread: thread[1][-1].date, reverse=True)
    values: dict[str, object] = {
        DEBATES: debates,
        DISCUSSED: [(about, len(said)) for about, said in latest if not about.startswith(QUESTION)],
        **{QUESTION + debate.id: debate for debate in debates},
        **{comments_key(about): said for about, said in threads.items()},
        **{
            votes_key(about): (tallies[about, "for"], tallies[about, "against"])
            for about, _ in tallies
            if not about.startswith(QUESTION)
        },
    }
    return {key: value for key, value in values.items() if value}, problems


def as_toml(post: Question | Comment) -> bytes:
    """A JSON string is a TOML string too."""
    values = {"version": VERSION} | msgspec.structs.asdict(post)
    lines = (f"{name} = {msgspec.json.encode(v).decode()}\n" for name, v in values.items() if v)
    return "".join(lines).encode()


def _debates(
    questions: dict[str, Question],
    threads: dict[str, list[Comment]],
    tallies: Counter[tuple[str, str]],
) -> list[Debate]:
    return [
        Debate(
            id,
            question,
            len(threads.get(QUESTION + id, ())),
            tallies[QUESTION + id, "for"],
            tallies[QUESTION + id, "against"],
        )
        for id, question in sorted(questions.items(), key=lambda each: each[1].date, reverse=True)
    ]


def _tallies(files: list[ContentFile]) -> Counter[tuple[str, str]]:
    return Counter(
        (decision.ballot.about, decision.ballot.choice)
        for file in files
        if file.name == f"{FOLDER}/{decisions.FILE_NAME}"
        for decision in decisions.load_decisions(Path(file.location)).decided.values()
        if decision.accepted and decision.ballot
    )


def _posts(
    files: list[ContentFile],
    folder: str,
    kind: type[_Post],
    former_names: FormerNames,
    problems: list[Problem],
) -> Iterator[tuple[str, _Post]]:
    for file in files:
        if named := re.fullmatch(rf"{FOLDER}/{folder}/(.*)\.toml", file.name):
            try:
                if not ID.fullmatch(named[1]):
                    raise ValueError("Its name may have only a-z, 0-9 and hyphens, up to 60")
                yield named[1], _post(Path(file.location).read_bytes(), kind, former_names)
            except (ValueError, OSError, RecursionError, msgspec.ValidationError) as error:
                line = re.search(r"at line (\d+)", str(error))
                problems.append(BAD_POST.at(file.name, int(line[1]) if line else 1, f"{error}."))


def _post(data: bytes, kind: type[_Post], former_names: FormerNames) -> _Post:
    values = tomllib.loads(as_text(data))
    if values.pop("version", VERSION) != VERSION:
        raise ValueError("It was written by a newer sitegen")
    if isinstance(values.get("date"), datetime.date):
        values["date"] = values["date"].isoformat()
    for name in ("title", "name", "text"):
        if isinstance(text := values.get(name), str):
            lines = former_names.replaced(text).strip().splitlines()
            values[name] = "\n".join(map(without_contacts, lines))
    return msgspec.convert(values, kind)
