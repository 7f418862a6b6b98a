"""Mazetrace: stacks, queues and recursion, taught with mazes."""
