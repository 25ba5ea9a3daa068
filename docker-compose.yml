# See docs/deployment.md. Settings come from a file named .env beside this one.
x-touchmove: &touchmove
  build: .
  restart: unless-stopped
  volumes:
    - data:/data # The secret key, and player lists on their way to a worker.
  environment:
    DATABASE_URL: postgres://touchmove:${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}@postgres/touchmove
    REDIS_URL: redis://redis/0
    ALLOWED_HOSTS: ${ALLOWED_HOSTS:-}
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-touchmove@localhost}
    TOUCHMOVE_HTTPS: ${TOUCHMOVE_HTTPS:-false}
    TRUSTED_PROXIES: ${TRUSTED_PROXIES:-0}
  depends_on:
    web: # It migrates the database.
      condition: service_healthy

services:
  web:
    <<: *touchmove
    command: [serve, --host, 0.0.0.0]
    ports:
      - ${PUBLISHED_AT:-127.0.0.1:8000}:8000
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy
    healthcheck:
      test: [CMD, python, -c, "import http.client as h; c = h.HTTPConnection('localhost:8000'); c.request('GET', '/about/'); assert c.getresponse().status < 400"]
      interval: 10s
      start_period: 60s
  worker:
    <<: *touchmove
    command: [worker, --queues, quick]
  long-worker:
    <<: *touchmove
    command: [worker, --queues, long, --concurrency, "1"]
  beat:
    <<: *touchmove
    command: [beat]
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: touchmove
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, localhost, --username, touchmove]
      interval: 5s
  redis:
    image: redis:7
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  postgres:
