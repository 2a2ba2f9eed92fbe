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
INSERT INTO "changes" VALUES('default',1,'{"Aggregate": ["fast"], "Flavor": ["slice", "whole"], "AffinityGroup": ["apart", "by-hand"], "Policy": ["low"], "PowerLimit": ["racks"], "Node": ["plain", "r1-n1", "r2-n1", "r3-n1", "r4-n1"]}',1.79821975684701204295e+09);
INSERT INTO "changes" VALUES('default',2,'{"MachineSet": ["db"]}',1.79821975700999641418e+09);
INSERT INTO "changes" VALUES('default',3,'{"Machine": ["db-0", "db-1"]}',1.79821975718899369238e+09);
INSERT INTO "changes" VALUES('default',4,'{"Node": ["r1-n1"]}',1.79821975878299021717e+09);
INSERT INTO "changes" VALUES('default',5,'{"Node": ["r2-n1"]}',1.79821975898198342319e+09);
INSERT INTO "changes" VALUES('default',6,'{"MachineSet": ["cache"]}',1.79821975919401192672e+09);
INSERT INTO "changes" VALUES('default',7,'{"Machine": ["cache-0", "cache-1", "cache-2", "cache-3", "cache-4"]}',1.79821975929298543935e+09);
INSERT INTO "changes" VALUES('default',8,'{"Machine": ["db-0"]}',1.79821975937498068805e+09);
INSERT INTO "changes" VALUES('default',9,'{"Node": ["r3-n1"]}',1.79821975959199810025e+09);
INSERT INTO "changes" VALUES('default',10,'{"Node": ["r3-n1"]}',1.79821975972400307651e+09);
INSERT INTO "changes" VALUES('default',11,'{"Node": ["r4-n1"]}',1.79821975984100103371e+09);
INSERT INTO "changes" VALUES('late',1,'{"Node": ["late"], "MachineSet": ["late"]}',1798219765.91198);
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
INSERT INTO "claims" VALUES('db-0','r1-n1','db','running',0,NULL,'e5910e6e-d571-4747-84a7-6e5dccffab98',1,'{}','{}','{"device": "pxe", "image": null, "always": false}',0,1,1.79821975893398523327e+09,NULL,NULL,NULL,0,0);
INSERT INTO "claims" VALUES('db-1','r2-n1','db','running',0,NULL,'d8677c71-57af-4e3f-9354-39f2b253a395',1,'{}','{}','{"device": "pxe", "image": null, "always": false}',0,1,1.79821975905701827999e+09,NULL,NULL,NULL,0,0);
INSERT INTO "claims" VALUES('cache-0','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79821975927999019623e+09,NULL,NULL,NULL,0,0);
INSERT INTO "claims" VALUES('cache-1','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79821975927999019623e+09,NULL,NULL,NULL,0,0);
INSERT INTO "claims" VALUES('cache-2','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79821975927999019623e+09,NULL,NULL,NULL,0,0);
INSERT INTO "claims" VALUES('cache-3','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79821975927999019623e+09,NULL,NULL,NULL,0,0);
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
INSERT INTO "credentials" VALUES('simulator','admin','gAAAAABrLqfsv7VjCH5DrMChyM_UGY3wskKUurUxaqQL68zzYGrXmf3AAJtzaJtS02TK3VrfSTBmrobNUIRsGLjalJMQQ8EZRHfuv9SR7Kg4urzzXY6XZVs=');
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
INSERT INTO "events" VALUES(1,1,'921b223f-2aea-4915-a601-b94ed312ed81','rackspread.machine.placed','db-0','f08646fd-af38-40c0-a255-964ed8cf2fe8','{"machine": "db-0", "machine_set": "db", "node": "r1-n1", "affinity_groups": ["apart"], "extra_specs": {}}',1.79821975719100523001e+09);
INSERT INTO "events" VALUES(2,2,'9e83e8be-de1b-49c8-b241-9c1fc63adae5','rackspread.group.joined','apart','f08646fd-af38-40c0-a255-964ed8cf2fe8','{"group": "apart", "machine": "db-0"}',1.79821975719100523001e+09);
INSERT INTO "events" VALUES(3,3,'08a7e916-046c-4f42-97fd-0090601ab84b','rackspread.machine.placed','db-1','f08646fd-af38-40c0-a255-964ed8cf2fe8','{"machine": "db-1", "machine_set": "db", "node": "r2-n1", "affinity_groups": ["apart"], "extra_specs": {}}',1.79821975719100523001e+09);
INSERT INTO "events" VALUES(4,4,'37026c7d-0d01-41cf-b143-88aba46baefb','rackspread.group.joined','apart','f08646fd-af38-40c0-a255-964ed8cf2fe8','{"group": "apart", "machine": "db-1"}',1.79821975719100523001e+09);
INSERT INTO "events" VALUES(5,5,'bdc28413-76e4-4c76-852e-328b2409628f','rackspread.operation.succeeded','db','f08646fd-af38-40c0-a255-964ed8cf2fe8','{"id": "f08646fd-af38-40c0-a255-964ed8cf2fe8", "type": "place", "target": "db", "attempts": 1, "worker": "host:19555-2c1557", "requested_by": "admin", "seconds": 0.163, "forced": false, "result": {"name": "db", "verdict": "placed", "placements": {"r1-n1": 1, "r2-n1": 1}, "pending": 0, "reason": null, "error": null}, "error": null}',1.79821975719100523001e+09);
INSERT INTO "events" VALUES(6,6,'1e945d7c-9042-497b-a35a-6493aa763fde','rackspread.node.power.changed','r1-n1','e5910e6e-d571-4747-84a7-6e5dccffab98','{"node": "r1-n1", "power": "on", "previous": "off"}',1.79821975898198342319e+09);
INSERT INTO "events" VALUES(7,7,'54e0f05c-6877-4b79-bcf1-fc84fecc90b5','rackspread.machine.running','db-0','e5910e6e-d571-4747-84a7-6e5dccffab98','{"machine": "db-0", "machine_set": "db", "node": "r1-n1", "extra_specs": {}}',1.79821975898198342319e+09);
INSERT INTO "events" VALUES(8,8,'959cd4d2-6e64-4cd2-81bc-c17ee960bd4f','rackspread.operation.succeeded','r1-n1','e5910e6e-d571-4747-84a7-6e5dccffab98','{"id": "e5910e6e-d571-4747-84a7-6e5dccffab98", "type": "start", "target": "r1-n1", "attempts": 1, "worker": "host:19555-2c1557", "requested_by": null, "seconds": 1.777, "forced": false, "result": {"machines": ["db-0"]}, "error": null}',1.79821975898198342319e+09);
INSERT INTO "events" VALUES(9,9,'4e0be002-6571-4957-91c1-c15e204ad25c','rackspread.node.power.changed','r2-n1','d8677c71-57af-4e3f-9354-39f2b253a395','{"node": "r2-n1", "power": "on", "previous": "off"}',1.79821975907600831983e+09);
INSERT INTO "events" VALUES(10,10,'5e35eb30-b0cb-449d-90ed-8628103066bd','rackspread.machine.running','db-1','d8677c71-57af-4e3f-9354-39f2b253a395','{"machine": "db-1", "machine_set": "db", "node": "r2-n1", "extra_specs": {}}',1.79821975907600831983e+09);
INSERT INTO "events" VALUES(11,11,'a070ef2a-e1f2-46f2-b452-aaacf194cf48','rackspread.operation.succeeded','r2-n1','d8677c71-57af-4e3f-9354-39f2b253a395','{"id": "d8677c71-57af-4e3f-9354-39f2b253a395", "type": "start", "target": "r2-n1", "attempts": 1, "worker": "host:19555-2c1557", "requested_by": null, "seconds": 1.9, "forced": false, "result": {"machines": ["db-1"]}, "error": null}',1.79821975907600831983e+09);
INSERT INTO "events" VALUES(12,12,'751a169f-b7ab-423a-af1d-f244874801c3','rackspread.machineset.ready','db','d8677c71-57af-4e3f-9354-39f2b253a395','{"machine_set": "db", "running": 2}',1.79821975907600831983e+09);
INSERT INTO "events" VALUES(13,13,'3dc6abb4-e33d-4d33-9606-52bc8682a4cc','rackspread.machine.placed','cache-0','aff0c7d6-d82c-4acb-a66c-7862e52d09bf','{"machine": "cache-0", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79821975929399132734e+09);
INSERT INTO "events" VALUES(14,14,'f9c9374a-ddbf-4874-9125-6bab81cb878f','rackspread.machine.running','cache-0','aff0c7d6-d82c-4acb-a66c-7862e52d09bf','{"machine": "cache-0", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79821975929399132734e+09);
INSERT INTO "events" VALUES(15,15,'edb4683f-377c-4420-bef6-129fdc15c5ab','rackspread.machine.placed','cache-1','aff0c7d6-d82c-4acb-a66c-7862e52d09bf','{"machine": "cache-1", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79821975929399132734e+09);
INSERT INTO "events" VALUES(16,16,'3fd206a9-0ccb-4d47-887c-c347bd1256a8','rackspread.machine.running','cache-1','aff0c7d6-d82c-4acb-a66c-7862e52d09bf','{"machine": "cache-1", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79821975929399132734e+09);
INSERT INTO "events" VALUES(17,17,'8c31f801-be80-45e0-83c3-e835b6322e86','rackspread.machine.placed','cache-2','aff0c7d6-d82c-4acb-a66c-7862e52d09bf','{"machine": "cache-2", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79821975929399132734e+09);
INSERT INTO "events" VALUES(18,18,'94bec77a-ae31-4eb0-9eb5-19f507566b6e','rackspread.machine.running','cache-2','aff0c7d6-d82c-4acb-a66c-7862e52d09bf','{"machine": "cache-2", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79821975929399132734e+09);
INSERT INTO "events" VALUES(19,19,'5d68e55f-c7c0-41ec-9d50-8812e0e721cb','rackspread.machine.placed','cache-3','aff0c7d6-d82c-4acb-a66c-7862e52d09bf','{"machine": "cache-3", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79821975929399132734e+09);
INSERT INTO "events" VALUES(20,20,'15e7953c-c57b-49fe-aefc-b40161681437','rackspread.machine.running','cache-3','aff0c7d6-d82c-4acb-a66c-7862e52d09bf','{"machine": "cache-3", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79821975929399132734e+09);
INSERT INTO "events" VALUES(21,21,'013911ed-73d9-45ee-a779-cd978ee4ffe1','rackspread.machineset.unschedulable','cache','aff0c7d6-d82c-4acb-a66c-7862e52d09bf','{"machine_set": "cache", "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}}',1.79821975929399132734e+09);
INSERT INTO "events" VALUES(22,22,'318a6ee9-31b9-427b-a36a-e43ef617fe09','rackspread.operation.failed','cache','aff0c7d6-d82c-4acb-a66c-7862e52d09bf','{"id": "aff0c7d6-d82c-4acb-a66c-7862e52d09bf", "type": "place", "target": "cache", "attempts": 1, "worker": "host:19555-2c1557", "requested_by": "admin", "seconds": 0.096, "forced": false, "result": {"name": "cache", "verdict": "partial", "placements": {"plain": 4}, "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}, "error": null}, "error": {"code": "unschedulable", "message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}}',1.79821975929399132734e+09);
INSERT INTO "events" VALUES(23,23,'fc46576d-7052-4eba-9560-d6d1b69f553d','rackspread.group.joined','by-hand','cf07602a-bcb5-4a26-a892-24cdaeb227b0','{"group": "by-hand", "machine": "db-0"}',1.79821975937498068805e+09);
INSERT INTO "events" VALUES(24,24,'b1108bd0-b2e5-4f45-b129-68cdc2e64402','rackspread.operation.succeeded','by-hand','cf07602a-bcb5-4a26-a892-24cdaeb227b0','{"id": "cf07602a-bcb5-4a26-a892-24cdaeb227b0", "type": "join", "target": "by-hand", "attempts": 1, "worker": "host:19555-2c1557", "requested_by": "admin", "seconds": 0.047, "forced": false, "result": {"group": "by-hand", "machine": "db-0"}, "error": null}',1.79821975937498068805e+09);
INSERT INTO "events" VALUES(25,25,'b577a519-5228-4357-81f4-8cb9314bc421','rackspread.operation.succeeded','r3-n1','3486a2ef-ca45-4565-8e56-34c9484d229d','{"id": "3486a2ef-ca45-4565-8e56-34c9484d229d", "type": "inspect", "target": "r3-n1", "attempts": 1, "worker": "host:19555-2c1557", "requested_by": "admin", "seconds": 0.194, "forced": false, "result": {"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"]}, "error": null}',1.79821975959199810025e+09);
INSERT INTO "events" VALUES(26,26,'f55a5de9-8efd-4d95-8200-56d5dd6c7a91','rackspread.node.power.changed','r3-n1','7841f38b-bbfa-4ca3-9785-818f58216dc5','{"node": "r3-n1", "power": "on", "previous": "off"}',1.7982197597509994507e+09);
INSERT INTO "events" VALUES(27,27,'f2596ecb-b157-41f2-91a2-d5c17ccec646','rackspread.operation.succeeded','r3-n1','7841f38b-bbfa-4ca3-9785-818f58216dc5','{"id": "7841f38b-bbfa-4ca3-9785-818f58216dc5", "type": "power", "target": "r3-n1", "attempts": 1, "worker": "host:19555-2c1557", "requested_by": "admin", "seconds": 0.119, "forced": false, "result": {"node": "r3-n1", "power": "on", "fallback_used": false}, "error": null}',1.7982197597509994507e+09);
INSERT INTO "events" VALUES(28,28,'a11b0d17-5044-47a1-94ac-cd5a3f253747','rackspread.node.maintenance','r4-n1',NULL,'{"node": "r4-n1", "maintenance": true, "reason": null}',1.79821975984100103371e+09);
CREATE TABLE leases (
	"key" TEXT NOT NULL, 
	token BIGINT NOT NULL, 
	holder TEXT, 
	expires_at DOUBLE NOT NULL, 
	lost_by TEXT, 
	CONSTRAINT pk_leases PRIMARY KEY ("key")
);
INSERT INTO "leases" VALUES('relay',1,NULL,1.79821976659601593011e+09,NULL);
INSERT INTO "leases" VALUES('cluster/default',5,NULL,1.79821976601199197765e+09,NULL);
INSERT INTO "leases" VALUES('node/r1-n1',1,NULL,1.79821976492300152775e+09,NULL);
INSERT INTO "leases" VALUES('node/r2-n1',1,NULL,1.7982197650490117073e+09,NULL);
INSERT INTO "leases" VALUES('node/r3-n1',2,NULL,1.7982197657489879132e+09,NULL);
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
INSERT INTO "nodes" VALUES('r1-n1','default','{"kind": "Node", "name": "r1-n1", "cluster": "default", "labels": {"zone": "a", "rack": "r1", "feed": "a1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:01", "52:54:01:00:00:01"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:33003/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "1a22a6b3f1f5ad6c9640359e5ba70a1f2220e2034b15b11553d22970fe85ee58", "ciphers": null, "media_boot_target": null}}','{"zone": "a", "rack": "r1", "feed": "a1"}','["52:54:00:00:00:01", "52:54:01:00:00:01"]',450,'simulator','127.0.0.1 33003','/redfish/v1/systems/1',NULL,0,NULL,0,NULL,NULL,'on','on',1.79821975893382024762e+09,1.79821975893382024762e+09,NULL,0,NULL,NULL,5,0,1,1,0,NULL,NULL,0,NULL,NULL,NULL,0,NULL,NULL);
INSERT INTO "nodes" VALUES('r2-n1','default','{"kind": "Node", "name": "r2-n1", "cluster": "default", "labels": {"zone": "a", "rack": "r2", "feed": "a2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:02", "52:54:01:00:00:02"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:48865/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "1a22a6b3f1f5ad6c9640359e5ba70a1f2220e2034b15b11553d22970fe85ee58", "ciphers": null, "media_boot_target": null}}','{"zone": "a", "rack": "r2", "feed": "a2"}','["52:54:00:00:00:02", "52:54:01:00:00:02"]',450,'simulator','127.0.0.1 48865','/redfish/v1/systems/1',NULL,0,NULL,0,NULL,NULL,'on','on',1.79821975905984830857e+09,1.79821975905984830857e+09,NULL,0,NULL,NULL,5,0,1,1,0,NULL,NULL,0,NULL,NULL,NULL,0,NULL,NULL);
INSERT INTO "nodes" VALUES('r3-n1','default','{"kind": "Node", "name": "r3-n1", "cluster": "default", "labels": {"zone": "b", "rack": "r3", "feed": "b1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:57529/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "1a22a6b3f1f5ad6c9640359e5ba70a1f2220e2034b15b11553d22970fe85ee58", "ciphers": null, "media_boot_target": null}}','{"zone": "b", "rack": "r3", "feed": "b1"}','["52:54:00:00:00:03", "52:54:01:00:00:03"]',450,'simulator','127.0.0.1 57529','/redfish/v1/systems/1','{"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"]}',0,NULL,0,NULL,NULL,'on','on',1.79821975974986648558e+09,1.79821975974986648558e+09,NULL,0,NULL,NULL,5,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,0,NULL,NULL);
INSERT INTO "nodes" VALUES('r4-n1','default','{"kind": "Node", "name": "r4-n1", "cluster": "default", "labels": {"zone": "c", "rack": "r4", "feed": "c2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:04", "52:54:01:00:00:04"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:39243/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "1a22a6b3f1f5ad6c9640359e5ba70a1f2220e2034b15b11553d22970fe85ee58", "ciphers": null, "media_boot_target": null}}','{"zone": "c", "rack": "r4", "feed": "c2"}','["52:54:00:00:00:04", "52:54:01:00:00:04"]',450,'simulator','127.0.0.1 39243','/redfish/v1/systems/1',NULL,1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,1,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,0,'[{"reason": null, "by": "admin", "since": 1798219759.791997, "source": "manifest", "selector": null}]',NULL);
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
INSERT INTO "operations" VALUES(1,'f08646fd-af38-40c0-a255-964ed8cf2fe8','place','db','cluster/default','{"machine_set": {"kind": "MachineSet", "name": "db", "replicas": 2, "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "boot": {"device": "pxe"}, "metadata": {"role": "etcd"}}}',NULL,'admin',0,'succeeded',NULL,NULL,NULL,0,1,'host:19555-2c1557',0,NULL,1.79821975700999641418e+09,0,'{"name": "db", "verdict": "placed", "placements": {"r1-n1": 1, "r2-n1": 1}, "pending": 0, "reason": null, "error": null}',NULL,1.79821975700999641418e+09,1.79821975717298078532e+09);
INSERT INTO "operations" VALUES(2,'e5910e6e-d571-4747-84a7-6e5dccffab98','start','r1-n1','node/r1-n1','{"node": "r1-n1"}','f08646fd-af38-40c0-a255-964ed8cf2fe8',NULL,0,'succeeded','{"requests": ["on"], "since": 1798219758.8616748, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}',NULL,NULL,0,1,'host:19555-2c1557',0,NULL,1.79821975715700840946e+09,0,'{"machines": ["db-0"]}',NULL,1.79821975715700840946e+09,1.79821975893398523327e+09);
INSERT INTO "operations" VALUES(3,'d8677c71-57af-4e3f-9354-39f2b253a395','start','r2-n1','node/r2-n1','{"node": "r2-n1"}','f08646fd-af38-40c0-a255-964ed8cf2fe8',NULL,0,'succeeded','{"requests": ["on"], "since": 1798219759.0376718, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}',NULL,NULL,0,1,'host:19555-2c1557',0,NULL,1.79821975715700840946e+09,0,'{"machines": ["db-1"]}',NULL,1.79821975715700840946e+09,1.79821975905701827999e+09);
INSERT INTO "operations" VALUES(4,'aff0c7d6-d82c-4acb-a66c-7862e52d09bf','place','cache','cluster/default','{"machine_set": {"kind": "MachineSet", "name": "cache", "replicas": 5, "flavor": "slice", "selector": {"node": "plain"}}}',NULL,'admin',0,'failed',NULL,NULL,NULL,0,1,'host:19555-2c1557',0,NULL,1.79821975919300603864e+09,0,'{"name": "cache", "verdict": "partial", "placements": {"plain": 4}, "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}, "error": null}','{"code": "unschedulable", "message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}',1.79821975919300603864e+09,1.79821975928900241849e+09);
INSERT INTO "operations" VALUES(5,'cf07602a-bcb5-4a26-a892-24cdaeb227b0','join','by-hand','cluster/default','{"group": "by-hand", "machine": "db-0"}',NULL,'admin',0,'succeeded',NULL,NULL,NULL,0,1,'host:19555-2c1557',0,NULL,1.79821975932698249821e+09,0,'{"group": "by-hand", "machine": "db-0"}',NULL,1.79821975932698249821e+09,1.79821975937401509282e+09);
INSERT INTO "operations" VALUES(6,'3486a2ef-ca45-4565-8e56-34c9484d229d','inspect','r3-n1','node/r3-n1','{"node": "r3-n1"}',NULL,'admin',0,'succeeded',NULL,NULL,NULL,0,1,'host:19555-2c1557',0,NULL,1.79821975939799404142e+09,0,'{"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"]}',NULL,1.79821975939799404142e+09,1.79821975959199810025e+09);
INSERT INTO "operations" VALUES(7,'af367313-71c8-4e10-9d3a-d601db9152f4','reconcile','default','cluster/default','{"cluster": "default", "force": false}',NULL,NULL,1,'succeeded',NULL,NULL,NULL,0,1,'host:19555-2c1557',0,NULL,1.79821975959099245069e+09,0,'{"violations": 0}',NULL,1.79821975959099245069e+09,1.79821975973699831963e+09);
INSERT INTO "operations" VALUES(8,'7841f38b-bbfa-4ca3-9785-818f58216dc5','power','r3-n1','node/r3-n1','{"node": "r3-n1", "action": "on", "force": false, "fallback": false}',NULL,'admin',0,'succeeded','{"requests": ["on"], "since": 1798219759.7226577, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}',NULL,NULL,0,1,'host:19555-2c1557',0,NULL,1.79821975963001847269e+09,0,'{"node": "r3-n1", "power": "on", "fallback_used": false}',NULL,1.79821975963001847269e+09,1.79821975974898791306e+09);
INSERT INTO "operations" VALUES(9,'b02281ee-2143-4ae8-adad-2ee07d4c99ac','reconcile','default','cluster/default','{"cluster": "default", "force": false}',NULL,NULL,1,'succeeded',NULL,NULL,NULL,0,1,'host:19555-2c1557',0,NULL,1.79821975984100103371e+09,0,'{"violations": 0}',NULL,1.79821975984100103371e+09,1.79821976001299762724e+09);
INSERT INTO "operations" VALUES(10,'3b47c0ee-05ee-4b82-9089-4ef21ea4048a','reconcile','late','cluster/late','{"cluster": "late", "force": false}',NULL,NULL,1,'queued',NULL,NULL,NULL,0,0,NULL,0,1.79821976590799689288e+09,NULL,0,NULL,NULL,1.79821976590799689288e+09,NULL);
INSERT INTO "operations" VALUES(11,'77f63d9f-74f1-498c-b781-70404e981cf6','place','late','cluster/late','{"machine_set": {"kind": "MachineSet", "name": "late", "cluster": "late", "flavor": "whole", "replicas": 1}}',NULL,'admin',0,'queued',NULL,NULL,NULL,0,0,NULL,0,1.79821976590900278088e+09,NULL,0,NULL,NULL,1.79821976590900278088e+09,NULL);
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
INSERT INTO "tallies" VALUES('latency','place','0.25',2.0);
INSERT INTO "tallies" VALUES('latency_sum','place','',0.259);
INSERT INTO "tallies" VALUES('operations','place','succeeded',1.0);
INSERT INTO "tallies" VALUES('latency','start','5',2.0);
INSERT INTO "tallies" VALUES('latency_sum','start','',3.67699999999999960209e+00);
INSERT INTO "tallies" VALUES('operations','start','succeeded',2.0);
INSERT INTO "tallies" VALUES('failures','place','unschedulable',1.0);
INSERT INTO "tallies" VALUES('latency','join','0.05',1.0);
INSERT INTO "tallies" VALUES('latency_sum','join','',0.047);
INSERT INTO "tallies" VALUES('operations','join','succeeded',1.0);
INSERT INTO "tallies" VALUES('operations','place','failed',1.0);
INSERT INTO "tallies" VALUES('latency','inspect','0.25',1.0);
INSERT INTO "tallies" VALUES('latency_sum','inspect','',0.194);
INSERT INTO "tallies" VALUES('operations','inspect','succeeded',1.0);
INSERT INTO "tallies" VALUES('latency','power','0.25',1.0);
INSERT INTO "tallies" VALUES('latency_sum','power','',0.119);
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
COMMIT;
