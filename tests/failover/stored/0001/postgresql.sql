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
    exclusive boolean NOT NULL,
    resources json NOT NULL,
    extra_specs json NOT NULL,
    boot json,
    take_running boolean NOT NULL,
    owns_power boolean NOT NULL,
    running_since double precision,
    ready_at double precision,
    error json
);


--
-- Name: clusters; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.clusters (
    name text NOT NULL COLLATE pg_catalog."C",
    generation bigint NOT NULL,
    reconciled bigint NOT NULL,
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
    joined jsonb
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
    disrupted_by text COLLATE pg_catalog."C"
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
default	1	{"Aggregate": ["fast"], "Flavor": ["slice", "whole"], "AffinityGroup": ["apart", "by-hand"], "Policy": ["low"], "PowerLimit": ["racks"], "Node": ["plain", "r1-n1", "r2-n1", "r3-n1", "r4-n1"]}	1798175032.730282
default	2	{"MachineSet": ["db"]}	1798175032.830648
default	3	{"Machine": ["db-0", "db-1"]}	1798175033.05106
default	4	{"Node": ["r1-n1"]}	1798175034.478339
default	5	{"Node": ["r2-n1"]}	1798175034.512011
default	6	{"MachineSet": ["cache"]}	1798175034.773688
default	7	{"Machine": ["cache-0", "cache-1", "cache-2", "cache-3", "cache-4"]}	1798175034.906392
default	8	{"Machine": ["db-0"]}	1798175035.034264
default	9	{"Node": ["r3-n1"]}	1798175035.219105
default	10	{"Node": ["r3-n1"]}	1798175035.391706
default	11	{"Node": ["r4-n1"]}	1798175035.692825
late	1	{"Node": ["late"], "MachineSet": ["late"]}	1798175050.302196
\.


--
-- Data for Name: claims; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.claims (machine, node, machine_set, state, leaving, move, exclusive, resources, extra_specs, boot, take_running, owns_power, running_since, ready_at, error) FROM stdin;
db-0	r1-n1	db	running	f	\N	t	{}	{}	{"device": "pxe", "image": null, "always": false}	f	t	1798175034.538232	\N	\N
db-1	r2-n1	db	running	f	\N	t	{}	{}	{"device": "pxe", "image": null, "always": false}	f	t	1798175034.620663	\N	\N
cache-0	plain	cache	running	f	\N	f	{"cpu": 16}	{}	\N	f	f	1798175034.883448	\N	\N
cache-1	plain	cache	running	f	\N	f	{"cpu": 16}	{}	\N	f	f	1798175034.883448	\N	\N
cache-2	plain	cache	running	f	\N	f	{"cpu": 16}	{}	\N	f	f	1798175034.883448	\N	\N
cache-3	plain	cache	running	f	\N	f	{"cpu": 16}	{}	\N	f	f	1798175034.883448	\N	\N
\.


--
-- Data for Name: clusters; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.clusters (name, generation, reconciled, remediation_halt, violations) FROM stdin;
default	11	11	\N	\N
late	1	0	\N	\N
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
simulator	admin	gAAAAABrLfk4Ezldi-Zf_fdXIRb2c9ZoAe-wks-h2A3saq3KrckwVaIsOWRTToTAgQvFwit53mtAVyQuTLXxR_2-cWr4EYzwkImf8auBq_YTjp27woR9A0o=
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
Aggregate	fast	{"kind": "Aggregate", "name": "fast", "nodes": ["r1-n1", "r2-n1"], "selector": {}, "metadata": {"ssd": "true"}, "isolated": false}
Flavor	whole	{"kind": "Flavor", "name": "whole", "resources": {}, "exclusive": true, "extra_specs": {}}
Flavor	slice	{"kind": "Flavor", "name": "slice", "resources": {"cpu": 16}, "exclusive": false, "extra_specs": {}}
AffinityGroup	apart	{"kind": "AffinityGroup", "name": "apart", "cluster": "default", "policy": "anti-affinity", "topology_key": "rack", "max_per_domain": 1, "enforcing": true, "priority": 1.0, "node_rule": null}
AffinityGroup	by-hand	{"kind": "AffinityGroup", "name": "by-hand", "cluster": "default", "policy": "anti-affinity", "topology_key": "node", "max_per_domain": 1, "enforcing": true, "priority": 1.0, "node_rule": null}
Policy	low	{"kind": "Policy", "name": "low", "filters": [], "scores": [{"name": "LowestOrdinalPriority", "args": {}, "weight": 1.0}], "removal": []}
PowerLimit	racks	{"kind": "PowerLimit", "name": "racks", "topology_key": "rack", "max_starts": null, "window_seconds": 10.0, "max_watts": 9000}
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.events (number, sequence, id, type, subject, operation, data, created_at) FROM stdin;
1	1	a4b3041a-8f37-4faa-9f03-a93c2d1e45b3	rackspread.machine.placed	db-0	f632977a-b20e-488e-93da-5165c01d8834	{"machine": "db-0", "machine_set": "db", "node": "r1-n1", "affinity_groups": ["apart"], "extra_specs": {}}	1798175033.052222
2	2	37f53d99-8bb9-4208-84c6-a78342d7f5f8	rackspread.group.joined	apart	f632977a-b20e-488e-93da-5165c01d8834	{"group": "apart", "machine": "db-0"}	1798175033.052555
3	3	7295ae00-ddcf-45d5-89c5-f890fb9c0baa	rackspread.machine.placed	db-1	f632977a-b20e-488e-93da-5165c01d8834	{"machine": "db-1", "machine_set": "db", "node": "r2-n1", "affinity_groups": ["apart"], "extra_specs": {}}	1798175033.052572
4	4	ea6653ac-7ec2-4fbb-8dc2-3b0df62af7a8	rackspread.group.joined	apart	f632977a-b20e-488e-93da-5165c01d8834	{"group": "apart", "machine": "db-1"}	1798175033.052583
5	5	5e6f3b7d-973c-418e-ac2c-ea82401f5b20	rackspread.operation.succeeded	db	f632977a-b20e-488e-93da-5165c01d8834	{"id": "f632977a-b20e-488e-93da-5165c01d8834", "type": "place", "target": "db", "attempts": 1, "worker": "host:22084", "requested_by": "admin", "seconds": 0.217, "forced": false, "result": {"name": "db", "verdict": "placed", "placements": {"r1-n1": 1, "r2-n1": 1}, "pending": 0, "reason": null, "error": null}, "error": null}	1798175033.052596
6	6	fb8073b4-e9ca-4a84-890d-de9625380f1e	rackspread.node.power.changed	r1-n1	86b9d2eb-7531-4fa4-99dd-9868cca1e6cd	{"node": "r1-n1", "power": "on", "previous": "off"}	1798175034.590493
7	7	6d6f89b3-3d77-4717-bf49-8883f42cf38a	rackspread.machine.running	db-0	86b9d2eb-7531-4fa4-99dd-9868cca1e6cd	{"machine": "db-0", "machine_set": "db", "node": "r1-n1", "extra_specs": {}}	1798175034.59058
8	8	7b0fd61d-3cc1-43d1-98ca-5d02cd82a256	rackspread.operation.succeeded	r1-n1	86b9d2eb-7531-4fa4-99dd-9868cca1e6cd	{"id": "86b9d2eb-7531-4fa4-99dd-9868cca1e6cd", "type": "start", "target": "r1-n1", "attempts": 1, "worker": "host:22084", "requested_by": null, "seconds": 1.543, "forced": false, "result": {"machines": ["db-0"]}, "error": null}	1798175034.590596
9	9	2ac95c04-d3ee-4ad7-ae5f-d7ca37e28108	rackspread.node.power.changed	r2-n1	a8290b10-927c-468a-8fd0-26e2a2c43e17	{"node": "r2-n1", "power": "on", "previous": "off"}	1798175034.674428
10	10	cdf0d58a-8830-48d4-937b-c95bfcb5f549	rackspread.machine.running	db-1	a8290b10-927c-468a-8fd0-26e2a2c43e17	{"machine": "db-1", "machine_set": "db", "node": "r2-n1", "extra_specs": {}}	1798175034.674548
11	11	6898a5e6-11f9-4245-81b1-e27a6983508f	rackspread.machineset.ready	db	a8290b10-927c-468a-8fd0-26e2a2c43e17	{"machine_set": "db", "running": 2}	1798175034.674561
12	12	666f91e0-e4c4-4380-8a16-80827de3ff50	rackspread.operation.succeeded	r2-n1	a8290b10-927c-468a-8fd0-26e2a2c43e17	{"id": "a8290b10-927c-468a-8fd0-26e2a2c43e17", "type": "start", "target": "r2-n1", "attempts": 1, "worker": "host:22084", "requested_by": null, "seconds": 1.631, "forced": false, "result": {"machines": ["db-1"]}, "error": null}	1798175034.674588
13	13	b7b1abe3-d78b-4cdd-91e9-909cb656e65b	rackspread.machine.placed	cache-0	2e0dbae8-4a43-4797-98b0-b068ad5d83a3	{"machine": "cache-0", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}	1798175034.9072
14	14	7a06fb25-bd8a-426f-b9cd-a62d5455f33c	rackspread.machine.running	cache-0	2e0dbae8-4a43-4797-98b0-b068ad5d83a3	{"machine": "cache-0", "machine_set": "cache", "node": "plain", "extra_specs": {}}	1798175034.908215
15	15	079e5794-26e1-4a85-869d-54e72dd09aad	rackspread.machine.placed	cache-1	2e0dbae8-4a43-4797-98b0-b068ad5d83a3	{"machine": "cache-1", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}	1798175034.90825
16	16	5158257e-dc10-479c-b5ce-ee85efe3d4ee	rackspread.machine.running	cache-1	2e0dbae8-4a43-4797-98b0-b068ad5d83a3	{"machine": "cache-1", "machine_set": "cache", "node": "plain", "extra_specs": {}}	1798175034.908261
17	17	4a757b4e-300f-48c3-b81d-3b8b5ed675ad	rackspread.machine.placed	cache-2	2e0dbae8-4a43-4797-98b0-b068ad5d83a3	{"machine": "cache-2", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}	1798175034.908269
18	18	f6cfa0b4-2edc-477e-9547-86399ca23c76	rackspread.machine.running	cache-2	2e0dbae8-4a43-4797-98b0-b068ad5d83a3	{"machine": "cache-2", "machine_set": "cache", "node": "plain", "extra_specs": {}}	1798175034.908278
19	19	ba53b206-7de8-4f0b-ba9a-2511791fb698	rackspread.machine.placed	cache-3	2e0dbae8-4a43-4797-98b0-b068ad5d83a3	{"machine": "cache-3", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}	1798175034.908286
20	20	fda34611-ceb1-4539-8fcc-2eacd6d676ec	rackspread.machine.running	cache-3	2e0dbae8-4a43-4797-98b0-b068ad5d83a3	{"machine": "cache-3", "machine_set": "cache", "node": "plain", "extra_specs": {}}	1798175034.909335
21	21	8cc9d1a7-11a2-4fa4-938e-6bc818e1615e	rackspread.machineset.unschedulable	cache	2e0dbae8-4a43-4797-98b0-b068ad5d83a3	{"machine_set": "cache", "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}}	1798175034.909361
22	22	c80655e6-21cf-4e8f-8c55-ac875fd3f7a2	rackspread.operation.failed	cache	2e0dbae8-4a43-4797-98b0-b068ad5d83a3	{"id": "2e0dbae8-4a43-4797-98b0-b068ad5d83a3", "type": "place", "target": "cache", "attempts": 1, "worker": "host:22084", "requested_by": "admin", "seconds": 0.133, "forced": false, "result": {"name": "cache", "verdict": "partial", "placements": {"plain": 4}, "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}, "error": null}, "error": {"code": "unschedulable", "message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}}	1798175034.909372
23	23	eb2303f6-270d-4bd5-b630-b0663d33f596	rackspread.group.joined	by-hand	c57bb45a-e949-4b4b-9fda-c5cd08e0a03f	{"group": "by-hand", "machine": "db-0"}	1798175035.037117
24	24	de35dde9-eca9-467a-bea9-d515736f6e20	rackspread.operation.succeeded	by-hand	c57bb45a-e949-4b4b-9fda-c5cd08e0a03f	{"id": "c57bb45a-e949-4b4b-9fda-c5cd08e0a03f", "type": "join", "target": "by-hand", "attempts": 1, "worker": "host:22084", "requested_by": "admin", "seconds": 0.075, "forced": false, "result": {"group": "by-hand", "machine": "db-0"}, "error": null}	1798175035.037161
25	25	ddc7dee0-2224-425c-a380-464e2e2632f5	rackspread.operation.succeeded	r3-n1	aaaeaacb-e4ab-4811-9e54-3c8dfcb2af90	{"id": "aaaeaacb-e4ab-4811-9e54-3c8dfcb2af90", "type": "inspect", "target": "r3-n1", "attempts": 1, "worker": "host:22084", "requested_by": "admin", "seconds": 0.148, "forced": false, "result": {"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"]}, "error": null}	1798175035.221953
26	26	65cdc150-7024-47aa-9990-fc812b1fdc92	rackspread.node.power.changed	r3-n1	3eefdc91-3463-4e79-8251-9bc933254770	{"node": "r3-n1", "power": "on", "previous": "off"}	1798175035.469566
27	27	71d94f01-c5a5-4209-bc0a-e2b0273701fe	rackspread.operation.succeeded	r3-n1	3eefdc91-3463-4e79-8251-9bc933254770	{"id": "3eefdc91-3463-4e79-8251-9bc933254770", "type": "power", "target": "r3-n1", "attempts": 1, "worker": "host:22084", "requested_by": "admin", "seconds": 0.19, "forced": false, "result": {"node": "r3-n1", "power": "on", "fallback_used": false}, "error": null}	1798175035.469622
28	28	584c5f33-36ef-4c51-8d18-3aee5bb7226e	rackspread.node.maintenance	r4-n1	\N	{"node": "r4-n1", "maintenance": true, "reason": null}	1798175035.693407
\.


--
-- Data for Name: leases; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.leases (key, token, holder, expires_at, lost_by) FROM stdin;
node/r1-n1	1	\N	1798175040.506394	\N
node/r2-n1	1	\N	1798175040.566301	\N
node/r3-n1	2	\N	1798175041.419141	\N
cluster/default	6	\N	1798175041.923606	\N
relay	1	\N	1798175042.519774	\N
\.


--
-- Data for Name: logins; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.logins (origin, credential, attempt, refused, expires_at) FROM stdin;
\.


--
-- Data for Name: machine_sets; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.machine_sets (name, cluster, "position", spec, replicas, flavor, policy, groups, deleting, ready, suspended, remove, reason, solution) FROM stdin;
db	default	1	{"kind": "MachineSet", "name": "db", "cluster": "default", "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "spread": [], "all_or_nothing": false, "policy": "default", "boot": {"device": "pxe", "image": null, "always": false}, "metadata": {"role": "etcd"}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	2	whole	default	["apart"]	f	t	f	\N	\N	\N
cache	default	2	{"kind": "MachineSet", "name": "cache", "cluster": "default", "flavor": "slice", "selector": {"node": "plain"}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": null, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	5	slice	default	[]	f	f	f	\N	{"message": "no free node fits (of 5 nodes: 4 outside the selector; 1 with less than 16 cpu free)", "conflict": [], "rejected": {"selector": 4, "resources:cpu": 1}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain", "plain": "has too little cpu free: 0 < 16"}}	\N
late	late	3	{"kind": "MachineSet", "name": "late", "cluster": "late", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": null, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}	1	whole	default	[]	f	f	f	\N	\N	\N
\.


--
-- Data for Name: machines; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.machines (name, machine_set, cluster, stopping, joined) FROM stdin;
db-1	db	default	f	\N
cache-0	cache	default	f	\N
cache-1	cache	default	f	\N
cache-2	cache	default	f	\N
cache-3	cache	default	f	\N
cache-4	cache	default	f	\N
db-0	db	default	f	["by-hand"]
\.


--
-- Data for Name: nodes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.nodes (name, cluster, spec, labels, macs, watts, credential, bmc_origin, bmc_path, hardware, maintenance, maintenance_reason, draining, fault_code, fault_message, wanted, observed, observed_at, on_since, down_since, fenced, in_flight, in_flight_until, revision, restores, ours, boot_set, media_set, disrupted_by) FROM stdin;
plain	default	{"kind": "Node", "name": "plain", "cluster": "default", "labels": {"room": "Salle d'\\u00e9t\\u00e9"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": null}	{"room": "Salle d'été"}	[]	0	\N	\N	\N	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N
r1-n1	default	{"kind": "Node", "name": "r1-n1", "cluster": "default", "labels": {"zone": "a", "rack": "r1", "feed": "a1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:01", "52:54:01:00:00:01"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:52181/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "0712fb210603a4f206a51cd457340c06dea401388ff8fc64e5489b6d843d65db", "ciphers": null, "media_boot_target": null}}	{"feed": "a1", "rack": "r1", "zone": "a"}	["52:54:00:00:00:01", "52:54:01:00:00:01"]	450	simulator	127.0.0.1 52181	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798175034.52577	1798175034.5257628	\N	f	\N	\N	4	0	t	t	f	\N
r4-n1	default	{"kind": "Node", "name": "r4-n1", "cluster": "default", "labels": {"zone": "c", "rack": "r4", "feed": "c2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:04", "52:54:01:00:00:04"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:46391/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "0712fb210603a4f206a51cd457340c06dea401388ff8fc64e5489b6d843d65db", "ciphers": null, "media_boot_target": null}}	{"feed": "c2", "rack": "r4", "zone": "c"}	["52:54:00:00:00:04", "52:54:01:00:00:04"]	450	simulator	127.0.0.1 46391	/redfish/v1/systems/1	\N	t	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	1	0	f	f	f	\N
r2-n1	default	{"kind": "Node", "name": "r2-n1", "cluster": "default", "labels": {"zone": "a", "rack": "r2", "feed": "a2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:02", "52:54:01:00:00:02"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:45875/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "0712fb210603a4f206a51cd457340c06dea401388ff8fc64e5489b6d843d65db", "ciphers": null, "media_boot_target": null}}	{"feed": "a2", "rack": "r2", "zone": "a"}	["52:54:00:00:00:02", "52:54:01:00:00:02"]	450	simulator	127.0.0.1 45875	/redfish/v1/systems/1	\N	f	\N	f	\N	\N	on	on	1798175034.5954297	1798175034.595422	\N	f	\N	\N	4	0	t	t	f	\N
r3-n1	default	{"kind": "Node", "name": "r3-n1", "cluster": "default", "labels": {"zone": "b", "rack": "r3", "feed": "b1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:51563/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "0712fb210603a4f206a51cd457340c06dea401388ff8fc64e5489b6d843d65db", "ciphers": null, "media_boot_target": null}}	{"feed": "b1", "rack": "r3", "zone": "b"}	["52:54:00:00:00:03", "52:54:01:00:00:03"]	450	simulator	127.0.0.1 51563	/redfish/v1/systems/1	{"gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "disks": [480000000000, 480000000000], "model": "Simulated server", "serial": "SIM0000003", "cpu_cores": 32, "disk_bytes": 960000000000, "memory_mib": 262144, "cpu_sockets": 2, "cpu_threads": 64, "system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread"}	f	\N	f	\N	\N	on	on	1798175035.4481647	1798175035.448156	\N	f	\N	\N	6	0	f	f	f	\N
late	late	{"kind": "Node", "name": "late", "cluster": "late", "labels": {}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": null}	{}	[]	0	\N	\N	\N	\N	f	\N	f	\N	\N	\N	\N	\N	\N	\N	f	\N	\N	0	0	f	f	f	\N
\.


--
-- Data for Name: operations; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.operations (number, id, type, target, lane, args, parent, requested_by, routine, state, step, waiting_for, waiting_since, cancelling, attempts, worker, held, due_at, published_at, sent, result, error, created_at, finished_at) FROM stdin;
1	f632977a-b20e-488e-93da-5165c01d8834	place	db	cluster/default	{"machine_set": {"kind": "MachineSet", "name": "db", "replicas": 2, "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "boot": {"device": "pxe"}, "metadata": {"role": "etcd"}}}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:22084	f	\N	1798175032.826715	0	{"name": "db", "verdict": "placed", "placements": {"r1-n1": 1, "r2-n1": 1}, "pending": 0, "reason": null, "error": null}	\N	1798175032.826747	1798175033.043774
6	aaaeaacb-e4ab-4811-9e54-3c8dfcb2af90	inspect	r3-n1	node/r3-n1	{"node": "r3-n1"}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:22084	f	\N	1798175035.064581	0	{"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"]}	\N	1798175035.064587	1798175035.21254
2	86b9d2eb-7531-4fa4-99dd-9868cca1e6cd	start	r1-n1	node/r1-n1	{"node": "r1-n1"}	f632977a-b20e-488e-93da-5165c01d8834	\N	f	succeeded	{"requests": ["on"], "since": 1798175034.4631631, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:22084	f	\N	1798175033.028629	0	{"machines": ["db-0"]}	\N	1798175033.028634	1798175034.571135
3	a8290b10-927c-468a-8fd0-26e2a2c43e17	start	r2-n1	node/r2-n1	{"node": "r2-n1"}	f632977a-b20e-488e-93da-5165c01d8834	\N	f	succeeded	{"requests": ["on"], "since": 1798175034.49713, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:22084	f	\N	1798175033.028734	0	{"machines": ["db-1"]}	\N	1798175033.028734	1798175034.659773
4	2e0dbae8-4a43-4797-98b0-b068ad5d83a3	place	cache	cluster/default	{"machine_set": {"kind": "MachineSet", "name": "cache", "replicas": 5, "flavor": "slice", "selector": {"node": "plain"}}}	\N	admin	f	failed	\N	\N	\N	f	1	host:22084	f	\N	1798175034.768615	0	{"name": "cache", "verdict": "partial", "placements": {"plain": 4}, "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}, "error": null}	{"code": "unschedulable", "message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}	1798175034.76862	1798175034.901555
5	c57bb45a-e949-4b4b-9fda-c5cd08e0a03f	join	by-hand	cluster/default	{"group": "by-hand", "machine": "db-0"}	\N	admin	f	succeeded	\N	\N	\N	f	1	host:22084	f	\N	1798175034.954186	0	{"group": "by-hand", "machine": "db-0"}	\N	1798175034.95419	1798175035.029017
8	3eefdc91-3463-4e79-8251-9bc933254770	power	r3-n1	node/r3-n1	{"node": "r3-n1", "action": "on", "force": false, "fallback": false}	\N	admin	f	succeeded	{"requests": ["on"], "since": 1798175035.3747644, "sends": 0, "sending": true, "fell_back": false}	\N	\N	f	1	host:22084	f	\N	1798175035.271136	0	{"node": "r3-n1", "power": "on", "fallback_used": false}	\N	1798175035.27114	1798175035.461048
7	1a51d3d8-ad8e-498e-9400-9b808be4a23b	reconcile	default	cluster/default	{"cluster": "default", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:22084	f	\N	1798175035.210488	0	{"violations": 0}	\N	1798175035.210491	1798175035.508524
9	f72ba69a-6f51-4b69-8061-fc5e68c8b4ec	reconcile	default	cluster/default	{"cluster": "default", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:22084	f	\N	1798175035.511004	0	{"violations": 0}	\N	1798175035.443168	1798175035.808213
10	6dcb91e2-251a-44fd-b5a9-aefa5233e561	reconcile	default	cluster/default	{"cluster": "default", "force": false}	\N	\N	t	succeeded	\N	\N	\N	f	1	host:22084	f	\N	1798175035.809729	0	{"violations": 0}	\N	1798175035.68359	1798175035.936713
11	c2396e47-fbf8-41d2-916f-32223d6bcf23	reconcile	late	cluster/late	{"cluster": "late", "force": false}	\N	\N	t	queued	\N	\N	\N	f	0	\N	f	1798175050.284478	\N	0	\N	\N	1798175050.284584	\N
12	880670f2-0406-4a17-a1a3-51d306249d74	place	late	cluster/late	{"machine_set": {"kind": "MachineSet", "name": "late", "cluster": "late", "flavor": "whole", "replicas": 1}}	\N	admin	f	queued	\N	\N	\N	f	0	\N	f	1798175050.292716	\N	0	\N	\N	1798175050.292721	\N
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
latency_sum	start		3.174
operations	start	succeeded	2
failures	place	unschedulable	1
latency	place	0.25	2
latency_sum	place		0.35
operations	place	failed	1
latency	join	0.25	1
latency_sum	join		0.075
operations	join	succeeded	1
latency	inspect	0.25	1
latency_sum	inspect		0.148
operations	inspect	succeeded	1
latency	power	0.25	1
latency_sum	power		0.19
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


