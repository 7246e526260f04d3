image:
  # Where you pushed the image of deploy/build-image. Required.
  repository: ""
  # Default: the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  # Names of Secrets.
  pullSecrets: []

# The files to serve. Pods only read them, and they must not change meanwhile.
source:
  # Give one of these three: the name of a PersistentVolumeClaim, any other kind of volume, such as
  # {nfs: {server: backups, path: /daily}}, or s3.url.
  existingClaim: ""
  volume: {}
  s3:
    # As s3://bucket/prefix. Each pod fetches what it reads.
    url: ""
    region: ""
    # For a store other than AWS, as https://host:port.
    endpoint: ""
    # A Secret with AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY. Without one, see serviceAccount.
    existingSecret: ""
    # A Secret whose key "ca.crt" verifies the endpoint.
    caSecret: ""
  # The data directory, backup or repository. This and walPath are relative to the volume's root,
  # or to s3.url.
  path: .
  # A WAL archive to replay, and at most one point to stop at.
  walPath: ""
  untilTime: ""
  untilLsn: ""
  # Take up new WAL and newer backups as they arrive. On a cluster, a repository that still grows
  # needs this, or else a point to stop at and a backup.
  follow: false
  # A repository's stanza or server, if it has several, and one of its backups.
  stanza: ""
  backup: ""
  # A Secret whose key "passphrase" opens an encrypted pgBackRest repository.
  passphraseSecret: ""
  # From each tablespace's old location to its path.
  tablespaces: {}
  approximateCollations: false

# The pods' identity, for credentials that a cloud gives to a service account.
serviceAccount:
  # One of yours. With annotations, the chart makes it, and its name defaults to NAME.
  name: ""
  annotations: {}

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
  # Room for fetched files, spilled and exchanged rows, and replayed WAL. At nine tenths of it, a
  # query that needs more fails with 53100.
  tempSizeLimit: 20Gi
  # Any kind of volume for those files, in place of an emptyDir. The pod's user must be able to write.
  cacheVolume: {}
  # Default: tempSizeLimit for an S3 source without a cacheVolume, and else none.
  ephemeralStorageRequest: ""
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
  # Scales between replicas and maxReplicas. It needs a metrics server.
  autoscaling:
    enabled: false
    maxReplicas: 8
    targetCPUUtilizationPercentage: 70
  disruptionBudget:
    enabled: true
    maxUnavailable: 1
  resources:
    requests: {cpu: 1, memory: 4Gi}
    limits: {cpu: 2, memory: 4Gi}
  tempSizeLimit: 20Gi
  cacheVolume: {}
  ephemeralStorageRequest: ""
  extraArgs: []
  extraEnv: []
  podAnnotations: {}
  podLabels: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  topologySpreadConstraints: []

# Nodes reach only each other, DNS and an S3 source. The lists hold NetworkPolicy peers; an empty one admits nobody.
networkPolicy:
  enabled: true
  # Who may send SQL. Default: the pods of the same namespace.
  clientsFrom:
    - podSelector: {}
  # Who may read /metrics.
  metricsFrom: []
  # Egress rules for S3 and its credentials. Default: any address, on port 443 and the endpoint's.
  sourceEgress: []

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
