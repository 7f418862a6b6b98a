"""What is stored: short links, accounts, homework and polls."""
