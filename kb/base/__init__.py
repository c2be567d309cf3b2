"""What every stage needs: errors, files, folders, the cache and the interface's own words.

`ludex ask` starts in a few tens of milliseconds only while these modules stay light. They use
`os.path`, not `pathlib`, and import anything slow inside the function that needs it.
"""

__version__ = "0.1.0"
