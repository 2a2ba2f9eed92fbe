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
default	1	{"Aggregate": ["fast"], "Flavor": ["slice", "whole"], "AffinityGroup": ["apart", "by-hand"], "Policy": ["low"], "PowerLimit": ["racks"], "Node": ["plain", "r1-n1", "r2-n1", "r3-n1", "r4-n1"]}	1798219772.608637
default	2	{"MachineSet": ["db"]}	1798219772.729781
default	3	{"Machine": ["db-0", "db-1"]}	1798219772.845502
default	4	{"Node": ["r1-n1"]}	1798219773.748896
default	5	{"Node": ["r2-n1"]}	1798219773.798965
default	6	{"MachineSet": ["cache"]}	1798219774.047396
default	7	{"Machine": ["cache-0", "cache-1", "cache-2", "cache-3", "cache-4"]}	1798219774.119684
default	8	{"Machine": ["db-0"]}	1798219774.195209
default	9	{"Node": ["r3-n1"]}	1798219774.39888
default	10	{"Node": ["r3-n1"]}	1798219774.563365
default	11	{"Node": ["r4-n1"]}	1798219774.690344
late	1	{"Node": ["late"], "MachineSet": ["late"]}	1798219783.18152
\.


--
-- Data for Name: claims; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.claims (machine, node, machine_set, state, leaving, move, start, exclusive, resources, extra_specs, boot, take_running, owns_power, running_since, ready_at, stayed_at, error, returnable, hold) FROM stdin;
db-0	r1-n1	db	running	f	\N	358da743-7fe5-4372-b159-c7446e84afae	t	{}	{}	{"device":"pxe","image":null,"always":false}	f	t	1798219773.919438	\N	\N	\N	f	f
db-1	r2-n1	db	running	f	\N	89ee6d6f-6dc2-421b-8d8d-14c7a8c954d0	t	{}	{}	{"device":"pxe","image":null,"always":false}	f	t	1798219773.919438	\N	\N	\N	f	f
cache-0	plain	cache	running	f	\N	\N	f	{"cpu":16}	{}	\N	f	f	1798219774.100743	\N	\N	\N	f	f
cache-1	plain	cache	running	f	\N	\N	f	{"cpu":16}	{}	\N	f	f	1798219774.100743	\N	\N	\N	f	f
cache-2	plain	cache	running	f	\N	\N	f	{"cpu":16}	{}	\N	f	f	1798219774.100743	\N	\N	\N	f	f
cache-3	plain	cache	running	f	\N	\N	f	{"cpu":16}	{}	\N	f	f	1798219774.100743	\N	\N	\N	f	f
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
simulator	admin	gAAAAABrLqf8WBXzXAQGftnAFimRNN7OBxIwpc8TZ0CHNpm3Rg36iLgY8oceynV1H34vtQt0ViTQ3fCYR55EE-9SI_uaXW_AcmEh05k-YS5DdvQmfKVhrkc=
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
1	1	9e51e959-a298-40b4-94fa-110b43f88535	rackspread.machine.placed	db-0	cda68beb-ad3d-4b67-bb44-2a5f34237a02	{"machine":"db-0","machine_set":"db","node":"r1-n1","affinity_groups":["apart"],"extra_specs":{}}	1798219772.848587
2	2	70005901-a6a2-4cfa-aaeb-138a5934c0ea	rackspread.group.joined	apart	cda68beb-ad3d-4b67-bb44-2a5f34237a02	{"group":"apart","machine":"db-0"}	1798219772.848966
3	3	186f8de2-85ef-4b38-972e-5df49d58df9b	rackspread.machine.placed	db-1	cda68beb-ad3d-4b67-bb44-2a5f34237a02	{"machine":"db-1","machine_set":"db","node":"r2-n1","affinity_groups":["apart"],"extra_specs":{}}	1798219772.84898
4	4	51442913-5244-4184-ae35-036838084cd5	rackspread.group.joined	apart	cda68beb-ad3d-4b67-bb44-2a5f34237a02	{"group":"apart","machine":"db-1"}	1798219772.848984
5	5	b4e66dae-c010-447f-bafe-a1db7189349e	rackspread.operation.succeeded	db	cda68beb-ad3d-4b67-bb44-2a5f34237a02	{"id":"cda68beb-ad3d-4b67-bb44-2a5f34237a02","type":"place","target":"db","attempts":1,"worker":"host:19629-55b7ea","requested_by":"admin","seconds":0.109,"forced":false,"result":{"name":"db","verdict":"placed","placements":{"r1-n1":1,"r2-n1":1},"pending":0,"reason":null,"error":null},"error":null}	1798219772.848991
6	6	e4339cab-4700-46c4-ba68-32c49f2558f0	rackspread.node.power.changed	r1-n1	358da743-7fe5-4372-b159-c7446e84afae	{"node":"r1-n1","power":"on","previous":"off"}	1798219773.961435
7	7	2f926398-d90a-49d0-ac80-1ead5e46fa8d	rackspread.machine.running	db-0	358da743-7fe5-4372-b159-c7446e84afae	{"machine":"db-0","machine_set":"db","node":"r1-n1","extra_specs":{}}	1798219773.961495
8	8	b3e7ffd5-bd54-428c-af63-b0dfd382b433	rackspread.operation.succeeded	r1-n1	358da743-7fe5-4372-b159-c7446e84afae	{"id":"358da743-7fe5-4372-b159-c7446e84afae","type":"start","target":"r1-n1","attempts":1,"worker":"host:19629-55b7ea","requested_by":null,"seconds":1.094,"forced":false,"result":{"machines":["db-0"]},"error":null}	1798219773.961504
9	9	dc3b1e9b-8337-40e3-849d-e3d26ed8598a	rackspread.node.power.changed	r2-n1	89ee6d6f-6dc2-421b-8d8d-14c7a8c954d0	{"node":"r2-n1","power":"on","previous":"off"}	1798219773.961512
10	10	1328b46a-7d2f-4edf-913f-47c0fd49a931	rackspread.machine.running	db-1	89ee6d6f-6dc2-421b-8d8d-14c7a8c954d0	{"machine":"db-1","machine_set":"db","node":"r2-n1","extra_specs":{}}	1798219773.961517
11	11	8fe0904f-dc22-4a6a-bc3a-404a33e1e293	rackspread.operation.succeeded	r2-n1	89ee6d6f-6dc2-421b-8d8d-14c7a8c954d0	{"id":"89ee6d6f-6dc2-421b-8d8d-14c7a8c954d0","type":"start","target":"r2-n1","attempts":1,"worker":"host:19629-55b7ea","requested_by":null,"seconds":1.093,"forced":false,"result":{"machines":["db-1"]},"error":null}	1798219773.961522
12	12	e578d26e-8d12-4c11-a2e4-9ff8fc14b939	rackspread.machineset.ready	db	89ee6d6f-6dc2-421b-8d8d-14c7a8c954d0	{"machine_set":"db","running":2}	1798219773.961528
13	13	aeebfe84-e643-409e-bb5b-3f0c22e9ae9e	rackspread.machine.placed	cache-0	31becca1-a134-48c0-ba0e-efd8aca6fbc2	{"machine":"cache-0","machine_set":"cache","node":"plain","affinity_groups":[],"extra_specs":{}}	1798219774.120803
14	14	8d976287-884f-44a6-875b-9bd79e8efb86	rackspread.machine.running	cache-0	31becca1-a134-48c0-ba0e-efd8aca6fbc2	{"machine":"cache-0","machine_set":"cache","node":"plain","extra_specs":{}}	1798219774.120978
15	15	e9508dcd-f8c0-4a49-b6ed-02dadc9af251	rackspread.machine.placed	cache-1	31becca1-a134-48c0-ba0e-efd8aca6fbc2	{"machine":"cache-1","machine_set":"cache","node":"plain","affinity_groups":[],"extra_specs":{}}	1798219774.120989
16	16	983443ff-b1e2-47a2-b673-0022b250476f	rackspread.machine.running	cache-1	31becca1-a134-48c0-ba0e-efd8aca6fbc2	{"machine":"cache-1","machine_set":"cache","node":"plain","extra_specs":{}}	1798219774.120997
17	17	8d085b8e-7a31-4f54-a718-9a337a6f324e	rackspread.machine.placed	cache-2	31becca1-a134-48c0-ba0e-efd8aca6fbc2	{"machine":"cache-2","machine_set":"cache","node":"plain","affinity_groups":[],"extra_specs":{}}	1798219774.121003
18	18	abae5e07-1fb3-4d96-8f8d-e4e2c8015788	rackspread.machine.running	cache-2	31becca1-a134-48c0-ba0e-efd8aca6fbc2	{"machine":"cache-2","machine_set":"cache","node":"plain","extra_specs":{}}	1798219774.12101
19	19	667b5032-3b50-4f1f-bc70-8998117ae6b3	rackspread.machine.placed	cache-3	31becca1-a134-48c0-ba0e-efd8aca6fbc2	{"machine":"cache-3","machine_set":"cache","node":"plain","affinity_groups":[],"extra_specs":{}}	1798219774.121017
25	25	5db7ac92-1f6f-4152-8b8c-e88d51aa96d1	rackspread.operation.succeeded	r3-n1	9ecffc0b-2b58-43a4-b060-f7e41aa1c465	{"id": "9ecffc0b-2b58-43a4-b060-f7e41aa1c465", "type": "inspect", "target": "r3-n1", "attempts": 1, "worker": "host:19629-55b7ea", "requested_by": "admin", "seconds": 0.15, "forced": false, "result": {"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"]}, "error": null}	1798219774.401198
20	20	e33cc97e-2918-4fdf-956f-941040b6678f	rackspread.machine.running	cache-3	31becca1-a134-48c0-ba0e-efd8aca6fbc2	{"machine":"cache-3","machine_set":"cache","node":"plain","extra_specs":{}}	1798219774.121023
21	21	35ef54f8-94da-416b-80bf-17db91ce369c	rackspread.machineset.unschedulable	cache	31becca1-a134-48c0-ba0e-efd8aca6fbc2	{"machine_set":"cache","pending":1,"reason":{"message":"the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)","conflict":[],"rejected":{"selector":4},"suggestions":["add or free room for 1 more machine"],"nodes":{"r1-n1":"has node=r1-n1, and the selector wants plain","r2-n1":"has node=r2-n1, and the selector wants plain","r3-n1":"has node=r3-n1, and the selector wants plain"}}}	1798219774.121395
22	22	bba516f2-0344-45dd-ab4a-d28ea44c5b9a	rackspread.operation.failed	cache	31becca1-a134-48c0-ba0e-efd8aca6fbc2	{"id":"31becca1-a134-48c0-ba0e-efd8aca6fbc2","type":"place","target":"cache","attempts":1,"worker":"host:19629-55b7ea","requested_by":"admin","seconds":0.068,"forced":false,"result":{"name":"cache","verdict":"partial","placements":{"plain":4},"pending":1,"reason":{"message":"the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)","conflict":[],"rejected":{"selector":4},"suggestions":["add or free room for 1 more machine"],"nodes":{"r1-n1":"has node=r1-n1, and the selector wants plain","r2-n1":"has node=r2-n1, and the selector wants plain","r3-n1":"has node=r3-n1, and the selector wants plain"}},"error":null},"error":{"code":"unschedulable","message":"the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}}	1798219774.121413
23	23	bb6d2849-1552-46f7-b440-20128821ced2	rackspread.group.joined	by-hand	75eb5d7c-5c84-419c-928a-6a62c5031c92	{"group":"by-hand","machine":"db-0"}	1798219774.196004
24	24	976ccab6-dcf4-45b1-b2ab-d6f21900c741	rackspread.operation.succeeded	by-hand	75eb5d7c-5c84-419c-928a-6a62c5031c92	{"id":"75eb5d7c-5c84-419c-928a-6a62c5031c92","type":"join","target":"by-hand","attempts":1,"worker":"host:19629-55b7ea","requested_by":"admin","seconds":0.047,"forced":false,"result":{"group":"by-hand","machine":"db-0"},"error":null}	1798219774.196131
26	26	553a72df-7269-4f00-bdce-39bbe3ec10a8	rackspread.node.power.changed	r3-n1	6e8f74cd-45ff-491f-b184-a8916fa43172	{"node":"r3-n1","power":"on","previous":"off"}	1798219774.610849
27	27	ff640bd4-bacc-4ae1-a9a5-f1ad5f1b5f5e	rackspread.operation.succeeded	r3-n1	6e8f74cd-45ff-491f-b184-a8916fa43172	{"id":"6e8f74cd-45ff-491f-b184-a8916fa43172","type":"power","target":"r3-n1","attempts":1,"worker":"host:19629-55b7ea","requested_by":"admin","seconds":0.168,"forced":false,"result":{"node":"r3-n1","power":"on","fallback_used":false},"error":null}	1798219774.610918
28	28	ccef950f-61e3-4390-9844-a409e50c78af	rackspread.node.maintenance	r4-n1	\N	{"node": "r4-n1", "maintenance": true, "reason": null}	1798219774.690733
\.


--
-- Data for Name: leases; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.leases (key, token, holder, expires_at, lost_by) FROM stdin;
node/r1-n1	1	\N	1798219779.912395	\N
node/r2-n1	1	\N	1798219779.91242	\N
node/r3-n1	2	\N	1798219780.581687	\N
cluster/default	6	\N	1798219780.900858	\N
relay	1	\N	1798219781.415212	\N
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
r1-n1	default	{"kind":"Node","name":"r1-n1","cluster":"default","labels":{"zone":"a","rack":"r1","feed":"a1"},"resources":{"cpu":64,"memory_mb":262144,"disk_gb":960},"traits":[],"capabilities":{},"macs":["52:54:00:00:00:01","52:54:01:00:00:01"],"watts":450,"spare":false,"bmc":{"address":"https://127.0.0.1:60433/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":"bbc4b8d2c9823b486bf3e1779ce98989dbdeaac18bdd8a7dc9c07953fd08827a","ciphers":null,"media_boot_target":null}}	{"feed": "a1", "rack": "r1", "zone": "a"}	["52:54:00:00:00:01", "52:54:01:00:00:01"]	450	simulator	127.0.0.1 60433	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798219773.9190676	1798219773.9190676	\N	f	\N	\N	5	0	t	t	f	\N	\N	f	\N	\N	\N	f	\N	\N
r2-n1	default	{"kind":"Node","name":"r2-n1","cluster":"default","labels":{"zone":"a","rack":"r2","feed":"a2"},"resources":{"cpu":64,"memory_mb":262144,"disk_gb":960},"traits":[],"capabilities":{},"macs":["52:54:00:00:00:02","52:54:01:00:00:02"],"watts":450,"spare":false,"bmc":{"address":"https://127.0.0.1:33823/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":"bbc4b8d2c9823b486bf3e1779ce98989dbdeaac18bdd8a7dc9c07953fd08827a","ciphers":null,"media_boot_target":null}}	{"feed": "a2", "rack": "r2", "zone": "a"}	["52:54:00:00:00:02", "52:54:01:00:00:02"]	450	simulator	127.0.0.1 33823	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798219773.9210484	1798219773.9210484	\N	f	\N	\N	5	0	t	t	f	\N	\N	f	\N	\N	\N	f	\N	\N
r4-n1	default	{"kind": "Node", "name": "r4-n1", "cluster": "default", "labels": {"zone": "c", "rack": "r4", "feed": "c2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:04", "52:54:01:00:00:04"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:53447/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "bbc4b8d2c9823b486bf3e1779ce98989dbdeaac18bdd8a7dc9c07953fd08827a", "ciphers": null, "media_boot_target": null}}	{"feed": "c2", "rack": "r4", "zone": "c"}	["52:54:00:00:00:04", "52:54:01:00:00:04"]	450	simulator	127.0.0.1 53447	/redfish/v1/systems/1	\N	t	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	1	0	f	f	f	\N	\N	f	\N	\N	\N	f	[{"reason": null, "by": "admin", "since": 1798219774.655859, "source": "manifest", "selector": null}]	\N
late	late	{"kind": "Node", "name": "late", "cluster": "late", "labels": {}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": null}	{}	[]	0	\N	\N	\N	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N	\N	f	\N	\N	\N	f	\N	\N
r3-n1	default	{"kind":"Node","name":"r3-n1","cluster":"default","labels":{"zone":"b","rack":"r3","feed":"b1"},"resources":{"cpu":64,"memory_mb":262144,"disk_gb":960},"traits":[],"capabilities":{},"macs":["52:54:00:00:00:03","52:54:01:00:00:03"],"watts":450,"spare":false,"bmc":{"address":"https://127.0.0.1:38315/redfish/v1/Systems/1","credential":"simulator","driver":"redfish","auth":"auto","verify_tls":true,"ca_file":null,"fingerprint":"bbc4b8d2c9823b486bf3e1779ce98989dbdeaac18bdd8a7dc9c07953fd08827a","ciphers":null,"media_boot_target":null}}	{"feed": "b1", "rack": "r3", "zone": "b"}	["52:54:00:00:00:03", "52:54:01:00:00:03"]	450	simulator	127.0.0.1 38315	/redfish/v1/systems/1	{"gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "disks": [480000000000, 480000000000], "model": "Simulated server", "serial": "SIM0000003", "cpu_cores": 32, "disk_bytes": 960000000000, "memory_mib": 262144, "cpu_sockets": 2, "cpu_threads": 64, "system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread"}	f	\N	f	\N	\N	on	on	1798219774.596816	1798219774.596816	\N	f	\N	\N	5	0	f	f	f	\N	\N	f	\N	\N	\N	f	\N	\N
\.


--
-- Data for Name: operations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.operations (number, id, type, target, lane, args, parent, requested_by, routine, state, step, waiting_for, waiting_since, cancelling, attempts, worker, held, due_at, published_at, sent, result, error, created_at, finished_at) FROM stdin;
1	cda68beb-ad3d-4b67-bb44-2a5f34237a02	place	db	cluster/default	{"machine_set": {"kind": "MachineSet", "name": "db", "replicas": 2, "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "boot": {"device": "pxe"}, "metadata": {"role": "etcd"}}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:19629-55b7ea	f	\N	1798219772.728016	0	{"name": "db", "verdict": "placed", "placements": {"r1-n1": 1, "r2-n1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798219772.728022	1798219772.837476
5	75eb5d7c-5c84-419c-928a-6a62c5031c92	join	by-hand	cluster/default	{"group": "by-hand", "machine": "db-0"}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:19629-55b7ea	f	\N	1798219774.142857	0	{"group": "by-hand", "machine": "db-0"}	\N	1798219774.142863	1798219774.189604
2	358da743-7fe5-4372-b159-c7446e84afae	start	r1-n1	node/r1-n1	{"node":"r1-n1"}	cda68beb-ad3d-4b67-bb44-2a5f34237a02	\N	f	succeeded	{"requests":["on"],"since":1798219773.85845,"sends":0,"sending":true,"fell_back":false,"boot_ready":false}	\N	\N	f	1	host:19629-55b7ea	f	\N	1798219772.825856	0	{"machines":["db-0"]}	\N	1798219772.825851	1798219773.919438
3	89ee6d6f-6dc2-421b-8d8d-14c7a8c954d0	start	r2-n1	node/r2-n1	{"node":"r2-n1"}	cda68beb-ad3d-4b67-bb44-2a5f34237a02	\N	f	succeeded	{"requests":["on"],"since":1798219773.8587615,"sends":0,"sending":true,"fell_back":false,"boot_ready":false}	\N	\N	f	1	host:19629-55b7ea	f	\N	1798219772.82609	0	{"machines":["db-1"]}	\N	1798219772.826089	1798219773.919438
4	31becca1-a134-48c0-ba0e-efd8aca6fbc2	place	cache	cluster/default	{"machine_set": {"kind": "MachineSet", "name": "cache", "replicas": 5, "flavor": "slice", "selector": {"node": "plain"}}}	\N	admin	f	failed	\N	\N	\N	f	1	host:19629-55b7ea	f	\N	1798219774.045597	0	{"name": "cache", "verdict": "partial", "placements": {"plain": 4}, "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}, "error": null}	{"code": "unschedulable", "message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}	1798219774.045603	1798219774.113787
6	9ecffc0b-2b58-43a4-b060-f7e41aa1c465	inspect	r3-n1	node/r3-n1	{"node": "r3-n1"}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:19629-55b7ea	f	\N	1798219774.24631	0	{"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"]}	\N	1798219774.246315	1798219774.396239
9	100aa34f-bac2-4875-8b1d-dfe65c917a91	reconcile	default	cluster/default	{"cluster": "default", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:19629-55b7ea	f	\N	1798219774.579955	0	{"violations": 0}	\N	1798219774.579961	1798219774.833842
8	6e8f74cd-45ff-491f-b184-a8916fa43172	power	r3-n1	node/r3-n1	{"node": "r3-n1", "action": "on", "force": false, "fallback": false}	\N	admin	f	succeeded	{"requests": ["on"], "since": 1798219774.5541453, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}	\N	\N	f	1	host:19629-55b7ea	f	\N	1798219774.426365	0	{"node": "r3-n1", "power": "on", "fallback_used": false}	\N	1798219774.42637	1798219774.593964
7	73446dc1-e350-4aee-9fc8-6637dc924b2c	reconcile	default	cluster/default	{"cluster": "default", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:19629-55b7ea	f	\N	1798219774.395056	0	{"violations": 0}	\N	1798219774.395061	1798219774.62268
10	64d47cad-0672-493e-9fdb-481f170e5939	reconcile	default	cluster/default	{"cluster": "default", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:19629-55b7ea	f	\N	1798219774.689442	0	{"violations": 0}	\N	1798219774.689447	1798219774.904279
11	3b214f2b-683a-462f-9821-bb6bade9e8c7	reconcile	late	cluster/late	{"cluster": "late", "force": false}	\N	\N	t	queued	\N	\N	\N	f	0	\N	f	1798219783.166288	\N	0	\N	\N	1798219783.166413	\N
12	cd6e467a-7592-4d11-ac17-929331939a27	place	late	cluster/late	{"machine_set": {"kind": "MachineSet", "name": "late", "cluster": "late", "flavor": "whole", "replicas": 1}}	\N	admin	f	queued	\N	\N	\N	f	0	\N	f	1798219783.170544	\N	0	\N	\N	1798219783.170548	\N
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
operations	place	succeeded	1
latency	start	5	2
latency_sum	start		2.1870000000000003
operations	start	succeeded	2
failures	place	unschedulable	1
latency	join	0.05	1
latency	place	0.25	2
latency_sum	join		0.047
latency_sum	place		0.177
operations	join	succeeded	1
operations	place	failed	1
latency	inspect	0.25	1
latency_sum	inspect		0.15
operations	inspect	succeeded	1
latency	power	0.25	1
latency_sum	power		0.168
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

SELECT pg_catalog.setval('public.operations_number_seq', 12, true);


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


