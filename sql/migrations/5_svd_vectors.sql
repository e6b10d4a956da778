-- Format 5 gives the name `vectors` to the best space, so the SVD gets a name of its own.
-- reads: vectors
SELECT
    word,
    vector
FROM vectors
