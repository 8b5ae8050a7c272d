# Countup on PostgreSQL, for an HTTPS proxy on the same machine. See docs/hosting.md.
services:
  countup:
    build: .
    command: [serve, --no-browser, --workers, "2"]
    environment:
      DATABASE_URL: postgresql://countup:${POSTGRES_PASSWORD:?set it in .env}@database/countup
      COUNTUP_PUBLIC_URL: ${COUNTUP_PUBLIC_URL:?set it in .env}
      COUNTUP_HTTPS_ONLY: "1"
      # The proxy arrives from the gateway of Docker's own network, and the port is closed to all else.
      COUNTUP_PROXIES: 172.16.0.0/12,192.168.0.0/16
    ports: ["127.0.0.1:8610:8610"]
    volumes: ["data:/data"]
    depends_on:
      database: {condition: service_healthy}
    restart: unless-stopped

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: countup
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, countup]
      interval: 5s
    restart: unless-stopped

volumes:
  data:
  database:
