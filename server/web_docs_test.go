package server_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func webManual(t *testing.T) string {
	t.Helper()
	manual, err := os.ReadFile("../docs/web.md")
	check(t, err)
	return string(manual)
}

func TestTheManualsBotCrossesAtPar(t *testing.T) {
	t.Parallel()
	_, rest, _ := strings.Cut(webManual(t), "```go\n")
	source, _, _ := strings.Cut(rest, "```")
	bot := filepath.Join(t.TempDir(), "bot.go")
	check(t, os.WriteFile(bot, []byte(source), 0o600))

	r := startServer(t, randomBridges)
	said, err := exec.CommandContext(t.Context(), "go", "run", bot, "ws://"+r.web+"/ws").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	contains(t, string(said), "crossed in 8 attempts\n")
}

func TestTheManualHasEveryFieldOfAMessage(t *testing.T) {
	t.Parallel()
	manual := webManual(t)
	first := startServer(t).newBrowser().play().Messages()[0]
	for field := range strings.FieldsSeq(fieldsOf(t, first)) {
		contains(t, manual, "`"+field+"`")
	}
}
