"""Documents in, one checked game out: names, types, variants and translations applied.

`loading.load` is the way in, `game` and `terms` are what comes out, and `interpret` says what a
term means.
"""
