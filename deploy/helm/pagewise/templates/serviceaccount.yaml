{{- with (.Values.serviceAccount).annotations -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "pagewise.serviceAccount" $ | quote }}
  labels: {{- include "pagewise.labels" $ | nindent 4 }}
  annotations: {{- toYaml . | nindent 4 }}
automountServiceAccountToken: false
{{- end }}
