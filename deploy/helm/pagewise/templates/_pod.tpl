{{/*
The pod of either kind of node. It takes the chart's context as "root", and:
  component     coordinator or executor
  settings      that component's values
  args          the command and its own flags
  ports         its own ports, by name
  certificates  the TLS Secrets that it needs, by the name of their folder
  login         the Secret with the login, if any
  graceSeconds  how long it may take to stop
*/}}
{{- define "pagewise.pod" -}}
{{- $values := .root.Values -}}
{{- $ports := merge (dict "http" 8080) .ports -}}
{{- if $values.executors.replicas }}{{ $ports = merge $ports (dict "discovery" 47500 "messages" 47100 "flight" 47600) }}{{ end -}}
{{- $s3 := $values.source.s3 | default dict -}}
{{- $resources := .settings.resources -}}
{{- with .settings.ephemeralStorageRequest | default (and $s3.url (not .settings.cacheVolume) .settings.tempSizeLimit) -}}
{{- $resources = merge (deepCopy ($resources | default dict)) (dict "requests" (dict "ephemeral-storage" .)) -}}
{{- end -}}
metadata:
  labels:
    {{- include "pagewise.labels" .root | nindent 4 }}
    app.kubernetes.io/component: {{ .component }}
    {{- with .settings.podLabels }}{{ toYaml . | nindent 4 }}{{ end }}
  {{- with .settings.podAnnotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- with include "pagewise.serviceAccount" .root }}
  serviceAccountName: {{ quote . }}
  {{- end }}
  automountServiceAccountToken: false
  enableServiceLinks: false
  terminationGracePeriodSeconds: {{ .graceSeconds }}
  securityContext: {{- toYaml $values.podSecurityContext | nindent 4 }}
  {{- with $values.image.pullSecrets }}
  imagePullSecrets:
    {{- range . }}
    - name: {{ quote . }}
    {{- end }}
  {{- end }}
  {{- range $key, $value := pick .settings "nodeSelector" "tolerations" "affinity" "topologySpreadConstraints" }}
  {{- with $value }}
  {{ $key }}: {{- toYaml . | nindent 4 }}
  {{- end }}
  {{- end }}
  {{- if .certificates }}
  initContainers:
    # Pagewise reads keys in PKCS #8, while Helm and by default cert-manager write PKCS #1.
    - name: convert-keys
      image: {{ include "pagewise.image" .root | quote }}
      imagePullPolicy: {{ $values.image.pullPolicy }}
      command:
        - sh
        - -ec
        - |
          cd /secrets
          for name in *; do
            mkdir -p /tls/$name
            for file in $name/*.crt; do cat $file >/tls/$file; done
            openssl pkcs8 -topk8 -nocrypt -in $name/tls.key -out /tls/$name/tls.key
          done
      securityContext: {{- toYaml $values.securityContext | nindent 8 }}
      resources: {{- toYaml .settings.resources | nindent 8 }}
      volumeMounts:
        - {name: tls, mountPath: /tls}
        {{- range $name, $_ := .certificates }}
        - {name: {{ $name }}-tls, mountPath: /secrets/{{ $name }}, readOnly: true}
        {{- end }}
  {{- end }}
  containers:
    - name: pagewise
      image: {{ include "pagewise.image" .root | quote }}
      imagePullPolicy: {{ $values.image.pullPolicy }}
      args:
        {{- toYaml .args | nindent 8 }}
        - --http-port=8080
        {{- include "pagewise.sourceArgs" $values.source | nindent 8 }}
        {{- if $values.executors.replicas }}
        - --peers={{ include "pagewise.name" .root }}-discovery.{{ .root.Release.Namespace }}.svc.{{ $values.clusterDomain }}:47500
        - --cluster-host=$(POD_IP)
        - --cluster-port=47500
        - --cluster-message-port=47100
        - --cluster-tls-cert=/tls/cluster/tls.crt
        - --cluster-tls-key=/tls/cluster/tls.key
        - --cluster-tls-ca=/tls/cluster/ca.crt
        {{- end }}
        {{- if and .settings.tempSizeLimit (not (contains "--temp-limit" (toString .settings.extraArgs))) }}
        - --temp-limit={{ include "pagewise.tempLimit" .settings.tempSizeLimit }}
        {{- end }}
        {{- range .settings.extraArgs }}
        {{- /* Helm reads every number of a file as a float, which prints as 1e+06. */}}
        - {{ kindIs "float64" . | ternary (int64 .) . | quote }}
        {{- end }}
      env:
        - name: POD_IP
          valueFrom: {fieldRef: {fieldPath: status.podIP}}
        {{- with $s3.region }}
        - {name: AWS_REGION, value: {{ quote . }}}
        {{- end }}
        {{- with $s3.endpoint }}
        - {name: AWS_ENDPOINT_URL, value: {{ quote . }}}
        {{- end }}
        {{- if $s3.caSecret }}
        - {name: AWS_CA_BUNDLE, value: /s3/ca.crt}
        {{- end }}
        {{- with $values.source.passphraseSecret }}
        - name: PGBACKREST_REPO1_CIPHER_PASS
          valueFrom: {secretKeyRef: {name: {{ quote . }}, key: passphrase}}
        {{- end }}
        {{- with .settings.extraEnv }}{{ toYaml . | nindent 8 }}{{ end }}
      {{- with $s3.existingSecret }}
      envFrom:
        - secretRef: {name: {{ quote . }}}
      {{- end }}
      ports:
        {{- range $name, $port := $ports }}
        - {name: {{ $name }}, containerPort: {{ $port }}}
        {{- end }}
      # A node is live, though not ready, while it replays WAL, so no probe limits how long that takes.
      startupProbe:
        httpGet: {path: /livez, port: http}
        periodSeconds: 2
        timeoutSeconds: 5
        failureThreshold: 90
      livenessProbe:
        httpGet: {path: /livez, port: http}
        timeoutSeconds: 5
        failureThreshold: 6
      readinessProbe:
        httpGet: {path: /readyz, port: http}
        periodSeconds: 5
        timeoutSeconds: 5
      terminationMessagePolicy: FallbackToLogsOnError
      securityContext: {{- toYaml $values.securityContext | nindent 8 }}
      resources: {{- toYaml $resources | nindent 8 }}
      volumeMounts:
        {{- if not $s3.url }}
        - {name: source, mountPath: /data, readOnly: true}
        {{- end }}
        {{- if $s3.caSecret }}
        - {name: s3-ca, mountPath: /s3, readOnly: true}
        {{- end }}
        - {name: temp, mountPath: /tmp}
        {{- if .certificates }}
        - {name: tls, mountPath: /tls, readOnly: true}
        {{- end }}
        {{- if .login }}
        - {name: login, mountPath: /login, readOnly: true}
        {{- end }}
  volumes:
    {{- if not $s3.url }}
    - name: source
      {{- with $values.source.existingClaim }}
      persistentVolumeClaim: {claimName: {{ quote . }}, readOnly: true}
      {{- else }}
      {{- toYaml $values.source.volume | nindent 6 }}
      {{- end }}
    {{- end }}
    {{- with $s3.caSecret }}
    - name: s3-ca
      secret: {secretName: {{ quote . }}, items: [{key: ca.crt, path: ca.crt}]}
    {{- end }}
    - name: temp
      {{- with .settings.cacheVolume }}
      {{- toYaml . | nindent 6 }}
      {{- else }}
      emptyDir: {{ with .settings.tempSizeLimit }}{sizeLimit: {{ quote . }}}{{ else }}{}{{ end }}
      {{- end }}
    {{- if .certificates }}
    - name: tls
      emptyDir: {medium: Memory, sizeLimit: 1Mi}
    {{- end }}
    {{- range $name, $secret := .certificates }}
    - name: {{ $name }}-tls
      secret: {secretName: {{ quote $secret }}}
    {{- end }}
    {{- with .login }}
    - name: login
      secret: {secretName: {{ quote . }}, items: [{key: login, path: login}]}
    {{- end }}
{{- end }}

{{- define "pagewise.sourceArgs" -}}
{{- $scheme := empty (.s3).url | ternary "" "s3:/" -}}
{{- $root := (.s3).url | default "/data" | trimPrefix "s3:/" -}}
- {{ print "--pgdata=" $scheme (clean (print $root "/" .path)) | quote }}
{{- with .walPath }}
- {{ print "--wal-dir=" $scheme (clean (print $root "/" .)) | quote }}
{{- end }}
{{- with .stanza }}
- {{ print "--stanza=" . | quote }}
{{- end }}
{{- with .backup }}
- {{ print "--backup=" . | quote }}
{{- end }}
{{- if .follow }}
- --follow
{{- end }}
{{- with .untilTime }}
- {{ print "--until-time=" . | quote }}
{{- end }}
{{- with .untilLsn }}
- {{ print "--until-lsn=" . | quote }}
{{- end }}
{{- range $old, $new := .tablespaces }}
- {{ print "--tablespace=" $old "=/data/" $new | quote }}
{{- end }}
{{- if .approximateCollations }}
- --approximate-collations
{{- end }}
{{- end }}
