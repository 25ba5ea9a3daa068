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
    HSTS_SUBDOMAINS: ${HSTS_SUBDOMAINS:-true}
    LOG_LEVEL: ${LOG_LEVEL:-info}
    SITE_URL: ${SITE_URL:-}
    SECRET_KEY: ${SECRET_KEY:-}
    FIDE_LIST_URL: ${FIDE_LIST_URL:-https://ratings.fide.com/download/players_list.zip}
    WEB_CONCURRENCY: ${WEB_CONCURRENCY:-2}
    ACCOUNT_STORAGE_MB: ${ACCOUNT_STORAGE_MB:-250}
  depends_on:
    web: # It migrates the database.
      condition: service_healthy

x-probe: &probe >-
  import http.client, sys;
  web = http.client.HTTPConnection(sys.argv[1], timeout=10);
  web.request("GET", sys.argv[2]);
  answer = web.getresponse();
  print(answer.read().decode());
  sys.exit(answer.status != 200)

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
    healthcheck: # Not the workers: they wait for this check before they start.
      test: [CMD, python, -c, *probe, "localhost:8000", "/health/?only=database"]
      interval: 10s
      start_period: 60s
  worker:
    <<: *touchmove
    command: [worker, --queues, quick, --concurrency, "4"]
    healthcheck:
      test: [CMD, python, -c, *probe, "web:8000", "/health/?only=quick_worker"]
      start_period: 60s
  long-worker:
    <<: *touchmove
    command: [worker, --queues, long, --concurrency, "3"]
    healthcheck:
      test: [CMD, python, -c, *probe, "web:8000", "/health/?only=long_worker"]
      start_period: 60s
  beat:
    <<: *touchmove
    command: [beat]
    healthcheck: # The workers show life only in answer to beat.
      test: [CMD, python, -c, *probe, "web:8000", /health/]
      start_period: 60s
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
