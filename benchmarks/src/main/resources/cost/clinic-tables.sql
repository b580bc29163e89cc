-- A health insurer: sixty days of claims and their lines, by the day on which they were received.
-- exp(rand() * ln(n)) follows Zipf's law, and exp(randn()) is log-normal.

CREATE TABLE claims USING parquet PARTITIONED BY (received) LOCATION '${tables}/claims' AS
SELECT id AS claim_id,
  IF(rand(1) < 0.02, NULL, pmod(CAST(pow(rand(2), 2.5) * 1200000 AS BIGINT) * 7919 + 4242, 1200000)) AS member_id,
  concat('N', 1000000 + CAST(5 * exp(rand(3) * ln(40000)) - 5 AS INT)) AS billing_npi,
  IF(rand(4) < 0.6, '', concat('N', 1000000 + CAST(pow(rand(5), 2) * 200000 AS INT))) AS referring_npi,
  IF(rand(6) < 0.8, 0, 1 + CAST(rand(7) * 599000 AS BIGINT)) AS auth_id,
  status,
  IF(status = 'denied', concat('CO', CAST(exp(rand(8) * ln(200)) AS INT)), NULL) AS denial_code,
  kind,
  billed,
  IF(status = 'paid', CAST(billed * (0.3 + rand(9) / 2) AS DECIMAL(12, 2)), NULL) AS paid,
  IF(kind = 'inpatient', 1 + CAST(exp(1 + randn(10)) AS INT), 0) AS stay_days,
  date_sub(received, CAST(exp(2 + randn(11)) AS INT)) AS service_date,
  timestamp_seconds(1740787200 + id * 86400 DIV 50000) AS received_at,
  transform(sequence(1, CAST(exp(pmod(hash(id), 1000) / 1000 * ln(13)) AS INT)),
    n -> concat('D', CAST(exp(pmod(hash(id, n), 100000) / 100000 * ln(9000)) AS INT))) AS diagnoses,
  concat('{"clearinghouse":"ch', CAST(exp(rand(12) * ln(30)) AS INT), '","version":"5010","batch":', id DIV 400,
    ',"submitter":{"id":"S', CAST(rand(13) * 9000 AS INT), '","software":"billing suite ', id % 17,
    '"},"frequency":', IF(rand(14) < 0.96, 1, 7), ',"control":"', hex(xxhash64(id)), '"}') AS envelope,
  IF(rand(15) < 0.65, NULL, concat('Reviewed by examiner ', CAST(rand(16) * 400 AS INT), ', see attachment ',
    sha2(CAST(id AS STRING), 512), repeat(' and the records of the earlier visit', 1 + CAST(rand(17) * 8 AS INT)))) AS remarks,
  received
FROM (
  SELECT *, CAST(exp(CASE kind WHEN 'inpatient' THEN 9.3 WHEN 'outpatient' THEN 6.5 ELSE 4.6 END + randn(18)) AS DECIMAL(12, 2)) AS billed,
    CASE WHEN s < 0.89 THEN 'paid' WHEN s < 0.96 THEN 'denied' WHEN s < 0.99 THEN 'pending' WHEN s < 0.9995 THEN 'reversed' ELSE 'fraud' END AS status
  FROM (
    SELECT *, CASE WHEN k < 0.68 THEN 'professional' WHEN k < 0.9 THEN 'pharmacy' WHEN k < 0.985 THEN 'outpatient' ELSE 'inpatient' END AS kind
    FROM (SELECT id, rand(19) AS s, rand(20) AS k, date_add(DATE '2025-03-01', CAST(id DIV 50000 AS INT)) AS received FROM range(0, 3000000, 1, 60))));

CREATE TABLE claim_lines USING parquet PARTITIONED BY (received) LOCATION '${tables}/claim_lines' AS
SELECT id AS line_id,
  id DIV 90000 * 50000 + pmod(CAST(pow(rand(21), 1.4) * 50000 AS BIGINT) * 7919, 50000) AS claim_id,
  concat('P', 10000 + CAST(exp(rand(22) * ln(8000)) AS INT)) AS procedure_code,
  IF(rand(23) < 0.78, NULL, concat('M', CAST(exp(rand(24) * ln(60)) AS INT))) AS modifier,
  IF(place = 'pharmacy', CAST(exp(rand(25) * ln(30000)) AS INT), NULL) AS drug_id,
  concat('N', 1000000 + CAST(pow(rand(26), 3) * 200000 AS INT)) AS rendering_npi,
  place,
  IF(rand(27) < 0.85, 1, 2 + CAST(exp(1.5 + randn(28)) AS INT)) AS units,
  round(charge, 2) AS charge,
  CAST(charge * (0.2 + rand(29) * 0.6) AS DECIMAL(18, 4)) AS allowed,
  hex(xxhash64(id)) AS control_number,
  date_add(DATE '2025-03-01', CAST(id DIV 90000 AS INT)) AS received
FROM (
  SELECT *, CASE WHEN p < 0.72 THEN 'office' WHEN p < 0.88 THEN 'pharmacy' WHEN p < 0.96 THEN 'hospital' WHEN p < 0.99 THEN 'home' WHEN p < 0.999 THEN 'emergency' ELSE 'ambulance' END AS place
  FROM (SELECT id, rand(30) AS p, exp(4 + 1.4 * randn(31)) AS charge FROM range(0, 5400000, 1, 60)));

CREATE TABLE members USING parquet LOCATION '${tables}/members' AS
SELECT id AS member_id,
  concat('S', state) AS state,
  concat('County ', state * 40 + CAST(pow(rand(41), 2) * 40 AS INT)) AS county,
  date_sub(DATE '2025-01-01', CAST(rand(42) * 32000 AS INT)) AS birth_date,
  IF(rand(43) < 0.52, 'F', 'M') AS sex,
  IF(rand(44) < 0.35, 0, CAST(exp(rand(45) * ln(20000)) AS INT)) AS employer_id,
  round(exp(randn(46) * 0.8), 3) AS risk_score,
  concat('Member.', hex(hash(id)), '@Mail', id % 30, '.example') AS email,
  concat(id % 9000, ' Long Meadow Road, apartment ', sha2(CAST(id AS STRING), 384)) AS address
FROM (SELECT id, CAST(exp(rand(47) * ln(51)) AS INT) AS state FROM range(0, 1200000, 1, 2));

CREATE TABLE coverage USING parquet LOCATION '${tables}/coverage' AS
SELECT id AS member_id,
  pmod(hash(id, n), 20) * pmod(hash(n, id), 15) AS plan_id,
  add_months(DATE '2025-01-01', -12 * n) AS starts,
  IF(n = 0, NULL, add_months(DATE '2025-12-31', -12 * n)) AS ends,
  CAST(200 + pmod(hash(id, n, 1), 60000) / 100 AS DECIMAL(8, 2)) AS premium
FROM (SELECT id, CAST(exp(rand(51) * ln(8)) AS INT) AS years FROM range(0, 1200000, 1, 2))
LATERAL VIEW explode(sequence(0, years - 1)) AS n;

CREATE TABLE authorizations USING parquet LOCATION '${tables}/authorizations' AS
SELECT IF(id < 6, 0, id - 5) AS auth_id,
  pmod(CAST(pow(rand(61), 1.6) * 1200000 AS BIGINT) * 7919 + 4242, 1200000) AS member_id,
  concat('N', 1000000 + CAST(pow(rand(62), 1.5) * 200000 AS INT)) AS npi,
  IF(rand(63) < 0.93, 'approved', 'refused') AS decision,
  date_add(DATE '2024-09-01', CAST(rand(64) * 240 AS INT)) AS decided,
  concat('Medically necessary according to guideline ', sha2(CAST(id AS STRING), 512)) AS reason
FROM range(0, 600000, 1, 2);

CREATE TABLE providers USING parquet LOCATION '${tables}/providers' AS
SELECT concat('N', 1000000 + id) AS npi,
  concat('specialty', CAST(exp(rand(71) * ln(90)) AS INT)) AS specialty,
  concat('S', CAST(exp(rand(72) * ln(51)) AS INT)) AS state,
  rand(73) < 0.92 AS in_network,
  concat('Practice ', hex(hash(id))) AS name
FROM range(0, 200000, 1, 1);

CREATE TABLE procedures USING parquet LOCATION '${tables}/procedures' AS
SELECT concat('P', 10000 + id) AS procedure_code,
  IF(id <= 40, 'visit', concat('category', id % 24)) AS category,
  concat('Procedure ', id, repeat(', with or without contrast', 1 + CAST(id % 12 AS INT)), ' ', md5(CAST(id AS STRING))) AS description
FROM range(1, 8001, 1, 1);

CREATE TABLE fees USING parquet LOCATION '${tables}/fees' AS
SELECT concat('P', 10001 + id DIV 12) AS procedure_code,
  CAST(2022 + id % 4 AS INT) AS year,
  array('standard', 'preferred', 'public')[CAST(id % 3 AS INT)] AS schedule,
  CAST(exp(4 + randn(81)) AS DECIMAL(10, 2)) AS fee
FROM range(0, 96000, 1, 1);

CREATE TABLE plans USING parquet LOCATION '${tables}/plans' AS
SELECT CAST(id AS INT) AS plan_id,
  concat('Plan ', id) AS name,
  array('bronze', 'silver', 'gold', 'platinum')[CAST(id % 4 AS INT)] AS metal,
  CAST(id * 25 AS INT) AS deductible
FROM range(0, 300, 1, 1);
