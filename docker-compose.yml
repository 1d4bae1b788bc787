# cp .env.example .env, fill it in, then: docker compose up --build --detach --scale worker=3
# See docs/operations.md.
name: rerail

x-rerail: &rerail
  build: .
  init: true
  user: ${RERAIL_USER:-1000:1000}
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file:
    - {path: projects.env, required: false} # each ${NAME} that the projects mention
  environment: &environment
    RERAIL_DATABASE_URL: postgresql://rerail_service:${RERAIL_DATABASE_PASSWORD:?set it in .env}@postgres:5432/warehouse
    RERAIL_REDIS_URL: redis://:${RERAIL_REDIS_PASSWORD:?set it in .env}@redis:6379/0
    RERAIL_PROJECTS_DIR: /projects
    RERAIL_LOG_FORMAT: ${RERAIL_LOG_FORMAT:-text}
  volumes:
    - type: bind
      source: ${RERAIL_PROJECTS:?set it in .env}
      target: /projects

x-service: &service
  <<: *rerail
  restart: unless-stopped
  depends_on:
    apply: {condition: service_completed_successfully}

x-health: &health
  interval: 15s
  timeout: 15s
  start_period: 30s

services:
  postgres:
    image: postgres:18
    restart: unless-stopped
    command: [postgres, -c, max_connections=200]
    shm_size: 1gb # parallel queries share their memory there
    stop_grace_period: 1m
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
      RERAIL_DATABASE_PASSWORD: ${RERAIL_DATABASE_PASSWORD:?set it in .env}
    configs:
      - {source: role, target: /docker-entrypoint-initdb.d/role.sql}
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      # By TCP, which stays closed until the role has been made.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, postgres]
      interval: 5s
      start_period: 1m

  redis:
    image: redis:8
    restart: unless-stopped
    # Only Redis has a queued request until a coordinator takes it, so it keeps a log.
    command: [redis-server, --appendonly, "yes", --requirepass, "${RERAIL_REDIS_PASSWORD:?set it in .env}"]
    environment:
      REDISCLI_AUTH: ${RERAIL_REDIS_PASSWORD:?set it in .env}
    volumes: ["redis:/data"]
    healthcheck:
      test: [CMD, redis-cli, -e, ping]
      interval: 5s
      start_period: 1m

  apply:
    <<: *rerail
    command: [apply]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}

  coordinator:
    <<: *service
    command: [coordinator]
    stop_grace_period: 30s
    healthcheck:
      <<: *health
      test: [CMD, rerail, health, coordinator]

  worker:
    <<: *service
    command: [worker, --concurrency, "4"]
    stop_grace_period: 10m # for the steps in hand; after that another worker starts them again
    healthcheck:
      <<: *health
      test: [CMD, rerail, health, worker]

  serve:
    <<: *service
    command: [serve, --host, 0.0.0.0]
    environment:
      <<: *environment
      RERAIL_TOKEN: ${RERAIL_TOKEN:?set it in .env}
      RERAIL_TRUSTED_PROXIES: ${RERAIL_TRUSTED_PROXIES:-}
    ports: ["127.0.0.1:8420:8420"] # it speaks plain HTTP: for other machines, add a proxy with TLS
    healthcheck:
      <<: *health
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8420/healthz')"]

configs:
  role:
    # CREATEDB is only for data strategies with `database: new`.
    content: |
      \getenv password RERAIL_DATABASE_PASSWORD
      create role rerail_service login createdb password :'password';
      create database warehouse owner rerail_service;

volumes:
  postgres:
  redis:
