package binary

import (
	"bytes"
	"context"
	"database/sql"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	_ "modernc.org/sqlite"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/client"
)

// The server is killed just after a seated player's forget is committed, when their
// room may not be saved or the files wiped yet. The next start finishes the work.
func TestSIGKILLDuringForgetLeavesNoNameBehind(t *testing.T) {
	t.Parallel()
	const name, alias = "Gonezo", "AliasOfMine"
	for _, delay := range []time.Duration{0, 2 * time.Millisecond, 8 * time.Millisecond} {
		t.Run(fmt.Sprint(delay), func(t *testing.T) {
			data := sampleData(t)
			first := serve(t, data)
			key := client.NewKey()
			first.as(key, "").Run(t, "name "+name, "")
			teacher := first.as(client.NewKey(), "host class 20").Open(t)
			code := teacher.Match(`(\w{6})@`)[1]
			player := first.as(key, "join "+code+" "+alias).Open(t).Expect(code)
			teacher.Send("/start", "/stop", "/results "+code).Expect(alias)
			assert.Equal(t, onDisk(t, data, name) && onDisk(t, data, alias), true)

			waitForCommit := watchForget(t, data)
			player.Send("/forget " + name)
			waitForCommit()
			<-time.After(delay) // chooses the moment of the crash
			first.kill()

			second := serve(t, data)
			assert.Eventually(t, "the wipe", func() bool { return !onDisk(t, data, name) && !onDisk(t, data, alias) })
			assert.Equal(t, second.me(key).Games, 0)
			second.kill()
			assert.Equal(t, onDisk(t, data, name) || onDisk(t, data, alias), false)
		})
	}
}

// watchForget returns a function that returns as soon as a forget is committed.
func watchForget(t *testing.T, data string) (wait func()) {
	db, err := sql.Open("sqlite", "file:"+filepath.Join(data, "glassbridge.db")+"?mode=ro&_pragma=busy_timeout(10000)")
	assert.NoError(t, err)
	assert.NoError(t, db.Ping())
	return func() {
		defer db.Close()
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		for committed := false; !committed; { // a delay between polls would miss the moment
			assert.NoError(t, db.QueryRowContext(ctx, "SELECT EXISTS (SELECT 1 FROM former_players)").Scan(&committed))
		}
	}
}

// onDisk reports whether the database or its log contains text, in any case.
func onDisk(t *testing.T, data, text string) bool {
	files, err := filepath.Glob(filepath.Join(data, "glassbridge.db*"))
	assert.NoError(t, err)
	return slices.ContainsFunc(files, func(file string) bool {
		return bytes.Contains(bytes.ToLower([]byte(readAll(t, file))), []byte(strings.ToLower(text)))
	})
}
