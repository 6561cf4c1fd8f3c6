# Untested: this file has never been built by a container engine.
FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=devel
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /out/glassbridge ./cmd/glassbridge \
    && install -d -m 0700 -o 65532 -g 65532 /out/data

FROM scratch
COPY --from=build /out/ /
# For --domain, which has to trust the certificate authority.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
USER 65532:65532
ENV GLASSBRIDGE_DATA=/data
VOLUME /data
# Set GLASSBRIDGE_DOMAIN, or GLASSBRIDGE_PUBLIC_HOST for plain http, so that links work. If you publish
# other ports, also set GLASSBRIDGE_PUBLIC_SSH_PORT, GLASSBRIDGE_PUBLIC_TELNET_PORT and GLASSBRIDGE_PUBLIC_URL.
EXPOSE 2222 2323 2280 80 443
ENTRYPOINT ["/glassbridge"]
