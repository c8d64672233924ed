"""Installing as users do. These fetch packages, and so are not part of `make test`."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.support.project import ROOT, paper


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture
def clone(tmp_path):
    """The files as they now are, in a repository that has never been built."""
    folder = tmp_path / "clone"
    for name in run(
        "git", "ls-files", "--cached", "--others", "--exclude-standard", "-z", cwd=ROOT
    ).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    for arguments in (["init"], ["add", "."], ["commit", "-m", "All"]):
        run(
            "git",
            "-c",
            "user.name=Test",
            "-c",
            "user.email=test@example.org",
            *arguments,
            cwd=folder,
        )
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout_it_builds_a_site_with_working_search(
    clone, project, reader, tmp_path, source
):
    if source == "wheel":  # By way of the sdist, which must need no Node.
        run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", clone)
    requirement = (
        next((tmp_path / "dist").glob("*.whl")) if source == "wheel" else f"git+{clone.as_uri()}"
    )
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    run(tmp_path / "venv/bin/pip", "install", requirement)
    shutil.rmtree(clone)
    project.write("a.rdf", paper(1, "Growth: Evidence")).write("site.toml", 'theme = "classic"')
    run(tmp_path / "venv/bin/sitegen", "build", cwd=project.content.parent)
    assert reader.open(project.output.as_uri() + "/", q="Growth: Evidence").titles() == [
        "Growth: Evidence"
    ]
    assert "Oliver Nightingale" in (project.output / "static/lunr-licence.txt").read_text()
    assert reader.console == []


def test_netlify_accepts_its_settings_and_their_command_builds_a_clean_clone(clone):
    script = """
        import { resolveConfig } from "@netlify/config";
        const { config } = await resolveConfig({ cwd: process.argv[1], offline: true });
        console.log(JSON.stringify(config));
    """
    resolve = ["node", "--input-type=module", "-e", script, clone]
    build = json.loads(run(*resolve, cwd=ROOT))["build"]
    run("sh", "-c", build["command"], cwd=clone, env=os.environ | {"MAKEFLAGS": ""})
    assert build["publish"] == str(clone / "output")
    assert build["processing"]["html"] == {"pretty_urls": False}
    assert (clone / "output/static/search.js").exists()
    everywhere = json.loads(run(*resolve, cwd=ROOT))["headers"][0]
    assert everywhere["values"]["Content-Security-Policy"].startswith("default-src 'self'")
    assert run("git", "status", "--porcelain", cwd=clone) == ""
