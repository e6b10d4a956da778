"""What people see: the command, charts and pages. All of it asks a `Corpus`."""
