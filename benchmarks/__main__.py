"""Run the named benchmarks, or all of them: python -m benchmarks [NAME...]"""

import importlib
import os
import platform
import sys

NAMES = [
    "solvers",
    "files",
    "page",
    "lessons",
    "checking",
    "programs",
    "homework",
    "interfaces",
    "hall",
]

print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for name in sys.argv[1:] or NAMES:
    importlib.import_module(f"benchmarks.{name}").main()
