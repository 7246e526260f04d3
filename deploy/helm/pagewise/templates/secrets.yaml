{{- /* What an earlier revision generated is kept, so that an upgrade locks nobody out. */ -}}
{{- $name := include "pagewise.name" . -}}
{{- $namespace := .Release.Namespace -}}
{{- $wanted := dict -}}
{{- if and .Values.tls.client.enabled (not .Values.tls.client.existingSecret) -}}
  {{- $full := print $name "." $namespace ".svc" -}}
  {{- $hosts := list $name (print $name "." $namespace) $full (print $full "." .Values.clusterDomain) "localhost" -}}
  {{- $_ := set $wanted (include "pagewise.clientSecret" .) $hosts -}}
{{- end -}}
{{- if and .Values.executors.replicas (not .Values.tls.cluster.existingSecret) -}}
  {{- $_ := set $wanted (include "pagewise.clusterSecret" .) (list (print $name "-discovery")) -}}
{{- end -}}
{{- range $secret, $hosts := $wanted }}
---
apiVersion: v1
kind: Secret
type: kubernetes.io/tls
metadata:
  name: {{ $secret }}
  labels: {{- include "pagewise.labels" $ | nindent 4 }}
data:
  {{- with (lookup "v1" "Secret" $namespace $secret).data }}
  {{- toYaml . | nindent 2 }}
  {{- else }}
  {{- $authority := genCA $secret 3650 }}
  {{- $certificate := genSignedCert (first $hosts) nil $hosts 3650 $authority }}
  ca.crt: {{ b64enc $authority.Cert }}
  tls.crt: {{ b64enc $certificate.Cert }}
  tls.key: {{ b64enc $certificate.Key }}
  {{- end }}
{{- end }}
{{- with .Values.login.user }}
{{- $secret := include "pagewise.loginSecret" $ }}
{{- $password := dig "data" "password" "" (lookup "v1" "Secret" $namespace $secret) | b64dec | default (randAlphaNum 32) }}
---
apiVersion: v1
kind: Secret
metadata:
  name: {{ $secret }}
  labels: {{- include "pagewise.labels" $ | nindent 4 }}
data:
  password: {{ b64enc $password }}
  login: {{ print . ":" $password | b64enc }}
{{- end }}
