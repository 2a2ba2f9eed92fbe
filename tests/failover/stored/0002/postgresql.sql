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
0002
\.


--
-- Data for Name: changes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.changes (cluster, generation, names, created_at) FROM stdin;
default	1	{"Aggregate": ["fast"], "Flavor": ["slice", "whole"], "AffinityGroup": ["apart", "by-hand"], "Policy": ["low"], "PowerLimit": ["racks"], "Node": ["plain", "r1-n1", "r2-n1", "r3-n1", "r4-n1"]}	1798209569.409571
default	2	{"MachineSet": ["db"]}	1798209569.458293
default	3	{"Machine": ["db-0", "db-1"]}	1798209569.526752
default	4	{"Node": ["r2-n1"]}	1798209570.175091
default	5	{"Node": ["r1-n1"]}	1798209570.193549
default	6	{"MachineSet": ["cache"]}	1798209570.379886
default	7	{"Machine": ["cache-0", "cache-1", "cache-2", "cache-3", "cache-4"]}	1798209570.420016
default	8	{"Machine": ["db-0"]}	1798209570.455845
default	9	{"Node": ["r3-n1"]}	1798209570.568203
default	10	{"Node": ["r3-n1"]}	1798209570.635
default	11	{"Node": ["r4-n1"]}	1798209570.676572
late	1	{"Node": ["late"], "MachineSet": ["late"]}	1798209574.084431
\.


--
-- Data for Name: claims; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.claims (machine, node, machine_set, state, leaving, move, start, exclusive, resources, extra_specs, boot, take_running, owns_power, running_since, ready_at, stayed_at, error, returnable, hold) FROM stdin;
db-1	r2-n1	db	running	f	\N	f031c244-cf1f-49c7-a427-2e518021755c	t	{}	{}	{"device":"pxe","image":null,"always":false}	f	t	1798209570.253065	\N	\N	\N	f	f
db-0	r1-n1	db	running	f	\N	169ecc8a-72d9-4dbd-901f-56033a319f35	t	{}	{}	{"device":"pxe","image":null,"always":false}	f	t	1798209570.277984	\N	\N	\N	f	f
cache-0	plain	cache	running	f	\N	\N	f	{"cpu":16}	{}	\N	f	f	1798209570.411194	\N	\N	\N	f	f
cache-1	plain	cache	running	f	\N	\N	f	{"cpu":16}	{}	\N	f	f	1798209570.411194	\N	\N	\N	f	f
cache-2	plain	cache	running	f	\N	\N	f	{"cpu":16}	{}	\N	f	f	1798209570.411194	\N	\N	\N	f	f
cache-3	plain	cache	running	f	\N	\N	f	{"cpu":16}	{}	\N	f	f	1798209570.411194	\N	\N	\N	f	f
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
simulator	admin	gAAAAABrLoAhs9QBxLcw0uc0f4nYQxLH4RG9h9gECUZdQk9qD39JXckhmjtF1m9H9g56IRgq1drZNKID4oXP80RNys_d9iOQVfEVUSRJe3gjibpSupMF-no=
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
AffinityGroup	apart	{"kind":"AffinityGroup","name":"apart","cluster":"default","policy":"anti-affinity","topology_key":"rack","max_per_domain":1,"enforcing":true,"priority":1.0,"node_rule":null}
AffinityGroup	by-hand	{"kind":"AffinityGroup","name":"by-hand","cluster":"default","policy":"anti-affinity","topology_key":"node","max_per_domain":1,"enforcing":true,"priority":1.0,"node_rule":null}
Policy	low	{"kind":"Policy","name":"low","filters":[],"scores":[{"name":"LowestOrdinalPriority","args":{},"weight":1.0}],"removal":[]}
PowerLimit	racks	{"kind":"PowerLimit","name":"racks","topology_key":"rack","max_starts":null,"window_seconds":10.0,"max_watts":9000}
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.events (number, sequence, id, type, subject, operation, data, created_at) FROM stdin;
1	1	02feb1a7-ffbd-400a-81af-b4d96656304a	rackspread.machine.placed	db-0	124dea3a-3d15-4682-877a-3f6089eeba84	{"machine":"db-0","machine_set":"db","node":"r1-n1","affinity_groups":["apart"],"extra_specs":{}}	1798209569.528023
2	2	254ed5cf-cdf8-4057-bbaf-e6d037f78a01	rackspread.group.joined	apart	124dea3a-3d15-4682-877a-3f6089eeba84	{"group":"apart","machine":"db-0"}	1798209569.528368
3	3	24a4ef12-0ccf-4ec4-8b77-c3c6441b55de	rackspread.machine.placed	db-1	124dea3a-3d15-4682-877a-3f6089eeba84	{"machine":"db-1","machine_set":"db","node":"r2-n1","affinity_groups":["apart"],"extra_specs":{}}	1798209569.528378
4	4	7169536c-93f2-46e8-842a-99a31abf2fea	rackspread.group.joined	apart	124dea3a-3d15-4682-877a-3f6089eeba84	{"group":"apart","machine":"db-1"}	1798209569.528381
5	5	b9ae7ca8-2b11-4daa-b894-ef3e14a61998	rackspread.operation.succeeded	db	124dea3a-3d15-4682-877a-3f6089eeba84	{"id":"124dea3a-3d15-4682-877a-3f6089eeba84","type":"place","target":"db","attempts":1,"worker":"host:22510","requested_by":"admin","seconds":0.066,"forced":false,"result":{"name":"db","verdict":"placed","placements":{"r1-n1":1,"r2-n1":1},"pending":0,"reason":null,"error":null},"error":null}	1798209569.528385
6	6	fffd0f89-e586-4a04-a64e-9018d1a7da2e	rackspread.node.power.changed	r2-n1	f031c244-cf1f-49c7-a427-2e518021755c	{"node":"r2-n1","power":"on","previous":"off"}	1798209570.270285
7	7	ef967bb7-1b62-482d-9c99-a21ec2a8daec	rackspread.machine.running	db-1	f031c244-cf1f-49c7-a427-2e518021755c	{"machine":"db-1","machine_set":"db","node":"r2-n1","extra_specs":{}}	1798209570.27055
8	8	9659543a-0344-4892-87fe-258c224e3be5	rackspread.operation.succeeded	r2-n1	f031c244-cf1f-49c7-a427-2e518021755c	{"id":"f031c244-cf1f-49c7-a427-2e518021755c","type":"start","target":"r2-n1","attempts":1,"worker":"host:22510","requested_by":null,"seconds":0.748,"forced":false,"result":{"machines":["db-1"]},"error":null}	1798209570.27056
9	9	c6e55e25-8dfa-4e71-aa84-9ece0b7fbedc	rackspread.node.power.changed	r1-n1	169ecc8a-72d9-4dbd-901f-56033a319f35	{"node":"r1-n1","power":"on","previous":"off"}	1798209570.288821
10	10	80f7664c-29b8-4994-bc9e-f8123d1515e4	rackspread.machine.running	db-0	169ecc8a-72d9-4dbd-901f-56033a319f35	{"machine":"db-0","machine_set":"db","node":"r1-n1","extra_specs":{}}	1798209570.288922
11	11	b8552845-3f8d-40d8-a923-d38d3a48e1ce	rackspread.machineset.ready	db	169ecc8a-72d9-4dbd-901f-56033a319f35	{"machine_set":"db","running":2}	1798209570.288929
12	12	35cfc7e8-542c-4cc7-b916-82907a098d67	rackspread.operation.succeeded	r1-n1	169ecc8a-72d9-4dbd-901f-56033a319f35	{"id":"169ecc8a-72d9-4dbd-901f-56033a319f35","type":"start","target":"r1-n1","attempts":1,"worker":"host:22510","requested_by":null,"seconds":0.766,"forced":false,"result":{"machines":["db-0"]},"error":null}	1798209570.288935
13	13	1aa03665-ed56-4f51-b0fa-100ab886a445	rackspread.machine.placed	cache-0	14f8726f-3dd7-4cd4-b5d6-1c9133d00c5e	{"machine":"cache-0","machine_set":"cache","node":"plain","affinity_groups":[],"extra_specs":{}}	1798209570.420584
14	14	46ccfacc-aa62-4d7c-ac45-7631b26dd037	rackspread.machine.running	cache-0	14f8726f-3dd7-4cd4-b5d6-1c9133d00c5e	{"machine":"cache-0","machine_set":"cache","node":"plain","extra_specs":{}}	1798209570.420693
15	15	2cd6c28d-5a03-451e-a140-d95200782935	rackspread.machine.placed	cache-1	14f8726f-3dd7-4cd4-b5d6-1c9133d00c5e	{"machine":"cache-1","machine_set":"cache","node":"plain","affinity_groups":[],"extra_specs":{}}	1798209570.4207
16	16	cc4d6a62-d306-44df-9f7a-2a62867e4386	rackspread.machine.running	cache-1	14f8726f-3dd7-4cd4-b5d6-1c9133d00c5e	{"machine":"cache-1","machine_set":"cache","node":"plain","extra_specs":{}}	1798209570.420706
17	17	80a7ed23-0b71-43b2-8c2b-f2c82f69985d	rackspread.machine.placed	cache-2	14f8726f-3dd7-4cd4-b5d6-1c9133d00c5e	{"machine":"cache-2","machine_set":"cache","node":"plain","affinity_groups":[],"extra_specs":{}}	1798209570.420711
18	18	ebcd7b8c-9b53-4b58-8df4-40ee4f8fe7c3	rackspread.machine.running	cache-2	14f8726f-3dd7-4cd4-b5d6-1c9133d00c5e	{"machine":"cache-2","machine_set":"cache","node":"plain","extra_specs":{}}	1798209570.420715
19	19	191a1e7b-91a1-45b2-b91f-9cfdf3047783	rackspread.machine.placed	cache-3	14f8726f-3dd7-4cd4-b5d6-1c9133d00c5e	{"machine":"cache-3","machine_set":"cache","node":"plain","affinity_groups":[],"extra_specs":{}}	1798209570.420719
25	25	cedbc0ac-059c-4788-b03a-e56ea9bf3bc6	rackspread.operation.succeeded	r3-n1	c4d9c27b-466f-4f0d-8729-c35e7efb9ef9	{"id": "c4d9c27b-466f-4f0d-8729-c35e7efb9ef9", "type": "inspect", "target": "r3-n1", "attempts": 1, "worker": "host:22510", "requested_by": "admin", "seconds": 0.101, "forced": false, "result": {"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"]}, "error": null}	1798209570.569741
26	26	59e3b2ab-b9ef-41b5-9fcc-a3640953eea6	rackspread.node.power.changed	r3-n1	e24035bd-eca4-4341-82f5-77239e8e5273	{"node":"r3-n1","power":"on","previous":"off"}	1798209570.644553
27	27	736dd68d-313d-499b-85f6-41edec9c240b	rackspread.operation.succeeded	r3-n1	e24035bd-eca4-4341-82f5-77239e8e5273	{"id":"e24035bd-eca4-4341-82f5-77239e8e5273","type":"power","target":"r3-n1","attempts":1,"worker":"host:22510","requested_by":"admin","seconds":0.059,"forced":false,"result":{"node":"r3-n1","power":"on","fallback_used":false},"error":null}	1798209570.644594
20	20	9f4d5f6a-c7ff-431d-a9a4-f1b4e5d97118	rackspread.machine.running	cache-3	14f8726f-3dd7-4cd4-b5d6-1c9133d00c5e	{"machine":"cache-3","machine_set":"cache","node":"plain","extra_specs":{}}	1798209570.420724
21	21	41a315bd-cdb8-4f86-8a8d-3d60edd4edb2	rackspread.machineset.unschedulable	cache	14f8726f-3dd7-4cd4-b5d6-1c9133d00c5e	{"machine_set":"cache","pending":1,"reason":{"message":"the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)","conflict":[],"rejected":{"selector":4},"suggestions":["add or free room for 1 more machine"],"nodes":{"r1-n1":"has node=r1-n1, and the selector wants plain","r2-n1":"has node=r2-n1, and the selector wants plain","r3-n1":"has node=r3-n1, and the selector wants plain"}}}	1798209570.421057
22	22	cfaa2b99-cbda-4934-8168-a3bb565add72	rackspread.operation.failed	cache	14f8726f-3dd7-4cd4-b5d6-1c9133d00c5e	{"id":"14f8726f-3dd7-4cd4-b5d6-1c9133d00c5e","type":"place","target":"cache","attempts":1,"worker":"host:22510","requested_by":"admin","seconds":0.039,"forced":false,"result":{"name":"cache","verdict":"partial","placements":{"plain":4},"pending":1,"reason":{"message":"the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)","conflict":[],"rejected":{"selector":4},"suggestions":["add or free room for 1 more machine"],"nodes":{"r1-n1":"has node=r1-n1, and the selector wants plain","r2-n1":"has node=r2-n1, and the selector wants plain","r3-n1":"has node=r3-n1, and the selector wants plain"}},"error":null},"error":{"code":"unschedulable","message":"the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}}	1798209570.421071
23	23	760c1faa-32f8-43b9-ac52-b9dcd0ab5292	rackspread.group.joined	by-hand	64776803-dd3c-4adb-bdac-a273bbeb463d	{"group":"by-hand","machine":"db-0"}	1798209570.456154
24	24	a1a17901-c9a2-47e3-8938-0adbb103f1df	rackspread.operation.succeeded	by-hand	64776803-dd3c-4adb-bdac-a273bbeb463d	{"id":"64776803-dd3c-4adb-bdac-a273bbeb463d","type":"join","target":"by-hand","attempts":1,"worker":"host:22510","requested_by":"admin","seconds":0.019,"forced":false,"result":{"group":"by-hand","machine":"db-0"},"error":null}	1798209570.456179
28	28	e1a50a24-5f19-45e1-82e9-370cf3d3613e	rackspread.node.maintenance	r4-n1	\N	{"node": "r4-n1", "maintenance": true, "reason": null}	1798209570.676887
\.


--
-- Data for Name: leases; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.leases (key, token, holder, expires_at, lost_by) FROM stdin;
node/r2-n1	1	\N	1798209576.223443	\N
node/r1-n1	1	\N	1798209576.262115	\N
node/r3-n1	2	\N	1798209576.639795	\N
cluster/default	5	\N	1798209576.730311	\N
relay	1	\N	1798209577.075764	\N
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
db	default	1	{"kind": "MachineSet", "name": "db", "cluster": "default", "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "spread": [], "all_or_nothing": false, "policy": "default", "boot": {"device": "pxe", "image": null, "always": false}, "metadata": {"role": "etcd"}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false, "adopt": {}, "power_drift": null}	2	whole	default	["apart"]	f	t	f	\N	\N	\N	f	f	\N	2	0
cache	default	2	{"kind": "MachineSet", "name": "cache", "cluster": "default", "flavor": "slice", "selector": {"node": "plain"}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": null, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false, "adopt": {}, "power_drift": null}	5	slice	default	[]	f	f	f	\N	{"message": "no free node fits (of 5 nodes: 4 outside the selector; 1 with less than 16 cpu free)", "conflict": [], "rejected": {"selector": 4, "resources:cpu": 1}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain", "plain": "has too little cpu free: 0 < 16"}}	\N	f	f	\N	5	0
late	late	3	{"kind": "MachineSet", "name": "late", "cluster": "late", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": null, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false, "adopt": {}, "power_drift": null}	1	whole	default	[]	f	f	f	\N	\N	\N	f	f	\N	1	0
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
r3-n1	default	{"kind":"Node","name":"r3-n1","cluster":"default","labels":{"zone":"b","rack":"r3","feed":"b1"},"resources":{"cpu":64,"memory_mb":262144,"disk_gb":960},"traits":[],"capabilities":{},"macs":["52:54:00:00:00:03","52:54:01:00:00:03"],"watts":450,"spare":false,"bmc":{"address":"https://127.0.0.1:57915/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":"932bf102f130d261e4958a2215a8fecd73d7d11ba84bf00f4931beaf40191f61","ciphers":null,"media_boot_target":null}}	{"feed": "b1", "rack": "r3", "zone": "b"}	["52:54:00:00:00:03", "52:54:01:00:00:03"]	450	simulator	127.0.0.1 57915	/redfish/v1/systems/1	{"gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "disks": [480000000000, 480000000000], "model": "Simulated server", "serial": "SIM0000003", "cpu_cores": 32, "disk_bytes": 960000000000, "memory_mib": 262144, "cpu_sockets": 2, "cpu_threads": 64, "system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread"}	f	\N	f	\N	\N	on	on	1798209570.64093	1798209570.64093	\N	f	\N	\N	5	0	f	f	f	\N	\N	f	\N	\N	\N	f	\N	\N
r2-n1	default	{"kind":"Node","name":"r2-n1","cluster":"default","labels":{"zone":"a","rack":"r2","feed":"a2"},"resources":{"cpu":64,"memory_mb":262144,"disk_gb":960},"traits":[],"capabilities":{},"macs":["52:54:00:00:00:02","52:54:01:00:00:02"],"watts":450,"spare":false,"bmc":{"address":"https://127.0.0.1:54889/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":"932bf102f130d261e4958a2215a8fecd73d7d11ba84bf00f4931beaf40191f61","ciphers":null,"media_boot_target":null}}	{"feed": "a2", "rack": "r2", "zone": "a"}	["52:54:00:00:00:02", "52:54:01:00:00:02"]	450	simulator	127.0.0.1 54889	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798209570.240683	1798209570.240683	\N	f	\N	\N	5	0	t	t	f	\N	\N	f	\N	\N	\N	f	\N	\N
r1-n1	default	{"kind":"Node","name":"r1-n1","cluster":"default","labels":{"zone":"a","rack":"r1","feed":"a1"},"resources":{"cpu":64,"memory_mb":262144,"disk_gb":960},"traits":[],"capabilities":{},"macs":["52:54:00:00:00:01","52:54:01:00:00:01"],"watts":450,"spare":false,"bmc":{"address":"https://127.0.0.1:33423/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":"932bf102f130d261e4958a2215a8fecd73d7d11ba84bf00f4931beaf40191f61","ciphers":null,"media_boot_target":null}}	{"feed": "a1", "rack": "r1", "zone": "a"}	["52:54:00:00:00:01", "52:54:01:00:00:01"]	450	simulator	127.0.0.1 33423	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798209570.2763627	1798209570.2763627	\N	f	\N	\N	5	0	t	t	f	\N	\N	f	\N	\N	\N	f	\N	\N
r4-n1	default	{"kind": "Node", "name": "r4-n1", "cluster": "default", "labels": {"zone": "c", "rack": "r4", "feed": "c2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:04", "52:54:01:00:00:04"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:58755/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "932bf102f130d261e4958a2215a8fecd73d7d11ba84bf00f4931beaf40191f61", "ciphers": null, "media_boot_target": null}}	{"feed": "c2", "rack": "r4", "zone": "c"}	["52:54:00:00:00:04", "52:54:01:00:00:04"]	450	simulator	127.0.0.1 58755	/redfish/v1/systems/1	\N	t	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	1	0	f	f	f	\N	\N	f	\N	\N	\N	f	[{"reason": null, "by": "admin", "since": 1798209570.662755, "source": "manifest", "selector": null}]	\N
late	late	{"kind": "Node", "name": "late", "cluster": "late", "labels": {}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": null}	{}	[]	0	\N	\N	\N	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N	\N	f	\N	\N	\N	f	\N	\N
\.


--
-- Data for Name: operations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.operations (number, id, type, target, lane, args, parent, requested_by, routine, state, step, waiting_for, waiting_since, cancelling, attempts, worker, held, due_at, published_at, sent, result, error, created_at, finished_at) FROM stdin;
1	124dea3a-3d15-4682-877a-3f6089eeba84	place	db	cluster/default	{"machine_set": {"kind": "MachineSet", "name": "db", "replicas": 2, "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "boot": {"device": "pxe"}, "metadata": {"role": "etcd"}}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:22510	f	\N	1798209569.457452	0	{"name": "db", "verdict": "placed", "placements": {"r1-n1": 1, "r2-n1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798209569.457456	1798209569.523333
5	64776803-dd3c-4adb-bdac-a273bbeb463d	join	by-hand	cluster/default	{"group": "by-hand", "machine": "db-0"}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:22510	f	\N	1798209570.435783	0	{"group": "by-hand", "machine": "db-0"}	\N	1798209570.435785	1798209570.454849
3	f031c244-cf1f-49c7-a427-2e518021755c	start	r2-n1	node/r2-n1	{"node":"r2-n1"}	124dea3a-3d15-4682-877a-3f6089eeba84	\N	f	succeeded	{"requests": ["on"], "since": 1798209570.1956162, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}	\N	\N	f	1	host:22510	f	\N	1798209569.518084	0	{"machines": ["db-1"]}	\N	1798209569.518084	1798209570.265918
2	169ecc8a-72d9-4dbd-901f-56033a319f35	start	r1-n1	node/r1-n1	{"node":"r1-n1"}	124dea3a-3d15-4682-877a-3f6089eeba84	\N	f	succeeded	{"requests": ["on"], "since": 1798209570.2181387, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}	\N	\N	f	1	host:22510	f	\N	1798209569.518043	0	{"machines": ["db-0"]}	\N	1798209569.518041	1798209570.284094
4	14f8726f-3dd7-4cd4-b5d6-1c9133d00c5e	place	cache	cluster/default	{"machine_set": {"kind": "MachineSet", "name": "cache", "replicas": 5, "flavor": "slice", "selector": {"node": "plain"}}}	\N	admin	f	failed	\N	\N	\N	f	1	host:22510	f	\N	1798209570.379258	0	{"name": "cache", "verdict": "partial", "placements": {"plain": 4}, "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}, "error": null}	{"code": "unschedulable", "message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}	1798209570.379262	1798209570.41794
6	c4d9c27b-466f-4f0d-8729-c35e7efb9ef9	inspect	r3-n1	node/r3-n1	{"node": "r3-n1"}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:22510	f	\N	1798209570.464696	0	{"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"]}	\N	1798209570.4647	1798209570.566157
7	84eb3a38-a188-43f3-892d-0fafe6192e6e	reconcile	default	cluster/default	{"cluster": "default", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:22510	f	\N	1798209570.564818	0	{"violations": 0}	\N	1798209570.564822	1798209570.623453
8	e24035bd-eca4-4341-82f5-77239e8e5273	power	r3-n1	node/r3-n1	{"node": "r3-n1", "action": "on", "force": false, "fallback": false}	\N	admin	f	succeeded	{"requests": ["on"], "since": 1798209570.632826, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}	\N	\N	f	1	host:22510	f	\N	1798209570.583108	0	{"node": "r3-n1", "power": "on", "fallback_used": false}	\N	1798209570.583109	1798209570.642245
9	6471dcef-5b1e-420e-a544-e4e40ca8a93c	reconcile	default	cluster/default	{"cluster": "default", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:22510	f	\N	1798209570.675808	0	{"violations": 0}	\N	1798209570.675812	1798209570.735384
10	bf02eea7-f2f8-4e18-8e88-5ef6bb8787b7	reconcile	late	cluster/late	{"cluster": "late", "force": false}	\N	\N	t	queued	\N	\N	\N	f	0	\N	f	1798209574.079995	\N	0	\N	\N	1798209574.080125	\N
11	5a94da4a-d81f-4ef8-9056-f2ed4d4bbe71	place	late	cluster/late	{"machine_set": {"kind": "MachineSet", "name": "late", "cluster": "late", "flavor": "whole", "replicas": 1}}	\N	admin	f	queued	\N	\N	\N	f	0	\N	f	1798209574.081665	\N	0	\N	\N	1798209574.081666	\N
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
latency	place	0.25	1
operations	place	succeeded	1
latency	start	1	2
latency_sum	start		1.514
operations	start	succeeded	2
failures	place	unschedulable	1
latency	join	0.05	1
latency	place	0.05	1
latency_sum	join		0.019
latency_sum	place		0.10500000000000001
operations	join	succeeded	1
operations	place	failed	1
latency	inspect	0.25	1
latency	power	0.25	1
latency_sum	inspect		0.101
latency_sum	power		0.059
operations	inspect	succeeded	1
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

COPY public.workers (name, queues, version, started_at, seen_at) FROM stdin;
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


