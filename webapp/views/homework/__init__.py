"""The pages that need an account. Each view names who may use it, with a rule from access.py."""
