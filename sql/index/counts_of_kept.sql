-- The documents' counts of the kept words alone. Those of rare words would tell too much.
-- reads: vocabulary
-- given: counts
SELECT counts.* FROM counts
SEMI JOIN vocabulary ON counts.word_id = vocabulary.word_id AND vocabulary.kept
