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
INSERT INTO "changes" VALUES('default',1,'{"Aggregate": ["fast"], "Flavor": ["slice", "whole"], "AffinityGroup": ["apart", "by-hand"], "Policy": ["low"], "PowerLimit": ["racks"], "Node": ["plain", "r1-n1", "r2-n1", "r3-n1", "r4-n1"]}',1.79817500780701351164e+09);
INSERT INTO "changes" VALUES('default',2,'{"MachineSet": ["db"]}',1.79817500784901666637e+09);
INSERT INTO "changes" VALUES('default',3,'{"Machine": ["db-0", "db-1"]}',1.79817500797398090355e+09);
INSERT INTO "changes" VALUES('default',4,'{"Node": ["r2-n1"]}',1.79817500935598897937e+09);
INSERT INTO "changes" VALUES('default',5,'{"Node": ["r1-n1"]}',1.79817500938600301737e+09);
INSERT INTO "changes" VALUES('default',6,'{"MachineSet": ["cache"]}',1.79817500969499349597e+09);
INSERT INTO "changes" VALUES('default',7,'{"Machine": ["cache-0", "cache-1", "cache-2", "cache-3", "cache-4"]}',1.79817500979098987578e+09);
INSERT INTO "changes" VALUES('default',8,'{"Machine": ["db-0"]}',1.79817500989100933074e+09);
INSERT INTO "changes" VALUES('default',9,'{"Node": ["r3-n1"]}',1.79817501005998849864e+09);
INSERT INTO "changes" VALUES('default',10,'{"Node": ["r3-n1"]}',1.79817501037501382824e+09);
INSERT INTO "changes" VALUES('default',11,'{"Node": ["r4-n1"]}',1.79817501059899187082e+09);
INSERT INTO "changes" VALUES('late',1,'{"Node": ["late"], "MachineSet": ["late"]}',1.79817502315398311616e+09);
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
INSERT INTO "claims" VALUES('db-0','r1-n1','db','running',0,NULL,1,'{}','{}','{"device": "pxe", "image": null, "always": false}',0,1,1.79817500956001138684e+09,NULL,NULL);
INSERT INTO "claims" VALUES('db-1','r2-n1','db','running',0,NULL,1,'{}','{}','{"device": "pxe", "image": null, "always": false}',0,1,1.7981750094700098037e+09,NULL,NULL);
INSERT INTO "claims" VALUES('cache-0','plain','cache','running',0,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79817500976998806004e+09,NULL,NULL);
INSERT INTO "claims" VALUES('cache-1','plain','cache','running',0,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79817500976998806004e+09,NULL,NULL);
INSERT INTO "claims" VALUES('cache-2','plain','cache','running',0,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79817500976998806004e+09,NULL,NULL);
INSERT INTO "claims" VALUES('cache-3','plain','cache','running',0,NULL,0,'{"cpu": 16}','{}',NULL,0,0,1.79817500976998806004e+09,NULL,NULL);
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
INSERT INTO "credentials" VALUES('simulator','admin','gAAAAABrLfkfb39GEkq6HdPM0xuMj4rxs0qu655Mmma5vOBE85vS3j3l7FRIYOoM7ahxOd82LuV8TxuQIZJMrlK_guepIprW-lK080Gc2R66kjSahJD96F8=');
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
INSERT INTO "events" VALUES(1,1,'2f1f28b8-1110-436c-986e-5a9c50769d8a','rackspread.machine.placed','db-0','b08754a0-0cf0-4416-8390-4ddc4b4cbb10','{"machine": "db-0", "machine_set": "db", "node": "r1-n1", "affinity_groups": ["apart"], "extra_specs": {}}',1.79817500797398090355e+09);
INSERT INTO "events" VALUES(2,2,'baa63dac-d91b-4fbc-a186-0a822b6f94b3','rackspread.group.joined','apart','b08754a0-0cf0-4416-8390-4ddc4b4cbb10','{"group": "apart", "machine": "db-0"}',1.79817500797398090355e+09);
INSERT INTO "events" VALUES(3,3,'581f1b22-bc3c-4d97-b2fb-099630d56ae9','rackspread.machine.placed','db-1','b08754a0-0cf0-4416-8390-4ddc4b4cbb10','{"machine": "db-1", "machine_set": "db", "node": "r2-n1", "affinity_groups": ["apart"], "extra_specs": {}}',1.79817500797398090355e+09);
INSERT INTO "events" VALUES(4,4,'f34453dd-b869-4e88-a75a-e617822d361d','rackspread.group.joined','apart','b08754a0-0cf0-4416-8390-4ddc4b4cbb10','{"group": "apart", "machine": "db-1"}',1.79817500797398090355e+09);
INSERT INTO "events" VALUES(5,5,'7ef40684-42cb-4951-96a5-0d755ea27c5e','rackspread.operation.succeeded','db','b08754a0-0cf0-4416-8390-4ddc4b4cbb10','{"id": "b08754a0-0cf0-4416-8390-4ddc4b4cbb10", "type": "place", "target": "db", "attempts": 1, "worker": "host:21518", "requested_by": "admin", "seconds": 0.122, "forced": false, "result": {"name": "db", "verdict": "placed", "placements": {"r1-n1": 1, "r2-n1": 1}, "pending": 0, "reason": null, "error": null}, "error": null}',1.79817500797398090355e+09);
INSERT INTO "events" VALUES(6,6,'9a573837-1d0a-436b-b726-209cd441339c','rackspread.node.power.changed','r2-n1','f900d0d5-abc7-4f75-b509-e86d471fef30','{"node": "r2-n1", "power": "on", "previous": "off"}',1.79817500952299690248e+09);
INSERT INTO "events" VALUES(7,7,'e7309ab2-0db0-4d34-bec6-9c71e4b4f4b5','rackspread.machine.running','db-1','f900d0d5-abc7-4f75-b509-e86d471fef30','{"machine": "db-1", "machine_set": "db", "node": "r2-n1", "extra_specs": {}}',1.79817500952299690248e+09);
INSERT INTO "events" VALUES(8,8,'371468c2-ded6-4f09-b763-d3511f5b84ee','rackspread.operation.succeeded','r2-n1','f900d0d5-abc7-4f75-b509-e86d471fef30','{"id": "f900d0d5-abc7-4f75-b509-e86d471fef30", "type": "start", "target": "r2-n1", "attempts": 1, "worker": "host:21518", "requested_by": null, "seconds": 1.533, "forced": false, "result": {"machines": ["db-1"]}, "error": null}',1.79817500952299690248e+09);
INSERT INTO "events" VALUES(9,9,'bbfd02a9-2b07-41e2-b948-57677a3b460a','rackspread.node.power.changed','r1-n1','fe5a10b6-8a93-4417-b98f-04f38700f2ef','{"node": "r1-n1", "power": "on", "previous": "off"}',1.79817500957900142672e+09);
INSERT INTO "events" VALUES(10,10,'9f9aee2d-00bf-4040-aff5-741f1a5e1933','rackspread.machine.running','db-0','fe5a10b6-8a93-4417-b98f-04f38700f2ef','{"machine": "db-0", "machine_set": "db", "node": "r1-n1", "extra_specs": {}}',1.79817500957900142672e+09);
INSERT INTO "events" VALUES(11,11,'e939c3fd-b0b0-486b-b990-76e7dd1abfe9','rackspread.machineset.ready','db','fe5a10b6-8a93-4417-b98f-04f38700f2ef','{"machine_set": "db", "running": 2}',1.79817500957900142672e+09);
INSERT INTO "events" VALUES(12,12,'186dfb38-d11b-4769-80b8-13202a70774d','rackspread.operation.succeeded','r1-n1','fe5a10b6-8a93-4417-b98f-04f38700f2ef','{"id": "fe5a10b6-8a93-4417-b98f-04f38700f2ef", "type": "start", "target": "r1-n1", "attempts": 1, "worker": "host:21518", "requested_by": null, "seconds": 1.612, "forced": false, "result": {"machines": ["db-0"]}, "error": null}',1.79817500957900142672e+09);
INSERT INTO "events" VALUES(13,13,'7f436a46-1e1b-4220-8a9c-5d2b0c7b7d23','rackspread.machine.placed','cache-0','5ab3af37-b12a-4c56-811a-14cdb84aff44','{"machine": "cache-0", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79817500979199552534e+09);
INSERT INTO "events" VALUES(14,14,'6ff6ec82-35b3-4137-b62e-c459ace53629','rackspread.machine.running','cache-0','5ab3af37-b12a-4c56-811a-14cdb84aff44','{"machine": "cache-0", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79817500979199552534e+09);
INSERT INTO "events" VALUES(15,15,'ea73f566-5359-499b-a9e4-3ed539a534c7','rackspread.machine.placed','cache-1','5ab3af37-b12a-4c56-811a-14cdb84aff44','{"machine": "cache-1", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79817500979199552534e+09);
INSERT INTO "events" VALUES(16,16,'b0516048-3cbb-4063-9f30-3e95b25d9c56','rackspread.machine.running','cache-1','5ab3af37-b12a-4c56-811a-14cdb84aff44','{"machine": "cache-1", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79817500979199552534e+09);
INSERT INTO "events" VALUES(17,17,'7e12cde6-e54f-41ef-ad9b-cac0388d39aa','rackspread.machine.placed','cache-2','5ab3af37-b12a-4c56-811a-14cdb84aff44','{"machine": "cache-2", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79817500979199552534e+09);
INSERT INTO "events" VALUES(18,18,'dd7ce8a1-6a1c-424c-a756-d8d9133f8fd5','rackspread.machine.running','cache-2','5ab3af37-b12a-4c56-811a-14cdb84aff44','{"machine": "cache-2", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79817500979199552534e+09);
INSERT INTO "events" VALUES(19,19,'1782c04d-4f0f-4206-91e5-857d8b8290bc','rackspread.machine.placed','cache-3','5ab3af37-b12a-4c56-811a-14cdb84aff44','{"machine": "cache-3", "machine_set": "cache", "node": "plain", "affinity_groups": [], "extra_specs": {}}',1.79817500979199552534e+09);
INSERT INTO "events" VALUES(20,20,'ba6da83f-4a61-43c8-b558-28a3cac1d025','rackspread.machine.running','cache-3','5ab3af37-b12a-4c56-811a-14cdb84aff44','{"machine": "cache-3", "machine_set": "cache", "node": "plain", "extra_specs": {}}',1.79817500979199552534e+09);
INSERT INTO "events" VALUES(21,21,'3c6b8fac-5fc4-4644-bf79-9626fccbe0b4','rackspread.machineset.unschedulable','cache','5ab3af37-b12a-4c56-811a-14cdb84aff44','{"machine_set": "cache", "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}}',1.79817500979199552534e+09);
INSERT INTO "events" VALUES(22,22,'09760640-e32c-4c83-badc-d1b7675356b4','rackspread.operation.failed','cache','5ab3af37-b12a-4c56-811a-14cdb84aff44','{"id": "5ab3af37-b12a-4c56-811a-14cdb84aff44", "type": "place", "target": "cache", "attempts": 1, "worker": "host:21518", "requested_by": "admin", "seconds": 0.086, "forced": false, "result": {"name": "cache", "verdict": "partial", "placements": {"plain": 4}, "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}, "error": null}, "error": {"code": "unschedulable", "message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}}',1.79817500979199552534e+09);
INSERT INTO "events" VALUES(23,23,'9caf4e19-aadd-4922-983b-e65972f91c8b','rackspread.group.joined','by-hand','0bdbe3f2-187c-4b18-9a89-63db2c604bb6','{"group": "by-hand", "machine": "db-0"}',1.79817500989100933074e+09);
INSERT INTO "events" VALUES(24,24,'3fae0123-9ada-4b9c-ae7c-2911d25b9b38','rackspread.operation.succeeded','by-hand','0bdbe3f2-187c-4b18-9a89-63db2c604bb6','{"id": "0bdbe3f2-187c-4b18-9a89-63db2c604bb6", "type": "join", "target": "by-hand", "attempts": 1, "worker": "host:21518", "requested_by": "admin", "seconds": 0.051, "forced": false, "result": {"group": "by-hand", "machine": "db-0"}, "error": null}',1.79817500989100933074e+09);
INSERT INTO "events" VALUES(25,25,'20a556da-d0e8-40a4-8336-71bc9ef48729','rackspread.operation.succeeded','r3-n1','1ce61807-e5b6-4b55-8006-9185c1463869','{"id": "1ce61807-e5b6-4b55-8006-9185c1463869", "type": "inspect", "target": "r3-n1", "attempts": 1, "worker": "host:21518", "requested_by": "admin", "seconds": 0.121, "forced": false, "result": {"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"]}, "error": null}',1.79817501006099438672e+09);
INSERT INTO "events" VALUES(26,26,'dca4e520-919a-400f-8ee8-a77a3e5b42de','rackspread.node.power.changed','r3-n1','d99a16bf-bd18-40a3-b0d6-e29b9696c0e6','{"node": "r3-n1", "power": "on", "previous": "off"}',1.79817501046300387383e+09);
INSERT INTO "events" VALUES(27,27,'eba9dfba-9ad0-49b9-a9f8-26bc2ccb7b6f','rackspread.operation.succeeded','r3-n1','d99a16bf-bd18-40a3-b0d6-e29b9696c0e6','{"id": "d99a16bf-bd18-40a3-b0d6-e29b9696c0e6", "type": "power", "target": "r3-n1", "attempts": 1, "worker": "host:21518", "requested_by": "admin", "seconds": 0.347, "forced": false, "result": {"node": "r3-n1", "power": "on", "fallback_used": false}, "error": null}',1.79817501046300387383e+09);
INSERT INTO "events" VALUES(28,28,'e812074d-5de9-4b69-9dda-de0453fca8c7','rackspread.node.maintenance','r4-n1',NULL,'{"node": "r4-n1", "maintenance": true, "reason": null}',1.79817501059899187082e+09);
CREATE TABLE leases (
	"key" TEXT NOT NULL, 
	token BIGINT NOT NULL, 
	holder TEXT, 
	expires_at DOUBLE NOT NULL, 
	lost_by TEXT, 
	CONSTRAINT pk_leases PRIMARY KEY ("key")
);
INSERT INTO "leases" VALUES('relay',1,NULL,1.7981750175579888821e+09,NULL);
INSERT INTO "leases" VALUES('cluster/default',5,NULL,1.79817501679001879688e+09,NULL);
INSERT INTO "leases" VALUES('node/r1-n1',1,NULL,1.79817501555301070218e+09,NULL);
INSERT INTO "leases" VALUES('node/r2-n1',1,NULL,1.79817501546799802776e+09,NULL);
INSERT INTO "leases" VALUES('node/r3-n1',2,NULL,1.79817501646099209789e+09,NULL);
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
INSERT INTO "nodes" VALUES('r1-n1','default','{"kind": "Node", "name": "r1-n1", "cluster": "default", "labels": {"zone": "a", "rack": "r1", "feed": "a1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:01", "52:54:01:00:00:01"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:57031/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "21b0c05bff1eb912827bc6f9e0cd3c8cc4812c0571c197f622b0b9287d498fd3", "ciphers": null, "media_boot_target": null}}','{"zone": "a", "rack": "r1", "feed": "a1"}','["52:54:00:00:00:01", "52:54:01:00:00:01"]',450,'simulator','127.0.0.1 57031','/redfish/v1/systems/1',NULL,0,NULL,0,NULL,NULL,'on','on',1.79817500955743694301e+09,1.79817500955742359163e+09,NULL,0,NULL,NULL,4,0,1,1,0,NULL);
INSERT INTO "nodes" VALUES('r2-n1','default','{"kind": "Node", "name": "r2-n1", "cluster": "default", "labels": {"zone": "a", "rack": "r2", "feed": "a2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:02", "52:54:01:00:00:02"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:40507/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "21b0c05bff1eb912827bc6f9e0cd3c8cc4812c0571c197f622b0b9287d498fd3", "ciphers": null, "media_boot_target": null}}','{"zone": "a", "rack": "r2", "feed": "a2"}','["52:54:00:00:00:02", "52:54:01:00:00:02"]',450,'simulator','127.0.0.1 40507','/redfish/v1/systems/1',NULL,0,NULL,0,NULL,NULL,'on','on',1.79817500946921801563e+09,1.79817500946920776367e+09,NULL,0,NULL,NULL,4,0,1,1,0,NULL);
INSERT INTO "nodes" VALUES('r3-n1','default','{"kind": "Node", "name": "r3-n1", "cluster": "default", "labels": {"zone": "b", "rack": "r3", "feed": "b1"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:46197/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "21b0c05bff1eb912827bc6f9e0cd3c8cc4812c0571c197f622b0b9287d498fd3", "ciphers": null, "media_boot_target": null}}','{"zone": "b", "rack": "r3", "feed": "b1"}','["52:54:00:00:00:03", "52:54:01:00:00:03"]',450,'simulator','127.0.0.1 46197','/redfish/v1/systems/1','{"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"]}',0,NULL,0,NULL,NULL,'on','on',1.79817501046111893653e+09,1.79817501046111297602e+09,NULL,0,NULL,NULL,6,0,0,0,0,NULL);
INSERT INTO "nodes" VALUES('r4-n1','default','{"kind": "Node", "name": "r4-n1", "cluster": "default", "labels": {"zone": "c", "rack": "r4", "feed": "c2"}, "resources": {"cpu": 64, "memory_mb": 262144, "disk_gb": 960}, "traits": [], "capabilities": {}, "macs": ["52:54:00:00:00:04", "52:54:01:00:00:04"], "watts": 450, "spare": false, "bmc": {"address": "https://127.0.0.1:42675/redfish/v1/Systems/1", "credential": "simulator", "driver": "redfish", "auth": "auto", "verify_tls": true, "ca_file": null, "fingerprint": "21b0c05bff1eb912827bc6f9e0cd3c8cc4812c0571c197f622b0b9287d498fd3", "ciphers": null, "media_boot_target": null}}','{"zone": "c", "rack": "r4", "feed": "c2"}','["52:54:00:00:00:04", "52:54:01:00:00:04"]',450,'simulator','127.0.0.1 42675','/redfish/v1/systems/1',NULL,1,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,1,0,0,0,0,NULL);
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
INSERT INTO "operations" VALUES(1,'b08754a0-0cf0-4416-8390-4ddc4b4cbb10','place','db','cluster/default','{"machine_set": {"kind": "MachineSet", "name": "db", "replicas": 2, "flavor": "whole", "selector": {"node": ["r1-n1", "r2-n1"]}, "affinity_groups": ["apart"], "boot": {"device": "pxe"}, "metadata": {"role": "etcd"}}}',NULL,'admin',0,'succeeded',NULL,NULL,NULL,0,1,'host:21518',0,NULL,1.79817500784801101681e+09,0,'{"name": "db", "verdict": "placed", "placements": {"r1-n1": 1, "r2-n1": 1}, "pending": 0, "reason": null, "error": null}',NULL,1.79817500784801101681e+09,1.79817500796999788286e+09);
INSERT INTO "operations" VALUES(2,'fe5a10b6-8a93-4417-b98f-04f38700f2ef','start','r1-n1','node/r1-n1','{"node": "r1-n1"}','b08754a0-0cf0-4416-8390-4ddc4b4cbb10',NULL,0,'succeeded','{"requests": ["on"], "since": 1798175009.3850715, "sends": 0, "sending": true, "fell_back": false}',NULL,NULL,0,1,'host:21518',0,NULL,1.79817500796098566056e+09,0,'{"machines": ["db-0"]}',NULL,1.79817500796098566056e+09,1.79817500957300662996e+09);
INSERT INTO "operations" VALUES(3,'f900d0d5-abc7-4f75-b509-e86d471fef30','start','r2-n1','node/r2-n1','{"node": "r2-n1"}','b08754a0-0cf0-4416-8390-4ddc4b4cbb10',NULL,0,'succeeded','{"requests": ["on"], "since": 1798175009.3540583, "sends": 0, "sending": true, "fell_back": false}',NULL,NULL,0,1,'host:21518',0,NULL,1.79817500796199131012e+09,0,'{"machines": ["db-1"]}',NULL,1.79817500796199131012e+09,1.7981750094949946403e+09);
INSERT INTO "operations" VALUES(4,'5ab3af37-b12a-4c56-811a-14cdb84aff44','place','cache','cluster/default','{"machine_set": {"kind": "MachineSet", "name": "cache", "replicas": 5, "flavor": "slice", "selector": {"node": "plain"}}}',NULL,'admin',0,'failed',NULL,NULL,NULL,0,1,'host:21518',0,NULL,1.79817500969398760789e+09,0,'{"name": "cache", "verdict": "partial", "placements": {"plain": 4}, "pending": 1, "reason": {"message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)", "conflict": [], "rejected": {"selector": 4}, "suggestions": ["add or free room for 1 more machine"], "nodes": {"r1-n1": "has node=r1-n1, and the selector wants plain", "r2-n1": "has node=r2-n1, and the selector wants plain", "r3-n1": "has node=r3-n1, and the selector wants plain"}}, "error": null}','{"code": "unschedulable", "message": "the nodes that fit have room for only 4 of 5 machines (of 5 nodes: 4 outside the selector)"}',1.79817500969398760789e+09,1.7981750097800061703e+09);
INSERT INTO "operations" VALUES(5,'0bdbe3f2-187c-4b18-9a89-63db2c604bb6','join','by-hand','cluster/default','{"group": "by-hand", "machine": "db-0"}',NULL,'admin',0,'succeeded',NULL,NULL,NULL,0,1,'host:21518',0,NULL,1.79817500983898782731e+09,0,'{"group": "by-hand", "machine": "db-0"}',NULL,1.79817500983898782731e+09,1.79817500989000344279e+09);
INSERT INTO "operations" VALUES(6,'1ce61807-e5b6-4b55-8006-9185c1463869','inspect','r3-n1','node/r3-n1','{"node": "r3-n1"}',NULL,'admin',0,'succeeded',NULL,NULL,NULL,0,1,'host:21518',0,NULL,1.79817500993498420713e+09,0,'{"system_path": "/redfish/v1/Systems/1", "manufacturer": "Rackspread", "model": "Simulated server", "serial": "SIM0000003", "cpu_sockets": 2, "cpu_cores": 32, "cpu_threads": 64, "memory_mib": 262144, "disk_bytes": 960000000000, "disks": [480000000000, 480000000000], "gpus": null, "macs": ["52:54:00:00:00:03", "52:54:01:00:00:03"]}',NULL,1.79817500993498420713e+09,1.79817501005600547791e+09);
INSERT INTO "operations" VALUES(7,'cf413b1d-18c9-491f-bcab-5c1a2eb1afbb','reconcile','default','cluster/default','{"cluster": "default", "force": false}',NULL,NULL,1,'succeeded',NULL,NULL,NULL,0,1,'host:21518',0,NULL,1.79817501005499958991e+09,0,'{"violations": 0}',NULL,1.79817501005499958991e+09,1.79817501034101700782e+09);
INSERT INTO "operations" VALUES(8,'d99a16bf-bd18-40a3-b0d6-e29b9696c0e6','power','r3-n1','node/r3-n1','{"node": "r3-n1", "action": "on", "force": false, "fallback": false}',NULL,'admin',0,'succeeded','{"requests": ["on"], "since": 1798175010.3733943, "sends": 0, "sending": true, "fell_back": false}',NULL,NULL,0,1,'host:21518',0,NULL,1.79817501011498713492e+09,0,'{"node": "r3-n1", "power": "on", "fallback_used": false}',NULL,1.79817501011498713492e+09,1.79817501046199798584e+09);
INSERT INTO "operations" VALUES(9,'0ef859b8-3b23-4767-b3ef-90a439982eec','reconcile','default','cluster/default','{"cluster": "default", "force": false}',NULL,NULL,1,'succeeded',NULL,NULL,NULL,0,1,'host:21518',0,NULL,1.79817501058700227739e+09,0,'{"violations": 0}',NULL,1.79817501058700227739e+09,1.79817501079500770572e+09);
INSERT INTO "operations" VALUES(10,'aa54f43a-ce24-48fe-9792-ac9ee62b3210','reconcile','late','cluster/late','{"cluster": "late", "force": false}',NULL,NULL,1,'queued',NULL,NULL,NULL,0,0,NULL,0,1.79817502313499307637e+09,NULL,0,NULL,NULL,1.79817502313499307637e+09,NULL);
INSERT INTO "operations" VALUES(11,'f13fc655-c1b5-4446-b9b5-68d5632ae415','place','late','cluster/late','{"machine_set": {"kind": "MachineSet", "name": "late", "cluster": "late", "flavor": "whole", "replicas": 1}}',NULL,'admin',0,'queued',NULL,NULL,NULL,0,0,NULL,0,1.79817502314698243141e+09,NULL,0,NULL,NULL,1.79817502314698243141e+09,NULL);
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
CREATE TABLE tallies (
	name TEXT NOT NULL, 
	first TEXT NOT NULL, 
	second TEXT NOT NULL, 
	value DOUBLE NOT NULL, 
	CONSTRAINT pk_tallies PRIMARY KEY (name, first, second)
);
INSERT INTO "tallies" VALUES('latency','place','0.25',2.0);
INSERT INTO "tallies" VALUES('latency_sum','place','',0.208);
INSERT INTO "tallies" VALUES('operations','place','succeeded',1.0);
INSERT INTO "tallies" VALUES('latency','start','5',2.0);
INSERT INTO "tallies" VALUES('latency_sum','start','',3.145);
INSERT INTO "tallies" VALUES('operations','start','succeeded',2.0);
INSERT INTO "tallies" VALUES('failures','place','unschedulable',1.0);
INSERT INTO "tallies" VALUES('operations','place','failed',1.0);
INSERT INTO "tallies" VALUES('latency','join','0.25',1.0);
INSERT INTO "tallies" VALUES('latency_sum','join','',0.051);
INSERT INTO "tallies" VALUES('operations','join','succeeded',1.0);
INSERT INTO "tallies" VALUES('latency','inspect','0.25',1.0);
INSERT INTO "tallies" VALUES('latency_sum','inspect','',0.121);
INSERT INTO "tallies" VALUES('operations','inspect','succeeded',1.0);
INSERT INTO "tallies" VALUES('latency','power','1',1.0);
INSERT INTO "tallies" VALUES('latency_sum','power','',0.347);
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
