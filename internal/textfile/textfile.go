// Package textfile reads the small text files that a host writes by hand, in
// the encodings and with the line ends that common editors save.
package textfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxSize holds a list of about 100,000 words. A larger file was named by mistake.
const maxSize = 1 << 20

const byteOrderMark = "\ufeff"

var (
	errNotRegular = errors.New("it is not a regular file")
	errTooLarge   = fmt.Errorf("it is larger than %d MiB", maxSize>>20)
	errNotText    = errors.New("is not text in UTF-8, CP949, or UTF-16 with a byte order mark; save the file as UTF-8")
)

// tidy also drops the marks that are left inside when files are joined with cat.
var tidy = strings.NewReplacer("\r\n", "\n", "\r", "\n", byteOrderMark, "")

// Read returns a file's text as UTF-8, with LF line ends and no byte order mark.
// Every error names the file.
func Read(path string) (string, error) {
	data, err := readBytes(path)
	if err != nil {
		return "", err
	}
	content, err := decode(data)
	if err != nil {
		return "", &os.PathError{Op: "read", Path: path, Err: err}
	}
	return content, nil
}

func readBytes(path string) ([]byte, error) {
	// Opening a named pipe would wait for a writer.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, &os.PathError{Op: "read", Path: path, Err: errNotRegular}
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxSize+1))
	if len(data) > maxSize {
		return nil, &os.PathError{Op: "read", Path: path, Err: errTooLarge}
	}
	return data, err
}

// decode trusts a byte order mark. Without one, what is not UTF-8 is CP949.
func decode(data []byte) (string, error) {
	unmarked := korean.EUCKR
	forbidden := "\x00\ufffd" // a decoder puts U+FFFD in place of bytes that it cannot read
	if utf8.Valid(data) {
		unmarked = unicode.UTF8
		forbidden = "\x00"
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(unmarked.NewDecoder()), data)
	if err != nil {
		return "", err
	}
	// After a UTF-8 mark the bytes come through unchecked, and tidying could join broken ones.
	content := tidy.Replace(strings.ToValidUTF8(string(decoded), "\ufffd"))
	if at := strings.IndexAny(content, forbidden); at >= 0 {
		return "", fmt.Errorf("line %d %w", strings.Count(content[:at], "\n")+1, errNotText)
	}
	return content, nil
}
