# Neo4j with Browser, and Collabcast. Put the secrets in a `.env` file first: see docs/operations.md.
services:
  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    # The image's own NEO4J_AUTH splits at "/", so the password is set here, where it may hold any character.
    entrypoint: [tini, -g, --, bash, -ec]
    command:
      - |
        su-exec neo4j:neo4j neo4j-admin dbms set-initial-password -- "$$FIRST_PASSWORD"
        exec /startup/docker-entrypoint.sh neo4j
    environment:
      FIRST_PASSWORD: ${COLLABCAST_NEO4J_PASSWORD:?set it in .env, 8 characters or more}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_memory_heap_initial__size: 256m
      NEO4J_server_memory_heap_max__size: ${NEO4J_HEAP:-512m}
      NEO4J_server_memory_pagecache_size: ${NEO4J_PAGE_CACHE:-128m}
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - neo4j:/data
    healthcheck:
      test: [CMD, wget, --quiet, --output-document=/dev/null, "http://127.0.0.1:7474"]
      interval: 5s
      timeout: 5s
      start_period: 2m

  api:
    build: .
    restart: unless-stopped
    stop_grace_period: 20s
    depends_on:
      neo4j:
        condition: service_healthy
    # Every setting in .env reaches the service, but for where it keeps its data and finds Neo4j.
    env_file:
      - path: .env
        required: false
    environment:
      COLLABCAST_HOME: /data
      COLLABCAST_NEO4J_USER: neo4j
      COLLABCAST_NEO4J_URI: bolt://neo4j:7687
      COLLABCAST_NEO4J_PASSWORD: ${COLLABCAST_NEO4J_PASSWORD:?set it in .env, 8 characters or more}
      COLLABCAST_WRITE_KEYS: ${COLLABCAST_WRITE_KEYS:?set it in .env, 16 characters or more}
      COLLABCAST_READ_KEYS: ${COLLABCAST_READ_KEYS:-}
      COLLABCAST_CORS_ORIGINS: ${COLLABCAST_CORS_ORIGINS:-}
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - collabcast:/data

volumes:
  neo4j:
  collabcast:
