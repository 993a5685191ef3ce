"""runs/index.html: a list of the reports that were made with other parameters."""

import html
import json
from pathlib import Path
from urllib.parse import quote

from markdown_it import MarkdownIt

from safeprobe.game.files import write_atomically
from study.settings import ROOT

from .pages import Page, answer_of, title_of

RUNS = ROOT / "runs"
_ABOUT = "about.json"
_INDEX = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>safeprobe: reports with other parameters</title>
<body style="font: 1rem/1.5 system-ui, sans-serif; max-width: 45em; margin: 2em auto; padding: 0 1em">
<h1>Reports with other parameters</h1>
{reports}
</body>
</html>
"""


def describe_report(report: Path, description: str, answering: Page, pages: int) -> None:
    answer = answer_of(answering.notebook)
    about = {"description": description, "pages": pages, "title": title_of(answering), "answer": answer}
    (report / _ABOUT).write_text(json.dumps(about), "utf-8")


def _entry(report: Path) -> str:
    address = quote(f"{report.parent.name}/report/index.html")
    if not (report / _ABOUT).exists():
        return f'<h2><a href="{address}">{html.escape(report.parent.name)}</a></h2>'
    about = json.loads((report / _ABOUT).read_bytes())
    answer = MarkdownIt("zero").enable(["emphasis", "backticks", "list"]).render(about["answer"])
    size = "1 notebook" if about["pages"] == 1 else f"{about['pages']} notebooks"
    return (
        f'<h2><a href="{address}">{html.escape(about["description"])}</a></h2>\n'
        f"{answer}<p><small>From <i>{html.escape(about['title'])}</i>. The report has {size}.</small></p>"
    )


def write_index_of_runs() -> None:
    if RUNS.exists():
        entries = [_entry(page.parent) for page in sorted(RUNS.glob("*/report/index.html"))]
        write_atomically(RUNS / "index.html", _INDEX.format(reports="\n".join(entries)).encode())
