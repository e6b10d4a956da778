-- One value: the PMI that the model expects of the words $first and $second. Those may be the
-- caller's columns, so the columns here get names that no caller has.
-- reads: pmi_model_signs pmi_model_vectors
-- given: stamp
-- noqa: disable=all
SELECT coalesce(
    list_sum(list_transform(
        list_zip(
            (SELECT "its vector"::DOUBLE[] FROM pmi_model_vectors AS v ("its word", "its vector")
            WHERE "its word" = $first),
            (SELECT "its vector"::DOUBLE[] FROM pmi_model_vectors AS v ("its word", "its vector")
            WHERE "its word" = $second),
            (SELECT list(sign ORDER BY dimension) FROM pmi_model_signs)
        ),
        lambda terms: terms[1] * terms[2] * terms[3]
    )),
    error(
        'One of ' || $first || ' and ' || $second || ' has no vector in the space pmi_model. '
        || 'The relation pmi_model_vectors lists the words that have one.'
    )
) AS pmi
FROM stamp
