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
-- Name: boots; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.boots (
    node text NOT NULL COLLATE pg_catalog."C",
    machine text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    operation text COLLATE pg_catalog."C",
    profile text NOT NULL COLLATE pg_catalog."C",
    revision bigint,
    state text NOT NULL,
    step text NOT NULL,
    since double precision NOT NULL,
    timeout_seconds double precision NOT NULL,
    deadline double precision NOT NULL,
    script_until double precision,
    error json
);


--
-- Name: change_log; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.change_log (
    number bigint NOT NULL,
    created_at double precision NOT NULL,
    actor text NOT NULL,
    action text NOT NULL,
    kind text NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    old_name text COLLATE pg_catalog."C",
    fields json,
    manifest json,
    arguments json,
    operation text
);


--
-- Name: change_log_number_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.change_log_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: change_log_number_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.change_log_number_seq OWNED BY public.change_log.number;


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
    error json,
    returnable boolean DEFAULT false NOT NULL,
    hold boolean DEFAULT false NOT NULL,
    boot_unfinished boolean DEFAULT false NOT NULL,
    answered_at double precision,
    unready_at double precision,
    unready_reason text,
    remedied_at double precision,
    team text COLLATE pg_catalog."C"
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
-- Name: former_names; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.former_names (
    name text NOT NULL COLLATE pg_catalog."C",
    node text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: hardware_logs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.hardware_logs (
    node text NOT NULL COLLATE pg_catalog."C",
    entries json NOT NULL,
    read_at double precision NOT NULL
);


--
-- Name: hook_calls; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.hook_calls (
    machine text NOT NULL COLLATE pg_catalog."C",
    node text NOT NULL COLLATE pg_catalog."C",
    hook text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    machine_set text NOT NULL COLLATE pg_catalog."C",
    cluster text NOT NULL COLLATE pg_catalog."C",
    point text NOT NULL,
    action text NOT NULL,
    state text NOT NULL,
    operation text COLLATE pg_catalog."C",
    note text,
    asked_at double precision,
    due_at double precision NOT NULL,
    busy_until double precision NOT NULL
);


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
    solution json,
    degraded boolean DEFAULT false NOT NULL,
    hold_removed boolean DEFAULT false NOT NULL,
    keep json,
    applied_replicas integer,
    min_ready_seconds double precision DEFAULT '0'::double precision NOT NULL,
    ready_mode text,
    rollout text COLLATE pg_catalog."C",
    reboots_since double precision,
    removal_hooks json,
    ready_timeout_seconds double precision DEFAULT '0'::double precision NOT NULL,
    ready_since double precision DEFAULT '0'::double precision NOT NULL,
    team text COLLATE pg_catalog."C"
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
    joined jsonb,
    adopted boolean DEFAULT false NOT NULL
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
-- Name: node_health; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.node_health (
    node text NOT NULL COLLATE pg_catalog."C",
    status json,
    sensors json,
    state text NOT NULL,
    last_state text NOT NULL,
    expires_at double precision NOT NULL,
    locator boolean,
    watts integer,
    redundant_power boolean,
    sensors_expire_at double precision NOT NULL,
    firmware json,
    sources json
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
    spared_at double precision,
    silent boolean DEFAULT false NOT NULL,
    off_for_outage boolean DEFAULT false NOT NULL,
    holds json,
    conditions json,
    host text,
    outage text COLLATE pg_catalog."C",
    resumed_at double precision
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
    finished_at double precision,
    paused boolean DEFAULT false NOT NULL,
    asked_hooks boolean DEFAULT false NOT NULL,
    progress json,
    warnings json,
    team text COLLATE pg_catalog."C"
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
-- Name: outages; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.outages (
    name text NOT NULL COLLATE pg_catalog."C",
    domains json NOT NULL,
    shutdown boolean NOT NULL,
    since double precision NOT NULL,
    until double precision,
    declared_by text,
    operation text NOT NULL COLLATE pg_catalog."C",
    timer text COLLATE pg_catalog."C"
);


--
-- Name: pauses; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pauses (
    name text NOT NULL COLLATE pg_catalog."C",
    paused_by text,
    reason text,
    since double precision NOT NULL,
    restored_through bigint NOT NULL
);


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
-- Name: sealed_manifests; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sealed_manifests (
    kind text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    spec json NOT NULL,
    secret text,
    revision bigint NOT NULL
);


--
-- Name: sources; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sources (
    kind text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    source text NOT NULL COLLATE pg_catalog."C"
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
    revoked_at double precision,
    team text COLLATE pg_catalog."C"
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
-- Name: webhook_cursors; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.webhook_cursors (
    name text NOT NULL COLLATE pg_catalog."C",
    edit text NOT NULL,
    signed boolean NOT NULL,
    "position" bigint NOT NULL,
    delivered_at double precision,
    failures integer NOT NULL,
    failing_since double precision,
    error text,
    retry_at double precision,
    dropped bigint NOT NULL,
    dropped_through bigint
);


--
-- Name: workers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.workers (
    name text NOT NULL COLLATE pg_catalog."C",
    queues json NOT NULL,
    version text NOT NULL,
    started_at double precision NOT NULL,
    seen_at double precision NOT NULL,
    routable boolean DEFAULT false NOT NULL
);


--
-- Name: change_log number; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.change_log ALTER COLUMN number SET DEFAULT nextval('public.change_log_number_seq'::regclass);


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
0002
\.


--
-- Data for Name: boots; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.boots (node, machine, id, operation, profile, revision, state, step, since, timeout_seconds, deadline, script_until, error) FROM stdin;
\.


--
-- Data for Name: change_log; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.change_log (number, created_at, actor, action, kind, name, old_name, fields, manifest, arguments, operation) FROM stdin;
1	1798704650.350572	admin	create	Credential	simulator	\N	[{"field":"password","secret":true}]	{"username":"admin"}	\N	\N
2	1798704650.350982	admin	create	Node	r1-n1	\N	\N	{"labels":{"zone":"a","rack":"r1","feed":"a1"},"resources":{"cpu":64,"memory_mb":262144,"disk_gb":960},"macs":["52:54:00:00:00:01","52:54:01:00:00:01"],"watts":450,"bmc":{"address":"https://127.0.0.1:58187/redfish/v1/Systems/1","credential":"simulator","fingerprint":"d0fa79750d4b12a96b67453edc8c83d2af9e4943a3565301f9517f5cb79673a9"}}	\N	\N
3	1798704650.350994	admin	create	Node	r2-n1	\N	\N	{"labels":{"zone":"a","rack":"r2","feed":"a2"},"resources":{"cpu":64,"memory_mb":262144,"disk_gb":960},"macs":["52:54:00:00:00:02","52:54:01:00:00:02"],"watts":450,"bmc":{"address":"https://127.0.0.1:42071/redfish/v1/Systems/1","credential":"simulator","fingerprint":"d0fa79750d4b12a96b67453edc8c83d2af9e4943a3565301f9517f5cb79673a9"}}	\N	\N
4	1798704650.351	admin	create	Node	r3-n1	\N	\N	{"labels":{"zone":"b","rack":"r3","feed":"b1"},"resources":{"cpu":64,"memory_mb":262144,"disk_gb":960},"macs":["52:54:00:00:00:03","52:54:01:00:00:03"],"watts":450,"bmc":{"address":"https://127.0.0.1:40767/redfish/v1/Systems/1","credential":"simulator","fingerprint":"d0fa79750d4b12a96b67453edc8c83d2af9e4943a3565301f9517f5cb79673a9"}}	\N	\N
5	1798704650.351005	admin	create	Node	r4-n1	\N	\N	{"labels":{"zone":"c","rack":"r4","feed":"c2"},"resources":{"cpu":64,"memory_mb":262144,"disk_gb":960},"macs":["52:54:00:00:00:04","52:54:01:00:00:04"],"watts":450,"bmc":{"address":"https://127.0.0.1:60301/redfish/v1/Systems/1","credential":"simulator","fingerprint":"d0fa79750d4b12a96b67453edc8c83d2af9e4943a3565301f9517f5cb79673a9"}}	\N	\N
6	1798704650.35101	admin	create	Node	plain	\N	\N	{"labels":{"room":"Salle d'\\u00e9t\\u00e9"},"resources":{"cpu":64}}	\N	\N
7	1798704650.351014	admin	create	Flavor	whole	\N	\N	{}	\N	\N
8	1798704650.351018	admin	create	Flavor	slice	\N	\N	{"resources":{"cpu":16},"exclusive":false}	\N	\N
9	1798704650.351022	admin	create	AffinityGroup	apart	\N	\N	{"policy":"anti-affinity","topology_key":"rack"}	\N	\N
10	1798704650.351025	admin	create	AffinityGroup	by-hand	\N	\N	{"policy":"anti-affinity"}	\N	\N
11	1798704650.351032	admin	create	Aggregate	fast	\N	\N	{"nodes":["r1-n1","r2-n1"],"metadata":{"ssd":"true"}}	\N	\N
12	1798704650.351036	admin	create	Policy	low	\N	\N	{"scores":[{"name":"LowestOrdinalPriority"}]}	\N	\N
13	1798704650.35104	admin	create	PowerLimit	racks	\N	\N	{"topology_key":"rack","max_watts":9000}	\N	\N
14	1798704650.395858	admin	create	MachineSet	db	\N	\N	{"replicas": 2, "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "boot": {"device": "pxe"}, "metadata": {"role": "etcd"}}	\N	118ddf43-d204-4757-b4ea-ee95320e673c
15	1798704651.19294	admin	create	MachineSet	cache	\N	\N	{"replicas": 5, "flavor": "slice", "selector": {"node": "plain"}}	\N	35ba8291-296c-4576-8838-38295498c12a
16	1798704651.247338	admin	join	AffinityGroup	by-hand	\N	\N	\N	{"machine": "db-0"}	637fa440-1e52-4de2-84a8-67943cd8c203
17	1798704651.298901	admin	inspect	Node	r3-n1	\N	\N	\N	\N	a057adbe-bdf1-4995-adfc-8a76039a63c8
18	1798704651.381131	admin	power	Node	r3-n1	\N	\N	\N	{"action": "on"}	d1cb39eb-7ab9-4929-88a1-44e76fcfdec3
19	1798704651.484841	admin	update	Node	r4-n1	\N	[{"field": "maintenance", "old": false, "new": true}]	\N	\N	\N
20	1798704653.819911	admin	create	Node	late	\N	\N	{"cluster":"late","resources":{"cpu":64}}	\N	\N
21	1798704653.820098	admin	create	MachineSet	late	\N	\N	{"cluster":"late","flavor":"whole"}	\N	e6b6d450-adc4-42b0-a645-853d0b08b69c
\.


--
-- Data for Name: changes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.changes (cluster, generation, names, created_at) FROM stdin;
default	1	{"Aggregate": ["fast"], "Flavor": ["slice", "whole"], "AffinityGroup": ["apart", "by-hand"], "Policy": ["low"], "PowerLimit": ["racks"], "Node": ["plain", "r1-n1", "r2-n1", "r3-n1", "r4-n1"]}	1798704650.354332
default	2	{"MachineSet": ["db"]}	1798704650.396809
default	3	{"Machine": ["db-0", "db-1"]}	1798704650.497972
default	4	{"Node": ["r1-n1"]}	1798704651.015333
default	5	{"Node": ["r2-n1"]}	1798704651.113292
default	6	{"MachineSet": ["cache"]}	1798704651.193795
default	7	{"Machine": ["cache-0", "cache-1", "cache-2", "cache-3", "cache-4"]}	1798704651.230907
default	8	{"Machine": ["db-0"]}	1798704651.286373
default	9	{"Node": ["r3-n1"]}	1798704651.366616
default	10	{"Node": ["r3-n1"]}	1798704651.437585
default	11	{"Node": ["r4-n1"]}	1798704651.485807
late	1	{"Node": ["late"], "MachineSet": ["late"]}	1798704653.822468
\.


--
-- Data for Name: claims; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.claims (machine, node, machine_set, state, leaving, move, start, exclusive, resources, extra_specs, boot, take_running, owns_power, running_since, ready_at, stayed_at, error, returnable, hold, boot_unfinished, answered_at, unready_at, unready_reason, remedied_at, team) FROM stdin;
db-0	r1-n1	db	running	f	\N	e1650308-82e9-45b8-9138-146ccbdb0d47	t	{}	{}	{"device":"pxe","image":null,"always":false}	f	t	1798704651.038074	\N	\N	\N	f	f	f	\N	\N	\N	\N	\N
db-1	r2-n1	db	running	f	\N	d85a464f-6b5a-48f9-bfd6-aafd6ed46b22	t	{}	{}	{"device":"pxe","image":null,"always":false}	f	t	1798704651.131766	\N	\N	\N	f	f	f	\N	\N	\N	\N	\N
cache-0	plain	cache	running	f	\N	\N	f	{"cpu":16}	{}	\N	f	f	1798704651.22145	\N	\N	\N	f	f	f	\N	\N	\N	\N	\N
cache-1	plain	cache	running	f	\N	\N	f	{"cpu":16}	{}	\N	f	f	1798704651.22145	\N	\N	\N	f	f	f	\N	\N	\N	\N	\N
cache-2	plain	cache	running	f	\N	\N	f	{"cpu":16}	{}	\N	f	f	1798704651.22145	\N	\N	\N	f	f	f	\N	\N	\N	\N	\N
cache-3	plain	cache	running	f	\N	\N	f	{"cpu":16}	{}	\N	f	f	1798704651.22145	\N	\N	\N	f	f	f	\N	\N	\N	\N	\N
\.


--
-- Data for Name: clusters; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.clusters (name, generation, reconciled, autoscale_at, remediation_halt, violations) FROM stdin;
default	11	11	\N	\N	\N
late	1	0	\N	\N	\N
\.


--
-- Data for Name: counters; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.counters (name, value) FROM stdin;
events_numbered	28
events_published	28
\.


--
-- Data for Name: credentials; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.credentials (name, username, secret) FROM stdin;
simulator	admin	gAAAAABrNg4K63kABzWQMIRTgFYpefP9c4BCdaizEkGkPe-NqJCD0swmbaiPbBpF2X1ytEXsj04cIPcIl0xtczbDMTP5OluTNgMJ6kGFWwyrkyHPMWI8EMw=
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
Aggregate	fast	{"kind":"Aggregate","name":"fast","nodes":["r1-n1","r2-n1"],"selector":{},"metadata":{"ssd":"true"},"isolated":false}
Flavor	whole	{"kind":"Flavor","name":"whole","resources":{},"exclusive":true,"extra_specs":{}}
Flavor	slice	{"kind":"Flavor","name":"slice","resources":{"cpu":16},"exclusive":false,"extra_specs":{}}
AffinityGroup	apart	{"kind":"AffinityGroup","name":"apart","cluster":"default","policy":"anti-affinity","topology_key":"rack","max_per_domain":1,"disjoint":false,"enforcing":true,"priority":1.0,"node_rule":null,"team":null}
AffinityGroup	by-hand	{"kind":"AffinityGroup","name":"by-hand","cluster":"default","policy":"anti-affinity","topology_key":"node","max_per_domain":1,"disjoint":false,"enforcing":true,"priority":1.0,"node_rule":null,"team":null}
Policy	low	{"kind":"Policy","name":"low","filters":[],"scores":[{"name":"LowestOrdinalPriority","args":{},"weight":1.0}],"removal":[]}
PowerLimit	racks	{"kind":"PowerLimit","name":"racks","topology_key":"rack","max_starts":null,"window_seconds":10.0,"max_watts":9000}
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.events (number, sequence, id, type, subject, operation, data, created_at) FROM stdin;
1	1	d3264c8e-250f-410d-bad4-b343e646f8ba	rackspread.machine.placed	db-0	118ddf43-d204-4757-b4ea-ee95320e673c	{"machine":"db-0","machine_set":"db","node":"r1-n1","affinity_groups":["apart"],"extra_specs":{}}	1798704650.500625
2	2	ac9cdbf5-059b-4b59-a5c2-bdf00fad5c66	rackspread.group.joined	apart	118ddf43-d204-4757-b4ea-ee95320e673c	{"group":"apart","machine":"db-0"}	1798704650.500979
3	3	358b5f28-06ee-4eaa-948a-2689131182b2	rackspread.machine.placed	db-1	118ddf43-d204-4757-b4ea-ee95320e673c	{"machine":"db-1","machine_set":"db","node":"r2-n1","affinity_groups":["apart"],"extra_specs":{}}	1798704650.50099
4	4	115d9cb2-4509-411c-84a7-793cc90dd943	rackspread.group.joined	apart	118ddf43-d204-4757-b4ea-ee95320e673c	{"group":"apart","machine":"db-1"}	1798704650.500996
5	5	c293fec2-0780-488b-b292-5553964902f8	rackspread.operation.succeeded	db	118ddf43-d204-4757-b4ea-ee95320e673c	{"id":"118ddf43-d204-4757-b4ea-ee95320e673c","type":"place","target":"db","attempts":1,"worker":"host:1904-9eb93d","requested_by":"admin","seconds":0.096,"forced":false,"result":{"name":"db","verdict":"placed","placements":{"r1-n1":1,"r2-n1":1},"pending":0,"reason":null,"error":null},"error":null}	1798704650.501003
6	6	fc4e7838-fb15-4897-ab16-a59831c939ac	rackspread.node.power.changed	r1-n1	e1650308-82e9-45b8-9138-146ccbdb0d47	{"node":"r1-n1","power":"on","previous":"off"}	1798704651.055595
7	7	9fb48b43-228a-4baf-9a85-abf576b95ea8	rackspread.machine.running	db-0	e1650308-82e9-45b8-9138-146ccbdb0d47	{"machine":"db-0","machine_set":"db","node":"r1-n1","extra_specs":{}}	1798704651.05571
8	8	bcd42823-6e99-4899-b425-aaf2461008bf	rackspread.operation.succeeded	r1-n1	e1650308-82e9-45b8-9138-146ccbdb0d47	{"id":"e1650308-82e9-45b8-9138-146ccbdb0d47","type":"start","target":"r1-n1","attempts":1,"worker":"host:1904-9eb93d","requested_by":null,"seconds":0.559,"forced":false,"result":{"machines":["db-0"]},"error":null}	1798704651.055718
9	9	30bc604f-8652-47e4-b078-27ae4cf3e38e	rackspread.node.power.changed	r2-n1	d85a464f-6b5a-48f9-bfd6-aafd6ed46b22	{"node":"r2-n1","power":"on","previous":"off"}	1798704651.138991
10	10	5793af0d-fdf4-47d4-9fc9-7fb09fe60a06	rackspread.machine.running	db-1	d85a464f-6b5a-48f9-bfd6-aafd6ed46b22	{"machine":"db-1","machine_set":"db","node":"r2-n1","extra_specs":{}}	1798704651.139109
11	11	dee31785-0ba4-4581-bacc-cc984bd82c47	rackspread.operation.succeeded	r2-n1	d85a464f-6b5a-48f9-bfd6-aafd6ed46b22	{"id":"d85a464f-6b5a-48f9-bfd6-aafd6ed46b22","type":"start","target":"r2-n1","attempts":1,"worker":"host:1904-9eb93d","requested_by":null,"seconds":0.653,"forced":false,"result":{"machines":["db-1"]},"error":null}	1798704651.139117
12	12	3a455104-0ee1-4534-8dc8-2edf4982e4b2	rackspread.machineset.ready	db	d85a464f-6b5a-48f9-bfd6-aafd6ed46b22	{"machine_set":"db","running":2}	1798704651.139122
13	13	c1713a97-77cb-40bf-922a-9b02159d5f9e	rackspread.machine.placed	cache-0	35ba8291-296c-4576-8838-38295498c12a	{"machine":"cache-0","machine_set":"cache","node":"plain","affinity_groups":[],"extra_specs":{}}	1798704651.231443
14	14	520c7ab0-ce89-4732-abe7-ad977e826799	rackspread.machine.running	cache-0	35ba8291-296c-4576-8838-38295498c12a	{"machine":"cache-0","machine_set":"cache","node":"plain","extra_specs":{}}	1798704651.231472
15	15	30b86e06-80af-499f-a1c8-f30d83b66395	rackspread.machine.placed	cache-1	35ba8291-296c-4576-8838-38295498c12a	{"machine":"cache-1","machine_set":"cache","node":"plain","affinity_groups":[],"extra_specs":{}}	1798704651.231478
16	16	1d92e8f1-7a9e-4278-a347-cf3ab4040693	rackspread.machine.running	cache-1	35ba8291-296c-4576-8838-38295498c12a	{"machine":"cache-1","machine_set":"cache","node":"plain","extra_specs":{}}	1798704651.231498
17	17	bdb5dcb5-0da3-47e4-8880-aca7c18fbb8b	rackspread.machine.placed	cache-2	35ba8291-296c-4576-8838-38295498c12a	{"machine":"cache-2","machine_set":"cache","node":"plain","affinity_groups":[],"extra_specs":{}}	1798704651.231503
26	26	a4ed2e5a-987a-479d-89f0-fd7d5c94525b	rackspread.node.power.changed	r3-n1	d1cb39eb-7ab9-4929-88a1-44e76fcfdec3	{"node":"r3-n1","power":"on","previous":"off"}	1798704651.452394
27	27	48f26a27-dda9-4755-8522-cb2a2dfaf253	rackspread.operation.succeeded	r3-n1	d1cb39eb-7ab9-4929-88a1-44e76fcfdec3	{"id":"d1cb39eb-7ab9-4929-88a1-44e76fcfdec3","type":"power","target":"r3-n1","attempts":1,"worker":"host:1904-9eb93d","requested_by":"admin","seconds":0.069,"forced":false,"result":{"node":"r3-n1","power":"on","fallback_used":false},"error":null}	1798704651.45243
28	28	03552a6a-84ae-473b-b435-294cbdc28bc7	rackspread.node.maintenance	r4-n1	\N	{"node": "r4-n1", "maintenance": true, "reason": null}	1798704651.486113
22	22	c5ec7494-d8ec-4726-9a13-65ae3ff00dde	rackspread.operation.failed	cache	35ba8291-296c-4576-8838-38295498c12a	{"id":"35ba8291-296c-4576-8838-38295498c12a","type":"place","target":"cache","attempts":1,"worker":"host:1904-9eb93d","requested_by":"admin","seconds":0.036,"forced":false,"result":{"name":"cache","verdict":"partial","placements":{"plain":4},"pending":1,"reason":{"message":"the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)","conflict":[],"rejected":{"selector":4},"suggestions":["add or free room for 1 more machine"],"nodes":{"r1-n1":"has node=r1-n1, and the selector wants plain","r2-n1":"has node=r2-n1, and the selector wants plain","r3-n1":"has node=r3-n1, and the selector wants plain"}},"error":null},"error":{"code":"unschedulable","message":"the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}}	1798704651.231527
23	23	6cae4ba5-de39-4f77-bb8b-1575de7c9d32	rackspread.group.joined	by-hand	637fa440-1e52-4de2-84a8-67943cd8c203	{"group":"by-hand","machine":"db-0"}	1798704651.286926
24	24	23c9ccdd-dfaf-41c1-93f7-19d84fcbff7a	rackspread.operation.succeeded	by-hand	637fa440-1e52-4de2-84a8-67943cd8c203	{"id":"637fa440-1e52-4de2-84a8-67943cd8c203","type":"join","target":"by-hand","attempts":1,"worker":"host:1904-9eb93d","requested_by":"admin","seconds":0.034,"forced":false,"result":{"group":"by-hand","machine":"db-0"},"error":null}	1798704651.286961
25	25	64d66a40-ec96-462a-9d86-aebfc439b278	rackspread.operation.succeeded	r3-n1	a057adbe-bdf1-4995-adfc-8a76039a63c8	{"id": "a057adbe-bdf1-4995-adfc-8a76039a63c8", "type": "inspect", "target": "r3-n1", "attempts": 1, "worker": "host:1904-9eb93d", "requested_by": "admin", "seconds": 0.066, "forced": false, "result": {"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "uuid": "00000000-0000-4000-8000-000000000003"}, "error": null}	1798704651.36769
18	18	ff0e874b-6762-4ec6-af0f-f0f526c93521	rackspread.machine.running	cache-2	35ba8291-296c-4576-8838-38295498c12a	{"machine":"cache-2","machine_set":"cache","node":"plain","extra_specs":{}}	1798704651.231507
19	19	cb54209f-3ac2-4b29-be44-ff0c8f90f1f3	rackspread.machine.placed	cache-3	35ba8291-296c-4576-8838-38295498c12a	{"machine":"cache-3","machine_set":"cache","node":"plain","affinity_groups":[],"extra_specs":{}}	1798704651.23151
20	20	c4b7f7f2-a4ec-4bcf-b1a6-382853cb5aff	rackspread.machine.running	cache-3	35ba8291-296c-4576-8838-38295498c12a	{"machine":"cache-3","machine_set":"cache","node":"plain","extra_specs":{}}	1798704651.231514
21	21	31c1a510-f6ae-4ae1-95a3-de5597ea6603	rackspread.machineset.unschedulable	cache	35ba8291-296c-4576-8838-38295498c12a	{"machine_set":"cache","pending":1,"reason":{"message":"the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)","conflict":[],"rejected":{"selector":4},"suggestions":["add or free room for 1 more machine"],"nodes":{"r1-n1":"has node=r1-n1, and the selector wants plain","r2-n1":"has node=r2-n1, and the selector wants plain","r3-n1":"has node=r3-n1, and the selector wants plain"}}}	1798704651.23152
\.


--
-- Data for Name: former_names; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.former_names (name, node) FROM stdin;
\.


--
-- Data for Name: hardware_logs; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.hardware_logs (node, entries, read_at) FROM stdin;
\.


--
-- Data for Name: hook_calls; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.hook_calls (machine, node, hook, id, machine_set, cluster, point, action, state, operation, note, asked_at, due_at, busy_until) FROM stdin;
\.


--
-- Data for Name: leases; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.leases (key, token, holder, expires_at, lost_by) FROM stdin;
node/r1-n1	1	\N	1798704657.032704	\N
node/r2-n1	1	\N	1798704657.129248	\N
node/r3-n1	2	\N	1798704657.446895	\N
cluster/default	5	\N	1798704657.53841	\N
relay	1	\N	1798704657.900205	\N
\.


--
-- Data for Name: logins; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.logins (origin, credential, attempt, refused, expires_at) FROM stdin;
\.


--
-- Data for Name: machine_sets; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.machine_sets (name, cluster, "position", spec, replicas, flavor, policy, groups, deleting, ready, suspended, remove, reason, solution, degraded, hold_removed, keep, applied_replicas, min_ready_seconds, ready_mode, rollout, reboots_since, removal_hooks, ready_timeout_seconds, ready_since, team) FROM stdin;
db	default	1	{"kind": "MachineSet", "name": "db", "cluster": "default", "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "spread": [], "locality": null, "all_or_nothing": false, "policy": "default", "boot": {"device": "pxe", "image": null, "always": false}, "metadata": {"role": "etcd"}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false, "adopt": {}, "power_drift": null, "ready": null, "hooks": [], "team": null}	2	whole	default	["apart"]	f	t	f	\N	\N	\N	f	f	\N	2	0	\N	\N	\N	\N	0	0	\N
cache	default	2	{"kind": "MachineSet", "name": "cache", "cluster": "default", "flavor": "slice", "selector": {"node": "plain"}, "affinity_groups": [], "spread": [], "locality": null, "all_or_nothing": false, "policy": "default", "boot": null, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false, "adopt": {}, "power_drift": null, "ready": null, "hooks": [], "team": null}	5	slice	default	[]	f	f	f	\N	{"message": "no free node fits (of 5 nodes: 4 outside the selector; 1 with less than 16 cpu free)", "conflict": [], "rejected": {"selector": 4, "resources:cpu": 1}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain", "plain": "has too little cpu free: 0 < 16"}}	\N	f	f	\N	5	0	\N	\N	\N	\N	0	0	\N
late	late	3	{"kind": "MachineSet", "name": "late", "cluster": "late", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "locality": null, "all_or_nothing": false, "policy": "default", "boot": null, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false, "adopt": {}, "power_drift": null, "ready": null, "hooks": [], "team": null}	1	whole	default	[]	f	f	f	\N	\N	\N	f	f	\N	1	0	\N	\N	\N	\N	0	0	\N
\.


--
-- Data for Name: machines; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.machines (name, machine_set, cluster, stopping, failed_starts, joined, adopted) FROM stdin;
db-1	db	default	f	0	\N	f
cache-0	cache	default	f	0	\N	f
cache-1	cache	default	f	0	\N	f
cache-2	cache	default	f	0	\N	f
cache-3	cache	default	f	0	\N	f
cache-4	cache	default	f	0	\N	f
db-0	db	default	f	0	["by-hand"]	f
\.


--
-- Data for Name: node_groups; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.node_groups (name, cluster, spec, target_size, reason, auto_provisioned, shape, upcoming, creation, failures, failed_at, backoff_cause, backoff_until) FROM stdin;
\.


--
-- Data for Name: node_health; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.node_health (node, status, sensors, state, last_state, expires_at, locator, watts, redundant_power, sensors_expire_at, firmware, sources) FROM stdin;
r3-n1	{"state": "ok", "problems": []}	{"state": "unknown", "problems": []}	ok	ok	1798705551.35414	f	12	t	1798705551.35414	{"bios": "1.0", "bmc": "1.0"}	{"power": "off", "manager": "/redfish/v1/Managers/1", "firmware": "1.0", "supplies": "/redfish/v1/Chassis/1/Power", "chassis": "/redfish/v1/Chassis/1", "watts": "/redfish/v1/Chassis/1/Power"}
\.


--
-- Data for Name: nodes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.nodes (name, cluster, spec, labels, macs, watts, credential, bmc_origin, bmc_path, hardware, maintenance, maintenance_reason, draining, fault_code, fault_message, wanted, observed, observed_at, on_since, down_since, fenced, in_flight, in_flight_until, revision, restores, ours, boot_set, media_set, disrupted_by, node_group, closed, idle_since, spared_by, spared_at, silent, off_for_outage, holds, conditions, host, outage, resumed_at) FROM stdin;
plain	default	{"kind":"Node","name":"plain","cluster":"default","labels":{"room":"Salle d'\\u00e9t\\u00e9"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":null,"host":null}	{"room": "Salle d'été"}	[]	0	\N	\N	\N	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N	\N	f	\N	\N	\N	f	f	\N	\N	\N	\N	\N
r4-n1	default	{"kind": "Node", "name": "r4-n1", "cluster": "default", "labels": {"zone": "c", "rack": "r4", "feed": "c2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:04", "52:54:01:00:00:04"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:60301/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "d0fa79750d4b12a96b67453edc8c83d2af9e4943a3565301f9517f5cb79673a9", "ciphers": null, "media_boot_target": null}, "host": null}	{"feed": "c2", "rack": "r4", "zone": "c"}	["52:54:00:00:00:04", "52:54:01:00:00:04"]	450	simulator	127.0.0.1 60301	/redfish/v1/systems/1	\N	t	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	1	0	f	f	f	\N	\N	f	\N	\N	\N	f	f	[{"reason": null, "by": "admin", "since": 1798704651.468735, "source": "manifest", "selector": null}]	\N	\N	\N	\N
r2-n1	default	{"kind":"Node","name":"r2-n1","cluster":"default","labels":{"zone":"a","rack":"r2","feed":"a2"},"resources":{"cpu":64,"memory_mb":262144,"disk_gb":960},"traits":[],"capabilities":{},"macs":["52:54:00:00:00:02","52:54:01:00:00:02"],"watts":450,"spare":false,"bmc":{"address":"https://127.0.0.1:42071/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":"d0fa79750d4b12a96b67453edc8c83d2af9e4943a3565301f9517f5cb79673a9","ciphers":null,"media_boot_target":null},"host":null}	{"feed": "a2", "rack": "r2", "zone": "a"}	["52:54:00:00:00:02", "52:54:01:00:00:02"]	450	simulator	127.0.0.1 42071	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798704651.1315691	1798704651.1315691	\N	f	\N	\N	5	0	t	t	f	\N	\N	f	\N	\N	\N	f	f	\N	\N	\N	\N	\N
r1-n1	default	{"kind":"Node","name":"r1-n1","cluster":"default","labels":{"zone":"a","rack":"r1","feed":"a1"},"resources":{"cpu":64,"memory_mb":262144,"disk_gb":960},"traits":[],"capabilities":{},"macs":["52:54:00:00:00:01","52:54:01:00:00:01"],"watts":450,"spare":false,"bmc":{"address":"https://127.0.0.1:58187/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":"d0fa79750d4b12a96b67453edc8c83d2af9e4943a3565301f9517f5cb79673a9","ciphers":null,"media_boot_target":null},"host":null}	{"feed": "a1", "rack": "r1", "zone": "a"}	["52:54:00:00:00:01", "52:54:01:00:00:01"]	450	simulator	127.0.0.1 58187	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798704651.0378983	1798704651.0378983	\N	f	\N	\N	5	0	t	t	f	\N	\N	f	\N	\N	\N	f	f	\N	\N	\N	\N	\N
r3-n1	default	{"kind":"Node","name":"r3-n1","cluster":"default","labels":{"zone":"b","rack":"r3","feed":"b1"},"resources":{"cpu":64,"memory_mb":262144,"disk_gb":960},"traits":[],"capabilities":{},"macs":["52:54:00:00:00:03","52:54:01:00:00:03"],"watts":450,"spare":false,"bmc":{"address":"https://127.0.0.1:40767/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":"d0fa79750d4b12a96b67453edc8c83d2af9e4943a3565301f9517f5cb79673a9","ciphers":null,"media_boot_target":null},"host":null}	{"feed": "b1", "rack": "r3", "zone": "b"}	["52:54:00:00:00:03", "52:54:01:00:00:03"]	450	simulator	127.0.0.1 40767	/redfish/v1/systems/1	{"gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "uuid": "00000000-0000-4000-8000-000000000003", "disks": [480000000000, 480000000000], "model": "Simulated server", "serial": "SIM0000003", "cpu_cores": 32, "disk_bytes": 960000000000, "memory_mib": 262144, "cpu_sockets": 2, "cpu_threads": 64, "system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread"}	f	\N	f	\N	\N	on	on	1798704651.4494581	1798704651.4494581	\N	f	\N	\N	5	0	f	f	f	\N	\N	f	\N	\N	\N	f	f	\N	\N	\N	\N	\N
late	late	{"kind": "Node", "name": "late", "cluster": "late", "labels": {}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": null, "host": null}	{}	[]	0	\N	\N	\N	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N	\N	f	\N	\N	\N	f	f	\N	\N	\N	\N	\N
\.


--
-- Data for Name: operations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.operations (number, id, type, target, lane, args, parent, requested_by, routine, state, step, waiting_for, waiting_since, cancelling, attempts, worker, held, due_at, published_at, sent, result, error, created_at, finished_at, paused, asked_hooks, progress, warnings, team) FROM stdin;
1	118ddf43-d204-4757-b4ea-ee95320e673c	place	db	cluster/default	{"machine_set": {"kind": "MachineSet", "name": "db", "replicas": 2, "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "boot": {"device": "pxe"}, "metadata": {"role": "etcd"}}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:1904-9eb93d	f	\N	1798704650.394303	0	{"name": "db", "verdict": "placed", "placements": {"r1-n1": 1, "r2-n1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798704650.394308	1798704650.4899	f	f	\N	\N	\N
5	637fa440-1e52-4de2-84a8-67943cd8c203	join	by-hand	cluster/default	{"group": "by-hand", "machine": "db-0"}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:1904-9eb93d	f	\N	1798704651.246813	0	{"group": "by-hand", "machine": "db-0"}	\N	1798704651.246819	1798704651.281022	f	f	\N	\N	\N
2	e1650308-82e9-45b8-9138-146ccbdb0d47	start	r1-n1	node/r1-n1	{"node":"r1-n1"}	118ddf43-d204-4757-b4ea-ee95320e673c	\N	f	succeeded	{"requests": ["on"], "since": 1798704651.0248203, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}	\N	\N	f	1	host:1904-9eb93d	f	\N	1798704650.479001	0	{"machines": ["db-0"]}	\N	1798704650.478995	1798704651.038074	f	f	\N	\N	\N
3	d85a464f-6b5a-48f9-bfd6-aafd6ed46b22	start	r2-n1	node/r2-n1	{"node":"r2-n1"}	118ddf43-d204-4757-b4ea-ee95320e673c	\N	f	succeeded	{"requests": ["on"], "since": 1798704651.123182, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}	\N	\N	f	1	host:1904-9eb93d	f	\N	1798704650.479079	0	{"machines": ["db-1"]}	\N	1798704650.479079	1798704651.131766	f	f	\N	\N	\N
4	35ba8291-296c-4576-8838-38295498c12a	place	cache	cluster/default	{"machine_set": {"kind": "MachineSet", "name": "cache", "replicas": 5, "flavor": "slice", "selector": {"node": "plain"}}}	\N	admin	f	failed	\N	\N	\N	f	1	host:1904-9eb93d	f	\N	1798704651.192335	0	{"name": "cache", "verdict": "partial", "placements": {"plain": 4}, "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}, "error": null}	{"code": "unschedulable", "message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}	1798704651.19234	1798704651.228282	f	f	\N	\N	\N
6	a057adbe-bdf1-4995-adfc-8a76039a63c8	inspect	r3-n1	node/r3-n1	{"node": "r3-n1"}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:1904-9eb93d	f	\N	1798704651.298499	0	{"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "uuid": "00000000-0000-4000-8000-000000000003"}	\N	1798704651.298504	1798704651.364957	f	f	\N	\N	\N
10	29aabe0a-d5f0-4462-9da4-a5e2562e1fe5	reconcile	late	cluster/late	{"cluster": "late", "force": false}	\N	\N	t	queued	\N	\N	\N	f	0	\N	f	1798704653.816887	\N	0	\N	\N	1798704653.81695	\N	f	f	\N	\N	\N
7	b4bc9e54-41e5-455e-b142-5aea0caa732f	reconcile	default	cluster/default	{"cluster": "default", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:1904-9eb93d	f	\N	1798704651.364343	0	{"violations": 0}	\N	1798704651.364346	1798704651.444824	f	f	\N	\N	\N
8	d1cb39eb-7ab9-4929-88a1-44e76fcfdec3	power	r3-n1	node/r3-n1	{"node": "r3-n1", "action": "on", "force": false, "fallback": false}	\N	admin	f	succeeded	{"requests": ["on"], "since": 1798704651.434515, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}	\N	\N	f	1	host:1904-9eb93d	f	\N	1798704651.380421	0	{"node": "r3-n1", "power": "on", "fallback_used": false}	\N	1798704651.380426	1798704651.449694	f	f	\N	\N	\N
9	aea4437f-aa76-4847-9e6b-66f20b0ba477	reconcile	default	cluster/default	{"cluster": "default", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:1904-9eb93d	f	\N	1798704651.484245	0	{"violations": 0}	\N	1798704651.48425	1798704651.54026	f	f	\N	\N	\N
11	e6b6d450-adc4-42b0-a645-853d0b08b69c	place	late	cluster/late	{"machine_set": {"kind": "MachineSet", "name": "late", "cluster": "late", "flavor": "whole", "replicas": 1}}	\N	admin	f	queued	\N	\N	\N	f	0	\N	f	1798704653.817885	\N	0	\N	\N	1798704653.817886	\N	f	f	\N	\N	\N
\.


--
-- Data for Name: outages; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.outages (name, domains, shutdown, since, until, declared_by, operation, timer) FROM stdin;
\.


--
-- Data for Name: pauses; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.pauses (name, paused_by, reason, since, restored_through) FROM stdin;
\.


--
-- Data for Name: power_starts; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.power_starts (number, domain, node, started_at) FROM stdin;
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
-- Data for Name: sealed_manifests; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sealed_manifests (kind, name, spec, secret, revision) FROM stdin;
\.


--
-- Data for Name: sources; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sources (kind, name, source) FROM stdin;
\.


--
-- Data for Name: tallies; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tallies (name, first, second, value) FROM stdin;
latency	place	0.25	1
operations	place	succeeded	1
failures	place	unschedulable	1
latency	place	0.05	1
latency	start	1	2
latency_sum	place		0.132
latency_sum	start		1.2120000000000002
operations	place	failed	1
operations	start	succeeded	2
latency	inspect	0.25	1
latency	join	0.05	1
latency	power	0.25	1
latency_sum	inspect		0.066
latency_sum	join		0.034
latency_sum	power		0.069
operations	inspect	succeeded	1
operations	join	succeeded	1
operations	power	succeeded	1
\.


--
-- Data for Name: tokens; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tokens (name, role, digest, created_at, revoked_at, team) FROM stdin;
\.


--
-- Data for Name: usage; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.usage (node, resource, used, capacity) FROM stdin;
r1-n1		1099511627776	1099511627776
r2-n1		1099511627776	1099511627776
plain	cpu	64	64
plain		4	1099511627776
\.


--
-- Data for Name: webhook_cursors; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.webhook_cursors (name, edit, signed, "position", delivered_at, failures, failing_since, error, retry_at, dropped, dropped_through) FROM stdin;
\.


--
-- Data for Name: workers; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.workers (name, queues, version, started_at, seen_at, routable) FROM stdin;
\.


--
-- Name: change_log_number_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.change_log_number_seq', 21, true);


--
-- Name: dead_letters_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.dead_letters_id_seq', 1, false);


--
-- Name: events_number_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.events_number_seq', 28, true);


--
-- Name: operations_number_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.operations_number_seq', 11, true);


--
-- Name: power_starts_number_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.power_starts_number_seq', 1, false);


--
-- Name: alembic_version alembic_version_pkc; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);


--
-- Name: boots pk_boots; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.boots
    ADD CONSTRAINT pk_boots PRIMARY KEY (node);


--
-- Name: change_log pk_change_log; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.change_log
    ADD CONSTRAINT pk_change_log PRIMARY KEY (number);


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
-- Name: former_names pk_former_names; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.former_names
    ADD CONSTRAINT pk_former_names PRIMARY KEY (name);


--
-- Name: hardware_logs pk_hardware_logs; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.hardware_logs
    ADD CONSTRAINT pk_hardware_logs PRIMARY KEY (node);


--
-- Name: hook_calls pk_hook_calls; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.hook_calls
    ADD CONSTRAINT pk_hook_calls PRIMARY KEY (machine, node, hook);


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
-- Name: node_health pk_node_health; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.node_health
    ADD CONSTRAINT pk_node_health PRIMARY KEY (node);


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
-- Name: outages pk_outages; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.outages
    ADD CONSTRAINT pk_outages PRIMARY KEY (name);


--
-- Name: pauses pk_pauses; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pauses
    ADD CONSTRAINT pk_pauses PRIMARY KEY (name);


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
-- Name: sealed_manifests pk_sealed_manifests; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sealed_manifests
    ADD CONSTRAINT pk_sealed_manifests PRIMARY KEY (kind, name);


--
-- Name: sources pk_sources; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sources
    ADD CONSTRAINT pk_sources PRIMARY KEY (kind, name);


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
-- Name: webhook_cursors pk_webhook_cursors; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.webhook_cursors
    ADD CONSTRAINT pk_webhook_cursors PRIMARY KEY (name);


--
-- Name: workers pk_workers; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.workers
    ADD CONSTRAINT pk_workers PRIMARY KEY (name);


--
-- Name: boots uq_boots_id; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.boots
    ADD CONSTRAINT uq_boots_id UNIQUE (id);


--
-- Name: events uq_events_sequence; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT uq_events_sequence UNIQUE (sequence);


--
-- Name: hook_calls uq_hook_calls_id; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.hook_calls
    ADD CONSTRAINT uq_hook_calls_id UNIQUE (id);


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
-- Name: boots_under_way; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX boots_under_way ON public.boots USING btree (deadline) WHERE (state = 'booting'::text);


--
-- Name: deleting_sets; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX deleting_sets ON public.machine_sets USING btree (cluster) WHERE deleting;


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
-- Name: ix_change_log_name; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_change_log_name ON public.change_log USING btree (name);


--
-- Name: ix_claims_machine_set; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_claims_machine_set ON public.claims USING btree (machine_set);


--
-- Name: ix_claims_node; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_claims_node ON public.claims USING btree (node);


--
-- Name: ix_former_names_node; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_former_names_node ON public.former_names USING btree (node);


--
-- Name: ix_hook_calls_machine_set; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_hook_calls_machine_set ON public.hook_calls USING btree (machine_set);


--
-- Name: ix_hook_calls_operation; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_hook_calls_operation ON public.hook_calls USING btree (operation);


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
-- Name: ix_machine_sets_team; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_machine_sets_team ON public.machine_sets USING btree (team);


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
-- Name: ix_sources_source; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_sources_source ON public.sources USING btree (source);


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
-- Name: placed_sets; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX placed_sets ON public.machine_sets USING btree (cluster) WHERE (reason IS NULL);


--
-- Name: renames; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX renames ON public.change_log USING btree (old_name) WHERE (old_name IS NOT NULL);


--
-- Name: spared_nodes; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX spared_nodes ON public.nodes USING btree (spared_by) WHERE (spared_by IS NOT NULL);


--
-- Name: unready_claims; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX unready_claims ON public.claims USING btree (node) WHERE (unready_at IS NOT NULL);


--
-- Name: unsettled_claims; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX unsettled_claims ON public.claims USING btree (node) WHERE (state <> 'running'::text);


--
-- Name: boots fk_boots_machine; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.boots
    ADD CONSTRAINT fk_boots_machine FOREIGN KEY (machine, node) REFERENCES public.claims(machine, node) ON DELETE CASCADE;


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
-- Name: former_names fk_former_names_node; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.former_names
    ADD CONSTRAINT fk_former_names_node FOREIGN KEY (node) REFERENCES public.nodes(name) ON DELETE CASCADE;


--
-- Name: hardware_logs fk_hardware_logs_node; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.hardware_logs
    ADD CONSTRAINT fk_hardware_logs_node FOREIGN KEY (node) REFERENCES public.nodes(name) ON DELETE CASCADE;


--
-- Name: machines fk_machines_machine_set; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.machines
    ADD CONSTRAINT fk_machines_machine_set FOREIGN KEY (machine_set) REFERENCES public.machine_sets(name);


--
-- Name: node_health fk_node_health_node; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.node_health
    ADD CONSTRAINT fk_node_health_node FOREIGN KEY (node) REFERENCES public.nodes(name) ON DELETE CASCADE;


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


