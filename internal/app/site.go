package app

// SSHLine returns the line that joins a room, or with no code the one that
// starts a game. It is empty if SSH is off.
func (a Addresses) SSHLine(code string) string {
	switch {
	case a.SSH == 0:
		return ""
	case code != "":
		return a.sshAs(code)
	}
	return "ssh " + a.sshPort() + a.Host
}
