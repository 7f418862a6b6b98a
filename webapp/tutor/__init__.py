"""What teaches: lessons, exercises and feedback."""
