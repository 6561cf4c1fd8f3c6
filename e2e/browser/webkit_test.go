//go:build unix

package browser_test

import (
	"bytes"
	"encoding/json"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"testing"

	"glassbridge/e2e/assert"
	"glassbridge/e2e/browser"
	"glassbridge/e2e/client"
	"glassbridge/e2e/rig"
	"glassbridge/internal/i18n"
)

// webKit is a page in Safari's engine, driven over the WebDriver protocol.
type webKit struct {
	site
	client  *http.Client
	session string
}

func openWebKit(s site) *webKit {
	t := s.T
	address := client.FreeAddress(t)
	_, port, _ := net.SplitHostPort(address)
	driver := exec.Command(client.Program(t, "xvfb-run"), "-a", client.Program(t, "WebKitWebDriver"), "--port="+port)
	home := t.TempDir()
	driver.Env = append(os.Environ(), "HOME="+home, "XDG_CACHE_HOME="+home, "XDG_DATA_HOME="+home, "TMPDIR="+home)
	driver.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // so that the display and the browser end with it
	assert.NoError(t, driver.Start())
	t.Cleanup(func() {
		_ = syscall.Kill(-driver.Process.Pid, syscall.SIGTERM)
		_ = driver.Wait()
	})

	w := &webKit{site: s, client: &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}, session: "http://" + address + "/session"}
	assert.Eventually(t, "the driver to listen", func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
	var opened struct{ SessionID string }
	w.post("", map[string]any{"capabilities": struct{}{}}, &opened)
	w.session += "/" + opened.SessionID
	return w
}

func (w *webKit) post(path string, body, value any) {
	w.T.Helper()
	text, err := json.Marshal(body)
	assert.NoError(w.T, err)
	response, err := w.client.Post(w.session+path, "application/json", bytes.NewReader(text))
	assert.NoError(w.T, err)
	defer response.Body.Close()
	var answer struct{ Value json.RawMessage }
	assert.NoError(w.T, json.NewDecoder(response.Body).Decode(&answer))
	if response.StatusCode != http.StatusOK {
		w.T.Fatalf("%s: %s", path, answer.Value)
	}
	assert.NoError(w.T, json.Unmarshal(answer.Value, value))
}

func (w *webKit) command(path string, body any) *webKit {
	w.T.Helper()
	w.post(path, body, new(json.RawMessage))
	return w
}

// await evaluates an expression, with the helpers of the other tests, until it is true.
func (w *webKit) await(expression string) *webKit {
	w.T.Helper()
	script := "if (!globalThis.browser) {" + browser.PageScript + "}\nreturn Boolean(" + expression + ")"
	holds := false
	defer func() {
		if !holds {
			var text string
			w.post("/execute/sync", map[string]any{"script": "return document.body.innerText", "args": []string{}}, &text)
			w.T.Logf("the page shows:\n%s", text)
		}
	}()
	assert.Eventually(w.T, expression, func() bool {
		w.Clock.Jump(pace)
		w.post("/execute/sync", map[string]any{"script": script, "args": []string{}}, &holds)
		return holds
	})
	return w
}

func (w *webKit) see(text string) *webKit {
	w.T.Helper()
	return w.await("browser.text().includes(" + strconv.Quote(text) + ")")
}

func (w *webKit) tap(words string) *webKit {
	w.T.Helper()
	return w.await("browser.click(" + strconv.Quote(words) + ")")
}

func TestWebKitPlays(t *testing.T) {
	t.Parallel()
	s := startSite(t, rig.UpDownDown)
	page := openWebKit(s).command("/url", map[string]string{"url": "http://" + s.Web + "/?lang=ko"})
	// With no GPU, WebKit's first paint can take longer than any later wait, so the page itself waits for it.
	const whenDrawn = `const [done] = arguments; (function check() { document.querySelector(".daily") ? done(true) : setTimeout(check, 50) })()`
	page.command("/execute/async", map[string]any{"script": whenDrawn, "args": []string{}})
	page.tap(word("shorter")).tap(word("shorter")).tap(word("cross"))
	page.tap(down).tap(retry).tap(up).await(`document.querySelector(".pane.held")?.getBoundingClientRect().height > 20`)
	page.command("/refresh", struct{}{}).tap(down).await(`document.querySelector(".map").textContent === "OO"`).tap(down).see(rig.Won)
	page.tap(word("menu")).tap(say(i18n.OfferHistory)).see(say(i18n.Success)).tap(word("close"))
	page.tap(word("menu")).tap(say(i18n.OfferSurvival)).tap(up).await(`document.querySelector(".reveal")`)
}
