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
    error json,
    returnable boolean DEFAULT false NOT NULL,
    hold boolean DEFAULT false NOT NULL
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
    solution json,
    degraded boolean DEFAULT false NOT NULL,
    hold_removed boolean DEFAULT false NOT NULL,
    keep json,
    applied_replicas integer,
    min_ready_seconds double precision DEFAULT '0'::double precision NOT NULL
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
    holds json,
    conditions json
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
    seen_at double precision NOT NULL,
    routable boolean DEFAULT false NOT NULL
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
0002
\.


--
-- Data for Name: changes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.changes (cluster, generation, names, created_at) FROM stdin;
default	1	{"Aggregate": ["fast"], "Flavor": ["slice", "whole"], "AffinityGroup": ["apart", "by-hand"], "Policy": ["low"], "PowerLimit": ["racks"], "Node": ["plain", "r1-n1", "r2-n1", "r3-n1", "r4-n1"]}	1798221309.342704
default	2	{"MachineSet": ["db"]}	1798221309.618108
default	3	{"Machine": ["db-0", "db-1"]}	1798221309.913868
default	4	{"Node": ["r1-n1"]}	1798221311.727069
default	5	{"Node": ["r2-n1"]}	1798221311.825747
default	6	{"MachineSet": ["cache"]}	1798221312.078951
default	7	{"Machine": ["cache-0", "cache-1", "cache-2", "cache-3", "cache-4"]}	1798221312.205431
default	8	{"Machine": ["db-0"]}	1798221312.40533
default	9	{"Node": ["r3-n1"]}	1798221312.630498
default	10	{"Node": ["r3-n1"]}	1798221312.867144
default	11	{"Node": ["r4-n1"]}	1798221312.974382
late	1	{"Node": ["late"], "MachineSet": ["late"]}	1798221321.512819
\.


--
-- Data for Name: claims; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.claims (machine, node, machine_set, state, leaving, move, start, exclusive, resources, extra_specs, boot, take_running, owns_power, running_since, ready_at, stayed_at, error, returnable, hold) FROM stdin;
db-0	r1-n1	db	running	f	\N	e9eabd63-ac3c-423b-b8b7-46e4d01c8935	t	{}	{}	{"device":"pxe","image":null,"always":false}	f	t	1798221311.887028	\N	\N	\N	f	f
db-1	r2-n1	db	running	f	\N	69272ac6-3a36-4ea1-aeff-44887c4860be	t	{}	{}	{"device":"pxe","image":null,"always":false}	f	t	1798221311.986532	\N	\N	\N	f	f
cache-0	plain	cache	running	f	\N	\N	f	{"cpu":16}	{}	\N	f	f	1798221312.160576	\N	\N	\N	f	f
cache-1	plain	cache	running	f	\N	\N	f	{"cpu":16}	{}	\N	f	f	1798221312.160576	\N	\N	\N	f	f
cache-2	plain	cache	running	f	\N	\N	f	{"cpu":16}	{}	\N	f	f	1798221312.160576	\N	\N	\N	f	f
cache-3	plain	cache	running	f	\N	\N	f	{"cpu":16}	{}	\N	f	f	1798221312.160576	\N	\N	\N	f	f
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
simulator	admin	gAAAAABrLq39WYIb0O_T3wYsCjtkHn1E3iOuh2baaqrprRX19pzuL0XpJEg_n6mksuYNlP_PIpZwU8heSMD-91Rry3qR2lt1_q6mgDD-3SyZvfvV6fWYaME=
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
AffinityGroup	apart	{"kind":"AffinityGroup","name":"apart","cluster":"default","policy":"anti-affinity","topology_key":"rack","max_per_domain":1,"disjoint":false,"enforcing":true,"priority":1.0,"node_rule":null}
AffinityGroup	by-hand	{"kind":"AffinityGroup","name":"by-hand","cluster":"default","policy":"anti-affinity","topology_key":"node","max_per_domain":1,"disjoint":false,"enforcing":true,"priority":1.0,"node_rule":null}
Policy	low	{"kind":"Policy","name":"low","filters":[],"scores":[{"name":"LowestOrdinalPriority","args":{},"weight":1.0}],"removal":[]}
PowerLimit	racks	{"kind":"PowerLimit","name":"racks","topology_key":"rack","max_starts":null,"window_seconds":10.0,"max_watts":9000}
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.events (number, sequence, id, type, subject, operation, data, created_at) FROM stdin;
1	1	8d4637f1-863a-4db7-993c-224914652305	rackspread.machine.placed	db-0	18fd5e5d-f9e5-488f-b9bd-adc33a363632	{"machine":"db-0","machine_set":"db","node":"r1-n1","affinity_groups":["apart"],"extra_specs":{}}	1798221309.919018
2	2	d8d158b7-9b94-4b70-b22a-f4ca007b6c61	rackspread.group.joined	apart	18fd5e5d-f9e5-488f-b9bd-adc33a363632	{"group":"apart","machine":"db-0"}	1798221309.919493
3	3	420ff81d-1a8a-471d-8367-24791474501a	rackspread.machine.placed	db-1	18fd5e5d-f9e5-488f-b9bd-adc33a363632	{"machine":"db-1","machine_set":"db","node":"r2-n1","affinity_groups":["apart"],"extra_specs":{}}	1798221309.919507
4	4	0db92c53-b172-4a04-8b3c-b8af85ec4d57	rackspread.group.joined	apart	18fd5e5d-f9e5-488f-b9bd-adc33a363632	{"group":"apart","machine":"db-1"}	1798221309.919512
5	5	ca358e23-3b16-4f46-894c-8451a00aaba2	rackspread.operation.succeeded	db	18fd5e5d-f9e5-488f-b9bd-adc33a363632	{"id":"18fd5e5d-f9e5-488f-b9bd-adc33a363632","type":"place","target":"db","attempts":1,"worker":"host:32348-0e13e8","requested_by":"admin","seconds":0.282,"forced":false,"result":{"name":"db","verdict":"placed","placements":{"r1-n1":1,"r2-n1":1},"pending":0,"reason":null,"error":null},"error":null}	1798221309.919518
6	6	f2bf2cc2-b9e1-41fb-8912-f4ae816bbc24	rackspread.node.power.changed	r1-n1	e9eabd63-ac3c-423b-b8b7-46e4d01c8935	{"node":"r1-n1","power":"on","previous":"off"}	1798221311.934956
7	7	52de73af-1701-4130-ab9d-d48a9330383e	rackspread.machine.running	db-0	e9eabd63-ac3c-423b-b8b7-46e4d01c8935	{"machine":"db-0","machine_set":"db","node":"r1-n1","extra_specs":{}}	1798221311.935115
8	8	79fef0b5-bea9-4e40-bb99-22d70042f88c	rackspread.operation.succeeded	r1-n1	e9eabd63-ac3c-423b-b8b7-46e4d01c8935	{"id":"e9eabd63-ac3c-423b-b8b7-46e4d01c8935","type":"start","target":"r1-n1","attempts":1,"worker":"host:32348-0e13e8","requested_by":null,"seconds":2.024,"forced":false,"result":{"machines":["db-0"]},"error":null}	1798221311.935127
9	9	a3fabdc2-63b0-45d8-a3ba-fbfd67e3abaa	rackspread.node.power.changed	r2-n1	69272ac6-3a36-4ea1-aeff-44887c4860be	{"node":"r2-n1","power":"on","previous":"off"}	1798221311.995282
10	10	71470ac1-9e4e-42a5-8e24-1d43a780f8db	rackspread.machine.running	db-1	69272ac6-3a36-4ea1-aeff-44887c4860be	{"machine":"db-1","machine_set":"db","node":"r2-n1","extra_specs":{}}	1798221311.995351
11	11	d861e63b-52c3-4f4b-9d7c-ce9ad8bec9a8	rackspread.operation.succeeded	r2-n1	69272ac6-3a36-4ea1-aeff-44887c4860be	{"id":"69272ac6-3a36-4ea1-aeff-44887c4860be","type":"start","target":"r2-n1","attempts":1,"worker":"host:32348-0e13e8","requested_by":null,"seconds":2.124,"forced":false,"result":{"machines":["db-1"]},"error":null}	1798221311.995362
12	12	f7d61ff7-71d6-4120-945b-b6a036c28ada	rackspread.machineset.ready	db	69272ac6-3a36-4ea1-aeff-44887c4860be	{"machine_set":"db","running":2}	1798221311.995384
13	13	0a81b284-a7e6-4317-a756-bfd01c9d5f14	rackspread.machine.placed	cache-0	19109a08-136f-4266-a043-138d3ba7130f	{"machine":"cache-0","machine_set":"cache","node":"plain","affinity_groups":[],"extra_specs":{}}	1798221312.212774
14	14	e7f01bfc-b3a9-467c-9596-57709a993e65	rackspread.machine.running	cache-0	19109a08-136f-4266-a043-138d3ba7130f	{"machine":"cache-0","machine_set":"cache","node":"plain","extra_specs":{}}	1798221312.212837
15	15	7edf4a34-dac9-4375-b838-d59a76dac44d	rackspread.machine.placed	cache-1	19109a08-136f-4266-a043-138d3ba7130f	{"machine":"cache-1","machine_set":"cache","node":"plain","affinity_groups":[],"extra_specs":{}}	1798221312.212846
16	16	a993f4ed-5e56-4f9e-aa9c-560d2dc5a871	rackspread.machine.running	cache-1	19109a08-136f-4266-a043-138d3ba7130f	{"machine":"cache-1","machine_set":"cache","node":"plain","extra_specs":{}}	1798221312.212853
17	17	ea11ee46-697b-400a-966a-5031a9b9d927	rackspread.machine.placed	cache-2	19109a08-136f-4266-a043-138d3ba7130f	{"machine":"cache-2","machine_set":"cache","node":"plain","affinity_groups":[],"extra_specs":{}}	1798221312.212859
18	18	90a9f22f-01b3-41df-b679-523e5c2201ae	rackspread.machine.running	cache-2	19109a08-136f-4266-a043-138d3ba7130f	{"machine":"cache-2","machine_set":"cache","node":"plain","extra_specs":{}}	1798221312.212864
19	19	7b24a11c-7c8f-4b41-911d-066c9706299c	rackspread.machine.placed	cache-3	19109a08-136f-4266-a043-138d3ba7130f	{"machine":"cache-3","machine_set":"cache","node":"plain","affinity_groups":[],"extra_specs":{}}	1798221312.21287
20	20	cf5615f5-0c1d-4fe5-9303-f408652441dc	rackspread.machine.running	cache-3	19109a08-136f-4266-a043-138d3ba7130f	{"machine":"cache-3","machine_set":"cache","node":"plain","extra_specs":{}}	1798221312.212876
21	21	28e3e610-d4e1-4100-a594-8f8c1f44f0d1	rackspread.machineset.unschedulable	cache	19109a08-136f-4266-a043-138d3ba7130f	{"machine_set":"cache","pending":1,"reason":{"message":"the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)","conflict":[],"rejected":{"selector":4},"suggestions":["add or free room for 1 more machine"],"nodes":{"r1-n1":"has node=r1-n1, and the selector wants plain","r2-n1":"has node=r2-n1, and the selector wants plain","r3-n1":"has node=r3-n1, and the selector wants plain"}}}	1798221312.213617
22	22	5bee60a3-a211-4b45-9657-f5fcbfffd5f0	rackspread.operation.failed	cache	19109a08-136f-4266-a043-138d3ba7130f	{"id":"19109a08-136f-4266-a043-138d3ba7130f","type":"place","target":"cache","attempts":1,"worker":"host:32348-0e13e8","requested_by":"admin","seconds":0.111,"forced":false,"result":{"name":"cache","verdict":"partial","placements":{"plain":4},"pending":1,"reason":{"message":"the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)","conflict":[],"rejected":{"selector":4},"suggestions":["add or free room for 1 more machine"],"nodes":{"r1-n1":"has node=r1-n1, and the selector wants plain","r2-n1":"has node=r2-n1, and the selector wants plain","r3-n1":"has node=r3-n1, and the selector wants plain"}},"error":null},"error":{"code":"unschedulable","message":"the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}}	1798221312.213634
26	26	a4abaa33-9ef3-4d16-88ae-ce7a62e111d4	rackspread.node.power.changed	r3-n1	6e9b1043-278e-43f5-9616-b6b9df960ca8	{"node":"r3-n1","power":"on","previous":"off"}	1798221312.907601
27	27	a4098591-f8ad-48d6-b6a2-e39de17f02c7	rackspread.operation.succeeded	r3-n1	6e9b1043-278e-43f5-9616-b6b9df960ca8	{"id":"6e9b1043-278e-43f5-9616-b6b9df960ca8","type":"power","target":"r3-n1","attempts":1,"worker":"host:32348-0e13e8","requested_by":"admin","seconds":0.198,"forced":false,"result":{"node":"r3-n1","power":"on","fallback_used":false},"error":null}	1798221312.90765
23	23	85904be5-6aa3-41a9-895c-b6b76738f2d2	rackspread.group.joined	by-hand	5979ffb9-bd3b-4e78-aff3-e0a62e931aee	{"group":"by-hand","machine":"db-0"}	1798221312.406459
24	24	94566df5-4132-4310-806c-d8146e6e97be	rackspread.operation.succeeded	by-hand	5979ffb9-bd3b-4e78-aff3-e0a62e931aee	{"id":"5979ffb9-bd3b-4e78-aff3-e0a62e931aee","type":"join","target":"by-hand","attempts":1,"worker":"host:32348-0e13e8","requested_by":"admin","seconds":0.127,"forced":false,"result":{"group":"by-hand","machine":"db-0"},"error":null}	1798221312.406623
25	25	7eab0286-5868-4696-8d74-71af1dee896a	rackspread.operation.succeeded	r3-n1	c8199bb2-acdf-4d7d-9456-388b622e9bc6	{"id": "c8199bb2-acdf-4d7d-9456-388b622e9bc6", "type": "inspect", "target": "r3-n1", "attempts": 1, "worker": "host:32348-0e13e8", "requested_by": "admin", "seconds": 0.202, "forced": false, "result": {"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"]}, "error": null}	1798221312.632539
28	28	a0153add-5e21-410f-a359-31f3175c9187	rackspread.node.maintenance	r4-n1	\N	{"node": "r4-n1", "maintenance": true, "reason": null}	1798221312.974805
\.


--
-- Data for Name: leases; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.leases (key, token, holder, expires_at, lost_by) FROM stdin;
node/r1-n1	1	\N	1798221317.872755	\N
node/r2-n1	1	\N	1798221317.981622	\N
node/r3-n1	2	\N	1798221318.886096	\N
cluster/default	5	\N	1798221319.099251	\N
relay	1	\N	1798221319.672809	\N
\.


--
-- Data for Name: logins; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.logins (origin, credential, attempt, refused, expires_at) FROM stdin;
\.


--
-- Data for Name: machine_sets; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.machine_sets (name, cluster, "position", spec, replicas, flavor, policy, groups, deleting, ready, suspended, remove, reason, solution, degraded, hold_removed, keep, applied_replicas, min_ready_seconds) FROM stdin;
db	default	1	{"kind": "MachineSet", "name": "db", "cluster": "default", "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "spread": [], "locality": null, "all_or_nothing": false, "policy": "default", "boot": {"device": "pxe", "image": null, "always": false}, "metadata": {"role": "etcd"}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false, "adopt": {}, "power_drift": null}	2	whole	default	["apart"]	f	t	f	\N	\N	\N	f	f	\N	2	0
cache	default	2	{"kind": "MachineSet", "name": "cache", "cluster": "default", "flavor": "slice", "selector": {"node": "plain"}, "affinity_groups": [], "spread": [], "locality": null, "all_or_nothing": false, "policy": "default", "boot": null, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false, "adopt": {}, "power_drift": null}	5	slice	default	[]	f	f	f	\N	{"message": "no free node fits (of 5 nodes: 4 outside the selector; 1 with less than 16 cpu free)", "conflict": [], "rejected": {"selector": 4, "resources:cpu": 1}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain", "plain": "has too little cpu free: 0 < 16"}}	\N	f	f	\N	5	0
late	late	3	{"kind": "MachineSet", "name": "late", "cluster": "late", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "locality": null, "all_or_nothing": false, "policy": "default", "boot": null, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false, "adopt": {}, "power_drift": null}	1	whole	default	[]	f	f	f	\N	\N	\N	f	f	\N	1	0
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
-- Data for Name: nodes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.nodes (name, cluster, spec, labels, macs, watts, credential, bmc_origin, bmc_path, hardware, maintenance, maintenance_reason, draining, fault_code, fault_message, wanted, observed, observed_at, on_since, down_since, fenced, in_flight, in_flight_until, revision, restores, ours, boot_set, media_set, disrupted_by, node_group, closed, idle_since, spared_by, spared_at, silent, holds, conditions) FROM stdin;
plain	default	{"kind":"Node","name":"plain","cluster":"default","labels":{"room":"Salle d'\\u00e9t\\u00e9"},"resources":{"cpu":64},"traits":[],"capabilities":{},"macs":[],"watts":null,"spare":false,"bmc":null}	{"room": "Salle d'été"}	[]	0	\N	\N	\N	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N	\N	f	\N	\N	\N	f	\N	\N
r2-n1	default	{"kind":"Node","name":"r2-n1","cluster":"default","labels":{"zone":"a","rack":"r2","feed":"a2"},"resources":{"cpu":64,"memory_mb":262144,"disk_gb":960},"traits":[],"capabilities":{},"macs":["52:54:00:00:00:02","52:54:01:00:00:02"],"watts":450,"spare":false,"bmc":{"address":"https://127.0.0.1:36147/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":"581590ae3e951c8f89a450f246977cf005f3c48f23da498f04ad30048fd76463","ciphers":null,"media_boot_target":null}}	{"feed": "a2", "rack": "r2", "zone": "a"}	["52:54:00:00:00:02", "52:54:01:00:00:02"]	450	simulator	127.0.0.1 36147	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798221311.9863315	1798221311.9863315	\N	f	\N	\N	5	0	t	t	f	\N	\N	f	\N	\N	\N	f	\N	\N
r3-n1	default	{"kind":"Node","name":"r3-n1","cluster":"default","labels":{"zone":"b","rack":"r3","feed":"b1"},"resources":{"cpu":64,"memory_mb":262144,"disk_gb":960},"traits":[],"capabilities":{},"macs":["52:54:00:00:00:03","52:54:01:00:00:03"],"watts":450,"spare":false,"bmc":{"address":"https://127.0.0.1:58761/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":"581590ae3e951c8f89a450f246977cf005f3c48f23da498f04ad30048fd76463","ciphers":null,"media_boot_target":null}}	{"feed": "b1", "rack": "r3", "zone": "b"}	["52:54:00:00:00:03", "52:54:01:00:00:03"]	450	simulator	127.0.0.1 58761	/redfish/v1/systems/1	{"gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "disks": [480000000000, 480000000000], "model": "Simulated server", "serial": "SIM0000003", "cpu_cores": 32, "disk_bytes": 960000000000, "memory_mib": 262144, "cpu_sockets": 2, "cpu_threads": 64, "system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread"}	f	\N	f	\N	\N	on	on	1798221312.8979776	1798221312.8979776	\N	f	\N	\N	5	0	f	f	f	\N	\N	f	\N	\N	\N	f	\N	\N
r4-n1	default	{"kind": "Node", "name": "r4-n1", "cluster": "default", "labels": {"zone": "c", "rack": "r4", "feed": "c2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:04", "52:54:01:00:00:04"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:49745/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "581590ae3e951c8f89a450f246977cf005f3c48f23da498f04ad30048fd76463", "ciphers": null, "media_boot_target": null}}	{"feed": "c2", "rack": "r4", "zone": "c"}	["52:54:00:00:00:04", "52:54:01:00:00:04"]	450	simulator	127.0.0.1 49745	/redfish/v1/systems/1	\N	t	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	1	0	f	f	f	\N	\N	f	\N	\N	\N	f	[{"reason": null, "by": "admin", "since": 1798221312.947926, "source": "manifest", "selector": null}]	\N
late	late	{"kind": "Node", "name": "late", "cluster": "late", "labels": {}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": null}	{}	[]	0	\N	\N	\N	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N	\N	f	\N	\N	\N	f	\N	\N
r1-n1	default	{"kind":"Node","name":"r1-n1","cluster":"default","labels":{"zone":"a","rack":"r1","feed":"a1"},"resources":{"cpu":64,"memory_mb":262144,"disk_gb":960},"traits":[],"capabilities":{},"macs":["52:54:00:00:00:01","52:54:01:00:00:01"],"watts":450,"spare":false,"bmc":{"address":"https://127.0.0.1:59871/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":"581590ae3e951c8f89a450f246977cf005f3c48f23da498f04ad30048fd76463","ciphers":null,"media_boot_target":null}}	{"feed": "a1", "rack": "r1", "zone": "a"}	["52:54:00:00:00:01", "52:54:01:00:00:01"]	450	simulator	127.0.0.1 59871	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798221311.8869944	1798221311.8869944	\N	f	\N	\N	5	0	t	t	f	\N	\N	f	\N	\N	\N	f	\N	\N
\.


--
-- Data for Name: operations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.operations (number, id, type, target, lane, args, parent, requested_by, routine, state, step, waiting_for, waiting_since, cancelling, attempts, worker, held, due_at, published_at, sent, result, error, created_at, finished_at) FROM stdin;
1	18fd5e5d-f9e5-488f-b9bd-adc33a363632	place	db	cluster/default	{"machine_set": {"kind": "MachineSet", "name": "db", "replicas": 2, "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "boot": {"device": "pxe"}, "metadata": {"role": "etcd"}}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:32348-0e13e8	f	\N	1798221309.614043	0	{"name": "db", "verdict": "placed", "placements": {"r1-n1": 1, "r2-n1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798221309.614046	1798221309.895999
5	5979ffb9-bd3b-4e78-aff3-e0a62e931aee	join	by-hand	cluster/default	{"group": "by-hand", "machine": "db-0"}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:32348-0e13e8	f	\N	1798221312.268693	0	{"group": "by-hand", "machine": "db-0"}	\N	1798221312.268698	1798221312.396012
2	e9eabd63-ac3c-423b-b8b7-46e4d01c8935	start	r1-n1	node/r1-n1	{"node":"r1-n1"}	18fd5e5d-f9e5-488f-b9bd-adc33a363632	\N	f	succeeded	{"requests": ["on"], "since": 1798221311.7894433, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}	\N	\N	f	1	host:32348-0e13e8	f	\N	1798221309.862608	0	{"machines": ["db-0"]}	\N	1798221309.862604	1798221311.887028
3	69272ac6-3a36-4ea1-aeff-44887c4860be	start	r2-n1	node/r2-n1	{"node":"r2-n1"}	18fd5e5d-f9e5-488f-b9bd-adc33a363632	\N	f	succeeded	{"requests": ["on"], "since": 1798221311.8890305, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}	\N	\N	f	1	host:32348-0e13e8	f	\N	1798221309.862682	0	{"machines": ["db-1"]}	\N	1798221309.862682	1798221311.986532
4	19109a08-136f-4266-a043-138d3ba7130f	place	cache	cluster/default	{"machine_set": {"kind": "MachineSet", "name": "cache", "replicas": 5, "flavor": "slice", "selector": {"node": "plain"}}}	\N	admin	f	failed	\N	\N	\N	f	1	host:32348-0e13e8	f	\N	1798221312.077973	0	{"name": "cache", "verdict": "partial", "placements": {"plain": 4}, "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}, "error": null}	{"code": "unschedulable", "message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}	1798221312.077978	1798221312.189139
6	c8199bb2-acdf-4d7d-9456-388b622e9bc6	inspect	r3-n1	node/r3-n1	{"node": "r3-n1"}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:32348-0e13e8	f	\N	1798221312.42236	0	{"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"]}	\N	1798221312.422363	1798221312.623942
7	1a857a14-8f3b-4c53-b020-a1beb3e67d34	reconcile	default	cluster/default	{"cluster": "default", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:32348-0e13e8	f	\N	1798221312.622468	0	{"violations": 0}	\N	1798221312.622472	1798221312.886743
8	6e9b1043-278e-43f5-9616-b6b9df960ca8	power	r3-n1	node/r3-n1	{"node": "r3-n1", "action": "on", "force": false, "fallback": false}	\N	admin	f	succeeded	{"requests": ["on"], "since": 1798221312.848576, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}	\N	\N	f	1	host:32348-0e13e8	f	\N	1798221312.699073	0	{"node": "r3-n1", "power": "on", "fallback_used": false}	\N	1798221312.699129	1798221312.897346
9	a0342172-063a-4d21-9a9a-506412718f8a	reconcile	default	cluster/default	{"cluster": "default", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:32348-0e13e8	f	\N	1798221312.973181	0	{"violations": 0}	\N	1798221312.973185	1798221313.10118
10	74407b85-3da5-40c2-966c-62eb42c3384b	reconcile	late	cluster/late	{"cluster": "late", "force": false}	\N	\N	t	queued	\N	\N	\N	f	0	\N	f	1798221321.480357	\N	0	\N	\N	1798221321.480417	\N
11	bf90dacd-e4b9-477d-ac9c-2be9c172c7a5	place	late	cluster/late	{"machine_set": {"kind": "MachineSet", "name": "late", "cluster": "late", "flavor": "whole", "replicas": 1}}	\N	admin	f	queued	\N	\N	\N	f	0	\N	f	1798221321.487257	\N	0	\N	\N	1798221321.487261	\N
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
-- Data for Name: tallies; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.tallies (name, first, second, value) FROM stdin;
latency	place	1	1
operations	place	succeeded	1
latency	start	5	2
latency_sum	start		4.148
operations	start	succeeded	2
failures	place	unschedulable	1
latency	join	0.25	1
latency	place	0.25	1
latency_sum	join		0.127
latency_sum	place		0.39299999999999996
operations	join	succeeded	1
operations	place	failed	1
latency	inspect	0.25	1
latency_sum	inspect		0.202
operations	inspect	succeeded	1
latency	power	0.25	1
latency_sum	power		0.198
operations	power	succeeded	1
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
r1-n1		1099511627776	1099511627776
r2-n1		1099511627776	1099511627776
plain	cpu	64	64
plain		4	1099511627776
\.


--
-- Data for Name: workers; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.workers (name, queues, version, started_at, seen_at, routable) FROM stdin;
\.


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
-- Name: placed_sets; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX placed_sets ON public.machine_sets USING btree (cluster) WHERE (reason IS NULL);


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


