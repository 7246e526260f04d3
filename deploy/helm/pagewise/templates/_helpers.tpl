{{/* Short enough for the longest suffix, "-coordinator". */}}
{{- define "pagewise.name" -}}
{{- $name := contains "pagewise" .Release.Name | ternary .Release.Name (print .Release.Name "-pagewise") -}}
{{- .Values.fullnameOverride | default $name | trunc 50 | trimSuffix "-" -}}
{{- end }}

{{- define "pagewise.selector" -}}
app.kubernetes.io/name: pagewise
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "pagewise.labels" -}}
{{ include "pagewise.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ .Chart.Name }}-{{ .Chart.Version | replace "+" "_" }}
{{- end }}

{{- define "pagewise.image" -}}
{{- required "Set image.repository to where you pushed the image of deploy/build-image." .Values.image.repository -}}
:{{ .Values.image.tag | default .Chart.AppVersion -}}
{{- end }}

{{/* The name of each Secret in use, and nothing for one that is not. */}}
{{- define "pagewise.loginSecret" -}}
{{- if .Values.login.user }}{{ include "pagewise.name" . }}-login{{ else }}{{ .Values.login.existingSecret }}{{ end -}}
{{- end }}

{{- define "pagewise.clientSecret" -}}
{{- if .Values.tls.client.enabled -}}
{{- .Values.tls.client.existingSecret | default (print (include "pagewise.name" .) "-client-tls") -}}
{{- end -}}
{{- end }}

{{- define "pagewise.clusterSecret" -}}
{{- if .Values.executors.replicas -}}
{{- .Values.tls.cluster.existingSecret | default (print (include "pagewise.name" .) "-cluster-tls") -}}
{{- end -}}
{{- end }}

{{/* Rules that span several values, with clearer messages than the schema could give. */}}
{{- define "pagewise.check" -}}
{{- if eq (empty .Values.source.existingClaim) (empty .Values.source.volume) -}}
{{- fail "Set exactly one of source.existingClaim and source.volume to the volume that holds the files." -}}
{{- end -}}
{{- if and .Values.source.untilTime .Values.source.untilLsn -}}
{{- fail "Set only one of source.untilTime and source.untilLsn." -}}
{{- end -}}
{{- if and .Values.login.user .Values.login.existingSecret -}}
{{- fail "Set only one of login.user and login.existingSecret." -}}
{{- end -}}
{{- end }}
