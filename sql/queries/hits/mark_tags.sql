-- One row: the tags that the source gives to marks, and to no word.
-- reads: annotation_types tokens_by_id
SELECT list(DISTINCT used.mark.tag) AS tags  -- noqa: RF01
FROM (SELECT unnest(marks) AS mark FROM tokens_by_id) AS used
ANTI JOIN annotation_types ON used.mark.tag = annotation_types.tag  -- noqa: RF01
