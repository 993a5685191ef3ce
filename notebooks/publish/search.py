"""The text of each section of the report, as a script, which even a page opened from disk may load."""

import json
from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup

# A reader who was sent to these would find nothing to see.
_UNSEEN = "details, .frame, .controls, .downloads, .headerlink, .math, script, style, svg"
_BLOCKS = "p, li, div, td, th, br, figcaption"


def _sections(path: Path, folder: Path) -> Iterator[dict[str, str]]:
    page = BeautifulSoup(path.read_text("utf-8"), "html.parser")
    article = page.select("article")[0]
    for unseen in article.select(_UNSEEN):
        unseen.extract()
    for block in article.select(_BLOCKS):
        block.append(" ")
    title = article.select("h1")[0].get_text()
    sections = [section.extract() for section in article.select("section[id]")]  # Each loses those inside it.
    for section in sections:
        heading = section.select("h1, h2, h3, h4, h5, h6")[0]
        heading.extract()
        yield {
            "page": path.relative_to(folder).as_posix(),
            "anchor": str(section["id"]),
            "title": title,
            "heading": heading.get_text(),
            "text": " ".join(section.get_text().split()),
        }


def write_search_index(folder: Path) -> None:
    """In place of Sphinx's own, for `static/searchtools.js`."""
    pages = [folder / "index.html", *sorted(folder.glob("[0-9]*.html")), *sorted(folder.glob("docs/*.html"))]
    sections = [section for path in pages for section in _sections(path, folder)]
    (folder / "searchindex.js").write_text(f"const SECTIONS = {json.dumps(sections)};\n", "utf-8")
