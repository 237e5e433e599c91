"""The clients that people and programs use. They draw, and pass on what was chosen."""
