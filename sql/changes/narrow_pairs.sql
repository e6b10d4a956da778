-- Forget the pairs that stand further apart than $window.
-- reads: pairs_by_id
DELETE FROM pairs_by_id
WHERE distance > $window
