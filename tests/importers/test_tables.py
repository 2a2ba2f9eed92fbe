import csv
import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rackspread.importers.names import distinct_names, is_name
from rackspread.models.manifests import Node
from support.importing import imported, refusal, sample, saved

PLAIN = "servers.csv"


def rows_of(name):
    return list(csv.reader(io.StringIO(sample(name))))


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(book):
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def book_of(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


SAVINGS = {
    "semicolons": lambda rows: written(rows, delimiter=";"),
    "pipes": lambda rows: written(rows, delimiter="|"),
    "all quoted": lambda rows: written(rows, quoting=csv.QUOTE_ALL),
    "old Mac line ends": lambda rows: written(rows).replace("\r\n", "\r"),
    "byte-order mark": lambda rows: written(rows).encode("utf-8-sig"),
    "Excel's Unicode text": lambda rows: written(rows, delimiter="\t").encode("utf-16"),
    "Windows-1252": lambda rows: written(rows).encode("cp1252"),
    "separator hint": lambda rows: "sep=;\n" + written(rows, delimiter=";"),
    "titles": lambda rows: written([["Server"], ["As of May 1, 2026"], [], *rows], delimiter=";"),
    "blank rows": lambda rows: written([each for row in rows for each in (row, [], ["", ""])]),
    "margin": lambda rows: written([["", *row, ""] for row in rows]),
    "padding": lambda rows: written([[f" {cell}\xa0" for cell in row] for row in rows]),
    "capitals": lambda rows: written([[cell.upper() for cell in rows[0]], *rows[1:]]),
    "reversed columns": lambda rows: written([row[::-1] for row in rows]),
    "footer": lambda rows: written([*rows, ["Total", "6"], ["Printed on Monday"], ["# end"]]),
    "Markdown fence": lambda rows: f"```csv\n{written(rows)}```\n",
    "two files joined": lambda rows: written(rows[:3]) + "\ufeff" + written(rows[:1] + rows[3:]),
    "workbook": lambda rows: workbook(book_of([["Our servers"], [], *rows])),
}


def test_a_plain_table_gives_names_bmcs_sizes_and_labels():
    result = imported(PLAIN, credential="lab")
    assert result.nodes["node01"] == {
        "kind": "Node",
        "name": "node01",
        "labels": {"zone": "Zürich", "rack": "01", "feed": ["a1", "b1"]},
        "resources": {"memory_mb": 262144},
        "watts": 450,
        "maintenance": True,
        "bmc": {"address": "https://192.0.2.101", "credential": "lab"},
    }
    assert result.addresses[1:] == [
        "http://192.0.2.102:8000/redfish/v1/Systems/1",
        "https://bmc03.example.com",
        "https://[2001:db8::104]",
        None,
        None,
    ]
    # False would end a maintenance that was begun since the last import.
    assert "maintenance" not in result.nodes["node02"]


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize(
    "name",
    [
        PLAIN,
        "hardware.csv",
        "netbox-export-all-data.csv",
        "netbox-import.csv",
        "netbox-facility.csv",
    ],
)
def test_however_a_table_is_saved_it_gives_the_same_fleet(tmp_path, name, saving):
    path = saved(tmp_path, SAVINGS[saving](rows_of(name)), "no-suffix")
    assert imported(path).items == imported(name).items


@pytest.mark.parametrize(
    "header", ["Hostname,BMC IP", "server name,iDRAC", "Node,iLO Address", "name,address"]
)
def test_columns_go_by_their_usual_names(tmp_path, header):
    result = imported(saved(tmp_path, f"{header},IP Address\na,192.0.2.1,192.0.2.2\n"))
    assert (list(result.nodes), result.addresses) == (["a"], ["https://192.0.2.1"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "f.csv: is empty"),
        ("a,192.0.2.1\n", "has no header row"),
        ("Site,Role\nX,Server\nX,Camera\n", "f.csv:1: is a header row with no name or bmc"),
        ("name,bmc\n", "has nothing to import"),
        ("name,Rack,rack\na,1,2\n", "f.csv:1: has two columns called 'rack'"),
        ("name,rack\na,1\nb,1,2\n", "f.csv:3: has more cells than the header row"),
        ('name,rack\na,"1\nb,2\n', "f.csv:2: has a quote that is not closed"),
        ("name;watts\na;1.000\n", "f.csv:2: watts: must be a whole number"),
        ("name,cpu\nn1,64\nn2,64\nn3,64 (HT)\n", "f.csv:4: cpu: must be a whole number"),
        ("name,GPUs\na,unknown\nb,8\n", "f.csv:2: GPUs: must be a whole number"),
        ("name,cpu\na,64 cores\n", "f.csv:2: cpu: must be a whole number"),
        ("name,Cores\na,many\n", "f.csv:2: Cores: must be a whole number"),
        ("name,labels\na,x=1\nb,gpu\n", "f.csv:3: labels: must be key=value pairs"),
        ('name,labels\na,"x=1,gpu"\n', "f.csv:2: labels: must be key=value pairs"),
        ("name,rack,labels\na,r1,rack=r2\n", "gives label 'rack' a second, different value"),
        ("name,rack\na,#REF!\n", "f.csv:2: rack: is the formula error #REF!"),
        ("name,in use\na,perhaps\n", "f.csv:2: in use: must be true or false"),
        ("name,zone\na,東京、港区\n".encode("shift_jis"), "f.csv: is not UTF-8 text; give its"),
        (b"\xef\xbb\xbf", "f.csv: is empty"),
        (b"\xd0\xcf\x11\xe0 an old workbook", "save it as .xlsx or CSV"),
    ],
)
def test_a_table_that_could_be_misread_is_refused_with_the_cause(tmp_path, content, cause):
    assert cause in refusal(saved(tmp_path, content))


@pytest.mark.parametrize("watts", ["450", "450.0", "450,00", "4.50E+02", "\uff14\uff15\uff10"])
def test_a_whole_number_is_read_in_any_plain_spelling(tmp_path, watts):
    assert imported(saved(tmp_path, f"name;watts\na;{watts}\n")).nodes["a"]["watts"] == 450


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"],
)
@pytest.mark.parametrize("zone", ["Zürich", "€½°§"])
def test_a_tiny_table_is_read_exactly_in_each_encoding(tmp_path, zone, encoding):
    # Some detectors take a file that starts with BM for a bitmap.
    result = imported(saved(tmp_path, f"BMC,name,zone\n,a,{zone}\n".encode(encoding)))
    assert result.label("zone") == [zone]
    assert ("Windows-1252" in result.summary) == (encoding == "cp1252")


def test_reading_as_windows_1252_is_noted_and_another_encoding_can_be_given(tmp_path):
    path = saved(tmp_path, "name,zone\na,Москва\n".encode("cp1251"))
    assert "was read as Windows-1252" in imported(path).summary
    assert imported(path, encoding="cp1251").label("zone") == ["Москва"]


@pytest.mark.parametrize(
    "address", ["ask Kim", "192168001010", "192.168.001.010", "1.92E+11", "https://u:hunter2@bmc"]
)
def test_what_is_no_address_is_listed_and_never_used(tmp_path, address):
    result = imported(saved(tmp_path, f"name,bmc\na,{address}\n"))
    assert result.addresses == [None]
    assert "a: its BMC address" in result.summary
    assert "hunter2" not in result.summary


def test_a_row_with_another_separator_is_not_taken_for_a_name(tmp_path):
    result = imported(saved(tmp_path, "name,bmc\na,h1\nb;h2\n"))
    assert list(result.nodes) == ["a"]
    assert "f.csv:3: has all its cells in one column" in result.summary


def test_a_row_that_says_ipmi_gets_no_bmc(tmp_path):
    path = saved(tmp_path, "name,bmc,protocol\na,192.0.2.1,IPMI\nb,192.0.2.2,Redfish\n")
    assert imported(path).addresses == [None, "https://192.0.2.2"]


@pytest.mark.parametrize("protocol", ["IPMI 2.0", "lanplus"])
def test_ipmi_is_known_by_its_other_names(tmp_path, protocol):
    assert imported(saved(tmp_path, f"name,bmc,protocol\na,h,{protocol}\n")).addresses == [None]


def test_a_column_that_becomes_a_label_is_announced(tmp_path):
    text = "name,CPU,Cores,GPU,RAM\na,2 x Xeon 6338,64,A100,256\nb,EPYC 7763,128,4090,512\n"
    result = imported(saved(tmp_path, text))
    assert result.nodes["b"]["labels"] == {"cpu": "EPYC 7763", "gpu": "4090", "ram": "512"}
    assert result.nodes["b"]["resources"] == {"cpu": 128}
    assert "CPU, GPU: holds model names" in result.summary
    assert "RAM: has no unit in its heading" in result.summary


@pytest.mark.parametrize("between", ["|", ";", ",", ", ", " | ", " ", "\n"])
def test_a_cell_of_pairs_gives_a_label_for_each(tmp_path, between):
    cell = between.join(["Type=cp", "example.com/hall = Hall A", "feed=a,b", "token=hunter2"])
    result = imported(saved(tmp_path, written([["name", "Labels"], ["a", cell], ["b", "-"]])))
    labels = {"type": "cp", "example.com/hall": "Hall A", "feed": ["a", "b"]}
    assert [node.get("labels") for node in result.nodes.values()] == [labels, None]


def test_labels_are_named_as_the_manual_says(tmp_path):
    assert imported("hardware.csv").label("rack") == ["r1", "r2"]
    result = imported(saved(tmp_path, "name,Label,Power feed\na,Old one,a1+b1\n"))
    assert result.nodes["a"]["labels"] == {"label": "Old one", "power_feed": ["a1", "b1"]}


def test_equipment_in_a_list_of_servers_is_skipped_unless_its_role_is_asked_for(tmp_path):
    path = saved(tmp_path, "name,role,type\na,router,\nb,ToR switch,\nc,,PDU\nd,Camera server,\n")
    assert list(imported(path).nodes) == ["a", "d"]
    assert "left: PDU x 1, ToR switch x 1" in imported(path).summary
    assert list(imported(path, roles=["pdu"]).nodes) == ["a", "c", "d"]


def test_bmcs_behind_one_proxy_are_not_taken_for_one(tmp_path):
    text = "name,bmc\na,https://p/a/redfish/v1\nb,https://p/b/redfish/v1\nc,https://c/login.html\n"
    assert imported(saved(tmp_path, text)).addresses == [None, None, "https://c"]


def test_a_login_becomes_a_credential_and_no_secret_a_label(tmp_path):
    text = "name,bmc,User,Password,Root password\na,h1,admin,007,hunter2\nb,h2,admin,007,hunter2\n"
    result = imported(saved(tmp_path, text))
    assert result.of("Credential") == {
        "a-admin": {"kind": "Credential", "name": "a-admin", "username": "admin", "password": "007"}
    }
    assert "hunter2" not in f"{result.items}{result.summary}"


def test_one_server_under_two_names_arrives_once_and_stays_held(tmp_path):
    text = "name,bmc,status\na,bmc1,free\nb,https://BMC1/redfish/v1/Systems/1,In use\n"
    result = imported(saved(tmp_path, text))
    assert list(result.nodes) == result.in_maintenance == ["a"]
    assert "b: has the same BMC system as a" in result.summary


def test_invalid_names_are_mended_and_listed_and_valid_ones_kept(tmp_path):
    result = imported(saved(tmp_path, "name,bmc\ndb 1,h1\ndb-1,h2\nGröße,h3\n东京,h4\ndb-1,h5\n"))
    assert list(result.nodes) == ["db-1-2", "db-1", "Grosse", "node", "db-1-3"]
    assert "f.csv:2) is now db-1-2" in result.summary


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.text("a-2 é", max_size=4) | st.text() | st.just("a" * 200), max_size=8))
def test_any_names_become_valid_and_distinct(wanted):
    names = distinct_names(wanted)
    assert len({Node(name=name).name for name in names}) == len(wanted)
    assert set(filter(is_name, wanted)) <= set(names)


def test_labels_can_be_renamed_and_near_twins_are_pointed_out(tmp_path):
    path = saved(tmp_path, "name,Cabinet\na,R1\nb,r1\n")
    result = imported(path, renamed_labels={"cabinet": "rack", "typo": "feed"})
    assert result.label("rack") == ["R1", "r1"]
    assert "R1, r1: these values of rack differ only in case" in result.summary
    assert "typo: no server has this label" in result.summary


def test_the_summary_sends_no_control_codes_to_the_terminal(tmp_path):
    result = imported(saved(tmp_path, "name,rack\x1b[2J password\na\x1b[2J,1\n"))
    assert "\\x1b" in result.summary
    assert "\x1b" not in result.summary


def test_a_workbook_is_read_as_its_owner_sees_it(tmp_path):
    book = book_of([["Name", "Rack", "Tag"], ["a", 7.0], ["b"]])
    book.active["B2"].number_format = "00"
    book.active.merge_cells("B2:B3")
    book.create_sheet("Read me").append(["Ask before editing"])
    for title, state in (("More", "visible"), ("Old", "hidden")):
        sheet = book.create_sheet(title)
        sheet.sheet_state = state
        for row in (["Name"], [title]):
            sheet.append(row)
    result = imported(saved(tmp_path, workbook(book), "f.xlsx"))
    assert (list(result.nodes), result.label("rack")) == (["a", "b", "More"], ["07", "07", None])
    assert "f.xlsx[Old]: is a hidden sheet" in result.summary


def test_a_formula_with_no_saved_result_is_not_taken_for_a_blank(tmp_path):
    data = workbook(book_of([["name", "rack"], ["a", '="r"&1']]))
    assert "cell B2 of sheet 'Sheet' is a formula" in refusal(saved(tmp_path, data, "f.xlsx"))
