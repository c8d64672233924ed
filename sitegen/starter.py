"""A new content folder."""

from pathlib import Path

from sitegen.errors import UsageError
from sitegen.settings import FILE_NAME

_SETTINGS = """\
# Put your records anywhere in this folder: a sheet (.xlsx or .csv) with its PDF files, or ReDIF,
# BibTeX or RIS. Markdown pages go in pages/, and other files to publish in files/. Every setting is
# optional.

# It is also cited as the publisher of a sheet's papers, so name your institution.
title = "Our publications"

# One sentence for the home page and for search engines.
# description = "Research of the Department of Economics."

# Where the site is published. With it come sitemaps, robots.txt and canonical links.
# base_url = "https://example.org/papers/"

# The language of your pages.
# language = "en"

# "default", or "classic" for the look of the 1990s.
# theme = "default"

# Where readers send corrections: an e-mail or web address. It is published.
# contact = "library@example.org"

# Your RePEc archive code, for records without handles, such as the rows of a sheet.
# archive = "abc"

# search/lunr.json, for other people's programs, is written up to this many documents.
# lunr_json_limit = 10000

# Files that are neither UTF-8 nor Windows-1252, and have no Charset field to say so.
# [charsets]
# "rus/*" = "Windows-1251"

# Headings such as Title, Authors, Date, Number and File are recognised. Name any unusual ones.
# [columns]
# title = "Name of paper"

# What `sitegen harvest` fetches, a block for each source. The kinds are repec, oai, pages and file.
# [[source]]
# name = "example"
# kind = "repec"
# url = "https://example.org/RePEc/xyz/"
"""


def start_content(folder: Path) -> None:
    if (folder / FILE_NAME).exists():
        raise UsageError(f"{folder / FILE_NAME} already exists. Nothing was changed.")
    for name in ("pages", "files"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    (folder / FILE_NAME).write_text(_SETTINGS, "utf-8")
