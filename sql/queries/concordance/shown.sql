-- The hits that are shown, in their order.
-- reads: shown_hits
SELECT * FROM shown_hits
ORDER BY ALL
