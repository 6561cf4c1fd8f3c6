package i18n

// Refusals that come before any session.
var (
	NoProxyHeader = def(
		"이 주소에서 오는 연결에는 PROXY 헤더가 필요합니다. 프록시를 거쳐 접속해주세요.",
		"A connection from your address must start with a PROXY header. Connect through the proxy.")
)
