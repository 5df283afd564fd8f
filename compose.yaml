# A public server with HTTPS. See docs/public-server.md.
name: scorekeeper

services:
  app:
    build: .
    restart: unless-stopped
    init: true
    cap_drop: [ALL]
    environment:
      SCOREKEEPER_PUBLIC_URL: https://${DOMAIN:?put your domain name in .env}
      SCOREKEEPER_PROXIES: "1"
      SCOREKEEPER_START_PASSWORD: ${START_PASSWORD?put one in .env, or an empty one to let anyone start nights}
    volumes:
      - data:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    depends_on: [app]
    environment:
      DOMAIN: ${DOMAIN:-}
    # IPv4 only: Docker would relay IPv6 from an address of its own, and those visitors would share one rate limit.
    ports:
      - 0.0.0.0:80:80
      - 0.0.0.0:443:443
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  certificates:
