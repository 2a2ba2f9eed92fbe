--
-- PostgreSQL database dump
--


-- Dumped from database version 15.20 (Debian 15.20-0+deb12u1)
-- Dumped by pg_dump version 15.20 (Debian 15.20-0+deb12u1)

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

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: alembic_version; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);


--
-- Name: changes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.changes (
    cluster text NOT NULL COLLATE pg_catalog."C",
    generation bigint NOT NULL,
    names json NOT NULL,
    created_at double precision NOT NULL
);


--
-- Name: claims; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.claims (
    machine text NOT NULL COLLATE pg_catalog."C",
    node text NOT NULL COLLATE pg_catalog."C",
    machine_set text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL,
    leaving boolean NOT NULL,
    move text COLLATE pg_catalog."C",
    start text COLLATE pg_catalog."C",
    exclusive boolean NOT NULL,
    resources json NOT NULL,
    extra_specs json NOT NULL,
    boot json,
    take_running boolean NOT NULL,
    owns_power boolean NOT NULL,
    running_since double precision,
    ready_at double precision,
    stayed_at double precision,
    error json
);


--
-- Name: clusters; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.clusters (
    name text NOT NULL COLLATE pg_catalog."C",
    generation bigint NOT NULL,
    reconciled bigint NOT NULL,
    autoscale_at double precision,
    remediation_halt text,
    violations json
);


--
-- Name: counters; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.counters (
    name text NOT NULL COLLATE pg_catalog."C",
    value bigint NOT NULL
);


--
-- Name: credentials; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.credentials (
    name text NOT NULL COLLATE pg_catalog."C",
    username text NOT NULL,
    secret text
);


--
-- Name: dead_letters; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.dead_letters (
    id bigint NOT NULL,
    task text,
    task_id text,
    queue text,
    reason text,
    body text NOT NULL,
    received_at double precision NOT NULL
);


--
-- Name: dead_letters_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.dead_letters_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: dead_letters_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.dead_letters_id_seq OWNED BY public.dead_letters.id;


--
-- Name: definitions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.definitions (
    kind text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    spec json NOT NULL
);


--
-- Name: events; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.events (
    number bigint NOT NULL,
    sequence bigint,
    id text NOT NULL,
    type text NOT NULL,
    subject text NOT NULL,
    operation text,
    data json NOT NULL,
    created_at double precision NOT NULL
);


--
-- Name: events_number_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.events_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: events_number_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.events_number_seq OWNED BY public.events.number;


--
-- Name: leases; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.leases (
    key text NOT NULL COLLATE pg_catalog."C",
    token bigint NOT NULL,
    holder text,
    expires_at double precision NOT NULL,
    lost_by text
);


--
-- Name: logins; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.logins (
    origin text NOT NULL COLLATE pg_catalog."C",
    credential text NOT NULL COLLATE pg_catalog."C",
    attempt text NOT NULL,
    refused boolean NOT NULL,
    expires_at double precision NOT NULL
);


--
-- Name: machine_sets; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.machine_sets (
    name text NOT NULL COLLATE pg_catalog."C",
    cluster text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    spec json NOT NULL,
    replicas integer NOT NULL,
    flavor text NOT NULL COLLATE pg_catalog."C",
    policy text NOT NULL COLLATE pg_catalog."C",
    groups jsonb NOT NULL,
    deleting boolean NOT NULL,
    ready boolean NOT NULL,
    suspended boolean NOT NULL,
    remove json,
    reason json,
    solution json
);


--
-- Name: machines; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.machines (
    name text NOT NULL COLLATE pg_catalog."C",
    machine_set text NOT NULL COLLATE pg_catalog."C",
    cluster text NOT NULL COLLATE pg_catalog."C",
    stopping boolean NOT NULL,
    failed_starts integer NOT NULL,
    joined jsonb
);


--
-- Name: node_groups; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.node_groups (
    name text NOT NULL COLLATE pg_catalog."C",
    cluster text NOT NULL COLLATE pg_catalog."C",
    spec json NOT NULL,
    target_size integer NOT NULL,
    reason text,
    auto_provisioned boolean NOT NULL,
    shape json,
    upcoming boolean NOT NULL,
    creation text COLLATE pg_catalog."C",
    failures integer NOT NULL,
    failed_at double precision,
    backoff_cause text,
    backoff_until double precision
);


--
-- Name: nodes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.nodes (
    name text NOT NULL COLLATE pg_catalog."C",
    cluster text NOT NULL COLLATE pg_catalog."C",
    spec json NOT NULL,
    labels jsonb NOT NULL,
    macs jsonb NOT NULL,
    watts integer NOT NULL,
    credential text COLLATE pg_catalog."C",
    bmc_origin text COLLATE pg_catalog."C",
    bmc_path text COLLATE pg_catalog."C",
    hardware jsonb,
    maintenance boolean NOT NULL,
    maintenance_reason text,
    draining boolean NOT NULL,
    fault_code text,
    fault_message text,
    wanted text,
    observed text,
    observed_at double precision,
    on_since double precision,
    down_since double precision,
    fenced boolean NOT NULL,
    in_flight text,
    in_flight_until double precision,
    revision bigint NOT NULL,
    restores integer NOT NULL,
    ours boolean NOT NULL,
    boot_set boolean NOT NULL,
    media_set boolean NOT NULL,
    disrupted_by text COLLATE pg_catalog."C",
    node_group text COLLATE pg_catalog."C",
    closed boolean NOT NULL,
    idle_since double precision,
    spared_by text COLLATE pg_catalog."C",
    spared_at double precision
);


--
-- Name: operations; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.operations (
    number bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL,
    target text NOT NULL COLLATE pg_catalog."C",
    lane text NOT NULL COLLATE pg_catalog."C",
    args json NOT NULL,
    parent text COLLATE pg_catalog."C",
    requested_by text,
    routine boolean NOT NULL,
    state text NOT NULL,
    step json,
    waiting_for text,
    waiting_since double precision,
    cancelling boolean NOT NULL,
    attempts integer NOT NULL,
    worker text,
    held boolean NOT NULL,
    due_at double precision,
    published_at double precision,
    sent integer NOT NULL,
    result json,
    error json,
    created_at double precision NOT NULL,
    finished_at double precision
);


--
-- Name: operations_number_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.operations_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: operations_number_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.operations_number_seq OWNED BY public.operations.number;


--
-- Name: power_starts; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.power_starts (
    number bigint NOT NULL,
    domain text NOT NULL COLLATE pg_catalog."C",
    node text NOT NULL COLLATE pg_catalog."C",
    started_at double precision NOT NULL
);


--
-- Name: power_starts_number_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.power_starts_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: power_starts_number_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.power_starts_number_seq OWNED BY public.power_starts.number;


--
-- Name: replies; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.replies (
    key text NOT NULL COLLATE pg_catalog."C",
    digest text NOT NULL,
    status integer NOT NULL,
    body text NOT NULL,
    created_at double precision NOT NULL
);


--
-- Name: savings; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.savings (
    node_group text NOT NULL COLLATE pg_catalog."C",
    node_seconds double precision NOT NULL,
    watt_seconds double precision NOT NULL
);


--
-- Name: schedules; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.schedules (
    name text NOT NULL COLLATE pg_catalog."C",
    last_slot_at double precision NOT NULL
);


--
-- Name: tallies; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tallies (
    name text NOT NULL COLLATE pg_catalog."C",
    first text NOT NULL COLLATE pg_catalog."C",
    second text NOT NULL COLLATE pg_catalog."C",
    value double precision NOT NULL
);


--
-- Name: tokens; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.tokens (
    name text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL,
    digest text NOT NULL COLLATE pg_catalog."C",
    created_at double precision NOT NULL,
    revoked_at double precision
);


--
-- Name: usage; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.usage (
    node text NOT NULL COLLATE pg_catalog."C",
    resource text NOT NULL COLLATE pg_catalog."C",
    used bigint NOT NULL,
    capacity bigint NOT NULL,
    CONSTRAINT not_over_committed CHECK (((used >= 0) AND (used <= capacity)))
);


--
-- Name: workers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.workers (
    name text NOT NULL COLLATE pg_catalog."C",
    queues json NOT NULL,
    version text NOT NULL,
    started_at double precision NOT NULL,
    seen_at double precision NOT NULL
);


--
-- Name: dead_letters id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.dead_letters ALTER COLUMN id SET DEFAULT nextval('public.dead_letters_id_seq'::regclass);


--
-- Name: events number; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events ALTER COLUMN number SET DEFAULT nextval('public.events_number_seq'::regclass);


--
-- Name: operations number; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.operations ALTER COLUMN number SET DEFAULT nextval('public.operations_number_seq'::regclass);


--
-- Name: power_starts number; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.power_starts ALTER COLUMN number SET DEFAULT nextval('public.power_starts_number_seq'::regclass);


--
-- Data for Name: alembic_version; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.alembic_version (version_num) FROM stdin;
0001
\.


--
-- Data for Name: changes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.changes (cluster, generation, names, created_at) FROM stdin;
power-queued	1	{"Node": ["power-queued-1"]}	1798204388.806464
power-intent	1	{"Node": ["power-intent-1"]}	1798204388.874951
power-intent	2	{"Node": ["power-intent-1"]}	1798204389.18773
power-sent	1	{"Node": ["power-sent-1"]}	1798204389.214741
power-sent	2	{"Node": ["power-sent-1"]}	1798204389.29138
power-fallen-back	1	{"Node": ["power-fallen-back-1"]}	1798204389.338396
power-fallen-back	2	{"Node": ["power-fallen-back-1"]}	1798204389.39001
power-second-half	1	{"Node": ["power-second-half-1"]}	1798204389.437858
power-second-half	2	{"Node": ["power-second-half-1"]}	1798204389.5262
start-queued	1	{"Node": ["start-queued-1"]}	1798204389.571835
start-queued	2	{"MachineSet": ["start-queued"]}	1798204389.647553
start-queued	3	{"Machine": ["start-queued-0"]}	1798204389.726988
start-intent	1	{"Node": ["start-intent-1"]}	1798204389.778201
start-intent	2	{"MachineSet": ["start-intent"]}	1798204389.801501
start-intent	3	{"Machine": ["start-intent-0"]}	1798204389.850266
start-intent	4	{"Node": ["start-intent-1"]}	1798204389.911036
start-sent	1	{"Node": ["start-sent-1"]}	1798204389.962898
start-sent	2	{"MachineSet": ["start-sent"]}	1798204390.097093
start-sent	3	{"Machine": ["start-sent-0"]}	1798204390.155541
start-sent	4	{"Node": ["start-sent-1"]}	1798204390.209723
start-running-queued	1	{"Node": ["start-running-queued-1"]}	1798204390.283569
start-running-queued	2	{"MachineSet": ["start-running-queued"]}	1798204390.317861
start-running-queued	3	{"Machine": ["start-running-queued-0"]}	1798204390.354886
start-running-intent	1	{"Node": ["start-running-intent-1"]}	1798204390.408281
start-running-intent	2	{"MachineSet": ["start-running-intent"]}	1798204390.433978
start-running-intent	3	{"Machine": ["start-running-intent-0"]}	1798204390.475096
start-running-intent	4	{"Node": ["start-running-intent-1"]}	1798204390.51175
start-running-sent	1	{"Node": ["start-running-sent-1"]}	1798204390.547861
start-running-sent	2	{"MachineSet": ["start-running-sent"]}	1798204390.56871
start-running-sent	3	{"Machine": ["start-running-sent-0"]}	1798204390.630627
start-running-sent	4	{"Node": ["start-running-sent-1"]}	1798204390.670194
start-running-fallen-back	1	{"Node": ["start-running-fallen-back-1"]}	1798204390.715066
start-running-fallen-back	2	{"MachineSet": ["start-running-fallen-back"]}	1798204390.74086
start-running-fallen-back	3	{"Machine": ["start-running-fallen-back-0"]}	1798204390.768476
start-running-fallen-back	4	{"Node": ["start-running-fallen-back-1"]}	1798204390.800499
start-running-second-half	1	{"Node": ["start-running-second-half-1"]}	1798204390.86576
start-running-second-half	2	{"MachineSet": ["start-running-second-half"]}	1798204390.897716
start-running-second-half	3	{"Machine": ["start-running-second-half-0"]}	1798204390.930812
start-running-second-half	4	{"Node": ["start-running-second-half-1"]}	1798204390.958776
stop-queued	1	{"Node": ["stop-queued-1"]}	1798204391.011833
stop-queued	2	{"MachineSet": ["stop-queued"]}	1798204391.042729
stop-queued	3	{"Machine": ["stop-queued-0"]}	1798204391.078991
stop-queued	4	{"Node": ["stop-queued-1"]}	1798204391.134648
stop-queued	5	{"MachineSet": ["stop-queued"]}	1798204391.18879
stop-queued	6	{"Machine": ["stop-queued-0"]}	1798204391.230148
stop-intent	1	{"Node": ["stop-intent-1"]}	1798204391.256548
stop-intent	2	{"MachineSet": ["stop-intent"]}	1798204391.271531
stop-intent	3	{"Machine": ["stop-intent-0"]}	1798204391.297234
stop-intent	4	{"Node": ["stop-intent-1"]}	1798204391.33862
stop-intent	5	{"MachineSet": ["stop-intent"]}	1798204391.376991
stop-intent	6	{"Machine": ["stop-intent-0"]}	1798204391.40317
stop-sent	1	{"Node": ["stop-sent-1"]}	1798204391.488824
stop-sent	2	{"MachineSet": ["stop-sent"]}	1798204391.508028
stop-sent	3	{"Machine": ["stop-sent-0"]}	1798204391.536857
stop-sent	4	{"Node": ["stop-sent-1"]}	1798204391.570225
stop-sent	5	{"MachineSet": ["stop-sent"]}	1798204391.61815
stop-sent	6	{"Machine": ["stop-sent-0"]}	1798204391.687024
stop-fallen-back	1	{"Node": ["stop-fallen-back-1"]}	1798204391.779332
stop-fallen-back	2	{"MachineSet": ["stop-fallen-back"]}	1798204391.801899
stop-fallen-back	3	{"Machine": ["stop-fallen-back-0"]}	1798204391.827435
stop-fallen-back	4	{"Node": ["stop-fallen-back-1"]}	1798204391.897857
stop-fallen-back	5	{"MachineSet": ["stop-fallen-back"]}	1798204391.966147
stop-fallen-back	6	{"Machine": ["stop-fallen-back-0"]}	1798204392.008214
enlist-queued	1	{"Node": ["enlist-queued-1"]}	1798204392.107869
enlist-queued	2	{"NodeGroup": ["enlist-queued"]}	1798204392.14149
enlist-queued	3	{"NodeGroup": ["enlist-queued"]}	1798204392.230567
enlist-queued	4	{"Node": ["enlist-queued-1"]}	1798204392.299463
enlist-intent	1	{"Node": ["enlist-intent-1"]}	1798204392.361973
enlist-intent	2	{"NodeGroup": ["enlist-intent"]}	1798204392.389526
enlist-intent	3	{"NodeGroup": ["enlist-intent"]}	1798204392.47912
enlist-intent	4	{"Node": ["enlist-intent-1"]}	1798204392.533016
enlist-intent	5	{"Node": ["enlist-intent-1"]}	1798204392.579032
enlist-sent	1	{"Node": ["enlist-sent-1"]}	1798204392.61304
enlist-sent	2	{"NodeGroup": ["enlist-sent"]}	1798204392.638839
enlist-sent	3	{"NodeGroup": ["enlist-sent"]}	1798204392.707269
enlist-sent	4	{"Node": ["enlist-sent-1"]}	1798204392.777151
enlist-sent	5	{"Node": ["enlist-sent-1"]}	1798204392.808726
retire-queued	1	{"Node": ["retire-queued-1"]}	1798204392.877556
retire-queued	2	{"NodeGroup": ["retire-queued"]}	1798204392.900845
retire-queued	3	{"NodeGroup": ["retire-queued"]}	1798204392.965424
retire-queued	4	{"Node": ["retire-queued-1"]}	1798204393.01794
retire-queued	5	{"Node": ["retire-queued-1"]}	1798204393.041229
retire-queued	7	{"Node": ["retire-queued-1"]}	1798204393.17778
retire-intent	5	{"Node": ["retire-intent-1"]}	1798204393.446848
retire-intent	7	{"Node": ["retire-intent-1"]}	1798204393.568365
retire-sent	1	{"Node": ["retire-sent-1"]}	1798204393.620363
retire-sent	5	{"Node": ["retire-sent-1"]}	1798204393.799021
retire-fallen-back	5	{"Node": ["retire-fallen-back-1"]}	1798204394.107203
retire-fallen-back	7	{"Node": ["retire-fallen-back-1"]}	1798204394.217715
reprovision-queued	4	{"Node": ["reprovision-queued-1"]}	1798204394.443734
reprovision-intent	1	{"Node": ["reprovision-intent-1"]}	1798204394.550176
reprovision-intent	2	{"MachineSet": ["reprovision-intent"]}	1798204394.575036
reprovision-sent	1	{"Node": ["reprovision-sent-1"]}	1798204394.729206
reprovision-sent	2	{"MachineSet": ["reprovision-sent"]}	1798204394.747337
reprovision-sent	3	{"Machine": ["reprovision-sent-0"]}	1798204394.778204
reprovision-fallen-back	1	{"Node": ["reprovision-fallen-back-1"]}	1798204394.93329
reprovision-fallen-back	2	{"MachineSet": ["reprovision-fallen-back"]}	1798204394.954921
reprovision-fallen-back	4	{"Node": ["reprovision-fallen-back-1"]}	1798204395.035139
release	3	{"Machine": ["release-0"]}	1798204396.479981
release	4	{"Node": ["release-1"]}	1798204396.532321
resize	1	{"Node": ["resize-1"]}	1798204396.63367
resize	2	{"NodeGroup": ["resize"]}	1798204396.665727
reconcile	1	{"MachineSet": ["reconcile"]}	1798204396.760172
reconcile	2	{"Machine": ["reconcile-0"]}	1798204396.784742
reconcile	3	{"Node": ["reconcile-1"]}	1798204396.824421
move-queued	1	{"Node": ["move-queued-1", "move-queued-2"]}	1798204397.782313
move-queued	3	{"Machine": ["move-queued-0"]}	1798204397.83412
drain-queued	3	{"Machine": ["drain-queued-0"]}	1798204398.722661
rebalance-moving	2	{"MachineSet": ["rebalance-moving"]}	1798204400.253119
replace-reading	4	{"Node": ["replace-reading-1"]}	1798204400.758696
replace-released	2	{"MachineSet": ["replace-released"]}	1798204400.928406
retire-queued	6	{"NodeGroup": ["retire-queued"]}	1798204393.11427
retire-intent	1	{"Node": ["retire-intent-1"]}	1798204393.242951
retire-intent	4	{"Node": ["retire-intent-1"]}	1798204393.424549
retire-intent	6	{"NodeGroup": ["retire-intent"]}	1798204393.507777
retire-sent	2	{"NodeGroup": ["retire-sent"]}	1798204393.653894
retire-sent	3	{"NodeGroup": ["retire-sent"]}	1798204393.741016
retire-sent	4	{"Node": ["retire-sent-1"]}	1798204393.778023
retire-sent	6	{"NodeGroup": ["retire-sent"]}	1798204393.858442
retire-sent	7	{"Node": ["retire-sent-1"]}	1798204393.895069
reprovision-second-half	3	{"Machine": ["reprovision-second-half-0"]}	1798204395.363624
reboot-arrived	1	{"Node": ["reboot-arrived-1"]}	1798204395.622549
reboot-arrived	2	{"Node": ["reboot-arrived-1"]}	1798204395.672837
cancelling	1	{"Node": ["cancelling-1"]}	1798204395.698134
rolling	3	{"Machine": ["rolling-0", "rolling-1"]}	1798204395.882345
rolling	5	{"Node": ["rolling-1"]}	1798204395.934049
start-shared	2	{"MachineSet": ["start-shared"]}	1798204396.107516
start-shared	4	{"Node": ["start-shared-1"]}	1798204396.168376
discover	1	{"Node": ["discover-1"]}	1798204396.279749
release	5	{"MachineSet": ["release"]}	1798204396.603738
cancelling	3	{"AffinityGroup": ["membership"]}	1798204396.944044
discover	2	{"AffinityGroup": ["membership"]}	1798204396.944221
enlist-intent	6	{"AffinityGroup": ["membership"]}	1798204396.944378
enlist-queued	5	{"AffinityGroup": ["membership"]}	1798204396.94454
enlist-sent	6	{"AffinityGroup": ["membership"]}	1798204396.944693
inspect	2	{"AffinityGroup": ["membership"]}	1798204396.944906
membership	2	{"AffinityGroup": ["membership"], "MachineSet": ["membership"]}	1798204396.945098
place	3	{"AffinityGroup": ["membership"]}	1798204396.945251
power-fallen-back	3	{"AffinityGroup": ["membership"]}	1798204396.945452
power-intent	3	{"AffinityGroup": ["membership"]}	1798204396.945601
power-queued	2	{"AffinityGroup": ["membership"]}	1798204396.945745
power-second-half	3	{"AffinityGroup": ["membership"]}	1798204396.945887
power-sent	3	{"AffinityGroup": ["membership"]}	1798204396.946029
reboot-arrived	3	{"AffinityGroup": ["membership"]}	1798204396.946218
reconcile	4	{"AffinityGroup": ["membership"]}	1798204396.946366
release	6	{"AffinityGroup": ["membership"]}	1798204396.946508
reprovision-fallen-back	5	{"AffinityGroup": ["membership"]}	1798204396.946649
reprovision-intent	5	{"AffinityGroup": ["membership"]}	1798204396.9468
reprovision-queued	5	{"AffinityGroup": ["membership"]}	1798204396.946944
reprovision-second-half	5	{"AffinityGroup": ["membership"]}	1798204396.949438
reprovision-sent	5	{"AffinityGroup": ["membership"]}	1798204396.950217
resize	4	{"AffinityGroup": ["membership"]}	1798204396.951489
retire-fallen-back	8	{"AffinityGroup": ["membership"]}	1798204396.951661
retire-intent	8	{"AffinityGroup": ["membership"]}	1798204396.951813
retire-queued	8	{"AffinityGroup": ["membership"]}	1798204396.951996
retire-sent	8	{"AffinityGroup": ["membership"]}	1798204396.952388
rolling	6	{"AffinityGroup": ["membership"]}	1798204396.953
start-intent	5	{"AffinityGroup": ["membership"]}	1798204396.95463
start-queued	4	{"AffinityGroup": ["membership"]}	1798204396.954807
start-running-fallen-back	5	{"AffinityGroup": ["membership"]}	1798204396.954963
start-running-intent	5	{"AffinityGroup": ["membership"]}	1798204396.95525
start-running-queued	4	{"AffinityGroup": ["membership"]}	1798204396.955501
start-running-second-half	5	{"AffinityGroup": ["membership"]}	1798204396.955651
start-running-sent	5	{"AffinityGroup": ["membership"]}	1798204396.955842
start-sent	5	{"AffinityGroup": ["membership"]}	1798204396.956001
start-shared	5	{"AffinityGroup": ["membership"]}	1798204396.956148
stop-fallen-back	7	{"AffinityGroup": ["membership"]}	1798204396.956294
stop-intent	7	{"AffinityGroup": ["membership"]}	1798204396.956436
stop-queued	7	{"AffinityGroup": ["membership"]}	1798204396.956578
stop-sent	7	{"AffinityGroup": ["membership"]}	1798204396.956719
membership	3	{"Machine": ["membership-0", "membership-1"]}	1798204397.354258
move-starting	2	{"MachineSet": ["move-starting"]}	1798204397.974495
move-starting	3	{"Machine": ["move-starting-0"]}	1798204397.990268
move-stopping	1	{"Node": ["move-stopping-1", "move-stopping-2"]}	1798204398.223191
move-stopping	4	{"Node": ["move-stopping-1"]}	1798204398.317552
drain-stuck	4	{"Node": ["drain-stuck-2"]}	1798204399.499564
drain-stuck	6	{"Node": ["drain-stuck-1", "drain-stuck-2"]}	1798204399.571725
drain-stuck	7	{"Machine": ["drain-stuck-0"]}	1798204399.687761
rebalance-moving	8	{"Node": ["rebalance-moving-3"]}	1798204400.609725
compact	1	{"Node": ["compact-1", "compact-2"]}	1798204401.117099
compact	2	{"NodeGroup": ["compact"], "MachineSet": ["compact"]}	1798204401.142388
provision	1	{"Node": ["provision-1"]}	1798204401.691177
reboot-staggered	4	{"Node": ["reboot-staggered-2"]}	1798204403.276333
retrying	1	{"Node": ["retrying-1"]}	1798204403.320677
retire-intent	2	{"NodeGroup": ["retire-intent"]}	1798204393.273152
retire-fallen-back	1	{"Node": ["retire-fallen-back-1"]}	1798204393.969726
retire-fallen-back	2	{"NodeGroup": ["retire-fallen-back"]}	1798204393.988556
retire-fallen-back	3	{"NodeGroup": ["retire-fallen-back"]}	1798204394.055683
retire-fallen-back	4	{"Node": ["retire-fallen-back-1"]}	1798204394.086824
retire-fallen-back	6	{"NodeGroup": ["retire-fallen-back"]}	1798204394.177765
reprovision-intent	3	{"Machine": ["reprovision-intent-0"]}	1798204394.597985
reprovision-sent	4	{"Node": ["reprovision-sent-1"]}	1798204394.816851
reprovision-fallen-back	3	{"Machine": ["reprovision-fallen-back-0"]}	1798204394.98861
reprovision-second-half	4	{"Node": ["reprovision-second-half-1"]}	1798204395.44139
cancelling	2	{"Node": ["cancelling-1"]}	1798204395.780528
rolling	2	{"MachineSet": ["rolling"]}	1798204395.837963
membership	4	{"Node": ["membership-1"]}	1798204397.481153
membership	5	{"Node": ["membership-2"]}	1798204397.491264
membership	6	{"Machine": ["membership-0"]}	1798204397.592145
adopt	1	{"Node": ["adopt-1"]}	1798204397.667426
adopt	2	{"MachineSet": ["adopt"]}	1798204397.69056
move-stopping	6	{"Node": ["move-stopping-2"]}	1798204398.462656
move-stopping	7	{"Machine": ["move-stopping-0"]}	1798204398.503004
drain-queued	1	{"Node": ["drain-queued-1", "drain-queued-2"]}	1798204398.66289
drain-queued	2	{"MachineSet": ["drain-queued"]}	1798204398.691472
drain-budget	5	{"Node": ["drain-budget-2"]}	1798204399.118452
drain-stuck	1	{"Node": ["drain-stuck-1", "drain-stuck-2", "drain-stuck-3"]}	1798204399.397602
drain-stuck	2	{"MachineSet": ["drain-stuck"]}	1798204399.416901
rebalance-queued	4	{"Node": ["rebalance-queued-2"]}	1798204399.999716
rebalance-moving	1	{"Node": ["rebalance-moving-1", "rebalance-moving-2", "rebalance-moving-3"]}	1798204400.230816
rebalance-moving	4	{"Node": ["rebalance-moving-2"]}	1798204400.33017
provision	2	{"MachineSet": ["provision"]}	1798204401.739571
retire-intent	3	{"NodeGroup": ["retire-intent"]}	1798204393.381263
reprovision-queued	1	{"Node": ["reprovision-queued-1"]}	1798204394.317627
reprovision-queued	2	{"MachineSet": ["reprovision-queued"]}	1798204394.33958
reprovision-queued	3	{"Machine": ["reprovision-queued-0"]}	1798204394.380953
reprovision-intent	4	{"Node": ["reprovision-intent-1"]}	1798204394.624703
reprovision-second-half	1	{"Node": ["reprovision-second-half-1"]}	1798204395.257148
reprovision-second-half	2	{"MachineSet": ["reprovision-second-half"]}	1798204395.3168
rolling	1	{"Node": ["rolling-1", "rolling-2"]}	1798204395.817181
rolling	4	{"Node": ["rolling-2"]}	1798204395.929528
start-shared	1	{"Node": ["start-shared-1"]}	1798204396.07804
start-shared	3	{"Machine": ["start-shared-0", "start-shared-1"]}	1798204396.134871
inspect	1	{"Node": ["inspect-1"]}	1798204396.213034
release	1	{"Node": ["release-1"]}	1798204396.420808
release	2	{"MachineSet": ["release"]}	1798204396.444678
reboot-staggered	1	{"Node": ["reboot-staggered-1", "reboot-staggered-2"]}	1798204402.58298
place	1	{"Node": ["place-1"]}	1798204396.337238
place	2	{"MachineSet": ["place"]}	1798204396.378991
resize	3	{"NodeGroup": ["resize"]}	1798204396.73299
membership	1	{"Node": ["membership-1", "membership-2"]}	1798204396.865424
move-queued	2	{"MachineSet": ["move-queued"]}	1798204397.807411
move-queued	4	{"Node": ["move-queued-1"]}	1798204397.874644
move-starting	1	{"Node": ["move-starting-1", "move-starting-2"]}	1798204397.951412
move-starting	4	{"Node": ["move-starting-1"]}	1798204398.015771
move-starting	5	{"Machine": ["move-starting-0"]}	1798204398.113883
move-starting	6	{"Node": ["move-starting-2"]}	1798204398.170674
move-stopping	2	{"MachineSet": ["move-stopping"]}	1798204398.248743
move-stopping	3	{"Machine": ["move-stopping-0"]}	1798204398.279311
move-stopping	5	{"Machine": ["move-stopping-0"]}	1798204398.405923
drain-queued	4	{"Node": ["drain-queued-1"]}	1798204398.765234
drain-queued	5	{"Node": ["drain-queued-1"]}	1798204398.857532
drain-budget	1	{"Node": ["drain-budget-1", "drain-budget-2", "drain-budget-3"]}	1798204398.927119
drain-budget	2	{"MachineSet": ["drain-budget"]}	1798204398.965295
drain-budget	3	{"Machine": ["drain-budget-0", "drain-budget-1"]}	1798204399.034398
drain-budget	4	{"Node": ["drain-budget-1"]}	1798204399.111307
drain-budget	6	{"Node": ["drain-budget-2"]}	1798204399.290989
drain-budget	7	{"Machine": ["drain-budget-1"]}	1798204399.341902
drain-stuck	3	{"Machine": ["drain-stuck-0", "drain-stuck-1"]}	1798204399.439014
drain-stuck	5	{"Node": ["drain-stuck-1"]}	1798204399.508741
drain-stuck	8	{"Node": ["drain-stuck-3"]}	1798204399.769856
rebalance-queued	1	{"Node": ["rebalance-queued-1", "rebalance-queued-2", "rebalance-queued-3"]}	1798204399.865876
rebalance-queued	2	{"MachineSet": ["rebalance-queued"]}	1798204399.895323
rebalance-queued	3	{"Machine": ["rebalance-queued-0", "rebalance-queued-1"]}	1798204399.926057
rebalance-queued	5	{"Node": ["rebalance-queued-1"]}	1798204400.006939
rebalance-queued	6	{"MachineSet": ["rebalance-queued"]}	1798204400.094213
rebalance-moving	3	{"Machine": ["rebalance-moving-0", "rebalance-moving-1"]}	1798204400.288374
rebalance-moving	5	{"Node": ["rebalance-moving-1"]}	1798204400.33981
rebalance-moving	6	{"MachineSet": ["rebalance-moving"]}	1798204400.442311
rebalance-moving	7	{"Machine": ["rebalance-moving-0"]}	1798204400.549192
replace-reading	1	{"Node": ["replace-reading-1", "replace-reading-2"]}	1798204400.665149
replace-reading	2	{"MachineSet": ["replace-reading"]}	1798204400.687963
replace-reading	3	{"Machine": ["replace-reading-0"]}	1798204400.723536
replace-released	1	{"Node": ["replace-released-1", "replace-released-2"]}	1798204400.900651
replace-released	3	{"Machine": ["replace-released-0"]}	1798204400.952974
replace-released	4	{"Node": ["replace-released-1"]}	1798204400.978983
replace-released	5	{"Node": ["replace-released-1"], "Machine": ["replace-released-0"]}	1798204401.078339
compact	3	{"Node": ["compact-1", "compact-2"], "NodeGroup": ["compact"]}	1798204401.174964
compact	4	{"Machine": ["compact-0", "compact-1", "compact-2", "compact-3", "compact-4"]}	1798204401.185301
compact	5	{"Node": ["compact-1"]}	1798204401.245966
compact	6	{"Node": ["compact-2"]}	1798204401.253814
compact	7	{"MachineSet": ["compact"]}	1798204401.453854
compact	8	{"Machine": ["compact-0", "compact-1", "compact-2"]}	1798204401.481982
compact	9	{"NodeGroup": ["compact"], "MachineSet": ["compact"]}	1798204401.544584
compact	10	{"Machine": ["compact-3"]}	1798204401.604149
provision	3	{"NodeGroup": ["auto-0595da0c"], "Node": ["provision-1"]}	1798204401.813588
provision	4	{"Machine": ["provision-0"]}	1798204401.82805
solve	1	{"Node": ["solve-1", "solve-2", "solve-3"]}	1798204401.908607
adopt	3	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.010734
cancelling	4	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.011125
compact	11	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.011446
discover	3	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.011724
drain-budget	8	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.011994
drain-queued	6	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.012321
drain-stuck	9	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.012541
enlist-intent	7	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.012746
enlist-queued	6	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.012948
enlist-sent	7	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.01315
inspect	3	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.013478
membership	7	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.013643
move-queued	5	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.013794
move-starting	7	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.01394
move-stopping	8	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.01408
place	4	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.014221
power-fallen-back	4	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.014363
power-intent	4	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.014517
power-queued	3	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.014659
power-second-half	4	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.014798
power-sent	4	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.014941
provision	5	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.015133
rebalance-moving	9	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.015594
rebalance-queued	7	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.015831
reboot-arrived	4	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.016058
reconcile	5	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.016315
release	7	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.01658
replace-reading	5	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.016915
replace-released	6	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.017182
reprovision-fallen-back	6	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.017485
reprovision-intent	6	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.017741
reprovision-queued	6	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.018037
reprovision-second-half	6	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.01836
reprovision-sent	6	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.018558
resize	5	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.018745
retire-fallen-back	9	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.018941
retire-intent	9	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.019166
retire-queued	9	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.019416
retire-sent	9	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.019659
rolling	7	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.019904
solve	2	{"AffinityGroup": ["solve-rack", "solve-row"], "MachineSet": ["solve"]}	1798204402.020145
start-intent	6	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.020392
start-queued	5	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.020638
start-running-fallen-back	6	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.0209
start-running-intent	6	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.021198
start-running-queued	5	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.021415
start-running-second-half	6	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.021742
start-running-sent	6	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.02197
start-sent	6	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.022131
start-shared	6	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.02228
stop-fallen-back	8	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.022429
stop-intent	8	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.022582
stop-queued	8	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.022763
stop-sent	8	{"AffinityGroup": ["solve-rack", "solve-row"]}	1798204402.022913
adopt	4	{"PowerLimit": ["strips"]}	1798204402.688281
cancelling	5	{"PowerLimit": ["strips"]}	1798204402.688759
compact	12	{"PowerLimit": ["strips"]}	1798204402.688951
discover	4	{"PowerLimit": ["strips"]}	1798204402.689133
drain-budget	9	{"PowerLimit": ["strips"]}	1798204402.689349
drain-queued	7	{"PowerLimit": ["strips"]}	1798204402.689554
drain-stuck	10	{"PowerLimit": ["strips"]}	1798204402.689746
enlist-intent	8	{"PowerLimit": ["strips"]}	1798204402.689932
enlist-queued	7	{"PowerLimit": ["strips"]}	1798204402.690112
enlist-sent	8	{"PowerLimit": ["strips"]}	1798204402.690289
inspect	4	{"PowerLimit": ["strips"]}	1798204402.690467
membership	8	{"PowerLimit": ["strips"]}	1798204402.690667
move-queued	6	{"PowerLimit": ["strips"]}	1798204402.690847
move-starting	8	{"PowerLimit": ["strips"]}	1798204402.691024
move-stopping	9	{"PowerLimit": ["strips"]}	1798204402.691202
place	5	{"PowerLimit": ["strips"]}	1798204402.691378
power-fallen-back	5	{"PowerLimit": ["strips"]}	1798204402.691577
power-intent	5	{"PowerLimit": ["strips"]}	1798204402.691763
power-queued	4	{"PowerLimit": ["strips"]}	1798204402.691942
power-second-half	5	{"PowerLimit": ["strips"]}	1798204402.692117
power-sent	5	{"PowerLimit": ["strips"]}	1798204402.692296
provision	6	{"PowerLimit": ["strips"]}	1798204402.692471
rebalance-moving	10	{"PowerLimit": ["strips"]}	1798204402.692648
rebalance-queued	8	{"PowerLimit": ["strips"]}	1798204402.692823
reboot-arrived	5	{"PowerLimit": ["strips"]}	1798204402.692995
reboot-staggered	2	{"PowerLimit": ["strips"]}	1798204402.69316
reconcile	6	{"PowerLimit": ["strips"]}	1798204402.693454
release	8	{"PowerLimit": ["strips"]}	1798204402.693686
replace-reading	6	{"PowerLimit": ["strips"]}	1798204402.694479
replace-released	7	{"PowerLimit": ["strips"]}	1798204402.69467
reprovision-fallen-back	7	{"PowerLimit": ["strips"]}	1798204402.695132
reprovision-intent	7	{"PowerLimit": ["strips"]}	1798204402.695319
reprovision-queued	7	{"PowerLimit": ["strips"]}	1798204402.69662
reprovision-second-half	7	{"PowerLimit": ["strips"]}	1798204402.696816
reprovision-sent	7	{"PowerLimit": ["strips"]}	1798204402.697153
resize	6	{"PowerLimit": ["strips"]}	1798204402.698167
retire-fallen-back	10	{"PowerLimit": ["strips"]}	1798204402.69836
retire-intent	10	{"PowerLimit": ["strips"]}	1798204402.698543
retire-queued	10	{"PowerLimit": ["strips"]}	1798204402.699742
retire-sent	10	{"PowerLimit": ["strips"]}	1798204402.69994
rolling	8	{"PowerLimit": ["strips"]}	1798204402.700123
solve	3	{"PowerLimit": ["strips"]}	1798204402.700303
start-intent	7	{"PowerLimit": ["strips"]}	1798204402.700478
start-queued	6	{"PowerLimit": ["strips"]}	1798204402.700675
start-running-fallen-back	7	{"PowerLimit": ["strips"]}	1798204402.700853
start-running-intent	7	{"PowerLimit": ["strips"]}	1798204402.701033
start-running-queued	6	{"PowerLimit": ["strips"]}	1798204402.701213
start-running-second-half	7	{"PowerLimit": ["strips"]}	1798204402.701779
start-running-sent	7	{"PowerLimit": ["strips"]}	1798204402.702003
start-sent	7	{"PowerLimit": ["strips"]}	1798204402.702415
start-shared	7	{"PowerLimit": ["strips"]}	1798204402.702602
stop-fallen-back	9	{"PowerLimit": ["strips"]}	1798204402.702782
stop-intent	9	{"PowerLimit": ["strips"]}	1798204402.702961
stop-queued	9	{"PowerLimit": ["strips"]}	1798204402.703369
stop-sent	9	{"PowerLimit": ["strips"]}	1798204402.703585
reboot-staggered	3	{"Node": ["reboot-staggered-1"]}	1798204403.153492
audit	1	{"Node": ["audit-1"]}	1798204403.403065
\.


--
-- Data for Name: claims; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.claims (machine, node, machine_set, state, leaving, move, start, exclusive, resources, extra_specs, boot, take_running, owns_power, running_since, ready_at, stayed_at, error) FROM stdin;
start-queued-0	start-queued-1	start-queued	starting	f	\N	976b4902-d8f1-41dd-bf74-5e09e0112735	t	{}	{}	{"device": "pxe", "image": null, "always": false}	f	f	\N	\N	\N	\N
start-intent-0	start-intent-1	start-intent	starting	f	\N	8df894d6-68c0-4b2b-a3fe-01a1a33836c2	t	{}	{}	{"device": "pxe", "image": null, "always": false}	f	t	\N	\N	\N	\N
reprovision-fallen-back-0	reprovision-fallen-back-1	reprovision-fallen-back	running	f	\N	bae37e14-95b3-4de1-9beb-999696e8eb43	t	{}	{}	{"device": "pxe", "image": null, "always": false}	f	t	1798204395.045651	\N	\N	\N
start-sent-0	start-sent-1	start-sent	starting	f	\N	e32d0f71-eb51-4caf-8877-44007919ecd1	t	{}	{}	{"device": "pxe", "image": null, "always": false}	f	t	\N	\N	\N	\N
start-running-queued-0	start-running-queued-1	start-running-queued	starting	f	\N	fac12dd0-d2e4-467d-bd5c-0f23dbf18c16	t	{}	{}	{"device": "pxe", "image": null, "always": false}	t	f	\N	\N	\N	\N
start-running-intent-0	start-running-intent-1	start-running-intent	starting	f	\N	7b233cf9-8086-4f0b-aa14-1a34e4fc6d23	t	{}	{}	{"device": "pxe", "image": null, "always": false}	t	t	\N	\N	\N	\N
start-running-sent-0	start-running-sent-1	start-running-sent	starting	f	\N	064cb016-f1e7-4939-9814-5c73afbc3add	t	{}	{}	{"device": "pxe", "image": null, "always": false}	t	t	\N	\N	\N	\N
stop-fallen-back-0	stop-fallen-back-1	stop-fallen-back	stopping	t	\N	98a1ac2c-0808-4bbe-950a-d1f552f50994	t	{}	{}	{"device": null, "image": "https://images.example.com/installer.iso", "always": false}	f	t	1798204391.916826	\N	\N	\N
start-running-fallen-back-0	start-running-fallen-back-1	start-running-fallen-back	starting	f	\N	d8657157-eb6c-4213-98b6-ae7c1fdeda4b	t	{}	{}	{"device": "pxe", "image": null, "always": false}	t	t	\N	\N	\N	\N
start-running-second-half-0	start-running-second-half-1	start-running-second-half	starting	f	\N	bd4c1a85-1eaa-4c0b-b0c8-6da3c7e68578	t	{}	{}	{"device": "pxe", "image": null, "always": false}	t	t	\N	\N	\N	\N
stop-queued-0	stop-queued-1	stop-queued	stopping	t	\N	269a3e0d-8c96-4731-89e5-9aec1e45e9b9	t	{}	{}	{"device": null, "image": "https://images.example.com/installer.iso", "always": false}	f	t	1798204391.144992	\N	\N	\N
reprovision-queued-0	reprovision-queued-1	reprovision-queued	running	f	\N	36635807-7d0b-41de-8389-f360d58ef239	t	{}	{}	{"device": "pxe", "image": null, "always": false}	f	t	1798204394.460839	\N	\N	\N
stop-intent-0	stop-intent-1	stop-intent	stopping	t	\N	85f61faa-df00-443f-bf53-09a5cdb8d579	t	{}	{}	{"device": null, "image": "https://images.example.com/installer.iso", "always": false}	f	t	1798204391.350418	\N	\N	\N
reprovision-second-half-0	reprovision-second-half-1	reprovision-second-half	running	f	\N	996495f9-3604-4508-b475-d5b1457ada05	t	{}	{}	{"device": "pxe", "image": null, "always": false}	f	t	1798204395.465356	\N	\N	\N
stop-sent-0	stop-sent-1	stop-sent	stopping	t	\N	4e527d70-18be-442a-9935-3a8a594cd6f0	t	{}	{}	{"device": null, "image": "https://images.example.com/installer.iso", "always": false}	f	t	1798204391.587459	\N	\N	\N
reprovision-intent-0	reprovision-intent-1	reprovision-intent	running	f	\N	67cc312b-1fce-46ac-8161-d123078140d8	t	{}	{}	{"device": "pxe", "image": null, "always": false}	f	t	1798204394.633912	\N	\N	\N
reprovision-sent-0	reprovision-sent-1	reprovision-sent	running	f	\N	380728ee-338f-4c22-86f7-d0629d87ef1f	t	{}	{}	{"device": "pxe", "image": null, "always": false}	f	t	1798204394.823677	\N	\N	\N
move-starting-0	move-starting-2	move-starting	starting	f	61cbc2ed-16ab-4ab0-9b7d-0096a2989566	174b9f4d-0380-47bc-9265-acb894d9bcdf	t	{}	{}	{"device": "pxe", "image": null, "always": false}	f	t	\N	\N	\N	\N
membership-0	membership-1	membership	running	f	\N	f4d7d9d8-6613-4f04-8db6-2c0719ce771e	t	{}	{}	\N	f	t	1798204397.494306	\N	\N	\N
membership-1	membership-2	membership	running	f	\N	dd44c48e-299e-4cd7-b952-e0ef95e8f4d0	t	{}	{}	\N	f	t	1798204397.504507	\N	\N	\N
rolling-1	rolling-2	rolling	running	f	\N	85fe6878-579c-4892-81bd-51042eaf1515	t	{}	{}	\N	f	t	1798204395.935167	\N	\N	\N
rolling-0	rolling-1	rolling	running	f	\N	06e20c76-0c59-43bc-a1ab-de7e1deeacc8	t	{}	{}	\N	f	t	1798204395.948063	\N	\N	\N
start-shared-0	start-shared-1	start-shared	starting	f	\N	5aaa1825-b112-46e0-ba6a-c820a4cc37e0	f	{"cpu":16}	{}	\N	f	f	\N	\N	\N	\N
start-shared-1	start-shared-1	start-shared	starting	f	\N	5aaa1825-b112-46e0-ba6a-c820a4cc37e0	f	{"cpu":16}	{}	\N	f	f	\N	\N	\N	\N
drain-budget-0	drain-budget-1	drain-budget	running	f	\N	8eeb73a5-bf73-4ec7-b8e4-64398af44b36	t	{}	{}	\N	f	t	1798204399.12644	\N	\N	\N
release-0	release-1	release	running	f	\N	a5a50ca5-768d-4e72-8b60-1b04a05ca88e	t	{}	{}	{"device": null, "image": "https://images.example.com/installer.iso", "always": false}	f	t	1798204396.545706	\N	\N	\N
move-queued-0	move-queued-1	move-queued	running	f	\N	2facb93e-151a-49e0-8497-8293ef2e0198	t	{}	{}	{"device": "pxe", "image": null, "always": false}	f	t	1798204397.890828	\N	\N	\N
move-starting-0	move-starting-1	move-starting	running	t	\N	aa99d07e-935f-4dc4-9351-ada45e6b24df	t	{}	{}	{"device": "pxe", "image": null, "always": false}	f	t	1798204398.024869	\N	\N	\N
move-stopping-0	move-stopping-2	move-stopping	running	f	\N	77fe18c3-7eae-4a7a-8654-0cacb3488ee6	t	{}	{}	{"device": "pxe", "image": null, "always": false}	f	t	1798204398.472062	\N	\N	\N
move-stopping-0	move-stopping-1	move-stopping	stopping	t	\N	35bfb150-0e61-494e-8052-fed39fd50646	t	{}	{}	{"device": "pxe", "image": null, "always": false}	f	t	1798204398.331227	\N	\N	\N
drain-queued-0	drain-queued-1	drain-queued	running	f	\N	8c88fb01-e305-4528-89ab-62f87064caf8	t	{}	{}	{"device": "pxe", "image": null, "always": false}	f	t	1798204398.785452	\N	\N	\N
drain-budget-1	drain-budget-2	drain-budget	running	t	\N	9d784331-ebf3-4645-8181-a5cf663f7a60	t	{}	{}	\N	f	t	1798204399.134781	\N	\N	\N
drain-budget-1	drain-budget-3	drain-budget	reserved	f	56f3f9a9-0751-4167-baec-a785769af02a	\N	t	{}	{}	\N	f	f	\N	\N	\N	\N
drain-stuck-0	drain-stuck-1	drain-stuck	running	t	\N	5fd7b9c8-0ad2-4137-ab74-15a9b5c17470	t	{}	{}	\N	f	t	1798204399.523086	\N	\N	\N
drain-stuck-1	drain-stuck-2	drain-stuck	running	f	\N	142e730d-c9ec-4528-85b9-6d53bd8de51a	t	{}	{}	\N	f	t	1798204399.514665	\N	\N	\N
drain-stuck-0	drain-stuck-3	drain-stuck	starting	f	4ecbba63-e82c-46b9-8acb-bc654723ef1e	436995f6-ba66-4777-81ec-860608e6dd76	t	{}	{}	\N	f	t	\N	\N	\N	\N
rebalance-queued-1	rebalance-queued-2	rebalance-queued	running	f	\N	63cc5834-81c1-4420-9471-90c3352e02a2	t	{}	{}	\N	f	t	1798204400.009904	\N	\N	\N
rebalance-queued-0	rebalance-queued-1	rebalance-queued	running	f	\N	6250e662-4b02-492f-ba98-1d82af4b8b13	t	{}	{}	\N	f	t	1798204400.025683	\N	\N	\N
rebalance-moving-1	rebalance-moving-2	rebalance-moving	running	f	\N	09920517-462a-456a-994e-a0ceb7650a30	t	{}	{}	\N	f	t	1798204400.344486	\N	\N	\N
rebalance-moving-0	rebalance-moving-1	rebalance-moving	running	t	\N	009551dc-6295-4b30-a630-3f18b302331f	t	{}	{}	\N	f	t	1798204400.377781	\N	\N	\N
rebalance-moving-0	rebalance-moving-3	rebalance-moving	starting	f	bed446cc-ad39-461c-b883-eff611ef60b3	38def457-1d71-4ccb-bb85-4da0f888b202	t	{}	{}	\N	f	t	\N	\N	\N	\N
replace-reading-0	replace-reading-1	replace-reading	running	f	\N	913614b3-eb9e-4149-8505-ce459adf108f	t	{}	{}	{"device": "pxe", "image": null, "always": false}	f	t	1798204400.783862	\N	\N	\N
compact-4	compact-1	compact	running	f	\N	39166670-6efb-4b4a-bfa0-aad4efc5c12b	f	{"cpu":16}	{}	\N	f	f	1798204401.281696	\N	\N	\N
compact-3	compact-2	compact	running	t	\N	2ec43d90-cd0a-40fd-9e70-4f2b15b17b8f	f	{"cpu":16}	{}	\N	f	f	1798204401.354185	\N	\N	\N
compact-3	compact-1	compact	starting	f	1e6a94ec-9852-4a1f-837a-10650bb6cd46	efcf2ee4-7dc2-4118-ade4-fe8614b63d98	f	{"cpu": 16}	{}	\N	f	f	\N	\N	\N	\N
\.


--
-- Data for Name: clusters; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.clusters (name, generation, reconciled, autoscale_at, remediation_halt, violations) FROM stdin;
adopt	4	0	\N	\N	\N
cancelling	5	0	\N	\N	\N
discover	4	0	\N	\N	\N
drain-queued	7	0	\N	\N	\N
inspect	4	0	\N	\N	\N
membership	8	2	\N	\N	\N
move-queued	6	0	\N	\N	\N
place	5	0	\N	\N	\N
power-fallen-back	5	0	\N	\N	\N
power-intent	5	0	\N	\N	\N
power-queued	4	0	\N	\N	\N
power-second-half	5	0	\N	\N	\N
power-sent	5	0	\N	\N	\N
drain-budget	9	9	\N	\N	\N
drain-stuck	10	10	\N	\N	\N
move-stopping	9	9	\N	\N	\N
move-starting	8	8	\N	\N	\N
enlist-intent	8	8	1798204402.803657	\N	\N
compact	12	12	1798204402.781906	\N	\N
enlist-queued	7	7	1798204402.814683	\N	\N
provision	6	6	\N	\N	\N
enlist-sent	8	8	1798204403.117112	\N	\N
reboot-staggered	4	0	\N	\N	\N
retrying	1	0	\N	\N	\N
start-running-fallen-back	7	7	\N	\N	\N
reprovision-intent	7	7	\N	\N	\N
reprovision-second-half	7	7	\N	\N	\N
retire-fallen-back	10	10	1798204402.949247	\N	\N
retire-sent	10	10	1798204402.938021	\N	\N
start-queued	6	6	\N	\N	\N
stop-fallen-back	9	9	\N	\N	\N
start-running-sent	7	7	\N	\N	\N
rolling	8	8	\N	\N	\N
start-running-second-half	7	7	\N	\N	\N
stop-intent	9	9	\N	\N	\N
start-intent	7	7	\N	\N	\N
start-running-intent	7	7	\N	\N	\N
retire-intent	10	10	1798204403.051252	\N	\N
solve	3	3	\N	\N	\N
stop-sent	9	9	\N	\N	\N
start-sent	7	7	\N	\N	\N
rebalance-moving	10	10	\N	\N	[]
retire-queued	10	10	1798204403.216896	\N	\N
audit	1	0	\N	\N	\N
rebalance-queued	8	0	\N	\N	[{"rule": "spread:rack", "message": "spread by rack allows a skew of 1, and rack a has 2 where the least is 0", "machines": ["rebalance-queued-0", "rebalance-queued-1"], "machine_sets": ["rebalance-queued"], "affinity_group": null}]
reboot-arrived	5	0	\N	\N	\N
reconcile	6	0	\N	\N	\N
release	8	0	\N	\N	\N
replace-released	7	0	\N	\N	\N
resize	6	2	\N	\N	\N
replace-reading	6	6	\N	\N	\N
reprovision-fallen-back	7	7	\N	\N	\N
start-shared	7	7	\N	\N	\N
stop-queued	9	9	\N	\N	\N
reprovision-queued	7	7	\N	\N	\N
reprovision-sent	7	7	\N	\N	\N
start-running-queued	6	6	\N	\N	\N
\.


--
-- Data for Name: counters; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.counters (name, value) FROM stdin;
events_numbered	253
events_published	253
\.


--
-- Data for Name: credentials; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.credentials (name, username, secret) FROM stdin;
simulator	admin	gAAAAABrLmvkuf94M69Qqsu7fUfcbWVaCT675mBrrgMwgRffbFTK_9LMgHwIcCWyR5jPZJW-Ke-sw0BGyG-N_gD4BDmgDtRyCrlElgDdP0lM69QItn-MUms=
\.


--
-- Data for Name: dead_letters; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.dead_letters (id, task, task_id, queue, reason, body, received_at) FROM stdin;
\.


--
-- Data for Name: definitions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.definitions (kind, name, spec) FROM stdin;
Flavor	whole	{"kind":"Flavor","name":"whole","resources":{},"exclusive":true,"extra_specs":{}}
Flavor	slice	{"kind":"Flavor","name":"slice","resources":{"cpu":16},"exclusive":false,"extra_specs":{}}
AffinityGroup	membership	{"kind": "AffinityGroup", "name": "membership", "cluster": "membership", "policy": "anti-affinity", "topology_key": "rack", "max_per_domain": 1, "enforcing": true, "priority": 1.0, "node_rule": null}
AffinityGroup	solve-rack	{"kind":"AffinityGroup","name":"solve-rack","cluster":"solve","policy":"anti-affinity","topology_key":"rack","max_per_domain":1,"enforcing":true,"priority":1.0,"node_rule":null}
AffinityGroup	solve-row	{"kind":"AffinityGroup","name":"solve-row","cluster":"solve","policy":"anti-affinity","topology_key":"row","max_per_domain":1,"enforcing":true,"priority":1.0,"node_rule":null}
PowerLimit	strips	{"kind": "PowerLimit", "name": "strips", "topology_key": "strip", "max_starts": 1, "window_seconds": 240.0, "max_watts": null}
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.events (number, sequence, id, type, subject, operation, data, created_at) FROM stdin;
1	1	714102ed-d46b-483a-bad9-1e9d2172fecb	rackspread.node.power.changed	power-second-half-1	c0c8c2cf-7f6a-4809-aa55-6c876432f040	{"node": "power-second-half-1", "power": "off", "previous": "on"}	1798204389.54061
2	2	ab0e710e-96d0-49fc-aa4c-480822cf2d20	rackspread.machine.placed	start-queued-0	cb1a9b62-7c43-4738-a1f6-e82ec66e5a12	{"machine":"start-queued-0","machine_set":"start-queued","node":"start-queued-1","affinity_groups":[],"extra_specs":{}}	1798204389.729024
3	3	c73628e8-9692-4c95-ad79-6242efcf60ee	rackspread.operation.succeeded	start-queued	cb1a9b62-7c43-4738-a1f6-e82ec66e5a12	{"id":"cb1a9b62-7c43-4738-a1f6-e82ec66e5a12","type":"place","target":"start-queued","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.075,"forced":false,"result":{"name":"start-queued","verdict":"placed","placements":{"start-queued-1":1},"pending":0,"reason":null,"error":null},"error":null}	1798204389.729053
4	4	506081e4-807f-4e6c-9a1a-6a67f6624343	rackspread.machine.placed	start-intent-0	7dcd236b-05af-41ed-bb8e-4649391a6de0	{"machine":"start-intent-0","machine_set":"start-intent","node":"start-intent-1","affinity_groups":[],"extra_specs":{}}	1798204389.850732
5	5	25f3d8be-4317-4009-99cf-ba44d79526a6	rackspread.operation.succeeded	start-intent	7dcd236b-05af-41ed-bb8e-4649391a6de0	{"id":"7dcd236b-05af-41ed-bb8e-4649391a6de0","type":"place","target":"start-intent","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.047,"forced":false,"result":{"name":"start-intent","verdict":"placed","placements":{"start-intent-1":1},"pending":0,"reason":null,"error":null},"error":null}	1798204389.85083
6	6	3e9ab743-c89b-4987-b3e1-824ad3fdd264	rackspread.machine.placed	start-sent-0	c032a9d3-c73c-4cf3-9821-e405a18bdd2d	{"machine":"start-sent-0","machine_set":"start-sent","node":"start-sent-1","affinity_groups":[],"extra_specs":{}}	1798204390.158006
7	7	a21c7d12-0d49-4291-ab9a-dc371cec5d33	rackspread.operation.succeeded	start-sent	c032a9d3-c73c-4cf3-9821-e405a18bdd2d	{"id":"c032a9d3-c73c-4cf3-9821-e405a18bdd2d","type":"place","target":"start-sent","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.053,"forced":false,"result":{"name":"start-sent","verdict":"placed","placements":{"start-sent-1":1},"pending":0,"reason":null,"error":null},"error":null}	1798204390.158087
8	8	6d604a77-abae-431f-a230-9f0ceb726689	rackspread.machine.placed	start-running-queued-0	050bb05d-8edf-48b4-af70-201f0c97d44f	{"machine":"start-running-queued-0","machine_set":"start-running-queued","node":"start-running-queued-1","affinity_groups":[],"extra_specs":{}}	1798204390.355142
9	9	4702d35b-c32b-40ae-88fa-2050f9ec8d1b	rackspread.operation.succeeded	start-running-queued	050bb05d-8edf-48b4-af70-201f0c97d44f	{"id":"050bb05d-8edf-48b4-af70-201f0c97d44f","type":"place","target":"start-running-queued","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.037,"forced":false,"result":{"name":"start-running-queued","verdict":"placed","placements":{"start-running-queued-1":1},"pending":0,"reason":null,"error":null},"error":null}	1798204390.355163
10	10	e85b33a3-c969-4341-8938-0196e9240109	rackspread.machine.placed	start-running-intent-0	863a9799-b65b-463b-8e0b-439c456d2575	{"machine":"start-running-intent-0","machine_set":"start-running-intent","node":"start-running-intent-1","affinity_groups":[],"extra_specs":{}}	1798204390.475482
11	11	180df133-e167-4b91-8191-868ddfd58f03	rackspread.operation.succeeded	start-running-intent	863a9799-b65b-463b-8e0b-439c456d2575	{"id":"863a9799-b65b-463b-8e0b-439c456d2575","type":"place","target":"start-running-intent","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.042,"forced":false,"result":{"name":"start-running-intent","verdict":"placed","placements":{"start-running-intent-1":1},"pending":0,"reason":null,"error":null},"error":null}	1798204390.47554
12	12	2b7ef042-f107-40d2-8145-c4fad037183b	rackspread.machine.placed	start-running-sent-0	f76ac8f9-1183-478f-a48e-089284d3c74f	{"machine":"start-running-sent-0","machine_set":"start-running-sent","node":"start-running-sent-1","affinity_groups":[],"extra_specs":{}}	1798204390.630954
13	13	4612dcfd-abca-4bde-8e45-7153306a1d95	rackspread.operation.succeeded	start-running-sent	f76ac8f9-1183-478f-a48e-089284d3c74f	{"id":"f76ac8f9-1183-478f-a48e-089284d3c74f","type":"place","target":"start-running-sent","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.061,"forced":false,"result":{"name":"start-running-sent","verdict":"placed","placements":{"start-running-sent-1":1},"pending":0,"reason":null,"error":null},"error":null}	1798204390.630984
14	14	f080ca18-a1d4-45f0-ad32-f1c7dd377765	rackspread.machine.placed	start-running-fallen-back-0	2a86a533-0de7-47e6-9ee3-616defd111d7	{"machine":"start-running-fallen-back-0","machine_set":"start-running-fallen-back","node":"start-running-fallen-back-1","affinity_groups":[],"extra_specs":{}}	1798204390.768786
15	15	cdf5d7dd-4cef-4a32-a426-1aa037fc2313	rackspread.operation.succeeded	start-running-fallen-back	2a86a533-0de7-47e6-9ee3-616defd111d7	{"id":"2a86a533-0de7-47e6-9ee3-616defd111d7","type":"place","target":"start-running-fallen-back","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.029,"forced":false,"result":{"name":"start-running-fallen-back","verdict":"placed","placements":{"start-running-fallen-back-1":1},"pending":0,"reason":null,"error":null},"error":null}	1798204390.768813
16	16	356a2045-52df-4858-8213-c59980b9f23f	rackspread.machine.placed	start-running-second-half-0	76ab9a42-4825-4722-94e2-3c7732fe4c22	{"machine":"start-running-second-half-0","machine_set":"start-running-second-half","node":"start-running-second-half-1","affinity_groups":[],"extra_specs":{}}	1798204390.931112
17	17	46cbe911-22d4-4ab1-959c-a8a8b84934bf	rackspread.operation.succeeded	start-running-second-half	76ab9a42-4825-4722-94e2-3c7732fe4c22	{"id":"76ab9a42-4825-4722-94e2-3c7732fe4c22","type":"place","target":"start-running-second-half","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.033,"forced":false,"result":{"name":"start-running-second-half","verdict":"placed","placements":{"start-running-second-half-1":1},"pending":0,"reason":null,"error":null},"error":null}	1798204390.931136
18	18	1cd040f1-e49a-4cd8-9452-ed41be73b83f	rackspread.node.power.changed	start-running-second-half-1	bd4c1a85-1eaa-4c0b-b0c8-6da3c7e68578	{"node": "start-running-second-half-1", "power": "off", "previous": "on"}	1798204390.971217
27	27	b68cd72a-1230-4080-8486-af5dff135ef8	rackspread.node.power.changed	stop-intent-1	85f61faa-df00-443f-bf53-09a5cdb8d579	{"node":"stop-intent-1","power":"on","previous":"off"}	1798204391.353849
21	21	09857bdb-fb97-455a-ba77-5816c913a6de	rackspread.node.power.changed	stop-queued-1	269a3e0d-8c96-4731-89e5-9aec1e45e9b9	{"node":"stop-queued-1","power":"on","previous":"off"}	1798204391.151302
22	22	02b3cc41-7511-4e62-899b-a27e470fe469	rackspread.machine.running	stop-queued-0	269a3e0d-8c96-4731-89e5-9aec1e45e9b9	{"machine":"stop-queued-0","machine_set":"stop-queued","node":"stop-queued-1","extra_specs":{}}	1798204391.15159
23	23	54ee3b17-6ec1-4d0d-af15-1801c2c66544	rackspread.machineset.ready	stop-queued	269a3e0d-8c96-4731-89e5-9aec1e45e9b9	{"machine_set":"stop-queued","running":1}	1798204391.151597
24	24	a9e586c9-c481-40f1-ab17-51fe37ec32b6	rackspread.operation.succeeded	stop-queued-1	269a3e0d-8c96-4731-89e5-9aec1e45e9b9	{"id":"269a3e0d-8c96-4731-89e5-9aec1e45e9b9","type":"start","target":"stop-queued-1","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.073,"forced":false,"result":{"machines":["stop-queued-0"]},"error":null}	1798204391.151601
25	25	fb591cf2-2ae1-4a68-96b4-9a2bed3f7d60	rackspread.machine.placed	stop-intent-0	9478063a-c6b8-40ea-99e4-4d94bb8b0d1f	{"machine":"stop-intent-0","machine_set":"stop-intent","node":"stop-intent-1","affinity_groups":[],"extra_specs":{}}	1798204391.297701
26	26	aae69115-3985-4445-902d-2d068f8ca748	rackspread.operation.succeeded	stop-intent	9478063a-c6b8-40ea-99e4-4d94bb8b0d1f	{"id":"9478063a-c6b8-40ea-99e4-4d94bb8b0d1f","type":"place","target":"stop-intent","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.024,"forced":false,"result":{"name":"stop-intent","verdict":"placed","placements":{"stop-intent-1":1},"pending":0,"reason":null,"error":null},"error":null}	1798204391.297732
31	31	53fee96f-9ce1-43a8-aea4-24cd54f176d7	rackspread.machine.placed	stop-sent-0	6754922d-d3fa-44ed-b0bb-c5340a8f1432	{"machine":"stop-sent-0","machine_set":"stop-sent","node":"stop-sent-1","affinity_groups":[],"extra_specs":{}}	1798204391.537624
32	32	778f2945-ae44-474f-94a7-10d086856fcc	rackspread.operation.succeeded	stop-sent	6754922d-d3fa-44ed-b0bb-c5340a8f1432	{"id":"6754922d-d3fa-44ed-b0bb-c5340a8f1432","type":"place","target":"stop-sent","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.027,"forced":false,"result":{"name":"stop-sent","verdict":"placed","placements":{"stop-sent-1":1},"pending":0,"reason":null,"error":null},"error":null}	1798204391.537658
39	39	f91e6170-d05d-4a9b-8801-9f2dd0234f1d	rackspread.node.power.changed	stop-fallen-back-1	98a1ac2c-0808-4bbe-950a-d1f552f50994	{"node":"stop-fallen-back-1","power":"on","previous":"off"}	1798204391.92097
40	40	d0e0c104-6e97-4913-9bc5-58d292ec7ed3	rackspread.machine.running	stop-fallen-back-0	98a1ac2c-0808-4bbe-950a-d1f552f50994	{"machine":"stop-fallen-back-0","machine_set":"stop-fallen-back","node":"stop-fallen-back-1","extra_specs":{}}	1798204391.920999
41	41	efb3b34f-9a99-4583-80f0-1e91baf159dd	rackspread.machineset.ready	stop-fallen-back	98a1ac2c-0808-4bbe-950a-d1f552f50994	{"machine_set":"stop-fallen-back","running":1}	1798204391.921005
42	42	a42982a0-efb5-43ed-95ba-e83f74f5e76e	rackspread.operation.succeeded	stop-fallen-back-1	98a1ac2c-0808-4bbe-950a-d1f552f50994	{"id":"98a1ac2c-0808-4bbe-950a-d1f552f50994","type":"start","target":"stop-fallen-back-1","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.096,"forced":false,"result":{"machines":["stop-fallen-back-0"]},"error":null}	1798204391.921011
65	65	11e6fa4a-a84d-4d7e-98fe-8bd6974c7c5b	rackspread.machine.placed	reprovision-queued-0	065afae2-262c-4f77-9e2d-4b73980a3612	{"machine":"reprovision-queued-0","machine_set":"reprovision-queued","node":"reprovision-queued-1","affinity_groups":[],"extra_specs":{}}	1798204394.381173
66	66	c5b6e865-8338-4941-8738-b12a68a972d5	rackspread.operation.succeeded	reprovision-queued	065afae2-262c-4f77-9e2d-4b73980a3612	{"id":"065afae2-262c-4f77-9e2d-4b73980a3612","type":"place","target":"reprovision-queued","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.041,"forced":false,"result":{"name":"reprovision-queued","verdict":"placed","placements":{"reprovision-queued-1":1},"pending":0,"reason":null,"error":null},"error":null}	1798204394.381195
73	73	b43f1351-5e89-49f0-adaa-5ebd73b13ea7	rackspread.node.power.changed	reprovision-intent-1	67cc312b-1fce-46ac-8161-d123078140d8	{"node":"reprovision-intent-1","power":"on","previous":"off"}	1798204394.63611
74	74	339c6e2d-b86f-48a2-ad39-45196f7cacf4	rackspread.machine.running	reprovision-intent-0	67cc312b-1fce-46ac-8161-d123078140d8	{"machine":"reprovision-intent-0","machine_set":"reprovision-intent","node":"reprovision-intent-1","extra_specs":{}}	1798204394.636134
75	75	17200ddc-69c9-45fe-ab67-cc854b73e1d7	rackspread.machineset.ready	reprovision-intent	67cc312b-1fce-46ac-8161-d123078140d8	{"machine_set":"reprovision-intent","running":1}	1798204394.636138
76	76	03ddddce-d446-4370-8efe-d4f5134a135a	rackspread.operation.succeeded	reprovision-intent-1	67cc312b-1fce-46ac-8161-d123078140d8	{"id":"67cc312b-1fce-46ac-8161-d123078140d8","type":"start","target":"reprovision-intent-1","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.039,"forced":false,"result":{"machines":["reprovision-intent-0"]},"error":null}	1798204394.636142
85	85	5af5cc83-3332-495b-9bf4-1716a5038004	rackspread.node.power.changed	reprovision-fallen-back-1	bae37e14-95b3-4de1-9beb-999696e8eb43	{"node":"reprovision-fallen-back-1","power":"on","previous":"off"}	1798204395.055302
86	86	2f8af607-7069-4a8d-acab-b82bb24fab7f	rackspread.machine.running	reprovision-fallen-back-0	bae37e14-95b3-4de1-9beb-999696e8eb43	{"machine":"reprovision-fallen-back-0","machine_set":"reprovision-fallen-back","node":"reprovision-fallen-back-1","extra_specs":{}}	1798204395.055329
87	87	789561a7-c60c-4954-9981-d64c6e626a97	rackspread.machineset.ready	reprovision-fallen-back	bae37e14-95b3-4de1-9beb-999696e8eb43	{"machine_set":"reprovision-fallen-back","running":1}	1798204395.055334
19	19	cd30ba21-4bd4-477f-a318-8fa053423c12	rackspread.machine.placed	stop-queued-0	ab4a4a93-8c02-40ac-b545-14a6820b99f7	{"machine":"stop-queued-0","machine_set":"stop-queued","node":"stop-queued-1","affinity_groups":[],"extra_specs":{}}	1798204391.079302
20	20	9dd97b60-dfbd-47f0-ad0d-9eb7f562b618	rackspread.operation.succeeded	stop-queued	ab4a4a93-8c02-40ac-b545-14a6820b99f7	{"id":"ab4a4a93-8c02-40ac-b545-14a6820b99f7","type":"place","target":"stop-queued","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.036,"forced":false,"result":{"name":"stop-queued","verdict":"placed","placements":{"stop-queued-1":1},"pending":0,"reason":null,"error":null},"error":null}	1798204391.079332
28	28	fa7471bd-3f6d-4224-897f-ec45d5ac8ca4	rackspread.machine.running	stop-intent-0	85f61faa-df00-443f-bf53-09a5cdb8d579	{"machine":"stop-intent-0","machine_set":"stop-intent","node":"stop-intent-1","extra_specs":{}}	1798204391.353877
29	29	9e31d230-c1d3-4609-b141-d9521ac490de	rackspread.machineset.ready	stop-intent	85f61faa-df00-443f-bf53-09a5cdb8d579	{"machine_set":"stop-intent","running":1}	1798204391.353883
33	33	78e3e274-b2f5-4baf-8fdd-1a7147d4bd05	rackspread.node.power.changed	stop-sent-1	4e527d70-18be-442a-9935-3a8a594cd6f0	{"node":"stop-sent-1","power":"on","previous":"off"}	1798204391.590415
34	34	0fc44abe-2cba-4d5d-b4ea-1235b156135f	rackspread.machine.running	stop-sent-0	4e527d70-18be-442a-9935-3a8a594cd6f0	{"machine":"stop-sent-0","machine_set":"stop-sent","node":"stop-sent-1","extra_specs":{}}	1798204391.590439
35	35	b87691c5-6f55-4809-95fe-7735a7f206b6	rackspread.machineset.ready	stop-sent	4e527d70-18be-442a-9935-3a8a594cd6f0	{"machine_set":"stop-sent","running":1}	1798204391.590443
46	46	255d1979-b138-4a8f-b422-a02e9141ded7	rackspread.nodegroup.scaled	enlist-intent	e4153599-1c11-403b-be98-7721bd16ac4e	{"node_group": "enlist-intent", "size": 1, "added": ["enlist-intent-1"], "removed": []}	1798204392.533227
49	49	ee72b854-1ef4-48a0-96b1-f9a03294ffbc	rackspread.nodegroup.created	retire-queued	\N	{"node_group": "retire-queued", "auto_provisioned": false}	1798204392.901064
54	54	299b9cd2-9461-4eb0-8185-1e1b6e566705	rackspread.nodegroup.scaled	retire-intent	8ed31cdb-0c38-4a0e-a2b9-1e36f3166a70	{"node_group": "retire-intent", "size": 1, "added": ["retire-intent-1"], "removed": []}	1798204393.424798
57	57	f4d11104-8d04-41b3-90a9-a6164a14075a	rackspread.nodegroup.created	retire-sent	\N	{"node_group": "retire-sent", "auto_provisioned": false}	1798204393.654163
58	58	830302cb-d411-4f85-97d6-d1a4610d46dc	rackspread.nodegroup.scaled	retire-sent	94942d81-b957-4af2-9c5b-672879f22f0c	{"node_group": "retire-sent", "size": 1, "added": ["retire-sent-1"], "removed": []}	1798204393.778317
60	60	398d0b75-fc0d-4877-a5a6-9e379deef4bf	rackspread.operation.succeeded	retire-sent	94942d81-b957-4af2-9c5b-672879f22f0c	{"id": "94942d81-b957-4af2-9c5b-672879f22f0c", "type": "resize", "target": "retire-sent", "attempts": 1, "worker": "host:12422", "requested_by": "admin", "seconds": 0.095, "forced": false, "result": {"target_size": 1, "nodes": ["retire-sent-1"], "reason": null}, "error": null}	1798204393.836117
89	89	26457859-1688-4269-b107-4e4f88fe05d9	rackspread.machine.placed	reprovision-second-half-0	a50ade39-e22b-428b-af10-a47201499c9e	{"machine":"reprovision-second-half-0","machine_set":"reprovision-second-half","node":"reprovision-second-half-1","affinity_groups":[],"extra_specs":{}}	1798204395.36399
90	90	8ebed845-c2e7-4c36-b2b0-a964eafeed51	rackspread.operation.succeeded	reprovision-second-half	a50ade39-e22b-428b-af10-a47201499c9e	{"id":"a50ade39-e22b-428b-af10-a47201499c9e","type":"place","target":"reprovision-second-half","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.05,"forced":false,"result":{"name":"reprovision-second-half","verdict":"placed","placements":{"reprovision-second-half-1":1},"pending":0,"reason":null,"error":null},"error":null}	1798204395.364019
91	91	d9fa7a14-ccbd-4836-849b-3c302cc42379	rackspread.node.power.changed	reprovision-second-half-1	996495f9-3604-4508-b475-d5b1457ada05	{"node":"reprovision-second-half-1","power":"on","previous":"off"}	1798204395.470353
92	92	9e7345a8-a9a6-4774-908c-b0185c941c8b	rackspread.machine.running	reprovision-second-half-0	996495f9-3604-4508-b475-d5b1457ada05	{"machine":"reprovision-second-half-0","machine_set":"reprovision-second-half","node":"reprovision-second-half-1","extra_specs":{}}	1798204395.470389
93	93	49cd98e8-b577-483d-90a3-a422769dccfb	rackspread.machineset.ready	reprovision-second-half	996495f9-3604-4508-b475-d5b1457ada05	{"machine_set":"reprovision-second-half","running":1}	1798204395.470396
94	94	59e3f656-3f68-4f94-bd1c-1557283bda9e	rackspread.operation.succeeded	reprovision-second-half-1	996495f9-3604-4508-b475-d5b1457ada05	{"id":"996495f9-3604-4508-b475-d5b1457ada05","type":"start","target":"reprovision-second-half-1","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.107,"forced":false,"result":{"machines":["reprovision-second-half-0"]},"error":null}	1798204395.470402
95	95	52577f0c-a44e-49bd-bcd0-bd3e7be6b60c	rackspread.node.power.changed	reprovision-second-half-1	6f4c8a91-726f-4809-8c1a-0a6772c54bd4	{"node": "reprovision-second-half-1", "power": "off", "previous": "on"}	1798204395.565944
96	96	259e1e61-8c96-4e7e-8093-09d23e625fb4	rackspread.node.power.changed	reboot-arrived-1	85e37ce3-3c2e-45d2-a198-7b74edf02b85	{"node": "reboot-arrived-1", "power": "off", "previous": "on"}	1798204395.677499
97	97	ccc482f2-4423-48d0-a284-9f26c238f465	rackspread.machine.placed	rolling-0	1b5ee186-151d-4196-ab3a-18985ad5d95e	{"machine":"rolling-0","machine_set":"rolling","node":"rolling-1","affinity_groups":[],"extra_specs":{}}	1798204395.882618
98	98	a6b8caef-2372-42ed-9250-c0d0093b8232	rackspread.machine.placed	rolling-1	1b5ee186-151d-4196-ab3a-18985ad5d95e	{"machine":"rolling-1","machine_set":"rolling","node":"rolling-2","affinity_groups":[],"extra_specs":{}}	1798204395.882639
112	112	fa41c7a4-e5eb-4889-a05c-6d04afed17b8	rackspread.node.power.changed	release-1	a5a50ca5-768d-4e72-8b60-1b04a05ca88e	{"node":"release-1","power":"on","previous":"off"}	1798204396.55015
139	139	49f2b8b4-21c9-4ce7-a068-d51f0b7dd433	rackspread.machine.placed	move-starting-0	08b717d0-95c5-46a1-9e2a-80b8af42834f	{"machine":"move-starting-0","machine_set":"move-starting","node":"move-starting-1","affinity_groups":[],"extra_specs":{}}	1798204397.990467
30	30	6768de31-a0a0-407d-a1c4-3df376830325	rackspread.operation.succeeded	stop-intent-1	85f61faa-df00-443f-bf53-09a5cdb8d579	{"id":"85f61faa-df00-443f-bf53-09a5cdb8d579","type":"start","target":"stop-intent-1","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.06,"forced":false,"result":{"machines":["stop-intent-0"]},"error":null}	1798204391.353888
43	43	9c6e663a-1d9c-4aa7-a8ab-3fde071c565b	rackspread.nodegroup.created	enlist-queued	\N	{"node_group": "enlist-queued", "auto_provisioned": false}	1798204392.141729
44	44	8de0ab08-cede-4b9a-b4b4-003881ca4a9f	rackspread.nodegroup.scaled	enlist-queued	998302d4-6037-4f25-bf49-449500587b8e	{"node_group": "enlist-queued", "size": 1, "added": ["enlist-queued-1"], "removed": []}	1798204392.300087
45	45	1695bc9c-60c8-42c8-98c3-a4657d99a159	rackspread.nodegroup.created	enlist-intent	\N	{"node_group": "enlist-intent", "auto_provisioned": false}	1798204392.389712
47	47	e560b841-1589-4b9c-bca8-3c4967ec30ca	rackspread.nodegroup.created	enlist-sent	\N	{"node_group": "enlist-sent", "auto_provisioned": false}	1798204392.639109
51	51	b41e6d95-137d-41d4-9229-96030da169f2	rackspread.node.power.changed	retire-queued-1	e8360b79-5e24-494b-aa77-bc0b3c4d0831	{"node": "retire-queued-1", "power": "on", "previous": "off"}	1798204393.048485
52	52	f04b38cc-69e1-46ac-8d80-4c1b0e3963b0	rackspread.operation.succeeded	retire-queued	a5b08450-19e8-49b3-b732-ce248afd9f94	{"id": "a5b08450-19e8-49b3-b732-ce248afd9f94", "type": "resize", "target": "retire-queued", "attempts": 1, "worker": "host:12422", "requested_by": "admin", "seconds": 0.114, "forced": false, "result": {"target_size": 1, "nodes": ["retire-queued-1"], "reason": null}, "error": null}	1798204393.077782
55	55	44c76287-9c05-42db-9e7d-f06c7350f065	rackspread.node.power.changed	retire-intent-1	eeaed628-b189-49af-aa41-5cc3016a6118	{"node": "retire-intent-1", "power": "on", "previous": "off"}	1798204393.45326
56	56	704d6bbe-84e3-41ff-b778-65c7bf7d4cc9	rackspread.operation.succeeded	retire-intent	8ed31cdb-0c38-4a0e-a2b9-1e36f3166a70	{"id": "8ed31cdb-0c38-4a0e-a2b9-1e36f3166a70", "type": "resize", "target": "retire-intent", "attempts": 1, "worker": "host:12422", "requested_by": "admin", "seconds": 0.105, "forced": false, "result": {"target_size": 1, "nodes": ["retire-intent-1"], "reason": null}, "error": null}	1798204393.483446
59	59	1202517d-4737-4b1d-8280-6ec4caa7e4bd	rackspread.node.power.changed	retire-sent-1	11b324e8-8fba-4291-bc3f-8fae8837b57e	{"node": "retire-sent-1", "power": "on", "previous": "off"}	1798204393.805212
63	63	baadfacc-0bae-499c-98fc-6d38e92e05ee	rackspread.node.power.changed	retire-fallen-back-1	28347278-53da-408d-afb9-5c5fe043fef0	{"node": "retire-fallen-back-1", "power": "on", "previous": "off"}	1798204394.113041
64	64	48645a1c-a8ae-4920-9750-83f833b86df9	rackspread.operation.succeeded	retire-fallen-back	792a1a3d-2b72-4cad-8fbf-4c72e71e2c1b	{"id": "792a1a3d-2b72-4cad-8fbf-4c72e71e2c1b", "type": "resize", "target": "retire-fallen-back", "attempts": 1, "worker": "host:12422", "requested_by": "admin", "seconds": 0.094, "forced": false, "result": {"target_size": 1, "nodes": ["retire-fallen-back-1"], "reason": null}, "error": null}	1798204394.149214
77	77	7107d0cc-f574-48d3-8351-ca2dfb0693dc	rackspread.machine.placed	reprovision-sent-0	e63dc5dc-e79e-4ba8-96fb-c7d55a8a2d63	{"machine":"reprovision-sent-0","machine_set":"reprovision-sent","node":"reprovision-sent-1","affinity_groups":[],"extra_specs":{}}	1798204394.778565
78	78	12ad9e41-bb82-4bf4-a8e0-bd1c8238d641	rackspread.operation.succeeded	reprovision-sent	e63dc5dc-e79e-4ba8-96fb-c7d55a8a2d63	{"id":"e63dc5dc-e79e-4ba8-96fb-c7d55a8a2d63","type":"place","target":"reprovision-sent","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.03,"forced":false,"result":{"name":"reprovision-sent","verdict":"placed","placements":{"reprovision-sent-1":1},"pending":0,"reason":null,"error":null},"error":null}	1798204394.778591
103	103	1971809c-81db-4706-bc41-7a1d9078d1df	rackspread.node.power.changed	rolling-1	06e20c76-0c59-43bc-a1ab-de7e1deeacc8	{"node":"rolling-1","power":"on","previous":"off"}	1798204395.952891
104	104	883bb66b-9536-488e-82ea-2fc6c53e5962	rackspread.machine.running	rolling-0	06e20c76-0c59-43bc-a1ab-de7e1deeacc8	{"machine":"rolling-0","machine_set":"rolling","node":"rolling-1","extra_specs":{}}	1798204395.952917
105	105	ac09372a-3715-4094-a37b-93e10a4f3e14	rackspread.machineset.ready	rolling	06e20c76-0c59-43bc-a1ab-de7e1deeacc8	{"machine_set":"rolling","running":2}	1798204395.952923
106	106	dcaa6e15-cd59-448c-bad9-329e39087175	rackspread.operation.succeeded	rolling-1	06e20c76-0c59-43bc-a1ab-de7e1deeacc8	{"id":"06e20c76-0c59-43bc-a1ab-de7e1deeacc8","type":"start","target":"rolling-1","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.072,"forced":false,"result":{"machines":["rolling-0"]},"error":null}	1798204395.952928
110	110	9ac4110c-13c3-487b-b53d-2ab6cb2af9a2	rackspread.machine.placed	release-0	36be7fb7-3fcd-413a-a923-8b36f9a339d0	{"machine":"release-0","machine_set":"release","node":"release-1","affinity_groups":[],"extra_specs":{}}	1798204396.480468
111	111	eca70b17-cf0b-486a-8c0c-666ba6774e1d	rackspread.operation.succeeded	release	36be7fb7-3fcd-413a-a923-8b36f9a339d0	{"id":"36be7fb7-3fcd-413a-a923-8b36f9a339d0","type":"place","target":"release","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.034,"forced":false,"result":{"name":"release","verdict":"placed","placements":{"release-1":1},"pending":0,"reason":null,"error":null},"error":null}	1798204396.480501
116	116	56832abe-c083-44fa-89fd-021f4f981edc	rackspread.nodegroup.created	resize	\N	{"node_group": "resize", "auto_provisioned": false}	1798204396.665889
117	117	149eaabe-fe60-4ceb-99e3-6e5b49a538a0	rackspread.machineset.unschedulable	reconcile	30289995-fc46-463b-a3b4-2dab2b5ef49c	{"machine_set":"reconcile","pending":1,"reason":{"message":"cluster reconcile has no nodes","conflict":[],"rejected":{},"suggestions":["add or free 1 suitable node"],"nodes":{}}}	1798204396.784946
128	128	b27e9d65-01f3-49e2-948a-09c50d8c41ac	rackspread.operation.succeeded	membership-2	dd44c48e-299e-4cd7-b952-e0ef95e8f4d0	{"id":"dd44c48e-299e-4cd7-b952-e0ef95e8f4d0","type":"start","target":"membership-2","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.186,"forced":false,"result":{"machines":["membership-1"]},"error":null}	1798204397.511967
129	129	9b148417-c752-4a2a-8ce1-15371b73f181	rackspread.group.joined	membership	4e7c3a4d-4f7a-4000-a012-33c1e2e11c06	{"group":"membership","machine":"membership-0"}	1798204397.592611
36	36	9b7c4579-53a9-4742-89e8-1f8fab1ba65b	rackspread.operation.succeeded	stop-sent-1	4e527d70-18be-442a-9935-3a8a594cd6f0	{"id":"4e527d70-18be-442a-9935-3a8a594cd6f0","type":"start","target":"stop-sent-1","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.059,"forced":false,"result":{"machines":["stop-sent-0"]},"error":null}	1798204391.590447
37	37	b15a65c8-17b2-4609-af9d-9ebec036a764	rackspread.machine.placed	stop-fallen-back-0	76241518-4856-4ffd-945c-7a615d45bf1b	{"machine":"stop-fallen-back-0","machine_set":"stop-fallen-back","node":"stop-fallen-back-1","affinity_groups":[],"extra_specs":{}}	1798204391.827786
38	38	a00f206c-1689-46c5-95f0-bc3784718cbd	rackspread.operation.succeeded	stop-fallen-back	76241518-4856-4ffd-945c-7a615d45bf1b	{"id":"76241518-4856-4ffd-945c-7a615d45bf1b","type":"place","target":"stop-fallen-back","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.025,"forced":false,"result":{"name":"stop-fallen-back","verdict":"placed","placements":{"stop-fallen-back-1":1},"pending":0,"reason":null,"error":null},"error":null}	1798204391.827814
48	48	71dbb062-13c6-4242-95af-6795ad0f31e8	rackspread.nodegroup.scaled	enlist-sent	80e85a90-3324-4bb3-bac3-dc7d0e1db908	{"node_group": "enlist-sent", "size": 1, "added": ["enlist-sent-1"], "removed": []}	1798204392.7782
50	50	98f1f761-715c-4340-8476-551711492729	rackspread.nodegroup.scaled	retire-queued	a5b08450-19e8-49b3-b732-ce248afd9f94	{"node_group": "retire-queued", "size": 1, "added": ["retire-queued-1"], "removed": []}	1798204393.018243
53	53	74fb424d-f61b-4e19-88d7-d77857ec6fcc	rackspread.nodegroup.created	retire-intent	\N	{"node_group": "retire-intent", "auto_provisioned": false}	1798204393.273654
61	61	8ae911f1-f24f-4078-aaca-cc598680e29c	rackspread.nodegroup.created	retire-fallen-back	\N	{"node_group": "retire-fallen-back", "auto_provisioned": false}	1798204393.988757
62	62	446cbd2c-5528-4a2a-8259-29752da61383	rackspread.nodegroup.scaled	retire-fallen-back	792a1a3d-2b72-4cad-8fbf-4c72e71e2c1b	{"node_group": "retire-fallen-back", "size": 1, "added": ["retire-fallen-back-1"], "removed": []}	1798204394.087011
67	67	ecdfc1c8-57c5-41f7-b39e-0e03ad1c5e71	rackspread.node.power.changed	reprovision-queued-1	36635807-7d0b-41de-8389-f360d58ef239	{"node":"reprovision-queued-1","power":"on","previous":"off"}	1798204394.469057
68	68	d7127743-eaba-47ee-845c-558440c14ecf	rackspread.machine.running	reprovision-queued-0	36635807-7d0b-41de-8389-f360d58ef239	{"machine":"reprovision-queued-0","machine_set":"reprovision-queued","node":"reprovision-queued-1","extra_specs":{}}	1798204394.46909
69	69	75218fd0-05af-4b36-9444-cd354420cb4d	rackspread.machineset.ready	reprovision-queued	36635807-7d0b-41de-8389-f360d58ef239	{"machine_set":"reprovision-queued","running":1}	1798204394.469096
70	70	df2f9c7e-0b24-4414-bf0a-6ab5b6811138	rackspread.operation.succeeded	reprovision-queued-1	36635807-7d0b-41de-8389-f360d58ef239	{"id":"36635807-7d0b-41de-8389-f360d58ef239","type":"start","target":"reprovision-queued-1","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.087,"forced":false,"result":{"machines":["reprovision-queued-0"]},"error":null}	1798204394.469102
71	71	c5069c25-f6b4-4d85-914e-662924f05685	rackspread.machine.placed	reprovision-intent-0	68978832-5791-4b12-8446-d5016f559030	{"machine":"reprovision-intent-0","machine_set":"reprovision-intent","node":"reprovision-intent-1","affinity_groups":[],"extra_specs":{}}	1798204394.598231
72	72	365e3248-c1c3-4f3a-8311-e265f5cdae9a	rackspread.operation.succeeded	reprovision-intent	68978832-5791-4b12-8446-d5016f559030	{"id":"68978832-5791-4b12-8446-d5016f559030","type":"place","target":"reprovision-intent","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.023,"forced":false,"result":{"name":"reprovision-intent","verdict":"placed","placements":{"reprovision-intent-1":1},"pending":0,"reason":null,"error":null},"error":null}	1798204394.598252
79	79	8f03362c-c7d8-4e00-80a6-ad3ab7ec5998	rackspread.node.power.changed	reprovision-sent-1	380728ee-338f-4c22-86f7-d0629d87ef1f	{"node":"reprovision-sent-1","power":"on","previous":"off"}	1798204394.82726
80	80	3ff478ad-fc17-4cc2-8121-8854e8562807	rackspread.machine.running	reprovision-sent-0	380728ee-338f-4c22-86f7-d0629d87ef1f	{"machine":"reprovision-sent-0","machine_set":"reprovision-sent","node":"reprovision-sent-1","extra_specs":{}}	1798204394.827329
81	81	d931778d-9229-4f84-b581-4a57e0407feb	rackspread.machineset.ready	reprovision-sent	380728ee-338f-4c22-86f7-d0629d87ef1f	{"machine_set":"reprovision-sent","running":1}	1798204394.827334
82	82	a4a355f5-6bdb-4166-a1d5-66b1a28b4e04	rackspread.operation.succeeded	reprovision-sent-1	380728ee-338f-4c22-86f7-d0629d87ef1f	{"id":"380728ee-338f-4c22-86f7-d0629d87ef1f","type":"start","target":"reprovision-sent-1","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.052,"forced":false,"result":{"machines":["reprovision-sent-0"]},"error":null}	1798204394.827339
83	83	904ad281-ab58-4ce6-b65b-81a3a2dbe402	rackspread.machine.placed	reprovision-fallen-back-0	9b206432-10cf-4293-a922-ef961f3d7d2a	{"machine":"reprovision-fallen-back-0","machine_set":"reprovision-fallen-back","node":"reprovision-fallen-back-1","affinity_groups":[],"extra_specs":{}}	1798204394.989057
84	84	807c7360-492b-4334-926b-fcee08385f01	rackspread.operation.succeeded	reprovision-fallen-back	9b206432-10cf-4293-a922-ef961f3d7d2a	{"id":"9b206432-10cf-4293-a922-ef961f3d7d2a","type":"place","target":"reprovision-fallen-back","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.033,"forced":false,"result":{"name":"reprovision-fallen-back","verdict":"placed","placements":{"reprovision-fallen-back-1":1},"pending":0,"reason":null,"error":null},"error":null}	1798204394.989083
113	113	1e965de6-308a-4750-a592-0d9276c1a8c1	rackspread.machine.running	release-0	a5a50ca5-768d-4e72-8b60-1b04a05ca88e	{"machine":"release-0","machine_set":"release","node":"release-1","extra_specs":{}}	1798204396.550175
114	114	65df9cc9-b4ed-476c-b760-7bdcb7522dff	rackspread.machineset.ready	release	a5a50ca5-768d-4e72-8b60-1b04a05ca88e	{"machine_set":"release","running":1}	1798204396.550179
115	115	2922fe22-b2a4-4d7f-ae7d-4ea02976d736	rackspread.operation.succeeded	release-1	a5a50ca5-768d-4e72-8b60-1b04a05ca88e	{"id":"a5a50ca5-768d-4e72-8b60-1b04a05ca88e","type":"start","target":"release-1","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.075,"forced":false,"result":{"machines":["release-0"]},"error":null}	1798204396.550183
88	88	b30be182-8d3f-46b7-9fee-874e7a685de9	rackspread.operation.succeeded	reprovision-fallen-back-1	bae37e14-95b3-4de1-9beb-999696e8eb43	{"id":"bae37e14-95b3-4de1-9beb-999696e8eb43","type":"start","target":"reprovision-fallen-back-1","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.067,"forced":false,"result":{"machines":["reprovision-fallen-back-0"]},"error":null}	1798204395.05534
99	99	c696b383-7806-4a67-93e3-53c61cb39d48	rackspread.operation.succeeded	rolling	1b5ee186-151d-4196-ab3a-18985ad5d95e	{"id":"1b5ee186-151d-4196-ab3a-18985ad5d95e","type":"place","target":"rolling","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.046,"forced":false,"result":{"name":"rolling","verdict":"placed","placements":{"rolling-1":1,"rolling-2":1},"pending":0,"reason":null,"error":null},"error":null}	1798204395.882644
100	100	272a5f56-7b43-418e-aa89-cc853a6f32d5	rackspread.node.power.changed	rolling-2	85fe6878-579c-4892-81bd-51042eaf1515	{"node":"rolling-2","power":"on","previous":"off"}	1798204395.946148
101	101	6f058b95-7e10-4f8e-8f97-ec838fc75e24	rackspread.machine.running	rolling-1	85fe6878-579c-4892-81bd-51042eaf1515	{"machine":"rolling-1","machine_set":"rolling","node":"rolling-2","extra_specs":{}}	1798204395.946176
102	102	3717d97d-193e-44d0-9808-1c6f7434f35c	rackspread.operation.succeeded	rolling-2	85fe6878-579c-4892-81bd-51042eaf1515	{"id":"85fe6878-579c-4892-81bd-51042eaf1515","type":"start","target":"rolling-2","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.065,"forced":false,"result":{"machines":["rolling-1"]},"error":null}	1798204395.946182
107	107	33988c44-7c93-4be8-b2bb-38501b8c0861	rackspread.machine.placed	start-shared-0	59b153f6-a30b-4285-bf83-fdf7109f1875	{"machine":"start-shared-0","machine_set":"start-shared","node":"start-shared-1","affinity_groups":[],"extra_specs":{}}	1798204396.135076
108	108	2c3392a1-bed9-4696-be2e-1079aa891a20	rackspread.machine.placed	start-shared-1	59b153f6-a30b-4285-bf83-fdf7109f1875	{"machine":"start-shared-1","machine_set":"start-shared","node":"start-shared-1","affinity_groups":[],"extra_specs":{}}	1798204396.135098
109	109	03e62d61-37e9-48fe-b36d-2e3a7f10e0d7	rackspread.operation.succeeded	start-shared	59b153f6-a30b-4285-bf83-fdf7109f1875	{"id":"59b153f6-a30b-4285-bf83-fdf7109f1875","type":"place","target":"start-shared","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.028,"forced":false,"result":{"name":"start-shared","verdict":"placed","placements":{"start-shared-1":2},"pending":0,"reason":null,"error":null},"error":null}	1798204396.135104
119	119	41186428-ab03-4524-b019-ca649a3ec797	rackspread.machine.placed	membership-0	51145ebf-c317-4fa3-b8c1-03e014a6f9e3	{"machine":"membership-0","machine_set":"membership","node":"membership-1","affinity_groups":[],"extra_specs":{}}	1798204397.354858
120	120	a68bec92-f228-4c76-8f00-443fcd6a5da9	rackspread.machine.placed	membership-1	51145ebf-c317-4fa3-b8c1-03e014a6f9e3	{"machine":"membership-1","machine_set":"membership","node":"membership-2","affinity_groups":[],"extra_specs":{}}	1798204397.354893
121	121	ada0b09f-5812-453a-99e5-05cfc343b8fc	rackspread.operation.succeeded	membership	51145ebf-c317-4fa3-b8c1-03e014a6f9e3	{"id":"51145ebf-c317-4fa3-b8c1-03e014a6f9e3","type":"place","target":"membership","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.397,"forced":false,"result":{"name":"membership","verdict":"placed","placements":{"membership-1":1,"membership-2":1},"pending":0,"reason":null,"error":null},"error":null}	1798204397.354901
118	118	cbc3c89b-07ad-426c-947c-f45bb129be5d	rackspread.operation.failed	reconcile	30289995-fc46-463b-a3b4-2dab2b5ef49c	{"id":"30289995-fc46-463b-a3b4-2dab2b5ef49c","type":"place","target":"reconcile","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.024,"forced":false,"result":{"name":"reconcile","verdict":"infeasible","placements":{},"pending":1,"reason":{"message":"cluster reconcile has no nodes","conflict":[],"rejected":{},"suggestions":["add or free 1 suitable node"],"nodes":{}},"error":null},"error":{"code":"unschedulable","message":"cluster reconcile has no nodes"}}	1798204396.784969
122	122	ba8f21da-305f-4dc9-aa79-a4b073925f60	rackspread.node.power.changed	membership-1	f4d7d9d8-6613-4f04-8db6-2c0719ce771e	{"node":"membership-1","power":"on","previous":"off"}	1798204397.500506
123	123	b085c212-6193-4b14-b3c6-1ae50dfd9265	rackspread.machine.running	membership-0	f4d7d9d8-6613-4f04-8db6-2c0719ce771e	{"machine":"membership-0","machine_set":"membership","node":"membership-1","extra_specs":{}}	1798204397.500692
124	124	f02e2a2e-aa60-4673-95f2-2aac5fbca5f1	rackspread.operation.succeeded	membership-1	f4d7d9d8-6613-4f04-8db6-2c0719ce771e	{"id":"f4d7d9d8-6613-4f04-8db6-2c0719ce771e","type":"start","target":"membership-1","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.175,"forced":false,"result":{"machines":["membership-0"]},"error":null}	1798204397.500701
125	125	65d8522e-7ff1-4bd9-969a-4f8cf4afda6a	rackspread.node.power.changed	membership-2	dd44c48e-299e-4cd7-b952-e0ef95e8f4d0	{"node":"membership-2","power":"on","previous":"off"}	1798204397.51192
126	126	c89b66f7-68b8-4b24-9390-1964d7e32e3e	rackspread.machine.running	membership-1	dd44c48e-299e-4cd7-b952-e0ef95e8f4d0	{"machine":"membership-1","machine_set":"membership","node":"membership-2","extra_specs":{}}	1798204397.511953
127	127	cd905d61-6ffe-4f6b-a8bc-4f77ed4d5658	rackspread.machineset.ready	membership	dd44c48e-299e-4cd7-b952-e0ef95e8f4d0	{"machine_set":"membership","running":2}	1798204397.51196
133	133	7452a92e-e068-410a-957e-91b069a75483	rackspread.machine.placed	move-queued-0	5fbd2d53-e73e-41b5-992a-fa7e7fd46c4a	{"machine":"move-queued-0","machine_set":"move-queued","node":"move-queued-1","affinity_groups":[],"extra_specs":{}}	1798204397.834427
134	134	59495b32-5324-499a-8de3-4506a50c94cd	rackspread.operation.succeeded	move-queued	5fbd2d53-e73e-41b5-992a-fa7e7fd46c4a	{"id":"5fbd2d53-e73e-41b5-992a-fa7e7fd46c4a","type":"place","target":"move-queued","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.025,"forced":false,"result":{"name":"move-queued","verdict":"placed","placements":{"move-queued-1":1},"pending":0,"reason":null,"error":null},"error":null}	1798204397.834457
135	135	e31a26f2-ce41-4d29-873b-d504070d394d	rackspread.node.power.changed	move-queued-1	2facb93e-151a-49e0-8497-8293ef2e0198	{"node":"move-queued-1","power":"on","previous":"off"}	1798204397.897899
136	136	1abecdf7-201f-478a-bc01-1ac33b20cbb6	rackspread.machine.running	move-queued-0	2facb93e-151a-49e0-8497-8293ef2e0198	{"machine":"move-queued-0","machine_set":"move-queued","node":"move-queued-1","extra_specs":{}}	1798204397.897921
137	137	ffebf5b7-1745-445a-a82f-ff6f4344b5ba	rackspread.machineset.ready	move-queued	2facb93e-151a-49e0-8497-8293ef2e0198	{"machine_set":"move-queued","running":1}	1798204397.897926
138	138	819ec66a-64e4-4d86-96e1-8f646248a9c9	rackspread.operation.succeeded	move-queued-1	2facb93e-151a-49e0-8497-8293ef2e0198	{"id":"2facb93e-151a-49e0-8497-8293ef2e0198","type":"start","target":"move-queued-1","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.071,"forced":false,"result":{"machines":["move-queued-0"]},"error":null}	1798204397.89793
140	140	a1e1cc0e-e407-45cb-a304-f2c0578c2e9d	rackspread.operation.succeeded	move-starting	08b717d0-95c5-46a1-9e2a-80b8af42834f	{"id":"08b717d0-95c5-46a1-9e2a-80b8af42834f","type":"place","target":"move-starting","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.016,"forced":false,"result":{"name":"move-starting","verdict":"placed","placements":{"move-starting-1":1},"pending":0,"reason":null,"error":null},"error":null}	1798204397.990489
148	148	93695c1b-18b7-4981-8a60-214df298f0ee	rackspread.node.power.changed	move-stopping-1	35bfb150-0e61-494e-8052-fed39fd50646	{"node":"move-stopping-1","power":"on","previous":"off"}	1798204398.338885
149	149	632f4de8-4076-49c6-9152-83a2a1f2199b	rackspread.machine.running	move-stopping-0	35bfb150-0e61-494e-8052-fed39fd50646	{"machine":"move-stopping-0","machine_set":"move-stopping","node":"move-stopping-1","extra_specs":{}}	1798204398.338911
150	150	46cd4f99-59ed-4c40-b3c0-7c47c4e41f1f	rackspread.machineset.ready	move-stopping	35bfb150-0e61-494e-8052-fed39fd50646	{"machine_set":"move-stopping","running":1}	1798204398.338915
152	152	f0254743-af75-4c34-b561-df5a5bc086bb	rackspread.machine.placed	move-stopping-0	f62eff94-a5bd-4268-b9ad-aed4a8ad5925	{"machine": "move-stopping-0", "machine_set": "move-stopping", "node": "move-stopping-2", "affinity_groups": [], "extra_specs": {}}	1798204398.406272
157	157	1f5864b8-341a-4036-acb4-46260f496e92	rackspread.machine.placed	drain-queued-0	36b570a4-4144-4c71-8a94-e48b972af0be	{"machine":"drain-queued-0","machine_set":"drain-queued","node":"drain-queued-1","affinity_groups":[],"extra_specs":{}}	1798204398.722999
158	158	90d5bb9b-a42e-469c-a017-8df3e1fb8d6a	rackspread.operation.succeeded	drain-queued	36b570a4-4144-4c71-8a94-e48b972af0be	{"id":"36b570a4-4144-4c71-8a94-e48b972af0be","type":"place","target":"drain-queued","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.031,"forced":false,"result":{"name":"drain-queued","verdict":"placed","placements":{"drain-queued-1":1},"pending":0,"reason":null,"error":null},"error":null}	1798204398.723031
163	163	230fb7bf-c1bc-40ae-87c2-fdc45671ceba	rackspread.machine.placed	drain-budget-0	44c4be62-d6b0-4110-ad11-a9b0309ac2f9	{"machine":"drain-budget-0","machine_set":"drain-budget","node":"drain-budget-1","affinity_groups":[],"extra_specs":{}}	1798204399.034758
164	164	386a0363-39aa-4db0-98db-8f78181d7126	rackspread.machine.placed	drain-budget-1	44c4be62-d6b0-4110-ad11-a9b0309ac2f9	{"machine":"drain-budget-1","machine_set":"drain-budget","node":"drain-budget-2","affinity_groups":[],"extra_specs":{}}	1798204399.034787
191	191	3781194a-ca48-47e9-a616-5682e384e9d3	rackspread.node.power.changed	rebalance-queued-1	6250e662-4b02-492f-ba98-1d82af4b8b13	{"node":"rebalance-queued-1","power":"on","previous":"off"}	1798204400.03244
228	228	ab82e309-b674-4850-989c-23a2d3674376	rackspread.machine.placed	compact-2	2c394054-b902-4585-882e-64ca7b0170c2	{"machine":"compact-2","machine_set":"compact","node":"compact-1","affinity_groups":[],"extra_specs":{}}	1798204401.185771
229	229	f76dd050-4332-4562-b2c0-fc004350baf2	rackspread.machine.placed	compact-3	2c394054-b902-4585-882e-64ca7b0170c2	{"machine":"compact-3","machine_set":"compact","node":"compact-2","affinity_groups":[],"extra_specs":{}}	1798204401.185775
230	230	1cd7f407-273d-4ca9-b225-0c578953b1c3	rackspread.machine.placed	compact-4	2c394054-b902-4585-882e-64ca7b0170c2	{"machine":"compact-4","machine_set":"compact","node":"compact-1","affinity_groups":[],"extra_specs":{}}	1798204401.185779
130	130	90b2419a-6ffc-4941-920a-bb6ac1c9793d	rackspread.operation.succeeded	membership	4e7c3a4d-4f7a-4000-a012-33c1e2e11c06	{"id":"4e7c3a4d-4f7a-4000-a012-33c1e2e11c06","type":"join","target":"membership","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.022,"forced":false,"result":{"group":"membership","machine":"membership-0"},"error":null}	1798204397.592641
131	131	baacbd9b-efa3-4ec9-9408-115263de52e3	rackspread.machineset.ready	adopt	042a5a1b-3e07-471d-bce5-7a776df063d6	{"machine_set":"adopt","running":0}	1798204397.70741
132	132	6af79195-b3a5-43b3-8ae9-8a8302396172	rackspread.operation.succeeded	adopt	042a5a1b-3e07-471d-bce5-7a776df063d6	{"id":"042a5a1b-3e07-471d-bce5-7a776df063d6","type":"place","target":"adopt","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.017,"forced":false,"result":{"name":"adopt","verdict":"placed","placements":{},"pending":0,"reason":null,"error":null},"error":null}	1798204397.707431
141	141	3babba47-9200-4629-a5b7-7105897e2f41	rackspread.node.power.changed	move-starting-1	aa99d07e-935f-4dc4-9351-ada45e6b24df	{"node":"move-starting-1","power":"on","previous":"off"}	1798204398.027645
142	142	a1b23590-104f-44df-8924-dca0b50deb3c	rackspread.machine.running	move-starting-0	aa99d07e-935f-4dc4-9351-ada45e6b24df	{"machine":"move-starting-0","machine_set":"move-starting","node":"move-starting-1","extra_specs":{}}	1798204398.027729
143	143	4ccf96a2-1592-4fc5-b632-4435475c4cf9	rackspread.machineset.ready	move-starting	aa99d07e-935f-4dc4-9351-ada45e6b24df	{"machine_set":"move-starting","running":1}	1798204398.027733
144	144	5a0625c2-7b79-415b-aed4-7eff73e76d64	rackspread.operation.succeeded	move-starting-1	aa99d07e-935f-4dc4-9351-ada45e6b24df	{"id":"aa99d07e-935f-4dc4-9351-ada45e6b24df","type":"start","target":"move-starting-1","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.038,"forced":false,"result":{"machines":["move-starting-0"]},"error":null}	1798204398.027738
145	145	1ebcf39f-2734-4409-b2e1-13c8928f7de5	rackspread.machine.placed	move-starting-0	67fe52a9-fd33-4a0e-a40b-75f65fc3f916	{"machine": "move-starting-0", "machine_set": "move-starting", "node": "move-starting-2", "affinity_groups": [], "extra_specs": {}}	1798204398.114171
146	146	a4f27319-938a-4d00-b1de-fb2de61279ac	rackspread.machine.placed	move-stopping-0	e25a9b79-2ca8-4962-809a-e750be965c12	{"machine":"move-stopping-0","machine_set":"move-stopping","node":"move-stopping-1","affinity_groups":[],"extra_specs":{}}	1798204398.279604
147	147	e0ce2400-dea5-4e91-84db-77e75a24b5ac	rackspread.operation.succeeded	move-stopping	e25a9b79-2ca8-4962-809a-e750be965c12	{"id":"e25a9b79-2ca8-4962-809a-e750be965c12","type":"place","target":"move-stopping","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.03,"forced":false,"result":{"name":"move-stopping","verdict":"placed","placements":{"move-stopping-1":1},"pending":0,"reason":null,"error":null},"error":null}	1798204398.27963
153	153	af921fce-d537-4e85-ae9d-3e4ffa40ed08	rackspread.node.power.changed	move-stopping-2	77fe18c3-7eae-4a7a-8654-0cacb3488ee6	{"node":"move-stopping-2","power":"on","previous":"off"}	1798204398.47722
154	154	e6fb977c-040f-450f-b0e6-e7b42e3af4f4	rackspread.machine.running	move-stopping-0	77fe18c3-7eae-4a7a-8654-0cacb3488ee6	{"machine":"move-stopping-0","machine_set":"move-stopping","node":"move-stopping-2","extra_specs":{}}	1798204398.477241
155	155	8a511bd0-cce9-4ed4-a2d5-185271e44d99	rackspread.machineset.ready	move-stopping	77fe18c3-7eae-4a7a-8654-0cacb3488ee6	{"machine_set":"move-stopping","running":1}	1798204398.477246
180	180	76f3a06e-2279-4045-a00d-a7845ca013db	rackspread.node.power.changed	drain-stuck-1	5fd7b9c8-0ad2-4137-ab74-15a9b5c17470	{"node":"drain-stuck-1","power":"on","previous":"off"}	1798204399.526284
181	181	75144b85-397b-4816-aea8-d7601ad7be32	rackspread.machine.running	drain-stuck-0	5fd7b9c8-0ad2-4137-ab74-15a9b5c17470	{"machine":"drain-stuck-0","machine_set":"drain-stuck","node":"drain-stuck-1","extra_specs":{}}	1798204399.526314
182	182	d69f7603-a4f8-4231-b405-712d3747898f	rackspread.machineset.ready	drain-stuck	5fd7b9c8-0ad2-4137-ab74-15a9b5c17470	{"machine_set":"drain-stuck","running":2}	1798204399.526335
183	183	7d24d79b-bab6-4175-8ab6-9af70ad0ff8f	rackspread.operation.succeeded	drain-stuck-1	5fd7b9c8-0ad2-4137-ab74-15a9b5c17470	{"id":"5fd7b9c8-0ad2-4137-ab74-15a9b5c17470","type":"start","target":"drain-stuck-1","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.09,"forced":false,"result":{"machines":["drain-stuck-0"]},"error":null}	1798204399.526341
185	185	72906c89-3ef5-4616-956b-876f6c9c0c70	rackspread.machine.placed	rebalance-queued-0	8b97ba66-e7c8-4dcc-b001-1a2957aaf40a	{"machine":"rebalance-queued-0","machine_set":"rebalance-queued","node":"rebalance-queued-1","affinity_groups":[],"extra_specs":{}}	1798204399.926369
186	186	02c7135c-1c25-425b-9b89-71c403e9ba02	rackspread.machine.placed	rebalance-queued-1	8b97ba66-e7c8-4dcc-b001-1a2957aaf40a	{"machine":"rebalance-queued-1","machine_set":"rebalance-queued","node":"rebalance-queued-2","affinity_groups":[],"extra_specs":{}}	1798204399.926394
151	151	a17cde81-086c-4d6e-ac97-ccfd540f812d	rackspread.operation.succeeded	move-stopping-1	35bfb150-0e61-494e-8052-fed39fd50646	{"id":"35bfb150-0e61-494e-8052-fed39fd50646","type":"start","target":"move-stopping-1","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.061,"forced":false,"result":{"machines":["move-stopping-0"]},"error":null}	1798204398.338919
177	177	07497259-7059-4240-ab62-6d36f6fac1f6	rackspread.node.power.changed	drain-stuck-2	142e730d-c9ec-4528-85b9-6d53bd8de51a	{"node":"drain-stuck-2","power":"on","previous":"off"}	1798204399.519715
178	178	b38d7085-32de-4241-9ddf-654b68c78fec	rackspread.machine.running	drain-stuck-1	142e730d-c9ec-4528-85b9-6d53bd8de51a	{"machine":"drain-stuck-1","machine_set":"drain-stuck","node":"drain-stuck-2","extra_specs":{}}	1798204399.519744
179	179	e3acc3bd-9bb7-48e4-b0b5-61982cbe11bf	rackspread.operation.succeeded	drain-stuck-2	142e730d-c9ec-4528-85b9-6d53bd8de51a	{"id":"142e730d-c9ec-4528-85b9-6d53bd8de51a","type":"start","target":"drain-stuck-2","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.082,"forced":false,"result":{"machines":["drain-stuck-1"]},"error":null}	1798204399.519751
184	184	493a8d75-41a9-4595-8d00-ae053a7caff9	rackspread.machine.placed	drain-stuck-0	bde04800-c9f2-4ff6-b8bb-30a1f892bc35	{"machine": "drain-stuck-0", "machine_set": "drain-stuck", "node": "drain-stuck-3", "affinity_groups": [], "extra_specs": {}}	1798204399.688068
192	192	41f580ec-df1c-44b5-a15d-354c8641ad33	rackspread.machine.running	rebalance-queued-0	6250e662-4b02-492f-ba98-1d82af4b8b13	{"machine":"rebalance-queued-0","machine_set":"rebalance-queued","node":"rebalance-queued-1","extra_specs":{}}	1798204400.032465
193	193	b7793e5a-e8e9-4dc5-b7dd-a346fe31dbe3	rackspread.machineset.ready	rebalance-queued	6250e662-4b02-492f-ba98-1d82af4b8b13	{"machine_set":"rebalance-queued","running":2}	1798204400.032469
224	224	b5badf74-87db-4267-b6f8-cb8f196a132f	rackspread.nodegroup.created	compact	\N	{"node_group": "compact", "auto_provisioned": false}	1798204401.14261
232	232	782f9db4-ab89-4b02-a81f-ec3bb2d06e6c	rackspread.node.power.changed	compact-1	39166670-6efb-4b4a-bfa0-aad4efc5c12b	{"node":"compact-1","power":"on","previous":"off"}	1798204401.32231
233	233	3539bb30-bb9e-4024-b9c1-49a5f8cacb03	rackspread.machine.running	compact-0	39166670-6efb-4b4a-bfa0-aad4efc5c12b	{"machine":"compact-0","machine_set":"compact","node":"compact-1","extra_specs":{}}	1798204401.322351
234	234	f977f91e-77b1-47a1-bd73-81762011b125	rackspread.machine.running	compact-2	39166670-6efb-4b4a-bfa0-aad4efc5c12b	{"machine":"compact-2","machine_set":"compact","node":"compact-1","extra_specs":{}}	1798204401.322356
235	235	27ce579e-a245-46e2-9e3b-2743c31bd7ba	rackspread.machine.running	compact-4	39166670-6efb-4b4a-bfa0-aad4efc5c12b	{"machine":"compact-4","machine_set":"compact","node":"compact-1","extra_specs":{}}	1798204401.322359
236	236	0b6e2784-46ef-4e63-a1b0-99aea239d7ef	rackspread.operation.succeeded	compact-1	39166670-6efb-4b4a-bfa0-aad4efc5c12b	{"id":"39166670-6efb-4b4a-bfa0-aad4efc5c12b","type":"start","target":"compact-1","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.119,"forced":false,"result":{"machines":["compact-0","compact-2","compact-4"]},"error":null}	1798204401.322363
250	250	8dce5c0a-2545-44ad-97e2-6a7b2bb1144a	rackspread.node.power.changed	reboot-staggered-1	9a5cfd9a-a6fc-4095-84ee-dd49003a5dbe	{"node": "reboot-staggered-1", "power": "off", "previous": "on"}	1798204403.215274
253	253	6f713834-c13a-4b21-8a70-55eb316b01b0	rackspread.node.power.changed	reboot-staggered-2	84c9e6df-6b8a-4c32-8359-5db1beddff1d	{"node": "reboot-staggered-2", "power": "off", "previous": "on"}	1798204403.283132
156	156	a397ef96-dc03-4bd0-98cb-3de4d2ba9be0	rackspread.operation.succeeded	move-stopping-2	77fe18c3-7eae-4a7a-8654-0cacb3488ee6	{"id":"77fe18c3-7eae-4a7a-8654-0cacb3488ee6","type":"start","target":"move-stopping-2","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.041,"forced":false,"result":{"machines":["move-stopping-0"]},"error":null}	1798204398.47725
169	169	3924422b-2a0e-4b89-ab59-218392ccd903	rackspread.node.power.changed	drain-budget-2	9d784331-ebf3-4645-8181-a5cf663f7a60	{"node":"drain-budget-2","power":"on","previous":"off"}	1798204399.146347
170	170	ed20a724-dbe0-41c9-b73e-3240437d139f	rackspread.machine.running	drain-budget-1	9d784331-ebf3-4645-8181-a5cf663f7a60	{"machine":"drain-budget-1","machine_set":"drain-budget","node":"drain-budget-2","extra_specs":{}}	1798204399.14638
171	171	4b870af5-5663-4d8e-ac3d-0a4c9024b18d	rackspread.machineset.ready	drain-budget	9d784331-ebf3-4645-8181-a5cf663f7a60	{"machine_set":"drain-budget","running":2}	1798204399.146386
172	172	b8386bcf-968d-41ec-9a50-4bdd6738b88d	rackspread.operation.succeeded	drain-budget-2	9d784331-ebf3-4645-8181-a5cf663f7a60	{"id":"9d784331-ebf3-4645-8181-a5cf663f7a60","type":"start","target":"drain-budget-2","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.114,"forced":false,"result":{"machines":["drain-budget-1"]},"error":null}	1798204399.146393
188	188	edf6ea7f-1964-4df1-9eb7-dfaf9f2bff63	rackspread.node.power.changed	rebalance-queued-2	63cc5834-81c1-4420-9471-90c3352e02a2	{"node":"rebalance-queued-2","power":"on","previous":"off"}	1798204400.021934
189	189	9b29479a-3bf5-45df-b228-55a4220f5f18	rackspread.machine.running	rebalance-queued-1	63cc5834-81c1-4420-9471-90c3352e02a2	{"machine":"rebalance-queued-1","machine_set":"rebalance-queued","node":"rebalance-queued-2","extra_specs":{}}	1798204400.021961
190	190	44b88886-23b1-4dc9-ae2a-49565b647979	rackspread.operation.succeeded	rebalance-queued-2	63cc5834-81c1-4420-9471-90c3352e02a2	{"id":"63cc5834-81c1-4420-9471-90c3352e02a2","type":"start","target":"rebalance-queued-2","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.094,"forced":false,"result":{"machines":["rebalance-queued-1"]},"error":null}	1798204400.021967
200	200	4082ff87-82d6-4d16-b47c-e3ffd6cb0c16	rackspread.node.power.changed	rebalance-moving-2	09920517-462a-456a-994e-a0ceb7650a30	{"node":"rebalance-moving-2","power":"on","previous":"off"}	1798204400.367034
201	201	44229e51-db1b-4bc8-821c-7fb9e300b5b6	rackspread.machine.running	rebalance-moving-1	09920517-462a-456a-994e-a0ceb7650a30	{"machine":"rebalance-moving-1","machine_set":"rebalance-moving","node":"rebalance-moving-2","extra_specs":{}}	1798204400.367068
202	202	6cd471b4-ad93-44b5-8e8a-254cfaa15b26	rackspread.operation.succeeded	rebalance-moving-2	09920517-462a-456a-994e-a0ceb7650a30	{"id":"09920517-462a-456a-994e-a0ceb7650a30","type":"start","target":"rebalance-moving-2","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.072,"forced":false,"result":{"machines":["rebalance-moving-1"]},"error":null}	1798204400.367076
159	159	9e6d1b84-87ec-4c78-9abd-884af1847cd6	rackspread.node.power.changed	drain-queued-1	8c88fb01-e305-4528-89ab-62f87064caf8	{"node":"drain-queued-1","power":"on","previous":"off"}	1798204398.797738
160	160	1fbf27a1-6a52-4b51-8c52-e6743c1843ca	rackspread.machine.running	drain-queued-0	8c88fb01-e305-4528-89ab-62f87064caf8	{"machine":"drain-queued-0","machine_set":"drain-queued","node":"drain-queued-1","extra_specs":{}}	1798204398.797775
161	161	5fcc2c4e-08dc-418e-b204-15bc0d114e71	rackspread.machineset.ready	drain-queued	8c88fb01-e305-4528-89ab-62f87064caf8	{"machine_set":"drain-queued","running":1}	1798204398.797782
162	162	8276db62-50a0-4021-bde3-d744544d08d5	rackspread.operation.succeeded	drain-queued-1	8c88fb01-e305-4528-89ab-62f87064caf8	{"id":"8c88fb01-e305-4528-89ab-62f87064caf8","type":"start","target":"drain-queued-1","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.074,"forced":false,"result":{"machines":["drain-queued-0"]},"error":null}	1798204398.797788
165	165	f0c511b0-13d6-4ec0-b655-2c0adbcff101	rackspread.operation.succeeded	drain-budget	44c4be62-d6b0-4110-ad11-a9b0309ac2f9	{"id":"44c4be62-d6b0-4110-ad11-a9b0309ac2f9","type":"place","target":"drain-budget","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.069,"forced":false,"result":{"name":"drain-budget","verdict":"placed","placements":{"drain-budget-1":1,"drain-budget-2":1},"pending":0,"reason":null,"error":null},"error":null}	1798204399.034794
166	166	997bf281-80e3-4842-8836-8e04eec7bcfe	rackspread.node.power.changed	drain-budget-1	8eeb73a5-bf73-4ec7-b8e4-64398af44b36	{"node":"drain-budget-1","power":"on","previous":"off"}	1798204399.131841
167	167	3f99ff54-e00c-47a7-a200-f82d622ef25c	rackspread.machine.running	drain-budget-0	8eeb73a5-bf73-4ec7-b8e4-64398af44b36	{"machine":"drain-budget-0","machine_set":"drain-budget","node":"drain-budget-1","extra_specs":{}}	1798204399.131871
168	168	231d246f-2305-418a-b132-35fc8f5ea6e9	rackspread.operation.succeeded	drain-budget-1	8eeb73a5-bf73-4ec7-b8e4-64398af44b36	{"id":"8eeb73a5-bf73-4ec7-b8e4-64398af44b36","type":"start","target":"drain-budget-1","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.105,"forced":false,"result":{"machines":["drain-budget-0"]},"error":null}	1798204399.131878
173	173	ff321887-8537-4a38-a07f-93c77501ed3e	rackspread.machine.placed	drain-budget-1	47f99626-2363-492c-8407-a53397ae04ff	{"machine": "drain-budget-1", "machine_set": "drain-budget", "node": "drain-budget-3", "affinity_groups": [], "extra_specs": {}}	1798204399.342118
174	174	94a8b88c-e49e-49a4-b379-505ca8807c10	rackspread.machine.placed	drain-stuck-0	59302645-aa85-4620-ac4e-6b0bc8776630	{"machine":"drain-stuck-0","machine_set":"drain-stuck","node":"drain-stuck-1","affinity_groups":[],"extra_specs":{}}	1798204399.439981
175	175	7134134a-f196-4284-a044-89d2c3cc8845	rackspread.machine.placed	drain-stuck-1	59302645-aa85-4620-ac4e-6b0bc8776630	{"machine":"drain-stuck-1","machine_set":"drain-stuck","node":"drain-stuck-2","affinity_groups":[],"extra_specs":{}}	1798204399.440004
176	176	8246c75e-b057-4b1c-a6ed-5a2bcbdc52d7	rackspread.operation.succeeded	drain-stuck	59302645-aa85-4620-ac4e-6b0bc8776630	{"id":"59302645-aa85-4620-ac4e-6b0bc8776630","type":"place","target":"drain-stuck","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.02,"forced":false,"result":{"name":"drain-stuck","verdict":"placed","placements":{"drain-stuck-1":1,"drain-stuck-2":1},"pending":0,"reason":null,"error":null},"error":null}	1798204399.44001
197	197	4a5f9f58-ac05-4585-a26b-0d37a919d576	rackspread.machine.placed	rebalance-moving-0	edd4dc8c-a7b6-4535-9386-cc8e0a809fba	{"machine":"rebalance-moving-0","machine_set":"rebalance-moving","node":"rebalance-moving-1","affinity_groups":[],"extra_specs":{}}	1798204400.288677
198	198	8840381b-a404-41c0-9ec1-093b5ce95606	rackspread.machine.placed	rebalance-moving-1	edd4dc8c-a7b6-4535-9386-cc8e0a809fba	{"machine":"rebalance-moving-1","machine_set":"rebalance-moving","node":"rebalance-moving-2","affinity_groups":[],"extra_specs":{}}	1798204400.2887
199	199	c9cf5b8a-7b2f-47ca-b9c3-e160c2eff7fc	rackspread.operation.succeeded	rebalance-moving	edd4dc8c-a7b6-4535-9386-cc8e0a809fba	{"id":"edd4dc8c-a7b6-4535-9386-cc8e0a809fba","type":"place","target":"rebalance-moving","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.035,"forced":false,"result":{"name":"rebalance-moving","verdict":"placed","placements":{"rebalance-moving-1":1,"rebalance-moving-2":1},"pending":0,"reason":null,"error":null},"error":null}	1798204400.288705
203	203	ba7ac40d-f3a0-4f94-9932-af61c662f9fc	rackspread.node.power.changed	rebalance-moving-1	009551dc-6295-4b30-a630-3f18b302331f	{"node":"rebalance-moving-1","power":"on","previous":"off"}	1798204400.388336
204	204	bd9957fb-bf3e-4839-bb71-ea011944b976	rackspread.machine.running	rebalance-moving-0	009551dc-6295-4b30-a630-3f18b302331f	{"machine":"rebalance-moving-0","machine_set":"rebalance-moving","node":"rebalance-moving-1","extra_specs":{}}	1798204400.388359
205	205	45106272-fc3c-4e5d-b1d4-80b0d2d90494	rackspread.machineset.ready	rebalance-moving	009551dc-6295-4b30-a630-3f18b302331f	{"machine_set":"rebalance-moving","running":2}	1798204400.388364
206	206	86fe816e-79c7-4cce-8637-f7e1cf6299e4	rackspread.operation.succeeded	rebalance-moving-1	009551dc-6295-4b30-a630-3f18b302331f	{"id":"009551dc-6295-4b30-a630-3f18b302331f","type":"start","target":"rebalance-moving-1","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.098,"forced":false,"result":{"machines":["rebalance-moving-0"]},"error":null}	1798204400.388368
207	207	2e6b34f3-bd9d-42b6-97d6-773ce8dc29fa	rackspread.rule.violated	rebalance-moving	de2c5fef-9685-46f2-b912-ba18678349b7	{"rule":"spread:rack","message":"spread by rack allows a skew of 1, and rack a has 2 where the least is 0","machines":["rebalance-moving-0","rebalance-moving-1"],"machine_sets":["rebalance-moving"],"affinity_group":null}	1798204400.46867
237	237	790f174c-5b54-4ab4-a945-3b037bd03758	rackspread.node.power.changed	compact-2	2ec43d90-cd0a-40fd-9e70-4f2b15b17b8f	{"node":"compact-2","power":"on","previous":"off"}	1798204401.386577
238	238	bbd52e2e-4a32-46a4-b90a-3db34993d870	rackspread.machine.running	compact-1	2ec43d90-cd0a-40fd-9e70-4f2b15b17b8f	{"machine":"compact-1","machine_set":"compact","node":"compact-2","extra_specs":{}}	1798204401.386636
187	187	4ee851ff-1ad8-46ed-ae4a-943b786729d9	rackspread.operation.succeeded	rebalance-queued	8b97ba66-e7c8-4dcc-b001-1a2957aaf40a	{"id":"8b97ba66-e7c8-4dcc-b001-1a2957aaf40a","type":"place","target":"rebalance-queued","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.03,"forced":false,"result":{"name":"rebalance-queued","verdict":"placed","placements":{"rebalance-queued-1":1,"rebalance-queued-2":1},"pending":0,"reason":null,"error":null},"error":null}	1798204399.926401
239	239	e4fdf609-2cae-4402-b1c6-3ebf5783576a	rackspread.machine.running	compact-3	2ec43d90-cd0a-40fd-9e70-4f2b15b17b8f	{"machine":"compact-3","machine_set":"compact","node":"compact-2","extra_specs":{}}	1798204401.386642
240	240	c175f1a3-3165-4447-9fa1-3fde119bb8ae	rackspread.machineset.ready	compact	2ec43d90-cd0a-40fd-9e70-4f2b15b17b8f	{"machine_set":"compact","running":5}	1798204401.386647
242	242	719a310a-c788-4082-9e3c-3cf99b985dae	rackspread.machine.released	compact-0	f672d792-aae4-4cb7-9c1e-f0d32e7bf146	{"machine":"compact-0","machine_set":"compact","node":"compact-1"}	1798204401.482329
243	243	8cbab7ef-c99f-4506-9316-e9062af01813	rackspread.machine.released	compact-1	f672d792-aae4-4cb7-9c1e-f0d32e7bf146	{"machine":"compact-1","machine_set":"compact","node":"compact-2"}	1798204401.48236
244	244	d2a8c066-2a2c-4c69-ba68-2490ed0efa09	rackspread.machine.released	compact-2	f672d792-aae4-4cb7-9c1e-f0d32e7bf146	{"machine":"compact-2","machine_set":"compact","node":"compact-1"}	1798204401.482365
245	245	9e7fc001-ecdd-4b6a-ad19-f3a99f6b00a1	rackspread.operation.succeeded	compact	f672d792-aae4-4cb7-9c1e-f0d32e7bf146	{"id":"f672d792-aae4-4cb7-9c1e-f0d32e7bf146","type":"place","target":"compact","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.029,"forced":false,"result":{"name":"compact","verdict":"placed","placements":{"compact-1":1,"compact-2":1},"pending":0,"reason":null,"error":null},"error":null}	1798204401.482371
246	246	e05468ce-78e9-463c-bd3b-df3cb86048df	rackspread.operation.succeeded	compact	ed8caa0c-1779-4c58-a553-3cade9fbe05c	{"id": "ed8caa0c-1779-4c58-a553-3cade9fbe05c", "type": "place", "target": "compact", "attempts": 1, "worker": "host:12422", "requested_by": "admin", "seconds": 0.036, "forced": false, "result": {"name": "compact", "verdict": "placed", "placements": {"compact-1": 1, "compact-2": 1}, "pending": 0, "reason": null, "error": null}, "error": null}	1798204401.581102
194	194	2484ba43-442e-452b-b75f-7633be23b2d4	rackspread.operation.succeeded	rebalance-queued-1	6250e662-4b02-492f-ba98-1d82af4b8b13	{"id":"6250e662-4b02-492f-ba98-1d82af4b8b13","type":"start","target":"rebalance-queued-1","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.107,"forced":false,"result":{"machines":["rebalance-queued-0"]},"error":null}	1798204400.032473
195	195	117e86d1-0e93-4aa7-8ceb-6bdff9ec2783	rackspread.rule.violated	rebalance-queued	cf51b655-65f7-4ec8-b91e-d9991d0d5daa	{"rule":"spread:rack","message":"spread by rack allows a skew of 1, and rack a has 2 where the least is 0","machines":["rebalance-queued-0","rebalance-queued-1"],"machine_sets":["rebalance-queued"],"affinity_group":null}	1798204400.121611
196	196	343896a5-aaf4-4e95-872e-76c3a5b566b6	rackspread.operation.succeeded	rebalance-queued	cf51b655-65f7-4ec8-b91e-d9991d0d5daa	{"id":"cf51b655-65f7-4ec8-b91e-d9991d0d5daa","type":"place","target":"rebalance-queued","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.022,"forced":false,"result":{"name":"rebalance-queued","verdict":"placed","placements":{"rebalance-queued-1":1,"rebalance-queued-2":1},"pending":0,"reason":null,"error":null},"error":null}	1798204400.121638
208	208	458e7b6c-fdaa-45c0-a238-768b6340f336	rackspread.operation.succeeded	rebalance-moving	de2c5fef-9685-46f2-b912-ba18678349b7	{"id":"de2c5fef-9685-46f2-b912-ba18678349b7","type":"place","target":"rebalance-moving","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.026,"forced":false,"result":{"name":"rebalance-moving","verdict":"placed","placements":{"rebalance-moving-1":1,"rebalance-moving-2":1},"pending":0,"reason":null,"error":null},"error":null}	1798204400.468706
209	209	36aa3db8-7336-4254-a0b4-e6d939a6b67d	rackspread.machine.placed	rebalance-moving-0	186eb378-3391-43f0-80f5-2279a75c563b	{"machine": "rebalance-moving-0", "machine_set": "rebalance-moving", "node": "rebalance-moving-3", "affinity_groups": [], "extra_specs": {}}	1798204400.549614
210	210	7983f760-4558-404e-b3da-47546e05c608	rackspread.machine.placed	replace-reading-0	eb3d47ca-1c01-4ad1-ba8f-0e445ba1f105	{"machine":"replace-reading-0","machine_set":"replace-reading","node":"replace-reading-1","affinity_groups":[],"extra_specs":{}}	1798204400.723814
211	211	7db9e88e-e6b2-4968-8b28-bc40a00bd157	rackspread.operation.succeeded	replace-reading	eb3d47ca-1c01-4ad1-ba8f-0e445ba1f105	{"id":"eb3d47ca-1c01-4ad1-ba8f-0e445ba1f105","type":"place","target":"replace-reading","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.035,"forced":false,"result":{"name":"replace-reading","verdict":"placed","placements":{"replace-reading-1":1},"pending":0,"reason":null,"error":null},"error":null}	1798204400.723891
212	212	e58dac85-bc95-4813-89fb-d6456f4cedb8	rackspread.node.power.changed	replace-reading-1	913614b3-eb9e-4149-8505-ce459adf108f	{"node":"replace-reading-1","power":"on","previous":"off"}	1798204400.795947
213	213	666fa771-d317-4c79-8682-454d0b95bb1f	rackspread.machine.running	replace-reading-0	913614b3-eb9e-4149-8505-ce459adf108f	{"machine":"replace-reading-0","machine_set":"replace-reading","node":"replace-reading-1","extra_specs":{}}	1798204400.795975
214	214	c6acae15-9edc-4afd-81b4-3642e2ae62c8	rackspread.machineset.ready	replace-reading	913614b3-eb9e-4149-8505-ce459adf108f	{"machine_set":"replace-reading","running":1}	1798204400.795979
215	215	831970a2-ca87-4e35-89e7-102815211945	rackspread.operation.succeeded	replace-reading-1	913614b3-eb9e-4149-8505-ce459adf108f	{"id":"913614b3-eb9e-4149-8505-ce459adf108f","type":"start","target":"replace-reading-1","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.069,"forced":false,"result":{"machines":["replace-reading-0"]},"error":null}	1798204400.795983
216	216	879fdac8-5698-4de7-9b3e-b543c4520c33	rackspread.machine.placed	replace-released-0	073622ac-f88d-49bc-a90f-22c97432241d	{"machine":"replace-released-0","machine_set":"replace-released","node":"replace-released-1","affinity_groups":[],"extra_specs":{}}	1798204400.95331
217	217	0337fdd6-1e10-4877-92ce-5d700362aafc	rackspread.operation.succeeded	replace-released	073622ac-f88d-49bc-a90f-22c97432241d	{"id":"073622ac-f88d-49bc-a90f-22c97432241d","type":"place","target":"replace-released","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.025,"forced":false,"result":{"name":"replace-released","verdict":"placed","placements":{"replace-released-1":1},"pending":0,"reason":null,"error":null},"error":null}	1798204400.953359
218	218	3ce8145d-7175-4016-bfe6-e2d40824936d	rackspread.node.power.changed	replace-released-1	2c12fb09-7ab1-4657-91ff-4a31ca27d06f	{"node":"replace-released-1","power":"on","previous":"off"}	1798204400.990876
219	219	29581fb1-1b26-46e5-aff5-2b1717064e7c	rackspread.machine.running	replace-released-0	2c12fb09-7ab1-4657-91ff-4a31ca27d06f	{"machine":"replace-released-0","machine_set":"replace-released","node":"replace-released-1","extra_specs":{}}	1798204400.990902
220	220	6c95598c-0e5c-42c7-a4ee-cea5483cff9c	rackspread.machineset.ready	replace-released	2c12fb09-7ab1-4657-91ff-4a31ca27d06f	{"machine_set":"replace-released","running":1}	1798204400.991027
221	221	0a439c32-169a-4fc3-90ef-21c17102ddb7	rackspread.operation.succeeded	replace-released-1	2c12fb09-7ab1-4657-91ff-4a31ca27d06f	{"id":"2c12fb09-7ab1-4657-91ff-4a31ca27d06f","type":"start","target":"replace-released-1","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.039,"forced":false,"result":{"machines":["replace-released-0"]},"error":null}	1798204400.991039
222	222	3a46de77-5012-40d5-a13b-890a234a3ace	rackspread.node.maintenance	replace-released-1	7bb5dbca-d9ca-4ebe-8d3f-a01ddd36be49	{"node":"replace-released-1","maintenance":true,"reason":"replace-released-0 was replaced"}	1798204401.078667
223	223	2470b421-5d7e-452c-9f26-486e567d0f30	rackspread.machine.released	replace-released-0	7bb5dbca-d9ca-4ebe-8d3f-a01ddd36be49	{"machine":"replace-released-0","machine_set":"replace-released","node":"replace-released-1"}	1798204401.078695
225	225	9c3b71c6-1c34-460b-9831-297b96dfc18e	rackspread.nodegroup.scaled	compact	\N	{"node_group": "compact", "size": 2, "added": ["compact-1", "compact-2"], "removed": []}	1798204401.175256
226	226	62d13dc3-63c6-4e48-95f0-77bb4450db50	rackspread.machine.placed	compact-0	2c394054-b902-4585-882e-64ca7b0170c2	{"machine":"compact-0","machine_set":"compact","node":"compact-1","affinity_groups":[],"extra_specs":{}}	1798204401.185737
227	227	72b48aa7-9614-4e99-91ce-9bcee5346b6f	rackspread.machine.placed	compact-1	2c394054-b902-4585-882e-64ca7b0170c2	{"machine":"compact-1","machine_set":"compact","node":"compact-2","affinity_groups":[],"extra_specs":{}}	1798204401.185765
231	231	d19b81a1-02af-4ba9-a6af-352b867743cb	rackspread.operation.succeeded	compact	2c394054-b902-4585-882e-64ca7b0170c2	{"id":"2c394054-b902-4585-882e-64ca7b0170c2","type":"place","target":"compact","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.043,"forced":false,"result":{"name":"compact","verdict":"placed","placements":{"compact-1":3,"compact-2":2},"pending":0,"reason":null,"error":null},"error":null}	1798204401.185785
241	241	25795ebe-19e1-4e9e-a2ef-6471a81528f6	rackspread.operation.succeeded	compact-2	2ec43d90-cd0a-40fd-9e70-4f2b15b17b8f	{"id":"2ec43d90-cd0a-40fd-9e70-4f2b15b17b8f","type":"start","target":"compact-2","attempts":1,"worker":"host:12422","requested_by":null,"seconds":0.197,"forced":false,"result":{"machines":["compact-1","compact-3"]},"error":null}	1798204401.386664
247	247	949903e9-abf3-410b-a87b-3827bb7dd9bd	rackspread.machine.placed	compact-3	bd0f1f4b-e6e4-4f55-ab7b-05206d422b67	{"machine": "compact-3", "machine_set": "compact", "node": "compact-1", "affinity_groups": [], "extra_specs": {}}	1798204401.604342
248	248	c46f719e-c307-42c6-bf5b-e5c55216b307	rackspread.nodegroup.created	auto-0595da0c	ce6425f7-2c77-41f7-8768-2c74ef2728ae	{"node_group":"auto-0595da0c","auto_provisioned":true}	1798204401.813788
249	249	e8efdcb2-1de7-4d84-aa98-bbc56fc42297	rackspread.nodegroup.scaled	auto-0595da0c	ce6425f7-2c77-41f7-8768-2c74ef2728ae	{"node_group":"auto-0595da0c","size":1,"added":["provision-1"],"removed":[]}	1798204401.813813
251	251	6fe28dec-9d3d-43c0-811a-ecb3f79ffb5c	rackspread.node.power.changed	reboot-staggered-1	9a5cfd9a-a6fc-4095-84ee-dd49003a5dbe	{"node":"reboot-staggered-1","power":"on","previous":"off"}	1798204403.234172
252	252	34dd33a0-b1f2-4719-bcbc-71f556679a52	rackspread.operation.succeeded	reboot-staggered-1	9a5cfd9a-a6fc-4095-84ee-dd49003a5dbe	{"id":"9a5cfd9a-a6fc-4095-84ee-dd49003a5dbe","type":"power","target":"reboot-staggered-1","attempts":1,"worker":"host:12422","requested_by":"admin","seconds":0.512,"forced":false,"result":{"node":"reboot-staggered-1","power":"on","fallback_used":false},"error":null}	1798204403.234313
\.


--
-- Data for Name: leases; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.leases (key, token, holder, expires_at, lost_by) FROM stdin;
node/start-running-intent-1	1	host:12422	1798204408.574904	\N
node/stop-intent-1	2	host:12422	1798204408.574919	\N
node/power-second-half-1	1	host:12422	1798204408.574922	\N
node/start-running-second-half-1	1	host:12422	1798204408.574924	\N
node/retire-intent-1	2	host:12422	1798204408.574928	\N
node/reprovision-intent-1	2	host:12422	1798204408.574933	\N
node/start-intent-1	1	host:12422	1798204408.574943	\N
node/power-intent-1	1	host:12422	1798204408.574945	\N
node/enlist-intent-1	1	host:12422	1798204408.574947	\N
relay	1	host:12422	1798204409.350479	\N
node/rolling-1	13	\N	1798204409.183062	\N
cluster/retire-queued	8	\N	1798204409.214701	\N
operation/2c8c1aab-d41d-4b15-af0f-c8974f40346c	6	\N	1798204409.445448	\N
node/retire-sent-1	14	\N	1798204407.931478	\N
node/reprovision-second-half-1	2	host:12422	1798204408.574935	\N
node/reboot-arrived-1	1	host:12422	1798204408.574937	\N
cluster/move-stopping	4	\N	1798204408.787724	\N
cluster/enlist-queued	6	\N	1798204408.829611	\N
cluster/start-shared	4	\N	1798204408.850761	\N
node/enlist-sent-1	14	\N	1798204408.942305	\N
node/start-shared-1	12	\N	1798204409.135231	\N
node/rebalance-queued-1	1	\N	1798204406.015667	\N
node/reprovision-fallen-back-1	13	\N	1798204407.65444	\N
operation/4a17fea0-7854-4ec6-ad33-53a08163c070	1	host:12422	1798204408.574939	\N
node/drain-queued-1	1	\N	1798204404.780454	\N
node/drain-budget-2	1	\N	1798204405.128294	\N
node/drain-stuck-1	1	\N	1798204405.518997	\N
cluster/reprovision-sent	4	\N	1798204408.899348	\N
cluster/retire-sent	7	\N	1798204408.980145	\N
cluster/start-intent	4	\N	1798204409.069916	\N
cluster/enlist-sent	6	\N	1798204409.099708	\N
node/compact-2	1	\N	10000000000	\N
cluster/release	1	\N	10000000000	\N
cluster/resize	1	\N	10000000000	\N
cluster/reconcile	1	\N	10000000000	\N
cluster/move-queued	1	\N	10000000000	\N
cluster/drain-queued	1	\N	10000000000	\N
node/retire-fallen-back-1	14	\N	1798204408.624672	\N
node/move-stopping-2	1	\N	1798204404.468974	\N
operation/a972082c-fffe-4529-a23a-8c552302aa21	2	\N	1798204404.49519	\N
cluster/reprovision-fallen-back	4	\N	1798204408.842999	\N
cluster/start-running-fallen-back	4	\N	1798204408.897244	\N
node/membership-2	1	\N	1798204403.497546	\N
node/rebalance-queued-2	1	\N	1798204406.003863	\N
cluster/start-running-second-half	4	\N	1798204409.031771	\N
node/rebalance-moving-2	1	\N	1798204406.340209	\N
node/power-fallen-back-1	14	\N	1798204406.436463	\N
node/stop-fallen-back-1	15	\N	1798204409.118425	\N
cluster/retire-intent	7	\N	1798204409.096966	\N
node/reprovision-sent-1	13	\N	1798204407.697708	\N
node/power-sent-1	15	\N	1798204407.741865	\N
cluster/start-sent	4	\N	1798204409.140212	\N
cluster/adopt	1	\N	10000000000	\N
operation/4975817a-36ef-42f3-8f41-e2558534e7e8	1	host:12422	1798204408.574915	\N
node/cancelling-1	1	host:12422	1798204408.574951	\N
node/start-running-sent-1	14	\N	1798204407.346933	\N
node/drain-budget-1	11	\N	1798204408.719764	\N
node/membership-1	1	\N	1798204403.489304	\N
operation/f7ace7b0-fd58-4c3e-a719-77c4272b9ece	1	\N	1798204404.871693	\N
node/rebalance-moving-1	1	\N	1798204406.355078	\N
cluster/drain-stuck	4	\N	1798204408.76886	\N
operation/bed446cc-ad39-461c-b883-eff611ef60b3	1	\N	1798204406.572367	\N
cluster/enlist-intent	6	\N	1798204408.824086	\N
node/start-sent-1	14	\N	1798204407.966813	\N
cluster/start-running-queued	4	\N	1798204408.895545	\N
cluster/start-queued	4	\N	1798204408.986647	\N
operation/56f3f9a9-0751-4167-baec-a785769af02a	8	\N	1798204409.080899	\N
cluster/stop-sent	7	\N	1798204409.136598	\N
node/stop-sent-1	15	\N	1798204408.542697	\N
cluster/rebalance-moving	5	\N	1798204409.150159	\N
operation/3d51669f-caa8-4144-afc6-5e2b2e8aada1	1	host:12422	1798204408.574941	\N
node/inspect-1	1	host:12422	1798204408.574949	\N
node/rebalance-moving-3	8	\N	1798204409.18818	\N
node/start-running-fallen-back-1	15	\N	1798204409.343646	\N
node/drain-stuck-2	1	\N	1798204405.511406	\N
operation/83c97a71-b2c6-48ee-8be3-226f57a1db26	1	\N	1798204402.001915	\N
operation/703ec369-1199-425a-ba66-b4545e434f28	1	\N	1798204405.601215	\N
node/release-1	1	\N	1798204402.544632	\N
node/replace-reading-1	1	\N	1798204406.78232	\N
operation/4ecbba63-e82c-46b9-8acb-bc654723ef1e	1	\N	1798204405.709573	\N
node/move-queued-1	1	\N	1798204403.888456	\N
node/move-starting-1	1	\N	1798204404.023506	\N
operation/3a5d62d8-7a1b-4ebc-9323-448f70b2664d	1	\N	1798204405.315206	\N
node/replace-released-1	1	\N	1798204406.986429	\N
operation/7bb5dbca-d9ca-4ebe-8d3f-a01ddd36be49	1	\N	1798204407.043676	\N
operation/bd0f1f4b-e6e4-4f55-ab7b-05206d422b67	1	\N	1798204407.635206	\N
operation/1e6a94ec-9852-4a1f-837a-10650bb6cd46	1	\N	1798204407.637075	\N
cluster/drain-budget	4	\N	1798204408.774299	\N
node/move-stopping-1	11	\N	1798204408.518851	\N
cluster/move-starting	4	\N	1798204408.791582	\N
cluster/retire-fallen-back	7	\N	1798204408.983223	\N
cluster/start-running-intent	4	\N	1798204409.069735	\N
node/rolling-2	15	\N	1798204409.198988	\N
node/retrying-1	1	\N	1798204409.367556	\N
operation/e3dac593-441a-47af-a0b3-aaeb1c2dabe1	1	\N	1798204409.437545	\N
node/drain-stuck-3	10	\N	1798204409.467605	\N
cluster/provision	3	\N	1798204408.886018	\N
node/move-starting-2	11	\N	1798204409.02106	\N
operation/61cbc2ed-16ab-4ab0-9b7d-0096a2989566	2	\N	1798204409.170608	\N
cluster/stop-queued	7	\N	1798204408.860576	\N
cluster/reprovision-second-half	4	\N	1798204408.977395	\N
cluster/stop-intent	7	\N	1798204409.065221	\N
node/reboot-staggered-2	1	\N	1798204409.279037	\N
operation/8e9a8b30-bd6e-464c-9111-26d7c1b9430d	1	host:12422	1798204409.457573	\N
cluster/replace-reading	3	\N	1798204408.81408	\N
cluster/reprovision-intent	4	\N	1798204408.922973	\N
cluster/stop-fallen-back	7	\N	1798204408.998105	\N
node/reboot-staggered-1	1	\N	1798204409.226447	\N
cluster/compact	7	\N	1798204408.835162	\N
cluster/reprovision-queued	4	\N	1798204408.895879	\N
cluster/rolling	4	\N	1798204409.035533	\N
cluster/solve	3	\N	1798204409.134447	\N
cluster/start-running-sent	4	\N	1798204409.026441	\N
node/power-queued-1	1	\N	10000000000	\N
node/start-queued-1	1	\N	10000000000	\N
node/start-running-queued-1	1	\N	10000000000	\N
node/stop-queued-1	1	\N	10000000000	\N
node/reprovision-queued-1	1	\N	10000000000	\N
node/enlist-queued-1	1	\N	10000000000	\N
node/retire-queued-1	1	\N	10000000000	\N
cluster/place	1	\N	10000000000	\N
cluster/membership	3	\N	10000000000	\N
node/compact-1	1	\N	10000000000	\N
cluster/rebalance-queued	2	\N	10000000000	\N
cluster/replace-released	1	\N	10000000000	\N
\.


--
-- Data for Name: logins; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.logins (origin, credential, attempt, refused, expires_at) FROM stdin;
adopt-1.invalid 1	simulator	d3b6cf35-8a2e-4d52-8371-0002d3befbb4	f	1798204409.486152
\.


--
-- Data for Name: machine_sets; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.machine_sets (name, cluster, "position", spec, replicas, flavor, policy, groups, deleting, ready, suspended, remove, reason, solution) FROM stdin;
start-queued	start-queued	1	{"kind": "MachineSet", "name": "start-queued", "cluster": "start-queued", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": {"device": "pxe", "image": null, "always": false}, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	1	whole	default	[]	f	f	f	\N	\N	\N
start-intent	start-intent	2	{"kind": "MachineSet", "name": "start-intent", "cluster": "start-intent", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": {"device": "pxe", "image": null, "always": false}, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	1	whole	default	[]	f	f	f	\N	\N	\N
start-sent	start-sent	3	{"kind": "MachineSet", "name": "start-sent", "cluster": "start-sent", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": {"device": "pxe", "image": null, "always": false}, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	1	whole	default	[]	f	f	f	\N	\N	\N
start-running-queued	start-running-queued	4	{"kind": "MachineSet", "name": "start-running-queued", "cluster": "start-running-queued", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": {"device": "pxe", "image": null, "always": false}, "metadata": {}, "take_running": true, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	1	whole	default	[]	f	f	f	\N	\N	\N
start-running-intent	start-running-intent	5	{"kind": "MachineSet", "name": "start-running-intent", "cluster": "start-running-intent", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": {"device": "pxe", "image": null, "always": false}, "metadata": {}, "take_running": true, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	1	whole	default	[]	f	f	f	\N	\N	\N
start-running-sent	start-running-sent	6	{"kind": "MachineSet", "name": "start-running-sent", "cluster": "start-running-sent", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": {"device": "pxe", "image": null, "always": false}, "metadata": {}, "take_running": true, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	1	whole	default	[]	f	f	f	\N	\N	\N
start-running-fallen-back	start-running-fallen-back	7	{"kind": "MachineSet", "name": "start-running-fallen-back", "cluster": "start-running-fallen-back", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": {"device": "pxe", "image": null, "always": false}, "metadata": {}, "take_running": true, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	1	whole	default	[]	f	f	f	\N	\N	\N
start-running-second-half	start-running-second-half	8	{"kind": "MachineSet", "name": "start-running-second-half", "cluster": "start-running-second-half", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": {"device": "pxe", "image": null, "always": false}, "metadata": {}, "take_running": true, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	1	whole	default	[]	f	f	f	\N	\N	\N
stop-fallen-back	stop-fallen-back	12	{"kind": "MachineSet", "name": "stop-fallen-back", "cluster": "stop-fallen-back", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": {"device": null, "image": "https://images.example.com/installer.iso", "always": false}, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	1	whole	default	[]	t	f	f	\N	\N	\N
stop-queued	stop-queued	9	{"kind": "MachineSet", "name": "stop-queued", "cluster": "stop-queued", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": {"device": null, "image": "https://images.example.com/installer.iso", "always": false}, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	1	whole	default	[]	t	f	f	\N	\N	\N
stop-sent	stop-sent	11	{"kind": "MachineSet", "name": "stop-sent", "cluster": "stop-sent", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": {"device": null, "image": "https://images.example.com/installer.iso", "always": false}, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	1	whole	default	[]	t	f	f	\N	\N	\N
stop-intent	stop-intent	10	{"kind": "MachineSet", "name": "stop-intent", "cluster": "stop-intent", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": {"device": null, "image": "https://images.example.com/installer.iso", "always": false}, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	1	whole	default	[]	t	f	f	\N	\N	\N
reprovision-queued	reprovision-queued	13	{"kind": "MachineSet", "name": "reprovision-queued", "cluster": "reprovision-queued", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": {"device": "pxe", "image": null, "always": false}, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	1	whole	default	[]	f	t	f	\N	\N	\N
reprovision-intent	reprovision-intent	14	{"kind": "MachineSet", "name": "reprovision-intent", "cluster": "reprovision-intent", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": {"device": "pxe", "image": null, "always": false}, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	1	whole	default	[]	f	t	f	\N	\N	\N
start-shared	start-shared	19	{"kind": "MachineSet", "name": "start-shared", "cluster": "start-shared", "flavor": "slice", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": null, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	2	slice	default	[]	f	f	f	\N	\N	\N
reprovision-sent	reprovision-sent	15	{"kind": "MachineSet", "name": "reprovision-sent", "cluster": "reprovision-sent", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": {"device": "pxe", "image": null, "always": false}, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	1	whole	default	[]	f	t	f	\N	\N	\N
rolling	rolling	18	{"kind": "MachineSet", "name": "rolling", "cluster": "rolling", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": null, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": {"max_unavailable": 1, "one_domain_at_a_time": null, "min_ready_seconds": 0.0}, "remediate": false, "compact": false}	2	whole	default	[]	f	t	f	\N	\N	\N
adopt	adopt	24	{"kind": "MachineSet", "name": "adopt", "cluster": "adopt", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": null, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	0	whole	default	[]	f	t	f	\N	\N	\N
drain-queued	drain-queued	28	{"kind": "MachineSet", "name": "drain-queued", "cluster": "drain-queued", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": {"device": "pxe", "image": null, "always": false}, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	1	whole	default	[]	f	t	f	\N	\N	\N
drain-stuck	drain-stuck	30	{"kind": "MachineSet", "name": "drain-stuck", "cluster": "drain-stuck", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": null, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	2	whole	default	[]	f	f	f	\N	\N	\N
provision	provision	36	{"kind": "MachineSet", "name": "provision", "cluster": "provision", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": null, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	1	whole	default	[]	f	f	f	\N	{"message": "no free node fits (of 1 node: 1 joining or leaving a node group); a node group is being created for it", "conflict": [], "rejected": {"closed": 1}, "suggestions": ["add or free 1 suitable node"], "nodes": {"provision-1": "is joining or leaving a node group"}}	\N
reprovision-fallen-back	reprovision-fallen-back	16	{"kind": "MachineSet", "name": "reprovision-fallen-back", "cluster": "reprovision-fallen-back", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": {"device": "pxe", "image": null, "always": false}, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	1	whole	default	[]	f	t	f	\N	\N	\N
reprovision-second-half	reprovision-second-half	17	{"kind": "MachineSet", "name": "reprovision-second-half", "cluster": "reprovision-second-half", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": {"device": "pxe", "image": null, "always": false}, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	1	whole	default	[]	f	t	f	\N	\N	\N
release	release	21	{"kind": "MachineSet", "name": "release", "cluster": "release", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": {"device": null, "image": "https://images.example.com/installer.iso", "always": false}, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	1	whole	default	[]	t	f	f	\N	\N	\N
place	place	20	{"kind": "MachineSet", "name": "place", "cluster": "place", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": {"device": "pxe", "image": null, "always": false}, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	1	whole	default	[]	f	f	f	\N	\N	\N
reconcile	reconcile	22	{"kind": "MachineSet", "name": "reconcile", "cluster": "reconcile", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": null, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	1	whole	default	[]	f	f	f	\N	{"message": "cluster reconcile has no nodes", "conflict": [], "rejected": {}, "suggestions": ["add or free 1 suitable node"], "nodes": {}}	\N
rebalance-moving	rebalance-moving	32	{"kind": "MachineSet", "name": "rebalance-moving", "cluster": "rebalance-moving", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [{"topology_key": "rack", "max_skew": 1, "min_domains": 1, "enforcing": true}], "all_or_nothing": false, "policy": "default", "boot": null, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	2	whole	default	[]	f	f	f	\N	\N	\N
replace-released	replace-released	34	{"kind": "MachineSet", "name": "replace-released", "cluster": "replace-released", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": {"device": "pxe", "image": null, "always": false}, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	1	whole	default	[]	f	f	f	\N	\N	\N
membership	membership	23	{"kind": "MachineSet", "name": "membership", "cluster": "membership", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": null, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	2	whole	default	[]	f	t	f	\N	\N	\N
move-queued	move-queued	25	{"kind": "MachineSet", "name": "move-queued", "cluster": "move-queued", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": {"device": "pxe", "image": null, "always": false}, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	1	whole	default	[]	f	t	f	\N	\N	\N
rebalance-queued	rebalance-queued	31	{"kind": "MachineSet", "name": "rebalance-queued", "cluster": "rebalance-queued", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [{"topology_key": "rack", "max_skew": 1, "min_domains": 1, "enforcing": true}], "all_or_nothing": false, "policy": "default", "boot": null, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	2	whole	default	[]	f	t	f	\N	\N	\N
move-starting	move-starting	26	{"kind": "MachineSet", "name": "move-starting", "cluster": "move-starting", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": {"device": "pxe", "image": null, "always": false}, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	1	whole	default	[]	f	f	f	\N	\N	\N
replace-reading	replace-reading	33	{"kind": "MachineSet", "name": "replace-reading", "cluster": "replace-reading", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": {"device": "pxe", "image": null, "always": false}, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	1	whole	default	[]	f	t	f	\N	\N	\N
move-stopping	move-stopping	27	{"kind": "MachineSet", "name": "move-stopping", "cluster": "move-stopping", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": {"device": "pxe", "image": null, "always": false}, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	1	whole	default	[]	f	t	f	\N	\N	\N
drain-budget	drain-budget	29	{"kind": "MachineSet", "name": "drain-budget", "cluster": "drain-budget", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": null, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": {"max_unavailable": 1, "one_domain_at_a_time": null, "min_ready_seconds": 0.0}, "remediate": false, "compact": false}	2	whole	default	[]	f	t	f	\N	\N	\N
solve	solve	37	{"kind": "MachineSet", "name": "solve", "cluster": "solve", "flavor": "whole", "selector": {}, "affinity_groups": ["solve-rack", "solve-row"], "spread": [], "all_or_nothing": false, "policy": "default", "boot": null, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	2	whole	default	["solve-rack", "solve-row"]	f	f	f	\N	{"message": "searching for an arrangement that meets every rule", "conflict": [], "rejected": {}, "suggestions": [], "nodes": {}}	\N
compact	compact	35	{"kind": "MachineSet", "name": "compact", "cluster": "compact", "flavor": "slice", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": null, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": true}	2	slice	default	[]	f	f	f	\N	\N	\N
\.


--
-- Data for Name: machines; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.machines (name, machine_set, cluster, stopping, failed_starts, joined) FROM stdin;
start-queued-0	start-queued	start-queued	f	0	\N
start-intent-0	start-intent	start-intent	f	0	\N
start-sent-0	start-sent	start-sent	f	0	\N
start-running-queued-0	start-running-queued	start-running-queued	f	0	\N
start-running-intent-0	start-running-intent	start-running-intent	f	0	\N
start-running-sent-0	start-running-sent	start-running-sent	f	0	\N
start-running-fallen-back-0	start-running-fallen-back	start-running-fallen-back	f	0	\N
start-running-second-half-0	start-running-second-half	start-running-second-half	f	0	\N
stop-queued-0	stop-queued	stop-queued	t	0	\N
stop-intent-0	stop-intent	stop-intent	t	0	\N
stop-sent-0	stop-sent	stop-sent	t	0	\N
stop-fallen-back-0	stop-fallen-back	stop-fallen-back	t	0	\N
reprovision-queued-0	reprovision-queued	reprovision-queued	f	0	\N
reprovision-intent-0	reprovision-intent	reprovision-intent	f	0	\N
reprovision-sent-0	reprovision-sent	reprovision-sent	f	0	\N
reprovision-fallen-back-0	reprovision-fallen-back	reprovision-fallen-back	f	0	\N
reprovision-second-half-0	reprovision-second-half	reprovision-second-half	f	0	\N
rolling-0	rolling	rolling	f	0	\N
rolling-1	rolling	rolling	f	0	\N
start-shared-0	start-shared	start-shared	f	0	\N
start-shared-1	start-shared	start-shared	f	0	\N
release-0	release	release	f	0	\N
reconcile-0	reconcile	reconcile	f	0	\N
membership-1	membership	membership	f	0	\N
membership-0	membership	membership	f	0	["membership"]
move-queued-0	move-queued	move-queued	f	0	\N
move-starting-0	move-starting	move-starting	f	0	\N
move-stopping-0	move-stopping	move-stopping	f	0	\N
drain-queued-0	drain-queued	drain-queued	f	0	\N
drain-budget-0	drain-budget	drain-budget	f	0	\N
drain-budget-1	drain-budget	drain-budget	f	0	\N
drain-stuck-0	drain-stuck	drain-stuck	f	0	\N
drain-stuck-1	drain-stuck	drain-stuck	f	0	\N
rebalance-queued-0	rebalance-queued	rebalance-queued	f	0	\N
rebalance-queued-1	rebalance-queued	rebalance-queued	f	0	\N
rebalance-moving-0	rebalance-moving	rebalance-moving	f	0	\N
rebalance-moving-1	rebalance-moving	rebalance-moving	f	0	\N
replace-reading-0	replace-reading	replace-reading	f	0	\N
replace-released-0	replace-released	replace-released	f	0	\N
compact-3	compact	compact	f	0	\N
compact-4	compact	compact	f	0	\N
provision-0	provision	provision	f	0	\N
\.


--
-- Data for Name: node_groups; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.node_groups (name, cluster, spec, target_size, reason, auto_provisioned, shape, upcoming, creation, failures, failed_at, backoff_cause, backoff_until) FROM stdin;
enlist-queued	enlist-queued	{"kind": "NodeGroup", "name": "enlist-queued", "cluster": "enlist-queued", "selector": {}, "min_size": 0, "max_size": 20, "idle_seconds": 600.0, "priority": 0}	1	\N	f	\N	f	\N	0	\N	\N	\N
enlist-intent	enlist-intent	{"kind": "NodeGroup", "name": "enlist-intent", "cluster": "enlist-intent", "selector": {}, "min_size": 0, "max_size": 20, "idle_seconds": 600.0, "priority": 0}	1	\N	f	\N	f	\N	0	\N	\N	\N
enlist-sent	enlist-sent	{"kind": "NodeGroup", "name": "enlist-sent", "cluster": "enlist-sent", "selector": {}, "min_size": 0, "max_size": 20, "idle_seconds": 600.0, "priority": 0}	1	\N	f	\N	f	\N	0	\N	\N	\N
retire-queued	retire-queued	{"kind": "NodeGroup", "name": "retire-queued", "cluster": "retire-queued", "selector": {}, "min_size": 0, "max_size": 20, "idle_seconds": 600.0, "priority": 0}	0	\N	f	\N	f	\N	0	\N	\N	\N
retire-intent	retire-intent	{"kind": "NodeGroup", "name": "retire-intent", "cluster": "retire-intent", "selector": {}, "min_size": 0, "max_size": 20, "idle_seconds": 600.0, "priority": 0}	0	\N	f	\N	f	\N	0	\N	\N	\N
retire-sent	retire-sent	{"kind": "NodeGroup", "name": "retire-sent", "cluster": "retire-sent", "selector": {}, "min_size": 0, "max_size": 20, "idle_seconds": 600.0, "priority": 0}	0	\N	f	\N	f	\N	0	\N	\N	\N
retire-fallen-back	retire-fallen-back	{"kind": "NodeGroup", "name": "retire-fallen-back", "cluster": "retire-fallen-back", "selector": {}, "min_size": 0, "max_size": 20, "idle_seconds": 600.0, "priority": 0}	0	\N	f	\N	f	\N	0	\N	\N	\N
resize	resize	{"kind": "NodeGroup", "name": "resize", "cluster": "resize", "selector": {}, "min_size": 0, "max_size": 20, "idle_seconds": 600.0, "priority": 0}	1	\N	f	\N	f	\N	0	\N	\N	\N
compact	compact	{"kind": "NodeGroup", "name": "compact", "cluster": "compact", "selector": {}, "min_size": 0, "max_size": 2, "idle_seconds": 0.0, "priority": 0}	2	\N	f	\N	f	\N	0	\N	\N	\N
auto-0595da0c	provision	{"kind": "NodeGroup", "name": "auto-0595da0c", "cluster": "provision", "selector": {}, "min_size": 0, "max_size": 1000, "idle_seconds": 600.0, "priority": 0}	1	\N	t	{"resources": {"cpu": 64}, "traits": []}	t	2c8c1aab-d41d-4b15-af0f-c8974f40346c	0	\N	\N	\N
\.


--
-- Data for Name: nodes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.nodes (name, cluster, spec, labels, macs, watts, credential, bmc_origin, bmc_path, hardware, maintenance, maintenance_reason, draining, fault_code, fault_message, wanted, observed, observed_at, on_since, down_since, fenced, in_flight, in_flight_until, revision, restores, ours, boot_set, media_set, disrupted_by, node_group, closed, idle_since, spared_by, spared_at) FROM stdin;
power-queued-1	power-queued	{"kind": "Node", "name": "power-queued-1", "cluster": "power-queued", "labels": {"rack": "power-queued-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://power-queued-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "power-queued-1"}	[]	0	simulator	power-queued-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N	\N	f	\N	\N	\N
start-intent-1	start-intent	{"kind": "Node", "name": "start-intent-1", "cluster": "start-intent", "labels": {"rack": "start-intent-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://start-intent-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "start-intent-1"}	[]	0	simulator	start-intent-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	off	1798204389.9072356	\N	\N	f	on	1798207989.909509	3	0	t	t	f	\N	\N	f	\N	\N	\N
power-intent-1	power-intent	{"kind": "Node", "name": "power-intent-1", "cluster": "power-intent", "labels": {"rack": "power-intent-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://power-intent-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "power-intent-1"}	[]	0	simulator	power-intent-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798204389.183076	0	\N	f	soft-off	1798207989.1846192	3	0	f	f	f	9e223826-2015-41fb-9dee-4d21b0b16cb8	\N	f	\N	\N	\N
start-running-intent-1	start-running-intent	{"kind": "Node", "name": "start-running-intent-1", "cluster": "start-running-intent", "labels": {"rack": "start-running-intent-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://start-running-intent-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "start-running-intent-1"}	[]	0	simulator	start-running-intent-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798204390.5076118	0	\N	f	soft-off	1798207990.5105114	3	0	t	f	f	\N	\N	f	\N	\N	\N
start-running-queued-1	start-running-queued	{"kind": "Node", "name": "start-running-queued-1", "cluster": "start-running-queued", "labels": {"rack": "start-running-queued-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://start-running-queued-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "start-running-queued-1"}	[]	0	simulator	start-running-queued-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N	\N	f	\N	\N	\N
power-fallen-back-1	power-fallen-back	{"kind": "Node", "name": "power-fallen-back-1", "cluster": "power-fallen-back", "labels": {"rack": "power-fallen-back-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://power-fallen-back-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "power-fallen-back-1"}	[]	0	simulator	power-fallen-back-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798204400.4367948	0	\N	f	off	1798207989.400063	19	0	f	f	f	ba37eec1-7632-42f9-9bf5-ed2e916073ae	\N	f	\N	\N	\N
power-second-half-1	power-second-half	{"kind": "Node", "name": "power-second-half-1", "cluster": "power-second-half", "labels": {"rack": "power-second-half-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://power-second-half-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "power-second-half-1"}	[]	0	simulator	power-second-half-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	off	1798204389.5342097	\N	\N	f	on	1798207989.5366588	5	0	f	f	f	c0c8c2cf-7f6a-4809-aa55-6c876432f040	\N	f	\N	\N	\N
power-sent-1	power-sent	{"kind": "Node", "name": "power-sent-1", "cluster": "power-sent", "labels": {"rack": "power-sent-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://power-sent-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "power-sent-1"}	[]	0	simulator	power-sent-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798204401.7542958	0	\N	f	soft-off	1798207989.2887135	18	0	f	f	f	1097db38-53b9-4de4-bf9a-00daf3716d93	\N	f	\N	\N	\N
start-queued-1	start-queued	{"kind": "Node", "name": "start-queued-1", "cluster": "start-queued", "labels": {"rack": "start-queued-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://start-queued-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "start-queued-1"}	[]	0	simulator	start-queued-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N	\N	f	\N	\N	\N
enlist-intent-1	enlist-intent	{"kind": "Node", "name": "enlist-intent-1", "cluster": "enlist-intent", "labels": {"rack": "enlist-intent-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": true, "bmc": {"address": "http://enlist-intent-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "enlist-intent-1"}	[]	0	simulator	enlist-intent-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	off	1798204392.5765462	\N	\N	f	on	1798207992.5777085	4	0	t	f	f	\N	enlist-intent	f	1798204392.527252	\N	\N
stop-queued-1	stop-queued	{"kind": "Node", "name": "stop-queued-1", "cluster": "stop-queued", "labels": {"rack": "stop-queued-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://stop-queued-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "stop-queued-1"}	[]	0	simulator	stop-queued-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798204391.1374385	1798204391.1374333	\N	f	\N	\N	4	0	t	t	t	\N	\N	f	\N	\N	\N
retire-fallen-back-1	retire-fallen-back	{"kind": "Node", "name": "retire-fallen-back-1", "cluster": "retire-fallen-back", "labels": {"rack": "retire-fallen-back-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": true, "bmc": {"address": "http://retire-fallen-back-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "retire-fallen-back-1"}	[]	0	simulator	retire-fallen-back-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	soft-off	on	1798204402.626846	1798204394.1109374	\N	f	off	1798207994.2604082	25	0	t	f	f	\N	retire-fallen-back	t	1798204394.211622	\N	\N
reprovision-queued-1	reprovision-queued	{"kind": "Node", "name": "reprovision-queued-1", "cluster": "reprovision-queued", "labels": {"rack": "reprovision-queued-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://reprovision-queued-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "reprovision-queued-1"}	[]	0	simulator	reprovision-queued-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798204394.4583755	1798204394.4583688	\N	f	\N	\N	4	0	t	t	f	\N	\N	f	\N	\N	\N
place-1	place	{"kind": "Node", "name": "place-1", "cluster": "place", "labels": {"rack": "place-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://place-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "place-1"}	[]	0	simulator	place-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N	\N	f	\N	\N	\N
start-running-fallen-back-1	start-running-fallen-back	{"kind": "Node", "name": "start-running-fallen-back-1", "cluster": "start-running-fallen-back", "labels": {"rack": "start-running-fallen-back-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://start-running-fallen-back-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "start-running-fallen-back-1"}	[]	0	simulator	start-running-fallen-back-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798204403.3508804	0	\N	f	off	1798207990.8115134	20	0	t	f	f	\N	\N	f	\N	\N	\N
enlist-sent-1	enlist-sent	{"kind": "Node", "name": "enlist-sent-1", "cluster": "enlist-sent", "labels": {"rack": "enlist-sent-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": true, "bmc": {"address": "http://enlist-sent-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "enlist-sent-1"}	[]	0	simulator	enlist-sent-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	off	1798204402.9660983	\N	\N	f	on	1798207992.8073711	18	0	t	f	f	\N	enlist-sent	f	1798204392.75985	\N	\N
retire-sent-1	retire-sent	{"kind": "Node", "name": "retire-sent-1", "cluster": "retire-sent", "labels": {"rack": "retire-sent-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": true, "bmc": {"address": "http://retire-sent-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "retire-sent-1"}	[]	0	simulator	retire-sent-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	soft-off	on	1798204401.9274323	1798204393.802868	\N	f	soft-off	1798207993.9243097	23	0	t	f	f	\N	retire-sent	t	1798204393.888529	\N	\N
start-running-second-half-1	start-running-second-half	{"kind": "Node", "name": "start-running-second-half-1", "cluster": "start-running-second-half", "labels": {"rack": "start-running-second-half-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://start-running-second-half-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "start-running-second-half-1"}	[]	0	simulator	start-running-second-half-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	off	1798204390.9685755	\N	\N	f	on	1798207990.9696536	5	0	t	t	f	\N	\N	f	\N	\N	\N
stop-intent-1	stop-intent	{"kind": "Node", "name": "stop-intent-1", "cluster": "stop-intent", "labels": {"rack": "stop-intent-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://stop-intent-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "stop-intent-1"}	[]	0	simulator	stop-intent-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	soft-off	on	1798204391.3495557	1798204391.3495486	\N	f	soft-off	1798207991.4381232	6	0	t	t	t	\N	\N	f	\N	\N	\N
enlist-queued-1	enlist-queued	{"kind": "Node", "name": "enlist-queued-1", "cluster": "enlist-queued", "labels": {"rack": "enlist-queued-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": true, "bmc": {"address": "http://enlist-queued-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "enlist-queued-1"}	[]	0	simulator	enlist-queued-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	1	0	f	f	f	\N	enlist-queued	f	1798204392.279575	\N	\N
retire-intent-1	retire-intent	{"kind": "Node", "name": "retire-intent-1", "cluster": "retire-intent", "labels": {"rack": "retire-intent-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": true, "bmc": {"address": "http://retire-intent-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "retire-intent-1"}	[]	0	simulator	retire-intent-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	soft-off	on	1798204393.4508579	1798204393.450851	\N	f	soft-off	1798207993.5805473	10	0	t	f	f	\N	retire-intent	t	1798204393.561313	\N	\N
retire-queued-1	retire-queued	{"kind": "Node", "name": "retire-queued-1", "cluster": "retire-queued", "labels": {"rack": "retire-queued-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": true, "bmc": {"address": "http://retire-queued-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "retire-queued-1"}	[]	0	simulator	retire-queued-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798204393.0451548	1798204393.045148	\N	f	\N	\N	8	0	t	f	f	\N	retire-queued	t	1798204393.155473	\N	\N
start-running-sent-1	start-running-sent	{"kind": "Node", "name": "start-running-sent-1", "cluster": "start-running-sent", "labels": {"rack": "start-running-sent-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://start-running-sent-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "start-running-sent-1"}	[]	0	simulator	start-running-sent-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798204401.368288	0	\N	f	soft-off	1798207990.6681497	17	0	t	f	f	\N	\N	f	\N	\N	\N
stop-sent-1	stop-sent	{"kind": "Node", "name": "stop-sent-1", "cluster": "stop-sent", "labels": {"rack": "stop-sent-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://stop-sent-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "stop-sent-1"}	[]	0	simulator	stop-sent-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	soft-off	on	1798204402.544967	1798204391.5864825	\N	f	soft-off	1798207991.7044976	20	0	t	t	t	\N	\N	f	\N	\N	\N
reprovision-intent-1	reprovision-intent	{"kind": "Node", "name": "reprovision-intent-1", "cluster": "reprovision-intent", "labels": {"rack": "reprovision-intent-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://reprovision-intent-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "reprovision-intent-1"}	[]	0	simulator	reprovision-intent-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798204394.6331732	1798204394.6331666	\N	f	soft-off	1798207994.6910896	6	0	t	t	f	d1717a1d-4033-4878-9f3e-eb06d249e3e1	\N	f	\N	\N	\N
stop-fallen-back-1	stop-fallen-back	{"kind": "Node", "name": "stop-fallen-back-1", "cluster": "stop-fallen-back", "labels": {"rack": "stop-fallen-back-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://stop-fallen-back-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "stop-fallen-back-1"}	[]	0	simulator	stop-fallen-back-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	soft-off	on	1798204403.119719	1798204391.9159925	\N	f	off	1798207992.050723	22	0	t	t	t	\N	\N	f	\N	\N	\N
reprovision-sent-1	reprovision-sent	{"kind": "Node", "name": "reprovision-sent-1", "cluster": "reprovision-sent", "labels": {"rack": "reprovision-sent-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://reprovision-sent-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "reprovision-sent-1"}	[]	0	simulator	reprovision-sent-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798204401.6982863	1798204394.8225963	\N	f	soft-off	1798207994.8786247	18	0	t	t	f	01cb5748-898a-4b36-9cda-8369a08f1f4d	\N	f	\N	\N	\N
reprovision-second-half-1	reprovision-second-half	{"kind": "Node", "name": "reprovision-second-half-1", "cluster": "reprovision-second-half", "labels": {"rack": "reprovision-second-half-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://reprovision-second-half-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "reprovision-second-half-1"}	[]	0	simulator	reprovision-second-half-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	off	1798204395.5642858	\N	\N	f	on	1798207995.5649319	8	0	t	t	f	6f4c8a91-726f-4809-8c1a-0a6772c54bd4	\N	f	\N	\N	\N
membership-1	membership	{"kind":"Node","name":"membership-1","cluster":"membership","labels":{"rack":"membership-1"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://membership-1.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "membership-1"}	[]	0	simulator	membership-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798204397.4907062	1798204397.4907	\N	f	\N	\N	4	0	t	f	f	\N	\N	f	\N	\N	\N
membership-2	membership	{"kind":"Node","name":"membership-2","cluster":"membership","labels":{"rack":"membership-2"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://membership-2.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "membership-2"}	[]	0	simulator	membership-2.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798204397.4996123	1798204397.499605	\N	f	\N	\N	4	0	t	f	f	\N	\N	f	\N	\N	\N
adopt-1	adopt	{"kind": "Node", "name": "adopt-1", "cluster": "adopt", "labels": {"rack": "adopt-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://adopt-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "adopt-1"}	[]	0	simulator	adopt-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N	\N	f	\N	\N	\N
drain-queued-2	drain-queued	{"kind":"Node","name":"drain-queued-2","cluster":"drain-queued","labels":{"rack":"drain-queued-2"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://drain-queued-2.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "drain-queued-2"}	[]	0	simulator	drain-queued-2.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N	\N	f	\N	\N	\N
drain-queued-1	drain-queued	{"kind":"Node","name":"drain-queued-1","cluster":"drain-queued","labels":{"rack":"drain-queued-1"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://drain-queued-1.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "drain-queued-1"}	[]	0	simulator	drain-queued-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	t	\N	\N	on	on	1798204398.7825615	1798204398.7825537	\N	f	\N	\N	5	0	t	t	f	\N	\N	f	\N	\N	\N
drain-stuck-3	drain-stuck	{"kind":"Node","name":"drain-stuck-3","cluster":"drain-stuck","labels":{"rack":"drain-stuck-3"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://drain-stuck-3.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "drain-stuck-3"}	[]	0	simulator	drain-stuck-3.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	off	1798204403.464414	\N	\N	f	on	1798207999.7672162	13	0	t	f	f	\N	\N	f	\N	\N	\N
drain-stuck-1	drain-stuck	{"kind":"Node","name":"drain-stuck-1","cluster":"drain-stuck","labels":{"rack":"drain-stuck-1"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://drain-stuck-1.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "drain-stuck-1"}	[]	0	simulator	drain-stuck-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	t	\N	\N	on	on	1798204399.5214043	1798204399.521397	\N	f	\N	\N	5	0	t	f	f	\N	\N	f	\N	\N	\N
drain-stuck-2	drain-stuck	{"kind":"Node","name":"drain-stuck-2","cluster":"drain-stuck","labels":{"rack":"drain-stuck-2"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://drain-stuck-2.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "drain-stuck-2"}	[]	0	simulator	drain-stuck-2.invalid 1	/redfish/v1/systems/1	\N	f	\N	t	\N	\N	on	on	1798204399.512026	1798204399.512019	\N	f	\N	\N	5	0	t	f	f	\N	\N	f	\N	\N	\N
reprovision-fallen-back-1	reprovision-fallen-back	{"kind": "Node", "name": "reprovision-fallen-back-1", "cluster": "reprovision-fallen-back", "labels": {"rack": "reprovision-fallen-back-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://reprovision-fallen-back-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "reprovision-fallen-back-1"}	[]	0	simulator	reprovision-fallen-back-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798204401.6556888	1798204395.043825	\N	f	off	1798207995.2045767	20	0	t	t	f	6781c249-1632-48fd-94d4-3e87db4edbe6	\N	f	\N	\N	\N
move-queued-1	move-queued	{"kind":"Node","name":"move-queued-1","cluster":"move-queued","labels":{"rack":"move-queued-1"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://move-queued-1.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "move-queued-1"}	[]	0	simulator	move-queued-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798204397.8883567	1798204397.8883512	\N	f	\N	\N	4	0	t	t	f	\N	\N	f	\N	\N	\N
resize-1	resize	{"kind": "Node", "name": "resize-1", "cluster": "resize", "labels": {"rack": "resize-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": true, "bmc": {"address": "http://resize-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "resize-1"}	[]	0	simulator	resize-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N	\N	f	\N	\N	\N
reconcile-1	reconcile	{"kind": "Node", "name": "reconcile-1", "cluster": "reconcile", "labels": {}, "resources": {}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": null}	{}	[]	0	\N	\N	\N	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N	\N	f	\N	\N	\N
move-queued-2	move-queued	{"kind":"Node","name":"move-queued-2","cluster":"move-queued","labels":{"rack":"move-queued-2"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://move-queued-2.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "move-queued-2"}	[]	0	simulator	move-queued-2.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N	\N	f	\N	\N	\N
reboot-arrived-1	reboot-arrived	{"kind": "Node", "name": "reboot-arrived-1", "cluster": "reboot-arrived", "labels": {"rack": "reboot-arrived-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://reboot-arrived-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "reboot-arrived-1"}	[]	0	simulator	reboot-arrived-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	off	1798204395.6761193	\N	\N	f	on	1798207995.6767142	5	0	f	f	f	85e37ce3-3c2e-45d2-a198-7b74edf02b85	\N	f	\N	\N	\N
discover-1	discover	{"kind": "Node", "name": "discover-1", "cluster": "discover", "labels": {"rack": "discover-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://discover-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "discover-1"}	[]	0	simulator	discover-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N	\N	f	\N	\N	\N
move-stopping-2	move-stopping	{"kind":"Node","name":"move-stopping-2","cluster":"move-stopping","labels":{"rack":"move-stopping-2"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://move-stopping-2.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "move-stopping-2"}	[]	0	simulator	move-stopping-2.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798204398.470535	1798204398.4705265	\N	f	\N	\N	4	0	t	t	f	\N	\N	f	\N	\N	\N
cancelling-1	cancelling	{"kind": "Node", "name": "cancelling-1", "cluster": "cancelling", "labels": {"rack": "cancelling-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://cancelling-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "cancelling-1"}	[]	0	simulator	cancelling-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	off	1798204395.776522	\N	\N	f	on	1798207995.7791371	3	0	f	f	f	\N	\N	f	\N	\N	\N
rolling-1	rolling	{"kind":"Node","name":"rolling-1","cluster":"rolling","labels":{"rack":"rolling-1"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://rolling-1.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "rolling-1"}	[]	0	simulator	rolling-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798204403.1833081	1798204395.9464078	\N	f	off	1798207996.0284388	18	0	t	f	f	7dd78879-f7a9-475d-b5d4-2656f97fb464	\N	f	\N	\N	\N
compact-1	compact	{"kind":"Node","name":"compact-1","cluster":"compact","labels":{"rack":"compact-1"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":true,"bmc":{"address":"http://compact-1.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "compact-1"}	[]	0	simulator	compact-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798204401.2570465	1798204401.2570415	\N	f	\N	\N	6	0	t	f	f	\N	compact	f	1798204401.171571	\N	\N
provision-1	provision	{"kind": "Node", "name": "provision-1", "cluster": "provision", "labels": {"rack": "provision-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": true, "bmc": {"address": "http://provision-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "provision-1"}	[]	0	simulator	provision-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	1	0	f	f	f	\N	auto-0595da0c	t	1798204401.810296	\N	\N
compact-2	compact	{"kind":"Node","name":"compact-2","cluster":"compact","labels":{"rack":"compact-2"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":true,"bmc":{"address":"http://compact-2.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "compact-2"}	[]	0	simulator	compact-2.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798204401.3355904	1798204401.3355842	\N	f	\N	\N	6	0	t	f	f	\N	compact	f	1798204401.171571	\N	\N
move-stopping-1	move-stopping	{"kind":"Node","name":"move-stopping-1","cluster":"move-stopping","labels":{"rack":"move-stopping-1"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://move-stopping-1.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "move-stopping-1"}	[]	0	simulator	move-stopping-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	soft-off	on	1798204402.516068	1798204398.3298726	\N	f	soft-off	1798207998.5573945	16	0	t	t	f	\N	\N	f	\N	\N	\N
retrying-1	retrying	{"kind": "Node", "name": "retrying-1", "cluster": "retrying", "labels": {"rack": "retrying-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://retrying-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "retrying-1"}	[]	0	simulator	retrying-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N	\N	f	\N	\N	\N
reboot-staggered-1	reboot-staggered	{"kind":"Node","name":"reboot-staggered-1","cluster":"reboot-staggered","labels":{"strip":"a"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://reboot-staggered-1.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"strip": "a"}	[]	0	simulator	reboot-staggered-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798204403.2277215	1798204403.2277136	\N	f	\N	\N	6	0	f	f	f	9a5cfd9a-a6fc-4095-84ee-dd49003a5dbe	\N	f	\N	\N	\N
rolling-2	rolling	{"kind":"Node","name":"rolling-2","cluster":"rolling","labels":{"rack":"rolling-2"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://rolling-2.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "rolling-2"}	[]	0	simulator	rolling-2.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798204395.9338539	1798204395.9338493	\N	f	\N	\N	4	0	t	f	f	\N	\N	f	\N	\N	\N
start-shared-1	start-shared	{"kind": "Node", "name": "start-shared-1", "cluster": "start-shared", "labels": {"rack": "start-shared-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://start-shared-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "start-shared-1"}	[]	0	simulator	start-shared-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	off	1798204403.1439776	\N	\N	f	on	1798207996.1674128	15	0	t	f	f	\N	\N	f	\N	\N	\N
release-1	release	{"kind": "Node", "name": "release-1", "cluster": "release", "labels": {"rack": "release-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://release-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "release-1"}	[]	0	simulator	release-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798204396.5447755	1798204396.5447707	\N	f	\N	\N	4	0	t	t	t	\N	\N	f	\N	\N	\N
inspect-1	inspect	{"kind": "Node", "name": "inspect-1", "cluster": "inspect", "labels": {"rack": "inspect-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://inspect-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "inspect-1"}	[]	0	simulator	inspect-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N	\N	f	\N	\N	\N
reboot-staggered-2	reboot-staggered	{"kind":"Node","name":"reboot-staggered-2","cluster":"reboot-staggered","labels":{"strip":"a"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://reboot-staggered-2.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"strip": "a"}	[]	0	simulator	reboot-staggered-2.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	off	1798204403.2796698	\N	\N	f	\N	\N	4	0	f	f	f	84c9e6df-6b8a-4c32-8359-5db1beddff1d	\N	f	\N	\N	\N
rebalance-queued-1	rebalance-queued	{"kind":"Node","name":"rebalance-queued-1","cluster":"rebalance-queued","labels":{"rack":"a"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://rebalance-queued-1.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "a"}	[]	0	simulator	rebalance-queued-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798204400.0241594	1798204400.0241542	\N	f	\N	\N	4	0	t	f	f	\N	\N	f	\N	\N	\N
move-starting-1	move-starting	{"kind":"Node","name":"move-starting-1","cluster":"move-starting","labels":{"rack":"move-starting-1"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://move-starting-1.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "move-starting-1"}	[]	0	simulator	move-starting-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798204398.0241368	1798204398.0241296	\N	f	\N	\N	4	0	t	t	f	\N	\N	f	\N	\N	\N
drain-budget-3	drain-budget	{"kind":"Node","name":"drain-budget-3","cluster":"drain-budget","labels":{"rack":"drain-budget-3"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://drain-budget-3.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "drain-budget-3"}	[]	0	simulator	drain-budget-3.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N	\N	f	\N	\N	\N
drain-budget-1	drain-budget	{"kind":"Node","name":"drain-budget-1","cluster":"drain-budget","labels":{"rack":"drain-budget-1"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://drain-budget-1.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "drain-budget-1"}	[]	0	simulator	drain-budget-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798204402.7208252	1798204399.124574	\N	f	off	1798207999.248182	16	0	t	f	f	c5a8bb0a-37f4-4e25-8b95-dea532b8ed21	\N	f	\N	\N	\N
drain-budget-2	drain-budget	{"kind":"Node","name":"drain-budget-2","cluster":"drain-budget","labels":{"rack":"drain-budget-2"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://drain-budget-2.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "drain-budget-2"}	[]	0	simulator	drain-budget-2.invalid 1	/redfish/v1/systems/1	\N	f	\N	t	\N	\N	on	on	1798204399.132278	1798204399.1322696	\N	f	\N	\N	5	0	t	f	f	\N	\N	f	\N	\N	\N
rebalance-queued-3	rebalance-queued	{"kind":"Node","name":"rebalance-queued-3","cluster":"rebalance-queued","labels":{"rack":"b"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://rebalance-queued-3.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "b"}	[]	0	simulator	rebalance-queued-3.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N	\N	f	\N	\N	\N
rebalance-moving-1	rebalance-moving	{"kind":"Node","name":"rebalance-moving-1","cluster":"rebalance-moving","labels":{"rack":"a"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://rebalance-moving-1.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "a"}	[]	0	simulator	rebalance-moving-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798204400.3724315	1798204400.3724236	\N	f	\N	\N	4	0	t	f	f	\N	\N	f	\N	\N	\N
move-starting-2	move-starting	{"kind":"Node","name":"move-starting-2","cluster":"move-starting","labels":{"rack":"move-starting-2"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://move-starting-2.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "move-starting-2"}	[]	0	simulator	move-starting-2.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	off	1798204403.0293713	\N	\N	f	on	1798207998.1688387	14	0	t	t	f	\N	\N	f	\N	\N	\N
rebalance-queued-2	rebalance-queued	{"kind":"Node","name":"rebalance-queued-2","cluster":"rebalance-queued","labels":{"rack":"a"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://rebalance-queued-2.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "a"}	[]	0	simulator	rebalance-queued-2.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798204400.008728	1798204400.0087225	\N	f	\N	\N	4	0	t	f	f	\N	\N	f	\N	\N	\N
start-sent-1	start-sent	{"kind": "Node", "name": "start-sent-1", "cluster": "start-sent", "labels": {"rack": "start-sent-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://start-sent-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "start-sent-1"}	[]	0	simulator	start-sent-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	off	1798204402.0244837	\N	\N	f	on	1798207990.2086296	17	0	t	t	f	\N	\N	f	\N	\N	\N
rebalance-moving-3	rebalance-moving	{"kind":"Node","name":"rebalance-moving-3","cluster":"rebalance-moving","labels":{"rack":"b"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://rebalance-moving-3.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "b"}	[]	0	simulator	rebalance-moving-3.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	off	1798204403.199042	\N	\N	f	on	1798208000.605632	11	0	t	f	f	\N	\N	f	\N	\N	\N
replace-reading-1	replace-reading	{"kind":"Node","name":"replace-reading-1","cluster":"replace-reading","labels":{"rack":"replace-reading-1"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://replace-reading-1.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "replace-reading-1"}	[]	0	simulator	replace-reading-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798204400.7823498	1798204400.7823377	\N	f	\N	\N	4	0	t	t	f	\N	\N	f	\N	\N	\N
rebalance-moving-2	rebalance-moving	{"kind":"Node","name":"rebalance-moving-2","cluster":"rebalance-moving","labels":{"rack":"a"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://rebalance-moving-2.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "a"}	[]	0	simulator	rebalance-moving-2.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798204400.3400583	1798204400.340053	\N	f	\N	\N	4	0	t	f	f	\N	\N	f	\N	\N	\N
solve-1	solve	{"kind":"Node","name":"solve-1","cluster":"solve","labels":{"rack":"a","row":"x"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://solve-1.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"row": "x", "rack": "a"}	[]	0	simulator	solve-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N	\N	f	\N	\N	\N
replace-released-2	replace-released	{"kind":"Node","name":"replace-released-2","cluster":"replace-released","labels":{"rack":"replace-released-2"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://replace-released-2.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "replace-released-2"}	[]	0	simulator	replace-released-2.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N	\N	f	\N	\N	\N
audit-1	audit	{"kind": "Node", "name": "audit-1", "cluster": "audit", "labels": {"rack": "audit-1"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": {"address": "http://audit-1.invalid:1/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": null, "ciphers": null, "media_boot_target": null}}	{"rack": "audit-1"}	[]	0	simulator	audit-1.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N	\N	f	\N	\N	\N
replace-reading-2	replace-reading	{"kind":"Node","name":"replace-reading-2","cluster":"replace-reading","labels":{"rack":"replace-reading-2"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://replace-reading-2.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "replace-reading-2"}	[]	0	simulator	replace-reading-2.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N	\N	f	\N	\N	\N
solve-2	solve	{"kind":"Node","name":"solve-2","cluster":"solve","labels":{"rack":"a","row":"y"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://solve-2.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"row": "y", "rack": "a"}	[]	0	simulator	solve-2.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N	\N	f	\N	\N	\N
replace-released-1	replace-released	{"kind":"Node","name":"replace-released-1","cluster":"replace-released","labels":{"rack":"replace-released-1"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://replace-released-1.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"rack": "replace-released-1"}	[]	0	simulator	replace-released-1.invalid 1	/redfish/v1/systems/1	\N	t	replace-released-0 was replaced	f	\N	\N	off	on	1798204400.9868784	1798204400.986874	\N	f	\N	\N	5	0	f	t	f	\N	\N	f	\N	\N	\N
solve-3	solve	{"kind":"Node","name":"solve-3","cluster":"solve","labels":{"rack":"b","row":"x"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":{"address":"http://solve-3.invalid:1/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":null,"ciphers":null,"media_boot_target":null}}	{"row": "x", "rack": "b"}	[]	0	simulator	solve-3.invalid 1	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N	\N	f	\N	\N	\N
\.


--
-- Data for Name: operations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.operations (number, id, type, target, lane, args, parent, requested_by, routine, state, step, waiting_for, waiting_since, cancelling, attempts, worker, held, due_at, published_at, sent, result, error, created_at, finished_at) FROM stdin;
2	9e223826-2015-41fb-9dee-4d21b0b16cb8	power	power-intent-1	node/power-intent-1	{"node": "power-intent-1", "action": "soft-reboot", "force": false, "fallback": true}	\N	admin	f	running	{"requests": ["soft-off", "on"], "since": 1798204389.1846192, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	t	\N	1798204388.893169	0	\N	\N	1798204388.893173	\N
5	c0c8c2cf-7f6a-4809-aa55-6c876432f040	power	power-second-half-1	node/power-second-half-1	{"node": "power-second-half-1", "action": "soft-reboot", "force": false, "fallback": true}	\N	admin	f	running	{"requests": ["on"], "since": 1798204389.5366588, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	t	\N	1798204389.456661	0	\N	\N	1798204389.456664	\N
6	cb1a9b62-7c43-4738-a1f6-e82ec66e5a12	place	start-queued	cluster/start-queued	{"machine_set": {"kind": "MachineSet", "name": "start-queued", "cluster": "start-queued", "flavor": "whole", "boot": {"device": "pxe"}, "replicas": 1}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204389.646153	0	{"name": "start-queued", "verdict": "placed", "placements": {"start-queued-1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204389.646155	1798204389.721133
8	7dcd236b-05af-41ed-bb8e-4649391a6de0	place	start-intent	cluster/start-intent	{"machine_set": {"kind": "MachineSet", "name": "start-intent", "cluster": "start-intent", "flavor": "whole", "boot": {"device": "pxe"}, "replicas": 1}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204389.801004	0	{"name": "start-intent", "verdict": "placed", "placements": {"start-intent-1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204389.801008	1798204389.847544
9	8df894d6-68c0-4b2b-a3fe-01a1a33836c2	start	start-intent-1	node/start-intent-1	{"node": "start-intent-1"}	7dcd236b-05af-41ed-bb8e-4649391a6de0	\N	f	running	{"requests": ["on"], "since": 1798204389.909509, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	t	\N	1798204389.845146	0	\N	\N	1798204389.845149	\N
10	c032a9d3-c73c-4cf3-9821-e405a18bdd2d	place	start-sent	cluster/start-sent	{"machine_set": {"kind": "MachineSet", "name": "start-sent", "cluster": "start-sent", "flavor": "whole", "boot": {"device": "pxe"}, "replicas": 1}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204390.09656	0	{"name": "start-sent", "verdict": "placed", "placements": {"start-sent-1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204390.096563	1798204390.149493
12	050bb05d-8edf-48b4-af70-201f0c97d44f	place	start-running-queued	cluster/start-running-queued	{"machine_set": {"kind": "MachineSet", "name": "start-running-queued", "cluster": "start-running-queued", "flavor": "whole", "boot": {"device": "pxe"}, "take_running": true, "replicas": 1}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204390.31694	0	{"name": "start-running-queued", "verdict": "placed", "placements": {"start-running-queued-1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204390.316942	1798204390.353891
14	863a9799-b65b-463b-8e0b-439c456d2575	place	start-running-intent	cluster/start-running-intent	{"machine_set": {"kind": "MachineSet", "name": "start-running-intent", "cluster": "start-running-intent", "flavor": "whole", "boot": {"device": "pxe"}, "take_running": true, "replicas": 1}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204390.431251	0	{"name": "start-running-intent", "verdict": "placed", "placements": {"start-running-intent-1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204390.431253	1798204390.473398
15	7b233cf9-8086-4f0b-aa14-1a34e4fc6d23	start	start-running-intent-1	node/start-running-intent-1	{"node": "start-running-intent-1"}	863a9799-b65b-463b-8e0b-439c456d2575	\N	f	running	{"requests": ["soft-off", "on"], "since": 1798204390.5105114, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	t	\N	1798204390.470438	0	\N	\N	1798204390.470441	\N
16	f76ac8f9-1183-478f-a48e-089284d3c74f	place	start-running-sent	cluster/start-running-sent	{"machine_set": {"kind": "MachineSet", "name": "start-running-sent", "cluster": "start-running-sent", "flavor": "whole", "boot": {"device": "pxe"}, "take_running": true, "replicas": 1}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204390.568172	0	{"name": "start-running-sent", "verdict": "placed", "placements": {"start-running-sent-1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204390.568176	1798204390.629444
18	2a86a533-0de7-47e6-9ee3-616defd111d7	place	start-running-fallen-back	cluster/start-running-fallen-back	{"machine_set": {"kind": "MachineSet", "name": "start-running-fallen-back", "cluster": "start-running-fallen-back", "flavor": "whole", "boot": {"device": "pxe"}, "take_running": true, "replicas": 1}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204390.738423	0	{"name": "start-running-fallen-back", "verdict": "placed", "placements": {"start-running-fallen-back-1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204390.738425	1798204390.76764
7	976b4902-d8f1-41dd-bf74-5e09e0112735	start	start-queued-1	node/start-queued-1	{"node": "start-queued-1"}	cb1a9b62-7c43-4738-a1f6-e82ec66e5a12	\N	f	queued	\N	\N	\N	f	0	\N	f	1798204404.0105472	1798204389.710928	3	\N	\N	1798204389.710931	\N
13	fac12dd0-d2e4-467d-bd5c-0f23dbf18c16	start	start-running-queued-1	node/start-running-queued-1	{"node": "start-running-queued-1"}	050bb05d-8edf-48b4-af70-201f0c97d44f	\N	f	queued	\N	\N	\N	f	0	\N	f	1798204404.667557	1798204390.349494	3	\N	\N	1798204390.349497	\N
98	c04f5ee0-ab75-4610-af28-eb1114c345a2	reconcile	resize	cluster/resize	{"cluster": "resize", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.665408	0	{"violations": 0}	\N	1798204396.66541	1798204396.705529
100	30289995-fc46-463b-a3b4-2dab2b5ef49c	place	reconcile	cluster/reconcile	{"machine_set": {"kind": "MachineSet", "name": "reconcile", "cluster": "reconcile", "flavor": "whole", "replicas": 1}}	\N	admin	f	failed	\N	\N	\N	f	1	host:12422	f	\N	1798204396.759898	0	{"name": "reconcile", "verdict": "infeasible", "placements": {}, "pending": 1, "reason": {"message": "cluster reconcile has no nodes", "conflict": [], "rejected": {}, "suggestions": ["add or free 1 suitable node"], "nodes": {}}, "error": null}	{"code": "unschedulable", "message": "cluster reconcile has no nodes"}	1798204396.7599	1798204396.783803
1	74c85e1f-b0a7-4c2f-b286-a04cfbeee72c	power	power-queued-1	node/power-queued-1	{"node": "power-queued-1", "action": "soft-reboot", "force": false, "fallback": true}	\N	admin	f	queued	\N	\N	\N	f	0	\N	f	1798204418.665056	1798204388.834159	4	\N	\N	1798204388.834163	\N
22	ab4a4a93-8c02-40ac-b545-14a6820b99f7	place	stop-queued	cluster/stop-queued	{"machine_set": {"kind": "MachineSet", "name": "stop-queued", "cluster": "stop-queued", "flavor": "whole", "boot": {"image": "https://images.example.com/installer.iso"}, "replicas": 1}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204391.04222	0	{"name": "stop-queued", "verdict": "placed", "placements": {"stop-queued-1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204391.042223	1798204391.078024
29	2ac12cff-8121-4eaa-ad6e-9213c9b0d22d	stop	stop-intent-1	node/stop-intent-1	{"node": "stop-intent-1"}	f937b060-113f-4407-992e-03de8d96c64e	\N	f	running	{"requests": ["soft-off"], "since": 1798204391.4381232, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	t	\N	1798204391.396788	0	\N	\N	1798204391.39679	\N
30	6754922d-d3fa-44ed-b0bb-c5340a8f1432	place	stop-sent	cluster/stop-sent	{"machine_set": {"kind": "MachineSet", "name": "stop-sent", "cluster": "stop-sent", "flavor": "whole", "boot": {"image": "https://images.example.com/installer.iso"}, "replicas": 1}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204391.507694	0	{"name": "stop-sent", "verdict": "placed", "placements": {"stop-sent-1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204391.507698	1798204391.534864
43	2b2b2e82-714e-4e0f-a5fb-4a60c2b23df1	enlist	enlist-intent-1	node/enlist-intent-1	{"node": "enlist-intent-1"}	e4153599-1c11-403b-be98-7721bd16ac4e	\N	t	running	{"requests": ["on"], "since": 1798204392.5777085, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	t	\N	1798204392.531003	0	\N	\N	1798204392.531006	\N
47	b6d4904b-d851-478b-bbb3-babb0a05f2a7	reconcile	retire-queued	cluster/retire-queued	{"cluster": "retire-queued", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204392.90035	0	{"violations": 0}	\N	1798204392.900353	1798204392.936364
48	a5b08450-19e8-49b3-b732-ce248afd9f94	resize	retire-queued	cluster/retire-queued	{"node_group": "retire-queued", "size": 1}	\N	admin	f	succeeded	{"began": true}	\N	1798204393.009902	f	1	host:12422	f	\N	1798204393.047841	0	{"target_size": 1, "nodes": ["retire-queued-1"], "reason": null}	\N	1798204392.962638	1798204393.076802
54	eeaed628-b189-49af-aa41-5cc3016a6118	enlist	retire-intent-1	node/retire-intent-1	{"node": "retire-intent-1"}	8ed31cdb-0c38-4a0e-a2b9-1e36f3166a70	\N	t	succeeded	{"requests": ["on"], "since": 1798204393.4458132, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204393.420788	0	{"node": "retire-intent-1", "power": "on"}	\N	1798204393.42079	1798204393.452165
55	ce61e068-fe13-4d51-880d-65f2cab18e24	resize	retire-intent	cluster/retire-intent	{"node_group": "retire-intent", "size": 0}	\N	admin	f	running	{"began": true}	1 of its parts	1798204393.561313	f	1	host:12422	f	1798204403.567746	1798204393.507281	0	\N	\N	1798204393.507284	\N
57	e69098fc-fccc-41d9-9e3d-f7f160cb99c3	reconcile	retire-sent	cluster/retire-sent	{"cluster": "retire-sent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204393.653273	0	{"violations": 0}	\N	1798204393.653277	1798204393.716298
59	11b324e8-8fba-4291-bc3f-8fae8837b57e	enlist	retire-sent-1	node/retire-sent-1	{"node": "retire-sent-1"}	94942d81-b957-4af2-9c5b-672879f22f0c	\N	t	succeeded	{"requests": ["on"], "since": 1798204393.798085, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204393.775773	0	{"node": "retire-sent-1", "power": "on"}	\N	1798204393.775774	1798204393.804137
58	94942d81-b957-4af2-9c5b-672879f22f0c	resize	retire-sent	cluster/retire-sent	{"node_group": "retire-sent", "size": 1}	\N	admin	f	succeeded	{"began": true}	\N	1798204393.7729	f	1	host:12422	f	\N	1798204393.804677	0	{"target_size": 1, "nodes": ["retire-sent-1"], "reason": null}	\N	1798204393.740318	1798204393.835561
60	ee9ebb80-fe5f-459e-8394-b98ff8c8d93f	resize	retire-sent	cluster/retire-sent	{"node_group": "retire-sent", "size": 0}	\N	admin	f	running	{"began": true}	1 of its parts	1798204393.888529	f	1	host:12422	f	1798204403.893839	1798204393.857743	0	\N	\N	1798204393.857747	\N
124	602688fb-13cd-428f-ad55-a6684794d478	reconcile	start-running-second-half	cluster/start-running-second-half	{"cluster": "start-running-second-half", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.936537	0	{"violations": 0}	\N	1798204396.936538	1798204397.252749
123	874a3d93-a035-47f2-9f75-7be535b3306a	reconcile	start-running-queued	cluster/start-running-queued	{"cluster": "start-running-queued", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.935834	0	{"violations": 0}	\N	1798204396.935835	1798204397.309685
25	358b8a11-be9d-45a2-858e-99be38fca33b	stop	stop-queued-1	node/stop-queued-1	{"node": "stop-queued-1"}	0454eaa2-1c62-4703-890c-e98efc82b60e	\N	f	queued	\N	\N	\N	f	0	\N	f	1798204405.717768	1798204391.218317	3	\N	\N	1798204391.21832	\N
3	1097db38-53b9-4de4-bf9a-00daf3716d93	power	power-sent-1	node/power-sent-1	{"node": "power-sent-1", "action": "soft-reboot", "force": false, "fallback": true}	\N	admin	f	running	{"requests": ["soft-off", "on"], "since": 1798204389.2887135, "sends": 1, "sending": false, "fell_back": false}	the operating system to shut down	1798204389.299441	f	1	host:12422	f	1798204405.852455	1798204401.7037604	0	\N	\N	1798204389.233477	\N
33	f16cbebc-a0e4-4f39-b96b-362f9ea01099	stop	stop-sent-1	node/stop-sent-1	{"node": "stop-sent-1"}	81bb1400-48e9-481e-95e8-928ad1ea6de9	\N	f	running	{"requests": ["soft-off"], "since": 1798204391.7044976, "sends": 1, "sending": false, "fell_back": false}	the operating system to shut down	1798204391.716866	f	1	host:12422	f	1798204406.1027782	1798204402.1371176	0	\N	\N	1798204391.654183	\N
45	80e85a90-3324-4bb3-bac3-dc7d0e1db908	resize	enlist-sent	cluster/enlist-sent	{"node_group": "enlist-sent", "size": 1}	\N	admin	f	running	{"began": true}	1 of its parts	1798204392.75985	f	1	host:12422	f	1798204413.148707	1798204402.772579	0	\N	\N	1798204392.706614	\N
50	ad4e8bb6-0e6c-4b84-96a4-32ec38296210	resize	retire-queued	cluster/retire-queued	{"node_group": "retire-queued", "size": 0}	\N	admin	f	running	{"began": true}	1 of its parts	1798204393.155473	f	1	host:12422	f	1798204413.219783	1798204403.169839	0	\N	\N	1798204393.113581	\N
23	269a3e0d-8c96-4731-89e5-9aec1e45e9b9	start	stop-queued-1	node/stop-queued-1	{"node": "stop-queued-1"}	ab4a4a93-8c02-40ac-b545-14a6820b99f7	\N	f	succeeded	{"requests": ["on"], "since": 1798204391.1273565, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204391.074799	0	{"machines": ["stop-queued-0"]}	\N	1798204391.0748	1798204391.148045
38	5b2c1cf6-f6f4-4592-9c05-8e1aadbe2701	reconcile	enlist-queued	cluster/enlist-queued	{"cluster": "enlist-queued", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204392.140612	0	{"violations": 0}	\N	1798204392.140615	1798204392.18829
41	0a763699-29fc-400e-a072-46f12cec76ad	reconcile	enlist-intent	cluster/enlist-intent	{"cluster": "enlist-intent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204392.389114	0	{"violations": 0}	\N	1798204392.389117	1798204392.45646
44	95e46b19-bd71-479f-9723-9953c907b2e6	reconcile	enlist-sent	cluster/enlist-sent	{"cluster": "enlist-sent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204392.638252	0	{"violations": 0}	\N	1798204392.638256	1798204392.682124
56	d8e6be3b-73a5-4d00-9b93-cd688ed94a3d	retire	retire-intent-1	node/retire-intent-1	{"node": "retire-intent-1"}	ce61e068-fe13-4d51-880d-65f2cab18e24	\N	t	running	{"requests": ["soft-off"], "since": 1798204393.5805473, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	t	\N	1798204393.563822	0	\N	\N	1798204393.563825	\N
70	68978832-5791-4b12-8446-d5016f559030	place	reprovision-intent	cluster/reprovision-intent	{"machine_set": {"kind": "MachineSet", "name": "reprovision-intent", "cluster": "reprovision-intent", "flavor": "whole", "boot": {"device": "pxe"}, "replicas": 1}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204394.574643	0	{"name": "reprovision-intent", "verdict": "placed", "placements": {"reprovision-intent-1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204394.574645	1798204394.597312
72	d1717a1d-4033-4878-9f3e-eb06d249e3e1	reprovision	reprovision-intent-0	node/reprovision-intent-1	{"machine": "reprovision-intent-0", "node": "reprovision-intent-1", "boot": {"device": "pxe", "image": null, "always": false}, "force": false}	\N	admin	f	running	{"requests": ["soft-off", "on"], "since": 1798204394.6910896, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	t	\N	1798204394.660981	0	\N	\N	1798204394.660985	\N
73	e63dc5dc-e79e-4ba8-96fb-c7d55a8a2d63	place	reprovision-sent	cluster/reprovision-sent	{"machine_set": {"kind": "MachineSet", "name": "reprovision-sent", "cluster": "reprovision-sent", "flavor": "whole", "boot": {"device": "pxe"}, "replicas": 1}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204394.747024	0	{"name": "reprovision-sent", "verdict": "placed", "placements": {"reprovision-sent-1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204394.747028	1798204394.776785
74	380728ee-338f-4c22-86f7-d0629d87ef1f	start	reprovision-sent-1	node/reprovision-sent-1	{"node": "reprovision-sent-1"}	e63dc5dc-e79e-4ba8-96fb-c7d55a8a2d63	\N	f	succeeded	{"requests": ["on"], "since": 1798204394.8145216, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204394.774299	0	{"machines": ["reprovision-sent-0"]}	\N	1798204394.774301	1798204394.82613
76	9b206432-10cf-4293-a922-ef961f3d7d2a	place	reprovision-fallen-back	cluster/reprovision-fallen-back	{"machine_set": {"kind": "MachineSet", "name": "reprovision-fallen-back", "cluster": "reprovision-fallen-back", "flavor": "whole", "boot": {"device": "pxe"}, "replicas": 1}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204394.954474	0	{"name": "reprovision-fallen-back", "verdict": "placed", "placements": {"reprovision-fallen-back-1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204394.954479	1798204394.987943
87	83c97a71-b2c6-48ee-8be3-226f57a1db26	power-many	rolling-1, rolling-2	operation/83c97a71-b2c6-48ee-8be3-226f57a1db26	{"nodes": ["rolling-1", "rolling-2"], "selector": {}, "action": "reboot", "force": false, "fallback": false}	\N	admin	f	running	\N	2 of its parts	1798204396.014424	f	1	host:12422	f	1798204406.01483	1798204395.981963	0	\N	\N	1798204395.981967	\N
96	a5a50ca5-768d-4e72-8b60-1b04a05ca88e	start	release-1	node/release-1	{"node": "release-1"}	36be7fb7-3fcd-413a-a923-8b36f9a339d0	\N	f	succeeded	{"requests": ["on"], "since": 1798204396.5308182, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204396.473486	0	{"machines": ["release-0"]}	\N	1798204396.473487	1798204396.548704
40	0ed7c3dd-aedb-4dc6-98f1-c42bc8016aab	enlist	enlist-queued-1	node/enlist-queued-1	{"node": "enlist-queued-1"}	998302d4-6037-4f25-bf49-449500587b8e	\N	t	queued	\N	\N	\N	f	0	\N	f	1798204406.882335	1798204392.288897	3	\N	\N	1798204392.288898	\N
51	f63ca062-8ef6-4ea1-ac36-9abbfe92eb0c	retire	retire-queued-1	node/retire-queued-1	{"node": "retire-queued-1"}	ad4e8bb6-0e6c-4b84-96a4-32ec38296210	\N	t	queued	\N	\N	\N	f	0	\N	f	1798204407.8185701	1798204393.161843	3	\N	\N	1798204393.161847	\N
28	f937b060-113f-4407-992e-03de8d96c64e	release	stop-intent	cluster/stop-intent	{"machine_set": "stop-intent", "force": false}	\N	admin	f	running	{"began": true}	its servers to shut down	1798204391.402259	f	1	host:12422	f	1798204406.470033	1798204401.442023	0	\N	\N	1798204391.376437	\N
39	998302d4-6037-4f25-bf49-449500587b8e	resize	enlist-queued	cluster/enlist-queued	{"node_group": "enlist-queued", "size": 1}	\N	admin	f	running	{"began": true}	1 of its parts	1798204392.279575	f	1	host:12422	f	1798204412.552558	1798204402.297641	0	\N	\N	1798204392.22978	\N
42	e4153599-1c11-403b-be98-7721bd16ac4e	resize	enlist-intent	cluster/enlist-intent	{"node_group": "enlist-intent", "size": 1}	\N	admin	f	running	{"began": true}	1 of its parts	1798204392.527252	f	1	host:12422	f	1798204412.624484	1798204402.532442	0	\N	\N	1798204392.477642	\N
19	d8657157-eb6c-4213-98b6-ae7c1fdeda4b	start	start-running-fallen-back-1	node/start-running-fallen-back-1	{"node": "start-running-fallen-back-1"}	2a86a533-0de7-47e6-9ee3-616defd111d7	\N	f	running	{"requests": ["off", "on"], "since": 1798204390.8115134, "sends": 1, "sending": false, "fell_back": true}	the server's power to change	1798204390.820481	f	1	host:12422	f	1798204406.9083214	1798204403.3076274	0	\N	\N	1798204390.765906	\N
20	76ab9a42-4825-4722-94e2-3c7732fe4c22	place	start-running-second-half	cluster/start-running-second-half	{"machine_set": {"kind": "MachineSet", "name": "start-running-second-half", "cluster": "start-running-second-half", "flavor": "whole", "boot": {"device": "pxe"}, "take_running": true, "replicas": 1}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204390.897291	0	{"name": "start-running-second-half", "verdict": "placed", "placements": {"start-running-second-half-1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204390.897293	1798204390.929994
21	bd4c1a85-1eaa-4c0b-b0c8-6da3c7e68578	start	start-running-second-half-1	node/start-running-second-half-1	{"node": "start-running-second-half-1"}	76ab9a42-4825-4722-94e2-3c7732fe4c22	\N	f	running	{"requests": ["on"], "since": 1798204390.9696536, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	t	\N	1798204390.928082	0	\N	\N	1798204390.928084	\N
26	9478063a-c6b8-40ea-99e4-4d94bb8b0d1f	place	stop-intent	cluster/stop-intent	{"machine_set": {"kind": "MachineSet", "name": "stop-intent", "cluster": "stop-intent", "flavor": "whole", "boot": {"image": "https://images.example.com/installer.iso"}, "replicas": 1}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204391.27114	0	{"name": "stop-intent", "verdict": "placed", "placements": {"stop-intent-1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204391.271145	1798204391.29511
27	85f61faa-df00-443f-bf53-09a5cdb8d579	start	stop-intent-1	node/stop-intent-1	{"node": "stop-intent-1"}	9478063a-c6b8-40ea-99e4-4d94bb8b0d1f	\N	f	succeeded	{"requests": ["on"], "since": 1798204391.3376195, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204391.292249	0	{"machines": ["stop-intent-0"]}	\N	1798204391.292251	1798204391.35252
31	4e527d70-18be-442a-9935-3a8a594cd6f0	start	stop-sent-1	node/stop-sent-1	{"node": "stop-sent-1"}	6754922d-d3fa-44ed-b0bb-c5340a8f1432	\N	f	succeeded	{"requests": ["on"], "since": 1798204391.5687528, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204391.529974	0	{"machines": ["stop-sent-0"]}	\N	1798204391.529977	1798204391.589244
53	8ed31cdb-0c38-4a0e-a2b9-1e36f3166a70	resize	retire-intent	cluster/retire-intent	{"node_group": "retire-intent", "size": 1}	\N	admin	f	succeeded	{"began": true}	\N	1798204393.417239	f	1	host:12422	f	\N	1798204393.452693	0	{"target_size": 1, "nodes": ["retire-intent-1"], "reason": null}	\N	1798204393.377578	1798204393.482539
67	065afae2-262c-4f77-9e2d-4b73980a3612	place	reprovision-queued	cluster/reprovision-queued	{"machine_set": {"kind": "MachineSet", "name": "reprovision-queued", "cluster": "reprovision-queued", "flavor": "whole", "boot": {"device": "pxe"}, "replicas": 1}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204394.339169	0	{"name": "reprovision-queued", "verdict": "placed", "placements": {"reprovision-queued-1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204394.339173	1798204394.380374
68	36635807-7d0b-41de-8389-f360d58ef239	start	reprovision-queued-1	node/reprovision-queued-1	{"node": "reprovision-queued-1"}	065afae2-262c-4f77-9e2d-4b73980a3612	\N	f	succeeded	{"requests": ["on"], "since": 1798204394.4416726, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204394.379018	0	{"machines": ["reprovision-queued-0"]}	\N	1798204394.379019	1798204394.465708
79	a50ade39-e22b-428b-af10-a47201499c9e	place	reprovision-second-half	cluster/reprovision-second-half	{"machine_set": {"kind": "MachineSet", "name": "reprovision-second-half", "cluster": "reprovision-second-half", "flavor": "whole", "boot": {"device": "pxe"}, "replicas": 1}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204395.312786	0	{"name": "reprovision-second-half", "verdict": "placed", "placements": {"reprovision-second-half-1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204395.312791	1798204395.36265
95	36be7fb7-3fcd-413a-a923-8b36f9a339d0	place	release	cluster/release	{"machine_set": {"kind": "MachineSet", "name": "release", "cluster": "release", "flavor": "whole", "boot": {"image": "https://images.example.com/installer.iso"}, "replicas": 1}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.444388	0	{"name": "release", "verdict": "placed", "placements": {"release-1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204396.444389	1798204396.47801
24	0454eaa2-1c62-4703-890c-e98efc82b60e	release	stop-queued	cluster/stop-queued	{"machine_set": "stop-queued", "force": false}	\N	admin	f	running	{"began": true}	its servers to shut down	1798204391.227578	f	1	host:12422	f	1798204406.341301	1798204401.255701	0	\N	\N	1798204391.187782	\N
78	6781c249-1632-48fd-94d4-3e87db4edbe6	reprovision	reprovision-fallen-back-0	node/reprovision-fallen-back-1	{"machine": "reprovision-fallen-back-0", "node": "reprovision-fallen-back-1", "boot": {"device": "pxe", "image": null, "always": false}, "force": false}	\N	admin	f	running	{"requests": ["off", "on"], "since": 1798204395.2045767, "sends": 1, "sending": false, "fell_back": true}	the server's power to change	1798204395.21672	f	1	host:12422	f	1798204403.5262992	1798204401.614257	0	\N	\N	1798204395.114464	\N
11	e32d0f71-eb51-4caf-8877-44007919ecd1	start	start-sent-1	node/start-sent-1	{"node": "start-sent-1"}	c032a9d3-c73c-4cf3-9821-e405a18bdd2d	\N	f	running	{"requests": ["on"], "since": 1798204390.2086296, "sends": 1, "sending": false, "fell_back": false}	the server's power to change	1798204390.228585	f	1	host:12422	f	1798204405.5625377	1798204401.9406812	0	\N	\N	1798204390.143949	\N
245	4975817a-36ef-42f3-8f41-e2558534e7e8	solve	solve	operation/4975817a-36ef-42f3-8f41-e2558534e7e8	{"machine_set": "solve"}	\N	\N	t	running	\N	\N	\N	f	1	host:12422	t	\N	1798204402.372481	0	\N	\N	1798204402.372483	\N
46	470d5c8f-51ab-43eb-8b6b-b9da07504480	enlist	enlist-sent-1	node/enlist-sent-1	{"node": "enlist-sent-1"}	80e85a90-3324-4bb3-bac3-dc7d0e1db908	\N	t	running	{"requests": ["on"], "since": 1798204392.8073711, "sends": 1, "sending": false, "fell_back": false}	the server's power to change	1798204392.817882	f	1	host:12422	f	1798204405.7915537	1798204402.732251	0	\N	\N	1798204392.768752	\N
264	d915d964-54d7-41c8-8876-b2065c55f4db	reconcile	retire-queued	cluster/retire-queued	{"cluster": "retire-queued", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.674521	0	{"violations": 0}	\N	1798204402.674523	1798204403.029594
34	76241518-4856-4ffd-945c-7a615d45bf1b	place	stop-fallen-back	cluster/stop-fallen-back	{"machine_set": {"kind": "MachineSet", "name": "stop-fallen-back", "cluster": "stop-fallen-back", "flavor": "whole", "boot": {"image": "https://images.example.com/installer.iso"}, "replicas": 1}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204391.801436	0	{"name": "stop-fallen-back", "verdict": "placed", "placements": {"stop-fallen-back-1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204391.80144	1798204391.82657
49	e8360b79-5e24-494b-aa77-bc0b3c4d0831	enlist	retire-queued-1	node/retire-queued-1	{"node": "retire-queued-1"}	a5b08450-19e8-49b3-b732-ce248afd9f94	\N	t	succeeded	{"requests": ["on"], "since": 1798204393.040109, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204393.013486	0	{"node": "retire-queued-1", "power": "on"}	\N	1798204393.013487	1798204393.047214
35	98a1ac2c-0808-4bbe-950a-d1f552f50994	start	stop-fallen-back-1	node/stop-fallen-back-1	{"node": "stop-fallen-back-1"}	76241518-4856-4ffd-945c-7a615d45bf1b	\N	f	succeeded	{"requests": ["on"], "since": 1798204391.8957112, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204391.822595	0	{"machines": ["stop-fallen-back-0"]}	\N	1798204391.822597	1798204391.919014
52	e3e90fe1-5fe0-4097-8817-d3bb33e997f2	reconcile	retire-intent	cluster/retire-intent	{"cluster": "retire-intent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204393.271574	0	{"violations": 0}	\N	1798204393.271575	1798204393.346535
62	c7aae553-73c6-4d72-ab4d-65a9607bda01	reconcile	retire-fallen-back	cluster/retire-fallen-back	{"cluster": "retire-fallen-back", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204393.988002	0	{"violations": 0}	\N	1798204393.988006	1798204394.045077
64	28347278-53da-408d-afb9-5c5fe043fef0	enlist	retire-fallen-back-1	node/retire-fallen-back-1	{"node": "retire-fallen-back-1"}	792a1a3d-2b72-4cad-8fbf-4c72e71e2c1b	\N	t	succeeded	{"requests": ["on"], "since": 1798204394.1062036, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204394.084563	0	{"node": "retire-fallen-back-1", "power": "on"}	\N	1798204394.084566	1798204394.112151
63	792a1a3d-2b72-4cad-8fbf-4c72e71e2c1b	resize	retire-fallen-back	cluster/retire-fallen-back	{"node_group": "retire-fallen-back", "size": 1}	\N	admin	f	succeeded	{"began": true}	\N	1798204394.081246	f	1	host:12422	f	\N	1798204394.112544	0	{"target_size": 1, "nodes": ["retire-fallen-back-1"], "reason": null}	\N	1798204394.05514	1798204394.14865
65	1544234a-44cc-4146-af51-767b24657f6d	resize	retire-fallen-back	cluster/retire-fallen-back	{"node_group": "retire-fallen-back", "size": 0}	\N	admin	f	running	{"began": true}	1 of its parts	1798204394.211622	f	1	host:12422	f	1798204404.21714	1798204394.177011	0	\N	\N	1798204394.177013	\N
71	67cc312b-1fce-46ac-8161-d123078140d8	start	reprovision-intent-1	node/reprovision-intent-1	{"node": "reprovision-intent-1"}	68978832-5791-4b12-8446-d5016f559030	\N	f	succeeded	{"requests": ["on"], "since": 1798204394.6239035, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204394.59578	0	{"machines": ["reprovision-intent-0"]}	\N	1798204394.595782	1798204394.635221
77	bae37e14-95b3-4de1-9beb-999696e8eb43	start	reprovision-fallen-back-1	node/reprovision-fallen-back-1	{"node": "reprovision-fallen-back-1"}	9b206432-10cf-4293-a922-ef961f3d7d2a	\N	f	succeeded	{"requests": ["on"], "since": 1798204395.0330367, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204394.986622	0	{"machines": ["reprovision-fallen-back-0"]}	\N	1798204394.986623	1798204395.053986
83	0cb18d7a-120c-4566-b749-358e3f4cba15	power	cancelling-1	node/cancelling-1	{"node": "cancelling-1", "action": "on", "force": false, "fallback": false}	\N	admin	f	running	{"requests": ["on"], "since": 1798204395.7791371, "sends": 0, "sending": true, "fell_back": false}	\N	\N	t	1	host:12422	t	1798204395.793717	1798204395.73411	0	\N	{"code": "cancelled", "message": "cancelled on request"}	1798204395.734111	\N
84	1b5ee186-151d-4196-ab3a-18985ad5d95e	place	rolling	cluster/rolling	{"machine_set": {"kind": "MachineSet", "name": "rolling", "cluster": "rolling", "replicas": 2, "flavor": "whole", "disruption": {"max_unavailable": 1}}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204395.835901	0	{"name": "rolling", "verdict": "placed", "placements": {"rolling-1": 1, "rolling-2": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204395.835903	1798204395.881783
92	2726ec08-c9e6-47a3-9024-ede3d9612539	inspect	inspect-1	node/inspect-1	{"node": "inspect-1"}	\N	admin	f	running	\N	\N	\N	f	1	host:12422	t	\N	1798204396.236731	0	\N	\N	1798204396.236732	\N
112	602ec5b8-a45b-4990-bdb4-5be44cfa5f1c	reconcile	reprovision-sent	cluster/reprovision-sent	{"cluster": "reprovision-sent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.927205	0	{"violations": 0}	\N	1798204396.927206	1798204397.168873
138	042a5a1b-3e07-471d-bce5-7a776df063d6	place	adopt	cluster/adopt	{"machine_set": {"kind": "MachineSet", "name": "adopt", "cluster": "adopt", "replicas": 0, "flavor": "whole"}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204397.690158	0	{"name": "adopt", "verdict": "placed", "placements": {}, "pending": 0, "reason": null, "error": null}	\N	1798204397.690162	1798204397.706901
136	c9e2f0bc-984c-4222-88b6-76b6bf316209	leave	membership	cluster/membership	{"group": "membership", "machine": "membership-0"}	\N	admin	f	queued	\N	\N	\N	f	0	\N	f	1798204404.2809541	1798204397.613215	2	\N	\N	1798204397.613219	\N
69	d3d285ed-a3cc-4545-82aa-551309cbbf5c	reprovision	reprovision-queued-0	node/reprovision-queued-1	{"machine": "reprovision-queued-0", "node": "reprovision-queued-1", "boot": {"device": "pxe", "image": null, "always": false}, "force": false}	\N	admin	f	queued	\N	\N	\N	f	0	\N	f	1798204409.226108	1798204394.516673	3	\N	\N	1798204394.516675	\N
36	bfe60c40-beca-4352-8a43-4cb627649a56	release	stop-fallen-back	cluster/stop-fallen-back	{"machine_set": "stop-fallen-back", "force": false}	\N	admin	f	running	{"began": true}	its servers to shut down	1798204392.006287	f	1	host:12422	f	1798204407.413385	1798204402.25855	0	\N	\N	1798204391.9645	\N
94	3b0f5e50-7e35-4fea-be6f-dbd1bd847622	place	place	cluster/place	{"machine_set": {"kind": "MachineSet", "name": "place", "cluster": "place", "flavor": "whole", "boot": {"device": "pxe"}, "replicas": 1}}	\N	admin	f	queued	\N	\N	\N	f	0	\N	f	1798204411.654589	1798204396.378007	3	\N	\N	1798204396.378009	\N
80	996495f9-3604-4508-b475-d5b1457ada05	start	reprovision-second-half-1	node/reprovision-second-half-1	{"node": "reprovision-second-half-1"}	a50ade39-e22b-428b-af10-a47201499c9e	\N	f	succeeded	{"requests": ["on"], "since": 1798204395.438107, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204395.360277	0	{"machines": ["reprovision-second-half-0"]}	\N	1798204395.360279	1798204395.467709
81	6f4c8a91-726f-4809-8c1a-0a6772c54bd4	reprovision	reprovision-second-half-0	node/reprovision-second-half-1	{"machine": "reprovision-second-half-0", "node": "reprovision-second-half-1", "boot": {"device": "pxe", "image": null, "always": false}, "force": false}	\N	admin	f	running	{"requests": ["on"], "since": 1798204395.5649319, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	t	\N	1798204395.526935	0	\N	\N	1798204395.526939	\N
82	85e37ce3-3c2e-45d2-a198-7b74edf02b85	power	reboot-arrived-1	node/reboot-arrived-1	{"node": "reboot-arrived-1", "action": "reboot", "force": false, "fallback": true}	\N	admin	f	running	{"requests": ["on"], "since": 1798204395.6767142, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	t	\N	1798204395.642606	0	\N	\N	1798204395.64261	\N
90	59b153f6-a30b-4285-bf83-fdf7109f1875	place	start-shared	cluster/start-shared	{"machine_set": {"kind": "MachineSet", "name": "start-shared", "cluster": "start-shared", "replicas": 2, "flavor": "slice"}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.106449	0	{"name": "start-shared", "verdict": "placed", "placements": {"start-shared-1": 2}, "pending": 0, "reason": null, "error": null}	\N	1798204396.106451	1798204396.134165
86	85fe6878-579c-4892-81bd-51042eaf1515	start	rolling-2	node/rolling-2	{"node":"rolling-2"}	1b5ee186-151d-4196-ab3a-18985ad5d95e	\N	f	succeeded	{"requests": ["on"], "since": 1798204395.9279244, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204395.880099	0	{"machines": ["rolling-1"]}	\N	1798204395.880098	1798204395.945097
85	06e20c76-0c59-43bc-a1ab-de7e1deeacc8	start	rolling-1	node/rolling-1	{"node":"rolling-1"}	1b5ee186-151d-4196-ab3a-18985ad5d95e	\N	f	succeeded	{"requests": ["on"], "since": 1798204395.9326646, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204395.880043	0	{"machines": ["rolling-0"]}	\N	1798204395.880042	1798204395.951907
93	3d51669f-caa8-4144-afc6-5e2b2e8aada1	discover	http://discover-1.invalid:1	operation/3d51669f-caa8-4144-afc6-5e2b2e8aada1	{"addresses": ["http://discover-1.invalid:1"], "credential": "simulator", "verify_tls": true, "ca_file": null, "fingerprint": null}	\N	admin	f	running	\N	\N	\N	f	1	host:12422	t	\N	1798204396.296178	0	\N	\N	1798204396.296182	\N
97	a10a54ac-c9bd-440b-9c6d-f4017cf4d6de	release	release	cluster/release	{"machine_set": "release", "force": false}	\N	admin	f	queued	\N	\N	\N	f	0	\N	f	1798204411.71012	1798204396.603066	3	\N	\N	1798204396.60307	\N
89	1401a5ad-01f8-47d6-86da-a978a2232fa1	power	rolling-2	node/rolling-2	{"node":"rolling-2","action":"reboot","force":false,"fallback":false}	83c97a71-b2c6-48ee-8be3-226f57a1db26	admin	f	running	\N	the disruption budget of set rolling	1798204396.036664	f	1	host:12422	f	1798204403.887038	1798204403.1204937	0	\N	\N	1798204395.98255	\N
108	c57cc465-facc-405c-9cd7-d83aa00e2fd2	reconcile	reprovision-fallen-back	cluster/reprovision-fallen-back	{"cluster": "reprovision-fallen-back", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.92442	0	{"violations": 0}	\N	1798204396.924421	1798204397.136574
109	2051c039-7394-460f-a103-5c0ce8c228a9	reconcile	reprovision-intent	cluster/reprovision-intent	{"cluster": "reprovision-intent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.925112	0	{"violations": 0}	\N	1798204396.925113	1798204397.142794
110	d9b23e7a-22c2-44bb-9d4e-26d1fc25ff42	reconcile	reprovision-queued	cluster/reprovision-queued	{"cluster": "reprovision-queued", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.925822	0	{"violations": 0}	\N	1798204396.925823	1798204397.143202
111	434cdfac-959d-4667-a794-4d6c3516d8c1	reconcile	reprovision-second-half	cluster/reprovision-second-half	{"cluster": "reprovision-second-half", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.926447	0	{"violations": 0}	\N	1798204396.926448	1798204397.147201
103	e7e6ef8c-b2c0-4751-8371-485f6e9943ff	reconcile	enlist-queued	cluster/enlist-queued	{"cluster": "enlist-queued", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.915454	0	{"violations": 0}	\N	1798204396.915456	1798204397.183009
102	6764f81d-2846-4e4f-918b-4c0622fda099	reconcile	enlist-intent	cluster/enlist-intent	{"cluster": "enlist-intent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.914122	0	{"violations": 0}	\N	1798204396.914126	1798204397.197944
118	29074d22-c2ed-45bc-ba93-3560f3f48bd3	reconcile	rolling	cluster/rolling	{"cluster": "rolling", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.932691	0	{"violations": 0}	\N	1798204396.932692	1798204397.227398
114	bd38f50d-300e-4f28-8c54-a530df151751	reconcile	retire-fallen-back	cluster/retire-fallen-back	{"cluster": "retire-fallen-back", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.929138	0	{"violations": 0}	\N	1798204396.929139	1798204397.24194
119	0e8bb156-1a89-4dcc-bec6-7c9d4039ce29	reconcile	start-intent	cluster/start-intent	{"cluster": "start-intent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.933294	0	{"violations": 0}	\N	1798204396.933295	1798204397.247754
120	00906230-5d9b-4ca3-a54c-90890c17fcbb	reconcile	start-queued	cluster/start-queued	{"cluster": "start-queued", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.934029	0	{"violations": 0}	\N	1798204396.93403	1798204397.268634
125	3c582b59-a9ab-4bb7-9670-36cfd1721baa	reconcile	start-running-sent	cluster/start-running-sent	{"cluster": "start-running-sent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.937424	0	{"violations": 0}	\N	1798204396.937425	1798204397.289438
115	166606a0-de99-4f25-b900-856fc13db34a	reconcile	retire-intent	cluster/retire-intent	{"cluster": "retire-intent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.930102	0	{"violations": 0}	\N	1798204396.930103	1798204397.294973
116	8faf933d-b06f-49c4-b1b3-bab35d9b390c	reconcile	retire-queued	cluster/retire-queued	{"cluster": "retire-queued", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.930975	0	{"violations": 0}	\N	1798204396.930976	1798204397.30185
126	e2b92b90-ce6b-4e79-9fbf-8e04b82cc6b0	reconcile	start-sent	cluster/start-sent	{"cluster": "start-sent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.938074	0	{"violations": 0}	\N	1798204396.938075	1798204397.364989
129	59f090c7-7727-4689-8cc5-46e40545b5f9	reconcile	stop-intent	cluster/stop-intent	{"cluster": "stop-intent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.939891	0	{"violations": 0}	\N	1798204396.939892	1798204397.365923
127	f820ed39-2f01-4cf8-b0ce-d364509aba0f	reconcile	start-shared	cluster/start-shared	{"cluster": "start-shared", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.938658	0	{"violations": 0}	\N	1798204396.938659	1798204397.385703
121	9dcf907d-6b15-4c4e-b286-c1bf74e99eb6	reconcile	start-running-fallen-back	cluster/start-running-fallen-back	{"cluster": "start-running-fallen-back", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.934615	0	{"violations": 0}	\N	1798204396.934616	1798204397.387051
105	8cd7929d-131f-4a8e-85c9-ce439a51304e	reconcile	membership	cluster/membership	{"cluster": "membership", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.918312	0	{"violations": 0}	\N	1798204396.918314	1798204397.407315
130	bf9eed60-e426-4ecf-9ca6-6ab41ec9ef21	reconcile	stop-queued	cluster/stop-queued	{"cluster": "stop-queued", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.941365	0	{"violations": 0}	\N	1798204396.941366	1798204397.412938
117	5b89c04b-ab81-4a82-bb50-6a42decedc10	reconcile	retire-sent	cluster/retire-sent	{"cluster": "retire-sent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.93198	0	{"violations": 0}	\N	1798204396.931981	1798204397.455482
106	2258e150-b475-4da5-850e-e749a51051c2	reconcile	place	cluster/place	{"cluster": "place", "force": false}	\N	\N	t	queued	\N	\N	\N	f	0	\N	f	1798204403.583343	1798204396.919128	2	\N	\N	1798204396.91913	\N
107	68d43b7a-9bac-4e3c-a6b3-1d49629bdd36	reconcile	release	cluster/release	{"cluster": "release", "force": false}	\N	\N	t	queued	\N	\N	\N	f	0	\N	f	1798204403.5834582	1798204396.923637	2	\N	\N	1798204396.923639	\N
113	c7435e1a-1964-4725-bb0a-2bbc0792f998	reconcile	resize	cluster/resize	{"cluster": "resize", "force": false}	\N	\N	t	queued	\N	\N	\N	f	0	\N	f	1798204403.583475	1798204396.928195	2	\N	\N	1798204396.928196	\N
88	7dd78879-f7a9-475d-b5d4-2656f97fb464	power	rolling-1	node/rolling-1	{"node":"rolling-1","action":"reboot","force":false,"fallback":false}	83c97a71-b2c6-48ee-8be3-226f57a1db26	admin	f	running	{"requests": ["off", "on"], "since": 1798204396.0284388, "sends": 1, "sending": false, "fell_back": false}	the server's power to change	1798204396.041554	f	1	host:12422	f	1798204405.3876407	1798204403.0964518	0	\N	\N	1798204395.982516	\N
99	6a818b99-b140-4464-84de-7fa0be586389	resize	resize	cluster/resize	{"node_group": "resize", "size": 1}	\N	admin	f	queued	\N	\N	\N	f	0	\N	f	1798204411.9135969	1798204396.73241	3	\N	\N	1798204396.732413	\N
104	6759d166-a47c-45c7-b85a-917972d64e15	reconcile	enlist-sent	cluster/enlist-sent	{"cluster": "enlist-sent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.91685	0	{"violations": 0}	\N	1798204396.916852	1798204397.167965
135	4e7c3a4d-4f7a-4000-a012-33c1e2e11c06	join	membership	cluster/membership	{"group": "membership", "machine": "membership-0"}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204397.568851	0	{"group": "membership", "machine": "membership-0"}	\N	1798204397.568855	1798204397.591228
141	2facb93e-151a-49e0-8497-8293ef2e0198	start	move-queued-1	node/move-queued-1	{"node": "move-queued-1"}	5fbd2d53-e73e-41b5-992a-fa7e7fd46c4a	\N	f	succeeded	{"requests": ["on"], "since": 1798204397.8724842, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204397.822725	0	{"machines": ["move-queued-0"]}	\N	1798204397.822726	1798204397.893615
155	8c88fb01-e305-4528-89ab-62f87064caf8	start	drain-queued-1	node/drain-queued-1	{"node": "drain-queued-1"}	36b570a4-4144-4c71-8a94-e48b972af0be	\N	f	succeeded	{"requests": ["on"], "since": 1798204398.7617905, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204398.720043	0	{"machines": ["drain-queued-0"]}	\N	1798204398.720046	1798204398.794068
137	0b013ec0-70ff-4f77-9b36-b423cb8051f9	join	membership	cluster/membership	{"group": "membership", "machine": "membership-1"}	\N	admin	f	queued	\N	\N	\N	f	0	\N	f	1798204404.376915	1798204397.621411	2	\N	\N	1798204397.621413	\N
177	edd4dc8c-a7b6-4535-9386-cc8e0a809fba	place	rebalance-moving	cluster/rebalance-moving	{"machine_set": {"kind": "MachineSet", "name": "rebalance-moving", "cluster": "rebalance-moving", "replicas": 2, "flavor": "whole", "selector": {"rack": "a"}}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204400.252647	0	{"name": "rebalance-moving", "verdict": "placed", "placements": {"rebalance-moving-1": 1, "rebalance-moving-2": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204400.25265	1798204400.287692
186	4a17fea0-7854-4ec6-ad33-53a08163c070	replace	replace-reading-0	operation/4a17fea0-7854-4ec6-ad33-53a08163c070	{"machine": "replace-reading-0", "node": "replace-reading-1", "force": false, "confirm_off": false, "remediation": false}	\N	admin	f	running	\N	\N	\N	f	1	host:12422	t	\N	1798204400.843191	0	\N	\N	1798204400.843194	\N
187	073622ac-f88d-49bc-a90f-22c97432241d	place	replace-released	cluster/replace-released	{"machine_set": {"kind": "MachineSet", "name": "replace-released", "cluster": "replace-released", "flavor": "whole", "boot": {"device": "pxe"}, "replicas": 1}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204400.927425	0	{"name": "replace-released", "verdict": "placed", "placements": {"replace-released-1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204400.927428	1798204400.952329
189	7bb5dbca-d9ca-4ebe-8d3f-a01ddd36be49	replace	replace-released-0	operation/7bb5dbca-d9ca-4ebe-8d3f-a01ddd36be49	{"machine": "replace-released-0", "node": "replace-released-1", "force": false, "confirm_off": true, "remediation": false}	\N	admin	f	running	{"released": true}	1 of its parts	1798204401.076894	f	1	host:12422	f	1798204411.077529	1798204401.024777	0	\N	\N	1798204401.02478	\N
17	064cb016-f1e7-4939-9814-5c73afbc3add	start	start-running-sent-1	node/start-running-sent-1	{"node": "start-running-sent-1"}	f76ac8f9-1183-478f-a48e-089284d3c74f	\N	f	running	{"requests": ["soft-off", "on"], "since": 1798204390.6681497, "sends": 1, "sending": false, "fell_back": false}	the operating system to shut down	1798204390.677619	f	1	host:12422	f	1798204404.3581486	1798204401.2495697	0	\N	\N	1798204390.627548	\N
75	01cb5748-898a-4b36-9cda-8369a08f1f4d	reprovision	reprovision-sent-0	node/reprovision-sent-1	{"machine": "reprovision-sent-0", "node": "reprovision-sent-1", "boot": {"device": "pxe", "image": null, "always": false}, "force": false}	\N	admin	f	running	{"requests": ["soft-off", "on"], "since": 1798204394.8786247, "sends": 1, "sending": false, "fell_back": false}	the operating system to shut down	1798204394.887852	f	1	host:12422	f	1798204403.6834917	1798204401.6707697	0	\N	\N	1798204394.857498	\N
176	d24c4f4a-c33a-4c15-a644-80325b2376f4	rebalance	rebalance-queued	cluster/rebalance-queued	{"machine_set": "rebalance-queued", "force": false}	\N	admin	f	queued	\N	\N	\N	f	0	\N	f	1798204407.126248	1798204400.17499	2	\N	\N	1798204400.174994	\N
161	c5a8bb0a-37f4-4e25-8b95-dea532b8ed21	power	drain-budget-1	node/drain-budget-1	{"node": "drain-budget-1", "action": "reboot", "force": false, "fallback": false}	\N	admin	f	running	{"requests": ["off", "on"], "since": 1798204399.248182, "sends": 1, "sending": false, "fell_back": false}	the server's power to change	1798204399.262457	f	1	host:12422	f	1798204403.8673155	1798204402.6933978	0	\N	\N	1798204399.201442	\N
265	3bc791ef-3fd8-4e8e-a52b-2f8df5b9956b	reconcile	retire-sent	cluster/retire-sent	{"cluster": "retire-sent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.675668	0	{"violations": 0}	\N	1798204402.675669	1798204402.992563
268	75425deb-0711-4b8a-8d65-5147e3a02cbd	reconcile	start-intent	cluster/start-intent	{"cluster": "start-intent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.678018	0	{"violations": 0}	\N	1798204402.678019	1798204403.075541
37	3961535f-6b64-4297-896f-cd9dd102c704	stop	stop-fallen-back-1	node/stop-fallen-back-1	{"node": "stop-fallen-back-1"}	bfe60c40-beca-4352-8a43-4cb627649a56	\N	f	running	{"requests": ["off"], "since": 1798204392.050723, "sends": 1, "sending": false, "fell_back": true}	the server's power to change	1798204392.060932	f	1	host:12422	f	1798204406.217096	1798204402.819465	0	\N	\N	1798204392.0007	\N
101	9e83a540-4f46-4d86-87dc-758cbca9a841	reconcile	reconcile	cluster/reconcile	{"cluster": "reconcile", "force": false}	\N	\N	t	queued	\N	\N	\N	f	0	\N	f	1798204411.983451	1798204396.82403	3	\N	\N	1798204396.824032	\N
131	6cedd68d-7759-4b25-b393-dcc9cc2f1f2c	reconcile	stop-sent	cluster/stop-sent	{"cluster": "stop-sent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.942674	0	{"violations": 0}	\N	1798204396.942675	1798204397.262095
132	51145ebf-c317-4fa3-b8c1-03e014a6f9e3	place	membership	cluster/membership	{"machine_set": {"kind": "MachineSet", "name": "membership", "cluster": "membership", "replicas": 2, "flavor": "whole"}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.943672	0	{"name": "membership", "verdict": "placed", "placements": {"membership-1": 1, "membership-2": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204396.943673	1798204397.340474
144	aa99d07e-935f-4dc4-9351-ada45e6b24df	start	move-starting-1	node/move-starting-1	{"node": "move-starting-1"}	08b717d0-95c5-46a1-9e2a-80b8af42834f	\N	f	succeeded	{"requests": ["on"], "since": 1798204398.0149016, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204397.988417	0	{"machines": ["move-starting-0"]}	\N	1798204397.988418	1798204398.026511
133	f4d7d9d8-6613-4f04-8db6-2c0719ce771e	start	membership-1	node/membership-1	{"node":"membership-1"}	51145ebf-c317-4fa3-b8c1-03e014a6f9e3	\N	f	succeeded	{"requests": ["on"], "since": 1798204397.4771712, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204397.323044	0	{"machines": ["membership-0"]}	\N	1798204397.323042	1798204397.498003
134	dd44c48e-299e-4cd7-b952-e0ef95e8f4d0	start	membership-2	node/membership-2	{"node":"membership-2"}	51145ebf-c317-4fa3-b8c1-03e014a6f9e3	\N	f	succeeded	{"requests": ["on"], "since": 1798204397.486237, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204397.323119	0	{"machines": ["membership-1"]}	\N	1798204397.323119	1798204397.508799
143	08b717d0-95c5-46a1-9e2a-80b8af42834f	place	move-starting	cluster/move-starting	{"machine_set": {"kind": "MachineSet", "name": "move-starting", "cluster": "move-starting", "flavor": "whole", "boot": {"device": "pxe"}, "replicas": 1}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204397.974049	0	{"name": "move-starting", "verdict": "placed", "placements": {"move-starting-1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204397.974051	1798204397.989632
145	67fe52a9-fd33-4a0e-a40b-75f65fc3f916	move	move-starting-0	cluster/move-starting	{"machine": "move-starting-0", "force": false, "to": null}	\N	admin	f	running	{"stuck": []}	1 of its parts	1798204398.109538	f	1	host:12422	f	1798204408.109968	1798204398.053783	0	\N	\N	1798204398.053785	\N
168	703ec369-1199-425a-ba66-b4545e434f28	drain	drain-stuck-1, drain-stuck-2	operation/703ec369-1199-425a-ba66-b4545e434f28	{"nodes": ["drain-stuck-1", "drain-stuck-2"], "selector": {}, "force": false}	\N	admin	f	running	\N	1 of its parts	1798204399.603607	f	1	host:12422	f	1798204409.603916	1798204399.570814	0	\N	\N	1798204399.570817	\N
169	bde04800-c9f2-4ff6-b8bb-30a1f892bc35	evacuate	drain-stuck-1, drain-stuck-2	cluster/drain-stuck	{"nodes": ["drain-stuck-1", "drain-stuck-2"], "force": false}	703ec369-1199-425a-ba66-b4545e434f28	admin	f	running	{"stuck": [{"machine": "drain-stuck-1", "node": "drain-stuck-2", "reason": "no free node fits (of 3 nodes: 1 that it is leaving; 1 draining; 1 in use)"}]}	1 of its parts	1798204399.683743	f	1	host:12422	f	1798204409.684036	1798204399.571127	0	\N	\N	1798204399.571128	\N
170	4ecbba63-e82c-46b9-8acb-bc654723ef1e	handover	drain-stuck-0	operation/4ecbba63-e82c-46b9-8acb-bc654723ef1e	{"machine": "drain-stuck-0", "from": "drain-stuck-1", "to": "drain-stuck-3", "force": false}	bde04800-c9f2-4ff6-b8bb-30a1f892bc35	\N	f	running	{"moved": false}	drain-stuck-3 to start	1798204399.721594	f	1	host:12422	f	1798204404.7222	1798204399.679055	0	\N	\N	1798204399.679057	\N
193	2c394054-b902-4585-882e-64ca7b0170c2	place	compact	cluster/compact	{"machine_set": {"kind": "MachineSet", "name": "compact", "cluster": "compact", "replicas": 5, "flavor": "slice"}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204401.141984	0	{"name": "compact", "verdict": "placed", "placements": {"compact-1": 3, "compact-2": 2}, "pending": 0, "reason": null, "error": null}	\N	1798204401.141986	1798204401.184643
192	b672ca02-a94e-4549-8b0b-814633a8f1fe	reconcile	compact	cluster/compact	{"cluster": "compact", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204401.141696	0	{"violations": 0}	\N	1798204401.141699	1798204401.211254
201	efcf2ee4-7dc2-4118-ade4-fe8614b63d98	start	compact-1	node/compact-1	{"node": "compact-1"}	1e6a94ec-9852-4a1f-837a-10650bb6cd46	\N	f	queued	\N	\N	\N	f	0	\N	f	1798204404.096893	1798204401.645069	1	\N	\N	1798204401.64507	\N
213	2a6bbf0a-abf4-41dc-b0c1-264a223a339e	reconcile	move-queued	cluster/move-queued	{"cluster": "move-queued", "force": false}	\N	\N	t	queued	\N	\N	\N	f	0	\N	f	1798204404.48857	1798204401.979353	1	\N	\N	1798204401.979354	\N
218	b0f16056-9b24-4c51-803e-6591eb8d4292	reconcile	rebalance-queued	cluster/rebalance-queued	{"cluster": "rebalance-queued", "force": false}	\N	\N	t	queued	\N	\N	\N	f	0	\N	f	1798204404.488696	1798204401.987496	1	\N	\N	1798204401.987498	\N
214	46973ed8-def8-4a96-ad68-9030d9720ae2	reconcile	move-starting	cluster/move-starting	{"cluster": "move-starting", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204401.980149	0	{"violations": 0}	\N	1798204401.98015	1798204402.179005
217	66c81a04-324a-43b5-8271-921935b0fa32	reconcile	rebalance-moving	cluster/rebalance-moving	{"cluster": "rebalance-moving", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204401.986512	0	{"violations": 0}	\N	1798204401.986514	1798204402.293003
215	bf2e8659-eff3-4646-9c4f-fe2d8366d30d	reconcile	move-stopping	cluster/move-stopping	{"cluster": "move-stopping", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204401.980854	0	{"violations": 0}	\N	1798204401.980855	1798204402.346064
216	c9930b38-86b5-48bc-a326-b8906541b7cf	reconcile	provision	cluster/provision	{"cluster": "provision", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204401.985623	0	{"violations": 0}	\N	1798204401.985625	1798204402.463826
147	174b9f4d-0380-47bc-9265-acb894d9bcdf	start	move-starting-2	node/move-starting-2	{"node": "move-starting-2"}	61cbc2ed-16ab-4ab0-9b7d-0096a2989566	\N	f	running	{"requests": ["on"], "since": 1798204398.1688387, "sends": 1, "sending": false, "fell_back": false}	the server's power to change	1798204398.176211	f	1	host:12422	f	1798204404.4367359	1798204402.7417877	0	\N	\N	1798204398.141042	\N
171	436995f6-ba66-4777-81ec-860608e6dd76	start	drain-stuck-3	node/drain-stuck-3	{"node": "drain-stuck-3"}	4ecbba63-e82c-46b9-8acb-bc654723ef1e	\N	f	running	{"requests": ["on"], "since": 1798204399.7672162, "sends": 1, "sending": false, "fell_back": false}	the server's power to change	1798204399.78319	f	1	host:12422	f	1798204404.5172288	1798204403.4466724	0	\N	\N	1798204399.717845	\N
122	4473d963-ef3b-4e64-9459-d515350cb053	reconcile	start-running-intent	cluster/start-running-intent	{"cluster": "start-running-intent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.935204	0	{"violations": 0}	\N	1798204396.935205	1798204397.255346
128	1da7efaf-6165-409d-af46-362344f406f2	reconcile	stop-fallen-back	cluster/stop-fallen-back	{"cluster": "stop-fallen-back", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204396.939241	0	{"violations": 0}	\N	1798204396.939242	1798204397.284657
140	5fbd2d53-e73e-41b5-992a-fa7e7fd46c4a	place	move-queued	cluster/move-queued	{"machine_set": {"kind": "MachineSet", "name": "move-queued", "cluster": "move-queued", "flavor": "whole", "boot": {"device": "pxe"}, "replicas": 1}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204397.80697	0	{"name": "move-queued", "verdict": "placed", "placements": {"move-queued-1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204397.806973	1798204397.832105
148	e25a9b79-2ca8-4962-809a-e750be965c12	place	move-stopping	cluster/move-stopping	{"machine_set": {"kind": "MachineSet", "name": "move-stopping", "cluster": "move-stopping", "flavor": "whole", "boot": {"device": "pxe"}, "replicas": 1}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204398.248103	0	{"name": "move-stopping", "verdict": "placed", "placements": {"move-stopping-1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204398.248106	1798204398.278489
149	35bfb150-0e61-494e-8052-fed39fd50646	start	move-stopping-1	node/move-stopping-1	{"node": "move-stopping-1"}	e25a9b79-2ca8-4962-809a-e750be965c12	\N	f	succeeded	{"requests": ["on"], "since": 1798204398.3149414, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204398.276985	0	{"machines": ["move-stopping-0"]}	\N	1798204398.276986	1798204398.337836
150	f62eff94-a5bd-4268-b9ad-aed4a8ad5925	move	move-stopping-0	cluster/move-stopping	{"machine": "move-stopping-0", "force": false, "to": null}	\N	admin	f	running	{"stuck": []}	1 of its parts	1798204398.402179	f	1	host:12422	f	1798204408.402441	1798204398.374296	0	\N	\N	1798204398.3743	\N
151	a972082c-fffe-4529-a23a-8c552302aa21	handover	move-stopping-0	operation/a972082c-fffe-4529-a23a-8c552302aa21	{"machine": "move-stopping-0", "from": "move-stopping-1", "to": "move-stopping-2", "force": false}	f62eff94-a5bd-4268-b9ad-aed4a8ad5925	\N	f	running	{"moved": true}	1 of its parts	1798204398.502014	f	1	host:12422	f	1798204408.502336	1798204398.476738	0	\N	\N	1798204398.400308	\N
156	f7ace7b0-fd58-4c3e-a719-77c4272b9ece	drain	drain-queued-1	operation/f7ace7b0-fd58-4c3e-a719-77c4272b9ece	{"nodes": ["drain-queued-1"], "selector": {}, "force": false}	\N	admin	f	running	\N	1 of its parts	1798204398.872663	f	1	host:12422	f	1798204408.873066	1798204398.85671	0	\N	\N	1798204398.856714	\N
158	44c4be62-d6b0-4110-ad11-a9b0309ac2f9	place	drain-budget	cluster/drain-budget	{"machine_set": {"kind": "MachineSet", "name": "drain-budget", "cluster": "drain-budget", "replicas": 2, "flavor": "whole", "disruption": {"max_unavailable": 1}}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204398.962316	0	{"name": "drain-budget", "verdict": "placed", "placements": {"drain-budget-1": 1, "drain-budget-2": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204398.962318	1798204399.0311
159	8eeb73a5-bf73-4ec7-b8e4-64398af44b36	start	drain-budget-1	node/drain-budget-1	{"node":"drain-budget-1"}	44c4be62-d6b0-4110-ad11-a9b0309ac2f9	\N	f	succeeded	{"requests": ["on"], "since": 1798204399.1097267, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204399.025598	0	{"machines": ["drain-budget-0"]}	\N	1798204399.025597	1798204399.130678
160	9d784331-ebf3-4645-8181-a5cf663f7a60	start	drain-budget-2	node/drain-budget-2	{"node":"drain-budget-2"}	44c4be62-d6b0-4110-ad11-a9b0309ac2f9	\N	f	succeeded	{"requests": ["on"], "since": 1798204399.11518, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204399.025651	0	{"machines": ["drain-budget-1"]}	\N	1798204399.025651	1798204399.140113
162	3a5d62d8-7a1b-4ebc-9323-448f70b2664d	drain	drain-budget-2	operation/3a5d62d8-7a1b-4ebc-9323-448f70b2664d	{"nodes": ["drain-budget-2"], "selector": {}, "force": false}	\N	admin	f	running	\N	1 of its parts	1798204399.318094	f	1	host:12422	f	1798204409.318409	1798204399.287617	0	\N	\N	1798204399.287619	\N
163	47f99626-2363-492c-8407-a53397ae04ff	evacuate	drain-budget-2	cluster/drain-budget	{"nodes": ["drain-budget-2"], "force": false}	3a5d62d8-7a1b-4ebc-9323-448f70b2664d	admin	f	running	{"stuck": []}	1 of its parts	1798204399.341083	f	1	host:12422	f	1798204409.341303	1798204399.289456	0	\N	\N	1798204399.289457	\N
166	5fd7b9c8-0ad2-4137-ab74-15a9b5c17470	start	drain-stuck-1	node/drain-stuck-1	{"node":"drain-stuck-1"}	59302645-aa85-4620-ac4e-6b0bc8776630	\N	f	succeeded	{"requests": ["on"], "since": 1798204399.504075, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204399.435376	0	{"machines": ["drain-stuck-0"]}	\N	1798204399.435374	1798204399.525039
167	142e730d-c9ec-4528-85b9-6d53bd8de51a	start	drain-stuck-2	node/drain-stuck-2	{"node":"drain-stuck-2"}	59302645-aa85-4620-ac4e-6b0bc8776630	\N	f	succeeded	{"requests": ["on"], "since": 1798204399.4967618, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204399.435422	0	{"machines": ["drain-stuck-1"]}	\N	1798204399.435422	1798204399.517798
139	a8d5a1fb-a7c2-4bd0-ba24-fb8b292ccb52	adopt	adopt	cluster/adopt	{"machine_set": "adopt", "nodes": ["adopt-1"]}	\N	admin	f	queued	\N	\N	\N	f	0	\N	f	1798204404.4775782	1798204397.742208	2	\N	\N	1798204397.74221	\N
173	6250e662-4b02-492f-ba98-1d82af4b8b13	start	rebalance-queued-1	node/rebalance-queued-1	{"node":"rebalance-queued-1"}	8b97ba66-e7c8-4dcc-b001-1a2957aaf40a	\N	f	succeeded	{"requests": ["on"], "since": 1798204400.0053377, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204399.923613	0	{"machines": ["rebalance-queued-0"]}	\N	1798204399.923611	1798204400.030464
142	d3eeb6cd-590f-40f5-b6ad-c95134170275	move	move-queued-0	cluster/move-queued	{"machine": "move-queued-0", "force": false, "to": null}	\N	admin	f	queued	\N	\N	\N	f	0	\N	f	1798204404.693376	1798204397.925546	2	\N	\N	1798204397.92555	\N
178	009551dc-6295-4b30-a630-3f18b302331f	start	rebalance-moving-1	node/rebalance-moving-1	{"node":"rebalance-moving-1"}	edd4dc8c-a7b6-4535-9386-cc8e0a809fba	\N	f	succeeded	{"requests": ["on"], "since": 1798204400.3375635, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204400.286116	0	{"machines": ["rebalance-moving-0"]}	\N	1798204400.286114	1798204400.383831
157	701217df-f219-4bec-86da-195b4b000228	evacuate	drain-queued-1	cluster/drain-queued	{"nodes": ["drain-queued-1"], "force": false}	f7ace7b0-fd58-4c3e-a719-77c4272b9ece	admin	f	queued	\N	\N	\N	f	0	\N	f	1798204405.663907	1798204398.856931	2	\N	\N	1798204398.856932	\N
146	61cbc2ed-16ab-4ab0-9b7d-0096a2989566	handover	move-starting-0	operation/61cbc2ed-16ab-4ab0-9b7d-0096a2989566	{"machine": "move-starting-0", "from": "move-starting-1", "to": "move-starting-2", "force": false}	67fe52a9-fd33-4a0e-a40b-75f65fc3f916	\N	f	running	{"moved": false}	move-starting-2 to start	1798204398.142993	f	1	host:12422	f	1798204408.17511	1798204403.143241	0	\N	\N	1798204398.10442	\N
152	77fe18c3-7eae-4a7a-8654-0cacb3488ee6	start	move-stopping-2	node/move-stopping-2	{"node": "move-stopping-2"}	a972082c-fffe-4529-a23a-8c552302aa21	\N	f	succeeded	{"requests": ["on"], "since": 1798204398.4609077, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204398.435279	0	{"machines": ["move-stopping-0"]}	\N	1798204398.43528	1798204398.476182
154	36b570a4-4144-4c71-8a94-e48b972af0be	place	drain-queued	cluster/drain-queued	{"machine_set": {"kind": "MachineSet", "name": "drain-queued", "cluster": "drain-queued", "flavor": "whole", "boot": {"device": "pxe"}, "replicas": 1}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204398.690576	0	{"name": "drain-queued", "verdict": "placed", "placements": {"drain-queued-1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204398.690579	1798204398.721655
165	59302645-aa85-4620-ac4e-6b0bc8776630	place	drain-stuck	cluster/drain-stuck	{"machine_set": {"kind": "MachineSet", "name": "drain-stuck", "cluster": "drain-stuck", "replicas": 2, "flavor": "whole"}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204399.416563	0	{"name": "drain-stuck", "verdict": "placed", "placements": {"drain-stuck-1": 1, "drain-stuck-2": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204399.416567	1798204399.436888
179	09920517-462a-456a-994e-a0ceb7650a30	start	rebalance-moving-2	node/rebalance-moving-2	{"node":"rebalance-moving-2"}	edd4dc8c-a7b6-4535-9386-cc8e0a809fba	\N	f	succeeded	{"requests": ["on"], "since": 1798204400.3250163, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204400.286159	0	{"machines": ["rebalance-moving-1"]}	\N	1798204400.286159	1798204400.357757
4	ba37eec1-7632-42f9-9bf5-ed2e916073ae	power	power-fallen-back-1	node/power-fallen-back-1	{"node": "power-fallen-back-1", "action": "soft-reboot", "force": false, "fallback": true}	\N	admin	f	running	{"requests": ["off", "on"], "since": 1798204389.400063, "sends": 1, "sending": false, "fell_back": true}	the server's power to change	1798204389.408178	f	1	host:12422	f	1798204403.5085049	1798204400.4030712	0	\N	\N	1798204389.35418	\N
202	ce6425f7-2c77-41f7-8768-2c74ef2728ae	place	provision	cluster/provision	{"machine_set": {"kind": "MachineSet", "name": "provision", "cluster": "provision", "flavor": "whole", "replicas": 1}}	\N	admin	f	running	\N	node groups	1798204401.826852	f	1	host:12422	f	1798204406.827243	1798204401.734729	0	\N	\N	1798204401.734732	\N
153	c6b9b633-fb9b-485d-850e-ad8b11b87b39	stop	move-stopping-1	node/move-stopping-1	{"node": "move-stopping-1"}	a972082c-fffe-4529-a23a-8c552302aa21	\N	f	running	{"requests": ["soft-off"], "since": 1798204398.5573945, "sends": 1, "sending": false, "fell_back": false}	the operating system to shut down	1798204398.590966	f	1	host:12422	f	1798204403.578109	1798204402.0927138	0	\N	\N	1798204398.499637	\N
199	bd0f1f4b-e6e4-4f55-ab7b-05206d422b67	compact	compact	operation/bd0f1f4b-e6e4-4f55-ab7b-05206d422b67	{"moves": {"compact-3": "compact-1"}}	\N	\N	f	running	\N	1 of its parts	1798204401.636861	f	1	host:12422	f	1798204411.63788	1798204401.601466	0	\N	\N	1798204401.601467	\N
200	1e6a94ec-9852-4a1f-837a-10650bb6cd46	handover	compact-3	operation/1e6a94ec-9852-4a1f-837a-10650bb6cd46	{"machine": "compact-3", "from": "compact-2", "to": "compact-1", "force": false}	bd0f1f4b-e6e4-4f55-ab7b-05206d422b67	\N	f	running	{"moved": false}	compact-1 to start	1798204401.649956	f	1	host:12422	f	1798204406.651278	1798204401.602806	0	\N	\N	1798204401.602807	\N
32	81bb1400-48e9-481e-95e8-928ad1ea6de9	release	stop-sent	cluster/stop-sent	{"machine_set": "stop-sent", "force": false}	\N	admin	f	running	{"began": true}	its servers to shut down	1798204391.685612	f	1	host:12422	f	1798204406.741932	1798204401.711237	0	\N	\N	1798204391.617529	\N
66	513bd488-7015-4f12-8638-23a936d11c82	retire	retire-fallen-back-1	node/retire-fallen-back-1	{"node": "retire-fallen-back-1"}	1544234a-44cc-4146-af51-767b24657f6d	\N	t	running	{"requests": ["off"], "since": 1798204394.2604082, "sends": 1, "sending": false, "fell_back": true}	the server's power to change	1798204394.272253	f	1	host:12422	f	1798204405.3379698	1798204402.6067402	0	\N	\N	1798204394.212948	\N
257	e2ca291d-bcde-45d5-9dec-f459975e6cd8	reconcile	reprovision-fallen-back	cluster/reprovision-fallen-back	{"cluster": "reprovision-fallen-back", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.666596	0	{"violations": 0}	\N	1798204402.666597	1798204402.850335
276	1b321db1-e7fb-44ad-b1e8-1d56b3d2272f	reconcile	start-shared	cluster/start-shared	{"cluster": "start-shared", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.684543	0	{"violations": 0}	\N	1798204402.684544	1798204402.857871
270	8a5cd502-03e2-4442-a8c3-17ca612f731d	reconcile	start-running-fallen-back	cluster/start-running-fallen-back	{"cluster": "start-running-fallen-back", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.679725	0	{"violations": 0}	\N	1798204402.679726	1798204402.911101
259	927257cc-1cc9-4313-a8b7-9a5263f2038c	reconcile	reprovision-queued	cluster/reprovision-queued	{"cluster": "reprovision-queued", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.668268	0	{"violations": 0}	\N	1798204402.66827	1798204402.911727
272	157c1130-b762-4ed0-9516-689248f123b6	reconcile	start-running-queued	cluster/start-running-queued	{"cluster": "start-running-queued", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.681255	0	{"violations": 0}	\N	1798204402.681256	1798204402.916087
260	3d31e1ec-8bce-4061-b216-9294bc2493b5	reconcile	reprovision-second-half	cluster/reprovision-second-half	{"cluster": "reprovision-second-half", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.669055	0	{"violations": 0}	\N	1798204402.669057	1798204402.987508
269	ae317b77-cc24-46e0-ae45-a78d9e861ba4	reconcile	start-queued	cluster/start-queued	{"cluster": "start-queued", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.678919	0	{"violations": 0}	\N	1798204402.67892	1798204402.998237
277	d6c22acd-5727-4d40-a4d4-6226b81cae87	reconcile	stop-fallen-back	cluster/stop-fallen-back	{"cluster": "stop-fallen-back", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.685313	0	{"violations": 0}	\N	1798204402.68535	1798204403.021638
274	196e3dd5-43ab-472a-94c2-234e4559606c	reconcile	start-running-sent	cluster/start-running-sent	{"cluster": "start-running-sent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.682908	0	{"violations": 0}	\N	1798204402.682909	1798204403.03281
266	3cf2e311-f569-45f8-ab32-dabee1eaa550	reconcile	rolling	cluster/rolling	{"cluster": "rolling", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.676441	0	{"violations": 0}	\N	1798204402.676442	1798204403.044017
273	0b430c85-3e52-4071-b7e6-269a73cd79b1	reconcile	start-running-second-half	cluster/start-running-second-half	{"cluster": "start-running-second-half", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.682133	0	{"violations": 0}	\N	1798204402.682134	1798204403.04718
164	56f3f9a9-0751-4167-baec-a785769af02a	handover	drain-budget-1	operation/56f3f9a9-0751-4167-baec-a785769af02a	{"machine": "drain-budget-1", "from": "drain-budget-2", "to": "drain-budget-3", "force": false}	47f99626-2363-492c-8407-a53397ae04ff	\N	f	running	\N	the disruption budget of set drain-budget	1798204399.353066	f	1	host:12422	f	1798204403.5725217	1798204402.917152	0	\N	\N	1798204399.339243	\N
263	a8145e1c-551c-4247-81bc-15fcb1637151	reconcile	retire-intent	cluster/retire-intent	{"cluster": "retire-intent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.673309	0	{"violations": 0}	\N	1798204402.673311	1798204403.13664
267	389dc49b-ff7c-45c3-abc7-aabc5040ff60	reconcile	solve	cluster/solve	{"cluster": "solve", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.677199	0	{"violations": 0}	\N	1798204402.6772	1798204403.142463
275	b10ccff2-ad27-4e2b-ada1-8810b32d9dd0	reconcile	start-sent	cluster/start-sent	{"cluster": "start-sent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.683767	0	{"violations": 0}	\N	1798204402.683769	1798204403.148575
172	8b97ba66-e7c8-4dcc-b001-1a2957aaf40a	place	rebalance-queued	cluster/rebalance-queued	{"machine_set": {"kind": "MachineSet", "name": "rebalance-queued", "cluster": "rebalance-queued", "replicas": 2, "flavor": "whole", "selector": {"rack": "a"}}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204399.894886	0	{"name": "rebalance-queued", "verdict": "placed", "placements": {"rebalance-queued-1": 1, "rebalance-queued-2": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204399.89489	1798204399.925312
184	eb3d47ca-1c01-4ad1-ba8f-0e445ba1f105	place	replace-reading	cluster/replace-reading	{"machine_set": {"kind": "MachineSet", "name": "replace-reading", "cluster": "replace-reading", "flavor": "whole", "boot": {"device": "pxe"}, "replicas": 1}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204400.687505	0	{"name": "replace-reading", "verdict": "placed", "placements": {"replace-reading-1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204400.687509	1798204400.722543
174	63cc5834-81c1-4420-9471-90c3352e02a2	start	rebalance-queued-2	node/rebalance-queued-2	{"node":"rebalance-queued-2"}	8b97ba66-e7c8-4dcc-b001-1a2957aaf40a	\N	f	succeeded	{"requests": ["on"], "since": 1798204399.9948928, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204399.923681	0	{"machines": ["rebalance-queued-1"]}	\N	1798204399.92368	1798204400.018166
175	cf51b655-65f7-4ec8-b91e-d9991d0d5daa	place	rebalance-queued	cluster/rebalance-queued	{"machine_set": {"kind": "MachineSet", "name": "rebalance-queued", "cluster": "rebalance-queued", "replicas": 2, "flavor": "whole", "spread": [{"topology_key": "rack"}]}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204400.093682	0	{"name": "rebalance-queued", "verdict": "placed", "placements": {"rebalance-queued-1": 1, "rebalance-queued-2": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204400.093684	1798204400.115986
180	de2c5fef-9685-46f2-b912-ba18678349b7	place	rebalance-moving	cluster/rebalance-moving	{"machine_set": {"kind": "MachineSet", "name": "rebalance-moving", "cluster": "rebalance-moving", "replicas": 2, "flavor": "whole", "spread": [{"topology_key": "rack"}]}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204400.44168	0	{"name": "rebalance-moving", "verdict": "placed", "placements": {"rebalance-moving-1": 1, "rebalance-moving-2": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204400.441682	1798204400.467731
181	186eb378-3391-43f0-80f5-2279a75c563b	rebalance	rebalance-moving	cluster/rebalance-moving	{"machine_set": "rebalance-moving", "force": false}	\N	admin	f	running	{"stuck": []}	1 of its parts	1798204400.545286	f	1	host:12422	f	1798204410.54568	1798204400.499798	0	\N	\N	1798204400.499801	\N
185	913614b3-eb9e-4149-8505-ce459adf108f	start	replace-reading-1	node/replace-reading-1	{"node": "replace-reading-1"}	eb3d47ca-1c01-4ad1-ba8f-0e445ba1f105	\N	f	succeeded	{"requests": ["on"], "since": 1798204400.7532065, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204400.72059	0	{"machines": ["replace-reading-0"]}	\N	1798204400.720591	1798204400.789631
188	2c12fb09-7ab1-4657-91ff-4a31ca27d06f	start	replace-released-1	node/replace-released-1	{"node": "replace-released-1"}	073622ac-f88d-49bc-a90f-22c97432241d	\N	f	succeeded	{"requests": ["on"], "since": 1798204400.9780643, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204400.950533	0	{"machines": ["replace-released-0"]}	\N	1798204400.950535	1798204400.989661
194	39166670-6efb-4b4a-bfa0-aad4efc5c12b	start	compact-1	node/compact-1	{"node":"compact-1"}	2c394054-b902-4585-882e-64ca7b0170c2	\N	f	succeeded	{"requests": ["on"], "since": 1798204401.2411683, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204401.182455	0	{"machines": ["compact-0", "compact-2", "compact-4"]}	\N	1798204401.182454	1798204401.301206
195	2ec43d90-cd0a-40fd-9e70-4f2b15b17b8f	start	compact-2	node/compact-2	{"node":"compact-2"}	2c394054-b902-4585-882e-64ca7b0170c2	\N	f	succeeded	{"requests": ["on"], "since": 1798204401.2513988, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204401.182509	0	{"machines": ["compact-1", "compact-3"]}	\N	1798204401.182508	1798204401.379508
196	f672d792-aae4-4cb7-9c1e-f0d32e7bf146	place	compact	cluster/compact	{"machine_set": {"kind": "MachineSet", "name": "compact", "cluster": "compact", "replicas": 2, "flavor": "slice"}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204401.452582	0	{"name": "compact", "verdict": "placed", "placements": {"compact-1": 1, "compact-2": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204401.452584	1798204401.481221
198	ed8caa0c-1779-4c58-a553-3cade9fbe05c	place	compact	cluster/compact	{"machine_set": {"kind": "MachineSet", "name": "compact", "cluster": "compact", "replicas": 2, "flavor": "slice", "compact": true}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204401.544289	0	{"name": "compact", "verdict": "placed", "placements": {"compact-1": 1, "compact-2": 1}, "pending": 0, "reason": null, "error": null}	\N	1798204401.544291	1798204401.580496
197	87fbaea2-54a9-4471-8939-be19916a5c6e	reconcile	compact	cluster/compact	{"cluster": "compact", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204401.543584	0	{"violations": 0}	\N	1798204401.543587	1798204401.630133
248	27cd3a46-1796-49cf-a3c0-64bd9e33fdc9	reconcile	drain-stuck	cluster/drain-stuck	{"cluster": "drain-stuck", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.646939	0	{"violations": 0}	\N	1798204402.646941	1798204402.783351
249	3e96a3db-e004-4572-9637-8178dcacf7fd	reconcile	enlist-intent	cluster/enlist-intent	{"cluster": "enlist-intent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.648685	0	{"violations": 0}	\N	1798204402.648686	1798204402.827387
246	139ee4bd-7c30-4abb-a1be-e654fe0000f9	reconcile	compact	cluster/compact	{"cluster": "compact", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.642693	0	{"violations": 0}	\N	1798204402.642696	1798204402.84833
281	9a5cfd9a-a6fc-4095-84ee-dd49003a5dbe	power	reboot-staggered-1	node/reboot-staggered-1	{"node": "reboot-staggered-1", "action": "reboot", "force": false, "fallback": false}	\N	admin	f	succeeded	{"requests": ["on"], "since": 1798204403.2134035, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:12422	f	\N	1798204402.720563	0	{"node": "reboot-staggered-1", "power": "on", "fallback_used": false}	\N	1798204402.720565	1798204403.232537
255	d7c460de-b0b6-4ca9-ae2c-3ff6b63a1dc1	reconcile	rebalance-moving	cluster/rebalance-moving	{"cluster": "rebalance-moving", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.661228	0	{"violations": 0}	\N	1798204402.661229	1798204403.152981
190	1ef06c7b-523c-4905-aa49-a2e40216a136	reconcile	replace-released	cluster/replace-released	{"cluster": "replace-released", "force": false}	\N	\N	t	queued	\N	\N	\N	f	0	\N	f	1798204408.050883	1798204401.074628	2	\N	\N	1798204401.074632	\N
182	bed446cc-ad39-461c-b883-eff611ef60b3	handover	rebalance-moving-0	operation/bed446cc-ad39-461c-b883-eff611ef60b3	{"machine": "rebalance-moving-0", "from": "rebalance-moving-1", "to": "rebalance-moving-3", "force": false}	186eb378-3391-43f0-80f5-2279a75c563b	\N	f	running	{"moved": false}	rebalance-moving-3 to start	1798204400.575936	f	1	host:12422	f	1798204405.576309	1798204400.537474	0	\N	\N	1798204400.537477	\N
61	f74b6da1-43b9-4934-af7e-67afacbf39a6	retire	retire-sent-1	node/retire-sent-1	{"node": "retire-sent-1"}	ee9ebb80-fe5f-459e-8394-b98ff8c8d93f	\N	t	running	{"requests": ["soft-off"], "since": 1798204393.9243097, "sends": 1, "sending": false, "fell_back": false}	the operating system to shut down	1798204393.939072	f	1	host:12422	f	1798204404.2298985	1798204401.892571	0	\N	\N	1798204393.890074	\N
204	8b2ce34d-c21c-468e-968e-82b109e52729	reconcile	adopt	cluster/adopt	{"cluster": "adopt", "force": false}	\N	\N	t	queued	\N	\N	\N	f	0	\N	f	1798204404.488401	1798204401.964228	1	\N	\N	1798204401.96423	\N
207	dfffe22e-45f4-425a-a645-a4f2742c7fbb	reconcile	drain-queued	cluster/drain-queued	{"cluster": "drain-queued", "force": false}	\N	\N	t	queued	\N	\N	\N	f	0	\N	f	1798204404.488516	1798204401.971466	1	\N	\N	1798204401.971467	\N
212	770d3d58-e3b2-4fab-be01-525c5d9865ce	reconcile	membership	cluster/membership	{"cluster": "membership", "force": false}	\N	\N	t	queued	\N	\N	\N	f	0	\N	f	1798204404.488562	1798204401.978426	1	\N	\N	1798204401.978427	\N
208	d97ef05c-47bf-416c-9db8-23f1232ba67f	reconcile	drain-stuck	cluster/drain-stuck	{"cluster": "drain-stuck", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204401.972521	0	{"violations": 0}	\N	1798204401.972522	1798204402.148459
206	02f2cbb2-2713-473e-82ea-5245e64ccb73	reconcile	drain-budget	cluster/drain-budget	{"cluster": "drain-budget", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204401.970272	0	{"violations": 0}	\N	1798204401.970274	1798204402.204625
205	2ee8e9c8-0db9-4d25-9cc0-ffc74a78121e	reconcile	compact	cluster/compact	{"cluster": "compact", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204401.968266	0	{"violations": 0}	\N	1798204401.968267	1798204402.224712
211	bebb0dda-96fe-41b4-b11c-0976e7666ead	reconcile	enlist-sent	cluster/enlist-sent	{"cluster": "enlist-sent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204401.976684	0	{"violations": 0}	\N	1798204401.976686	1798204402.245206
209	e84ff5f6-1dcf-4f57-a608-7af25c993213	reconcile	enlist-intent	cluster/enlist-intent	{"cluster": "enlist-intent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204401.974131	0	{"violations": 0}	\N	1798204401.974132	1798204402.249125
210	8e2218db-889d-4c29-8bd5-e1af8b44cc03	reconcile	enlist-queued	cluster/enlist-queued	{"cluster": "enlist-queued", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204401.975433	0	{"violations": 0}	\N	1798204401.975434	1798204402.250843
183	38def457-1d71-4ccb-bb85-4da0f888b202	start	rebalance-moving-3	node/rebalance-moving-3	{"node": "rebalance-moving-3"}	bed446cc-ad39-461c-b883-eff611ef60b3	\N	f	running	{"requests": ["on"], "since": 1798204400.605632, "sends": 1, "sending": false, "fell_back": false}	the server's power to change	1798204400.625931	f	1	host:12422	f	1798204404.0088289	1798204403.1472692	0	\N	\N	1798204400.574569	\N
284	e3dac593-441a-47af-a0b3-aaeb1c2dabe1	audit	power	operation/e3dac593-441a-47af-a0b3-aaeb1c2dabe1	{"name": "power"}	\N	admin	f	running	{"began": true}	1 of its parts	1798204403.440859	f	1	host:12422	f	1798204413.441232	1798204403.424063	0	\N	\N	1798204403.424065	\N
232	465e608e-ad56-4a53-b420-0e6b635ce10a	reconcile	start-queued	cluster/start-queued	{"cluster": "start-queued", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.002287	0	{"violations": 0}	\N	1798204402.002289	1798204402.256527
239	40813c53-1c7a-429f-b5ab-d4bd5751434e	reconcile	start-shared	cluster/start-shared	{"cluster": "start-shared", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.007371	0	{"violations": 0}	\N	1798204402.007372	1798204402.302804
227	be110493-c842-481c-b5ac-1252297e9df1	reconcile	retire-queued	cluster/retire-queued	{"cluster": "retire-queued", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204401.998001	0	{"violations": 0}	\N	1798204401.998003	1798204402.309857
231	1bdbbe79-1259-497f-9a2d-a14c9a4e6470	reconcile	start-intent	cluster/start-intent	{"cluster": "start-intent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.001484	0	{"violations": 0}	\N	1798204402.001485	1798204402.32176
237	8ae451b5-0715-471e-920a-85fff0008b4f	reconcile	start-running-sent	cluster/start-running-sent	{"cluster": "start-running-sent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.00611	0	{"violations": 0}	\N	1798204402.006111	1798204402.332367
241	acc9ea4f-6e9e-4c4d-8a70-d4fc7c7c9b54	reconcile	stop-intent	cluster/stop-intent	{"cluster": "stop-intent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.008683	0	{"violations": 0}	\N	1798204402.008684	1798204402.359454
238	e010d4ef-0146-45b0-b99b-69524c09253a	reconcile	start-sent	cluster/start-sent	{"cluster": "start-sent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.00672	0	{"violations": 0}	\N	1798204402.006721	1798204402.361128
242	0f6d3199-3965-4504-8386-cf524eb4cf9a	reconcile	stop-queued	cluster/stop-queued	{"cluster": "stop-queued", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.009313	0	{"violations": 0}	\N	1798204402.009355	1798204402.369604
233	277272bb-3c28-4e32-89c3-ff4ed3fbcc1d	reconcile	start-running-fallen-back	cluster/start-running-fallen-back	{"cluster": "start-running-fallen-back", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.003125	0	{"violations": 0}	\N	1798204402.003126	1798204402.410364
230	cd6e4df6-2903-4926-9bbb-1a5fc254669a	reconcile	solve	cluster/solve	{"cluster": "solve", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.000681	0	{"violations": 0}	\N	1798204402.000682	1798204402.433624
240	fac78697-8f61-41c7-b31e-ae3596a4e9cc	reconcile	stop-fallen-back	cluster/stop-fallen-back	{"cluster": "stop-fallen-back", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.008092	0	{"violations": 0}	\N	1798204402.008093	1798204402.436029
235	354f38b4-c77b-4496-a4fd-3fa723f0807d	reconcile	start-running-queued	cluster/start-running-queued	{"cluster": "start-running-queued", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.004821	0	{"violations": 0}	\N	1798204402.004822	1798204402.460142
234	9f601932-ee6f-4a04-b29c-3e2d06ba7ee1	reconcile	start-running-intent	cluster/start-running-intent	{"cluster": "start-running-intent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.004025	0	{"violations": 0}	\N	1798204402.004026	1798204402.463064
229	95bbe40d-00bd-433a-9e3f-45381f96cb94	reconcile	rolling	cluster/rolling	{"cluster": "rolling", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.000055	0	{"violations": 0}	\N	1798204402.000057	1798204402.464368
228	c29906df-fa20-4567-9bda-6f72e6b80eb7	reconcile	retire-sent	cluster/retire-sent	{"cluster": "retire-sent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204401.999241	0	{"violations": 0}	\N	1798204401.999242	1798204402.508854
236	e602f839-01c6-4735-8943-1e18b004d5ee	reconcile	start-running-second-half	cluster/start-running-second-half	{"cluster": "start-running-second-half", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.005503	0	{"violations": 0}	\N	1798204402.005504	1798204402.518594
226	3c3cbb76-4ccc-4b55-9a1b-c5706d4c610a	reconcile	retire-intent	cluster/retire-intent	{"cluster": "retire-intent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204401.996591	0	{"violations": 0}	\N	1798204401.996593	1798204402.59133
256	ce618dc3-e26e-4c4a-b65b-5f34e84d4d86	reconcile	replace-reading	cluster/replace-reading	{"cluster": "replace-reading", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.665202	0	{"violations": 0}	\N	1798204402.665204	1798204402.824898
258	d4e10886-4f26-466d-8d38-0a8e07c433a0	reconcile	reprovision-intent	cluster/reprovision-intent	{"cluster": "reprovision-intent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.667355	0	{"violations": 0}	\N	1798204402.667356	1798204402.945694
91	5aaa1825-b112-46e0-ba6a-c820a4cc37e0	start	start-shared-1	node/start-shared-1	{"node": "start-shared-1"}	59b153f6-a30b-4285-bf83-fdf7109f1875	\N	f	running	{"requests": ["on"], "since": 1798204396.1674128, "sends": 1, "sending": false, "fell_back": false}	the server's power to change	1798204396.171914	f	1	host:12422	f	1798204405.1954901	1798204402.8611968	0	\N	\N	1798204396.131971	\N
203	2c8c1aab-d41d-4b15-af0f-c8974f40346c	provision	auto-0595da0c	operation/2c8c1aab-d41d-4b15-af0f-c8974f40346c	{"node_group": "auto-0595da0c", "cluster": "provision"}	\N	\N	f	running	\N	the node group manager	1798204401.835258	f	1	host:12422	f	1798204403.768872	1798204403.4219754	0	\N	\N	1798204401.806608	\N
220	9e926618-09db-4c97-a4fd-dc69821f5d1c	reconcile	reprovision-fallen-back	cluster/reprovision-fallen-back	{"cluster": "reprovision-fallen-back", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204401.990914	0	{"violations": 0}	\N	1798204401.990915	1798204402.170081
219	0ea667ea-37fe-499f-bafc-ec952220680f	reconcile	replace-reading	cluster/replace-reading	{"cluster": "replace-reading", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204401.989864	0	{"violations": 0}	\N	1798204401.989866	1798204402.201866
221	cd178a31-9d70-46b7-9deb-aafe77cd3e59	reconcile	reprovision-intent	cluster/reprovision-intent	{"cluster": "reprovision-intent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204401.991542	0	{"violations": 0}	\N	1798204401.991544	1798204402.209017
222	c45ec1a7-0d26-492d-8453-2aed9a62e354	reconcile	reprovision-queued	cluster/reprovision-queued	{"cluster": "reprovision-queued", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204401.992132	0	{"violations": 0}	\N	1798204401.992133	1798204402.330307
244	385bae1b-fd4b-4dc1-9089-0c484e4af067	place	solve	cluster/solve	{"machine_set": {"kind": "MachineSet", "name": "solve", "cluster": "solve", "replicas": 2, "flavor": "whole", "affinity_groups": ["solve-rack", "solve-row"]}}	\N	admin	f	running	\N	the solver	1798204402.375808	f	1	host:12422	f	1798204407.378358	1798204402.010196	0	\N	\N	1798204402.010197	\N
243	87166585-87d6-4ac6-b105-881d15fe5a18	reconcile	stop-sent	cluster/stop-sent	{"cluster": "stop-sent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.009977	0	{"violations": 0}	\N	1798204402.009978	1798204402.37923
224	6ea48c14-bb02-4f03-8482-27b7b1e6a8cb	reconcile	reprovision-sent	cluster/reprovision-sent	{"cluster": "reprovision-sent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204401.993416	0	{"violations": 0}	\N	1798204401.993417	1798204402.429607
223	f8380954-7b77-4097-acd4-9317c75b3603	reconcile	reprovision-second-half	cluster/reprovision-second-half	{"cluster": "reprovision-second-half", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204401.992715	0	{"violations": 0}	\N	1798204401.992716	1798204402.46371
225	accf25e4-16d4-4d4a-9425-88e5ce7d6463	reconcile	retire-fallen-back	cluster/retire-fallen-back	{"cluster": "retire-fallen-back", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204401.995212	0	{"violations": 0}	\N	1798204401.995214	1798204402.592724
247	aa736c7f-b27e-4f3e-be0c-9cc78566eb83	reconcile	drain-budget	cluster/drain-budget	{"cluster": "drain-budget", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.644873	0	{"violations": 0}	\N	1798204402.644875	1798204402.782959
279	b2c9224c-958f-4e9c-aa30-225fb6678327	reconcile	stop-queued	cluster/stop-queued	{"cluster": "stop-queued", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.686939	0	{"violations": 0}	\N	1798204402.68694	1798204402.877043
278	5afbc5b9-54e1-4286-8fa2-e565dc5927c5	reconcile	stop-intent	cluster/stop-intent	{"cluster": "stop-intent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.686135	0	{"violations": 0}	\N	1798204402.686136	1798204403.075938
282	84c9e6df-6b8a-4c32-8359-5db1beddff1d	power	reboot-staggered-2	node/reboot-staggered-2	{"node": "reboot-staggered-2", "action": "reboot", "force": false, "fallback": false}	\N	admin	f	running	{"requests": ["on"], "since": null, "sends": 0, "sending": false, "fell_back": false}	a power-on slot on strip a (limit strips)	1798204403.280571	f	1	host:12422	f	1798204643.233465	1798204403.242963	0	\N	\N	1798204403.242964	\N
191	a9174209-911d-4a56-b282-f18ae9f73680	place	replace-released	cluster/replace-released	{"machine_set": {"kind": "MachineSet", "name": "replace-released", "cluster": "replace-released", "flavor": "whole", "boot": {"device": "pxe"}, "replicas": 1}}	7bb5dbca-d9ca-4ebe-8d3f-a01ddd36be49	\N	f	queued	\N	\N	\N	f	0	\N	f	1798204408.050988	1798204401.076345	2	\N	\N	1798204401.076347	\N
253	53dfae28-4505-4009-bff4-2152f379b56d	reconcile	move-stopping	cluster/move-stopping	{"cluster": "move-stopping", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.655457	0	{"violations": 0}	\N	1798204402.655458	1798204402.794851
252	78923f33-25e8-4150-b3fb-aa03ee6e1ac0	reconcile	move-starting	cluster/move-starting	{"cluster": "move-starting", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.654681	0	{"violations": 0}	\N	1798204402.654683	1798204402.808578
251	98b1ae64-19c7-4ed4-9c91-6e6fe034f671	reconcile	enlist-sent	cluster/enlist-sent	{"cluster": "enlist-sent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.651657	0	{"violations": 0}	\N	1798204402.651658	1798204402.843892
250	a7c06050-8627-4407-b9e1-6c44c872f858	reconcile	enlist-queued	cluster/enlist-queued	{"cluster": "enlist-queued", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.650177	0	{"violations": 0}	\N	1798204402.650178	1798204402.847777
254	f0c1a495-ae98-4160-a21b-68a9dc289ea0	reconcile	provision	cluster/provision	{"cluster": "provision", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.660378	0	{"violations": 0}	\N	1798204402.66038	1798204402.894858
261	119f6bee-86ba-4582-8716-15cbc8915fe7	reconcile	reprovision-sent	cluster/reprovision-sent	{"cluster": "reprovision-sent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.66994	0	{"violations": 0}	\N	1798204402.669941	1798204402.912588
262	ab5b9209-02bb-4d99-a5f5-9dcf23799581	reconcile	retire-fallen-back	cluster/retire-fallen-back	{"cluster": "retire-fallen-back", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.672124	0	{"violations": 0}	\N	1798204402.672125	1798204402.991247
271	398f6c4d-1404-45ff-b351-2c81b10d5d09	reconcile	start-running-intent	cluster/start-running-intent	{"cluster": "start-running-intent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.680499	0	{"violations": 0}	\N	1798204402.6805	1798204403.076311
280	3e332d18-3f7e-4fca-a580-fe40ae6ec4d0	reconcile	stop-sent	cluster/stop-sent	{"cluster": "stop-sent", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:12422	f	\N	1798204402.687725	0	{"violations": 0}	\N	1798204402.687726	1798204403.148911
283	a1e6e382-7a00-4c27-8ab4-f13a1caebf0e	power	retrying-1	node/retrying-1	{"node": "retrying-1", "action": "on", "force": false, "fallback": false}	\N	admin	f	running	\N	another attempt	\N	f	2	host:12422	f	1798204452.5813985	1798204403.345187	0	\N	{"code": "bmc_busy", "message": "node retrying-1: GET http://retrying-1.invalid:1/redfish/v1/: the BMC is busy (HTTP 503: SYS518 The BMC is not ready. 30)"}	1798204403.345192	\N
285	8e9a8b30-bd6e-464c-9111-26d7c1b9430d	survey	adopt-1..stop-sent-1	operation/8e9a8b30-bd6e-464c-9111-26d7c1b9430d	{"nodes": ["adopt-1", "audit-1", "cancelling-1", "compact-1", "compact-2", "discover-1", "drain-budget-1", "drain-budget-2", "drain-budget-3", "drain-queued-1", "drain-queued-2", "drain-stuck-1", "drain-stuck-2", "drain-stuck-3", "enlist-intent-1", "enlist-queued-1", "enlist-sent-1", "inspect-1", "membership-1", "membership-2", "move-queued-1", "move-queued-2", "move-starting-1", "move-starting-2", "move-stopping-1", "move-stopping-2", "place-1", "power-fallen-back-1", "power-intent-1", "power-queued-1", "power-second-half-1", "power-sent-1", "provision-1", "rebalance-moving-1", "rebalance-moving-2", "rebalance-moving-3", "rebalance-queued-1", "rebalance-queued-2", "rebalance-queued-3", "reboot-arrived-1", "reboot-staggered-1", "reboot-staggered-2", "release-1", "replace-reading-1", "replace-reading-2", "replace-released-1", "replace-released-2", "reprovision-fallen-back-1", "reprovision-intent-1", "reprovision-queued-1", "reprovision-second-half-1", "reprovision-sent-1", "resize-1", "retire-fallen-back-1", "retire-intent-1", "retire-queued-1", "retire-sent-1", "retrying-1", "rolling-1", "rolling-2", "solve-1", "solve-2", "solve-3", "start-intent-1", "start-queued-1", "start-running-fallen-back-1", "start-running-intent-1", "start-running-queued-1", "start-running-second-half-1", "start-running-sent-1", "start-sent-1", "start-shared-1", "stop-fallen-back-1", "stop-intent-1", "stop-queued-1", "stop-sent-1"]}	e3dac593-441a-47af-a0b3-aaeb1c2dabe1	\N	t	running	\N	\N	\N	f	1	host:12422	t	\N	1798204403.439342	0	\N	\N	1798204403.439343	\N
286	1bb57ef5-faab-499c-bab4-f1cc0fc22365	audit	housekeeping	operation/1bb57ef5-faab-499c-bab4-f1cc0fc22365	{"name": "housekeeping"}	\N	admin	f	queued	\N	\N	\N	f	0	\N	f	1798204405.914727	\N	0	\N	\N	1798204405.914779	\N
\.


--
-- Data for Name: power_starts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.power_starts (number, domain, node, started_at) FROM stdin;
1	strips/a	reboot-staggered-1	1798204403.232074
\.


--
-- Data for Name: replies; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.replies (key, digest, status, body, created_at) FROM stdin;
\.


--
-- Data for Name: savings; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.savings (node_group, node_seconds, watt_seconds) FROM stdin;
\.


--
-- Data for Name: schedules; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.schedules (name, last_slot_at) FROM stdin;
\.


--
-- Data for Name: tallies; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tallies (name, first, second, value) FROM stdin;
latency	place	0.25	4
latency	resize	0.25	4
latency_sum	resize		0.40800000000000003
operations	resize	succeeded	4
latency	start	0.05	4
latency	start	0.25	27
latency_sum	start		2.684
operations	start	succeeded	31
latency	place	0.05	33
latency_sum	place		1.6839999999999997
operations	place	succeeded	37
latency	power	1	1
latency_sum	power		0.512
operations	power	succeeded	1
failures	place	unschedulable	1
bmc_errors	bmc_busy		1
operations	place	failed	1
latency	place	1	1
latency	join	0.05	1
latency_sum	join		0.022
operations	join	succeeded	1
\.


--
-- Data for Name: tokens; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tokens (name, role, digest, created_at, revoked_at) FROM stdin;
\.


--
-- Data for Name: usage; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.usage (node, resource, used, capacity) FROM stdin;
start-queued-1		1099511627776	1099511627776
start-intent-1		1099511627776	1099511627776
start-sent-1		1099511627776	1099511627776
start-running-queued-1		1099511627776	1099511627776
start-running-intent-1		1099511627776	1099511627776
start-running-sent-1		1099511627776	1099511627776
start-running-fallen-back-1		1099511627776	1099511627776
start-running-second-half-1		1099511627776	1099511627776
stop-queued-1		1099511627776	1099511627776
stop-intent-1		1099511627776	1099511627776
stop-sent-1		1099511627776	1099511627776
stop-fallen-back-1		1099511627776	1099511627776
reprovision-queued-1		1099511627776	1099511627776
reprovision-intent-1		1099511627776	1099511627776
reprovision-sent-1		1099511627776	1099511627776
reprovision-fallen-back-1		1099511627776	1099511627776
reprovision-second-half-1		1099511627776	1099511627776
rolling-1		1099511627776	1099511627776
rolling-2		1099511627776	1099511627776
start-shared-1	cpu	32	64
start-shared-1		2	1099511627776
release-1		1099511627776	1099511627776
membership-1		1099511627776	1099511627776
membership-2		1099511627776	1099511627776
move-queued-1		1099511627776	1099511627776
move-starting-1		1099511627776	1099511627776
move-starting-2		1099511627776	1099511627776
move-stopping-1		1099511627776	1099511627776
move-stopping-2		1099511627776	1099511627776
drain-queued-1		1099511627776	1099511627776
drain-budget-1		1099511627776	1099511627776
drain-budget-2		1099511627776	1099511627776
drain-budget-3		1099511627776	1099511627776
drain-stuck-1		1099511627776	1099511627776
drain-stuck-2		1099511627776	1099511627776
drain-stuck-3		1099511627776	1099511627776
rebalance-queued-1		1099511627776	1099511627776
rebalance-queued-2		1099511627776	1099511627776
rebalance-moving-1		1099511627776	1099511627776
rebalance-moving-2		1099511627776	1099511627776
rebalance-moving-3		1099511627776	1099511627776
replace-reading-1		1099511627776	1099511627776
replace-released-1		0	1099511627776
compact-2	cpu	16	64
compact-2		1	1099511627776
compact-1	cpu	32	64
compact-1		2	1099511627776
\.


--
-- Data for Name: workers; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.workers (name, queues, version, started_at, seen_at) FROM stdin;
host:12422	["placement", "power", "audit"]	0.1.0	1798204388.454665	1798204403.478925
\.


--
-- Name: dead_letters_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.dead_letters_id_seq', 1, false);


--
-- Name: events_number_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.events_number_seq', 253, true);


--
-- Name: operations_number_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.operations_number_seq', 286, true);


--
-- Name: power_starts_number_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.power_starts_number_seq', 1, true);


--
-- Name: alembic_version alembic_version_pkc; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);


--
-- Name: changes pk_changes; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.changes
    ADD CONSTRAINT pk_changes PRIMARY KEY (cluster, generation);


--
-- Name: claims pk_claims; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.claims
    ADD CONSTRAINT pk_claims PRIMARY KEY (machine, node);


--
-- Name: clusters pk_clusters; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.clusters
    ADD CONSTRAINT pk_clusters PRIMARY KEY (name);


--
-- Name: counters pk_counters; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.counters
    ADD CONSTRAINT pk_counters PRIMARY KEY (name);


--
-- Name: credentials pk_credentials; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.credentials
    ADD CONSTRAINT pk_credentials PRIMARY KEY (name);


--
-- Name: dead_letters pk_dead_letters; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.dead_letters
    ADD CONSTRAINT pk_dead_letters PRIMARY KEY (id);


--
-- Name: definitions pk_definitions; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.definitions
    ADD CONSTRAINT pk_definitions PRIMARY KEY (kind, name);


--
-- Name: events pk_events; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT pk_events PRIMARY KEY (number);


--
-- Name: leases pk_leases; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.leases
    ADD CONSTRAINT pk_leases PRIMARY KEY (key);


--
-- Name: logins pk_logins; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.logins
    ADD CONSTRAINT pk_logins PRIMARY KEY (origin, credential);


--
-- Name: machine_sets pk_machine_sets; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.machine_sets
    ADD CONSTRAINT pk_machine_sets PRIMARY KEY (name);


--
-- Name: machines pk_machines; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.machines
    ADD CONSTRAINT pk_machines PRIMARY KEY (name);


--
-- Name: node_groups pk_node_groups; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.node_groups
    ADD CONSTRAINT pk_node_groups PRIMARY KEY (name);


--
-- Name: nodes pk_nodes; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.nodes
    ADD CONSTRAINT pk_nodes PRIMARY KEY (name);


--
-- Name: operations pk_operations; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.operations
    ADD CONSTRAINT pk_operations PRIMARY KEY (number);


--
-- Name: power_starts pk_power_starts; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.power_starts
    ADD CONSTRAINT pk_power_starts PRIMARY KEY (number);


--
-- Name: replies pk_replies; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.replies
    ADD CONSTRAINT pk_replies PRIMARY KEY (key);


--
-- Name: savings pk_savings; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.savings
    ADD CONSTRAINT pk_savings PRIMARY KEY (node_group);


--
-- Name: schedules pk_schedules; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.schedules
    ADD CONSTRAINT pk_schedules PRIMARY KEY (name);


--
-- Name: tallies pk_tallies; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tallies
    ADD CONSTRAINT pk_tallies PRIMARY KEY (name, first, second);


--
-- Name: tokens pk_tokens; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT pk_tokens PRIMARY KEY (name);


--
-- Name: usage pk_usage; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.usage
    ADD CONSTRAINT pk_usage PRIMARY KEY (node, resource);


--
-- Name: workers pk_workers; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workers
    ADD CONSTRAINT pk_workers PRIMARY KEY (name);


--
-- Name: events uq_events_sequence; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT uq_events_sequence UNIQUE (sequence);


--
-- Name: nodes uq_nodes_bmc_origin_bmc_path; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.nodes
    ADD CONSTRAINT uq_nodes_bmc_origin_bmc_path UNIQUE (bmc_origin, bmc_path);


--
-- Name: operations uq_operations_id; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.operations
    ADD CONSTRAINT uq_operations_id UNIQUE (id);


--
-- Name: tokens uq_tokens_digest; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT uq_tokens_digest UNIQUE (digest);


--
-- Name: due_operations; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX due_operations ON public.operations USING btree (due_at) WHERE (due_at IS NOT NULL);


--
-- Name: ended_operations; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ended_operations ON public.operations USING btree (routine, finished_at) WHERE (finished_at IS NOT NULL);


--
-- Name: failed_nodes; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX failed_nodes ON public.nodes USING btree (cluster) WHERE ((down_since IS NOT NULL) OR fenced);


--
-- Name: group_members; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX group_members ON public.nodes USING btree (node_group) WHERE (node_group IS NOT NULL);


--
-- Name: held_leases; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX held_leases ON public.leases USING btree (holder) WHERE (holder IS NOT NULL);


--
-- Name: ix_claims_machine_set; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_claims_machine_set ON public.claims USING btree (machine_set);


--
-- Name: ix_claims_node; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_claims_node ON public.claims USING btree (node);


--
-- Name: ix_machine_sets_cluster; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_machine_sets_cluster ON public.machine_sets USING btree (cluster);


--
-- Name: ix_machine_sets_flavor; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_machine_sets_flavor ON public.machine_sets USING btree (flavor);


--
-- Name: ix_machine_sets_position; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_machine_sets_position ON public.machine_sets USING btree ("position");


--
-- Name: ix_machines_cluster; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_machines_cluster ON public.machines USING btree (cluster);


--
-- Name: ix_machines_machine_set; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_machines_machine_set ON public.machines USING btree (machine_set);


--
-- Name: ix_node_groups_cluster; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_node_groups_cluster ON public.node_groups USING btree (cluster);


--
-- Name: ix_nodes_cluster; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_nodes_cluster ON public.nodes USING btree (cluster);


--
-- Name: ix_nodes_credential; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_nodes_credential ON public.nodes USING btree (credential);


--
-- Name: ix_operations_parent; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_operations_parent ON public.operations USING btree (parent);


--
-- Name: ix_power_starts_domain; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_power_starts_domain ON public.power_starts USING btree (domain);


--
-- Name: ix_power_starts_node; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_power_starts_node ON public.power_starts USING btree (node);


--
-- Name: ix_replies_created_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_replies_created_at ON public.replies USING btree (created_at);


--
-- Name: one_current_claim; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX one_current_claim ON public.claims USING btree (machine) WHERE (NOT leaving);


--
-- Name: one_exclusive_claim; Type: INDEX; Schema: public; Owner: -
--

CREATE UNIQUE INDEX one_exclusive_claim ON public.claims USING btree (node) WHERE exclusive;


--
-- Name: open_operations; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX open_operations ON public.operations USING btree (lane, number) WHERE (finished_at IS NULL);


--
-- Name: spared_nodes; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX spared_nodes ON public.nodes USING btree (spared_by) WHERE (spared_by IS NOT NULL);


--
-- Name: unsettled_claims; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX unsettled_claims ON public.claims USING btree (node) WHERE (state <> 'running'::text);


--
-- Name: claims fk_claims_machine; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.claims
    ADD CONSTRAINT fk_claims_machine FOREIGN KEY (machine) REFERENCES public.machines(name);


--
-- Name: claims fk_claims_node; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.claims
    ADD CONSTRAINT fk_claims_node FOREIGN KEY (node) REFERENCES public.nodes(name);


--
-- Name: machines fk_machines_machine_set; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.machines
    ADD CONSTRAINT fk_machines_machine_set FOREIGN KEY (machine_set) REFERENCES public.machine_sets(name);


--
-- Name: nodes fk_nodes_credential; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.nodes
    ADD CONSTRAINT fk_nodes_credential FOREIGN KEY (credential) REFERENCES public.credentials(name);


--
-- Name: usage fk_usage_node; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.usage
    ADD CONSTRAINT fk_usage_node FOREIGN KEY (node) REFERENCES public.nodes(name) ON DELETE CASCADE;


--
-- PostgreSQL database dump complete
--


