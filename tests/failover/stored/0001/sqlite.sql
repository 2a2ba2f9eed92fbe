BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE changes (
	cluster TEXT NOT NULL, 
	generation BIGINT NOT NULL, 
	names JSON NOT NULL, 
	created_at DOUBLE NOT NULL, 
	CONSTRAINT pk_changes PRIMARY KEY (cluster, generation)
);
INSERT INTO "changes" VALUES('default',1,'{"Aggregate": ["fast"], "Flavor": ["slice", "whole"], "AffinityGroup": ["apart", "by-hand"], "Policy": ["low"], "PowerLimit": ["racks"], "Node": ["plain", "r1-n1", "r2-n1", "r3-n1", "r4-n1"]}',1.79817619267200088503e+09);
INSERT INTO "changes" VALUES('default',2,'{"MachineSet": ["db"]}',1.79817619269300246233e+09);
INSERT INTO "changes" VALUES('default',3,'{"Machine": ["db-0", "db-1"]}',1.79817619272901105882e+09);
INSERT INTO "changes" VALUES('default',4,'{"Node": ["r1-n1"]}',1.79817619299499249461e+09);
INSERT INTO "changes" VALUES('default',5,'{"Node": ["r2-n1"]}',1798176192.99801);
INSERT INTO "changes" VALUES('default',6,'{"MachineSet": ["cache"]}',1.79817619308298230164e+09);
INSERT INTO "changes" VALUES('default',7,'{"Machine": ["cache-0", "cache-1", "cache-2", "cache-3", "cache-4"]}',1.79817619311001896864e+09);
INSERT INTO "changes" VALUES('default',8,'{"Machine": ["db-0"]}',1.79817619314200425155e+09);
INSERT INTO "changes" VALUES('default',9,'{"Node": ["r3-n1"]}',1.7981761931949913502e+09);
INSERT INTO "changes" VALUES('default',10,'{"Node": ["r3-n1"]}',1.79817619324001216887e+09);
INSERT INTO "changes" VALUES('default',11,'{"Node": ["r4-n1"]}',1.7981761932600080967e+09);
INSERT INTO "changes" VALUES('late',1,'{"Node": ["late"], "MachineSet": ["late"]}',1.79817619587801837922e+09);
CREATE TABLE claims (
	machine TEXT NOT NULL, 
	node TEXT NOT NULL, 
	machine_set TEXT NOT NULL, 
	state TEXT NOT NULL, 
	leaving BOOLEAN NOT NULL, 
	move TEXT, 
	start TEXT, 
	"exclusive" BOOLEAN NOT NULL, 
	resources JSON NOT NULL, 
	extra_specs JSON NOT NULL, 
	boot JSON, 
	take_running BOOLEAN NOT NULL, 
	owns_power BOOLEAN NOT NULL, 
	running_since DOUBLE, 
	ready_at DOUBLE, 
	stayed_at DOUBLE, 
	error JSON, 
	CONSTRAINT pk_claims PRIMARY KEY (machine, node), 
	CONSTRAINT fk_claims_machine FOREIGN KEY(machine) REFERENCES machines (name), 
	CONSTRAINT fk_claims_node FOREIGN KEY(node) REFERENCES nodes (name)
);
INSERT INTO "claims" VALUES('db-0','r1-n1','db','running',0,NULL,'0ae0d77e-8152-4f2f-b322-111987bcef1a',1,'{}','{}','{"device": "pxe", "image": null, "always": false}',0,1,1.79817619300698184961e+09,NULL,NULL,NULL);
INSERT INTO "claims" VALUES('db-1','r2-n1','db','running',0,NULL,'26e3733d-65f8-4ae8-8155-859ec0a8f65b',1,'{}','{}','{"device": "pxe", "image": null, "always": false}',0,1,1.79817619301301693914e+09,NULL,NULL,NULL);
INSERT INTO "claims" VALUES('cache-0','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79817619310599565501e+09,NULL,NULL,NULL);
INSERT INTO "claims" VALUES('cache-1','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79817619310599565501e+09,NULL,NULL,NULL);
INSERT INTO "claims" VALUES('cache-2','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79817619310599565501e+09,NULL,NULL,NULL);
INSERT INTO "claims" VALUES('cache-3','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79817619310599565501e+09,NULL,NULL,NULL);
CREATE TABLE clusters (
	name TEXT NOT NULL, 
	generation BIGINT NOT NULL, 
	reconciled BIGINT NOT NULL, 
	autoscale_at DOUBLE, 
	remediation_halt TEXT, 
	violations JSON, 
	CONSTRAINT pk_clusters PRIMARY KEY (name)
);
INSERT INTO "clusters" VALUES('default',11,11,NULL,NULL,NULL);
INSERT INTO "clusters" VALUES('late',1,0,NULL,NULL,NULL);
CREATE TABLE counters (
	name TEXT NOT NULL, 
	value BIGINT NOT NULL, 
	CONSTRAINT pk_counters PRIMARY KEY (name)
);
INSERT INTO "counters" VALUES('events_numbered',28);
INSERT INTO "counters" VALUES('events_published',28);
CREATE TABLE credentials (
	name TEXT NOT NULL, 
	username TEXT NOT NULL, 
	secret TEXT, 
	CONSTRAINT pk_credentials PRIMARY KEY (name)
);
INSERT INTO "credentials" VALUES('simulator','admin','gAAAAABrLf3AH01JAG1mlQbNQF7zefW-dd1nN9923NalVprREIsJ-jYw-NeU_2oVm5-2kiWy-wUdZI5E9BiKmRCuzrLcwF9Ubcq802CySZODfI-Z8ZYnksU=');
CREATE TABLE dead_letters (
	id INTEGER NOT NULL, 
	task TEXT, 
	task_id TEXT, 
	queue TEXT, 
	reason TEXT, 
	body TEXT NOT NULL, 
	received_at DOUBLE NOT NULL, 
	CONSTRAINT pk_dead_letters PRIMARY KEY (id)
);
CREATE TABLE definitions (
	kind TEXT NOT NULL, 
	name TEXT NOT NULL, 
	spec JSON NOT NULL, 
	CONSTRAINT pk_definitions PRIMARY KEY (kind, name)
);
INSERT INTO "definitions" VALUES('Aggregate','fast','{"kind": "Aggregate", "name": "fast", "nodes": ["r1-n1", "r2-n1"], "selector": {}, "metadata": {"ssd": "true"}, "isolated": false}');
INSERT INTO "definitions" VALUES('Flavor','whole','{"kind": "Flavor", "name": "whole", "resources": {}, "exclusive": true, "extra_specs": {}}');
INSERT INTO "definitions" VALUES('Flavor','slice','{"kind": "Flavor", "name": "slice", "resources": {"cpu": 16}, "exclusive": false, "extra_specs": {}}');
INSERT INTO "definitions" VALUES('AffinityGroup','apart','{"kind": "AffinityGroup", "name": "apart", "cluster": "default", "policy": "anti-affinity", "topology_key": "rack", "max_per_domain": 1, "enforcing": true, "priority": 1.0, "node_rule": null}');
INSERT INTO "definitions" VALUES('AffinityGroup','by-hand','{"kind": "AffinityGroup", "name": "by-hand", "cluster": "default", "policy": "anti-affinity", "topology_key": "node", "max_per_domain": 1, "enforcing": true, "priority": 1.0, "node_rule": null}');
INSERT INTO "definitions" VALUES('Policy','low','{"kind": "Policy", "name": "low", "filters": [], "scores": [{"name": "LowestOrdinalPriority", "args": {}, "weight": 1.0}], "removal": []}');
INSERT INTO "definitions" VALUES('PowerLimit','racks','{"kind": "PowerLimit", "name": "racks", "topology_key": "rack", "max_starts": null, "window_seconds": 10.0, "max_watts": 9000}');
CREATE TABLE events (
	number INTEGER NOT NULL, 
	sequence BIGINT, 
	id TEXT NOT NULL, 
	type TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	operation TEXT, 
	data JSON NOT NULL, 
	created_at DOUBLE NOT NULL, 
	CONSTRAINT pk_events PRIMARY KEY (number), 
	CONSTRAINT uq_events_sequence UNIQUE (sequence)
);
INSERT INTO "events" VALUES(1,1,'aca683c9-2982-47b6-a459-cc628439511b','rackspread.machine.placed','db-0','3dcc8204-5956-4cd9-aede-a903ad349db5','{"machine": "db-0", "machine_set": "db", "node": "r1-n1", "affinity_groups": ["apart"], "extra_specs": {}}',1.79817619273001694677e+09);
INSERT INTO "events" VALUES(2,2,'7e8d4aff-a2b2-4d10-b8a7-243dcbe13d98','rackspread.group.joined','apart','3dcc8204-5956-4cd9-aede-a903ad349db5','{"group": "apart", "machine": "db-0"}',1.79817619273001694677e+09);
INSERT INTO "events" VALUES(3,3,'13ffa52d-e2bb-4f7d-97f4-e561e244406d','rackspread.machine.placed','db-1','3dcc8204-5956-4cd9-aede-a903ad349db5','{"machine": "db-1", "machine_set": "db", "node": "r2-n1", "affinity_groups": ["apart"], "extra_specs": {}}',1.79817619273001694677e+09);
INSERT INTO "events" VALUES(4,4,'b63048ad-b696-4390-9a5a-e8915045ac2e','rackspread.group.joined','apart','3dcc8204-5956-4cd9-aede-a903ad349db5','{"group": "apart", "machine": "db-1"}',1.79817619273001694677e+09);
INSERT INTO "events" VALUES(5,5,'a58b307c-15ca-4b52-be98-183893a9cbaf','rackspread.operation.succeeded','db','3dcc8204-5956-4cd9-aede-a903ad349db5','{"id": "3dcc8204-5956-4cd9-aede-a903ad349db5", "type": "place", "target": "db", "attempts": 1, "worker": "host:1183", "requested_by": "admin", "seconds": 0.034, "forced": false, "result": {"name": "db", "verdict": "placed", "placements": {"r1-n1": 1, "r2-n1": 1}, "pending": 0, "reason": null, "error": null}, "error": null}',1.79817619273001694677e+09);
INSERT INTO "events" VALUES(6,6,'1fb27411-8646-417e-a50f-70b53d96356d','rackspread.node.power.changed','r1-n1','0ae0d77e-8152-4f2f-b322-111987bcef1a','{"node": "r1-n1", "power": "on", "previous": "off"}',1.79817619300999927524e+09);
INSERT INTO "events" VALUES(7,7,'ccded691-fd39-484d-bcce-5f3c26123620','rackspread.machine.running','db-0','0ae0d77e-8152-4f2f-b322-111987bcef1a','{"machine": "db-0", "machine_set": "db", "node": "r1-n1", "extra_specs": {}}',1.79817619300999927524e+09);
INSERT INTO "events" VALUES(8,8,'08ca1d5a-436f-48ea-ada9-32781e73b238','rackspread.operation.succeeded','r1-n1','0ae0d77e-8152-4f2f-b322-111987bcef1a','{"id": "0ae0d77e-8152-4f2f-b322-111987bcef1a", "type": "start", "target": "r1-n1", "attempts": 1, "worker": "host:1183", "requested_by": null, "seconds": 0.284, "forced": false, "result": {"machines": ["db-0"]}, "error": null}',1.79817619300999927524e+09);
INSERT INTO "events" VALUES(9,9,'6c198e6c-d299-4919-a512-0638153534ab','rackspread.node.power.changed','r2-n1','26e3733d-65f8-4ae8-8155-859ec0a8f65b','{"node": "r2-n1", "power": "on", "previous": "off"}',1.79817619301398253436e+09);
INSERT INTO "events" VALUES(10,10,'2fd55077-70f7-4ce1-ad7b-7e2c4b669dfb','rackspread.machine.running','db-1','26e3733d-65f8-4ae8-8155-859ec0a8f65b','{"machine": "db-1", "machine_set": "db", "node": "r2-n1", "extra_specs": {}}',1.79817619301498842236e+09);
INSERT INTO "events" VALUES(11,11,'40cad402-a252-4f63-9c68-361d6a9def47','rackspread.machineset.ready','db','26e3733d-65f8-4ae8-8155-859ec0a8f65b','{"machine_set": "db", "running": 2}',1.79817619301498842236e+09);
INSERT INTO "events" VALUES(12,12,'ab296413-98a4-4780-a290-37e9c514b5ed','rackspread.operation.succeeded','r2-n1','26e3733d-65f8-4ae8-8155-859ec0a8f65b','{"id": "26e3733d-65f8-4ae8-8155-859ec0a8f65b", "type": "start", "target": "r2-n1", "attempts": 1, "worker": "host:1183", "requested_by": null, "seconds": 0.29, "forced": false, "result": {"machines": ["db-1"]}, "error": null}',1.79817619301498842236e+09);
INSERT INTO "events" VALUES(13,13,'36d761cd-9ac9-44a6-9150-b8d0ab9e01ce','rackspread.machine.placed','cache-0','9e971725-6317-458d-9f09-a49efbdc8bca','{"machine": "cache-0", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79817619311001896864e+09);
INSERT INTO "events" VALUES(14,14,'899102e4-90a7-4865-b3e4-3748e8f34fa9','rackspread.machine.running','cache-0','9e971725-6317-458d-9f09-a49efbdc8bca','{"machine": "cache-0", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79817619311001896864e+09);
INSERT INTO "events" VALUES(15,15,'76dbb2b8-982c-4e08-8275-d51171161393','rackspread.machine.placed','cache-1','9e971725-6317-458d-9f09-a49efbdc8bca','{"machine": "cache-1", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79817619311001896864e+09);
INSERT INTO "events" VALUES(16,16,'3db61f70-8dbc-4d6a-be86-12952aaefb9c','rackspread.machine.running','cache-1','9e971725-6317-458d-9f09-a49efbdc8bca','{"machine": "cache-1", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79817619311001896864e+09);
INSERT INTO "events" VALUES(17,17,'d2f1e9cd-c744-4a57-92fe-bf91595daf54','rackspread.machine.placed','cache-2','9e971725-6317-458d-9f09-a49efbdc8bca','{"machine": "cache-2", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79817619311001896864e+09);
INSERT INTO "events" VALUES(18,18,'d6d45c10-3627-4714-b288-cf0585ae1ee1','rackspread.machine.running','cache-2','9e971725-6317-458d-9f09-a49efbdc8bca','{"machine": "cache-2", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79817619311001896864e+09);
INSERT INTO "events" VALUES(19,19,'421d358a-a6b1-44e7-bf84-c2e4cb36c7c6','rackspread.machine.placed','cache-3','9e971725-6317-458d-9f09-a49efbdc8bca','{"machine": "cache-3", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79817619311001896864e+09);
INSERT INTO "events" VALUES(20,20,'e099cde9-cc62-4eca-a832-6a4f1a34de2e','rackspread.machine.running','cache-3','9e971725-6317-458d-9f09-a49efbdc8bca','{"machine": "cache-3", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79817619311001896864e+09);
INSERT INTO "events" VALUES(21,21,'6e0bc2d0-e5f4-4144-a573-c56cf6c116af','rackspread.machineset.unschedulable','cache','9e971725-6317-458d-9f09-a49efbdc8bca','{"machine_set": "cache", "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}}',1.79817619311001896864e+09);
INSERT INTO "events" VALUES(22,22,'6ddc66f3-0cbd-47bb-ad33-d423769ed731','rackspread.operation.failed','cache','9e971725-6317-458d-9f09-a49efbdc8bca','{"id": "9e971725-6317-458d-9f09-a49efbdc8bca", "type": "place", "target": "cache", "attempts": 1, "worker": "host:1183", "requested_by": "admin", "seconds": 0.026, "forced": false, "result": {"name": "cache", "verdict": "partial", "placements": {"plain": 4}, "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}, "error": null}, "error": {"code": "unschedulable", "message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}}',1.79817619311001896864e+09);
INSERT INTO "events" VALUES(23,23,'e49cdbd1-d39f-403e-9ba9-0e5978f05b46','rackspread.group.joined','by-hand','d2464325-202e-4d24-984f-c8d01fd14e13','{"group": "by-hand", "machine": "db-0"}',1.79817619314200425155e+09);
INSERT INTO "events" VALUES(24,24,'47cee60a-9905-4ba8-8679-b4367d33e4b3','rackspread.operation.succeeded','by-hand','d2464325-202e-4d24-984f-c8d01fd14e13','{"id": "d2464325-202e-4d24-984f-c8d01fd14e13", "type": "join", "target": "by-hand", "attempts": 1, "worker": "host:1183", "requested_by": "admin", "seconds": 0.018, "forced": false, "result": {"group": "by-hand", "machine": "db-0"}, "error": null}',1.79817619314200425155e+09);
INSERT INTO "events" VALUES(25,25,'e2a43057-3a69-419a-bc76-c9c094ded361','rackspread.operation.succeeded','r3-n1','58c1df23-a094-4b9d-bd14-3673e265aef1','{"id": "58c1df23-a094-4b9d-bd14-3673e265aef1", "type": "inspect", "target": "r3-n1", "attempts": 1, "worker": "host:1183", "requested_by": "admin", "seconds": 0.043, "forced": false, "result": {"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"]}, "error": null}',1.7981761931949913502e+09);
INSERT INTO "events" VALUES(26,26,'5464417e-4b75-41bc-968a-b764fa82e582','rackspread.node.power.changed','r3-n1','37ea84a5-9f49-433b-85a2-54d3c1b2328f','{"node": "r3-n1", "power": "on", "previous": "off"}',1.79817619324600696563e+09);
INSERT INTO "events" VALUES(27,27,'1b10a32f-975f-44bc-a4d0-b898bbf45e02','rackspread.operation.succeeded','r3-n1','37ea84a5-9f49-433b-85a2-54d3c1b2328f','{"id": "37ea84a5-9f49-433b-85a2-54d3c1b2328f", "type": "power", "target": "r3-n1", "attempts": 1, "worker": "host:1183", "requested_by": "admin", "seconds": 0.038, "forced": false, "result": {"node": "r3-n1", "power": "on", "fallback_used": false}, "error": null}',1.79817619324701285362e+09);
INSERT INTO "events" VALUES(28,28,'ee18b1f1-ae44-4f03-9b2b-633279947703','rackspread.node.maintenance','r4-n1',NULL,'{"node": "r4-n1", "maintenance": true, "reason": null}',1.7981761932600080967e+09);
CREATE TABLE leases (
	"key" TEXT NOT NULL, 
	token BIGINT NOT NULL, 
	holder TEXT, 
	expires_at DOUBLE NOT NULL, 
	lost_by TEXT, 
	CONSTRAINT pk_leases PRIMARY KEY ("key")
);
INSERT INTO "leases" VALUES('relay',1,NULL,1.7981761995230121612e+09,NULL);
INSERT INTO "leases" VALUES('cluster/default',5,NULL,1.79817619928000402449e+09,NULL);
INSERT INTO "leases" VALUES('node/r2-n1',1,NULL,1.7981761990120110512e+09,NULL);
INSERT INTO "leases" VALUES('node/r1-n1',1,NULL,1.79817619900400471688e+09,NULL);
INSERT INTO "leases" VALUES('node/r3-n1',2,NULL,1.79817619924399518969e+09,NULL);
CREATE TABLE logins (
	origin TEXT NOT NULL, 
	credential TEXT NOT NULL, 
	attempt TEXT NOT NULL, 
	refused BOOLEAN NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	CONSTRAINT pk_logins PRIMARY KEY (origin, credential)
);
CREATE TABLE machine_sets (
	name TEXT NOT NULL, 
	cluster TEXT NOT NULL, 
	position BIGINT NOT NULL, 
	spec JSON NOT NULL, 
	replicas INTEGER NOT NULL, 
	flavor TEXT NOT NULL, 
	policy TEXT NOT NULL, 
	groups JSON NOT NULL, 
	deleting BOOLEAN NOT NULL, 
	ready BOOLEAN NOT NULL, 
	suspended BOOLEAN NOT NULL, 
	remove JSON, 
	reason JSON, 
	solution JSON, 
	CONSTRAINT pk_machine_sets PRIMARY KEY (name)
);
INSERT INTO "machine_sets" VALUES('db','default',1,'{"kind": "MachineSet", "name": "db", "cluster": "default", "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "spread": [], "all_or_nothing": false, "policy": "default", "boot": {"device": "pxe", "image": null, "always": false}, "metadata": {"role": "etcd"}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}',2,'whole','default','["apart"]',0,1,0,NULL,NULL,NULL);
INSERT INTO "machine_sets" VALUES('cache','default',2,'{"kind": "MachineSet", "name": "cache", "cluster": "default", "flavor": "slice", "selector": {"node": "plain"}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": null, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}',5,'slice','default','[]',0,0,0,NULL,'{"message": "no free node fits (of 5 nodes: 4 outside the selector; 1 with less than 16 cpu free)", "conflict": [], "rejected": {"selector": 4, "resources:cpu": 1}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain", "plain": "has too little cpu free: 0 < 16"}}',NULL);
INSERT INTO "machine_sets" VALUES('late','late',3,'{"kind": "MachineSet", "name": "late", "cluster": "late", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": null, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false}',1,'whole','default','[]',0,0,0,NULL,NULL,NULL);
CREATE TABLE machines (
	name TEXT NOT NULL, 
	machine_set TEXT NOT NULL, 
	cluster TEXT NOT NULL, 
	stopping BOOLEAN NOT NULL, 
	failed_starts INTEGER NOT NULL, 
	joined JSON, 
	CONSTRAINT pk_machines PRIMARY KEY (name), 
	CONSTRAINT fk_machines_machine_set FOREIGN KEY(machine_set) REFERENCES machine_sets (name)
);
INSERT INTO "machines" VALUES('db-0','db','default',0,0,'["by-hand"]');
INSERT INTO "machines" VALUES('db-1','db','default',0,0,NULL);
INSERT INTO "machines" VALUES('cache-0','cache','default',0,0,NULL);
INSERT INTO "machines" VALUES('cache-1','cache','default',0,0,NULL);
INSERT INTO "machines" VALUES('cache-2','cache','default',0,0,NULL);
INSERT INTO "machines" VALUES('cache-3','cache','default',0,0,NULL);
INSERT INTO "machines" VALUES('cache-4','cache','default',0,0,NULL);
CREATE TABLE node_groups (
	name TEXT NOT NULL, 
	cluster TEXT NOT NULL, 
	spec JSON NOT NULL, 
	target_size INTEGER NOT NULL, 
	reason TEXT, 
	auto_provisioned BOOLEAN NOT NULL, 
	shape JSON, 
	upcoming BOOLEAN NOT NULL, 
	creation TEXT, 
	failures INTEGER NOT NULL, 
	failed_at DOUBLE, 
	backoff_cause TEXT, 
	backoff_until DOUBLE, 
	CONSTRAINT pk_node_groups PRIMARY KEY (name)
);
CREATE TABLE nodes (
	name TEXT NOT NULL, 
	cluster TEXT NOT NULL, 
	spec JSON NOT NULL, 
	labels JSON NOT NULL, 
	macs JSON NOT NULL, 
	watts INTEGER NOT NULL, 
	credential TEXT, 
	bmc_origin TEXT, 
	bmc_path TEXT, 
	hardware JSON, 
	maintenance BOOLEAN NOT NULL, 
	maintenance_reason TEXT, 
	draining BOOLEAN NOT NULL, 
	fault_code TEXT, 
	fault_message TEXT, 
	wanted TEXT, 
	observed TEXT, 
	observed_at DOUBLE, 
	on_since DOUBLE, 
	down_since DOUBLE, 
	fenced BOOLEAN NOT NULL, 
	in_flight TEXT, 
	in_flight_until DOUBLE, 
	revision BIGINT NOT NULL, 
	restores INTEGER NOT NULL, 
	ours BOOLEAN NOT NULL, 
	boot_set BOOLEAN NOT NULL, 
	media_set BOOLEAN NOT NULL, 
	disrupted_by TEXT, 
	node_group TEXT, 
	closed BOOLEAN NOT NULL, 
	idle_since DOUBLE, 
	spared_by TEXT, 
	spared_at DOUBLE, 
	CONSTRAINT pk_nodes PRIMARY KEY (name), 
	CONSTRAINT fk_nodes_credential FOREIGN KEY(credential) REFERENCES credentials (name), 
	CONSTRAINT uq_nodes_bmc_origin_bmc_path UNIQUE (bmc_origin, bmc_path)
);
INSERT INTO "nodes" VALUES('r1-n1','default','{"kind": "Node", "name": "r1-n1", "cluster": "default", "labels": {"zone": "a", "rack": "r1", "feed": "a1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:01", "52:54:01:00:00:01"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:37437/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "c51cda62a986490258f9875ad69966394d138307b5beb634180ecf7c6e205fcf", "ciphers": null, "media_boot_target": null}}','{"zone": "a", "rack": "r1", "feed": "a1"}','["52:54:00:00:00:01", "52:54:01:00:00:01"]',450,'simulator','127.0.0.1 37437','/redfish/v1/systems/1',NULL,0,NULL,0,NULL,NULL,'on','on',1.79817619300421571736e+09,1798176193.00421,NULL,0,NULL,NULL,4,0,1,1,0,NULL,NULL,0,NULL,NULL,NULL);
INSERT INTO "nodes" VALUES('r2-n1','default','{"kind": "Node", "name": "r2-n1", "cluster": "default", "labels": {"zone": "a", "rack": "r2", "feed": "a2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:02", "52:54:01:00:00:02"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:52061/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "c51cda62a986490258f9875ad69966394d138307b5beb634180ecf7c6e205fcf", "ciphers": null, "media_boot_target": null}}','{"zone": "a", "rack": "r2", "feed": "a2"}','["52:54:00:00:00:02", "52:54:01:00:00:02"]',450,'simulator','127.0.0.1 52061','/redfish/v1/systems/1',NULL,0,NULL,0,NULL,NULL,'on','on',1.7981761930120978355e+09,1.79817619301209115985e+09,NULL,0,NULL,NULL,4,0,1,1,0,NULL,NULL,0,NULL,NULL,NULL);
INSERT INTO "nodes" VALUES('r3-n1','default','{"kind": "Node", "name": "r3-n1", "cluster": "default", "labels": {"zone": "b", "rack": "r3", "feed": "b1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:56815/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "c51cda62a986490258f9875ad69966394d138307b5beb634180ecf7c6e205fcf", "ciphers": null, "media_boot_target": null}}','{"zone": "b", "rack": "r3", "feed": "b1"}','["52:54:00:00:00:03", "52:54:01:00:00:03"]',450,'simulator','127.0.0.1 56815','/redfish/v1/systems/1','{"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"]}',0,NULL,0,NULL,NULL,'on','on',1.79817619324437403681e+09,1.7981761932443666458e+09,NULL,0,NULL,NULL,6,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL);
INSERT INTO "nodes" VALUES('r4-n1','default','{"kind": "Node", "name": "r4-n1", "cluster": "default", "labels": {"zone": "c", "rack": "r4", "feed": "c2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:04", "52:54:01:00:00:04"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:46551/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "c51cda62a986490258f9875ad69966394d138307b5beb634180ecf7c6e205fcf", "ciphers": null, "media_boot_target": null}}','{"zone": "c", "rack": "r4", "feed": "c2"}','["52:54:00:00:00:04", "52:54:01:00:00:04"]',450,'simulator','127.0.0.1 46551','/redfish/v1/systems/1',NULL,1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,1,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL);
INSERT INTO "nodes" VALUES('plain','default','{"kind": "Node", "name": "plain", "cluster": "default", "labels": {"room": "Salle d''\u00e9t\u00e9"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": null}','{"room": "Salle d''\u00e9t\u00e9"}','[]',0,NULL,NULL,NULL,NULL,0,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL);
INSERT INTO "nodes" VALUES('late','late','{"kind": "Node", "name": "late", "cluster": "late", "labels": {}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": null}','{}','[]',0,NULL,NULL,NULL,NULL,0,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL);
CREATE TABLE operations (
	number INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	type TEXT NOT NULL, 
	target TEXT NOT NULL, 
	lane TEXT NOT NULL, 
	args JSON NOT NULL, 
	parent TEXT, 
	requested_by TEXT, 
	routine BOOLEAN NOT NULL, 
	state TEXT NOT NULL, 
	step JSON, 
	waiting_for TEXT, 
	waiting_since DOUBLE, 
	cancelling BOOLEAN NOT NULL, 
	attempts INTEGER NOT NULL, 
	worker TEXT, 
	held BOOLEAN NOT NULL, 
	due_at DOUBLE, 
	published_at DOUBLE, 
	sent INTEGER NOT NULL, 
	result JSON, 
	error JSON, 
	created_at DOUBLE NOT NULL, 
	finished_at DOUBLE, 
	CONSTRAINT pk_operations PRIMARY KEY (number), 
	CONSTRAINT uq_operations_id UNIQUE (id)
);
INSERT INTO "operations" VALUES(1,'3dcc8204-5956-4cd9-aede-a903ad349db5','place','db','cluster/default','{"machine_set": {"kind": "MachineSet", "name": "db", "replicas": 2, "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "boot": {"device": "pxe"}, "metadata": {"role": "etcd"}}}',NULL,'admin',0,'succeeded',NULL,NULL,NULL,0,1,'host:1183',0,NULL,1.79817619269300246233e+09,0,'{"name": "db", "verdict": "placed", "placements": {"r1-n1": 1, "r2-n1": 1}, "pending": 0, "reason": null, "error": null}',NULL,1.79817619269300246233e+09,1.79817619272699952132e+09);
INSERT INTO "operations" VALUES(2,'0ae0d77e-8152-4f2f-b322-111987bcef1a','start','r1-n1','node/r1-n1','{"node": "r1-n1"}','3dcc8204-5956-4cd9-aede-a903ad349db5',NULL,0,'succeeded','{"requests": ["on"], "since": 1798176192.9937706, "sends": 0, "sending": true, "fell_back": false}',NULL,NULL,0,1,'host:1183',0,NULL,1.79817619272398209568e+09,0,'{"machines": ["db-0"]}',NULL,1.79817619272398209568e+09,1.7981761930079877376e+09);
INSERT INTO "operations" VALUES(3,'26e3733d-65f8-4ae8-8155-859ec0a8f65b','start','r2-n1','node/r2-n1','{"node": "r2-n1"}','3dcc8204-5956-4cd9-aede-a903ad349db5',NULL,0,'succeeded','{"requests": ["on"], "since": 1798176192.9974644, "sends": 0, "sending": true, "fell_back": false}',NULL,NULL,0,1,'host:1183',0,NULL,1.79817619272398209568e+09,0,'{"machines": ["db-1"]}',NULL,1.79817619272398209568e+09,1.79817619301398253436e+09);
INSERT INTO "operations" VALUES(4,'9e971725-6317-458d-9f09-a49efbdc8bca','place','cache','cluster/default','{"machine_set": {"kind": "MachineSet", "name": "cache", "replicas": 5, "flavor": "slice", "selector": {"node": "plain"}}}',NULL,'admin',0,'failed',NULL,NULL,NULL,0,1,'host:1183',0,NULL,1.79817619308298230164e+09,0,'{"name": "cache", "verdict": "partial", "placements": {"plain": 4}, "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}, "error": null}','{"code": "unschedulable", "message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}',1.79817619308298230164e+09,1.79817619310901308064e+09);
INSERT INTO "operations" VALUES(5,'d2464325-202e-4d24-984f-c8d01fd14e13','join','by-hand','cluster/default','{"group": "by-hand", "machine": "db-0"}',NULL,'admin',0,'succeeded',NULL,NULL,NULL,0,1,'host:1183',0,NULL,1798176193.12402,0,'{"group": "by-hand", "machine": "db-0"}',NULL,1798176193.12402,1.79817619314200425155e+09);
INSERT INTO "operations" VALUES(6,'58c1df23-a094-4b9d-bd14-3673e265aef1','inspect','r3-n1','node/r3-n1','{"node": "r3-n1"}',NULL,'admin',0,'succeeded',NULL,NULL,NULL,0,1,'host:1183',0,NULL,1.79817619315198206904e+09,0,'{"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"]}',NULL,1.79817619315198206904e+09,1.7981761931949913502e+09);
INSERT INTO "operations" VALUES(7,'204934a8-193b-43f7-8761-20cf43e9da83','reconcile','default','cluster/default','{"cluster": "default", "force": false}',NULL,NULL,1,'succeeded',NULL,NULL,NULL,0,1,'host:1183',0,NULL,1.7981761931939854622e+09,0,'{"violations": 0}',NULL,1.7981761931939854622e+09,1.7981761932340173722e+09);
INSERT INTO "operations" VALUES(8,'37ea84a5-9f49-433b-85a2-54d3c1b2328f','power','r3-n1','node/r3-n1','{"node": "r3-n1", "action": "on", "force": false, "fallback": false}',NULL,'admin',0,'succeeded','{"requests": ["on"], "since": 1798176193.2385206, "sends": 0, "sending": true, "fell_back": false}',NULL,NULL,0,1,'host:1183',0,NULL,1.79817619320798659319e+09,0,'{"node": "r3-n1", "power": "on", "fallback_used": false}',NULL,1.79817619320798659319e+09,1.79817619324600696563e+09);
INSERT INTO "operations" VALUES(9,'ba102eb1-187a-4793-a193-c957c4b329b4','reconcile','default','cluster/default','{"cluster": "default", "force": false}',NULL,NULL,1,'succeeded',NULL,NULL,NULL,0,1,'host:1183',0,NULL,1.79817619325900220875e+09,0,'{"violations": 0}',NULL,1.79817619325900220875e+09,1.79817619328100967404e+09);
INSERT INTO "operations" VALUES(10,'e64efec5-eb00-4df5-8636-47de0c2fcc8d','reconcile','late','cluster/late','{"cluster": "late", "force": false}',NULL,NULL,1,'queued',NULL,NULL,NULL,0,0,NULL,0,1.79817619587500095363e+09,NULL,0,NULL,NULL,1.79817619587500095363e+09,NULL);
INSERT INTO "operations" VALUES(11,'6330d9a5-e2ef-47b7-b48b-d920bee96f4f','place','late','cluster/late','{"machine_set": {"kind": "MachineSet", "name": "late", "cluster": "late", "flavor": "whole", "replicas": 1}}',NULL,'admin',0,'queued',NULL,NULL,NULL,0,0,NULL,0,1.79817619587701272966e+09,NULL,0,NULL,NULL,1.79817619587701272966e+09,NULL);
CREATE TABLE power_starts (
	number INTEGER NOT NULL, 
	domain TEXT NOT NULL, 
	node TEXT NOT NULL, 
	started_at DOUBLE NOT NULL, 
	CONSTRAINT pk_power_starts PRIMARY KEY (number)
);
CREATE TABLE replies (
	"key" TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	status INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	CONSTRAINT pk_replies PRIMARY KEY ("key")
);
CREATE TABLE savings (
	node_group TEXT NOT NULL, 
	node_seconds DOUBLE NOT NULL, 
	watt_seconds DOUBLE NOT NULL, 
	CONSTRAINT pk_savings PRIMARY KEY (node_group)
);
CREATE TABLE schedules (
	name TEXT NOT NULL, 
	last_slot_at DOUBLE NOT NULL, 
	CONSTRAINT pk_schedules PRIMARY KEY (name)
);
CREATE TABLE tallies (
	name TEXT NOT NULL, 
	first TEXT NOT NULL, 
	second TEXT NOT NULL, 
	value DOUBLE NOT NULL, 
	CONSTRAINT pk_tallies PRIMARY KEY (name, first, second)
);
INSERT INTO "tallies" VALUES('latency','place','0.05',2.0);
INSERT INTO "tallies" VALUES('latency_sum','place','',0.06);
INSERT INTO "tallies" VALUES('operations','place','succeeded',1.0);
INSERT INTO "tallies" VALUES('latency','start','1',2.0);
INSERT INTO "tallies" VALUES('latency_sum','start','',0.574);
INSERT INTO "tallies" VALUES('operations','start','succeeded',2.0);
INSERT INTO "tallies" VALUES('failures','place','unschedulable',1.0);
INSERT INTO "tallies" VALUES('operations','place','failed',1.0);
INSERT INTO "tallies" VALUES('latency','join','0.05',1.0);
INSERT INTO "tallies" VALUES('latency_sum','join','',0.018);
INSERT INTO "tallies" VALUES('operations','join','succeeded',1.0);
INSERT INTO "tallies" VALUES('latency','inspect','0.05',1.0);
INSERT INTO "tallies" VALUES('latency_sum','inspect','',0.043);
INSERT INTO "tallies" VALUES('operations','inspect','succeeded',1.0);
INSERT INTO "tallies" VALUES('latency','power','0.05',1.0);
INSERT INTO "tallies" VALUES('latency_sum','power','',0.038);
INSERT INTO "tallies" VALUES('operations','power','succeeded',1.0);
CREATE TABLE tokens (
	name TEXT NOT NULL, 
	role TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	revoked_at DOUBLE, 
	CONSTRAINT pk_tokens PRIMARY KEY (name), 
	CONSTRAINT uq_tokens_digest UNIQUE (digest)
);
CREATE TABLE usage (
	node TEXT NOT NULL, 
	resource TEXT NOT NULL, 
	used BIGINT NOT NULL, 
	capacity BIGINT NOT NULL, 
	CONSTRAINT pk_usage PRIMARY KEY (node, resource), 
	CONSTRAINT not_over_committed CHECK (used >= 0 AND used <= capacity), 
	CONSTRAINT fk_usage_node FOREIGN KEY(node) REFERENCES nodes (name) ON DELETE CASCADE
);
INSERT INTO "usage" VALUES('r1-n1','',1099511627776,1099511627776);
INSERT INTO "usage" VALUES('r2-n1','',1099511627776,1099511627776);
INSERT INTO "usage" VALUES('plain','cpu',64,64);
INSERT INTO "usage" VALUES('plain','',4,1099511627776);
CREATE TABLE workers (
	name TEXT NOT NULL, 
	queues JSON NOT NULL, 
	version TEXT NOT NULL, 
	started_at DOUBLE NOT NULL, 
	seen_at DOUBLE NOT NULL, 
	CONSTRAINT pk_workers PRIMARY KEY (name)
);
CREATE INDEX held_leases ON leases (holder) WHERE holder IS NOT NULL;
CREATE INDEX ix_machine_sets_cluster ON machine_sets (cluster);
CREATE INDEX ix_machine_sets_flavor ON machine_sets (flavor);
CREATE INDEX ix_machine_sets_position ON machine_sets (position);
CREATE INDEX ix_node_groups_cluster ON node_groups (cluster);
CREATE INDEX due_operations ON operations (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX ended_operations ON operations (routine, finished_at) WHERE finished_at IS NOT NULL;
CREATE INDEX ix_operations_parent ON operations (parent);
CREATE INDEX open_operations ON operations (lane, number) WHERE finished_at IS NULL;
CREATE INDEX ix_power_starts_domain ON power_starts (domain);
CREATE INDEX ix_power_starts_node ON power_starts (node);
CREATE INDEX ix_replies_created_at ON replies (created_at);
CREATE INDEX ix_machines_cluster ON machines (cluster);
CREATE INDEX ix_machines_machine_set ON machines (machine_set);
CREATE INDEX failed_nodes ON nodes (cluster) WHERE down_since IS NOT NULL OR fenced;
CREATE INDEX group_members ON nodes (node_group) WHERE node_group IS NOT NULL;
CREATE INDEX ix_nodes_cluster ON nodes (cluster);
CREATE INDEX ix_nodes_credential ON nodes (credential);
CREATE INDEX spared_nodes ON nodes (spared_by) WHERE spared_by IS NOT NULL;
CREATE INDEX ix_claims_machine_set ON claims (machine_set);
CREATE INDEX ix_claims_node ON claims (node);
CREATE UNIQUE INDEX one_current_claim ON claims (machine) WHERE NOT leaving;
CREATE UNIQUE INDEX one_exclusive_claim ON claims (node) WHERE "exclusive";
CREATE INDEX unsettled_claims ON claims (node) WHERE state <> 'running';
COMMIT;
