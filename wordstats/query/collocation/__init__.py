"""Questions of what goes with a word: collocates, sketches and single cells."""
