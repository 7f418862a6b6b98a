"""Each recorder runs a program line by line, and writes the same journal: a line of JSON a step.

    {"file": 0, "line": 12, "depth": 2, "call": 7, "name": "solve", "objects": {"7": {"x": 1}}}

A step is written before its line runs, with the objects that have changed since the step before.
An object is a list, or a record of named values. A call is the record of its variables, and object 0
is that of the globals. A value is a number, a text, null, `[object]`, or `[object, index]` for a
pointer into an array. The last line says how it ended: {"ended": "crashed", "why": "SIGSEGV"}.

Settings come in the environment: MAZETRACE_JOURNAL, MAZETRACE_FILES (one to a line) and
MAZETRACE_STEPS. A recorder knows nothing of mazes, and runs by itself, outside this package.
"""
