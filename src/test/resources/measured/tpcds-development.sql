-- month-to-year-of-sales
SELECT ss_item_sk, sum(ss_net_paid) FROM store_sales JOIN date_dim ON ss_sold_date_sk = d_date_sk WHERE d_year = 2001 {{AND d_moy = 11 => }} GROUP BY 1;

-- quarter-to-two-years-of-inventory
SELECT inv_item_sk, avg(inv_quantity_on_hand) FROM inventory JOIN date_dim ON inv_date_sk = d_date_sk WHERE {{d_year = 2000 AND d_qoy = 1 => d_year IN (2000, 2001)}} GROUP BY 1;

-- next-year
SELECT inv_item_sk, min(inv_quantity_on_hand) FROM inventory JOIN date_dim ON inv_date_sk = d_date_sk WHERE d_year = {{2000 => 2001}} GROUP BY 1;

-- year-as-range-of-dates
SELECT inv_item_sk, max(inv_quantity_on_hand) FROM inventory JOIN date_dim ON inv_date_sk = d_date_sk WHERE {{d_year = 2001 => d_date BETWEEN DATE '2001-01-01' AND DATE '2001-12-31'}} GROUP BY 1;

-- date-keys-instead-of-join
SELECT inv_item_sk, sum(inv_quantity_on_hand) FROM inventory {{JOIN date_dim ON inv_date_sk = d_date_sk WHERE d_year = 2000 => WHERE inv_date_sk BETWEEN 2451545 AND 2451910}} GROUP BY 1;

-- date-filter-moved-into-left-join
SELECT inv_item_sk, count(d_date_sk) FROM inventory {{ => LEFT}} JOIN date_dim ON inv_date_sk = d_date_sk AND d_year = 2000 AND d_qoy = 2 GROUP BY 1;

-- all-columns-through-join
SELECT {{cs_order_number, cs_net_paid => s.*}}, cr_return_amount FROM catalog_sales s LEFT JOIN catalog_returns ON cs_order_number = cr_order_number AND cs_item_sk = cr_item_sk;

-- description-through-sort
SELECT ws_order_number, i_item_sk {{ => , i_item_desc, i_product_name, i_formulation}} FROM web_sales JOIN item ON ws_item_sk = i_item_sk ORDER BY ws_net_paid;

-- returns-joined-on-item-only
SELECT cs_call_center_sk, sum(cr_return_amount) FROM catalog_sales JOIN catalog_returns ON cs_item_sk = cr_item_sk {{AND cs_order_number = cr_order_number => }} GROUP BY 1;

-- channels-joined-before-aggregating
{{SELECT c.item, c.n, w.n FROM (SELECT cs_item_sk AS item, sum(cs_quantity) AS n FROM catalog_sales GROUP BY 1) c JOIN (SELECT ws_item_sk AS item, sum(ws_quantity) AS n FROM web_sales GROUP BY 1) w ON c.item = w.item => SELECT cs_item_sk, sum(cs_quantity), sum(ws_quantity) FROM catalog_sales JOIN web_sales ON cs_item_sk = ws_item_sk GROUP BY 1}};

-- join-keys-reordered
SELECT ws_web_site_sk, sum(wr_return_amt) FROM web_sales JOIN web_returns ON {{ws_item_sk = wr_item_sk AND ws_order_number = wr_order_number => wr_order_number = ws_order_number AND wr_item_sk = ws_item_sk}} GROUP BY 1;

-- comma-joins-as-explicit
SELECT i_category, d_year, sum(cs_net_paid) FROM {{catalog_sales, item, date_dim WHERE cs_item_sk = i_item_sk AND cs_sold_date_sk = d_date_sk => catalog_sales JOIN date_dim ON cs_sold_date_sk = d_date_sk JOIN item ON cs_item_sk = i_item_sk}} GROUP BY 1, 2;

-- category-filter-dropped
SELECT cs_bill_customer_sk, i_brand, sum(cs_net_paid) FROM catalog_sales JOIN item ON cs_item_sk = i_item_sk {{WHERE i_category = 'Books' => }} GROUP BY 1, 2;

-- other-categories
SELECT cs_bill_customer_sk, sum(cs_net_paid) FROM catalog_sales JOIN item ON cs_item_sk = i_item_sk WHERE i_category IN ({{'Books', 'Home', 'Music' => 'Men', 'Shoes', 'Sports'}}) GROUP BY 1;

-- rollup-added
SELECT cs_warehouse_sk, cs_ship_mode_sk, cs_call_center_sk, cs_promo_sk, sum(cs_net_paid) FROM catalog_sales GROUP BY cs_warehouse_sk, cs_ship_mode_sk, cs_call_center_sk, cs_promo_sk {{ => WITH ROLLUP}};

-- rollup-of-few-groups
SELECT site, mode, sum(n) FROM (SELECT ws_web_site_sk AS site, ws_ship_mode_sk AS mode, count(DISTINCT ws_item_sk) AS n FROM web_sales GROUP BY 1, 2) GROUP BY site, mode {{ => WITH ROLLUP}};

-- exact-to-approximate-distinct
SELECT cs_warehouse_sk, {{count(DISTINCT cs_item_sk, cs_order_number) => approx_count_distinct(cs_item_sk * 1000000L + cs_order_number)}} FROM catalog_sales GROUP BY 1;

-- intersect-as-semi-join
{{SELECT cs_bill_customer_sk, cs_item_sk FROM catalog_sales INTERSECT SELECT ws_bill_customer_sk, ws_item_sk FROM web_sales => SELECT DISTINCT cs_bill_customer_sk, cs_item_sk FROM catalog_sales LEFT SEMI JOIN web_sales ON cs_bill_customer_sk = ws_bill_customer_sk AND cs_item_sk = ws_item_sk}};

-- report-sorted
SELECT i_category, sum(cs_net_paid), count(*) FROM catalog_sales JOIN item ON cs_item_sk = i_item_sk GROUP BY 1 {{ => ORDER BY 1}};

-- ranked-report
SELECT cs_call_center_sk, sum(cs_net_profit) {{ => , rank() OVER (ORDER BY sum(cs_net_profit))}} FROM catalog_sales GROUP BY 1;

-- seven-rows-to-365
SELECT ws_order_number, sum(ws_quantity) OVER (PARTITION BY ws_promo_sk ORDER BY ws_sold_date_sk, ws_order_number ROWS BETWEEN {{7 => 365}} PRECEDING AND CURRENT ROW) FROM web_sales WHERE ws_quantity <= 40;

-- second-function-on-same-window
SELECT ws_order_number, lag(ws_net_paid) OVER w {{ => , row_number() OVER w}} FROM web_sales WINDOW w AS (PARTITION BY ws_item_sk ORDER BY ws_sold_date_sk);

-- warehouse-name-added
SELECT t.* {{ => , w_warehouse_name}} FROM (SELECT inv_warehouse_sk, avg(inv_quantity_on_hand) FROM inventory GROUP BY 1) t {{ => JOIN warehouse ON inv_warehouse_sk = w_warehouse_sk}};

-- item-forced-to-merge
SELECT {{ => /*+ MERGE(item) */}} i_category, sum(cs_quantity) FROM catalog_sales JOIN item ON cs_item_sk = i_item_sk GROUP BY 1;

-- above-item-average-by-window
{{SELECT count(*) FROM catalog_sales a WHERE cs_quantity > (SELECT avg(cs_quantity) FROM catalog_sales b WHERE a.cs_item_sk = b.cs_item_sk) => SELECT count(*) FROM (SELECT cs_quantity, avg(cs_quantity) OVER (PARTITION BY cs_item_sk) AS mean FROM catalog_sales) WHERE cs_quantity > mean}};

-- conditional-sums-as-subqueries
{{SELECT sum(IF(cs_quantity <= 20, cs_net_paid, 0)), sum(IF(cs_quantity > 80, cs_net_paid, 0)) FROM catalog_sales => SELECT (SELECT sum(cs_net_paid) FROM catalog_sales WHERE cs_quantity <= 20), (SELECT sum(cs_net_paid) FROM catalog_sales WHERE cs_quantity BETWEEN 21 AND 40), (SELECT sum(cs_net_paid) FROM catalog_sales WHERE cs_quantity BETWEEN 41 AND 60), (SELECT sum(cs_net_paid) FROM catalog_sales WHERE cs_quantity BETWEEN 61 AND 80), (SELECT sum(cs_net_paid) FROM catalog_sales WHERE cs_quantity > 80)}};

-- cte-used-once-more
WITH t AS (SELECT cs_item_sk, sum(cs_net_paid) AS n FROM catalog_sales GROUP BY 1) SELECT max(n) FROM t {{ => UNION ALL SELECT min(n) FROM t}};

-- second-channel-added
SELECT customer, item, sum(paid) FROM (SELECT ws_bill_customer_sk AS customer, ws_item_sk AS item, ws_net_paid AS paid FROM web_sales {{ => UNION ALL SELECT cs_bill_customer_sk, cs_item_sk, cs_net_paid FROM catalog_sales}}) GROUP BY 1, 2;

-- limit-dropped-from-ranking
SELECT cs_order_number, cs_item_sk, cs_net_profit FROM catalog_sales ORDER BY cs_net_profit DESC {{LIMIT 100 => }};

-- left-to-full-join
SELECT count(*), sum(ws_net_paid), sum(wr_net_loss) FROM web_sales {{LEFT => FULL}} JOIN web_returns ON ws_item_sk = wr_item_sk AND ws_order_number = wr_order_number;

-- latest-date-by-subquery
SELECT cs_item_sk, cs_bill_customer_sk, count(*) FROM catalog_sales WHERE cs_sold_date_sk < {{2452640 => (SELECT max(d_date_sk) FROM date_dim WHERE d_year = 2002)}} GROUP BY 1, 2;

-- dedup-of-whole-rows
SELECT {{ => DISTINCT}} ws_order_number, ws_item_sk, ws_bill_customer_sk, ws_net_paid, ws_sold_date_sk FROM web_sales;
