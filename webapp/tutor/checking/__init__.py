"""Check my work: read what a program printed, judge it, and name its fault."""
