-- One row for each distance from $nearest to $farthest.
SELECT unnest(range($nearest, $farthest + 1))::SMALLINT AS distance
