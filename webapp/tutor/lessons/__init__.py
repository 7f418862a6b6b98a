"""Lessons: what one holds, its file, the keys to its questions, and those that are built in."""
