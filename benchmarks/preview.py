"""How long `sitegen serve` takes from a saved file to the changed page in Chromium."""

import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page

_SAVES = {
    "a record": (
        "new.rdf",
        "Template-Type: ReDIF-Paper 1.0\nTitle: %s\nAuthor-Name: A Roe\n"
        "Handle: RePEc:xsk:wpaper:new",
    ),
    "a template": (
        "theme/templates/base.html",
        '{%% extends "theme/base.html" %%}{%% block footer %%}<p>%s</p>{%% endblock %%}',
    ),
}


def save_to_screen(browser: Browser, content: Path) -> dict[str, float]:
    """For each kind of file, the median of five saves."""
    command = [sys.executable, "-m", "sitegen", "serve", "--content", str(content), "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            addresses = (re.search(r"http://\S+", line) for line in server.stderr or [])
            page = browser.new_page()
            page.goto(next(filter(None, addresses))[0])
            return {
                what: median(_save(page, content / name, text, f"{what} {n}") for n in range(5))
                for what, (name, text) in _SAVES.items()
            }
        finally:
            server.terminate()


def _save(page: Page, file: Path, text: str, mark: str) -> float:
    file.parent.mkdir(parents=True, exist_ok=True)
    page.wait_for_timeout(700)
    start = time.perf_counter()
    with page.expect_event("load"):
        file.write_text(text % mark)
    seconds = time.perf_counter() - start
    page.wait_for_selector(f"text={mark}")
    return seconds
