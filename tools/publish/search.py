"""The text of each section of the report, as a script, which even a page opened from disk may load."""

import importlib.resources
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bs4 import BeautifulSoup
from docutils import nodes
from myst_nb.sphinx_ import HideCodeCellNode

# A reader who was sent to these would find nothing to see.
_UNSEEN_NODES = (HideCodeCellNode, nodes.section, nodes.math, nodes.math_block, nodes.comment, nodes.system_message)
_UNSEEN_HTML = ".downloads, script, style, svg"


class Section(NamedTuple):
    page: str
    anchor: str
    title: str  # Of the page.
    heading: str
    text: str
    output: str
    code: str


def _kind_of(leaf: nodes.Node) -> str:
    """The field of a Section to which it belongs. A sentence that a cell computes is text."""
    if isinstance(leaf, nodes.literal_block):
        return "output" if "output" in leaf["classes"] else "code"
    return "output" if isinstance(leaf, nodes.raw) else "text"


def _is_seen(node: nodes.Node) -> bool:
    return not isinstance(node, _UNSEEN_NODES)


def _leaves(node: nodes.Node) -> Iterator[nodes.Node]:
    """Paragraphs, blocks of code and pieces of HTML."""
    for child in filter(_is_seen, node.children):
        if isinstance(child, nodes.TextElement):
            yield child
        else:
            yield from _leaves(child)


def _text_of(leaf: nodes.Node) -> str:
    if not isinstance(leaf, nodes.raw):
        return "".join(child.astext() for child in leaf.children if _is_seen(child))
    if leaf.astext().startswith(('<div class="boards">', '<div class="explorer')):
        return ""  # They are large, and slow to parse.
    markup = BeautifulSoup(leaf.astext(), "html.parser")
    for unseen in markup.select(_UNSEEN_HTML):
        unseen.extract()
    return markup.get_text(" ")


def sections_of(document: nodes.document, page: str) -> Iterator[Section]:
    """Each is without those inside it."""
    sections = list(document.findall(nodes.section))
    for section in sections:
        heading, *leaves = _leaves(section)
        words: dict[str, list[str]] = {"text": [], "output": [], "code": []}
        for leaf in leaves:
            words[_kind_of(leaf)] += _text_of(leaf).split()
        fields = {kind: " ".join(found) for kind, found in words.items()}
        yield Section(page, section["ids"][0], title=sections[0][0].astext(), heading=heading.astext(), **fields)


def write_search_index(sections: list[Section], folder: Path) -> None:
    """In place of Sphinx's own, for `static/searchtools.js`. The engine goes with it."""
    lunr = importlib.resources.files("mkdocs") / "contrib" / "search" / "templates" / "search" / "lunr.js"
    listed = json.dumps([section._asdict() for section in sections])
    (folder / "searchindex.js").write_text(f"{lunr.read_text('utf-8')}\nconst SECTIONS = {listed};\n", "utf-8")
