-- week-to-month-of-orders
SELECT user_id, sum(amount), max(created_at) FROM orders WHERE day BETWEEN '2025-01-01' AND {{'2025-01-07' => '2025-01-31'}} GROUP BY user_id;

-- or-defeats-pruning
SELECT device, max(url) FROM events WHERE day >= '2025-02-22' {{ => OR event_type = 'error'}} GROUP BY device;

-- between-as-two-comparisons
SELECT product_id, count(*) FROM events WHERE {{day BETWEEN '2025-02-01' AND '2025-02-20' => day > '2025-01-31' AND day < '2025-02-21'}} GROUP BY product_id;

-- calendar-joined-on-timestamp
SELECT e.device, max(e.url) FROM events e JOIN calendar c ON {{e.day => to_date(e.ts)}} = c.day WHERE c.week = 3 GROUP BY e.device;

-- glob-widened
SELECT user_id, sum(amount) FROM parquet.`${tables}/orders/day=2025-{{01-0* => *}}` GROUP BY user_id;

-- top-n-to-full-sort
SELECT order_id, user_id, amount FROM orders ORDER BY amount DESC {{LIMIT 100 => }};

-- star-through-dedup
SELECT {{event_id, session_id, ts => *}} FROM (SELECT *, row_number() OVER (PARTITION BY session_id ORDER BY ts) AS n FROM events WHERE day >= '2025-02-16') WHERE n = 1;

-- wide-columns-written
INSERT OVERWRITE DIRECTORY '${output}' USING parquet SELECT event_id, user_id {{ => , url, payload, tags}} FROM events WHERE day >= '2025-02-12';

-- two-lookups-swapped
SELECT c.region, k.week, count(*) FROM events e {{JOIN countries c ON e.country = c.country JOIN calendar k ON e.day = k.day => JOIN calendar k ON e.day = k.day JOIN countries c ON e.country = c.country}} GROUP BY 1, 2;

-- products-joined-on-brand
SELECT q.category, sum(e.duration_ms) FROM events e JOIN products p ON e.product_id = p.product_id JOIN products q ON {{p.product_id = q.product_id => p.brand = q.brand}} WHERE e.day >= '2025-02-12' GROUP BY 1;

-- null-keys-coalesced
SELECT count(*), max(a.duration_ms - b.duration_ms) FROM events a JOIN events b ON {{a.user_id = b.user_id => coalesce(a.user_id, -1) = coalesce(b.user_id, -1)}} WHERE a.day = '2025-02-01' AND b.day = '2025-02-02';

-- promotion-loses-its-key
SELECT p.discount, count(*) FROM orders o JOIN promotions p ON {{o.store_id = p.store_id AND => }} o.day BETWEEN p.starts AND p.ends WHERE o.day >= '2025-02-05' GROUP BY 1;

-- cross-join-of-tiny-tables
SELECT t.* {{ => , c.region}} FROM (SELECT device, sum(duration_ms) FROM events GROUP BY 1) t {{ => CROSS JOIN countries c}};

-- explode-carries-note
SELECT order_id, item.product_id {{ => , note}} FROM orders LATERAL VIEW explode(items) t AS item WHERE day >= '2025-02-05' DISTRIBUTE BY product_id;

-- sequence-of-days-grows
SELECT d, count(*) FROM users LATERAL VIEW explode(sequence(signup_date, signup_date + {{1 => 29}})) t AS d GROUP BY d;

-- sliding-frame-grows
SELECT order_id, avg(store_id) OVER (PARTITION BY store_id ORDER BY created_at ROWS BETWEEN {{3 => 300}} PRECEDING AND CURRENT ROW) FROM orders WHERE day >= '2025-02-12';

-- three-window-keys
SELECT event_id, count(*) OVER (PARTITION BY session_id), max(ts) OVER (PARTITION BY {{session_id => product_id}}), sum(duration_ms) OVER (PARTITION BY {{session_id => user_id}}) FROM events WHERE day >= '2025-02-16';

-- share-of-total-on-few-groups
SELECT country, count(*) {{ => / sum(count(*)) OVER ()}} FROM events GROUP BY country;

-- three-distinct-counts
SELECT device, count(DISTINCT session_id) {{ => , count(DISTINCT user_id), count(DISTINCT product_id)}} FROM events WHERE day >= '2025-02-10' GROUP BY device;

-- distinct-as-group-by
{{SELECT DISTINCT user_id, store_id FROM orders => SELECT user_id, store_id FROM orders GROUP BY store_id, user_id}};

-- mean-to-percentile
SELECT country, {{avg(duration_ms) => percentile_approx(duration_ms, 0.5)}} FROM events WHERE day >= '2025-02-01' GROUP BY 1;

-- json-field-added
SELECT country, max(duration_ms) {{ => , sum(CAST(get_json_object(payload, '$.position') AS INT))}} FROM events WHERE day >= '2025-02-10' GROUP BY 1;

-- contains-to-regex
SELECT count(*) FROM events WHERE day >= '2025-02-10' AND {{contains(url, 'utm_source=s1&') => regexp_extract(url, 'utm_source=([a-z0-9]+)', 1) = 's1'}};

-- udf-on-few-groups
SELECT {{user_agent => normalize(user_agent)}}, n FROM (SELECT user_agent, count(*) AS n FROM events WHERE day >= '2025-02-01' GROUP BY 1);

-- udf-filter-hides-partitions
SELECT device, count(*) FROM events WHERE {{day = '2025-02-03' => normalize(CAST(ts AS STRING)) LIKE '2025-02-03%'}} AND day >= '2025-02-01' GROUP BY 1;

-- repartition-before-aggregate
SELECT country, sum(duration_ms) FROM (SELECT {{ => /*+ REPARTITION(8) */}} country, duration_ms FROM events) GROUP BY 1;

-- names-looked-up-after-aggregate
SELECT t.* {{ => , c.name}} FROM (SELECT country, count(DISTINCT product_id) FROM events WHERE day >= '2025-02-05' GROUP BY 1) t {{ => LEFT JOIN countries c ON t.country = c.country}};

-- range-split-into-union
SELECT user_id, count(*) FROM ({{SELECT user_id FROM events WHERE day >= '2025-02-01' => SELECT user_id FROM events WHERE day BETWEEN '2025-02-01' AND '2025-02-12' UNION ALL SELECT user_id FROM events WHERE day > '2025-02-12'}}) GROUP BY 1;

-- cast-loses-buckets
SELECT c.tier, sum(s.seconds) FROM sessions s JOIN scores c ON {{s.user_id = c.user_id => string(s.user_id) = string(c.user_id)}} GROUP BY 1;

-- in-as-exists
SELECT count(*) FROM users u WHERE {{u.user_id IN (SELECT user_id FROM orders) => EXISTS (SELECT 1 FROM orders o WHERE o.user_id = u.user_id)}};

-- selective-filter-dropped
SELECT session_id, url, lag(url) OVER (PARTITION BY session_id ORDER BY ts) FROM events WHERE day >= '2025-02-10' {{AND country = 'C20' => }};

-- threshold-lowered
SELECT session_id, user_id, ts FROM events WHERE day >= '2025-02-01' AND duration_ms > {{3900 => 400}} ORDER BY session_id;

-- subquery-as-cte
{{SELECT segment, avg(n) FROM (SELECT user_id, count(*) AS n FROM orders GROUP BY 1) t JOIN users USING (user_id) GROUP BY 1 => WITH per_user AS (SELECT user_id, count(1) AS orders FROM orders GROUP BY 1) SELECT u.segment, avg(orders) FROM users u JOIN per_user p ON p.user_id = u.user_id GROUP BY 1}};

-- tiny-rows-appended
SELECT country, sum(n) FROM (SELECT country, duration_ms AS n FROM events {{ => UNION ALL SELECT country, 0 FROM countries}}) GROUP BY 1;
