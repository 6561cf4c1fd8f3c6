package session_test

import (
	"flag"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"go.uber.org/goleak"
	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line can still choose another
	goleak.VerifyTestMain(m)
}

// model is the game written a second time, sharing no code with the first.
func model(bridge []int, answers []string) string {
	out, asking, size, attempts := "다리 건너기 게임을 시작합니다.\n", "length", 0, 1
	var rows [2][]string
	drawn := func() string {
		return "[ " + strings.Join(rows[1], " | ") + " ]\n[ " + strings.Join(rows[0], " | ") + " ]\n"
	}
	closing := func(outcome string) string {
		return fmt.Sprintf("\n최종 게임 결과\n%s\n게임 성공 여부: %s\n총 시도한 횟수: %d\n", drawn(), outcome, attempts)
	}
	prompts := map[string]string{
		"length": "\n다리의 길이를 입력해주세요.\n",
		"move":   "\n이동할 칸을 선택해주세요. (위: U, 아래: D)\n",
		"retry":  "\n게임을 다시 시도할지 여부를 입력해주세요. (재시도: R, 종료: Q)\n",
	}
	for _, answer := range answers {
		out += prompts[asking]
		number, _ := strconv.Atoi(answer)
		switch {
		case asking == "length" && number >= 3 && number <= 20:
			asking, size = "move", number
		case asking == "move" && (answer == "U" || answer == "D"):
			lane, mark := strings.Index("DU", answer), "O"
			if bridge[len(rows[0])] != lane {
				asking, mark = "retry", "X"
			}
			rows[lane], rows[1-lane] = append(rows[lane], mark), append(rows[1-lane], " ")
			if out += drawn(); mark == "O" && len(rows[0]) == size {
				return out + closing("성공")
			}
		case asking == "retry" && answer == "R":
			asking, rows, attempts = "move", [2][]string{}, attempts+1
		case asking == "retry" && answer == "Q":
			return out + closing("실패")
		default:
			out += "[ERROR]\n"
		}
	}
	return out + prompts[asking]
}

func TestDialogueAgreesWithTheModel(t *testing.T) {
	errorWords := regexp.MustCompile(`(?m)^\[ERROR\] .+$`)
	noise := rapid.SampledFrom([]string{"U", "D", "U", "D", "R", "R", "Q", "u", "ㅇ", "", "2", "21", "4", "UU"})
	rapid.Check(t, func(t *rapid.T) {
		bridge := rapid.SliceOfN(rapid.IntRange(0, 1), 20, 20).Draw(t, "bridge")
		answers := append(rapid.SliceOfN(noise, 0, 2).Draw(t, "before"), strconv.Itoa(rapid.IntRange(3, 20).Draw(t, "size")))
		for range rapid.IntRange(1, 4).Draw(t, "attempts") {
			for _, lane := range bridge[:rapid.IntRange(0, 20).Draw(t, "remembered")] {
				answers = append(answers, string("DU"[lane]))
			}
			answers = append(answers, rapid.SliceOfN(noise, 0, 4).Draw(t, "noise")...)
		}
		got, _ := play(strings.NewReader(strings.Join(answers, "\n")+"\n"), bridge...)
		if got, want := errorWords.ReplaceAllString(got, "[ERROR]"), model(bridge, answers); got != want {
			t.Fatalf("got:\n%s\nwant:\n%s", got, want)
		}
	})
}
