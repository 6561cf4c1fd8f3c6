# VERSION=1.0.0 goreleaser release --snapshot --clean
# builds the archives and packages into dist/. It publishes nothing.
version: 2
project_name: glassbridge

snapshot:
  version_template: '{{ envOrDefault "VERSION" "0.0.0" }}'

builds:
  - main: ./cmd/glassbridge
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version=v{{ .Version }}"]

archives:
  - name_template: "glassbridge_v{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    wrap_in_directory: true
    files: [LICENSE, README*.md, CHANGELOG*, docs, deploy, examples]
    format_overrides:
      - goos: windows
        formats: [zip]

nfpms:
  - formats: [deb, rpm]
    file_name_template: "{{ .ConventionalFileName }}"
    description: Multiplayer bridge crossing game for SSH, telnet and browsers
    maintainer: The Glassbridge authors <glassbridge@example.org>
    license: MIT
    section: games
    dependencies: [ca-certificates]
    contents:
      - { src: deploy/glassbridge*.service, dst: /usr/lib/systemd/system/ }
      - { src: deploy/glassbridge-backup.timer, dst: /usr/lib/systemd/system/ }
      - { src: deploy/glassbridge-backup, dst: /usr/bin/, file_info: { mode: 0755 } }
      - { src: deploy/env, dst: /etc/glassbridge/env, type: config|noreplace, file_info: { mode: 0644 } }
      - { src: deploy/admins, dst: /etc/glassbridge/admins, type: config|noreplace, file_info: { mode: 0644 } }
      - { src: LICENSE, dst: /usr/share/doc/glassbridge/copyright }
      - { src: docs, dst: /usr/share/doc/glassbridge/docs, type: tree }
      - { src: deploy, dst: /usr/share/doc/glassbridge/deploy, type: tree }
    scripts:
      postinstall: deploy/package/postinstall
      preremove: deploy/package/preremove

checksum:
  name_template: SHA256SUMS

changelog:
  disable: true
release:
  disable: true
