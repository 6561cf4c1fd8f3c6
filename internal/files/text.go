package files

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxTextSize fits about 100,000 words. A larger file is probably the wrong one.
const maxTextSize = 1 << 20

var (
	errNotRegular = errors.New("it is not a regular file")
	errTooLarge   = fmt.Errorf("it is larger than %d MiB", maxTextSize>>20)
	errNotText    = errors.New("is not valid text; save the file as UTF-8")
)

// tidy converts line ends, and drops the byte order marks inside concatenated files.
var tidy = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "")

// ReadText reads a small file that the host has written, in UTF-8 or in UTF-16
// with a byte order mark. It returns UTF-8 with LF line ends. Every error names the file.
func ReadText(path string) (string, error) {
	// Opening a named pipe would block.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return "", &os.PathError{Op: "read", Path: path, Err: errNotRegular}
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxTextSize+1))
	if err != nil {
		return "", err
	}
	text, err := decode(data)
	if err != nil {
		return "", &os.PathError{Op: "read", Path: path, Err: err}
	}
	return text, nil
}

func decode(data []byte) (string, error) {
	if len(data) > maxTextSize {
		return "", errTooLarge
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", err
	}
	text := tidy.Replace(strings.ToValidUTF8(string(decoded), "\ufffd"))
	if at := strings.IndexAny(text, "\x00\ufffd"); at >= 0 {
		return "", fmt.Errorf("line %d %w", strings.Count(text[:at], "\n")+1, errNotText)
	}
	return text, nil
}
