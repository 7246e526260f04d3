{{- if .Values.executors.replicas -}}
{{- $pod := dict "root" . "component" "executor" "settings" .Values.executors "args" (list "executor") "ports" dict
  "certificates" (dict "cluster" (include "pagewise.clusterSecret" .)) "graceSeconds" 30 -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "pagewise.name" . }}-executor
  labels: {{- include "pagewise.labels" . | nindent 4 }}
spec:
  replicas: {{ int .Values.executors.replicas }}
  selector:
    matchLabels:
      {{- include "pagewise.selector" . | nindent 6 }}
      app.kubernetes.io/component: executor
  template: {{- include "pagewise.pod" $pod | nindent 4 }}
{{- if .Values.executors.disruptionBudget.enabled }}
---
# The coordinator has none, as a budget for a single pod would block every drain of its node.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "pagewise.name" . }}-executor
  labels: {{- include "pagewise.labels" . | nindent 4 }}
spec:
  maxUnavailable: {{ .Values.executors.disruptionBudget.maxUnavailable }}
  selector:
    matchLabels:
      {{- include "pagewise.selector" . | nindent 6 }}
      app.kubernetes.io/component: executor
{{- end }}
{{- end }}
