version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - exhaustive
    - gocritic
    - gosec
    - misspell
    - modernize
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    gosec:
      excludes:
        - G115 # conversions of values that were bounded where they came in
        - G118 # misses a cancel function that is kept in a field
        - G204 # only tests and the benchmark start programs
        - G304 # the host names the files
        - G404 # math/rand/v2 is ChaCha8, seeded by the system
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling
    rules:
      - path: _test\.go
        linters: [gosec]
      - path: example_test\.go
        linters: [errcheck]

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes: [glassbridge]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
