version: "2"

run:
  tests: true
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - makezero
    - nilerr
    - nilnesserr
    - nolintlint
    - reassign
    - unconvert
    - wastedassign
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling # printing, Close and Remove

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
