package server_test

import (
	"log/slog"
	"os"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"glassbridge/internal/console"
	"glassbridge/internal/playtest"
	"glassbridge/internal/text"
)

// script has every kind of line end, a byte order mark and a full-width letter.
const script = "\ufeff2\r\n3\r\x00D\rR\nＵ\r\nD\nD"

func transcript(t *testing.T) string {
	t.Helper()
	data, err := os.ReadFile("../session/testdata/transcript.txt")
	check(t, err)
	return string(data)
}

func TestOneTranscriptOnEveryWayIn(t *testing.T) {
	var out strings.Builder
	status, err := console.Play(t.Context(), console.Options{
		In: strings.NewReader(script), Out: &out, Log: slog.Default(), Lang: text.Korean, Generator: cycle(1, 0, 0),
	})
	check(t, err)
	equal(t, playtest.Outcome{Stdout: out.String(), Status: status}, playtest.Outcome{Stdout: transcript(t)})

	for cut := range len(script) {
		t.Run("split", func(t *testing.T) {
			t.Parallel()
			r := startServer(t, upDownDown)
			for d, want := range map[*dial]string{&r.ssh: transcript(t), &r.telnet: strings.ReplaceAll(transcript(t), "\n", "\r\n")} {
				c, answered := d.Open(t), r.metric("key_latency_seconds_count")
				if cut > 0 { // the server has used the first piece before the second is sent
					c.Type(script[:cut])
					playtest.Eventually(t, "the first piece", func() bool { return r.metric("key_latency_seconds_count") > answered })
				}
				check(t, c.Type(script[cut:]).EndInput())
				equal(t, c.Wait(), 0)
				equal(t, c.Output(), want)
			}
		})
	}
}

func TestSSHCommands(t *testing.T) {
	r := startServer(t)
	contains(t, succeeds(t, r.ssh, "HELP"), "공정한 다리", "replay ID [--json]")
	lacks(t, succeeds(t, r.ssh, "HELP"), "admin", askLength)
	contains(t, succeeds(t, asUser("en", r.ssh), "/help"), "fair bridge")
	contains(t, succeeds(t, onScreen(r.ssh), "help"), "명령어:\r\n")
	lacks(t, succeeds(t, onScreen(r.ssh), "help"), "\x1b")
	equal(t, succeeds(t, r.ssh, "quit"), "")
	for _, command := range []string{"nope", `it's`, "scp -t /tmp", "admin sessions", "admin"} {
		fails(t, r.ssh, command, 2, "없는 명령어")
	}
	for _, command := range []string{"lang", "lang fr", "top yesterday", "me --csv", "replay", "host chess", "results 2AAAAA --json --csv", "who am i"} {
		fails(t, r.ssh, command, 2, "사용법")
	}
	fails(t, r.ssh, "host race 21", 2, "3부터 20")
	fails(t, r.ssh, "screen", 1, "-t")
	fails(t, onScreen(r.ssh), "resume", 1, "이어서 할 게임이 없습니다")
	fails(t, r.ssh, "room --json", 1, "방 안에서만")
	fails(t, r.ssh, "say "+strings.Repeat("a", 2000), 1, "너무 깁니다")
}

func TestACommandNeverCostsTheGame(t *testing.T) {
	c := startServer(t).telnet.Open(t)
	c.Send("3", "U", "/help", "／nope", "/lang EN", "D", "/me", "R", "U", "U", "U")
	c.Expect("명령어:", askMove, "[ERROR] 없는 명령어", askMove, "Choose a pane", "[ O |   ]\r\n[   | X ]", "You are a guest", "Try again? (retry: R, quit: Q)")
	c.Expect("Final result", "Result: success\r\nTotal attempts: 2\r\n").Wait()
}

func TestPlainMode(t *testing.T) {
	r := startServer(t)
	dumb := func(d dial) dial {
		d.Term = "dumb"
		return d
	}
	for _, d := range []dial{asUser("plain", onScreen(r.ssh)), withCommand("plain", onScreen(r.ssh)), dumb(r.ssh), dumb(r.telnet)} {
		c := d.Open(t).Expect(askLength + "\r\n").Send("3")
		for _, erase := range []string{"\x7f", "\b"} {
			c.Expect(askMove + "\r\n").Type("가").Expect("가").Type(erase).Expect("\b\b  \b\b").Send("U")
			c.Expect("U\r\n[ O", "위: 유리가 버텼습니다.")
		}
		c.Send("D").Expect("3번째 칸, 아래: 유리가 깨졌습니다.", askRetry).Send("Q").Expect(lost, "실수 0번", askAgain)
		c.Send("").Expect(askLength).Type("/he").Expect("/he")
		succeeds(t, r.admin, "admin announce 안녕")
		c.Expect("\b\b\b* 공지: 안녕\r\n/he").Type("\t\r").Expect("명령어:").Type("\x04")
		equal(t, c.Wait(), 0)
		lacks(t, c.Output(), "\x1b")
	}
}

func TestEachConnectionOfOneKeyHasItsOwnGame(t *testing.T) {
	player := startServer(t).newPlayer()
	first, second := player.Open(t).Send("3", "U"), player.Open(t).Send("4", "D")
	first.Expect("[ O ]")
	second.Expect("[ X ]", askRetry).Send("Q").Expect(lost)
	first.Send("U", "U").Expect(won)
}

func TestAKeyCountsOnlyIfItSigns(t *testing.T) {
	r := startServer(t)
	conn := connectTCP(t, r.ssh)
	c, channels, requests, err := ssh.NewClientConn(conn, "", &ssh.ClientConfig{
		HostKeyCallback: ssh.InsecureIgnoreHostKey(),
		Auth: []ssh.AuthMethod{
			ssh.PublicKeys(borrowed{playtest.NewKey(), r.admin.Key.PublicKey()}),
			ssh.KeyboardInteractive(func(string, string, []string, []bool) ([]string, error) { return nil, nil }),
		},
	})
	if err != nil {
		lacks(t, r.log.String(), "arrived")
		return
	}
	session, err := ssh.NewClient(c, channels, requests).NewSession()
	check(t, err)
	out, _ := session.CombinedOutput("me --json")
	contains(t, string(out), `"guest":true`)
}

// borrowed offers somebody else's public key.
type borrowed struct {
	ssh.Signer
	public ssh.PublicKey
}

func (b borrowed) PublicKey() ssh.PublicKey { return b.public }

func TestTheLogHoldsNothingTyped(t *testing.T) {
	r := startServer(t)
	asUser("hunter2", r.newPlayer()).Run(t, "", "hunter2\n/name hunter2\n/hunter2\n/forget x\n")
	r.ssh.Run(t, "hunter2", "")
	r.log.AwaitCount(t, "msg=left", 2)
	lacks(t, r.log.String(), "hunter2")
	equal(t, [2]int{strings.Count(r.log.String(), "msg=arrived"), strings.Count(r.log.String(), "msg=left")}, [2]int{2, 2})
}
