package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/rig"
)

func webManual(t *testing.T) string {
	t.Helper()
	manual, err := os.ReadFile("../docs/web.md")
	assert.NoError(t, err)
	return string(manual)
}

func TestTheManualsBotCrossesAtPar(t *testing.T) {
	t.Parallel()
	_, rest, _ := strings.Cut(webManual(t), "```go\n")
	source, _, _ := strings.Cut(rest, "```")
	bot := filepath.Join(t.TempDir(), "bot.go")
	assert.NoError(t, os.WriteFile(bot, []byte(source), 0o600))

	r := rig.Start(t, rig.RandomBridges)
	said, err := exec.CommandContext(t.Context(), "go", "run", bot, "ws://"+r.Web+"/ws").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	assert.Contains(t, string(said), "crossed in 8 attempts\n")
}

func TestTheManualHasEveryFieldOfAMessage(t *testing.T) {
	t.Parallel()
	manual := webManual(t)
	first := rig.Start(t).NewBrowser().Play().Messages()[0]
	for field := range strings.FieldsSeq(fieldsOf(t, first)) {
		assert.Contains(t, manual, "`"+field+"`")
	}
}
