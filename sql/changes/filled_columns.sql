-- One row: for each column, whether it has any value.
-- given: relation
SELECT count(COLUMNS(*)) > 0 FROM relation  -- noqa: AL03
