"""`ludex translate`.

job       picks the files and saves them
updating  one translation: what it should become, and its coverage
editing   adds the missing lines (`slots`) to its text, which keeps its form (`saved`)
"""
