"""What teaches: examples, exercises and feedback."""
