# PostgreSQL, RabbitMQ, the API, two workers and Flower. See docs/reference/deployment.md.
# There are no default secrets: run ./make-secrets.sh first.
name: rackspread

x-rackspread: &rackspread
  build:
    context: ..
    dockerfile: compose/Dockerfile
  restart: unless-stopped
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s
  environment:
    RACKSPREAD_DATABASE_URL: postgresql://rackspread:${POSTGRES_PASSWORD:?run make-secrets.sh}@postgres:5432/rackspread
    RACKSPREAD_BROKER_URL: &broker amqp://rackspread:${RABBITMQ_PASSWORD:?run make-secrets.sh}@rabbitmq:5672//
    RACKSPREAD_ADMIN_TOKEN: ${RACKSPREAD_ADMIN_TOKEN:?run make-secrets.sh}
    RACKSPREAD_SECRET_KEY: ${RACKSPREAD_SECRET_KEY:?run make-secrets.sh}
    RACKSPREAD_LOG_FORMAT: json
  depends_on:
    postgres: {condition: service_healthy}
    rabbitmq: {condition: service_healthy}

x-check: &check
  interval: 10s
  timeout: 10s
  retries: 5
  start_period: 30s

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: rackspread
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run make-secrets.sh}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      <<: *check
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, rackspread]

  rabbitmq:
    image: rabbitmq:4.2
    # Its data is filed under its host name, which must therefore not change.
    hostname: rabbitmq
    restart: unless-stopped
    environment:
      RABBITMQ_DEFAULT_USER: rackspread
      RABBITMQ_DEFAULT_PASS: ${RABBITMQ_PASSWORD:?run make-secrets.sh}
    volumes: ["rabbitmq:/var/lib/rabbitmq"]
    healthcheck:
      <<: *check
      # Not rabbitmq-diagnostics: run as root before the server, it leaves a cookie file that
      # the server cannot read.
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/5672"]

  api:
    <<: *rackspread
    command: [serve, --no-worker, --host, 0.0.0.0, --port, "8480"]
    ports: ["127.0.0.1:8480:8480"]
    healthcheck:
      <<: *check
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen("http://127.0.0.1:8480/readyz")

  worker-1: &worker
    <<: *rackspread
    command: [worker]
    healthcheck:
      <<: *check
      test: [CMD, rackspread, worker, --check]

  worker-2: *worker

  flower:
    <<: *rackspread
    command: [flower, --host, 0.0.0.0, --port, "5555"]
    ports: ["127.0.0.1:5555:5555"]
    environment:
      RACKSPREAD_BROKER_URL: *broker
      RACKSPREAD_FLOWER_PASSWORD: ${RACKSPREAD_FLOWER_PASSWORD:?run make-secrets.sh}
    healthcheck:
      <<: *check
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen("http://127.0.0.1:5555/healthcheck")

volumes:
  postgres:
  rabbitmq:
