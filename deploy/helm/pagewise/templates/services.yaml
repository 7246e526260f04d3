apiVersion: v1
kind: Service
metadata:
  name: {{ include "pagewise.name" . }}
  labels: {{- include "pagewise.labels" . | nindent 4 }}
  {{- with .Values.service.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  selector:
    {{- include "pagewise.selector" . | nindent 4 }}
    app.kubernetes.io/component: coordinator
  ports:
    - {name: sql, port: {{ int .Values.service.port }}, targetPort: sql}
{{- if .Values.executors.replicas }}
---
# Its name stands for the addresses of all nodes. They join before they are ready.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "pagewise.name" . }}-discovery
  labels: {{- include "pagewise.labels" . | nindent 4 }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {{- include "pagewise.selector" . | nindent 4 }}
  ports:
    - {name: discovery, port: 47500, targetPort: discovery}
{{- end }}
