-- 868 MB in 42 partitions
CREATE TABLE `rides`.`trips` (
  `trip_id` BIGINT,
  `rider_id` BIGINT,
  `driver_id` BIGINT,
  `city_id` INT,
  `country` STRING,
  `zone_id` INT,
  `product` STRING,
  `status` STRING,
  `cancel_reason` STRING,
  `promo_code` STRING,
  `company_id` INT,
  `distance_km` DOUBLE,
  `seconds` INT,
  `fare` DECIMAL(10,2),
  `tip` DECIMAL(8,2),
  `requested_at` TIMESTAMP,
  `pricing` STRING,
  `zones_crossed` ARRAY<INT>,
  `route` STRING,
  `day` DATE)
USING parquet
PARTITIONED BY (`day`)
LOCATION 's3a://rides/trips'
TBLPROPERTIES (
  'planunit.size' = '909987046',
  'planunit.partitions.day' = '2025-06-02..2025-07-13',
  'planunit.files' = '42',
  'planunit.catalogSize' = 'unknown',
  'planunit.rows' = '3360000',
  'planunit.column.trip_id' = 'distinctCount=3360000, nullCount=0, min=0, max=3359999, size=13454520, slices=42',
  'planunit.quantiles.trip_id' = '0, 170000, 340000, 510000, 680000, 850000, 1010000, 1180000, 1350000, 1510000, 1680000, 1850000, 2020000, 2190000, 2360000, 2520000, 2690000, 2860000, 3030000, 3200000, 3359999',
  'planunit.column.rider_id' = 'distinctCount=841089, nullCount=0, min=0, max=1499998, size=15841377',
  'planunit.frequent.rider_id' = '?=0.007255%',
  'planunit.quantiles.rider_id' = '0, 800, 1900, 3300, 5400, 8300, 12400, 18000, 26000, 37000, 52000, 73000, 103000, 144000, 200000, 280000, 400000, 550000, 770000, 1070000, 1499998',
  'planunit.column.driver_id' = 'distinctCount=150000, nullCount=81917, min=0, max=149999, size=15220109',
  'planunit.frequent.driver_id' = '0=0.238%, ?=0.1063%, ?=0.08098%, ?=0.07123%, ?=0.06538%, ?=0.06537%, ?=0.05464%, ?=0.04781%, ?=0.04586%, ?=0.04%, ?=0.03805%, ?=0.03512%, ?=0.03317%, ?=0.0322%, ?=0.0322%, ?=0.03122%, ?=0.03122%, ?=0.03122%, ?=0.03122%, ?=0.03024%, ?=0.02927%, ?=0.02829%, ?=0.02634%, ?=0.02536%, ?=0.02439%, ?=0.02439%, ?=0.02439%, ?=0.02341%, ?=0.02244%, ?=0.02244%',
  'planunit.quantiles.driver_id' = '0, 7000, 15000, 22000, 29000, 37000, 45000, 52000, 60000, 67000, 74000, 82000, 89000, 97000, 105000, 112000, 120000, 127000, 135000, 142000, 149999',
  'planunit.column.city_id' = 'distinctCount=400, nullCount=0, min=1, max=400, size=3862427',
  'planunit.frequent.city_id' = '?=11.7%, ?=6.73%, ?=4.728%, ?=3.739%, ?=3.079%, ?=2.544%, ?=2.304%, ?=1.921%, ?=1.783%, ?=1.666%, ?=1.426%, ?=1.304%, ?=1.237%, ?=1.113%, ?=1.085%, ?=0.9961%, ?=0.9831%, ?=0.8851%, ?=0.8611%, ?=0.8211%, ?=0.7991%, ?=0.7211%, ?=0.6891%, ?=0.6711%, ?=0.6511%, ?=0.6261%, ?=0.5901%, ?=0.5741%, ?=0.5631%, ?=0.5501%',
  'planunit.quantiles.city_id' = '1, 1, 1, 2, 3, 4, 6, 8, 10, 14, 19, 26, 36, 48, 65, 88, 120, 161, 220, 290, 400',
  'planunit.column.country' = 'distinctCount=20, nullCount=0, avgLen=2, size=2118505',
  'planunit.frequent.country' = 'K1=23.26%, K2=13.53%, K3=9.528%, K4=7.493%, K5=6.051%, K6=4.999%, K7=4.498%, K8=3.915%, K9=3.535%, K10=3.143%, K11=2.954%, K12=2.593%, K13=2.444%, K14=2.395%, K15=2.157%, K16=2.044%, K17=1.944%, K18=1.789%, K19=1.66%, K20=0.048%',
  'planunit.column.zone_id' = 'distinctCount=20000, nullCount=0, min=50, max=20049, size=7826709',
  'planunit.frequent.zone_id' = '?=2.082%, ?=1.23%, ?=1.167%, ?=0.8581%, ?=0.8491%, ?=0.7041%, ?=0.6501%, ?=0.6471%, ?=0.5601%, ?=0.5421%, ?=0.503%, ?=0.459%, ?=0.453%, ?=0.441%, ?=0.417%, ?=0.394%, ?=0.393%, ?=0.368%, ?=0.361%, ?=0.351%, ?=0.343%, ?=0.317%, ?=0.315%, ?=0.31%, ?=0.296%, ?=0.293%, ?=0.284%, ?=0.283%, ?=0.273%, ?=0.27%',
  'planunit.quantiles.zone_id' = '50, 54, 77, 106, 152, 210, 290, 400, 530, 710, 970, 1310, 1790, 2400, 3300, 4400, 6000, 8100, 11000, 14900, 20049',
  'planunit.column.product' = 'distinctCount=5, nullCount=0, avgLen=7, size=1129489',
  'planunit.frequent.product' = 'economy=74.01%, comfort=14.03%, pool=7.933%, van=3.523%, luxury=0.499%',
  'planunit.column.status' = 'distinctCount=5, nullCount=0, avgLen=9, size=715655',
  'planunit.frequent.status' = 'completed=90.08%, rider_cancelled=5.499%, no_driver=2.424%, driver_cancelled=1.933%, disputed=0.05601%',
  'planunit.column.cancel_reason' = 'distinctCount=19, nullCount=3107803, avgLen=7, size=565943',
  'planunit.frequent.cancel_reason' = 'reason1=1.738%, reason2=1.02%, reason3=0.7156%, reason4=0.5613%, reason5=0.4522%, reason6=0.3872%, reason7=0.3272%, reason8=0.294%, reason9=0.2653%, reason10=0.2405%, reason11=0.2177%, reason12=0.2005%, reason13=0.1916%, reason14=0.1745%, reason15=0.1604%, reason16=0.15%, reason17=0.1399%, reason18=0.1398%, reason19=0.1284%',
  'planunit.column.promo_code' = 'distinctCount=2000, nullCount=0, avgLen=1, size=2498239',
  'planunit.frequent.promo_code' = '""=82.14%, ?=1.572%, ?=1.024%, ?=0.7021%, ?=0.502%, ?=0.433%, ?=0.355%, ?=0.323%, ?=0.289%, ?=0.234%, ?=0.216%, ?=0.201%, ?=0.195%, ?=0.194%, ?=0.176%, ?=0.162%, ?=0.14%, ?=0.134%, ?=0.132%, ?=0.123%, ?=0.116%, ?=0.107%, ?=0.09901%, ?=0.09901%, ?=0.09501%, ?=0.09201%, ?=0.08801%, ?=0.08701%, ?=0.08601%, ?=0.08501%',
  'planunit.column.company_id' = 'distinctCount=29973, nullCount=0, min=0, max=30000, size=5854452',
  'planunit.frequent.company_id' = '0=70.17%, ?=0.9211%, ?=0.247%, ?=0.171%, ?=0.133%, ?=0.111%, ?=0.1%, ?=0.09301%, ?=0.09201%, ?=0.09101%, ?=0.06401%, ?=0.06301%, ?=0.06301%, ?=0.06001%, ?=0.05601%, ?=0.051%, ?=0.051%, ?=0.05%, ?=0.049%, ?=0.047%, ?=0.044%, ?=0.044%, ?=0.043%, ?=0.04%, ?=0.04%, ?=0.039%, ?=0.038%, ?=0.037%, ?=0.037%, ?=0.037%',
  'planunit.quantiles.company_id' = '0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 130, 1100, 3700, 9000, 17000, 30000',
  'planunit.column.distance_km' = 'distinctCount=9544, nullCount=0, min=0.05, max=423.71, size=5782165',
  'planunit.frequent.distance_km' = '?=0.18%, ?=0.171%, ?=0.17%, ?=0.169%, ?=0.167%, ?=0.166%, ?=0.166%, ?=0.166%, ?=0.165%, ?=0.165%, ?=0.164%, ?=0.164%, ?=0.162%, ?=0.161%, ?=0.161%, ?=0.161%, ?=0.161%, ?=0.161%, ?=0.16%, ?=0.16%, ?=0.16%, ?=0.16%, ?=0.159%, ?=0.159%, ?=0.159%, ?=0.159%, ?=0.159%, ?=0.159%, ?=0.158%, ?=0.158%',
  'planunit.quantiles.distance_km' = '0.05, 1.04, 1.43, 1.77, 2.1, 2.44, 2.8, 3.18, 3.57, 4.01, 4.49, 5.0, 5.6, 6.4, 7.2, 8.3, 9.6, 11.4, 14.2, 20, 423.71',
  'planunit.column.seconds' = 'distinctCount=13679, nullCount=0, min=125, max=69035, size=6279760',
  'planunit.frequent.seconds' = '?=0.127%, ?=0.125%, ?=0.125%, ?=0.121%, ?=0.121%, ?=0.118%, ?=0.117%, ?=0.117%, ?=0.116%, ?=0.116%, ?=0.115%, ?=0.115%, ?=0.115%, ?=0.115%, ?=0.115%, ?=0.115%, ?=0.114%, ?=0.114%, ?=0.114%, ?=0.113%, ?=0.113%, ?=0.113%, ?=0.112%, ?=0.112%, ?=0.111%, ?=0.111%, ?=0.111%, ?=0.111%, ?=0.11%, ?=0.11%',
  'planunit.quantiles.seconds' = '125, 260, 320, 370, 419, 468, 520, 580, 640, 700, 770, 850, 950, 1060, 1190, 1350, 1560, 1840, 2290, 3100, 69035',
  'planunit.column.fare' = 'distinctCount=13498, nullCount=0, min=2.58, max=682.93, size=6281284',
  'planunit.frequent.fare' = '?=0.14%, ?=0.127%, ?=0.126%, ?=0.122%, ?=0.121%, ?=0.121%, ?=0.12%, ?=0.119%, ?=0.119%, ?=0.118%, ?=0.118%, ?=0.117%, ?=0.115%, ?=0.115%, ?=0.115%, ?=0.115%, ?=0.113%, ?=0.112%, ?=0.112%, ?=0.112%, ?=0.11%, ?=0.11%, ?=0.109%, ?=0.109%, ?=0.109%, ?=0.109%, ?=0.109%, ?=0.109%, ?=0.108%, ?=0.108%',
  'planunit.quantiles.fare' = '2.58, 3.9, 4.5, 5.04, 5.53, 6.0, 6.6, 7.1, 7.7, 8.4, 9.1, 9.9, 10.8, 11.9, 13.2, 14.8, 16.8, 19.6, 23.8, 32, 682.93',
  'planunit.column.tip' = 'distinctCount=1699, nullCount=2603089, min=0.11, max=44.63, size=1599650',
  'planunit.frequent.tip' = '?=0.1%, ?=0.09439%, ?=0.09437%, ?=0.09351%, ?=0.09236%, ?=0.09212%, ?=0.09125%, ?=0.09122%, ?=0.0908%, ?=0.09076%, ?=0.09057%, ?=0.09056%, ?=0.09055%, ?=0.09033%, ?=0.0901%, ?=0.0899%, ?=0.08945%, ?=0.08923%, ?=0.089%, ?=0.08879%, ?=0.08877%, ?=0.08875%, ?=0.08856%, ?=0.08855%, ?=0.0881%, ?=0.08763%, ?=0.08743%, ?=0.08742%, ?=0.08739%, ?=0.08722%',
  'planunit.quantiles.tip' = '0.11, 0.74, 0.93, 1.08, 1.21, 1.34, 1.47, 1.60, 1.73, 1.87, 2.01, 2.17, 2.34, 2.54, 2.76, 3.01, 3.33, 3.75, 4.3, 5.4, 44.63',
  'planunit.column.requested_at' = 'distinctCount=3360000, nullCount=0, size=27758290',
  'planunit.quantiles.requested_at' = '2025-06-02 00:00:02, 2025-06-04 01:00:00, 2025-06-06 04:00:00, 2025-06-08 06:00:00, 2025-06-10 09:00:00, 2025-06-12 11:00:00, 2025-06-14 14:00:00, 2025-06-16 16:00:00, 2025-06-18 19:00:00, 2025-06-20 21:00:00, 2025-06-22 23:00:00, 2025-06-25 01:00:00, 2025-06-27 04:00:00, 2025-06-29 07:00:00, 2025-07-01 09:00:00, 2025-07-03 12:00:00, 2025-07-05 14:00:00, 2025-07-07 16:00:00, 2025-07-09 18:00:00, 2025-07-11 21:00:00, 2025-07-13 23:58:02',
  'planunit.column.pricing' = 'distinctCount=3360000, nullCount=0, avgLen=106, size=106244280',
  'planunit.column.zones_crossed' = 'nullCount=0, avgLen=15, avgElements=3.74367, size=28308518',
  'planunit.column.route' = 'distinctCount=3360000, nullCount=0, avgLen=192, size=658203103');

-- 267 MB in 42 partitions
CREATE TABLE `rides`.`offers` (
  `offer_id` BIGINT,
  `trip_id` BIGINT,
  `driver_id` BIGINT,
  `response` STRING,
  `response_ms` INT,
  `eta_seconds` INT,
  `latitude` DOUBLE,
  `longitude` DOUBLE,
  `payout` DECIMAL(20,6),
  `device_id` STRING,
  `sent_at` TIMESTAMP,
  `day` DATE)
USING parquet
PARTITIONED BY (`day`)
LOCATION 's3a://rides/offers'
TBLPROPERTIES (
  'planunit.size' = '280463197',
  'planunit.partitions.day' = '2025-06-02..2025-07-13',
  'planunit.files' = '42',
  'planunit.catalogSize' = 'unknown',
  'planunit.rows' = '5460000',
  'planunit.column.offer_id' = 'distinctCount=5460000, nullCount=0, min=0, max=5459999, size=21864719, slices=42',
  'planunit.quantiles.offer_id' = '0, 280000, 550000, 820000, 1100000, 1370000, 1640000, 1910000, 2190000, 2460000, 2740000, 3010000, 3280000, 3560000, 3830000, 4100000, 4370000, 4640000, 4920000, 5190000, 5459999',
  'planunit.column.trip_id' = 'distinctCount=2628005, nullCount=0, min=0, max=3359999, size=24097516, slices=42',
  'planunit.frequent.trip_id' = '?=0.00003805%',
  'planunit.quantiles.trip_id' = '0, 170000, 340000, 500000, 670000, 840000, 1010000, 1180000, 1350000, 1510000, 1680000, 1850000, 2020000, 2190000, 2360000, 2520000, 2690000, 2860000, 3030000, 3190000, 3359999',
  'planunit.column.driver_id' = 'distinctCount=150000, nullCount=0, min=0, max=149999, size=25029196',
  'planunit.frequent.driver_id' = '0=0.259%, ?=0.101%, ?=0.07401%, ?=0.06701%, ?=0.06301%, ?=0.05601%, ?=0.05301%, ?=0.05301%, ?=0.05%, ?=0.043%, ?=0.037%, ?=0.036%, ?=0.036%, ?=0.034%, ?=0.033%, ?=0.033%, ?=0.033%, ?=0.032%, ?=0.032%, ?=0.031%, ?=0.03%, ?=0.03%, ?=0.029%, ?=0.028%, ?=0.027%, ?=0.026%, ?=0.026%, ?=0.026%, ?=0.026%, ?=0.025%',
  'planunit.quantiles.driver_id' = '0, 7000, 15000, 22000, 30000, 37000, 45000, 52000, 60000, 67000, 75000, 82000, 90000, 97000, 105000, 112000, 120000, 127000, 135000, 143000, 149999',
  'planunit.column.response' = 'distinctCount=4, nullCount=0, avgLen=8, size=1390754',
  'planunit.frequent.response' = 'accepted=60.25%, declined=24.78%, expired=14.78%, failed=0.175%',
  'planunit.column.response_ms' = 'distinctCount=24360, nullCount=808201, min=34, max=104959, size=10531759',
  'planunit.frequent.response_ms' = '?=0.04942%, ?=0.04942%, ?=0.04857%, ?=0.04686%, ?=0.04601%, ?=0.04516%, ?=0.0443%, ?=0.04346%, ?=0.04346%, ?=0.04345%, ?=0.04345%, ?=0.0426%, ?=0.0426%, ?=0.0426%, ?=0.0426%, ?=0.0426%, ?=0.0426%, ?=0.0426%, ?=0.0426%, ?=0.04176%, ?=0.04176%, ?=0.04175%, ?=0.04175%, ?=0.04175%, ?=0.04174%, ?=0.0409%, ?=0.0409%, ?=0.0409%, ?=0.0409%, ?=0.0409%',
  'planunit.quantiles.response_ms' = '34, 480, 650, 790, 920, 1050, 1190, 1330, 1480, 1630, 1810, 2000, 2210, 2460, 2750, 3090, 3540, 4100, 5000, 6800, 104959',
  'planunit.column.eta_seconds' = 'distinctCount=3084, nullCount=0, min=5, max=6999, size=7804934',
  'planunit.frequent.eta_seconds' = '?=0.393%, ?=0.392%, ?=0.385%, ?=0.383%, ?=0.382%, ?=0.381%, ?=0.38%, ?=0.376%, ?=0.375%, ?=0.374%, ?=0.374%, ?=0.373%, ?=0.372%, ?=0.372%, ?=0.37%, ?=0.368%, ?=0.367%, ?=0.367%, ?=0.367%, ?=0.367%, ?=0.367%, ?=0.366%, ?=0.366%, ?=0.366%, ?=0.366%, ?=0.365%, ?=0.364%, ?=0.362%, ?=0.362%, ?=0.361%',
  'planunit.quantiles.eta_seconds' = '5, 62, 81, 96, 110, 124, 138, 152, 167, 182, 199, 217, 238, 260, 287, 319, 359, 410, 490, 630, 6999',
  'planunit.column.latitude' = 'distinctCount=1439239, nullCount=0, min=40.00001, max=54.99999, size=43082575',
  'planunit.frequent.latitude' = '?=0.00006948%',
  'planunit.quantiles.latitude' = '40.00001, 40.8, 41.5, 42.3, 43.0, 43.8, 44.5, 45.2, 46.0, 46.8, 47.5, 48.3, 49.0, 49.8, 50.5, 51.3, 52.0, 52.8, 53.5, 54.2, 54.99999',
  'planunit.column.longitude' = 'distinctCount=2195547, nullCount=0, min=0.000010, max=24.99999, size=43143620',
  'planunit.frequent.longitude' = '?=0.00004554%',
  'planunit.quantiles.longitude' = '0.000010, 1.2, 2.5, 3.7, 5.0, 6.2, 7.4, 8.6, 9.9, 11.1, 12.4, 13.6, 14.9, 16.1, 17.4, 18.6, 19.9, 21.2, 22.4, 23.7, 24.99999',
  'planunit.column.payout' = 'distinctCount=4665227, nullCount=0, min=0.131396, max=428.944763, size=31060783',
  'planunit.quantiles.payout' = '0.131396, 2.0, 2.6, 3.2, 3.8, 4.3, 4.8, 5.4, 6.0, 6.6, 7.4, 8.1, 9.0, 10.0, 11.2, 12.6, 14.4, 16.9, 20.5, 27, 428.944763',
  'planunit.column.device_id' = 'distinctCount=394762, nullCount=0, avgLen=14, size=38721256',
  'planunit.frequent.device_id' = 'unknown=40.22%',
  'planunit.column.sent_at' = 'distinctCount=3608405, nullCount=0, size=33529348',
  'planunit.quantiles.sent_at' = '2025-06-02 00:00:07, 2025-06-04 02:00:00, 2025-06-06 06:00:00, 2025-06-08 09:00:00, 2025-06-10 11:00:00, 2025-06-12 13:00:00, 2025-06-14 16:00:00, 2025-06-16 19:00:00, 2025-06-18 21:00:00, 2025-06-20 23:00:00, 2025-06-23 01:00:00, 2025-06-25 03:00:00, 2025-06-27 06:00:00, 2025-06-29 08:00:00, 2025-07-01 09:00:00, 2025-07-03 12:00:00, 2025-07-05 14:00:00, 2025-07-07 16:00:00, 2025-07-09 18:00:00, 2025-07-11 21:00:00, 2025-07-13 23:56:41');

-- 173 MB
CREATE TABLE `rides`.`riders` (
  `rider_id` BIGINT,
  `home_city_id` INT,
  `country` STRING,
  `tier` STRING,
  `joined` DATE,
  `referred_by` BIGINT,
  `rating` DOUBLE,
  `phone` STRING,
  `saved_places` STRING)
USING parquet
LOCATION 's3a://rides/riders'
TBLPROPERTIES (
  'planunit.size' = '180950493',
  'planunit.files' = '2',
  'planunit.catalogSize' = 'unknown',
  'planunit.rows' = '1500000',
  'planunit.column.rider_id' = 'distinctCount=1500000, nullCount=0, min=0, max=1499999, size=6006301, slices=2',
  'planunit.quantiles.rider_id' = '0, 70000, 150000, 220000, 290000, 370000, 440000, 520000, 600000, 670000, 750000, 830000, 900000, 970000, 1050000, 1120000, 1200000, 1270000, 1350000, 1420000, 1499999',
  'planunit.column.home_city_id' = 'distinctCount=400, nullCount=0, min=1, max=400, size=1697087',
  'planunit.frequent.home_city_id' = '?=11.69%, ?=6.744%, ?=4.536%, ?=3.776%, ?=2.872%, ?=2.712%, ?=2.216%, ?=1.848%, ?=1.752%, ?=1.52%, ?=1.504%, ?=1.288%, ?=1.208%, ?=1.12%, ?=0.976%, ?=0.952%, ?=0.928%, ?=0.904%, ?=0.856%, ?=0.808%, ?=0.808%, ?=0.736%, ?=0.72%, ?=0.696%, ?=0.664%, ?=0.656%, ?=0.64%, ?=0.624%, ?=0.608%, ?=0.608%',
  'planunit.quantiles.home_city_id' = '1, 1, 1, 2, 3, 4, 6, 8, 11, 15, 20, 27, 36, 48, 65, 88, 120, 163, 220, 290, 400',
  'planunit.column.country' = 'distinctCount=20, nullCount=0, avgLen=2, size=943969',
  'planunit.frequent.country' = 'K1=22.35%, K2=13.61%, K3=10.1%, K4=7.448%, K5=6.288%, K6=5.464%, K7=4.312%, K8=3.88%, K9=3.4%, K10=3.368%, K11=2.904%, K12=2.832%, K13=2.456%, K14=2.272%, K16=2.048%, K15=1.984%, K17=1.816%, K19=1.776%, K18=1.616%',
  'planunit.column.tier' = 'distinctCount=3, nullCount=0, avgLen=5, size=2476',
  'planunit.frequent.tier' = 'basic=90.05%, gold=8.48%, platinum=1.464%',
  'planunit.column.joined' = 'distinctCount=2696, nullCount=0, min=2018-01-04, max=2025-05-23, size=2277940',
  'planunit.frequent.joined' = '?=0.16%',
  'planunit.quantiles.joined' = '2018-01-04, 2019-09-07, 2020-05-20, 2020-11-16, 2021-04-23, 2021-09-14, 2022-01-27, 2022-05-28, 2022-09-10, 2022-12-26, 2023-04-03, 2023-07-04, 2023-09-27, 2023-12-19, 2024-03-12, 2024-05-27, 2024-08-06, 2024-10-15, 2024-12-31, 2025-03-13, 2025-05-23',
  'planunit.column.referred_by' = 'distinctCount=116884, nullCount=1125405, min=1, max=1499965, size=1595675',
  'planunit.frequent.referred_by' = '?=1.232%, ?=0.6852%, ?=0.4934%, ?=0.4335%, ?=0.3116%, ?=0.2597%, ?=0.2297%, ?=0.2157%, ?=0.2117%, ?=0.1837%, ?=0.1598%, ?=0.1498%, ?=0.1258%, ?=0.1258%, ?=0.1158%, ?=0.09989%, ?=0.09789%, ?=0.0899%, ?=0.0879%, ?=0.0859%, ?=0.07991%, ?=0.07591%, ?=0.07192%, ?=0.06592%, ?=0.06592%, ?=0.06392%, ?=0.06193%, ?=0.06193%, ?=0.05993%, ?=0.05793%',
  'planunit.column.rating' = 'distinctCount=270, nullCount=0, min=1.3, max=4.99, size=1508363',
  'planunit.frequent.rating' = '?=3.688%, ?=3.544%, ?=3.528%, ?=3.496%, ?=3.344%, ?=3.304%, ?=3.296%, ?=3.232%, ?=3.216%, ?=3.176%, ?=3.12%, ?=3.08%, ?=2.912%, ?=2.76%, ?=2.72%, ?=2.576%, ?=2.56%, ?=2.512%, ?=2.424%, ?=2.224%, ?=2.128%, ?=1.928%, ?=1.864%, ?=1.832%, ?=1.728%, ?=1.632%, ?=1.544%, ?=1.536%, ?=1.52%, ?=1.368%',
  'planunit.quantiles.rating' = '1.3, 4.39, 4.52, 4.59, 4.63, 4.67, 4.7, 4.72, 4.74, 4.76, 4.78, 4.79, 4.81, 4.82, 4.84, 4.85, 4.87, 4.88, 4.9, 4.92, 4.99',
  'planunit.column.phone' = 'distinctCount=1500000, nullCount=0, avgLen=17, size=20189497',
  'planunit.column.saved_places' = 'distinctCount=1500000, nullCount=0, avgLen=114, size=146678417');

-- 56.3 MB
CREATE TABLE `rides`.`drivers` (
  `driver_id` BIGINT,
  `name` STRING,
  `fleet_id` INT,
  `active` BOOLEAN,
  `rating` DOUBLE,
  `profile` STRING)
USING parquet
LOCATION 's3a://rides/drivers'
TBLPROPERTIES (
  'planunit.size' = '59052511',
  'planunit.files' = '1',
  'planunit.catalogSize' = 'unknown',
  'planunit.rows' = '150000',
  'planunit.column.driver_id' = 'distinctCount=150000, nullCount=0, min=0, max=149999, size=600656',
  'planunit.quantiles.driver_id' = '0, 8000, 15000, 23000, 30000, 38000, 46000, 53000, 60000, 67000, 75000, 82000, 90000, 98000, 105000, 113000, 121000, 128000, 135000, 142000, 149999',
  'planunit.column.name' = 'distinctCount=150000, nullCount=0, avgLen=19, size=1489366',
  'planunit.column.fleet_id' = 'distinctCount=2932, nullCount=0, min=0, max=2997, size=173501',
  'planunit.frequent.fleet_id' = '0=60.32%, ?=2.784%, ?=1.856%, ?=1.68%, ?=1.216%, ?=0.784%, ?=0.624%, ?=0.592%, ?=0.496%, ?=0.448%, ?=0.448%, ?=0.368%, ?=0.352%, ?=0.352%, ?=0.336%, ?=0.336%, ?=0.32%',
  'planunit.quantiles.fleet_id' = '0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 8, 24, 65, 160, 410, 1200, 2997',
  'planunit.column.active' = 'distinctCount=2, nullCount=0, min=false, max=true, size=11197',
  'planunit.frequent.active' = 'true=96.41%, false=3.584%',
  'planunit.column.rating' = 'distinctCount=163, nullCount=0, min=2.99, max=4.97, size=148842',
  'planunit.frequent.rating' = '?=3.696%, ?=3.568%, ?=3.44%, ?=3.424%, ?=3.408%, ?=3.408%, ?=3.36%, ?=3.36%, ?=3.312%, ?=3.264%, ?=3.216%, ?=3.184%, ?=3.12%, ?=3.024%, ?=3.024%, ?=3.008%, ?=2.688%, ?=2.448%, ?=2.416%, ?=2.192%, ?=2.192%, ?=2.16%, ?=2.144%, ?=2.096%, ?=1.856%, ?=1.744%, ?=1.6%, ?=1.52%, ?=1.36%, ?=1.216%',
  'planunit.quantiles.rating' = '2.99, 4.45, 4.54, 4.59, 4.63, 4.66, 4.68, 4.7, 4.72, 4.74, 4.75, 4.77, 4.78, 4.8, 4.81, 4.83, 4.84, 4.86, 4.87, 4.89, 4.97',
  'planunit.column.profile' = 'distinctCount=150000, nullCount=0, avgLen=404, size=56616158');

-- 7.68 MB
CREATE TABLE `rides`.`vehicles` (
  `driver_id` BIGINT,
  `is_current` BOOLEAN,
  `make` STRING,
  `built` INT,
  `plate` STRING)
USING parquet
LOCATION 's3a://rides/vehicles'
TBLPROPERTIES (
  'planunit.size' = '8052849',
  'planunit.files' = '1',
  'planunit.catalogSize' = 'unknown',
  'planunit.rows' = '591445',
  'planunit.column.driver_id' = 'distinctCount=150000, nullCount=0, min=0, max=149999, size=1451245',
  'planunit.frequent.driver_id' = '?=0.0006666%',
  'planunit.quantiles.driver_id' = '0, 8000, 15000, 22000, 29000, 36000, 44000, 52000, 60000, 67000, 75000, 82000, 90000, 98000, 105000, 113000, 120000, 128000, 135000, 143000, 149999',
  'planunit.column.is_current' = 'distinctCount=2, nullCount=0, min=false, max=true, size=74889',
  'planunit.frequent.is_current' = 'false=74.2%, true=25.79%',
  'planunit.column.make' = 'distinctCount=59, nullCount=0, avgLen=5, size=446317',
  'planunit.frequent.make' = '?=17.32%, ?=9.832%, ?=6.728%, ?=5.52%, ?=4.144%, ?=3.624%, ?=3.296%, ?=3.032%, ?=2.648%, ?=2.392%, ?=2.176%, ?=1.984%',
  'planunit.column.built' = 'distinctCount=18, nullCount=0, min=2007, max=2024, size=372219',
  'planunit.frequent.built' = '2017=11.63%, 2018=11.41%, 2019=10.38%, 2020=10.04%, 2016=9.016%, 2021=8.6%, 2022=7.08%, 2015=6.584%, 2023=5.664%, 2014=5.528%, 2013=3.952%, 2024=2.952%, 2012=2.808%, 2011=1.848%, 2010=1.264%, 2009=0.688%, 2008=0.408%',
  'planunit.quantiles.built' = '2007, 2012, 2013, 2014, 2015, 2016, 2016, 2017, 2017, 2018, 2018, 2018, 2019, 2019, 2020, 2020, 2021, 2022, 2022, 2023, 2024',
  'planunit.column.plate' = 'distinctCount=591445, nullCount=0, avgLen=12, size=5702452');

-- 68.4 MB
CREATE TABLE `rides`.`tickets` (
  `ticket_id` BIGINT,
  `rider_id` BIGINT,
  `trip_id` BIGINT,
  `topic` STRING,
  `refund` DECIMAL(12,2),
  `opened_at` TIMESTAMP,
  `body` STRING)
USING parquet
LOCATION 's3a://rides/tickets'
TBLPROPERTIES (
  'planunit.size' = '71695170',
  'planunit.files' = '2',
  'planunit.catalogSize' = 'unknown',
  'planunit.rows' = '700000',
  'planunit.column.ticket_id' = 'distinctCount=700000, nullCount=0, min=0, max=699999, size=2802968, slices=2',
  'planunit.quantiles.ticket_id' = '0, 35000, 71000, 108000, 141000, 176000, 212000, 248000, 281000, 315000, 350000, 384000, 418000, 452000, 488000, 522000, 555000, 591000, 629000, 663000, 699999',
  'planunit.column.rider_id' = 'distinctCount=274783, nullCount=0, min=0, max=1499996, size=3117527',
  'planunit.frequent.rider_id' = '?=0.04057%',
  'planunit.quantiles.rider_id' = '0, 110, 290, 560, 1000, 1700, 2700, 4500, 7300, 11600, 18000, 28000, 46000, 71000, 107000, 160000, 250000, 400000, 640000, 980000, 1499996',
  'planunit.column.trip_id' = 'distinctCount=424818, nullCount=245195, min=8, max=3359994, size=2383272',
  'planunit.quantiles.trip_id' = '8, 170000, 330000, 510000, 680000, 850000, 1020000, 1180000, 1350000, 1510000, 1690000, 1840000, 2000000, 2170000, 2340000, 2500000, 2670000, 2850000, 3020000, 3190000, 3359994',
  'planunit.column.topic' = 'distinctCount=39, nullCount=0, avgLen=6, size=528310',
  'planunit.frequent.topic' = '?=19.04%, ?=11.04%, ?=7.368%, ?=5.92%, ?=5%, ?=4.32%, ?=3.96%, ?=3.336%, ?=2.984%',
  'planunit.column.refund' = 'distinctCount=7598, nullCount=0, min=0.00, max=537.08, size=647405',
  'planunit.frequent.refund' = '0.00=80.04%',
  'planunit.quantiles.refund' = '0.00, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 3.8, 7.6, 15, 537.08',
  'planunit.column.opened_at' = 'distinctCount=641265, nullCount=0, size=5985336',
  'planunit.quantiles.opened_at' = '2025-06-02 00:01:33, 2025-06-04 02:00:00, 2025-06-06 04:00:00, 2025-06-08 06:00:00, 2025-06-10 09:00:00, 2025-06-12 09:00:00, 2025-06-14 15:00:00, 2025-06-16 18:00:00, 2025-06-18 16:00:00, 2025-06-20 21:00:00, 2025-06-22 21:00:00, 2025-06-24 23:00:00, 2025-06-27 05:00:00, 2025-06-29 06:00:00, 2025-07-01 10:00:00, 2025-07-03 14:00:00, 2025-07-05 12:00:00, 2025-07-07 17:00:00, 2025-07-09 21:00:00, 2025-07-11 22:00:00, 2025-07-13 23:59:34',
  'planunit.column.body' = 'distinctCount=700000, nullCount=0, avgLen=208, size=56197590');

-- 178 KB
CREATE TABLE `rides`.`zones` (
  `zone_id` INT,
  `city_id` INT,
  `kind` STRING,
  `name` STRING)
USING parquet
LOCATION 's3a://rides/zones'
TBLPROPERTIES (
  'planunit.size' = '182624',
  'planunit.files' = '1',
  'planunit.catalogSize' = 'unknown',
  'planunit.rows' = '20000',
  'planunit.column.zone_id' = 'distinctCount=20000, nullCount=0, min=50, max=20049, size=80038',
  'planunit.quantiles.zone_id' = '50, 1000, 2100, 3100, 4100, 5100, 6100, 7100, 8100, 9100, 10100, 11100, 12100, 13100, 14100, 15100, 16100, 17100, 18100, 19100, 20049',
  'planunit.column.city_id' = 'distinctCount=400, nullCount=0, min=1, max=400, size=2868',
  'planunit.frequent.city_id' = '?=0.25%',
  'planunit.quantiles.city_id' = '1, 20, 40, 60, 80, 100, 120, 140, 160, 180, 200, 221, 241, 261, 281, 301, 321, 341, 361, 381, 400',
  'planunit.column.kind' = 'distinctCount=3, nullCount=0, avgLen=6, size=182',
  'planunit.frequent.kind' = 'suburb=96%, centre=2%, airport=2%',
  'planunit.column.name' = 'distinctCount=20000, nullCount=0, avgLen=9, size=98437');

-- 4.54 KB
CREATE TABLE `rides`.`cities` (
  `city_id` INT,
  `name` STRING,
  `country` STRING,
  `commission` DECIMAL(4,2))
USING parquet
LOCATION 's3a://rides/cities'
TBLPROPERTIES (
  'planunit.size' = '4650',
  'planunit.files' = '1',
  'planunit.catalogSize' = 'unknown',
  'planunit.rows' = '400',
  'planunit.column.city_id' = 'distinctCount=400, nullCount=0, min=1, max=400, size=1631',
  'planunit.quantiles.city_id' = '1, 20, 40, 60, 80, 100, 120, 140, 160, 180, 200, 221, 241, 261, 281, 301, 321, 341, 361, 381, 400',
  'planunit.column.name' = 'distinctCount=400, nullCount=0, avgLen=8, size=1643',
  'planunit.column.country' = 'distinctCount=20, nullCount=0, avgLen=3, size=197',
  'planunit.frequent.country' = 'K19=9.75%, K18=9.25%, K17=8.75%, K16=8.25%, K15=7.75%, K14=7.25%, K13=6.75%, K12=6.25%, K11=5.75%, K10=5.25%',
  'planunit.column.commission' = 'distinctCount=10, nullCount=0, min=0.15, max=0.24, size=115',
  'planunit.frequent.commission' = '0.16=10%, 0.17=10%, 0.18=10%, 0.19=10%, 0.20=10%, 0.21=10%, 0.22=10%, 0.23=10%, 0.24=10%, 0.15=10%');

-- 18.9 KB
CREATE TABLE `rides`.`promotions` (
  `promo_code` STRING,
  `country` STRING,
  `campaign` STRING,
  `percent_off` INT)
USING parquet
LOCATION 's3a://rides/promotions'
TBLPROPERTIES (
  'planunit.size' = '19335',
  'planunit.files' = '1',
  'planunit.catalogSize' = 'unknown',
  'planunit.rows' = '40000',
  'planunit.column.promo_code' = 'distinctCount=2000, nullCount=0, avgLen=7, size=14140',
  'planunit.frequent.promo_code' = '?=0.05%',
  'planunit.column.country' = 'distinctCount=20, nullCount=0, avgLen=3, size=1473',
  'planunit.frequent.country' = 'K1=5%, K2=5%, K3=5%, K4=5%, K5=5%, K6=5%, K7=5%, K8=5%, K9=5%, K10=5%, K11=5%, K12=5%, K13=5%, K14=5%, K15=5%, K16=5%, K17=5%, K18=5%, K19=5%, K20=5%',
  'planunit.column.campaign' = 'distinctCount=61, nullCount=0, avgLen=10, size=855',
  'planunit.frequent.campaign' = '?=1.639%',
  'planunit.column.percent_off' = 'distinctCount=31, nullCount=0, min=0, max=34, size=1630',
  'planunit.frequent.percent_off' = '?=3.225%',
  'planunit.quantiles.percent_off' = '0, 6, 7, 9, 10, 12, 13, 15, 16, 18, 19, 21, 22, 24, 25, 27, 28, 30, 31, 33, 34');
