-- week-to-eight-weeks
SELECT user_id, count(*), sum(duration_ms) FROM events WHERE day >= {{'2025-02-19' => '2025-01-01'}} GROUP BY user_id;

-- day-to-week
SELECT session_id, max(ts), max(url) FROM events WHERE day BETWEEN {{'2025-02-07' => '2025-02-01'}} AND '2025-02-07' GROUP BY session_id;

-- lower-bound-dropped
SELECT product_id, avg(duration_ms) FROM events WHERE {{day >= '2025-02-10' AND => }} day <= '2025-02-16' GROUP BY product_id;

-- filter-on-timestamp-instead-of-day
SELECT country, count(*), max(url) FROM events WHERE {{day = '2025-02-03' => to_date(ts) = '2025-02-03'}} GROUP BY country;

-- window-of-days-shifted
SELECT user_id, count(*) FROM events WHERE day BETWEEN {{'2025-01-01' AND '2025-01-21' => '2025-02-01' AND '2025-02-21'}} GROUP BY user_id;

-- one-more-day
SELECT user_id, sum(amount) FROM orders WHERE day BETWEEN '2025-01-01' AND {{'2025-01-30' => '2025-01-31'}} GROUP BY user_id;

-- month-by-function-of-day
SELECT product_id, sum(duration_ms) FROM events WHERE {{day BETWEEN '2025-01-01' AND '2025-01-31' => date_format(day, 'yyyy-MM') = '2025-01'}} GROUP BY product_id;

-- calendar-week-to-six-weeks
SELECT e.product_id, count(*) FROM events e JOIN calendar c ON e.day = c.day WHERE {{c.week = 3 => c.week BETWEEN 1 AND 6}} GROUP BY e.product_id;

-- dates-through-calendar
SELECT e.user_id, count(*) FROM events e {{WHERE e.day BETWEEN '2025-01-08' AND '2025-01-28' => JOIN calendar c ON e.day = c.day WHERE c.week BETWEEN 2 AND 4}} GROUP BY e.user_id;

-- folder-to-whole-table
SELECT product_id, max(url) FROM parquet.`${tables}/events{{/day=2025-02-03 => }}` GROUP BY product_id;

-- glob-instead-of-filter
SELECT user_id, sum(duration_ms) FROM {{events WHERE day < '2025-02-01' => parquet.`${tables}/events/day=2025-01-*`}} GROUP BY user_id;

-- limit-dropped-from-write
INSERT OVERWRITE DIRECTORY '${output}' USING parquet SELECT event_id, user_id, url FROM events WHERE day >= '2025-02-05' {{LIMIT 1000 => }};

-- top-ten-to-top-hundred
SELECT order_id, user_id, amount FROM orders ORDER BY amount DESC LIMIT {{10 => 100}};

-- limit-dropped-from-few-groups
SELECT country, count(*) AS n FROM events GROUP BY country ORDER BY n DESC {{LIMIT 10 => }};

-- note-through-join
SELECT o.order_id, p.paid {{ => , o.note, o.items}} FROM orders o JOIN payments p ON o.order_id = p.order_id;

-- one-narrow-column-more
SELECT o.order_id, o.user_id, o.amount, p.paid, p.method {{ => , o.store_id}} FROM orders o JOIN payments p ON o.order_id = p.order_id;

-- bio-through-sort
SELECT e.event_id, e.ts {{ => , u.bio, e.payload}} FROM events e JOIN users u ON e.user_id = u.user_id WHERE e.day >= '2025-02-16' DISTRIBUTE BY e.event_id SORT BY e.ts;

-- selective-join-last
SELECT o.user_id, p.paid FROM orders o {{JOIN stores s ON o.store_id = s.store_id JOIN payments p ON o.order_id = p.order_id JOIN users u ON o.user_id = u.user_id => JOIN payments p ON o.order_id = p.order_id JOIN users u ON o.user_id = u.user_id JOIN stores s ON o.store_id = s.store_id}} WHERE s.country = 'C7';

-- join-sides-swapped
SELECT u.segment, sum(o.amount) FROM {{orders o JOIN users u => users u JOIN orders o}} ON o.user_id = u.user_id GROUP BY 1;

-- self-join-on-city
SELECT a.segment, avg(datediff(a.signup_date, b.signup_date)) FROM users a JOIN users b ON {{a.email = b.email => a.city = b.city}} GROUP BY 1;

-- join-key-loses-store
SELECT s.format, sum(o.amount) FROM orders o JOIN stores t ON o.store_id = t.store_id JOIN stores s ON {{t.store_id = s.store_id AND => }} t.format = s.format WHERE o.day >= '2025-02-12' GROUP BY 1;

-- null-safe-join
SELECT count(*), sum(a.amount - b.amount) FROM orders a JOIN orders b ON a.coupon {{= => <=>}} b.coupon AND a.store_id = b.store_id WHERE a.day >= '2025-02-19' AND b.day < '2025-01-08';

-- null-safe-join-without-nulls
SELECT p.method, sum(o.amount) FROM orders o JOIN payments p ON o.order_id {{= => <=>}} p.order_id GROUP BY 1;

-- band-by-range
SELECT b.band, count(*) FROM events e JOIN bands b ON {{e.duration_ms DIV 40 = b.band => e.duration_ms BETWEEN b.low AND b.high}} WHERE e.day >= '2025-02-05' GROUP BY 1;

-- or-in-join-condition
SELECT p.discount, sum(o.amount) FROM orders o JOIN promotions p ON o.store_id = p.store_id {{ => OR o.coupon = p.coupon}} WHERE o.day >= '2025-02-16' GROUP BY 1;

-- range-join-after-aggregate
SELECT t.*, b.band FROM (SELECT country, CAST(avg(duration_ms) AS INT) AS mean FROM events GROUP BY 1) t JOIN bands b ON {{t.mean DIV 40 = b.band => t.mean BETWEEN b.low AND b.high}};

-- cross-join-with-days
SELECT c.day, u.segment, count_if(u.signup_date < c.day - 400) FROM users u CROSS JOIN calendar c WHERE c.week {{= 1 AND c.weekday = 0 => <= 4}} GROUP BY 1, 2;

-- explode-before-shuffle
SELECT user_id, {{tags => explode(tags) AS tag}}, url FROM events WHERE day >= '2025-02-16' DISTRIBUTE BY user_id;

-- size-by-explode
{{SELECT order_id, size(items) FROM orders => SELECT order_id, count(*) FROM orders LATERAL VIEW explode(items) t AS item GROUP BY order_id}};

-- pairs-of-tags
SELECT a {{ => , b}}, count(*) FROM events LATERAL VIEW explode(tags) x AS a {{ => LATERAL VIEW explode(tags) y AS b}} WHERE day >= '2025-02-19' GROUP BY ALL;

-- explode-outer
SELECT tag, count(*) FROM events LATERAL VIEW {{ => OUTER}} explode(tags) t AS tag WHERE day >= '2025-02-12' GROUP BY tag;

-- explode-after-aggregate
SELECT device, {{countries => explode(countries)}} FROM (SELECT device, collect_set(country) AS countries FROM events WHERE day >= '2025-02-01' GROUP BY 1);

-- frame-to-the-end
SELECT order_id, max(user_id) OVER (PARTITION BY store_id ORDER BY created_at ROWS BETWEEN {{UNBOUNDED PRECEDING AND CURRENT ROW => CURRENT ROW AND UNBOUNDED FOLLOWING}}) FROM orders WHERE day >= '2025-02-19';

-- sliding-frame-by-two-rows
SELECT order_id, max(amount) OVER (PARTITION BY user_id ORDER BY created_at ROWS BETWEEN {{2 => 4}} PRECEDING AND CURRENT ROW) FROM orders WHERE day >= '2025-02-01';

-- rank-instead-of-row-number
SELECT order_id, {{row_number => rank}}() OVER (PARTITION BY user_id ORDER BY created_at) FROM orders WHERE day >= '2025-02-01';

-- totals-by-window
{{SELECT country, max(duration_ms) FROM events WHERE day >= '2025-02-01' GROUP BY country => SELECT DISTINCT country, max(duration_ms) OVER (PARTITION BY country) FROM events WHERE day >= '2025-02-01'}};

-- latest-by-join-to-window
{{SELECT o.user_id, o.amount FROM orders o JOIN (SELECT user_id, max(created_at) AS last FROM orders GROUP BY 1) m ON o.user_id = m.user_id AND o.created_at = m.last => SELECT user_id, amount FROM (SELECT user_id, amount, rank() OVER (PARTITION BY user_id ORDER BY created_at DESC) AS n FROM orders) WHERE n = 1}};

-- count-becomes-distinct
SELECT country, count({{ => DISTINCT}} user_id) FROM events GROUP BY country;

-- union-loses-all
SELECT event_id, url FROM events WHERE day < '2025-01-08' UNION {{ALL => }} SELECT event_id, url FROM events WHERE day >= '2025-02-19';

-- distinct-on-few-groups
SELECT {{ => DISTINCT}} device, count(*) DIV 1000 FROM events GROUP BY country, device;

-- distinct-count-in-two-steps
{{SELECT store_id, count(DISTINCT user_id) FROM orders GROUP BY 1 => SELECT store_id, count(*) FROM (SELECT DISTINCT store_id, user_id FROM orders) GROUP BY 1}};

-- grouping-key-gets-fine
SELECT country, {{device => session_id}}, sum(duration_ms) FROM events GROUP BY 1, 2;

-- count-to-collect-list
SELECT country, device, {{count(url) => collect_list(url)}} FROM events WHERE day >= '2025-02-05' GROUP BY 1, 2;

-- one-more-aggregate
SELECT user_id, count(*), sum(amount) {{ => , max(amount)}} FROM orders GROUP BY 1;

-- json-parsed-four-times
SELECT get_json_object(payload, '$.campaign') {{ => , get_json_object(payload, '$.position'), get_json_object(payload, '$.variant'), get_json_object(payload, '$.trace')}} FROM events WHERE day >= '2025-02-16';

-- other-json-field
SELECT get_json_object(payload, {{'$.campaign' => '$.position'}}) AS field, count(*) FROM events WHERE day >= '2025-02-16' GROUP BY 1;

-- user-agent-cleaned-by-regex
SELECT {{user_agent => regexp_replace(user_agent, '[0-9.]+', 'N')}} AS agent, count(*) FROM events WHERE day >= '2025-02-12' GROUP BY 1;

-- udf-on-each-row
SELECT {{url => normalize(url)}}, event_id FROM events WHERE day >= '2025-02-12';

-- hash-of-wide-text
SELECT order_id, {{length(note) => sha2(note, 256)}} FROM orders WHERE day >= '2025-02-01';

-- cheap-expressions-added
SELECT user_id, sum({{amount => CASE WHEN amount > 0 THEN amount ELSE 0 END}}) FROM orders GROUP BY 1;

-- order-by-on-few-groups
SELECT event_type, count(*), avg(duration_ms) FROM events GROUP BY 1 {{ => ORDER BY 2 DESC}};

-- order-by-before-write
INSERT OVERWRITE DIRECTORY '${output}' USING parquet SELECT order_id, user_id, amount, status FROM orders {{ => ORDER BY amount}};

-- repartition-of-few-groups
SELECT {{ => /*+ REPARTITION(1) */}} store_id, status, sum(amount) FROM orders GROUP BY 1, 2;

-- repartition-on-join-key
SELECT p.method, sum(o.amount) FROM (SELECT {{ => /*+ REPARTITION(order_id) */}} order_id, amount FROM orders) o JOIN payments p ON o.order_id = p.order_id GROUP BY 1;

-- second-scan-of-tiny-table
SELECT s.country, sum(o.amount) {{ => / (SELECT count(*) FROM stores)}} FROM orders o JOIN stores s ON o.store_id = s.store_id GROUP BY 1;

-- one-scan-to-four
{{SELECT count_if(device = 'phone'), max(url), min(url), count(url) FROM events WHERE day >= '2025-02-05' => SELECT max(url) FROM events WHERE day >= '2025-02-05' UNION ALL SELECT min(url) FROM events WHERE day >= '2025-02-05' UNION ALL SELECT string(count(url)) FROM events WHERE day >= '2025-02-05' UNION ALL SELECT string(count_if(url LIKE '%s1%')) FROM events WHERE day >= '2025-02-05'}};

-- small-lookup-forced-to-merge
SELECT {{ => /*+ MERGE(c) */}} c.region, sum(e.duration_ms) FROM events e JOIN countries c ON e.country = c.country WHERE e.day >= '2025-02-01' GROUP BY 1;

-- merge-to-shuffled-hash
SELECT {{ => /*+ SHUFFLE_HASH(u) */}} u.city, sum(o.amount) FROM orders o JOIN users u ON o.user_id = u.user_id GROUP BY 1;

-- bucket-filter-lost
SELECT * FROM sessions WHERE {{user_id = 4711 => string(user_id) = '4711'}};

-- aggregate-off-the-bucket-key
SELECT {{user_id => started_at}}, sum(seconds) FROM sessions GROUP BY 1;

-- anti-join-as-left-join
SELECT u.user_id FROM users u {{LEFT ANTI JOIN orders o ON u.user_id = o.user_id => LEFT JOIN orders o ON u.user_id = o.user_id WHERE o.order_id IS NULL}};

-- inner-to-left-join
SELECT u.segment, sum(o.amount) FROM orders o {{ => LEFT}} JOIN users u ON o.user_id = u.user_id GROUP BY 1;

-- unselective-filter-dropped
SELECT user_id, sum(amount) FROM orders {{WHERE store_id <> 13 => }} GROUP BY 1;

-- not-null-filter-dropped
SELECT order_id, row_number() OVER (PARTITION BY coupon ORDER BY created_at) FROM orders {{WHERE coupon IS NOT NULL => }};

-- other-constant
SELECT user_id, count(*) FROM events WHERE device = {{'phone' => 'tablet'}} GROUP BY 1;

-- filter-added
SELECT user_id, count(*) FROM events WHERE day >= '2025-01-20' {{ => AND event_type <> 'view'}} GROUP BY 1;

-- aggregate-before-join
{{SELECT u.segment, sum(e.duration_ms) FROM events e JOIN users u ON e.user_id = u.user_id GROUP BY 1 => SELECT u.segment, sum(total) FROM (SELECT user_id, sum(duration_ms) AS total FROM events GROUP BY 1) e JOIN users u ON e.user_id = u.user_id GROUP BY 1}};

-- large-table-joined-in
SELECT o.status, sum(o.amount) {{ => , sum(p.paid)}} FROM orders o {{ => LEFT JOIN payments p ON o.order_id = p.order_id}} GROUP BY 1;

-- day-taken-from-timestamp
SELECT {{day => to_date(created_at)}}, user_id, sum(amount) FROM orders GROUP BY 1, 2;
