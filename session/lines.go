package session

import (
	"bufio"
	"errors"
	"io"

	"glassbridge/internal/i18n"
)

const (
	maxLine    = 1024    // bytes; a longer line is dropped
	maxUnended = 1 << 20 // bytes with no line end, after which reading stops
)

// lineReader cuts its input into lines. After an error it continues the line that was half read.
type lineReader struct {
	source  *bufio.Reader
	line    []byte
	size    int // of the line, including what was dropped
	afterCR bool
}

func (r *lineReader) next() (string, error) {
	for r.size < maxUnended {
		b, err := r.source.ReadByte()
		if errors.Is(err, io.EOF) && r.size > 0 {
			return r.take()
		}
		if err != nil {
			return "", err
		}
		secondHalf := r.afterCR && (b == '\n' || b == 0)
		r.afterCR = b == '\r'
		switch {
		case secondHalf:
		case b == '\r', b == '\n':
			return r.take()
		default:
			if r.size++; r.size <= maxLine {
				r.line = append(r.line, b)
			}
		}
	}
	return "", i18n.EndlessLine
}

func (r *lineReader) take() (string, error) {
	line, size := string(r.line), r.size
	r.line, r.size = nil, 0
	if size > maxLine {
		return "", i18n.LineTooLong
	}
	return line, nil
}
