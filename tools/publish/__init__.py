"""What `make report` calls: execute the notebooks, render the report, and publish both.
No notebook imports from here.
"""

import gc
import sys

gc.set_threshold(100_000)  # Imports, Sphinx and some cells make millions of small objects, and little garbage.

# Where they are installed, jsonschema and ipykernel import these. Neither is used here, and they cost a second or two.
for _unused in "rfc3987_syntax", "debugpy":
    sys.modules.setdefault(_unused, None)  # type: ignore[arg-type]
