"""A game as formulas, and Z3 to answer questions about them.

`formulas`, `values`, `terms`, `inputs` and `entries` build, each on the one before. Only `solver`
touches Z3, and it imports it when the first question needs it.
"""
