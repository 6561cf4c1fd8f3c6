package server

import (
	"errors"
	"fmt"

	"glassbridge/internal/files"
	"glassbridge/keys"
)

// Reload reads Config.AdminKeys, Config.MOTD and Config.BlockedWords again. A key
// that has been removed loses its rights in open sessions too. A file that cannot
// be read keeps its old content; Reload logs those errors and returns them.
func (s *Server) Reload() error {
	s.reloading.Lock()
	defer s.reloading.Unlock()
	apply, err := s.readFiles()
	apply()
	if err != nil {
		s.config.Logger.Error("reload failed, so the old content stays", "error", err)
	}
	return err
}

// readFiles reads the host's files. apply puts those that could be read into effect.
func (s *Server) readFiles() (apply func(), err error) {
	admins, adminsErr := readOptional("admin keys", s.config.AdminKeys, keys.ReadAuthorized)
	motd, motdErr := readOptional("message of the day", s.config.MOTD, files.ReadText)
	words, wordsErr := readOptional("blocked words", s.config.BlockedWords, files.ReadText)
	return func() {
		log := s.config.Logger
		if s.config.AdminKeys != "" && adminsErr == nil {
			s.admins.Set(admins)
			for _, skipped := range admins.Skipped() {
				s.log.Warn("a line of the admin keys grants nothing", "file", s.config.AdminKeys, "error", skipped)
			}
			log.Info("admin keys loaded", "keys", admins.Len())
		}
		if s.config.MOTD != "" && motdErr == nil {
			s.game.SetMessage(motd)
			log.Info("message of the day loaded", "file", s.config.MOTD)
		}
		if s.config.BlockedWords != "" && wordsErr == nil {
			s.game.Admin.Blocked.Set(words)
			log.Info("blocked words loaded", "file", s.config.BlockedWords)
		}
	}, errors.Join(adminsErr, motdErr, wordsErr)
}

func readOptional[T any](name, path string, read func(string) (T, error)) (content T, err error) {
	if path == "" {
		return content, nil
	}
	if content, err = read(path); err != nil {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return content, err
}
