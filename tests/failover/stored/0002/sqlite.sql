BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE changes (
	cluster TEXT NOT NULL, 
	generation BIGINT NOT NULL, 
	names JSON NOT NULL, 
	created_at DOUBLE NOT NULL, 
	CONSTRAINT pk_changes PRIMARY KEY (cluster, generation)
);
INSERT INTO "changes" VALUES('default',1,'{"Aggregate": ["fast"], "Flavor": ["slice", "whole"], "AffinityGroup": ["apart", "by-hand"], "Policy": ["low"], "PowerLimit": ["racks"], "Node": ["plain", "r1-n1", "r2-n1", "r3-n1", "r4-n1"]}',1.79822128983000659946e+09);
INSERT INTO "changes" VALUES('default',2,'{"MachineSet": ["db"]}',1.79822128995899415014e+09);
INSERT INTO "changes" VALUES('default',3,'{"Machine": ["db-0", "db-1"]}',1.79822129004400682455e+09);
INSERT INTO "changes" VALUES('default',4,'{"Node": ["r2-n1"]}',1.79822129120099091529e+09);
INSERT INTO "changes" VALUES('default',5,'{"Node": ["r1-n1"]}',1.79822129131400585168e+09);
INSERT INTO "changes" VALUES('default',6,'{"MachineSet": ["cache"]}',1.79822129147099542614e+09);
INSERT INTO "changes" VALUES('default',7,'{"Machine": ["cache-0", "cache-1", "cache-2", "cache-3", "cache-4"]}',1.79822129152301692957e+09);
INSERT INTO "changes" VALUES('default',8,'{"Machine": ["db-0"]}',1.79822129161201262471e+09);
INSERT INTO "changes" VALUES('default',9,'{"Node": ["r3-n1"]}',1.79822129172599315645e+09);
INSERT INTO "changes" VALUES('default',10,'{"Node": ["r3-n1"]}',1.79822129184500265116e+09);
INSERT INTO "changes" VALUES('default',11,'{"Node": ["r4-n1"]}',1.79822129189300084113e+09);
INSERT INTO "changes" VALUES('late',1,'{"Node": ["late"], "MachineSet": ["late"]}',1798221300.16602);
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
	error JSON, returnable BOOLEAN DEFAULT 0 NOT NULL, hold BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_claims PRIMARY KEY (machine, node), 
	CONSTRAINT fk_claims_machine FOREIGN KEY(machine) REFERENCES machines (name), 
	CONSTRAINT fk_claims_node FOREIGN KEY(node) REFERENCES nodes (name)
);
INSERT INTO "claims" VALUES('db-0','r1-n1','db','running',0,NULL,'714a4935-95e8-4725-bb9b-13e32c9a4bd7',1,'{}','{}','{"device": "pxe", "image": null, "always": false}',0,1,1.79822129139998412132e+09,NULL,NULL,NULL,0,0);
INSERT INTO "claims" VALUES('db-1','r2-n1','db','running',0,NULL,'039f0097-4e20-4727-bab6-ffcdea19e4ae',1,'{}','{}','{"device": "pxe", "image": null, "always": false}',0,1,1.79822129129899883274e+09,NULL,NULL,NULL,0,0);
INSERT INTO "claims" VALUES('cache-0','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79822129150901579858e+09,NULL,NULL,NULL,0,0);
INSERT INTO "claims" VALUES('cache-1','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79822129150901579858e+09,NULL,NULL,NULL,0,0);
INSERT INTO "claims" VALUES('cache-2','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79822129150901579858e+09,NULL,NULL,NULL,0,0);
INSERT INTO "claims" VALUES('cache-3','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79822129150901579858e+09,NULL,NULL,NULL,0,0);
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
INSERT INTO "credentials" VALUES('simulator','admin','gAAAAABrLq3p44vSaxK21kVKjV1n188UmvBU4MN0Pi938YNiQGcwGdD_2-arkFBN1JwGhtF6jy3kK7hxOdTW98pZvl8s-8psRzdw7D29LEiybeTE7RuYYiM=');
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
INSERT INTO "definitions" VALUES('AffinityGroup','apart','{"kind": "AffinityGroup", "name": "apart", "cluster": "default", "policy": "anti-affinity", "topology_key": "rack", "max_per_domain": 1, "disjoint": false, "enforcing": true, "priority": 1.0, "node_rule": null}');
INSERT INTO "definitions" VALUES('AffinityGroup','by-hand','{"kind": "AffinityGroup", "name": "by-hand", "cluster": "default", "policy": "anti-affinity", "topology_key": "node", "max_per_domain": 1, "disjoint": false, "enforcing": true, "priority": 1.0, "node_rule": null}');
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
INSERT INTO "events" VALUES(1,1,'a82f92b6-d412-4c9c-aded-665f71a93359','rackspread.machine.placed','db-0','5f9ecdf1-3410-407b-995d-4a590506f97d','{"machine": "db-0", "machine_set": "db", "node": "r1-n1", "affinity_groups": ["apart"], "extra_specs": {}}',1.79822129004601836206e+09);
INSERT INTO "events" VALUES(2,2,'b29b7d76-f1d5-4bdc-82e4-ee257606b872','rackspread.group.joined','apart','5f9ecdf1-3410-407b-995d-4a590506f97d','{"group": "apart", "machine": "db-0"}',1.79822129004601836206e+09);
INSERT INTO "events" VALUES(3,3,'b9546457-e342-495c-8a74-4ebf1d95b864','rackspread.machine.placed','db-1','5f9ecdf1-3410-407b-995d-4a590506f97d','{"machine": "db-1", "machine_set": "db", "node": "r2-n1", "affinity_groups": ["apart"], "extra_specs": {}}',1.79822129004601836206e+09);
INSERT INTO "events" VALUES(4,4,'ed2bca9b-f7a2-4ebb-a37c-00bcc57fef21','rackspread.group.joined','apart','5f9ecdf1-3410-407b-995d-4a590506f97d','{"group": "apart", "machine": "db-1"}',1.79822129004601836206e+09);
INSERT INTO "events" VALUES(5,5,'4c75d2a9-72f2-4215-a04f-75a874ece4bf','rackspread.operation.succeeded','db','5f9ecdf1-3410-407b-995d-4a590506f97d','{"id": "5f9ecdf1-3410-407b-995d-4a590506f97d", "type": "place", "target": "db", "attempts": 1, "worker": "host:32146-88b63f", "requested_by": "admin", "seconds": 0.08, "forced": false, "result": {"name": "db", "verdict": "placed", "placements": {"r1-n1": 1, "r2-n1": 1}, "pending": 0, "reason": null, "error": null}, "error": null}',1.79822129004601836206e+09);
INSERT INTO "events" VALUES(6,6,'23ad6050-f472-4473-b3a2-e962aa5be178','rackspread.node.power.changed','r2-n1','039f0097-4e20-4727-bab6-ffcdea19e4ae','{"node": "r2-n1", "power": "on", "previous": "off"}',1.79822129131400585168e+09);
INSERT INTO "events" VALUES(7,7,'feb5427a-0eab-4997-9c57-8bc31ca08638','rackspread.machine.running','db-1','039f0097-4e20-4727-bab6-ffcdea19e4ae','{"machine": "db-1", "machine_set": "db", "node": "r2-n1", "extra_specs": {}}',1.79822129131400585168e+09);
INSERT INTO "events" VALUES(8,8,'74b83f5b-9da1-47d0-a758-56235f4a54ec','rackspread.operation.succeeded','r2-n1','039f0097-4e20-4727-bab6-ffcdea19e4ae','{"id": "039f0097-4e20-4727-bab6-ffcdea19e4ae", "type": "start", "target": "r2-n1", "attempts": 1, "worker": "host:32146-88b63f", "requested_by": null, "seconds": 1.27, "forced": false, "result": {"machines": ["db-1"]}, "error": null}',1.79822129131400585168e+09);
INSERT INTO "events" VALUES(9,9,'c7e86248-80cc-4da7-8e0c-87825e58ff9a','rackspread.node.power.changed','r1-n1','714a4935-95e8-4725-bb9b-13e32c9a4bd7','{"node": "r1-n1", "power": "on", "previous": "off"}',1.79822129140300154687e+09);
INSERT INTO "events" VALUES(10,10,'a7f415e0-d672-4a6c-a4fb-4b2ca04fadac','rackspread.machine.running','db-0','714a4935-95e8-4725-bb9b-13e32c9a4bd7','{"machine": "db-0", "machine_set": "db", "node": "r1-n1", "extra_specs": {}}',1.79822129140300154687e+09);
INSERT INTO "events" VALUES(11,11,'e3030911-9c97-4e2c-b01c-7e91f6800911','rackspread.operation.succeeded','r1-n1','714a4935-95e8-4725-bb9b-13e32c9a4bd7','{"id": "714a4935-95e8-4725-bb9b-13e32c9a4bd7", "type": "start", "target": "r1-n1", "attempts": 1, "worker": "host:32146-88b63f", "requested_by": null, "seconds": 1.371, "forced": false, "result": {"machines": ["db-0"]}, "error": null}',1.79822129140300154687e+09);
INSERT INTO "events" VALUES(12,12,'71f159a1-6a10-46a7-822d-84198af2e335','rackspread.machineset.ready','db','714a4935-95e8-4725-bb9b-13e32c9a4bd7','{"machine_set": "db", "running": 2}',1.79822129140300154687e+09);
INSERT INTO "events" VALUES(13,13,'66593cfe-1a73-4906-b2b6-bc1f363ae355','rackspread.machine.placed','cache-0','7737b4ea-c456-4c71-8756-7222c68c29bc','{"machine": "cache-0", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79822129152301692957e+09);
INSERT INTO "events" VALUES(14,14,'8e183bec-fcfa-434a-aa8f-a55be31ff213','rackspread.machine.running','cache-0','7737b4ea-c456-4c71-8756-7222c68c29bc','{"machine": "cache-0", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79822129152301692957e+09);
INSERT INTO "events" VALUES(15,15,'1571f577-b79f-4b10-b045-9e1d90f02642','rackspread.machine.placed','cache-1','7737b4ea-c456-4c71-8756-7222c68c29bc','{"machine": "cache-1", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79822129152301692957e+09);
INSERT INTO "events" VALUES(16,16,'66d41a25-2bea-4294-88fb-cafe0ac3dd88','rackspread.machine.running','cache-1','7737b4ea-c456-4c71-8756-7222c68c29bc','{"machine": "cache-1", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79822129152301692957e+09);
INSERT INTO "events" VALUES(17,17,'e59d4e1a-f342-474e-8706-05749e3e5399','rackspread.machine.placed','cache-2','7737b4ea-c456-4c71-8756-7222c68c29bc','{"machine": "cache-2", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79822129152301692957e+09);
INSERT INTO "events" VALUES(18,18,'31dfc89c-1263-42d8-a712-be0e289150e7','rackspread.machine.running','cache-2','7737b4ea-c456-4c71-8756-7222c68c29bc','{"machine": "cache-2", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79822129152301692957e+09);
INSERT INTO "events" VALUES(19,19,'b64f0dff-4107-4d4f-839a-deb59531a3e5','rackspread.machine.placed','cache-3','7737b4ea-c456-4c71-8756-7222c68c29bc','{"machine": "cache-3", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79822129152301692957e+09);
INSERT INTO "events" VALUES(20,20,'9759d07b-1099-40fe-b080-7d2ca78ebd45','rackspread.machine.running','cache-3','7737b4ea-c456-4c71-8756-7222c68c29bc','{"machine": "cache-3", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79822129152301692957e+09);
INSERT INTO "events" VALUES(21,21,'f08cead2-6085-4855-a939-e2fad24b6873','rackspread.machineset.unschedulable','cache','7737b4ea-c456-4c71-8756-7222c68c29bc','{"machine_set": "cache", "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}}',1.79822129152301692957e+09);
INSERT INTO "events" VALUES(22,22,'1d866df7-e0fb-48e7-8525-28702af1ae8d','rackspread.operation.failed','cache','7737b4ea-c456-4c71-8756-7222c68c29bc','{"id": "7737b4ea-c456-4c71-8756-7222c68c29bc", "type": "place", "target": "cache", "attempts": 1, "worker": "host:32146-88b63f", "requested_by": "admin", "seconds": 0.05, "forced": false, "result": {"name": "cache", "verdict": "partial", "placements": {"plain": 4}, "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}, "error": null}, "error": {"code": "unschedulable", "message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}}',1.79822129152301692957e+09);
INSERT INTO "events" VALUES(23,23,'0059e5b3-3c7a-4ce8-bc56-9280bdc013c0','rackspread.group.joined','by-hand','bddd7a28-6a91-41fa-a50f-7d8803caa434','{"group": "by-hand", "machine": "db-0"}',1.79822129161201262471e+09);
INSERT INTO "events" VALUES(24,24,'199ba97d-0df9-4ef8-8cc8-a7a5baf7daa6','rackspread.operation.succeeded','by-hand','bddd7a28-6a91-41fa-a50f-7d8803caa434','{"id": "bddd7a28-6a91-41fa-a50f-7d8803caa434", "type": "join", "target": "by-hand", "attempts": 1, "worker": "host:32146-88b63f", "requested_by": "admin", "seconds": 0.048, "forced": false, "result": {"group": "by-hand", "machine": "db-0"}, "error": null}',1.79822129161201262471e+09);
INSERT INTO "events" VALUES(25,25,'d6f9f90f-43c8-47f7-a303-abf05921aceb','rackspread.operation.succeeded','r3-n1','02b9f7cd-733f-4da5-87c6-81f7168a1d3e','{"id": "02b9f7cd-733f-4da5-87c6-81f7168a1d3e", "type": "inspect", "target": "r3-n1", "attempts": 1, "worker": "host:32146-88b63f", "requested_by": "admin", "seconds": 0.1, "forced": false, "result": {"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"]}, "error": null}',1.79822129172599315645e+09);
INSERT INTO "events" VALUES(26,26,'6329c62f-9a11-4370-a4ae-ec7582931221','rackspread.node.power.changed','r3-n1','9598dcc0-da3e-4c57-a2cd-7c29a771382c','{"node": "r3-n1", "power": "on", "previous": "off"}',1.79822129185799813272e+09);
INSERT INTO "events" VALUES(27,27,'1eaf0c17-8adc-4755-9b03-4df506051516','rackspread.operation.succeeded','r3-n1','9598dcc0-da3e-4c57-a2cd-7c29a771382c','{"id": "9598dcc0-da3e-4c57-a2cd-7c29a771382c", "type": "power", "target": "r3-n1", "attempts": 1, "worker": "host:32146-88b63f", "requested_by": "admin", "seconds": 0.08, "forced": false, "result": {"node": "r3-n1", "power": "on", "fallback_used": false}, "error": null}',1.79822129185900402067e+09);
INSERT INTO "events" VALUES(28,28,'538a7bb4-f676-4bab-9506-5e6fd9645841','rackspread.node.maintenance','r4-n1',NULL,'{"node": "r4-n1", "maintenance": true, "reason": null}',1.79822129189300084113e+09);
CREATE TABLE leases (
	"key" TEXT NOT NULL, 
	token BIGINT NOT NULL, 
	holder TEXT, 
	expires_at DOUBLE NOT NULL, 
	lost_by TEXT, 
	CONSTRAINT pk_leases PRIMARY KEY ("key")
);
INSERT INTO "leases" VALUES('relay',1,NULL,1.79822129826101350779e+09,NULL);
INSERT INTO "leases" VALUES('cluster/default',5,NULL,1.7982212979620008468e+09,NULL);
INSERT INTO "leases" VALUES('node/r1-n1',1,NULL,1.79822129739700675007e+09,NULL);
INSERT INTO "leases" VALUES('node/r2-n1',1,NULL,1.7982212972969872952e+09,NULL);
INSERT INTO "leases" VALUES('node/r3-n1',2,NULL,1.79822129785598635674e+09,NULL);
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
	solution JSON, degraded BOOLEAN DEFAULT 0 NOT NULL, hold_removed BOOLEAN DEFAULT 0 NOT NULL, keep JSON, applied_replicas INTEGER, min_ready_seconds DOUBLE DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_machine_sets PRIMARY KEY (name)
);
INSERT INTO "machine_sets" VALUES('db','default',1,'{"kind": "MachineSet", "name": "db", "cluster": "default", "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "spread": [], "locality": null, "all_or_nothing": false, "policy": "default", "boot": {"device": "pxe", "image": null, "always": false}, "metadata": {"role": "etcd"}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false, "adopt": {}, "power_drift": null}',2,'whole','default','["apart"]',0,1,0,NULL,NULL,NULL,0,0,NULL,2,0.0);
INSERT INTO "machine_sets" VALUES('cache','default',2,'{"kind": "MachineSet", "name": "cache", "cluster": "default", "flavor": "slice", "selector": {"node": "plain"}, "affinity_groups": [], "spread": [], "locality": null, "all_or_nothing": false, "policy": "default", "boot": null, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false, "adopt": {}, "power_drift": null}',5,'slice','default','[]',0,0,0,NULL,'{"message": "no free node fits (of 5 nodes: 4 outside the selector; 1 with less than 16 cpu free)", "conflict": [], "rejected": {"selector": 4, "resources:cpu": 1}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain", "plain": "has too little cpu free: 0 < 16"}}',NULL,0,0,NULL,5,0.0);
INSERT INTO "machine_sets" VALUES('late','late',3,'{"kind": "MachineSet", "name": "late", "cluster": "late", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "locality": null, "all_or_nothing": false, "policy": "default", "boot": null, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false, "adopt": {}, "power_drift": null}',1,'whole','default','[]',0,0,0,NULL,NULL,NULL,0,0,NULL,1,0.0);
CREATE TABLE machines (
	name TEXT NOT NULL, 
	machine_set TEXT NOT NULL, 
	cluster TEXT NOT NULL, 
	stopping BOOLEAN NOT NULL, 
	failed_starts INTEGER NOT NULL, 
	joined JSON, adopted BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_machines PRIMARY KEY (name), 
	CONSTRAINT fk_machines_machine_set FOREIGN KEY(machine_set) REFERENCES machine_sets (name)
);
INSERT INTO "machines" VALUES('db-0','db','default',0,0,'["by-hand"]',0);
INSERT INTO "machines" VALUES('db-1','db','default',0,0,NULL,0);
INSERT INTO "machines" VALUES('cache-0','cache','default',0,0,NULL,0);
INSERT INTO "machines" VALUES('cache-1','cache','default',0,0,NULL,0);
INSERT INTO "machines" VALUES('cache-2','cache','default',0,0,NULL,0);
INSERT INTO "machines" VALUES('cache-3','cache','default',0,0,NULL,0);
INSERT INTO "machines" VALUES('cache-4','cache','default',0,0,NULL,0);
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
	spared_at DOUBLE, silent BOOLEAN DEFAULT 0 NOT NULL, holds JSON, conditions JSON, 
	CONSTRAINT pk_nodes PRIMARY KEY (name), 
	CONSTRAINT fk_nodes_credential FOREIGN KEY(credential) REFERENCES credentials (name), 
	CONSTRAINT uq_nodes_bmc_origin_bmc_path UNIQUE (bmc_origin, bmc_path)
);
INSERT INTO "nodes" VALUES('r1-n1','default','{"kind": "Node", "name": "r1-n1", "cluster": "default", "labels": {"zone": "a", "rack": "r1", "feed": "a1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:01", "52:54:01:00:00:01"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:56671/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "e80b5f7eca269d29f963aa623b193fcf894b071920982c7b0ae0fbc66ea9662b", "ciphers": null, "media_boot_target": null}}','{"zone": "a", "rack": "r1", "feed": "a1"}','["52:54:00:00:00:01", "52:54:01:00:00:01"]',450,'simulator','127.0.0.1 56671','/redfish/v1/systems/1',NULL,0,NULL,0,NULL,NULL,'on','on',1.79822129139961194984e+09,1.79822129139961194984e+09,NULL,0,NULL,NULL,5,0,1,1,0,NULL,NULL,0,NULL,NULL,NULL,0,NULL,NULL);
INSERT INTO "nodes" VALUES('r2-n1','default','{"kind": "Node", "name": "r2-n1", "cluster": "default", "labels": {"zone": "a", "rack": "r2", "feed": "a2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:02", "52:54:01:00:00:02"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:58141/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "e80b5f7eca269d29f963aa623b193fcf894b071920982c7b0ae0fbc66ea9662b", "ciphers": null, "media_boot_target": null}}','{"zone": "a", "rack": "r2", "feed": "a2"}','["52:54:00:00:00:02", "52:54:01:00:00:02"]',450,'simulator','127.0.0.1 58141','/redfish/v1/systems/1',NULL,0,NULL,0,NULL,NULL,'on','on',1.79822129130065536499e+09,1.79822129130065536499e+09,NULL,0,NULL,NULL,5,0,1,1,0,NULL,NULL,0,NULL,NULL,NULL,0,NULL,NULL);
INSERT INTO "nodes" VALUES('r3-n1','default','{"kind": "Node", "name": "r3-n1", "cluster": "default", "labels": {"zone": "b", "rack": "r3", "feed": "b1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:36611/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "e80b5f7eca269d29f963aa623b193fcf894b071920982c7b0ae0fbc66ea9662b", "ciphers": null, "media_boot_target": null}}','{"zone": "b", "rack": "r3", "feed": "b1"}','["52:54:00:00:00:03", "52:54:01:00:00:03"]',450,'simulator','127.0.0.1 36611','/redfish/v1/systems/1','{"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"]}',0,NULL,0,NULL,NULL,'on','on',1.79822129185763788226e+09,1.79822129185763788226e+09,NULL,0,NULL,NULL,5,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,0,NULL,NULL);
INSERT INTO "nodes" VALUES('r4-n1','default','{"kind": "Node", "name": "r4-n1", "cluster": "default", "labels": {"zone": "c", "rack": "r4", "feed": "c2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:04", "52:54:01:00:00:04"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:52929/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "e80b5f7eca269d29f963aa623b193fcf894b071920982c7b0ae0fbc66ea9662b", "ciphers": null, "media_boot_target": null}}','{"zone": "c", "rack": "r4", "feed": "c2"}','["52:54:00:00:00:04", "52:54:01:00:00:04"]',450,'simulator','127.0.0.1 52929','/redfish/v1/systems/1',NULL,1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,1,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,0,'[{"reason": null, "by": "admin", "since": 1798221291.8759823, "source": "manifest", "selector": null}]',NULL);
INSERT INTO "nodes" VALUES('plain','default','{"kind": "Node", "name": "plain", "cluster": "default", "labels": {"room": "Salle d''\u00e9t\u00e9"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": null}','{"room": "Salle d''\u00e9t\u00e9"}','[]',0,NULL,NULL,NULL,NULL,0,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,0,NULL,NULL);
INSERT INTO "nodes" VALUES('late','late','{"kind": "Node", "name": "late", "cluster": "late", "labels": {}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": null}','{}','[]',0,NULL,NULL,NULL,NULL,0,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,0,NULL,NULL);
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
INSERT INTO "operations" VALUES(1,'5f9ecdf1-3410-407b-995d-4a590506f97d','place','db','cluster/default','{"machine_set": {"kind": "MachineSet", "name": "db", "replicas": 2, "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "boot": {"device": "pxe"}, "metadata": {"role": "etcd"}}}',NULL,'admin',0,'succeeded',NULL,NULL,NULL,0,1,'host:32146-88b63f',0,NULL,1.79822128995899415014e+09,0,'{"name": "db", "verdict": "placed", "placements": {"r1-n1": 1, "r2-n1": 1}, "pending": 0, "reason": null, "error": null}',NULL,1.79822128995899415014e+09,1.79822129003901767731e+09);
INSERT INTO "operations" VALUES(2,'714a4935-95e8-4725-bb9b-13e32c9a4bd7','start','r1-n1','node/r1-n1','{"node": "r1-n1"}','5f9ecdf1-3410-407b-995d-4a590506f97d',NULL,0,'succeeded','{"requests": ["on"], "since": 1798221291.3653448, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}',NULL,NULL,0,1,'host:32146-88b63f',0,NULL,1.79822129002899980549e+09,0,'{"machines": ["db-0"]}',NULL,1.79822129002899980549e+09,1.79822129139998412132e+09);
INSERT INTO "operations" VALUES(3,'039f0097-4e20-4727-bab6-ffcdea19e4ae','start','r2-n1','node/r2-n1','{"node": "r2-n1"}','5f9ecdf1-3410-407b-995d-4a590506f97d',NULL,0,'succeeded','{"requests": ["on"], "since": 1798221291.2451797, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}',NULL,NULL,0,1,'host:32146-88b63f',0,NULL,1.79822129002899980549e+09,0,'{"machines": ["db-1"]}',NULL,1.79822129002899980549e+09,1.79822129129899883274e+09);
INSERT INTO "operations" VALUES(4,'7737b4ea-c456-4c71-8756-7222c68c29bc','place','cache','cluster/default','{"machine_set": {"kind": "MachineSet", "name": "cache", "replicas": 5, "flavor": "slice", "selector": {"node": "plain"}}}',NULL,'admin',0,'failed',NULL,NULL,NULL,0,1,'host:32146-88b63f',0,NULL,1.79822129147099542614e+09,0,'{"name": "cache", "verdict": "partial", "placements": {"plain": 4}, "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}, "error": null}','{"code": "unschedulable", "message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}',1.79822129147099542614e+09,1.79822129152100539202e+09);
INSERT INTO "operations" VALUES(5,'bddd7a28-6a91-41fa-a50f-7d8803caa434','join','by-hand','cluster/default','{"group": "by-hand", "machine": "db-0"}',NULL,'admin',0,'succeeded',NULL,NULL,NULL,0,1,'host:32146-88b63f',0,NULL,1.79822129156300878523e+09,0,'{"group": "by-hand", "machine": "db-0"}',NULL,1.79822129156300878523e+09,1.79822129161100673676e+09);
INSERT INTO "operations" VALUES(6,'02b9f7cd-733f-4da5-87c6-81f7168a1d3e','inspect','r3-n1','node/r3-n1','{"node": "r3-n1"}',NULL,'admin',0,'succeeded',NULL,NULL,NULL,0,1,'host:32146-88b63f',0,NULL,1.79822129162500810627e+09,0,'{"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"]}',NULL,1.79822129162500810627e+09,1.79822129172498726846e+09);
INSERT INTO "operations" VALUES(7,'bad92029-a825-43ac-9e60-2ad31ebee0de','reconcile','default','cluster/default','{"cluster": "default", "force": false}',NULL,NULL,1,'succeeded',NULL,NULL,NULL,0,1,'host:32146-88b63f',0,NULL,1.79822129172498726846e+09,0,'{"violations": 0}',NULL,1.79822129172498726846e+09,1.79822129185099744796e+09);
INSERT INTO "operations" VALUES(8,'9598dcc0-da3e-4c57-a2cd-7c29a771382c','power','r3-n1','node/r3-n1','{"node": "r3-n1", "action": "on", "force": false, "fallback": false}',NULL,'admin',0,'succeeded','{"requests": ["on"], "since": 1798221291.8435667, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}',NULL,NULL,0,1,'host:32146-88b63f',0,NULL,1.79822129177700877188e+09,0,'{"node": "r3-n1", "power": "on", "fallback_used": false}',NULL,1.79822129177700877188e+09,1.79822129185699224477e+09);
INSERT INTO "operations" VALUES(9,'71f1f4f6-571f-4405-b945-d1587ec1ad14','reconcile','default','cluster/default','{"cluster": "default", "force": false}',NULL,NULL,1,'succeeded',NULL,NULL,NULL,0,1,'host:32146-88b63f',0,NULL,1.79822129189300084113e+09,0,'{"violations": 0}',NULL,1.79822129189300084113e+09,1.79822129196200084684e+09);
INSERT INTO "operations" VALUES(10,'b8225daf-6790-4162-a747-3d4394b07c91','reconcile','late','cluster/late','{"cluster": "late", "force": false}',NULL,NULL,1,'queued',NULL,NULL,NULL,0,0,NULL,0,1.79822130015700769418e+09,NULL,0,NULL,NULL,1.79822130015700769418e+09,NULL);
INSERT INTO "operations" VALUES(11,'329740b4-7bd0-4c84-b56b-6802c860f88d','place','late','cluster/late','{"machine_set": {"kind": "MachineSet", "name": "late", "cluster": "late", "flavor": "whole", "replicas": 1}}',NULL,'admin',0,'queued',NULL,NULL,NULL,0,0,NULL,0,1.79822130015801334374e+09,NULL,0,NULL,NULL,1.79822130015801334374e+09,NULL);
CREATE TABLE pauses (
	name TEXT NOT NULL, 
	paused_by TEXT, 
	reason TEXT, 
	since DOUBLE NOT NULL, 
	restored_through BIGINT NOT NULL, 
	CONSTRAINT pk_pauses PRIMARY KEY (name)
);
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
INSERT INTO "tallies" VALUES('latency','place','0.25',1.0);
INSERT INTO "tallies" VALUES('latency_sum','place','',0.13);
INSERT INTO "tallies" VALUES('operations','place','succeeded',1.0);
INSERT INTO "tallies" VALUES('latency','start','5',2.0);
INSERT INTO "tallies" VALUES('latency_sum','start','',2.641);
INSERT INTO "tallies" VALUES('operations','start','succeeded',2.0);
INSERT INTO "tallies" VALUES('failures','place','unschedulable',1.0);
INSERT INTO "tallies" VALUES('latency','place','0.05',1.0);
INSERT INTO "tallies" VALUES('operations','place','failed',1.0);
INSERT INTO "tallies" VALUES('latency','inspect','0.25',1.0);
INSERT INTO "tallies" VALUES('latency','join','0.05',1.0);
INSERT INTO "tallies" VALUES('latency_sum','inspect','',0.1);
INSERT INTO "tallies" VALUES('latency_sum','join','',0.048);
INSERT INTO "tallies" VALUES('operations','inspect','succeeded',1.0);
INSERT INTO "tallies" VALUES('operations','join','succeeded',1.0);
INSERT INTO "tallies" VALUES('latency','power','0.25',1.0);
INSERT INTO "tallies" VALUES('latency_sum','power','',0.08);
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
	seen_at DOUBLE NOT NULL, routable BOOLEAN DEFAULT 0 NOT NULL, 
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
CREATE INDEX deleting_sets ON machine_sets (cluster) WHERE deleting;
CREATE INDEX placed_sets ON machine_sets (cluster) WHERE reason IS NULL;
COMMIT;
