# Ludex writes the pages, in every language, and MkDocs sets them in Material's frame.
# `ludex site build` uses this file too. Plain `mkdocs` gets the pages from the hook.
site_name: Ludex
docs_dir: site/static
# MkDocs empties this folder, and its default is where the sources are.
site_dir: build/site
hooks:
  - kb/publish/hook.py
theme:
  name: material
  custom_dir: site/theme
  font: false
# No search plugin: each game has a question box.
plugins: []
# Of Material's own files, the pages use only the main style sheet.
exclude_docs: |
  /assets/javascripts/
  /assets/images/favicon.png
  /assets/stylesheets/palette.*
  *.map
