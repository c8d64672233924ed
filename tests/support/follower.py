"""A reader with a profile."""

import json

SETTINGS = "portal = true\n"
_IDLE = "() => !document.querySelector('[aria-busy]')"
_BLOCKS = """() => [...document.querySelectorAll(".block")].map((block) => [
    block.querySelector("h3").textContent,
    [...block.querySelectorAll("li")].map(
        (entry) => (entry.querySelector(".new") ? "*" : "") + entry.querySelector("a").textContent
    ),
])"""


class Follower:
    def __init__(self, reader, root):
        self.reader, self.page, self.root = reader, reader.page, root
        self.key = f"sitegen profile {root}"

    def wait(self):
        self.page.wait_for_function(_IDLE)
        return self

    def open(self, path="my-catalogue.html"):
        self.page.goto(self.root + path)
        return self.wait()

    def press(self, name, within="body"):
        self.page.locator(within).get_by_role("button", name=name).first.click()
        return self.wait()

    def follow(self, *paths):
        for path in paths:
            self.open(path).press("Follow")
        return self

    def blocks(self):
        """The titles in each, with a star before those that are new."""
        return dict(self.page.evaluate(_BLOCKS))

    def news(self):
        starred = {name: [t[1:] for t in ts if t[0] == "*"] for name, ts in self.blocks().items()}
        return {name: titles for name, titles in starred.items() if titles}

    def titles(self, within):
        return self.page.locator(f"{within} li > a").all_inner_texts()

    def said(self, words, where="#portal-status"):
        self.page.locator(where).get_by_text(words).wait_for()
        return self.wait()

    def download(self, name):
        with self.page.expect_download() as download:
            self.press(name)
        return download.value.path().read_text("utf-8")

    def stored(self):
        return self.page.evaluate("(key) => localStorage.getItem(key)", self.key)

    def store(self, profile):
        text = profile if isinstance(profile, str) else json.dumps(profile)
        self.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [self.key, text])
        return self

    def stay_away(self):
        """As if the last visit had been long ago."""
        self.open("index.html")
        return self.store(json.loads(self.stored()) | {"visited": 0})

    def take_in(self, text):
        file = {"name": "profile.json", "mimeType": "application/json", "buffer": text.encode()}
        self.page.set_input_files("#profile-file", file)
        return self
