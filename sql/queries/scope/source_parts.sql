-- One row for each part of a source in each group, with its values of the covariates.
-- given: split_sources
SELECT DISTINCT
    group_id,
    source_id,
    whole_id,
    COLUMNS('^covariate_')
FROM split_sources
