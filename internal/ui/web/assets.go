package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"encoding/json"
	"io/fs"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"glassbridge/internal/i18n"
)

//go:embed assets templates
var files embed.FS

// contentTypes lists the kinds of file that are served. The system's MIME table
// is not used, since on Windows it may call a script plain text.
var contentTypes = map[string]string{
	".css": "text/css; charset=utf-8",
	".js":  "text/javascript; charset=utf-8",
	".png": "image/png",
	".svg": "image/svg+xml",
}

// assetSet is the scripts, style sheets and pictures of this build.
type assetSet struct {
	version string
	byName  map[string]asset
}

type asset struct {
	plain, gzipped []byte
}

// Version changes whenever a script, a style sheet, a picture or a page message does.
func Version() string { return assets().version }

var assets = sync.OnceValue(func() *assetSet {
	set := &assetSet{byName: map[string]asset{}}
	hash := sha256.New()
	add := func(name string, content []byte) {
		hash.Write(slices.Concat([]byte(name), content))
		set.byName[name] = asset{plain: content, gzipped: gzipped(content)}
	}
	add("words.js", wordsModule())
	for _, name := range must(fs.Glob(files, "assets/*")) {
		if contentTypes[path.Ext(name)] != "" {
			add(path.Base(name), must(files.ReadFile(name)))
		}
	}
	set.version = hex.EncodeToString(hash.Sum(nil)[:6])
	return set
})

// must is for errors that only a broken build can cause.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// wordsModule returns the page messages of every language, as a script.
func wordsModule() []byte {
	words := map[i18n.Lang]map[string]i18n.Forms{}
	for _, lang := range i18n.Languages() {
		words[lang] = i18n.PageMessages(lang)
	}
	return slices.Concat([]byte("export default "), must(json.Marshal(words)), []byte(";\n"))
}

// serveAsset lets a browser cache a file for good if it asked for this version.
// A page of an older version gets the current file, and reloads once its socket connects.
func serveAsset(w http.ResponseWriter, r *http.Request, version, name string) {
	set := assets()
	file, found := set.byName[name]
	if !found {
		http.NotFound(w, r)
		return
	}
	header := w.Header()
	header.Set("Content-Type", contentTypes[path.Ext(name)])
	header.Set("ETag", `W/"`+set.version+`"`)
	header.Set("Vary", "Accept-Encoding")
	header.Set("Cache-Control", "no-cache")
	if version == set.version {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	content := file.plain
	if acceptsGzip(r) && r.Header.Get("Range") == "" {
		header.Set("Content-Encoding", "gzip")
		content = file.gzipped
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}

func acceptsGzip(r *http.Request) bool {
	for offer := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		coding, weight, weighted := strings.Cut(strings.ReplaceAll(offer, " ", ""), ";q=")
		if strings.EqualFold(coding, "gzip") {
			return !weighted || strings.Trim(weight, "0.") != ""
		}
	}
	return false
}

func gzipped(content []byte) []byte {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	// Writing to memory cannot fail.
	_, _ = compressor.Write(content)
	_ = compressor.Close()
	return packed.Bytes()
}

// manifest describes the site to a phone's home screen.
func (r *request) manifest() error {
	type icon struct {
		Source  string `json:"src"`
		Sizes   string `json:"sizes"`
		Type    string `json:"type"`
		Purpose string `json:"purpose"`
	}
	page := r.page(r.say(i18n.SiteName), r.say(i18n.SiteAbout), "")
	content, err := json.Marshal(struct {
		Name        string    `json:"name"`
		Description string    `json:"description"`
		Lang        i18n.Lang `json:"lang"`
		Start       string    `json:"start_url"`
		Display     string    `json:"display"`
		Background  string    `json:"background_color"`
		Icons       []icon    `json:"icons"`
	}{
		Name: page.Title, Description: page.Description, Lang: r.lang, Start: page.Root, Display: "standalone", Background: "#0b1636",
		Icons: []icon{
			{page.Assets + "icon-192.png", "192x192", "image/png", "any maskable"},
			{page.Assets + "icon-512.png", "512x512", "image/png", "any maskable"},
		},
	})
	if err == nil {
		r.send(http.StatusOK, "application/manifest+json", content)
	}
	return err
}
