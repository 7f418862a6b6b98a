"""What the views share, and what happens round every request. app.py wires it together."""
