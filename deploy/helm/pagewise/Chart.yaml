apiVersion: v2
name: pagewise
description: SQL over a PostgreSQL data directory, base backup or snapshot, read in place.
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.25.0-0"
