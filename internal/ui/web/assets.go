package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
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

// contentTypes says which files are served. The system's own table is not
// asked, since on Windows it may call a script plain text.
var contentTypes = map[string]string{
	".css":         "text/css; charset=utf-8",
	".js":          "text/javascript; charset=utf-8",
	".json":        "application/json",
	".png":         "image/png",
	".svg":         "image/svg+xml",
	".webmanifest": "application/manifest+json",
}

// assetSet is the scripts, the style sheet and the pictures of this build.
type assetSet struct {
	// version changes with any of them, and is part of their addresses.
	version string
	byName  map[string]asset
}

type asset struct {
	plain, gzipped []byte
}

// assets reads the embedded files once. It fails only if the build is broken.
var assets = sync.OnceValue(func() *assetSet {
	set, err := loadAssets()
	if err != nil {
		panic(err)
	}
	return set
})

func loadAssets() (*assetSet, error) {
	contents, err := readAssets()
	if err != nil {
		return nil, err
	}
	set := &assetSet{byName: map[string]asset{}}
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		hash.Write([]byte(name))
		hash.Write(contents[name])
		set.byName[name] = asset{plain: contents[name], gzipped: gzipped(contents[name])}
	}
	set.version = hex.EncodeToString(hash.Sum(nil)[:6])
	return set, nil
}

func readAssets() (map[string][]byte, error) {
	words, err := wordsModule()
	if err != nil {
		return nil, err
	}
	contents := map[string][]byte{"words.js": words}
	names, _ := fs.Glob(files, "assets/*") // the pattern is sound
	for _, name := range names {
		if contentTypes[path.Ext(name)] == "" {
			continue
		}
		content, err := files.ReadFile(name)
		if err != nil {
			return nil, err
		}
		contents[path.Base(name)] = content
	}
	return contents, nil
}

// argumentNames returns a page message's placeholders in their English order,
// which is the order in which scripts and templates pass values.
func argumentNames(key string) []string {
	var names []string
	for _, rest := range strings.Split(i18n.PageMessages(i18n.Fallback)[key]["other"], "{{.")[1:] {
		name, _, _ := strings.Cut(rest, "}}")
		names = append(names, name)
	}
	return names
}

// wordsModule returns the catalogue's words for the pages, in both languages, as a script.
func wordsModule() ([]byte, error) {
	words := map[i18n.Lang]map[string]string{i18n.Korean: {}, i18n.English: {}}
	for lang, formats := range words {
		for key, forms := range i18n.PageMessages(lang) {
			formats[key] = forms["other"]
			for i, name := range argumentNames(key) {
				formats[key] = strings.ReplaceAll(formats[key], "{{."+name+"}}", fmt.Sprintf("%%[%d]s", i+1))
			}
		}
	}
	object, err := json.Marshal(words)
	return slices.Concat([]byte("export default "), object, []byte(";\n")), err
}

// serveAsset lets a browser keep a file for good if it asked for this version.
// A page of another version gets today's file, and then learns of the upgrade on its socket.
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

// A compressor takes most of a megabyte, so it is used again.
var compressors = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

func gzipped(content []byte) []byte {
	var packed bytes.Buffer
	compressor := compressors.Get().(*gzip.Writer)
	defer compressors.Put(compressor)
	compressor.Reset(&packed)
	// Writing to memory cannot fail.
	_, _ = compressor.Write(content)
	_ = compressor.Close()
	return packed.Bytes()
}
