"""The questions, a module for each topic. A function binds the inputs of files in sql/queries/."""
