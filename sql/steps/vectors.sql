-- One row for each word whose vector is not zero.
SELECT
    word,
    vector
FROM computed_vectors
