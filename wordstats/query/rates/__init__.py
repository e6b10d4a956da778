"""Questions of how often: frequencies, word lists and n-grams."""
