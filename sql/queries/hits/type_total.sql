-- One row: the tokens of some types.
-- given: types
SELECT coalesce(sum(frequency), 0)::BIGINT AS frequency FROM types
