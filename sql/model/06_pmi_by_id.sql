-- One row for each cell, against chance. Every PMI and every expected count comes from here.
-- expected = row_total * column_total / N, and pmi = ln(count / expected).
-- defines: pmi_by_id
-- reads: contingency
SELECT
    *,
    row_total * column_total / grand_total AS expected,
    CASE WHEN count > 0 THEN ln(count / expected) END AS pmi
FROM contingency
