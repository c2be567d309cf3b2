"""What a validator needs besides its game, once in Python and once in JavaScript.

These files are pasted into every validator, in the order of `PARTS`, less their imports of one
another. So they use the standard library only, and run on Python 3.9 and on any current browser.
"""

PARTS = ("operations", "wording", "reading", "referee", "script")
