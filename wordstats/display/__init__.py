"""Answers as people read them: numbers, tables, and the files that they are saved in."""
