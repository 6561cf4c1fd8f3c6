package i18n

// Why a session ends, or never starts.
var (
	EndlessOption = define("EndlessOption").as(Notice)
	InputFlood    = define("InputFlood")
	RequestFlood  = define("RequestFlood").as(Notice)
)

// Refusals that come before any session.
var (
	NoProxyHeader = define("NoProxyHeader")
)
