-- The pattern as an automaton: one row for each state and class of token that lets a search go on.
-- The class 0 is any token that the pattern does not name; -1 is <s>, and -2 is </s>.
SELECT
    move[1] AS state,
    move[2] AS class,
    move[3] AS next_state
FROM (SELECT unnest($moves::INTEGER[][]) AS move) AS listed
