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
    owed_start text,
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
1	1798712117.09542	admin	create	Credential	simulator	\N	[{"field":"password","secret":true}]	{"username":"admin"}	\N	\N
2	1798712117.095965	admin	create	Node	r1-n1	\N	\N	{"labels":{"zone":"a","rack":"r1","feed":"a1"},"resources":{"cpu":64,"memory_mb":262144,"disk_gb":960},"macs":["52:54:00:00:00:01","52:54:01:00:00:01"],"watts":450,"bmc":{"address":"https://127.0.0.1:45129/redfish/v1/Systems/1","credential":"simulator","fingerprint":"3167de57ed123138b144170d88709745f1242814da6c7fedbd6de99ad3135dc1"}}	\N	\N
3	1798712117.095974	admin	create	Node	r2-n1	\N	\N	{"labels":{"zone":"a","rack":"r2","feed":"a2"},"resources":{"cpu":64,"memory_mb":262144,"disk_gb":960},"macs":["52:54:00:00:00:02","52:54:01:00:00:02"],"watts":450,"bmc":{"address":"https://127.0.0.1:41779/redfish/v1/Systems/1","credential":"simulator","fingerprint":"3167de57ed123138b144170d88709745f1242814da6c7fedbd6de99ad3135dc1"}}	\N	\N
4	1798712117.095978	admin	create	Node	r3-n1	\N	\N	{"labels":{"zone":"b","rack":"r3","feed":"b1"},"resources":{"cpu":64,"memory_mb":262144,"disk_gb":960},"macs":["52:54:00:00:00:03","52:54:01:00:00:03"],"watts":450,"bmc":{"address":"https://127.0.0.1:38125/redfish/v1/Systems/1","credential":"simulator","fingerprint":"3167de57ed123138b144170d88709745f1242814da6c7fedbd6de99ad3135dc1"}}	\N	\N
5	1798712117.095981	admin	create	Node	r4-n1	\N	\N	{"labels":{"zone":"c","rack":"r4","feed":"c2"},"resources":{"cpu":64,"memory_mb":262144,"disk_gb":960},"macs":["52:54:00:00:00:04","52:54:01:00:00:04"],"watts":450,"bmc":{"address":"https://127.0.0.1:59717/redfish/v1/Systems/1","credential":"simulator","fingerprint":"3167de57ed123138b144170d88709745f1242814da6c7fedbd6de99ad3135dc1"}}	\N	\N
6	1798712117.095984	admin	create	Node	plain	\N	\N	{"labels":{"room":"Salle d'\\u00e9t\\u00e9"},"resources":{"cpu":64}}	\N	\N
7	1798712117.095986	admin	create	Flavor	whole	\N	\N	{}	\N	\N
8	1798712117.095989	admin	create	Flavor	slice	\N	\N	{"resources":{"cpu":16},"exclusive":false}	\N	\N
9	1798712117.095994	admin	create	AffinityGroup	apart	\N	\N	{"policy":"anti-affinity","topology_key":"rack"}	\N	\N
10	1798712117.095997	admin	create	AffinityGroup	by-hand	\N	\N	{"policy":"anti-affinity"}	\N	\N
11	1798712117.095999	admin	create	Aggregate	fast	\N	\N	{"nodes":["r1-n1","r2-n1"],"metadata":{"ssd":"true"}}	\N	\N
12	1798712117.096002	admin	create	Policy	low	\N	\N	{"scores":[{"name":"LowestOrdinalPriority"}]}	\N	\N
13	1798712117.096004	admin	create	PowerLimit	racks	\N	\N	{"topology_key":"rack","max_watts":9000}	\N	\N
14	1798712117.133442	admin	create	MachineSet	db	\N	\N	{"replicas": 2, "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "boot": {"device": "pxe"}, "metadata": {"role": "etcd"}}	\N	00d1e502-9fca-4206-9967-a925279f3df9
15	1798712117.851258	admin	create	MachineSet	cache	\N	\N	{"replicas": 5, "flavor": "slice", "selector": {"node": "plain"}}	\N	2b8c9e0b-1e65-4714-ac05-fe24a5ba121e
16	1798712117.897451	admin	join	AffinityGroup	by-hand	\N	\N	\N	{"machine": "db-0"}	14042bdc-9ad1-421d-97ab-eb881783f92d
17	1798712117.929316	admin	inspect	Node	r3-n1	\N	\N	\N	\N	468da0a1-7985-45db-bd10-5478845e5120
18	1798712117.994936	admin	power	Node	r3-n1	\N	\N	\N	{"action": "on"}	1ab17c75-1344-47fd-86c1-679a0f81f9b5
19	1798712118.107516	admin	update	Node	r4-n1	\N	[{"field": "maintenance", "old": false, "new": true}]	\N	\N	\N
20	1798712120.674124	admin	create	Node	late	\N	\N	{"cluster":"late","resources":{"cpu":64}}	\N	\N
21	1798712120.674264	admin	create	MachineSet	late	\N	\N	{"cluster":"late","flavor":"whole"}	\N	ff2c3fc0-3700-4f79-a66d-7f565817bdb5
\.


--
-- Data for Name: changes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.changes (cluster, generation, names, created_at) FROM stdin;
default	1	{"Aggregate": ["fast"], "Flavor": ["slice", "whole"], "AffinityGroup": ["apart", "by-hand"], "Policy": ["low"], "PowerLimit": ["racks"], "Node": ["plain", "r1-n1", "r2-n1", "r3-n1", "r4-n1"]}	1798712117.099418
default	2	{"MachineSet": ["db"]}	1798712117.134045
default	3	{"Machine": ["db-0", "db-1"]}	1798712117.213123
default	4	{"Node": ["r1-n1"]}	1798712117.592971
default	5	{"Node": ["r2-n1"]}	1798712117.697877
default	6	{"MachineSet": ["cache"]}	1798712117.852117
default	7	{"Machine": ["cache-0", "cache-1", "cache-2", "cache-3", "cache-4"]}	1798712117.885912
default	8	{"Machine": ["db-0"]}	1798712117.919901
default	9	{"Node": ["r3-n1"]}	1798712117.981544
default	10	{"Node": ["r3-n1"]}	1798712118.055387
default	11	{"Node": ["r4-n1"]}	1798712118.108314
late	1	{"Node": ["late"], "MachineSet": ["late"]}	1798712120.677704
\.


--
-- Data for Name: claims; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.claims (machine, node, machine_set, state, leaving, move, start, exclusive, resources, extra_specs, boot, take_running, owns_power, running_since, ready_at, stayed_at, error, returnable, hold, boot_unfinished, answered_at, unready_at, unready_reason, remedied_at, team) FROM stdin;
db-0	r1-n1	db	running	f	\N	31cc110c-9652-4bf5-ae73-7edbf8b1a712	t	{}	{}	{"device":"pxe","image":null,"always":false}	f	t	1798712117.632339	\N	\N	\N	f	f	f	\N	\N	\N	\N	\N
db-1	r2-n1	db	running	f	\N	6c46d4dc-6a2b-400a-ab04-782b29683eb9	t	{}	{}	{"device":"pxe","image":null,"always":false}	f	t	1798712117.72251	\N	\N	\N	f	f	f	\N	\N	\N	\N	\N
cache-0	plain	cache	running	f	\N	\N	f	{"cpu":16}	{}	\N	f	f	1798712117.87866	\N	\N	\N	f	f	f	\N	\N	\N	\N	\N
cache-1	plain	cache	running	f	\N	\N	f	{"cpu":16}	{}	\N	f	f	1798712117.87866	\N	\N	\N	f	f	f	\N	\N	\N	\N	\N
cache-2	plain	cache	running	f	\N	\N	f	{"cpu":16}	{}	\N	f	f	1798712117.87866	\N	\N	\N	f	f	f	\N	\N	\N	\N	\N
cache-3	plain	cache	running	f	\N	\N	f	{"cpu":16}	{}	\N	f	f	1798712117.87866	\N	\N	\N	f	f	f	\N	\N	\N	\N	\N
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
simulator	admin	gAAAAABrNis1jrqS31xbV8J6K-HsvpFDkG_lZmSi1ImTXzvAfRxCVcmLkiy90YzkaJquQnQOadOEsReu8sooCX0GvMp-ER16kzvKpbj3LkG61iDyK8OXLYE=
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
1	1	972ffd61-9ff8-4ddc-a989-954f0ce9e1bb	rackspread.machine.placed	db-0	00d1e502-9fca-4206-9967-a925279f3df9	{"machine":"db-0","machine_set":"db","node":"r1-n1","affinity_groups":["apart"],"extra_specs":{}}	1798712117.214816
2	2	379996ea-c3c3-4a0c-8f65-04766f304d49	rackspread.group.joined	apart	00d1e502-9fca-4206-9967-a925279f3df9	{"group":"apart","machine":"db-0"}	1798712117.215183
3	3	10969513-fb8c-46eb-89b8-88ec581972ea	rackspread.machine.placed	db-1	00d1e502-9fca-4206-9967-a925279f3df9	{"machine":"db-1","machine_set":"db","node":"r2-n1","affinity_groups":["apart"],"extra_specs":{}}	1798712117.215189
4	4	a09ad227-a0d0-45fb-af42-2864f02d10d8	rackspread.group.joined	apart	00d1e502-9fca-4206-9967-a925279f3df9	{"group":"apart","machine":"db-1"}	1798712117.215192
5	5	3a26f533-8484-4618-9950-45a3d8154e47	rackspread.operation.succeeded	db	00d1e502-9fca-4206-9967-a925279f3df9	{"id":"00d1e502-9fca-4206-9967-a925279f3df9","type":"place","target":"db","attempts":1,"worker":"host:14683-a0706b","requested_by":"admin","seconds":0.077,"forced":false,"result":{"name":"db","verdict":"placed","placements":{"r1-n1":1,"r2-n1":1},"pending":0,"reason":null,"error":null},"error":null}	1798712117.215195
6	6	c48db8b9-76a8-4242-9a79-0690e74f8cd4	rackspread.node.power.changed	r1-n1	31cc110c-9652-4bf5-ae73-7edbf8b1a712	{"node":"r1-n1","power":"on","previous":"off"}	1798712117.644061
7	7	28a933f3-921c-4a5b-a1dc-43dc0c23d02d	rackspread.machine.running	db-0	31cc110c-9652-4bf5-ae73-7edbf8b1a712	{"machine":"db-0","machine_set":"db","node":"r1-n1","extra_specs":{}}	1798712117.644159
8	8	b7c3cc55-298b-4b9e-b26a-06eeb092c493	rackspread.operation.succeeded	r1-n1	31cc110c-9652-4bf5-ae73-7edbf8b1a712	{"id":"31cc110c-9652-4bf5-ae73-7edbf8b1a712","type":"start","target":"r1-n1","attempts":1,"worker":"host:14683-a0706b","requested_by":null,"seconds":0.43,"forced":false,"result":{"machines":["db-0"]},"error":null}	1798712117.644166
9	9	8a469d42-ab95-4a82-b42e-6781e70115e1	rackspread.node.power.changed	r2-n1	6c46d4dc-6a2b-400a-ab04-782b29683eb9	{"node":"r2-n1","power":"on","previous":"off"}	1798712117.729854
10	10	bc84a180-d3a9-44b6-a547-6cb39ed29aac	rackspread.machine.running	db-1	6c46d4dc-6a2b-400a-ab04-782b29683eb9	{"machine":"db-1","machine_set":"db","node":"r2-n1","extra_specs":{}}	1798712117.729894
11	11	5647b8cf-1060-4225-824c-5409348224ac	rackspread.operation.succeeded	r2-n1	6c46d4dc-6a2b-400a-ab04-782b29683eb9	{"id":"6c46d4dc-6a2b-400a-ab04-782b29683eb9","type":"start","target":"r2-n1","attempts":1,"worker":"host:14683-a0706b","requested_by":null,"seconds":0.52,"forced":false,"result":{"machines":["db-1"]},"error":null}	1798712117.729902
12	12	69d0e3a5-381e-4766-b9aa-c02ea94c192d	rackspread.machineset.ready	db	6c46d4dc-6a2b-400a-ab04-782b29683eb9	{"machine_set":"db","running":2}	1798712117.729906
13	13	4aafecda-1c22-4cbc-a229-aaa50211dde6	rackspread.machine.placed	cache-0	2b8c9e0b-1e65-4714-ac05-fe24a5ba121e	{"machine":"cache-0","machine_set":"cache","node":"plain","affinity_groups":[],"extra_specs":{}}	1798712117.886324
14	14	6e31761d-1d1d-406b-94dd-f9e54b6c3524	rackspread.machine.running	cache-0	2b8c9e0b-1e65-4714-ac05-fe24a5ba121e	{"machine":"cache-0","machine_set":"cache","node":"plain","extra_specs":{}}	1798712117.886346
15	15	8db34660-24d5-4cf0-97ce-2a1a78842e26	rackspread.machine.placed	cache-1	2b8c9e0b-1e65-4714-ac05-fe24a5ba121e	{"machine":"cache-1","machine_set":"cache","node":"plain","affinity_groups":[],"extra_specs":{}}	1798712117.886351
16	16	79b8ee28-87bc-4177-beab-95bcbccc26bc	rackspread.machine.running	cache-1	2b8c9e0b-1e65-4714-ac05-fe24a5ba121e	{"machine":"cache-1","machine_set":"cache","node":"plain","extra_specs":{}}	1798712117.886354
17	17	9bad38e9-0213-4d31-a486-251c81917355	rackspread.machine.placed	cache-2	2b8c9e0b-1e65-4714-ac05-fe24a5ba121e	{"machine":"cache-2","machine_set":"cache","node":"plain","affinity_groups":[],"extra_specs":{}}	1798712117.886357
18	18	cc1d0eae-d8dd-4b6b-9cb2-10e79f902e78	rackspread.machine.running	cache-2	2b8c9e0b-1e65-4714-ac05-fe24a5ba121e	{"machine":"cache-2","machine_set":"cache","node":"plain","extra_specs":{}}	1798712117.88636
19	19	034c0ad8-b7ab-4dc2-992a-fe7249d63ee4	rackspread.machine.placed	cache-3	2b8c9e0b-1e65-4714-ac05-fe24a5ba121e	{"machine":"cache-3","machine_set":"cache","node":"plain","affinity_groups":[],"extra_specs":{}}	1798712117.886364
20	20	9eb05093-f97f-453b-b610-35711c805a67	rackspread.machine.running	cache-3	2b8c9e0b-1e65-4714-ac05-fe24a5ba121e	{"machine":"cache-3","machine_set":"cache","node":"plain","extra_specs":{}}	1798712117.886367
21	21	ab0afaf6-8bf7-4f40-aaaf-ed992c07e1d5	rackspread.machineset.unschedulable	cache	2b8c9e0b-1e65-4714-ac05-fe24a5ba121e	{"machine_set":"cache","pending":1,"reason":{"message":"the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)","conflict":[],"rejected":{"selector":4},"suggestions":["add or free room for 1 more machine"],"nodes":{"r1-n1":"has node=r1-n1, and the selector wants plain","r2-n1":"has node=r2-n1, and the selector wants plain","r3-n1":"has node=r3-n1, and the selector wants plain"}}}	1798712117.887283
22	22	d8e1fc63-0612-49c2-a9be-26c652dbd2db	rackspread.operation.failed	cache	2b8c9e0b-1e65-4714-ac05-fe24a5ba121e	{"id":"2b8c9e0b-1e65-4714-ac05-fe24a5ba121e","type":"place","target":"cache","attempts":1,"worker":"host:14683-a0706b","requested_by":"admin","seconds":0.033,"forced":false,"result":{"name":"cache","verdict":"partial","placements":{"plain":4},"pending":1,"reason":{"message":"the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)","conflict":[],"rejected":{"selector":4},"suggestions":["add or free room for 1 more machine"],"nodes":{"r1-n1":"has node=r1-n1, and the selector wants plain","r2-n1":"has node=r2-n1, and the selector wants plain","r3-n1":"has node=r3-n1, and the selector wants plain"}},"error":null},"error":{"code":"unschedulable","message":"the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}}	1798712117.887295
25	25	c8436806-e5ad-4893-8102-9f1815355cf1	rackspread.operation.succeeded	r3-n1	468da0a1-7985-45db-bd10-5478845e5120	{"id": "468da0a1-7985-45db-bd10-5478845e5120", "type": "inspect", "target": "r3-n1", "attempts": 1, "worker": "host:14683-a0706b", "requested_by": "admin", "seconds": 0.05, "forced": false, "result": {"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "uuid": "00000000-0000-4000-8000-000000000003"}, "error": null}	1798712117.983386
23	23	a355c8bc-d2ba-4233-90da-79068638cca9	rackspread.group.joined	by-hand	14042bdc-9ad1-421d-97ab-eb881783f92d	{"group":"by-hand","machine":"db-0"}	1798712117.920188
24	24	e070860b-0794-444e-926d-03e313a9632d	rackspread.operation.succeeded	by-hand	14042bdc-9ad1-421d-97ab-eb881783f92d	{"id":"14042bdc-9ad1-421d-97ab-eb881783f92d","type":"join","target":"by-hand","attempts":1,"worker":"host:14683-a0706b","requested_by":"admin","seconds":0.022,"forced":false,"result":{"group":"by-hand","machine":"db-0"},"error":null}	1798712117.920378
26	26	15821508-d7a7-42a9-8489-38f52b669051	rackspread.node.power.changed	r3-n1	1ab17c75-1344-47fd-86c1-679a0f81f9b5	{"node":"r3-n1","power":"on","previous":"off"}	1798712118.070042
27	27	461fdbdf-6657-4a01-a497-fc85824d3e38	rackspread.operation.succeeded	r3-n1	1ab17c75-1344-47fd-86c1-679a0f81f9b5	{"id":"1ab17c75-1344-47fd-86c1-679a0f81f9b5","type":"power","target":"r3-n1","attempts":1,"worker":"host:14683-a0706b","requested_by":"admin","seconds":0.072,"forced":false,"result":{"node":"r3-n1","power":"on","fallback_used":false},"error":null}	1798712118.070337
28	28	596bf271-227d-4916-a06a-e9ce7a30c973	rackspread.node.maintenance	r4-n1	\N	{"node": "r4-n1", "maintenance": true, "reason": null}	1798712118.108578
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

COPY public.hook_calls (machine, node, hook, id, machine_set, cluster, point, action, state, operation, owed_start, note, asked_at, due_at, busy_until) FROM stdin;
\.


--
-- Data for Name: leases; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.leases (key, token, holder, expires_at, lost_by) FROM stdin;
node/r1-n1	1	\N	1798712123.628265	\N
node/r2-n1	1	\N	1798712123.718396	\N
node/r3-n1	2	\N	1798712124.061659	\N
cluster/default	5	\N	1798712124.147471	\N
relay	1	\N	1798712124.544748	\N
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
r3-n1	{"state": "ok", "problems": []}	{"state": "unknown", "problems": []}	ok	ok	1798713017.969702	f	12	t	1798713017.969702	{"bios": "1.0", "bmc": "1.0"}	{"power": "off", "manager": "/redfish/v1/Managers/1", "firmware": "1.0", "supplies": "/redfish/v1/Chassis/1/Power", "chassis": "/redfish/v1/Chassis/1", "watts": "/redfish/v1/Chassis/1/Power"}
\.


--
-- Data for Name: nodes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.nodes (name, cluster, spec, labels, macs, watts, credential, bmc_origin, bmc_path, hardware, maintenance, maintenance_reason, draining, fault_code, fault_message, wanted, observed, observed_at, on_since, down_since, fenced, in_flight, in_flight_until, revision, restores, ours, boot_set, media_set, disrupted_by, node_group, closed, idle_since, spared_by, spared_at, silent, off_for_outage, holds, conditions, host, outage, resumed_at) FROM stdin;
plain	default	{"kind":"Node","name":"plain","cluster":"default","labels":{"room":"Salle d'\\u00e9t\\u00e9"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":null,"host":null}	{"room": "Salle d'été"}	[]	0	\N	\N	\N	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N	\N	f	\N	\N	\N	f	f	\N	\N	\N	\N	\N
r4-n1	default	{"kind": "Node", "name": "r4-n1", "cluster": "default", "labels": {"zone": "c", "rack": "r4", "feed": "c2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:04", "52:54:01:00:00:04"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:59717/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "3167de57ed123138b144170d88709745f1242814da6c7fedbd6de99ad3135dc1", "ciphers": null, "media_boot_target": null}, "host": null}	{"feed": "c2", "rack": "r4", "zone": "c"}	["52:54:00:00:00:04", "52:54:01:00:00:04"]	450	simulator	127.0.0.1 59717	/redfish/v1/systems/1	\N	t	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	1	0	f	f	f	\N	\N	f	\N	\N	\N	f	f	[{"reason": null, "by": "admin", "since": 1798712118.089953, "source": "manifest", "selector": null}]	\N	\N	\N	\N
r2-n1	default	{"kind":"Node","name":"r2-n1","cluster":"default","labels":{"zone":"a","rack":"r2","feed":"a2"},"resources":{"cpu":64,"memory_mb":262144,"disk_gb":960},"traits":[],"capabilities":{},"macs":["52:54:00:00:00:02","52:54:01:00:00:02"],"watts":450,"spare":false,"bmc":{"address":"https://127.0.0.1:41779/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":"3167de57ed123138b144170d88709745f1242814da6c7fedbd6de99ad3135dc1","ciphers":null,"media_boot_target":null},"host":null}	{"feed": "a2", "rack": "r2", "zone": "a"}	["52:54:00:00:00:02", "52:54:01:00:00:02"]	450	simulator	127.0.0.1 41779	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798712117.7225819	1798712117.7225819	\N	f	\N	\N	5	0	t	t	f	\N	\N	f	\N	\N	\N	f	f	\N	\N	\N	\N	\N
r1-n1	default	{"kind":"Node","name":"r1-n1","cluster":"default","labels":{"zone":"a","rack":"r1","feed":"a1"},"resources":{"cpu":64,"memory_mb":262144,"disk_gb":960},"traits":[],"capabilities":{},"macs":["52:54:00:00:00:01","52:54:01:00:00:01"],"watts":450,"spare":false,"bmc":{"address":"https://127.0.0.1:45129/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":"3167de57ed123138b144170d88709745f1242814da6c7fedbd6de99ad3135dc1","ciphers":null,"media_boot_target":null},"host":null}	{"feed": "a1", "rack": "r1", "zone": "a"}	["52:54:00:00:00:01", "52:54:01:00:00:01"]	450	simulator	127.0.0.1 45129	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798712117.6323447	1798712117.6323447	\N	f	\N	\N	5	0	t	t	f	\N	\N	f	\N	\N	\N	f	f	\N	\N	\N	\N	\N
r3-n1	default	{"kind":"Node","name":"r3-n1","cluster":"default","labels":{"zone":"b","rack":"r3","feed":"b1"},"resources":{"cpu":64,"memory_mb":262144,"disk_gb":960},"traits":[],"capabilities":{},"macs":["52:54:00:00:00:03","52:54:01:00:00:03"],"watts":450,"spare":false,"bmc":{"address":"https://127.0.0.1:38125/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":"3167de57ed123138b144170d88709745f1242814da6c7fedbd6de99ad3135dc1","ciphers":null,"media_boot_target":null},"host":null}	{"feed": "b1", "rack": "r3", "zone": "b"}	["52:54:00:00:00:03", "52:54:01:00:00:03"]	450	simulator	127.0.0.1 38125	/redfish/v1/systems/1	{"gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "uuid": "00000000-0000-4000-8000-000000000003", "disks": [480000000000, 480000000000], "model": "Simulated server", "serial": "SIM0000003", "cpu_cores": 32, "disk_bytes": 960000000000, "memory_mib": 262144, "cpu_sockets": 2, "cpu_threads": 64, "system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread"}	f	\N	f	\N	\N	on	on	1798712118.0650403	1798712118.0650403	\N	f	\N	\N	5	0	f	f	f	\N	\N	f	\N	\N	\N	f	f	\N	\N	\N	\N	\N
late	late	{"kind": "Node", "name": "late", "cluster": "late", "labels": {}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": null, "host": null}	{}	[]	0	\N	\N	\N	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N	\N	f	\N	\N	\N	f	f	\N	\N	\N	\N	\N
\.


--
-- Data for Name: operations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.operations (number, id, type, target, lane, args, parent, requested_by, routine, state, step, waiting_for, waiting_since, cancelling, attempts, worker, held, due_at, published_at, sent, result, error, created_at, finished_at, paused, asked_hooks, progress, warnings, team) FROM stdin;
1	00d1e502-9fca-4206-9967-a925279f3df9	place	db	cluster/default	{"machine_set": {"kind": "MachineSet", "name": "db", "replicas": 2, "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "boot": {"device": "pxe"}, "metadata": {"role": "etcd"}}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:14683-a0706b	f	\N	1798712117.131695	0	{"name": "db", "verdict": "placed", "placements": {"r1-n1": 1, "r2-n1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798712117.131699	1798712117.208267	f	f	\N	\N	\N
5	14042bdc-9ad1-421d-97ab-eb881783f92d	join	by-hand	cluster/default	{"group": "by-hand", "machine": "db-0"}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:14683-a0706b	f	\N	1798712117.897153	0	{"group": "by-hand", "machine": "db-0"}	\N	1798712117.897155	1798712117.91877	f	f	\N	\N	\N
2	31cc110c-9652-4bf5-ae73-7edbf8b1a712	start	r1-n1	node/r1-n1	{"node":"r1-n1"}	00d1e502-9fca-4206-9967-a925279f3df9	\N	f	succeeded	{"requests": ["on"], "since": 1798712117.611121, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}	\N	\N	f	1	host:14683-a0706b	f	\N	1798712117.202152	0	{"machines": ["db-0"]}	\N	1798712117.202149	1798712117.632339	f	f	\N	\N	\N
3	6c46d4dc-6a2b-400a-ab04-782b29683eb9	start	r2-n1	node/r2-n1	{"node":"r2-n1"}	00d1e502-9fca-4206-9967-a925279f3df9	\N	f	succeeded	{"requests": ["on"], "since": 1798712117.711536, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}	\N	\N	f	1	host:14683-a0706b	f	\N	1798712117.202311	0	{"machines": ["db-1"]}	\N	1798712117.20231	1798712117.72251	f	f	\N	\N	\N
4	2b8c9e0b-1e65-4714-ac05-fe24a5ba121e	place	cache	cluster/default	{"machine_set": {"kind": "MachineSet", "name": "cache", "replicas": 5, "flavor": "slice", "selector": {"node": "plain"}}}	\N	admin	f	failed	\N	\N	\N	f	1	host:14683-a0706b	f	\N	1798712117.850734	0	{"name": "cache", "verdict": "partial", "placements": {"plain": 4}, "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}, "error": null}	{"code": "unschedulable", "message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}	1798712117.850738	1798712117.884159	f	f	\N	\N	\N
6	468da0a1-7985-45db-bd10-5478845e5120	inspect	r3-n1	node/r3-n1	{"node": "r3-n1"}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:14683-a0706b	f	\N	1798712117.929042	0	{"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "uuid": "00000000-0000-4000-8000-000000000003"}	\N	1798712117.929045	1798712117.979419	f	f	\N	\N	\N
10	4fa83384-b6a0-48c6-8b8f-edcaf5648279	reconcile	late	cluster/late	{"cluster": "late", "force": false}	\N	\N	t	queued	\N	\N	\N	f	0	\N	f	1798712120.669868	\N	0	\N	\N	1798712120.669911	\N	f	f	\N	\N	\N
7	db006102-4dfd-41ac-9047-81bc5bd04d86	reconcile	default	cluster/default	{"cluster": "default", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:14683-a0706b	f	\N	1798712117.978649	0	{"violations": 0}	\N	1798712117.978653	1798712118.061914	f	f	\N	\N	\N
8	1ab17c75-1344-47fd-86c1-679a0f81f9b5	power	r3-n1	node/r3-n1	{"node": "r3-n1", "action": "on", "force": false, "fallback": false}	\N	admin	f	succeeded	{"requests": ["on"], "since": 1798712118.051853, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}	\N	\N	f	1	host:14683-a0706b	f	\N	1798712117.994425	0	{"node": "r3-n1", "power": "on", "fallback_used": false}	\N	1798712117.99443	1798712118.066043	f	f	\N	\N	\N
9	94a6668f-7162-48cc-9f99-be5df0d9c3d1	reconcile	default	cluster/default	{"cluster": "default", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:14683-a0706b	f	\N	1798712118.106839	0	{"violations": 0}	\N	1798712118.106843	1798712118.151485	f	f	\N	\N	\N
11	ff2c3fc0-3700-4f79-a66d-7f565817bdb5	place	late	cluster/late	{"machine_set": {"kind": "MachineSet", "name": "late", "cluster": "late", "flavor": "whole", "replicas": 1}}	\N	admin	f	queued	\N	\N	\N	f	0	\N	f	1798712120.671066	\N	0	\N	\N	1798712120.671068	\N	f	f	\N	\N	\N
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
latency	start	1	2
latency_sum	start		0.95
operations	start	succeeded	2
failures	place	unschedulable	1
latency	inspect	0.05	1
latency	join	0.05	1
latency	place	0.05	1
latency_sum	inspect		0.05
latency_sum	join		0.022
latency_sum	place		0.11
operations	inspect	succeeded	1
operations	join	succeeded	1
operations	place	failed	1
latency	power	0.25	1
latency_sum	power		0.072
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


