import json

import pytest

from support.importing import imported, refusal, sample, saved

EXPORT, FORM, API = "netbox-export-all-data.csv", "netbox-import.csv", "netbox-api-devices.json"
HEADER = "Name,Status,Site,Location,Rack,Role,Type,ID,OOB IP,Cluster\n"


@pytest.mark.parametrize("name", [EXPORT, FORM, API])
def test_every_form_gives_the_same_fleet_with_namesake_racks_apart(name):
    result = imported(name)
    racks = ["Hall A/R01", "Hall A/R01", "Hall A/R02", "Hall A/R02", "Hall B/R01"]
    assert result.formats == ["netbox"]
    assert list(result.nodes) == [f"node0{n}" for n in range(1, 7)]
    assert result.label("rack") == [*(f"DC One/{rack}" for rack in racks), None]
    assert result.label("position") == ["10", "11.5", "10", "12", "10", None]
    assert result.label("asset_tag") == ["00001", None, None, "00004", None, None]
    assert result.label("power_feed") == ["feed-a", "feed-a", "feed-b", "feed-b", "feed-c", None]
    assert result.nodes["node03"]["traits"] == ["compute", "gpu"]
    assert result.in_maintenance == ["node04", "node06"]


@pytest.mark.parametrize("name", [EXPORT, API])
def test_the_bmc_is_the_oob_ip_and_not_the_hosts(name):
    assert imported(name).addresses == [*(f"https://192.0.2.10{n}" for n in range(1, 6)), None]


def test_a_current_view_export_says_how_to_get_addresses(tmp_path):
    view = "\n".join(",".join(line.split(",")[:10]) for line in sample(EXPORT).splitlines()[:3])
    result = imported(saved(tmp_path, view))
    assert result.addresses == [None, None]
    assert "use Export > All Data" in result.summary


def test_an_older_export_may_keep_the_bmc_in_a_custom_field(tmp_path):
    text = (
        "Name,Status,Tenant,Site,Rack,Role,Type,Position (U),iDRAC IP,iDRAC password\n"
        "a,Active,,X,R1,Server,T,4.0,192.0.2.9,hunter2\n"
    )
    result = imported(saved(tmp_path, text))
    assert (result.addresses, result.label("rack")) == (["https://192.0.2.9"], ["X/R1"])
    assert result.label("position") == ["4"]
    assert "hunter2" not in f"{result.items}{result.summary}"


def test_a_spreadsheets_spellings_give_the_same_positions(tmp_path):
    cells = ["1.0E+01", "10.0", "11,5", "n/a"]
    rows = (f"d{n};Active;X;Server;T;{cell};\n" for n, cell in enumerate(cells))
    result = imported(saved(tmp_path, "Name;Status;Site;Role;Type;Position;Mine\n" + "".join(rows)))
    assert result.label("position") == ["10", "10", "11.5", None]
    assert "Mine: read as a custom field" in result.summary


def test_other_equipment_is_skipped_unless_its_role_is_asked_for(tmp_path):
    roles = ["Access Switch", "PDU", "Console Server", "Storage", "Power Server"]
    rows = (f"d{n},Active,X,,,{role},T,{n},,\n" for n, role in enumerate(roles))
    path = saved(tmp_path, HEADER + "".join(rows))
    assert list(imported(path).nodes) == ["d3", "d4"]
    assert "d1: its role is PDU" in imported(path).summary
    assert list(imported(path, roles=["pdu"]).nodes) == ["d1"]


def test_only_servers_are_taken_from_a_facility_and_the_roles_are_counted(tmp_path):
    text = sample("netbox-facility.csv") + "a-camera-2,Active,,Site A,,,Camera,Acme,Dome\n"
    result = imported(saved(tmp_path, text))
    assert list(result.nodes) == ["srv-1"]
    assert (
        "taken: Server x 1\n  left: Camera x 2, Busplug x 1, Cooling x 1, Copper" in result.summary
    )
    assert list(imported("netbox-facility.csv", roles=["cooling"]).nodes) == ["a-cooler-1"]


@pytest.mark.parametrize(
    ("device", "is_taken"),
    [
        ({"Role": "GPU Nodes"}, True),
        ({"Role": "HYPERVISOR"}, True),
        ({"Role": "KVM host"}, True),
        ({"Role": "Rack server"}, True),
        ({"Role": "Fileserver"}, True),
        ({"Role": "Database"}, True),
        ({"Type": "PowerEdge R660"}, True),
        ({"Type": "SYS-121C-TN10R"}, True),
        ({"Role": "KVM", "Type": "ProLiant DL360"}, True),
        ({"Platform": "Ubuntu 24.04"}, True),
        ({"Cluster": "vms"}, True),
        ({"iDRAC IP": "192.0.2.1"}, True),
        ({}, False),
        ({"Role": ""}, False),
        ({"Role": "Core", "OOB IP": "192.0.2.1/24"}, False),
        ({"Role": "Server PDU"}, False),
        ({"Role": "Server rack"}, False),
        ({"Role": "Blade chassis", "Type": "PowerEdge MX7000"}, False),
        ({"Role": "Firewall", "Type": "PowerEdge R660"}, False),
        ({"Role": "Terminal server"}, False),
        ({"Role": "KVM"}, False),
        ({"Role": "Ghost detector"}, False),
        ({"Role": "Storage", "Type": "DS224C Disk Shelf"}, False),
        ({"Role": "Workstation", "Platform": "Ubuntu"}, False),
    ],
    ids=str,
)
def test_a_device_is_taken_only_if_something_shows_it_to_be_a_server(tmp_path, device, is_taken):
    row = {
        "Name": "d",
        "Status": "",
        "Tenant": "",
        "Site": "X",
        "Role": "Blue",
        "Type": "T",
    } | device
    text = f"{','.join(row)}\n{','.join(row.values())}\ns,,,X,Server,T\n"
    assert list(imported(saved(tmp_path, text)).nodes) == (["d", "s"] if is_taken else ["s"])


def test_a_file_with_no_roles_is_taken_whole(tmp_path):
    result = imported(saved(tmp_path, "Name,Site\na,X\n"), format="netbox")
    assert list(result.nodes) == ["a"]
    assert "taken: (not set) x 1" in result.summary


@pytest.mark.parametrize(
    "value", [[[1, 2], [3]], [{"name": "a"}, 1], ["a", {}], {"name": ["a"]}, {"ports": 2}], ids=str
)
def test_a_custom_field_of_nested_json_is_left_out_and_listed(tmp_path, value):
    page = json.loads(sample(API))
    page["results"][0]["custom_fields"]["wiring"] = value
    result = imported(saved(tmp_path, page))
    assert result.items == imported(API).items
    assert "custom_fields.wiring: is not plain text" in result.summary


def test_cursor_pages_are_reported_until_the_last_is_given(tmp_path):
    devices = json.loads(sample(API))["results"]
    more = "https://netbox.example.com/api/dcim/devices/?start=105"
    first = saved(tmp_path, {"count": None, "next": more, "results": devices[:4]}, "1.json")
    last = saved(tmp_path, {"count": None, "next": None, "results": devices[4:]}, "2.json")
    assert "1.json: more pages follow" in imported(first).summary
    assert "more pages" not in imported(last, first).summary


def test_the_api_is_said_to_give_no_region():
    assert "gives no device's region" in imported(API).summary
    assert imported(EXPORT).label("region") == ["North"] * 6


def test_namesakes_and_the_nameless_get_names_that_do_not_depend_on_order(tmp_path):
    rows = [
        "db,Active,Oslo,,,Server,T,1,,\n",
        "db,Active,New York,,,Server,T,2,,\n",
        "Unnamed device,Active,Oslo,,,Server,T,3,2001:db8::3/64,vms\n",
    ]
    result = imported(saved(tmp_path, HEADER + "".join(rows)))
    assert list(result.nodes) == ["db.Oslo", "db.New-York", "device-3"]
    assert result.addresses[2] == "https://[2001:db8::3]"
    assert result.in_maintenance == ["device-3"]
    assert imported(saved(tmp_path, HEADER + "".join(reversed(rows)))).nodes == result.nodes


def test_racks_that_differ_only_in_their_ids_stay_apart(tmp_path):
    page = json.loads(sample(API))
    page["results"][4]["location"]["name"] = "Hall A"
    racks = imported(saved(tmp_path, page)).label("rack")
    assert racks[0] == racks[1] != racks[4]


def test_a_missing_page_is_reported_and_all_pages_make_the_whole(tmp_path):
    page = json.loads(sample(API))
    first = saved(tmp_path, page | {"results": page["results"][:4]}, "1.json")
    second = saved(tmp_path, page | {"results": page["results"][4:]}, "2.json")
    assert "has 6 devices, and only 4 are here" in imported(first).summary
    assert imported(first, second).items == imported(API).items
    assert "are here" not in imported(first, second).summary


def test_a_page_of_something_else_is_refused(tmp_path):
    racks = {"count": 1, "results": [{"id": 1, "name": "R01"}]}
    assert "save /api/dcim/devices/" in refusal(saved(tmp_path, racks))
