# Adds 48 simulated servers:
#   docker compose -f compose.yaml -f compose.simulator.yaml up --detach --wait
#   docker compose -f compose.yaml -f compose.simulator.yaml exec api rackspread apply -f /simulator/fleet.yaml
services:
  simulator:
    build:
      context: ..
      dockerfile: compose/Dockerfile
    command: [simulate, --nodes, "48", --port, "9000", --inventory, /simulator/fleet.yaml]
    init: true
    environment:
      # Its CA file goes here, where the workers can read it.
      TMPDIR: /simulator
    volumes: ["simulator:/simulator"]
    healthcheck:
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/9000"]
      interval: 5s

  api:
    volumes: ["simulator:/simulator:ro"]

  # Simulated BMCs listen only on loopback, so the workers join their network.
  worker-1: &worker
    network_mode: service:simulator
    volumes: ["simulator:/simulator:ro"]

  worker-2: *worker

volumes:
  simulator:
