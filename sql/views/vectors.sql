-- One row for each word with a vector in the corpus's best space. In a corpus without the blend,
-- the stored view reads pmi_model_vectors, or else svd_vectors. One view cannot choose among
-- them, because the length of a table's vectors is part of their type.
-- defines: vectors
-- reads: blend_vectors
SELECT
    word,
    vector
FROM blend_vectors
