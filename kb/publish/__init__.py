"""Games become a static site: `plan` chooses, `sources` writes pages and assets, `build` runs MkDocs."""
