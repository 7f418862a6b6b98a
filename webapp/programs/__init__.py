"""Building, running and watching a user's program. Only commands use this: the server never does."""
