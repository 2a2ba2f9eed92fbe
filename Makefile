# Each target sets up what it needs in .venv. PYTHON=... chooses the interpreter for a new .venv,
# and ARGS=... is passed on to the target's program.

BIN := .venv/bin
RUNTIME := .venv/.runtime-installed
DEV := .venv/.dev-installed
INSTALL := $(BIN)/python -m pip install -qq --disable-pip-version-check --prefer-binary \
	-c constraints.txt

# Tests start hundreds of processes, and each would compile the whole package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help demo test integration lint format bench chaos conformance constraints venv servers \
	browser promtool ipmi clusters guests demo-boot
.NOTPARALLEL:

help:
	@echo "make demo         place, boot and reboot machines on a simulated fleet"
	@echo "make demo-boot    boot two QEMU guests through iPXE, and roll out a changed profile"
	@echo "make test         run the tests, on private PostgreSQL and RabbitMQ servers"
	@echo "make integration  run the slow tests, with outside programs and earlier releases"
	@echo "make lint         check style, types and which package imports which"
	@echo "make format       fix what can be fixed of the style"
	@echo "make bench        measure Rackspread beside Ironic, Nova and kube-scheduler"
	@echo "make chaos        run mixed operations under random faults, then check the fleet"
	@echo "make conformance  run DMTF's PowerControl checks, and sync from a real NetBox"
	@echo "make constraints  pin the dependencies again; ARGS=--upgrade takes the newest"

demo: $(RUNTIME)
	@$(BIN)/rackspread demo $(ARGS)

demo-boot: $(RUNTIME)
	@sh scripts/install-guests.sh
	@$(BIN)/python examples/boot/watch.py .venv/guests/image

test: servers $(DEV)
	$(BIN)/pytest -n 2 --dist loadgroup -m "not integration" $(ARGS)

integration: servers browser promtool ipmi clusters guests $(DEV)
	$(BIN)/pytest -n 2 --dist loadgroup -m integration $(ARGS)

lint: $(DEV)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/basedpyright
	$(BIN)/lint-imports

format: $(DEV)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

bench: servers $(DEV)
	@$(INSTALL) -e ".[bench]"
	$(BIN)/python benchmarks/run.py $(ARGS)

chaos: servers $(DEV)
	$(BIN)/python tests/chaos/run.py $(ARGS)

conformance: servers $(DEV)
	@$(INSTALL) -e ".[conformance]"
	$(BIN)/python tests/conformance/power_control.py
	PYTHONPATH=tests $(BIN)/python -P tests/conformance/netbox_sync.py $(ARGS)

constraints: venv
	@sh scripts/pin-dependencies.sh $(ARGS)

venv:
	@PYTHON="$(PYTHON)" sh scripts/create-venv.sh

servers: venv
	@sh scripts/install-servers.sh

browser: venv
	@sh scripts/install-browser.sh

clusters: $(DEV)
	@PYTHONPATH=tests $(BIN)/python -P -m support.install

guests: venv
	@sh scripts/install-guests.sh cloud-init

promtool:
	@sh scripts/install-promtool.sh

ipmi:
	@sh scripts/install-ipmi.sh

$(RUNTIME): pyproject.toml constraints.txt | venv
	@echo "Installing Rackspread into .venv ..."
	@$(INSTALL) -e .
	@touch $@

$(DEV): pyproject.toml constraints.txt | venv
	@echo "Installing Rackspread and its development tools into .venv ..."
	@$(INSTALL) -e ".[dev]"
	@touch $@ $(RUNTIME)
