package room

import (
	"encoding/json"
	"errors"
	"time"
)

func startSurvival(*round) (rules, error) { return nil, errors.ErrUnsupported }

func restoreSurvival(*round, json.RawMessage, time.Duration) (rules, error) {
	return nil, errors.ErrUnsupported
}
