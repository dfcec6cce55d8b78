-- Cassandra searches the SAI index on price, though nearly every plant costs more than 7.
-- Press Explain analyze to see that. Then change 7 to 27, and compare the two plans.
SELECT id, name, price
FROM plants
WHERE price > 7;
