-- 369 MB in 60 partitions
CREATE TABLE `clinic`.`claims` (
  `claim_id` BIGINT,
  `member_id` BIGINT,
  `billing_npi` STRING,
  `referring_npi` STRING,
  `auth_id` BIGINT,
  `status` STRING,
  `denial_code` STRING,
  `kind` STRING,
  `billed` DECIMAL(12,2),
  `paid` DECIMAL(12,2),
  `stay_days` INT,
  `service_date` DATE,
  `received_at` TIMESTAMP,
  `diagnoses` ARRAY<STRING>,
  `envelope` STRING,
  `remarks` STRING,
  `received` DATE)
USING parquet
PARTITIONED BY (`received`)
LOCATION 's3a://clinic/claims'
TBLPROPERTIES (
  'planunit.size' = '387310661',
  'planunit.partitions.received' = '2025-03-01..2025-04-29',
  'planunit.files' = '60',
  'planunit.catalogSize' = 'unknown',
  'planunit.rows' = '3000000',
  'planunit.column.claim_id' = 'distinctCount=3000000, nullCount=0, min=0, max=2999999, size=12014385, slices=60',
  'planunit.quantiles.claim_id' = '0, 150000, 300000, 450000, 600000, 750000, 900000, 1050000, 1200000, 1350000, 1500000, 1650000, 1800000, 1950000, 2110000, 2250000, 2410000, 2560000, 2710000, 2850000, 2999999',
  'planunit.column.member_id' = 'distinctCount=967642, nullCount=60184, min=1, max=1199999, size=14601385',
  'planunit.frequent.member_id' = '?=0.3478%, ?=0.1244%, ?=0.07545%, ?=0.07055%, ?=0.05291%, ?=0.05194%, ?=0.05095%, ?=0.04997%, ?=0.04213%, ?=0.03332%, ?=0.03233%, ?=0.03037%, ?=0.02743%, ?=0.02743%, ?=0.02743%, ?=0.02743%, ?=0.02548%, ?=0.02547%, ?=0.02449%, ?=0.02449%, ?=0.02449%, ?=0.02351%, ?=0.02351%, ?=0.02351%, ?=0.02351%, ?=0.02254%, ?=0.02253%, ?=0.02155%, ?=0.02058%, ?=0.0196%',
  'planunit.quantiles.member_id' = '1, 50000, 110000, 170000, 230000, 290000, 350000, 410000, 470000, 530000, 590000, 650000, 710000, 770000, 830000, 890000, 960000, 1020000, 1080000, 1140000, 1199999',
  'planunit.column.billing_npi' = 'distinctCount=185803, nullCount=0, avgLen=8, size=11955335',
  'planunit.frequent.billing_npi' = '?=1.725%, ?=1.386%, ?=1.254%, ?=1.152%, ?=1.028%, ?=0.887%, ?=0.849%, ?=0.737%, ?=0.726%, ?=0.675%, ?=0.62%, ?=0.603%, ?=0.565%, ?=0.536%, ?=0.5%, ?=0.471%, ?=0.432%, ?=0.415%, ?=0.375%, ?=0.367%, ?=0.362%, ?=0.354%, ?=0.352%, ?=0.331%, ?=0.326%, ?=0.32%, ?=0.316%, ?=0.282%, ?=0.279%, ?=0.276%',
  'planunit.column.referring_npi' = 'distinctCount=198261, nullCount=0, avgLen=3, size=10129533',
  'planunit.frequent.referring_npi' = '""=59.98%, ?=0.093%, ?=0.036%, ?=0.025%, ?=0.023%, ?=0.022%, ?=0.022%',
  'planunit.column.auth_id' = 'distinctCount=381249, nullCount=0, min=0, max=599000, size=5457070',
  'planunit.frequent.auth_id' = '0=80.08%',
  'planunit.quantiles.auth_id' = '0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 150000, 300000, 450000, 599000',
  'planunit.column.status' = 'distinctCount=5, nullCount=0, avgLen=4, size=669459',
  'planunit.frequent.status' = 'paid=88.97%, denied=6.999%, pending=3.056%, reversed=0.918%, fraud=0.048%',
  'planunit.column.denial_code' = 'distinctCount=199, nullCount=2789651, avgLen=4, size=605262',
  'planunit.frequent.denial_code' = '?=0.9088%, ?=0.5396%, ?=0.3771%, ?=0.2859%, ?=0.247%, ?=0.2106%, ?=0.1709%, ?=0.1579%, ?=0.1424%, ?=0.1247%, ?=0.1145%, ?=0.1112%, ?=0.1005%, ?=0.09296%, ?=0.08365%, ?=0.07917%, ?=0.07475%, ?=0.07025%, ?=0.06634%, ?=0.06396%, ?=0.06203%, ?=0.05902%, ?=0.05638%, ?=0.05584%, ?=0.05305%, ?=0.04865%, ?=0.04844%, ?=0.04663%, ?=0.04615%, ?=0.04408%',
  'planunit.column.kind' = 'distinctCount=4, nullCount=0, avgLen=11, size=769139',
  'planunit.frequent.kind' = 'professional=67.97%, pharmacy=21.87%, outpatient=8.632%, inpatient=1.515%',
  'planunit.column.billed' = 'distinctCount=226778, nullCount=0, min=0.71, max=532553.50, size=13195837',
  'planunit.frequent.billed' = '?=0.02%',
  'planunit.quantiles.billed' = '0.71, 20, 30, 38, 47, 56, 65, 75, 87, 100, 114, 131, 151, 176, 206, 248, 310, 400, 570, 1100, 532553.50',
  'planunit.column.paid' = 'distinctCount=163981, nullCount=330615, min=0.44, max=371677.42, size=10761443',
  'planunit.frequent.paid' = '?=0.02135%, ?=0.02047%, ?=0.02046%, ?=0.01957%, ?=0.01957%, ?=0.01868%, ?=0.01868%, ?=0.01868%, ?=0.01868%, ?=0.0178%, ?=0.01779%, ?=0.01779%, ?=0.01779%, ?=0.01779%, ?=0.01779%, ?=0.01779%, ?=0.01779%, ?=0.01779%, ?=0.01779%, ?=0.01779%',
  'planunit.quantiles.paid' = '0.44, 10.0, 14.8, 19.3, 23.9, 28.7, 34, 39, 45, 52, 60, 69, 81, 94, 111, 134, 166, 220, 310, 590, 371677.42',
  'planunit.column.stay_days' = 'distinctCount=88, nullCount=0, min=0, max=318, size=208814',
  'planunit.frequent.stay_days' = '0=98.56%',
  'planunit.quantiles.stay_days' = '0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 318',
  'planunit.column.service_date' = 'distinctCount=504, nullCount=0, min=2021-05-13, max=2025-04-29, size=3062139',
  'planunit.frequent.service_date' = '?=1.673%, ?=1.672%, ?=1.671%, ?=1.657%, ?=1.652%, ?=1.652%, ?=1.644%, ?=1.643%, ?=1.639%, ?=1.625%, ?=1.618%, ?=1.617%, ?=1.614%, ?=1.61%, ?=1.608%, ?=1.605%, ?=1.599%, ?=1.593%, ?=1.59%, ?=1.585%, ?=1.58%, ?=1.578%, ?=1.576%, ?=1.573%, ?=1.571%, ?=1.571%, ?=1.569%, ?=1.567%, ?=1.538%, ?=1.526%',
  'planunit.quantiles.service_date' = '2021-05-13, 2025-02-11, 2025-02-21, 2025-02-26, 2025-03-01, 2025-03-04, 2025-03-07, 2025-03-11, 2025-03-14, 2025-03-17, 2025-03-20, 2025-03-23, 2025-03-26, 2025-03-30, 2025-04-02, 2025-04-05, 2025-04-09, 2025-04-12, 2025-04-16, 2025-04-20, 2025-04-29',
  'planunit.column.received_at' = 'distinctCount=3000000, nullCount=0, size=25093447',
  'planunit.quantiles.received_at' = '2025-03-01 00:00:12, 2025-03-04 00:00:00, 2025-03-06 23:00:00, 2025-03-09 23:00:00, 2025-03-12 23:00:00, 2025-03-16 00:00:00, 2025-03-19 01:00:00, 2025-03-21 23:00:00, 2025-03-24 22:00:00, 2025-03-27 22:00:00, 2025-03-30 23:00:00, 2025-04-02 22:00:00, 2025-04-05 22:00:00, 2025-04-08 22:00:00, 2025-04-11 22:00:00, 2025-04-14 21:00:00, 2025-04-17 22:00:00, 2025-04-20 20:00:00, 2025-04-23 21:00:00, 2025-04-26 23:00:00, 2025-04-29 23:58:33',
  'planunit.column.diagnoses' = 'nullCount=0, avgLen=15, avgElements=4.19952, size=25756328',
  'planunit.column.envelope' = 'distinctCount=3000000, nullCount=0, avgLen=152, size=99888001',
  'planunit.column.remarks' = 'distinctCount=1049481, nullCount=1950519, avgLen=335, size=152658272');

-- 221 MB in 60 partitions
CREATE TABLE `clinic`.`claim_lines` (
  `line_id` BIGINT,
  `claim_id` BIGINT,
  `procedure_code` STRING,
  `modifier` STRING,
  `drug_id` INT,
  `rendering_npi` STRING,
  `place` STRING,
  `units` INT,
  `charge` DOUBLE,
  `allowed` DECIMAL(18,4),
  `control_number` STRING,
  `received` DATE)
USING parquet
PARTITIONED BY (`received`)
LOCATION 's3a://clinic/claim_lines'
TBLPROPERTIES (
  'planunit.size' = '231933599',
  'planunit.partitions.received' = '2025-03-01..2025-04-29',
  'planunit.files' = '60',
  'planunit.catalogSize' = 'unknown',
  'planunit.rows' = '5400000',
  'planunit.column.line_id' = 'distinctCount=5400000, nullCount=0, min=0, max=5399999, size=21624881, slices=60',
  'planunit.quantiles.line_id' = '0, 270000, 550000, 820000, 1090000, 1360000, 1620000, 1890000, 2160000, 2430000, 2700000, 2970000, 3240000, 3510000, 3780000, 4060000, 4330000, 4600000, 4860000, 5130000, 5399999',
  'planunit.column.claim_id' = 'distinctCount=2443210, nullCount=0, min=0, max=2999999, size=22814994, slices=60',
  'planunit.frequent.claim_id' = '?=0.00004092%',
  'planunit.quantiles.claim_id' = '0, 150000, 300000, 460000, 600000, 750000, 900000, 1050000, 1200000, 1360000, 1510000, 1660000, 1810000, 1950000, 2100000, 2250000, 2400000, 2550000, 2700000, 2850000, 2999999',
  'planunit.column.procedure_code' = 'distinctCount=7799, nullCount=0, avgLen=6, size=10767249',
  'planunit.frequent.procedure_code' = '?=7.786%, ?=4.448%, ?=3.261%, ?=2.468%, ?=2.087%, ?=1.675%, ?=1.402%, ?=1.247%, ?=1.24%, ?=1%, ?=0.944%, ?=0.916%, ?=0.839%, ?=0.769%, ?=0.71%, ?=0.667%, ?=0.597%, ?=0.589%, ?=0.582%, ?=0.581%, ?=0.534%, ?=0.504%, ?=0.46%, ?=0.456%, ?=0.452%, ?=0.424%, ?=0.42%, ?=0.384%, ?=0.381%, ?=0.346%',
  'planunit.column.modifier' = 'distinctCount=59, nullCount=4210883, avgLen=2, size=1717269',
  'planunit.frequent.modifier' = 'M1=3.72%, M2=2.162%, M3=1.544%, M4=1.183%, M5=0.9863%, M6=0.8209%, M7=0.7381%, M8=0.6556%, M9=0.5685%, M10=0.5251%, M11=0.4752%, M12=0.4194%',
  'planunit.column.drug_id' = 'distinctCount=29617, nullCount=4536137, min=1, max=29999, size=3334487',
  'planunit.frequent.drug_id' = '?=1.079%, ?=0.6243%, ?=0.4501%, ?=0.3456%, ?=0.2889%, ?=0.2373%, ?=0.2057%, ?=0.1796%, ?=0.1639%, ?=0.1463%, ?=0.1431%, ?=0.1217%, ?=0.1196%, ?=0.1094%, ?=0.1041%, ?=0.09437%, ?=0.08445%, ?=0.08157%, ?=0.08095%, ?=0.07486%, ?=0.07166%, ?=0.06848%, ?=0.06799%, ?=0.06669%, ?=0.06158%, ?=0.0595%, ?=0.05678%, ?=0.05599%, ?=0.05408%, ?=0.05039%',
  'planunit.quantiles.drug_id' = '1, 1, 2, 4, 7, 13, 21, 36, 61, 102, 170, 290, 480, 820, 1400, 2300, 3800, 6400, 10800, 18000, 29999',
  'planunit.column.rendering_npi' = 'distinctCount=201186, nullCount=0, avgLen=8, size=29101269',
  'planunit.frequent.rendering_npi' = '?=1.745%, ?=0.454%, ?=0.266%, ?=0.257%, ?=0.2%, ?=0.197%, ?=0.154%, ?=0.143%, ?=0.129%, ?=0.115%, ?=0.115%, ?=0.114%, ?=0.111%, ?=0.105%, ?=0.089%, ?=0.087%, ?=0.085%, ?=0.084%, ?=0.082%, ?=0.076%, ?=0.072%, ?=0.07%, ?=0.066%, ?=0.064%, ?=0.064%, ?=0.063%, ?=0.063%, ?=0.06%, ?=0.06%, ?=0.058%',
  'planunit.column.place' = 'distinctCount=6, nullCount=0, avgLen=6, size=1869491',
  'planunit.frequent.place' = 'office=72.09%, pharmacy=15.85%, hospital=7.978%, home=3.055%, emergency=0.92%, ambulance=0.1%',
  'planunit.column.units' = 'distinctCount=243, nullCount=0, min=1, max=637, size=2239259',
  'planunit.frequent.units' = '1=84.99%, 3=2.166%, 4=2.043%, 5=1.672%, 6=1.32%, 7=1.098%, 2=0.977%, 8=0.885%, 9=0.669%, 10=0.572%',
  'planunit.quantiles.units' = '1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 4, 8, 637',
  'planunit.column.charge' = 'distinctCount=171292, nullCount=0, min=0.02, max=64620.62, size=19010275',
  'planunit.frequent.charge' = '?=0.027%, ?=0.027%, ?=0.026%, ?=0.025%, ?=0.025%, ?=0.024%, ?=0.024%, ?=0.024%, ?=0.023%, ?=0.023%, ?=0.023%, ?=0.023%, ?=0.023%, ?=0.023%, ?=0.023%, ?=0.023%, ?=0.022%, ?=0.022%, ?=0.022%, ?=0.022%, ?=0.022%, ?=0.022%, ?=0.022%, ?=0.022%, ?=0.022%, ?=0.022%, ?=0.022%, ?=0.021%, ?=0.021%, ?=0.021%',
  'planunit.quantiles.charge' = '0.02, 5.4, 9.1, 12.8, 16.8, 21.2, 26.0, 31, 38, 45, 54, 65, 77, 93, 113, 140, 177, 230, 330, 540, 64620.62',
  'planunit.column.allowed' = 'distinctCount=1699453, nullCount=0, min=0.0054, max=42039.5125, size=27122113',
  'planunit.frequent.allowed' = '?=0.0005278%',
  'planunit.quantiles.allowed' = '0.0054, 2.3, 3.9, 5.6, 7.5, 9.5, 11.8, 14.4, 17.5, 21.2, 25.4, 31, 37, 45, 54, 68, 86, 114, 163, 280, 42039.5125',
  'planunit.column.control_number' = 'distinctCount=5400000, nullCount=0, avgLen=16, size=92073440');

-- 146 MB
CREATE TABLE `clinic`.`members` (
  `member_id` BIGINT,
  `state` STRING,
  `county` STRING,
  `birth_date` DATE,
  `sex` STRING,
  `employer_id` INT,
  `risk_score` DOUBLE,
  `email` STRING,
  `address` STRING)
USING parquet
LOCATION 's3a://clinic/members'
TBLPROPERTIES (
  'planunit.size' = '152576623',
  'planunit.files' = '2',
  'planunit.catalogSize' = 'unknown',
  'planunit.rows' = '1200000',
  'planunit.column.member_id' = 'distinctCount=1200000, nullCount=0, min=0, max=1199999, size=4804987, slices=2',
  'planunit.quantiles.member_id' = '0, 60000, 120000, 180000, 240000, 300000, 360000, 420000, 480000, 540000, 600000, 660000, 720000, 780000, 840000, 900000, 960000, 1020000, 1080000, 1140000, 1199999',
  'planunit.column.state' = 'distinctCount=50, nullCount=0, avgLen=2, size=905426',
  'planunit.frequent.state' = 'S1=18.4%, S2=10.4%, S3=7.256%, S4=5.76%, S5=4.448%, S6=4.048%, S7=3.288%, S8=3.128%, S9=2.584%, S10=2.44%',
  'planunit.column.county' = 'distinctCount=2000, nullCount=0, avgLen=10, size=1673969',
  'planunit.frequent.county' = '?=2.896%, ?=1.592%, ?=1.32%, ?=1.144%, ?=0.952%, ?=0.904%, ?=0.728%, ?=0.712%, ?=0.688%, ?=0.68%, ?=0.648%, ?=0.616%, ?=0.6%, ?=0.56%, ?=0.536%, ?=0.504%, ?=0.496%, ?=0.448%, ?=0.44%, ?=0.432%, ?=0.432%, ?=0.424%, ?=0.416%, ?=0.416%, ?=0.408%, ?=0.4%, ?=0.392%, ?=0.392%, ?=0.392%, ?=0.384%',
  'planunit.column.birth_date' = 'distinctCount=32000, nullCount=0, min=1937-05-24, max=2025-01-01, size=4802773',
  'planunit.frequent.birth_date' = '?=0.004222%',
  'planunit.column.sex' = 'distinctCount=2, nullCount=0, avgLen=1, size=156161',
  'planunit.frequent.sex' = 'F=52.38%, M=47.61%',
  'planunit.column.employer_id' = 'distinctCount=20000, nullCount=0, min=0, max=19999, size=2153877',
  'planunit.frequent.employer_id' = '0=34.21%, ?=4.848%, ?=2.856%, ?=1.712%, ?=1.544%, ?=1.096%, ?=0.952%, ?=0.928%, ?=0.76%, ?=0.664%, ?=0.608%, ?=0.6%, ?=0.56%, ?=0.512%, ?=0.48%, ?=0.448%, ?=0.44%, ?=0.328%, ?=0.32%, ?=0.32%, ?=0.32%, ?=0.304%, ?=0.288%, ?=0.288%, ?=0.288%, ?=0.28%, ?=0.256%, ?=0.256%, ?=0.248%, ?=0.224%',
  'planunit.quantiles.employer_id' = '0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 10, 22, 47, 110, 230, 490, 1000, 2200, 4700, 10000, 19999',
  'planunit.column.risk_score' = 'distinctCount=11490, nullCount=0, min=0.025, max=41.359, size=2132544',
  'planunit.frequent.risk_score' = '?=0.07003%',
  'planunit.quantiles.risk_score' = '0.025, 0.27, 0.36, 0.44, 0.52, 0.59, 0.67, 0.75, 0.82, 0.92, 1.01, 1.11, 1.24, 1.38, 1.53, 1.71, 1.96, 2.30, 2.77, 3.8, 41.359',
  'planunit.column.email' = 'distinctCount=1200000, nullCount=0, avgLen=34, size=16302903',
  'planunit.column.address' = 'distinctCount=1200000, nullCount=0, avgLen=129, size=119598203');

-- 25.7 MB
CREATE TABLE `clinic`.`coverage` (
  `member_id` BIGINT,
  `plan_id` INT,
  `starts` DATE,
  `ends` DATE,
  `premium` DECIMAL(8,2))
USING parquet
LOCATION 's3a://clinic/coverage'
TBLPROPERTIES (
  'planunit.size' = '26915058',
  'planunit.files' = '2',
  'planunit.catalogSize' = 'unknown',
  'planunit.rows' = '3481666',
  'planunit.column.member_id' = 'distinctCount=1200000, nullCount=0, min=0, max=1199999, size=7489173, slices=2',
  'planunit.frequent.member_id' = '?=0.00008333%',
  'planunit.quantiles.member_id' = '0, 70000, 130000, 190000, 250000, 300000, 360000, 420000, 480000, 540000, 600000, 660000, 720000, 780000, 850000, 900000, 960000, 1020000, 1080000, 1140000, 1199999',
  'planunit.column.plan_id' = 'distinctCount=128, nullCount=0, min=0, max=266, size=3062188',
  'planunit.frequent.plan_id' = '0=11.35%, 12=2.064%, 24=2.047%, 36=1.944%, 48=1.687%, 72=1.64%, 30=1.64%, 60=1.591%, 18=1.543%, 28=1.504%, 6=1.503%, 70=1.496%, 40=1.343%, 8=1.319%, 42=1.312%, 10=1.303%, 90=1.248%, 56=1.239%, 16=1.168%, 84=1.152%, 20=1.151%, 14=1.112%, 108=1.111%, 4=1.087%, 15=1.087%, 144=1.08%, 96=1.064%, 54=1.047%, 80=1.031%, 32=0.9999%',
  'planunit.quantiles.plan_id' = '0, 0, 0, 6, 10, 14, 20, 27, 33, 40, 48, 56, 68, 78, 90, 105, 120, 140, 165, 195, 266',
  'planunit.column.starts' = 'distinctCount=7, nullCount=0, min=2019-01-01, max=2025-01-01, size=1100361',
  'planunit.frequent.starts' = '2025-01-01=34.21%, 2024-01-01=23.12%, 2023-01-01=16.22%, 2022-01-01=11.69%, 2021-01-01=7.928%, 2020-01-01=4.592%, 2019-01-01=2.223%',
  'planunit.column.ends' = 'distinctCount=6, nullCount=1200000, min=2019-12-31, max=2024-12-31, size=1301663',
  'planunit.frequent.ends' = '2024-12-31=22.7%, 2023-12-31=16.61%, 2022-12-31=11.47%, 2021-12-31=7.769%, 2020-12-31=4.692%, 2019-12-31=2.28%',
  'planunit.column.premium' = 'distinctCount=60039, nullCount=0, min=200.00, max=799.99, size=13934733',
  'planunit.frequent.premium' = '?=0.004225%',
  'planunit.quantiles.premium' = '200.00, 230, 258, 291, 321, 351, 380, 410, 440, 471, 503, 531, 560, 590, 620, 650, 679, 708, 737, 769, 799.99');

-- 81.9 MB
CREATE TABLE `clinic`.`authorizations` (
  `auth_id` BIGINT,
  `member_id` BIGINT,
  `npi` STRING,
  `decision` STRING,
  `decided` DATE,
  `reason` STRING)
USING parquet
LOCATION 's3a://clinic/authorizations'
TBLPROPERTIES (
  'planunit.size' = '85845630',
  'planunit.files' = '2',
  'planunit.catalogSize' = 'unknown',
  'planunit.rows' = '600000',
  'planunit.column.auth_id' = 'distinctCount=600000, nullCount=0, min=0, max=599994, size=2402485, slices=2',
  'planunit.quantiles.auth_id' = '0, 29000, 59000, 91000, 123000, 152000, 183000, 211000, 241000, 271000, 300000, 330000, 360000, 392000, 419000, 450000, 480000, 510000, 539000, 570000, 599994',
  'planunit.column.member_id' = 'distinctCount=453614, nullCount=0, min=2, max=1199998, size=2968570',
  'planunit.quantiles.member_id' = '2, 60000, 120000, 180000, 240000, 300000, 360000, 420000, 480000, 540000, 600000, 660000, 730000, 790000, 850000, 910000, 970000, 1020000, 1080000, 1140000, 1199998',
  'planunit.column.npi' = 'distinctCount=188791, nullCount=0, avgLen=8, size=3390730',
  'planunit.frequent.npi' = '?=0.004222%',
  'planunit.column.decision' = 'distinctCount=2, nullCount=0, avgLen=8, size=69236',
  'planunit.frequent.decision' = 'approved=92.95%, refused=7.048%',
  'planunit.column.decided' = 'distinctCount=240, nullCount=0, min=2024-09-01, max=2025-04-28, size=604493',
  'planunit.frequent.decided' = '?=0.648%, ?=0.576%, ?=0.56%, ?=0.56%',
  'planunit.quantiles.decided' = '2024-09-01, 2024-09-13, 2024-09-25, 2024-10-07, 2024-10-19, 2024-10-31, 2024-11-12, 2024-11-25, 2024-12-07, 2024-12-18, 2024-12-31, 2025-01-11, 2025-01-23, 2025-02-04, 2025-02-17, 2025-03-01, 2025-03-12, 2025-03-25, 2025-04-06, 2025-04-18, 2025-04-28',
  'planunit.column.reason' = 'distinctCount=600000, nullCount=0, avgLen=171, size=76385958');

-- 3.09 MB
CREATE TABLE `clinic`.`providers` (
  `npi` STRING,
  `specialty` STRING,
  `state` STRING,
  `in_network` BOOLEAN,
  `name` STRING)
USING parquet
LOCATION 's3a://clinic/providers'
TBLPROPERTIES (
  'planunit.size' = '3243095',
  'planunit.files' = '1',
  'planunit.catalogSize' = 'unknown',
  'planunit.rows' = '200000',
  'planunit.column.npi' = 'distinctCount=200000, nullCount=0, avgLen=8, size=894427',
  'planunit.column.specialty' = 'distinctCount=89, nullCount=0, avgLen=10, size=176303',
  'planunit.frequent.specialty' = '?=15.3%, ?=8.924%, ?=6.276%, ?=4.8%, ?=4.12%, ?=3.468%, ?=2.892%, ?=2.704%, ?=2.432%, ?=2.124%, ?=1.856%, ?=1.752%, ?=1.56%, ?=1.492%, ?=1.42%, ?=1.396%, ?=1.304%',
  'planunit.column.state' = 'distinctCount=50, nullCount=0, avgLen=2, size=151062',
  'planunit.frequent.state' = 'S1=17.62%, S2=10.26%, S3=7.432%, S4=5.772%, S5=4.744%, S6=3.724%, S7=3.46%, S8=2.872%, S9=2.704%, S10=2.516%, S11=2.38%',
  'planunit.column.in_network' = 'distinctCount=2, nullCount=0, min=false, max=true, size=20703',
  'planunit.frequent.in_network' = 'true=92%, false=8%',
  'planunit.column.name' = 'distinctCount=200000, nullCount=0, avgLen=21, size=1997666');

-- 412 KB
CREATE TABLE `clinic`.`procedures` (
  `procedure_code` STRING,
  `category` STRING,
  `description` STRING)
USING parquet
LOCATION 's3a://clinic/procedures'
TBLPROPERTIES (
  'planunit.size' = '422202',
  'planunit.files' = '1',
  'planunit.catalogSize' = 'unknown',
  'planunit.rows' = '8000',
  'planunit.column.procedure_code' = 'distinctCount=8000, nullCount=0, avgLen=6, size=34952',
  'planunit.column.category' = 'distinctCount=25, nullCount=0, avgLen=10, size=463',
  'planunit.frequent.category' = 'category17=4.15%, category18=4.15%, category19=4.15%, category20=4.15%, category21=4.15%, category22=4.15%, category23=4.15%, category0=4.15%, category1=4.15%, category2=4.15%, category3=4.15%, category4=4.15%, category5=4.15%, category6=4.15%, category7=4.15%, category8=4.15%, category9=4.137%, category10=4.137%, category11=4.137%, category12=4.137%, category13=4.137%, category14=4.137%, category15=4.137%, category16=4.137%, visit=0.5%',
  'planunit.column.description' = 'distinctCount=8000, nullCount=0, avgLen=216, size=385367');

-- 341 KB
CREATE TABLE `clinic`.`fees` (
  `procedure_code` STRING,
  `year` INT,
  `schedule` STRING,
  `fee` DECIMAL(10,2))
USING parquet
LOCATION 's3a://clinic/fees'
TBLPROPERTIES (
  'planunit.size' = '349530',
  'planunit.files' = '1',
  'planunit.catalogSize' = 'unknown',
  'planunit.rows' = '96000',
  'planunit.column.procedure_code' = 'distinctCount=8000, nullCount=0, avgLen=6, size=59192',
  'planunit.frequent.procedure_code' = '?=0.0125%',
  'planunit.column.year' = 'distinctCount=4, nullCount=0, min=2022, max=2025, size=1409',
  'planunit.frequent.year' = '2022=25%, 2023=25%, 2024=25%, 2025=25%',
  'planunit.column.schedule' = 'distinctCount=3, nullCount=0, avgLen=8, size=1433',
  'planunit.frequent.schedule' = 'standard=33.33%, preferred=33.33%, public=33.33%',
  'planunit.column.fee' = 'distinctCount=25505, nullCount=0, min=1.03, max=4136.18, size=285850',
  'planunit.frequent.fee' = '?=0.025%, ?=0.02395%, ?=0.02291%, ?=0.02291%, ?=0.02291%, ?=0.02291%, ?=0.02291%, ?=0.02187%, ?=0.02187%, ?=0.02187%, ?=0.02187%, ?=0.02187%, ?=0.02187%, ?=0.02187%, ?=0.02187%, ?=0.02187%, ?=0.02187%, ?=0.02083%, ?=0.02083%, ?=0.02083%, ?=0.02083%, ?=0.02083%, ?=0.02083%, ?=0.02083%, ?=0.02083%, ?=0.02083%, ?=0.02083%, ?=0.02083%',
  'planunit.quantiles.fee' = '1.03, 10.6, 15.3, 19.5, 23.5, 27.8, 32.4, 37.2, 43, 48, 55, 62, 70, 80, 92, 107, 127, 154, 198, 290, 4136.18');

-- 4.75 KB
CREATE TABLE `clinic`.`plans` (
  `plan_id` INT,
  `name` STRING,
  `metal` STRING,
  `deductible` INT)
USING parquet
LOCATION 's3a://clinic/plans'
TBLPROPERTIES (
  'planunit.size' = '4869',
  'planunit.files' = '1',
  'planunit.catalogSize' = 'unknown',
  'planunit.rows' = '300',
  'planunit.column.plan_id' = 'distinctCount=300, nullCount=0, min=0, max=299, size=1231',
  'planunit.column.name' = 'distinctCount=300, nullCount=0, avgLen=8, size=1246',
  'planunit.column.metal' = 'distinctCount=4, nullCount=0, avgLen=6, size=104',
  'planunit.frequent.metal' = 'bronze=25%, silver=25%, gold=25%, platinum=25%',
  'planunit.column.deductible' = 'distinctCount=300, nullCount=0, min=0, max=7475, size=1231');
