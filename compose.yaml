# Two web processes behind nginx. Put COUNTERSIGN_SECRET, POSTGRES_PASSWORD and APP_URL in .env.
x-web: &web
  build: .
  restart: unless-stopped
  stop_grace_period: 3m
  env_file: .env
  environment:
    DATABASE_URL: postgres://countersign:${POSTGRES_PASSWORD:?}@postgres/countersign
    REDIS_URL: redis://redis
    TRUSTED_PROXIES: ${TRUSTED_PROXIES:-1}
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  web-1: *web
  web-2: *web

  nginx:
    image: nginx:stable
    restart: unless-stopped
    ports: ["127.0.0.1:3000:80"]
    volumes: ["./deploy/nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    depends_on: [web-1, web-2]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: countersign
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U countersign
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    command: redis-server --save ""

volumes:
  postgres:
