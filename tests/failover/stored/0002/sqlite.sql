BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE boots (
	node TEXT NOT NULL, 
	machine TEXT NOT NULL, 
	id TEXT NOT NULL, 
	operation TEXT, 
	profile TEXT NOT NULL, 
	revision BIGINT, 
	state TEXT NOT NULL, 
	step TEXT NOT NULL, 
	since DOUBLE NOT NULL, 
	timeout_seconds DOUBLE NOT NULL, 
	deadline DOUBLE NOT NULL, 
	script_until DOUBLE, 
	error JSON, 
	CONSTRAINT pk_boots PRIMARY KEY (node), 
	CONSTRAINT uq_boots_id UNIQUE (id), 
	CONSTRAINT fk_boots_machine FOREIGN KEY(machine, node) REFERENCES claims (machine, node) ON DELETE CASCADE
);
CREATE TABLE change_log (
	number INTEGER NOT NULL, 
	created_at DOUBLE NOT NULL, 
	actor TEXT NOT NULL, 
	action TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	name TEXT NOT NULL, 
	old_name TEXT, 
	fields JSON, 
	manifest JSON, 
	arguments JSON, 
	operation TEXT, 
	CONSTRAINT pk_change_log PRIMARY KEY (number)
);
INSERT INTO "change_log" VALUES(1,1.79870791602600669858e+09,'admin','create','Credential','simulator',NULL,'[{"field": "password", "secret": true}]','{"username": "admin"}',NULL,NULL);
INSERT INTO "change_log" VALUES(2,1.79870791602600669858e+09,'admin','create','Node','r1-n1',NULL,NULL,'{"labels": {"zone": "a", "rack": "r1", "feed": "a1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "macs": ["52:54:00:00:00:01", "52:54:01:00:00:01"], "watts": 450, "bmc": {"address": "https://127.0.0.1:34465/redfish/v1/Systems/1", "credential": "simulator", "fingerprint": "df0f3704a736cb7805e8fade655b5b1fe7491f735fb06d02e8855868bfbcc4bb"}}',NULL,NULL);
INSERT INTO "change_log" VALUES(3,1.79870791602600669858e+09,'admin','create','Node','r2-n1',NULL,NULL,'{"labels": {"zone": "a", "rack": "r2", "feed": "a2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "macs": ["52:54:00:00:00:02", "52:54:01:00:00:02"], "watts": 450, "bmc": {"address": "https://127.0.0.1:40823/redfish/v1/Systems/1", "credential": "simulator", "fingerprint": "df0f3704a736cb7805e8fade655b5b1fe7491f735fb06d02e8855868bfbcc4bb"}}',NULL,NULL);
INSERT INTO "change_log" VALUES(4,1.79870791602600669858e+09,'admin','create','Node','r3-n1',NULL,NULL,'{"labels": {"zone": "b", "rack": "r3", "feed": "b1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "watts": 450, "bmc": {"address": "https://127.0.0.1:35395/redfish/v1/Systems/1", "credential": "simulator", "fingerprint": "df0f3704a736cb7805e8fade655b5b1fe7491f735fb06d02e8855868bfbcc4bb"}}',NULL,NULL);
INSERT INTO "change_log" VALUES(5,1.79870791602600669858e+09,'admin','create','Node','r4-n1',NULL,NULL,'{"labels": {"zone": "c", "rack": "r4", "feed": "c2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "macs": ["52:54:00:00:00:04", "52:54:01:00:00:04"], "watts": 450, "bmc": {"address": "https://127.0.0.1:45925/redfish/v1/Systems/1", "credential": "simulator", "fingerprint": "df0f3704a736cb7805e8fade655b5b1fe7491f735fb06d02e8855868bfbcc4bb"}}',NULL,NULL);
INSERT INTO "change_log" VALUES(6,1.79870791602600669858e+09,'admin','create','Node','plain',NULL,NULL,'{"labels": {"room": "Salle d''\u00e9t\u00e9"}, "resources": {"cpu": 64}}',NULL,NULL);
INSERT INTO "change_log" VALUES(7,1.79870791602600669858e+09,'admin','create','Flavor','whole',NULL,NULL,'{}',NULL,NULL);
INSERT INTO "change_log" VALUES(8,1.79870791602600669858e+09,'admin','create','Flavor','slice',NULL,NULL,'{"resources": {"cpu": 16}, "exclusive": false}',NULL,NULL);
INSERT INTO "change_log" VALUES(9,1.79870791602600669858e+09,'admin','create','AffinityGroup','apart',NULL,NULL,'{"policy": "anti-affinity", "topology_key": "rack"}',NULL,NULL);
INSERT INTO "change_log" VALUES(10,1.79870791602600669858e+09,'admin','create','AffinityGroup','by-hand',NULL,NULL,'{"policy": "anti-affinity"}',NULL,NULL);
INSERT INTO "change_log" VALUES(11,1.79870791602600669858e+09,'admin','create','Aggregate','fast',NULL,NULL,'{"nodes": ["r1-n1", "r2-n1"], "metadata": {"ssd": "true"}}',NULL,NULL);
INSERT INTO "change_log" VALUES(12,1.79870791602600669858e+09,'admin','create','Policy','low',NULL,NULL,'{"scores": [{"name": "LowestOrdinalPriority"}]}',NULL,NULL);
INSERT INTO "change_log" VALUES(13,1.79870791602600669858e+09,'admin','create','PowerLimit','racks',NULL,NULL,'{"topology_key": "rack", "max_watts": 9000}',NULL,NULL);
INSERT INTO "change_log" VALUES(14,1.79870791615101099014e+09,'admin','create','MachineSet','db',NULL,NULL,'{"replicas": 2, "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "boot": {"device": "pxe"}, "metadata": {"role": "etcd"}}',NULL,'d4cbd9b0-d918-43e1-b66a-8da2fc35b5e0');
INSERT INTO "change_log" VALUES(15,1.79870791829398870469e+09,'admin','create','MachineSet','cache',NULL,NULL,'{"replicas": 5, "flavor": "slice", "selector": {"node": "plain"}}',NULL,'b78bdc5b-7400-4f2a-95d2-ed96b5a6d7ee');
INSERT INTO "change_log" VALUES(16,1.79870791840298032762e+09,'admin','join','AffinityGroup','by-hand',NULL,NULL,NULL,'{"machine": "db-0"}','7e5df9ff-1de8-4011-8047-0c8f54a27f89');
INSERT INTO "change_log" VALUES(17,1.79870791846699118617e+09,'admin','inspect','Node','r3-n1',NULL,NULL,NULL,NULL,'5877963e-b632-4ea8-b573-ca66b468fa7b');
INSERT INTO "change_log" VALUES(18,1.79870791891398143762e+09,'admin','power','Node','r3-n1',NULL,NULL,NULL,'{"action": "on"}','20283a6e-1c30-49b9-9dfb-9778489110ff');
INSERT INTO "change_log" VALUES(19,1.79870791930198955536e+09,'admin','update','Node','r4-n1',NULL,'[{"field": "maintenance", "old": false, "new": true}]',NULL,NULL,NULL);
INSERT INTO "change_log" VALUES(20,1.79870792631800460814e+09,'admin','create','Node','late',NULL,NULL,'{"cluster": "late", "resources": {"cpu": 64}}',NULL,NULL);
INSERT INTO "change_log" VALUES(21,1.79870792631800460814e+09,'admin','create','MachineSet','late',NULL,NULL,'{"cluster": "late", "flavor": "whole"}',NULL,'56f842b3-af7d-44e0-979c-efc390e43888');
CREATE TABLE changes (
	cluster TEXT NOT NULL, 
	generation BIGINT NOT NULL, 
	names JSON NOT NULL, 
	created_at DOUBLE NOT NULL, 
	CONSTRAINT pk_changes PRIMARY KEY (cluster, generation)
);
INSERT INTO "changes" VALUES('default',1,'{"Aggregate": ["fast"], "Flavor": ["slice", "whole"], "AffinityGroup": ["apart", "by-hand"], "Policy": ["low"], "PowerLimit": ["racks"], "Node": ["plain", "r1-n1", "r2-n1", "r3-n1", "r4-n1"]}',1.79870791603300714494e+09);
INSERT INTO "changes" VALUES('default',2,'{"MachineSet": ["db"]}',1.79870791615101099014e+09);
INSERT INTO "changes" VALUES('default',3,'{"Machine": ["db-0", "db-1"]}',1.7987079163980021477e+09);
INSERT INTO "changes" VALUES('default',4,'{"Node": ["r2-n1"]}',1.79870791798499822617e+09);
INSERT INTO "changes" VALUES('default',5,'{"Node": ["r1-n1"]}',1.79870791803601384165e+09);
INSERT INTO "changes" VALUES('default',6,'{"MachineSet": ["cache"]}',1.79870791829398870469e+09);
INSERT INTO "changes" VALUES('default',7,'{"Machine": ["cache-0", "cache-1", "cache-2", "cache-3", "cache-4"]}',1.7987079183680176735e+09);
INSERT INTO "changes" VALUES('default',8,'{"Machine": ["db-0"]}',1.79870791844301223757e+09);
INSERT INTO "changes" VALUES('default',9,'{"Node": ["r3-n1"]}',1.79870791887398958209e+09);
INSERT INTO "changes" VALUES('default',10,'{"Node": ["r3-n1"]}',1.79870791908300065994e+09);
INSERT INTO "changes" VALUES('default',11,'{"Node": ["r4-n1"]}',1.79870791930299544331e+09);
INSERT INTO "changes" VALUES('late',1,'{"Node": ["late"], "MachineSet": ["late"]}',1.7987079263239994049e+09);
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
	error JSON, returnable BOOLEAN DEFAULT 0 NOT NULL, hold BOOLEAN DEFAULT 0 NOT NULL, boot_unfinished BOOLEAN DEFAULT 0 NOT NULL, answered_at DOUBLE, unready_at DOUBLE, unready_reason TEXT, remedied_at DOUBLE, team TEXT, 
	CONSTRAINT pk_claims PRIMARY KEY (machine, node), 
	CONSTRAINT fk_claims_machine FOREIGN KEY(machine) REFERENCES machines (name), 
	CONSTRAINT fk_claims_node FOREIGN KEY(node) REFERENCES nodes (name)
);
INSERT INTO "claims" VALUES('db-0','r1-n1','db','running',0,NULL,'8fba51fd-932c-45f4-960e-8e9c40ed6f55',1,'{}','{}','{"device": "pxe", "image": null, "always": false}',0,1,1.79870791815498328207e+09,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "claims" VALUES('db-1','r2-n1','db','running',0,NULL,'66e6ec18-4546-4b21-b5ae-48f095094574',1,'{}','{}','{"device": "pxe", "image": null, "always": false}',0,1,1.79870791815498328207e+09,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "claims" VALUES('cache-0','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.7987079183569936752e+09,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "claims" VALUES('cache-1','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.7987079183569936752e+09,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "claims" VALUES('cache-2','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.7987079183569936752e+09,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "claims" VALUES('cache-3','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.7987079183569936752e+09,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO "credentials" VALUES('simulator','admin','gAAAAABrNhrLd6PPfyouwH35Oy2m9wo269zwA0pK5q9xdym0LpvZgdiCJfvh0CF8ctU6DdH2JpwnnZ4h15OWVKKjExlNPS-717PfdHQVWngtIiavYyUHihk=');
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
INSERT INTO "definitions" VALUES('AffinityGroup','apart','{"kind": "AffinityGroup", "name": "apart", "cluster": "default", "policy": "anti-affinity", "topology_key": "rack", "max_per_domain": 1, "disjoint": false, "enforcing": true, "priority": 1.0, "node_rule": null, "team": null}');
INSERT INTO "definitions" VALUES('AffinityGroup','by-hand','{"kind": "AffinityGroup", "name": "by-hand", "cluster": "default", "policy": "anti-affinity", "topology_key": "node", "max_per_domain": 1, "disjoint": false, "enforcing": true, "priority": 1.0, "node_rule": null, "team": null}');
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
INSERT INTO "events" VALUES(1,1,'ba662576-9893-45fc-b7fd-2f834ea1de74','rackspread.machine.placed','db-0','d4cbd9b0-d918-43e1-b66a-8da2fc35b5e0','{"machine": "db-0", "machine_set": "db", "node": "r1-n1", "affinity_groups": ["apart"], "extra_specs": {}}',1.79870791639900803569e+09);
INSERT INTO "events" VALUES(2,2,'9cacc00d-7a81-4c34-9c05-0b97225ff00a','rackspread.group.joined','apart','d4cbd9b0-d918-43e1-b66a-8da2fc35b5e0','{"group": "apart", "machine": "db-0"}',1.79870791639900803569e+09);
INSERT INTO "events" VALUES(3,3,'037b4207-775d-45a5-8c59-49e7a3010f08','rackspread.machine.placed','db-1','d4cbd9b0-d918-43e1-b66a-8da2fc35b5e0','{"machine": "db-1", "machine_set": "db", "node": "r2-n1", "affinity_groups": ["apart"], "extra_specs": {}}',1.79870791639900803569e+09);
INSERT INTO "events" VALUES(4,4,'a473ad11-3c28-4cbc-89ee-3257099cfb03','rackspread.group.joined','apart','d4cbd9b0-d918-43e1-b66a-8da2fc35b5e0','{"group": "apart", "machine": "db-1"}',1.79870791639900803569e+09);
INSERT INTO "events" VALUES(5,5,'d473ff46-2c13-4f70-92d9-22f469a00766','rackspread.operation.succeeded','db','d4cbd9b0-d918-43e1-b66a-8da2fc35b5e0','{"id": "d4cbd9b0-d918-43e1-b66a-8da2fc35b5e0", "type": "place", "target": "db", "attempts": 1, "worker": "host:26398-3ffd83", "requested_by": "admin", "seconds": 0.23, "forced": false, "result": {"name": "db", "verdict": "placed", "placements": {"r1-n1": 1, "r2-n1": 1}, "pending": 0, "reason": null, "error": null}, "error": null}',1.79870791639900803569e+09);
INSERT INTO "events" VALUES(6,6,'8ce09d01-02f6-444a-9fd3-a15d351b3f61','rackspread.node.power.changed','r1-n1','8fba51fd-932c-45f4-960e-8e9c40ed6f55','{"node": "r1-n1", "power": "on", "previous": "off"}',1.798707918179002285e+09);
INSERT INTO "events" VALUES(7,7,'11475dee-bfc5-4d42-83cd-76f6cdc442a2','rackspread.machine.running','db-0','8fba51fd-932c-45f4-960e-8e9c40ed6f55','{"machine": "db-0", "machine_set": "db", "node": "r1-n1", "extra_specs": {}}',1.798707918179002285e+09);
INSERT INTO "events" VALUES(8,8,'9b5b14c3-71ee-4859-aa90-6406c964ea83','rackspread.operation.succeeded','r1-n1','8fba51fd-932c-45f4-960e-8e9c40ed6f55','{"id": "8fba51fd-932c-45f4-960e-8e9c40ed6f55", "type": "start", "target": "r1-n1", "attempts": 1, "worker": "host:26398-3ffd83", "requested_by": null, "seconds": 1.787, "forced": false, "result": {"machines": ["db-0"]}, "error": null}',1.798707918179002285e+09);
INSERT INTO "events" VALUES(9,9,'5384084e-f61f-47de-aac5-51c64ab27de9','rackspread.node.power.changed','r2-n1','66e6ec18-4546-4b21-b5ae-48f095094574','{"node": "r2-n1", "power": "on", "previous": "off"}',1.798707918179002285e+09);
INSERT INTO "events" VALUES(10,10,'d9170826-1985-40e3-9ec6-93c1d5dd1e21','rackspread.machine.running','db-1','66e6ec18-4546-4b21-b5ae-48f095094574','{"machine": "db-1", "machine_set": "db", "node": "r2-n1", "extra_specs": {}}',1.798707918179002285e+09);
INSERT INTO "events" VALUES(11,11,'356da2eb-e034-46df-9ffc-3c1985d9230f','rackspread.operation.succeeded','r2-n1','66e6ec18-4546-4b21-b5ae-48f095094574','{"id": "66e6ec18-4546-4b21-b5ae-48f095094574", "type": "start", "target": "r2-n1", "attempts": 1, "worker": "host:26398-3ffd83", "requested_by": null, "seconds": 1.787, "forced": false, "result": {"machines": ["db-1"]}, "error": null}',1.798707918179002285e+09);
INSERT INTO "events" VALUES(12,12,'76836f14-41bf-4138-97cb-1aafd57184b6','rackspread.machineset.ready','db','66e6ec18-4546-4b21-b5ae-48f095094574','{"machine_set": "db", "running": 2}',1.798707918179002285e+09);
INSERT INTO "events" VALUES(13,13,'d1177235-028e-4f48-ab98-824f0d3a42f9','rackspread.machine.placed','cache-0','b78bdc5b-7400-4f2a-95d2-ed96b5a6d7ee','{"machine": "cache-0", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.7987079183680176735e+09);
INSERT INTO "events" VALUES(14,14,'97b6a0ff-c945-4f98-9c19-b59efafcae60','rackspread.machine.running','cache-0','b78bdc5b-7400-4f2a-95d2-ed96b5a6d7ee','{"machine": "cache-0", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.7987079183680176735e+09);
INSERT INTO "events" VALUES(15,15,'ae2d88ab-bb97-4130-8698-36dd45787971','rackspread.machine.placed','cache-1','b78bdc5b-7400-4f2a-95d2-ed96b5a6d7ee','{"machine": "cache-1", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.7987079183680176735e+09);
INSERT INTO "events" VALUES(16,16,'2572cb47-8171-483c-a190-cf260ee9d2fa','rackspread.machine.running','cache-1','b78bdc5b-7400-4f2a-95d2-ed96b5a6d7ee','{"machine": "cache-1", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.7987079183680176735e+09);
INSERT INTO "events" VALUES(17,17,'9ffec71f-e083-4222-9645-d0f236141727','rackspread.machine.placed','cache-2','b78bdc5b-7400-4f2a-95d2-ed96b5a6d7ee','{"machine": "cache-2", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.7987079183680176735e+09);
INSERT INTO "events" VALUES(18,18,'d1d5cd82-2acd-4e9b-9f2c-0e1706b9881f','rackspread.machine.running','cache-2','b78bdc5b-7400-4f2a-95d2-ed96b5a6d7ee','{"machine": "cache-2", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.7987079183680176735e+09);
INSERT INTO "events" VALUES(19,19,'1da066e8-e38f-45e7-bd97-a8022f19b241','rackspread.machine.placed','cache-3','b78bdc5b-7400-4f2a-95d2-ed96b5a6d7ee','{"machine": "cache-3", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.7987079183680176735e+09);
INSERT INTO "events" VALUES(20,20,'4f9fdf01-0c32-4c43-b32a-ab88ea994d58','rackspread.machine.running','cache-3','b78bdc5b-7400-4f2a-95d2-ed96b5a6d7ee','{"machine": "cache-3", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.7987079183680176735e+09);
INSERT INTO "events" VALUES(21,21,'61ea328e-0b45-4b31-a51f-3f0652c13326','rackspread.machineset.unschedulable','cache','b78bdc5b-7400-4f2a-95d2-ed96b5a6d7ee','{"machine_set": "cache", "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}}',1.7987079183680176735e+09);
INSERT INTO "events" VALUES(22,22,'14ccd176-a58e-4775-b1bb-685c578b407d','rackspread.operation.failed','cache','b78bdc5b-7400-4f2a-95d2-ed96b5a6d7ee','{"id": "b78bdc5b-7400-4f2a-95d2-ed96b5a6d7ee", "type": "place", "target": "cache", "attempts": 1, "worker": "host:26398-3ffd83", "requested_by": "admin", "seconds": 0.071, "forced": false, "result": {"name": "cache", "verdict": "partial", "placements": {"plain": 4}, "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}, "error": null}, "error": {"code": "unschedulable", "message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}}',1.7987079183680176735e+09);
INSERT INTO "events" VALUES(23,23,'ec49ff2b-4e3d-489f-ba55-9c74a0e96b30','rackspread.group.joined','by-hand','7e5df9ff-1de8-4011-8047-0c8f54a27f89','{"group": "by-hand", "machine": "db-0"}',1.79870791844301223757e+09);
INSERT INTO "events" VALUES(24,24,'e09976f9-ec4f-4b42-9f3d-d50f5235e263','rackspread.operation.succeeded','by-hand','7e5df9ff-1de8-4011-8047-0c8f54a27f89','{"id": "7e5df9ff-1de8-4011-8047-0c8f54a27f89", "type": "join", "target": "by-hand", "attempts": 1, "worker": "host:26398-3ffd83", "requested_by": "admin", "seconds": 0.04, "forced": false, "result": {"group": "by-hand", "machine": "db-0"}, "error": null}',1.79870791844301223757e+09);
INSERT INTO "events" VALUES(25,25,'0a7f27b0-548f-47ae-aa65-86a4c1a3e1f1','rackspread.operation.succeeded','r3-n1','5877963e-b632-4ea8-b573-ca66b468fa7b','{"id": "5877963e-b632-4ea8-b573-ca66b468fa7b", "type": "inspect", "target": "r3-n1", "attempts": 1, "worker": "host:26398-3ffd83", "requested_by": "admin", "seconds": 0.407, "forced": false, "result": {"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "uuid": "00000000-0000-4000-8000-000000000003"}, "error": null}',1.79870791887398958209e+09);
INSERT INTO "events" VALUES(26,26,'52b49006-603d-4254-968b-6b18136bbba7','rackspread.node.power.changed','r3-n1','20283a6e-1c30-49b9-9dfb-9778489110ff','{"node": "r3-n1", "power": "on", "previous": "off"}',1798707919.145);
INSERT INTO "events" VALUES(27,27,'ee4db4c5-06c6-4f80-bd93-1c61265a3c7e','rackspread.operation.succeeded','r3-n1','20283a6e-1c30-49b9-9dfb-9778489110ff','{"id": "20283a6e-1c30-49b9-9dfb-9778489110ff", "type": "power", "target": "r3-n1", "attempts": 1, "worker": "host:26398-3ffd83", "requested_by": "admin", "seconds": 0.213, "forced": false, "result": {"node": "r3-n1", "power": "on", "fallback_used": false}, "error": null}',1798707919.145);
INSERT INTO "events" VALUES(28,28,'25ef99d5-66db-4162-bbac-1f0f2268f12a','rackspread.node.maintenance','r4-n1',NULL,'{"node": "r4-n1", "maintenance": true, "reason": null}',1.79870791930299544331e+09);
CREATE TABLE former_names (
	name TEXT NOT NULL, 
	node TEXT NOT NULL, 
	CONSTRAINT pk_former_names PRIMARY KEY (name), 
	CONSTRAINT fk_former_names_node FOREIGN KEY(node) REFERENCES nodes (name) ON DELETE CASCADE
);
CREATE TABLE hardware_logs (
	node TEXT NOT NULL, 
	entries JSON NOT NULL, 
	read_at DOUBLE NOT NULL, 
	CONSTRAINT pk_hardware_logs PRIMARY KEY (node), 
	CONSTRAINT fk_hardware_logs_node FOREIGN KEY(node) REFERENCES nodes (name) ON DELETE CASCADE
);
CREATE TABLE hook_calls (
	machine TEXT NOT NULL, 
	node TEXT NOT NULL, 
	hook TEXT NOT NULL, 
	id TEXT NOT NULL, 
	machine_set TEXT NOT NULL, 
	cluster TEXT NOT NULL, 
	point TEXT NOT NULL, 
	action TEXT NOT NULL, 
	state TEXT NOT NULL, 
	operation TEXT, 
	owes_start BOOLEAN NOT NULL, 
	note TEXT, 
	asked_at DOUBLE, 
	due_at DOUBLE NOT NULL, 
	busy_until DOUBLE NOT NULL, 
	CONSTRAINT pk_hook_calls PRIMARY KEY (machine, node, hook), 
	CONSTRAINT uq_hook_calls_id UNIQUE (id)
);
CREATE TABLE leases (
	"key" TEXT NOT NULL, 
	token BIGINT NOT NULL, 
	holder TEXT, 
	expires_at DOUBLE NOT NULL, 
	lost_by TEXT, 
	CONSTRAINT pk_leases PRIMARY KEY ("key")
);
INSERT INTO "leases" VALUES('relay',1,NULL,1.79870792582799768452e+09,NULL);
INSERT INTO "leases" VALUES('cluster/default',6,NULL,1.79870792539098548886e+09,NULL);
INSERT INTO "leases" VALUES('node/r1-n1',1,NULL,1.7987079241520059109e+09,NULL);
INSERT INTO "leases" VALUES('node/r2-n1',1,NULL,1.7987079241520059109e+09,NULL);
INSERT INTO "leases" VALUES('node/r3-n1',2,NULL,1.79870792512098073966e+09,NULL);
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
	solution JSON, degraded BOOLEAN DEFAULT 0 NOT NULL, hold_removed BOOLEAN DEFAULT 0 NOT NULL, keep JSON, applied_replicas INTEGER, min_ready_seconds DOUBLE DEFAULT '0' NOT NULL, ready_mode TEXT, rollout TEXT, reboots_since DOUBLE, removal_hooks JSON, ready_timeout_seconds DOUBLE DEFAULT '0' NOT NULL, ready_since DOUBLE DEFAULT '0' NOT NULL, team TEXT, 
	CONSTRAINT pk_machine_sets PRIMARY KEY (name)
);
INSERT INTO "machine_sets" VALUES('db','default',1,'{"kind": "MachineSet", "name": "db", "cluster": "default", "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "spread": [], "locality": null, "all_or_nothing": false, "policy": "default", "boot": {"device": "pxe", "image": null, "always": false}, "metadata": {"role": "etcd"}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false, "adopt": {}, "power_drift": null, "ready": null, "hooks": [], "team": null}',2,'whole','default','["apart"]',0,1,0,NULL,NULL,NULL,0,0,NULL,2,0.0,NULL,NULL,NULL,NULL,0.0,0.0,NULL);
INSERT INTO "machine_sets" VALUES('cache','default',2,'{"kind": "MachineSet", "name": "cache", "cluster": "default", "flavor": "slice", "selector": {"node": "plain"}, "affinity_groups": [], "spread": [], "locality": null, "all_or_nothing": false, "policy": "default", "boot": null, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false, "adopt": {}, "power_drift": null, "ready": null, "hooks": [], "team": null}',5,'slice','default','[]',0,0,0,NULL,'{"message": "no free node fits (of 5 nodes: 4 outside the selector; 1 with less than 16 cpu free)", "conflict": [], "rejected": {"selector": 4, "resources:cpu": 1}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain", "plain": "has too little cpu free: 0 < 16"}}',NULL,0,0,NULL,5,0.0,NULL,NULL,NULL,NULL,0.0,0.0,NULL);
INSERT INTO "machine_sets" VALUES('late','late',3,'{"kind": "MachineSet", "name": "late", "cluster": "late", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "locality": null, "all_or_nothing": false, "policy": "default", "boot": null, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false, "adopt": {}, "power_drift": null, "ready": null, "hooks": [], "team": null}',1,'whole','default','[]',0,0,0,NULL,NULL,NULL,0,0,NULL,1,0.0,NULL,NULL,NULL,NULL,0.0,0.0,NULL);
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
CREATE TABLE node_health (
	node TEXT NOT NULL, 
	status JSON, 
	sensors JSON, 
	state TEXT NOT NULL, 
	last_state TEXT NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	locator BOOLEAN, 
	watts INTEGER, 
	redundant_power BOOLEAN, 
	sensors_expire_at DOUBLE NOT NULL, 
	firmware JSON, 
	sources JSON, 
	CONSTRAINT pk_node_health PRIMARY KEY (node), 
	CONSTRAINT fk_node_health_node FOREIGN KEY(node) REFERENCES nodes (name) ON DELETE CASCADE
);
INSERT INTO "node_health" VALUES('r3-n1','{"state": "ok", "problems": []}','{"state": "unknown", "problems": []}','ok','ok',1.79870881884200429917e+09,0,12,1,1.79870881884200429917e+09,'{"bios": "1.0", "bmc": "1.0"}','{"power": "off", "manager": "/redfish/v1/Managers/1", "firmware": "1.0", "supplies": "/redfish/v1/Chassis/1/Power", "chassis": "/redfish/v1/Chassis/1", "watts": "/redfish/v1/Chassis/1/Power"}');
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
	spared_at DOUBLE, silent BOOLEAN DEFAULT 0 NOT NULL, off_for_outage BOOLEAN DEFAULT 0 NOT NULL, holds JSON, conditions JSON, host TEXT, outage TEXT, resumed_at DOUBLE, 
	CONSTRAINT pk_nodes PRIMARY KEY (name), 
	CONSTRAINT fk_nodes_credential FOREIGN KEY(credential) REFERENCES credentials (name), 
	CONSTRAINT uq_nodes_bmc_origin_bmc_path UNIQUE (bmc_origin, bmc_path)
);
INSERT INTO "nodes" VALUES('r1-n1','default','{"kind": "Node", "name": "r1-n1", "cluster": "default", "labels": {"zone": "a", "rack": "r1", "feed": "a1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:01", "52:54:01:00:00:01"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:34465/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "df0f3704a736cb7805e8fade655b5b1fe7491f735fb06d02e8855868bfbcc4bb", "ciphers": null, "media_boot_target": null}, "host": null}','{"zone": "a", "rack": "r1", "feed": "a1"}','["52:54:00:00:00:01", "52:54:01:00:00:01"]',450,'simulator','127.0.0.1 34465','/redfish/v1/systems/1',NULL,0,NULL,0,NULL,NULL,'on','on',1.79870791815459966662e+09,1.79870791815459966662e+09,NULL,0,NULL,NULL,5,0,1,1,0,NULL,NULL,0,NULL,NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "nodes" VALUES('r2-n1','default','{"kind": "Node", "name": "r2-n1", "cluster": "default", "labels": {"zone": "a", "rack": "r2", "feed": "a2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:02", "52:54:01:00:00:02"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:40823/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "df0f3704a736cb7805e8fade655b5b1fe7491f735fb06d02e8855868bfbcc4bb", "ciphers": null, "media_boot_target": null}, "host": null}','{"zone": "a", "rack": "r2", "feed": "a2"}','["52:54:00:00:00:02", "52:54:01:00:00:02"]',450,'simulator','127.0.0.1 40823','/redfish/v1/systems/1',NULL,0,NULL,0,NULL,NULL,'on','on',1.79870791815761661529e+09,1.79870791815761661529e+09,NULL,0,NULL,NULL,5,0,1,1,0,NULL,NULL,0,NULL,NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "nodes" VALUES('r3-n1','default','{"kind": "Node", "name": "r3-n1", "cluster": "default", "labels": {"zone": "b", "rack": "r3", "feed": "b1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:35395/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "df0f3704a736cb7805e8fade655b5b1fe7491f735fb06d02e8855868bfbcc4bb", "ciphers": null, "media_boot_target": null}, "host": null}','{"zone": "b", "rack": "r3", "feed": "b1"}','["52:54:00:00:00:03", "52:54:01:00:00:03"]',450,'simulator','127.0.0.1 35395','/redfish/v1/systems/1','{"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "uuid": "00000000-0000-4000-8000-000000000003"}',0,NULL,0,NULL,NULL,'on','on',1.79870791912663722036e+09,1.79870791912663722036e+09,NULL,0,NULL,NULL,5,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "nodes" VALUES('r4-n1','default','{"kind": "Node", "name": "r4-n1", "cluster": "default", "labels": {"zone": "c", "rack": "r4", "feed": "c2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:04", "52:54:01:00:00:04"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:45925/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "df0f3704a736cb7805e8fade655b5b1fe7491f735fb06d02e8855868bfbcc4bb", "ciphers": null, "media_boot_target": null}, "host": null}','{"zone": "c", "rack": "r4", "feed": "c2"}','["52:54:00:00:00:04", "52:54:01:00:00:04"]',450,'simulator','127.0.0.1 45925','/redfish/v1/systems/1',NULL,1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,1,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,0,0,'[{"reason": null, "by": "admin", "since": 1798707919.2519798, "source": "manifest", "selector": null}]',NULL,NULL,NULL,NULL);
INSERT INTO "nodes" VALUES('plain','default','{"kind": "Node", "name": "plain", "cluster": "default", "labels": {"room": "Salle d''\u00e9t\u00e9"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": null, "host": null}','{"room": "Salle d''\u00e9t\u00e9"}','[]',0,NULL,NULL,NULL,NULL,0,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "nodes" VALUES('late','late','{"kind": "Node", "name": "late", "cluster": "late", "labels": {}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": null, "host": null}','{}','[]',0,NULL,NULL,NULL,NULL,0,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL);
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
	finished_at DOUBLE, paused BOOLEAN DEFAULT 0 NOT NULL, asked_hooks BOOLEAN DEFAULT 0 NOT NULL, progress JSON, warnings JSON, team TEXT, 
	CONSTRAINT pk_operations PRIMARY KEY (number), 
	CONSTRAINT uq_operations_id UNIQUE (id)
);
INSERT INTO "operations" VALUES(1,'d4cbd9b0-d918-43e1-b66a-8da2fc35b5e0','place','db','cluster/default','{"machine_set": {"kind": "MachineSet", "name": "db", "replicas": 2, "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "boot": {"device": "pxe"}, "metadata": {"role": "etcd"}}}',NULL,'admin',0,'succeeded',NULL,NULL,NULL,0,1,'host:26398-3ffd83',0,NULL,1.79870791615000510214e+09,0,'{"name": "db", "verdict": "placed", "placements": {"r1-n1": 1, "r2-n1": 1}, "pending": 0, "reason": null, "error": null}',NULL,1.79870791615000510214e+09,1.79870791638001799586e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(2,'8fba51fd-932c-45f4-960e-8e9c40ed6f55','start','r1-n1','node/r1-n1','{"node": "r1-n1"}','d4cbd9b0-d918-43e1-b66a-8da2fc35b5e0',NULL,0,'succeeded','{"requests": ["on"], "since": 1798707918.0951114, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}',NULL,NULL,0,1,'host:26398-3ffd83',0,NULL,1.79870791636798834801e+09,0,'{"machines": ["db-0"]}',NULL,1.79870791636798834801e+09,1.79870791815498328207e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(3,'66e6ec18-4546-4b21-b5ae-48f095094574','start','r2-n1','node/r2-n1','{"node": "r2-n1"}','d4cbd9b0-d918-43e1-b66a-8da2fc35b5e0',NULL,0,'succeeded','{"requests": ["on"], "since": 1798707918.0952473, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}',NULL,NULL,0,1,'host:26398-3ffd83',0,NULL,1.79870791636798834801e+09,0,'{"machines": ["db-1"]}',NULL,1.79870791636798834801e+09,1.79870791815498328207e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(4,'b78bdc5b-7400-4f2a-95d2-ed96b5a6d7ee','place','cache','cluster/default','{"machine_set": {"kind": "MachineSet", "name": "cache", "replicas": 5, "flavor": "slice", "selector": {"node": "plain"}}}',NULL,'admin',0,'failed',NULL,NULL,NULL,0,1,'host:26398-3ffd83',0,NULL,1.79870791829398870469e+09,0,'{"name": "cache", "verdict": "partial", "placements": {"plain": 4}, "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}, "error": null}','{"code": "unschedulable", "message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}',1.79870791829398870469e+09,1.79870791836500024791e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(5,'7e5df9ff-1de8-4011-8047-0c8f54a27f89','join','by-hand','cluster/default','{"group": "by-hand", "machine": "db-0"}',NULL,'admin',0,'succeeded',NULL,NULL,NULL,0,1,'host:26398-3ffd83',0,NULL,1.7987079184020147324e+09,0,'{"group": "by-hand", "machine": "db-0"}',NULL,1.7987079184020147324e+09,1.79870791844200634962e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(6,'5877963e-b632-4ea8-b573-ca66b468fa7b','inspect','r3-n1','node/r3-n1','{"node": "r3-n1"}',NULL,'admin',0,'succeeded',NULL,NULL,NULL,0,1,'host:26398-3ffd83',0,NULL,1.79870791846699118617e+09,0,'{"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "uuid": "00000000-0000-4000-8000-000000000003"}',NULL,1.79870791846699118617e+09,1.79870791887398958209e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(7,'89cd3d93-c879-4344-b3df-248ea3cff135','reconcile','default','cluster/default','{"cluster": "default", "force": false}',NULL,NULL,1,'succeeded',NULL,NULL,NULL,0,1,'host:26398-3ffd83',0,NULL,1.79870791887298369414e+09,0,'{"violations": 0}',NULL,1.79870791887298369414e+09,1.79870791917601966858e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(8,'20283a6e-1c30-49b9-9dfb-9778489110ff','power','r3-n1','node/r3-n1','{"node": "r3-n1", "action": "on", "force": false, "fallback": false}',NULL,'admin',0,'succeeded','{"requests": ["on"], "since": 1798707919.080904, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}',NULL,NULL,0,1,'host:26398-3ffd83',0,NULL,1.79870791891398143762e+09,0,'{"node": "r3-n1", "power": "on", "fallback_used": false}',NULL,1.79870791891398143762e+09,1.79870791912701582905e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(9,'971239b8-d91d-41ad-8754-8d1d97ee9c59','reconcile','default','cluster/default','{"cluster": "default", "force": false}',NULL,NULL,1,'succeeded',NULL,NULL,NULL,0,1,'host:26398-3ffd83',0,NULL,1.7987079191139802933e+09,0,'{"violations": 0}',NULL,1.7987079191139802933e+09,1.79870791937501287461e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(10,'618d6942-8faa-46d4-97ca-0aa2da52902f','reconcile','default','cluster/default','{"cluster": "default", "force": false}',NULL,NULL,1,'succeeded',NULL,NULL,NULL,0,1,'host:26398-3ffd83',0,NULL,1.7987079193009839058e+09,0,'{"violations": 0}',NULL,1.7987079193009839058e+09,1.7987079193909854889e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(11,'467bf9dd-5bed-4655-bf98-3919cb48deb0','reconcile','late','cluster/late','{"cluster": "late", "force": false}',NULL,NULL,1,'queued',NULL,NULL,NULL,0,0,NULL,0,1.79870792631398153304e+09,NULL,0,NULL,NULL,1.79870792631398153304e+09,NULL,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(12,'56f842b3-af7d-44e0-979c-efc390e43888','place','late','cluster/late','{"machine_set": {"kind": "MachineSet", "name": "late", "cluster": "late", "flavor": "whole", "replicas": 1}}',NULL,'admin',0,'queued',NULL,NULL,NULL,0,0,NULL,0,1.79870792631699895859e+09,NULL,0,NULL,NULL,1.79870792631699895859e+09,NULL,0,0,NULL,NULL,NULL);
CREATE TABLE outages (
	name TEXT NOT NULL, 
	domains JSON NOT NULL, 
	shutdown BOOLEAN NOT NULL, 
	since DOUBLE NOT NULL, 
	until DOUBLE, 
	declared_by TEXT, 
	operation TEXT NOT NULL, 
	timer TEXT, 
	CONSTRAINT pk_outages PRIMARY KEY (name)
);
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
CREATE TABLE sealed_manifests (
	kind TEXT NOT NULL, 
	name TEXT NOT NULL, 
	spec JSON NOT NULL, 
	secret TEXT, 
	revision BIGINT NOT NULL, 
	CONSTRAINT pk_sealed_manifests PRIMARY KEY (kind, name)
);
CREATE TABLE sources (
	kind TEXT NOT NULL, 
	name TEXT NOT NULL, 
	source TEXT NOT NULL, 
	CONSTRAINT pk_sources PRIMARY KEY (kind, name)
);
CREATE TABLE tallies (
	name TEXT NOT NULL, 
	first TEXT NOT NULL, 
	second TEXT NOT NULL, 
	value DOUBLE NOT NULL, 
	CONSTRAINT pk_tallies PRIMARY KEY (name, first, second)
);
INSERT INTO "tallies" VALUES('latency','place','0.25',2.0);
INSERT INTO "tallies" VALUES('latency_sum','place','',0.301);
INSERT INTO "tallies" VALUES('operations','place','succeeded',1.0);
INSERT INTO "tallies" VALUES('latency','start','5',2.0);
INSERT INTO "tallies" VALUES('latency_sum','start','',3.574);
INSERT INTO "tallies" VALUES('operations','start','succeeded',2.0);
INSERT INTO "tallies" VALUES('failures','place','unschedulable',1.0);
INSERT INTO "tallies" VALUES('latency','join','0.05',1.0);
INSERT INTO "tallies" VALUES('latency_sum','join','',0.04);
INSERT INTO "tallies" VALUES('operations','join','succeeded',1.0);
INSERT INTO "tallies" VALUES('operations','place','failed',1.0);
INSERT INTO "tallies" VALUES('latency','inspect','1',1.0);
INSERT INTO "tallies" VALUES('latency_sum','inspect','',0.407);
INSERT INTO "tallies" VALUES('operations','inspect','succeeded',1.0);
INSERT INTO "tallies" VALUES('latency','power','0.25',1.0);
INSERT INTO "tallies" VALUES('latency_sum','power','',0.213);
INSERT INTO "tallies" VALUES('operations','power','succeeded',1.0);
CREATE TABLE tokens (
	name TEXT NOT NULL, 
	role TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	revoked_at DOUBLE, team TEXT, 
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
CREATE TABLE webhook_cursors (
	name TEXT NOT NULL, 
	edit TEXT NOT NULL, 
	signed BOOLEAN NOT NULL, 
	position BIGINT NOT NULL, 
	delivered_at DOUBLE, 
	failures INTEGER NOT NULL, 
	failing_since DOUBLE, 
	error TEXT, 
	retry_at DOUBLE, 
	dropped BIGINT NOT NULL, 
	dropped_through BIGINT, 
	CONSTRAINT pk_webhook_cursors PRIMARY KEY (name)
);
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
CREATE INDEX ix_sources_source ON sources (source);
CREATE INDEX ix_former_names_node ON former_names (node);
CREATE INDEX boots_under_way ON boots (deadline) WHERE state = 'booting';
CREATE INDEX ix_change_log_name ON change_log (name);
CREATE INDEX renames ON change_log (old_name) WHERE old_name IS NOT NULL;
CREATE INDEX unready_claims ON claims (node) WHERE unready_at IS NOT NULL;
CREATE INDEX ix_hook_calls_machine_set ON hook_calls (machine_set);
CREATE INDEX ix_hook_calls_operation ON hook_calls (operation);
CREATE INDEX ix_machine_sets_team ON machine_sets (team);
COMMIT;
