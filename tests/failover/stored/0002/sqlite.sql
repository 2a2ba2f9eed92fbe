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
INSERT INTO "change_log" VALUES(1,1.79871211021098184592e+09,'admin','create','Credential','simulator',NULL,'[{"field": "password", "secret": true}]','{"username": "admin"}',NULL,NULL);
INSERT INTO "change_log" VALUES(2,1.79871211021098184592e+09,'admin','create','Node','r1-n1',NULL,NULL,'{"labels": {"zone": "a", "rack": "r1", "feed": "a1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "macs": ["52:54:00:00:00:01", "52:54:01:00:00:01"], "watts": 450, "bmc": {"address": "https://127.0.0.1:51625/redfish/v1/Systems/1", "credential": "simulator", "fingerprint": "18a688ed3f06737cb965dda8fdc19c9e16b60dc0b42070d5e32f2dbfa54737a3"}}',NULL,NULL);
INSERT INTO "change_log" VALUES(3,1.79871211021098184592e+09,'admin','create','Node','r2-n1',NULL,NULL,'{"labels": {"zone": "a", "rack": "r2", "feed": "a2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "macs": ["52:54:00:00:00:02", "52:54:01:00:00:02"], "watts": 450, "bmc": {"address": "https://127.0.0.1:35453/redfish/v1/Systems/1", "credential": "simulator", "fingerprint": "18a688ed3f06737cb965dda8fdc19c9e16b60dc0b42070d5e32f2dbfa54737a3"}}',NULL,NULL);
INSERT INTO "change_log" VALUES(4,1.79871211021098184592e+09,'admin','create','Node','r3-n1',NULL,NULL,'{"labels": {"zone": "b", "rack": "r3", "feed": "b1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "watts": 450, "bmc": {"address": "https://127.0.0.1:54793/redfish/v1/Systems/1", "credential": "simulator", "fingerprint": "18a688ed3f06737cb965dda8fdc19c9e16b60dc0b42070d5e32f2dbfa54737a3"}}',NULL,NULL);
INSERT INTO "change_log" VALUES(5,1.79871211021098184592e+09,'admin','create','Node','r4-n1',NULL,NULL,'{"labels": {"zone": "c", "rack": "r4", "feed": "c2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "macs": ["52:54:00:00:00:04", "52:54:01:00:00:04"], "watts": 450, "bmc": {"address": "https://127.0.0.1:33983/redfish/v1/Systems/1", "credential": "simulator", "fingerprint": "18a688ed3f06737cb965dda8fdc19c9e16b60dc0b42070d5e32f2dbfa54737a3"}}',NULL,NULL);
INSERT INTO "change_log" VALUES(6,1.79871211021098184592e+09,'admin','create','Node','plain',NULL,NULL,'{"labels": {"room": "Salle d''\u00e9t\u00e9"}, "resources": {"cpu": 64}}',NULL,NULL);
INSERT INTO "change_log" VALUES(7,1.79871211021098184592e+09,'admin','create','Flavor','whole',NULL,NULL,'{}',NULL,NULL);
INSERT INTO "change_log" VALUES(8,1.79871211021098184592e+09,'admin','create','Flavor','slice',NULL,NULL,'{"resources": {"cpu": 16}, "exclusive": false}',NULL,NULL);
INSERT INTO "change_log" VALUES(9,1.79871211021098184592e+09,'admin','create','AffinityGroup','apart',NULL,NULL,'{"policy": "anti-affinity", "topology_key": "rack"}',NULL,NULL);
INSERT INTO "change_log" VALUES(10,1.79871211021098184592e+09,'admin','create','AffinityGroup','by-hand',NULL,NULL,'{"policy": "anti-affinity"}',NULL,NULL);
INSERT INTO "change_log" VALUES(11,1.79871211021098184592e+09,'admin','create','Aggregate','fast',NULL,NULL,'{"nodes": ["r1-n1", "r2-n1"], "metadata": {"ssd": "true"}}',NULL,NULL);
INSERT INTO "change_log" VALUES(12,1.79871211021098184592e+09,'admin','create','Policy','low',NULL,NULL,'{"scores": [{"name": "LowestOrdinalPriority"}]}',NULL,NULL);
INSERT INTO "change_log" VALUES(13,1.79871211021098184592e+09,'admin','create','PowerLimit','racks',NULL,NULL,'{"topology_key": "rack", "max_watts": 9000}',NULL,NULL);
INSERT INTO "change_log" VALUES(14,1.79871211023399543756e+09,'admin','create','MachineSet','db',NULL,NULL,'{"replicas": 2, "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "boot": {"device": "pxe"}, "metadata": {"role": "etcd"}}',NULL,'29eb6ba2-483e-4b7d-b5b6-8ade07aed727');
INSERT INTO "change_log" VALUES(15,1.79871211089699721335e+09,'admin','create','MachineSet','cache',NULL,NULL,'{"replicas": 5, "flavor": "slice", "selector": {"node": "plain"}}',NULL,'1a6a9c93-50cd-4110-b6a0-1f750e665cff');
INSERT INTO "change_log" VALUES(16,1798712110.932,'admin','join','AffinityGroup','by-hand',NULL,NULL,NULL,'{"machine": "db-0"}','89e2d839-b2d2-4b2d-b853-ffd70bd32936');
INSERT INTO "change_log" VALUES(17,1.79871211095300173763e+09,'admin','inspect','Node','r3-n1',NULL,NULL,NULL,NULL,'46ecea9f-ba5a-4ed1-b335-fd4589de45f6');
INSERT INTO "change_log" VALUES(18,1.79871211103298521034e+09,'admin','power','Node','r3-n1',NULL,NULL,NULL,'{"action": "on"}','3f007952-7aa6-483f-9cc2-2d1c970b52e6');
INSERT INTO "change_log" VALUES(19,1.79871211109301304821e+09,'admin','update','Node','r4-n1',NULL,'[{"field": "maintenance", "old": false, "new": true}]',NULL,NULL,NULL);
INSERT INTO "change_log" VALUES(20,1.79871211348398780819e+09,'admin','create','Node','late',NULL,NULL,'{"cluster": "late", "resources": {"cpu": 64}}',NULL,NULL);
INSERT INTO "change_log" VALUES(21,1.79871211348398780819e+09,'admin','create','MachineSet','late',NULL,NULL,'{"cluster": "late", "flavor": "whole"}',NULL,'e0ec551d-7d5d-4a99-9671-a3b3d83ebbf3');
CREATE TABLE changes (
	cluster TEXT NOT NULL, 
	generation BIGINT NOT NULL, 
	names JSON NOT NULL, 
	created_at DOUBLE NOT NULL, 
	CONSTRAINT pk_changes PRIMARY KEY (cluster, generation)
);
INSERT INTO "changes" VALUES('default',1,'{"Aggregate": ["fast"], "Flavor": ["slice", "whole"], "AffinityGroup": ["apart", "by-hand"], "Policy": ["low"], "PowerLimit": ["racks"], "Node": ["plain", "r1-n1", "r2-n1", "r3-n1", "r4-n1"]}',1.79871211021299362183e+09);
INSERT INTO "changes" VALUES('default',2,'{"MachineSet": ["db"]}',1.79871211023399543756e+09);
INSERT INTO "changes" VALUES('default',3,'{"Machine": ["db-0", "db-1"]}',1.79871211028601670259e+09);
INSERT INTO "changes" VALUES('default',4,'{"Node": ["r1-n1"]}',1.79871211078699970247e+09);
INSERT INTO "changes" VALUES('default',5,'{"Node": ["r2-n1"]}',1.79871211082300853727e+09);
INSERT INTO "changes" VALUES('default',6,'{"MachineSet": ["cache"]}',1.79871211089699721335e+09);
INSERT INTO "changes" VALUES('default',7,'{"Machine": ["cache-0", "cache-1", "cache-2", "cache-3", "cache-4"]}',1.7987121109229876995e+09);
INSERT INTO "changes" VALUES('default',8,'{"Machine": ["db-0"]}',1.79871211094600105288e+09);
INSERT INTO "changes" VALUES('default',9,'{"Node": ["r3-n1"]}',1.79871211101801848413e+09);
INSERT INTO "changes" VALUES('default',10,'{"Node": ["r3-n1"]}',1.79871211106698226933e+09);
INSERT INTO "changes" VALUES('default',11,'{"Node": ["r4-n1"]}',1.79871211109301304821e+09);
INSERT INTO "changes" VALUES('late',1,'{"Node": ["late"], "MachineSet": ["late"]}',1.79871211348499345774e+09);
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
INSERT INTO "claims" VALUES('db-0','r1-n1','db','running',0,NULL,'283a4483-34f5-4b05-8ff7-6b9bda1cc900',1,'{}','{}','{"device": "pxe", "image": null, "always": false}',0,1,1.79871211079798340795e+09,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "claims" VALUES('db-1','r2-n1','db','running',0,NULL,'8f3eb992-9b56-4af7-9a58-ce9124d813b1',1,'{}','{}','{"device": "pxe", "image": null, "always": false}',0,1,1.79871211083298635476e+09,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "claims" VALUES('cache-0','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79871211091900467873e+09,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "claims" VALUES('cache-1','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79871211091900467873e+09,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "claims" VALUES('cache-2','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79871211091900467873e+09,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "claims" VALUES('cache-3','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79871211091900467873e+09,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO "credentials" VALUES('simulator','admin','gAAAAABrNisu3i-9ewVygJFy2JUKwPZj7ZD8xxGXh7l-81JQKjQr5BrBGTgPa-0lzbVUJ6F9pXd-cEveqiMBv_gBP6OEfibkN-9lVdjEKYuh6gwwQS9g3vc=');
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
INSERT INTO "events" VALUES(1,1,'c7edb6e7-505a-4d02-a805-e7a0b04ef3f9','rackspread.machine.placed','db-0','29eb6ba2-483e-4b7d-b5b6-8ade07aed727','{"machine": "db-0", "machine_set": "db", "node": "r1-n1", "affinity_groups": ["apart"], "extra_specs": {}}',1.79871211028601670259e+09);
INSERT INTO "events" VALUES(2,2,'56ead768-4e9c-44d1-a7dd-77dbd27d9328','rackspread.group.joined','apart','29eb6ba2-483e-4b7d-b5b6-8ade07aed727','{"group": "apart", "machine": "db-0"}',1.79871211028601670259e+09);
INSERT INTO "events" VALUES(3,3,'135000ee-8da2-4243-8a08-6b8bb9ec3442','rackspread.machine.placed','db-1','29eb6ba2-483e-4b7d-b5b6-8ade07aed727','{"machine": "db-1", "machine_set": "db", "node": "r2-n1", "affinity_groups": ["apart"], "extra_specs": {}}',1.79871211028601670259e+09);
INSERT INTO "events" VALUES(4,4,'4de5fe9f-b599-47bd-875a-25f5d1713bb2','rackspread.group.joined','apart','29eb6ba2-483e-4b7d-b5b6-8ade07aed727','{"group": "apart", "machine": "db-1"}',1.79871211028601670259e+09);
INSERT INTO "events" VALUES(5,5,'2424e6f0-0c20-48fa-84cb-831c4d725113','rackspread.operation.succeeded','db','29eb6ba2-483e-4b7d-b5b6-8ade07aed727','{"id": "29eb6ba2-483e-4b7d-b5b6-8ade07aed727", "type": "place", "target": "db", "attempts": 1, "worker": "host:14622-9be72d", "requested_by": "admin", "seconds": 0.048, "forced": false, "result": {"name": "db", "verdict": "placed", "placements": {"r1-n1": 1, "r2-n1": 1}, "pending": 0, "reason": null, "error": null}, "error": null}',1.79871211028601670259e+09);
INSERT INTO "events" VALUES(6,6,'23f7fd92-6d72-44c5-a6af-892fe45458cc','rackspread.node.power.changed','r1-n1','283a4483-34f5-4b05-8ff7-6b9bda1cc900','{"node": "r1-n1", "power": "on", "previous": "off"}',1.79871211080498409271e+09);
INSERT INTO "events" VALUES(7,7,'46f1ae59-eb3f-4503-ac8e-9c48121892e7','rackspread.machine.running','db-0','283a4483-34f5-4b05-8ff7-6b9bda1cc900','{"machine": "db-0", "machine_set": "db", "node": "r1-n1", "extra_specs": {}}',1.79871211080498409271e+09);
INSERT INTO "events" VALUES(8,8,'dc12dd85-54e1-429d-84d2-a00d2cbcf15f','rackspread.operation.succeeded','r1-n1','283a4483-34f5-4b05-8ff7-6b9bda1cc900','{"id": "283a4483-34f5-4b05-8ff7-6b9bda1cc900", "type": "start", "target": "r1-n1", "attempts": 1, "worker": "host:14622-9be72d", "requested_by": null, "seconds": 0.521, "forced": false, "result": {"machines": ["db-0"]}, "error": null}',1.79871211080498409271e+09);
INSERT INTO "events" VALUES(9,9,'d8670848-9ca0-44e0-a5b2-04233ac53b27','rackspread.node.power.changed','r2-n1','8f3eb992-9b56-4af7-9a58-ce9124d813b1','{"node": "r2-n1", "power": "on", "previous": "off"}',1.7987121108349978924e+09);
INSERT INTO "events" VALUES(10,10,'4f38dacb-e210-4bda-ac64-c53ca02194b7','rackspread.machine.running','db-1','8f3eb992-9b56-4af7-9a58-ce9124d813b1','{"machine": "db-1", "machine_set": "db", "node": "r2-n1", "extra_specs": {}}',1.7987121108349978924e+09);
INSERT INTO "events" VALUES(11,11,'2f039d73-5657-492f-af1c-858eadc03acf','rackspread.operation.succeeded','r2-n1','8f3eb992-9b56-4af7-9a58-ce9124d813b1','{"id": "8f3eb992-9b56-4af7-9a58-ce9124d813b1", "type": "start", "target": "r2-n1", "attempts": 1, "worker": "host:14622-9be72d", "requested_by": null, "seconds": 0.556, "forced": false, "result": {"machines": ["db-1"]}, "error": null}',1.7987121108349978924e+09);
INSERT INTO "events" VALUES(12,12,'85cf4594-1a25-4608-ae1c-a3d31cf1a283','rackspread.machineset.ready','db','8f3eb992-9b56-4af7-9a58-ce9124d813b1','{"machine_set": "db", "running": 2}',1.7987121108349978924e+09);
INSERT INTO "events" VALUES(13,13,'fcbbacfe-6348-456c-997e-974a30e448b9','rackspread.machine.placed','cache-0','1a6a9c93-50cd-4110-b6a0-1f750e665cff','{"machine": "cache-0", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.7987121109229876995e+09);
INSERT INTO "events" VALUES(14,14,'4d38f8d8-71be-45c0-b241-48f8677aa02d','rackspread.machine.running','cache-0','1a6a9c93-50cd-4110-b6a0-1f750e665cff','{"machine": "cache-0", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.7987121109229876995e+09);
INSERT INTO "events" VALUES(15,15,'754cbefb-4394-4051-b8e0-7dfda5ceed50','rackspread.machine.placed','cache-1','1a6a9c93-50cd-4110-b6a0-1f750e665cff','{"machine": "cache-1", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.7987121109229876995e+09);
INSERT INTO "events" VALUES(16,16,'fa5abba0-53a4-46f2-9db2-a744b55d8cab','rackspread.machine.running','cache-1','1a6a9c93-50cd-4110-b6a0-1f750e665cff','{"machine": "cache-1", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.7987121109229876995e+09);
INSERT INTO "events" VALUES(17,17,'a40a9feb-2f35-4e80-8ac1-25164469d459','rackspread.machine.placed','cache-2','1a6a9c93-50cd-4110-b6a0-1f750e665cff','{"machine": "cache-2", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.7987121109229876995e+09);
INSERT INTO "events" VALUES(18,18,'3cae4a0a-b0f8-42c9-8ef9-b39d9891c0b3','rackspread.machine.running','cache-2','1a6a9c93-50cd-4110-b6a0-1f750e665cff','{"machine": "cache-2", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.7987121109229876995e+09);
INSERT INTO "events" VALUES(19,19,'bc94bf96-079f-49e7-bc33-28466309816e','rackspread.machine.placed','cache-3','1a6a9c93-50cd-4110-b6a0-1f750e665cff','{"machine": "cache-3", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.7987121109229876995e+09);
INSERT INTO "events" VALUES(20,20,'9555b281-6c1c-4773-8feb-67c2636666cb','rackspread.machine.running','cache-3','1a6a9c93-50cd-4110-b6a0-1f750e665cff','{"machine": "cache-3", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.7987121109229876995e+09);
INSERT INTO "events" VALUES(21,21,'b720c584-7861-4a76-ae9b-d920f8992cdf','rackspread.machineset.unschedulable','cache','1a6a9c93-50cd-4110-b6a0-1f750e665cff','{"machine_set": "cache", "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}}',1.7987121109229876995e+09);
INSERT INTO "events" VALUES(22,22,'0d8faddb-45a6-4f0c-9d81-5b439acbc08e','rackspread.operation.failed','cache','1a6a9c93-50cd-4110-b6a0-1f750e665cff','{"id": "1a6a9c93-50cd-4110-b6a0-1f750e665cff", "type": "place", "target": "cache", "attempts": 1, "worker": "host:14622-9be72d", "requested_by": "admin", "seconds": 0.025, "forced": false, "result": {"name": "cache", "verdict": "partial", "placements": {"plain": 4}, "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}, "error": null}, "error": {"code": "unschedulable", "message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}}',1.7987121109229876995e+09);
INSERT INTO "events" VALUES(23,23,'3ae4b46e-3cd2-4ffa-8f6e-c4b27a7ffe7c','rackspread.group.joined','by-hand','89e2d839-b2d2-4b2d-b853-ffd70bd32936','{"group": "by-hand", "machine": "db-0"}',1.79871211094600105288e+09);
INSERT INTO "events" VALUES(24,24,'5af2c685-d40a-41e3-b954-ed93392cc7ab','rackspread.operation.succeeded','by-hand','89e2d839-b2d2-4b2d-b853-ffd70bd32936','{"id": "89e2d839-b2d2-4b2d-b853-ffd70bd32936", "type": "join", "target": "by-hand", "attempts": 1, "worker": "host:14622-9be72d", "requested_by": "admin", "seconds": 0.014, "forced": false, "result": {"group": "by-hand", "machine": "db-0"}, "error": null}',1.79871211094600105288e+09);
INSERT INTO "events" VALUES(25,25,'8dd0c34f-ba76-423a-ab1b-6aa3a0dd165e','rackspread.operation.succeeded','r3-n1','46ecea9f-ba5a-4ed1-b335-fd4589de45f6','{"id": "46ecea9f-ba5a-4ed1-b335-fd4589de45f6", "type": "inspect", "target": "r3-n1", "attempts": 1, "worker": "host:14622-9be72d", "requested_by": "admin", "seconds": 0.065, "forced": false, "result": {"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "uuid": "00000000-0000-4000-8000-000000000003"}, "error": null}',1.79871211101801848413e+09);
INSERT INTO "events" VALUES(26,26,'7b4b247d-ed43-45da-8e3e-0ee10d4ec4fc','rackspread.node.power.changed','r3-n1','3f007952-7aa6-483f-9cc2-2d1c970b52e6','{"node": "r3-n1", "power": "on", "previous": "off"}',1.79871211107498860356e+09);
INSERT INTO "events" VALUES(27,27,'7954d019-505f-4494-aed0-410716d7d3a1','rackspread.operation.succeeded','r3-n1','3f007952-7aa6-483f-9cc2-2d1c970b52e6','{"id": "3f007952-7aa6-483f-9cc2-2d1c970b52e6", "type": "power", "target": "r3-n1", "attempts": 1, "worker": "host:14622-9be72d", "requested_by": "admin", "seconds": 0.042, "forced": false, "result": {"node": "r3-n1", "power": "on", "fallback_used": false}, "error": null}',1.79871211107498860356e+09);
INSERT INTO "events" VALUES(28,28,'5e63810e-8e82-4a94-a3eb-8b8fd320251d','rackspread.node.maintenance','r4-n1',NULL,'{"node": "r4-n1", "maintenance": true, "reason": null}',1.79871211109301304821e+09);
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
	owed_start TEXT, 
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
INSERT INTO "leases" VALUES('relay',1,NULL,1.79871211737299537651e+09,NULL);
INSERT INTO "leases" VALUES('cluster/default',5,NULL,1.79871211711300897596e+09,NULL);
INSERT INTO "leases" VALUES('node/r1-n1',1,NULL,1.79871211679701781269e+09,NULL);
INSERT INTO "leases" VALUES('node/r2-n1',1,NULL,1.79871211683198046682e+09,NULL);
INSERT INTO "leases" VALUES('node/r3-n1',2,NULL,1.79871211707398271566e+09,NULL);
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
INSERT INTO "node_health" VALUES('r3-n1','{"state": "ok", "problems": []}','{"state": "unknown", "problems": []}','ok','ok',1.79871301101101779937e+09,0,12,1,1.79871301101101779937e+09,'{"bios": "1.0", "bmc": "1.0"}','{"power": "off", "manager": "/redfish/v1/Managers/1", "firmware": "1.0", "supplies": "/redfish/v1/Chassis/1/Power", "chassis": "/redfish/v1/Chassis/1", "watts": "/redfish/v1/Chassis/1/Power"}');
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
INSERT INTO "nodes" VALUES('r1-n1','default','{"kind": "Node", "name": "r1-n1", "cluster": "default", "labels": {"zone": "a", "rack": "r1", "feed": "a1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:01", "52:54:01:00:00:01"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:51625/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "18a688ed3f06737cb965dda8fdc19c9e16b60dc0b42070d5e32f2dbfa54737a3", "ciphers": null, "media_boot_target": null}, "host": null}','{"zone": "a", "rack": "r1", "feed": "a1"}','["52:54:00:00:00:01", "52:54:01:00:00:01"]',450,'simulator','127.0.0.1 51625','/redfish/v1/systems/1',NULL,0,NULL,0,NULL,NULL,'on','on',1.79871211079782962797e+09,1.79871211079782962797e+09,NULL,0,NULL,NULL,5,0,1,1,0,NULL,NULL,0,NULL,NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "nodes" VALUES('r2-n1','default','{"kind": "Node", "name": "r2-n1", "cluster": "default", "labels": {"zone": "a", "rack": "r2", "feed": "a2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:02", "52:54:01:00:00:02"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:35453/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "18a688ed3f06737cb965dda8fdc19c9e16b60dc0b42070d5e32f2dbfa54737a3", "ciphers": null, "media_boot_target": null}, "host": null}','{"zone": "a", "rack": "r2", "feed": "a2"}','["52:54:00:00:00:02", "52:54:01:00:00:02"]',450,'simulator','127.0.0.1 35453','/redfish/v1/systems/1',NULL,0,NULL,0,NULL,NULL,'on','on',1.79871211083288431165e+09,1.79871211083288431165e+09,NULL,0,NULL,NULL,5,0,1,1,0,NULL,NULL,0,NULL,NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "nodes" VALUES('r3-n1','default','{"kind": "Node", "name": "r3-n1", "cluster": "default", "labels": {"zone": "b", "rack": "r3", "feed": "b1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:54793/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "18a688ed3f06737cb965dda8fdc19c9e16b60dc0b42070d5e32f2dbfa54737a3", "ciphers": null, "media_boot_target": null}, "host": null}','{"zone": "b", "rack": "r3", "feed": "b1"}','["52:54:00:00:00:03", "52:54:01:00:00:03"]',450,'simulator','127.0.0.1 54793','/redfish/v1/systems/1','{"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "uuid": "00000000-0000-4000-8000-000000000003"}',0,NULL,0,NULL,NULL,'on','on',1.79871211107500624656e+09,1.79871211107500624656e+09,NULL,0,NULL,NULL,5,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,0,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "nodes" VALUES('r4-n1','default','{"kind": "Node", "name": "r4-n1", "cluster": "default", "labels": {"zone": "c", "rack": "r4", "feed": "c2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:04", "52:54:01:00:00:04"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:33983/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "18a688ed3f06737cb965dda8fdc19c9e16b60dc0b42070d5e32f2dbfa54737a3", "ciphers": null, "media_boot_target": null}, "host": null}','{"zone": "c", "rack": "r4", "feed": "c2"}','["52:54:00:00:00:04", "52:54:01:00:00:04"]',450,'simulator','127.0.0.1 33983','/redfish/v1/systems/1',NULL,1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,1,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,0,0,'[{"reason": null, "by": "admin", "since": 1798712111.0850067, "source": "manifest", "selector": null}]',NULL,NULL,NULL,NULL);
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
INSERT INTO "operations" VALUES(1,'29eb6ba2-483e-4b7d-b5b6-8ade07aed727','place','db','cluster/default','{"machine_set": {"kind": "MachineSet", "name": "db", "replicas": 2, "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "boot": {"device": "pxe"}, "metadata": {"role": "etcd"}}}',NULL,'admin',0,'succeeded',NULL,NULL,NULL,0,1,'host:14622-9be72d',0,NULL,1.79871211023399543756e+09,0,'{"name": "db", "verdict": "placed", "placements": {"r1-n1": 1, "r2-n1": 1}, "pending": 0, "reason": null, "error": null}',NULL,1.79871211023399543756e+09,1.7987121102819933891e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(2,'283a4483-34f5-4b05-8ff7-6b9bda1cc900','start','r1-n1','node/r1-n1','{"node": "r1-n1"}','29eb6ba2-483e-4b7d-b5b6-8ade07aed727',NULL,0,'succeeded','{"requests": ["on"], "since": 1798712110.7932718, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}',NULL,NULL,0,1,'host:14622-9be72d',0,NULL,1.79871211027700448033e+09,0,'{"machines": ["db-0"]}',NULL,1.79871211027700448033e+09,1.79871211079798340795e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(3,'8f3eb992-9b56-4af7-9a58-ce9124d813b1','start','r2-n1','node/r2-n1','{"node": "r2-n1"}','29eb6ba2-483e-4b7d-b5b6-8ade07aed727',NULL,0,'succeeded','{"requests": ["on"], "since": 1798712110.8287776, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}',NULL,NULL,0,1,'host:14622-9be72d',0,NULL,1.79871211027700448033e+09,0,'{"machines": ["db-1"]}',NULL,1.79871211027700448033e+09,1.79871211083298635476e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(4,'1a6a9c93-50cd-4110-b6a0-1f750e665cff','place','cache','cluster/default','{"machine_set": {"kind": "MachineSet", "name": "cache", "replicas": 5, "flavor": "slice", "selector": {"node": "plain"}}}',NULL,'admin',0,'failed',NULL,NULL,NULL,0,1,'host:14622-9be72d',0,NULL,1.79871211089699721335e+09,0,'{"name": "cache", "verdict": "partial", "placements": {"plain": 4}, "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}, "error": null}','{"code": "unschedulable", "message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}',1.79871211089699721335e+09,1.79871211092198181151e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(5,'89e2d839-b2d2-4b2d-b853-ffd70bd32936','join','by-hand','cluster/default','{"group": "by-hand", "machine": "db-0"}',NULL,'admin',0,'succeeded',NULL,NULL,NULL,0,1,'host:14622-9be72d',0,NULL,1798712110.932,0,'{"group": "by-hand", "machine": "db-0"}',NULL,1798712110.932,1.79871211094600105288e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(6,'46ecea9f-ba5a-4ed1-b335-fd4589de45f6','inspect','r3-n1','node/r3-n1','{"node": "r3-n1"}',NULL,'admin',0,'succeeded',NULL,NULL,NULL,0,1,'host:14622-9be72d',0,NULL,1.79871211095300173763e+09,0,'{"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "uuid": "00000000-0000-4000-8000-000000000003"}',NULL,1.79871211095300173763e+09,1.79871211101801848413e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(7,'245ae5fb-2a5f-40bb-b9ec-15dd4e2e7276','reconcile','default','cluster/default','{"cluster": "default", "force": false}',NULL,NULL,1,'succeeded',NULL,NULL,NULL,0,1,'host:14622-9be72d',0,NULL,1.79871211101701259605e+09,0,'{"violations": 0}',NULL,1.79871211101701259605e+09,1.79871211106899380688e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(8,'3f007952-7aa6-483f-9cc2-2d1c970b52e6','power','r3-n1','node/r3-n1','{"node": "r3-n1", "action": "on", "force": false, "fallback": false}',NULL,'admin',0,'succeeded','{"requests": ["on"], "since": 1798712111.0665207, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}',NULL,NULL,0,1,'host:14622-9be72d',0,NULL,1.79871211103298521034e+09,0,'{"node": "r3-n1", "power": "on", "fallback_used": false}',NULL,1.79871211103298521034e+09,1.79871211107498860356e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(9,'50b69c14-80b4-4553-ae56-6ddafdcf3e86','reconcile','default','cluster/default','{"cluster": "default", "force": false}',NULL,NULL,1,'succeeded',NULL,NULL,NULL,0,1,'host:14622-9be72d',0,NULL,1.79871211109301304821e+09,0,'{"violations": 0}',NULL,1.79871211109301304821e+09,1.79871211111401462555e+09,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(10,'e9798f60-5338-4cf0-baf1-6e7ce5b782cd','reconcile','late','cluster/late','{"cluster": "late", "force": false}',NULL,NULL,1,'queued',NULL,NULL,NULL,0,0,NULL,0,1.79871211348298192019e+09,NULL,0,NULL,NULL,1.79871211348298192019e+09,NULL,0,0,NULL,NULL,NULL);
INSERT INTO "operations" VALUES(11,'e0ec551d-7d5d-4a99-9671-a3b3d83ebbf3','place','late','cluster/late','{"machine_set": {"kind": "MachineSet", "name": "late", "cluster": "late", "flavor": "whole", "replicas": 1}}',NULL,'admin',0,'queued',NULL,NULL,NULL,0,0,NULL,0,1.79871211348398780819e+09,NULL,0,NULL,NULL,1.79871211348398780819e+09,NULL,0,0,NULL,NULL,NULL);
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
INSERT INTO "tallies" VALUES('latency','place','0.05',2.0);
INSERT INTO "tallies" VALUES('latency_sum','place','',7.30000000000000093258e-02);
INSERT INTO "tallies" VALUES('operations','place','succeeded',1.0);
INSERT INTO "tallies" VALUES('latency','start','1',2.0);
INSERT INTO "tallies" VALUES('latency_sum','start','',1.077);
INSERT INTO "tallies" VALUES('operations','start','succeeded',2.0);
INSERT INTO "tallies" VALUES('failures','place','unschedulable',1.0);
INSERT INTO "tallies" VALUES('latency','inspect','0.25',1.0);
INSERT INTO "tallies" VALUES('latency','join','0.05',1.0);
INSERT INTO "tallies" VALUES('latency_sum','inspect','',0.065);
INSERT INTO "tallies" VALUES('latency_sum','join','',0.014);
INSERT INTO "tallies" VALUES('operations','inspect','succeeded',1.0);
INSERT INTO "tallies" VALUES('operations','join','succeeded',1.0);
INSERT INTO "tallies" VALUES('operations','place','failed',1.0);
INSERT INTO "tallies" VALUES('latency','power','0.05',1.0);
INSERT INTO "tallies" VALUES('latency_sum','power','',0.042);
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
