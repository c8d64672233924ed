"""Content folders with schedules, under names that would break a careless one."""

import re

from tests.support.project import sitegen

AWKWARD = 'it\'s "our" $(touch owned) `id` 50% [1]* ${{ github.token }} #é'
SOURCE = "git+https://example.org/site'gen;$(x).git@v0.1.0"
KINDS = ("netlify", "github", "cron", "systemd")


def init(folder, *more, kinds=KINDS, source=SOURCE, base_url="https://example.org/", **options):
    schedules = [word for kind in kinds for word in ("--schedule", kind)]
    origin = ["--install-from", source] if source else []
    address = ["--base-url", base_url] if base_url else []
    return sitegen("init", folder, *schedules, *origin, *address, *more, **options)


def cron_command(content):
    """As cron hands it to the shell."""
    line = (content / "schedule/crontab").read_text("utf-8").splitlines()[-1]
    return re.split(r"(?<!\\)%", line.split(" ", 5)[5])[0].replace(r"\%", "%")
