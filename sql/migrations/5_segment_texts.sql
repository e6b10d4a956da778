-- Format 5 has each token's place in its segment. Until an upgrade, it is found by tokenising.
-- reads: segment_texts
SELECT
    *,
    NULL::INTEGER[] AS starts,
    NULL::INTEGER[] AS lengths
FROM segment_texts
