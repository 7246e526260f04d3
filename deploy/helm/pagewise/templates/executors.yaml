{{- if .Values.executors.replicas -}}
{{- $pod := dict "root" . "component" "executor" "settings" .Values.executors "args" (list "executor" "--exchange-port=47600") "ports" dict
  "certificates" (dict "cluster" (include "pagewise.clusterSecret" .)) "graceSeconds" 30 -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "pagewise.name" . }}-executor
  labels: {{- include "pagewise.labels" . | nindent 4 }}
spec:
  {{- if not (.Values.executors.autoscaling).enabled }}
  replicas: {{ int .Values.executors.replicas }}
  {{- end }}
  selector:
    matchLabels:
      {{- include "pagewise.selector" . | nindent 6 }}
      app.kubernetes.io/component: executor
  template: {{- include "pagewise.pod" $pod | nindent 4 }}
{{- if (.Values.executors.autoscaling).enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: {{ include "pagewise.name" . }}-executor
  labels: {{- include "pagewise.labels" . | nindent 4 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ include "pagewise.name" . }}-executor}
  minReplicas: {{ int .Values.executors.replicas }}
  maxReplicas: {{ int .Values.executors.autoscaling.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ int .Values.executors.autoscaling.targetCPUUtilizationPercentage }}}
  # An executor that goes takes its caches with it, and queries come in bursts.
  behavior:
    scaleDown:
      stabilizationWindowSeconds: 900
      policies: [{type: Pods, value: 1, periodSeconds: 60}]
{{- end }}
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
