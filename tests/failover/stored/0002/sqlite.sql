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
INSERT INTO "change_log" VALUES(1,1.79823195438399028775e+09,'admin','create','Credential','simulator',NULL,'[{"field": "password", "secret": true}]','{"username": "admin"}',NULL,NULL);
INSERT INTO "change_log" VALUES(2,1.79823195438399028775e+09,'admin','create','Node','r1-n1',NULL,NULL,'{"labels": {"zone": "a", "rack": "r1", "feed": "a1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "macs": ["52:54:00:00:00:01", "52:54:01:00:00:01"], "watts": 450, "bmc": {"address": "https://127.0.0.1:45409/redfish/v1/Systems/1", "credential": "simulator", "fingerprint": "1586fd2e8ccc3d4ceef99ad9b4820a1892c2c9e45f39d3aafa3c69426a20363f"}}',NULL,NULL);
INSERT INTO "change_log" VALUES(3,1.79823195438399028775e+09,'admin','create','Node','r2-n1',NULL,NULL,'{"labels": {"zone": "a", "rack": "r2", "feed": "a2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "macs": ["52:54:00:00:00:02", "52:54:01:00:00:02"], "watts": 450, "bmc": {"address": "https://127.0.0.1:43229/redfish/v1/Systems/1", "credential": "simulator", "fingerprint": "1586fd2e8ccc3d4ceef99ad9b4820a1892c2c9e45f39d3aafa3c69426a20363f"}}',NULL,NULL);
INSERT INTO "change_log" VALUES(4,1.79823195438399028775e+09,'admin','create','Node','r3-n1',NULL,NULL,'{"labels": {"zone": "b", "rack": "r3", "feed": "b1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "watts": 450, "bmc": {"address": "https://127.0.0.1:42847/redfish/v1/Systems/1", "credential": "simulator", "fingerprint": "1586fd2e8ccc3d4ceef99ad9b4820a1892c2c9e45f39d3aafa3c69426a20363f"}}',NULL,NULL);
INSERT INTO "change_log" VALUES(5,1.79823195438399028775e+09,'admin','create','Node','r4-n1',NULL,NULL,'{"labels": {"zone": "c", "rack": "r4", "feed": "c2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "macs": ["52:54:00:00:00:04", "52:54:01:00:00:04"], "watts": 450, "bmc": {"address": "https://127.0.0.1:56633/redfish/v1/Systems/1", "credential": "simulator", "fingerprint": "1586fd2e8ccc3d4ceef99ad9b4820a1892c2c9e45f39d3aafa3c69426a20363f"}}',NULL,NULL);
INSERT INTO "change_log" VALUES(6,1.79823195438399028775e+09,'admin','create','Node','plain',NULL,NULL,'{"labels": {"room": "Salle d''\u00e9t\u00e9"}, "resources": {"cpu": 64}}',NULL,NULL);
INSERT INTO "change_log" VALUES(7,1.79823195438399028775e+09,'admin','create','Flavor','whole',NULL,NULL,'{}',NULL,NULL);
INSERT INTO "change_log" VALUES(8,1.79823195438399028775e+09,'admin','create','Flavor','slice',NULL,NULL,'{"resources": {"cpu": 16}, "exclusive": false}',NULL,NULL);
INSERT INTO "change_log" VALUES(9,1.79823195438399028775e+09,'admin','create','AffinityGroup','apart',NULL,NULL,'{"policy": "anti-affinity", "topology_key": "rack"}',NULL,NULL);
INSERT INTO "change_log" VALUES(10,1.79823195438399028775e+09,'admin','create','AffinityGroup','by-hand',NULL,NULL,'{"policy": "anti-affinity"}',NULL,NULL);
INSERT INTO "change_log" VALUES(11,1.79823195438399028775e+09,'admin','create','Aggregate','fast',NULL,NULL,'{"nodes": ["r1-n1", "r2-n1"], "metadata": {"ssd": "true"}}',NULL,NULL);
INSERT INTO "change_log" VALUES(12,1.79823195438399028775e+09,'admin','create','Policy','low',NULL,NULL,'{"scores": [{"name": "LowestOrdinalPriority"}]}',NULL,NULL);
INSERT INTO "change_log" VALUES(13,1.79823195438399028775e+09,'admin','create','PowerLimit','racks',NULL,NULL,'{"topology_key": "rack", "max_watts": 9000}',NULL,NULL);
INSERT INTO "change_log" VALUES(14,1.79823195445101857185e+09,'admin','create','MachineSet','db',NULL,NULL,'{"replicas": 2, "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "boot": {"device": "pxe"}, "metadata": {"role": "etcd"}}',NULL,'52de4b5c-bbff-4353-b798-d6447e3d476b');
INSERT INTO "change_log" VALUES(15,1.79823195498100972177e+09,'admin','create','MachineSet','cache',NULL,NULL,'{"replicas": 5, "flavor": "slice", "selector": {"node": "plain"}}',NULL,'4fcfa2f5-5821-4aba-9d52-024b43086d6e');
INSERT INTO "change_log" VALUES(16,1.798231955021001339e+09,'admin','join','AffinityGroup','by-hand',NULL,NULL,NULL,'{"machine": "db-0"}','ea75589c-f2b8-4659-bdbe-85b152d2e9a9');
INSERT INTO "change_log" VALUES(17,1.79823195504099726674e+09,'admin','inspect','Node','r3-n1',NULL,NULL,NULL,NULL,'5e556f34-ae9c-44fd-ba07-33f65c74c910');
INSERT INTO "change_log" VALUES(18,1.79823195512399816508e+09,'admin','power','Node','r3-n1',NULL,NULL,NULL,'{"action": "on"}','56ea51cb-586e-4cc2-b048-0fa28463cd42');
INSERT INTO "change_log" VALUES(19,1.7982319551919922828e+09,'admin','update','Node','r4-n1',NULL,'[{"field": "maintenance", "old": false, "new": true}]',NULL,NULL,NULL);
INSERT INTO "change_log" VALUES(20,1.79823195805699372288e+09,'admin','create','Node','late',NULL,NULL,'{"cluster": "late", "resources": {"cpu": 64}}',NULL,NULL);
INSERT INTO "change_log" VALUES(21,1.79823195805699372288e+09,'admin','create','MachineSet','late',NULL,NULL,'{"cluster": "late", "flavor": "whole"}',NULL,'fdce01c7-23c8-4f78-911b-93c8974e171b');
CREATE TABLE changes (
	cluster TEXT NOT NULL, 
	generation BIGINT NOT NULL, 
	names JSON NOT NULL, 
	created_at DOUBLE NOT NULL, 
	CONSTRAINT pk_changes PRIMARY KEY (cluster, generation)
);
INSERT INTO "changes" VALUES('default',1,'{"Aggregate": ["fast"], "Flavor": ["slice", "whole"], "AffinityGroup": ["apart", "by-hand"], "Policy": ["low"], "PowerLimit": ["racks"], "Node": ["plain", "r1-n1", "r2-n1", "r3-n1", "r4-n1"]}',1.79823195438600182526e+09);
INSERT INTO "changes" VALUES('default',2,'{"MachineSet": ["db"]}',1.79823195445101857185e+09);
INSERT INTO "changes" VALUES('default',3,'{"Machine": ["db-0", "db-1"]}',1.79823195451700091358e+09);
INSERT INTO "changes" VALUES('default',4,'{"Node": ["r1-n1"]}',1.79823195480301833157e+09);
INSERT INTO "changes" VALUES('default',5,'{"Node": ["r2-n1"]}',1.7982319548790187836e+09);
INSERT INTO "changes" VALUES('default',6,'{"MachineSet": ["cache"]}',1.79823195498100972177e+09);
INSERT INTO "changes" VALUES('default',7,'{"Machine": ["cache-0", "cache-1", "cache-2", "cache-3", "cache-4"]}',1.79823195500901198383e+09);
INSERT INTO "changes" VALUES('default',8,'{"Machine": ["db-0"]}',1.79823195503198504444e+09);
INSERT INTO "changes" VALUES('default',9,'{"Node": ["r3-n1"]}',1.79823195511301469804e+09);
INSERT INTO "changes" VALUES('default',10,'{"Node": ["r3-n1"]}',1.79823195516298413275e+09);
INSERT INTO "changes" VALUES('default',11,'{"Node": ["r4-n1"]}',1.7982319551919922828e+09);
INSERT INTO "changes" VALUES('late',1,'{"Node": ["late"], "MachineSet": ["late"]}',1.79823195806001138682e+09);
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
INSERT INTO "claims" VALUES('db-0','r1-n1','db','running',0,NULL,'78a33528-601c-4125-9fa8-20f6d1287048',1,'{}','{}','{"device": "pxe", "image": null, "always": false}',0,1,1.79823195486698889731e+09,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "claims" VALUES('db-1','r2-n1','db','running',0,NULL,'2eac720d-3011-40f9-a9e0-77767cdc9a3f',1,'{}','{}','{"device": "pxe", "image": null, "always": false}',0,1,1.79823195493498301502e+09,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "claims" VALUES('cache-0','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79823195500498867038e+09,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "claims" VALUES('cache-1','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79823195500498867038e+09,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "claims" VALUES('cache-2','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79823195500498867038e+09,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "claims" VALUES('cache-3','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79823195500498867038e+09,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO "credentials" VALUES('simulator','admin','gAAAAABrLteSTWV3oMBkDWoBbVOSyBQbHPee9xo_2CnHBNjtxNXmvj5lZ1iuTyVLCYMk3d7qfbubjgwOKTePudJivbQ5D6iyAWUOOSP1woBCcBXE2Iwn6hI=');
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
INSERT INTO "events" VALUES(1,1,'9304fe34-9751-4274-932d-2dc7ddc3f902','rackspread.machine.placed','db-0','52de4b5c-bbff-4353-b798-d6447e3d476b','{"machine": "db-0", "machine_set": "db", "node": "r1-n1", "affinity_groups": ["apart"], "extra_specs": {}}',1.79823195451700091358e+09);
INSERT INTO "events" VALUES(2,2,'8f426196-2da2-4a68-ba57-600d47aba049','rackspread.group.joined','apart','52de4b5c-bbff-4353-b798-d6447e3d476b','{"group": "apart", "machine": "db-0"}',1.79823195451700091358e+09);
INSERT INTO "events" VALUES(3,3,'9d96c867-ec74-4566-9d00-9e37786e6213','rackspread.machine.placed','db-1','52de4b5c-bbff-4353-b798-d6447e3d476b','{"machine": "db-1", "machine_set": "db", "node": "r2-n1", "affinity_groups": ["apart"], "extra_specs": {}}',1.79823195451700091358e+09);
INSERT INTO "events" VALUES(4,4,'fad4187a-eb2d-43c3-ac3b-85637597f133','rackspread.group.joined','apart','52de4b5c-bbff-4353-b798-d6447e3d476b','{"group": "apart", "machine": "db-1"}',1.79823195451700091358e+09);
INSERT INTO "events" VALUES(5,5,'1d8b3f49-49f5-43aa-8cab-beedd5069bed','rackspread.operation.succeeded','db','52de4b5c-bbff-4353-b798-d6447e3d476b','{"id": "52de4b5c-bbff-4353-b798-d6447e3d476b", "type": "place", "target": "db", "attempts": 1, "worker": "host:23237-a17f58", "requested_by": "admin", "seconds": 0.062, "forced": false, "result": {"name": "db", "verdict": "placed", "placements": {"r1-n1": 1, "r2-n1": 1}, "pending": 0, "reason": null, "error": null}, "error": null}',1.79823195451700091358e+09);
INSERT INTO "events" VALUES(6,6,'d6272371-2f6b-4121-90b7-a88dab8baa6a','rackspread.node.power.changed','r1-n1','78a33528-601c-4125-9fa8-20f6d1287048','{"node": "r1-n1", "power": "on", "previous": "off"}',1.79823195487998437882e+09);
INSERT INTO "events" VALUES(7,7,'b8b426cb-c913-4031-8c9a-5d3e77f16878','rackspread.machine.running','db-0','78a33528-601c-4125-9fa8-20f6d1287048','{"machine": "db-0", "machine_set": "db", "node": "r1-n1", "extra_specs": {}}',1.79823195487998437882e+09);
INSERT INTO "events" VALUES(8,8,'2606e352-6d7e-44f2-980b-73dda8f8c543','rackspread.operation.succeeded','r1-n1','78a33528-601c-4125-9fa8-20f6d1287048','{"id": "78a33528-601c-4125-9fa8-20f6d1287048", "type": "start", "target": "r1-n1", "attempts": 1, "worker": "host:23237-a17f58", "requested_by": null, "seconds": 0.36, "forced": false, "result": {"machines": ["db-0"]}, "error": null}',1.79823195487998437882e+09);
INSERT INTO "events" VALUES(9,9,'fb2602e5-0d5f-4f6b-905c-970e6d7efcde','rackspread.node.power.changed','r2-n1','2eac720d-3011-40f9-a9e0-77767cdc9a3f','{"node": "r2-n1", "power": "on", "previous": "off"}',1.79823195493800044061e+09);
INSERT INTO "events" VALUES(10,10,'bc047083-4aa4-4dfb-ad4f-a13ed49a1d25','rackspread.machine.running','db-1','2eac720d-3011-40f9-a9e0-77767cdc9a3f','{"machine": "db-1", "machine_set": "db", "node": "r2-n1", "extra_specs": {}}',1.79823195493800044061e+09);
INSERT INTO "events" VALUES(11,11,'57afadbd-2767-4fb3-9114-591e2bd18de4','rackspread.operation.succeeded','r2-n1','2eac720d-3011-40f9-a9e0-77767cdc9a3f','{"id": "2eac720d-3011-40f9-a9e0-77767cdc9a3f", "type": "start", "target": "r2-n1", "attempts": 1, "worker": "host:23237-a17f58", "requested_by": null, "seconds": 0.428, "forced": false, "result": {"machines": ["db-1"]}, "error": null}',1.79823195493800044061e+09);
INSERT INTO "events" VALUES(12,12,'809416c3-8557-4024-a119-73220466bfa7','rackspread.machineset.ready','db','2eac720d-3011-40f9-a9e0-77767cdc9a3f','{"machine_set": "db", "running": 2}',1.79823195493800044061e+09);
INSERT INTO "events" VALUES(13,13,'a5e17864-254e-4880-8d58-aac7f89721d7','rackspread.machine.placed','cache-0','4fcfa2f5-5821-4aba-9d52-024b43086d6e','{"machine": "cache-0", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79823195500901198383e+09);
INSERT INTO "events" VALUES(14,14,'ee66ad29-9081-4a93-a2bd-efb7dae6fb01','rackspread.machine.running','cache-0','4fcfa2f5-5821-4aba-9d52-024b43086d6e','{"machine": "cache-0", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79823195500901198383e+09);
INSERT INTO "events" VALUES(15,15,'221d226a-f783-4d8f-8ba7-e01896c556d9','rackspread.machine.placed','cache-1','4fcfa2f5-5821-4aba-9d52-024b43086d6e','{"machine": "cache-1", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79823195500901198383e+09);
INSERT INTO "events" VALUES(16,16,'95ca8410-88c0-42de-814c-71192d708b29','rackspread.machine.running','cache-1','4fcfa2f5-5821-4aba-9d52-024b43086d6e','{"machine": "cache-1", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79823195500901198383e+09);
INSERT INTO "events" VALUES(17,17,'9941d9f4-82db-4576-a3d0-f4abdba84a4c','rackspread.machine.placed','cache-2','4fcfa2f5-5821-4aba-9d52-024b43086d6e','{"machine": "cache-2", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79823195500901198383e+09);
INSERT INTO "events" VALUES(18,18,'39a3330e-bebb-4ff3-aedf-40e4aee3eb63','rackspread.machine.running','cache-2','4fcfa2f5-5821-4aba-9d52-024b43086d6e','{"machine": "cache-2", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79823195500901198383e+09);
INSERT INTO "events" VALUES(19,19,'0b8269fb-8871-42a7-88ca-8b22aff43dcb','rackspread.machine.placed','cache-3','4fcfa2f5-5821-4aba-9d52-024b43086d6e','{"machine": "cache-3", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79823195500901198383e+09);
INSERT INTO "events" VALUES(20,20,'751f2f32-49c6-443e-85c9-2d19ed9afa95','rackspread.machine.running','cache-3','4fcfa2f5-5821-4aba-9d52-024b43086d6e','{"machine": "cache-3", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79823195500901198383e+09);
INSERT INTO "events" VALUES(21,21,'4aeaab7e-01e1-4937-b70f-c9341e8d32fb','rackspread.machineset.unschedulable','cache','4fcfa2f5-5821-4aba-9d52-024b43086d6e','{"machine_set": "cache", "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}}',1.79823195500901198383e+09);
INSERT INTO "events" VALUES(22,22,'bb009681-1cf8-4cf5-86be-b5b86c4b6938','rackspread.operation.failed','cache','4fcfa2f5-5821-4aba-9d52-024b43086d6e','{"id": "4fcfa2f5-5821-4aba-9d52-024b43086d6e", "type": "place", "target": "cache", "attempts": 1, "worker": "host:23237-a17f58", "requested_by": "admin", "seconds": 0.028, "forced": false, "result": {"name": "cache", "verdict": "partial", "placements": {"plain": 4}, "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}, "error": null}, "error": {"code": "unschedulable", "message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}}',1.79823195500901198383e+09);
INSERT INTO "events" VALUES(23,23,'6ea78762-8b9d-4a4f-965d-d961645d7edf','rackspread.group.joined','by-hand','ea75589c-f2b8-4659-bdbe-85b152d2e9a9','{"group": "by-hand", "machine": "db-0"}',1.79823195503198504444e+09);
INSERT INTO "events" VALUES(24,24,'9b7d6e71-df7f-4b88-8740-a75621f740c5','rackspread.operation.succeeded','by-hand','ea75589c-f2b8-4659-bdbe-85b152d2e9a9','{"id": "ea75589c-f2b8-4659-bdbe-85b152d2e9a9", "type": "join", "target": "by-hand", "attempts": 1, "worker": "host:23237-a17f58", "requested_by": "admin", "seconds": 0.011, "forced": false, "result": {"group": "by-hand", "machine": "db-0"}, "error": null}',1.79823195503198504444e+09);
INSERT INTO "events" VALUES(25,25,'5c2bab62-ac1d-4183-8202-43942e50fadd','rackspread.operation.succeeded','r3-n1','5e556f34-ae9c-44fd-ba07-33f65c74c910','{"id": "5e556f34-ae9c-44fd-ba07-33f65c74c910", "type": "inspect", "target": "r3-n1", "attempts": 1, "worker": "host:23237-a17f58", "requested_by": "admin", "seconds": 0.072, "forced": false, "result": {"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "uuid": "00000000-0000-4000-8000-000000000003"}, "error": null}',1.79823195511301469804e+09);
INSERT INTO "events" VALUES(26,26,'da4ebe30-fff6-40c2-9b1a-5da4693fe875','rackspread.node.power.changed','r3-n1','56ea51cb-586e-4cc2-b048-0fa28463cd42','{"node": "r3-n1", "power": "on", "previous": "off"}',1.79823195517199635505e+09);
INSERT INTO "events" VALUES(27,27,'1ba5581a-da56-429b-9c14-a935c1726996','rackspread.operation.succeeded','r3-n1','56ea51cb-586e-4cc2-b048-0fa28463cd42','{"id": "56ea51cb-586e-4cc2-b048-0fa28463cd42", "type": "power", "target": "r3-n1", "attempts": 1, "worker": "host:23237-a17f58", "requested_by": "admin", "seconds": 0.048, "forced": false, "result": {"node": "r3-n1", "power": "on", "fallback_used": false}, "error": null}',1.79823195517199635505e+09);
INSERT INTO "events" VALUES(28,28,'88d1060c-3d6e-4b81-af25-7b51b8e33ff1','rackspread.node.maintenance','r4-n1',NULL,'{"node": "r4-n1", "maintenance": true, "reason": null}',1.7982319551919922828e+09);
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
INSERT INTO "leases" VALUES('relay',1,NULL,1.79823196153799724577e+09,NULL);
INSERT INTO "leases" VALUES('cluster/default',5,NULL,1.79823196123298978798e+09,NULL);
INSERT INTO "leases" VALUES('node/r1-n1',1,NULL,1.79823196086300587655e+09,NULL);
INSERT INTO "leases" VALUES('node/r2-n1',1,NULL,1.79823196093401741976e+09,NULL);
INSERT INTO "leases" VALUES('node/r3-n1',2,NULL,1.79823196116998481751e+09,NULL);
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
INSERT INTO "node_health" VALUES('r3-n1','{"state": "ok", "problems": []}','{"state": "unknown", "problems": []}','ok','ok',1.79823285510601401327e+09,0,12,1,1.79823285510601401327e+09,'{"bios": "1.0", "bmc": "1.0"}','{"power": "off", "manager": "/redfish/v1/Managers/1", "firmware": "1.0", "supplies": "/redfish/v1/Chassis/1/Power", "chassis": "/redfish/v1/Chassis/1", "watts": "/redfish/v1/Chassis/1/Power"}');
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
	spared_at DOUBLE, silent BOOLEAN DEFAULT 0 NOT NULL, holds JSON, conditions JSON, host TEXT, outage TEXT, resumed_at DOUBLE, 
	CONSTRAINT pk_nodes PRIMARY KEY (name), 
	CONSTRAINT fk_nodes_credential FOREIGN KEY(credential) REFERENCES credentials (name), 
	CONSTRAINT uq_nodes_bmc_origin_bmc_path UNIQUE (bmc_origin, bmc_path)
);
INSERT INTO "nodes" VALUES('r1-n1','default','{"kind": "Node", "name": "r1-n1", "cluster": "default", "labels": {"zone": "a", "rack": "r1", "feed": "a1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:01", "52:54:01:00:00:01"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:45409/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "1586fd2e8ccc3d4ceef99ad9b4820a1892c2c9e45f39d3aafa3c69426a20363f", "ciphers": null, "media_boot_target": null}, "host": null}','{"zone": "a", "rack": "r1", "feed": "a1"}','["52:54:00:00:00:01", "52:54:01:00:00:01"]',450,'simulator','127.0.0.1 45409','/redfish/v1/systems/1',NULL,0,NULL,0,NULL,NULL,'on','on',1.79823195486721849447e+09,1.79823195486721849447e+09,NULL,0,NULL,NULL,5,0,1,1,0,NULL,NULL,0,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "nodes" VALUES('r2-n1','default','{"kind": "Node", "name": "r2-n1", "cluster": "default", "labels": {"zone": "a", "rack": "r2", "feed": "a2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:02", "52:54:01:00:00:02"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:43229/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "1586fd2e8ccc3d4ceef99ad9b4820a1892c2c9e45f39d3aafa3c69426a20363f", "ciphers": null, "media_boot_target": null}, "host": null}','{"zone": "a", "rack": "r2", "feed": "a2"}','["52:54:00:00:00:02", "52:54:01:00:00:02"]',450,'simulator','127.0.0.1 43229','/redfish/v1/systems/1',NULL,0,NULL,0,NULL,NULL,'on','on',1.79823195493400740619e+09,1.79823195493400740619e+09,NULL,0,NULL,NULL,5,0,1,1,0,NULL,NULL,0,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "nodes" VALUES('r3-n1','default','{"kind": "Node", "name": "r3-n1", "cluster": "default", "labels": {"zone": "b", "rack": "r3", "feed": "b1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:42847/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "1586fd2e8ccc3d4ceef99ad9b4820a1892c2c9e45f39d3aafa3c69426a20363f", "ciphers": null, "media_boot_target": null}, "host": null}','{"zone": "b", "rack": "r3", "feed": "b1"}','["52:54:00:00:00:03", "52:54:01:00:00:03"]',450,'simulator','127.0.0.1 42847','/redfish/v1/systems/1','{"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "uuid": "00000000-0000-4000-8000-000000000003"}',0,NULL,0,NULL,NULL,'on','on',1.7982319551706061363e+09,1.7982319551706061363e+09,NULL,0,NULL,NULL,5,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "nodes" VALUES('r4-n1','default','{"kind": "Node", "name": "r4-n1", "cluster": "default", "labels": {"zone": "c", "rack": "r4", "feed": "c2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:04", "52:54:01:00:00:04"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:56633/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "1586fd2e8ccc3d4ceef99ad9b4820a1892c2c9e45f39d3aafa3c69426a20363f", "ciphers": null, "media_boot_target": null}, "host": null}','{"zone": "c", "rack": "r4", "feed": "c2"}','["52:54:00:00:00:04", "52:54:01:00:00:04"]',450,'simulator','127.0.0.1 56633','/redfish/v1/systems/1',NULL,1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,1,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,0,'[{"reason": null, "by": "admin", "since": 1798231955.18298, "source": "manifest", "selector": null}]',NULL,NULL,NULL,NULL);
INSERT INTO "nodes" VALUES('plain','default','{"kind": "Node", "name": "plain", "cluster": "default", "labels": {"room": "Salle d''\u00e9t\u00e9"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": null, "host": null}','{"room": "Salle d''\u00e9t\u00e9"}','[]',0,NULL,NULL,NULL,NULL,0,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "nodes" VALUES('late','late','{"kind": "Node", "name": "late", "cluster": "late", "labels": {}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": null, "host": null}','{}','[]',0,NULL,NULL,NULL,NULL,0,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO "operations" VALUES(1,'52de4b5c-bbff-4353-b798-d6447e3d476b','place','db','cluster/default','{"machine_set": {"kind": "MachineSet", "name": "db", "replicas": 2, "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "boot": {"device": "pxe"}, "metadata": {"role": "etcd"}}}',NULL,'admin',0,'succeeded',NULL,NULL,NULL,0,1,'host:23237-a17f58',0,NULL,1.79823195445001268386e+09,0,'{"name": "db", "verdict": "placed", "placements": {"r1-n1": 1, "r2-n1": 1}, "pending": 0, "reason": null, "error": null}',NULL,1.79823195445001268386e+09,1.7982319545120120049e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(2,'78a33528-601c-4125-9fa8-20f6d1287048','start','r1-n1','node/r1-n1','{"node": "r1-n1"}','52de4b5c-bbff-4353-b798-d6447e3d476b',NULL,0,'succeeded','{"requests": ["on"], "since": 1798231954.8170295, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}',NULL,NULL,0,1,'host:23237-a17f58',0,NULL,1.79823195450698280336e+09,0,'{"machines": ["db-0"]}',NULL,1.79823195450698280336e+09,1.79823195486698889731e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(3,'2eac720d-3011-40f9-a9e0-77767cdc9a3f','start','r2-n1','node/r2-n1','{"node": "r2-n1"}','52de4b5c-bbff-4353-b798-d6447e3d476b',NULL,0,'succeeded','{"requests": ["on"], "since": 1798231954.9268079, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}',NULL,NULL,0,1,'host:23237-a17f58',0,NULL,1.79823195450698280336e+09,0,'{"machines": ["db-1"]}',NULL,1.79823195450698280336e+09,1.79823195493498301502e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(4,'4fcfa2f5-5821-4aba-9d52-024b43086d6e','place','cache','cluster/default','{"machine_set": {"kind": "MachineSet", "name": "cache", "replicas": 5, "flavor": "slice", "selector": {"node": "plain"}}}',NULL,'admin',0,'failed',NULL,NULL,NULL,0,1,'host:23237-a17f58',0,NULL,1.79823195498000383378e+09,0,'{"name": "cache", "verdict": "partial", "placements": {"plain": 4}, "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}, "error": null}','{"code": "unschedulable", "message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}',1.79823195498000383378e+09,1.79823195500800609583e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(5,'ea75589c-f2b8-4659-bdbe-85b152d2e9a9','join','by-hand','cluster/default','{"group": "by-hand", "machine": "db-0"}',NULL,'admin',0,'succeeded',NULL,NULL,NULL,0,1,'host:23237-a17f58',0,NULL,1.79823195501999568944e+09,0,'{"group": "by-hand", "machine": "db-0"}',NULL,1.79823195501999568944e+09,1.79823195503101944921e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(6,'5e556f34-ae9c-44fd-ba07-33f65c74c910','inspect','r3-n1','node/r3-n1','{"node": "r3-n1"}',NULL,'admin',0,'succeeded',NULL,NULL,NULL,0,1,'host:23237-a17f58',0,NULL,1.79823195504099726674e+09,0,'{"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "uuid": "00000000-0000-4000-8000-000000000003"}',NULL,1.79823195504099726674e+09,1.79823195511301469804e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(7,'917b622c-f0f9-4710-b1ae-f108ab5fba2d','reconcile','default','cluster/default','{"cluster": "default", "force": false}',NULL,NULL,1,'succeeded',NULL,NULL,NULL,0,1,'host:23237-a17f58',0,NULL,1.79823195511200881009e+09,0,'{"violations": 0}',NULL,1.79823195511200881009e+09,1.79823195516700744625e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(8,'56ea51cb-586e-4cc2-b048-0fa28463cd42','power','r3-n1','node/r3-n1','{"node": "r3-n1", "action": "on", "force": false, "fallback": false}',NULL,'admin',0,'succeeded','{"requests": ["on"], "since": 1798231955.1613762, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}',NULL,NULL,0,1,'host:23237-a17f58',0,NULL,1.79823195512299251553e+09,0,'{"node": "r3-n1", "power": "on", "fallback_used": false}',NULL,1.79823195512299251553e+09,1.79823195517099046706e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(9,'615b8758-1816-43ca-b629-937d86d9bb23','reconcile','default','cluster/default','{"cluster": "default", "force": false}',NULL,NULL,1,'succeeded',NULL,NULL,NULL,0,1,'host:23237-a17f58',0,NULL,1.7982319551919922828e+09,0,'{"violations": 0}',NULL,1.7982319551919922828e+09,1.79823195523298978801e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(10,'5e272d4a-181e-40fb-a008-ba23c88d1bba','reconcile','late','cluster/late','{"cluster": "late", "force": false}',NULL,NULL,1,'queued',NULL,NULL,NULL,0,0,NULL,0,1.79823195805401659015e+09,NULL,0,NULL,NULL,1.79823195805401659015e+09,NULL,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(11,'fdce01c7-23c8-4f78-911b-93c8974e171b','place','late','cluster/late','{"machine_set": {"kind": "MachineSet", "name": "late", "cluster": "late", "flavor": "whole", "replicas": 1}}',NULL,'admin',0,'queued',NULL,NULL,NULL,0,0,NULL,0,1.79823195805498218537e+09,NULL,0,NULL,NULL,1.79823195805498218537e+09,NULL,0,0,NULL,NULL,NULL);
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
INSERT INTO "tallies" VALUES('latency_sum','place','',0.09);
INSERT INTO "tallies" VALUES('operations','place','succeeded',1.0);
INSERT INTO "tallies" VALUES('latency','start','1',2.0);
INSERT INTO "tallies" VALUES('latency_sum','start','',0.788);
INSERT INTO "tallies" VALUES('operations','start','succeeded',2.0);
INSERT INTO "tallies" VALUES('failures','place','unschedulable',1.0);
INSERT INTO "tallies" VALUES('latency','join','0.05',1.0);
INSERT INTO "tallies" VALUES('latency','place','0.05',1.0);
INSERT INTO "tallies" VALUES('latency_sum','join','',0.011);
INSERT INTO "tallies" VALUES('operations','join','succeeded',1.0);
INSERT INTO "tallies" VALUES('operations','place','failed',1.0);
INSERT INTO "tallies" VALUES('latency','inspect','0.25',1.0);
INSERT INTO "tallies" VALUES('latency','power','0.05',1.0);
INSERT INTO "tallies" VALUES('latency_sum','inspect','',0.072);
INSERT INTO "tallies" VALUES('latency_sum','power','',0.048);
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
