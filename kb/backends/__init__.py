"""A checked game in, something that runs out: Python or JavaScript source, or Z3 formulas."""
