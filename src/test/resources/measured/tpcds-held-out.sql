-- month-sequence-widened
SELECT ss_customer_sk, count(*) FROM store_sales JOIN date_dim ON ss_sold_date_sk = d_date_sk WHERE d_month_seq BETWEEN 1200 AND {{1201 => 1211}} GROUP BY 1;

-- date-keys-widened
SELECT inv_item_sk, inv_warehouse_sk, sum(inv_quantity_on_hand) FROM inventory WHERE inv_date_sk BETWEEN 2451180 AND {{2451270 => 2451910}} GROUP BY 1, 2;

-- date-filter-after-window
SELECT * FROM (SELECT cs_sold_date_sk, cs_item_sk, rank() OVER (PARTITION BY cs_item_sk ORDER BY cs_net_paid) FROM catalog_sales {{WHERE cs_sold_date_sk > 2452550) => ) WHERE cs_sold_date_sk > 2452550}};

-- one-more-measure
SELECT cs_bill_customer_sk, cs_item_sk, sum(cs_net_paid), sum(cs_quantity) {{ => , sum(cs_ext_tax)}} FROM catalog_sales GROUP BY 1, 2;

-- self-join-loses-order
SELECT a.ws_item_sk, sum(b.ws_quantity) FROM web_sales a JOIN web_sales b ON {{a.ws_order_number = b.ws_order_number AND => }} a.ws_item_sk = b.ws_item_sk GROUP BY 1;

-- item-filter-joined-last
SELECT sum(cs_net_paid), sum(cr_net_loss) FROM catalog_sales {{JOIN item ON cs_item_sk = i_item_sk => }} LEFT JOIN catalog_returns ON cs_order_number = cr_order_number AND cs_item_sk = cr_item_sk {{ => JOIN item ON cs_item_sk = i_item_sk}} WHERE i_manager_id = 77;

-- rollup-to-cube
SELECT i_category, i_class, ws_web_site_sk, ws_ship_mode_sk, sum(ws_quantity) FROM web_sales JOIN item ON ws_item_sk = i_item_sk GROUP BY {{ROLLUP => CUBE}} (i_category, i_class, ws_web_site_sk, ws_ship_mode_sk);

-- two-distinct-counts
SELECT cs_warehouse_sk, count({{ => DISTINCT}} cs_bill_customer_sk), count({{ => DISTINCT}} cs_item_sk) FROM catalog_sales GROUP BY 1;

-- having-added
SELECT cs_order_number, sum(cs_net_paid) AS paid FROM catalog_sales GROUP BY 1 {{ => HAVING paid > 1000}};

-- running-total-on-each-sale
SELECT cs_order_number, cs_item_sk, {{cs_net_paid => sum(cs_net_paid) OVER (PARTITION BY cs_item_sk ORDER BY cs_sold_date_sk)}} FROM catalog_sales;

-- promotion-period-join
SELECT p_channel_tv, count(*) FROM web_sales JOIN promotion ON {{ws_promo_sk = p_promo_sk AND => }} ws_ship_date_sk - 700 BETWEEN p_start_date_sk AND p_end_date_sk GROUP BY 1;

-- needless-broadcast-hint
SELECT {{ => /*+ BROADCAST(ship_mode) */}} sm_type, avg(cs_ship_date_sk - cs_sold_date_sk) FROM catalog_sales JOIN ship_mode ON cs_ship_mode_sk = sm_ship_mode_sk GROUP BY 1;

-- reuse-broken-by-filter
WITH t AS (SELECT cs_bill_customer_sk AS c, cs_item_sk AS i, sum(cs_quantity) AS n FROM catalog_sales GROUP BY 1, 2) SELECT max(n) FROM t UNION ALL SELECT min(n) FROM t {{ => WHERE i > 10}} UNION ALL SELECT avg(n) FROM t {{ => WHERE i > 20}};

-- returns-subtracted
SELECT customer, item, sum(paid) FROM (SELECT cs_bill_customer_sk AS customer, cs_item_sk AS item, cs_net_paid AS paid FROM catalog_sales {{ => UNION ALL SELECT wr_refunded_customer_sk, wr_item_sk, -wr_return_amt FROM web_returns}}) GROUP BY 1, 2;

-- regex-moved-after-join
SELECT word, sum(ws_quantity) FROM web_sales JOIN {{(SELECT i_item_sk, max(regexp_replace(i_product_name, '[aeiou]+', '')) AS word FROM item GROUP BY 1) ON ws_item_sk = i_item_sk => item ON ws_item_sk = i_item_sk, LATERAL (SELECT regexp_replace(i_product_name, '[aeiou]+', '') AS word)}} GROUP BY 1;

-- states-as-ors
SELECT ca_city, sum(cs_net_paid) FROM catalog_sales JOIN customer_address ON cs_bill_addr_sk = ca_address_sk WHERE {{ca_state IN ('TX', 'GA', 'VA') => (ca_state = 'TX' OR ca_state = 'GA' OR ca_state = 'VA')}} GROUP BY 1;
