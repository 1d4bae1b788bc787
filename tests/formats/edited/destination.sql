SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE SCHEMA "out";


COMMENT ON SCHEMA "out" IS 'Created by Rerail';


CREATE SCHEMA raw;


COMMENT ON SCHEMA raw IS 'Created by Rerail';


CREATE SCHEMA rerail_data;


CREATE SCHEMA rerail_functions;


CREATE FUNCTION rerail_data.moves(read_id bigint, read_at bigint) RETURNS TABLE(input text, is_undone boolean)
    LANGUAGE sql STABLE
    AS $$
    select dataset.name, load.undone_tick is not null
    from rerail_data.datasets dataset
    join rerail_data.loads load on load.dataset_id = dataset.id and load.changed and (
        load.id > read_at and load.undone_tick is null
        or load.id <= read_at and load.undone_tick > read_at
    )
    where dataset.id = read_id and dataset.position > read_at
$$;


SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE rerail_data.datasets (
    id bigint NOT NULL,
    name text NOT NULL,
    kind text NOT NULL,
    scope text NOT NULL,
    "position" bigint DEFAULT 0 NOT NULL,
    built boolean DEFAULT false NOT NULL,
    published boolean DEFAULT false NOT NULL,
    heap bigint,
    layout jsonb DEFAULT '{}'::jsonb NOT NULL,
    rows bigint DEFAULT 0 NOT NULL,
    undo bigint,
    made_from jsonb DEFAULT '{}'::jsonb NOT NULL,
    grants text[] DEFAULT '{}'::text[] NOT NULL,
    expiry jsonb,
    keep_runs integer DEFAULT 0 NOT NULL,
    keep_for double precision DEFAULT 0 NOT NULL,
    keep_size bigint,
    pruned_to bigint DEFAULT 0 NOT NULL,
    locked_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    CONSTRAINT datasets_kind_check CHECK ((kind = ANY (ARRAY['table'::text, 'virtual'::text, 'file'::text])))
)
WITH (fillfactor='70');


CREATE FUNCTION rerail_data.own_view(dataset rerail_data.datasets) RETURNS oid
    LANGUAGE plpgsql
    AS $$
begin
    return (
        select rule.ev_class from pg_rewrite rule
        join pg_depend on classid = 'pg_rewrite'::regclass and objid = rule.oid
        where dataset.published and rule.ev_class = to_regclass(
            '"' || replace(coalesce(nullif(dataset.scope, ''), dataset.name), '.', '"."') || '"'
        ) and refobjid = to_regclass('rerail_data.heap_' || dataset.heap)
        limit 1
    );
end $$;


CREATE TABLE rerail_data.loads (
    id bigint NOT NULL,
    dataset_id bigint NOT NULL,
    step_id bigint NOT NULL,
    stage text NOT NULL,
    write text NOT NULL,
    rebuild boolean NOT NULL,
    is_whole boolean NOT NULL,
    counts jsonb NOT NULL,
    changed boolean NOT NULL,
    layout_before jsonb,
    undo bigint,
    undo_bytes bigint NOT NULL,
    file jsonb,
    tainted_by text,
    undone_tick bigint
);


CREATE FUNCTION rerail_data.replaced_at(load rerail_data.loads) RETURNS bigint
    LANGUAGE sql STABLE
    AS $$
    select min(id) from rerail_data.loads later
    where later.dataset_id = load.dataset_id and later.id > load.id and later.undone_tick is null
      and (is_whole or stage = load.stage and (tainted_by is null or write = 'overwrite'))
$$;


CREATE FUNCTION rerail_data.undo_horizon(dataset rerail_data.datasets, as_of timestamp with time zone, active_roots bigint[]) RETURNS bigint
    LANGUAGE plpgsql STABLE
    AS $$
declare
    size_limit bigint := coalesce(dataset.keep_size, greatest(
        100 * 1024 * 1024,
        2 * pg_total_relation_size(to_regclass('rerail_data.heap_' || dataset.heap))
    ));
begin
    return coalesce((
        select max(id) from (
            select load.id, run.ended_at,
                   row_number() over newest_first as rank,
                   sum(load.undo_bytes) over newest_first as bytes,
                   bool_or(run.root_id = any(active_roots) or run.ended_at > as_of)
                       over (order by load.id) as is_protected
            from rerail_data.loads load join rerail_data.runs run using (step_id)
            where load.dataset_id = dataset.id and load.id > dataset.pruned_to
              and load.changed and load.undone_tick is null
            window newest_first as (order by load.id desc)
        ) kept
        where rank > dataset.keep_runs and not is_protected
          and (extract(epoch from as_of - ended_at) >= dataset.keep_for or bytes > size_limit)
    ), dataset.pruned_to);
end $$;


CREATE FUNCTION rerail_functions.param(name text) RETURNS text
    LANGUAGE sql STABLE PARALLEL SAFE
    RETURN ((NULLIF(current_setting('rerail.params'::text, true), ''::text))::jsonb ->> name);


CREATE TABLE rerail_data.heap_7 (
    id bigint,
    n bigint,
    _rerail_load bigint
);


CREATE VIEW "out".copy AS
 SELECT id,
    n
   FROM ( SELECT heap_7.id,
            heap_7.n
           FROM rerail_data.heap_7) rows;


CREATE TABLE rerail_data.heap_6 (
    n bigint,
    _rerail_load bigint
);


CREATE VIEW "out".marks AS
 SELECT n
   FROM ( SELECT heap_6.n
           FROM rerail_data.heap_6) rows;


CREATE TABLE rerail_data.heap_3 (
    sum numeric,
    _rerail_load bigint
);


CREATE VIEW "out".rated AS
 SELECT sum
   FROM ( SELECT heap_3.sum
           FROM rerail_data.heap_3) rows;


CREATE TABLE rerail_data.heap_2 (
    id bigint,
    n bigint,
    _rerail_load bigint DEFAULT 2 NOT NULL
);


CREATE VIEW raw.events AS
 SELECT id,
    n
   FROM ( SELECT heap_2.id,
            heap_2.n
           FROM rerail_data.heap_2) rows;


ALTER TABLE rerail_data.datasets ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME rerail_data.datasets_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


CREATE TABLE rerail_data.expired_rows (
    dataset_id bigint NOT NULL,
    digest bytea NOT NULL
);


CREATE TABLE rerail_data.expiries (
    step_id bigint NOT NULL,
    dataset_id bigint NOT NULL,
    tick bigint NOT NULL,
    expiry jsonb NOT NULL
);


CREATE TABLE rerail_data.files (
    load_id bigint NOT NULL,
    dataset_id bigint NOT NULL,
    path text NOT NULL,
    size bigint NOT NULL,
    sha256 text NOT NULL,
    modified text NOT NULL,
    rows bigint NOT NULL,
    pattern text NOT NULL,
    options text NOT NULL
);


CREATE TABLE rerail_data.guests (
    execution_id bigint NOT NULL
);


CREATE TABLE rerail_data.migrations (
    number integer NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);


CREATE TABLE rerail_data.owner (
    installation text NOT NULL,
    is_only_one boolean DEFAULT true NOT NULL,
    CONSTRAINT owner_is_only_one_check CHECK (is_only_one)
);


CREATE TABLE rerail_data.reads (
    step_id bigint NOT NULL,
    dataset_id bigint NOT NULL,
    "position" bigint NOT NULL
);


CREATE TABLE rerail_data.recreated_views (
    name text NOT NULL,
    view_id oid,
    original text,
    became text
);


CREATE TABLE rerail_data.retired_heaps (
    id bigint NOT NULL,
    dataset_id bigint NOT NULL,
    layout jsonb NOT NULL,
    rows bigint NOT NULL,
    undoes bigint,
    in_view boolean NOT NULL,
    retired_by xid8 DEFAULT pg_current_xact_id() NOT NULL
);


CREATE TABLE rerail_data.runs (
    step_id bigint NOT NULL,
    fence integer NOT NULL,
    execution_id bigint NOT NULL,
    root_id bigint NOT NULL,
    stage text,
    task text,
    tick bigint,
    ended_at timestamp with time zone,
    changed boolean DEFAULT false NOT NULL,
    fingerprint text,
    state jsonb DEFAULT '{}'::jsonb NOT NULL,
    result jsonb,
    undone_by bigint,
    tainted_by text,
    CONSTRAINT changed_has_committed CHECK (((result IS NOT NULL) OR (NOT changed)))
);


CREATE TABLE rerail_data.schemas (
    name text NOT NULL
);


CREATE VIEW rerail_data.tainted_loads AS
 SELECT dataset_id,
    step_id,
    tainted_by
   FROM rerail_data.loads load
  WHERE ((tainted_by IS NOT NULL) AND (undone_tick IS NULL) AND changed AND (rerail_data.replaced_at(load.*) IS NULL));


CREATE SEQUENCE rerail_data.ticks
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (3, 'shop.rated', 'table', 'out.rated', 30, true, true, 3, '{"key": [], "columns": [{"name": "sum", "type": "numeric", "provisional": false}], "indexes": [], "accumulates": true}', 3, NULL, '{}', '{}', '{"part": "processed", "execution": 8, "has_cursor": false, "run_by_run": true}', 3, 604800, NULL, 0, '2027-01-02 11:13:48.328335+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (2, 'shop.events', 'table', 'raw.events', 29, true, true, 2, '{"key": [], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 2, NULL, '{}', '{}', '{"part": "extracted", "execution": 8, "has_cursor": false, "run_by_run": true}', 3, 604800, NULL, 2, '2027-01-02 11:13:48.327992+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (5, 'shop.copy', 'table', 'out.copy', 35, true, true, 7, '{"key": [], "columns": [{"name": "id", "type": "bigint", "provisional": false}, {"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 4, NULL, '{}', '{}', '{"part": "processed", "execution": 8, "has_cursor": false, "run_by_run": true}', 3, 604800, NULL, 0, '2027-01-02 11:13:48.357144+00');
INSERT INTO rerail_data.datasets OVERRIDING SYSTEM VALUE VALUES (4, 'shop.marks', 'table', 'out.marks', 23, true, true, 6, '{"key": [], "columns": [{"name": "n", "type": "bigint", "provisional": false}], "indexes": [], "accumulates": true}', 3, NULL, '{}', '{}', '{"part": "processed", "execution": 5, "has_cursor": false, "run_by_run": true}', 3, 604800, NULL, 0, '2027-01-02 11:13:47.912078+00');


INSERT INTO rerail_data.expiries VALUES (17, 2, 5, '{"part": "extracted", "execution": 2, "has_cursor": false, "run_by_run": true}');
INSERT INTO rerail_data.expiries VALUES (18, 3, 10, '{"part": "processed", "execution": 2, "has_cursor": false, "run_by_run": true}');
INSERT INTO rerail_data.expiries VALUES (20, 4, 11, '{"part": "processed", "execution": 2, "has_cursor": false, "run_by_run": true}');
INSERT INTO rerail_data.expiries VALUES (19, 5, 13, '{"part": "processed", "execution": 2, "has_cursor": false, "run_by_run": true}');
INSERT INTO rerail_data.expiries VALUES (39, 3, 19, '{"part": "processed", "execution": 5, "has_cursor": false, "run_by_run": true}');
INSERT INTO rerail_data.expiries VALUES (38, 2, 21, '{"part": "extracted", "execution": 5, "has_cursor": false, "run_by_run": true}');
INSERT INTO rerail_data.expiries VALUES (40, 5, 25, '{"part": "processed", "execution": 5, "has_cursor": false, "run_by_run": true}');
INSERT INTO rerail_data.expiries VALUES (41, 4, 27, '{"part": "processed", "execution": 5, "has_cursor": false, "run_by_run": true}');
INSERT INTO rerail_data.expiries VALUES (58, 3, 32, '{"part": "processed", "execution": 8, "has_cursor": false, "run_by_run": true}');
INSERT INTO rerail_data.expiries VALUES (57, 2, 34, '{"part": "extracted", "execution": 8, "has_cursor": false, "run_by_run": true}');
INSERT INTO rerail_data.expiries VALUES (59, 5, 37, '{"part": "processed", "execution": 8, "has_cursor": false, "run_by_run": true}');


INSERT INTO rerail_data.files VALUES (2, 2, 'in/0.csv', 13, 'b8a65cf1ce31d2ee5c5f3a1ef60123a26b55cc6668718fb39de94820a880e01c', '1798888426155271893:1798888426155271893', 2, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (16, 2, 'in/1.csv', 9, '294cfea3e41a99e6972304279b112b7cd6f36ef01f75354ce358a6c3f0fcd1d0', '1798888427558127163:1798888427558127163', 1, '201c9d42', '44136fa3');
INSERT INTO rerail_data.files VALUES (29, 2, 'in/2.csv', 9, '4423205f43a82bda79a455b04a21fd45677e9bd52e062466c955c23a58040339', '1798888428047547063:1798888428047547063', 1, '201c9d42', '44136fa3');


INSERT INTO rerail_data.guests VALUES (2);
INSERT INTO rerail_data.guests VALUES (5);
INSERT INTO rerail_data.guests VALUES (8);


INSERT INTO rerail_data.heap_2 VALUES (1, 2, 16);
INSERT INTO rerail_data.heap_2 VALUES (3, 1, 29);


INSERT INTO rerail_data.heap_3 VALUES (2, 3);
INSERT INTO rerail_data.heap_3 VALUES (4, 17);
INSERT INTO rerail_data.heap_3 VALUES (5, 30);


INSERT INTO rerail_data.heap_6 VALUES (1, 6);
INSERT INTO rerail_data.heap_6 VALUES (1, 6);
INSERT INTO rerail_data.heap_6 VALUES (2, 23);


INSERT INTO rerail_data.heap_7 VALUES (1, 1, 7);
INSERT INTO rerail_data.heap_7 VALUES (2, 1, 7);
INSERT INTO rerail_data.heap_7 VALUES (1, 2, 22);
INSERT INTO rerail_data.heap_7 VALUES (3, 1, 35);


INSERT INTO rerail_data.loads VALUES (2, 2, 17, 'shop.events as raw.events', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (3, 3, 18, 'shop.rated as out.rated', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (6, 4, 20, 'shop.swept as out.swept', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (7, 5, 19, 'shop.copy as out.copy', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 2}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (14, 2, 0, '', 'delete', false, false, '{"deleted": 2, "updated": 0, "inserted": 0}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (17, 3, 39, 'shop.rated as out.rated', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (16, 2, 38, 'shop.events as raw.events', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (22, 5, 40, 'shop.copy as out.copy', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (23, 4, 41, 'shop.swept as out.swept', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (30, 3, 58, 'shop.rated as out.rated', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (29, 2, 57, 'shop.events as raw.events', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);
INSERT INTO rerail_data.loads VALUES (35, 5, 59, 'shop.copy as out.copy', 'append', false, false, '{"deleted": 0, "updated": 0, "inserted": 1}', true, NULL, NULL, 0, NULL, NULL, NULL);


INSERT INTO rerail_data.migrations VALUES (1, '2027-01-02 11:13:47.19689+00');


INSERT INTO rerail_data.owner VALUES ('bc85f4b4-436b-4023-884d-fe6a61fadb18', true);


INSERT INTO rerail_data.reads VALUES (18, -9, 11);
INSERT INTO rerail_data.reads VALUES (20, 2, 2);
INSERT INTO rerail_data.reads VALUES (19, 2, 2);
INSERT INTO rerail_data.reads VALUES (39, -9, 44);
INSERT INTO rerail_data.reads VALUES (40, 2, 16);
INSERT INTO rerail_data.reads VALUES (41, 2, 16);
INSERT INTO rerail_data.reads VALUES (58, -9, 81);
INSERT INTO rerail_data.reads VALUES (59, 2, 29);


INSERT INTO rerail_data.runs VALUES (17, 1, 2, 2, 'shop.events as raw.events', NULL, 4, '2027-01-02 11:13:47.404007+00', true, '90365fba40d39404e3c18dc8612c7717', '{}', '{"files": [{"path": "in/0.csv", "rows": 2, "size": 13, "sha256": "b8a65cf1ce31d2ee5c5f3a1ef60123a26b55cc6668718fb39de94820a880e01c", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888426155271893:1798888426155271893"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": "shop.mirror", "write": "append", "location": {"table": "events", "schema": "raw", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (18, 1, 2, 2, 'shop.rated as out.rated', NULL, 8, '2027-01-02 11:13:47.457083+00', true, '9925461de2eb0243e8ac5b03d8bca068', '{"memory": {"schemas": ["out", "raw"], "snapshots": 1}, "columns of shop.rated": "7539308a8255daf1"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": "shop.mirror", "write": "append", "location": {"table": "rated", "schema": "out", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (20, 1, 2, 2, 'shop.swept as out.swept', NULL, 9, '2027-01-02 11:13:47.459745+00', true, '0f90242eb873a54a4271df8240101b79', '{"memory": {"schemas": ["out", "raw"]}, "columns of shop.marks": "dd5dd441b1409a94"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": "shop.mirror", "write": "append", "location": {"table": "marks", "schema": "out", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (19, 1, 2, 2, 'shop.copy as out.copy', NULL, 12, '2027-01-02 11:13:47.491973+00', true, 'c22d01be8fff1d92f193334bbcb2b31e', '{"memory": {"schemas": ["out", "raw"]}, "columns of shop.copy": "443d024e32f83463"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 2}, "track": "shop.mirror", "write": "append", "location": {"table": "copy", "schema": "out", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (39, 1, 5, 5, 'shop.rated as out.rated', NULL, 18, '2027-01-02 11:13:47.880035+00', true, '9925461de2eb0243e8ac5b03d8bca068', '{"memory": {"schemas": ["out", "raw"], "snapshots": 2}, "columns of shop.rated": "7539308a8255daf1"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": "shop.mirror", "write": "append", "location": {"table": "rated", "schema": "out", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (38, 1, 5, 5, 'shop.events as raw.events', NULL, 20, '2027-01-02 11:13:47.88372+00', true, '90365fba40d39404e3c18dc8612c7717', '{}', '{"files": [{"path": "in/1.csv", "rows": 1, "size": 9, "sha256": "294cfea3e41a99e6972304279b112b7cd6f36ef01f75354ce358a6c3f0fcd1d0", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888427558127163:1798888427558127163"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": "shop.mirror", "write": "append", "location": {"table": "events", "schema": "raw", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (40, 1, 5, 5, 'shop.copy as out.copy', NULL, 24, '2027-01-02 11:13:47.92259+00', true, 'c22d01be8fff1d92f193334bbcb2b31e', '{"memory": {"schemas": ["out", "raw"]}, "columns of shop.copy": "443d024e32f83463"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": "shop.mirror", "write": "append", "location": {"table": "copy", "schema": "out", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (41, 1, 5, 5, 'shop.swept as out.swept', NULL, 26, '2027-01-02 11:13:47.928814+00', true, '0f90242eb873a54a4271df8240101b79', '{"memory": {"schemas": ["out", "raw"]}, "columns of shop.marks": "dd5dd441b1409a94"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": "shop.mirror", "write": "append", "location": {"table": "marks", "schema": "out", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (58, 1, 8, 8, 'shop.rated as out.rated', NULL, 31, '2027-01-02 11:13:48.338734+00', true, '9925461de2eb0243e8ac5b03d8bca068', '{"memory": {"schemas": ["out", "raw"], "snapshots": 2}, "columns of shop.rated": "7539308a8255daf1"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": "shop.mirror", "write": "append", "location": {"table": "rated", "schema": "out", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (57, 1, 8, 8, 'shop.events as raw.events', NULL, 33, '2027-01-02 11:13:48.352454+00', true, '90365fba40d39404e3c18dc8612c7717', '{}', '{"files": [{"path": "in/2.csv", "rows": 1, "size": 9, "sha256": "4423205f43a82bda79a455b04a21fd45677e9bd52e062466c955c23a58040339", "options": "44136fa3", "pattern": "201c9d42", "modified": "1798888428047547063:1798888428047547063"}], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": "shop.mirror", "write": "append", "location": {"table": "events", "schema": "raw", "database": "rerail"}}]}', NULL, NULL);
INSERT INTO rerail_data.runs VALUES (59, 1, 8, 8, 'shop.copy as out.copy', NULL, 36, '2027-01-02 11:13:48.363005+00', true, 'c22d01be8fff1d92f193334bbcb2b31e', '{"memory": {"schemas": ["out", "raw"]}, "columns of shop.copy": "443d024e32f83463"}', '{"files": [], "notes": [], "result": null, "outputs": [{"file": null, "rows": {"deleted": 0, "updated": 0, "inserted": 1}, "track": "shop.mirror", "write": "append", "location": {"table": "copy", "schema": "out", "database": "rerail"}}]}', NULL, NULL);


INSERT INTO rerail_data.schemas VALUES ('raw');
INSERT INTO rerail_data.schemas VALUES ('out');


SELECT pg_catalog.setval('rerail_data.datasets_id_seq', 15, true);


SELECT pg_catalog.setval('rerail_data.ticks', 37, true);


ALTER TABLE ONLY rerail_data.datasets
    ADD CONSTRAINT datasets_name_kind_scope_key UNIQUE (name, kind, scope);


ALTER TABLE ONLY rerail_data.datasets
    ADD CONSTRAINT datasets_pkey PRIMARY KEY (id);


ALTER TABLE ONLY rerail_data.expired_rows
    ADD CONSTRAINT expired_rows_pkey PRIMARY KEY (dataset_id, digest);


ALTER TABLE ONLY rerail_data.expiries
    ADD CONSTRAINT expiries_pkey PRIMARY KEY (step_id, dataset_id);


ALTER TABLE ONLY rerail_data.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (dataset_id, load_id, path);


ALTER TABLE ONLY rerail_data.guests
    ADD CONSTRAINT guests_pkey PRIMARY KEY (execution_id);


ALTER TABLE ONLY rerail_data.loads
    ADD CONSTRAINT loads_pkey PRIMARY KEY (id);


ALTER TABLE ONLY rerail_data.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (number);


ALTER TABLE ONLY rerail_data.owner
    ADD CONSTRAINT owner_is_only_one_key UNIQUE (is_only_one);


ALTER TABLE ONLY rerail_data.reads
    ADD CONSTRAINT reads_pkey PRIMARY KEY (step_id, dataset_id);


ALTER TABLE ONLY rerail_data.recreated_views
    ADD CONSTRAINT recreated_views_pkey PRIMARY KEY (name);


ALTER TABLE ONLY rerail_data.retired_heaps
    ADD CONSTRAINT retired_heaps_pkey PRIMARY KEY (id);


ALTER TABLE ONLY rerail_data.retired_heaps
    ADD CONSTRAINT retired_heaps_undoes_key UNIQUE (undoes);


ALTER TABLE ONLY rerail_data.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (step_id);


ALTER TABLE ONLY rerail_data.schemas
    ADD CONSTRAINT schemas_pkey PRIMARY KEY (name);


CREATE INDEX expiries_by_dataset ON rerail_data.expiries USING btree (dataset_id, tick);


CREATE INDEX heap_2_846b67a0891c ON rerail_data.heap_2 USING btree (_rerail_load) WHERE (_rerail_load > 2);


CREATE INDEX heap_3_846b67a0891c ON rerail_data.heap_3 USING btree (_rerail_load) WHERE (_rerail_load > 3);


CREATE INDEX heap_6_846b67a0891c ON rerail_data.heap_6 USING btree (_rerail_load) WHERE (_rerail_load > 6);


CREATE INDEX heap_7_846b67a0891c ON rerail_data.heap_7 USING btree (_rerail_load) WHERE (_rerail_load > 7);


CREATE INDEX loads_by_dataset ON rerail_data.loads USING btree (dataset_id, id);


CREATE INDEX loads_by_path ON rerail_data.loads USING btree (((file ->> 'path'::text)), id) WHERE (file IS NOT NULL);


CREATE INDEX loads_by_step ON rerail_data.loads USING btree (step_id);


CREATE INDEX loads_tainted ON rerail_data.loads USING btree (dataset_id) WHERE ((tainted_by IS NOT NULL) AND (undone_tick IS NULL));


CREATE INDEX reads_by_dataset ON rerail_data.reads USING btree (dataset_id, "position");


CREATE INDEX retired_heaps_by_dataset ON rerail_data.retired_heaps USING btree (dataset_id);


CREATE INDEX runs_by_execution ON rerail_data.runs USING btree (execution_id);


CREATE INDEX runs_standing ON rerail_data.runs USING btree (stage, changed, tick) WHERE (undone_by IS NULL);


CREATE INDEX runs_tainted ON rerail_data.runs USING btree (stage) WHERE ((tainted_by IS NOT NULL) AND (undone_by IS NULL));


