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
INSERT INTO "change_log" VALUES(1,1.79870464262300133705e+09,'admin','create','Credential','simulator',NULL,'[{"field": "password", "secret": true}]','{"username": "admin"}',NULL,NULL);
INSERT INTO "change_log" VALUES(2,1.79870464262300133705e+09,'admin','create','Node','r1-n1',NULL,NULL,'{"labels": {"zone": "a", "rack": "r1", "feed": "a1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "macs": ["52:54:00:00:00:01", "52:54:01:00:00:01"], "watts": 450, "bmc": {"address": "https://127.0.0.1:54813/redfish/v1/Systems/1", "credential": "simulator", "fingerprint": "25b431d43165cade4c25a5771757ad25aa9603e3a4e5a9ae6ab8a52ab4b7be17"}}',NULL,NULL);
INSERT INTO "change_log" VALUES(3,1.79870464262300133705e+09,'admin','create','Node','r2-n1',NULL,NULL,'{"labels": {"zone": "a", "rack": "r2", "feed": "a2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "macs": ["52:54:00:00:00:02", "52:54:01:00:00:02"], "watts": 450, "bmc": {"address": "https://127.0.0.1:54923/redfish/v1/Systems/1", "credential": "simulator", "fingerprint": "25b431d43165cade4c25a5771757ad25aa9603e3a4e5a9ae6ab8a52ab4b7be17"}}',NULL,NULL);
INSERT INTO "change_log" VALUES(4,1.79870464262300133705e+09,'admin','create','Node','r3-n1',NULL,NULL,'{"labels": {"zone": "b", "rack": "r3", "feed": "b1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "watts": 450, "bmc": {"address": "https://127.0.0.1:43169/redfish/v1/Systems/1", "credential": "simulator", "fingerprint": "25b431d43165cade4c25a5771757ad25aa9603e3a4e5a9ae6ab8a52ab4b7be17"}}',NULL,NULL);
INSERT INTO "change_log" VALUES(5,1.79870464262300133705e+09,'admin','create','Node','r4-n1',NULL,NULL,'{"labels": {"zone": "c", "rack": "r4", "feed": "c2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "macs": ["52:54:00:00:00:04", "52:54:01:00:00:04"], "watts": 450, "bmc": {"address": "https://127.0.0.1:50601/redfish/v1/Systems/1", "credential": "simulator", "fingerprint": "25b431d43165cade4c25a5771757ad25aa9603e3a4e5a9ae6ab8a52ab4b7be17"}}',NULL,NULL);
INSERT INTO "change_log" VALUES(6,1.79870464262300133705e+09,'admin','create','Node','plain',NULL,NULL,'{"labels": {"room": "Salle d''\u00e9t\u00e9"}, "resources": {"cpu": 64}}',NULL,NULL);
INSERT INTO "change_log" VALUES(7,1.79870464262300133705e+09,'admin','create','Flavor','whole',NULL,NULL,'{}',NULL,NULL);
INSERT INTO "change_log" VALUES(8,1.79870464262300133705e+09,'admin','create','Flavor','slice',NULL,NULL,'{"resources": {"cpu": 16}, "exclusive": false}',NULL,NULL);
INSERT INTO "change_log" VALUES(9,1.79870464262300133705e+09,'admin','create','AffinityGroup','apart',NULL,NULL,'{"policy": "anti-affinity", "topology_key": "rack"}',NULL,NULL);
INSERT INTO "change_log" VALUES(10,1.79870464262300133705e+09,'admin','create','AffinityGroup','by-hand',NULL,NULL,'{"policy": "anti-affinity"}',NULL,NULL);
INSERT INTO "change_log" VALUES(11,1.79870464262300133705e+09,'admin','create','Aggregate','fast',NULL,NULL,'{"nodes": ["r1-n1", "r2-n1"], "metadata": {"ssd": "true"}}',NULL,NULL);
INSERT INTO "change_log" VALUES(12,1.79870464262300133705e+09,'admin','create','Policy','low',NULL,NULL,'{"scores": [{"name": "LowestOrdinalPriority"}]}',NULL,NULL);
INSERT INTO "change_log" VALUES(13,1.79870464262300133705e+09,'admin','create','PowerLimit','racks',NULL,NULL,'{"topology_key": "rack", "max_watts": 9000}',NULL,NULL);
INSERT INTO "change_log" VALUES(14,1.79870464266500473026e+09,'admin','create','MachineSet','db',NULL,NULL,'{"replicas": 2, "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "boot": {"device": "pxe"}, "metadata": {"role": "etcd"}}',NULL,'435d95a2-5ebb-43a1-8c4a-00eb58868827');
INSERT INTO "change_log" VALUES(15,1.79870464333400130268e+09,'admin','create','MachineSet','cache',NULL,NULL,'{"replicas": 5, "flavor": "slice", "selector": {"node": "plain"}}',NULL,'935d21b1-219c-421b-b80c-f4cf1a930944');
INSERT INTO "change_log" VALUES(16,1.79870464337801647192e+09,'admin','join','AffinityGroup','by-hand',NULL,NULL,NULL,'{"machine": "db-0"}','682a8a98-4397-4a81-a196-31ade079bf70');
INSERT INTO "change_log" VALUES(17,1.79870464339700651167e+09,'admin','inspect','Node','r3-n1',NULL,NULL,NULL,NULL,'a69a3e8d-6df5-4f71-b39e-7551a66322f4');
INSERT INTO "change_log" VALUES(18,1.79870464347099518779e+09,'admin','power','Node','r3-n1',NULL,NULL,NULL,'{"action": "on"}','1e9fbea9-8570-47be-b122-af77eae92699');
INSERT INTO "change_log" VALUES(19,1.79870464353500604634e+09,'admin','update','Node','r4-n1',NULL,'[{"field": "maintenance", "old": false, "new": true}]',NULL,NULL,NULL);
INSERT INTO "change_log" VALUES(20,1.79870464613901519775e+09,'admin','create','Node','late',NULL,NULL,'{"cluster": "late", "resources": {"cpu": 64}}',NULL,NULL);
INSERT INTO "change_log" VALUES(21,1.79870464613901519775e+09,'admin','create','MachineSet','late',NULL,NULL,'{"cluster": "late", "flavor": "whole"}',NULL,'171c8e3d-90f6-4e78-8f0d-820951216cb3');
CREATE TABLE changes (
	cluster TEXT NOT NULL, 
	generation BIGINT NOT NULL, 
	names JSON NOT NULL, 
	created_at DOUBLE NOT NULL, 
	CONSTRAINT pk_changes PRIMARY KEY (cluster, generation)
);
INSERT INTO "changes" VALUES('default',1,'{"Aggregate": ["fast"], "Flavor": ["slice", "whole"], "AffinityGroup": ["apart", "by-hand"], "Policy": ["low"], "PowerLimit": ["racks"], "Node": ["plain", "r1-n1", "r2-n1", "r3-n1", "r4-n1"]}',1.7987046426250128746e+09);
INSERT INTO "changes" VALUES('default',2,'{"MachineSet": ["db"]}',1.79870464266500473026e+09);
INSERT INTO "changes" VALUES('default',3,'{"Machine": ["db-0", "db-1"]}',1.79870464273899340629e+09);
INSERT INTO "changes" VALUES('default',4,'{"Node": ["r1-n1"]}',1798704643.19399);
INSERT INTO "changes" VALUES('default',5,'{"Node": ["r2-n1"]}',1.7987046432380051613e+09);
INSERT INTO "changes" VALUES('default',6,'{"MachineSet": ["cache"]}',1.79870464333400130268e+09);
INSERT INTO "changes" VALUES('default',7,'{"Machine": ["cache-0", "cache-1", "cache-2", "cache-3", "cache-4"]}',1.79870464336799836153e+09);
INSERT INTO "changes" VALUES('default',8,'{"Machine": ["db-0"]}',1798704643.389);
INSERT INTO "changes" VALUES('default',9,'{"Node": ["r3-n1"]}',1.79870464346101737026e+09);
INSERT INTO "changes" VALUES('default',10,'{"Node": ["r3-n1"]}',1.79870464350998115546e+09);
INSERT INTO "changes" VALUES('default',11,'{"Node": ["r4-n1"]}',1.79870464353500604634e+09);
INSERT INTO "changes" VALUES('late',1,'{"Node": ["late"], "MachineSet": ["late"]}',1.79870464614098668097e+09);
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
INSERT INTO "claims" VALUES('db-0','r1-n1','db','running',0,NULL,'0f7b95ab-e816-4bbb-8d85-d3e886b59a21',1,'{}','{}','{"device": "pxe", "image": null, "always": false}',0,1,1.79870464320899701117e+09,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "claims" VALUES('db-1','r2-n1','db','running',0,NULL,'a82de2cd-5dc0-48ed-a98b-3390dc2a5417',1,'{}','{}','{"device": "pxe", "image": null, "always": false}',0,1,1.79870464325301194193e+09,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "claims" VALUES('cache-0','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79870464336401510241e+09,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "claims" VALUES('cache-1','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79870464336401510241e+09,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "claims" VALUES('cache-2','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79870464336401510241e+09,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "claims" VALUES('cache-3','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79870464336401510241e+09,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO "credentials" VALUES('simulator','admin','gAAAAABrNg4C_fCpQ0efFwgZoOXT3UYWw6G2HackVl6iWBqjIirXBKDdgdwOXkU7ZRIm3ZpPxTUnj0ptjHa6HA8RSLkZLjTSc8PEbRutYuQipejHHNf_3QM=');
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
INSERT INTO "events" VALUES(1,1,'5f84044b-a784-419a-a500-9b679af1bd50','rackspread.machine.placed','db-0','435d95a2-5ebb-43a1-8c4a-00eb58868827','{"machine": "db-0", "machine_set": "db", "node": "r1-n1", "affinity_groups": ["apart"], "extra_specs": {}}',1.79870464273999929429e+09);
INSERT INTO "events" VALUES(2,2,'be2a8765-9956-4591-857b-0511e6f034d4','rackspread.group.joined','apart','435d95a2-5ebb-43a1-8c4a-00eb58868827','{"group": "apart", "machine": "db-0"}',1.79870464273999929429e+09);
INSERT INTO "events" VALUES(3,3,'20dd25d1-62c3-4698-bc33-e36675341867','rackspread.machine.placed','db-1','435d95a2-5ebb-43a1-8c4a-00eb58868827','{"machine": "db-1", "machine_set": "db", "node": "r2-n1", "affinity_groups": ["apart"], "extra_specs": {}}',1.79870464273999929429e+09);
INSERT INTO "events" VALUES(4,4,'2329515f-86bb-4d83-b816-f837212ed76c','rackspread.group.joined','apart','435d95a2-5ebb-43a1-8c4a-00eb58868827','{"group": "apart", "machine": "db-1"}',1.79870464273999929429e+09);
INSERT INTO "events" VALUES(5,5,'5e79d181-0009-465a-a926-9ab13411ff2b','rackspread.operation.succeeded','db','435d95a2-5ebb-43a1-8c4a-00eb58868827','{"id": "435d95a2-5ebb-43a1-8c4a-00eb58868827", "type": "place", "target": "db", "attempts": 1, "worker": "host:1851-71645d", "requested_by": "admin", "seconds": 0.069, "forced": false, "result": {"name": "db", "verdict": "placed", "placements": {"r1-n1": 1, "r2-n1": 1}, "pending": 0, "reason": null, "error": null}, "error": null}',1.79870464273999929429e+09);
INSERT INTO "events" VALUES(6,6,'5bd72715-99ee-4d07-bac3-acb052ffd0f1','rackspread.node.power.changed','r1-n1','0f7b95ab-e816-4bbb-8d85-d3e886b59a21','{"node": "r1-n1", "power": "on", "previous": "off"}',1.79870464322199225424e+09);
INSERT INTO "events" VALUES(7,7,'c9dc2f5a-c0c0-4267-b87f-30ad6e0ad86a','rackspread.machine.running','db-0','0f7b95ab-e816-4bbb-8d85-d3e886b59a21','{"machine": "db-0", "machine_set": "db", "node": "r1-n1", "extra_specs": {}}',1.79870464322199225424e+09);
INSERT INTO "events" VALUES(8,8,'1d8993b2-70c1-4e40-93d1-85fe42127ef6','rackspread.operation.succeeded','r1-n1','0f7b95ab-e816-4bbb-8d85-d3e886b59a21','{"id": "0f7b95ab-e816-4bbb-8d85-d3e886b59a21", "type": "start", "target": "r1-n1", "attempts": 1, "worker": "host:1851-71645d", "requested_by": null, "seconds": 0.48, "forced": false, "result": {"machines": ["db-0"]}, "error": null}',1.79870464322199225424e+09);
INSERT INTO "events" VALUES(9,9,'7ca956ab-d6ba-4938-8d3b-e0c280e9df2e','rackspread.node.power.changed','r2-n1','a82de2cd-5dc0-48ed-a98b-3390dc2a5417','{"node": "r2-n1", "power": "on", "previous": "off"}',1.79870464325498342515e+09);
INSERT INTO "events" VALUES(10,10,'53d5928d-c83e-41bb-88a1-fbaf0e989440','rackspread.machine.running','db-1','a82de2cd-5dc0-48ed-a98b-3390dc2a5417','{"machine": "db-1", "machine_set": "db", "node": "r2-n1", "extra_specs": {}}',1.79870464325498342515e+09);
INSERT INTO "events" VALUES(11,11,'91c27d82-c95c-4039-aac3-28e279f7e625','rackspread.operation.succeeded','r2-n1','a82de2cd-5dc0-48ed-a98b-3390dc2a5417','{"id": "a82de2cd-5dc0-48ed-a98b-3390dc2a5417", "type": "start", "target": "r2-n1", "attempts": 1, "worker": "host:1851-71645d", "requested_by": null, "seconds": 0.524, "forced": false, "result": {"machines": ["db-1"]}, "error": null}',1.79870464325498342515e+09);
INSERT INTO "events" VALUES(12,12,'254a3299-495f-44ff-90c8-b12dfac7f239','rackspread.machineset.ready','db','a82de2cd-5dc0-48ed-a98b-3390dc2a5417','{"machine_set": "db", "running": 2}',1.79870464325498342515e+09);
INSERT INTO "events" VALUES(13,13,'6e1c63ac-eee2-4d01-92c5-cd83e96a40eb','rackspread.machine.placed','cache-0','935d21b1-219c-421b-b80c-f4cf1a930944','{"machine": "cache-0", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79870464336799836153e+09);
INSERT INTO "events" VALUES(14,14,'2d78e576-aa4c-4345-bed5-ce0907000272','rackspread.machine.running','cache-0','935d21b1-219c-421b-b80c-f4cf1a930944','{"machine": "cache-0", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79870464336799836153e+09);
INSERT INTO "events" VALUES(15,15,'41d09267-4548-4d40-b451-a21155d5d453','rackspread.machine.placed','cache-1','935d21b1-219c-421b-b80c-f4cf1a930944','{"machine": "cache-1", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79870464336799836153e+09);
INSERT INTO "events" VALUES(16,16,'67166d27-9dc1-4bd6-9a8c-f7838bd9343b','rackspread.machine.running','cache-1','935d21b1-219c-421b-b80c-f4cf1a930944','{"machine": "cache-1", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79870464336799836153e+09);
INSERT INTO "events" VALUES(17,17,'ea89b717-d19d-451d-bf91-a7b24777f09c','rackspread.machine.placed','cache-2','935d21b1-219c-421b-b80c-f4cf1a930944','{"machine": "cache-2", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79870464336799836153e+09);
INSERT INTO "events" VALUES(18,18,'f4121903-1672-438e-9e19-fc7731eb60cf','rackspread.machine.running','cache-2','935d21b1-219c-421b-b80c-f4cf1a930944','{"machine": "cache-2", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79870464336799836153e+09);
INSERT INTO "events" VALUES(19,19,'d29708a4-db72-4c51-90cb-d65e87467e64','rackspread.machine.placed','cache-3','935d21b1-219c-421b-b80c-f4cf1a930944','{"machine": "cache-3", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79870464336799836153e+09);
INSERT INTO "events" VALUES(20,20,'072d0858-fced-4827-bfd0-9441ac167252','rackspread.machine.running','cache-3','935d21b1-219c-421b-b80c-f4cf1a930944','{"machine": "cache-3", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79870464336799836153e+09);
INSERT INTO "events" VALUES(21,21,'07722b8d-62eb-4624-870b-548d7bb6f626','rackspread.machineset.unschedulable','cache','935d21b1-219c-421b-b80c-f4cf1a930944','{"machine_set": "cache", "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}}',1.79870464336799836153e+09);
INSERT INTO "events" VALUES(22,22,'5749a506-ed59-4603-889c-10d5ef093c0a','rackspread.operation.failed','cache','935d21b1-219c-421b-b80c-f4cf1a930944','{"id": "935d21b1-219c-421b-b80c-f4cf1a930944", "type": "place", "target": "cache", "attempts": 1, "worker": "host:1851-71645d", "requested_by": "admin", "seconds": 0.033, "forced": false, "result": {"name": "cache", "verdict": "partial", "placements": {"plain": 4}, "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}, "error": null}, "error": {"code": "unschedulable", "message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}}',1.79870464336799836153e+09);
INSERT INTO "events" VALUES(23,23,'e7bc64de-921e-4e96-8a25-4a68f19a05f8','rackspread.group.joined','by-hand','682a8a98-4397-4a81-a196-31ade079bf70','{"group": "by-hand", "machine": "db-0"}',1798704643.389);
INSERT INTO "events" VALUES(24,24,'00925285-ff8f-4642-a488-2fd70a47625f','rackspread.operation.succeeded','by-hand','682a8a98-4397-4a81-a196-31ade079bf70','{"id": "682a8a98-4397-4a81-a196-31ade079bf70", "type": "join", "target": "by-hand", "attempts": 1, "worker": "host:1851-71645d", "requested_by": "admin", "seconds": 0.01, "forced": false, "result": {"group": "by-hand", "machine": "db-0"}, "error": null}',1798704643.389);
INSERT INTO "events" VALUES(25,25,'893b6dc6-c3c8-4962-b9bc-ba9d6d030021','rackspread.operation.succeeded','r3-n1','a69a3e8d-6df5-4f71-b39e-7551a66322f4','{"id": "a69a3e8d-6df5-4f71-b39e-7551a66322f4", "type": "inspect", "target": "r3-n1", "attempts": 1, "worker": "host:1851-71645d", "requested_by": "admin", "seconds": 0.064, "forced": false, "result": {"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "uuid": "00000000-0000-4000-8000-000000000003"}, "error": null}',1.79870464346101737026e+09);
INSERT INTO "events" VALUES(26,26,'64b33e4f-9c36-4806-82e9-7d9e874d0020','rackspread.node.power.changed','r3-n1','1e9fbea9-8570-47be-b122-af77eae92699','{"node": "r3-n1", "power": "on", "previous": "off"}',1.79870464351798748977e+09);
INSERT INTO "events" VALUES(27,27,'d88051a0-044f-4a3e-b79f-3044b7f74764','rackspread.operation.succeeded','r3-n1','1e9fbea9-8570-47be-b122-af77eae92699','{"id": "1e9fbea9-8570-47be-b122-af77eae92699", "type": "power", "target": "r3-n1", "attempts": 1, "worker": "host:1851-71645d", "requested_by": "admin", "seconds": 0.046, "forced": false, "result": {"node": "r3-n1", "power": "on", "fallback_used": false}, "error": null}',1.79870464351798748977e+09);
INSERT INTO "events" VALUES(28,28,'804a46ca-bdac-4217-a234-b69887037861','rackspread.node.maintenance','r4-n1',NULL,'{"node": "r4-n1", "maintenance": true, "reason": null}',1.79870464353500604634e+09);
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
INSERT INTO "leases" VALUES('relay',1,NULL,1.79870464988000512123e+09,NULL);
INSERT INTO "leases" VALUES('cluster/default',5,NULL,1.79870464955701351164e+09,NULL);
INSERT INTO "leases" VALUES('node/r1-n1',1,NULL,1.79870464920799112314e+09,NULL);
INSERT INTO "leases" VALUES('node/r2-n1',1,NULL,1.79870464925200605399e+09,NULL);
INSERT INTO "leases" VALUES('node/r3-n1',2,NULL,1.79870464951601600643e+09,NULL);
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
INSERT INTO "node_health" VALUES('r3-n1','{"state": "ok", "problems": []}','{"state": "unknown", "problems": []}','ok','ok',1.79870554345401668545e+09,0,12,1,1.79870554345401668545e+09,'{"bios": "1.0", "bmc": "1.0"}','{"power": "off", "manager": "/redfish/v1/Managers/1", "firmware": "1.0", "supplies": "/redfish/v1/Chassis/1/Power", "chassis": "/redfish/v1/Chassis/1", "watts": "/redfish/v1/Chassis/1/Power"}');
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
INSERT INTO "nodes" VALUES('r1-n1','default','{"kind": "Node", "name": "r1-n1", "cluster": "default", "labels": {"zone": "a", "rack": "r1", "feed": "a1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:01", "52:54:01:00:00:01"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:54813/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "25b431d43165cade4c25a5771757ad25aa9603e3a4e5a9ae6ab8a52ab4b7be17", "ciphers": null, "media_boot_target": null}, "host": null}','{"zone": "a", "rack": "r1", "feed": "a1"}','["52:54:00:00:00:01", "52:54:01:00:00:01"]',450,'simulator','127.0.0.1 54813','/redfish/v1/systems/1',NULL,0,NULL,0,NULL,NULL,'on','on',1.79870464320837187763e+09,1.79870464320837187763e+09,NULL,0,NULL,NULL,5,0,1,1,0,NULL,NULL,0,NULL,NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "nodes" VALUES('r2-n1','default','{"kind": "Node", "name": "r2-n1", "cluster": "default", "labels": {"zone": "a", "rack": "r2", "feed": "a2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:02", "52:54:01:00:00:02"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:54923/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "25b431d43165cade4c25a5771757ad25aa9603e3a4e5a9ae6ab8a52ab4b7be17", "ciphers": null, "media_boot_target": null}, "host": null}','{"zone": "a", "rack": "r2", "feed": "a2"}','["52:54:00:00:00:02", "52:54:01:00:00:02"]',450,'simulator','127.0.0.1 54923','/redfish/v1/systems/1',NULL,0,NULL,0,NULL,NULL,'on','on',1.79870464325222158426e+09,1.79870464325222158426e+09,NULL,0,NULL,NULL,5,0,1,1,0,NULL,NULL,0,NULL,NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "nodes" VALUES('r3-n1','default','{"kind": "Node", "name": "r3-n1", "cluster": "default", "labels": {"zone": "b", "rack": "r3", "feed": "b1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:43169/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "25b431d43165cade4c25a5771757ad25aa9603e3a4e5a9ae6ab8a52ab4b7be17", "ciphers": null, "media_boot_target": null}, "host": null}','{"zone": "b", "rack": "r3", "feed": "b1"}','["52:54:00:00:00:03", "52:54:01:00:00:03"]',450,'simulator','127.0.0.1 43169','/redfish/v1/systems/1','{"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "uuid": "00000000-0000-4000-8000-000000000003"}',0,NULL,0,NULL,NULL,'on','on',1.79870464351733827588e+09,1.79870464351733827588e+09,NULL,0,NULL,NULL,5,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "nodes" VALUES('r4-n1','default','{"kind": "Node", "name": "r4-n1", "cluster": "default", "labels": {"zone": "c", "rack": "r4", "feed": "c2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:04", "52:54:01:00:00:04"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:50601/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "25b431d43165cade4c25a5771757ad25aa9603e3a4e5a9ae6ab8a52ab4b7be17", "ciphers": null, "media_boot_target": null}, "host": null}','{"zone": "c", "rack": "r4", "feed": "c2"}','["52:54:00:00:00:04", "52:54:01:00:00:04"]',450,'simulator','127.0.0.1 50601','/redfish/v1/systems/1',NULL,1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,1,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,0,0,'[{"reason": null, "by": "admin", "since": 1798704643.5269997, "source": "manifest", "selector": null}]',NULL,NULL,NULL,NULL);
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
INSERT INTO "operations" VALUES(1,'435d95a2-5ebb-43a1-8c4a-00eb58868827','place','db','cluster/default','{"machine_set": {"kind": "MachineSet", "name": "db", "replicas": 2, "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "boot": {"device": "pxe"}, "metadata": {"role": "etcd"}}}',NULL,'admin',0,'succeeded',NULL,NULL,NULL,0,1,'host:1851-71645d',0,NULL,1.79870464266500473026e+09,0,'{"name": "db", "verdict": "placed", "placements": {"r1-n1": 1, "r2-n1": 1}, "pending": 0, "reason": null, "error": null}',NULL,1.79870464266500473026e+09,1.79870464273400449753e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(2,'0f7b95ab-e816-4bbb-8d85-d3e886b59a21','start','r1-n1','node/r1-n1','{"node": "r1-n1"}','435d95a2-5ebb-43a1-8c4a-00eb58868827',NULL,0,'succeeded','{"requests": ["on"], "since": 1798704643.2019718, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}',NULL,NULL,0,1,'host:1851-71645d',0,NULL,1.79870464272901558881e+09,0,'{"machines": ["db-0"]}',NULL,1.79870464272901558881e+09,1.79870464320899701117e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(3,'a82de2cd-5dc0-48ed-a98b-3390dc2a5417','start','r2-n1','node/r2-n1','{"node": "r2-n1"}','435d95a2-5ebb-43a1-8c4a-00eb58868827',NULL,0,'succeeded','{"requests": ["on"], "since": 1798704643.2443156, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}',NULL,NULL,0,1,'host:1851-71645d',0,NULL,1.79870464272901558881e+09,0,'{"machines": ["db-1"]}',NULL,1.79870464272901558881e+09,1.79870464325301194193e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(4,'935d21b1-219c-421b-b80c-f4cf1a930944','place','cache','cluster/default','{"machine_set": {"kind": "MachineSet", "name": "cache", "replicas": 5, "flavor": "slice", "selector": {"node": "plain"}}}',NULL,'admin',0,'failed',NULL,NULL,NULL,0,1,'host:1851-71645d',0,NULL,1.79870464333400130268e+09,0,'{"name": "cache", "verdict": "partial", "placements": {"plain": 4}, "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}, "error": null}','{"code": "unschedulable", "message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}',1.79870464333400130268e+09,1.79870464336699247354e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(5,'682a8a98-4397-4a81-a196-31ade079bf70','join','by-hand','cluster/default','{"group": "by-hand", "machine": "db-0"}',NULL,'admin',0,'succeeded',NULL,NULL,NULL,0,1,'host:1851-71645d',0,NULL,1.79870464337801647192e+09,0,'{"group": "by-hand", "machine": "db-0"}',NULL,1.79870464337801647192e+09,1.79870464338799428941e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(6,'a69a3e8d-6df5-4f71-b39e-7551a66322f4','inspect','r3-n1','node/r3-n1','{"node": "r3-n1"}',NULL,'admin',0,'succeeded',NULL,NULL,NULL,0,1,'host:1851-71645d',0,NULL,1.79870464339700651167e+09,0,'{"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "uuid": "00000000-0000-4000-8000-000000000003"}',NULL,1.79870464339700651167e+09,1.79870464346101737026e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(7,'ab39751b-3f39-4b04-a617-2d7dc4ec1913','reconcile','default','cluster/default','{"cluster": "default", "force": false}',NULL,NULL,1,'succeeded',NULL,NULL,NULL,0,1,'host:1851-71645d',0,NULL,1.79870464346101737026e+09,0,'{"violations": 0}',NULL,1.79870464346101737026e+09,1.79870464351299858092e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(8,'1e9fbea9-8570-47be-b122-af77eae92699','power','r3-n1','node/r3-n1','{"node": "r3-n1", "action": "on", "force": false, "fallback": false}',NULL,'admin',0,'succeeded','{"requests": ["on"], "since": 1798704643.5091157, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}',NULL,NULL,0,1,'host:1851-71645d',0,NULL,1.79870464347099518779e+09,0,'{"node": "r3-n1", "power": "on", "fallback_used": false}',NULL,1.79870464347099518779e+09,1.79870464351698160169e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(9,'484058a1-f740-45af-803f-64c7ab8c3587','reconcile','default','cluster/default','{"cluster": "default", "force": false}',NULL,NULL,1,'succeeded',NULL,NULL,NULL,0,1,'host:1851-71645d',0,NULL,1.79870464353500604634e+09,0,'{"violations": 0}',NULL,1.79870464353500604634e+09,1.79870464355801939959e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(10,'fdcc356c-1f0b-4358-984d-ce124081a9b7','reconcile','late','cluster/late','{"cluster": "late", "force": false}',NULL,NULL,1,'queued',NULL,NULL,NULL,0,0,NULL,0,1.79870464613800954819e+09,NULL,0,NULL,NULL,1.79870464613800954819e+09,NULL,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(11,'171c8e3d-90f6-4e78-8f0d-820951216cb3','place','late','cluster/late','{"machine_set": {"kind": "MachineSet", "name": "late", "cluster": "late", "flavor": "whole", "replicas": 1}}',NULL,'admin',0,'queued',NULL,NULL,NULL,0,0,NULL,0,1.79870464613800954819e+09,NULL,0,NULL,NULL,1.79870464613800954819e+09,NULL,0,0,NULL,NULL,NULL);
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
INSERT INTO "tallies" VALUES('latency','place','0.25',1.0);
INSERT INTO "tallies" VALUES('latency_sum','place','',1.02000000000000007327e-01);
INSERT INTO "tallies" VALUES('operations','place','succeeded',1.0);
INSERT INTO "tallies" VALUES('latency','start','1',2.0);
INSERT INTO "tallies" VALUES('latency_sum','start','',1.004);
INSERT INTO "tallies" VALUES('operations','start','succeeded',2.0);
INSERT INTO "tallies" VALUES('failures','place','unschedulable',1.0);
INSERT INTO "tallies" VALUES('latency','join','0.05',1.0);
INSERT INTO "tallies" VALUES('latency','place','0.05',1.0);
INSERT INTO "tallies" VALUES('latency_sum','join','',0.01);
INSERT INTO "tallies" VALUES('operations','join','succeeded',1.0);
INSERT INTO "tallies" VALUES('operations','place','failed',1.0);
INSERT INTO "tallies" VALUES('latency','inspect','0.25',1.0);
INSERT INTO "tallies" VALUES('latency','power','0.05',1.0);
INSERT INTO "tallies" VALUES('latency_sum','inspect','',0.064);
INSERT INTO "tallies" VALUES('latency_sum','power','',0.046);
INSERT INTO "tallies" VALUES('operations','inspect','succeeded',1.0);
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
