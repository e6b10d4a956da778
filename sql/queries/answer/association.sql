-- One row for each 2 x 2 table in `contingency`, with its scores. Collocations, keyness and phrases
-- all come through here. log_likelihood = 2 * the sum over four cells of observed * ln(observed /
-- expected), with 0 ln 0 = 0. DuckDB 1.4 cannot read if() in a stored view, hence CASE.
-- delta_p = P(context | word) - P(context | other words); its reverse is of the word, given the
-- context (Gries 2013).
-- Against frequencies, a count can exceed its totals, since a token can be in several pairs. The
-- scores that have limits take the `joint` count, which cannot.
-- defines: association
-- reads: pmi_by_id
WITH four_cells AS (
    SELECT
        *,
        least(count, row_total, column_total) AS joint,
        CASE WHEN joint > 0 THEN pmi + ln(joint / count) END AS joint_pmi,
        row_total - joint AS row_only,
        column_total - joint AS column_only,
        grand_total - row_total - column_total + joint AS neither,
        grand_total - row_total AS other_rows,
        grand_total - column_total AS other_columns
    FROM pmi_by_id
)

SELECT
    * EXCLUDE (joint, joint_pmi, row_only, column_only, neither, other_rows, other_columns),
    CASE
        WHEN joint >= grand_total THEN 1
        WHEN joint > 0 THEN joint_pmi / -ln(joint / grand_total)
    END AS npmi,
    greatest(0, 2 * (
        CASE WHEN joint > 0 THEN joint * joint_pmi ELSE 0 END
        + CASE
            WHEN least(row_only, other_columns) <= 0 THEN 0
            ELSE row_only * ln(row_only * grand_total / (row_total * other_columns))
        END
        + CASE
            WHEN least(column_only, other_rows) <= 0 THEN 0
            ELSE column_only * ln(column_only * grand_total / (other_rows * column_total))
        END
        + CASE
            WHEN least(neither, other_rows, other_columns) <= 0 THEN 0
            ELSE neither * ln(neither * grand_total / (other_rows * other_columns))
        END
    )) AS log_likelihood,
    CASE WHEN count > 0 THEN (count - expected) / sqrt(count) END AS t_score,
    CASE WHEN joint > 0 THEN 14 + log2(2 * joint / (row_total + column_total)) END AS log_dice,
    joint / nullif(row_total, 0) - coalesce(column_only / nullif(other_rows, 0), 0) AS delta_p,
    joint / nullif(column_total, 0) - coalesce(row_only / nullif(other_columns, 0), 0)
        AS delta_p_reverse
FROM four_cells
