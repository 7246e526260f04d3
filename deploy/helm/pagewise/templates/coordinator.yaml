{{- include "pagewise.check" . -}}
{{- $settings := .Values.coordinator -}}
{{- $args := list "serve" "--host=0.0.0.0" "--port=5444" (print "--drain-timeout=" (int $settings.drainTimeoutSeconds)) -}}
{{- $ports := dict "sql" 5444 -}}
{{- $certificates := dict -}}
{{- $login := include "pagewise.loginSecret" . -}}
{{- if $login -}}
  {{- $args = append $args "--password-file=/login/login" -}}
{{- end -}}
{{- with include "pagewise.clientSecret" . -}}
  {{- $_ := set $certificates "client" . -}}
  {{- $args = concat $args (list "--tls-cert=/tls/client/tls.crt" "--tls-key=/tls/client/tls.key") -}}
{{- else -}}
  {{- $args = append $args "--no-tls" -}}
{{- end -}}
{{- with include "pagewise.clusterSecret" . -}}
  {{- $_ := set $certificates "cluster" . -}}
  {{- $args = append $args "--flight-port=47600" -}}
{{- end -}}
{{- $pod := dict "root" . "component" "coordinator" "settings" $settings "args" $args "ports" $ports
  "certificates" $certificates "login" $login "graceSeconds" (add $settings.drainTimeoutSeconds 10) -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "pagewise.name" . }}-coordinator
  labels: {{- include "pagewise.labels" . | nindent 4 }}
spec:
  # A cancel request must reach the process that runs the query, so the Service has one. A pod that
  # was deleted may still drain beside its successor; executors then work for both.
  replicas: 1
  strategy:
    type: Recreate
  selector:
    matchLabels:
      {{- include "pagewise.selector" . | nindent 6 }}
      app.kubernetes.io/component: coordinator
  template: {{- include "pagewise.pod" $pod | nindent 4 }}
