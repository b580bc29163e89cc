-- One day's revenue by segment; it replaces that day's partition.
CREATE TEMPORARY VIEW paid AS
SELECT * FROM orders WHERE event_date = DATE '${day}' AND status = 'paid';

INSERT OVERWRITE daily_revenue PARTITION (event_date = DATE '${day}')
SELECT segment, sum(amount)
FROM paid JOIN customers USING (customer_id)
GROUP BY segment;
