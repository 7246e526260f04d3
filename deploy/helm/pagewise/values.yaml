image:
  # Where you pushed the image of deploy/build-image. Required.
  repository: ""
  # Default: the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  # Names of Secrets.
  pullSecrets: []

# The files to serve. Every pod mounts them read-only, and they must not change meanwhile.
source:
  # Give one of these two: the name of a PersistentVolumeClaim, or any other kind of volume,
  # such as {nfs: {server: backups, path: /daily}}.
  existingClaim: ""
  volume: {}
  # The data directory or base backup. This and the other paths are relative to the volume's root.
  path: .
  # A WAL archive to replay, and at most one point to stop at.
  walPath: ""
  untilTime: ""
  untilLsn: ""
  # From each tablespace's old location to its path.
  tablespaces: {}
  approximateCollations: false

# By default the source's own roles log in, with their SCRAM passwords. Give one of these two for
# a login that reads everything.
login:
  # The chart generates this user's password, and keeps it in the Secret NAME-login.
  user: ""
  # A Secret whose key "login" holds user:password.
  existingSecret: ""

tls:
  # Between clients and the coordinator.
  client:
    enabled: true
    # A Secret with tls.crt and tls.key. Default: a generated one.
    existingSecret: ""
  # Among the nodes, where it is always on. Any certificate of its authority admits a node.
  cluster:
    # A Secret with tls.crt, tls.key and ca.crt. Default: a generated one.
    existingSecret: ""

service:
  type: ClusterIP
  port: 5444
  annotations: {}

coordinator:
  # How long open transactions may go on when the pod is stopped.
  drainTimeoutSeconds: 20
  # A node has a thread for each CPU of its limit, and half of its memory for queries and the cache.
  resources:
    requests: {cpu: 1, memory: 4Gi}
    limits: {cpu: 2, memory: 4Gi}
  # Room for spilled rows, replayed WAL and unpacked backups. A pod that needs more is evicted.
  tempSizeLimit: 20Gi
  # Further flags of "pagewise serve", such as [--cache, 1GB].
  extraArgs: []
  extraEnv: []
  podAnnotations: {}
  podLabels: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  topologySpreadConstraints: []

# Settings with the same names mean the same as the coordinator's.
executors:
  # With 0, the coordinator runs as a single process.
  replicas: 2
  disruptionBudget:
    enabled: true
    maxUnavailable: 1
  resources:
    requests: {cpu: 1, memory: 4Gi}
    limits: {cpu: 2, memory: 4Gi}
  tempSizeLimit: 20Gi
  extraArgs: []
  extraEnv: []
  podAnnotations: {}
  podLabels: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  topologySpreadConstraints: []

# Nodes reach only each other and DNS. The lists hold NetworkPolicy peers; an empty one admits nobody.
networkPolicy:
  enabled: true
  # Who may send SQL. Default: the pods of the same namespace.
  clientsFrom:
    - podSelector: {}
  # Who may read /metrics.
  metricsFrom: []

# The user must be able to read the files, which usually means being their owner. Avoid fsGroup,
# with which some volume drivers change the files' group and mode.
podSecurityContext:
  runAsUser: 999
  runAsGroup: 999
  runAsNonRoot: true
  seccompProfile:
    type: RuntimeDefault

securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop: [ALL]

# NAME, which starts every object's name. Default: RELEASE-pagewise, or RELEASE if that has "pagewise" in it.
fullnameOverride: ""
clusterDomain: cluster.local
