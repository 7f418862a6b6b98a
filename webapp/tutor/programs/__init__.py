"""What is known of students' programs without running one: test mazes, marks and recorded runs."""
