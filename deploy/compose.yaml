# A coordinator and two executors on the bundled sample. The password is "pagewise".
#
#   deploy/build-image
#   docker compose -f deploy/compose.yaml up --wait
#   psql -h 127.0.0.1 -p 5444 -U pagewise postgres
name: pagewise

x-node: &node
  image: ${PAGEWISE_IMAGE:-pagewise:0.1.0}
  pull_policy: never
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  read_only: true
  # Compression libraries unpack their native code here.
  tmpfs: ["/tmp:exec,mode=1777"]
  mem_limit: 2g
  entrypoint: [sh, -ec]
  volumes: ["data:/data:ro"]
  depends_on:
    setup:
      condition: service_completed_successfully
  healthcheck:
    test:
      - CMD
      - bash
      - -c
      - exec 3<>/dev/tcp/$$HOSTNAME/8080 && printf 'GET /readyz HTTP/1.0\r\n\r\n' >&3 && grep -q ' 200 ' <&3
    interval: 2s
    start_period: 2m

services:
  # Unpacks the sample, and makes the login and the one certificate that all nodes share.
  setup:
    <<: *node
    volumes: ["data:/data"]
    depends_on: {}
    healthcheck:
      disable: true
    environment:
      PASSWORD: ${PAGEWISE_PASSWORD:-pagewise}
    command:
      - |
        [ -f /data/sample/SAMPLE ] || pagewise demo --dir /data/sample >/dev/null
        umask 077
        printf 'pagewise:%s\n' "$$PASSWORD" >/data/login
        [ -f /data/node.crt ] || openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes \
          -subj /CN=pagewise -days 3650 -keyout /data/node.key -out /data/node.crt

  coordinator:
    <<: *node
    ports: ["127.0.0.1:${PAGEWISE_PORT:-5444}:5444"]
    stop_grace_period: 30s
    command:
      - >-
        exec pagewise serve -D /data/sample --host 0.0.0.0 --no-tls --password-file /data/login
        --http-port 8080 --peers executor:47500 --cluster-host $$HOSTNAME --cluster-port 47500
        --cluster-tls-cert /data/node.crt --cluster-tls-key /data/node.key --cluster-tls-ca /data/node.crt

  executor:
    <<: *node
    deploy:
      replicas: 2
    command:
      - >-
        exec pagewise executor -D /data/sample
        --http-port 8080 --peers coordinator:47500,executor:47500 --cluster-host $$HOSTNAME --cluster-port 47500
        --cluster-tls-cert /data/node.crt --cluster-tls-key /data/node.key --cluster-tls-ca /data/node.crt

volumes:
  data:
