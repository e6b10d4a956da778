-- What the sources of a selection are, and what is wrong with it. $sides is 2 in a comparison.
-- given: selection_size
SELECT
    unnest(['across', 'problem']) AS name,
    unnest([
        if($may_give_way AND is_too_thin, 'doc_id', $across),
        CASE
            WHEN group_count < $sides AND $sides = 1
                THEN format('No document matches "{}". The table documents has them all.', $among)
            WHEN group_count < $sides OR ($sides = 2 AND least_tokens = 0)
                THEN format('"{}" leaves one side of the comparison without any text.', $among)
            WHEN with_several_sources > 0
                THEN 'A document has one source. For across, choose a column with one value.'
            WHEN $sides = 2 AND overlap > 0
                THEN format('{} documents are in both among and against. Part them.', overlap)
        END
    ]) AS value
FROM selection_size
