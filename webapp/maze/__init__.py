"""Mazes: the grid, and the ways to read, write and make one."""
