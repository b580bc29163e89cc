-- everyday-one-more-measure
SELECT rider_id, count(*) AS trips, sum(fare) AS spend, max(requested_at) AS last_trip {{ => , sum(distance_km) AS km}} FROM trips GROUP BY rider_id;

-- everyday-alias-renamed
SELECT t.trip_id, t.fare, r.tier AS {{tier => rider_tier}} FROM trips t JOIN riders r ON t.rider_id = r.rider_id;

-- everyday-another-constant
SELECT trip_id, count_if(eta_seconds > {{300 => 420}}) AS slow, min(eta_seconds) FROM offers GROUP BY trip_id;

-- everyday-weeks-shifted
SELECT driver_id, day, sum(payout), avg(response_ms) FROM offers WHERE day BETWEEN {{'2025-06-02' AND '2025-06-29' => '2025-06-16' AND '2025-07-13'}} GROUP BY driver_id, day;

-- everyday-week-to-month
SELECT rider_id, product, sum(fare), avg(seconds) FROM trips WHERE day > date_sub(DATE '2025-07-13', {{7 => 30}}) GROUP BY rider_id, product;

-- everyday-four-weeks-to-thirty-days
SELECT t.trip_id, t.fare, t.product, r.joined FROM trips t JOIN riders r ON t.rider_id = r.rider_id WHERE t.day > date_sub(DATE '2025-07-13', {{28 => 30}});

-- everyday-completed-filter-dropped
SELECT rider_id, city_id, sum(fare), count(*) FROM trips {{WHERE status = 'completed' => }} GROUP BY rider_id, city_id;

-- everyday-failed-offers-left-out
SELECT trip_id, count(*), max(payout) FROM offers WHERE day >= '2025-06-16' {{ => AND response <> 'failed'}} GROUP BY trip_id;

-- everyday-country-filter-dropped
SELECT trip_id, fare, row_number() OVER (PARTITION BY rider_id ORDER BY requested_at) AS nth FROM trips {{WHERE country = 'K3' => }};

-- everyday-cte-split-in-two
WITH {{spend AS (SELECT rider_id, sum(fare) AS total FROM trips WHERE status = 'completed' GROUP BY rider_id) => done AS (SELECT * FROM trips WHERE status = 'completed'), spend AS (SELECT rider_id, sum(fare) AS total FROM done GROUP BY rider_id)}}
SELECT r.tier, avg(s.total) FROM spend s JOIN riders r ON s.rider_id = r.rider_id GROUP BY r.tier;

-- everyday-city-looked-up
SELECT t.rider_id, t.trip_id {{ => , c.name}}, lag(t.requested_at) OVER (PARTITION BY t.rider_id ORDER BY t.requested_at) FROM trips t {{ => LEFT JOIN cities c ON t.city_id = c.city_id}} WHERE t.day >= '2025-06-16';

-- everyday-driver-looked-up
SELECT o.trip_id, count(*), min(o.eta_seconds) {{ => , max(d.rating)}} FROM offers o {{ => JOIN drivers d ON o.driver_id = d.driver_id}} WHERE o.day >= '2025-06-09' GROUP BY o.trip_id;

-- everyday-rider-looked-up
SELECT t.country, t.product {{ => , r.tier}}, sum(t.fare), count(*) FROM trips t {{ => JOIN riders r ON t.rider_id = r.rider_id}} GROUP BY ALL;

-- everyday-case-added
SELECT t.trip_id, t.distance_km, r.rating {{ => , CASE WHEN t.distance_km < 3 THEN 'short' WHEN t.distance_km < 15 THEN 'medium' ELSE 'long' END AS length}} FROM trips t JOIN riders r ON t.rider_id = r.rider_id;

-- everyday-distinct-after-join
SELECT {{ => DISTINCT}} t.trip_id, t.rider_id, t.fare, z.kind FROM trips t JOIN zones z ON t.zone_id = z.zone_id;

-- everyday-group-by-to-distinct
SELECT {{rider_id, zone_id FROM trips GROUP BY rider_id, zone_id => DISTINCT rider_id, zone_id FROM trips}};

-- everyday-one-more-column
SELECT t.trip_id, t.rider_id, t.fare, t.status, o.driver_id, o.response {{ => , o.eta_seconds}} FROM trips t JOIN offers o ON t.trip_id = o.trip_id WHERE t.day >= '2025-06-30' AND o.day >= '2025-06-30';

-- everyday-left-to-inner
SELECT t.trip_id, t.fare, k.topic, k.refund FROM trips t {{LEFT JOIN => JOIN}} tickets k ON t.trip_id = k.trip_id;

-- everyday-tip-added-to-fare
SELECT rider_id, sum({{fare => fare + coalesce(tip, 0)}}) AS revenue, count(*) FROM trips GROUP BY rider_id;

-- everyday-having-raised
SELECT rider_id, day, count(*) AS trips FROM trips GROUP BY rider_id, day HAVING count(*) >= {{3 => 5}};

-- everyday-active-riders-counted
SELECT city_id, day, count(*), sum(fare) {{ => , count(DISTINCT rider_id)}} FROM trips GROUP BY city_id, day;

-- everyday-group-by-country-too
SELECT rider_id, city_id {{ => , country}}, sum(distance_km) FROM trips GROUP BY ALL;

-- everyday-daily-to-hourly
SELECT zone_id, date_trunc({{'DAY' => 'HOUR'}}, requested_at) AS period, count(*), avg(fare) FROM trips GROUP BY 1, 2;

-- everyday-latest-instead-of-first
SELECT * FROM (SELECT trip_id, driver_id, response, row_number() OVER (PARTITION BY trip_id ORDER BY sent_at {{ => DESC}}) AS n FROM offers WHERE day >= '2025-06-28') WHERE n = 1;

-- everyday-one-more-product
SELECT t.trip_id, t.fare, r.home_city_id FROM trips t JOIN riders r ON t.rider_id = r.rider_id WHERE t.product IN ('economy' {{ => , 'van', 'luxury'}});

-- everyday-left-join-to-not-exists
SELECT t.trip_id, t.fare FROM trips t {{LEFT JOIN tickets k ON t.trip_id = k.trip_id WHERE k.ticket_id IS NULL => WHERE NOT EXISTS (SELECT 1 FROM tickets k WHERE k.trip_id = t.trip_id)}};

-- everyday-leaderboard-longer
SELECT driver_id, day, sum(fare) AS earned FROM trips GROUP BY driver_id, day ORDER BY earned DESC LIMIT {{20 => 200}};

-- everyday-json-field-added
SELECT rider_id, count(*) {{ => , max(get_json_object(pricing, '$.surge'))}} FROM trips WHERE day >= '2025-06-23' GROUP BY rider_id;

-- everyday-json-field-replaced
SELECT get_json_object(pricing, {{'$.app' => '$.payment.method'}}) AS source, sum(fare) FROM trips WHERE day >= '2025-06-23' GROUP BY 1;

-- everyday-join-order-swapped
SELECT r.country, k.topic, sum(k.refund), avg(t.fare) FROM {{trips t JOIN tickets k ON t.trip_id = k.trip_id => tickets k JOIN trips t ON k.trip_id = t.trip_id}} JOIN riders r ON t.rider_id = r.rider_id GROUP BY r.country, k.topic;

-- everyday-running-total-added
SELECT trip_id, fare, row_number() OVER w AS nth {{ => , sum(distance_km) OVER w AS km_so_far}} FROM trips WHERE day >= '2025-06-20' WINDOW w AS (PARTITION BY rider_id ORDER BY requested_at);

-- everyday-timestamp-formatted
SELECT t.trip_id, {{t.requested_at => date_format(t.requested_at, 'yyyy-MM-dd HH:mm')}} AS requested, r.tier FROM trips t JOIN riders r ON t.rider_id = r.rider_id;

-- everyday-summary-ordered
SELECT driver_id, count(*) AS offers, count(DISTINCT day) AS days, avg(eta_seconds) FROM offers WHERE day >= '2025-06-23' GROUP BY driver_id {{ => ORDER BY offers DESC}};

-- disputed-to-completed
SELECT rider_id, driver_id, sum(fare), max(requested_at) FROM trips WHERE status = {{'disputed' => 'completed'}} GROUP BY rider_id, driver_id;

-- luxury-to-economy
SELECT trip_id, rank() OVER (PARTITION BY zone_id ORDER BY fare DESC) FROM trips WHERE product = {{'luxury' => 'economy'}};

-- rare-statuses-admitted
SELECT rider_id, zone_id, sum(fare) FROM trips WHERE status IN ('completed' {{ => , 'disputed', 'no_driver', 'driver_cancelled'}}) GROUP BY rider_id, zone_id;

-- small-cities-to-largest
SELECT trip_id, route, row_number() OVER (PARTITION BY driver_id ORDER BY requested_at) FROM trips WHERE city_id BETWEEN {{301 AND 310 => 1 AND 10}};

-- stand-in-company-admitted
SELECT trip_id, sum(fare) OVER (PARTITION BY company_id ORDER BY requested_at, trip_id) FROM trips WHERE day >= '2025-06-16' {{AND company_id <> 0 => }};

-- distance-floor-lowered
SELECT rider_id, driver_id, max(fare), sum(seconds) FROM trips WHERE distance_km > {{25 => 2}} GROUP BY rider_id, driver_id;

-- eta-ceiling-raised
SELECT trip_id, avg(eta_seconds), max(sent_at) FROM offers WHERE eta_seconds < {{900 => 6000}} GROUP BY trip_id;

-- redundant-null-filter-dropped
SELECT rider_id, driver_id, sum(fare) FROM trips WHERE status = 'completed' {{AND cancel_reason IS NULL AND driver_id IS NOT NULL => }} GROUP BY rider_id, driver_id;

-- empty-promo-code-joined
SELECT t.zone_id, p.campaign, sum(t.distance_km * p.percent_off) FROM trips t JOIN promotions p ON t.promo_code = p.promo_code {{AND t.promo_code <> '' => }} WHERE t.day >= '2025-06-30' GROUP BY t.zone_id, p.campaign;

-- every-vehicle-of-a-driver
SELECT v.make, t.city_id, sum(t.fare), avg(t.seconds) FROM trips t JOIN vehicles v ON t.driver_id = v.driver_id {{AND v.is_current => }} GROUP BY v.make, t.city_id;

-- tickets-by-rider-instead-of-trip
SELECT k.topic, t.product, sum(t.fare), count(*) FROM trips t JOIN tickets k ON {{t.trip_id = k.trip_id => t.rider_id = k.rider_id}} WHERE t.day >= '2025-06-23' GROUP BY k.topic, t.product;

-- pairs-by-zone-instead-of-rider
SELECT a.product, count(*), avg(b.distance_km - a.distance_km) FROM trips a JOIN trips b ON {{a.rider_id = b.rider_id => a.zone_id = b.zone_id}} AND a.day = b.day AND a.trip_id < b.trip_id WHERE a.day >= '2025-07-05' AND b.day >= '2025-07-05' GROUP BY a.product;

-- null-referrers-coalesced
SELECT r.rider_id, r.phone, f.tier, f.joined FROM riders r LEFT JOIN riders f ON {{r.referred_by => coalesce(r.referred_by, -1)}} = f.rider_id;

-- zones-crossed-exploded
SELECT {{zone_id => crossed}}, day, product, count(*), sum(fare) FROM trips {{ => LATERAL VIEW explode(zones_crossed) AS crossed}} GROUP BY 1, 2, 3;

-- zones-through-lambdas
SELECT trip_id, {{array_contains(zones_crossed, 57) => aggregate(transform(zones_crossed, z -> z % 50), 0, (n, z) -> n + IF(z = 7, 1, 0)) > 0}} FROM trips;

-- route-through-join
SELECT t.trip_id, t.fare, r.tier {{ => , t.route, t.pricing, t.zones_crossed}} FROM trips t JOIN riders r ON t.rider_id = r.rider_id WHERE t.day >= '2025-06-16';

-- profile-through-sort
SELECT o.offer_id, o.sent_at, {{d.name => d.profile}} FROM offers o JOIN drivers d ON o.driver_id = d.driver_id WHERE o.day >= '2025-06-30' DISTRIBUTE BY o.trip_id SORT BY o.sent_at;

-- mostly-empty-columns-through-join
SELECT t.trip_id, t.fare, t.requested_at, t.product, r.joined {{ => , t.cancel_reason, t.tip}} FROM trips t JOIN riders r ON t.rider_id = r.rider_id;

-- approximate-to-exact-percentile
SELECT response, {{percentile_approx(latitude, 0.9) => percentile(latitude, 0.9)}} FROM offers WHERE day >= '2025-06-30' GROUP BY response;

-- average-to-approximate-percentile
SELECT zone_id, {{avg(seconds) => percentile_approx(seconds, 0.5)}} FROM trips GROUP BY zone_id;

-- drivers-collected
SELECT trip_id, {{count(driver_id) => collect_list(driver_id)}} FROM offers WHERE day >= '2025-06-23' GROUP BY trip_id;

-- list-to-set
SELECT driver_id, {{collect_list(zone_id) => collect_set(zone_id)}} FROM trips WHERE day >= '2025-06-23' GROUP BY driver_id;

-- double-to-decimal-arithmetic
SELECT response, sum({{CAST(payout AS DOUBLE) => payout}} * 1.19 / (eta_seconds + 1)) FROM offers WHERE day >= '2025-06-16' GROUP BY response;

-- json-tuple-to-separate-calls
SELECT trip_id, {{json_tuple(pricing, 'surge', 'currency', 'toll', 'app') => get_json_object(pricing, '$.surge'), get_json_object(pricing, '$.currency'), get_json_object(pricing, '$.toll'), get_json_object(pricing, '$.app')}} FROM trips WHERE day >= '2025-06-30';

-- contains-to-regular-expression
SELECT topic, count_if({{body LIKE '%Call me on 5%' => lower(body) RLIKE '(call|phone|ring) me (on|at) 5[0-9]+'}}) FROM tickets GROUP BY topic;

-- pruning-lost-to-timestamp
SELECT product, max(length(route)), avg(length(pricing)), sum(size(zones_crossed)) FROM trips WHERE {{day >= '2025-07-11' => requested_at >= TIMESTAMP '2025-07-11 00:00:00'}} GROUP BY product;

-- offers-not-limited-to-the-days
SELECT t.trip_id, t.fare, o.driver_id, o.payout FROM trips t JOIN offers o ON t.trip_id = o.trip_id {{AND t.day = o.day => }} WHERE t.day >= '2025-07-08';

-- second-window-on-another-key
SELECT trip_id, row_number() OVER (PARTITION BY rider_id ORDER BY requested_at), lag(fare) OVER (PARTITION BY {{rider_id => driver_id}} ORDER BY requested_at) FROM trips WHERE day >= '2025-06-23';

-- range-frame-by-city-instead-of-rider
SELECT trip_id, avg(distance_km) OVER (PARTITION BY {{rider_id => city_id}} ORDER BY unix_timestamp(requested_at) RANGE BETWEEN 3600 PRECEDING AND CURRENT ROW) FROM trips WHERE day >= '2025-07-06';

-- unknown-device-left-out
SELECT device_id, count(*), max(sent_at), avg(latitude) FROM offers {{ => WHERE device_id <> 'unknown'}} GROUP BY device_id;

-- second-and-third-distinct-count
SELECT city_id, count(DISTINCT rider_id) {{ => , count(DISTINCT driver_id), count(DISTINCT zone_id)}} FROM trips WHERE day >= '2025-06-16' GROUP BY city_id;

-- udf-before-grouping
SELECT {{lower(phone) => normalize(phone)}} AS prefix, count(*) FROM riders r JOIN trips t ON r.rider_id = t.rider_id GROUP BY 1;
