"""The questions that are answered in SQL. Each function binds the arguments of a file in sql/."""
