package i18n

// JSON actions that a socket cannot read.
var (
	ActionSyntax  = define("ActionSyntax")
	ActionUnknown = define("ActionUnknown")
	ActionFields  = define("ActionFields", "Type", "Fields")
	ActionValue   = define("ActionValue", "Type", "Field")
)
