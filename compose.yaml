# Two nodes on PostgreSQL. Put POSTGRES_PASSWORD=... (letters and digits) in a .env file, then: docker compose up -d
services:
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: pokerdoor
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put it in a .env file}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, pokerdoor]
      interval: 2s
      retries: 30

  east: &node
    build: .
    # on-failure wouldn't come back after a reboot. /SHUTDOWN restarts a node; `docker compose stop` keeps it down.
    restart: unless-stopped
    hostname: east
    environment:
      POKERDOOR_DATABASE: postgresql://pokerdoor:${POSTGRES_PASSWORD}@database/pokerdoor
    volumes:
      - state:/state # shared, so that both have the same settings and SSH host keys
    depends_on: # Only `up` heeds this. After a reboot, the node itself waits for the database.
      database: {condition: service_healthy}
    ports: ["8023:8023", "2323:2323", "2222:2222"]

  west:
    <<: *node
    hostname: west
    ports: ["8024:8023", "2324:2323", "2223:2222"]

volumes:
  database:
  state:
