"""Sphinx's settings for the report."""

project = "safeprobe"
author = "The safeprobe contributors"
extensions = ["myst_nb", "sphinx-mathjax-offline", "publish.sphinx_extension"]
include_patterns = ["notebooks/*.ipynb", "docs/*.md", "CHANGELOG.md"]

myst_enable_extensions = ["amsmath", "dollarmath", "html_image", "strikethrough", "tasklist"]  # As in JupyterLab.
myst_disable_syntax = ["myst_line_comment"]
myst_heading_anchors = 3
nb_execution_mode = "off"
nb_ipywidgets_js: dict[str, str] = {}  # They would come from the network.
nb_render_markdown_format = "myst"
nb_code_prompt_show = "Code"
nb_code_prompt_hide = "Hide the code"
suppress_warnings = ["myst.strikethrough", "mystnb.unknown_mime_type"]

html_title = project
html_theme = "sphinx_book_theme"
html_theme_options = {
    "use_download_button": False,
    "use_fullscreen_button": False,
    "show_toc_level": 2,
    "navbar_persistent": [],
}
html_static_path = ["static"]
html_css_files = ["report.css"]
html_js_files = ["explore.js", "reading.js"]
html_use_index = False
html_copy_source = False
html_show_copyright = False
