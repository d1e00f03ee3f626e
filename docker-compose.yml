# The school shape. Put the model's settings in .env, run `docker compose up`, and open the link that `web` prints.

x-meno: &meno
  build: .
  restart: unless-stopped
  init: true
  environment:
    DATABASE_URL: postgresql://meno@%2Fvar%2Frun%2Fpostgresql/meno
    REDIS_URL: redis://redis:6379/0
    OPENAI_API_KEY:
    OPENAI_BASE_URL:
    MENO_MODEL:
    MENO_ANALYSIS_MODEL:
    MENO_CONTEXT_WINDOW:
    MENO_MODEL_DEADLINE:
    MENO_MODEL_IS_SERIAL:
    MENO_REASONS_UNTAGGED:
    MENO_ALLOWED_HOSTS:
    MENO_IDLE_MINUTES:
    MENO_TIME_ZONE:
    MENO_SITE_URL:
    MENO_MAIL_URL:
    MENO_MAIL_FROM:
  volumes:
    - data:/data
    - postgres-socket:/var/run/postgresql

x-behind-web: &behind-web
  <<: *meno
  healthcheck:
    disable: true
  depends_on:
    web:
      condition: service_healthy  # it has migrated the database

services:
  web:
    <<: *meno
    command: meno serve --web-only --host 0.0.0.0 --port 8000
    ports:
      - ${MENO_PUBLISH:-127.0.0.1:8000}:8000
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy

  replies:
    <<: *behind-web
    command: celery -A tutor worker -Q replies --concurrency 80 --hostname replies@%h

  background:
    <<: *behind-web
    command: celery -A tutor worker -Q background --concurrency 4 --hostname background@%h
    network_mode: service:replies  # the trial model listens on loopback, and both workers call it

  schedule:
    <<: *behind-web
    command: celery -A tutor beat

  flower:
    <<: *behind-web
    command: celery -A tutor flower --port=5555

  # It has no network, so it needs no password: only containers that mount its socket can reach it.
  postgres:
    image: postgres:17
    restart: unless-stopped
    network_mode: none
    environment:
      POSTGRES_USER: meno
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes:
      - postgres:/var/lib/postgresql/data
      - postgres-socket:/var/run/postgresql
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username meno
      interval: 3s
      retries: 30

  # Jobs are rows in the database, so Redis keeps nothing.
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]
    healthcheck:
      test: redis-cli ping
      interval: 3s
      retries: 30

volumes:
  data:
  postgres:
  postgres-socket:
