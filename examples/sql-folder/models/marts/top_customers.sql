/* The second statement reads the table that the first would have written. */
CREATE TABLE weekly_spend USING parquet AS
SELECT customer_id, sum(amount) AS spend
FROM orders
WHERE event_date BETWEEN date_sub(DATE '${day}', 6) AND DATE '${day}'
GROUP BY customer_id;

SELECT country, customer_id, spend
FROM weekly_spend JOIN customers USING (customer_id)
ORDER BY spend DESC
LIMIT 100;
