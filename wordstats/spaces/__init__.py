"""The matrices and vectors: what crosses from SQL into NumPy, and what is done with it there."""
