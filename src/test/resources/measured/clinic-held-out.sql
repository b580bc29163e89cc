-- everyday-one-more-measure
SELECT member_id, count(*) AS claims, sum(billed) AS billed, max(service_date) AS last_visit {{ => , min(service_date) AS first_visit}} FROM claims GROUP BY member_id;

-- everyday-alias-renamed
SELECT claim_id, sum(charge) AS {{total => total_charge}}, count(*) AS lines FROM claim_lines GROUP BY claim_id;

-- everyday-another-constant
SELECT member_id, sum(IF(billed > {{500 => 750}}, 1, 0)) AS large, sum(paid) AS paid FROM claims GROUP BY member_id;

-- everyday-days-shifted
SELECT c.claim_id, c.billed, m.state FROM claims c JOIN members m ON c.member_id = m.member_id WHERE c.received BETWEEN {{'2025-03-01' AND '2025-04-09' => '2025-03-15' AND '2025-04-23'}};

-- everyday-fortnight-to-two-months
SELECT rendering_npi, procedure_code, sum(charge) FROM claim_lines WHERE received >= {{'2025-04-16' => '2025-03-01'}} GROUP BY rendering_npi, procedure_code;

-- everyday-three-more-days
SELECT claim_id, max(charge), sum(units), max(procedure_code) FROM claim_lines WHERE received < date_add(DATE '2025-03-01', {{30 => 33}}) GROUP BY claim_id;

-- everyday-reversed-claims-left-out
SELECT m.county, sum(c.billed) FROM claims c JOIN members m ON c.member_id = m.member_id {{ => WHERE c.status <> 'reversed'}} GROUP BY m.county;

-- everyday-network-filter-dropped
SELECT c.member_id, p.specialty, count(*) FROM claims c JOIN providers p ON c.billing_npi = p.npi {{WHERE p.in_network => }} GROUP BY c.member_id, p.specialty;

-- everyday-subquery-to-cte
{{SELECT m.state, avg(t.spend) FROM (SELECT member_id, sum(paid) AS spend FROM claims GROUP BY member_id) t => WITH t AS (SELECT member_id, sum(paid) AS spend FROM claims GROUP BY member_id) SELECT m.state, avg(t.spend) FROM t}} JOIN members m ON t.member_id = m.member_id GROUP BY m.state;

-- everyday-plan-looked-up
SELECT m.member_id, m.state, v.premium, v.starts {{ => , p.metal}} FROM members m JOIN coverage v ON m.member_id = v.member_id {{ => LEFT JOIN plans p ON v.plan_id = p.plan_id}};

-- everyday-member-looked-up
SELECT c.kind, c.status {{ => , m.sex}}, sum(c.billed), avg(c.paid) FROM claims c {{ => LEFT JOIN members m ON c.member_id = m.member_id}} GROUP BY ALL;

-- everyday-age-band-case
SELECT c.claim_id, c.paid, {{m.birth_date => CASE WHEN m.birth_date > DATE '2007-01-01' THEN 'child' WHEN m.birth_date > DATE '1960-01-01' THEN 'adult' ELSE 'senior' END AS band}} FROM claims c JOIN members m ON c.member_id = m.member_id;

-- everyday-distinct-on-export
SELECT {{ => DISTINCT}} claim_id, procedure_code, rendering_npi, units FROM claim_lines WHERE received >= '2025-03-25';

-- everyday-distinct-on-groups
SELECT {{ => DISTINCT}} member_id, kind, sum(billed) AS billed FROM claims GROUP BY member_id, kind;

-- everyday-one-more-column
SELECT c.claim_id, c.member_id, c.billed, c.kind, l.procedure_code, l.charge {{ => , l.units}} FROM claims c JOIN claim_lines l ON c.claim_id = l.claim_id WHERE c.received >= '2025-04-05' AND l.received >= '2025-04-05';

-- everyday-inner-to-left
SELECT c.claim_id, c.status, m.risk_score FROM claims c {{JOIN => LEFT JOIN}} members m ON c.member_id = m.member_id;

-- everyday-coalesce-added
SELECT member_id, sum({{paid => coalesce(paid, 0)}}) AS paid, count(*) FROM claims GROUP BY member_id;

-- everyday-having-added
SELECT claim_id, sum(allowed) AS allowed FROM claim_lines WHERE received < '2025-04-10' GROUP BY claim_id {{ => HAVING count(*) > 1}};

-- everyday-members-counted
SELECT billing_npi, count(*), sum(billed) {{ => , count(DISTINCT member_id)}} FROM claims GROUP BY billing_npi;

-- everyday-group-by-status-too
SELECT member_id {{ => , status}}, count(*), sum(billed) FROM claims GROUP BY ALL;

-- everyday-row-number-to-rank
SELECT claim_id, member_id, {{row_number() => rank()}} OVER (PARTITION BY member_id ORDER BY service_date) AS visit FROM claims WHERE received >= '2025-03-15';

-- everyday-one-more-kind
SELECT c.claim_id, c.billed, m.county FROM claims c JOIN members m ON c.member_id = m.member_id WHERE c.kind IN ('professional', 'pharmacy' {{ => , 'inpatient'}});

-- everyday-rounded-ratio
SELECT claim_id, {{sum(charge) / sum(units) => round(sum(charge) / nullif(sum(units), 0), 2)}} AS unit_price FROM claim_lines GROUP BY claim_id;

-- everyday-in-to-exists
SELECT c.claim_id, c.billed FROM claims c WHERE {{c.member_id IN (SELECT member_id FROM coverage WHERE premium > 300) => EXISTS (SELECT 1 FROM coverage v WHERE v.member_id = c.member_id AND v.premium > 300)}};

-- everyday-top-hundred-to-five-hundred
SELECT member_id, sum(paid) AS paid FROM claims GROUP BY member_id ORDER BY paid DESC LIMIT {{100 => 500}};

-- everyday-another-json-field
SELECT get_json_object(envelope, {{'$.clearinghouse' => '$.submitter.software'}}) AS source, count(*) FROM claims WHERE received >= '2025-03-31' GROUP BY 1;

-- everyday-fee-year-moved
SELECT l.claim_id, sum(l.units * f.fee) FROM claim_lines l JOIN fees f ON l.procedure_code = f.procedure_code AND f.schedule = 'standard' AND f.year = {{2024 => 2025}} WHERE l.received >= '2025-03-31' GROUP BY l.claim_id;

-- everyday-category-looked-up
SELECT l.rendering_npi, l.place, sum(l.allowed) {{ => , count_if(p.category = 'visit')}} FROM claim_lines l {{ => JOIN procedures p ON l.procedure_code = p.procedure_code}} GROUP BY l.rendering_npi, l.place;

-- everyday-ordered-export
SELECT member_id, claim_id, service_date, billed, status FROM claims {{ => ORDER BY member_id, service_date}};

-- everyday-email-lowered
SELECT {{m.email => lower(trim(m.email))}} AS email, v.starts, v.premium FROM members m JOIN coverage v ON m.member_id = v.member_id;

-- everyday-second-window-measure
SELECT claim_id, lag(service_date) OVER w AS previous {{ => , lead(service_date) OVER w AS next}} FROM claims WHERE received >= '2025-03-20' WINDOW w AS (PARTITION BY member_id ORDER BY service_date);

-- everyday-service-date-instead-of-received
SELECT billing_npi, member_id, sum(billed) FROM claims WHERE {{received => service_date}} >= '2025-03-15' GROUP BY billing_npi, member_id;

-- everyday-column-dropped
SELECT c.claim_id, c.billed, c.service_date, m.birth_date, m.county {{, m.sex => }} FROM claims c JOIN members m ON c.member_id = m.member_id;

-- fraud-to-paid
SELECT claim_id, sum(billed) OVER (PARTITION BY billing_npi ORDER BY received_at) FROM claims WHERE status = {{'fraud' => 'paid'}} AND received >= '2025-03-20';

-- ambulance-to-office
SELECT rendering_npi, procedure_code, avg(charge) FROM claim_lines WHERE place = {{'ambulance' => 'office'}} GROUP BY rendering_npi, procedure_code;

-- rare-statuses-admitted
SELECT c.claim_id, c.billed, m.state FROM claims c JOIN members m ON c.member_id = m.member_id WHERE c.status IN ('paid' {{ => , 'fraud', 'reversed', 'pending'}});

-- referred-filter-dropped
SELECT claim_id, row_number() OVER (PARTITION BY referring_npi ORDER BY received_at DESC, billed) FROM claims {{WHERE referring_npi <> '' => }};

-- billed-floor-lowered
SELECT member_id, billing_npi, sum(billed), max(service_date) FROM claims WHERE billed > {{2000 => 50}} GROUP BY member_id, billing_npi;

-- charge-ceiling-raised
SELECT claim_id, sum(charge), max(units) FROM claim_lines WHERE charge < {{2000 => 50000}} GROUP BY claim_id;

-- stand-in-authorization-joined
SELECT c.member_id, a.decision, count(*), sum(c.billed) FROM claims c JOIN authorizations a ON c.auth_id = a.auth_id {{AND c.auth_id <> 0 => }} WHERE c.received >= '2025-03-20' GROUP BY c.member_id, a.decision;

-- authorizations-by-member
SELECT a.decision, a.npi, sum(c.billed) FROM claims c JOIN authorizations a ON {{c.auth_id = a.auth_id AND c.auth_id > 0 => c.member_id = a.member_id}} GROUP BY a.decision, a.npi;

-- fee-year-forgotten
SELECT l.rendering_npi, sum(l.units * f.fee) FROM claim_lines l JOIN fees f ON l.procedure_code = f.procedure_code {{AND f.year = 2025 AND f.schedule = 'public' => }} WHERE l.received >= '2025-04-10' GROUP BY l.rendering_npi;

-- current-coverage-by-dates
SELECT v.plan_id, sum(c.billed) FROM claims c JOIN coverage v ON c.member_id = v.member_id AND {{v.ends IS NULL => c.service_date BETWEEN v.starts AND coalesce(v.ends, DATE '9999-12-31')}} GROUP BY v.plan_id;

-- duplicates-by-provider-alone
SELECT a.kind, count(*) FROM claims a JOIN claims b ON a.billing_npi = b.billing_npi {{AND a.member_id = b.member_id => }} AND a.claim_id < b.claim_id AND a.billed = b.billed + a.stay_days * b.stay_days WHERE a.received >= '2025-04-28' AND b.received >= '2025-04-28' GROUP BY a.kind;

-- null-members-kept-by-null-safe-join
SELECT c.claim_id, c.billed, m.risk_score FROM claims c LEFT JOIN members m ON c.member_id {{= => <=>}} m.member_id;

-- every-diagnosis
SELECT billing_npi, {{diagnoses[0] => code}}, count(*) FROM claims {{ => LATERAL VIEW explode(diagnoses) AS code}} WHERE received >= '2025-04-05' GROUP BY 1, 2;

-- diagnoses-through-lambdas
SELECT claim_id, {{size(diagnoses) => size(array_distinct(transform(filter(diagnoses, d -> d LIKE 'D%'), d -> upper(substr(d, 1, 3)))))}} FROM claims WHERE received >= '2025-03-25';

-- remarks-and-envelope-through-window
SELECT claim_id, billed {{ => , remarks, envelope, diagnoses}}, row_number() OVER (PARTITION BY member_id ORDER BY received_at) FROM claims WHERE received >= '2025-03-31';

-- description-before-shuffle
SELECT l.line_id, l.charge, {{p.category => p.description}} FROM claim_lines l JOIN procedures p ON l.procedure_code = p.procedure_code WHERE l.received >= '2025-03-25' DISTRIBUTE BY l.rendering_npi SORT BY l.charge;

-- sparse-column-through-join
SELECT c.claim_id, c.billed, c.service_date, m.county {{ => , c.denial_code}} FROM claims c JOIN members m ON c.member_id = m.member_id;

-- average-to-median
SELECT procedure_code, {{avg(charge) => percentile(charge, 0.5)}} FROM claim_lines WHERE received >= '2025-03-25' GROUP BY procedure_code;

-- one-more-quantile
SELECT place, percentile_approx(charge, array(0.5, 0.9 {{ => , 0.99}})) FROM claim_lines GROUP BY place;

-- codes-collected
SELECT claim_id, sum(charge) {{ => , collect_list(procedure_code)}} FROM claim_lines WHERE received >= '2025-03-31' GROUP BY claim_id;

-- money-as-wide-decimal
SELECT place, {{sum(charge * units / 1.07) => sum(CAST(charge AS DECIMAL(38, 10)) * units / 1.07)}} FROM claim_lines WHERE received >= '2025-03-31' GROUP BY place;

-- envelope-parsed-four-times
SELECT claim_id, get_json_object(envelope, '$.clearinghouse') {{ => , get_json_object(envelope, '$.batch'), get_json_object(envelope, '$.submitter.id'), get_json_object(envelope, '$.control')}} FROM claims WHERE received >= '2025-04-10';

-- pruning-lost-to-timestamp
SELECT kind, count_if(remarks LIKE '%examiner 7%'), max(length(envelope)), max(size(diagnoses)) FROM claims WHERE {{received = '2025-04-02' => date_format(received_at, 'yyyy-MM-dd') = '2025-04-02'}} GROUP BY kind;

-- lines-not-limited-to-the-days
SELECT c.claim_id, c.kind, c.billed, l.procedure_code, l.allowed FROM claims c JOIN claim_lines l ON c.claim_id = l.claim_id WHERE c.received >= '2025-04-20' {{AND l.received >= '2025-04-20' => }};

-- implied-filter-added
SELECT member_id, billing_npi, sum(paid) FROM claims WHERE paid IS NOT NULL {{AND status = 'paid' => }} GROUP BY member_id, billing_npi;

-- moving-frame-widened
SELECT claim_id, avg(CAST(billed AS DOUBLE)) OVER (PARTITION BY billing_npi ORDER BY received_at ROWS BETWEEN {{3 => 200}} PRECEDING AND CURRENT ROW) FROM claims WHERE received >= '2025-04-15';

-- frame-widened-on-small-groups
SELECT line_id, max(charge) OVER (PARTITION BY claim_id ORDER BY line_id ROWS BETWEEN {{10 => 200}} PRECEDING AND CURRENT ROW) FROM claim_lines WHERE received >= '2025-04-05';

-- group-by-to-cube
SELECT place, modifier, procedure_code, sum(allowed) FROM claim_lines WHERE received >= '2025-03-31' GROUP BY {{place, modifier, procedure_code => CUBE (place, modifier, procedure_code)}};

-- largest-state-instead-of-small
SELECT m.member_id, m.address, c.claim_id, c.billed FROM members m JOIN claims c ON m.member_id = c.member_id WHERE m.state = {{'S48' => 'S1'}};

-- commonest-procedure-instead-of-rare
SELECT claim_id, rendering_npi, max(control_number) FROM claim_lines WHERE procedure_code IN ({{'P14001', 'P14002', 'P14003', 'P14004', 'P14005' => 'P10001', 'P10002', 'P10003', 'P10004', 'P10005'}}) GROUP BY claim_id, rendering_npi;

-- union-all-to-union
SELECT member_id, billing_npi AS npi FROM claims {{UNION ALL => UNION}} SELECT member_id, npi FROM authorizations;
