-- A bare SELECT, as dbt compiles a model.
SELECT order_id, customer_id, amount
FROM orders
WHERE event_date = :day AND status = 'paid'
