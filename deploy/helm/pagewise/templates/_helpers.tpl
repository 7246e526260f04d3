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

{{- define "pagewise.serviceAccount" -}}
{{- (.Values.serviceAccount).name | default (empty (.Values.serviceAccount).annotations | ternary "" (include "pagewise.name" .)) -}}
{{- end }}

{{/* Nine tenths of a quantity, in megabytes. The rest is for small files and the kubelet's rounding. */}}
{{- define "pagewise.tempLimit" -}}
{{- $units := dict "" 1 "k" 1e3 "M" 1e6 "G" 1e9 "T" 1e12 "P" 1e15
  "Ki" 1024 "Mi" 1048576 "Gi" 1073741824 "Ti" 1099511627776 "Pi" 1125899906842624 -}}
{{- $bytes := mulf (regexFind "^[0-9.]+" .) (get $units (regexFind "[A-Za-z]*$" .)) -}}
{{- max 16 (divf (mulf $bytes 0.9) 1048576 | int64) }}MB
{{- end }}

{{/* Rules that span several values, with clearer messages than the schema could give. */}}
{{- define "pagewise.check" -}}
{{- if ne (len (compact (list .Values.source.existingClaim .Values.source.volume (.Values.source.s3).url))) 1 -}}
{{- fail "Set exactly one of source.existingClaim, source.volume and source.s3.url to where the files are." -}}
{{- end -}}
{{- if and (.Values.source.s3).url .Values.source.tablespaces -}}
{{- fail "source.tablespaces names folders of a volume, so it cannot be used with source.s3.url." -}}
{{- end -}}
{{- if and .Values.source.follow (or .Values.source.untilTime .Values.source.untilLsn) -}}
{{- fail "source.follow cannot be used with source.untilTime or source.untilLsn." -}}
{{- end -}}
{{- $scaling := .Values.executors.autoscaling -}}
{{- if and ($scaling).enabled (or (not .Values.executors.replicas) (gt (int .Values.executors.replicas) (int $scaling.maxReplicas))) -}}
{{- fail "With autoscaling, executors.replicas is the least number: set it from 1 to executors.autoscaling.maxReplicas." -}}
{{- end -}}
{{- if and .Values.source.untilTime .Values.source.untilLsn -}}
{{- fail "Set only one of source.untilTime and source.untilLsn." -}}
{{- end -}}
{{- if and .Values.login.user .Values.login.existingSecret -}}
{{- fail "Set only one of login.user and login.existingSecret." -}}
{{- end -}}
{{- end }}
