-- One row for each tag of the lemma $word, the commonest first.
-- reads: annotation_types
SELECT pos FROM annotation_types
WHERE coalesce(lemma, form) = $word
GROUP BY pos
ORDER BY sum(frequency) DESC, pos ASC
