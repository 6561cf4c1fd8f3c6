package session_test

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"glassbridge/game"
	"glassbridge/internal/i18n"
	"glassbridge/session"
)

// numbers is a generator that gives its items in order.
type numbers []int

func (n *numbers) Generate() int {
	next := (*n)[0]
	*n = (*n)[1:]
	return next
}

func play(in io.Reader, bridge ...int) (string, error) {
	var out strings.Builder
	d := session.NewDialogue(session.NewInputView(in), session.NewOutputView(&out))
	err := d.Play(context.Background(), (*numbers)(&bridge))
	return out.String(), err
}

func TestTranscriptWithEveryLineEndAndSplit(t *testing.T) {
	want, err := os.ReadFile("testdata/transcript.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, end := range []string{"\n", "\r\n", "\r\x00", "\r"} {
		script := strings.Join([]string{"\ufeff2", "３", "D", "R", "Ｕ", "D", "D"}, end) // the last line has no end
		for at := range len(script) {
			got, err := play(io.MultiReader(strings.NewReader(script[:at]), strings.NewReader(script[at:])), 1, 0, 0)
			if err != nil || got != string(want) {
				t.Fatalf("%q split at %d: error %v, transcript:\n%s", script, at, err, got)
			}
		}
		if got, _ := play(iotest.DataErrReader(strings.NewReader(script)), 1, 0, 0); got != string(want) {
			t.Fatalf("with EOF beside the last bytes:\n%s", got)
		}
	}
}

func TestResults(t *testing.T) {
	for script, want := range map[string]string{
		"3\nU\nD\nU\n":       "[ O |   | O ]\n[   | O |   ]\n\n게임 성공 여부: 성공\n총 시도한 횟수: 1\n",
		"3\nD\nR\nU\nU\nQ\n": "[ O | X ]\n[   |   ]\n\n게임 성공 여부: 실패\n총 시도한 횟수: 2\n",
	} {
		got, err := play(strings.NewReader(script), 1, 0, 1)
		if err != nil || !strings.HasSuffix(got, "\n\n최종 게임 결과\n"+want) {
			t.Errorf("%q: error %v, transcript:\n%s", script, err, got)
		}
	}
}

func TestAcceptedAnswers(t *testing.T) {
	for _, line := range []string{" 3", "3 ", "\t3\t", "\u00a03", "\u30003\u3000", "03", "+3", "３", "＋３", "\ufeff3", strings.Repeat(" ", 1023) + "3"} {
		if size, err := session.NewInputView(strings.NewReader(line)).ReadBridgeSize(); size != 3 || err != nil {
			t.Errorf("%q: got %d, %v", line, size, err)
		}
	}
	for _, line := range []string{"U", "U ", "\tU", "Ｕ", "\u3000U"} {
		if side, err := session.NewInputView(strings.NewReader(line)).ReadMoving(); side != game.Up || err != nil {
			t.Errorf("%q: got %v, %v", line, side, err)
		}
	}
}

func TestWrongAnswersGetOneErrorAndTheSamePrompt(t *testing.T) {
	for _, c := range []struct {
		before, says string
		lines        []string
	}{
		{"", "3부터 20", []string{"", "2", "21", "-3", "3.0", "3 4", "0x3", "1_0", strings.Repeat("9", 30), strings.Repeat("0", 29) + "3", "U", "\xff\xfe\x03", "\x1b[A"}},
		{"", "1,024", []string{strings.Repeat(" ", 1024) + "3", strings.Repeat("가", 5000)}},
		{"3\n", "대문자", []string{"u", "d", "ｕ"}},
		{"3\n", "한/영", []string{"ㅕ", "ㅇ"}},
		{"3\n", "U(위) 또는 D(아래)", []string{"", "UU", "UD", "R", "3", "\x00\x01", "U\x7f"}},
		{"3\nD\n", "대문자", []string{"r", "q"}},
		{"3\nD\n", "한/영", []string{"ㄱ", "ㄲ", "ㅂ", "ㅃ"}},
		{"3\nD\n", "R(재시도) 또는 Q(종료)", []string{"", "U", "RQ"}},
		{"3\n", "명령어", []string{"/help"}},
	} {
		before, _ := play(strings.NewReader(c.before), 1, 0, 0)
		prompt := before[strings.LastIndex(before, "\n\n")+1:]
		for _, line := range c.lines {
			got, _ := play(strings.NewReader(c.before+line+"\n"), 1, 0, 0)
			message, rest, _ := strings.Cut(strings.TrimPrefix(got, before), "\n")
			if !strings.HasPrefix(message, "[ERROR] ") || !strings.Contains(message, c.says) || rest != prompt {
				t.Errorf("%.20q after %q: got %q, then %q", line, c.before, message, rest)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	for name, c := range map[string]struct {
		script string
		want   error
	}{
		"99 wrong, twice":  {strings.Repeat("x\n", 99) + "3\n" + strings.Repeat("x\n", 99) + "U\nD\nD\n", nil},
		"100 wrong":        {strings.Repeat("x\n", 100), i18n.TooManyWrong},
		"9,999 moves":      {"3\n" + strings.Repeat("D\nR\n", 9998) + "D\nQ\n", nil},
		"10,000 moves":     {"3\n" + strings.Repeat("D\nR\n", 10000), i18n.TooManyMoves},
		"just under 1 MiB": {strings.Repeat("x", 1<<20-1) + "\n3\nU\nD\nD\n", nil},
		"1 MiB":            {strings.Repeat("x", 1<<20) + "\n3\nU\nD\nD\n", i18n.EndlessLine},
		"input ends":       {"3\nU\n", io.ErrUnexpectedEOF},
	} {
		if _, err := play(strings.NewReader(c.script), 1, 0, 0); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestInterruptedReadKeepsHalfALine(t *testing.T) {
	in := session.NewInputView(iotest.TimeoutReader(iotest.OneByteReader(strings.NewReader("12\n"))))
	if _, err := in.ReadBridgeSize(); !errors.Is(err, iotest.ErrTimeout) {
		t.Fatalf("got %v", err)
	}
	if size, err := in.ReadBridgeSize(); size != 12 || err != nil {
		t.Fatalf("got %d, %v", size, err)
	}
}

func TestRun(t *testing.T) {
	var out strings.Builder
	// Whatever the bridge, this wins or gives up; answers out of place are only wrong.
	if err := session.Run(t.Context(), strings.NewReader("3\nU\nU\nU\nQ\n"), &out); err != nil || !strings.Contains(out.String(), "총 시도한 횟수: 1\n") {
		t.Fatalf("error %v, transcript:\n%s", err, &out)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := session.Run(ctx, strings.NewReader("3\n"), io.Discard); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
}
