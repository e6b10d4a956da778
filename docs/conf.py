"""Sphinx's settings. `make docs` builds the manual as a site that needs no network."""

project = "wordstats"
extensions = ["myst_parser"]
myst_heading_anchors = 3
html_theme = "furo"
html_title = "wordstats"
html_show_copyright = False
html_copy_source = False
