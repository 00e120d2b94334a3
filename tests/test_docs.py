"""The manual's `sh` and `python` blocks run, and its links lead somewhere. A `console` block is only a transcript."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import EXAMPLES, PLANTED, ROOT, run, table

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUNNERS = {"sh": ["bash", "-euc"], "python": [sys.executable, "-c"]}


def code_in(page, language):
    return "\n".join(re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE))


@pytest.mark.parametrize(
    ("page", "language"),
    [(page, language) for page in PAGES for language in RUNNERS if code_in(page, language)],
    ids=lambda value: getattr(value, "name", value),
)
def test_examples_run(page, language, example_server, tmp_path):
    code = code_in(page, language).replace("127.0.0.1:50051", example_server)
    if "grpcurl" in code and not shutil.which("grpcurl"):
        pytest.skip("grpcurl is not installed")
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run([*RUNNERS[language], code], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_readme_shows_the_examples_real_output():
    rows = table(run("check", EXAMPLES / "wordnet.tab", "--corpus", EXAMPLES / "corpus.txt").stdout)
    suspects = [row for row in rows if row["verdict"] == "suspect"]
    assert {row["literal"] for row in suspects} == PLANTED
    shown = " ".join(PAGES[0].read_text().split())
    for row in suspects:
        assert f"{float(row['score']):.2f} {row['synset']} {row['literal']} {row['reason']}" in shown
