-- name: fees_by_week
SELECT date_trunc('week', booked) w, count(*), sum(fee), max(kilos) FROM parcel GROUP BY 1 ORDER BY 1;
-- name: stage_shares
SELECT stage, round(100.0 * count(*) / sum(count(*)) OVER (), 2) FROM parcel GROUP BY stage ORDER BY stage;
-- name: weight_bands
SELECT width_bucket(kilos, 0, 30, 6) b, count(*), round(avg(fee), 2) FROM parcel GROUP BY 1 ORDER BY 1;
-- name: postal_areas
SELECT left(postcode, 2) area, count(DISTINCT shipper) FROM parcel WHERE stage = 'delivered' GROUP BY 1 ORDER BY 1;
-- name: best_shippers
SELECT s.company, sum(p.fee * (1 - (s.terms ->> 'rebate')::numeric)) net FROM shipper s JOIN parcel p ON p.shipper = s.id GROUP BY s.id ORDER BY net DESC, s.id LIMIT 20;
-- name: units_by_sku
SELECT line ->> 'sku' sku, sum((line ->> 'units')::int) n FROM parcel, jsonb_array_elements(contents) line GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10;
-- name: holds_sku
SELECT count(*), sum(fee) FROM parcel WHERE contents @> '[{"sku": "K77"}]';
-- name: fragile
SELECT origin % 10, count(*) FROM parcel WHERE note ILIKE '%fragile%' OR note ~ 'no\. 7\d' GROUP BY 1 ORDER BY 1;
-- name: transit_hours
SELECT percentile_disc(0.9) WITHIN GROUP (ORDER BY took), avg(took) FROM (SELECT max(at) - min(at) took FROM scan GROUP BY parcel) s;
-- name: failures_by_region
SELECT d.region, extract(dow FROM s.at) dow, count(*) FILTER (WHERE NOT ok) FROM scan s JOIN depot d ON d.id = s.depot GROUP BY 1, 2 ORDER BY 1, 2;
-- name: local_nights
SELECT d.zone, count(*) FROM scan s JOIN depot d ON d.id = s.depot WHERE (s.at AT TIME ZONE d.zone)::time < '05:00' AND s.at >= '2025-10-01' GROUP BY 1 ORDER BY 1;
-- name: busy_devices
SELECT device, count(*) n FROM scan WHERE device << '10.0.128.0/17' GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10;
-- name: cold_chain
SELECT at::date, round(avg(celsius)::numeric, 3), count(*) FILTER (WHERE celsius > 8) FROM scan WHERE at >= '2025-06-01' AND at < '2025-09-01' GROUP BY 1 ORDER BY 1;
-- name: same_depot_twice
SELECT count(*) FROM (SELECT depot, lag(depot) OVER (PARTITION BY parcel ORDER BY at) before FROM scan) s WHERE depot = before;
-- name: last_seen
SELECT d.region, count(*) FROM (SELECT DISTINCT ON (parcel) depot FROM scan ORDER BY parcel, at DESC) s JOIN depot d ON d.id = s.depot GROUP BY 1 ORDER BY 1;
-- name: never_scanned
SELECT stage, count(*) FROM parcel p WHERE NOT EXISTS (SELECT FROM scan s WHERE s.parcel = p.id) GROUP BY 1 ORDER BY 1;
-- name: missed_slots
SELECT count(*) FROM parcel p JOIN scan s ON s.parcel = p.id WHERE p.stage = 'delivered' AND s.at > upper(p.slot) - interval '1 day';
-- name: lapsed_shippers
SELECT extract(year FROM signed) y, count(*) FROM shipper s WHERE (SELECT max(booked) FROM parcel WHERE shipper = s.id) < '2025-11-01' GROUP BY 1 ORDER BY 1;
-- name: statement_lines
SELECT tracking, to_char(booked, 'DD Mon YYYY'), fee, coalesce(note, '') FROM parcel WHERE shipper <= 3 ORDER BY shipper, booked;
-- name: manifests
SELECT max(length(list)) FROM (SELECT string_agg(tracking, ',' ORDER BY id) list FROM parcel GROUP BY origin, booked::date) s;
