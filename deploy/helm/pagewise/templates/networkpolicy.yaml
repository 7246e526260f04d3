{{- if .Values.networkPolicy.enabled -}}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "pagewise.name" . }}
  labels: {{- include "pagewise.labels" . | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "pagewise.selector" . | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {{- include "pagewise.selector" . | nindent 14 }}
      ports: [{port: 47500}, {port: 47100}, {port: 47600}]
    {{- /* A rule with an empty list would admit everyone. */}}
    {{- with .Values.networkPolicy.clientsFrom }}
    - from: {{- toYaml . | nindent 8 }}
      ports: [{port: 5444}]
    {{- end }}
    {{- with .Values.networkPolicy.metricsFrom }}
    - from: {{- toYaml . | nindent 8 }}
      ports: [{port: 8080}]
    {{- end }}
  egress:
    - to:
        - podSelector:
            matchLabels: {{- include "pagewise.selector" . | nindent 14 }}
      ports: [{port: 47500}, {port: 47100}, {port: 47600}]
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    {{- if .Values.networkPolicy.sourceEgress }}
    {{- toYaml .Values.networkPolicy.sourceEgress | nindent 4 }}
    {{- else if (.Values.source.s3).url }}
    {{- $endpoint := urlParse (.Values.source.s3.endpoint | default "https://aws") }}
    {{- $port := regexFind ":[0-9]+$" $endpoint.host | trimPrefix ":" | default (eq $endpoint.scheme "http" | ternary "80" "443") }}
    - ports: {{- range uniq (list "443" $port) }}
        - port: {{ . }}
        {{- end }}
    {{- end }}
{{- end }}
