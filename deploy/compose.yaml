# A club's site: HTTPS, two web processes, two workers and beat. See docs/hosting.md.
# This file has never been run on a container engine. The same processes are tested without containers.
name: eia

x-site: &site
  build: {context: .., dockerfile: deploy/Dockerfile}
  restart: unless-stopped
  volumes: [data:/data] # every process must have the same keys
  environment:
    DATABASE_URL: postgres://eia:${POSTGRES_PASSWORD:?Choose one of letters and digits}@postgres/eia
    REDIS_URL: redis://redis
    EIA_PUBLIC_URL: https://${EIA_DOMAIN:?Name the site, such as eia.example.org}
    EIA_TRUSTED_PROXY: "*" # only the proxy can reach the web processes
    EMAIL_URL: ${EMAIL_URL:-}
    EIA_MAIL_FROM: ${EIA_MAIL_FROM:-eia@${EIA_DOMAIN}}
  depends_on:
    postgres: {condition: service_healthy}

services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment: {EIA_DOMAIN: "${EIA_DOMAIN}"}
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]
  web:
    <<: *site
    command: eia serve --host 0.0.0.0
    deploy: {replicas: 2}
  worker:
    <<: *site
    command: celery -A eia_campaign.celery worker --concurrency 2 --without-gossip --without-mingle
    deploy: {replicas: 2}
  beat:
    <<: *site
    command: celery -A eia_campaign.celery beat
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment: {POSTGRES_USER: eia, POSTGRES_PASSWORD: "${POSTGRES_PASSWORD}"}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck: {test: pg_isready --host 127.0.0.1 --username eia, interval: 5s}
  redis:
    image: redis:7
    restart: unless-stopped
    command: redis-server --save "" # it holds nothing worth keeping

volumes: {data: {}, database: {}, certificates: {}}
