# docs/operating.md explains this file. More scoring: docker compose up -d --scale scoring=4
name: flagdesk

x-flagdesk: &flagdesk
  build: .
  init: true
  restart: unless-stopped
  volumes: ["home:/data"]
  environment:
    DATABASE_URL: postgresql://flagdesk@postgres:5432/flagdesk
    PGPASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in a file named .env}
    REDIS_URL: redis://redis:6379
    FLAGDESK_PUBLIC_URL: ${FLAGDESK_PUBLIC_URL:-}
    FLAGDESK_METRICS_TOKEN: ${FLAGDESK_METRICS_TOKEN:-}
    FLAGDESK_WEBHOOK_ALLOW: ${FLAGDESK_WEBHOOK_ALLOW:-}
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

x-patience: &patience {interval: 30s, timeout: 15s, start_period: 60s}

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    volumes: ["postgres:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: flagdesk
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in a file named .env}
    command: [postgres, -c, max_connections=300]
    shm_size: 256mb
    healthcheck: {test: [CMD, pg_isready, -h, 127.0.0.1, -U, flagdesk], interval: 5s, retries: 20}

  # Redis only wakes workers, so it keeps nothing on disk.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck: {test: [CMD, redis-cli, ping], interval: 5s}

  migrate:
    <<: *flagdesk
    command: [migrate]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *flagdesk
    command: [web, --bind, "0.0.0.0:8000"]
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      <<: *patience
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/ready')"]

  scoring:
    <<: *flagdesk
    command: [worker, scoring]
    healthcheck: {<<: *patience, test: [CMD, flagdesk, worker, --check, scoring]}

  general:
    <<: *flagdesk
    command: [worker, general]
    healthcheck: {<<: *patience, test: [CMD, flagdesk, worker, --check, general]}

  webhooks:
    <<: *flagdesk
    command: [worker, webhooks]
    healthcheck: {<<: *patience, test: [CMD, flagdesk, worker, --check, webhooks]}

  training:
    <<: *flagdesk
    command: [worker, training]
    healthcheck: {<<: *patience, test: [CMD, flagdesk, worker, --check, training]}

volumes:
  home:
  postgres:
