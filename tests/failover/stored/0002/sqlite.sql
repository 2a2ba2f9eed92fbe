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
INSERT INTO "changes" VALUES('default',1,'{"Aggregate": ["fast"], "Flavor": ["slice", "whole"], "AffinityGroup": ["apart", "by-hand"], "Policy": ["low"], "PowerLimit": ["racks"], "Node": ["plain", "r1-n1", "r2-n1", "r3-n1", "r4-n1"]}',1.79820955978101778031e+09);
INSERT INTO "changes" VALUES('default',2,'{"MachineSet": ["db"]}',1.79820955982100963597e+09);
INSERT INTO "changes" VALUES('default',3,'{"Machine": ["db-0", "db-1"]}',1.79820955986599016187e+09);
INSERT INTO "changes" VALUES('default',4,'{"Node": ["r2-n1"]}',1.79820956028099513054e+09);
INSERT INTO "changes" VALUES('default',5,'{"Node": ["r1-n1"]}',1.79820956028799557686e+09);
INSERT INTO "changes" VALUES('default',6,'{"MachineSet": ["cache"]}',1.79820956036101865772e+09);
INSERT INTO "changes" VALUES('default',7,'{"Machine": ["cache-0", "cache-1", "cache-2", "cache-3", "cache-4"]}',1.79820956039799308774e+09);
INSERT INTO "changes" VALUES('default',8,'{"Machine": ["db-0"]}',1.79820956042901277543e+09);
INSERT INTO "changes" VALUES('default',9,'{"Node": ["r3-n1"]}',1.79820956048598289489e+09);
INSERT INTO "changes" VALUES('default',10,'{"Node": ["r3-n1"]}',1.79820956051599693294e+09);
INSERT INTO "changes" VALUES('default',11,'{"Node": ["r4-n1"]}',1.79820956054098153109e+09);
INSERT INTO "changes" VALUES('late',1,'{"Node": ["late"], "MachineSet": ["late"]}',1.79820956403398227695e+09);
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
INSERT INTO "claims" VALUES('db-0','r1-n1','db','running',0,NULL,'a83e467c-cc25-4c6e-a8b5-6b0737af1659',1,'{}','{}','{"device": "pxe", "image": null, "always": false}',0,1,1.79820956031000328068e+09,NULL,NULL,NULL,0,0);
INSERT INTO "claims" VALUES('db-1','r2-n1','db','running',0,NULL,'ffc99135-8a0b-4417-9961-2afc1f492c9a',1,'{}','{}','{"device": "pxe", "image": null, "always": false}',0,1,1.79820956029998517029e+09,NULL,NULL,NULL,0,0);
INSERT INTO "claims" VALUES('cache-0','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1798209560.39401,NULL,NULL,NULL,0,0);
INSERT INTO "claims" VALUES('cache-1','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1798209560.39401,NULL,NULL,NULL,0,0);
INSERT INTO "claims" VALUES('cache-2','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1798209560.39401,NULL,NULL,NULL,0,0);
INSERT INTO "claims" VALUES('cache-3','plain','cache','running',0,NULL,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1798209560.39401,NULL,NULL,NULL,0,0);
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
INSERT INTO "credentials" VALUES('simulator','admin','gAAAAABrLoAXFCu91K1Ce5bRKP9nT1GOWTu-qwo4m8a8FOdLTh2fJRt_aL_E6r8kzFs-uDC0WJ23KGvMN1Q7D1zc07c7U_mukxtA2SHkzsxXM4B9cmluCvQ=');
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
INSERT INTO "events" VALUES(1,1,'6404402b-6473-4b20-a916-a3cf0e39b81d','rackspread.machine.placed','db-0','ce1b5146-f193-4db5-8400-ec9fde51a2e7','{"machine": "db-0", "machine_set": "db", "node": "r1-n1", "affinity_groups": ["apart"], "extra_specs": {}}',1.79820955986699604987e+09);
INSERT INTO "events" VALUES(2,2,'ef8c8e8b-6ab7-4522-974b-5abbcce11829','rackspread.group.joined','apart','ce1b5146-f193-4db5-8400-ec9fde51a2e7','{"group": "apart", "machine": "db-0"}',1.79820955986699604987e+09);
INSERT INTO "events" VALUES(3,3,'28a1f7f2-d942-4946-a4c1-a0315f269258','rackspread.machine.placed','db-1','ce1b5146-f193-4db5-8400-ec9fde51a2e7','{"machine": "db-1", "machine_set": "db", "node": "r2-n1", "affinity_groups": ["apart"], "extra_specs": {}}',1.79820955986699604987e+09);
INSERT INTO "events" VALUES(4,4,'3ac130f6-94ca-43e9-b639-141400a19f32','rackspread.group.joined','apart','ce1b5146-f193-4db5-8400-ec9fde51a2e7','{"group": "apart", "machine": "db-1"}',1.79820955986699604987e+09);
INSERT INTO "events" VALUES(5,5,'f29994d8-56f2-4ee2-aeb1-b42eaf2b6f45','rackspread.operation.succeeded','db','ce1b5146-f193-4db5-8400-ec9fde51a2e7','{"id": "ce1b5146-f193-4db5-8400-ec9fde51a2e7", "type": "place", "target": "db", "attempts": 1, "worker": "host:22414", "requested_by": "admin", "seconds": 0.042, "forced": false, "result": {"name": "db", "verdict": "placed", "placements": {"r1-n1": 1, "r2-n1": 1}, "pending": 0, "reason": null, "error": null}, "error": null}',1.79820955986699604987e+09);
INSERT INTO "events" VALUES(6,6,'01b04765-95c3-4448-aaea-6670b6eb3638','rackspread.node.power.changed','r2-n1','ffc99135-8a0b-4417-9961-2afc1f492c9a','{"node": "r2-n1", "power": "on", "previous": "off"}',1.79820956030300259593e+09);
INSERT INTO "events" VALUES(7,7,'8ec2c4eb-7317-4c9f-94bc-c49ac5b1b941','rackspread.machine.running','db-1','ffc99135-8a0b-4417-9961-2afc1f492c9a','{"machine": "db-1", "machine_set": "db", "node": "r2-n1", "extra_specs": {}}',1.79820956030300259593e+09);
INSERT INTO "events" VALUES(8,8,'3d928de7-8f04-408f-b909-8058bfc43c42','rackspread.operation.succeeded','r2-n1','ffc99135-8a0b-4417-9961-2afc1f492c9a','{"id": "ffc99135-8a0b-4417-9961-2afc1f492c9a", "type": "start", "target": "r2-n1", "attempts": 1, "worker": "host:22414", "requested_by": null, "seconds": 0.442, "forced": false, "result": {"machines": ["db-1"]}, "error": null}',1.79820956030300259593e+09);
INSERT INTO "events" VALUES(9,9,'77e64dcf-bbe8-46d9-a1dd-83053a7bb1cf','rackspread.node.power.changed','r1-n1','a83e467c-cc25-4c6e-a8b5-6b0737af1659','{"node": "r1-n1", "power": "on", "previous": "off"}',1.79820956031298041346e+09);
INSERT INTO "events" VALUES(10,10,'7cd85407-a81e-40cd-9cc9-e1d33fb5d63d','rackspread.machine.running','db-0','a83e467c-cc25-4c6e-a8b5-6b0737af1659','{"machine": "db-0", "machine_set": "db", "node": "r1-n1", "extra_specs": {}}',1.79820956031298041346e+09);
INSERT INTO "events" VALUES(11,11,'5c8e2c86-fbf4-4162-906e-4c29c8a00ac8','rackspread.machineset.ready','db','a83e467c-cc25-4c6e-a8b5-6b0737af1659','{"machine_set": "db", "running": 2}',1.79820956031298041346e+09);
INSERT INTO "events" VALUES(12,12,'055d21a7-66ec-44eb-8459-673c7dcdeac1','rackspread.operation.succeeded','r1-n1','a83e467c-cc25-4c6e-a8b5-6b0737af1659','{"id": "a83e467c-cc25-4c6e-a8b5-6b0737af1659", "type": "start", "target": "r1-n1", "attempts": 1, "worker": "host:22414", "requested_by": null, "seconds": 0.453, "forced": false, "result": {"machines": ["db-0"]}, "error": null}',1.79820956031298041346e+09);
INSERT INTO "events" VALUES(13,13,'29b5a01b-f5e4-43af-9bed-ec5e1b835c3f','rackspread.machine.placed','cache-0','e5ebeb68-5720-4d9e-b083-3f8e9d47ef74','{"machine": "cache-0", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79820956039799308774e+09);
INSERT INTO "events" VALUES(14,14,'07172e61-f9a2-4814-a9d8-687641302007','rackspread.machine.running','cache-0','e5ebeb68-5720-4d9e-b083-3f8e9d47ef74','{"machine": "cache-0", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79820956039799308774e+09);
INSERT INTO "events" VALUES(15,15,'a38d46e9-f2cd-49eb-a5bc-a6f3f0e2cc6d','rackspread.machine.placed','cache-1','e5ebeb68-5720-4d9e-b083-3f8e9d47ef74','{"machine": "cache-1", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79820956039799308774e+09);
INSERT INTO "events" VALUES(16,16,'dbd81f59-6373-4f5b-bb12-fcb852bc5a37','rackspread.machine.running','cache-1','e5ebeb68-5720-4d9e-b083-3f8e9d47ef74','{"machine": "cache-1", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79820956039799308774e+09);
INSERT INTO "events" VALUES(17,17,'86a69363-2b8f-495c-a473-31ef26cd11e8','rackspread.machine.placed','cache-2','e5ebeb68-5720-4d9e-b083-3f8e9d47ef74','{"machine": "cache-2", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79820956039799308774e+09);
INSERT INTO "events" VALUES(18,18,'70a2ef3b-f784-4250-bc37-e7438c61476f','rackspread.machine.running','cache-2','e5ebeb68-5720-4d9e-b083-3f8e9d47ef74','{"machine": "cache-2", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79820956039799308774e+09);
INSERT INTO "events" VALUES(19,19,'523ee846-3e69-49c9-9e39-b0d2bbd39e3c','rackspread.machine.placed','cache-3','e5ebeb68-5720-4d9e-b083-3f8e9d47ef74','{"machine": "cache-3", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79820956039799308774e+09);
INSERT INTO "events" VALUES(20,20,'309fa54c-7f12-4448-8b26-44626acef86c','rackspread.machine.running','cache-3','e5ebeb68-5720-4d9e-b083-3f8e9d47ef74','{"machine": "cache-3", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79820956039799308774e+09);
INSERT INTO "events" VALUES(21,21,'8d9fad9d-53e7-4983-802c-334877dbe5ce','rackspread.machineset.unschedulable','cache','e5ebeb68-5720-4d9e-b083-3f8e9d47ef74','{"machine_set": "cache", "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}}',1.79820956039799308774e+09);
INSERT INTO "events" VALUES(22,22,'6feb7065-b8a1-447c-8675-ccf0c3ae70b9','rackspread.operation.failed','cache','e5ebeb68-5720-4d9e-b083-3f8e9d47ef74','{"id": "e5ebeb68-5720-4d9e-b083-3f8e9d47ef74", "type": "place", "target": "cache", "attempts": 1, "worker": "host:22414", "requested_by": "admin", "seconds": 0.036, "forced": false, "result": {"name": "cache", "verdict": "partial", "placements": {"plain": 4}, "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}, "error": null}, "error": {"code": "unschedulable", "message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}}',1.79820956039799308774e+09);
INSERT INTO "events" VALUES(23,23,'4d895d4e-7001-4970-afdb-e4c724e68309','rackspread.group.joined','by-hand','30348520-dc00-4490-8703-0860f8d3aff4','{"group": "by-hand", "machine": "db-0"}',1.79820956042901277543e+09);
INSERT INTO "events" VALUES(24,24,'7d292ebb-10f7-4111-aa2a-410b195ef0d1','rackspread.operation.succeeded','by-hand','30348520-dc00-4490-8703-0860f8d3aff4','{"id": "30348520-dc00-4490-8703-0860f8d3aff4", "type": "join", "target": "by-hand", "attempts": 1, "worker": "host:22414", "requested_by": "admin", "seconds": 0.019, "forced": false, "result": {"group": "by-hand", "machine": "db-0"}, "error": null}',1.79820956042901277543e+09);
INSERT INTO "events" VALUES(25,25,'26478ea4-88db-4229-a3fb-857678fac257','rackspread.operation.succeeded','r3-n1','3a384762-0cc5-4263-9dcb-0665b4775d56','{"id": "3a384762-0cc5-4263-9dcb-0665b4775d56", "type": "inspect", "target": "r3-n1", "attempts": 1, "worker": "host:22414", "requested_by": "admin", "seconds": 0.047, "forced": false, "result": {"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"]}, "error": null}',1.79820956048598289489e+09);
INSERT INTO "events" VALUES(26,26,'eba5327f-f499-4b3b-ae6e-1eb9094aff51','rackspread.node.power.changed','r3-n1','a8d9fc57-110b-49d2-b538-651f6afa7b2a','{"node": "r3-n1", "power": "on", "previous": "off"}',1.79820956052698040011e+09);
INSERT INTO "events" VALUES(27,27,'b21c19d2-7b09-42fe-9104-901cc68cb33f','rackspread.operation.succeeded','r3-n1','a8d9fc57-110b-49d2-b538-651f6afa7b2a','{"id": "a8d9fc57-110b-49d2-b538-651f6afa7b2a", "type": "power", "target": "r3-n1", "attempts": 1, "worker": "host:22414", "requested_by": "admin", "seconds": 0.034, "forced": false, "result": {"node": "r3-n1", "power": "on", "fallback_used": false}, "error": null}',1.79820956052698040011e+09);
INSERT INTO "events" VALUES(28,28,'664a3708-5593-41af-a30b-a9f5b6f95df7','rackspread.node.maintenance','r4-n1',NULL,'{"node": "r4-n1", "maintenance": true, "reason": null}',1.79820956054098153109e+09);
CREATE TABLE leases (
	"key" TEXT NOT NULL, 
	token BIGINT NOT NULL, 
	holder TEXT, 
	expires_at DOUBLE NOT NULL, 
	lost_by TEXT, 
	CONSTRAINT pk_leases PRIMARY KEY ("key")
);
INSERT INTO "leases" VALUES('relay',1,NULL,1.79820956687399125103e+09,NULL);
INSERT INTO "leases" VALUES('cluster/default',5,NULL,1.79820956658600234986e+09,NULL);
INSERT INTO "leases" VALUES('node/r1-n1',1,NULL,1.79820956630899739269e+09,NULL);
INSERT INTO "leases" VALUES('node/r2-n1',1,NULL,1.79820956629801368712e+09,NULL);
INSERT INTO "leases" VALUES('node/r3-n1',2,NULL,1.79820956652601480485e+09,NULL);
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
INSERT INTO "machine_sets" VALUES('db','default',1,'{"kind": "MachineSet", "name": "db", "cluster": "default", "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "spread": [], "all_or_nothing": false, "policy": "default", "boot": {"device": "pxe", "image": null, "always": false}, "metadata": {"role": "etcd"}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false, "adopt": {}, "power_drift": null}',2,'whole','default','["apart"]',0,1,0,NULL,NULL,NULL,0,0,NULL,2,0.0);
INSERT INTO "machine_sets" VALUES('cache','default',2,'{"kind": "MachineSet", "name": "cache", "cluster": "default", "flavor": "slice", "selector": {"node": "plain"}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": null, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false, "adopt": {}, "power_drift": null}',5,'slice','default','[]',0,0,0,NULL,'{"message": "no free node fits (of 5 nodes: 4 outside the selector; 1 with less than 16 cpu free)", "conflict": [], "rejected": {"selector": 4, "resources:cpu": 1}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain", "plain": "has too little cpu free: 0 < 16"}}',NULL,0,0,NULL,5,0.0);
INSERT INTO "machine_sets" VALUES('late','late',3,'{"kind": "MachineSet", "name": "late", "cluster": "late", "flavor": "whole", "selector": {}, "affinity_groups": [], "spread": [], "all_or_nothing": false, "policy": "default", "boot": null, "metadata": {}, "take_running": false, "protected": false, "release": "reuse", "disruption": null, "remediate": false, "compact": false, "adopt": {}, "power_drift": null}',1,'whole','default','[]',0,0,0,NULL,NULL,NULL,0,0,NULL,1,0.0);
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
INSERT INTO "nodes" VALUES('r1-n1','default','{"kind": "Node", "name": "r1-n1", "cluster": "default", "labels": {"zone": "a", "rack": "r1", "feed": "a1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:01", "52:54:01:00:00:01"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:50763/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "bb264c1b57bdce6892b0192a0b112f33f6334f6fd71a6f4dfa80641ceb455059", "ciphers": null, "media_boot_target": null}}','{"zone": "a", "rack": "r1", "feed": "a1"}','["52:54:00:00:00:01", "52:54:01:00:00:01"]',450,'simulator','127.0.0.1 50763','/redfish/v1/systems/1',NULL,0,NULL,0,NULL,NULL,'on','on',1.79820956030939674372e+09,1.79820956030939674372e+09,NULL,0,NULL,NULL,5,0,1,1,0,NULL,NULL,0,NULL,NULL,NULL,0,NULL,NULL);
INSERT INTO "nodes" VALUES('r2-n1','default','{"kind": "Node", "name": "r2-n1", "cluster": "default", "labels": {"zone": "a", "rack": "r2", "feed": "a2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:02", "52:54:01:00:00:02"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:33523/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "bb264c1b57bdce6892b0192a0b112f33f6334f6fd71a6f4dfa80641ceb455059", "ciphers": null, "media_boot_target": null}}','{"zone": "a", "rack": "r2", "feed": "a2"}','["52:54:00:00:00:02", "52:54:01:00:00:02"]',450,'simulator','127.0.0.1 33523','/redfish/v1/systems/1',NULL,0,NULL,0,NULL,NULL,'on','on',1.79820956029771971697e+09,1.79820956029771971697e+09,NULL,0,NULL,NULL,5,0,1,1,0,NULL,NULL,0,NULL,NULL,NULL,0,NULL,NULL);
INSERT INTO "nodes" VALUES('r3-n1','default','{"kind": "Node", "name": "r3-n1", "cluster": "default", "labels": {"zone": "b", "rack": "r3", "feed": "b1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:49041/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "bb264c1b57bdce6892b0192a0b112f33f6334f6fd71a6f4dfa80641ceb455059", "ciphers": null, "media_boot_target": null}}','{"zone": "b", "rack": "r3", "feed": "b1"}','["52:54:00:00:00:03", "52:54:01:00:00:03"]',450,'simulator','127.0.0.1 49041','/redfish/v1/systems/1','{"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"]}',0,NULL,0,NULL,NULL,'on','on',1.79820956052616167069e+09,1.79820956052616167069e+09,NULL,0,NULL,NULL,5,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,0,NULL,NULL);
INSERT INTO "nodes" VALUES('r4-n1','default','{"kind": "Node", "name": "r4-n1", "cluster": "default", "labels": {"zone": "c", "rack": "r4", "feed": "c2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:04", "52:54:01:00:00:04"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:54825/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "bb264c1b57bdce6892b0192a0b112f33f6334f6fd71a6f4dfa80641ceb455059", "ciphers": null, "media_boot_target": null}}','{"zone": "c", "rack": "r4", "feed": "c2"}','["52:54:00:00:00:04", "52:54:01:00:00:04"]',450,'simulator','127.0.0.1 54825','/redfish/v1/systems/1',NULL,1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,1,0,0,0,0,NULL,NULL,0,NULL,NULL,NULL,0,'[{"reason": null, "by": "admin", "since": 1798209560.534987, "source": "manifest", "selector": null}]',NULL);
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
INSERT INTO "operations" VALUES(1,'ce1b5146-f193-4db5-8400-ec9fde51a2e7','place','db','cluster/default','{"machine_set": {"kind": "MachineSet", "name": "db", "replicas": 2, "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "boot": {"device": "pxe"}, "metadata": {"role": "etcd"}}}',NULL,'admin',0,'succeeded',NULL,NULL,NULL,0,1,'host:22414',0,NULL,1.79820955982100963597e+09,0,'{"name": "db", "verdict": "placed", "placements": {"r1-n1": 1, "r2-n1": 1}, "pending": 0, "reason": null, "error": null}',NULL,1.79820955982100963597e+09,1.7982095598630130291e+09);
INSERT INTO "operations" VALUES(2,'a83e467c-cc25-4c6e-a8b5-6b0737af1659','start','r1-n1','node/r1-n1','{"node": "r1-n1"}','ce1b5146-f193-4db5-8400-ec9fde51a2e7',NULL,0,'succeeded','{"requests": ["on"], "since": 1798209560.293785, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}',NULL,NULL,0,1,'host:22414',0,NULL,1.79820955985898971556e+09,0,'{"machines": ["db-0"]}',NULL,1.79820955985898971556e+09,1.79820956031201481823e+09);
INSERT INTO "operations" VALUES(3,'ffc99135-8a0b-4417-9961-2afc1f492c9a','start','r2-n1','node/r2-n1','{"node": "r2-n1"}','ce1b5146-f193-4db5-8400-ec9fde51a2e7',NULL,0,'succeeded','{"requests": ["on"], "since": 1798209560.2891936, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}',NULL,NULL,0,1,'host:22414',0,NULL,1.79820955985999560351e+09,0,'{"machines": ["db-1"]}',NULL,1.79820955985999560351e+09,1.79820956030199670793e+09);
INSERT INTO "operations" VALUES(4,'e5ebeb68-5720-4d9e-b083-3f8e9d47ef74','place','cache','cluster/default','{"machine_set": {"kind": "MachineSet", "name": "cache", "replicas": 5, "flavor": "slice", "selector": {"node": "plain"}}}',NULL,'admin',0,'failed',NULL,NULL,NULL,0,1,'host:22414',0,NULL,1.79820956036101865772e+09,0,'{"name": "cache", "verdict": "partial", "placements": {"plain": 4}, "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}, "error": null}','{"code": "unschedulable", "message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}',1.79820956036101865772e+09,1.79820956039698719979e+09);
INSERT INTO "operations" VALUES(5,'30348520-dc00-4490-8703-0860f8d3aff4','join','by-hand','cluster/default','{"group": "by-hand", "machine": "db-0"}',NULL,'admin',0,'succeeded',NULL,NULL,NULL,0,1,'host:22414',0,NULL,1.79820956040901684756e+09,0,'{"group": "by-hand", "machine": "db-0"}',NULL,1.79820956040901684756e+09,1.79820956042800688748e+09);
INSERT INTO "operations" VALUES(6,'3a384762-0cc5-4263-9dcb-0665b4775d56','inspect','r3-n1','node/r3-n1','{"node": "r3-n1"}',NULL,'admin',0,'succeeded',NULL,NULL,NULL,0,1,'host:22414',0,NULL,1.79820956043798470497e+09,0,'{"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"]}',NULL,1.79820956043798470497e+09,1.79820956048501729967e+09);
INSERT INTO "operations" VALUES(7,'03f18c97-ccbb-4c91-9b60-d11470d21fa7','reconcile','default','cluster/default','{"cluster": "default", "force": false}',NULL,NULL,1,'succeeded',NULL,NULL,NULL,0,1,'host:22414',0,NULL,1.79820956048501729967e+09,0,'{"violations": 0}',NULL,1.79820956048501729967e+09,1.79820956052500915524e+09);
INSERT INTO "operations" VALUES(8,'a8d9fc57-110b-49d2-b538-651f6afa7b2a','power','r3-n1','node/r3-n1','{"node": "r3-n1", "action": "on", "force": false, "fallback": false}',NULL,'admin',0,'succeeded','{"requests": ["on"], "since": 1798209560.5155566, "sends": 0, "sending": true, "fell_back": false, "boot_ready": false}',NULL,NULL,0,1,'host:22414',0,NULL,1.79820956049298334125e+09,0,'{"node": "r3-n1", "power": "on", "fallback_used": false}',NULL,1.79820956049298334125e+09,1.79820956052698040011e+09);
INSERT INTO "operations" VALUES(9,'cc0bedd8-9040-48e3-9eb3-44a09563beda','reconcile','default','cluster/default','{"cluster": "default", "force": false}',NULL,NULL,1,'succeeded',NULL,NULL,NULL,0,1,'host:22414',0,NULL,1.79820956054098153109e+09,0,'{"violations": 0}',NULL,1.79820956054098153109e+09,1.79820956058700823785e+09);
INSERT INTO "operations" VALUES(10,'a582ba15-bf61-479c-a29e-a20ea5f456b0','reconcile','late','cluster/late','{"cluster": "late", "force": false}',NULL,NULL,1,'queued',NULL,NULL,NULL,0,0,NULL,0,1.79820956403301668163e+09,NULL,0,NULL,NULL,1.79820956403301668163e+09,NULL);
INSERT INTO "operations" VALUES(11,'3df6eec2-1847-42a3-8a88-a58d15d1b9d7','place','late','cluster/late','{"machine_set": {"kind": "MachineSet", "name": "late", "cluster": "late", "flavor": "whole", "replicas": 1}}',NULL,'admin',0,'queued',NULL,NULL,NULL,0,0,NULL,0,1.79820956403398227695e+09,NULL,0,NULL,NULL,1.79820956403398227695e+09,NULL);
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
INSERT INTO "tallies" VALUES('latency','place','0.05',2.0);
INSERT INTO "tallies" VALUES('latency_sum','place','',0.078);
INSERT INTO "tallies" VALUES('operations','place','succeeded',1.0);
INSERT INTO "tallies" VALUES('latency','start','1',2.0);
INSERT INTO "tallies" VALUES('latency_sum','start','',0.895);
INSERT INTO "tallies" VALUES('operations','start','succeeded',2.0);
INSERT INTO "tallies" VALUES('failures','place','unschedulable',1.0);
INSERT INTO "tallies" VALUES('operations','place','failed',1.0);
INSERT INTO "tallies" VALUES('latency','inspect','0.05',1.0);
INSERT INTO "tallies" VALUES('latency','join','0.05',1.0);
INSERT INTO "tallies" VALUES('latency','power','0.05',1.0);
INSERT INTO "tallies" VALUES('latency_sum','inspect','',0.047);
INSERT INTO "tallies" VALUES('latency_sum','join','',0.019);
INSERT INTO "tallies" VALUES('latency_sum','power','',0.034);
INSERT INTO "tallies" VALUES('operations','inspect','succeeded',1.0);
INSERT INTO "tallies" VALUES('operations','join','succeeded',1.0);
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
