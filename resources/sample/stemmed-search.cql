-- The index on description cuts each word to its stem,
-- so "climbing" also finds "climbs" and "climb".
SELECT id, name, kind, description
FROM plants
WHERE description LIKE 'climbing';
