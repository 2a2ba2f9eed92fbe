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
INSERT INTO "changes" VALUES('default',1,'{"Aggregate": ["fast"], "Flavor": ["slice", "whole"], "AffinityGroup": ["apart", "by-hand"], "Policy": ["low"], "PowerLimit": ["racks"], "Node": ["plain", "r1-n1", "r2-n1", "r3-n1", "r4-n1"]}',1.7981742301380066872e+09);
INSERT INTO "changes" VALUES('default',2,'{"MachineSet": ["db"]}',1.79817423021799039839e+09);
INSERT INTO "changes" VALUES('default',3,'{"Machine": ["db-0", "db-1"]}',1.79817423034400033945e+09);
INSERT INTO "changes" VALUES('default',4,'{"Node": ["r1-n1"]}',1.79817423157698512078e+09);
INSERT INTO "changes" VALUES('default',5,'{"Node": ["r2-n1"]}',1.79817423158201432223e+09);
INSERT INTO "changes" VALUES('default',6,'{"MachineSet": ["cache"]}',1.79817423176600027089e+09);
INSERT INTO "changes" VALUES('default',7,'{"Machine": ["cache-0", "cache-1", "cache-2", "cache-3", "cache-4"]}',1.79817423188698148725e+09);
INSERT INTO "changes" VALUES('default',8,'{"Machine": ["db-0"]}',1.79817423199899053577e+09);
INSERT INTO "changes" VALUES('default',9,'{"Node": ["r3-n1"]}',1.79817423216000342369e+09);
INSERT INTO "changes" VALUES('default',10,'{"Node": ["r3-n1"]}',1.79817423230399799343e+09);
INSERT INTO "changes" VALUES('default',11,'{"Node": ["r4-n1"]}',1.79817423239001631741e+09);
INSERT INTO "changes" VALUES('late',1,'{"Node": ["late"], "MachineSet": ["late"]}',1.79817423990898585316e+09);
CREATE TABLE claims (
	machine TEXT NOT NULL, 
	node TEXT NOT NULL, 
	machine_set TEXT NOT NULL, 
	state TEXT NOT NULL, 
	leaving BOOLEAN NOT NULL, 
	move TEXT, 
	"exclusive" BOOLEAN NOT NULL, 
	resources JSON NOT NULL, 
	extra_specs JSON NOT NULL, 
	boot JSON, 
	take_running BOOLEAN NOT NULL, 
	owns_power BOOLEAN NOT NULL, 
	running_since DOUBLE, 
	ready_at DOUBLE, 
	error JSON, 
	CONSTRAINT pk_claims PRIMARY KEY (machine, node), 
	CONSTRAINT fk_claims_machine FOREIGN KEY(machine) REFERENCES machines (name), 
	CONSTRAINT fk_claims_node FOREIGN KEY(node) REFERENCES nodes (name)
);
INSERT INTO "claims" VALUES('db-0','r1-n1','db','running',0,NULL,1,'{}','{}','{"device": "pxe", "image": null, "always": false}',0,1,1.79817423161299371715e+09,NULL,NULL);
INSERT INTO "claims" VALUES('db-1','r2-n1','db','running',0,NULL,1,'{}','{}','{"device": "pxe", "image": null, "always": false}',0,1,1.79817423163898444174e+09,NULL,NULL);
INSERT INTO "claims" VALUES('cache-0','plain','cache','running',0,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79817423186501407616e+09,NULL,NULL);
INSERT INTO "claims" VALUES('cache-1','plain','cache','running',0,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79817423186501407616e+09,NULL,NULL);
INSERT INTO "claims" VALUES('cache-2','plain','cache','running',0,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79817423186501407616e+09,NULL,NULL);
INSERT INTO "claims" VALUES('cache-3','plain','cache','running',0,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79817423186501407616e+09,NULL,NULL);
CREATE TABLE clusters (
	name TEXT NOT NULL, 
	generation BIGINT NOT NULL, 
	reconciled BIGINT NOT NULL, 
	remediation_halt TEXT, 
	violations JSON, 
	CONSTRAINT pk_clusters PRIMARY KEY (name)
);
INSERT INTO "clusters" VALUES('default',11,11,NULL,NULL);
INSERT INTO "clusters" VALUES('late',1,0,NULL,NULL);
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
INSERT INTO "credentials" VALUES('simulator','admin','gAAAAABrLfYWgyw88W385FtQX0haeHv7yrexlOl6kI0vcdxlWzWmj_MRyq0Cw7g54zmy__kSjIcYEzDb2F8wp1NcFjVQOyY3bo9UkqRXonMNOnRbOevjFwo=');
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
INSERT INTO "events" VALUES(1,1,'a0cb2bf8-88ff-421e-ad28-53252c9c08cc','rackspread.machine.placed','db-0','89d6b026-bd21-4f55-9e6c-74dff0630ee5','{"machine": "db-0", "machine_set": "db", "node": "r1-n1", "affinity_groups": ["apart"], "extra_specs": {}}',1.79817423034500622753e+09);
INSERT INTO "events" VALUES(2,2,'04418de6-d043-406e-a491-35a6f16e3d00','rackspread.group.joined','apart','89d6b026-bd21-4f55-9e6c-74dff0630ee5','{"group": "apart", "machine": "db-0"}',1.79817423034500622753e+09);
INSERT INTO "events" VALUES(3,3,'6a6b215e-df1a-49db-b075-1f44e3303d36','rackspread.machine.placed','db-1','89d6b026-bd21-4f55-9e6c-74dff0630ee5','{"machine": "db-1", "machine_set": "db", "node": "r2-n1", "affinity_groups": ["apart"], "extra_specs": {}}',1.79817423034500622753e+09);
INSERT INTO "events" VALUES(4,4,'b1a7c527-0705-476e-80c4-7bca35b35ecf','rackspread.group.joined','apart','89d6b026-bd21-4f55-9e6c-74dff0630ee5','{"group": "apart", "machine": "db-1"}',1.79817423034500622753e+09);
INSERT INTO "events" VALUES(5,5,'9e438b34-5359-4ce1-8d91-2864897f4b49','rackspread.operation.succeeded','db','89d6b026-bd21-4f55-9e6c-74dff0630ee5','{"id": "89d6b026-bd21-4f55-9e6c-74dff0630ee5", "type": "place", "target": "db", "attempts": 1, "worker": "host:11590", "forced": false, "result": {"name": "db", "verdict": "placed", "placements": {"r1-n1": 1, "r2-n1": 1}, "pending": 0, "reason": null, "error": null}, "error": null}',1.79817423034500622753e+09);
INSERT INTO "events" VALUES(6,6,'e5f25d3b-0518-462a-86ad-8f7961f0cb05','rackspread.node.power.changed','r1-n1','39b2c238-3784-4d0b-93ee-a97a04880a92','{"node": "r1-n1", "power": "on", "previous": "off"}',1.79817423163101816176e+09);
INSERT INTO "events" VALUES(7,7,'8146807a-f5cf-4d95-9c67-df5b02fc15b2','rackspread.machine.running','db-0','39b2c238-3784-4d0b-93ee-a97a04880a92','{"machine": "db-0", "machine_set": "db", "node": "r1-n1", "extra_specs": {}}',1.79817423163101816176e+09);
INSERT INTO "events" VALUES(8,8,'e4bac6fe-8cc9-4d6c-bbab-0bba8965b947','rackspread.operation.succeeded','r1-n1','39b2c238-3784-4d0b-93ee-a97a04880a92','{"id": "39b2c238-3784-4d0b-93ee-a97a04880a92", "type": "start", "target": "r1-n1", "attempts": 1, "worker": "host:11590", "forced": false, "result": {"machines": ["db-0"]}, "error": null}',1.79817423163101816176e+09);
INSERT INTO "events" VALUES(9,9,'ce733465-6da2-4375-89de-4a96e813019e','rackspread.node.power.changed','r2-n1','6493c9eb-172a-4eea-9e3f-2af4a18d5c29','{"node": "r2-n1", "power": "on", "previous": "off"}',1.79817423164699077605e+09);
INSERT INTO "events" VALUES(10,10,'68f432d7-d768-4fdb-8616-d2fc6363de3b','rackspread.machine.running','db-1','6493c9eb-172a-4eea-9e3f-2af4a18d5c29','{"machine": "db-1", "machine_set": "db", "node": "r2-n1", "extra_specs": {}}',1.79817423164699077605e+09);
INSERT INTO "events" VALUES(11,11,'0bfa2245-b609-4683-9776-4c7aad859cf3','rackspread.machineset.ready','db','6493c9eb-172a-4eea-9e3f-2af4a18d5c29','{"machine_set": "db", "running": 2}',1.79817423164699077605e+09);
INSERT INTO "events" VALUES(12,12,'56ed7c9b-5014-4199-b307-db90aabb21c7','rackspread.operation.succeeded','r2-n1','6493c9eb-172a-4eea-9e3f-2af4a18d5c29','{"id": "6493c9eb-172a-4eea-9e3f-2af4a18d5c29", "type": "start", "target": "r2-n1", "attempts": 1, "worker": "host:11590", "forced": false, "result": {"machines": ["db-1"]}, "error": null}',1.79817423164699077605e+09);
INSERT INTO "events" VALUES(13,13,'48b50fcd-05f1-46ba-8b38-f91b03671fa9','rackspread.machine.placed','cache-0','74c2e275-301b-4eeb-8de8-ed20ebe7d0a8','{"machine": "cache-0", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79817423188698148725e+09);
INSERT INTO "events" VALUES(14,14,'1eac0094-1811-4b46-802a-cee1b972efe2','rackspread.machine.running','cache-0','74c2e275-301b-4eeb-8de8-ed20ebe7d0a8','{"machine": "cache-0", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79817423188698148725e+09);
INSERT INTO "events" VALUES(15,15,'60425ba3-ac0c-41e8-afc5-e2b69fed0283','rackspread.machine.placed','cache-1','74c2e275-301b-4eeb-8de8-ed20ebe7d0a8','{"machine": "cache-1", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79817423188698148725e+09);
INSERT INTO "events" VALUES(16,16,'d833fe20-c50e-4978-91e6-1d0611e52494','rackspread.machine.running','cache-1','74c2e275-301b-4eeb-8de8-ed20ebe7d0a8','{"machine": "cache-1", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79817423188698148725e+09);
INSERT INTO "events" VALUES(17,17,'64b88126-cd0d-4c94-ad88-1088d1efd0e7','rackspread.machine.placed','cache-2','74c2e275-301b-4eeb-8de8-ed20ebe7d0a8','{"machine": "cache-2", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79817423188698148725e+09);
INSERT INTO "events" VALUES(18,18,'161fbb41-99e3-467f-960c-d50390e05445','rackspread.machine.running','cache-2','74c2e275-301b-4eeb-8de8-ed20ebe7d0a8','{"machine": "cache-2", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79817423188698148725e+09);
INSERT INTO "events" VALUES(19,19,'238b258d-5a41-4641-89bc-15d5eea3e6b7','rackspread.machine.placed','cache-3','74c2e275-301b-4eeb-8de8-ed20ebe7d0a8','{"machine": "cache-3", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79817423188698148725e+09);
INSERT INTO "events" VALUES(20,20,'35b4f99e-4cfd-48ef-b698-d9fb105507cb','rackspread.machine.running','cache-3','74c2e275-301b-4eeb-8de8-ed20ebe7d0a8','{"machine": "cache-3", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79817423188698148725e+09);
INSERT INTO "events" VALUES(21,21,'ef7d35aa-2307-411f-ace5-363284b5f107','rackspread.machineset.unschedulable','cache','74c2e275-301b-4eeb-8de8-ed20ebe7d0a8','{"machine_set": "cache", "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}}',1.79817423188698148725e+09);
INSERT INTO "events" VALUES(22,22,'4c692658-3d77-4fac-b6ac-70ed965b46ed','rackspread.operation.failed','cache','74c2e275-301b-4eeb-8de8-ed20ebe7d0a8','{"id": "74c2e275-301b-4eeb-8de8-ed20ebe7d0a8", "type": "place", "target": "cache", "attempts": 1, "worker": "host:11590", "forced": false, "result": {"name": "cache", "verdict": "partial", "placements": {"plain": 4}, "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}, "error": null}, "error": {"code": "unschedulable", "message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}}',1.79817423188698148725e+09);
INSERT INTO "events" VALUES(23,23,'f25f0b2b-5886-435c-9a12-0ca02490e65d','rackspread.group.joined','by-hand','0027a7fb-9ed8-4925-8df6-892dac057129','{"group": "by-hand", "machine": "db-0"}',1.79817423199899053577e+09);
INSERT INTO "events" VALUES(24,24,'1f739d43-4cb6-46ec-8a42-885bacfd453f','rackspread.operation.succeeded','by-hand','0027a7fb-9ed8-4925-8df6-892dac057129','{"id": "0027a7fb-9ed8-4925-8df6-892dac057129", "type": "join", "target": "by-hand", "attempts": 1, "worker": "host:11590", "forced": false, "result": {"group": "by-hand", "machine": "db-0"}, "error": null}',1.79817423199899053577e+09);
INSERT INTO "events" VALUES(25,25,'56135117-65ba-41a5-b8c9-0e53073c97a0','rackspread.operation.succeeded','r3-n1','ad6e0ecc-9a75-4c27-ac1e-8504cb018e98','{"id": "ad6e0ecc-9a75-4c27-ac1e-8504cb018e98", "type": "inspect", "target": "r3-n1", "attempts": 1, "worker": "host:11590", "forced": false, "result": {"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"]}, "error": null}',1.79817423216100931169e+09);
INSERT INTO "events" VALUES(26,26,'93dc1beb-3f2a-45cd-bdad-311088ffbb38','rackspread.node.power.changed','r3-n1','3b2cc2bc-cdb5-4a01-b182-f4a47dfca247','{"node": "r3-n1", "power": "on", "previous": "off"}',1.79817423232499957086e+09);
INSERT INTO "events" VALUES(27,27,'41982050-757e-484a-8f12-c322564ca1a0','rackspread.operation.succeeded','r3-n1','3b2cc2bc-cdb5-4a01-b182-f4a47dfca247','{"id": "3b2cc2bc-cdb5-4a01-b182-f4a47dfca247", "type": "power", "target": "r3-n1", "attempts": 1, "worker": "host:11590", "forced": false, "result": {"node": "r3-n1", "power": "on", "fallback_used": false}, "error": null}',1.79817423232499957086e+09);
INSERT INTO "events" VALUES(28,28,'dd3d10cd-3e8f-45cb-b4ab-cfe601e924b0','rackspread.node.maintenance','r4-n1',NULL,'{"node": "r4-n1", "maintenance": true, "reason": null}',1.79817423239001631741e+09);
CREATE TABLE leases (
	"key" TEXT NOT NULL, 
	token BIGINT NOT NULL, 
	holder TEXT, 
	expires_at DOUBLE NOT NULL, 
	lost_by TEXT, 
	CONSTRAINT pk_leases PRIMARY KEY ("key")
);
INSERT INTO "leases" VALUES('relay',1,NULL,1.79817423894000339508e+09,NULL);
INSERT INTO "leases" VALUES('cluster/default',5,NULL,1.79817423850198507308e+09,NULL);
INSERT INTO "leases" VALUES('node/r1-n1',1,NULL,1.79817423760901069643e+09,NULL);
INSERT INTO "leases" VALUES('node/r2-n1',1,NULL,1.79817423763500118258e+09,NULL);
INSERT INTO "leases" VALUES('node/r3-n1',2,NULL,1.79817423832298803332e+09,NULL);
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
	joined JSON, 
	CONSTRAINT pk_machines PRIMARY KEY (name), 
	CONSTRAINT fk_machines_machine_set FOREIGN KEY(machine_set) REFERENCES machine_sets (name)
);
INSERT INTO "machines" VALUES('db-0','db','default',0,'["by-hand"]');
INSERT INTO "machines" VALUES('db-1','db','default',0,NULL);
INSERT INTO "machines" VALUES('cache-0','cache','default',0,NULL);
INSERT INTO "machines" VALUES('cache-1','cache','default',0,NULL);
INSERT INTO "machines" VALUES('cache-2','cache','default',0,NULL);
INSERT INTO "machines" VALUES('cache-3','cache','default',0,NULL);
INSERT INTO "machines" VALUES('cache-4','cache','default',0,NULL);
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
	CONSTRAINT pk_nodes PRIMARY KEY (name), 
	CONSTRAINT fk_nodes_credential FOREIGN KEY(credential) REFERENCES credentials (name), 
	CONSTRAINT uq_nodes_bmc_origin_bmc_path UNIQUE (bmc_origin, bmc_path)
);
INSERT INTO "nodes" VALUES('r1-n1','default','{"kind": "Node", "name": "r1-n1", "cluster": "default", "labels": {"zone": "a", "rack": "r1", "feed": "a1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:01", "52:54:01:00:00:01"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:51233/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "aafefbc142075802edc4ff1f87e0a1c3eb99900429dca6f7c88ff79624cc6450", "ciphers": null, "media_boot_target": null}}','{"zone": "a", "rack": "r1", "feed": "a1"}','["52:54:00:00:00:01", "52:54:01:00:00:01"]',450,'simulator','127.0.0.1 51233','/redfish/v1/systems/1',NULL,0,NULL,0,NULL,NULL,'on','on',1.79817423161103057864e+09,1.7981742316110243797e+09,NULL,0,NULL,NULL,4,0,1,1,0,NULL);
INSERT INTO "nodes" VALUES('r2-n1','default','{"kind": "Node", "name": "r2-n1", "cluster": "default", "labels": {"zone": "a", "rack": "r2", "feed": "a2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:02", "52:54:01:00:00:02"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:52743/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "aafefbc142075802edc4ff1f87e0a1c3eb99900429dca6f7c88ff79624cc6450", "ciphers": null, "media_boot_target": null}}','{"zone": "a", "rack": "r2", "feed": "a2"}','["52:54:00:00:00:02", "52:54:01:00:00:02"]',450,'simulator','127.0.0.1 52743','/redfish/v1/systems/1',NULL,0,NULL,0,NULL,NULL,'on','on',1.79817423163606166834e+09,1.7981742316360547543e+09,NULL,0,NULL,NULL,4,0,1,1,0,NULL);
INSERT INTO "nodes" VALUES('r3-n1','default','{"kind": "Node", "name": "r3-n1", "cluster": "default", "labels": {"zone": "b", "rack": "r3", "feed": "b1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:35509/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "aafefbc142075802edc4ff1f87e0a1c3eb99900429dca6f7c88ff79624cc6450", "ciphers": null, "media_boot_target": null}}','{"zone": "b", "rack": "r3", "feed": "b1"}','["52:54:00:00:00:03", "52:54:01:00:00:03"]',450,'simulator','127.0.0.1 35509','/redfish/v1/systems/1','{"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"]}',0,NULL,0,NULL,NULL,'on','on',1.79817423232325124737e+09,1.79817423232324457172e+09,NULL,0,NULL,NULL,6,0,0,0,0,NULL);
INSERT INTO "nodes" VALUES('r4-n1','default','{"kind": "Node", "name": "r4-n1", "cluster": "default", "labels": {"zone": "c", "rack": "r4", "feed": "c2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:04", "52:54:01:00:00:04"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:54647/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "aafefbc142075802edc4ff1f87e0a1c3eb99900429dca6f7c88ff79624cc6450", "ciphers": null, "media_boot_target": null}}','{"zone": "c", "rack": "r4", "feed": "c2"}','["52:54:00:00:00:04", "52:54:01:00:00:04"]',450,'simulator','127.0.0.1 54647','/redfish/v1/systems/1',NULL,1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,1,0,0,0,0,NULL);
INSERT INTO "nodes" VALUES('plain','default','{"kind": "Node", "name": "plain", "cluster": "default", "labels": {"room": "Salle d''\u00e9t\u00e9"}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": null}','{"room": "Salle d''\u00e9t\u00e9"}','[]',0,NULL,NULL,NULL,NULL,0,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,0,0,0,0,NULL);
INSERT INTO "nodes" VALUES('late','late','{"kind": "Node", "name": "late", "cluster": "late", "labels": {}, "resources": {"cpu": 64}, "traits": [], "capabilities": {}, "macs": [], "watts": null, "spare": false, "bmc": null}','{}','[]',0,NULL,NULL,NULL,NULL,0,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,0,0,0,0,0,NULL);
CREATE TABLE operations (
	number INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	type TEXT NOT NULL, 
	target TEXT NOT NULL, 
	lane TEXT NOT NULL, 
	args JSON NOT NULL, 
	parent TEXT, 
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
	sent INTEGER NOT NULL, 
	result JSON, 
	error JSON, 
	created_at DOUBLE NOT NULL, 
	finished_at DOUBLE, 
	CONSTRAINT pk_operations PRIMARY KEY (number), 
	CONSTRAINT uq_operations_id UNIQUE (id)
);
INSERT INTO "operations" VALUES(1,'89d6b026-bd21-4f55-9e6c-74dff0630ee5','place','db','cluster/default','{"machine_set": {"kind": "MachineSet", "name": "db", "replicas": 2, "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "boot": {"device": "pxe"}, "metadata": {"role": "etcd"}}}',NULL,0,'succeeded',NULL,NULL,NULL,0,1,'host:11590',0,NULL,0,'{"name": "db", "verdict": "placed", "placements": {"r1-n1": 1, "r2-n1": 1}, "pending": 0, "reason": null, "error": null}',NULL,1.79817423021601891517e+09,1.79817423034198880195e+09);
INSERT INTO "operations" VALUES(2,'39b2c238-3784-4d0b-93ee-a97a04880a92','start','r1-n1','node/r1-n1','{"node": "r1-n1"}','89d6b026-bd21-4f55-9e6c-74dff0630ee5',0,'succeeded','{"requests": ["on"], "since": 1798174231.5751183, "sends": 0, "sending": true, "fell_back": false}',NULL,NULL,0,1,'host:11590',0,NULL,0,'{"machines": ["db-0"]}',NULL,1.79817423033201098441e+09,1.79817423162900662421e+09);
INSERT INTO "operations" VALUES(3,'6493c9eb-172a-4eea-9e3f-2af4a18d5c29','start','r2-n1','node/r2-n1','{"node": "r2-n1"}','89d6b026-bd21-4f55-9e6c-74dff0630ee5',0,'succeeded','{"requests": ["on"], "since": 1798174231.5821218, "sends": 0, "sending": true, "fell_back": false}',NULL,NULL,0,1,'host:11590',0,NULL,0,'{"machines": ["db-1"]}',NULL,1.79817423033201098441e+09,1.79817423164598488806e+09);
INSERT INTO "operations" VALUES(4,'74c2e275-301b-4eeb-8de8-ed20ebe7d0a8','place','cache','cluster/default','{"machine_set": {"kind": "MachineSet", "name": "cache", "replicas": 5, "flavor": "slice", "selector": {"node": "plain"}}}',NULL,0,'failed',NULL,NULL,NULL,0,1,'host:11590',0,NULL,0,'{"name": "cache", "verdict": "partial", "placements": {"plain": 4}, "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}, "error": null}','{"code": "unschedulable", "message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}',1.7981742317649946212e+09,1798174231.88501);
INSERT INTO "operations" VALUES(5,'0027a7fb-9ed8-4925-8df6-892dac057129','join','by-hand','cluster/default','{"group": "by-hand", "machine": "db-0"}',NULL,0,'succeeded',NULL,NULL,NULL,0,1,'host:11590',0,NULL,0,'{"group": "by-hand", "machine": "db-0"}',NULL,1.79817423193900299068e+09,1.79817423199299573901e+09);
INSERT INTO "operations" VALUES(6,'ad6e0ecc-9a75-4c27-ac1e-8504cb018e98','inspect','r3-n1','node/r3-n1','{"node": "r3-n1"}',NULL,0,'succeeded',NULL,NULL,NULL,0,1,'host:11590',0,NULL,0,'{"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"]}',NULL,1.79817423202900433538e+09,1.79817423216000342369e+09);
INSERT INTO "operations" VALUES(7,'b3cc63ce-7eea-4f0f-9ae3-0947a0826cfb','reconcile','default','cluster/default','{"cluster": "default", "force": false}',NULL,1,'succeeded',NULL,NULL,NULL,0,1,'host:11590',0,NULL,0,'{"violations": 0}',NULL,1.79817423215698599819e+09,1.79817423227700138093e+09);
INSERT INTO "operations" VALUES(8,'3b2cc2bc-cdb5-4a01-b182-f4a47dfca247','power','r3-n1','node/r3-n1','{"node": "r3-n1", "action": "on", "force": false, "fallback": false}',NULL,0,'succeeded','{"requests": ["on"], "since": 1798174232.3025916, "sends": 0, "sending": true, "fell_back": false}',NULL,NULL,0,1,'host:11590',0,NULL,0,'{"node": "r3-n1", "power": "on", "fallback_used": false}',NULL,1.79817423219098305705e+09,1.79817423232399368291e+09);
INSERT INTO "operations" VALUES(9,'4260ebcd-d84b-4ca4-9ec9-f4a25592f4ba','reconcile','default','cluster/default','{"cluster": "default", "force": false}',NULL,1,'succeeded',NULL,NULL,NULL,0,1,'host:11590',0,NULL,0,'{"violations": 0}',NULL,1.79817423237999820702e+09,1.79817423250299096102e+09);
INSERT INTO "operations" VALUES(10,'45ceaca0-2bcc-4fd6-a6bf-9a64abe4b989','reconcile','late','cluster/late','{"cluster": "late", "force": false}',NULL,1,'queued',NULL,NULL,NULL,0,0,NULL,0,1.79817423990299105648e+09,0,NULL,NULL,1.79817423990299105648e+09,NULL);
INSERT INTO "operations" VALUES(11,'a5b5d80d-cd78-4588-9439-c811b53d41db','place','late','cluster/late','{"machine_set": {"kind": "MachineSet", "name": "late", "cluster": "late", "flavor": "whole", "replicas": 1}}',NULL,0,'queued',NULL,NULL,NULL,0,0,NULL,0,1.79817423990399694443e+09,0,NULL,NULL,1.79817423990399694443e+09,NULL);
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
CREATE TABLE schedules (
	name TEXT NOT NULL, 
	last_slot_at DOUBLE NOT NULL, 
	CONSTRAINT pk_schedules PRIMARY KEY (name)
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
CREATE INDEX held_leases ON leases (holder) WHERE holder IS NOT NULL;
CREATE INDEX ix_machine_sets_cluster ON machine_sets (cluster);
CREATE INDEX ix_machine_sets_flavor ON machine_sets (flavor);
CREATE INDEX ix_machine_sets_position ON machine_sets (position);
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
CREATE INDEX ix_nodes_cluster ON nodes (cluster);
CREATE INDEX ix_nodes_credential ON nodes (credential);
CREATE INDEX ix_claims_machine_set ON claims (machine_set);
CREATE INDEX ix_claims_node ON claims (node);
CREATE UNIQUE INDEX one_current_claim ON claims (machine) WHERE NOT leaving;
CREATE UNIQUE INDEX one_exclusive_claim ON claims (node) WHERE "exclusive";
CREATE INDEX unsettled_claims ON claims (node) WHERE state <> 'running';
COMMIT;
