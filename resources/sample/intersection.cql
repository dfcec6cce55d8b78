-- Two indexes are intersected before any row is read.
-- Cassandra asks for ALLOW FILTERING even so.
SELECT id, name, height_cm, description
FROM plants
WHERE description LIKE 'scented' AND height_cm >= 150
ALLOW FILTERING;
