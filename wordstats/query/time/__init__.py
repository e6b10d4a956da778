"""Questions of what changes along a number or a date."""
