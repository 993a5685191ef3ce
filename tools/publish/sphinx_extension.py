"""What we change in Sphinx: where the notebooks' pages go, links to those that are left out, and the search."""

from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.transforms.post_transforms import SphinxPostTransform

from .search import Section, sections_of, write_search_index


class ReportBuilder(StandaloneHTMLBuilder):
    """The notebooks' pages lie at the top of the report, and the first is its index."""

    def init(self) -> None:
        super().init()
        self._sections: list[Section] = []

    def _page_name(self, document: str) -> str:
        return "index" if document == self.config.root_doc else document.removeprefix("notebooks/")

    def get_target_uri(self, docname: str, typ: str | None = None) -> str:
        return super().get_target_uri(self._page_name(docname), typ)

    def get_output_path(self, page_name: str, /) -> Path:
        return super().get_output_path(self._page_name(page_name))

    def index_page(self, pagename: str, doctree: nodes.document, title: str) -> None:
        self._sections += sections_of(doctree, self.get_target_uri(pagename))

    def dump_search_index(self) -> None:
        write_search_index(self._sections, Path(self.outdir))


class UnlinkLeftOut(SphinxPostTransform):
    """A link to a notebook that the report hasn't got becomes plain text."""

    default_priority = 5  # Before MyST follows the links.

    def run(self, **_: Any) -> None:
        for link in list(self.document.findall(pending_xref)):
            target = unquote(link["reftarget"]).partition("#")[0]
            if PurePosixPath(target).name in self.config.left_out:
                link.replace_self(link.children)


def setup(app: Sphinx) -> None:
    app.add_builder(ReportBuilder, override=True)
    app.add_post_transform(UnlinkLeftOut)
    app.add_config_value("left_out", [], rebuild="env")
