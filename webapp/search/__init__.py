"""The solvers, and the trace that each one records."""
