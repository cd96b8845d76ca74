"""Usage: compile-commands.py FILE... -- COMPILER [FLAG...]

Prints a compilation database in which that command, run in this folder, compiles each file.
"""

import json
import os
import sys

divide = sys.argv.index("--")
files = [os.path.abspath(file) for file in sys.argv[1:divide]]
command = sys.argv[divide + 1 :]
entries = [
    {"directory": os.getcwd(), "file": file, "arguments": [*command, "-c", file]} for file in files
]
print(json.dumps(entries, indent=1))
