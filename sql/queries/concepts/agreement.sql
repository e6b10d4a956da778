-- One row: how far two sets of labels agree on the lines that both have.
-- kappa = (agreement - chance) / (1 - chance), with Cohen's (1960) standard error.
-- given: first second
WITH pairs AS (
    SELECT
        first.label AS ours,
        second.label AS theirs
    FROM first
    INNER JOIN second ON first.line = second.line
),

our_shares AS (
    SELECT
        ours AS label,
        count(*) / sum(count(*)) OVER () AS share
    FROM pairs
    GROUP BY ours
),

totals AS (
    SELECT
        count(*) AS lines,
        avg((pairs.ours = pairs.theirs)::INTEGER) AS agreement,
        avg(coalesce(our_shares.share, 0)) AS chance
    FROM pairs
    LEFT JOIN our_shares ON pairs.theirs = our_shares.label
),

scored AS (
    SELECT
        *,
        (agreement - chance) / nullif(1 - chance, 0) AS kappa,
        -- Two more agreements and two more disagreements keep a perfect score from looking certain.
        (agreement * lines + 2) / (lines + 4) AS steadied,
        1.96 * sqrt(steadied * (1 - steadied) / (lines + 4)) / nullif(1 - chance, 0) AS margin
    FROM totals
)

SELECT
    lines,
    agreement,
    kappa,
    if(kappa IS NULL, NULL, greatest(kappa - margin, -1)) AS low,
    if(kappa IS NULL, NULL, least(kappa + margin, 1)) AS high
FROM scored
